"""Reads the teacher's Moodle worksheet or Canvas gradebook export, and matches it to students."""

from __future__ import annotations

import functools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from fritillus import RuleError
from fritillus._text import listed

from .._core.wording import amount
from .._downloads.names import name_words
from .._downloads.roster import Student
from .._downloads.times import read_time
from .._output.spreadsheets import Sheet, heading, read_sheet
from .records import Timing

if TYPE_CHECKING:
    from .class_report import ClassReport

_CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_LOGINS = ("sis login id", "sis user id", "id number", "username", "email address")
_LATE = re.compile(r"((?:\d+ (?:year|day|hour|min|sec)[a-z]* )+)late")
_SECONDS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "min": 60, "sec": 1}
_MOST_LISTED = 40


@dataclass(frozen=True, eq=False)
class Row:
    """A person in the worksheet. `locked` says why their `grade` there must be left alone."""

    id: str
    name: str
    group: str
    aliases: frozenset[object]
    grade: str
    locked: str
    timing: Timing | None
    cells: Mapping[str, str]


class Worksheet(NamedTuple):
    """A system's table, with the title of our column and its maximum, if that is a number."""

    system: str
    headings: list[str]
    title: str
    maximum: float | None
    rows: list[Row]


class Matches(NamedTuple):
    """Whose work each row is graded on. It is their `own`, or else their group's."""

    rows: list[Row]
    owners: dict[Row, str]
    own: dict[Row, str]


@functools.lru_cache(maxsize=2)
def read_worksheet(text: str, title: str, name: object = "the worksheet") -> Worksheet:
    """Raises RuleError if it is neither system's, or has no column for this `title`."""
    sheet = read_sheet(text.removeprefix("\ufeff"), name, _is_header)
    if sheet is None:
        raise RuleError(
            f"{name} is not a CSV file with the columns of a Moodle grading worksheet (Identifier "
            "and Grade) or of a Canvas gradebook export (Student and ID), in English"
        )
    headings = sheet.headings
    body = [cells for _, cells in sheet.body()]
    if "identifier" in headings:
        system, user, column = "moodle", "identifier", headings.index("grade")
        maximum = next(filter(_number, (cells.get("maximum grade", "") for cells in body)), "")
    else:
        system, user, column = "canvas", "id", _canvas_column(sheet, title, name)
        possible = (cells for cells in body if "points possible" in map(heading, cells.values()))
        maximum = next((cells[headings[column]] for cells in possible), "")
    rows = [row for cells in body if (row := _row(cells, cells[user], headings[column])).id]
    own_title = sheet.rows[sheet.header_row][column].strip()
    return Worksheet(system, headings, own_title, _number(maximum), rows)


def matches_of(reports: ClassReport) -> Matches:
    """The rows of a class's worksheet, by students' names."""
    names = (*reports.reports, *reports.ungraded)
    students = {name: reports._students.get(name, Student(name)) for name in names}
    return match(read_worksheet(reports._worksheet, reports.title), students, reports.source)


def _is_header(headings: set[str]) -> bool:
    is_canvas = "id" in headings and bool(headings & {"student", "lastname"})
    return is_canvas or headings >= {"identifier", "grade"}


def _canvas_column(sheet: Sheet, title: str, name: object) -> int:
    header = [cell.strip() for cell in sheet.rows[sheet.header_row]]
    titles = {n: m[1] for n, cell in enumerate(header) if (m := _CANVAS_ASSIGNMENT.fullmatch(cell))}
    found = [n for n, each in titles.items() if heading(each) == heading(title)]
    found = found or [n for n, cell in enumerate(header) if heading(cell) == heading(title)]
    if len(found) != 1:
        choices = [header[n] for n in found] or titles.values()
        raise RuleError(
            f"{name} has {'several columns' if found else 'no column'} named {title!r}; set the "
            f"assignment's title to its name in Canvas: {listed(choices, _MOST_LISTED) or 'none'}"
        )
    return found[0]


