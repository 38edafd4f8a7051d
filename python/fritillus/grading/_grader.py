"""Grades one submission."""

from __future__ import annotations

import contextlib
import errno
import os
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from fritillus import RuleError

from . import _diagnosis
from ._assignment import Assignment, AssignmentLike, as_assignment
from ._cases import cases
from ._intake.files import folder_files
from ._intake.sources import find_program
from ._judge import Judge
from ._reports import Report, rule_scores
from ._running.program import Program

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
    (0.0, 'none')
    """
    with contextlib.closing(open_program(as_assignment(assignment), submission)) as program:
        return grade_program(program, submission_name(submission), diagnose=diagnose)


def grade_program(program: Program, student: str, *, diagnose: bool) -> Report:
    """Grade a program that is ready to run."""
    judge, all_cases = Judge(program), cases(program.assignment)
    results = tuple(judge.check(case) for case in all_cases)
    mistakes, example = _diagnosis.diagnose(judge, results) if diagnose else ([], None)
    return Report(
        student=student,
        title=program.assignment.title,
        language=program.language,
        sandbox=program.isolation,
        rules=rule_scores(all_cases, results),
        results=results,
        diagnosis=tuple(mistakes),
        counterexample=example,
        file=program.file,
    )


def open_program(assignment: Assignment, submission: SubmissionLike) -> Program:
    """Build what the user named as a submission."""
    if isinstance(submission, str | os.PathLike):
        path, function = _path_and_function(os.fspath(submission))
        function = function or assignment.function
        sources = find_program(folder_files(path), assignment.problem, function)
        return Program(assignment, sources, private=[path.resolve().parent])
    if not isinstance(submission, list | tuple):
        raise TypeError(f"a submission is a path or a command, not {type(submission).__name__}")
    if not submission:
        raise RuleError("the command is empty")
    return Program(assignment, [os.fspath(word) for word in submission])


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


def _path_and_function(text: str) -> tuple[Path, str | None]:
    if Path(text).exists():
        return Path(text), None
    file, _, function = text.rpartition(":")
    if not (file and function.isidentifier()):
        file = text
    if not Path(file).exists():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), file)
    return Path(file), function
