"""The widget that steps through a game or its review."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import traitlets

from fritillus.display import _review, _tables
from fritillus.display._histories import lcr_states
from fritillus.display._pictures import lcr as lcr_pictures
from fritillus.display._pictures import review as review_pictures
from fritillus.display._pictures import scripta as scripta_pictures
from fritillus.display._pictures.card import Card
from fritillus.display._widgets.base import PicturedWidget, asset, picture

if TYPE_CHECKING:
    from fritillus._native import lcr, scripta


class Turns(NamedTuple):
    """What there is to step through. A game can have thousands, so each is drawn on request."""

    last: int
    draw: Callable[[int], Card]
    opening: int = 0
    # A review's tables, as HTML.
    review: str = ""

    def picture(self, turn: int) -> dict[str, object]:
        """The picture as stepper.js takes it."""
        return {**picture(self.draw(turn)), "turn": turn}


class Replay(PicturedWidget):
    """Steps through the turns that a game had when it was made. Set `turn` to move it.

    >>> replay = lcr.Game(3).play("LR.CCR").replay()
    >>> replay.turn = 2
    >>> replay
    <Replay at turn 2 of 2>
    """

    _esm = asset("parts.js", "kernel.js", "stepper.js", "replay.js")

    turn = traitlets.CInt(0, help="How many turns have been played.").tag(sync=True)
    _last_turn = traitlets.Int().tag(sync=True)
    _picture = traitlets.Dict().tag(sync=True)
    _review = traitlets.Unicode().tag(sync=True)

    def __init__(self, turns: Turns) -> None:
        self._turns = turns
        first = turns.picture(turns.opening)
        super().__init__(
            turn=turns.opening, _last_turn=turns.last, _picture=first, _review=turns.review
        )

    def __repr__(self) -> str:
        return f"<Replay at turn {self.turn} of {self._last_turn}>"

    def _card(self) -> Card:
        return self._turns.draw(self.turn)

    @traitlets.validate("turn")
    def _check_turn(self, proposal: Any) -> int:
        turn: int = proposal.value
        if not 0 <= turn <= self._turns.last:
            raise ValueError(f"turn must be from 0 to {self._turns.last}, not {turn}")
        return turn

    @traitlets.observe("turn")
    def _show_turn(self, _change: object) -> None:
        self._picture = self._turns.picture(self.turn)
        self._update_snapshot()


def of_lcr(game: lcr.Game) -> Turns:
    turns, start = game.history, lcr_states(game)[0]

    def draw(number: int) -> Card:
        if number == 0:
            return lcr_pictures.state(start, "Start: ")
        return lcr_pictures.turn(turns[number - 1], f"Turn {number}: ")

    return Turns(len(turns), draw)


def of_scripta(game: scripta.Game) -> Turns:
    turns, start, names = game.history, scripta_pictures.start(game), game.names

    def draw(number: int) -> Card:
        if number == 0:
            return start
        return scripta_pictures.played(turns[number - 1], f"Turn {number}: ", names)

    return Turns(len(turns), draw)


def of_review(review: scripta.Review, person: int | None = None) -> Turns:
    """It opens at the costliest move, which is the person's own if they lost anything."""
    opening = _review.costliest_turn(review, person)
    return Turns(len(review.loss), review_pictures.pages(review), opening, _tables.table_of(review))
