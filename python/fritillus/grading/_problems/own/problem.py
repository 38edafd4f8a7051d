"""Loads a teacher's problem file, and gives the grader what it asks of any problem."""

from __future__ import annotations

import contextlib
import functools
import inspect
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from fritillus import RuleError
from fritillus._decoding import source_text
from fritillus._text import one_line

from ..._core.plain_format import PlainFormat
from ..._core.problem import Bugs, Problem, Rule
from . import definition
from .standalone import standalone

CASES_A_RULE = 5
_TRIES_FOR_A_CASE = 10
_PROBES, _LONGEST_PROBE = 4, 2000
_SMALL_DRAWS, _SMALL_KEPT = 40, 8
_LONGEST_INPUT = 2**20
# A teacher's code may keep state in globals, and a class is graded on several threads.
_IN_TEACHERS_CODE = threading.RLock()


class BrokenProblem(RuleError):
    """A fault of the teacher's file, which is nobody's wrong answer."""


class OwnProblem(Problem):
    """An input is one item. Whatever is wrong with the file raises `BrokenProblem`."""

    source = ""
    most_together = 1

    def __init__(self, path: Path, code: str) -> None:
        self.path, self.code = path, code
        self.definition = written = self._load()
        self.title, self.statement = written._title, written._statement
        self.variants = dict.fromkeys(written._mistakes, ("always",))
        self.reference_mistakes = list(written._mistakes)
        self.advice = {
            name: (title.rstrip(".") or name.replace("-", " ").capitalize(), " ".join(advice))
            for name, (_, (title, *advice), _) in written._mistakes.items()
        }
        self._answers: dict[tuple[str, str], str] = {}
        rules = written._rules
        drawn = [list(islice(self.inputs(rule, Random("probes")), _PROBES)) for rule in rules]
        self.sample = _with_line_end(written._sample or drawn[0][0])
        probes = list(dict.fromkeys([self.sample, *drawn[0]]))[:_PROBES]
        others = self._other_kinds(probes, (t for t in chain(*drawn) if len(t) < _LONGEST_PROBE))
        self.format = PlainFormat(
            *([(t, self.solve(t)) for t in texts] for texts in (probes, others))
        )

    def _other_kinds(self, probes: list[str], drawn: Iterable[str]) -> list[str]:
        """Inputs whose answers are worded as no probe's is. The first rule may have only one."""

        def wording(text: str) -> frozenset[str]:
            return frozenset(re.findall(r"[^\W\d]+", self.solve(text)))

        kinds: dict[frozenset[str], str] = {}
        for text in sorted(drawn, key=len):
            with contextlib.suppress(BrokenProblem):  # Its rule's cases will tell of that.
                kinds.setdefault(wording(text), text)
        known = {*map(wording, probes)}
        return [text for kind, text in kinds.items() if kind not in known][:_PROBES]

    def rules(self) -> Sequence[Rule]:
        sample = Rule("sample", "The example in the handout.", lambda _: [[self.sample]], 0.25)
        own = (
            Rule(name, part.paragraphs[0], functools.partial(self._cases, name), part.weight)
            for name, part in self.definition._rules.items()
        )
        return [sample, *own]

    def solve(self, text: str) -> str:
        return self.answer("", text)

    def answer(self, mistake: str, text: str) -> str:
        """What the solver returns or, given its name, a mistake. Each is asked twice."""
        if (mistake, text) not in self._answers:
            written = self.definition
            solver = written._mistakes[mistake].function if mistake else written._solve
            name = f"the mistake {mistake}" if mistake else "the solver"
            first, again = (self._text(name, solver, text) for _ in range(2))
            if first != again:
                said = (
                    f"gives two answers to {_quoted(text)}: {_quoted(first)} and {_quoted(again)}"
                )
                raise BrokenProblem(f"{self.place(solver)}: {name} {said}")
            self._answers[mistake, text] = first
        return self._answers[mistake, text]

    def inputs(self, rule: str, rng: Random, tries: int = _TRIES_FOR_A_CASE) -> Iterator[str]:
        """A rule's different inputs, until so many draws in a row have brought no new one."""
        draw, name = self.definition._rules[rule].function, f"the rule {rule}"
        seen: set[str] = set()
        left = tries
        while left:
            text, left = self._text(name, draw, rng), left - 1
            if len(text) > _LONGEST_INPUT:
                raise BrokenProblem(f"{self.place(draw)}: {name} draws an input of over 1 MiB")
            if text not in seen:
                seen.add(text)
                left = tries
                yield text

    def own_runs(self, text: str) -> list[list[str]]:
        self.solve(text := _with_line_end(text.replace("\r\n", "\n")))
        return [[text]]

    def smaller(self, item: str) -> list[str]:
        """A cut could break the input's form, so these are the shortest that the rules draw."""
        return [text for text in self.spare_items() if len(text) < len(item)]

    def spare_items(self) -> Sequence[str]:
        return _small_inputs(self)

    def predict(self, item: str, bugs: Bugs) -> object:
        if len(bugs) > 1:
            return None
        try:
            answers = self.format.right(self.answer(next(iter(bugs), ""), item))
        except BrokenProblem:
            if not bugs:
                raise
            return None  # A program with that mistake may do anything there.
        return answers[0].content if answers else None

    def program(self, mistake: str) -> str:
        """The solver or a mistake as a program for a judge, if it can run without Fritillus."""
        return standalone(self.code, mistake)

    def place(self, function: object) -> str:
        """The file, and the line on which a function of it starts."""
        code = getattr(inspect.unwrap(function), "__code__", None)  # type: ignore[arg-type]
        is_here = code and code.co_filename == str(self.path)
        return (
            f"{self.path.name}, line {code.co_firstlineno}" if code and is_here else self.path.name
        )

    def _cases(self, rule: str, rng: Random) -> list[list[str]]:
        state = rng.getstate()
        first = list(islice(self.inputs(rule, rng), CASES_A_RULE))
        rng.setstate(state)
        if first != list(islice(self.inputs(rule, rng), CASES_A_RULE)):
            raise BrokenProblem(
                f"{self.place(self.definition._rules[rule].function)}: the rule {rule} draws other "
                "inputs from the same seed; take every random choice from its argument"
            )
        return [[text] for text in first]

    def _text(self, name: str, function: Callable[[Any], object], argument: object) -> str:
        given = f" on {_quoted(argument)}" if isinstance(argument, str) else ""
        with self._blaming(f"{name} raised", given, function):
            value = function(argument)
        if not isinstance(value, str):
            found = "None" if value is None else f"a value of type {type(value).__name__}"
            said = f"returned {found}{given}; it must return the text, and not print it"
            raise BrokenProblem(f"{self.place(function)}: {name} {said}")
        return _with_line_end(value)

    def _load(self) -> definition.Problem:
        # A dataclass in the file looks its module up by name.
        module = sys.modules[f"fritillus problem {self.path}"] = ModuleType("problem")
        vars(module).update(__name__=f"fritillus problem {self.path}", __file__=str(self.path))
        with self._blaming("loading it raised", "", None):
            sys.path.insert(0, folder := str(self.path.parent))
            try:
                exec(compile(self.code, self.path, "exec", dont_inherit=True), vars(module))
            finally:
                sys.path.remove(folder)
        found = {each for each in vars(module).values() if isinstance(each, definition.Problem)}
        if len(found) != 1:
            raise BrokenProblem(
                f"{self.path.name} must make one Problem, as in `problem = Problem(title, solve)`, "
                f"and it makes {len(found)}"
            )
        if not (written := found.pop())._rules:
            raise BrokenProblem(f"{self.path.name} has no rule; add one with @problem.rule")
        return written

    @contextlib.contextmanager
    def _blaming(self, what: str, given: str, function: object) -> Iterator[None]:
        try:
            with _IN_TEACHERS_CODE:
                yield
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
            reason: object = error
            if isinstance(error, SyntaxError) and error.filename == str(self.path):
                lines, reason = [error.lineno], error.msg
            place = f"{self.path.name}, line {lines[-1]}" if lines else self.place(function)
            said = one_line(f"{type(error).__name__}{given}: {reason}"[:400])
            raise BrokenProblem(f"{place}: {what} {said}") from error


