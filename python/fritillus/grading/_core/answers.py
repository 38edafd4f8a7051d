"""The format of a problem's input and of its answers.

An *item* is a part of an input that has an answer of its own, such as one game. An output is read
without its right answer, so the reader can't favor that among several.
"""

from __future__ import annotations

import functools
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, ClassVar, NamedTuple

from .reading import LEAST_IN_A_ROW, Found, Page, Reading, Syntax

# Colors, control characters and byte order marks, none of which shows on a screen.
_UNSEEN = re.compile(r"\x1b\[[0-9;?]{0,30}[A-Za-z]|[\x00-\x08\x0b\x0c\x0e-\x1f\ufeff]")
_LONGEST_SHORT = 4000
_OPENINGS = ("enter-first", "count-first", "enter-first:1", "enter-first:y")
_ROW = rf"(?:\b\d[^\w\n]{{1,3}}){{{LEAST_IN_A_ROW - 1}}}0"


class Answer(NamedTuple):
    """What an output says about one item. `slips` name the faults in its layout."""

    content: tuple[Any, ...]
    text: str
    slips: tuple[str, ...] = ()


@dataclass(frozen=True)
class Format(ABC):
    """The half of a problem that holds no solver, and so goes into kits and judge packages.

    A subclass's fields must be plain JSON values. `spellings` are other forms of an input, and
    `typed_spellings` those to try a line at a time. A spelling is the name of a slip, which may be
    followed by a colon and details, and a plus sign may join an opening to it. `slips` has the
    title and advice for layout slips of its own.
    """

    noun: ClassVar[str]
    spellings: ClassVar[Sequence[str]] = ()
    typed_spellings: ClassVar[Sequence[str]] = (
        *("split-over-lines", *_OPENINGS, "blank-line-last"),
        *(f"{opening}+split-over-lines" for opening in _OPENINGS),
    )
    slips: ClassVar[Mapping[str, tuple[str, str]]] = {}

    @property
    def run_size(self) -> int | None:
        """How many items every input has, if that is fixed."""
        return None

    @property
    @abstractmethod
    def probes(self) -> Sequence[tuple[str, str]]:
        """Easy items with their answers, on which a program's habits are found."""

    @property
    def rare_probes(self) -> Sequence[tuple[str, str]]:
        """Further items, which show how a program words its other kinds of answer."""
        return ()

    @property
    @abstractmethod
    def standard(self) -> Reading:
        """Where the answers stand in a right output."""

    @abstractmethod
    def answer(self, found: Found, number: int) -> Answer | None:
        """What a reading found as an output's answer of that number, unless it can't be one."""

    @abstractmethod
    def items(self, text: str) -> list[str]:
        """The items of an input in the strict form."""

    @abstractmethod
    def text(self, items: Sequence[str], spelling: str = "") -> str:
        """An input of those items: the strict form, or another spelling."""

    def padded(self, items: Sequence[str]) -> str:
        """Like `text`, with the last item repeated up to `run_size`."""
        return self.text([*items, *[*items[-1:]] * ((self.run_size or 0) - len(items))])

    def output(self, answers: Sequence[str]) -> str:
        """The right output for an input, from the right output for each of its items alone."""
        return "".join(answers)

    def framed(self, lines: str, count: int, spelling: str) -> str:
        """The lines of so many items, with whatever the spelling puts before or after them."""
        name, _, typed = spelling.partition(":")
        start = {"count-first": f"{count}\n", "enter-first": f"{typed}\n"}.get(name, "")
        text = start + lines + ("\n" if name == "blank-line-last" else "")
        return text.replace("\n", "\r\n") if name == "crlf" else text

    def syntaxes_for(self, outputs: Sequence[str], right: Sequence[str]) -> list[Syntax]:
        """What the values may be in a program's outputs, given an answer that each should have."""
        syntax, text = self.standard.syntax, "\n".join(outputs)
        others = [
            # A dash before 0 ends a label, as in `Center:-0`. A value may stand under its label.
            (r"\W-0", syntax._replace(value=r"\d+")),
            (r"\n\d+\n", syntax._replace(wrapped=r"\n(?=\d)")),
            *((_ROW, syntax._replace(row_from=first)) for first in (0, 1)),
            # Any sign may join the numbers of an answer, or else part it from other numbers.
            ("", syntax._replace(between=r"\s*,\s*|\s+")),
        ]
        return [syntax, *(other for sign, other in others if re.search(sign, text))]

    def doubt_about(self, reading: Reading) -> str:
        """A sentence for the teacher, if a reading that was learnt could excuse a wrong answer."""
        return ""

    def beside(self, wanted: Answer, given: Answer) -> Answer:
        """The given answer, with any slips that show only beside the right one."""
        return given

    def concerns(self, item: str, answer: Answer) -> bool:
        """Whether an answer, right or wrong, shows that the program understood the item."""
        return True

    def earns(self, rule: str, wanted: Answer, given: Answer) -> bool:
        """Whether an answer is right in all that the rule is about."""
        return wanted.content == given.content

    def differing_lines(self, wanted: Answer, given: Answer) -> list[tuple[str, str]]:
        """The pairs of lines that differ, the one to show a student first."""
        pairs = zip_longest(wanted.text.split("\n"), given.text.split("\n"), fillvalue="")
        return [pair for pair in pairs if pair[0] != pair[1]]

    def read(self, output: str, reading: Reading | None = None) -> list[Answer]:
        """The answers in an output, by the standard reading unless another is given."""
        read = _read_short if len(output) < _LONGEST_SHORT else _read_long
        return read(self, output, reading or self.standard)

    def right(self, output: str) -> list[Answer]:
        """The answers in a right output."""
        return self.read(output)

    def _read(self, output: str, reading: Reading) -> list[Answer]:
        answers: list[Answer] = []
        for found in Page(as_seen(output), reading.syntax).answers(reading):
            answers += filter(None, [self.answer(found, len(answers) + 1)])
        return answers


# Most of a class prints the same outputs, and those are the expected ones.
_read_short, _read_long = (functools.lru_cache(size)(Format._read) for size in (1024, 8))


def as_seen(output: str) -> str:
    """An output as a screen shows it."""
    return _UNSEEN.sub("", re.sub(r"\r\n?", "\n", output))


def one_each(answers: list[Answer], count: int, *, cut_off: bool = False) -> list[Answer] | None:
    """An answer for each of `count` items, or None if some item has none or several.

    An answer may be repeated, and a program may run on past its input. `cut_off` says that it
    had to be stopped.
    """
    if len(answers) < count or not count:
        return None if count else []
    contents = [answer.content for answer in answers]
    times, surplus = len(answers) // count, set(contents[count:])
    if contents == contents[:count] * times:
        return answers[:count]
    if contents == [content for content in contents[::times][:count] for _ in range(times)]:
        return answers[::times]
    if count > 1 and (cut_off or len(surplus) == 1):
        last = answers[count - 1]
        return [*answers[: count - 1], last._replace(slips=(*last.slips, "answers-past-the-end"))]
    return None
