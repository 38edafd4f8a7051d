"""Grades as CSV: plain, or in the form that Canvas or Moodle imports."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Annotated, NamedTuple

from fritillus import RuleError

from .._core.feedback import remark
from .._core.report import Report
from .._core.wording import amount
from .._downloads.roster import Student
from .._output.spreadsheets import csv_bytes
from .._validation import OneOf, checked
from .worksheet import Worksheet, matches_of, read_worksheet

if TYPE_CHECKING:
    from .class_report import ClassReport

_IGNORED_BY_CANVAS = re.compile(
    r"(?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade|Status)"
)
# Canvas takes this for an assignment's ID. A long number is likely meant as one.
_LIKE_AN_ID = re.compile(r"(?<=\s)\((\d{1,4})\)$")


class _Entry(NamedTuple):
    """A row of an import file, with its cells in the worksheet if there is one."""

    name: str
    id: str
    report: Report
    cells: dict[str, str]


def gradebook(reports: ClassReport, format: str) -> bytes:
    """The CSV file. Canvas's and Moodle's have only our column, and the grades that are sure."""
    layouts = {"plain": _plain, "canvas": _canvas, "moodle": _moodle}
    checked("format", format, Annotated[str, OneOf(layouts.keys())])
    if format not in ("plain", import_format(reports)):
        system = format.capitalize()
        raise RuleError(f"{system} matches grades by the IDs in its download, and this isn't one")
    return csv_bytes(layouts[format](reports), for_excel=format == "plain")


def import_format(reports: ClassReport) -> str | None:
    """The system that there is a CSV file for, if any."""
    if worksheet := _worksheet(reports):
        return worksheet.system
    return reports.source if reports.source in ("canvas", "moodle") else None


def import_notes(
    reports: ClassReport, worksheet_date: str, changed: Collection[str]
) -> Iterator[str]:
    """What that system's import would skip or misplace. Some grades have `changed` since one."""
    system, worksheet = import_format(reports), _worksheet(reports)
    if not system:
        return
    entries, left_out = _entries(reports)
    yield from (f"{why}: {'; '.join(who)}." for why, who in left_out.items())
    most = worksheet.maximum if worksheet and worksheet.maximum else reports.max_points
    if abs(most - reports.max_points) > 0.005:
        yield (
            f"The worksheet is out of {amount(most)} points and these grades are out of "
            f"{amount(reports.max_points)}. Set the assignment's points to match."
        )
    given = [entry.report for entry in entries]
    risks = {
        "canvas": {
            "Canvas applies its own late policy to imported grades, so turn it off or these pay "
            "twice": [r for r in given if any(each.name == "late" for each in r.deductions)]
        },
        "moodle": {
            "Moodle skips a grade above its maximum": [r for r in given if r.points > most],
            "Some versions of Moodle skip a grade of 0, so check": [
                r for r in given if not r.points
            ],
            "If you have imported since you downloaded the worksheet, give a new one, or Moodle "
            "will skip": [r for r in given if r.student in changed],
        },
    }
    for risk, theirs in risks[system].items():
        if theirs:
            yield f"{risk}: {'; '.join(dict.fromkeys(r.student for r in theirs))}."
    if worksheet:
        yield (
            f"{system}.csv follows the worksheet that you gave on {worksheet_date}. If any of its "
            "grades has changed online since you downloaded it, give a new one before you import."
        )
    elif system == "canvas":
        title = _canvas_title(reports)
        if title != reports.title:
            yield f'Canvas would skip or misplace a column named "{reports.title}".'
        yield (
            f'Canvas puts the grades in the assignment named "{title}", or asks which you mean. '
            "Give its gradebook export as the worksheet, so that no grade set online is replaced."
        )
    else:
        yield (
            "Give Moodle's grading worksheet to make moodle.csv safe. Without it, a group's grade "
            "can go to the wrong student, and Moodle skips whoever has a grade already."
        )


def _worksheet(reports: ClassReport) -> Worksheet | None:
    return read_worksheet(reports._worksheet, reports.title) if reports._worksheet else None


