from collections import Counter
from itertools import combinations

for line in range(1, 6):
    data = [int(word) for word in input("Enter a board: ").split(",")]
    split = 1 + 2 * data[0]
    own = Counter(dict(zip(data[2:split:2], data[1:split:2], strict=True)))
    other = Counter(dict(zip(data[split + 2 : -3 : 2], data[split + 1 : -3 : 2], strict=True)))
    dice = data[-3:]
    sums = {sum(some) for size in (1, 2, 3) for some in combinations(dice, size)}
    options = [dice, *([sum(dice) - die, die] for die in sorted(dice))]
    options += [[total] for total in sorted(sums, reverse=True)]
    result = "NONE"
    for option in options:
        board = own + Counter(option)
        if board.total() <= 15 and all(other[s] <= 1 and board[s] <= 5 for s in option):
            result = ", ".join(f"{board[square]}, {square}" for square in sorted(board))
            break
    print(f"{line}. {result}")
