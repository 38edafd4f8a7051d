import sys


def choose(mine, theirs, dice):
    """Return the answer for one board. mine[square] and theirs[square] count markers."""
    # Write your solution here.
    return "none"


def read_side(numbers):
    markers = [0] * 25
    for _ in range(numbers.pop(0)):
        count, square = numbers.pop(0), numbers.pop(0)
        markers[square] = count
    return markers


def solve(text):
    """Turn the whole input into the whole output."""
    output = ""
    for line in text.splitlines():
        numbers = [int(number) for number in line.split(",")]
        mine = read_side(numbers)
        theirs = read_side(numbers)
        output += choose(mine, theirs, dice=numbers) + "\n"
    return output


if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
