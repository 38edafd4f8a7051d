"""Charts of grading reports."""

from __future__ import annotations

from typing import TYPE_CHECKING

from matplotlib.axes import Axes

from fritillus._text import counted
from fritillus.display._plots import style

if TYPE_CHECKING:
    from fritillus.grading import ClassReport, Report


def report(report: Report, ax: object) -> Axes:
    title = f"Points by rule: {style.label(report.student)}"
    names = [rule.name for rule in report.rules]
    names += [f"{each.name} (deducted)" for each in report.deductions]
    ax, rows = style.rows_of_bars(ax, title, names), range(len(names))
    earned = [rule.points for rule in report.rules] + [0] * len(report.deductions)
    lost = [rule.max_points - rule.points for rule in report.rules]
    lost += [each.points for each in report.deductions]
    ax.barh(rows, earned, color=style.SKY, label="Earned")
    ax.barh(
        rows, lost, left=earned, fill=False, ec=style.VERMILION, hatch="///", lw=0, label="Lost"
    )
    ax.set_xlabel("Points")
    style.legend_beside(ax)
    return ax


def class_report(reports: ClassReport, ax: object) -> Axes:
    counts = [(title, len(students)) for title, students in reports._students_by_mistake]
    colours = [style.SKY] * len(counts)
    if unnamed := sum(not (each.passed or each.diagnosis) for each in reports):
        counts.append(("Failed, with no mistake named", unnamed))
        colours.append(style.GREY)
    title = f"Mistakes in {counted(len(reports), 'submission')}"
    ax = style.rows_of_bars(ax, title, [name for name, _ in counts])
    if counts:
        bars = ax.barh(range(len(counts)), [count for _, count in counts], color=colours)
        ax.bar_label(bars, padding=3)
    else:
        ax.text(0.5, 0.5, "No mistakes", ha="center", va="center", transform=ax.transAxes)
    style.as_count(ax.xaxis, "Students")
    return ax
