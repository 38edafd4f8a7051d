"""Grades as CSV: plain, or in the form that Canvas or Moodle imports."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from fritillus import RuleError
from fritillus._text import listed

from .._core.feedback import remark
from .._core.wording import amount
from .._downloads.roster import Student
from .._output.spreadsheets import csv_bytes
from .._validation import OneOf, checked
from .worksheet import filled, read_worksheet

if TYPE_CHECKING:
    from .class_report import ClassReport

_IGNORED_BY_CANVAS = re.compile(r"Final Grade|Final Score|Current Score")


def gradebook(reports: ClassReport, format: str) -> bytes:
    """The CSV file. Canvas's and Moodle's leave out whoever wasn't graded."""
    layouts = {"plain": _plain, "canvas": _canvas, "moodle": _moodle}
    checked("format", format, Annotated[str, OneOf(layouts.keys())])
    if reports._worksheet and format == import_format(reports):
        return filled(reports)[0]
    if format not in ("plain", reports.source):
        system = format.capitalize()
        raise RuleError(f"{system} matches grades by the IDs in its download, and this isn't one")
    return csv_bytes(layouts[format](reports), for_excel=format == "plain")


def import_format(reports: ClassReport) -> str | None:
    """The system that there is a CSV file for, if any."""
    if reports._worksheet:
        return read_worksheet(reports._worksheet, reports.title).system
    return reports.source if reports.source in ("canvas", "moodle") else None


def import_notes(reports: ClassReport, worksheet_date: str) -> Iterator[str]:
    """Warnings of what that system's import would skip or misplace."""
    system = import_format(reports)
    if system == "canvas" and (found := _IGNORED_BY_CANVAS.search(reports.title)):
        yield f'Canvas ignores a column whose title has "{found[0]}" in it. Change the title.'
    if reports._worksheet:
        yield from filled(reports)[1]
        yield (
            f"{system}.csv is the worksheet that you gave on {worksheet_date}. If any grade has "
            "changed online since you downloaded it, give a new one before you import."
        )
        return
    without_id = [name for name in reports.reports if not reports._students[name].id]
    if system and without_id:
        yield f"Left out of {system}.csv, for want of an ID: {listed(without_id, 40)}."
    if system == "canvas":
        yield (
            f'Canvas puts the grades in the assignment named "{reports.title}", or offers to make '
            "one. To check that and the IDs, give its gradebook export as the worksheet."
        )
    elif system == "moodle":
        yield (
            "Give Moodle's grading worksheet to make moodle.csv safe. Without it, a group's grade "
            "can go to the wrong student, Moodle skips whoever has a grade already or is above "
            "its maximum, and the feedback column replaces your comments, even when empty."
        )


def _plain(reports: ClassReport) -> Iterator[list[str]]:
    yield [
        *("Student", "ID", "Points", "Out of", "Late", "Mistakes", "Remarks", "File", "Sandbox"),
        *("Override", "Comment"),
    ]
    for name in sorted([*reports.reports, *reports.ungraded], key=str.casefold):
        student = reports._students.get(name, Student(name))
        late = "late" if student.late else ""
        if report := reports.reports.get(name):
            mistakes = " ".join(mistake.name for mistake in report.diagnosis)
            findings = [mistakes, remark(report), report.file, report.sandbox]
            points = [amount(report.points), amount(report.max_points)]
            graded = amount(report._after_deductions) if report.sandbox else "no grade"
            override = "" if report.override is None else f"in place of {graded}"
            yield [name, student.id, *points, late, *findings, override, report.comment]
        else:
            findings = ["", f"Not graded: {reports.ungraded[name]}", "", ""]
            yield [name, student.id, "", amount(reports.max_points), late, *findings, "", ""]


def _canvas(reports: ClassReport) -> Iterator[list[str]]:
    yield ["Student", "ID", "Section", reports.title]
    for report in reports:
        if (student := reports._students[report.student]).id:
            yield [student.name, student.id, "", amount(report.points)]


def _moodle(reports: ClassReport) -> Iterator[list[str]]:
    yield ["Identifier", "Full name", "Grade", "Last modified (grade)", "Feedback comments"]
    for report in reports:
        if (student := reports._students[report.student]).id:
            grade = amount(report.points)
            feedback = ". ".join(filter(None, (remark(report), report.comment)))
            yield [f"Participant {student.id}", student.name, grade, "", feedback]
