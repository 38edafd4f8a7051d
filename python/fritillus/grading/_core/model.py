"""What every part of the grader speaks of: cases, runs, verdicts, and work that gets no grade."""

from __future__ import annotations

import enum
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from ..._pickles import PickledByFields, reduced

REFERENCE_REFUSED = "a submission may not use fritillus, which holds the answers"


class Ungradable(ValueError):
    """What was handed in can't be graded as it is, so it needs a person's attention."""


class MissingLibrary(Ungradable, OSError):
    """The program needs what this machine lacks, and may well be right on the student's."""


class Verdict(str, enum.Enum):
    """How one run was judged. Each verdict is also a plain string.

    >>> from fritillus.grading import Verdict
    >>> Verdict.WRONG_ANSWER == "wrong answer"
    True
    """

    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong answer"
    PRESENTATION_ERROR = "presentation error"
    TIME_LIMIT = "time limit"
    MEMORY_LIMIT = "memory limit"
    OUTPUT_LIMIT = "output limit"
    RUNTIME_ERROR = "runtime error"
    COMPILE_ERROR = "compile error"

    def __str__(self) -> str:
        return self.value

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return reduced("grading:Verdict", value=self.value)


LIMITS = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)


class Run(NamedTuple):
    """What one start of a program printed. `failure` is None if it ended well.

    `written` is the text that it wrote to files, which is collected only on request.
    """

    output: str = ""
    stderr: str = ""
    failure: Verdict | None = None
    message: str = ""
    written: str = ""


@dataclass(frozen=True)
class Case(PickledByFields):
    """One run of a program: its `input`, the `expected` output, and the `rule` that it tests.

    `points` are the rule's, which its cases earn together.

    >>> from fritillus.grading import cases
    >>> print(cases("lcr")[0].input, end="")
    3 LR.CCR.L.RLLLCLR.LL..R...CLR.
    5 RL....C.L
    0
    """

    name: str
    rule: str
    description: str = field(repr=False)
    points: float = field(repr=False)
    hidden: bool
    input: str = field(repr=False)
    expected: str = field(repr=False)


class Settings(Protocol):
    """The settings of an `Assignment` that judging and scoring depend on."""

    @property
    def title(self) -> str: ...
    @property
    def exact(self) -> bool: ...
    @property
    def partial_credit(self) -> str: ...
    @property
    def deductions(self) -> Mapping[str, float]: ...
    @property
    def hold_below(self) -> float: ...
