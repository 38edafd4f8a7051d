"""A class's results on disk: its records, and every file that is made from them."""

from __future__ import annotations

import contextlib
import errno
import functools
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from fritillus import RuleError
from fritillus._files import patiently

from .._assignment import Assignment
from .._core.report import Report
from .._output.folder import COVER, INDEX, PAGES, OutputFolder, is_our_page
from .._output.pages import student_page
from .._problems import PROBLEMS
from .._released import read_first_results
from . import feedback_zip
from .attempts import ATTEMPTS, AttemptFolder
from .book import Book
from .class_report import ClassReport
from .decisions import LEDGER, Decisions
from .fingerprints import digest
from .grade_sheets import gradebook, import_format
from .migration import cover_from_first, record_from_first
from .records import Cover, Record, decode, encode
from .standings import Standings

RECORDS = "records"
_BRIEF_LOCK = f"{RECORDS}/.brief.lock"
_SHEETS = ("grades", "canvas", "moodle")
_EDITED = (
    "{name} was edited, or written by an earlier release, so it was kept as {copy}. "
    "Corrections that are to last go in overrides.csv."
)
_DROPPED = "{name} had grades that are now dropped, so it was kept as {copy}."


class Saved(NamedTuple):
    """The grades, the notes that put any in doubt, and the CSV file to import."""

    grades: ClassReport
    doubts: list[str]
    to_import: Path


