"""Grades a whole class, several students at a time."""

from __future__ import annotations

import contextlib
import datetime
import os
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from fritillus import RuleError
from fritillus._decoding import source_text
from fritillus._progress import Progress, ProgressChoice
from fritillus._text import counted

from ._assignment import Assignment, AssignmentLike, as_assignment, cases
from ._core.model import Ungradable
from ._downloads.layouts import LAYOUTS, spellings
from ._downloads.roster import Roster, open_download
from ._grade import choose_program, grade_code
from ._gradebook import fingerprints
from ._gradebook.book import Book, Outcome, Task
from ._gradebook.class_report import ClassReport
from ._gradebook.look_alikes import likeness
from ._gradebook.records import Cover, Fingerprint
from ._gradebook.results_folder import ResultsFolder
from ._gradebook.summary import summarise
from ._gradebook.worksheet import read_worksheet, worksheet_text
from ._intake.programs import find_programs
from ._run.pool import Pool
from ._sandbox.choice import choose_sandbox
from ._teacher_tests import run_tests
from ._validation import Threads, checked

# Saving a large class takes a while, so it is held to a tenth of the run.
_QUICK_SAVE_SECONDS = 0.03
_WAIT_PER_SAVE = 10


class ClassRun(NamedTuple):
    """The grades, whether any of them is in doubt, and the CSV file to import."""

    reports: ClassReport
    has_doubts: bool
    gradebook: Path | None


def grade_all(
    assignment: AssignmentLike,
    path: str | os.PathLike[str],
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

    out: the folder that keeps the class's records, CSV files and pages. Only what has changed
        since its last run is graded, and its other students stay, unless `fresh` is true.
    layout: `"plain"`, `"canvas"`, `"moodle"`, `"blackboard"` or `"drive"`, in place of a guess.
    worksheet: your Moodle grading worksheet or Canvas gradebook export, to be filled in.

    A submission that can't be graded, for want of a program or a compiler, goes into
    `.ungraded` and gets no grade. Read `.notes` before you post the rest.

    >>> import pathlib, tempfile
    >>> from fritillus.grading import grade_all
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "student_01.py").write_text("print(")
    ...     reports = grade_all("lcr", folder)
    >>> print(reports["student_01"].results[0].verdict)
    compile error
    """
    return grade_class(
        as_assignment(assignment),
        Path(path),
        out=Path(out) if out else None,
        diagnose=diagnose,
        threads=threads,
        progress=progress,
        layout=layout,
        worksheet=None if worksheet is None else Path(worksheet),
        fresh=checked("fresh", fresh, bool),
    ).reports


def grade_class(
    assignment: Assignment,
    path: Path,
    *,
    out: Path | None,
    diagnose: bool,
    threads: int | None,
    progress: ProgressChoice = None,
    layout: str | None,
    worksheet: Path | None,
    fresh: bool,
) -> ClassRun:
    """What `grade_all` and the command do."""
    threads = checked("threads", threads, Threads)
    folder = ResultsFolder(out) if out else None
    with contextlib.ExitStack() as resources:
        bar = resources.enter_context(Progress(progress, "Grading", "students"))
        known = earlier.students if folder and (earlier := folder.cover()) else ()
        roster = resources.enter_context(open_download(path, layout, results=out, known=known))
        book = Book(_cover(assignment, roster, worksheet))
        if folder:
            resources.enter_context(folder.locked())
            book = folder.read(book.cover)
        if fresh and not worksheet:
            book.cover = replace(book.cover, worksheet="", worksheet_date="")
        download = fingerprints.digest(os.fsencode(path.resolve()))
        tasks = book.admit(roster, download, diagnose=diagnose, fresh=fresh)
        _check_worksheet(book, worksheet or "the worksheet of an earlier run")
        if tasks:
            # What would fail for everyone fails here, once. It also fills the threads' caches.
            choose_sandbox(assignment.sandbox)
            cases(assignment)
        total, private = len(roster.students), [path, *filter(None, (out, worksheet))]
        _grade_each(
            tasks,
            lambda task, stop: grade_student(assignment, task, private, stop),
            threads,
            book,
            folder,
            lambda left: bar.update(total - left, total),
        )
        if fresh:
            book.drop_others()
        summary = folder.save(last=True) if folder else summarise(book)
        bar.update(total, total)
    unchanged = f", of whom {total - len(tasks)} needed no grading" if len(tasks) < total else ""
    read = f"Read {counted(total, 'student')}{unchanged}. Layout: {LAYOUTS[roster.layout]}."
    grades = replace(summary.grades, notes=(read, *summary.grades.notes, *book.notes))
    gradebook = folder.to_import if folder else None
    return ClassRun(grades, bool(summary.doubts), gradebook)


def grade_student(
    assignment: Assignment, task: Task, private: Sequence[Path], stop: threading.Event
) -> Outcome:
    """One student's report, or the reason why there is none."""
    student, record = task
    try:
        candidates = find_programs(
            student.files,
            source_text,
            assignment._problem_name,
            assignment.function,
            spellings(record.chosen_file),
        )
        sources, note = choose_program(assignment, candidates, private, stop)
        report = grade_code(
            assignment, sources, record.name, note, private, stop, diagnose=record.diagnosed
        )
        return Outcome(report, likeness(sources, assignment), had_choice=bool(note))
    except Ungradable as error:
        return Outcome(trouble=str(error))
    except (OSError, RuleError) as error:
        return Outcome(trouble=str(error), is_fault=True)
    except Exception as error:  # Whatever one submission leads to, the others are graded.
        return Outcome(trouble=f"the grader failed on this submission: {error!r}", is_fault=True)


