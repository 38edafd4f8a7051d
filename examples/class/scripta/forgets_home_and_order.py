import sys


def pieces(row):
    """A list with one entry for each marker, and the rest of the row."""
    end = 2 * row[0] + 1
    return [row[i + 1] for i in range(1, end, 2) for _ in range(row[i])], row[end:]


def candidates(roll):
    yield roll
    total = sum(roll)
    for die in sorted(roll):
        yield [total - die, die]
    for reach in range(total, 0, -1):
        if reach == total or reach in roll or total - reach in roll:
            yield [reach]


for row in sys.stdin.read().split():
    me, rest = pieces([int(cell) for cell in row.split(",")])
    you, roll = pieces(rest)
    for new in candidates(roll):
        if not any(you.count(spot) >= 2 or (me + new).count(spot) > 5 for spot in new):
            print(",".join(f"{(me + new).count(spot)},{spot}" for spot in dict.fromkeys(me + new)))
            break
    else:
        print("none")
