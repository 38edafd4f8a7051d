"""What a results folder stores, as JSON: a record for each student, and a cover for the class."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import cattrs

from fritillus import RuleError
from fritillus._files import patiently

from .._core.report import Report
from .._downloads.roster import Student

FORMAT_VERSION = 1
CONVERTER = cattrs.Converter()


@dataclass(frozen=True)
class Fingerprint:
    """Digests of all that a grade depends on. One that is empty is unknown."""

    files: str = ""
    assignment: str = ""
    grader: str = ""


@dataclass(frozen=True)
class Record:
    """One student's result, before any override or late penalty.

    Without a `report`, `trouble` says why. With one, it says why no newer report was made.
    """

    key: str
    name: str
    id: str = ""
    late: bool = False
    layout: str = "plain"
    # A digest of the download's path, and the names that the student's files had in it.
    download: str = ""
    entries: tuple[str, ...] = ()
    fingerprint: Fingerprint = Fingerprint()
    chosen_file: str = ""
    had_choice: bool = False
    diagnosed: bool = False
    trouble: str = ""
    likeness: str = ""
    # The digests of the student's earlier submissions, and the points of the last one graded.
    replaced: tuple[str, ...] = ()
    earlier_points: float | None = None
    report: Report | None = None
    # Release 0.1 stored no report, so its page is all that explains such a grade.
    released_page: str = ""

    @property
    def student(self) -> Student:
        """Who this is."""
        return Student(self.name, self.id, self.late)


@dataclass(frozen=True)
class Cover:
    """What holds for the whole class, as of the last run."""

    problem: str
    title: str
    max_points: float
    late_penalty: float = 0
    fingerprint: Fingerprint = Fingerprint()
    students: tuple[str, ...] = ()
    download_notes: tuple[str, ...] = ()
    worksheet: str = ""
    worksheet_date: str = ""
    # The pages that were written, and the digests that tell our CSV files from edited ones.
    pages: tuple[str, ...] = ()
    written: tuple[str, ...] = ()


_Stored = TypeVar("_Stored", Record, Cover)


def encode(stored: Record | Cover) -> bytes:
    """The file's content."""
    data = {"version": FORMAT_VERSION, **CONVERTER.unstructure(stored)}
    return json.dumps(data, indent=1).encode() + b"\n"


def decode(path: Path, kind: type[_Stored]) -> _Stored | None:
    """What the file holds, or None if it is damaged."""
    try:
        data = json.loads(patiently(path.read_bytes))
        if data["version"] <= FORMAT_VERSION:
            return CONVERTER.structure(data, kind)
    except (ValueError, LookupError, TypeError, RecursionError, cattrs.BaseValidationError):
        return None
    raise RuleError(f"{path} is from a later release of Fritillus; upgrade to open this folder")
