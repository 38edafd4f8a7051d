"""Decides whose fault a failed test is: the student's, the teacher's, or not clearly either's."""

from __future__ import annotations

import enum
from types import ModuleType

import pytest

from .._live.bridge import StudentsTraceback
from .submission import Submission


class Blame(enum.Enum):
    STUDENT = enum.auto()
    TEST = enum.auto()
    UNCLEAR = enum.auto()


def blame_for(error: BaseException, *, has_run: bool, has_answers: bool, text: str | None) -> Blame:
    """`has_run` says that the test has used the submission, and `has_answers` that it got values.

    An error in the test's own code may come of such a value: a None where a list was due, say.
    But `text`, the program's source or output, is a string whatever the student wrote.
    """
    if isinstance(error.__cause__, StudentsTraceback):
        return Blame.STUDENT
    if isinstance(error, AssertionError | pytest.fail.Exception):
        return Blame.STUDENT if has_run else Blame.TEST
    owner = getattr(error, "obj", None) if isinstance(error, AttributeError) else None
    is_the_tests = (
        isinstance(error, NameError | ImportError | OSError | pytest.UsageError)
        or type(owner) in (Submission, ModuleType)
        or (isinstance(error, TypeError) and str(error).startswith("Submission."))
        or (text is not None and (owner is text or str(error) == "'str' object is not callable"))
    )
    return Blame.TEST if is_the_tests or not has_answers else Blame.UNCLEAR


def described(raised: pytest.ExceptionInfo[BaseException], item: pytest.Item) -> str:
    """The error, with its last line in the test's file."""
    lines = [entry.lineno + 1 for entry in raised.traceback if entry.path == item.path]
    place = f", line {lines[-1]}" if lines else ""
    if isinstance(raised.value, pytest.FixtureLookupError):
        return f"{item.path.name}: there is no fixture named {raised.value.argname}"
    return f"{item.path.name}{place}: {raised.exconly().splitlines()[0][:200]}"
