"""Grade students' solutions to programming problems, and name their mistakes.

>>> from fritillus import grading
>>> grading.cases("lcr")[0].name
'sample'

`grade` takes one submission, `grade_all` a class, and `compete` a class's strategies. They need
the `grading` extra.
"""

import sys

# pytest imports this package in every project, so nothing is loaded until it is used.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._assignment import Assignment, cases
    from ._classroom import grade_all
    from ._competition.compete import compete
    from ._competition.result import Competition
    from ._core.model import Case, Verdict
    from ._core.report import Report
    from ._core.results import (
        Attempt,
        CaseResult,
        Counterexample,
        Deduction,
        Mistake,
        RubricLine,
        RuleScore,
    )
    from ._grade import grade
    from ._gradebook.class_report import ClassReport
    from ._problems.own.definition import Problem
    from ._pytest.submission import Submission
del TYPE_CHECKING

__all__ = [
    "Assignment",
    "Attempt",
    "Case",
    "CaseResult",
    "ClassReport",
    "Competition",
    "Counterexample",
    "Deduction",
    "Mistake",
    "Problem",
    "Report",
    "RubricLine",
    "RuleScore",
    "Submission",
    "Verdict",
    "cases",
    "compete",
    "grade",
    "grade_all",
]

_MODULES = {
    "_assignment": ("Assignment", "cases"),
    "_classroom": ("grade_all",),
    "_competition.compete": ("compete",),
    "_competition.result": ("Competition",),
    "_core.model": ("Case", "Verdict"),
    "_core.report": ("Report",),
    "_core.results": (
        "Attempt",
        "CaseResult",
        "Counterexample",
        "Deduction",
        "Mistake",
        "RubricLine",
        "RuleScore",
    ),
    "_downloads.roster": ("Student",),  # Not public, but pickles of release 0.1 hold it.
    "_grade": ("grade",),
    "_gradebook.class_report": ("ClassReport",),
    "_problems.own.definition": ("Problem",),
    "_pytest.submission": ("Submission",),
}
# Those pickles import their classes from these modules, for which this package stands in.
for _gone in ("_cases", "_intake.roster", "_reports", "_results"):
    sys.modules[f"{__name__}.{_gone}"] = sys.modules[__name__]


def __getattr__(name: str) -> object:
    from importlib import import_module

    from ._extra import needing_the_extra

    for module, names in _MODULES.items():
        if name in names:
            with needing_the_extra():
                return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
