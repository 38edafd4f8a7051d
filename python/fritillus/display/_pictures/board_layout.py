"""Where things are on the Scripta board. Square 0 is HOME-1 and square 25 is HOME-2."""

from __future__ import annotations

from fritillus.display._pictures.card import HEADER, MARGIN
from fritillus.display._pictures.shapes import Point

HOME_1, HOME_2 = 0, 25
HOMES = (HOME_1, HOME_2)
SQUARES = range(HOME_1, HOME_2 + 1)

MARKER_RADIUS = 15
ROW_HEIGHT = 124
LABEL_HEIGHT = 36
LANE_HEIGHT = 68
_SQUARE_WIDTH = 50
_HOME_WIDTH = 120
_HOME_GAP = 8
_STACK_STEP = 19

WIDTH = 2 * MARGIN + _HOME_WIDTH + _HOME_GAP + 12 * _SQUARE_WIDTH
LANE_MIDDLE = HEADER + LABEL_HEIGHT + ROW_HEIGHT + LANE_HEIGHT / 2
BOTTOM = 2 * LANE_MIDDLE - HEADER


def home_of(side: int) -> int:
    """Side 0 starts from HOME-1, and side 1 from HOME-2."""
    return HOMES[side]


def seen_by(side: int, square: int) -> int:
    """Turns a side's own number for a square into the board's, and back."""
    return HOME_2 - square if side else square


def outward(square: int) -> int:
    """-1 for the top row and 1 for the bottom row: the way from the lane to the row."""
    return -1 if square <= 12 else 1


def width(square: int) -> int:
    return _HOME_WIDTH if square in HOMES else _SQUARE_WIDTH


def inside(square: int, depth: float) -> Point:
    """The point on a square's center line that is `depth` from the board's outer edge."""
    column = min(square, HOME_2 - square)
    x = MARGIN + _HOME_WIDTH / 2
    if column:
        x = MARGIN + _HOME_WIDTH + _HOME_GAP + (column - 0.5) * _SQUARE_WIDTH
    return x, LANE_MIDDLE + outward(square) * (LANE_HEIGHT / 2 + ROW_HEIGHT - depth)


def marker_place(square: int, side: int, level: int = 0) -> Point:
    """Stacks grow toward the lane. A home has a heap for each side, with its own on the right."""
    if square not in HOMES:
        return inside(square, MARKER_RADIUS + 5 + level * _STACK_STEP)
    x, y = inside(square, 50)
    return x + (28 if square == home_of(side) else -28), y


def name(square: int) -> str:
    return {HOME_1: "HOME-1", HOME_2: "HOME-2"}.get(square, str(square))


def numeral(square: int) -> str:
    units = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
    return "X" * (square // 10) + units[square % 10]
