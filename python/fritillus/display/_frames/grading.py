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
    """A row a student. One who was not graded has no points, which is not the same as 0."""
    rows: list[tuple[object, ...]] = [
        (r.student, r.points, r.score, r.passed, listed(m.name for m in r.diagnosis), "")
        for r in reports
    ]
    rows += [(name, None, None, False, "", why) for name, why in reports.ungraded.items()]
    columns = ["student", "points", "score", "passed", "mistakes", "ungraded"]
    frame = pd.DataFrame(rows, columns=columns).set_index("student")
    return frame.astype({"points": float, "score": float, "passed": bool})
