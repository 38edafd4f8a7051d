"""Building SVG and HTML in which anything not made here is plain text."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

from fritillus.display._words import printable

_VOID_ELEMENTS = frozenset({"img", "meta"})


class Markup(str):
    """Text that is markup already, and so is not escaped again."""

    __slots__ = ()


Content: TypeAlias = "str | Iterable[Content] | None"


def joined(*parts: Content) -> Markup:
    """The parts one after another. Plain strings are escaped, and None is left out."""
    return Markup("".join(map(_written, parts)))


def tag(name: str, /, *children: Content, **attributes: str | float | None) -> Markup:
    """An element. `font_size=` becomes `font-size` and `class_=` becomes `class`."""
    opening = name + "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    if name in _VOID_ELEMENTS:
        return Markup(f"<{opening}>")
    return Markup(f"<{opening}>{joined(*children)}</{name}>")


def number(value: float) -> str:
    """A coordinate, rounded so that every platform writes the same picture."""
    return f"{round(value, 2) + 0:g}"


def _written(part: Content) -> str:
    if part is None or isinstance(part, Markup):
        return part or ""
    return escape(printable(part)) if isinstance(part, str) else joined(*part)


def _value(value: str | float) -> str:
    return escape(printable(value)) if isinstance(value, str) else number(value)
