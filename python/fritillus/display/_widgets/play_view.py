"""All that the play widget's page shows of a sitting."""

from __future__ import annotations

import zlib
from collections.abc import Iterator

from fritillus._text import counted
from fritillus.display._histories import first_view, move_of
from fritillus.display._pictures import board_layout as layout
from fritillus.display._pictures.board import Board
from fritillus.display._pictures.board_card import board_card, steps_told
from fritillus.display._pictures.card import Card
from fritillus.display._pictures.scripta import last_board
from fritillus.display._widgets.base import picture
from fritillus.display._widgets.sitting import Offer, Sitting, has_won
from fritillus.display._words import listed, percent, shortened

_LONGEST_NAME = 22


def view(sitting: Sitting, trouble: str | None = None) -> dict[str, object]:
    drawn, so_far, targets = card(sitting), sitting.so_far, sitting.targets()
    return {
        # What a click was aimed at, for the page to send back with it.
        "scene": zlib.crc32(f"{drawn.alternative} {sitting.selected}".encode(errors="replace")),
        "picture": picture(drawn),
        "spots": list(_spots(sitting, targets, drawn)),
        "other_ways": [
            {"square": square, "way": way, "label": _target(square, offer)["label"]}
            for square, ways in sorted(targets.items())
            for way, offer in enumerate(ways[1:], 1)
        ],
        "news": _news(sitting),
        "prompt": trouble or _prompt(sitting),
        "go_on": _go_on_label(sitting),
        "may_go_on": sitting.may_end_turn if so_far else not sitting.game.over,
        "may_take_back": bool(so_far and so_far.steps),
        "may_hint": so_far is not None,
        "may_review": sitting.game.over and bool(sitting.game.history),
        "hints": [
            {"move": steps_told(move.steps, sitting.person), "chance": percent(chance)}
            for move, chance in sitting.hints
        ],
    }


def _opponent(sitting: Sitting) -> str:
    """A Heuristic's name lists its weights, which are too long for a caption."""
    name = sitting.opponent
    return shortened(name.partition("(")[0] if len(name) > _LONGEST_NAME else name, _LONGEST_NAME)


def card(sitting: Sitting) -> Card:
    """The opponent's arrows stay on the board until the person's first step."""
    game, so_far, person = sitting.game, sitting.so_far, sitting.person
    names = (_opponent(sitting), "You") if person else ("You", _opponent(sitting))
    dice = game.turn.dice if game.turn else ()
    board, played = last_board(game), []
    if so_far is not None and so_far.steps:
        board = Board(first_view(so_far.position, person), so_far.steps, person)
        played = [die for step in so_far.steps for die in step.dice]
    stuck = so_far.unused if so_far is not None and sitting.may_end_turn else ()
    return board_card(board, _title(sitting), dice=dice, spent=stuck, played=played, names=names)


def _title(sitting: Sitting) -> str:
    game = sitting.game
    if not game.over:
        whose = "Your turn" if game.player == sitting.person else f"{_opponent(sitting)} to play"
        return f"Turn {len(game.history) + 1}: {whose}"
    if game.winner is None:
        return "The game is unfinished"
    return "You have won" if game.winner == sitting.person else f"{_opponent(sitting)} has won"


def _news(sitting: Sitting) -> str:
    history, news = sitting.game.history, []
    if len(history) <= sitting.person:
        colour = "light" if sitting.person else "dark"
        start, goal = (layout.name(layout.home_of(s)) for s in (sitting.person, 1 - sitting.person))
        news.append(f"You play the {colour} markers, from {start} to {goal}.")
    for last in history[-1:]:
        who = "You" if last.player == sitting.person else _opponent(sitting)
        steps = steps_told(move_of(last).steps, last.player)
        news.append(f"{who} rolled {listed(last.dice)}: {steps}.")
    return "\n".join(news)


def _prompt(sitting: Sitting) -> str:
    game, so_far = sitting.game, sitting.so_far
    if game.over:
        return f"{_title(sitting)} after {counted(len(game.history), 'turn')}."
    if so_far is None:
        return "The game is waiting for you to go on."
    if has_won(so_far.position):
        return "That step wins the game. End the turn to finish."
    if not sitting.sources():
        if not so_far.steps:
            return "No marker can move."
        return "No die that is left can be played." if so_far.unused else "All dice are played."
    if sitting.selected is None:
        return "Pick a marker to move."
    return f"Pick where to move from {layout.name(sitting.selected)}."


def _go_on_label(sitting: Sitting) -> str:
    game, so_far = sitting.game, sitting.so_far
    if so_far is None and not game.over:
        return "Roll" if game.player == sitting.person else f"Let {_opponent(sitting)} play"
    return "Pass" if so_far and not so_far.steps and sitting.may_end_turn else "End turn"


def _spots(
    sitting: Sitting, targets: dict[int, list[Offer]], card: Card
) -> Iterator[dict[str, object]]:
    """The squares that can be clicked, each with its place as shares of the picture."""
    for square in sorted({*sitting.sources(), *targets}):
        row = "top" if layout.outward(square) < 0 else "bottom"
        if square in targets:
            spot = _target(square, targets[square][0])
        else:
            role = "selected" if square == sitting.selected else "source"
            spot = {"role": role, "label": f"Move from {layout.name(square)}"}
        yield {**spot, "square": square, "row": row, "place": _place(square, card)}


def _target(square: int, offer: Offer) -> dict[str, object]:
    dice = "+".join(map(str, offer.step.dice))
    label = f"{'Hit on' if offer.step.hit else 'Move to'} {layout.name(square)} by {dice}"
    effect = "wins" if offer.wins else "hit" if offer.step.hit else ""
    label += ", and win" if offer.wins else ""
    return {"role": "target", "dice": dice, "effect": effect, "label": label}


def _place(square: int, card: Card) -> dict[str, float]:
    (x, y), width = layout.inside(square, layout.ROW_HEIGHT / 2), layout.width(square) - 2
    return {
        "left": (x - width / 2) / card.width,
        "top": (y - layout.ROW_HEIGHT / 2) / card.height,
        "width": width / card.width,
        "height": layout.ROW_HEIGHT / card.height,
    }
