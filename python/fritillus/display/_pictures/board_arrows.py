"""The arrows of a Scripta move, each on a track of its own in the lane between the rows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from fritillus.display._markup import Content
from fritillus.display._pictures import board_layout as layout
from fritillus.display._pictures.shapes import BLUE, RED, Point, arrow, pill, spot

_TRACK_GAP = 20
_FAN_GAP = 12
_BEND = 8


@dataclass(frozen=True)
class Arrow:
    """A step, in the board's numbers."""

    source: int
    target: int
    dice: tuple[int, ...]
    hit: bool


def draw(arrows: Sequence[Arrow], edge: Callable[[int], Point]) -> Iterator[Content]:
    """`edge` gives the point at which an arrow meets a square's markers."""
    ordered = sorted(arrows, key=_track_order)
    labels = []
    for track, each in enumerate(ordered):
        y = layout.LANE_MIDDLE + _TRACK_GAP * (track - (len(ordered) - 1) / 2)
        tail, tip = (_end(ordered, track, square, edge) for square in (each.source, each.target))
        colour = RED if each.hit else BLUE
        yield arrow(_path(tail, y, tip), (tip[0], y), tip, colour)
        words = "+".join(map(str, each.dice)) + (", hit" if each.hit else "")
        labels.append(pill(((tail[0] + tip[0]) / 2, y), words, colour))
    yield labels


def _track_order(arrow: Arrow) -> tuple[int, int]:
    """Short arrows run nearest their own row, so that longer ones pass around them."""
    row = layout.outward(arrow.source) + layout.outward(arrow.target)
    return row, -row * abs(arrow.target - arrow.source)


def _end(arrows: Sequence[Arrow], track: int, square: int, edge: Callable[[int], Point]) -> Point:
    """Arrows that share a square fan out, in the order that keeps them from crossing."""
    x, y = edge(square)

    def order(index: int) -> tuple[int, int]:
        other = arrows[index].source + arrows[index].target - square
        heading = (edge(other)[0] > x) - (edge(other)[0] < x)
        return heading, heading * layout.outward(square) * index

    sharing = [index for index, each in enumerate(arrows) if square in (each.source, each.target)]
    place = sorted(sharing, key=order).index(track)
    return x + _FAN_GAP * (place - (len(sharing) - 1) / 2), y


def _path(tail: Point, y: float, tip: Point) -> str:
    """To the track, along it and off it again, with rounded corners."""
    (x1, y1), (x2, y2) = tail, tip
    along = max(-_BEND, min(_BEND, (x2 - x1) / 2))
    before, after = (_BEND if end > y else -_BEND for end in (y1, y2))
    return (
        f"M{spot(tail)} L{spot((x1, y + before))} Q{spot((x1, y))} {spot((x1 + along, y))} "
        f"L{spot((x2 - along, y))} Q{spot((x2, y))} {spot((x2, y + after))} L"
    )
