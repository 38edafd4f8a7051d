"""Gradescope's results.json."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from ..._text import one_line, printable
from . import feedback
from .report_text import failure_text, summary

if TYPE_CHECKING:
    from .report import Report
    from .results import RuleScore


def results_json(report: Report) -> str:
    """One test for each rule, under the score and the diagnosis."""
    tests = [_test(report, rule, number) for number, rule in enumerate(report.rules, 1)]
    return _document(report.points, summary(report), tests)


def refusal_json(reason: str) -> str:
    """For an upload with no program to grade: the student sees why, and can try again."""
    return _document(0, printable(f"Nothing was graded: {reason}"), [])


def _test(report: Report, rule: RuleScore, number: int) -> dict[str, object]:
    details = [printable(rule.description)]
    if not (rule.passed or feedback.compile_error(report)):
        details += map(failure_text, feedback.failures(report, rule)[:1])
    return {
        "name": one_line(rule.name),
        "number": str(number),
        "score": round(rule.points, 4),
        "max_score": round(rule.max_points, 4),
        "status": "passed" if rule.passed else "failed",
        "output": "\n\n".join(filter(None, details)),
        "output_format": "text",
        "visibility": "visible",
    }


def _document(score: float, output: str, tests: list[dict[str, object]]) -> str:
    document = {
        "score": score,
        "output": output,
        "output_format": "text",  # The default would render a student's output as HTML.
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return json.dumps(document, indent=1) + "\n"
