"""How strong the built-in Scripta strategies are, and how far their figures can be trusted.

Prints the tables of docs/strategies-strength.md. Every figure is fixed by its seed. Name the
parts to run, or none for all: `python benches/strength_scripta.py strength calibration`.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable

import numpy as np

from fritillus import scripta

SEED = 2024
BUILT_INS = ["expert", "learned", "baseline", "hitter", "acsl", "random"]


def print_table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
    header = list(header)
    for cells in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def strength() -> None:
    rows = []
    for a, b, games, exact_finish in [
        ("learned", "baseline", 20_000, False),
        ("expert", "learned", 4_000, False),
        ("learned", "baseline", 4_000, True),
    ]:
        rules = scripta.Rules(exact_finish=exact_finish)
        result = scripta.match(a, b, games, rules=rules, seed=SEED)
        name = f"`{a}` against `{b}`" + (", with `exact_finish`" if exact_finish else "")
        interval = "{:.1%} to {:.1%}".format(*result.interval)
        rows.append([name, f"{games:,}", f"{result.win_rate:.1%}", interval])
    print_table(["match", "games", "win rate", "95% interval"], rows)


def cross_table() -> None:
    result = scripta.tournament(BUILT_INS, 400, seed=SEED)
    rows = []
    for name, rates in zip(result.names, result.win_rate, strict=True):
        interval = "{:+.0f} to {:+.0f}".format(*result.rating_intervals[name])
        cells = ["" if np.isnan(rate) else f"{rate:.1%}" for rate in rates]
        rows.append([f"`{name}`", *cells, f"{result.ratings[name]:+.0f}", interval])
    print_table(["", *(f"`{name}`" for name in result.names), "Elo", "95% interval"], rows)


def calibration(games: int = 20_000) -> None:
    """Takes one turn at random from each game, so that the outcomes are independent."""
    learned = scripta.strategy("learned")
    rng, samples = np.random.default_rng(SEED), []
    for number in range(games):
        game = scripta.Game(seed=SEED + number)
        while not game.over:
            game.play(learned(game.roll()))
        turn = game.history[rng.integers(len(game.history))]
        best = scripta.analyze(turn.position, turn.dice)[0]
        samples.append((best.win_probability, game.winner == turn.player))
    predicted, won = np.array(samples).T
    tenths = np.minimum(predicted * 10, 9).astype(int)
    rows = []
    for tenth in range(10):
        inside = tenths == tenth
        count, rate = inside.sum(), won[inside].mean()
        reach = 1.96 * np.sqrt(rate * (1 - rate) / count)
        band = f"{tenth * 10} to {tenth * 10 + 10}%"
        rows.append(
            [band, f"{count:,}", f"{predicted[inside].mean():.1%}", f"{rate:.1%} ± {reach:.1%}"]
        )
    print_table(["`win_probability`", "turns", "mean estimate", "games won"], rows)


def coverage(matches: int = 1_000) -> None:
    """The true win rate is taken as the mean over all of a row's matches."""
    rows = []
    for a, b, games in [
        ("baseline", "baseline", 20),
        ("baseline", "baseline", 100),
        ("learned", "baseline", 20),
        ("acsl", "random", 100),
    ]:
        results = [scripta.match(a, b, games, seed=SEED + number) for number in range(matches)]
        truth = np.mean([result.win_rate for result in results])
        low, high = np.array([result.interval for result in results]).T
        covered = np.mean((low <= truth) & (truth <= high))
        rows.append([f"`{a}` against `{b}`", games, f"{truth:.1%}", f"{covered:.1%}"])
    print_table(["match", "games", "true win rate", "intervals that hold it"], rows)


def main() -> None:
    parts = {part.__name__: part for part in (strength, cross_table, calibration, coverage)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part {min(unknown)}; choose from {', '.join(parts)}.")
    for name in sys.argv[1:] or parts:
        print(f"\n## {name}\n", flush=True)
        parts[name]()


if __name__ == "__main__":
    main()
