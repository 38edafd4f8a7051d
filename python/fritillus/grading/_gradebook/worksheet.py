"""Fills in one column of the teacher's own Moodle worksheet or Canvas gradebook export."""

from __future__ import annotations

import codecs
import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fritillus import RuleError
from fritillus._decoding import file_text
from fritillus._text import listed

from .._core.wording import amount
from .._downloads.names import name_words
from .._downloads.roster import Student
from .._output.spreadsheets import Sheet, heading, read_sheet

if TYPE_CHECKING:
    from .class_report import ClassReport

_MARK = "\ufeff"
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_LOGINS = ("sis login id", "sis user id", "id number", "username", "email address")
_MOST_LISTED = 40


@dataclass(frozen=True)
class _Row:
    """A person in the worksheet. `locked` says why their grade must be left alone."""

    index: int
    id: str
    name: str
    group: str
    aliases: frozenset[object]
    locked: str


class Worksheet(NamedTuple):
    """A system's table, the index of our column in it, and that column's maximum as written."""

    system: str
    sheet: Sheet
    column: int
    maximum: str
    rows: list[_Row]


def worksheet_text(path: Path) -> str:
    """The file's text, which keeps its byte-order mark so that the filled one has it too."""
    data = path.read_bytes()
    return _MARK * data.startswith(codecs.BOM_UTF8) + file_text(data)


def read_worksheet(text: str, title: str, name: object = "the worksheet") -> Worksheet:
    """Raises RuleError if it is neither system's, or has no column for this `title`."""
    sheet = read_sheet(text.removeprefix(_MARK), name, _is_header)
    if sheet is None:
        raise RuleError(
            f"{name} is not a CSV file with the columns of a Moodle grading worksheet (Identifier "
            "and Grade) or of a Canvas gradebook export (Student and ID), in English"
        )
    headings = sheet.headings
    body = list(sheet.body())
    if "identifier" in headings:
        maximum = next((cells.get("maximum grade", "") for _, cells in body), "")
        rows = [_row(n, cells, cells["identifier"], "grade") for n, cells in body]
        return Worksheet("moodle", sheet, headings.index("grade"), maximum, _people(rows))
    column = _canvas_column(sheet, title, name)
    ours = headings[column]
    maximum = next((c[ours] for _, c in body if "Points Possible" in c.values()), "")
    rows = [_row(n, cells, cells["id"], ours) for n, cells in body]
    return Worksheet("canvas", sheet, column, maximum, _people(rows))


def filled(reports: ClassReport) -> tuple[bytes, list[str]]:
    """The class's worksheet with its grades, and notes on whoever could not be given one."""
    worksheet = read_worksheet(reports._worksheet, reports.title)
    owners, unmatched = _owners(worksheet, reports)
    table = [list(row) for row in worksheet.sheet.rows]
    left: dict[str, list[str]] = defaultdict(list)
    if unmatched:
        left["Not matched to one row of the worksheet, so enter by hand"] = unmatched
    for row in worksheet.rows:
        report = reports.reports.get(owners.get(row, ""))
        if report is None or row.locked:
            why = f"are {row.locked}" if report else "have no grade here"
            left[f"Rows that {why} were left as they were"].append(row.name or row.id)
            continue
        cells, points = table[row.index], amount(report.points)
        cells += [""] * (worksheet.column + 1 - len(cells))
        has_commas = re.search(r",\d\d?$", worksheet.maximum)
        cells[worksheet.column] = points.replace(".", ",") if has_commas else points
    notes = [f"{what}: {listed(who, _MOST_LISTED)}." for what, who in left.items()]
    text = io.StringIO()
    text.write(_MARK * reports._worksheet.startswith(_MARK))
    csv.writer(text, delimiter=worksheet.sheet.delimiter).writerows(table)
    return text.getvalue().encode(), [*notes, *_scale_notes(worksheet, reports)]


def _is_header(headings: set[str]) -> bool:
    is_canvas = "id" in headings and bool(headings & {"student", "lastname"})
    return is_canvas or headings >= {"identifier", "grade"}


