"""Grades a whole class, several students at a time."""

from __future__ import annotations

import contextlib
import datetime
import os
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from fritillus import RuleError
from fritillus._decoding import file_text, source_text
from fritillus._progress import Progress, ProgressChoice
from fritillus._text import counted

from ._assignment import Assignment, AssignmentLike, as_assignment, cases
from ._core.model import Ungradable
from ._core.report import Report
from ._downloads.layouts import LAYOUTS, spellings
from ._downloads.roster import open_download
from ._grade import choose_program, grade_code
from ._gradebook import fingerprints, jobs
from ._gradebook.attempts import AttemptFolder, file_in_memory
from ._gradebook.book import Book, Download, Task
from ._gradebook.class_report import ClassReport
from ._gradebook.decisions import Decisions
from ._gradebook.lateness import policy_of
from ._gradebook.look_alikes import likeness
from ._gradebook.marking import Marking
from ._gradebook.records import Cover, Result
from ._gradebook.results_folder import ResultsFolder, Saved
from ._gradebook.standings import Standings, take_worksheets_times
from ._gradebook.worksheet import read_worksheet
from ._intake.choosing import STARTERS_BESIDE
from ._intake.files import File, without_txt
from ._intake.programs import find_programs
from ._run.code import Sources
from ._run.pool import Pool
from ._sandbox.choice import choose_sandbox
from ._teacher_tests import BrokenTests, run_tests
from ._validation import Threads, checked

# Saving a large class takes a while, so it is held to a twentieth of the run.
_WAIT_PER_SAVE = 20


class ClassRun(NamedTuple):
    """The grades, whether any of them is in doubt, and the CSV file to import, in their folder."""

    reports: ClassReport
    has_doubts: bool
    gradebook: Path


def grade_all(
    assignment: AssignmentLike,
    path: str | os.PathLike[str] | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    diagnose: bool = True,
    threads: int | None = None,
    progress: ProgressChoice = None,
    layout: str | None = None,
    worksheet: str | os.PathLike[str] | None = None,
    fresh: bool = False,
) -> ClassReport:
    """Grade every student in a folder, or in a zip from Canvas, Moodle or anywhere else.

    A submission that can't be graded, for want of a program or a compiler, goes into
    `.ungraded` and gets no grade. Those in `.held` wait for you. Read `.notes` before you post
    the rest.

    Args:
        path: the download. With none, the attempts in `out` are graded on the assignment as it
            now is.
        out: the folder that keeps every attempt, with the CSV files and pages. Only what has
            changed since its last run is graded, and its other students stay.
        diagnose: if false, only score.
        layout: `"plain"`, `"canvas"`, `"moodle"`, `"blackboard"`, `"brightspace"`, `"schoology"`,
            `"gradescope"` or `"drive"`, in place of a guess.
        worksheet: your Moodle grading worksheet or Canvas gradebook export.
        fresh: regrade the download's students, and drop everyone else.

    >>> import pathlib, tempfile
    >>> from fritillus.grading import grade_all
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "student_01.py").write_text("print(")
    ...     reports = grade_all("lcr", folder)
    >>> print(reports["student_01"].results[0].verdict)
    compile error
    """
    if path is None and not out:
        raise TypeError("give the path of a download, or the out of grades to do again")
    with contextlib.ExitStack() as resources:
        return grade_class(
            as_assignment(assignment),
            None if path is None else Path(path),
            out=Path(out or resources.enter_context(tempfile.TemporaryDirectory())),
            is_kept=bool(out),
            diagnose=diagnose,
            threads=threads,
            progress=progress,
            layout=layout,
            worksheet=None if worksheet is None else Path(worksheet),
            fresh=checked("fresh", fresh, bool),
        ).reports


