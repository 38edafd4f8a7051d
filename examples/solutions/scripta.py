"""A right solution to Duodecim Scripta, as a script or as the function `solve`."""

import sys


def read_side(numbers):
    markers = [0] * 25
    for _ in range(numbers.pop(0)):
        count = numbers.pop(0)
        square = numbers.pop(0)
        markers[square] = count
    return markers


def fits(squares, mine, theirs):
    if len(squares) > 15 - sum(mine):
        return False
    return all(theirs[s] < 2 and mine[s] + squares.count(s) <= 5 for s in squares)


def choose(mine, theirs, dice):
    low, middle, high = sorted(dice)
    three = [[low, middle, high]]
    two = [[middle + high, low], [low + high, middle], [low + middle, high]]
    totals = [low + middle + high, middle + high, low + high, low + middle, high, middle, low]
    one = [[total] for total in sorted(totals, reverse=True)]
    for squares in three + two + one:
        if fits(squares, mine, theirs):
            for square in squares:
                mine[square] += 1
            return ",".join(f"{mine[s]},{s}" for s in range(1, 25) if mine[s] > 0)
    return "none"


def solve(text):
    output = ""
    for line in text.splitlines():
        numbers = [int(word) for word in line.replace(",", " ").split()]
        mine = read_side(numbers)
        theirs = read_side(numbers)
        output += choose(mine, theirs, numbers) + "\n"
    return output


if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
