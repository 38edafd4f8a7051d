"""A results folder, opened to settle its grades. Several may be open while a grader runs."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from fritillus import RuleError

from .._assignment import Assignment
from .._core.report import Report
from .._core.wording import amount
from .._intake.files import File, with_zips_opened
from .._output.folder import FolderInUse
from .book import Book
from .class_report import ClassReport
from .decisions import LEDGER, Change, Decisions, Edit, changes_for
from .fingerprints import digest
from .grade_sheets import gradebook, import_format
from .jobs import stored_assignment
from .overrides import FILE_NAME, RUBRIC, SETTINGS, Override, value_of
from .records import Cover, StoredAttempt
from .results_folder import RECORDS, ResultsFolder
from .standing import Standing
from .standings import Standings

_COARSEST_TICK_NANOSECONDS = 2 * 10**9  # That of FAT.


class Row(NamedTuple):
    """A student in the class's list. `points` is None with no grade, and only a suggestion if
    `held`. `trouble` says why there is no grade, or why it is out of date.

    `version` changes with their work and its result, and `decide` can insist on it.
    """

    key: str
    name: str
    id: str
    points: float | None
    held: tuple[str, ...]
    trouble: str
    late: bool
    remark: str
    attempts: int
    override: Override
    version: str


class Marking:
    """Every call sees the folder as it is then. One object can serve several threads."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.path = Path(folder)
        self._folder, self._using = ResultsFolder(self.path), threading.RLock()
        self._stamps: dict[str, object] = {}
        self._book: Book
        self._current: Standings | None = None
        self._rows: dict[str, tuple[Standing, Row]] = {}
        self._is_unchanging = False
        self._standings()

    @contextmanager
    def unchanging(self) -> Iterator[None]:
        """Look at the folder once for all of the block's calls, which may only read."""
        with self._using:
            self._standings()
            was, self._is_unchanging = self._is_unchanging, True
            try:
                yield
            finally:
                self._is_unchanging = was

    @property
    def cover(self) -> Cover:
        """The title, the points and the policy. Its `settings` hold the hidden seed."""
        return self._standings().book.cover

    def assignment(self) -> Assignment:
        """The assignment as of the last run."""
        return stored_assignment(self.cover, self.path)

    def rows(self, *, absent: bool = False) -> list[Row]:
        """Everyone, by name. `absent` adds the worksheet's students who handed in nothing."""
        standings = self._standings()
        everyone = {**standings.by_key, **(standings.absent if absent else {})}
        for key, standing in everyone.items():
            if key not in self._rows or self._rows[key][0] is not standing:
                self._rows[key] = standing, _row(key, standing)
        return [self._rows[key][1] for key in everyone]

    def doubts(self) -> list[str]:
        """The notes that mean a grade may be wrong, or a decision was not applied."""
        standings = self._standings()
        return [*standings.doubts, *standings.decisions.ledger.conflicts]

    def last_decided(self) -> Row | None:
        """The student of the last decision that can be undone."""
        standings = self._standings()
        edits = (e for e in reversed(standings.decisions.ledger.edits) if e.can_be_undone)
        return next((self.row(e.key) for e in edits if e.key in standings.people), None)

    def row(self, key: str) -> Row:
        """One student. Like every call that takes a key, it raises KeyError for an unknown one."""
        return _row(key, self._standing(key))

    def report(self, key: str, attempt: int | None = None) -> Report | None:
        """A student's report as it stands, or one attempt's as the grader left it."""
        with self._using:
            standing = self._standing(key)
            work = _attempt(standing, attempt).work if attempt else ""
            result = standing.record.results.get(work) if attempt else standing.result
            if not (result and result.report):
                return None if attempt else standing.outline
            stored = self._folder.attempts.report(standing.record, result)
            return stored if attempt else standing.finished(stored)

    def history(self, key: str) -> Standing:
        """A student's `.attempts`, and in `.record` each one's source and trouble."""
        return self._standing(key)

    def files(self, key: str, attempt: int | None = None) -> list[File]:
        """The files of an attempt, by default the one that counts, with its zips opened."""
        standing = self._standing(key)
        chosen = _attempt(standing, attempt)
        return with_zips_opened(self._folder.attempts.files(standing.record, chosen))

    def look_alikes(self, key: str) -> list[str]:
        """The keys of the students whose programs are the same as this one's."""
        likeness = self._standing(key).result.likeness
        others = (each for each in self._standings().by_key.items() if each[0] != key)
        return [other for other, each in others if likeness and each.result.likeness == likeness]

    def decide(self, key: str, *, version: str | None = None, **cells: object) -> Row:
        """Set cells of `overrides.csv` as one decision, which is on the disk when this returns.

        The cells are `accept`, `points`, `comment`, `file`, `attempt`, `late` and the rubric's,
        each as it would be typed there, or as a number or a bool. None clears one. A `file` takes
        effect with the next run. Raises RuleError, and changes nothing, if a cell is unclear.
        """
        texts = {column: _text(column, value) for column, value in cells.items()}
        with self._changing() as standings:
            standing, cover = _among(standings, key), standings.book.cover
            if version not in (None, _row(key, standing).version):
                raise RuleError(f"{standing.name}'s work has changed since; look at it again")
            for column, text in texts.items():
                if column not in (*SETTINGS, *(RUBRIC + name for name in cover.policy.rubric)):
                    raise RuleError(f"{column!r} is not something to decide")
                if (value := value_of(column, text, cover)) and column == "attempt":
                    _attempt(standing, value)
            decisions, tokens = standings.decisions, standing.override.tokens
            rows = [row for row in decisions.rows if row.lines[0] in standing.override.lines]
            rows = rows or [Override(student=standing.name, id=standing.record.id)]
            bases = decisions.ledger.bases
            before = {token: bases[token] for token in tokens.values() if token in bases}
            decisions.add(Edit(key, changes_for(decisions, rows, texts), before))
            # Even a cell that stays the same is now about the work as it is.
            for column in texts.keys() & tokens.keys():
                bases.pop(tokens[column], None)
        return self.row(key)

    def undo(self, key: str) -> Row | None:
        """Take back the last decision that `decide` made on a student."""
        with self._changing() as standings:
            decisions = standings.decisions
            edits = (e for e in reversed(decisions.ledger.edits) if e.can_be_undone)
            if (edit := next((e for e in edits if e.key == key), None)) is None:
                return None
            back = (Change(c.student, c.id, c.column, c.after, c.before) for c in edit.changes)
            decisions.add(Edit(edit.key, tuple(back), {}, can_be_undone=False))
            decisions.ledger.bases.update(edit.bases)
            edit.can_be_undone = False
        standings = self._standings()
        return self.row(edit.key) if edit.key in standings.people else None

    def class_report(self) -> ClassReport:
        """Every report, and the notes. The first call reads them all."""
        with self._using:
            return self._standings().class_report()

    def import_file(self) -> tuple[str, bytes]:
        """The name and content of the course system's file, or else of `grades.csv`."""
        with self._changing() as standings:
            grades = standings.class_report()
        system = import_format(grades)
        return f"{system or 'grades'}.csv", gradebook(grades, system or "plain")

    def feedback_zip(self) -> bytes:
        """The pages of the grades that aren't held."""
        with self._using:
            standings = self._standings()
            return self._folder.feedback(standings, standings.class_report())[0]

    def publish(self) -> bool:
        """Bring the folder's CSV files, pages and zip up to date, unless a grader is running."""
        try:
            with self._using, self._folder.locked(briefly=True):
                self._book, self._stamps = self._folder.open(), {}
                self._folder.save(self._book, last=True)
        except FolderInUse:
            return False
        return True

    @contextmanager
    def _changing(self) -> Iterator[Standings]:
        with self._using:
            book = self._fresh_book()
            with Decisions.changing(self.path, book.cover) as decisions:
                standings = Standings(book, decisions, self._current)
                standings.note_in_ledger()
                edits = len(decisions.ledger.edits)
                yield standings
                if len(decisions.ledger.edits) > edits:
                    self._current = Standings(book, decisions, standings)
                    self._current.note_in_ledger()
            self._stamps.pop("decisions", None)

    def _standing(self, key: str) -> Standing:
        return _among(self._standings(), key)

    def _standings(self) -> Standings:
        with self._using:
            if self._is_unchanging and self._current:
                return self._current
            book = self._fresh_book()
            stamp = [_stamp(self.path / name) for name in (FILE_NAME, LEDGER)]
            if self._current is None or self._stamps.get("decisions") != stamp:
                self._current = Standings(book, Decisions(self.path, book.cover), self._current)
                self._stamps["decisions"] = stamp
            return self._current

    def _fresh_book(self) -> Book:
        # A record is replaced by renaming, which changes its folder. So does a decision, and
        # two changes in one tick of the clock look like one.
        folder = _stamp(self.path / RECORDS)
        if folder and self._stamps.get("folder") == folder:
            return self._book
        is_old = folder and time.time_ns() - folder[1] > _COARSEST_TICK_NANOSECONDS
        names = os.listdir(self.path / RECORDS) if folder else []  # noqa: PTH208
        paths = (f"{RECORDS}/{name}" for name in names if name.endswith(".json") and name[0] != ".")
        stamp = {name: _stamp(f"{self.path}/{name}") for name in paths if name != LEDGER}
        if self._stamps.get("records") != stamp:
            self._book, self._stamps = self._folder.open(), {"records": stamp}
        self._stamps["folder"] = is_old and folder
        return self._book


def _among(standings: Standings, key: str) -> Standing:
    return standings.by_key.get(key) or standings.absent[key]


def _row(key: str, standing: Standing) -> Row:
    outline, basis = standing.outline, standing.basis
    return Row(
        key,
        standing.name,
        standing.record.id,
        outline.points if outline else None,
        outline.held if outline else (),
        "" if standing.override.points is not None else standing.trouble,
        standing.late,
        standing.result.remark,
        len(standing.record.attempts),
        standing.override,
        digest(repr(basis)),
    )


def _attempt(standing: Standing, number: int | None) -> StoredAttempt:
    numbered = (each for each in standing.record.attempts if each.number == number)
    if found := next(numbered, None) if number else standing.counted:
        return found
    raise RuleError(f"{standing.name} has no attempt {number or ''}".strip())


def _text(column: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no" * (column == "late")
    if isinstance(value, float):
        return amount(value)
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


def _stamp(path: Path | str) -> tuple[int, int, int] | None:
    try:
        status = os.stat(path)  # noqa: PTH116 (a Path for each record would cost more than this)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
