"""Ranking the moves for a roll."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, SupportsIndex, TypeVar, overload

from fritillus._hand_over import Tabular
from fritillus._native.scripta import Move, Position, Rules, Turn, _rank, _warn_if_untrained
from fritillus._pickles import PickledByFields, reduced
from fritillus._text import table
from fritillus.scripta._situation import Subject, rolled_turn
from fritillus.scripta._strategies import Strategy, network_of

_LISTED = 10


class RankedMove(NamedTuple):
    """A move, and the chance that the mover wins after playing it.

    >>> last_marker = scripta.Position({24: 1}, finished=14)
    >>> scripta.analyze(last_marker, (1, 2, 3))[0]
    RankedMove(move=<Move 24/25>, win_probability=1.0)
    """

    move: Move
    win_probability: float

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("scripta:RankedMove", **self._asdict())


class _OfAMove(Protocol):
    @property
    def move(self) -> Move: ...


Entry = TypeVar("Entry", bound=_OfAMove)


class ByMove(Sequence[Entry]):
    """A sequence of one turn's moves, which can also be indexed by a Move or its text."""

    @abstractmethod
    def _entries(self) -> tuple[Entry, ...]: ...

    @overload
    def __getitem__(self, index: int | Move | str) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Entry, ...]: ...
    def __getitem__(self, index: int | Move | str | slice) -> Entry | tuple[Entry, ...]:
        entries = self._entries()
        if not isinstance(index, Move | str):
            return entries[index]
        first = entries[0].move
        move = Turn(first.position, first.dice, rules=first._rules, seed=0)._legal(index)
        for entry in entries:
            if entry.move == move:
                return entry
        raise KeyError(f"{move} is legal, but is not among these moves")

    def __contains__(self, item: object) -> bool:
        if not isinstance(item, Move | str):
            return item in self._entries()
        try:
            self[item]
        except (KeyError, ValueError):
            return False
        return True

    def __len__(self) -> int:
        return len(self._entries())


@dataclass(frozen=True, repr=False)
class Analysis(Tabular, PickledByFields, ByMove[RankedMove]):
    """Every move for a roll, best first. It is a sequence of RankedMove, from `analyze`.

    A Move or its text is an index too. `exact` tells whether the chances are solved, not estimated.

    >>> analysis = scripta.analyze(scripta.Position(), (1, 2, 3))
    >>> len(analysis), analysis.dice
    (5, (1, 2, 3))
    >>> analysis["0/1 0/5"].move, analysis.exact
    (<Move 0/1 0/5>, False)
    """

    position: Position
    dice: tuple[int, int, int]
    _ranked: tuple[RankedMove, ...]
    exact: bool = False

    def _reduced(self, maker: str) -> tuple[Any, ...]:
        facts = {"position": self.position, "dice": self.dice, "exact": self.exact}
        return reduced(f"{maker}._restore", **facts, moves=self[:])

    @classmethod
    def _restore(
        cls,
        position: Position,
        dice: tuple[int, int, int],
        moves: tuple[RankedMove, ...],
        exact: bool = False,
    ) -> Analysis:
        return cls(position, dice, moves, exact)

    def _entries(self) -> tuple[RankedMove, ...]:
        return self._ranked

    def __str__(self) -> str:
        rows = [(str(move), f"{chance:.1%}") for move, chance in self[:_LISTED]]
        rest = f"\nand {len(self) - _LISTED} more" if len(self) > _LISTED else ""
        return table([("move", "wins"), *rows], figures=True) + rest

    def __repr__(self) -> str:
        move, chance = self[0]
        return f"<Analysis: the best of {len(self)} is {move}, which wins {chance:.1%}>"


def analyze(
    position: Subject,
    dice: Iterable[SupportsIndex] | None = None,
    *,
    network: Strategy | None = None,
    rules: Rules | None = None,
    depth: SupportsIndex = 0,
) -> Analysis:
    """Rank the moves for a roll by the mover's chance of winning.

    Pass a Turn, or a Game whose dice are rolled, and the position, dice and rules come from it.
    A bare Position needs `dice`, and `rules` unless they are the standard ones.

    By default small races are solved exactly, and `master`'s network for these rules estimates the
    rest. `network` is another Network, or any strategy that has one. `depth=1` values each move by
    the opponent's best reply to every roll.

    >>> game = scripta.Game(scripta.Position({8: 2}, {14: 1}))
    >>> best, second, *others = scripta.analyze(game.roll((6, 6, 6)))
    >>> best.move.hits, best.win_probability > second.win_probability
    ((14,), True)
    """
    turn = rolled_turn(position, dice, rules)
    judge = network_of(network, turn.rules)
    _warn_if_untrained(judge, turn.rules)
    ranked, exact = _rank(turn, judge, depth)
    return Analysis(turn.position, turn.dice, tuple(map(RankedMove._make, ranked)), exact)