def grade_class(
    assignment: Assignment,
    path: Path | None,
    *,
    out: Path | None,
    is_kept: bool = True,
    diagnose: bool = True,
    threads: int | None = None,
    progress: ProgressChoice = None,
    layout: str | None = None,
    worksheet: Path | None = None,
    fresh: bool = False,
    forget: bool = False,
) -> ClassRun:
    """What `grade_all` and the command do. Without `out`, the assignment's own folder is found."""
    threads = checked("threads", threads, Threads)
    if path and not out and jobs.is_results(path):
        path, out = None, path
    with contextlib.ExitStack() as resources:
        bar = resources.enter_context(Progress(progress, "Grading", "students"))
        download = None
        if path:
            earlier = ResultsFolder(out or Path(jobs.DEFAULT)).cover() or Cover()
            opened = open_download(path, layout, results=out, known=earlier.students)
            download = Download(path, resources.enter_context(opened))
        wanted = _cover(assignment, download, worksheet)
        folder = ResultsFolder(out or jobs.default_folder(wanted, download))
        _check_folder(folder, wanted, download)
        resources.enter_context(folder.locked())
        _check_folder(folder, wanted, download)  # Another run may have ended in between.
        book = _opened(folder, wanted)
        if download and forget:
            book.forget(download)
            download = None
        if download:
            book.admit(download, fresh=fresh)
        if fresh and download and not worksheet:
            _drop_an_unfit_worksheet(book)
        _check_worksheet(book, worksheet or "the worksheet of an earlier run")
        take_worksheets_times(book)
        overrides = Standings(book, Decisions(folder.path, book.cover)).overrides
        tasks = list(book.tasks(overrides, diagnose=diagnose, fresh=fresh))
        if tasks:
            # What would fail for everyone fails here, once. It also fills the threads' caches.
            choose_sandbox(assignment.sandbox)
            cases(assignment)
        graded = {task.record.key for task in tasks}
        total = len(book.given | graded) if download else len(book.records)
        private = [folder.path, *filter(None, (path, worksheet))]
        _grade_each(
            tasks,
            lambda task, stop: grade_student(assignment, task, folder.attempts, private, stop),
            threads,
            book,
            folder if is_kept else None,
            lambda left: bar.update(total - left, total),
        )
        if fresh and download:
            book.drop_others()
        if is_kept:
            saved = folder.save(book, last=True, tell_changes=True)
        else:
            saved = Saved(folder.settle(book).class_report(), [], folder.path)
        bar.update(total, total)
    asked = book.given if download else book.records.keys()
    skipped = len(asked - graded)
    unchanged = f", of whom {skipped} needed no grading" if skipped else ""
    read = f"Read {counted(len(asked), 'student')}{unchanged}."
    read += f" Layout: {LAYOUTS[download.roster.layout].title}." if download else ""
    grades = replace(saved.grades, notes=(read, *saved.grades.notes, *book.notes))
    return ClassRun(grades, bool(saved.doubts), saved.to_import)


def grade_student(
    assignment: Assignment,
    task: Task,
    attempts: AttemptFolder,
    private: Sequence[Path],
    stop: threading.Event,
) -> tuple[Result, Report | None]:
    """One attempt's report, or a result with the reason why there is none."""
    record, attempt, result, needs_file = task
    try:
        if attempt.refusal:
            raise Ungradable(attempt.refusal)
        files = attempts.files(record, attempt)
        candidates = _programs(assignment, files, result.chosen_file, needs_file)
        sources, note = choose_program(assignment, candidates, private, stop)
        report = grade_code(
            assignment, sources, record.name, note, private, stop, diagnose=result.diagnosed
        )
        alike = likeness(sources, assignment)
        had_choice = bool(note) and STARTERS_BESIDE not in note
        return replace(result, likeness=alike, had_choice=had_choice), report
    except BrokenTests:
        raise
    except Ungradable as error:
        return replace(result, trouble=str(error)), None
    except (OSError, RuleError) as error:
        return replace(result, trouble=str(error), is_fault=True), None
    except Exception as error:  # Whatever one submission leads to, the others are graded.
        trouble = f"the grader failed on this submission: {error!r}"
        return replace(result, trouble=trouble, is_fault=True), None


def try_mend(
    marking: Marking, key: str, mends: Mapping[str, str], attempt: int | None = None
) -> Report:
    """The report that an attempt would get with these texts in its files. Nothing is stored."""
    assignment, row, private = marking.assignment(), marking.row(key), [marking.path]
    files = {str(without_txt(file.name)): file for file in marking.files(key, attempt)}
    for name, text in mends.items():
        mended = file_in_memory(name, text.encode(errors="replace"))
        if str(without_txt(mended.name)) not in files:
            raise RuleError(f"{row.name} handed in no file named {name}")
        files[str(without_txt(mended.name))] = mended
    try:
        candidates = _programs(assignment, [*files.values()], row.override.file, is_needed=False)
        sources, note = choose_program(assignment, candidates, private)
        return grade_code(assignment, sources, row.name, note, private, diagnose=True)
    except Ungradable as error:
        raise RuleError(str(error)) from error


