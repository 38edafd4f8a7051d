"""Compares an answer with the right one, for a problem that has only examples to go by."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from itertools import chain, islice, product, repeat
from typing import NamedTuple

from .answers import Answer
from .phrases import NUMBER, WORD_END, Examples, ValuesIn
from .reading import Syntax

# No solver asks for more decimals than these on purpose.
_MOST_PLACES = 10
_MOST_WITH_COMMAS = 100
# A comma may part the thousands, or stand for the decimal point.
_COMMAS = ((r"(?<![\d,])-?\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)", ""), (r"(?<!\d)-?\d+,\d+", "."))


class Comparison(NamedTuple):
    """`examples` show how the problem's answers are written."""

    examples: Examples
    syntax: Syntax
    values_in: ValuesIn

    def beside(self, wanted: Answer, given: Answer) -> Answer:
        """The given answer, with the right content if it only writes that another way."""
        given = given._replace(content=self._in_order(wanted, given))
        if given.content != wanted.content and self._means_the_same(wanted, given):
            given = given._replace(content=wanted.content)
        # Each line must be as it is wanted, after any prompt or label.
        lines = wanted.text.split("\n"), given.text.split("\n")
        is_neat = len(lines[0]) == len(lines[1]) and all(map(str.endswith, *lines[::-1]))
        is_slip = given.content == wanted.content and not is_neat
        return given._replace(slips=("wrong-layout", *given.slips)) if is_slip else given

    def _in_order(self, wanted: Answer, given: Answer) -> tuple[str, ...]:
        """The problem's own labels say which value is which. Other values keep their order."""
        asked, parts = self._by_label(wanted), self._by_label(given)
        shared = {label for label, _ in asked} & {label for label, _ in parts}
        order, keys = ([key * (key in shared) for key, _ in each] for each in (asked, parts))
        if order == keys or sorted(order) != sorted(keys):
            return given.content
        places = (sorted(range(len(each)), key=each.__getitem__) for each in (order, keys))
        return tuple(value for _, n in sorted(zip(*places)) for value in parts[n][1])

    def _by_label(self, answer: Answer) -> list[tuple[str, list[str]]]:
        """The values after each label, which may be spelled out, as Max is in Maximum."""
        labels = self.syntax.words.replace(WORD_END, "")
        parts = ["", *re.split(rf"(?im)({labels})[^\W\d]*|^(?=[^\W\d])", answer.text)]
        found, values = [], {*answer.content}
        for label, text in zip(parts[::2], parts[1::2]):
            if own := [value for value in self.values_in(text) if value in values]:
                if not (label or text.endswith("\n") or answer.text.endswith(text)):
                    return []  # Labels come after their values, as in `3 even, 4 odd`.
                found.append(((label or "").lower().removesuffix("s"), own))
        return found

    def _means_the_same(self, wanted: Answer, given: Answer) -> bool:
        if not self.syntax.loose:
            return False
        texts = " ".join([wanted.text, *(text for _, text in self.examples)])
        places = max(map(len, re.findall(r"\d\.(\d+)", texts)), default=0)
        return self._gives_a_reason(wanted, given) or any(
            len(a) == len(b) and all(map(_is_close, a, b, repeat(places)))
            for a, b in product(self._numberings(wanted), self._with_commas_read(given, places))
        )

    def _gives_a_reason(self, wanted: Answer, given: Answer) -> bool:
        """Whether it is the right one of a few verdicts and then a remark: `No, it is odd`."""
        verdicts = [self.values_in(text) for _, text in self.examples]
        return (
            wanted.text.isalpha()
            and len({*verdicts}) < len(verdicts)
            and given.content[:1] == wanted.content
            and f"{wanted.text}, ".lower() in given.text.lower()
            and not any((value,) in verdicts for value in given.content[1:])
        )

    def _numberings(self, wanted: Answer) -> Iterator[tuple[str, ...]]:
        """The values. If all right lines are numbered, also from 0 and without their numbers."""

        def numbered(text: str) -> list[tuple[str, ...]]:
            rows = [*map(self.values_in, text.strip().split("\n"))]
            is_numbered = all(row[1:] and row[0] == str(n) for n, row in enumerate(rows, 1))
            return [row[1:] for row in rows] * is_numbered

        yield wanted.content
        sizes = [len(numbered(text)) for _, text in self.examples]
        if all(sizes) and max(sizes, default=0) > 1 and (rows := numbered(wanted.text)):
            yield tuple(chain(*rows))
            yield tuple(value for n, row in enumerate(rows) for value in (str(n), *row))

    def _with_commas_read(self, given: Answer, places: int) -> Iterator[tuple[str, ...]]:
        """The values, and again for each thing that a comma between digits may mean."""
        yield given.content
        for pattern, point in _COMMAS[: 1 + bool(places)]:
            values = " ".join(given.content)
            for number in islice(dict.fromkeys(re.findall(pattern, given.text)), _MOST_WITH_COMMAS):
                parted, whole = (
                    " ".join(self.values_in(each)) for each in (number, number.replace(",", point))
                )
                values = re.sub(rf"(?<!\S){re.escape(parted)}(?!\S)", whole, values)
            yield tuple(values.split())


def _is_close(wanted: str, given: str, places: int) -> bool:
    """Whether two values differ only in rounding, for a solver that prints so many decimals."""
    are_numbers = all(re.fullmatch(NUMBER, each) for each in (wanted, given))
    if not (places and are_numbers and "." in wanted + given):
        return wanted == given
    a, b = float(wanted), float(given)
    if places > _MOST_PLACES:  # It doesn't round, so C's six decimals or C++'s six digits will do.
        shorter = round(a, max(6, len(given.partition(".")[2]))), float(f"{a:.6g}")
        return math.isclose(a, b, rel_tol=1e-12, abs_tol=1e-12) or ("." in given and b in shorter)
    return abs(a - b) <= 0.5001 / 10.0**places
