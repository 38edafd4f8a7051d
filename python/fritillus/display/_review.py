"""What a review says, in a notebook and in a terminal alike."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from fritillus._text import counted, one_line, table
from fritillus.display._histories import move_of
from fritillus.display._words import percent, players

if TYPE_CHECKING:
    from fritillus._native.scripta import Move, Review

TOTALS = ("Player", "Chance at the start", "Luck", "Lost by moves", "Blunders")
MISTAKES = ("Turn", "Player", "Dice", "Played", "Best", "Lost")
UNITS = "Luck and losses are in points of the chance to win. A blunder loses 2 or more."

_MOST_LISTED = 10
_FEWEST_LISTED = 3
_LONGEST_NAME = 24
# A smaller loss would be shown as 0.0.
NOTICEABLE = 0.0005


def points(share: float, sign: str = "") -> str:
    return f"{round(100 * share, 1) + 0:{sign}.1f}"


def title(review: Review) -> str:
    game = review.game
    names = players(game.names)
    if game.winner is None:
        ending = f"{names[0]}'s chance is now {percent(review.win_probability[-1])}"
    else:
        ending = f"{names[game.winner]} won"
    return f"Review of {counted(len(review.loss), 'turn')}: {ending}"


def totals(review: Review) -> list[list[str]]:
    start, names = review.win_probability[0], players(review.game.names, _LONGEST_NAME)
    return [
        [
            names[seat],
            percent(chance),
            points(review.total_luck[seat], "+"),
            points(review.total_loss[seat]),
            str(sum(turn % 2 == seat for turn in review.blunders)),
        ]
        for seat, chance in enumerate((start, 1 - start))
    ]


def mistakes(review: Review, told: Callable[[Move, int], str]) -> list[list[str]]:
    """The costliest turns, worst first. `told` words a move, given its player's seat."""
    history, loss, best = review.game.history, review.loss, review.best
    names = players(review.game.names, _LONGEST_NAME)
    count = min(max(len(review.blunders), _FEWEST_LISTED), _MOST_LISTED)
    worst = sorted(range(len(loss)), key=lambda index: -loss[index])[:count]
    return [
        [
            str(index + 1),
            names[turn.player],
            "-".join(map(str, turn.dice)),
            told(move_of(turn), turn.player),
            told(best[index], turn.player),
            points(loss[index]),
        ]
        for index in worst
        for turn in [history[index]]
        if loss[index] >= NOTICEABLE
    ]


def costliest_turn(review: Review, seat: int | None = None) -> int:
    """The number of the turn that lost the most: this seat's, if it lost anything noticeable."""
    losses = dict(enumerate(review.loss.tolist(), 1))
    own = [turn for turn, loss in losses.items() if (turn - 1) % 2 == seat and loss >= NOTICEABLE]
    return max(own or losses, key=losses.__getitem__, default=0)


def mistakes_heading(review: Review, listed: int) -> str:
    if not listed:
        return "No move lost anything worth showing."
    if listed < len(review.blunders):
        return f"The worst {listed} of {len(review.blunders):,} blunders"
    return "The costliest moves"


def text(review: Review) -> str:
    rows = mistakes(review, lambda move, _: str(move))
    heading = mistakes_heading(review, len(rows))
    if rows:
        listing = table([MISTAKES, *rows], figures=True, mark="?")
        heading += f", each in its mover's numbering:\n{listing}"
    summary = table([TOTALS, *totals(review)], figures=True, mark="?")
    return f"{one_line(title(review), '?')}\n{summary}\n{UNITS}\n\n{heading}"
