import itertools
import sys

center = 0


def run(seats, record):
    global center
    piles = [3 for _ in range(seats)]
    for who in itertools.cycle(range(seats)):
        if piles[who] == sum(piles):
            return piles, who, "(W)"
        needed = piles[who] if piles[who] < 3 else 3
        if needed > len(record):
            return piles, who, "(*)"
        left, middle, right = (record.count(face, 0, needed) for face in "LCR")
        record = record[needed:]
        piles[who] -= left + middle + right
        piles[who + 1 - seats] += left
        piles[who - 1] += right
        center += middle


for case, text in enumerate(sys.stdin, start=1):
    if " " in text:
        piles, marked, suffix = run(int(text.split()[0]), text.split()[1])
        rows = [f"Player {k}:{pile}" for k, pile in enumerate(piles, start=1)]
        rows[marked] += suffix
        print("\n".join([f"Game {case}:", *rows, f"Center:{center}", ""]))
