"""Playing against a strategy in a notebook."""

from __future__ import annotations

from typing import Any, SupportsIndex

from fritillus._hand_over import play_widget
from fritillus._native.scripta import Game, Move, Position, Rules, Turn
from fritillus.scripta._analysis import analyze
from fritillus.scripta._situation import Subject, situation
from fritillus.scripta._strategies import Strategy, entrant

_PERSON = "Human"


def play(
    opponent: Strategy = "adept",
    *,
    position: Subject | None = None,
    first: bool = True,
    rules: Rules | None = None,
    seed: SupportsIndex | None = None,
) -> Any:
    """A notebook widget in which you play a strategy by clicking. Needs the `notebook` extra.

    You are the first player unless `first` is false. The widget's `game` is the Game so far.
    `position` may be a Turn or a Game, which brings its rules and any dice that are rolled.

    >>> scripta.play("expert", first=False)  # doctest: +SKIP
    """
    name, choose = entrant(opponent)
    start, rules, turn = situation(Position() if position is None else position, rules)
    game = Game(start, rules=rules, seed=seed)
    game.names = (_PERSON, name) if first else (name, _PERSON)
    if turn is not None:
        game.roll(turn.dice)
    return play_widget(game, choose, name, first, _ranked)


def _ranked(turn: Turn) -> list[tuple[Move, float]]:
    return list(analyze(turn))