def _entries(reports: ClassReport) -> tuple[list[_Entry], dict[str, list[str]]]:
    """The import file's rows, and whom it leaves out for each reason but a held grade."""
    entries, left_out = [], defaultdict(list)
    released = {name: report for name, report in reports.reports.items() if not report.held}
    if not (worksheet := _worksheet(reports)):
        for name, report in released.items():
            if (student := reports._students[name]).id:
                entries.append(_Entry(student.name, student.id, report, {}))
            else:
                left_out[f"Left out of {reports.source}.csv, for want of an ID"].append(name)
        return entries, left_out
    if worksheet.system == "moodle" and "scale" in worksheet.headings and released:
        return [], {"Moodle takes no number where it has a scale, so enter by hand": [*released]}
    owners = matches_of(reports).owners
    matched = set(owners.values())
    if unmatched := [name for name in released if name not in matched]:
        left_out["Not matched to one row of the worksheet, so enter by hand"] = unmatched
    for row in worksheet.rows:
        name = owners.get(row, "")
        if name in released and not row.locked:
            entries.append(_Entry(row.name, row.id, released[name], dict(row.cells)))
        elif name not in reports.reports or row.locked:
            why = f"are {row.locked}" if name in reports.reports else "have no grade here"
            left_out[f"Rows that {why} are left as they are"].append(row.name or row.id)
    return entries, left_out


def _plain(reports: ClassReport) -> Iterator[list[str]]:
    lines = list(dict.fromkeys(line.name for report in reports for line in report.rubric))
    header = [
        *("Student", "ID", "Points", "Out of", "Late", "Mistakes", "Remarks", "File", "Sandbox"),
        *("Override", "Comment", "Suggested", "Held", "Attempt", *lines),
    ]
    yield header
    for name in sorted([*reports.reports, *reports.ungraded], key=str.casefold):
        student = reports._students.get(name, Student(name))
        late = "late" if student.late else ""
        if not (report := reports.reports.get(name)):
            why = f"Not graded: {reports.ungraded[name]}"
            row = [name, student.id, "", amount(reports.max_points), late, "", why]
            yield row + [""] * (len(header) - len(row))
            continue
        mistakes = " ".join(mistake.name for mistake in report.diagnosis)
        sure, suggested = (
            ("", amount(report.points)) if report.held else (amount(report.points), "")
        )
        graded = amount(report._after_deductions) if report.sandbox else "no grade"
        override = "" if report.override is None else f"in place of {graded}"
        marks = {
            line.name: amount(line.points) for line in report.rubric if line.points is not None
        }
        yield [
            *(name, student.id, sure, amount(report.max_points), late),
            *(mistakes, remark(report), report.file, report.sandbox, override, report.comment),
            *(suggested, " ".join(report.held)),
            next((str(attempt.number) for attempt in report.attempts if attempt.counts), ""),
            *(marks.get(line, "") for line in lines),
        ]


def _canvas(reports: ClassReport) -> Iterator[list[str]]:
    """A row of `Points Possible` is left out, since it would change the assignment's."""
    worksheet = _worksheet(reports)
    has_logins = worksheet and "sis login id" in worksheet.headings
    others = ["SIS Login ID", "Section"] if has_logins else ["Section"]
    yield ["Student", "ID", *others, _canvas_title(reports)]
    for name, user, report, cells in _entries(reports)[0]:
        yield [name, user, *(cells.get(t.lower(), "") for t in others), amount(report.points)]


def _canvas_title(reports: ClassReport) -> str:
    """A title that Canvas doesn't ignore, and doesn't take for another assignment's."""
    worksheet = _worksheet(reports)
    title = worksheet.title if worksheet else _LIKE_AN_ID.sub(r"[\1]", reports.title)
    return _IGNORED_BY_CANVAS.sub(lambda found: found[0].capitalize(), title)


def _moodle(reports: ClassReport) -> Iterator[list[str]]:
    """By the last column, Moodle skips whoever was graded after the worksheet was downloaded."""
    yield ["Identifier", "Full name", "Grade", "Last modified (grade)"]
    for name, user, report, cells in _entries(reports)[0]:
        modified = cells.get("last modified (grade)", "").strip("-")
        yield [f"Participant {user}", name, amount(report.points), modified]
