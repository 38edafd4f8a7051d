"""The parts of a report."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field, replace

from ..._pickles import PickledByFields
from .model import Verdict


@dataclass(frozen=True)
class CaseResult(PickledByFields):
    """What a submission did on one case. For a `hidden` case all five texts are empty.

    `ran` is false for a case that was given its verdict without a run, after repeated time-outs.
    Of the case's `items`, its games or boards, so many were `right`, and so many `credited`: right
    in what the rule is about. `slips` name its faults of layout, input and ending. `difference`
    is the first item that differs: its name, its input, the right answer and the program's.

    >>> from fritillus.grading import CaseResult, Verdict
    >>> CaseResult("sample", "sample", Verdict.TIME_LIMIT).passed
    False
    """

    name: str
    rule: str
    verdict: Verdict
    hidden: bool = False
    input: str = field(default="", repr=False)
    expected: str = field(default="", repr=False)
    actual: str = field(default="", repr=False)
    stderr: str = field(default="", repr=False)
    message: str = ""
    ran: bool = field(default=True, repr=False)
    items: int = field(default=0, repr=False)
    right: int = field(default=0, repr=False)
    credited: int = field(default=0, repr=False)
    slips: tuple[str, ...] = field(default=(), repr=False)
    difference: tuple[str, ...] = field(default=(), repr=False)

    @property
    def passed(self) -> bool:
        """Whether the answer was accepted."""
        return self.verdict is Verdict.ACCEPTED

    def _concealed(self) -> CaseResult:
        """What may be told of a hidden case."""
        texts = {"input": "", "expected": "", "actual": "", "stderr": "", "message": ""}
        return replace(self, hidden=True, difference=(), **texts)  # type: ignore[arg-type]


@dataclass(frozen=True)
class RuleScore(PickledByFields):
    """The points for one rule. It earns them all if it `passed`, and else its `share` of them.

    >>> from fritillus.grading import RuleScore
    >>> RuleScore("center", "C puts a chip in the center.", passed=False, max_points=5).points
    0.0
    >>> RuleScore("win", "", passed=False, max_points=5, share=0.5).points
    2.5
    """

    name: str
    description: str
    passed: bool
    max_points: float
    share: float = 0.0

    @property
    def points(self) -> float:
        """The points earned."""
        return self.max_points if self.passed else self.max_points * self.share


@dataclass(frozen=True)
class Mistake(PickledByFields):
    """A mistake that the outputs point to. `name` is a fixed key, and the rest is for people.

    >>> from fritillus.grading import Mistake
    >>> print(Mistake("cap-ignored", "A square takes more than five markers", "Count them."))
    A square takes more than five markers. Count them.
    """

    name: str
    title: str
    advice: str

    def __str__(self) -> str:
        return f"{self.title}. {self.advice}"


@dataclass(frozen=True)
class Deduction(PickledByFields):
    """The `points` taken off a grade, which are `percent` of those earned, and why.

    `name` is `"layout"`, `"input"`, `"ending"` or `"late"`. `advice` says how to mend it.

    >>> from fritillus.grading import Deduction
    >>> Deduction("late", 25, 4.5, "Handed in late").points
    4.5
    """

    name: str
    percent: float
    points: float
    title: str
    advice: str = ""


@dataclass(frozen=True)
class RubricLine(PickledByFields):
    """A line that the teacher marks. Its `points` are None until then.

    >>> from fritillus.grading import RubricLine
    >>> RubricLine("style", 10).points is None
    True
    """

    name: str
    max_points: float
    points: float | None = None


@dataclass(frozen=True)
class Attempt(PickledByFields):
    """One thing that a student handed in. The grade is that of the one that `counts`.

    `number` never changes, and follows the order in which the grader saw the attempts. `points`
    are the automatic ones less any for being `late`, or None if it wasn't graded. `time` is None
    if the download doesn't give it.

    >>> from fritillus.grading import Attempt
    >>> Attempt(2, 15, late=True, file="main.py").time is None
    True
    """

    number: int
    points: float | None
    late: bool = False
    time: datetime.datetime | None = None
    file: str = ""
    counts: bool = False


@dataclass(frozen=True)
class Counterexample(PickledByFields):
    """A small input that the submission gets wrong, with the reference's `explanation`.

    >>> from fritillus.grading import Counterexample, Verdict
    >>> Counterexample("0,0,1,1,1\\n", "3,1\\n", "none\\n", Verdict.WRONG_ANSWER).expected
    '3,1\\n'
    """

    input: str
    expected: str
    actual: str
    verdict: Verdict
    explanation: str = field(default="", repr=False)
    stderr: str = field(default="", repr=False)
    message: str = field(default="", repr=False)
