"""Reports as plain text."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..._text import listed, one_line, printable, table
from . import feedback, wording
from .model import Run
from .results import CaseResult, Counterexample
from .wording import amount, excerpt

if TYPE_CHECKING:
    from .report import Report

_BRIEF_LINES = 12
_TESTS_TOLD = 5


def whole(report: Report) -> str:
    """The whole report."""
    rows = [
        (
            "ok" if rule.passed else "PART" if rule.points else "FAIL",
            rule.name,
            f"{amount(rule.points)}/{amount(rule.max_points)}" * (report.override is None),
            "" if rule.passed else f"{feedback.outcome(report, rule)}. {rule.description}",
        )
        for rule in report.rules
    ]
    heading = one_line(f"{report.title}: {report.student}")
    rules = table(rows) if wording.has_rules(report) and not feedback.compile_error(report) else ""
    attempts = [("Attempt", "Handed in", "File", "Points"), *map(wording.history, report.attempts)]
    history = table(attempts) if len(report.attempts) > 1 else ""
    parts = [*_findings(report), *_failed_tests(report)]
    return paragraphs(heading, *parts, rules, history, _score_line(report))


def summary(report: Report) -> str:
    """What to fix, the counterexample and the score."""
    return paragraphs(*_findings(report), _score_line(report))


def _findings(report: Report) -> list[str]:
    parts = [
        printable(f"To fix: {title}{cost and f' (cost: {cost})'}.\n  {advice}".strip())
        for title, cost, advice in feedback.fixes(report)
    ]
    parts += map(printable, wording.remarks(report))
    if error := feedback.compile_error(report):
        parts.append(failure_text(error, 30))
    if report.counterexample:
        parts.append(f"A small input that fails. {failure_text(report.counterexample, 30)}")
    return parts


def _failed_tests(report: Report) -> list[str]:
    """Why the teacher's own tests failed. Tests that fail in the same words are told once."""
    names: dict[str, list[str]] = {}
    for result in feedback.costly_failures(report):
        if result.name == result.rule and not (result.input or result.stderr) and result.ran:
            names.setdefault(printable(result.message), []).append(result.name)
    told = list(names.items())[:_TESTS_TOLD]
    return [f"{one_line(listed(n))} failed:\n{textwrap.indent(why, '    ')}" for why, n in told]


def _score_line(report: Report) -> str:
    how = wording.how_it_ran(report)
    lines = report.rubric if report.override is None else ()
    rubric = [one_line(f"Rubric, {line.name}: {wording.marked(line)}") for line in lines]
    return "\n".join([*rubric, f"Score: {wording.headline(report)}{f' ({how})' if how else ''}."])


def failure_text(failure: CaseResult | Counterexample, most_lines: int = _BRIEF_LINES) -> str:
    """One failed run. Of a hidden case it gives only the rule and the verdict."""
    if isinstance(failure, CaseResult) and failure.hidden:
        return f"{failure.verdict.capitalize()} on a hidden case of the rule {failure.rule}."
    blocks = {title: text for title, text, _ in feedback.blocks(failure, most_lines)}
    return titled(printable(feedback.sentence(failure)), blocks)


def run_text(run: Run, texts: Mapping[str, str]) -> str:
    """A run that didn't end well, with other texts by their titles."""
    shown = {title: excerpt(text, _BRIEF_LINES) for title, text in texts.items()}
    shown["Error output"] = excerpt(run.stderr, _BRIEF_LINES, tail=True)
    return titled(
        f"{run.failure.capitalize()}. {run.message}" if run.failure else run.message, shown
    )


def titled(sentence: str, blocks: Mapping[str, str]) -> str:
    """A sentence, and each block that has any text, indented under its title."""
    shown = (f"{title}:\n{textwrap.indent(text, '    ')}" for title, text in blocks.items() if text)
    return "\n".join([sentence, *shown])


def paragraphs(*parts: str) -> str:
    """The parts that aren't empty, with a blank line between them."""
    return "\n\n".join(filter(None, parts))