def load(path: Path) -> OwnProblem:
    """The problem in a file. It is loaded again once the file has been edited."""
    return _loaded(path, source_text(path.read_bytes()).replace("\N{NO-BREAK SPACE}", " "))


_loaded = functools.lru_cache(maxsize=8)(OwnProblem)


class _LeaningLow(Random):
    """Its first choices lean to the low end, which is where the short inputs are."""

    _leaning = 100

    def random(self) -> float:
        self._leaning -= 1  # A rule that draws until it is satisfied must get there in the end.
        return float(super().random() ** (4 if self._leaning > 0 else 1))


@functools.lru_cache(maxsize=8)
def _small_inputs(problem: OwnProblem) -> list[str]:
    found = []
    for rule in problem.definition._rules:
        rngs = (kind(seed) for seed in range(_SMALL_DRAWS) for kind in (_LeaningLow, Random))
        drawn = dict.fromkeys(next(problem.inputs(rule, rng)) for rng in rngs)
        for text in sorted(drawn, key=len)[:_SMALL_KEPT]:
            with contextlib.suppress(BrokenProblem):  # It isn't scored, so it can be done without.
                problem.solve(text)
                found.append(text)
    return sorted(dict.fromkeys(found), key=len)


def _with_line_end(text: str) -> str:
    return text if text.endswith("\n") or not text else f"{text}\n"


def _quoted(text: str) -> str:
    return repr(text[:60]) + "..." * (len(text) > 60)
