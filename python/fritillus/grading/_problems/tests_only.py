"""What an assignment has in place of a problem, when it is only the teacher's tests."""

from __future__ import annotations

from collections.abc import Sequence

from fritillus import RuleError

from .._core.plain_format import PlainFormat
from .._core.problem import Problem, Rule


class NoProblem(Problem):
    """It has no cases and no solver."""

    title = "Tests"
    format = PlainFormat(())

    def rules(self) -> Sequence[Rule]:
        return ()

    def solve(self, text: str) -> str:
        raise RuleError("the assignment names no problem, so there is no answer to check against")
