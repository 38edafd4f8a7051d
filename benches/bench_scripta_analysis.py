"""What Scripta's analysis costs, each part beside the plain way to get the same answer.

Times are processor time on one thread, and the things compared take turns. The positions are
those of a game between `learned` and `baseline`; a strategy's cost varies more, so it is timed on
ten games of `learned` against itself. A rollout's time is set against the time that independent
plain playouts by the same player would need for its interval on the gap between two moves.
"""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations_with_replacement

import numpy as np

from fritillus import scripta

ROUNDS = 3
ROLLS = list(combinations_with_replacement(range(1, 7), 3))
TURNS = scripta.match("learned", "baseline", 2, seed=1).game(0).history
EVEN_MATCH = scripta.match("learned", "learned", 10, paired=False, seed=1)
MANY_TURNS = [turn for game in range(10) for turn in EVEN_MATCH.game(game).history]

FIRST_RACE = """
import pathlib, re, sys, time
from fritillus import scripta
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
rules = scripta.Rules(exact_finish=sys.argv[1] == "exact_finish")
scripta.evaluate(scripta.Position(), rules=rules)
before, start = peak(), time.process_time()
scripta.evaluate(scripta.Position({18: 5}, {7: 5}, finished=10, their_finished=10), rules=rules)
print(f"{time.process_time() - start:.2f} s and {(peak() - before) / 1024:.0f} MiB")
"""


def seconds(*jobs: Callable[[], object], rounds: int = ROUNDS) -> list[float]:
    best = [np.inf] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            start = time.process_time()
            job()
            best[index] = min(best[index], time.process_time() - start)
    return best


def decide_all(name: str) -> object:
    return list(map(scripta.strategy(name), MANY_TURNS))


def rollout_share(turn: scripta.Turn, player: str, games: int = 400) -> float:
    start = time.process_time()
    result = scripta.rollout(turn, moves=2, games=games, strategy=player, seed=1, threads=1)
    ours = time.process_time() - start
    for entry in result:
        after = entry.move.next_position
        scripta.match(player, player, games, position=after, paired=False, seed=1, threads=1)
    plain = time.process_time() - start - ours
    plain_variance = sum(e.win_probability * (1 - e.win_probability) for e in result) / games
    low, high = result[1].behind_interval
    return ours * ((high - low) / (2 * 1.96)) ** 2 / (plain * plain_variance)


def main() -> None:
    names = ["learned", "adept", "expert", "master"]
    learned, adept, expert, master = seconds(*(partial(decide_all, name) for name in names))
    print(f"a turn of adept costs {adept / learned:.2f} times one of learned")
    print(f"a turn of master costs {master / expert:.2f} times one of expert")

    positions = [turn.position for turn in TURNS]
    rows = np.array([position.to_numpy() for position in positions] * 200)
    looped, direct = seconds(
        lambda: [scripta.analyze(p, dice, network="learned") for p in positions for dice in ROLLS],
        lambda: scripta.evaluate(rows, threads=1, progress=False),
    )
    print(f"evaluate on an array: {200 * looped / direct:,.0f} times 56 calls of analyze")

    def fresh() -> list[scripta.Turn]:
        return [scripta.Turn(turn.position, turn.dice, seed=1) for turn in TURNS * 5]

    stacked, whole = seconds(
        lambda: [np.stack([move.after.to_numpy() for move in turn.moves]) for turn in fresh()],
        lambda: [len(turn.to_numpy()) for turn in fresh()],
    )
    print(f"Turn.to_numpy(): {stacked / whole:.1f} times stacking the moves' rows")

    for player in ("adept", "learned"):
        shares = [rollout_share(turn, player) for turn in TURNS[4:64:8]]
        print(
            f"a rollout by {player}: {np.median(shares):.2f} of plain playouts' time at the median,"
            f" from {min(shares):.2f} to {max(shares):.2f}"
        )
    (default,) = seconds(partial(scripta.rollout, TURNS[4], seed=1, threads=1), rounds=1)
    print(f"a default rollout of an opening move: {default:.1f} s")

    if sys.platform == "linux":
        for rule in ("standard", "exact_finish"):
            cost = subprocess.check_output([sys.executable, "-c", FIRST_RACE, rule], text=True)
            print(f"solving the small races, {rule}: {cost.strip()}")


if __name__ == "__main__":
    main()