def _grade_each(
    tasks: Sequence[Task],
    grade: Callable[[Task, threading.Event], Outcome],
    threads: int | None,
    book: Book,
    folder: ResultsFolder | None,
    tell_left: Callable[[int], None],
) -> None:
    """Enter each outcome in the book, and save as they come. Only the last save is left to do."""
    left, unsaved, save_due = len(tasks), 0, 0.0
    with Pool(threads) as pool:
        try:
            tell_left(left)
            for finished in pool.finishing(lambda task: grade(task, pool.stop), tasks):
                for task, outcome in finished:
                    book.enter(task, outcome)
                    left, unsaved = left - 1, unsaved + bool(folder)
                if folder and unsaved and left and (start := time.monotonic()) >= save_due:
                    used = time.thread_time()
                    folder.save()
                    used, unsaved = time.thread_time() - used, 0
                    save_due = start + _WAIT_PER_SAVE * used * (used > _QUICK_SAVE_SECONDS)
                tell_left(left + unsaved)
        except BaseException:
            pool.stop.set()
            if folder and unsaved:
                with contextlib.suppress(OSError):  # The first error is the one to tell.
                    folder.save()
            raise


def _cover(assignment: Assignment, roster: Roster, worksheet: Path | None) -> Cover:
    text = worksheet_text(worksheet) if worksheet else ""
    if worksheet:
        read_worksheet(text, assignment.title, worksheet)
    return Cover(
        assignment._problem_name,
        assignment.title,
        round(assignment.points + sum(t.points for t in run_tests(assignment, None).cases), 2),
        assignment.late_penalty,
        Fingerprint("", fingerprints.of_assignment(assignment), fingerprints.of_grader()),
        download_notes=tuple(roster.notes),
        worksheet=text,
        worksheet_date=datetime.date.today().isoformat() if worksheet else "",
    )


def _check_worksheet(book: Book, name: object) -> None:
    if book.cover.worksheet:
        system = read_worksheet(book.cover.worksheet, book.cover.title, name).system
        if book.source in ("canvas", "moodle") and book.source != system:
            raise RuleError(f"{name} is {system.title()}'s, but this is {LAYOUTS[book.source]}")
