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
from itertools import groupby, product, zip_longest
from operator import itemgetter
from typing import Any, ClassVar, NamedTuple

from .reading import Field, Found, Page, Place, Reading, Syntax

# Colors, control characters and byte order marks, none of which shows on a screen.
_UNSEEN = re.compile(r"\x1b\[[0-9;?]{0,30}[A-Za-z]|[\x00-\x08\x0b\x0c\x0e-\x1f\ufeff]")
_LONGEST_SHORT = 4000
_MOST_PHRASES = 100
_NUMBER = r"(?:(?<!\w)-)?\d+(?:\.\d+)?"
_TOKEN = re.compile(rf"{_NUMBER}|[^\W\d]+|\S")
_PUNCTUATION = "()[]{}'\".!="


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
        return start + lines + ("\n" if name == "blank-line-last" else "")

    def syntaxes_for(self, outputs: Sequence[str], right: Sequence[str]) -> list[Syntax]:
        """What the values may be in a program's outputs, given an answer that each should have."""
        # Any sign may join the numbers of an answer, or else part it from other numbers.
        return [self.standard.syntax, self.standard.syntax._replace(between=r"\s*,\s*|\s+")]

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


@dataclass(frozen=True)
class PlainFormat(Format):
    """For any problem: an input is one item, and its answer is the output's numbers and words.

    `examples` are a few short inputs, each with its right output. They serve as the probes, and
    show which words and signs are only layout. `others` have answers that are worded otherwise.
    """

    examples: Sequence[Sequence[str]]
    others: Sequence[Sequence[str]] = ()

    noun = "input"
    typed_spellings = ("split-over-lines", "enter-first")

    def __post_init__(self) -> None:
        # JSON gives lists, which can't be hashed.
        for name in ("examples", "others"):
            object.__setattr__(self, name, tuple(map(tuple, getattr(self, name))))

    @property
    def run_size(self) -> int:
        return 1

    @property
    def probes(self) -> Sequence[tuple[str, str]]:
        return [(given, right) for given, right in self.examples]

    @property
    def rare_probes(self) -> Sequence[tuple[str, str]]:
        return [(given, right) for given, right in self.others]

    @functools.cached_property
    def standard(self) -> Reading:
        return Reading((Field((Place("", "#"),)),), syntax=_plain_syntax(self.probes))

    def items(self, text: str) -> list[str]:
        return [text]

    def text(self, items: Sequence[str], spelling: str = "") -> str:
        if spelling == "split-over-lines":
            return "".join(f"{word}\n" for word in items[0].split())
        return self.framed(items[0], 1, spelling)

    def answer(self, found: Found, number: int) -> Answer:
        return Answer(found.fields[0], "\n".join(found.lines))

    def right(self, output: str) -> list[Answer]:
        return self.read(output) or [Answer((), "")]

    def syntaxes_for(self, outputs: Sequence[str], right: Sequence[str]) -> list[Syntax]:
        """The program's own phrases are no values: those that recur, or are beside its answer."""
        syntax, probes = self.standard.syntax, (*self.examples, *self.others)
        known = {value.lower() for _, text in probes for value in self.right(text)[0].content}
        inputs = {text: given for given, text in probes}
        phrases: list[str] = []
        for output, text in zip(outputs, right):
            others = {*known, *_TOKEN.findall(inputs[text].lower()), *_TOKEN.findall(text.lower())}
            own = {phrase for line in output.split("\n") for phrase in _phrases(line, others)}
            phrases += [*own] * (1 + all(v in output.lower() for v in self.right(text)[0].content))
        kept = sorted({p for p in phrases if phrases.count(p) > 1}, key=lambda p: (-len(p), p))
        kept = [*self._openings(outputs, right), *kept]
        words = [*(f"{phrase} ?" for phrase in kept[:_MOST_PHRASES]), syntax.words]
        return [syntax._replace(words="|".join(words))]

    def _openings(self, outputs: Sequence[str], right: Sequence[str]) -> list[str]:
        """Patterns for what stands before several right lines, though it has words of answers."""
        starts = "".join(f"\n{text}" for _, text in (*self.examples, *self.others))
        before: dict[str, set[str]] = {}
        for output, text in zip(outputs, right):
            for line, wanted in product(output.split("\n")[:_MOST_PHRASES], text.split("\n")[:9]):
                opening = line.rstrip().removesuffix(wanted)
                if opening.endswith(" ") and f"\n{opening}" not in starts:
                    before.setdefault(opening, set()).add(wanted)
        openings = (each for each, lines in before.items() if len(lines) > 1)
        tokens = (_TOKEN.findall(each) for each in openings if not re.search(r"\d", each))
        return ["^" + r"\s*".join(map(_pattern_for, each)) for each in tokens if each]

    def beside(self, wanted: Answer, given: Answer) -> Answer:
        """Each line must be as it is wanted, after any prompt or label."""
        labelled = [self._by_label(answer.text) for answer in (wanted, given)]
        labels = [[label for label, _ in each] for each in labelled]
        if labels[0] != labels[1] and sorted(labels[0]) == sorted(labels[1]):
            # With the problem's own labels in another order, those say which value is which.
            first, second = (sorted(each, key=itemgetter(0)) for each in labelled)
            is_right = first == second
            given = given._replace(content=wanted.content if is_right else (*labelled[1],))
        lines = wanted.text.split("\n"), given.text.split("\n")
        is_neat = len(lines[0]) == len(lines[1]) and all(map(str.endswith, *lines[::-1]))
        is_slip = given.content == wanted.content and not is_neat
        return given._replace(slips=("wrong-layout", *given.slips)) if is_slip else given

    def _by_label(self, text: str) -> list[tuple[str, tuple[str, ...]]]:
        parts = ["", *re.split(f"({self.standard.syntax.words})", text, flags=re.IGNORECASE)]
        values = (self.right(part)[0].content for part in parts[1::2])
        return list(zip(map(str.lower, parts[::2]), values))


