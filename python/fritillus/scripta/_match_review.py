"""Where each side of a match loses its games."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import index
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

import numpy as np

from fritillus._hand_over import Pictured, Shown, Tabular, match_review_text
from fritillus._native.scripta import Game, Move, Position, Review, Turn
from fritillus._pickles import PickledByFields, reduced
from fritillus._text import counted, one_line
from fritillus.scripta._executors import Report, in_pieces

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy.typing import NDArray

PHASES = ("opening", "middle", "endgame", "race")

_START_PIPS = 2 * Position().pips
_WORST_A_SIDE = 10
# Each turn's row. Pickles hold these, so a column may be added but never changed.
_ROW = np.dtype(
    [
        ("game", "<i8"),
        ("index", "<i4"),
        ("phase", "i1"),
        ("dice", "i1", 3),
        ("move", "S20"),
        ("best", "S20"),
        ("loss", "<f8"),
        ("luck", "<f8"),
        ("blunder", "?"),
        ("win_probability", "<f8"),
    ]
)


@dataclass(frozen=True, repr=False)
class ReviewedTurn(Pictured, PickledByFields):
    """A turn of a reviewed match. A notebook shows the move that was played, and the best.

    It is turn `index` of `review`, which is the Review of the match's game number `game`. `name` is
    its mover. `analyze`, `rollout`, `evaluate` and `play` take it in place of its `turn`.

    >>> worst = scripta.match("baseline", "adept", 2, seed=1).review().worst[0]
    >>> scripta.analyze(worst)[0].move == worst.best != worst.move
    True
    """

    name: str
    game: int
    index: int
    review: Review

    @property
    def turn(self) -> Turn:
        """The Turn, with its position, dice and rules."""
        return self.review.game.history[self.index]

    @property
    def move(self) -> Move:
        """The Move that was played."""
        move = self.turn.move
        assert move is not None
        return move

    @property
    def best(self) -> Move:
        """The best Move."""
        return self.review.best[self.index]

    @property
    def loss(self) -> float:
        """The chance of winning that the move gave up."""
        return float(self.review.loss[self.index])

    @property
    def phase(self) -> str:
        """The phase of the game: "opening", "middle", "endgame" or "race"."""
        return PHASES[_phase(self.turn.position)]

    def __hash__(self) -> int:
        return hash((self.name, self.game, self.index))

    def __repr__(self) -> str:
        return (
            f"<ReviewedTurn: in game {self.game}, {one_line(self.name, '?')} played {self.move}"
            f" in place of {self.best}, and lost {100 * self.loss:.1f} points>"
        )


class WorstTurns(Shown, tuple[ReviewedTurn, ...]):
    """Turns that a notebook shows as pictures. A side's name is an index too, and gives its own."""

    _names: tuple[str, str]

    def __new__(cls, turns: Iterable[ReviewedTurn], names: tuple[str, str]) -> WorstTurns:
        made = super().__new__(cls, turns)
        made._names = names
        return made

    @overload
    def __getitem__(self, which: SupportsIndex) -> ReviewedTurn: ...
    @overload
    def __getitem__(self, which: slice | str) -> WorstTurns: ...
    def __getitem__(self, which: SupportsIndex | slice | str) -> ReviewedTurn | WorstTurns:
        if isinstance(which, slice):
            return WorstTurns(super().__getitem__(which), self._names)
        if not isinstance(which, str):
            return super().__getitem__(which)
        if which not in self._names:
            raise KeyError(f"no side is called {which!r}; the names are {self._names}")
        return WorstTurns((turn for turn in self if turn.name == which), self._names)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("scripta:MatchReview._restore_worst", turns=tuple(self), names=self._names)


