"""Scripta's input, and its answers however they are laid out.

An answer's content is its numbers, with the pairs in the order of their squares. `none` has none.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..._core.answers import Answer, Format, as_seen

_LONGEST_LINE = 2000
_MAY_ANSWER = re.compile(r"\d|no", re.IGNORECASE)
_NUMBERING = re.compile(r"(?:#?\d{1,3}[.):]|#\d{1,3}\s|[(\[]\d{1,3}[)\]])\s*")
_IN_A_LIST = "0123456789 \t,;[](){}'\""
_NO_MOVE = re.compile(
    r"(?:[(\['\"]{0,2}none[)\]'\"]{0,2}|\bno (?:legal |valid |possible )?moves?"
    r"(?: possible| available)?)[.!,]?$",
    re.IGNORECASE,
)
_NEAT = re.compile(r"none|[1-9]\d*(?:,\s*[1-9]\d*)*", re.IGNORECASE)
_AMID_WORDS = re.compile(
    r"(?<![\d,-])(?<!, )\d{1,2}(?:, ?\d{1,2}){1,47}(?![,\d]|[ .]\d)|none", re.IGNORECASE
)
_ANSWER_LABEL = re.compile(r"output|answer|result|final|after|move|new |^[\W\d]*$", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"\b(?:or|either|maybe|perhaps)\W{0,3}$", re.IGNORECASE)
_PART_OF_AN_ANSWER = re.compile(r"\d ?, ?\S|none", re.IGNORECASE)
_PAIR_ON_TWO_LINES = re.compile(r"(?:^|(?<=: ))(\d{1,2}),? ?\n(\d{1,2}),? ?$", re.MULTILINE)


@dataclass(frozen=True)
class ScriptaFormat(Format):
    """Boards, one to a line."""

    separator: str
    boards_per_run: int

    noun = "board"
    spellings = (
        "comma-and-space",
        "other-separator",
        "split-over-lines",
        "enter-first",
        "count-first",
    )
    typed_spellings = (
        *Format.typed_spellings,
        "lines-numbered",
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
        probes = (
            ("1,2,8,2,2,4,3,6,1,2,3", "1,1,1,2,1,3,2,8"),
            ("1,1,4,1,2,9,4,5,6", "2,4,1,5,1,6"),
            ("2,1,2,3,7,1,3,8,6,2,3", "2,2,1,3,1,6,3,7"),
            ("0,0,1,4,5", "1,1,1,4,1,5"),
        )
        return [(board.replace(",", self.separator), answer) for board, answer in probes]

    def items(self, text: str) -> list[str]:
        return text.splitlines()

    def text(self, items: Sequence[str], spelling: str = "") -> str:
        if spelling.startswith("split-over-lines:"):
            _, parts, within = spelling.split(":")
            lines = (line for item in items for line in _split(item.split(self.separator), parts))
            return "".join(within.join(line) + "\n" for line in lines)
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

    def readings(self, output: str) -> Iterator[list[Answer]]:
        lines = [line for row in _rows(output) for line in row]
        # Python prints None for a function that returns nothing.
        meant = [line for line in lines if line.answer.text != "None"]
        for pool in (meant, lines) if len(meant) < len(lines) else (lines,):
            neat = [line for line in pool if "wrong-layout" not in line.answer.slips]
            for some, most_doubt in ((neat, 0), (neat, 1), (neat, 2), (pool, 1), (pool, 2)):
                yield [line.answer for line in some if line.doubt <= most_doubt]
        yield [line.answer for line in lines]
        words = output.split()
        if "\n" not in output.strip() and all(_NEAT.fullmatch(word) for word in words):
            run_together = filter(None, (_listing(word, word) for word in words))
            yield [_sharing_a_line(each) for each in run_together]

    def joined(self, output: str) -> list[Answer]:
        """With a pair or a number on each line, an answer goes on while its squares rise."""
        groups: list[list[Answer]] = []
        is_open = False
        for row in _rows(_PAIR_ON_TWO_LINES.sub(r"\1 \2", as_seen(output))):
            if len(row) != 1 or row[0].doubt > 2:
                is_open = False
                continue
            answer, doubt = row[0]
            if len(answer.content) > 2:
                return []
            is_bare = not doubt and answer.text[0] in _IN_A_LIST
            if is_open and is_bare and answer.content[1:] > groups[-1][-1].content[1:]:
                groups[-1].append(answer)
            else:
                groups.append([answer])
            is_open = bool(answer.content)
        return [group[0] if len(group) == 1 else _over_lines(group) for group in groups]


class _Line(NamedTuple):
    """`doubt` is 0 for a bare answer, 1 after a label such as `Output:`, 2 after other text, and
    3 with text after it."""

    answer: Answer
    doubt: int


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


def _rows(output: str) -> list[Sequence[_Line]]:
    """What each line of the output holds."""
    texts = [text.strip() for text in output.split("\n")]
    known = {text: _on_a_line(text) for text in set(texts) if _MAY_ANSWER.search(text)}
    return [known.get(text, ()) for text in texts]


def _over_lines(pairs: list[Answer]) -> Answer:
    content = tuple(number for pair in pairs for number in pair.content)
    return Answer(content, " / ".join(pair.text for pair in pairs), ("wrong-layout",))


def _on_a_line(line: str) -> list[_Line]:
    line = line[-_LONGEST_LINE:]
    label, body = _label_and_body(line)
    answer = _listing(body, line)
    joined = _PART_OF_AN_ANSWER.search(label + body[:1]) and label.rstrip()[-1:] not in ":=>?"
    if answer and not joined and not re.search(r"(?:^|[\s,:])-$", label):
        if not label or _ALTERNATIVE.search(label):
            return [_Line(answer, 0)]
        return [_Line(answer, 1 if _ANSWER_LABEL.search(label) else 2)]
    found = list(filter(None, (_listing(text, line) for text in _AMID_WORDS.findall(line))))
    if len(found) > 1:
        found = [_sharing_a_line(each) for each in found]
    return [_Line(each, 0 if _ALTERNATIVE.search(label) else 3) for each in found]


def _sharing_a_line(answer: Answer) -> Answer:
    return answer._replace(slips=("wrong-layout", *answer.slips))


def _label_and_body(line: str) -> tuple[str, str]:
    if no_move := _NO_MOVE.search(line[-40:]):
        return line[: -len(no_move[0])], no_move[0]
    numbering = _NUMBERING.match(line)
    start = max(len(line.removesuffix(".").rstrip(_IN_A_LIST)), numbering.end() if numbering else 0)
    # A label may end with a number or a bracket of its own: `Board 2 1,3` and `(five lines) 1,3`.
    own = re.match(r"[)\]]? *(?:\d{1,3}[)\]]? +(?=\d+,))?", line[start:])
    if own and (start or len(re.findall(r"\d+", line)) % 2):
        start += own.end()
    return line[:start], line[start:]


def _listing(body: str, line: str) -> Answer | None:
    numbers = [int(digits[:9]) for digits in re.findall(r"\d+", body)]
    if len(numbers) % 2 or not (numbers or _NO_MOVE.search(body)):
        return None
    content = by_square(numbers)
    slips = [] if _NEAT.fullmatch(body) else ["wrong-layout"]
    if content != tuple(numbers):
        slips.append("squares-unsorted")
    return Answer(content, line, tuple(slips))