def _programs(
    assignment: Assignment, files: list[File], chosen: str, is_needed: bool
) -> list[Sources]:
    """The teacher's `chosen` file or, if this attempt lacks it and may, every candidate."""
    try:
        return find_programs(
            files, source_text, assignment._problem_name, assignment.function, spellings(chosen)
        )
    except Ungradable:
        if is_needed or not chosen:
            raise
    return _programs(assignment, files, "", is_needed)


def _grade_each(
    tasks: Sequence[Task],
    grade: Callable[[Task, threading.Event], tuple[Result, Report | None]],
    threads: int | None,
    book: Book,
    folder: ResultsFolder | None,
    tell_left: Callable[[int], None],
) -> None:
    """Enter each outcome in the book, and save as they come. Only the last save is left to do."""
    left, unsaved, save_due = Counter(task.record.key for task in tasks), set(), 0.0

    def attempted(task: Task) -> tuple[Result, Report | None] | BrokenTests:
        try:
            return grade(task, pool.stop)
        except BrokenTests as error:  # Whatever finished with it is entered first.
            return error

    with Pool(threads) as pool:
        try:
            tell_left(len(left))
            for finished in pool.finishing(attempted, tasks):
                for task, outcome in sorted(finished, key=lambda f: isinstance(f[1], BrokenTests)):
                    if isinstance(outcome, BrokenTests):
                        raise outcome
                    book.enter(task, *outcome)
                    left -= Counter([task.record.key])
                    unsaved |= {task.record.key} if folder else set()
                if folder and unsaved and left and (start := time.monotonic()) >= save_due:
                    used = time.thread_time()
                    folder.save(book)
                    used, unsaved = time.thread_time() - used, set()
                    save_due = start + _WAIT_PER_SAVE * used
                tell_left(len(left.keys() | unsaved))
        except BaseException:
            pool.stop.set()
            if folder and unsaved:
                with contextlib.suppress(OSError):  # The first error is the one to tell.
                    folder.save(book)
            raise


def _cover(assignment: Assignment, download: Download | None, worksheet: Path | None) -> Cover:
    text = file_text(worksheet.read_bytes()) if worksheet else ""
    if worksheet:
        read_worksheet(text, assignment.title, worksheet)
    others = [
        *(test.points for test in run_tests(assignment, None).cases),
        *assignment.rubric.values(),
    ]
    return Cover(
        assignment._problem_name,
        assignment.title,
        round(assignment.points + sum(others), 2),
        policy_of(assignment),
        fingerprints.digest(fingerprints.of_assignment(assignment), fingerprints.of_grader()),
        jobs.settings_of(assignment),
        str(assignment._path or ""),
        download_notes=tuple(download.roster.notes) if download else (),
        worksheet=text,
        worksheet_date=datetime.date.today().isoformat() if worksheet else "",
    )


def _check_folder(folder: ResultsFolder, wanted: Cover, download: Download | None) -> None:
    if reason := jobs.objection(folder.path, wanted, download):
        raise RuleError(f"{folder.path} {reason}; choose another folder for results")
    if download is None and not jobs.is_results(folder.path) and not folder.read():
        folder.open()


def _opened(folder: ResultsFolder, wanted: Cover) -> Book:
    """The book under its new cover. Decisions made since the last run are about it as it was."""
    book = folder.read() or Book(Cover(), folder.attempts)
    book.forget_lost_reports()
    old = book.cover = book.cover if book.cover != Cover() else replace(wanted, worksheet="")
    told = folder.settle(book, before_download=wanted).told
    kept = ["pages", "written"]
    if not wanted.worksheet:
        kept += ["worksheet", "worksheet_date", "is_worksheet_released"]
    book.cover = replace(
        wanted,
        relative_file=jobs.relative_file(wanted.file, folder.path),
        told=old.told if old.settings else told,
        **{name: getattr(old, name) for name in kept},
    )
    return book


def _check_worksheet(book: Book, name: object) -> None:
    if book.cover.worksheet:
        system = read_worksheet(book.cover.worksheet, book.cover.title, name).system
        if book.source in ("canvas", "moodle") and book.source != system:
            download = LAYOUTS[book.source].title
            raise RuleError(f"{name} is {system.title()}'s, but this is {download}")


def _drop_an_unfit_worksheet(book: Book) -> None:
    """A fresh start may be in another course system."""
    try:
        _check_worksheet(book, "it")
    except RuleError as error:
        book.cover = replace(
            book.cover, worksheet="", worksheet_date="", is_worksheet_released=False
        )
        book.notes.append(f"The earlier worksheet is no longer used, since {error}.")
