"""Results as plain text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Columns of text, the first flush left and the others flush right."""
    lines = [[printable(cell) for cell in line] for line in (header, *rows)]
    first, *others = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([line[0].ljust(first), *map(str.rjust, line[1:], others)]) for line in lines
    )


def printable(name: str) -> str:
    """Keeps a name's control characters from acting on the terminal."""
    return "".join(character if character.isprintable() else "?" for character in name)


def rate_with_interval(rate: float, low: float, high: float) -> str:
    return f"{rate:.1%} (95% interval {low:.1%} to {high:.1%})"
