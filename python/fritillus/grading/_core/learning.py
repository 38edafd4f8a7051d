"""Learns where a program's answers stand, from its outputs for items whose answers are known."""

from __future__ import annotations

import functools
import math
from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse, groupby, islice, product

from .answers import Format, as_seen
from .reading import Field, Page, Place, Reading, scan

# An output, and the right answer to each item of its run.
Lesson = tuple[str, tuple[str, ...]]
_Texts = tuple[str, ...]

_LONGEST_OUTPUT = 20_000
_MOST_KINDS, _MOST_PLACES = 30, 4000
# Readings to compare in search of further places for a field.
_MOST_COMPARED = 1000
_MOST_TRIED = 6
_PARTS = [
    *((1, 2), (0, 1), (-1, None), (2, 3), (-2, -1)),
    *product(range(7), (None, -1, -2), (2, 1)),
]
_PICKS = [(by, end) for end in (-1, 0) for by in ("gap", "label", "line")]


@functools.lru_cache(maxsize=512)
def learn(form: Format, lessons: tuple[Lesson, ...]) -> Reading:
    """The plainest reading that finds the most of the right answers, or else the standard one."""
    outputs = [as_seen(output[:_LONGEST_OUTPUT]) for output, _ in lessons]
    right = [texts for _, texts in lessons]
    if all(map(functools.partial(_is_standard, form), outputs, right)):
        return form.standard

    def answered(reading: Reading) -> int:
        return sum(min(len(form.read(a, reading)), len({*b})) for a, b in zip(outputs, right))

    best, most = form.standard, -math.inf
    for syntax in form.syntaxes_for(outputs, [each[0] for each in right]):
        learner = _Learner(form, form.standard._replace(syntax=syntax), outputs, right)
        reading = _learnt(learner)
        # A first field that was found by chance has no others to make an answer with.
        reading = reading if answered(reading) >= answered(learner.start) else learner.start
        # Each further place is a chance to have fitted the probes by luck.
        worth = learner.total(reading) - sum(len(field.places) for field in reading.fields) / 2
        best, most = (reading, worth) if worth > most else (best, most)
        if learner.is_settled(reading):
            break
    return best


def _learnt(learner: _Learner) -> Reading:
    start = learner.start
    best, fields = start, range(len(start.fields))
    mains = [start.fields[0].places, *learner.likely_places()]
    framings = learner.framings(mains)
    if not learner.is_perfect(framings[0], 0):
        seeds = framings[:1]
        if start.cut:  # With a value too many in each answer, the best cut is a matter of chance.
            seeds += [_with(start, 0, main, None)._replace(cut="gap") for main in mains[1:2]]
        grown = (learner.improved(seed, 0).fields[0].places for seed in seeds)
        framings = learner.framings(list(dict.fromkeys(grown)))
    for reading in filter(lambda each: learner.is_credible(each, 0), framings):
        best = max(best, functools.reduce(learner.improved, fields[1:], reading), key=learner.total)
        # Another way to part the answers can only help a field that went astray.
        shapes = [learner.has_the_shape(best, index) for index in fields]
        if not shapes[0] or (all(shapes) and not any(field.pick for field in best.fields[1:])):
            break
    if not all(learner.is_perfect(best, index) for index in best.marks):
        # Unless it helps every kind of mark, and a 0 is seen, this would excuse marks a seat off.
        shifted = best._replace(fields=(best.fields[0], *start.fields[1:]), counts_from=0)
        shifted = functools.reduce(learner.improved, fields[1:], shifted)
        old, new = ([learner.hits(each, n) for n in best.marks] for each in (best, shifted))
        if all(len(a) < len(b) for a, b in zip(old, new)) and any(("1",) in hits for hits in new):
            best = shifted
    return best


def _is_standard(form: Format, output: str, right: _Texts) -> bool:
    """Whether the standard reading finds the right answers, or leaves nothing else to find."""
    given, wanted = form.read(output), [form.right(text)[0].content for text in right]
    if len(given) > len(wanted):
        return False
    is_right = [answer.content for answer in given] == wanted[: len(given)]
    # With no other word or bracket in the output, a wrong answer is just that.
    signs = {*"".join(text for _, text in (*form.probes, *form.rare_probes)), *"0123456789 \n"}
    rest = {*output.split()}.difference(*(answer.text.split() for answer in given))
    is_bare = not rest and signs.issuperset(output) and form.standard.syntax.slices
    return (is_right or is_bare) if len(given) == len(wanted) else is_right and not rest


