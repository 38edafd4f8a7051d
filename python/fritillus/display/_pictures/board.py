"""The Scripta board: two rows of twelve squares, two homes, and what stands on them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from fritillus.display._markup import Content, joined
from fritillus.display._pictures import board_arrows
from fritillus.display._pictures import board_layout as layout
from fritillus.display._pictures.board_arrows import Arrow
from fritillus.display._pictures.board_layout import HOME_1, HOME_2, HOMES, MARKER_RADIUS
from fritillus.display._pictures.shapes import (
    EDGE,
    FAINT_INK,
    GOLD,
    INK,
    IVORY,
    RED,
    Point,
    box,
    circle,
    cross,
    pill,
    text,
)

if TYPE_CHECKING:
    from fritillus._native.scripta import Position, Step

_SQUARE_FILLS = ("#e6d6b4", "#dcc79d")
_HOME_FILL = "#d2bb8e"
_RULED_OUT_FILL = "#f0c4b4"
_DARK_MARKER = "#33302e"
_SERIF = "Georgia, 'Times New Roman', serif"


class Board:
    """A position with side 0 as "mine", and the steps by which `mover` has just reached it."""

    def __init__(self, position: Position, steps: Iterable[Step] = (), mover: int = 0) -> None:
        self.position = position
        self.mover = mover
        self.arrows = [
            Arrow(layout.seen_by(mover, s.source), layout.seen_by(mover, s.target), s.dice, s.hit)
            for s in steps
        ]
        self._counts = (
            Counter({HOME_1: position.home, **position.mine, HOME_2: position.finished}),
            Counter({HOME_2: position.their_home, **position.theirs}),
        )
        self._counts[1][HOME_1] = position.their_finished
        sources = Counter(arrow.source for arrow in self.arrows)
        targets = Counter(arrow.target for arrow in self.arrows)
        self._arrived = targets - sources
        # A marker that only paused on an empty square leaves an outline there too.
        emptied = Counter({square for square in sources if not self._counts[mover][square]})
        self._departed = (sources - targets) | emptied

    def draw(self, ruled_out: Collection[int | None]) -> Iterator[Content]:
        for square in layout.SQUARES:
            yield _square(square, square in ruled_out)
        for square in layout.SQUARES:
            yield self._heaps(square) if square in HOMES else self._stack(square)
        yield board_arrows.draw(self.arrows, self._edge)

    def _stack(self, square: int) -> Iterator[Content]:
        side = 0 if self._counts[0][square] else 1
        count = self._counts[side][square]
        for level in reversed(range(count, count + self._departed[square])):
            yield _outline(layout.marker_place(square, side, level))
        for level in range(count):
            at = layout.marker_place(square, side, level)
            label = str(count) if level == count - 1 else ""
            yield marker(at, side, label, moved=level >= count - self._arrived[square])

    def _heaps(self, home: int) -> Iterator[Content]:
        hits = sum(arrow.hit for arrow in self.arrows)
        for side, counts in enumerate(self._counts):
            x, y = at = layout.marker_place(home, side)
            own = home == layout.home_of(side)
            if counts[home]:
                moved = side == self.mover and self._arrived[home] > 0
                yield marker(at, side, str(counts[home]), moved=moved)
            else:
                yield joined(_outline(at), text(at, "0", 13, FAINT_INK))
            outward = layout.outward(home)
            yield text((x, y + 30 * outward), "to enter" if own else "finished", 11.5)
            if hits and own and side != self.mover:
                yield pill((x, y - 31 * outward), f"+{hits} hit", RED)

    def _edge(self, square: int) -> Point:
        height = sum(counts[square] for counts in self._counts) + self._departed[square]
        x, y = layout.marker_place(square, self.mover, height - 1)
        return x, y - layout.outward(square) * (MARKER_RADIUS + 3)


def marker(
    at: Point, side: int, label: str = "", *, moved: bool = False, radius: float = MARKER_RADIUS
) -> Iterator[Content]:
    """Dark for side 0 and light for side 1. One that has just moved wears a ring."""
    fill, rim, ink = (IVORY, INK, INK) if side else (_DARK_MARKER, "#cfc6b8", IVORY)
    yield circle(at, radius, fill, stroke=rim, stroke_width=1.2)
    if moved:
        yield circle(at, radius - 3.5, "none", stroke="#a86f00" if side else GOLD, stroke_width=2.2)
    if label:
        yield text(at, label, 13, ink, bold=True)


def _outline(at: Point) -> Content:
    return circle(at, MARKER_RADIUS - 0.5, "none", stroke=FAINT_INK, stroke_dasharray="3 3")


def _square(square: int, ruled_out: bool) -> Iterator[Content]:
    middle, width = layout.inside(square, layout.ROW_HEIGHT / 2), layout.width(square)
    if square in HOMES:
        yield box(middle, width, layout.ROW_HEIGHT, _HOME_FILL, rx=5, stroke=EDGE)
        yield text(layout.inside(square, -13), layout.name(square), 14, bold=True, family=_SERIF)
        return
    fill, stroke = (_RULED_OUT_FILL, RED) if ruled_out else (_SQUARE_FILLS[square % 2], EDGE)
    line = 2 if ruled_out else 1
    yield box(middle, width - 3, layout.ROW_HEIGHT, fill, rx=5, stroke=stroke, stroke_width=line)
    if ruled_out:
        x, y = layout.inside(square, layout.ROW_HEIGHT - 2)
        yield cross((x + 16, y))
    yield text(layout.inside(square, -12), layout.numeral(square), 14, bold=True, family=_SERIF)
    yield text(layout.inside(square, -28), str(square), 12, FAINT_INK)
