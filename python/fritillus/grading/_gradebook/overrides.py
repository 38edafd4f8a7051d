"""Reads `overrides.csv`, the teacher's own corrections."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from fritillus import RuleError
from fritillus._decoding import file_text
from fritillus._files import patiently

from .._downloads.names import name_words
from .._downloads.roster import Student, distinct_names
from .._output.spreadsheets import as_typed, read_sheet

FILE_NAME = "overrides.csv"
BLANK = "Student,Points,Comment,File,Late\r\n".encode("utf-8-sig")
_COLUMNS = {
    "student": ("student", "name", "full name", "student name"),
    "id": ("id", "student id"),
    "points": ("points", "grade", "score"),
    "comment": ("comment", "comments", "feedback"),
    "file": ("file", "file to grade"),
    "late": ("late", "lateness"),
}
_FIELDS = {title: name for name, titles in _COLUMNS.items() for title in titles}
_SETTINGS = ("points", "comment", "file", "late")
_LATENESS = {
    **dict.fromkeys(("yes", "y", "late", "true", "1"), True),
    **dict.fromkeys(("no", "n", "on time", "excused", "false", "0"), False),
}
# A comma before three digits may be a thousands' separator, so it is not read.
_POINTS = re.compile(r"(\d{1,9}(?:\.\d*|,\d\d?)?(?:[eE][+-]?0?\d)?|\.\d+)\s*(%?)")


@dataclass(frozen=True)
class Override:
    """One row. Whatever it leaves blank stays as the grader found it."""

    line: int = 0
    student: str = ""
    id: str = ""
    points: float | None = None
    comment: str = ""
    file: str = ""
    late: bool | None = None


def read_overrides(folder: Path, max_points: float) -> list[Override]:
    """The rows of the folder's file, if it has one."""
    path = folder / FILE_NAME
    text = file_text(patiently(path.read_bytes)) if path.exists() else ""
    if not text.strip(",; \t\n"):
        return []
    sheet = read_sheet(text, path, _is_header)
    if sheet is None:
        raise RuleError(f"{path} needs a header: Student, and any of Points, Comment, File, Late")
    _check_headings(sheet.headings, f"{path}, line {sheet.lines[sheet.header_row]}")
    width = max(number for number, title in enumerate(sheet.headings, 1) if title)
    overrides = []
    for index, cells in sheet.body():
        if [cell.strip() for cell in sheet.rows[index]] == [
            cell.strip() for cell in sheet.rows[sheet.header_row]
        ]:
            continue
        try:
            if any(map(str.strip, sheet.rows[index][width:])):
                raise RuleError(
                    f"it has more cells than the header; quote a cell with {sheet.delimiter!r}"
                )
            row = {_FIELDS[title]: cell for title, cell in cells.items() if title in _FIELDS}
            overrides.append(_override(sheet.lines[index], row, max_points))
        except RuleError as error:
            raise RuleError(f"{path}, line {sheet.lines[index]}: {error}") from None
    return [each for each in overrides if any(_is_set(each, name) for name in _SETTINGS)]


def assign(
    overrides: Sequence[Override], students: dict[str, Student]
) -> tuple[dict[str, Override], list[str]]:
    """The override for each student's key, and a sentence on each row that can't be applied."""
    if not overrides:
        return {}, []
    names = distinct_names(students)
    words = {key: name_words(student.name) for key, student in students.items()}
    assigned: dict[str, Override] = {}
    unmatched = []
    for row in overrides:
        keys = _meant(row, students, names, words)
        if len(keys) == 1:
            assigned[keys[0]] = _joined(assigned.get(keys[0], row), row)
            continue
        who = row.student or row.id
        close = [names[key] for key in keys] or difflib.get_close_matches(who, names.values(), 1)
        hint = f" Is it {' or '.join(close)}?" if close else ""
        fault = "several students are" if keys else "no student here is"
        whose = f" with the ID {row.id}" if row.student and row.id else ""
        unmatched.append(
            f"{FILE_NAME}, line {row.line}, was not applied: {fault} {who}{whose}.{hint}"
        )
    return assigned, unmatched


def _is_header(headings: set[str]) -> bool:
    fields = {_FIELDS.get(title) for title in headings}
    return bool(fields & {"student", "id"} and fields & set(_SETTINGS))


def _check_headings(headings: list[str], place: str) -> None:
    """Other columns are the teacher's own, unless one looks like a slip of the pen."""
    fields = [_FIELDS[title] for title in headings if title in _FIELDS]
    for name in _COLUMNS:
        if fields.count(name) > 1:
            raise RuleError(f"{place}: two columns give the {name}; keep one")
    unused = [title for title, name in _FIELDS.items() if name not in fields]
    for title in headings:
        close = difflib.get_close_matches(title.partition(" (")[0], unused, 1, 0.8)
        if close and title not in _FIELDS:
            raise RuleError(f"{place}: {title!r} is not a column; did you mean {close[0]}?")


def _override(line: int, row: Mapping[str, str], max_points: float) -> Override:
    student, user, points, comment, file, late = (as_typed(row.get(name, "")) for name in _COLUMNS)
    if not (student or user) and (points or comment or file or late):
        raise RuleError("it names no student")
    if late and late.casefold() not in _LATENESS:
        raise RuleError(f"Late must be yes or no, not {late!r}")
    number = None
    if points:
        found = _POINTS.fullmatch(points)
        if not found:
            raise RuleError(f"Points must be the whole grade, such as 17.5 or 85%, not {points!r}")
        number = float(found[1].replace(",", ".")) * (max_points / 100 if found[2] else 1)
    student = unicodedata.normalize("NFC", student)
    return Override(line, student, user, number, comment, file, _LATENESS.get(late.casefold()))


def _meant(
    row: Override,
    students: Mapping[str, Student],
    names: Mapping[str, str],
    words: Mapping[str, tuple[str, ...]],
) -> list[str]:
    keys = [key for key, student in students.items() if row.id in ("", student.id)]
    if not row.student:
        return keys
    wanted = name_words(row.student)
    return (
        [key for key in keys if names[key] == row.student]
        or [key for key in keys if students[key].id == row.student]
        or [key for key in keys if wanted and words[key] == wanted]
    )


def _is_set(row: Override, name: str) -> bool:
    return getattr(row, name) not in (None, "")


def _joined(first: Override, second: Override) -> Override:
    changes = {name: getattr(second, name) for name in _SETTINGS if _is_set(second, name)}
    for name, value in changes.items():
        if _is_set(first, name) and getattr(first, name) != value:
            lines = f"lines {first.line} and {second.line}"
            raise RuleError(f"{FILE_NAME}, {lines}: one student's {name} is set twice; keep one")
    return replace(first, **changes)