class _Learner:
    def __init__(
        self, form: Format, start: Reading, outputs: list[str], right: list[_Texts]
    ) -> None:
        self.start, self._pages = start, [Page(output, start.syntax) for output in outputs]
        self._right = [[_fields(form, text) for text in texts] for texts in right]
        self._pairs = functools.cache(self._compare)
        # Of places that are the same on the probes, the most particular takes in the least else.
        around = sorted(dict.fromkeys(islice(self._contexts(), _MOST_PLACES)), key=_length)
        distinct = {tuple(page.starts(place) for page in self._pages): place for place in around}
        places = sorted(distinct.values(), key=_length, reverse=True)
        self._ends = [place for place in places if place.at[0] in "^$"]
        parts = (
            part for place in places if place.at[0] not in "^$~" for part in self._parts(place)
        )
        options: dict[object, Place] = {}
        for place in parts:
            options.setdefault(tuple(tuple(page.values((place,))) for page in self._pages), place)
        self._places = [place for place in options.values() if self._stream((place,))]

    def likely_places(self) -> list[tuple[Place, ...]]:
        """Where the first field may stand."""
        numbers: list[tuple[Place, ...]] = [(p,) for p in self._places if p.at[0] == "#"]
        return sorted(filter(self._promise, numbers), key=self._promise, reverse=True)[:_MOST_TRIED]

    def framings(self, mains: list[tuple[Place, ...]]) -> list[Reading]:
        """The best of those places for the first field, with ways to part the answers."""
        start, count = self.start, len(self._right[0])
        cuts = [(start.cut, start.trails)]
        if start.syntax.slices:
            ends = [p for p in self._ends if abs(len(self._pages[0].starts(p)) - count) < 2]
            cuts += product(
                ["line", "gap", "label", *ends[:_MOST_TRIED], "text", ""], (True, False)
            )
        options: dict[object, Reading] = {}
        for main, (cut, trails) in product(mains, cuts):
            reading = _with(start, 0, main, None)._replace(cut=cut, trails=trails)
            spans = tuple(tuple(page.spans(reading)) for page in self._pages)
            options.setdefault((self._stream(main), spans), reading)
        tried = [*options.values()]
        if not any(self.is_perfect(reading, 0) for reading in tried):
            tried += [r._replace(keep=keep) for r in tried for keep in self._keeps(r)]
            long = [reading for reading in tried if self._has_too_many(reading, 0)]
            tried += [_with(r, 0, r.fields[0].places, pick) for pick in _PICKS for r in long]
        score = functools.partial(self._score, index=0)
        ranked = filterfalse(self._forgives_more_answers, sorted(tried, key=score, reverse=True))
        _, best = next(groupby(ranked, score))
        return [*islice(best, _MOST_TRIED)]

    def improved(self, reading: Reading, index: int) -> Reading:
        """The reading with the best places for one field."""
        taken = sum((field.places for field in reading.fields[:index]), ())
        used = [(page, {*page.values(taken)}) for page in self._pages]

        def is_free(*places: Place) -> bool:
            return all(values.isdisjoint(page.values(places)) for page, values in used)

        if not (reading.fields[0].pick or is_free(*reading.fields[index].places)):
            reading = _with(reading, index, (), None)
        if self.is_perfect(reading, index):
            return reading
        found = self._best_places(reading, index, [*filter(is_free, self._places)])
        # Values under the statement's own labels are meant, however wrong they are.
        is_standard = all(reading.fields[n] == self.start.fields[n] for n in (0, index))
        is_meant = index and is_standard and self.has_the_shape(reading, index)
        return reading if is_meant and not self.is_perfect(found, index) else found

    def _best_places(self, reading: Reading, index: int, free: list[Place]) -> Reading:
        score = functools.partial(self._score, index=index)
        # A number can name what a sign marks, but no sign can give a number.
        is_a_mark = index in reading.marks
        has_zeros = self.start.syntax.slices and not is_a_mark
        zeros = [p._replace(means="0") for p in free if p.at[0].isalpha() and has_zeros]
        free = [p for p in free if (not p.together if is_a_mark else p.at[0] == "#")]
        is_wanted = index and any(fields[index] for run in self._right for fields in run)
        options = [_with(reading, index, (place,), None) for place in free if is_wanted]
        options += [
            _with(each, index, each.fields[index].places, pick)
            for each in (reading, *options)
            if index and self._has_too_many(each, index)
            for pick in _PICKS
        ]
        credible = [reading, *(each for each in options if self.is_credible(each, index))]
        # The standard's other anchors may be stray text here, as Python's None often is.
        credible += [_with(reading, index, (), None)] * (0 < index < reading.anchors)
        best = max(credible, key=lambda each: (self.has_the_shape(each, index), score(each)))
        if is_a_mark and self.has_the_shape(best, index):
            return best
        # A line may be worded in another way for a winner or for 0, or only look like an answer.
        grown = max([reading, *options], key=score)
        barred = [place._replace(barred=True) for place in free if place.part == (None,)]
        spent = self._pairs.cache_info().misses
        while self._pairs.cache_info().misses - spent + len(free) < _MOST_COMPARED:
            (places, pick), pairs = grown.fields[index], self._pairs(grown, index)[0]
            changes = (free + zeros) * any(len(a) < len(b) for a, b in pairs)
            changes += barred * (not index and self._has_too_many(grown, index))
            tried = (_with(grown, index, (*places, each), pick) for each in changes)
            is_counted = self._pairs(grown, index)[2]
            tried = (each for each in tried if self._pairs(each, index)[2] >= is_counted)
            more = max(tried, key=score, default=grown)
            if score(more) <= score(grown):
                break
            grown = more
            # Enough places can spell any one answer.
            hits = len(self.hits(grown, index))
            is_better = hits > max(len(self.hits(best, index)), len(pairs) > 1)
            best = grown if is_better and self.is_credible(grown, index) else best
        return best

    def total(self, reading: Reading) -> float:
        return sum(self._score(reading, index) for index in range(len(reading.fields)))

    def is_settled(self, reading: Reading) -> bool:
        """Whether every field has its shape, and no more places than the standard gives it."""
        fields = enumerate(zip(reading.fields, self.start.fields))
        return all(
            self.has_the_shape(reading, index) and len(field.places) <= len(standard.places)
            for index, (field, standard) in fields
        ) and self.is_perfect(reading, 0)

    def has_the_shape(self, reading: Reading, index: int) -> bool:
        """Whether a field has as many values as it should, for every item."""
        return all(len(given) == len(wanted) for given, wanted in self._pairs(reading, index)[0])

    def is_credible(self, reading: Reading, index: int) -> bool:
        """Whether a field agrees with the right answers too well for chance."""
        given, hits = [a for a, _ in self._pairs(reading, index)[0]], self.hits(reading, index)
        if self.has_the_shape(reading, index) and (len({*map(len, given)}) > 1 or len({*hits}) > 1):
            return True
        return 2 * len(hits) > sum(map(bool, given)) or any(len(hit) > 2 for hit in hits)

    def is_perfect(self, reading: Reading, index: int) -> bool:
        pairs, _, is_counted = self._pairs(reading, index)
        return is_counted and all(given == wanted for given, wanted in pairs)

    def _has_too_many(self, reading: Reading, index: int) -> bool:
        """Whether some of a field's values are wanted, among others."""
        return any(len(a) > len(b) > 0 and {*a} >= {*b} for a, b in self._pairs(reading, index)[0])

    def _forgives_more_answers(self, reading: Reading) -> bool:
        """Whether it passes over a second answer that only some items get, for want of an else."""
        places, pick = reading.fields[0]
        if not pick or pick[1] != 0:
            return False
        last = _with(reading, 0, places, (pick[0], -1))
        pairs = zip(self._pairs(reading, 0)[0], self._pairs(last, 0)[0])
        return len({first == final for first, final in pairs}) > 1

    def _promise(self, places: tuple[Place, ...]) -> float:
        """How much of the first field is at the places, before the answers are parted."""
        stream = self._stream(places)
        wanted = [fields[0] for run in self._right for fields in run if fields[0]]
        text, overlap = f" {' '.join(stream)} ", _overlap(stream, sum(wanted, ()))
        held = sum(f" {' '.join(each)} " in text for each in wanted)
        return held / len(wanted) + overlap if wanted and (held or overlap > 0.4) else 0

    def hits(self, reading: Reading, index: int) -> list[_Texts]:
        return [a for a, b in self._pairs(reading, index)[0] if a and sorted(a) == sorted(b)]

    def _score(self, reading: Reading, index: int) -> float:
        return self._pairs(reading, index)[1]

    def _compare(
        self, reading: Reading, index: int
    ) -> tuple[list[tuple[_Texts, _Texts]], float, bool]:
        """A field as given and as wanted, a score, and whether each item has just one answer."""
        pairs, score, is_counted = [], 0.0, True
        for page, run in zip(self._pages, self._right):
            spans = page.spans(reading)
            # An item that is repeated to fill its run may be answered once.
            is_repeated = run == run[:1] * len(run)
            is_counted &= len(spans) in (len(run), is_repeated or len(run))
            score -= len(spans) > len(run) or (is_repeated and 1 < len(spans) < len(run))
            for number, fields in enumerate(run[:1] if is_repeated else run):
                # Where the first field is wrong, the others may be too, and so teach nothing.
                main = page.texts(reading, 0, spans[number]) if index and spans[number:] else ()
                if main and fields[0] and sorted(main) != sorted(fields[0]):
                    continue
                given = page.texts(reading, index, spans[number]) if spans[number:] else ()
                pairs.append((given, fields[index]))
                score += _likeness(*pairs[-1]) if spans[number:] else 0
        return pairs, round(score, 6), is_counted

    def _keeps(self, reading: Reading) -> Iterator[tuple[int | None, ...]]:
        """Ways to pass over answers to tests of its own, or over a second one for each item."""
        found = len(self._pages[0].spans(reading))
        for count in {1, len(self._right[0])}:
            if 0 < (extra := found - count) <= 3 * count + _MOST_TRIED:
                yield from [(extra, None), (None, -extra)][: 1 + (extra > 1)]
                step = found // count
                yield from ((first, None, step) for first in range(step) if 1 < step < 5)

    def _contexts(self) -> Iterator[Place]:
        """The places in the commonest kinds of line. Many kinds that never recur are a trace."""
        scans = (scan(line, self.start.syntax) for page in self._pages for line in page.lines)
        kinds = Counter(tuple(token for token, _ in tokens) for tokens in scans)
        for tokens, times in kinds.most_common(_MOST_KINDS):
            if times == 1 and len(kinds) > 2 * _MOST_KINDS:
                break
            for at, left, right in product(range(len(tokens))[:40], (0, 1, 2, 9), (1, 2, 3, 9)):
                before, after = tokens[max(0, at - left) : at], tokens[at : at + right]
                yield Place(" ".join(before), " ".join(after))

    def _parts(self, place: Place) -> Iterator[Place]:
        yield place
        if self.start.syntax.slices and place.at[0] == "#":
            runs = sum(len(page.starts(place)) for page in self._pages)
            if len(stream := self._stream((place,))) == runs:
                yield from (place._replace(part=(n, None, 2), together=True) for n in (0, 1))
            else:
                parts = _PARTS if len(stream) > 2 * runs else _PARTS[:3]
                yield from (place._replace(part=part) for part in parts)

    def _stream(self, places: tuple[Place, ...]) -> _Texts:
        return tuple(value.text for page in self._pages for value in page.values(places))


