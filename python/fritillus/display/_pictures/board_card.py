"""A Scripta board on its card: the title, the dice, who is who, and notes."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fritillus._text import counted
from fritillus.display._markup import Content, joined, tag
from fritillus.display._pictures import board_layout as layout
from fritillus.display._pictures.board import Board, marker
from fritillus.display._pictures.card import HEADER_MIDDLE, MARGIN, Card
from fritillus.display._pictures.shapes import (
    BLUE,
    DIE_SIZE,
    IVORY,
    Point,
    circle,
    cross,
    die,
    spot,
    text,
)
from fritillus.display._words import listed

if TYPE_CHECKING:
    from fritillus._native.scripta import Step

_LINE_HEIGHT = 22
_LINE_LENGTH = 104


@dataclass(frozen=True)
class Note:
    """A line under the board. One that rules a plan out is crossed, as is its `square`."""

    words: str
    rules_out: bool = False
    square: int | None = None


def board_card(
    board: Board,
    title: str,
    *,
    dice: Sequence[int] = (),
    spent: Iterable[int] = (),
    played: Iterable[int] = (),
    names: tuple[str, str] = ("Mine", "Theirs"),
    notes: Sequence[Note] = (),
) -> Card:
    """Of the dice, `spent` go unused and are struck through. `played` are ticked off mid-turn."""
    spent, played = sorted(spent), sorted(played)
    legend_middle = layout.BOTTOM + 16
    lines = [
        (line, note.rules_out, row == 0)
        for note in notes
        for row, line in enumerate(textwrap.wrap(note.words, _LINE_LENGTH))
    ]
    top = legend_middle + (10 if lines else 0)
    drawing = joined(
        _dice(dice, spent, played),
        board.draw({note.square for note in notes}),
        _legend(board, names, legend_middle),
        (_line(top + _LINE_HEIGHT * row, *line) for row, line in enumerate(lines, 1)),
    )
    kinds = {"Dice": dice, "Used so far": played, "Not used": spent}
    sentences = [f"{kind}: {listed(faces)}" for kind, faces in kinds.items() if faces]
    sentences += [*_sides(board, names), *(note.words.rstrip(".") for note in notes)]
    height = top + _LINE_HEIGHT * len(lines) + 22
    return Card(layout.WIDTH, height, title, ". ".join(sentences) + ".", drawing)


def steps_told(steps: Iterable[Step], mover: int) -> str:
    """The steps in the numbers that the board shows, whichever side took them."""

    def told(step: Step) -> str:
        ends = (layout.name(layout.seen_by(mover, end)) for end in (step.source, step.target))
        return "→".join(ends) + (" (hit)" if step.hit else "")

    return listed(map(told, steps)) or "pass"


def _dice(dice: Sequence[int], spent: Iterable[int], played: Iterable[int]) -> Iterator[Content]:
    to_strike, to_tick = Counter(spent), Counter(played)
    for place, face in enumerate(dice, 1 - len(dice)):
        at = layout.WIDTH - MARGIN - DIE_SIZE / 2 + 38 * place, HEADER_MIDDLE
        if to_tick[face] > 0:
            yield _ticked_die(at, face)
            to_tick[face] -= 1
        else:
            yield die(at, face, spent=to_strike[face] > 0)
            to_strike[face] -= 1


def _ticked_die(at: Point, face: int) -> Iterator[Content]:
    corner = at[0] + DIE_SIZE / 2 - 3, at[1] + DIE_SIZE / 2 - 3
    yield tag("g", die(at, face), opacity=0.5)
    yield circle(corner, 7.5, BLUE)
    tick = f"M{spot(corner)} m-3.8,0 l2.6,2.8 l4.8,-5.4"
    yield tag("path", d=tick, fill="none", stroke=IVORY, stroke_width=2)


def _legend(board: Board, names: tuple[str, str], y: float) -> Iterator[Content]:
    for side, pips in enumerate((board.position.pips, board.position.their_pips)):
        left = MARGIN + side * (layout.WIDTH / 2 - MARGIN)
        yield marker((left + 8, y), side, radius=8)
        words = f"{names[side]}: {counted(pips, 'pip')} to {layout.name(layout.home_of(1 - side))}"
        yield text((left + 24, y), words, anchor="start")


def _line(y: float, words: str, rules_out: bool, first: bool) -> Iterator[Content]:
    if rules_out and first:
        yield cross((MARGIN + 8, y))
    yield text((MARGIN + 24 * rules_out, y), words, anchor="start")


def _sides(board: Board, names: tuple[str, str]) -> Iterable[str]:
    position = board.position
    for name, stacks, home, finished in (
        (names[0], position.mine, position.home, position.finished),
        (names[1], position.theirs, position.their_home, position.their_finished),
    ):
        places = [f"{count} on square {square}" for square, count in sorted(stacks.items())]
        yield f"{name}: " + listed([f"{home} to enter", *places, f"{finished} finished"])
