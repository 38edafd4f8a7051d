"""The report on one submission, and on a class."""

from __future__ import annotations

import math
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from fritillus._files import write_whole
from fritillus._hand_over import Tabular

from ._cases import Case
from ._extra import needing_the_extra
from ._intake.roster import Student
from ._results import CaseResult, Counterexample, Mistake, RuleScore


@dataclass(frozen=True, repr=False)
class Report(Tabular):
    """One submission's grade, and why. Nothing in it gives a hidden case away.

    `file` is the file that was run, and `sandbox` is `"bubblewrap"` or `"limits"`.
    `print(report)` is what a student reads.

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

    @property
    def passed(self) -> bool:
        """Whether every rule passed."""
        return bool(self.rules) and all(rule.passed for rule in self.rules)

    @property
    def points(self) -> float:
        """The points earned, to two decimals."""
        return round(math.fsum(rule.points for rule in self.rules), 2)

    @property
    def max_points(self) -> float:
        """The points on offer."""
        return round(math.fsum(rule.max_points for rule in self.rules), 2)

    @property
    def score(self) -> float:
        """The share of the points earned, from 0 to 1."""
        most = math.fsum(rule.max_points for rule in self.rules)
        return math.fsum(rule.points for rule in self.rules) / most if most else float(self.passed)

    def to_html(self, path: str | os.PathLike[str]) -> None:
        """Write the student's report as one web page that needs no other file."""
        write_whole(path, _writer("pages").student_page(self))

    def to_gradescope(self, path: str | os.PathLike[str]) -> None:
        """Write Gradescope's `results.json`, with one test for each rule."""
        write_whole(path, _writer("gradescope").results_json(self))

    def __str__(self) -> str:
        return str(_writer("terminal").report_text(self))

    def __repr__(self) -> str:
        return f"<Report for {self.student}: {self.points:g} of {self.max_points:g} points>"


@dataclass(frozen=True, repr=False)
class ClassReport(Tabular):
    """A class's reports. Iterate over it, or index it by a student's name.

    `ungraded` gives the reason for each student who has no report. `source` is
    `"plain"`, `"canvas"` or `"moodle"`.

    >>> from fritillus.grading import ClassReport
    >>> ClassReport("LCR", 100, {}, {"student_01": "no program was handed in"})
    <ClassReport for LCR: 0 graded, 1 not graded>
    """

    title: str
    max_points: float
    reports: Mapping[str, Report]
    ungraded: Mapping[str, str]
    source: str = "plain"
    _students: Mapping[str, Student] = field(default_factory=dict)

    @property
    def mistakes(self) -> dict[str, int]:
        """How many students made each mistake, by its name, the commonest first."""
        return dict(Counter(m.name for report in self for m in report.diagnosis).most_common())

    def to_csv(self, path: str | os.PathLike[str], *, format: str = "plain") -> None:
        """Write the grades: `"plain"`, or ready to import into `"canvas"` or `"moodle"`."""
        write_whole(path, _writer("gradebook").gradebook(self, format))

    def to_html(self, folder: str | os.PathLike[str]) -> None:
        """Write `index.html`, the class summary, and under `reports/` a page for each student."""
        _writer("folder").ClassFolder(folder, [*self.reports, *self.ungraded]).write_pages(self)

    def __iter__(self) -> Iterator[Report]:
        return iter(self.reports.values())

    def __len__(self) -> int:
        return len(self.reports)

    def __contains__(self, student: object) -> bool:
        return student in self.reports

    def __getitem__(self, student: str) -> Report:
        return self.reports[student]

    def __str__(self) -> str:
        return str(_writer("terminal").class_text(self))

    def __repr__(self) -> str:
        counts = f"{len(self)} graded, {len(self.ungraded)} not graded"
        return f"<ClassReport for {self.title}: {counts}>"


def rule_scores(cases: Iterable[Case], results: Sequence[CaseResult]) -> tuple[RuleScore, ...]:
    """A score for each of the cases' rules. A case without a result has not passed."""
    passed = {result.name for result in results if result.passed}
    passed -= {result.name for result in results if not result.passed}
    scores: dict[str, RuleScore] = {}
    for case in cases:
        so_far = scores[case.rule].passed if case.rule in scores else True
        earned = so_far and case.name in passed
        scores[case.rule] = RuleScore(case.rule, case.description, earned, case.points)
    return tuple(scores.values())


def _writer(name: str) -> Any:
    """The writers import this module, and some need Jinja, so they are loaded on use."""
    with needing_the_extra():
        return import_module(f"{__package__}._output.{name}")
