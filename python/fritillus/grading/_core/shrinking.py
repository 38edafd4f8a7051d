"""Cuts a failing input down to one that a student can work through by hand."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from .inference import shows
from .judge import Judge
from .model import LIMITS
from .problem import Bugs, Problem
from .results import Counterexample

MOST_RUNS = 150
_MOST_MODEL_RUNS = 2000
# Slow runs use up more of the budget. It counts runs and not seconds, so that the same
# submission always gets the same counterexample.
_COSTS = {"Java": 4, "JavaScript": 4}
_LIMIT_COST = 50

_Items = tuple[str, ...]


def counterexample(judge: Judge, failed: Sequence[str], bugs: Bugs) -> Counterexample:
    """Shrink a failure. If `bugs` reproduce the program, they stand in for most of its runs."""
    problem = judge.problem
    # A wrong answer matters more than a slip, which any short input shows.
    wrong = {text: wrong_items(judge, text) for text in failed}
    text = min(failed, key=lambda text: (not wrong[text], len(text)))
    if wrong[text]:
        search = _Search(judge, text)
        items = dict.fromkeys(item for each in wrong.values() for item in each)
        leads: list[_Items] = [(item,) for item in sorted(items, key=len)]
        if bugs:
            leads.insert(0, shrunk_by_model(problem, leads[:5], bugs))
        start = next(filter(search.fails, leads[:3]), tuple(judge.format.items(text)))
        _shrink(problem, start, search.fails, lambda: search.budget > 0)
        text = search.smallest
    return _without_repeats(judge, explained(judge, text))


def _without_repeats(judge: Judge, example: Counterexample) -> Counterexample:
    """An item that was repeated to fill its run is shown once, if it then fails in the same way."""
    filled = judge.try_input(example.input)
    items = judge.format.items(example.input)
    while len(items) > 1 and items[-1] == items[-2]:
        items.pop()
    if len(items) == len(filled.items) or not judge.format.run_size or example.verdict in LIMITS:
        return example
    short = judge.try_input(text := judge.format.text(items))
    given = [
        [i.given and i.given.content for i in each.items[: len(items)]] for each in (short, filled)
    ]
    is_alike = given[0] == given[1] and short.result.verdict == example.verdict
    if not is_alike or (filled.run.failure and short.run.stderr != filled.run.stderr):
        return example
    # A program that reads a fixed number of items may complain of the missing ones.
    return replace(
        explained(judge, text), stderr=short.run.stderr * (short.run.failure == filled.run.failure)
    )


def explained(judge: Judge, text: str) -> Counterexample:
    """How the program does on an input, and how the first item that it gets wrong is solved."""
    result, culprits = judge.try_input(text).result, wrong_items(judge, text)
    explanation = judge.problem.explain(culprits[0]) if culprits else ""
    texts = (explanation, result.stderr, result.message)
    return Counterexample(text, result.expected, result.actual, result.verdict, *texts)


def wrong_items(judge: Judge, text: str) -> list[str]:
    """The items of an input that get a wrong answer, or none."""
    return [each.item for each in judge.try_input(text).items if not each.is_right]


class _Search:
    """Tries inputs on the real program, and keeps the last that fails as the first did."""

    def __init__(self, judge: Judge, first: str) -> None:
        self._judge, self._verdict = judge, judge.try_input(first).result.verdict
        self.smallest = first
        self.budget = MOST_RUNS

    def fails(self, items: _Items) -> bool:
        judge, before = self._judge, self._judge.runs
        result, run, _ = judge.try_input(text := judge.format.padded(items))
        cost = _COSTS.get(judge.program.language, 1)
        is_slow = run.failure in LIMITS
        self.budget -= max(1, judge.runs - before) * (_LIMIT_COST if is_slow else cost)
        if result.verdict != self._verdict or not wrong_items(judge, text):
            return False
        self.smallest = text
        return True


def shrunk_by_model(problem: Problem, leads: Sequence[_Items], bugs: Bugs) -> _Items:
    """The smallest item on which the bugs still show, cut down from one of the `leads`."""
    budget = _MOST_MODEL_RUNS

    def fails(items: _Items) -> bool:
        nonlocal budget
        budget -= 1
        return shows(problem, items[0], bugs)

    shrunk = [_shrink(problem, lead, fails, lambda: budget > 0) for lead in leads]
    return min(shrunk, key=lambda items: len(problem.format.padded(items)))


def _shrink(
    problem: Problem,
    items: _Items,
    fails: Callable[[_Items], bool],
    may_go_on: Callable[[], bool],
) -> _Items:
    tried = {problem.format.padded(items)}
    candidates = _simpler(problem, items)
    while may_go_on() and (candidate := next(candidates, None)):
        if (text := problem.format.padded(candidate)) not in tried:
            tried.add(text)
            if fails(candidate):
                items, candidates = candidate, _simpler(problem, candidate)
    return items


def _simpler(problem: Problem, items: _Items) -> Iterator[_Items]:
    if len(items) > 1:
        yield from (items[:1], items[:2], items[: len(items) // 2], items[len(items) // 2 :])
        for place in range(len(items)):
            yield items[:place] + items[place + 1 :]
    for place, item in enumerate(items):
        for smaller in problem.smaller(item):
            yield (*items[:place], smaller, *items[place + 1 :])
