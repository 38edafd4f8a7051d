"""The format of a problem's input, and how to read the answers in a program's output.

An *item* is a part of an input that has an answer of its own, such as one game. A reader never
sees the right answer, so it can't favor it among several.
"""

from __future__ import annotations

import functools
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, ClassVar, NamedTuple

# Colors, control characters and byte order marks, none of which shows on a screen.
_UNSEEN = re.compile(r"\x1b\[[0-9;?]{0,30}[A-Za-z]|[\x00-\x08\x0b\x0c\x0e-\x1f\ufeff]")
_LONGEST_KEPT = 4000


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
    followed by a colon and details. `slips` has the title and advice for layout slips of its own.
    """

    noun: ClassVar[str]
    spellings: ClassVar[Sequence[str]] = ()
    typed_spellings: ClassVar[Sequence[str]] = (
        *("split-over-lines", "enter-first", "count-first", "enter-first:1", "enter-first:y"),
        "blank-line-last",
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
        return start + lines + ("\n" if name == "blank-line-last" else "")

    @abstractmethod
    def readings(self, output: str) -> Iterable[list[Answer]]:
        """Ways to tell the answers from the rest of an output, the surest first."""

    def joined(self, _output: str) -> list[Answer]:
        """The answers of an output that spreads each over more lines than it should have."""
        return []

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

    def read(self, output: str, count: int) -> list[Answer]:
        """The answers in the output for `count` items. There may be too few, or too many."""
        return (_read_again if len(output) < _LONGEST_KEPT else Format._read)(self, output, count)

    def _read(self, output: str, count: int) -> list[Answer]:
        most: list[Answer] = []
        for answers in self.readings(as_seen(output)):
            if len(answers) >= count:
                return answers
            most = max(most, answers, key=len)
        return most


@dataclass(frozen=True)
class PlainFormat(Format):
    """For a problem with no reader of its own: an input is one item, and its answer the words.

    `examples` are a few short inputs, each with its right output. They serve as the probes.
    """

    examples: Sequence[Sequence[str]]

    noun = "input"
    typed_spellings = ("enter-first",)

    def __post_init__(self) -> None:
        # JSON gives lists, which can't be hashed.
        object.__setattr__(self, "examples", tuple(map(tuple, self.examples)))

    @property
    def run_size(self) -> int:
        return 1

    @property
    def probes(self) -> Sequence[tuple[str, str]]:
        return [(given, right) for given, right in self.examples]

    def items(self, text: str) -> list[str]:
        return [text]

    def text(self, items: Sequence[str], spelling: str = "") -> str:
        return self.framed(items[0], 1, spelling)

    def readings(self, output: str) -> Iterable[list[Answer]]:
        words = tuple(output.split())
        return [[Answer(words, output.strip())]] if words else []


# Most of a class prints the same outputs, and those are the expected ones.
_read_again = functools.lru_cache(maxsize=1024)(Format._read)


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
