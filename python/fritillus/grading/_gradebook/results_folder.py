"""A class's results on disk: its records, and every file that is made from them."""

from __future__ import annotations

import contextlib
import errno
import functools
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import filelock

from fritillus import RuleError
from fritillus._files import patiently

from .._assignment import Assignment
from .._core.report import Report
from .._output.folder import INDEX, PAGES, OutputFolder, file_stem
from .._output.pages import student_page
from .._problems import PROBLEMS
from .._released import read_first_results
from . import overrides
from .book import Book
from .class_report import ClassReport
from .fingerprints import digest
from .grade_sheets import gradebook, import_format
from .records import CONVERTER, Cover, Record, decode, encode
from .summary import Summary, summarise

RECORDS = "records"
COVER = f"{RECORDS}/class.json"
_SHEETS = ("grades", "canvas", "moodle")
_EDITED = (
    "{name} was edited, or written by an earlier release, so it was kept as {copy}. "
    "Corrections that are to last go in overrides.csv."
)
_DROPPED = "{name} had grades that are now dropped, so it was kept as {copy}."


class ResultsFolder:
    """`to_import` is where the last CSV file went: the school system's, or else `grades.csv`."""

    def __init__(self, path: Path) -> None:
        self.path, self.to_import = path, path / "grades.csv"
        self._output = OutputFolder(path, self._note)
        # Each stored record with its file, and each page's report, as they are on the disk.
        self._stored: dict[str, tuple[str, Record]] = {}
        self._shown: dict[str, Report] = {}

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other graders out. The system lets go of the lock however this process ends."""
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = filelock.FileLock(self.path / ".lock").acquire(timeout=0.5)
        except filelock.Timeout:
            message = f"another grader is writing to {self.path}; wait until it ends"
            raise RuleError(message) from None
        with lock:
            self._output.remove_drafts(RECORDS, PAGES)
            yield

    def cover(self) -> Cover | None:
        """What holds for the class, without reading its records."""
        return decode(self.path / COVER, Cover) if (self.path / COVER).is_file() else None

    def read(self, wanted: Cover | None = None) -> Book:
        """The book that `save` will write. For a run, `wanted` is the cover of its assignment."""
        folder, cover, records, notes = self.path, self.cover(), {}, []
        if cover is None and (first := read_first_results(folder, _rules_by_problem)):
            cover, listed = CONVERTER.structure(first, tuple[Cover, list[Record]])
            records = {record.key: record for record in listed}
        if wanted and cover:
            if cover.problem not in ("", wanted.problem):
                raise RuleError(
                    f"{folder} holds grades for {cover.problem}, not {wanted.problem}; "
                    "choose another folder for results"
                )
            kept = (
                "pages",
                "written",
                *(() if wanted.worksheet else ("worksheet", "worksheet_date")),
            )
            cover = replace(wanted, **{name: getattr(cover, name) for name in kept})
        cover = cover or wanted
        if cover is None:
            if not folder.exists():
                raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(folder))
            raise RuleError(
                f"{folder} is not a folder of results: it has no {COVER} that can be read"
            )
        for path in sorted(set((folder / RECORDS).glob("[!.]*.json")) - {folder / COVER}):
            if record := decode(path, Record):
                records[record.key] = record
                self._stored[record.key] = (f"{RECORDS}/{path.name}", record)
            else:
                notes.append(f"{path} is damaged, so that student's work must be graded again.")
        self._book = Book(cover, records, overrides.read_overrides(folder, cover.max_points), notes)
        return self._book

    def save(self, *, last: bool = False) -> Summary:
        """Change every file or, if the disk is full, none. The lock must be held."""
        book, summary = self._book, summarise(self._book)
        is_new, names = not (self.path / COVER).exists(), summary.grades._page_names
        shown = {names[report.student]: report for report in summary.grades}
        pages = {
            name: summary.pages.get(report.student) or student_page(report)
            for name, report in shown.items()
            if self._shown.get(name) != report
        }
        stored = {key: (self._file(record), record) for key, record in book.records.items()}
        dropped = dict(entry for key, entry in self._stored.items() if key not in stored)
        sheets, (ours, edited, unread) = _sheets(summary.grades), self._old_sheets()
        to_keep = {name: (edited[name], _EDITED) for name in sheets.keys() & edited.keys()}
        if "grades.csv" in ours and any(record.report for record in dropped.values()):
            to_keep["grades.csv"] = ours["grades.csv"], _DROPPED
        copies = {n: self._output.free_name(n, "kept", old) for n, (old, _) in to_keep.items()}
        # The digests cover the old files too, since a run can be killed before it replaces them.
        written = {*map(digest, [*sheets.values(), *ours.values()]), *unread}
        # A page stays listed until it is gone, in case it can't be removed this time.
        gone = [name for name in book.cover.pages if name not in shown and self._is_page(name)]
        students = sorted(record.name for record in book.records.values())
        cover = replace(
            book.cover, students=(*students,), pages=(*shown, *gone), written=(*sorted(written),)
        )
        changed = (entry for key, entry in stored.items() if self._stored.get(key) != entry)
        files: dict[str, str | bytes] = {
            **{copies[name]: old for name, (old, _) in to_keep.items()},
            **{name: encode(record) for name, record in changed},
            COVER: encode(cover),
            **sheets,
            **pages,
            INDEX: summary.grades._summary_page(),
        }
        placed = self._output.write(files, [*dropped, *gone, *ours], last=last)
        book.cover, self._stored, self.to_import = cover, stored, placed[[*sheets][-1]]
        self._shown = {
            name: each for name, each in shown.items() if name not in self._output.in_use
        }
        for name, (_, why) in sorted(to_keep.items()):
            self._note(why.format(name=name, copy=self.path / copies[name]))
        if is_new:
            self._move_in(shown)
        return summary

    def _note(self, note: str) -> None:
        self._book.notes += [note] if note not in self._book.notes else []

    def _file(self, record: Record) -> str:
        if record.key in self._stored:
            return self._stored[record.key][0]
        return f"{RECORDS}/{file_stem(record.name)}-{digest(record.key)[:10]}.json"

    def _old_sheets(self) -> tuple[dict[str, bytes], dict[str, bytes], tuple[str, ...]]:
        """The CSV files as we wrote them, the others, and the digests of any that can't be read."""
        ours: dict[str, bytes] = {}
        edited: dict[str, bytes] = {}
        written, is_any_unread = self._book.cover.written, False
        for stem in _SHEETS:
            for path in (*self.path.glob(f"{stem}.csv"), *self.path.glob(f"{stem}.new*.csv")):
                try:
                    content = path.read_bytes()
                except PermissionError:
                    is_any_unread = True
                else:
                    (ours if digest(content) in written else edited)[path.name] = content
        return ours, edited, written if is_any_unread else ()

    def _is_page(self, name: str) -> bool:
        """Anyone may have changed the cover, and it must not lead to other files."""
        path = self.path / name
        return path.parent == self.path / PAGES and path.suffix == ".html" and path.exists()

    def _move_in(self, shown: Iterable[str]) -> None:
        """Start the overrides, and set aside the pages of an earlier release's other runs."""
        with contextlib.suppress(OSError), (self.path / overrides.FILE_NAME).open("xb") as file:
            file.write(overrides.BLANK)
        others = set((self.path / PAGES).glob("*.html")) - {self.path / n for n in shown}
        aside = self.path / f"{PAGES}.kept"
        if ours := [page for page in others if b"Graded by Fritillus" in page.read_bytes()]:
            aside.mkdir(exist_ok=True)
            for page in ours:
                patiently(functools.partial(page.replace, aside / page.name))
            self._note(f"Older pages that match no grade were moved to {aside}.")


def _sheets(grades: ClassReport) -> dict[str, bytes]:
    sheets = {"grades.csv": gradebook(grades, "plain")}
    if system := import_format(grades):
        sheets[f"{system}.csv"] = gradebook(grades, system)
    return sheets


def _rules_by_problem() -> dict[str, list[str]]:
    return {name: list(Assignment(name)._all_weights()) for name in PROBLEMS}
