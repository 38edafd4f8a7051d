"""What every form of a report tells a student to fix, and the failures that show it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..._text import listed, printable
from . import wording
from .advice import SLIPS, slip_kind
from .model import Verdict
from .results import CaseResult, Counterexample, Mistake, RuleScore
from .wording import excerpt

if TYPE_CHECKING:
    from .report import Report

_SHORT_ANSWER_LINES = 12
_RULES_NAMED = 3
_FAULTS = {
    Verdict.WRONG_ANSWER: "Some answers are wrong",
    Verdict.PRESENTATION_ERROR: "The output isn't laid out as asked",
    Verdict.TIME_LIMIT: "The program takes too long",
    Verdict.MEMORY_LIMIT: "The program uses too much memory",
    Verdict.OUTPUT_LIMIT: "The program prints too much",
    Verdict.RUNTIME_ERROR: "The program crashes",
    Verdict.COMPILE_ERROR: "The program doesn't compile",
}


class Block(NamedTuple):
    """A titled piece of printable text, to be shown with its spacing kept."""

    title: str
    text: str
    is_wide: bool = True  # Else a page puts it beside the next.


class Fix(NamedTuple):
    """Something to mend, what it cost, and how. Under the teacher's own points it has no cost."""

    title: str
    cost: str
    advice: str


def fixes(report: Report) -> list[Fix]:
    """What to fix: the mistakes behind the points that the rules lost, then each deduction."""
    charged = "; ".join(each.title for each in report.deductions)
    mistakes = [each for each in report.diagnosis if each.title not in charged]
    lost = round(report._lost, 2)
    texts = [(each.title, each.advice) for each in mistakes]
    if lost and _unexplained(report, mistakes):
        texts.insert(0, (_unnamed_fault(report), _where_to_start(report)))
    cost = f"{'part of ' * (len(texts) > 1)}{wording.points(lost)}" if lost else "no points"
    found = [Fix(title, cost, advice) for title, advice in texts]
    slips = (each for each in report.deductions if each.name != "late")
    found += [Fix(each.title, wording.cost(each), each.advice) for each in slips]
    return found if report.override is None else [fix._replace(cost="") for fix in found]


def blocks(failure: CaseResult | Counterexample, most_lines: int = 30) -> list[Block]:
    """The texts that show a failure: input, both outputs, and any error messages."""
    if failure.verdict is Verdict.COMPILE_ERROR:
        return [Block("Compiler's message", excerpt(failure.stderr, most_lines))]
    if not failure.input:
        return []
    # The input is not cut short, so that it can be run again.
    shown = [Block("Input", printable(_folded(failure.input).removesuffix("\n")))]
    texts = {"Expected output": failure.expected, "Your output": failure.actual}
    if isinstance(failure, CaseResult) and failure.items > 1 and failure.difference:
        name, item, wanted, given = failure.difference
        shown.append(Block(f"The first that differs is {name}", printable(item)))
        texts = {"Expected answer": wanted}
        texts |= {"Your answer": given} if given else {"The end of your output": failure.actual}
    # After a long trace of the work, a short answer is at the end.
    is_short = failure.expected.count("\n") <= _SHORT_ANSWER_LINES
    ends_with_it = is_short and failure.verdict is not Verdict.OUTPUT_LIMIT
    for title, text in texts.items():
        tail = title.startswith("The end") or (title == "Your output" and ends_with_it)
        cut = excerpt(_folded(text), most_lines, tail=tail)
        shown.append(Block(title, cut or "(nothing)", is_wide=False))
    if failure.stderr.strip():
        shown.append(Block("Error output", excerpt(failure.stderr, 12, tail=True)))
    if isinstance(failure, Counterexample) and failure.explanation:
        shown.append(Block("How the answer comes about", excerpt(failure.explanation, 40)))
    return shown


def sentence(failure: CaseResult | Counterexample) -> str:
    """The verdict, and where the output differs or how the run ended."""
    return f"{failure.verdict.capitalize()}. {failure.message}".strip()


def compile_error(report: Report) -> CaseResult | None:
    """A result that holds the compiler's message, if the submission doesn't compile."""
    errors = (r for r in report.results if r.verdict is Verdict.COMPILE_ERROR and r.stderr)
    return next(errors, None)


