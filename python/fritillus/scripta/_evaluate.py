"""The value of a position before its roll."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

import numpy as np

from fritillus._native import RuleError
from fritillus._native.scripta import (
    Game,
    Move,
    Position,
    Rules,
    Turn,
    _evaluate,
    _turn_being_scored,
    _warn_if_untrained,
)
from fritillus._progress import ProgressChoice
from fritillus.scripta._match_review import ReviewedTurn
from fritillus.scripta._self_play import SelfPlay
from fritillus.scripta._situation import Subject, agreed_rules, situation
from fritillus.scripta._strategies import Strategy, network_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_WITH_RULES = (Turn, Game, Move, ReviewedTurn)


@overload
def evaluate(
    positions: Subject | Move,
    *,
    moved: bool | None = None,
    network: Strategy | None = None,
    rules: Rules | None = None,
    depth: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    progress: ProgressChoice = None,
) -> float: ...
@overload
def evaluate(
    positions: Iterable[Subject | Move] | ArrayLike | SelfPlay,
    *,
    moved: bool | None = None,
    network: Strategy | None = None,
    rules: Rules | None = None,
    depth: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    progress: ProgressChoice = None,
) -> NDArray[np.float64]: ...
def evaluate(
    positions: Any,
    *,
    moved: bool | None = None,
    network: Strategy | None = None,
    rules: Rules | None = None,
    depth: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    progress: ProgressChoice = None,
) -> float | NDArray[np.float64]:
    """The chance that the side about to roll wins.

    It is a float for a Position, a Turn or a Game, and an array for a sequence of them or for
    `to_numpy()` rows. A Turn or a Game brings its rules, and its dice are not counted.

    `moved=True` gives the chance of the side that has just moved, and reads positions as that side
    sees them: `move.after`, `Turn.to_numpy()` and `self_play`'s rows. It takes Moves too. It is the
    default for a SelfPlay and for the rows that a Greedy is scoring, which also bring their rules.

    `network` is as for `analyze`. `depth=1` averages the best move's chance over all rolls.

    >>> race = scripta.Position({18: 1, 19: 1}, {1: 2}, finished=13, their_finished=13)
    >>> round(scripta.evaluate(race), 6)
    0.212963
    >>> scripta.evaluate([race, race.flipped()]).round(3).tolist()
    [0.213, 1.0]
    >>> scripta.evaluate(race, moved=True)
    0.0
    """
    if moved is not None and not isinstance(moved, bool | np.bool_):
        raise TypeError(f"moved must be True or False, not {type(moved).__name__}")
    positions, moved, rules = _bare(positions, moved, rules)
    judge = network_of(network, rules)
    _warn_if_untrained(judge, rules)
    return _evaluate(positions, bool(moved), judge, rules, depth, threads, progress)


def _bare(
    given: Any, moved: bool | None, rules: Rules | None
) -> tuple[Any, bool | None, Rules | None]:
    """Positions or rows, with whose they are and their rules wherever the argument tells."""
    if isinstance(given, SelfPlay):
        if moved is not None and not moved:
            raise RuleError("a SelfPlay's rows are the mover's, so moved can't be False")
        return given.positions, True, agreed_rules(given.rules, rules) if given.rules else rules
    if isinstance(given, _WITH_RULES):
        (position,), moved, rules = _bare([given], moved, rules)
        return position, moved, rules
    if _may_hold_objects(given):
        given = list(given)
        if any(isinstance(item, _WITH_RULES) for item in given):
            return _of_objects(given, moved, rules)
    if (turn := _turn_being_scored()) is not None:
        rules = turn.rules if rules is None else rules
        moved = _are_after(turn, given) if moved is None else moved
    return given, moved, rules


def _may_hold_objects(given: Any) -> bool:
    if hasattr(given, "__array__"):
        return bool(np.asarray(given).dtype == object)
    return isinstance(given, Iterable) and not isinstance(given, str | bytes)


def _of_objects(
    items: list[Any], moved: bool | None, rules: Rules | None
) -> tuple[list[Position], bool | None, Rules]:
    own = {_rules_of(item) for item in items if isinstance(item, _WITH_RULES)}
    if len(own) > 1:
        raise RuleError("these are played under different rules; evaluate each kind apart")
    if not moved and any(isinstance(item, Move) for item in items):
        raise TypeError("expected a Position, not Move; moved=True gives the chance after a move")
    positions = [_after(item) if moved else situation(item, None).position for item in items]
    return positions, moved, agreed_rules(own.pop(), rules)


def _rules_of(item: Turn | Game | Move | ReviewedTurn) -> Rules:
    item = item.turn if isinstance(item, ReviewedTurn) else item
    return item._rules if isinstance(item, Move) else item.rules


def _after(item: Subject | Move) -> Position:
    """The board as the side that moved last sees it."""
    if isinstance(item, Position | Move):
        return item if isinstance(item, Position) else item.after
    position, _, turn = situation(item, None)
    return turn.move.after if turn and turn.move else position.flipped()


def _are_after(turn: Turn, given: Any) -> bool:
    """Whether each of these is a position that one of the turn's moves leaves."""
    after = turn.to_numpy()
    if isinstance(given, np.ndarray) and np.array_equal(given, after):
        return True
    items = [given] if isinstance(given, Position) else given
    try:
        rows = np.array([e.to_numpy() if isinstance(e, Position) else e for e in np.asarray(items)])
        return {*map(tuple, rows.reshape(-1, after.shape[1]).tolist())} <= {
            *map(tuple, after.tolist())
        }
    except (TypeError, ValueError):  # The engine says what is wrong with them.
        return False
