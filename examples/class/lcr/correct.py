PASS_TO = {"L": 1, "R": -1}

number = 0
while (line := input("Enter a game: ")) != "0":
    size, faces = line.split()
    table = [3] * int(size)
    turn = 0
    while table.count(0) < len(table) - 1 and len(faces) >= min(table[turn], 3):
        thrown, faces = faces[: min(table[turn], 3)], faces[min(table[turn], 3) :]
        table[turn] -= len(thrown.replace(".", ""))
        for letter, offset in PASS_TO.items():
            table[(turn + offset) % len(table)] += thrown.count(letter)
        turn = next(t % len(table) for t in range(turn + 1, 20) if table[t % len(table)])
    number += 1
    print(f"Game {number}:" if number == 1 else f"\nGame {number}:")
    mark = "(W)" if table.count(0) == len(table) - 1 else "(*)"
    for index, held in enumerate(table):
        print(f"Player {index + 1}:{held}{mark * (index == turn)}")
    print(f"Center:{3 * len(table) - sum(table)}")
