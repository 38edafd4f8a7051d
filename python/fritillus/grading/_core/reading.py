"""Takes the answers out of an output, by a fixed choice of where they stand.

An output is seen as its *skeleton*: its words and signs, with `^` and `$` at the ends of each line.
A run of values becomes `#`, and then `~` with its last separator. So `Player 2: 4 (*)` is
`^ Player # ~: ( * ) $`.
"""

from __future__ import annotations

import functools
import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

Span = tuple[tuple[int, int], tuple[int, int]]

_RESERVED = str.maketrans(dict.fromkeys(" #~^$", "_"))
LEAST_IN_A_ROW = 12


class Syntax(NamedTuple):
    """Patterns for a value, for what parts two in a run, and for text that is never a value.

    With `slices`, a part of a run may be an answer, and 02 is 2. With `loose`, `Yes` is `yes` and
    2.0 is 2. What matches `wrapped` is one line: Node and NumPy print a long list on several.
    With `row_from`, a long run is a row of counts, and each but 0 is followed by its position.
    `synonyms` has patterns for a program's own phrases, each with the value that it stands for.
    """

    value: str = r"(?:(?<!\w)-)?\d+(?:\.0+(?!\d))?"
    between: str = r"[^\w*]{1,9}?"
    words: str = "(?!)"
    slices: bool = True
    loose: bool = True
    wrapped: str = r"[\[{][^\[\]{}\n]*(?:\n[ \]}].*)+"
    row_from: int | None = None
    synonyms: tuple[tuple[str, str], ...] = ()


class Value(NamedTuple):
    """A value, and the one before it on its line. A word or a sign has no `text`."""

    line: int
    column: int
    text: str
    label: str


class Place(NamedTuple):
    """Where the skeleton has `before` and then `at`. `part` slices each run, or all `together`.

    A word there may stand for the value that it `means`. A place that is `barred` is taken out
    of the others.
    """

    before: str
    at: str
    part: tuple[int | None, ...] = (None,)
    together: bool = False
    means: str = ""
    barred: bool = False


class Field(NamedTuple):
    """A part of an answer: the values at some places, or the group of them that `pick` names."""

    places: tuple[Place, ...]
    pick: tuple[str, int] | None = None


class Reading(NamedTuple):
    """Where a program's answers stand. Each has a value in one of the first `anchors` fields.

    Answers are parted at the place `cut`, or it names a way to group the anchors' values. What
    stands between two groups then goes with the first if it `trails`. `keep` slices the answers.
    The fields in `marks` point at one of the first field's values: by a sign beside it, or by a
    number, which `counts_from` 1 or 0.
    """

    fields: tuple[Field, ...]
    cut: Place | str = ""
    anchors: int = 1
    trails: bool = True
    keep: tuple[int | None, ...] = (None,)
    syntax: Syntax = Syntax()
    marks: tuple[int, ...] = ()
    counts_from: int = 1


class Found(NamedTuple):
    """One answer's values by field, its lines, and the lines since the answer before."""

    fields: tuple[tuple[str, ...], ...]
    lines: list[str]
    lead: list[str]


class Page:
    """An output, ready to be read in any way."""

    def __init__(self, text: str, syntax: Syntax) -> None:
        if syntax.slices:
            text = re.sub(syntax.wrapped, lambda found: re.sub(r"\s+", " ", found[0]), text)
        self.lines = [line.rstrip() for line in text.split("\n")]
        self._tokens, size, skeleton = {}, 0, [""]
        for number, line in enumerate(self.lines):
            for token, values in scan(line, syntax):
                self._tokens[size] = number, values
                skeleton.append(token)
                size += len(token) + 1
        self._skeleton = " ".join([*skeleton, ""])
        self._values: dict[tuple[Place, ...], list[Value]] = {}
        self._spans: dict[object, list[Span]] = {}

    def answers(self, reading: Reading) -> list[Found]:
        """All that the reading finds."""
        found, since = [], 0
        for span in self.spans(reading):
            main, *others = (self._picked(field, span) for field in reading.fields)
            if (pick := reading.fields[0].pick) and pick[0] == "line":
                main = self._picked(reading.fields[0]._replace(pick=None), span)
            # A sign above the first field marks nothing. It is a banner's, say.
            top = main[0].line if main else 0
            rows = [v.line for values in (main, *others) for v in values if v.text or v.line >= top]
            first, last = min(rows), max(rows)
            # A line that is printed too often is part of the layout.
            again = (value for f in reading.fields for value in self._picked(Field(f.places), span))
            shown = sorted({value.line for value in again if first <= value.line <= last})
            fields = tuple(self.texts(reading, index, span) for index in range(len(reading.fields)))
            found.append(Found(fields, [self.lines[n] for n in shown], self.lines[since:first]))
            since = last + 1
        return found

    def spans(self, reading: Reading) -> list[Span]:
        """The stretch of the output that each answer has."""
        places = sum((field.places for field in reading.fields[: reading.anchors]), ())
        if (key := (places, reading.cut, reading.trails)) not in self._spans:
            anchors = self.values(places)
            if isinstance(reading.cut, Place):
                cuts = [value[:2] for value in self.values((reading.cut,))]
            else:
                groups = _groups(anchors, reading.cut) if reading.cut else []
                cuts = [_parting(a[-1], b[0], reading.trails) for a, b in zip(groups, groups[1:])]
            edges = [(0, 0), *cuts, (len(self.lines), 0)]
            self._spans[key] = [span for span in zip(edges, edges[1:]) if _within(anchors, span)]
        return self._spans[key][slice(*reading.keep)]

    def texts(self, reading: Reading, index: int, span: Span) -> tuple[str, ...]:
        """A field of one answer. A word or a sign gives the number of the value it marks."""
        values = self._picked(reading.fields[index], span)
        main = [] if all(v.text for v in values) else self._picked(reading.fields[0], span)

        def count(mark: Value) -> int:
            line_start, line_end = (bisect_left(main, (mark.line + n,)) for n in (0, 1))
            return max(bisect_left(main, mark), line_start + (line_end > line_start))

        if index in reading.marks and not reading.counts_from:
            return tuple(str(int(v.text[:9]) + 1 if v.text else count(v)) for v in values)
        return tuple(value.text or str(count(value)) for value in values)

    def values(self, places: tuple[Place, ...]) -> list[Value]:
        """What stands at any of the places, in order."""
        if places not in self._values:
            if len(places) == 1:
                self._values[places] = self._at(places[0])
            else:
                found = set().union(*(self.values((p,)) for p in places if not p.barred))
                barred = (self.values((place,)) for place in places if place.barred)
                self._values[places] = sorted(found.difference(*barred))
        return self._values[places]

    def starts(self, place: Place) -> tuple[int, ...]:
        """Where the place is in the skeleton."""
        before = f" {place.before}".rstrip()
        found, text, start = [], f"{before} {place.at} ", -1
        while (start := self._skeleton.find(text, start + 1)) >= 0:
            found.append(start + len(before))
        return tuple(found)

    def _at(self, place: Place) -> list[Value]:
        parts = slice(*place.part), slice(None)
        of_each, of_all = parts[::-1] if place.together else parts
        runs = map(self._tokens.__getitem__, self.starts(place))
        found = ((line, *value) for line, run in runs for value in run[of_each])
        return [Value(n, at, text or place.means, label) for n, at, text, label in found][of_all]

    def _picked(self, field: Field, span: Span) -> list[Value]:
        values = _within(self.values(field.places), span)
        return _groups(values, field.pick[0])[field.pick[1]] if values and field.pick else values