def _row(cells: dict[str, str], identifier: str, ours: str) -> Row:
    parts = filter(None, (cells.get("lastname"), cells.get("firstname")))
    name = cells.get("full name") or cells.get("student") or ", ".join(parts)
    logins = [cells.get(title, "").partition("@")[0] for title in _LOGINS]
    aliases = {name_words(name), *map(_squashed, (name, *logins))} - {"", ()}
    locked = "excused" if cells[ours].upper() == "EX" else ""
    if cells.get("grade can be changed", "").casefold() == "no":
        locked = "locked in Moodle"
    number = re.search(r"(\d+)(?:[.,]0+)?$", identifier)
    user = number[1] if number else ""
    points = _number(cells[ours])
    grade = cells[ours].strip("-") if points is None else amount(points)
    group = cells.get("group", "")
    return Row(user, name, group, frozenset(aliases), grade, locked, _timing(cells), cells)


def _number(cell: str) -> float | None:
    is_number = re.fullmatch(r"\d{1,9}(\.\d+|,\d\d?)?([eE][+-]?0\d)?", cell)
    return float(cell.replace(",", ".")) if is_number else None


def _timing(cells: Mapping[str, str]) -> Timing | None:
    """Moodle's `Status` is like `Submitted for grading - 2 days 3 hours late`."""
    status = " ".join(cells.get("status", "").casefold().split())
    time = read_time(cells.get("last modified (submission)", ""))
    if not status.startswith(("submitted", "draft", "reopened")) and not (time and not status):
        return None
    late = _LATE.search(status)
    parts = re.findall(r"(\d+) (year|day|hour|min|sec)", late[1]) if late else ()
    # Moodle drops what is smaller than its two units, so `2 days` is into the third.
    days = sum(int(count) * _SECONDS[unit] for count, unit in parts) // 86400 + 1 if late else 0
    is_late = bool(late) if status.startswith("submitted") else None
    return Timing(time.isoformat() if time else "", is_late, days, "extension granted" in status)


def match(worksheet: Worksheet, students: Mapping[str, Student], source: str) -> Matches:
    """The rows by the keys of `students`, whose IDs are those of the system `source`."""
    by_id, by_alias, groups = defaultdict(list), defaultdict(list), defaultdict(list)
    for row in worksheet.rows:
        by_id[row.id].append(row)
        for alias in row.aliases:
            by_alias[alias].append(row)
        if row.group:
            groups[row.group].append(row)
    own, shared = defaultdict(list), defaultdict(list)
    for name, student in students.items():
        members = _members(student.name, groups)
        is_the_row = [row for row in by_id[student.id] if student.name in (row.name, row.id)]
        if members or is_the_row:
            rows = [] if members else is_the_row
        elif student.id and source == worksheet.system:
            rows = [row for row in by_id[student.id] if _agrees(worksheet, student, row)]
            # Older Moodles name a group's work after the group and one of its members.
            members = groups.get(rows[0].group, []) if rows else []
        else:
            aliases = (_squashed(student.id), name_words(student.name), _squashed(student.name))
            rows = next((by_alias[alias] for alias in aliases if by_alias[alias]), [])
        if len(rows) == 1:
            own[rows[0]].append(name)
        for row in members:
            shared[row].append(name)
    # A person's own work comes before their group's, and two of either kind settle nothing.
    owners = {row: names[0] for row, names in {**shared, **own}.items() if len(names) == 1}
    return Matches(worksheet.rows, owners, {row: owners[row] for row in own if row in owners})


def _agrees(worksheet: Worksheet, student: Student, row: Row) -> bool:
    """In Moodle the number may be a group's, or another assignment's, so the name must fit too."""
    if worksheet.system == "canvas":
        return True
    if row.group:  # Anonymous work has no names.
        person = row.name or "Participant"
        return _squashed(student.name) in (_squashed(person), _squashed(row.group + person))
    words = set(name_words(student.name))
    return _squashed(student.name) == _squashed(row.name) or words.issuperset(name_words(row.name))


def _members(group: str, groups: dict[str, list[Row]]) -> list[Row]:
    """A download's names lack the characters that a file's name can't have."""
    names = [group] if group in groups else [g for g in groups if _squashed(g) == _squashed(group)]
    return groups[names[0]] if len(names) == 1 and group else []


def _squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name).casefold())
