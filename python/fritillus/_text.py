"""Showing users' text safely."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence

# Joiners are left alone, since Persian names and emoji are spelled with them.
_NOT_PLAIN = re.compile("[^\n\t -~\u200c\u200d]")
_ACTIVE = ("Cc", "Cf", "Cs", "Zl", "Zp")
_NOT_XML = "\ufffe\uffff"
_WIDEST_PADDED = 40


def printable(text: str, mark: str | None = None) -> str:
    """The text with an escape, or else `mark`, for each control or invisible character."""

    def harmless(found: re.Match[str]) -> str:
        is_active = unicodedata.category(found[0]) in _ACTIVE or found[0] in _NOT_XML
        return _stand_in(found[0], mark) if is_active else found[0]

    return _NOT_PLAIN.sub(harmless, text)


def one_line(text: str, mark: str | None = None) -> str:
    """Like `printable`, for a name or a cell, which may not break its line either."""
    return re.sub(r"[\n\t]", lambda found: _stand_in(found[0], mark), printable(text, mark))


def table(rows: Iterable[Sequence[str]], *, figures: bool = False, mark: str | None = None) -> str:
    """Columns of text. With `figures`, all but the first are flush right."""
    cells = [[one_line(cell, mark) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]

    def padded(column: int, cell: str) -> str:
        if not figures:  # One long remark must not push every other row apart.
            return cell.ljust(min(widths[column], _WIDEST_PADDED))
        return cell.rjust(widths[column]) if column else cell.ljust(widths[column])

    return "\n".join("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells)


def counted(count: int, noun: str) -> str:
    """A number with its noun: `1 case`, `2,000 cases`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Iterable[object], most: int = 6) -> str:
    """Some names for a message, and a count of the rest."""
    words = [str(name) for name in names]
    rest = f" and {len(words) - most} more" if len(words) > most else ""
    return ", ".join(words[:most]) + rest


def _stand_in(character: str, mark: str | None) -> str:
    return mark or character.encode("unicode_escape").decode()