@functools.lru_cache(maxsize=256)
def _fields(form: Format, text: str) -> tuple[_Texts, ...]:
    found = Page(text, form.standard.syntax).answers(form.standard)
    return found[0].fields if found else ((),)


def _with(
    reading: Reading, index: int, places: tuple[Place, ...], pick: tuple[str, int] | None
) -> Reading:
    fields = reading.fields
    return reading._replace(fields=(*fields[:index], Field(places, pick), *fields[index + 1 :]))


def _length(place: Place) -> int:
    """A long stretch from the middle of a line counts for nothing: other lines may be shorter."""
    is_adrift = place.before.count(" ") > 2 and not place.before.startswith("^")
    return 0 if is_adrift else len(place.before + place.at)


@functools.lru_cache(maxsize=2**12)
def _likeness(given: _Texts, wanted: _Texts) -> float:
    has_all = sorted(given) == sorted(wanted)
    return _overlap(given, wanted) + (len(given) == len(wanted)) + has_all + (given == wanted)


def _overlap(given: _Texts, wanted: _Texts) -> float:
    """From 0 to 1: the share of their values that the two have in common."""
    shared = sum(min(given.count(value), wanted.count(value)) for value in {*wanted})
    return 2 * shared / (len(given) + len(wanted)) if given or wanted else 1