def _canvas_column(sheet: Sheet, title: str, name: object) -> int:
    header = [cell.strip() for cell in sheet.rows[sheet.header_row]]
    titles = {n: m[1] for n, cell in enumerate(header) if (m := _CANVAS_ASSIGNMENT.fullmatch(cell))}
    found = [n for n, cell in enumerate(header) if heading(cell) == heading(title)]
    found = found or [n for n, each in titles.items() if heading(each) == heading(title)]
    if len(found) != 1:
        choices = [header[n] for n in found] or titles.values()
        raise RuleError(
            f"{name} has {'several columns' if found else 'no column'} named {title!r}; set the "
            f"assignment's title to its name in Canvas: {listed(choices, _MOST_LISTED) or 'none'}"
        )
    return found[0]


def _row(index: int, cells: dict[str, str], identifier: str, ours: str) -> _Row:
    parts = filter(None, (cells.get("lastname"), cells.get("firstname")))
    name = cells.get("full name") or cells.get("student") or ", ".join(parts)
    logins = [cells.get(title, "").partition("@")[0] for title in _LOGINS]
    aliases = {name_words(name), *map(_squashed, (name, *logins))} - {"", ()}
    locked = "excused" if cells[ours].upper() == "EX" else ""
    if cells.get("grade can be changed", "").casefold() == "no":
        locked = "locked in Moodle"
    number = re.search(r"(\d+)(?:\.0+)?$", identifier)
    user = number[1] if number else ""
    return _Row(index, user, name, cells.get("group", ""), frozenset(aliases), locked)


def _people(rows: list[_Row]) -> list[_Row]:
    return [row for row in rows if row.id]


def _owners(worksheet: Worksheet, reports: ClassReport) -> tuple[dict[_Row, str], list[str]]:
    """Whose work each row is graded on, and the graded students that no row is."""
    by_id, by_alias, groups = defaultdict(list), defaultdict(list), defaultdict(list)
    for row in worksheet.rows:
        by_id[row.id].append(row)
        for alias in row.aliases:
            by_alias[alias].append(row)
        if row.group:
            groups[row.group].append(row)
    own, shared = defaultdict(list), defaultdict(list)
    for name in (*reports.reports, *reports.ungraded):
        student = reports._students.get(name, Student(name))
        has_id = bool(student.id) and reports.source == worksheet.system
        members = _members(student.name, groups)
        if members:
            rows = []
        elif has_id:
            rows = [row for row in by_id[student.id] if _agrees(worksheet, student, row)]
            # Older Moodles name a group's work after the group and one of its members.
            members = groups.get(rows[0].group, []) if rows else []
        else:
            rows = by_alias[name_words(student.name)] or by_alias[_squashed(student.name)]
        if len(rows) == 1:
            own[rows[0]].append(name)
        for row in members:
            shared[row].append(name)
    # A person's own work comes before their group's, and two of either kind settle nothing.
    owners = {row: names[0] for row, names in {**shared, **own}.items() if len(names) == 1}
    matched = set(owners.values())
    return owners, [name for name in reports.reports if name not in matched]


def _agrees(worksheet: Worksheet, student: Student, row: _Row) -> bool:
    """In Moodle the number may be a group's, or another assignment's, so the name must fit too."""
    if worksheet.system == "canvas":
        return True
    if row.group:  # Anonymous work has no names.
        person = row.name or "Participant"
        return _squashed(student.name) in (_squashed(person), _squashed(row.group + person))
    words = set(name_words(student.name))
    return _squashed(student.name) == _squashed(row.name) or words.issuperset(name_words(row.name))


def _members(group: str, groups: dict[str, list[_Row]]) -> list[_Row]:
    """A download's names lack the characters that a file's name can't have."""
    names = [group] if group in groups else [g for g in groups if _squashed(g) == _squashed(group)]
    return groups[names[0]] if len(names) == 1 and group else []


def _scale_notes(worksheet: Worksheet, reports: ClassReport) -> Iterator[str]:
    number = re.fullmatch(r"\d+([.,]\d\d?)?", worksheet.maximum)
    maximum = float(number[0].replace(",", ".")) if number else reports.max_points
    if abs(maximum - reports.max_points) > 0.005:
        yield (
            f"The worksheet is out of {amount(maximum)} points and these grades are out of "
            f"{amount(reports.max_points)}. Set the assignment's points to match."
        )
    over = [report.student for report in reports if report.points > maximum]
    if over and worksheet.system == "moodle":
        yield f"Moodle skips a grade above its maximum: {listed(over, _MOST_LISTED)}."


def _squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name).casefold())
