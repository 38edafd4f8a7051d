"""The position, dice and rules of a call, from whichever object carries them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, SupportsIndex, TypeAlias

from fritillus._native import RuleError
from fritillus._native.scripta import Game, Position, Rules, Turn
from fritillus.scripta._match_review import ReviewedTurn

Subject: TypeAlias = Position | Turn | Game | ReviewedTurn


class Situation(NamedTuple):
    position: Position
    rules: Rules | None
    # None unless the dice have been rolled.
    turn: Turn | None


def situation(subject: Subject, rules: Rules | None) -> Situation:
    if isinstance(subject, Position):
        return Situation(subject, rules, None)
    if isinstance(subject, ReviewedTurn):
        subject = subject.turn
    if not isinstance(subject, Turn | Game):
        raise TypeError(f"expected a Turn, a Game or a Position, not {type(subject).__name__}")
    turn = subject if isinstance(subject, Turn) else subject.turn
    return Situation(subject.position, agreed_rules(subject.rules, rules), turn)


def agreed_rules(own: Rules, given: Rules | None) -> Rules:
    if given is not None and given != own:
        raise RuleError(
            f"it is played under {own!r}, not {given!r}; to change the rules, pass its position"
        )
    return own


def rolled_turn(
    subject: Subject, dice: Iterable[SupportsIndex] | None, rules: Rules | None
) -> Turn:
    position, rules, turn = situation(subject, rules)
    if isinstance(subject, Game) and subject.over:
        raise RuleError("the game is over; pass a turn of its history")
    if turn is not None:
        if dice is not None:
            raise TypeError(f"the dice {turn.dice} are already rolled, so give no others")
        return turn
    if dice is None:
        if isinstance(subject, Game):
            raise RuleError("the dice have not been rolled; call roll() first, or give dice")
        raise TypeError("a Position needs its dice; give them too, or pass a Turn")
    return Turn(position, dice, rules=rules, seed=0)
