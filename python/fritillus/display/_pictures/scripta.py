"""Pictures of Scripta positions, selections, moves, turns and games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from fritillus._text import counted
from fritillus.display._histories import first_view, move_of, scripta_positions
from fritillus.display._pictures.board import Board
from fritillus.display._pictures.board_card import Note, board_card, steps_told
from fritillus.display._pictures.card import Card
from fritillus.display._words import listed, player, players

if TYPE_CHECKING:
    from fritillus._native.scripta import Game, Move, Position, Selection, Turn

_PLAYERS = (player(0), player(1))
# What fits in half of a board's legend.
_LONGEST_NAME = 32


def position(position: Position) -> Card:
    return board_card(Board(position), "Duodecim Scripta")


def selection(selection: Selection) -> Card:
    notes = [
        Note(f"Ruled out {each.plan}: {each.reason}.", rules_out=True, square=each.square)
        for each in selection.rejected
    ]
    notes.append(Note(f"Answer: {selection}"))
    if selection.ambiguous:
        notes.append(Note("Another reading of the statement gives a different answer here."))
    board = Board(selection.after, selection.steps)
    targets = " and ".join(listed(step.target for step in selection.steps).rsplit(", ", 1))
    title = f"Entered {counted(len(selection.steps), 'marker')}, on {targets}"
    return board_card(
        board,
        title if targets else "No marker can leave home",
        dice=selection.dice,
        spent=selection.unused_dice,
        notes=notes,
    )


def move(move: Move) -> Card:
    board = Board(move.after, move.steps)
    return board_card(board, f"Move: {move}", dice=move.dice, spent=_unused_dice(move))


def turn(turn: Turn) -> Card:
    if turn.move is not None:
        return move(turn.move)
    title = f"To play: {counted(len(turn.moves), 'possible move')}"
    return board_card(Board(turn.position), title, dice=turn.dice)


def game(game: Game) -> Card:
    """The board as the last move left it, with the next dice if they have been rolled."""
    names = players(game.names, _LONGEST_NAME)
    if not game.over:
        title = f"{names[game.player]} {'to play' if game.turn else 'rolls next'}"
    else:
        title = "unfinished" if game.winner is None else f"{names[game.winner]} has won"
    if turns := len(game.history):
        title = f"After {counted(turns, 'turn')}: {title}"
    dice = game.turn.dice if game.turn else ()
    return board_card(last_board(game), title, dice=dice, names=names)


def start(game: Game) -> Card:
    return board_card(
        Board(scripta_positions(game)[0]), "Start", names=players(game.names, _LONGEST_NAME)
    )


def played(turn: Turn, lead: str, names: tuple[str, str] = _PLAYERS) -> Card:
    """A turn of a game's history, in the first player's view."""
    move, mover = move_of(turn), players(names, _LONGEST_NAME)[turn.player]
    title = f"{lead}{mover} played {steps_told(move.steps, turn.player)}"
    if not move.steps:
        title = f"{lead}{mover} had to pass"
    elif move.after.pips == 0:
        title += ", and won"
    return by_player(move, turn.player, title, names)


def by_player(move: Move, seat: int, title: str, names: tuple[str, str] = _PLAYERS) -> Card:
    """A move that the player in this seat makes, in the first player's view."""
    board, spent = _board_after(move, seat), _unused_dice(move)
    return board_card(
        board, title, dice=move.dice, spent=spent, names=players(names, _LONGEST_NAME)
    )


def last_board(game: Game) -> Board:
    """The game's board, in the first player's view and with the last move's arrows."""
    if history := game.history:
        return _board_after(move_of(history[-1]), history[-1].player)
    return Board(first_view(game.position, game.player))


def _board_after(move: Move, seat: int) -> Board:
    return Board(first_view(move.after, seat), move.steps, seat)


def _unused_dice(move: Move) -> Iterable[int]:
    used = Counter(die for step in move.steps for die in step.dice)
    return (Counter(move.dice) - used).elements()