@functools.lru_cache(maxsize=2**12)
def scan(line: str, syntax: Syntax) -> list[tuple[str, Sequence[tuple[int, str, str]]]]:
    """A line's skeleton. Each token comes with its values, less their line."""
    token, value = _patterns(syntax)
    tokens: list[tuple[str, Sequence[tuple[int, str, str]]]] = [("^", [(0, "", "")])]
    label = ""
    if syntax.synonyms:
        phrases, meanings = zip(*syntax.synonyms)
        anyone = "|".join(f"({phrase})" for phrase in phrases)
        line = re.sub(anyone, lambda found: f" {meanings[(found.lastindex or 1) - 1]} ", line)
    for match in token.finditer(line):
        if not match[1]:
            tokens.append((match[0].translate(_RESERVED), [(match.start(), "", label)]))
            continue
        values = []
        for each in value.finditer(line, *match.span()):
            text = each[0].rstrip("0").rstrip(".") if "." in each[0][1:] else each[0].lower()
            text = (text.lstrip("0") or "0") if syntax.slices else text
            values.append((each.start(), text if syntax.loose else each[0], label))
            label = text
        if syntax.row_from is not None and len(values) >= LEAST_IN_A_ROW:
            row = [
                (n, at, c) for n, (at, c, _) in enumerate(values, syntax.row_from) if n and c != "0"
            ]
            values = [each for n, at, c in row for each in ((at, c, ""), (at + 1, str(n), c))]
        separator = (match[2] or "").replace(" ", "") or "_" * len(values[1:2])
        tokens += [("#", values), (f"~{separator * syntax.slices}", ())]
    return [*tokens, ("$", [(len(line), "", "")])]


@functools.lru_cache(maxsize=64)
def _patterns(syntax: Syntax) -> tuple[re.Pattern[str], re.Pattern[str]]:
    value = f"(?!{syntax.words})(?:{syntax.value})"
    run = f"({value}(?:({syntax.between}){value})*)"
    return re.compile(rf"{syntax.words}|{run}|[^\W\d]+|(\S)\3*"), re.compile(value)


def _within(values: list[Value], span: Span) -> list[Value]:
    return values[bisect_left(values, span[0]) : bisect_left(values, span[1])]


def _groups(values: list[Value], by: str) -> list[list[Value]]:
    """A group ends with its `line`, at a `gap` of lines, or when a `label` or `text` recurs.

    A word or a sign joins only the values on its line.
    """
    groups: list[list[Value]] = []
    seen: set[str] = set()
    reach = {"line": 0, "gap": 1}.get(by, -1)
    for value in values:
        key = value.label if by == "label" else value.text
        last = groups[-1][-1] if groups else value
        is_apart = value.line - last.line > reach if reach >= 0 else key in seen
        if not (last.text and value.text):
            is_apart = value.line > last.line or last.text == value.text
        if is_apart or not groups:
            groups.append([])
            seen.clear()
        groups[-1].append(value)
        seen.add(key)
    return groups


def _parting(last: Value, first: Value, trails: bool) -> tuple[int, int]:
    if last.line < first.line:
        return (first.line if trails else last.line + 1), 0
    return first[:2] if trails else (last.line, last.column + 1)
