print("Game 1:\nPlayer 1:0\nPlayer 2:0\nPlayer 3:6(W)\nCenter:3\n")
print("Game 2:\nPlayer 1:1\nPlayer 2:4\nPlayer 3:1\nPlayer 4:4(*)\nPlayer 5:4\nCenter:1")
