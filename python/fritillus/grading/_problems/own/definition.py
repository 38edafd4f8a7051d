"""What a teacher's problem file is written with."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from random import Random
from typing import Annotated, Any, NamedTuple, TypeVar, overload

from fritillus import RuleError

from ..._validation import Between, checked

_Draw = TypeVar("_Draw", bound=Callable[[Random], str])
_Solver = TypeVar("_Solver", bound=Callable[[str], str])


class Part(NamedTuple):
    """A rule or a mistake: its function, the paragraphs of its docstring, and a rule's weight."""

    function: Callable[[Any], str]
    paragraphs: list[str]
    weight: float = 1


class Problem:
    """A problem of your own. Put it in a file, and give that file as an assignment's `problem`.

    Args:
        solve: turns a whole input into the right output.
        statement: Markdown for the handout.
        sample: the input that the handout shows; by default one that the first rule draws.

    >>> from fritillus.grading import Problem
    >>> problem = Problem("Sum", lambda text: f"{sum(map(int, text.split()))}\\n", sample="1 2\\n")
    >>> @problem.rule
    ... def below_zero(rng):
    ...     "A number may be negative."
    ...     return f"{rng.randint(-99, -1)} {rng.randint(1, 99)}\\n"
    >>> problem
    <Problem 'Sum': rules below-zero>
    """

    def __init__(
        self,
        title: str,
        solve: Callable[[str], str],
        *,
        statement: str = "",
        sample: str | None = None,
    ) -> None:
        if not callable(solve):
            raise TypeError(f"solve must be a function, not {type(solve).__name__}")
        self._title: str = checked("title", title, str)
        self._statement = inspect.cleandoc(checked("statement", statement, str))
        self._sample: str | None = checked("sample", sample, str | None)
        self._solve = solve
        self._rules: dict[str, Part] = {}
        self._mistakes: dict[str, Part] = {}

    @overload
    def rule(self, draw: _Draw, /) -> _Draw: ...
    @overload
    def rule(self, /, *, weight: float = 1) -> Callable[[_Draw], _Draw]: ...
    def rule(self, draw: Any = None, /, *, weight: float = 1) -> Any:
        """Add a rule: a function that takes a `random.Random` and returns one input that tests it.

        The function's name and docstring become the rule's. `weight` is its share of the points.
        """
        weight = checked("weight", weight, Annotated[float, Between(0, 1e6)])
        if draw is None:
            return lambda draw: _add(self._rules, "rule", draw, weight)
        return _add(self._rules, "rule", draw, weight)

    def mistake(self, solve: _Solver, /) -> _Solver:
        """Add a mistake: a wrong solver, which returns what a program with that mistake prints.

        The first paragraph of its docstring is the mistake's title, and the rest is advice.
        """
        _add(self._mistakes, "mistake", solve, 1)
        return solve

    def __repr__(self) -> str:
        return f"<Problem {self._title!r}: rules {', '.join(self._rules) or 'none'}>"


def _add(parts: dict[str, Part], kind: str, function: Any, weight: float) -> Any:
    name = getattr(function, "__name__", "")
    if not (callable(function) and name.isidentifier()):
        raise TypeError(f"a {kind} is a function with a name, as in @problem.{kind} above a def")
    name = name.strip("_").replace("_", "-")
    if name in parts or name in ("", "sample"):
        raise RuleError(f"the name {name!r} is taken, so rename this {kind}")
    paragraphs = (inspect.getdoc(function) or "").split("\n\n")
    parts[name] = Part(function, [" ".join(each.split()) for each in paragraphs], weight)
    return function
