import sys
from collections import deque


def simulate(count, dice):
    # The player to roll is always at the front of the circle.
    circle, turns = deque([3] * count), 0
    while dice and circle.count(0) != count - 1 and len(dice) >= min(circle[0], 3):
        hand = [dice.popleft() for _ in range(min(circle[0], 3))]
        circle[0] -= len(hand) - hand.count(".")
        circle[1] += hand.count("L")
        circle[-1] += hand.count("R")
        circle.rotate(-1)
        turns += 1
    circle.rotate(turns)
    shown = [str(chips) for chips in circle]
    if circle.count(0) == count - 1:
        shown[circle.index(max(circle))] += "(W)"
    else:
        shown[turns % count] += "(*)"
    return shown, 3 * count - sum(circle)


words = sys.stdin.read().split()
for at in range(0, len(words) - 1, 2):
    players, center = simulate(int(words[at]), deque(words[at + 1]))
    print("Game", f"{at // 2 + 1}:")
    for number, text in enumerate(players, 1):
        print("Player", f"{number}:{text}")
    print(f"Center:{center}", end="\n\n")
