"""Judges a program's answers, an item at a time."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, zip_longest
from typing import NamedTuple, Protocol

from ..._text import counted, one_line
from .answers import Answer
from .habits import Habit, Reply, RunFunction, ask, ask_alone, find_habit
from .model import Case, MissingLibrary, Run, Settings, Verdict
from .problem import Problem
from .results import CaseResult

UNREADABLE = "has nothing that we can read as the answer."
# Time-outs without an answer: those of one case, those after which no item gets a second run, and
# the cases in a row after which the rest are not run.
_MOST_SLOW_IN_A_CASE = 4
_MOST_SLOW_IN_ALL = 24
_MOST_SLOW_IN_A_ROW = 10
_MOST_SLOW_IF_MUTE = 3
_PAST_THE_END = re.compile(r"^EOFError|java\.util\.NoSuchElementException", re.MULTILINE)
_LONGEST_QUOTE = 100
_OUTPUT_KEPT = 2**16
_LIBRARY = re.compile(
    r"^ModuleNotFoundError: No module named '([\w.]{1,80})'"
    r"|Cannot find (?:module|package) '(\S{1,80})'"
    r"|^ImportError: (?:win32 only|(lib\S{1,80}): cannot open)"
    r"|error: package (?!java\.)([\w.]{1,80}) does not exist\s+import "
    r"|fatal error: (?:(\S{1,80}): No such file|'(\S{1,80})' file not found)",
    re.MULTILINE,
)
_WINDOW = re.compile(
    r"^_tkinter\.TclError|^\tat java\.desktop/javax\.swing\."
    r"|^ReferenceError: (?:document|window) is",
    re.MULTILINE,
)


class Runnable(Protocol):
    """A program that is ready to run."""

    language: str
    file: str
    isolation: str
    source_text: str
    version_gap: str

    def run(self, text: str, habit: Habit, *, hidden: bool = False) -> Run: ...


class ItemResult(NamedTuple):
    """An item's right answer, the program's if it gave just one, and the run that it had.

    If it has none, that run `printed` so many answers for the `asked` items.
    """

    item: str
    wanted: Answer
    given: Answer | None
    run: Run
    printed: int = 0
    asked: int = 0

    @classmethod
    def unanswered(cls, item: str, wanted: Answer, reply: Reply) -> ItemResult:
        is_rightly_silent = not (wanted.text or reply.found or reply.run.failure)
        given = wanted if is_rightly_silent else None
        return cls(item, wanted, given, reply.run, len(reply.found), reply.asked)

    @property
    def has_several(self) -> bool:
        return not self.run.failure and self.printed > self.asked

    @property
    def is_right(self) -> bool:
        return self.given is not None and self.given.content == self.wanted.content


class Judged(NamedTuple):
    """An input's result with the evidence for it: the run that it shows, and each item's part."""

    result: CaseResult
    run: Run
    items: Sequence[ItemResult] = ()


class Judge:
    """Gives verdicts on one program, which gets its input in the way that it wants."""

    def __init__(self, problem: Problem, program: Runnable, settings: Settings) -> None:
        self.problem, self.program, self.settings = problem, program, settings
        self.format = problem.format
        self.runs = 0
        # Not a cached_property: before Python 3.12 its one lock makes all students wait for one.
        self._habit: Habit | None = None
        self._visible: dict[str, Judged] = {}
        self._slow_in_all = self._slow_in_a_row = 0

    @property
    def habit(self) -> Habit:
        """How the program wants its input."""
        if self._habit is None:
            program = self.program
            self._habit = find_habit(self.format, self._run, program.source_text, program.language)
        return self._habit

    def check(self, case: Case) -> CaseResult:
        """Run a scored case. Of a hidden one, only the verdict and the counts leave this method."""
        most = _MOST_SLOW_IF_MUTE if self._habit_used.mute else _MOST_SLOW_IN_A_ROW
        if self._slow_in_a_row >= most:
            message = f"Not run, after {most} time-outs in a row."
            result = replace(self._unjudged(case), message=message, ran=False)
        else:
            result, _, items = self._judge(case)
            is_slow = result.verdict is Verdict.TIME_LIMIT and not any(i.given for i in items)
            self._slow_in_a_row = self._slow_in_a_row + 1 if is_slow else 0
        if self.settings.exact:
            result = replace(result, slips=())
        return result._concealed() if case.hidden else result

    def try_input(self, text: str) -> Judged:
        """Judge any valid input that isn't hidden. It is run only once."""
        if text not in self._visible:
            self._judge(Case("", "", "", 0, False, text, self.problem.solve(text)))
        return self._visible[text]

    def output(self, text: str) -> str:
        """What the program prints in a fresh run."""
        return ask(self.format, self._run, self._habit_used, self.format.items(text)).run.output

    @property
    def _habit_used(self) -> Habit:
        """With `exact`, the input is always sent in the standard form."""
        return Habit(mute=True) if self.settings.exact else self.habit

    def _run(self, text: str, habit: Habit, *, hidden: bool = False) -> Run:
        run = self.program.run(text, habit, hidden=hidden)
        if run.failure and not (self.runs or hidden or self.format.read(run.output[:_OUTPUT_KEPT])):
            refuse_if_lacking("" if self.program.version_gap else run.stderr)
        self.runs += 1
        return run

    def _unjudged(self, case: Case) -> CaseResult:
        facts = (case.hidden, case.input, case.expected)
        items = len(self.format.items(case.input))
        return CaseResult(case.name, case.rule, Verdict.TIME_LIMIT, *facts, items=items)

    def _judge(self, case: Case) -> Judged:
        run, habit = functools.partial(self._run, hidden=case.hidden), self._habit_used
        items = self.format.items(case.input)
        asked = list(zip(items, self.format.right(case.expected)))
        if habit.alone and items:
            judged = self._summed(case, self._each_alone(run, asked))
        elif self.settings.exact or not items:
            judged = self._strictly(case, asked, ask(self.format, run, habit, items))
        else:
            judged = self._summed(case, self._together(run, asked))
        # A flood of output, kept for every input, would fill the memory.
        shown = judged.run._replace(output=judged.run.output[: _OUTPUT_KEPT + 200 * len(items)])
        result = replace(judged.result, actual=shown.output, stderr=shown.stderr)
        judged = Judged(
            result, shown, [i._replace(run=Run(failure=i.run.failure)) for i in judged.items]
        )
        if not case.hidden:
            self._visible[case.input] = judged
        return judged

    def _together(self, run: RunFunction, asked: list[tuple[str, Answer]]) -> list[ItemResult]:
        """One run. Where the answers stop or go astray, each later item gets a run of its own."""
        items = [item for item, _ in asked]
        reply = ask(self.format, run, self.habit, items)
        if reply.answers:
            return _answered(asked, reply)
        is_hopeless = self.habit.mute or self._slow_in_all >= _MOST_SLOW_IN_ALL
        # After a good ending, too few answers may as well be several for one item.
        was_cut_short = len(reply.found) < len(items) and (reply.run.failure or is_hopeless)
        done = []
        for (item, wanted), given in zip(asked, reply.found if was_cut_short else ()):
            if wanted.content != given.content:
                break
            done.append(ItemResult(item, wanted, given, Run(reply.run.output)))
        rest = asked[len(done) :]
        lost = [ItemResult.unanswered(*each, reply) for each in rest]
        if len(rest) == 1 or len(set(items)) == 1 or is_hopeless:
            return done + lost
        alone = self._each_alone(run, rest)
        answers = [each.given for each in alone if each.given]
        only_repeats = not reply.run.failure and _unrepeated(reply.found) == _unrepeated(answers)
        if len(answers) < len(alone) or (only_repeats and len(reply.found) > len(answers)):
            return done + alone
        # If none of them fails alone, the failure still costs the item at which it came.
        pairs = zip([*reply.found[len(done) :], None], answers)
        at = next((n for n, (a, b) in enumerate(pairs) if not a or a.content != b.content), 0)
        return [*done, *alone[:at], lost[at], *alone[at + 1 :]]

    def _each_alone(self, run: RunFunction, asked: list[tuple[str, Answer]]) -> list[ItemResult]:
        replies: dict[str, Reply] = {}
        slow: list[Reply] = []
        for item in dict(asked):
            if len(slow) >= _MOST_SLOW_IN_A_CASE:
                replies[item] = slow[0]
                continue
            reply = replies[item] = ask_alone(self.format, run, self.habit, item)
            if reply.run.failure is Verdict.TIME_LIMIT and not reply.answers:
                slow.append(reply)
        self._slow_in_all += len(slow)
        return [_answered([each], replies[each[0]])[0] for each in asked]

    def _summed(self, case: Case, items: list[ItemResult]) -> Judged:
        beside = self.format.beside
        items = [i._replace(given=i.given and beside(i.wanted, i.given)) for i in items]
        untidy, slips, credited = [], list(self._habit_used.slips(len(items))), 0
        for place, (_, wanted, given, run, *_) in enumerate(items):
            if given and self.format.earns(case.rule, wanted, given):
                credited += 1
                faults = [*given.slips, *_ending_slips(run)]
                slips += faults
                untidy += [place] if faults else []
        wrong = [place for place, each in enumerate(items) if not each.is_right]
        place = [*wrong, *untidy, 0][0]
        shown, name = items[place], f"{self.format.noun} {place + 1}"
        verdict, message = self._verdict(shown)
        difference: tuple[str, ...] = ()
        if not shown.is_right or (shown.given and shown.given.slips):
            given_text = shown.given.text if shown.given else ""
            difference = name, shown.item, shown.wanted.text, given_text
            if len(items) > 1 and verdict is not Verdict.COMPILE_ERROR:
                message = f"{name.capitalize()}: {message[:1].lower()}{message[1:]}"
        result = replace(
            self._unjudged(case),
            verdict=verdict,
            message=message,
            right=len(items) - len(wrong),
            credited=credited,
            slips=tuple(dict.fromkeys(slips)),
            difference=difference,
        )
        return Judged(result, shown.run, items)

    def _strictly(self, case: Case, asked: list[tuple[str, Answer]], reply: Reply) -> Judged:
        """A case is right or wrong as a whole."""
        run, result, count = reply.run, self._unjudged(case), len(asked)
        printed = run.output if self.settings.exact else "".join(a.text for a in reply.found)
        items = _answered(asked, reply)
        if printed == case.expected and not run.failure:
            result = replace(result, verdict=Verdict.ACCEPTED, right=count, credited=count)
            return Judged(result, run, items)
        result = replace(result, verdict=run.failure or Verdict.WRONG_ANSWER, message=run.message)
        if items:
            result = self._summed(replace(case, rule=""), items).result
        if result.passed:
            texts = (text.splitlines(keepends=True) for text in (case.expected, printed))
            pairs = enumerate(zip_longest(*texts), 1)
            number, (wanted, given) = next((n, pair) for n, pair in pairs if pair[0] != pair[1])
            message = f"On line {number}, expected {_quoted(wanted)} but found {_quoted(given)}."
            result = replace(result, verdict=Verdict.PRESENTATION_ERROR, message=message)
        return Judged(replace(result, rule=case.rule, right=0, credited=0), run, items)

    def _verdict(self, item: ItemResult) -> tuple[Verdict, str]:
        """The verdict on an item, and a sentence on it."""
        _, wanted, given, run, printed, asked = item
        if given is None:
            if run.failure:
                return run.failure, run.message
            if item.has_several:
                return Verdict.WRONG_ANSWER, "It printed several answers."
            if 0 < printed < asked:
                counts = f"{counted(printed, 'answer')} for {counted(asked, self.format.noun)}"
                return Verdict.WRONG_ANSWER, f"It printed only {counts}."
            if run.output.strip():
                return Verdict.WRONG_ANSWER, f"Its output {UNREADABLE}"
            where = "only to standard error" if run.stderr.strip() else "nothing"
            return Verdict.WRONG_ANSWER, f"It printed {where}."
        if not item.is_right:
            return Verdict.WRONG_ANSWER, self._first_difference(wanted, given)
        if run.failure:
            return run.failure, f"It printed the right answer, but didn't end well. {run.message}"
        if given.slips == ("answers-past-the-end",):
            return Verdict.WRONG_ANSWER, "It printed the right answer, and then more answers."
        if given.slips:
            return Verdict.PRESENTATION_ERROR, self._first_difference(wanted, given)
        return Verdict.ACCEPTED, ""

    def _first_difference(self, wanted: Answer, given: Answer) -> str:
        first = [*self.format.differing_lines(wanted, given), (wanted.text, given.text)][0]
        return f"Expected {_quoted(first[0])} but found {_quoted(first[1])}."


