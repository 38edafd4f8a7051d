"""What every form of a report says of the grade. `feedback` has what it says to fix."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._text import counted, one_line, printable

if TYPE_CHECKING:
    from .report import Report
    from .results import Attempt, Deduction, RubricLine

_LONGEST_LINE = 160
ISOLATION = {
    "bubblewrap": "run in the bubblewrap sandbox",
    "landlock": "run in the Landlock sandbox",
    "seatbelt": "run in macOS's sandbox",
    "user": "run as another user",
    "limits": "run with plain limits and no sandbox",
}


def amount(number: float) -> str:
    """Points with at most two decimals."""
    return f"{number:.2f}".rstrip("0").rstrip(".")


def excerpt(text: str, most_lines: int = 30, *, tail: bool = False) -> str:
    """Printable text, cut to a size that can be read. `tail` keeps the end, not the start."""
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
    kept = [_shortened(line) for line in (lines[-most_lines:] if tail else lines[:most_lines])]
    if len(lines) > most_lines:
        kept.insert(0 if tail else most_lines, f"[{counted(len(lines) - most_lines, 'more line')}]")
    return printable("\n".join(kept))


def headline(report: Report) -> str:
    """The grade in a line."""
    return f"{score(report)}; {rules_passed(report)}" if has_rules(report) else score(report)


def has_rules(report: Report) -> bool:
    """Whether its rules say anything: the teacher may give points for work that never ran."""
    return report.override is None or bool(report.results)


def score(report: Report) -> str:
    """The points earned, and those on offer."""
    return f"{amount(report.points)} of {amount(report.max_points)} points"


def rules_passed(report: Report) -> str:
    """How many rules went well."""
    passed = sum(rule.passed for rule in report.rules)
    return f"{passed} of {counted(len(report.rules), 'rule')} passed"


def remarks(report: Report) -> list[str]:
    """The teacher's override and comment, and any notes on how the grade came about."""
    lines = [
        f"This score is provisional, until your teacher has looked: {why}" for why in report.held
    ]
    if report.override is not None:
        graded = f", from {amount(report._after_deductions)}" if report.results else ""
        lines.append(f"Your teacher set the points to {amount(report.points)}{graded}.")
    if report.comment:
        lines.append(f"Your teacher's comment: {report.comment}")
    return [*lines, *lateness(report), *report.notes]


def lateness(report: Report) -> list[str]:
    """What being late cost, if anything. It is no fault of the program's, and so no fix."""
    return [
        f"{each.title} (cost: {cost(each)}). {each.advice}".strip()
        for each in report.deductions
        if each.name == "late" and report.override is None
    ]


def cost(deduction: Deduction) -> str:
    """A deduction's points and percentage."""
    return f"{points(deduction.points)}, {amount(deduction.percent)}% off"


def points(number: float) -> str:
    """So many points."""
    return f"{amount(number)} point{'s' * (amount(number) != '1')}"


def marked(line: RubricLine) -> str:
    """A rubric line's points, and those on offer."""
    return f"{'-' if line.points is None else amount(line.points)} / {amount(line.max_points)}"


def history(attempt: Attempt) -> tuple[str, str, str, str]:
    """An attempt as a row: its number, when it came, its file and its points."""
    time = attempt.time.strftime("%Y-%m-%d %H:%M") if attempt.time else ""
    return (
        f"{attempt.number}{' (counts)' * attempt.counts}",
        ", ".join(filter(None, (time, "late" * attempt.late))),
        attempt.file,
        "not graded" if attempt.points is None else amount(attempt.points),
    )


def how_it_ran(report: Report) -> str:
    """Which file was graded, as what, and in which mode."""
    return one_line(
        ", ".join(filter(None, (report.file, report.language, ISOLATION.get(report.sandbox))))
    )


def _shortened(line: str) -> str:
    if len(line) <= _LONGEST_LINE + 30:
        return line
    return f"{line[:_LONGEST_LINE]} [{len(line) - _LONGEST_LINE} more characters]"
