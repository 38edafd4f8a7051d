"""Turns a program's results into its report: each rule's points, the deductions, the diagnosis."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from . import stored_answers
from .advice import slip_kind
from .diagnosis import diagnosis_of, mistake
from .judge import UNREADABLE, Judge
from .model import Case, Settings, Verdict
from .report import Report
from .results import CaseResult, RuleScore

_UNREAD = "Some of its output could not be read, and may be a right answer."
_CONSTANT = "It gives the same answer to every input, so it earns its points by chance."
_NUMBERS = re.compile(r"\d[\d, ]*")


def report_on(
    judge: Judge,
    student: str,
    cases: Sequence[Case],
    results: Sequence[CaseResult],
    *,
    diagnose: bool,
    identity: str = "",
) -> Report:
    """The report for the cases from these results, however they were gathered.

    `identity` tells the program from all others, where its source isn't known.
    """
    settings, rules = judge.settings, {case.rule: case for case in cases}
    points = {name: case.points for name, case in rules.items()}
    seed = judge.program.source_text or identity
    if stored := stored_answers.new_cases_if_stored(judge, cases, results, seed):
        redrawn = {case.rule for case in stored[0]}
        kept = [case for case in cases if case.rule not in redrawn]
        cases, results = [*kept, *stored[0]], [*results, *stored[1]]
    shares, charged = settle([_worst(judge, case, results) for case in cases], points, settings)
    mistakes, example = diagnosis_of(judge, results) if diagnose else ([], None)
    report = Report(
        student=student,
        title=settings.title,
        language=judge.program.language,
        sandbox=judge.program.isolation,
        rules=tuple(
            RuleScore(name, case.description, shares[name] == 1, case.points, shares[name])
            for name, case in rules.items()
        ),
        results=tuple(results),
        diagnosis=tuple(mistakes),
        counterexample=example,
        file=judge.program.file,
        notes=(stored_answers.NOTE,) if stored else (),
        held=(stored_answers.HELD,) if stored else (),
    )
    for kind, names in charged.items():
        slips = [mistake(name, judge) for name in names]
        title = "; ".join(slip.title for slip in slips)
        advice = [slip.advice for slip in slips]
        if kind == "layout":
            advice += [r.message for r in results if r.verdict is Verdict.PRESENTATION_ERROR][:1]
        report = report._less(kind, settings.deductions[kind], title, " ".join(advice).strip())
    if judge.program.version_gap:
        report = replace(report, held=(judge.program.version_gap,))
    elif not stored and 100 * report.score < settings.hold_below:
        doubt = ", so the grader may have misread the program"
        if any(result.verdict is Verdict.COMPILE_ERROR for result in results):
            doubt = ", but one small error may hide a right program"
        report = replace(report, held=(f"It is under {settings.hold_below:g}%{doubt}.",))
    elif not (stored or settings.exact) and (doubt := _doubt(judge, results)):
        report = replace(report, held=(doubt,))
    return report


def _doubt(judge: Judge, results: Sequence[CaseResult]) -> str:
    """Why the score may not be what the program deserves, if it may not."""
    seen = [result for result in results if result.input]
    if judge.settings.hold_below:
        if _has_unread_lines(results) or _has_missed_answers(results):
            return _UNREAD
        if _is_constant(judge, seen):
            return _CONSTANT
    reading = judge.habit.reading if seen else None
    return judge.format.doubt_about(reading) if reading else ""


def _is_constant(judge: Judge, seen: Sequence[CaseResult]) -> bool:
    """Whether all answers are the same, though some are wrong."""
    if not any(result.verdict is Verdict.WRONG_ANSWER for result in seen):
        return False
    answers = (each for r in seen for each in judge.format.read(r.actual, judge.habit.reading))
    first = next(answers, None)
    return first is not None and all(each.content == first.content for each in answers)


def _has_unread_lines(results: Sequence[CaseResult]) -> bool:
    """Whether an output with no answer that we can read is more than prompts and banners."""

    def kinds(outputs: Iterable[str]) -> set[str]:
        return {_NUMBERS.sub("#", line).strip() for each in outputs for line in each.splitlines()}

    unread = kinds(r.actual for r in results if r.message.endswith(UNREADABLE)) - {""}
    return bool(unread and unread - kinds(r.actual for r in results if r.right == r.items))


def _has_missed_answers(results: Sequence[CaseResult]) -> bool:
    """Whether most wrong outputs have the right numbers in a row, where the reader didn't look."""

    def numbers(text: str) -> str:
        return " ".join(["", *re.findall(r"\d+", text), ""])

    def is_missed(result: CaseResult) -> bool:
        _, item, wanted, given = map(numbers, result.difference)
        is_telling = len(wanted.split()) > 2 and wanted not in item and wanted not in given
        return is_telling and wanted in numbers(result.actual)

    wrong = [r for r in results if r.difference and r.verdict is Verdict.WRONG_ANSWER]
    return 2 * sum(is_missed(r) for r in wrong if r.right < r.items) > max(2, len(wrong))


def settle(
    results: Sequence[CaseResult], points: Mapping[str, float], settings: Settings
) -> tuple[dict[str, float], dict[str, list[str]]]:
    """Each rule's share of its `points`, and the slips to charge under each kind of deduction.

    A slip is charged by its deduction, or by failing the cases that show it if that costs less.
    So a deduction of 100 forgives nothing, and takes nothing more.
    """
    slips: dict[str, list[str]] = {}
    for name in dict.fromkeys(name for result in results for name in result.slips):
        slips.setdefault(slip_kind(name), []).append(name)
    whole = settings.partial_credit == "rules"

    def points_if_charged(kinds: Collection[str]) -> float:
        shares = _shares(results, kinds, whole).items()
        kept = max(0, 1 - sum(settings.deductions[kind] for kind in kinds) / 100)
        return round(kept * math.fsum(points[rule] * share for rule, share in shares), 9)

    # An input habit holds for the whole program, though a case of one item may not show it.
    always = set() if whole else {"input"} & set(slips)
    choices = (c for size in range(len(slips) + 1) for c in combinations(slips, size))
    kinds = max(filter(always.issubset, choices), key=points_if_charged)
    return _shares(results, kinds, whole), {kind: slips[kind] for kind in kinds}


def _worst(judge: Judge, case: Case, results: Sequence[CaseResult]) -> CaseResult:
    """A case counts by its worst result. One without a result earns nothing."""
    own = [result for result in results if (result.name, result.rule) == (case.name, case.rule)]
    items = max(1, len(judge.format.items(case.input)))
    counts = [(r.credited, r.right) if r.items == items else (items * r.passed,) * 2 for r in own]
    credited, right = min(counts, default=(0, 0))
    slips = tuple(name for result in own for name in result.slips)
    blank = CaseResult(case.name, case.rule, Verdict.WRONG_ANSWER, case.hidden)
    return replace(blank, items=items, right=right, credited=credited, slips=slips)


def _shares(
    results: Sequence[CaseResult], forgiven: Collection[str], whole: bool
) -> dict[str, float]:
    # A wrong answer that no rule looks at must still cost something.
    narrowly = not whole and any(result.credited < result.items for result in results)
    sums: dict[str, tuple[int, int]] = {}
    for result in results:
        earned, items = sums.get(result.rule, (0, 0))
        if all(slip_kind(name) in forgiven for name in result.slips):
            earned += result.credited if narrowly else result.right
        sums[result.rule] = earned, items + result.items
    return {rule: float(n == of) if whole else n / of for rule, (n, of) in sums.items()}
