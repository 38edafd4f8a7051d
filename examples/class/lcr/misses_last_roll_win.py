import sys

for game, line in enumerate(sys.stdin.read().splitlines()[:-1], 1):
    n, rolls = int(line.split()[0]), list(line.split()[1])
    chips, pot, p, status = [3] * n, 0, 0, "(*)"
    while rolls:
        if len([c for c in chips if c]) == 1:
            status = "(W)"
            break
        if len(rolls) < min(chips[p], 3):
            break
        for _ in range(min(chips[p], 3)):
            roll = rolls.pop(0)
            chips[p] -= roll in "LCR"
            chips[(p + 1) % n] += roll == "L"
            chips[p - 1] += roll == "R"
            pot += roll == "C"
        p = (p + 1) % n
        while not chips[p]:
            p = (p + 1) % n
    print(f"Game {game}:")
    print(*(f"Player {i + 1}:{chips[i]}{status if i == p else ''}" for i in range(n)), sep="\n")
    print(f"Center:{pot}\n")