# Most of a class prints the same outputs, and those are the expected ones.
_read_short, _read_long = (functools.lru_cache(size)(Format._read) for size in (1024, 8))


def _plain_syntax(examples: Sequence[tuple[str, str]]) -> Syntax:
    """Spacing, capitals, punctuation and labels are layout, unless they may be the problem."""
    inputs, outputs = ([_TOKEN.findall(each[side]) for each in examples] for side in (0, 1))
    fixed = set.intersection(*map(set, outputs)) if len(examples) > 2 else set()
    fixed = {token for token in fixed if not token[-1].isdigit()}
    words = {token for tokens in outputs for token in tokens if token.isalpha()} - fixed
    is_a_picture = any(re.search(r"(?m)^ |\A\W+\n\W+\Z", output) for _, output in examples)
    if is_a_picture or 2 * sum(a == b for a, b in zip(inputs, outputs)) > len(examples):
        return Syntax(r".+", "(?!)", slices=False, loose=False)
    if len(words) > 2 and any(token.isalpha() for tokens in inputs for token in tokens):
        return Syntax(_TOKEN.pattern, r"\s*", slices=False, loose=False)
    # A word at the end of a line may be a verdict that happens to be the same in all examples.
    lines = [_TOKEN.findall(line) for _, output in examples for line in output.split("\n")]
    last = {t for line in lines for n, t in enumerate(line) if fixed.issuperset(line[n:])}
    labels = sorted(token for token in fixed - last if token.isalpha())
    signs = [sign for sign in _PUNCTUATION if len({each.count(sign) for each in outputs}) < 2]
    value = rf"{_NUMBER}|[^\W\d]+|[^\s,;:{re.escape(''.join(signs))}]"
    return Syntax(value, r"[\s,]*", "|".join(map(_pattern_for, labels)) or "(?!)", slices=False)


def _phrases(line: str, others: set[str]) -> list[str]:
    """A pattern for each stretch of the line that has no number, and none of the other tokens."""
    stretches = groupby(_TOKEN.findall(line), lambda t: t.lower() in others or t[-1].isdigit())
    return [
        r"\s*".join(map(_pattern_for, tokens)) for is_other, tokens in stretches if not is_other
    ]


def _pattern_for(token: str) -> str:
    """It stands as a whole word, in either number."""
    stem = f"{token.removesuffix('s')}s?" if len(token) > 3 else token
    return rf"(?<![^\W\d]){stem}(?![^\W\d])" if token.isalpha() else re.escape(token)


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
