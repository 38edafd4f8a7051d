"""An assignment's named cases, and the points of the rules that they test."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from random import Random

from .._core.model import Case
from .._core.problem import Problem
from .settings import Assignment, AssignmentLike, as_assignment


def cases(assignment: AssignmentLike) -> list[Case]:
    """The cases that `grade` runs, visible ones first. The same seed gives the same cases.

    >>> from fritillus.grading import Assignment, cases
    >>> [case.name for case in cases(Assignment("scripta", hidden_seed=8)) if case.rule == "jump"]
    ['jump-1', 'jump-2', 'jump-hidden-1', 'jump-hidden-2']
    """
    assignment = as_assignment(assignment)
    return list(_cases(assignment, assignment._problem)) if assignment.points else []


@functools.lru_cache(maxsize=16)
def _cases(assignment: Assignment, problem: Problem) -> tuple[Case, ...]:
    rules = problem.rules()
    weights = assignment._all_weights()
    points = {
        name: assignment.points * weight / sum(weights.values()) for name, weight in weights.items()
    }
    made: list[Case] = []
    for hidden, seed in ((False, assignment.seed), (True, assignment.hidden_seed)):
        for rule in rules:
            if seed is not None and points[rule.name] and not (hidden and rule.name == "sample"):
                runs = _drawn(problem, rule.name, seed, hidden)
                stem = f"{rule.name}-hidden" if hidden else rule.name
                facts = (rule.name, rule.description, points[rule.name], hidden)
                made += _named(problem, stem, runs, facts)
        for own in assignment.extra_cases:
            name = own["name"]
            if own.get("hidden", False) == hidden and points[name]:
                facts = (name, own.get("description", ""), points[name], hidden)
                made += _named(problem, name, problem.own_runs(own["input"]), facts)
    return tuple(made)


@functools.lru_cache(maxsize=256)
def _drawn(problem: Problem, name: str, seed: int, hidden: bool) -> list[list[str]]:
    rule = next(rule for rule in problem.rules() if rule.name == name)
    # A stream for each rule, so that leaving one out doesn't change the others.
    return rule.draw(Random(f"{seed} {name} {hidden}"))


def own_cases(problem: Problem, name: str, text: str, *, hidden: bool) -> list[Case]:
    """Cases for an input that a teacher wrote in a test."""
    return _named(problem, name, problem.own_runs(text), (name, "", 0, hidden))


def _named(
    problem: Problem,
    stem: str,
    runs: Sequence[Sequence[str]],
    facts: tuple[str, str, float, bool],
) -> list[Case]:
    inputs = [problem.format.padded(run) for run in runs]
    return [
        Case(f"{stem}-{number}" if len(runs) > 1 else stem, *facts, text, problem.solve(text))
        for number, text in enumerate(inputs, 1)
    ]
