"""How strong the built-in Scripta strategies are, and how far their figures can be trusted.

Prints the figures of docs/strategies-strength.md. Each is fixed by its seed. Name the
parts to run, or none for all: `python benches/strength_scripta.py strength calibration`.
"""

from __future__ import annotations

import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import product

import numpy as np

from fritillus import scripta

Turns = list[scripta.Turn]

SEED = 2024
BUILT_INS = ["master", "adept", "expert", "learned", "baseline", "hitter", "acsl", "random"]


def print_table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
    header = list(header)
    for cells in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def strength() -> None:
    rows = []
    for a, b, games, exact_finish in [
        ("learned", "baseline", 20_000, False),
        ("expert", "learned", 4_000, False),
        ("adept", "learned", 20_000, False),
        ("master", "learned", 40_000, False),
        ("learned", "baseline", 4_000, True),
        ("adept", "baseline", 2_000, True),
        ("adept", "learned", 2_000, True),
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
        best = scripta.analyze(turn, network=learned)[0]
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


def turns_of_games(rules: scripta.Rules, rng: np.random.Generator, count: int = 40) -> Turns:
    """One from each game of `adept` against `baseline`."""
    played = scripta.match("adept", "baseline", count, paired=False, rules=rules, seed=SEED)
    histories = (played.game(number).history for number in range(count))
    return [history[rng.integers(len(history))] for history in histories]


def races(
    rules: scripta.Rules, rng: np.random.Generator, count: int = 60, most: float = 1
) -> Turns:
    """Random boards without contact that aren't solved, where no side's chance is over `most`."""
    turns: Turns = []
    while len(turns) < count:
        border = rng.integers(4, 22)
        mine, theirs = (
            Counter(rng.choice(np.repeat(squares, 5), rng.integers(3, 16), replace=False).tolist())
            for squares in (range(border + 1, 25), range(1, border + 1))
        )
        done = {"finished": 15 - mine.total(), "their_finished": 15 - theirs.total()}
        position, dice = scripta.Position(mine, theirs, **done), rng.integers(1, 7, 3)
        analysis = scripta.analyze(position, dice, rules=rules)
        if not analysis.exact and 1 - most <= analysis[0].win_probability <= most:
            turns.append(scripta.Turn(position, dice, rules=rules))
    return turns


SAMPLES: list[tuple[str, Callable[[scripta.Rules, np.random.Generator], Turns], int]] = [
    ("games", turns_of_games, 1_000),
    ("random races", races, 500),
    ("close races", partial(races, most=0.95), 3_000),
]


def errors() -> None:
    """How far each evaluator is from a rollout of `adept`'s move, in points."""
    rows = []
    for exact_finish, (kind, sample, games) in product((False, True), SAMPLES):
        rules, misses = scripta.Rules(exact_finish=exact_finish), []
        for number, turn in enumerate(sample(rules, np.random.default_rng(SEED))):
            move = scripta.strategy("adept")(turn)
            (truth,) = scripta.rollout(turn, moves=[move], games=games, seed=SEED + number)
            estimates = [
                scripta.evaluate(move, moved=True, network=network, depth=depth)
                for network, depth in product(("learned", "master"), (0, 1))
            ]
            # The mean size of a normal error is 0.8 standard deviations.
            noise = 0.8 * (truth.interval[1] - truth.interval[0]) / (2 * 1.96)
            misses.append([*(abs(each - truth.win_probability) for each in estimates), noise])
        name = f"{len(misses)} from {kind}" + (", with `exact_finish`" if exact_finish else "")
        rows.append([name, *(f"{100 * miss:.2f}" for miss in np.mean(misses, axis=0))])
    networks = ["`learned`", "`learned`, depth 1", "default", "default, depth 1"]
    print_table(["positions", *networks, "the rollouts' own noise"], rows)


def rollout_coverage(runs: int = 300) -> None:
    """The truth is the mean over all of a row's rollouts."""
    position = scripta.Position(
        {12: 2, 17: 2, 20: 2}, {15: 1, 14: 2, 6: 3}, finished=9, their_finished=9
    )
    first, second = moves = [entry.move for entry in scripta.analyze(position, (1, 3, 4))[:2]]
    rows = []
    for games in (30, 300):
        chances, gaps = [], []
        for seed in range(SEED, SEED + runs):
            result = scripta.rollout(position, (1, 3, 4), moves=moves, games=games, seed=seed)
            chances.append((result[first].win_probability, *result[first].interval))
            sign = 1 if result[1].move == second else -1
            gaps.append(
                (sign * result[1].behind, *sorted(sign * end for end in result[1].behind_interval))
            )
        held = [
            np.mean((low <= value.mean()) & (value.mean() <= high))
            for value, low, high in (np.array(chances).T, np.array(gaps).T)
        ]
        rows.append([games, *(f"{share:.1%}" for share in held)])
    print_table(["games a move", "`interval` holds the truth", "`behind_interval` does"], rows)


def main() -> None:
    warnings.filterwarnings("ignore", ".* was trained without exact_finish")
    every = (strength, cross_table, errors, calibration, coverage, rollout_coverage)
    parts = {part.__name__: part for part in every}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part {min(unknown)}; choose from {', '.join(parts)}.")
    for name in sys.argv[1:] or parts:
        print(f"\n## {name}\n", flush=True)
        parts[name]()


if __name__ == "__main__":
    main()
