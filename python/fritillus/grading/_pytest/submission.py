"""What a teacher's tests get as the `submission` fixture."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import pytest

from .._assignment import own_cases
from .._core.advice import slip_kind
from .._core.judge import Judge
from .._core.model import Case
from .._core.report_text import failure_text, run_text
from .._core.results import CaseResult
from .._problems import PROBLEMS
from .._run.code import Sources
from .._run.program import Program
from .live import Live

if TYPE_CHECKING:
    from fritillus._native.scripta import Move, Turn

_T = TypeVar("_T")


class Submission:
    """A student's program, which always runs in a child process under the assignment's limits.

    pytest makes it, from `--grade`. A whole test file is:

    >>> def test_lcr(submission, lcr_case):
    ...     submission.check(lcr_case)
    """

    def __init__(self, judge: Judge, program: Program, *, knows_problem: bool) -> None:
        self._judge, self._program, self._knows_problem = judge, program, knows_problem
        self._live = Live(program)
        self._text: str | None = None
        self._begin("", hidden=False)

    @property
    def module(self) -> Any:
        """A Python submission's module, live in its sandbox. Its state lasts for one test.

        >>> def test_a_new_game(submission):
        ...     assert submission.module.Game(3).chips == [3, 3, 3]
        """
        return self._live.module

    @property
    def source(self) -> str:
        """The program's code: its main file, then those that it builds on. A command has none.

        >>> def test_no_global_variables(submission):
        ...     assert "global " not in submission.source
        """
        code, self._live.was_used = self._program.code, True
        if not isinstance(code, Sources):
            self._live.test_failed("a command has no source to read")
        main = self._program.built.script.get(code.main, code.files[code.main])
        self._text = "\n".join([main, *(code.files[name] for name in code.helpers)])
        return self._text

    def strategy(self, name: str = "choose") -> Callable[[Turn], Move]:
        """The function of that name, as a strategy. A crash or an illegal move fails the test.

        >>> def test_beats_hitter(submission):
        ...     assert scripta.match(submission.strategy(), "hitter", 400, seed=1).win_rate > 0.5
        """
        if not isinstance(name, str):
            self._live.test_failed(f"strategy() takes a name, not {type(name).__name__}")
        return self._live.strategy(name)

    def check(self, case: Case | str) -> None:
        """Fail the test unless the answer is right, for a named case or for your own input.

        >>> def test_all_to_the_center(submission):
        ...     submission.check("3 CCCCCC")
        """
        __tracebackhide__ = True
        if isinstance(case, Case):
            to_run = [case]
        elif self._knows_problem:
            to_run = own_cases(self._judge.problem, self._test, case, hidden=self._hidden)
        else:
            names = ", ".join(PROBLEMS)
            raise pytest.UsageError(f"name the problem: --grade-assignment={names} or a file")
        for each in to_run:
            self._results.append(result := self._on_this_machine(self._judge.check, each))
            if not (result.passed or (isinstance(case, str) and self._is_forgiven(result))):
                rule = f"Rule: {each.description}\n" if each.description else ""
                pytest.fail(failure_text(result).replace("\n", f"\n{rule}", 1), pytrace=False)

    def run(self, text: str) -> str:
        """Give the program any text, and return what it prints. A crash fails the test.

        >>> def test_no_games(submission):
        ...     assert submission.run("0\\n") == ""
        """
        __tracebackhide__ = True
        run = self._on_this_machine(self._program.run, text, hidden=self._hidden)
        self._live.was_used = True
        if run.failure:
            self._live.failure = run
            pytest.fail(run_text(run, {"Input": text, "Your output": run.output}), pytrace=False)
        self._text = run.output
        return run.output

    def call(self, function: str, /, *args: object, **kwargs: object) -> Any:
        """Call a function of a Python submission, and return its result.

        The result must be made of built-in types; for objects, use `module`. An exception is
        raised here too, so `pytest.raises` works.

        >>> def test_left_of_the_last_seat(submission):
        ...     assert submission.call("left_of", 4, players=5) == 0
        """
        __tracebackhide__ = True
        return self._live.call(function, args, kwargs)

    def _on_this_machine(self, action: Callable[..., _T], *args: object, **keywords: object) -> _T:
        """A full disk, say, is not the student's failure."""
        try:
            return action(*args, **keywords)
        except OSError as error:
            self._live.test_failed(str(error))

    def _is_forgiven(self, result: CaseResult) -> bool:
        """A slip has its deduction, so it mustn't also cost the points of a teacher's own test."""
        costs = [self._judge.settings.deductions[slip_kind(name)] for name in result.slips]
        return result.right == result.items and bool(costs) and max(costs) < 100

    def _begin(self, test: str, *, hidden: bool) -> None:
        self._test, self._hidden = test, hidden
        self._results: list[CaseResult] = []
        self._live.begin(hidden=hidden)
