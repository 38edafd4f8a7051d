"""Text from students and teachers: reading it as it was saved, and showing it safely."""

from __future__ import annotations

import codecs
import re
import unicodedata

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_PLAIN = re.compile(r"[^\n\t -~]")
_LONGEST_LINE = 160


def decode(data: bytes) -> str:
    """A file's text with plain line ends, whichever editor saved it."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeError:
        text = data.decode(encoding or "cp1252", errors="replace")
    return re.sub(r"\r\n?", "\n", text).rstrip("\x1a")


def printable(text: str) -> str:
    """The text with escapes for control and invisible characters, so that none can act."""
    return _NOT_PLAIN.sub(_escape_if_active, text)


def one_line(text: str) -> str:
    """Like `printable`, for a name or a cell, which may not break its line either."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def excerpt(text: str, most_lines: int = 30, *, tail: bool = False) -> str:
    """Printable text, cut to a size that can be read. `tail` keeps the end, not the start."""
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
    kept = [_shortened(line) for line in (lines[-most_lines:] if tail else lines[:most_lines])]
    if len(lines) > most_lines:
        kept.insert(0 if tail else most_lines, f"[{counted(len(lines) - most_lines, 'more line')}]")
    return printable("\n".join(kept))


def counted(number: float, noun: str) -> str:
    """A number with its noun: `1 case`, `2 cases`."""
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def _shortened(line: str) -> str:
    if len(line) <= _LONGEST_LINE + 30:
        return line
    return f"{line[:_LONGEST_LINE]} [{len(line) - _LONGEST_LINE} more characters]"


def _escape_if_active(found: re.Match[str]) -> str:
    category = unicodedata.category(found[0])
    active = category in ("Cc", "Cf", "Cs", "Zl", "Zp")
    return found[0].encode("unicode_escape").decode() if active else found[0]