class ResultsFolder:
    """Reading needs no lock. Only its holder writes the records and the files made of them."""

    def __init__(self, path: Path) -> None:
        self.path, self.attempts = path, AttemptFolder(path)
        self._output = OutputFolder(path, self._note)
        self._notes: list[str] = []
        # By their files: the records as they are on the disk, or None if in an older form.
        self._stored: dict[str, Record | None] = {}
        self._pages: dict[str, tuple[Report, str]] = {}
        self._decisions: Decisions | None = None

    @contextlib.contextmanager
    def locked(self, *, briefly: bool = False) -> Iterator[None]:
        """Keep other graders out. They wait for a holder who says `briefly`, and for no other."""
        with contextlib.ExitStack() as turn, contextlib.ExitStack() as locks:
            if briefly or (self.path / _BRIEF_LOCK).exists():
                turn.enter_context(self._output.locked(_BRIEF_LOCK, 60))
            locks.enter_context(self._output.locked())
            if not briefly:
                turn.close()
            self._output.remove_drafts(PAGES, f"{ATTEMPTS}/*")
            with Decisions.locked(self.path):  # A decision has drafts in these.
                self._output.remove_drafts("", RECORDS)
            yield

    def cover(self) -> Cover | None:
        """What holds for the class, without reading its records."""
        path = self.path / COVER
        return decode(path, Cover, cover_from_first) if path.is_file() else None

    def read(self) -> Book | None:
        """The records, or None if there are none. Without a cover they get an empty one."""
        folder, cover = self.path, self.cover()
        book, self._stored = Book(cover or Cover(), self.attempts), {}
        upgraded = functools.partial(record_from_first, attempts=self.attempts)
        if cover is None and (first := read_first_results(folder, _rules_by_problem)):
            book.cover = cover = cover_from_first(first[0])
            book.records = {record.key: record for record in map(upgraded, first[1])}
        others = {folder / COVER, folder / LEDGER}
        for path in sorted(set((folder / RECORDS).glob("[!.]*.json")) - others):
            name = f"{RECORDS}/{path.name}"
            if record := decode(path, Record, upgraded):
                book.records[record.key] = record
                is_old = any(result.is_released for result in record.results.values())
                self._stored[name] = None if is_old else record
            elif book.rebuild(path.stem):
                book.notes.append(
                    f"{path} was damaged, and is rebuilt from the student's attempts."
                )
            else:
                book.damaged[path.stem] = (
                    f"{path} is damaged, so that student has no grade. Give their download "
                    "again, or delete the file."
                )
        self._notes = book.notes
        return book if cover or book.records or book.damaged else None

    def open(self) -> Book:
        """Like `read`, for a folder that must hold results."""
        if not self.path.exists():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(self.path))
        if not ((book := self.read()) and book.cover != Cover()):
            raise RuleError(
                f"{self.path} is not a folder of results: it has no {COVER} that can be read"
            )
        return book

    def load(self) -> ClassReport:
        """The grades as they stand."""
        book = self.open()
        grades = Standings(book, Decisions(self.path, book.cover)).class_report()
        return replace(grades, notes=(*grades.notes, *book.notes))

    def settle(self, book: Book, before_download: Cover | None = None) -> Standings:
        """The standings, once the ledger has them. A run first does this with its new cover."""
        with Decisions.changing(self.path, before_download or book.cover) as decisions:
            standings = Standings(book, decisions)
            is_before = before_download is not None
            standings.note_in_ledger(before_download=is_before, in_run=not is_before)
        self._decisions = decisions
        return standings

    def save(self, book: Book, *, last: bool = False, tell_changes: bool = False) -> Saved:
        """Change every file or, if the disk is full, none. The lock must be held."""
        self._notes = book.notes
        standings = self._settled_if_possible(book)
        grades, is_new = standings.class_report(), not (self.path / COVER).exists()
        pages = self.pages(standings, grades)
        stored = {f"{RECORDS}/{record.stem}.json": record for record in book.records.values()}
        dropped = self._stored.keys() - stored.keys()
        sheets, (ours, edited, unread) = _sheets(grades), self._old_sheets(book.cover)
        to_keep = {name: (edited[name], _EDITED) for name in sheets.keys() & edited.keys()}
        if "grades.csv" in ours and dropped:
            to_keep["grades.csv"] = ours["grades.csv"], _DROPPED
        copies = {n: self._output.free_name(n, "kept", old) for n, (old, _) in to_keep.items()}
        # The digests cover the old files too, since a run can be killed before it replaces them.
        written = {*map(digest, [*sheets.values(), *ours.values()]), *unread}
        # A page stays listed until it is gone, in case it can't be removed this time.
        gone = [name for name in book.cover.pages if name not in pages and self._is_page(name)]
        students = sorted(record.name for record in book.records.values())
        cover = replace(
            book.cover, students=(*students,), pages=(*pages, *gone), written=(*sorted(written),)
        )
        changes, zips = [], {}
        if tell_changes:
            cover = replace(cover, told=standings.told)
            changes = list(_changes(book.cover.told, cover.told, standings))
        if last:  # It takes a while, so until then there is none.
            zips[feedback_zip.FILE_NAME], notes = self.feedback(standings, grades)
            grades = replace(grades, notes=(*grades.notes, *notes))
        files: dict[str, str | bytes] = {
            **{copies[name]: old for name, (old, _) in to_keep.items()},
            **{name: encode(new) for name, new in stored.items() if self._stored.get(name) != new},
            COVER: encode(cover),
            **sheets,
            **pages,
            **zips,
            INDEX: grades._summary_page(_links_to_files(standings), changes),
        }
        self.attempts.store_released()
        outdated = [*dropped, *gone, *ours, feedback_zip.FILE_NAME]
        placed = self._output.write(files, outdated, last=last)
        book.cover, self._stored = cover, dict(stored)
        book.notes += changes
        for name, (_, why) in sorted(to_keep.items()):
            self._note(why.format(name=name, copy=self.path / copies[name]))
        if is_new:
            self._set_old_pages_aside(pages)
        if tell_changes and standings.decisions.ledger.conflicts:
            with contextlib.suppress(RuleError), Decisions.changing(self.path, cover) as decisions:
                decisions.ledger.conflicts.clear()
        return Saved(grades, standings.doubts, placed[[*sheets][-1]])

    def pages(self, standings: Standings, grades: ClassReport) -> dict[str, str]:
        """Each student's page by its file. One is made again only if its report has changed."""
        names, pages = grades._page_names, {}
        for each in standings.by_key.values():
            if (report := grades.reports.get(each.name)) is None:
                continue
            name = names[each.name]
            if name not in self._pages or self._pages[name][0] != report:
                is_adjusted = report.deductions or report.comment or report.held or report.rubric
                is_as_released = not is_adjusted and report.override is None
                page = each.result.released_page * is_as_released or student_page(report)
                self._pages[name] = report, page
            pages[name] = self._pages[name][1]
        return pages

    def feedback(self, standings: Standings, grades: ClassReport) -> tuple[bytes, list[str]]:
        """The feedback zip, and notes on it."""
        pages, names = self.pages(standings, grades), grades._page_names
        return feedback_zip.feedback_zip(standings, grades, lambda name: pages[names[name]])

    def _settled_if_possible(self, book: Book) -> Standings:
        """A slip that is saved in the overrides during a run must not cost the run's grades."""
        try:
            return self.settle(book)
        except RuleError as error:
            if self._decisions is None:
                raise
            self._decisions.doubts = [f"The overrides are as they were before this: {error}."]
            return Standings(book, self._decisions)

    def _note(self, note: str) -> None:
        self._notes += [note] if note not in self._notes else []

    def _old_sheets(
        self, cover: Cover
    ) -> tuple[dict[str, bytes], dict[str, bytes], tuple[str, ...]]:
        """The CSV files as we wrote them, the others, and the digests of any that can't be read."""
        ours: dict[str, bytes] = {}
        edited: dict[str, bytes] = {}
        is_any_unread = False
        for stem in _SHEETS:
            for path in (*self.path.glob(f"{stem}.csv"), *self.path.glob(f"{stem}.new*.csv")):
                try:
                    content = path.read_bytes()
                except PermissionError:
                    is_any_unread = True
                else:
                    (ours if digest(content) in cover.written else edited)[path.name] = content
        return ours, edited, cover.written if is_any_unread else ()

    def _is_page(self, name: str) -> bool:
        """Anyone may have changed the cover, and it must not lead to other files."""
        path = self.path / name
        return path.parent == self.path / PAGES and path.suffix == ".html" and path.exists()

    def _set_old_pages_aside(self, shown: Iterable[str]) -> None:
        """Release 0.1 left the pages of its other runs."""
        others = set((self.path / PAGES).glob("*.html")) - {self.path / n for n in shown}
        aside = self.path / f"{PAGES}.kept"
        if ours := [page for page in others if is_our_page(page)]:
            aside.mkdir(exist_ok=True)
            for page in ours:
                patiently(functools.partial(page.replace, aside / page.name))
            self._note(f"Older pages that match no grade were moved to {aside}.")


