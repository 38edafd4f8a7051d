"""The wording that pictures, tables, plots and widgets share."""

from __future__ import annotations

import re
from collections.abc import Iterable

# What XML forbids or UTF-8 can't hold, and the controls that reorder the text around them.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def shortened(text: str, width: int) -> str:
    """`text` on one line of at most `width` characters."""
    line = " ".join(text.split())
    return line if len(line) <= width else line[: width - 1] + "…"


def player(seat: int) -> str:
    return f"Player {seat + 1}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def percent(share: float, digits: int = 1) -> str:
    return f"{share:.{digits}%}"


def signed(value: float, digits: int = 0) -> str:
    """With a plus or a true minus, but neither on what rounds to zero."""
    size = f"{abs(value):,.{digits}f}"
    return size if round(value, digits) == 0 else ("+" if value > 0 else "−") + size
