"""A right solution to LCR, as a script or as the function `solve`."""

import sys


def play(players, rolls):
    chips = [3] * players
    center = 0
    seat = 0
    used = 0
    winner = None
    while True:
        while chips[seat] == 0:
            seat = (seat + 1) % players
        if sum(count > 0 for count in chips) == 1:
            winner = seat
            break
        dice = min(3, chips[seat])
        if used + dice > len(rolls):
            break
        for face in rolls[used : used + dice]:
            if face != ".":
                chips[seat] -= 1
            if face == "L":
                chips[(seat + 1) % players] += 1
            elif face == "R":
                chips[(seat - 1) % players] += 1
            elif face == "C":
                center += 1
        used += dice
        seat = (seat + 1) % players
    marks = {seat: "(*)"} if winner is None else {winner: "(W)"}
    lines = [f"Player {i + 1}:{chips[i]}{marks.get(i, '')}\n" for i in range(players)]
    return "".join(lines) + f"Center:{center}\n"


def solve(text):
    games = []
    for line in text.splitlines():
        words = line.split()
        if int(words[0]) == 0:
            break
        games.append(f"Game {len(games) + 1}:\n" + play(int(words[0]), words[1]))
    return "\n".join(games)


if __name__ == "__main__":
    print(solve(sys.stdin.read()), end="")
