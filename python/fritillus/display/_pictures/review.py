"""A reviewed turn: the move that was played, above the best one."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate
from typing import TYPE_CHECKING

from fritillus.display._histories import move_of
from fritillus.display._markup import joined, number, tag
from fritillus.display._pictures.board_card import steps_told
from fritillus.display._pictures.card import HEADER, MARGIN, Card
from fritillus.display._pictures.scripta import by_player, start
from fritillus.display._pictures.shapes import text
from fritillus.display._review import NOTICEABLE, points
from fritillus.display._words import percent, players

if TYPE_CHECKING:
    from fritillus._native.scripta import Review

_LINE_HEIGHT = 22
_LONGEST_NAME = 32


def pages(review: Review) -> Callable[[int], Card]:
    """Draws the start for 0, and otherwise the turn with that number."""
    game, chances, blunders = review.game, review.win_probability, set(review.blunders)
    history, losses, luck, best = game.history, review.loss, review.luck, review.best
    names = players(game.names, _LONGEST_NAME)

    def draw(count: int) -> Card:
        if count == 0:
            words = f"{names[0]} rolls first, with a {percent(chances[0])} chance to win"
            return _stacked("Before the first roll", [words], [start(game)])
        index = count - 1
        seat, loss = history[index].player, losses[index]
        chance = 1 - chances[count] if seat else chances[count]
        played = move_of(history[index])
        moves = {"Played": (played, chance)}
        if played != best[index]:
            moves["Best"] = best[index], chance + loss
        if loss < NOTICEABLE:
            verdict = "the best move" if played == best[index] else "as good as the best move"
        else:
            verdict = f"{'a blunder, ' * (index in blunders)}{points(loss)} points behind the best"
        lines, boards = [f"Luck {points(luck[index], '+')}"], []
        for kind, (move, wins) in moves.items():
            lines.append(f"{kind}: {steps_told(move.steps, seat)}")
            boards.append(by_player(move, seat, f"{kind}: wins {percent(wins)}", names))
        return _stacked(f"Turn {count}, {names[seat]}: {verdict}", lines, boards)

    return draw


def _stacked(title: str, lines: list[str], boards: list[Card]) -> Card:
    """Side by side, the boards would be too small to read."""
    heights = (board.height for board in boards)
    *tops, bottom = accumulate(heights, initial=HEADER + _LINE_HEIGHT * len(lines))
    drawing = joined(
        (
            text((MARGIN, HEADER + _LINE_HEIGHT * row), line, anchor="start")
            for row, line in enumerate(lines)
        ),
        (
            tag("g", board.svg(), transform=f"translate(0 {number(top)})")
            for top, board in zip(tops, boards, strict=True)
        ),
    )
    words = " ".join([*(f"{line}." for line in lines), *(board.alternative for board in boards)])
    return Card(boards[0].width, bottom, title, words, drawing)
