"""The format of a problem that is known only by examples of its inputs and outputs."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, product, repeat
from operator import itemgetter

from .answers import Answer, Format
from .reading import Field, Found, Place, Reading, Syntax

_MOST_PHRASES = 100
# No solver asks for more decimals than these on purpose.
_MOST_PLACES = 10
_NUMBER = r"(?:(?<!\w)-)?\d+(?:\.\d+)?"
_TOKEN = re.compile(rf"{_NUMBER}|[^\W\d]+|\S")
_PUNCTUATION = "()[]{}'\".!="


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
                if opening.endswith((" ", ":-")) and f"\n{opening}" not in starts:
                    before.setdefault(opening, set()).add(wanted)
        openings = (each for each, lines in before.items() if len(lines) > 1)
        tokens = (_TOKEN.findall(each) for each in openings if not re.search(r"\d", each))
        return ["^" + r"\s*".join(map(_pattern_for, each)) for each in tokens if each]

    def earns(self, rule: str, wanted: Answer, given: Answer) -> bool:
        return self.beside(wanted, given).content == wanted.content

    def beside(self, wanted: Answer, given: Answer) -> Answer:
        """Each line must be as it is wanted, after any prompt or label."""
        labelled = [self._by_label(answer.text) for answer in (wanted, given)]
        labels = [[label for label, _ in each] for each in labelled]
        if labels[0] != labels[1] and sorted(labels[0]) == sorted(labels[1]):
            # With the problem's own labels in another order, those say which value is which.
            first, second = (sorted(each, key=itemgetter(0)) for each in labelled)
            is_right = first == second
            given = given._replace(content=wanted.content if is_right else (*labelled[1],))
        elif self.standard.syntax.loose and self._is_rounded_otherwise(wanted, given):
            given = given._replace(content=wanted.content)
        lines = wanted.text.split("\n"), given.text.split("\n")
        is_neat = len(lines[0]) == len(lines[1]) and all(map(str.endswith, *lines[::-1]))
        is_slip = given.content == wanted.content and not is_neat
        return given._replace(slips=("wrong-layout", *given.slips)) if is_slip else given

    def _is_rounded_otherwise(self, wanted: Answer, given: Answer) -> bool:
        if wanted.content == given.content or len(wanted.content) != len(given.content):
            return False
        texts = " ".join([wanted.text, *(text for _, text in self.examples)])
        places = max(map(len, re.findall(r"\d\.(\d+)", texts)), default=0)
        return places > 0 and all(map(_is_close, wanted.content, given.content, repeat(places)))

    def _by_label(self, text: str) -> list[tuple[str, tuple[str, ...]]]:
        parts = ["", *re.split(f"({self.standard.syntax.words})", text, flags=re.IGNORECASE)]
        values = (self.right(part)[0].content for part in parts[1::2])
        return list(zip(map(str.lower, parts[::2]), values))


def _is_close(wanted: str, given: str, places: int) -> bool:
    """Whether two values differ only in rounding, for a solver that prints so many decimals."""
    if "." not in given or not all(re.fullmatch(_NUMBER, each) for each in (wanted, given)):
        return wanted == given
    a, b = float(wanted), float(given)
    if places > _MOST_PLACES:  # It doesn't round, so C's six decimals or C++'s six digits will do.
        shorter = round(a, max(6, len(given.partition(".")[2]))), float(f"{a:.6g}")
        return math.isclose(a, b, rel_tol=1e-12, abs_tol=1e-12) or b in shorter
    return abs(a - b) <= 0.5001 / 10.0**places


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
