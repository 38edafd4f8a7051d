"""The format of a problem that is known only by examples of its inputs and outputs."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from .answers import Answer, Format
from .comparison import Comparison
from .phrases import own_phrases, own_verdicts, plain_syntax
from .reading import Field, Found, Place, Reading, Syntax


@dataclass(frozen=True)
class PlainFormat(Format):
    """For any problem: an input is one item, and its answer is the output's numbers and words.

    `examples` are a few short inputs, each with its right output. They serve as the probes, and
    show which words and signs are only layout. `others` have answers that are worded otherwise.
    """

    examples: Sequence[Sequence[str]]
    others: Sequence[Sequence[str]] = ()

    noun = "input"
    spellings = ("other-separator", "comma-and-space", "all-on-one-line")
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
        return Reading((Field((Place("", "#"),)),), syntax=plain_syntax(self.probes))

    def items(self, text: str) -> list[str]:
        return [text]

    def text(self, items: Sequence[str], spelling: str = "") -> str:
        if spelling == "split-over-lines":
            return "".join(f"{word}\n" for word in items[0].split())
        if spelling == "all-on-one-line":
            return " ".join(items[0].split()) + "\n"
        between = {"other-separator": ",", "comma-and-space": ", "}.get(spelling, " ")
        return self.framed(items[0].replace(" ", between), 1, spelling)

    def answer(self, found: Found, number: int) -> Answer:
        return Answer(found.fields[0], "\n".join(found.lines))

    def right(self, output: str) -> list[Answer]:
        return self.read(output) or [Answer((), "")]

    def syntaxes_for(self, outputs: Sequence[str], right: Sequence[str]) -> list[Syntax]:
        """The program's own phrases are no values, unless they stand for verdicts."""
        syntax = self.standard.syntax
        evidence = (*self.examples, *self.others), self._values_in, outputs, right
        words = [*(f"{phrase} ?" for phrase in own_phrases(*evidence)), syntax.words]
        syntax, synonyms = syntax._replace(words="|".join(words)), own_verdicts(*evidence)
        verdicts = "|".join(rf"\b{word}\b" for _, word in synonyms)
        return [syntax, *[syntax._replace(value=verdicts, synonyms=synonyms)] * bool(synonyms)]

    def doubt_about(self, reading: Reading) -> str:
        meanings = " and ".join(sorted(repr(meaning) for _, meaning in reading.syntax.synonyms))
        return meanings and f"It has its own words for {meanings}. Check that they mean the same."

    def earns(self, rule: str, wanted: Answer, given: Answer) -> bool:
        return self.beside(wanted, given).content == wanted.content

    def beside(self, wanted: Answer, given: Answer) -> Answer:
        examples = (*self.examples, *self.others)
        return Comparison(examples, self.standard.syntax, self._values_in).beside(wanted, given)

    def _values_in(self, output: str) -> tuple[str, ...]:
        return self.right(output)[0].content
