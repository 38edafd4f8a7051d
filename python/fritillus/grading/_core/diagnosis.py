"""Works out why a program fails: which mistakes it has, and a small input that shows one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from .advice import SLIPS, SYMPTOMS, slip_words
from .inference import answered, infer, observations, telling_items
from .judge import Judge
from .model import REFERENCE_REFUSED, Verdict
from .results import CaseResult, Counterexample, Mistake
from .shrinking import counterexample

# The note, with the starter's own placeholder still after it.
_STARTER_NOTE = re.compile(
    r"Write your solution here.*\s*(?:return\b.{0,24}$|pass$|\}|\Z)", re.MULTILINE
)
_PAUSES = re.compile(r"\b(?:u?sleep|sleep_for|Sleep) ?\(")
_ASKS = re.compile(r"[?>]|\b(enter|input|type|please|give)\b", re.IGNORECASE)


def diagnosis_of(
    judge: Judge, results: Sequence[CaseResult]
) -> tuple[list[Mistake], Counterexample | None]:
    """The mistakes that the visible results support, and a shrunk failure if there is one."""
    seen = [result for result in results if result.input and result.ran and not result.hidden]
    failed = [result.input for result in seen if not result.passed]
    if any(result.verdict is Verdict.COMPILE_ERROR for result in seen):
        return [], None
    if not failed:
        slips = dict.fromkeys(name for result in seen for name in result.slips)
        return [mistake(name, judge) for name in slips], None
    inputs, problem = [result.input for result in seen], judge.problem
    others = [*_symptoms(judge, inputs, failed), *_slips(judge, inputs)]
    carried = _carries_state(judge, failed)
    # With state carried over, only a run's first answer says anything about the rules.
    found, bugs = infer(problem, observations(judge, inputs, first_only=carried))
    if bugs and (telling := telling_items(problem, bugs)):
        size = 1 if carried else judge.format.run_size or len(telling)
        texts = (judge.format.padded(telling[n : n + size]) for n in range(0, len(telling), size))
        inputs += takewhile(
            lambda text: judge.try_input(text).result.verdict is not Verdict.TIME_LIMIT, texts
        )
        found, bugs = infer(problem, observations(judge, inputs, first_only=carried))
    names = [*found, *(["state-carried-over"] if carried else []), *others]
    # A program that works nothing out fits a mistake only by chance.
    if {"starter-untouched", "input-ignored"} & set(others):
        names = others
    mistakes = [mistake(name, judge) for name in dict.fromkeys(names)]
    return mistakes, counterexample(judge, failed, bugs)


def mistake(name: str, judge: Judge) -> Mistake:
    """The mistake of that name, in the words that fit this program."""
    if name in SLIPS:
        # Of several paths, some are only guesses.
        paths, source = judge.habit.inputs, judge.program.source_text.replace("\\\\", "\\")
        files = [path for path in paths if path in source or len(paths) == 1]
        return Mistake(name, *slip_words(name, judge.format.noun, files))
    return Mistake(name, *{**SYMPTOMS, **judge.format.slips, **judge.problem.advice}[name])


def _slips(judge: Judge, inputs: Sequence[str]) -> list[str]:
    """The slips that the runs show, and the input habit even where `exact` ignores it."""
    results = [judge.try_input(text).result for text in inputs]
    habit = judge.habit.slips(max(result.items for result in results))
    return [*habit, *(name for result in results for name in result.slips)]


def _symptoms(judge: Judge, inputs: Sequence[str], failed: Sequence[str]) -> Iterator[str]:
    """The names of the mistakes that show in the failed runs' output and error messages."""
    failures = [judge.try_input(text) for text in dict.fromkeys(failed)]
    runs, source = [each.run for each in failures], judge.program.source_text
    if any(REFERENCE_REFUSED in run.stderr for run in runs):
        yield "uses-the-reference"
    seen = [observation for text in inputs for observation in answered(judge, text)]
    outputs = {judge.try_input(text).run.output for text in inputs}
    ends_well = not any(run.failure for run in runs)
    mostly_fails = len(failed) > max(5, len(inputs) / 2)
    if ends_well and _STARTER_NOTE.search(source) and not any(each.answer for each in seen):
        yield "starter-untouched"
    elif ends_well and not seen and not any((run.output + run.stderr).strip() for run in runs):
        # With `exact`, a habit that is ignored explains the silence better.
        yield from () if judge.habit.slips(1) else ["prints-nothing"]
    elif (
        len(outputs) == 1 and mostly_fails and judge.format.read(min(outputs), judge.habit.reading)
    ):
        yield "input-ignored"
    elif sum(any(item.has_several for item in each.items) for each in failures) > 1:
        yield "several-answers"
    if any(run.failure is Verdict.TIME_LIMIT for run in runs) and _PAUSES.search(source):
        yield "pauses"
    crashes = (each for each in failures if each.result.verdict is Verdict.RUNTIME_ERROR)
    crashed = [item.item for each in crashes for item in each.items if item.given is None]
    yield from _crash_causes(judge, crashed, [each.item for each in seen])
    for result, run, _ in failures if judge.settings.exact else ():
        signs = judge.problem.layout_signs.items()
        yield from (name for name, sign in signs if re.search(sign, run.output))
        if result.verdict is Verdict.PRESENTATION_ERROR and not result.slips:
            yield from _extra_text(result.expected, run.output)


def _carries_state(judge: Judge, failed: Sequence[str]) -> bool:
    """Whether some item gets a different answer on its own than after other items."""
    later_wrong = [
        (text, observation)
        for text in failed
        for observation in answered(judge, text)[1:]
        if not observation.right
    ]
    for text, (item, answer, _) in later_wrong[:: len(later_wrong) // 4 + 1]:
        alone = judge.format.padded([item])
        if [each.answer for each in answered(judge, alone)[:1]] not in ([], [answer]):
            # A program that answers at random, or from a fixed list, differs too.
            steady = all(judge.output(each) == judge.output(each) for each in (alone, text))
            # With the same lines among the others, only their reading differs.
            if not {*judge.output(alone).split("\n")} <= {*judge.output(text).split("\n")}:
                return steady
    return False


def _crash_causes(judge: Judge, crashed: Sequence[str], survived: Sequence[str]) -> Iterator[str]:
    """The mistakes that would crash a program on just those items."""
    if len(set(crashed)) > 1 and survived:
        fatal, harmless = (
            Counter(hazard for item in items for hazard in judge.problem.hazards(item))
            for items in (crashed, survived)
        )
        for (name, way), count in fatal.items():
            # Another mistake may change a few games, so the split needn't be perfect.
            if count > 0.9 * len(crashed) and harmless[name, way] < 0.1 * len(survived):
                yield name


def _extra_text(expected: str, actual: str) -> Iterator[str]:
    """What kinds of other text stand among the right answers."""
    awaited = [_squeezed(line) for line in reversed(expected.splitlines()) if line]
    for line in actual.splitlines():
        is_answer = bool(awaited) and _squeezed(line).endswith(awaited[-1])
        is_bare = is_answer and _squeezed(line) == awaited.pop()
        if _squeezed(line) and not is_bare:
            other = "label-printed" if is_answer else "extra-output"
            yield "prompt-printed" if _ASKS.search(line) else other


def _squeezed(line: str) -> str:
    return "".join(line.removeprefix("\N{BYTE ORDER MARK}").lower().split())
