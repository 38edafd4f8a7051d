"""What a results folder stores, as JSON: a record for each student, and a cover for the class."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import cattrs

from fritillus import RuleError
from fritillus._files import patiently

from .._downloads.roster import Student

FORMAT_VERSION = 2
CONVERTER = cattrs.Converter()
_Stored = TypeVar("_Stored")


@dataclass(frozen=True)
class Timing:
    """What a course system says of when work came. `days` is 0 if it doesn't say how late.

    `extended` work has a deadline of its own, so the assignment's doesn't apply.
    """

    time: str = ""
    late: bool | None = None
    days: int = 0
    extended: bool = False


@dataclass(frozen=True)
class StoredAttempt:
    """`work` is a digest of the files, and `order` is the course system's, or 0.

    `archive` names their zip. There is none for files with a `refusal`, or of an earlier release.
    """

    number: int
    work: str
    order: int = 0
    timing: Timing = Timing()
    source: str = ""
    prefix: str = ""
    archive: str = ""
    refusal: str = ""


@dataclass(frozen=True)
class Result:
    """How some work was graded, with enough of its report to work out a grade.

    `report` names that file. Without one, `trouble` says why; with one, why it is out of date.
    """

    fingerprint: str = ""
    chosen_file: str = ""
    diagnosed: bool = False
    trouble: str = ""
    # Whether the trouble is the machine's, and so no fault of the work.
    is_fault: bool = False
    had_choice: bool = False
    likeness: str = ""
    report: str = ""
    earned: float = 0
    max_points: float = 0
    deducted: tuple[float, ...] = ()
    held: tuple[str, ...] = ()
    file: str = ""
    remark: str = ""
    is_released: bool = False
    # Release 0.1 stored no report, so its page is all that explains such a grade.
    released_page: str = ""


@dataclass(frozen=True)
class Record:
    """One student's attempts, the oldest first, and the result for each one's `work`."""

    key: str
    name: str
    id: str = ""
    # The name of this record's file, and of the folder of its attempts.
    stem: str = ""
    layout: str = "plain"
    # A digest of the last download's path, and the names that the student's files had in it.
    download: str = ""
    entries: tuple[str, ...] = ()
    attempts: tuple[StoredAttempt, ...] = ()
    results: dict[str, Result] = field(default_factory=dict)
    # What each download held for this student when it was last read.
    seen: dict[str, str] = field(default_factory=dict)
    # From an earlier release: the digests of older work, and the points that it gave.
    replaced: tuple[str, ...] = ()
    released_points: float | None = None

    @property
    def student(self) -> Student:
        """Who this is."""
        return Student(self.name, self.id)


@dataclass(frozen=True)
class Policy:
    """The assignment's settings that apply to stored results, and need no program to be run."""

    late_penalty: float = 0
    late_per_day: float = 0
    due: str = ""
    attempt: str = "latest"
    rubric: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Cover:
    """What holds for the whole class, as of the last run."""

    problem: str = ""
    title: str = ""
    max_points: float = 0
    policy: Policy = field(default_factory=Policy)
    fingerprint: str = ""
    # The assignment's arguments, and its file: in full, and from the folder, in case both move.
    settings: dict[str, Any] = field(default_factory=dict)
    file: str = ""
    relative_file: str = ""
    students: tuple[str, ...] = ()
    download_notes: tuple[str, ...] = ()
    worksheet: str = ""
    worksheet_date: str = ""
    # Whether an earlier release was given the worksheet, and so has written over its grades.
    is_worksheet_released: bool = False
    # By key, each student's name and grade as the last finished run gave them.
    told: dict[str, tuple[str, str]] = field(default_factory=dict)
    # The pages that were written, and the digests that tell our CSV files from edited ones.
    pages: tuple[str, ...] = ()
    written: tuple[str, ...] = ()


def encode(stored: object) -> bytes:
    """The file's content."""
    data = {"version": FORMAT_VERSION, **CONVERTER.unstructure(stored)}
    return json.dumps(data).encode() + b"\n"


def decode(
    path: Path, kind: type[_Stored], from_first: Callable[[Any], _Stored] | None = None
) -> _Stored | None:
    """What the file holds, or None if it is damaged. `from_first` converts version 1's data."""
    try:
        data = json.loads(patiently(path.read_bytes))
        if data["version"] == 1 and from_first:
            return from_first(data)
        if data["version"] <= FORMAT_VERSION:
            return CONVERTER.structure(data, kind)
    except (ValueError, LookupError, TypeError, RecursionError, cattrs.BaseValidationError):
        return None
    raise RuleError(f"{path} is from a later release of Fritillus; upgrade to open this folder")
