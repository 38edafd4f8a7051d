"""Frames of grading reports."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from fritillus.display._words import listed

if TYPE_CHECKING:
    from fritillus.grading import ClassReport, Report


def report(report: Report) -> pd.DataFrame:
    """A row a case."""
    rows = [(r.name, r.rule, r.hidden, r.passed, r.verdict.value) for r in report.results]
    columns = ["case", "rule", "hidden", "passed", "verdict"]
    return pd.DataFrame(rows, columns=columns).set_index("case")


def class_report(reports: ClassReport) -> pd.DataFrame:
    """A row a student. One who was not graded has no points, which is not the same as 0.

    Nor has one whose grade is held: the figure is under `suggested`.
    """
    rows: list[tuple[object, ...]] = [
        (
            r.student,
            *((None, None) if r.held else (r.points, r.score)),
            *(r.passed, listed(m.name for m in r.diagnosis), ""),
            *(r.points if r.held else None, " ".join(r.held)),
        )
        for r in reports
    ]
    rows += [(name, None, None, False, "", why, None, "") for name, why in reports.ungraded.items()]
    columns = ["student", "points", "score", "passed", "mistakes", "ungraded", "suggested", "held"]
    frame = pd.DataFrame(rows, columns=columns).set_index("student")
    return frame.astype({"points": float, "score": float, "passed": bool, "suggested": float})
