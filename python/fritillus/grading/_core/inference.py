"""Names mistakes by finding the fewest that would give exactly the student's answers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from .judge import Judge
from .problem import Bugs, Problem

# One wrong answer can match a mistake by chance.
_LEAST_SUPPORT = 2
# Beside a bug that no model has, a mistake is named only on this much evidence.
_LEAST_PARTIAL_SUPPORT = 4
_LEAST_PARTIAL_SHARE = 0.75
_LEAST_SHARE_RIGHT = 0.15


class Observation(NamedTuple):
    """An answer that the program gave to one item."""

    item: str
    answer: object
    right: bool


def answered(judge: Judge, text: str) -> list[Observation]:
    """The program's answers to an input, for those items that got one."""
    items = judge.try_input(text).items
    return [Observation(i.item, i.given.content, i.is_right) for i in items if i.given]


def observations(judge: Judge, inputs: Sequence[str], *, first_only: bool) -> list[Observation]:
    """Every different answer to the inputs. Short wrong ones refute fastest, so they lead."""
    runs = (answered(judge, text)[: 1 if first_only else None] for text in inputs)
    distinct = dict.fromkeys(observation for run in runs for observation in run)
    return sorted(distinct, key=lambda seen: (seen.right, len(seen.item)))


def infer(problem: Problem, seen: Sequence[Observation]) -> tuple[list[str], Bugs]:
    """The mistakes to name, and bugs that reproduce the program's answers (none if unknown)."""
    if all(observation.right for observation in seen):
        return [], {}
    for size in range(1, problem.most_together + 1):
        fitting = [bugs for bugs in combined(problem, size) if _fits(problem, bugs, seen)]
        if fitting:
            # Where several explanations fit, only what they all say is certain.
            return [
                name
                for name in fitting[0]
                if all(
                    name in bugs and _is_supported(problem, bugs, name, seen) for bugs in fitting
                )
            ], fitting[0]
    if sum(observation.right for observation in seen) < _LEAST_SHARE_RIGHT * len(seen):
        return [], {}
    partial = (bugs for bugs in combined(problem, 1) if _mostly_fits(problem, bugs, seen))
    return list(dict.fromkeys(name for bugs in partial for name in bugs)), {}


def telling_items(problem: Problem, bugs: Bugs) -> list[str]:
    """For each mistake, a few items on which it would show in a program that has these bugs.

    The scored cases are aimed at one mistake each, and a second bug can spoil that aim.
    """
    telling: list[str] = []
    for name, ways in problem.variants.items():
        rival = _without(bugs, name) if name in bugs else {**bugs, name: ways[0]}
        differing = (
            item
            for item in problem.spare_items()
            if (answer := problem.predict(item, bugs)) is not None
            and problem.predict(item, rival) not in (answer, None)
        )
        telling += islice(differing, _LEAST_SUPPORT + 1)
    return list(dict.fromkeys(telling))


def shows(problem: Problem, item: str, bugs: Bugs) -> bool:
    """Whether a program with the bugs is known to get the item wrong."""
    return problem.predict(item, bugs) not in (None, problem.predict(item, {}))


def _without(bugs: Bugs, name: str) -> Bugs:
    return {other: way for other, way in bugs.items() if other != name}


def combined(problem: Problem, size: int) -> Iterator[Bugs]:
    """Every way to have so many different mistakes at once."""
    for names in combinations(problem.variants, size):
        for ways in product(*(problem.variants[name] for name in names)):
            yield dict(zip(names, ways))


def _agrees(problem: Problem, item: str, answer: object, bugs: Bugs) -> bool:
    return problem.predict(item, bugs) in (answer, None)


def _fits(problem: Problem, bugs: Bugs, seen: Sequence[Observation]) -> bool:
    return all(_agrees(problem, item, answer, bugs) for item, answer, _ in seen)


def _is_supported(problem: Problem, bugs: Bugs, name: str, seen: Sequence[Observation]) -> bool:
    """Whether the bugs predict enough answers that they would not without the named one."""
    others = _without(bugs, name)
    support = (
        item
        for item, answer, _ in seen
        if not _agrees(problem, item, answer, others) and problem.predict(item, bugs) is not None
    )
    return len(list(islice(support, _LEAST_SUPPORT))) == _LEAST_SUPPORT


def _mostly_fits(problem: Problem, bugs: Bugs, seen: Sequence[Observation]) -> bool:
    """Where the bug would show, the program is never right and mostly wrong in just that way."""
    matches = misses = 0
    for item, answer, right in seen:
        predicted = problem.predict(item, bugs)
        if predicted is None or predicted == problem.predict(item, {}):
            continue
        if right:
            return False
        matches += predicted == answer
        misses += predicted != answer
    return matches >= max(_LEAST_PARTIAL_SUPPORT, _LEAST_PARTIAL_SHARE * (matches + misses))
