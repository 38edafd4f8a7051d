"""Looks for what would make a teacher's problem grade badly, before any student meets it."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from ..._core.inference import shows
from ..._core.model import Case
from .problem import CASES_A_RULE, BrokenProblem, OwnProblem

# With fewer, most hidden inputs would be visible ones, or a table could hold them all.
_FEWEST_INPUTS = 4 * CASES_A_RULE
_INPUTS_TRIED, _TRIES = 100, 200
# Diagnosis names a mistake only on this many wrong answers.
_FEWEST_CATCHES = 2
_CASES_ELSEWHERE = """import json, sys
from fritillus.grading import Assignment, cases
path, seed = sys.argv[1:]
print(json.dumps([[c.rule, c.input, c.expected] for c in cases(Assignment(path, seed=int(seed)))]))
"""


def faults(problem: OwnProblem, visible: Sequence[Case], seed: int) -> list[str]:
    """A sentence on each, with its place. `visible` are the cases of that `seed`."""
    found: list[str] = []
    checks = [
        *(_rule_faults(problem, rule) for rule in problem.definition._rules),
        *(_mistake_faults(problem, mistake, visible) for mistake in problem.variants),
        _order_faults(problem, visible, seed),
    ]
    for check in checks:
        try:
            found += check
        except BrokenProblem as error:
            found.append(str(error))
    return found


def _rule_faults(problem: OwnProblem, rule: str) -> Iterator[str]:
    inputs = list(islice(problem.inputs(rule, Random("check"), _TRIES), _INPUTS_TRIED))
    if len(inputs) < _FEWEST_INPUTS:
        yield (
            f"{problem.place(problem.definition._rules[rule].function)}: the rule {rule} draws too "
            f"few different inputs to hide any: {len(inputs)}, where {_FEWEST_INPUTS} are needed. "
            "Vary them, or put a fixed input under [[extra_cases]] in the assignment"
        )
    for text in inputs:
        problem.solve(text)


def _mistake_faults(problem: OwnProblem, mistake: str, visible: Sequence[Case]) -> Iterator[str]:
    inputs = list(dict.fromkeys(case.input for case in visible))
    catches = sum(shows(problem, text, {mistake: "always"}) for text in inputs)
    if catches < _FEWEST_CATCHES:
        for text in inputs:  # An error in the mistake's own code is the likelier cause.
            problem.answer(mistake, text)
        yield (
            f"{problem.place(problem.definition._mistakes[mistake].function)}: "
            f"{'only one case catches' if catches else 'no case catches'} the mistake {mistake}. "
            "Add a rule whose inputs it gets wrong"
        )


def _order_faults(problem: OwnProblem, visible: Sequence[Case], seed: int) -> Iterator[str]:
    """A set of strings keeps one order within a process, and has another in the next."""
    other = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    command = [sys.executable, "-c", _CASES_ELSEWHERE, str(problem.path), str(seed)]
    environment = {**os.environ, "PYTHONHASHSEED": other}
    printed = subprocess.run(command, capture_output=True, env=environment, check=False).stdout
    there = []
    with contextlib.suppress(ValueError, IndexError):  # The other checks say why it failed.
        there = json.loads(printed.splitlines()[-1])
    for case, (rule, text, answer) in zip(visible, there, strict=False):
        if (case.input, case.expected) != (text, answer):
            part = problem.definition._rules.get(rule) if case.input != text else None
            who = (
                f"the rule {rule} draws other inputs" if part else "the solver gives other answers"
            )
            place = problem.place(part.function if part else problem.definition._solve)
            yield f"{place}: {who} each time that Python starts. Does it go through a set unsorted?"
            return
