"""What counts as a strategy."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, overload

import numpy as np

from fritillus._native import RuleError
from fritillus._native.scripta import (
    Heuristic,
    Move,
    Network,
    Rules,
    Turn,
    _BuiltIn,
    _LookingAhead,
    _network_of,
)
from fritillus._pickles import PickledByFields
from fritillus._text import one_line
from fritillus.scripta._named import named_strategy

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Chooser: TypeAlias = Callable[[Turn], Move | str]
Strategy: TypeAlias = "str | PathLike[str] | Chooser | Entrant"


@dataclass(frozen=True, repr=False)
class Greedy(PickledByFields):
    """A strategy that scores all of a turn's positions in one NumPy call, and plays the best.

    `evaluate` takes an array with `move.after.to_numpy()` as the row for each move, and returns
    a score for each row. Ties are broken at random. `scripta.evaluate` will do, as it knows that
    these rows are the mover's, and under which rules.

    >>> def few_blots(boards):
    ...     return -(boards[:, 1:25] == 1).sum(axis=1)
    >>> scripta.Greedy(few_blots)(scripta.Turn(scripta.Position(), (1, 2, 3)))
    <Move 0/3 0/3>
    """

    evaluate: Callable[[NDArray[np.int64]], ArrayLike]

    def __post_init__(self) -> None:
        if not callable(self.evaluate):
            raise TypeError(f"expected a function, not {type(self.evaluate).__name__}")

    def __call__(self, turn: Turn) -> Move:
        boards = turn.to_numpy()
        scores = np.asarray(turn._scored_by(self.evaluate, boards))
        if scores.dtype.kind not in "biuf":
            raise TypeError(f"evaluate must return real numbers, not {scores.dtype}")
        if scores.shape not in ((len(boards),), (len(boards), 1)):
            raise ValueError(
                f"evaluate must return a score for each of {len(boards)} positions,"
                f" not an array of shape {scores.shape}"
            )
        best = np.flatnonzero(scores == scores.max())
        if len(best) == 0:
            row = np.flatnonzero(np.isnan(scores))[0]
            raise ValueError(f"evaluate returned NaN for row {row}, the move {turn._move_at(row)}")
        return turn._move_at(best[0] if len(best) == 1 else turn.rng.choice(best.tolist()))

    def __repr__(self) -> str:
        return f"Greedy({_name_of(self.evaluate)})"


class Entrant(NamedTuple):
    """A strategy under a name."""

    name: str
    choose: Chooser


def entrant(given: Strategy) -> Entrant:
    if isinstance(given, Entrant):
        return given
    name, choose = named_strategy(given) if isinstance(given, str | PathLike) else (None, given)
    if not callable(choose) or isinstance(choose, type):
        found = (
            f"the class {choose.__name__}" if isinstance(choose, type) else type(choose).__name__
        )
        raise TypeError(
            f"a strategy is a built-in's name, a path or a function of a Turn, not {found}"
        )
    return Entrant(name or _name_of(choose), choose)


@overload
def strategy(name: Literal["learned"]) -> Network: ...
@overload
def strategy(name: Strategy) -> Chooser: ...
def strategy(name: Strategy) -> Chooser:
    """The strategy that a name stands for, to call on a Turn. Any name that `match` takes will do.

    The built-ins are 'random', 'acsl', 'hitter', 'baseline', 'learned', 'expert', 'adept' and
    'master', which is the strongest. 'learned' is a Network. Other names are weights such as
    'lead=1,risk=-1', a network's file, and a function in a file, such as 'mine.py:choose'.

    >>> scripta.strategy("acsl")(scripta.Turn(scripta.Position(), (3, 4, 5)))
    <Move 0/3 0/4 0/5>
    >>> scripta.strategy("lead=1,risk=-1")
    Heuristic(lead=1, risk=-1)
    """
    return entrant(name).choose


# A built-in pickles as a call of this, which must go by its public name.
strategy.__module__ = "fritillus.scripta"


def network_of(given: Strategy | None, rules: Rules | None) -> Network | None:
    """The network that a strategy plays by under these rules. None stays None."""
    if given is None:
        return None
    if not (callable(given) or isinstance(given, str | PathLike | Entrant)):
        raise TypeError(
            f"a network must be a Network, a name or a path, not {type(given).__name__}"
        )
    name, choose = entrant(given)
    if (network := _network_of(choose, rules)) is None:
        raise RuleError(
            f"{one_line(name, '?')} has no network; the built-ins with one are"
            " learned, expert, adept and master"
        )
    return network


def _name_of(function: object) -> str:
    if isinstance(function, _BuiltIn | Network | _LookingAhead):
        return function._name
    if isinstance(function, Heuristic | Greedy):
        return repr(function)
    return str(getattr(function, "__name__", type(function).__name__))
