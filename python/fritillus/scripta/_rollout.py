"""Settling which move is better, by playing each one out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from operator import index
from typing import TYPE_CHECKING, SupportsIndex

import numpy as np

from fritillus._hand_over import Tabular
from fritillus._native import RuleError
from fritillus._native.scripta import (
    Move,
    Position,
    Rules,
    Turn,
    _checked_series,
    _roll_out,
    _standings,
    _warn_if_untrained,
)
from fritillus._pickles import PickledByFields
from fritillus._progress import Progress, ProgressChoice
from fritillus._text import one_line, table
from fritillus.scripta._analysis import ByMove, analyze
from fritillus.scripta._executors import in_pieces
from fritillus.scripta._situation import Subject, rolled_turn
from fritillus.scripta._strategies import Strategy, entrant

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_GAMES = 10_000_000


@dataclass(frozen=True)
class RolledOutMove(PickledByFields):
    """A move's chance of winning, and how far that is behind the best, with 95% intervals.

    >>> last_marker = scripta.Position({24: 1}, finished=14)
    >>> best = scripta.rollout(last_marker, (1, 2, 3))[0]
    >>> best.move, best.interval, best.behind
    (<Move 24/25>, (1.0, 1.0), 0.0)
    """

    move: Move
    win_probability: float
    interval: tuple[float, float]
    behind: float
    behind_interval: tuple[float, float]


@dataclass(frozen=True, repr=False)
class Rollout(Tabular, PickledByFields, ByMove[RolledOutMove]):
    """The result of `rollout`: a sequence of RolledOutMove, best first.

    A Move or its text is an index too.

    >>> result = scripta.rollout(scripta.Position(), (6, 6, 6), games=10, seed=1)
    >>> len(result), result["0/18"].move, result.strategy
    (3, <Move 0/18>, 'adept')
    """

    position: Position
    dice: tuple[int, int, int]
    entries: tuple[RolledOutMove, ...]
    games: int
    strategy: str
    rules: Rules
    seed: int

    def _entries(self) -> tuple[RolledOutMove, ...]:
        return self.entries

    def _verdict(self) -> str:
        if len(self) == 1:
            return "There is no other move to compare."
        best, second = self[:2]
        if second.behind_interval[0] > 0:
            return f"{best.move} is best: the next move's interval is above 0."
        if second.behind_interval[1] == 0:
            return f"{best.move} and {second.move} are equally good."
        return f"These games don't show whether {best.move} or {second.move} is better."

    def __str__(self) -> str:
        rows = [
            (
                str(entry.move),
                f"{entry.win_probability:.1%}",
                "{:.1%} to {:.1%}".format(*entry.interval),
                f"{entry.behind:.1%}" if rank else "",
                "{:.1%} to {:.1%}".format(*entry.behind_interval) if rank else "",
            )
            for rank, entry in enumerate(self)
        ]
        header = ("move", "wins", "95% interval", "behind", "95% interval")
        return (
            f"{self.games:,} games a move, played by {one_line(self.strategy, '?')},"
            f" seed {self.seed}\n{table([header, *rows], figures=True)}\n{self._verdict()}"
        )

    def __repr__(self) -> str:
        move, chance = self[0].move, self[0].win_probability
        return f"<Rollout: the best of {len(self)} is {move}, which wins {chance:.1%}>"


def rollout(
    position: Subject,
    dice: Iterable[SupportsIndex] | None = None,
    *,
    moves: SupportsIndex | Iterable[Move | str] = 5,
    games: SupportsIndex = 324,
    strategy: Strategy = "adept",
    rules: Rules | None = None,
    seed: SupportsIndex | None = None,
    executor: Executor | None = None,
    threads: SupportsIndex | None = None,
    progress: ProgressChoice = None,
) -> Rollout:
    """Compare moves by playing `games` games after each, with `strategy` on both sides.

    Pass a Turn, a Game whose dice are rolled, or a Position and its dice, as for `analyze`.
    `moves` is how many of `analyze`'s best to try, or a list of moves. All meet the same dice, and
    each roll's luck is taken out of the result. A solved race ends a game, at its exact chance.
    `executor` is as for `match`, and doesn't change the result.

    >>> turn = scripta.Turn(scripta.Position({8: 2}, {14: 1}), (6, 6, 6))
    >>> result = scripta.rollout(turn, moves=["0/6 8/14* 8/14", "0/18"], games=50, seed=1)
    >>> result["0/18"].behind_interval[0] > 0
    True
    """
    turn, (name, choose) = rolled_turn(position, dice, rules), entrant(strategy)
    tried, (games, seed) = _chosen(turn, moves), _checked_series(games, 2, _MOST_GAMES, seed)
    if not tried:
        raise RuleError("a rollout needs at least one move")
    _warn_if_untrained(choose, turn.rules)
    work = partial(_roll_out, tried, (one_line(name), choose), seed)
    with Progress(progress, "Rolling out", "games") as bar:
        scores = np.concatenate(list(in_pieces(work, games, executor, threads, bar.update)))
    entries = tuple(
        RolledOutMove(
            move,
            _share(chance),
            (_share(chance - reach), _share(chance + reach)),
            behind,
            (behind - margin, behind + margin),
        )
        for move, (chance, reach), (behind, margin) in _standings(tried, seed, scores)
    )
    return Rollout(turn.position, turn.dice, entries, games, name, turn.rules, seed)


def _chosen(turn: Turn, moves: SupportsIndex | Iterable[Move | str]) -> list[Move]:
    analysis = analyze(turn)  # Refuses a finished game.
    if isinstance(moves, str | Move):
        return [turn._legal(moves)]
    if isinstance(moves, Iterable):
        # An entry of an Analysis or a Rollout stands for its move.
        return list(dict.fromkeys(turn._legal(getattr(each, "move", each)) for each in moves))
    if isinstance(moves, bool) or not isinstance(moves, SupportsIndex):
        raise TypeError(f"moves must be a count or a list of moves, not {type(moves).__name__}")
    if index(moves) < 1:
        raise RuleError(f"moves must be at least 1, not {moves}")
    return [entry.move for entry in analysis[: index(moves)]]


def _share(estimate: float) -> float:
    """With the luck taken out, a few games can average a little outside 0 to 1."""
    return min(max(estimate, 0.0), 1.0)
