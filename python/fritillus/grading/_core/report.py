"""The report on one submission."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..._files import write_whole
from ..._hand_over import Tabular
from ..._pickles import PickledByFields
from ..._text import listed
from . import gradescope, report_text
from .results import Attempt, CaseResult, Counterexample, Deduction, Mistake, RubricLine, RuleScore

UNMARKED = "The rubric is not marked yet"


@dataclass(frozen=True, repr=False)
class Report(Tabular, PickledByFields):
    """One submission's grade, and why. Nothing in it gives a hidden case away.

    `file` is the file that was run, and `sandbox` names what isolated it, or is `"limits"`.
    `deductions` lists what was taken off the rules' points, and why. `override` and `comment`
    are the teacher's. `held` has the reasons why the grade should wait for the teacher, and is
    empty if it is sure. `rubric` has the lines that the teacher marks. In a class, `attempts` has
    all that the student handed in, oldest first. `print(report)` is what a student reads.

    >>> from fritillus.grading import Report, RuleScore
    >>> rules = (RuleScore("win", "", True, 3), RuleScore("center", "", False, 1))
    >>> Report("student_01", "LCR", "Python", "limits", rules)
    <Report for student_01: 3 of 4 points>
    """

    student: str
    title: str
    language: str
    sandbox: str
    rules: tuple[RuleScore, ...]
    results: tuple[CaseResult, ...] = ()
    diagnosis: tuple[Mistake, ...] = ()
    counterexample: Counterexample | None = None
    file: str = ""
    deductions: tuple[Deduction, ...] = ()
    override: float | None = None
    comment: str = ""
    notes: tuple[str, ...] = ()
    held: tuple[str, ...] = ()
    rubric: tuple[RubricLine, ...] = ()
    attempts: tuple[Attempt, ...] = ()

    @property
    def passed(self) -> bool:
        """Whether every case was accepted and nothing was deducted."""
        parts: list[RuleScore | CaseResult] = [*self.rules, *self.results]
        return bool(self.rules) and all(part.passed for part in parts) and not self.deductions

    @property
    def points(self) -> float:
        """The points earned, the rubric's too, less the deductions; or else the `override`."""
        return round(self._unrounded, 2)

    @property
    def max_points(self) -> float:
        """The points on offer."""
        return round(self._most, 2)

    @property
    def score(self) -> float:
        """The share of the points earned, from 0 to 1."""
        return self._unrounded / self._most if self._most else float(self.passed)

    @property
    def _most(self) -> float:
        parts: list[RuleScore | RubricLine] = [*self.rules, *self.rubric]
        return math.fsum(part.max_points for part in parts)

    @property
    def _lost(self) -> float:
        """What the rules lost."""
        return math.fsum(rule.max_points for rule in self.rules) - self._earned

    @property
    def _earned(self) -> float:
        return math.fsum(rule.points for rule in self.rules)

    @property
    def _after_deductions(self) -> float:
        earned = self._earned + math.fsum(line.points or 0 for line in self.rubric)
        return max(0.0, earned - math.fsum(each.points for each in self.deductions))

    @property
    def _unrounded(self) -> float:
        return self._after_deductions if self.override is None else float(self.override)

    def _less(self, name: str, percent: float, title: str, advice: str = "") -> Report:
        """The report less a percentage of what it earned. No grade goes below 0."""
        if not percent:
            return self
        points = min(self._earned * percent / 100, self._after_deductions)
        deduction = Deduction(name, percent, points, title, advice)
        return replace(self, deductions=(*self.deductions, deduction))

    def _less_late(self, percent: float, advice: str = "") -> Report:
        """The report less a percentage of what it would get on time."""
        if not percent:
            return self
        points = self._after_deductions * percent / 100
        deduction = Deduction("late", percent, points, "Handed in late", advice)
        return replace(self, deductions=(*self.deductions, deduction))

    def _with_rubric(
        self, rubric: Mapping[str, float], marks: Mapping[str, float] | None = None
    ) -> Report:
        """The report with those lines, and held while any is empty."""
        lines = tuple(RubricLine(n, most, (marks or {}).get(n)) for n, most in rubric.items())
        empty = [line.name for line in lines if line.points is None and self.override is None]
        held = [f"{UNMARKED} for {listed(empty)}."] if empty else []
        return replace(self, rubric=lines, held=(*self.held, *held))

    def to_html(self, path: str | os.PathLike[str]) -> None:
        """Write the student's report as one web page that needs no other file."""
        from .._output.pages import student_page

        write_whole(path, student_page(self))

    def to_gradescope(self, path: str | os.PathLike[str]) -> None:
        """Write Gradescope's `results.json`, with one test for each rule."""
        write_whole(path, gradescope.results_json(self))

    def __str__(self) -> str:
        return report_text.whole(self)

    def __repr__(self) -> str:
        return f"<Report for {self.student}: {self.points:g} of {self.max_points:g} points>"
