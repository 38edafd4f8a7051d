"""The registry of problems. Each is whole in its own folder, and nothing else names one."""

from __future__ import annotations

from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .._core.problem import Problem

# By path, because pytest reads this table in every project and must not load the problems.
PROBLEMS = {
    "lcr": f"{__name__}.lcr.problem:Lcr",
    "scripta": f"{__name__}.scripta.problem:Scripta",
}
# Words with which students name their files after a problem.
PROBLEM_WORDS = (*PROBLEMS, "left", "center", "centre", "right", "duodecim", "acsl")


def problem_class(name: str) -> type[Problem]:
    """The class of a registered problem."""
    found: type[Problem] = resolve_name(PROBLEMS[name])
    return found
