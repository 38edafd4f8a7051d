import sys


def play(players, rolls):
    """Return the lines for one game, from "Player 1:..." to "Center:..."."""
    # Write your solution here.
    return []


def solve(text):
    """Turn the whole input into the whole output."""
    games = []
    for line in text.splitlines():
        if line == "0":
            break
        players, rolls = line.split()
        lines = [f"Game {len(games) + 1}:", *play(int(players), rolls)]
        games.append("\n".join(lines) + "\n")
    return "\n".join(games)


if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
