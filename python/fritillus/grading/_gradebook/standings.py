"""The whole class's standings, and what the teacher should know about them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from fritillus._text import listed

from .._core.wording import amount
from .._downloads.roster import Student, distinct_names
from .book import Book
from .class_report import ClassReport
from .decisions import Decisions
from .grade_sheets import import_notes
from .lateness import Lateness
from .look_alikes import look_alikes
from .overrides import Override, Person, assign
from .records import Record
from .standing import LOWERS, Standing
from .worksheet import Matches, Row, match, read_worksheet


class _Roll(NamedTuple):
    """Everyone in the book or the worksheet, by key. `records` are in the order of the names."""

    matches: Matches
    records: dict[str, Record]
    rows: dict[str, Row]
    people: dict[str, Person]


class Standings:
    """`by_key` is in the order of the names. It reads no report until `class_report`.

    `absent` has whoever is in the worksheet and has neither work nor an override. What hasn't
    changed since the `earlier` standings of the same book is not worked out again.
    """

    def __init__(self, book: Book, decisions: Decisions, earlier: Standings | None = None) -> None:
        self.book, self.decisions = book, decisions
        earlier = earlier if earlier and earlier.book is book else None
        self._roll: _Roll = earlier._roll if earlier else _roll(book)
        self.matches, records, rows, self.people = self._roll
        ledger, known = decisions.ledger, earlier.by_key | earlier.absent if earlier else {}
        self.overrides, self._unmatched = assign(decisions.rows, self.people)
        taken = {f"worksheet:{row.id}" for row in self.matches.rows} & self.overrides.keys()
        shared: dict[str, list[Row]] = defaultdict(list)
        for row, key in self.matches.owners.items():
            if f"worksheet:{row.id}" not in taken:
                shared[key].append(row)
        self.by_key: dict[str, Standing] = {}
        self.absent: dict[str, Standing] = {}
        undecided = Override()
        for key, record in records.items():
            posted = tuple(ledger.posted.get(record.stem or key, ()))
            theirs = shared[key] if key in book.records else [rows[key]]
            grades = [row.grade for row in theirs if row.grade and not row.locked]
            # Of a group's grades, one that isn't ours matters most.
            online = min(grades, key=lambda grade: grade in map(amount, posted), default="")
            override = self.overrides.get(key, undecided)
            bases = {t: ledger.bases[t] for t in override.tokens.values() if t in ledger.bases}
            standing, facts = known.get(key), (override, bases, online, posted)
            if not (standing and standing.has_decisions(*facts)):
                standing = Standing(self.people[key].name, record, book.cover, *facts)
            is_listed = key in book.records or key in self.overrides
            (self.by_key if is_listed else self.absent)[key] = standing

    def note_in_ledger(self, *, before_download: bool = False, in_run: bool = False) -> None:
        """Keep what each new decision is about, and each grade that is released."""
        ledger = self.decisions.ledger
        for token in ledger.bases.keys() - {
            t for r in self.decisions.rows for t in r.tokens.values()
        }:
            del ledger.bases[token]
        for key, standing in self.by_key.items():
            if in_run and standing.is_unfinished and standing.override.points is None:
                continue
            for column, token in standing.override.tokens.items():
                # Lateness is typed in for work that is about to be graded.
                if column not in ("comment", "file") and not (before_download and column == "late"):
                    ledger.bases.setdefault(token, standing.basis)
            if (report := standing.outline) and not report.held:
                posted = ledger.posted.setdefault(standing.record.stem or key, [])
                posted += [report.points] * (report.points not in posted)

    @property
    def told(self) -> dict[str, tuple[str, str]]:
        """Each student's name and grade, as a run's list of changes gives them."""
        return {
            each.record.stem or key: (
                each.name,
                amount(each.outline.points) + " (held)" * bool(each.outline.held)
                if each.outline
                else "no grade",
            )
            for key, each in self.by_key.items()
        }

    @property
    def doubts(self) -> list[str]:
        """The notes that mean a grade may be wrong, or a decision was not applied."""
        held_up = defaultdict(list)
        for each in self.by_key.values():
            if each.staleness:
                held_up[each.staleness].append(each.name)
        stale = [
            f"An earlier grade stands for {listed(who)}: {why}." for why, who in held_up.items()
        ]
        return [*self.book.damaged.values(), *self.decisions.doubts, *self._unmatched, *stale]

    @property
    def similar(self) -> tuple[tuple[str, ...], ...]:
        """The groups of look-alikes. Partners who handed in one upload count as its first."""
        likenesses, uploads = {}, set()
        for key, each in self.by_key.items():
            is_shared = key.startswith("gradescope:") and each.counted
            upload = each.counted.order if is_shared and each.counted else key
            if upload not in uploads:
                likenesses[each.name] = each.result.likeness
            uploads.add(upload)
        return look_alikes(likenesses)

    def class_report(self) -> ClassReport:
        """Everything that the CSV files and pages show."""
        cover, reports, ungraded, students = self.book.cover, {}, {}, {}
        for each in self.by_key.values():
            students[each.name] = Student(each.record.name, each.record.id, each.late)
            if each.outline is None:
                ungraded[each.name] = each.trouble
            elif each.result.report:
                stored = self.book.attempts.report(each.record, each.result)
                reports[each.name] = each.finished(stored)
            else:
                reports[each.name] = each.outline
        grades = ClassReport(
            cover.title,
            cover.max_points,
            reports,
            ungraded,
            self.book.source,
            students,
            similar=self.similar,
            _worksheet=cover.worksheet,
        )
        changed = [each.name for each in self.by_key.values() if _was_posted_otherwise(each)]
        imports = import_notes(grades, cover.worksheet_date, changed)
        return replace(grades, notes=(*self.doubts, *self._notes(), *imports))

    def _notes(self) -> Iterator[str]:
        cover, graded = self.book.cover, [each for each in self.by_key.values() if each.outline]
        automatic = [each for each in graded if each.override.points is None]
        yield from (*cover.download_notes, *self.decisions.ledger.conflicts, *self.decisions.notes)
        for each in graded:
            if each.outline and each.outline.points > each.outline.max_points:
                yield f"{each.name} has {amount(each.outline.points)} points, above the maximum."
        lowered = [e for e in graded if e.outline and any(LOWERS in why for why in e.outline.held)]
        if len(lowered) > max(2, len(graded) / 2):
            yield (
                "Most grades would be lowered by the latest attempts. If those were another "
                "assignment's, grade their download again with --forget."
            )
        if chosen := [f"{e.name} ({e.result.file})" for e in graded if e.result.had_choice]:
            yield f"Graded on the best of several programs: {listed(chosen, 20)}."
        if outdated := [each.name for each in automatic if each.is_outdated and not each.trouble]:
            yield (
                f"Graded with other settings or another release: {listed(outdated)}. "
                "Give their download again to regrade them."
            )
        unknown = [
            each.name for each in automatic if each.is_lateness_unknown and not each.may_be_late
        ]
        if unknown and Lateness(1).percent(cover.policy):
            remedy = "Give a new worksheet" if self.book.source == "moodle" else "Set due"
            has_times = any(a.timing.time for each in automatic for a in each.record.attempts)
            mark = "mark late work under Late in overrides.csv"
            can_tell = self.book.source == "moodle" or (has_times and not cover.policy.due)
            yield (
                f"Taken as on time, since nothing says otherwise: {listed(unknown)}. "
                + (f"{remedy}, or {mark}." if can_tell else f"You can {mark}.")
            )


def _roll(book: Book) -> _Roll:
    records = dict(book.records)
    matches = match_records(book)
    rows = {key: row for row, key in matches.owners.items()}
    rows |= {key: row for row, key in matches.own.items()}
    for row in matches.rows:
        if row not in matches.own and (key := f"worksheet:{row.id}") not in records:
            records[key], rows[key] = Record(key, row.name or row.id, row.id), row
    # A row that can't be told from a student's must not change that student's name.
    names = distinct_names({key: record.student for key, record in records.items()})
    names |= distinct_names({key: record.student for key, record in book.records.items()})
    own = {key: row for row, key in matches.own.items()}
    people = {
        key: Person(names[key], record.id, (record.name, names[key]))
        if key not in own
        else Person(names[key], record.id or own[key].id, (record.name, own[key].name))
        for key, record in records.items()
    }
    order = sorted(names, key=lambda key: (names[key].casefold(), names[key]))
    return _Roll(matches, {key: records[key] for key in order}, rows, people)


def match_records(book: Book) -> Matches:
    """The worksheet's rows, by students' keys."""
    if not book.cover.worksheet:
        return Matches([], {}, {})
    students = {key: record.student for key, record in book.records.items()}
    return match(read_worksheet(book.cover.worksheet, book.cover.title), students, book.source)


def take_worksheets_times(book: Book) -> None:
    """Moodle's worksheet says when each student's latest work came, and its download doesn't."""
    for row, key in match_records(book).owners.items():
        record = book.records[key]
        if row.timing is None or not key.startswith("moodle:"):
            continue
        *earlier, last = record.attempts
        if row.timing.time and any(each.timing.time >= row.timing.time for each in earlier):
            continue  # The worksheet is older than the work.
        if last.timing.time in ("", row.timing.time):
            attempts = (*earlier, replace(last, timing=row.timing))
            book.records[key] = replace(record, attempts=attempts)
        elif last.timing.time < row.timing.time:
            note = f"By the worksheet, {record.name} has handed in again since your download."
            book.notes += [note] * (note not in book.notes)


def _was_posted_otherwise(standing: Standing) -> bool:
    """Whether an import since the worksheet was downloaded may have given another grade."""
    # Those before the one that the worksheet shows have been replaced by it.
    given = {*takewhile(standing.online.__ne__, map(amount, reversed(standing.posted)))}
    return bool(standing.outline and given - {amount(standing.outline.points)})
