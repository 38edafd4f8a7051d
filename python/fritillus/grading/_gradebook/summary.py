"""The class's grades as they stand: its records, with the overrides and the late penalty."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from fritillus._text import listed

from .._core.report import Report
from .._core.results import RuleScore
from .._core.wording import amount
from .._downloads.roster import distinct_names
from .book import Book
from .class_report import ClassReport
from .grade_sheets import import_notes
from .look_alikes import look_alikes
from .overrides import FILE_NAME, Override, assign
from .records import Cover, Record


class Summary(NamedTuple):
    """`doubts` are the notes that mean a grade may be wrong. `pages` are release 0.1's, by name."""

    grades: ClassReport
    doubts: list[str]
    pages: dict[str, str]


def summarise(book: Book) -> Summary:
    """Everything that the CSV files and pages show."""
    cover, names = book.cover, distinct_names(book.students)
    overrides, doubts = assign(book.overrides, book.students)
    reports, ungraded, students, pages, likenesses = {}, {}, {}, {}, {}
    held_up, outdated, notes = defaultdict(list), [], list(cover.download_notes)
    for key in sorted(names, key=lambda key: (names[key].casefold(), names[key])):
        name, record, override = names[key], book.records[key], overrides.get(key, Override())
        late = record.late if override.late is None else override.late
        students[name] = replace(record.student, late=late)
        if record.report is None and override.points is None:
            ungraded[name] = _reason(record)
            continue
        reports[name] = report = _adjusted(record, name, late, override, cover)
        likenesses[name] = record.likeness
        if not (report.deductions or report.comment or report.override is not None):
            pages[name] = record.released_page
        if report.points > report.max_points:
            notes.append(f"{name} has {amount(report.points)} points, above the maximum.")
        if record.report is None or override.points is not None:
            continue
        if record.trouble:
            held_up[record.trouble].append(name)
        elif override.file != record.chosen_file:
            held_up[f"{FILE_NAME} changed the file to grade; give their download"].append(name)
        elif replace(record.fingerprint, files="") != cover.fingerprint:
            outdated.append(name)
    doubts += [f"An earlier grade stands for {listed(who)}: {why}." for why, who in held_up.items()]
    chosen = [
        f"{names[k]} ({r.report.file})"
        for k, r in book.records.items()
        if r.had_choice and r.report
    ]
    if chosen:
        notes.append(f"Graded on the best of several programs: {listed(sorted(chosen), 20)}.")
    if outdated:
        notes.append(
            f"Graded with other settings or another release: {listed(outdated)}. "
            "Give their download again to regrade them."
        )
    grades = ClassReport(
        cover.title,
        cover.max_points,
        reports,
        ungraded,
        book.source,
        students,
        similar=look_alikes(likenesses),
        _worksheet=cover.worksheet,
    )
    notes += import_notes(grades, cover.worksheet_date)
    return Summary(replace(grades, notes=(*doubts, *notes)), doubts, pages)


def _reason(record: Record) -> str:
    if record.earlier_points is None:
        return record.trouble
    return f"{record.trouble} (the grade before this was {amount(record.earlier_points)})"


def _adjusted(record: Record, name: str, late: bool, override: Override, cover: Cover) -> Report:
    rule = RuleScore(
        "submission", "The grader didn't run this submission.", False, cover.max_points
    )
    report = record.report or Report(name, cover.title, "", "", (rule,))
    if late and override.points is None:
        report = report._less("late", cover.late_penalty, "Handed in late")
    return replace(
        report, student=name, title=cover.title, override=override.points, comment=override.comment
    )