def refuse_if_lacking(errors: str) -> None:
    """Raise `MissingLibrary` if a run's error output shows that it wanted what isn't here."""
    if found := _LIBRARY.search(errors):
        name = one_line(next(filter(None, found.groups()), "a module of Windows"))
        raise MissingLibrary(
            f"it needs {name}, which is neither on this machine nor among its files"
        )
    if _WINDOW.search(errors):
        raise MissingLibrary("it opens a window, so it has to be tried by hand")


def _answered(asked: list[tuple[str, Answer]], reply: Reply) -> list[ItemResult]:
    if not reply.answers:
        return [ItemResult.unanswered(*each, reply) for each in asked]
    return [ItemResult(*each, given, reply.run) for each, given in zip(asked, reply.answers)]


def _unrepeated(answers: list[Answer]) -> list[object]:
    return [content for content, _ in groupby(answer.content for answer in answers)]


def _ending_slips(run: Run) -> list[str]:
    if run.failure is not Verdict.RUNTIME_ERROR:
        return ["never-ends"] if run.failure else []
    return ["reads-past-the-end" if _PAST_THE_END.search(run.stderr) else "ends-with-an-error"]


def _quoted(line: str | None) -> str:
    if not line:
        return "nothing"
    return repr(line[:_LONGEST_QUOTE]) + ("..." if len(line) > _LONGEST_QUOTE else "")
