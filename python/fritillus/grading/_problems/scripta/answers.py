"""Scripta's input and its answers.

An answer's content is its numbers, with the pairs in the order of their squares. `none` has none.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..._core.answers import Answer, Format
from ..._core.reading import Field, Found, Place, Reading

# An answer as the statement has it, with no bracket or further comma beside it.
_NEAT = re.compile(
    r"""(?i)(?<![\d,\[({'"])(?<![,\[({] )(?:[1-9]\d*(?:,\s*\d+)+|\bnone\b)(?![\d,.\])}'"])"""
)
_MOST_LINES = 48
# The squares, the word for no move, and the counts.
_FIELDS = (
    Field((Place("", "# ~, $", (1, None, 2)),)),
    Field(tuple(Place("", f"{word} $") for word in ("none", "NONE", "None"))),
    Field((Place("", "# ~, $", (0, None, 2)),)),
)
_STANDARD = Reading(_FIELDS, cut="line", anchors=2, marks=(1,))


@dataclass(frozen=True)
class ScriptaFormat(Format):
    """Boards, one to a line."""

    separator: str
    boards_per_run: int

    noun = "board"
    spellings = (
        "other-separator",
        "comma-and-space",
        "split-over-lines",
        "enter-first",
        "count-first",
    )
    typed_spellings = (
        *Format.typed_spellings,
        "lines-numbered",
        "blank-line-between",
        *(
            f"split-over-lines:{parts}:{between}"
            for between in (",", " ", ", ")
            for parts in ("pairs", "pairs and dice", "sides")
        ),
    )
    slips = {  # noqa: RUF012 - it is a ClassVar of the base
        "squares-unsorted": (
            "The squares are out of order",
            "List your squares from the lowest to the highest. Sort them as numbers: as text, "
            "10 comes before 2.",
        )
    }

    @property
    def run_size(self) -> int:
        return self.boards_per_run

    @property
    def probes(self) -> Sequence[tuple[str, str]]:
        # The first board's blocks are where later ones play, to show a board that isn't cleared.
        return self._separated(
            ("1,2,8,2,2,4,3,6,1,2,3", "1,1,1,2,1,3,2,8"),
            ("1,1,4,1,2,9,4,5,6", "2,4,1,5,1,6"),
            ("2,1,2,3,7,1,3,8,6,2,3", "2,2,1,3,1,6,3,7"),
            ("0,0,1,4,5", "1,1,1,4,1,5"),
        )

    @property
    def rare_probes(self) -> Sequence[tuple[str, str]]:
        # Each common mistake leaves two of the boards with no move right. Those end their runs,
        # where an answer that isn't yet recognized displaces no other.
        return self._separated(
            ("0,0,2,2,2", "3,2"),
            ("1,4,3,0,3,5,5", "5,3,2,5"),
            ("6,2,7,2,9,1,10,1,12,2,15,1,23,0,1,2,4", "1,1,1,2,1,4,2,7,2,9,1,10,1,12,2,15,1,23"),
            ("3,5,6,5,12,5,18,0,6,6,6", "none"),
            ("3,5,2,5,4,5,6,0,2,2,2", "none"),
            ("1,3,20,1,2,1,1,2,4", "1,2,1,5,3,20"),
            ("3,5,20,5,21,4,22,0,1,2,3", "1,6,5,20,5,21,4,22"),
            ("3,5,20,5,21,4,22,0,4,5,6", "1,15,5,20,5,21,4,22"),
            ("1,2,9,3,2,6,2,12,2,18,6,6,6", "none"),
            ("3,5,20,5,21,5,22,0,1,2,3", "none"),
        )

    @property
    def standard(self) -> Reading:
        return _STANDARD

    def items(self, text: str) -> list[str]:
        return text.splitlines()

    def text(self, items: Sequence[str], spelling: str = "") -> str:
        if spelling.startswith("split-over-lines:"):
            _, parts, within = spelling.split(":")
            lines = (line for item in items for line in _split(item.split(self.separator), parts))
            return "".join(within.join(line) + "\n" for line in lines)
        if spelling == "blank-line-between":
            return "".join(f"{item}\n\n" for item in items)
        if spelling == "lines-numbered":
            return "".join(f"{number}. {item}\n" for number, item in enumerate(items, 1))
        other = " " if self.separator == "," else ","
        between = {"comma-and-space": ", ", "other-separator": other, "split-over-lines": "\n"}
        separator = between.get(spelling, self.separator)
        boards = "".join(item.replace(self.separator, separator) + "\n" for item in items)
        return self.framed(boards, len(items), spelling)

    def concerns(self, item: str, answer: Answer) -> bool:
        """Markers on the board stay there, so their squares are among any move's numbers."""
        count, *numbers = map(int, item.split(self.separator))
        return not answer.content or set(numbers[1 : 2 * count : 2]) <= set(answer.content)

    def answer(self, found: Found, number: int) -> Answer | None:
        squares, none, counts = ([int(text[:9]) for text in each] for each in found.fields)
        text = " / ".join(map(str.strip, found.lines[-_MOST_LINES:]))
        numbers = [] if none else [each for pair in zip(counts, squares) for each in pair]
        listed = [[int(n[:9]) for n in re.findall(r"\d+", each)] for each in _NEAT.findall(text)]
        # A list in the statement's form means what it does there, even if it is right backwards.
        own = [] if none else squares
        neat = [
            each for each in listed if len(each) == 2 * len(own) and own in (each[::2], each[1::2])
        ]
        if neat:
            numbers = neat[-1]
        elif not none and len(counts) != len(squares):
            return None
        # Empty squares may be listed too.
        numbers = [n for pair in zip(numbers[::2], numbers[1::2]) if pair[0] for n in pair]
        slips = [] if neat == [numbers] and (none or len(found.lines) == 1) else ["wrong-layout"]
        if by_square(numbers) != tuple(numbers):
            slips.append("squares-unsorted")
        return Answer(by_square(numbers), text, tuple(slips))

    def _separated(self, *probes: tuple[str, str]) -> Sequence[tuple[str, str]]:
        return [(board.replace(",", self.separator), answer) for board, answer in probes]


def by_square(numbers: Sequence[int]) -> tuple[int, ...]:
    """Pairs of a count and a square, from the lowest square to the highest."""
    pairs = sorted(zip(numbers[1::2], numbers[::2]))
    return tuple(number for square, count in pairs for number in (count, square))


def _split(numbers: list[str], parts: str) -> Iterator[list[str]]:
    """A board's numbers on a line for each side, or for each count and pair, and then its dice."""
    for _ in range(2):
        size = 1 + 2 * int(numbers[0])
        side, numbers = numbers[:size], numbers[size:]
        pairs = [side[at : at + 2] for at in range(1, size, 2)]
        yield from [side] if parts == "sides" else [side[:1], *pairs]
    yield from ([die] for die in numbers) if parts == "pairs and dice" else [numbers]
