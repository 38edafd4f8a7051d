"""Grades one submission."""

from __future__ import annotations

import contextlib
import errno
import os
import shlex
import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from fritillus import RuleError
from fritillus._decoding import file_text, source_text

from ._assignment import Assignment, AssignmentLike, as_assignment, cases
from ._core.judge import Judge
from ._core.model import MissingLibrary, Ungradable
from ._core.report import Report
from ._core.scoring import report_on
from ._intake.choosing import best_program
from ._intake.files import folder_files
from ._intake.programs import find_programs
from ._run.code import Command, Sources
from ._run.program import Program
from ._run.runner import Limits
from ._sandbox.choice import choose_sandbox
from ._sandbox.commands import read_command
from ._teacher_tests import run_tests

SubmissionLike: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


def grade(
    assignment: AssignmentLike, submission: SubmissionLike, *, diagnose: bool = True
) -> Report:
    """Run a submission on every case and, if it fails, work out why.

    `submission` is a file, `"file.py:function"`, one student's folder or zip, or a
    command as a list. A missing compiler raises OSError, and a submission with no
    program in it RuleError: neither is a grade.

    >>> import pathlib, tempfile
    >>> from fritillus.grading import grade
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder, "solution.py")
    ...     _ = file.write_text("for _ in range(5): print('none')")
    ...     report = grade("scripta", file)
    >>> report.points, report.counterexample.actual.split()[0]
    (4.68, 'none')
    """
    try:
        return grade_named(as_assignment(assignment), submission, diagnose=diagnose)
    except MissingLibrary:
        raise
    except Ungradable as error:
        raise RuleError(str(error)) from error


def grade_named(assignment: Assignment, submission: SubmissionLike, *, diagnose: bool) -> Report:
    """Like `grade`, but work that can't be graded raises `Ungradable`."""
    code, note, private = code_of(assignment, submission)
    name = submission_name(submission)
    report = grade_code(assignment, code, name, note, private, diagnose=diagnose)
    return report._with_rubric(assignment.rubric)


def grade_code(
    assignment: Assignment,
    code: Sources | Command,
    student: str,
    note: str = "",
    private: Sequence[Path] = (),
    stop: threading.Event | None = None,
    *,
    diagnose: bool,
) -> Report:
    """Build and grade one program. The `note` on how it was chosen goes in the report."""
    with contextlib.closing(build_program(assignment, code, private, stop)) as program:
        tested = run_tests(assignment, code, private, stop)
        judge, named = Judge(assignment._problem, program, assignment), cases(assignment)
        results = [*map(judge.check, named), *tested.results]
        scored = [*named, *tested.cases]
        report = report_on(judge, student, scored, results, diagnose=diagnose, identity=repr(code))
    report = replace(report, held=(*report.held, *tested.doubts))
    return replace(report, notes=(note, *report.notes)) if note else report


def choose_program(
    assignment: Assignment,
    candidates: Sequence[Sources],
    private: Sequence[Path] = (),
    stop: threading.Event | None = None,
) -> tuple[Sources, str]:
    """The one to grade and, if there was a choice, a note that says so."""
    if len(candidates) == 1 and not candidates[0].unread:
        return candidates[0], ""
    from ._gradebook.look_alikes import is_stub

    visible = _visible(assignment)
    return best_program(
        candidates,
        lambda sources: grade_code(visible, sources, "", "", private, stop, diagnose=False),
        _starters(assignment),
        # Only the named cases are known to need more than a few lines.
        lambda sources: bool(assignment.points) and is_stub(sources, assignment),
        "visible cases" if assignment.points else "tests",
    )


def build_program(
    assignment: Assignment,
    code: Sources | Command,
    private: Sequence[Path] = (),
    stop: threading.Event | None = None,
) -> Program:
    """Build code to run as the assignment says. It can't see `private`, or the assignment."""
    return Program(
        code,
        Limits(assignment.time_limit, assignment.memory_limit, assignment.output_limit),
        choose_sandbox(assignment.sandbox),
        input_file=assignment.input_file,
        private=[*private, *assignment._own_files],
        stop=stop,
    )


def open_program(assignment: Assignment, submission: SubmissionLike) -> Program:
    """Build what the user named as a submission."""
    code, _, private = code_of(assignment, submission)
    return build_program(assignment, code, private)


def code_of(
    assignment: Assignment, submission: SubmissionLike
) -> tuple[Sources | Command, str, list[Path]]:
    """What to run, a note on how it was chosen, and the folders that it must not see."""
    if isinstance(submission, str | os.PathLike):
        path, function = _path_and_function(os.fspath(submission))
        function = function or assignment.function
        candidates = find_programs(
            folder_files(path), source_text, assignment._problem_name, function
        )
        private = [path.resolve().parent]
        return *choose_program(assignment, candidates, private), private
    if not isinstance(submission, list | tuple):
        raise TypeError(f"a submission is a path or a command, not {type(submission).__name__}")
    if not submission:
        raise RuleError("the command is empty")
    words = [os.fspath(word) for word in submission]
    return read_command(words, withheld=assignment._own_files), "", []


def split_command(line: str) -> list[str]:
    """The words of a command line. No shell is involved."""
    try:
        return shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
    except ValueError as error:
        raise RuleError(f"the command can't be read: {error}") from None


def submission_name(submission: SubmissionLike) -> str:
    """What to call a submission in its report."""
    if isinstance(submission, str | os.PathLike):
        return Path(submission).resolve().name
    return " ".join(Path(word).name or os.fspath(word) for word in submission)


def _starters(assignment: Assignment) -> list[str]:
    """The texts of the starter files, as `init` writes them and as the teacher has left them."""
    from ._problems.texts import STARTERS, starters

    folder = assignment._path and assignment._path.parent / STARTERS
    own = folder_files(folder) if folder and folder.is_dir() else ()
    given = starters(assignment._problem, assignment).values()
    return [*given, *(file_text(file.read()) for file in own)]


def _visible(assignment: Assignment) -> Assignment:
    hidden = {own["name"] for own in assignment.extra_cases if own.get("hidden")}
    weights = {name: weight for name, weight in assignment.weights.items() if name not in hidden}
    return replace(
        assignment,
        hidden_seed=None,
        tests=None if assignment.points else assignment.tests,
        extra_cases=[own for own in assignment.extra_cases if own["name"] not in hidden],
        weights={} if all(case.hidden for case in cases(assignment)) else weights,
    )


def _path_and_function(text: str) -> tuple[Path, str | None]:
    if Path(text).exists():
        return Path(text), None
    file, _, function = text.rpartition(":")
    if not (file and function.isidentifier()):
        file = text
    if not Path(file).exists():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), file)
    return Path(file), function
