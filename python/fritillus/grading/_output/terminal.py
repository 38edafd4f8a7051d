"""Reports as plain text."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence

from .._reports import ClassReport, Report
from .._results import CaseResult, Counterexample
from .._text import one_line, printable
from . import wording
from .wording import amount

_BRIEF_LINES = 12


def report_text(report: Report) -> str:
    """The whole report."""
    rows = [
        (
            "ok" if rule.passed else "FAIL",
            rule.name,
            f"{amount(rule.points)}/{amount(rule.max_points)}",
            "" if rule.passed else f"{wording.outcome(report, rule)}. {rule.description}",
        )
        for rule in report.rules
    ]
    heading = one_line(f"{report.title}: {report.student}")
    table = "" if wording.compile_error(report) else _table(rows)
    return _paragraphs(heading, table, summary_text(report))


def summary_text(report: Report) -> str:
    """The mistakes, the counterexample and the score."""
    parts = [
        printable(f"Mistake: {mistake.title}.\n  {mistake.advice}") for mistake in report.diagnosis
    ]
    if error := wording.compile_error(report):
        parts.append(failure_text(error, 30))
    if report.counterexample:
        parts.append(f"A small input that fails. {failure_text(report.counterexample, 30)}")
    how = wording.how_it_ran(report)
    return _paragraphs(*parts, f"Score: {wording.headline(report)} ({how}).")


def failure_text(failure: CaseResult | Counterexample, most_lines: int = _BRIEF_LINES) -> str:
    """One failed run. Of a hidden case it gives only the rule and the verdict."""
    if isinstance(failure, CaseResult) and failure.hidden:
        return f"{failure.verdict.capitalize()} on a hidden case of the rule {failure.rule}."
    shown = (
        f"{title}:\n{textwrap.indent(text, '    ')}"
        for title, text in wording.blocks(failure, most_lines)
    )
    return "\n".join([printable(wording.sentence(failure)), *shown])


def class_text(reports: ClassReport) -> str:
    """A line for each student, then the commonest mistakes."""
    rows = [(report.student, amount(report.points), wording.remark(report)) for report in reports]
    rows += [(name, "-", f"NOT GRADED: {reason}") for name, reason in reports.ungraded.items()]
    common = [(str(len(students)), title) for title, students in wording.common_mistakes(reports)]
    modes = sorted({wording.ISOLATION[report.sandbox] for report in reports})
    return _paragraphs(
        _table([("Student", "Points", "Remarks"), *rows]),
        _table([("Students", "Commonest mistakes"), *common[:10]]) if common else "",
        "; ".join([one_line(f"{reports.title}: {wording.class_headline(reports)}"), *modes]) + ".",
    )


def _table(rows: Iterable[Sequence[str]]) -> str:
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [min(40, max(map(len, column))) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
