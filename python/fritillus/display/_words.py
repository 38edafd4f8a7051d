"""The wording that pictures, tables, plots and widgets share."""

from __future__ import annotations

from collections.abc import Iterable

from fritillus import _text


def printable(text: str) -> str:
    return _text.printable(text.replace("\r\n", "\n"), "\ufffd")


def shortened(text: str, width: int) -> str:
    """`text` on one line of at most `width` characters."""
    line = " ".join(text.split())
    return line if len(line) <= width else line[: width - 1] + "…"


def player(seat: int) -> str:
    return f"Player {seat + 1}"


def players(names: tuple[str, str], width: int = 60) -> tuple[str, str]:
    """A Scripta game's names by seat, each on one short line, and told apart if they look alike."""
    first, second = (shortened(name, width) or player(seat) for seat, name in enumerate(names))
    if first != second:
        return first, second
    alike = shortened(first, width - len(f" ({player(0)})"))
    return f"{alike} ({player(0)})", f"{alike} ({player(1)})"


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def percent(share: float, digits: int = 1) -> str:
    return f"{share:.{digits}%}"


def signed(value: float, digits: int = 0) -> str:
    """With a plus or a true minus, but neither on what rounds to zero."""
    size = f"{abs(value):,.{digits}f}"
    return size if round(value, digits) == 0 else ("+" if value > 0 else "−") + size