def _changes(
    before: dict[str, tuple[str, str]], now: dict[str, tuple[str, str]], standings: Standings
) -> Iterator[str]:
    # Whoever had only a row of the worksheet has a record of their own once they hand in.
    people = standings.people
    by_name = {
        name: grade
        for key, (_, grade) in zip(standings.by_key, now.values(), strict=True)
        for name in (*people[key].names, people[key].name)
    }
    for stem, (name, old) in before.items():
        name, new = now.get(stem, (name, by_name.get(name, "removed")))
        if new != old:
            yield f"{name}: {old} -> {new}"


def _links_to_files(standings: Standings) -> dict[str, dict[int, dict[str, str]]]:
    return {
        each.name: {
            a.number: {
                "link": quote(f"{ATTEMPTS}/{each.record.stem}/{a.archive}"),
                "source": a.source,
            }
            for a in each.record.attempts
            if a.archive
        }
        for each in standings.by_key.values()
    }


def _sheets(grades: ClassReport) -> dict[str, bytes]:
    sheets = {"grades.csv": gradebook(grades, "plain")}
    if system := import_format(grades):
        sheets[f"{system}.csv"] = gradebook(grades, system)
    return sheets


def _rules_by_problem() -> dict[str, list[str]]:
    return {name: list(Assignment(name)._all_weights()) for name in PROBLEMS}
