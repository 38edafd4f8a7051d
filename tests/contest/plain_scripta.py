"""The contest's selector written straight from the rules, sharing nothing with the engine."""

from collections import Counter
from itertools import combinations, permutations

READINGS = ("statement", "most-markers", "all-dice")


def entries(mine, theirs, dice, reading="statement", finished=0):
    """The squares on which markers enter."""
    home = 15 - finished - sum(mine.values())

    def fits(squares):
        return len(squares) <= home and all(
            theirs.get(square, 0) < 2 and mine.get(square, 0) + count <= 5
            for square, count in Counter(squares).items()
        )

    priorities = [[tuple(dice)], [(a + b, c) for a, b, c in permutations(dice)]]
    if reading == "most-markers":
        priorities.append([(max(pair), min(pair)) for pair in combinations(dice, 2)])
    sizes = [3] if reading == "all-dice" else [1, 2, 3]
    priorities.append([(sum(some),) for size in sizes for some in combinations(dice, size)])
    for options in priorities:
        if open_options := [squares for squares in options if fits(squares)]:
            return max(open_options)
    return ()


def answer(mine, theirs, dice, reading="statement"):
    squares = entries(mine, theirs, dice, reading)
    if not squares:
        return "none"
    after = Counter(mine) + Counter(squares)
    return ",".join(f"{after[square]},{square}" for square in sorted(after))


def case_line(mine, theirs, dice):
    numbers = []
    for side in (mine, theirs):
        numbers.append(len(side))
        for square, count in side.items():
            numbers += [count, square]
    return ",".join(map(str, [*numbers, *dice]))
