"""Pictures of both games, as SVG."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, cast

from fritillus._native import lcr as lcr_api
from fritillus._native import scripta as scripta_api
from fritillus.display._pictures import lcr, scripta
from fritillus.display._pictures.card import Card
from fritillus.display._pictures.review import pages

if TYPE_CHECKING:
    from fritillus.scripta import ReviewedTurn


def card_of(subject: object) -> Card | None:
    match subject:
        case lcr_api.State():
            return lcr.state(subject)
        case lcr_api.Turn():
            return lcr.turn(subject)
        case lcr_api.Game():
            return lcr.game(subject)
        case scripta_api.Position():
            return scripta.position(subject)
        case scripta_api.Selection():
            return scripta.selection(subject)
        case scripta_api.Move():
            return scripta.move(subject)
        case scripta_api.Turn():
            return scripta.turn(subject)
        case scripta_api.Game():
            return scripta.game(subject)
        # By its shape, since importing the class would load NumPy.
        case object(review=scripta_api.Review(), index=int()):
            return reviewed_turn(cast("ReviewedTurn", subject))
    return None


def reviewed_turn(turn: ReviewedTurn) -> Card:
    card = pages(turn.review)(turn.index + 1)
    return replace(card, title=f"Game {turn.game}. {card.title}")
