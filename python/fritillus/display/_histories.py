"""A game's history as the boards that it went through."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fritillus._native import lcr, scripta


def lcr_states(game: lcr.Game) -> list[lcr.State]:
    """The start, then the state after each turn."""
    return [*(turn.before for turn in game.history), game.state]


def scripta_positions(game: scripta.Game) -> list[scripta.Position]:
    """The start, then the position after each turn, all as the first player sees them."""
    earlier = (first_view(turn.position, turn.player) for turn in game.history)
    return [*earlier, first_view(game.position, game.player)]


def first_view(position: scripta.Position, seen_by: int) -> scripta.Position:
    return position.flipped() if seen_by else position


def move_of(turn: scripta.Turn) -> scripta.Move:
    assert turn.move is not None, "only played turns are in a game's history"
    return turn.move