class MatchReview(Tabular):
    """The result of `Match.review`: what each side lost by its moves and gained by its rolls.

    Losses and luck are shares of the chance to win, for the mean game. `to_frame()` has a row for
    each turn.

    >>> review = scripta.match("baseline", "adept", 2, seed=1).review()
    >>> list(review.loss), list(review.loss_by_phase["baseline"])
    (['baseline', 'adept'], ['opening', 'middle', 'endgame', 'race'])
    """

    __slots__ = ("_depth", "_games", "_names", "_rows", "_worst")

    def __init__(
        self,
        names: tuple[str, str],
        games: Sequence[int],
        depth: int,
        rows: NDArray[np.void],
        worst: Iterable[ReviewedTurn],
    ) -> None:
        self._names, self._games, self._depth, self._rows = names, tuple(games), depth, rows
        self._worst = WorstTurns(worst, names)

    @property
    def names(self) -> tuple[str, str]:
        """The match's names, with " (a)" and " (b)" added if they are the same."""
        return self._names

    @property
    def games(self) -> tuple[int, ...]:
        """The numbers of the games that were reviewed."""
        return self._games

    @property
    def depth(self) -> int:
        """How many rolls it looked ahead."""
        return self._depth

    @property
    def loss(self) -> dict[str, float]:
        """By name, the chance of winning that a side's moves give up in a game."""
        return {name: sum(phases.values()) for name, phases in self.loss_by_phase.items()}

    @property
    def luck(self) -> dict[str, float]:
        """By name, what a side's rolls add to its chance in a game."""
        return {name: sum(phases.values()) for name, phases in self.luck_by_phase.items()}

    @property
    def loss_by_phase(self) -> dict[str, dict[str, float]]:
        """`loss` split by the phase of the game, as {name: {phase: loss}}."""
        return self._by_phase("loss")

    @property
    def luck_by_phase(self) -> dict[str, dict[str, float]]:
        """`luck` split in the same way."""
        return self._by_phase("luck")

    @property
    def worst(self) -> WorstTurns:
        """Each side's ten costliest turns, worst first, as ReviewedTurn. `worst[name]` is one's."""
        return self._worst

    def _sides(self) -> NDArray[np.int64]:
        sides: NDArray[np.int64] = (self._rows["game"] + self._rows["index"]) % 2
        return sides

    def _by_phase(self, column: str | None) -> dict[str, dict[str, float]]:
        """A column's sum for the mean game, or else the number of turns."""
        cells = self._sides() * len(PHASES) + self._rows["phase"]
        sums = np.bincount(cells, self._rows[column] if column else None, 2 * len(PHASES))
        means = (sums / len(self._games)).reshape(2, -1).tolist()
        return {
            name: dict(zip(PHASES, row, strict=True))
            for name, row in zip(self._names, means, strict=True)
        }

    def _record(self) -> dict[str, Any]:
        terms = {"names": self._names, "games": self._games, "depth": self._depth}
        return {**terms, "rows": self._rows.tobytes(), "worst": tuple(self._worst)}

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("scripta:MatchReview._restore", **self._record())

    @classmethod
    def _restore(cls, *, rows: bytes, **others: Any) -> MatchReview:
        return cls(rows=np.frombuffer(rows, _ROW), **others)

    @staticmethod
    def _restore_worst(*, turns: tuple[ReviewedTurn, ...], names: tuple[str, str]) -> WorstTurns:
        return WorstTurns(turns, names)

    def __eq__(self, other: object) -> bool:
        return (
            self._record() == other._record() if isinstance(other, MatchReview) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash((self._names, self._games))

    def __str__(self) -> str:
        return match_review_text(self)

    def __repr__(self) -> str:
        a, b = (f"{one_line(name, '?')} {100 * loss:.1f}" for name, loss in self.loss.items())
        return (
            f"<MatchReview of {counted(len(self._games), 'game')}: points lost a game by {a}, {b}>"
        )


def review_games(
    game_of: Callable[[int], Game],
    names: tuple[str, str],
    numbers: Sequence[int],
    depth: SupportsIndex,
    executor: Executor | None,
    threads: SupportsIndex | None,
    report: Report,
) -> MatchReview:
    """`names[0]` is the first player in the even games."""
    if names[0] == names[1]:
        names = f"{names[0]} (a)", f"{names[1]} (b)"
    work = partial(_review_some, game_of, names, numbers, depth)
    rows, worst = [], list[ReviewedTurn]()
    for some_rows, some_worst in in_pieces(work, len(numbers), executor, threads, report):
        rows.append(some_rows)
        worst = _costliest(worst + some_worst)
    return MatchReview(names, numbers, index(depth), np.concatenate(rows), worst)


def _review_some(
    game_of: Callable[[int], Game],
    names: tuple[str, str],
    numbers: Sequence[int],
    depth: SupportsIndex,
    first: int,
    count: int,
    threads: SupportsIndex | None,
    report: Report,
) -> tuple[NDArray[np.void], list[ReviewedTurn]]:
    rows, worst = [], list[ReviewedTurn]()
    for number in numbers[first : first + count]:
        game = game_of(number)
        game.names = by_seat = names[number % 2], names[1 - number % 2]
        review = game.review(depth=depth, threads=threads, progress=False)
        rows.append(_rows_of(review, number))
        costly = np.flatnonzero(review.loss).tolist()
        worst = _costliest(
            worst + [ReviewedTurn(by_seat[i % 2], number, i, review) for i in costly]
        )
        report(len(rows), count)
    return np.concatenate(rows), worst


def _rows_of(review: Review, number: int) -> NDArray[np.void]:
    history = review.game.history
    rows = np.zeros(len(history), _ROW)
    rows["game"], rows["index"] = number, np.arange(len(history))
    rows["phase"] = [_phase(turn.position) for turn in history]
    rows["dice"] = np.reshape([turn.dice for turn in history], (-1, 3))
    rows["move"], rows["best"] = [str(turn.move) for turn in history], list(map(str, review.best))
    rows["loss"], rows["luck"] = review.loss, review.luck
    rows["blunder"][list(review.blunders)] = True
    first_players = review.win_probability[1:]
    rows["win_probability"] = np.where(rows["index"] % 2, 1 - first_players, first_players)
    return rows


def _costliest(turns: list[ReviewedTurn]) -> list[ReviewedTurn]:
    """Of equal losses the earlier comes first, so the pieces' sizes can't change the result."""
    kept: dict[str, int] = {}
    costliest = []
    for turn in sorted(turns, key=lambda turn: -turn.loss):
        kept[turn.name] = kept.get(turn.name, 0) + 1
        if kept[turn.name] <= _WORST_A_SIDE:
            costliest.append(turn)
    return costliest


def _phase(position: Position) -> int:
    """With contact, the third of both sides' way that the game is in."""
    if position._is_race:
        return PHASES.index("race")
    return 3 * (_START_PIPS - position.pips - position.their_pips) // _START_PIPS
