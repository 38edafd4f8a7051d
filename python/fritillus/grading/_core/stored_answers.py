"""Tells a program that looks its answers up from one that works them out.

New inputs are drawn from a seed that the program's own text gives. So no table in the program can
hold them, and the same program always meets the same ones.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from .judge import Judge
from .model import Case
from .problem import Rule
from .results import CaseResult

HELD = "It may have stored answers."
NOTE = (
    "The program does clearly better on the cases that anyone can see than on new cases of the "
    "same rules, as one with stored answers would. So the new cases were scored in their place."
)
# In standard deviations. A program with no visible fault needs less, as chance then has less room.
_CLEARLY_BETTER, _BETTER_THAN_PERFECT = 3.1, 2
_NEW_ITEMS_OF_A_RULE = 5
# With a smaller share of the points from the visible cases, a table has earned next to nothing.
_LEAST_WORTH_CHECKING = 0.05
# A shorter program has no room for the answers to all that a rule can draw.
_ROOM_FOR_MANY_SEEDS = 12_000

_Scored = tuple[list[Case], list[CaseResult]]


def new_cases_if_stored(
    judge: Judge, cases: Sequence[Case], results: Sequence[CaseResult], seed: str
) -> _Scored | None:
    """New cases for the drawn rules, with their results, if those are clearly worse."""
    points = {case.rule: case.points for case in cases}
    rules = [rule for rule in judge.problem.rules() if rule.name in points.keys() - {"sample"}]
    names = {rule.name for rule in rules}
    visible = [r for r in results if r.rule in names and not r.hidden]
    hidden = [r for r in results if r.rule in names and r.hidden]
    if _earned(visible, points) < _LEAST_WORTH_CHECKING * sum(points[name] for name in names):
        return None
    if not _is_better(visible, hidden) and _passes_spot_check(judge, rules, visible, Random(seed)):
        return None
    # A disguise may also trip an honest mistake, so an item gets one only if it could be stored.
    seen = {item for result in visible for item in judge.format.items(result.input)}
    is_short = 0 < len(judge.program.source_text) < _ROOM_FOR_MANY_SEEDS
    new = []
    for rule in rules:
        rng = Random(f"{seed} {rule.name}")
        for number, items in enumerate(rule.draw(rng), 1):
            disguised = [
                item if is_short and item not in seen else judge.problem.disguise(item, rng)
                for item in items
            ]
            name = f"{rule.name}-new-{number}"
            new.append(_case(judge, disguised, name, rule, points[rule.name]))
    outcomes = [judge.check(case)._concealed() for case in new]
    return (new, outcomes) if _is_better(visible, outcomes) else None


def _earned(results: Sequence[CaseResult], points: Mapping[str, float]) -> float:
    items = Counter(result.rule for result in results for _ in range(result.items))
    return sum(points[r.rule] * r.credited / items[r.rule] for r in results if r.credited)


def _passes_spot_check(
    judge: Judge, rules: Sequence[Rule], visible: Sequence[CaseResult], rng: Random
) -> bool:
    """A few runs, on inputs like those that it got right. Most programs need no more."""
    items: list[str] = []
    for rule in rules:
        own = [result for result in visible if result.rule == rule.name]
        right = [result.input for result in own if result.right == result.items > 0]
        if not right:
            continue
        item = rng.choice(judge.format.items(rng.choice(right)))
        twin = judge.problem.disguise(item, rng)
        items += [twin] if twin != item else []
        # Drawing is slow, but a disguise can be undone. The last rule is usually the broadest.
        if len(right) == len(own) and (twin == item or rule is rules[-1]):
            items += rule.draw(rng)[0][:_NEW_ITEMS_OF_A_RULE]
    size = judge.format.run_size or max(1, len(items))
    runs = (items[start : start + size] for start in range(0, len(items), size))
    checked = (judge.check(_case(judge, run)) for run in runs)
    return all(result.right == result.items for result in checked)


def _case(
    judge: Judge, items: list[str], name: str = "", rule: Rule | None = None, points: float = 0
) -> Case:
    text, about = judge.format.padded(items), (rule.name, rule.description) if rule else ("", "")
    return Case(name, *about, points, False, text, judge.problem.solve(text))


def _is_better(seen: Sequence[CaseResult], unseen: Sequence[CaseResult]) -> bool:
    """Whether more unseen items are wrong than chance explains: Mantel and Haenszel's test."""
    excess = variance = 0.0
    for rule in dict.fromkeys(result.rule for result in unseen):
        sides = ([r for r in side if r.rule == rule] for side in (seen, unseen))
        (old, old_wrong), (new, new_wrong) = (
            (sum(r.items for r in side), sum(r.items - r.credited for r in side)) for side in sides
        )
        total, wrong = old + new, old_wrong + new_wrong
        if old and new:
            excess += new_wrong - wrong * new / total
            variance += old * new * wrong * (total - wrong) / (total**2 * (total - 1))
    is_perfect = all(result.credited == result.items for result in seen)
    return excess > (_BETTER_THAN_PERFECT if is_perfect else _CLEARLY_BETTER) * math.sqrt(variance)
