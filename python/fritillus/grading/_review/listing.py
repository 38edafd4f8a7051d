"""The class as the pages list it: searched, sorted and cut into pages."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .._gradebook.marking import Row

PAGE_LENGTH = 30
_ORDERS: dict[str, Callable[[Row], float | str]] = {
    "points": lambda row: -1 if row.points is None else row.points,
    "status": lambda row: status(row),
    "attempts": lambda row: row.attempts,
}


class Page(NamedTuple):
    """Some rows out of `total`. Pages are numbered from 1."""

    rows: Sequence[Row]
    number: int
    last: int
    total: int


def is_waiting(row: Row) -> bool:
    """Whether the grade is held, out of date or missing, and the student handed something in."""
    return bool(row.held or (row.trouble and row.attempts))


def status(row: Row) -> str:
    """Where the grade stands, in a word or two."""
    if row.held:
        return "held"
    if row.points is None:
        return "not graded" if row.attempts else "nothing handed in"
    if row.trouble:
        return "out of date"
    return "released" if row.override.points is None else "set by you"


def found(rows: Sequence[Row], search: str) -> Sequence[Row]:
    """The rows that have every word, whatever its case and accents."""
    if not (words := _plain(search).split()):
        return rows

    def text(row: Row) -> str:
        facts = (row.name, row.id, status(row), row.remark, row.trouble, row.override.comment)
        return _plain(" ".join([*facts, *row.held, "late" * row.late]))

    return [row for row in rows if all(map(text(row).__contains__, words))]


def in_order(rows: Sequence[Row], order: str) -> Sequence[Row]:
    """`order` is a column, after a minus for descending. The rows come in the order of names."""
    if key := _ORDERS.get(order.removeprefix("-")):
        return sorted(rows, key=key, reverse=order.startswith("-"))
    return rows[::-1] if order == "-name" else rows


def page(rows: Sequence[Row], number: int, length: int = PAGE_LENGTH) -> Page:
    """That page, or the nearest that there is."""
    last = max(1, math.ceil(len(rows) / length))
    number = min(max(number, 1), last)
    return Page(rows[(number - 1) * length : number * length], number, last, len(rows))


def neighbours(rows: Sequence[Row], key: str) -> tuple[Row | None, Row | None, Row | None]:
    """The students before and after that one, and the next who waits, going round the class."""
    place = next((n for n, row in enumerate(rows) if row.key == key), 0)
    others = [*rows[place + 1 :], *rows[:place]]
    if not others:
        return None, None, None
    return others[-1], others[0], next(filter(is_waiting, others), None)


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
