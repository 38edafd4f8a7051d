"""Cuts a failing input down to one that a student can work through by hand."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from .._judge import Judge
from .._problems import Problem
from .._problems.base import Bugs
from .._results import CaseResult, Counterexample, Verdict
from .inference import answered

MOST_RUNS = 150
_MOST_MODEL_RUNS = 2000
# Slow runs use up more of the budget. It counts runs and not seconds, so that the same
# submission always gets the same counterexample.
_JAVA_COST = 4
_LIMIT_COST = 50
_LIMITS = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)

_Items: TypeAlias = tuple[Any, ...]


def counterexample(judge: Judge, failed: Sequence[CaseResult], bugs: Bugs) -> Counterexample:
    """Shrink a failure. If `bugs` reproduce the program, they stand in for most of its runs."""
    problem = judge.problem
    failures = sorted(failed, key=lambda result: len(result.input))
    wrong = [o.item for result in failures for o in answered(problem, result) if not o.right]
    search = _Search(judge, failures[0])
    leads = sorted(((item,) for item in wrong), key=lambda items: len(problem.write(items)))
    if bugs and leads:
        leads.insert(0, _shrunk_by_model(problem, leads[:5], bugs))
    start = next(filter(search.fails, leads[:3]), tuple(problem.read(failures[0].input)))
    _shrink(problem, start, search.fails, lambda: search.budget > 0)
    last = search.smallest
    culprits = [o.item for o in answered(problem, last) if not o.right] or problem.read(last.input)
    explanation = problem.explain(culprits[0]) if culprits else ""
    return Counterexample(
        last.input, last.expected, last.actual, last.verdict, explanation, last.stderr, last.message
    )


class _Search:
    """Tries inputs on the real program, and keeps the last that fails as the first did."""

    def __init__(self, judge: Judge, first: CaseResult) -> None:
        self._judge = judge
        self.smallest = first
        self.budget = MOST_RUNS

    def fails(self, items: _Items) -> bool:
        result = self._judge.attempt(self._judge.problem.write(items))
        cost = _JAVA_COST if self._judge.program.language == "Java" else 1
        self.budget -= _LIMIT_COST if result.verdict in _LIMITS else cost
        if result.verdict is not self.smallest.verdict:
            return False
        self.smallest = result
        return True


def _shrunk_by_model(problem: Problem[Any, Any], leads: list[_Items], bugs: Bugs) -> _Items:
    budget = _MOST_MODEL_RUNS

    def fails(items: _Items) -> bool:
        nonlocal budget
        budget -= 1
        return problem.predict(items[0], bugs) not in (None, problem.predict(items[0], {}))

    shrunk = [_shrink(problem, lead, fails, lambda: budget > 0) for lead in leads]
    return min(shrunk, key=lambda items: len(problem.write(items)))


def _shrink(
    problem: Problem[Any, Any],
    items: _Items,
    fails: Callable[[_Items], bool],
    may_go_on: Callable[[], bool],
) -> _Items:
    tried = {problem.write(items)}
    candidates = _simpler(problem, items)
    while may_go_on() and (candidate := next(candidates, None)):
        if (text := problem.write(candidate)) not in tried:
            tried.add(text)
            if fails(candidate):
                items, candidates = candidate, _simpler(problem, candidate)
    return items


def _simpler(problem: Problem[Any, Any], items: _Items) -> Iterator[_Items]:
    if len(items) > 1:
        yield from (items[:1], items[:2], items[: len(items) // 2], items[len(items) // 2 :])
        for place in range(len(items)):
            yield items[:place] + items[place + 1 :]
    for place, item in enumerate(items):
        for smaller in problem.smaller(item):
            yield (*items[:place], smaller, *items[place + 1 :])