def failures(report: Report, rule: RuleScore) -> Sequence[CaseResult]:
    """The rule's failed cases, visible ones first."""
    own = [result for result in report.results if result.rule == rule.name]
    failed = [result for result in own if not result.passed] or [r for r in own if r.slips]
    return sorted(failed, key=lambda r: (r.hidden, r.credited == r.items > 0))


def costly_failures(report: Report) -> list[CaseResult]:
    """The visible cases that lost points. One that a deduction has paid for is left out."""
    paid = {each.name for each in report.deductions}
    return [
        result
        for rule in report.rules
        if not rule.passed
        for result in failures(report, rule)
        if not (result.hidden or result.passed)
        if not (result.right == result.items > 0 and {slip_kind(s) for s in result.slips} <= paid)
    ]


def verdict_on(report: Report, rule: RuleScore) -> str:
    """How a rule went, in a word or two."""
    failed = failures(report, rule)
    if rule.passed:
        return "passed"
    if failed and failed[0].passed:
        return "needs other input"
    return str(failed[0].verdict) if failed else "failed"


def outcome(report: Report, rule: RuleScore) -> str:
    """Like `verdict_on`, and says so if the student can't see the case."""
    unseen = not rule.passed and any(result.hidden for result in failures(report, rule)[:1])
    return verdict_on(report, rule) + (" on a hidden case" if unseen else "")


def remark(report: Report) -> str:
    """A line for a gradebook: the named mistakes and deductions, and any unexplained verdict."""
    titles = [mistake.title for mistake in report.diagnosis]
    titles += [title for each in report.deductions for title in each.title.split("; ")]
    if failed := _unexplained(report, report.diagnosis):
        verdict = Counter(r.verdict for r in failed).most_common(1)[0][0]
        where = "" if verdict is Verdict.COMPILE_ERROR else _failed_rules(report)
        titles.insert(0, f"{verdict.capitalize()} {where}".strip())
    return "; ".join(dict.fromkeys(titles))


def _unexplained(report: Report, mistakes: Sequence[Mistake]) -> list[CaseResult]:
    """The failed cases, unless the mistakes account for them. No slip does for a wrong answer."""
    slips = {*SLIPS, *(name for result in report.results for name in result.slips)}
    # State that is carried over and not charged as a slip spoils answers.
    if any(each.name not in slips or each.name == "state-carried-over" for each in mistakes):
        return []
    return [r for r in report.results if not r.passed and not (mistakes and r.right == r.items > 0)]


def _failed_rules(report: Report) -> str:
    """Which rules lost points: all of them if they are few, and else the worst."""
    failed = [rule.name for rule in _worst_first(report) if not rule.passed]
    if len(failed) <= _RULES_NAMED:
        return f"in {listed(failed)}" if failed else ""
    if not report._earned:
        return "in every rule"
    return f"in {len(failed)} of {len(report.rules)} rules, most in {listed(failed[:_RULES_NAMED])}"


def _worst_first(report: Report) -> list[RuleScore]:
    rules = sorted(report.rules, key=lambda rule: rule.name in ("sample", "random"))
    return sorted(rules, key=lambda rule: rule.points / rule.max_points if rule.max_points else 1)


def _unnamed_fault(report: Report) -> str:
    if compile_error(report):
        return "The program doesn't compile"
    verdicts = Counter(r.verdict for r in costly_failures(report) or report.results if not r.passed)
    verdict = verdicts.most_common(1)[0][0] if verdicts else Verdict.WRONG_ANSWER
    if verdict is Verdict.WRONG_ANSWER and not report._earned:
        return "No answer is right"
    return _FAULTS[verdict]


def _where_to_start(report: Report) -> str:
    if error := compile_error(report):
        gap = error.message.partition(". ")[2]
        return gap or "Start with the compiler's first message."
    # One mistake spoils the cases of many rules, so a rule that fails may not be the cause.
    what = "Points are lost" if report.override is None else "Cases fail"
    lost = f"{what} {_failed_rules(report)}."
    return f"Start with the small input that fails. {lost}" if report.counterexample else lost


def _folded(text: str) -> str:
    """An input may be one item, repeated to fill the run, and then so is its answer."""
    lines = text.splitlines()
    if len(lines) > 2 and len(set(lines)) == 1:
        return f"{lines[0]}\n[this line {len(lines)} times]"
    return text
