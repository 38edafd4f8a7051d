"""The hooks that run wherever the tests do: cases become tests, and results become records."""

from __future__ import annotations

import contextlib
import dataclasses
import inspect
import re
import sys
from collections.abc import Generator
from pathlib import Path
from typing import Any, TypedDict

import pytest

from fritillus import InputError, RuleError
from fritillus._text import printable

from .._assignment import Assignment, as_assignment, cases
from .._assignment.settings import FILE_NAME, Points
from .._core.judge import Judge
from .._core.model import Case, Ungradable, Verdict
from .._downloads.layouts import LAYOUTS, SYSTEMS
from .._downloads.roster import open_download
from .._grade import SubmissionLike, build_program, code_of, split_command
from .._live.bridge import StudentsTraceback
from .._problems import PROBLEMS
from .._teacher_tests import Order
from .._validation import checked
from .blame import Blame, blame_for, described
from .submission import Submission

RECORD = "fritillus_record"
FOR_A_CLASS = "--grade takes one student's work. For a class, use: fritillus grade ASSIGNMENT PATH"
_SETTINGS = ("seed", "exact", "reading", "input_file", "sandbox")


class Outcome(TypedDict):
    """How one test went. It rides on pytest's report, so pytest-xdist must be able to send it."""

    problem: str | None
    name: str
    description: str
    case: str | None
    points: float
    hidden: bool
    results: list[dict[str, Any]]
    trouble: str | None
    # Whose the trouble is: the student's, the test's or the machine's.
    fault: str
    doubt: str
    traceback: str
    verdict: str
    stderr: str


class GradingRun:
    """One pytest process's submission and assignment."""

    def __init__(self, config: pytest.Config, order: Order | None = None) -> None:
        self._order = order
        self._changes = {name: config.getoption(f"grade_{name}") for name in _SETTINGS}
        self._resources = contextlib.ExitStack()
        self._judge: Judge | None = None
        self._submission: Submission | None = None
        self._trouble: Exception | None = None
        self._current = ("", False)
        self._shares_answers = False
        self.note = ""
        with _as_usage_errors():
            self.named = "" if order else _named_submission(config)
            given = order.assignment if order else config.getoption("grade_assignment")
            given = given or _assignment_beside_the_tests(config)
            self._assignment = as_assignment(given, **self._changes) if given else None
        self.has_assignment = self._assignment is not None
        problem = self._assignment and self._assignment.problem
        self.problem = str(problem) if problem else None

    def assignment(self, problem: str | None) -> Assignment:
        """The teacher's assignment, or else the problem's default one."""
        with _as_usage_errors():
            # Without a problem only the limits matter, and those are the same for all.
            return self._assignment or as_assignment(problem or max(PROBLEMS), **self._changes)

    def judge(self) -> Judge:
        """The judge of the submission, which is compiled on first use."""
        if self._judge is None:
            assignment = self.assignment(self.problem)
            if self._order and self._order.code:
                code, private = self._order.code, self._order.private
            else:
                code, self.note, private = code_of(assignment, self.named)
            program = self.program = build_program(assignment, code, private)
            self._resources.callback(program.close)
            self._judge = Judge(assignment._problem, program, assignment)
        return self._judge

    def submission(self, session: pytest.Session) -> Submission:
        """The fixture. If nothing can be run, the session stops."""
        try:
            self._submission = Submission(
                self.judge(), self.program, knows_problem=self.problem is not None
            )
        except (OSError, RuleError, Ungradable) as error:
            self._trouble = error
            session.shouldfail = "the submission can't be run"
        else:
            self._submission._begin(self._current[0], hidden=self._current[1])
            return self._submission
        pytest.fail(printable(str(self._trouble)), pytrace=False)

    def close(self) -> None:
        """End the submission's processes."""
        self._resources.close()

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        for name in (*PROBLEMS, "problem"):
            if (fixture := f"{name}_case") in metafunc.fixturenames:
                problem = self.problem if name == "problem" else name
                if problem is None or (self._assignment and self.problem != problem):
                    reason = f"the problem is {self.problem or 'not named by any assignment'}"
                    pytest.fail(f"{fixture} is used, but {reason}", False)
                named = cases(self.assignment(problem))
                metafunc.parametrize(fixture, named, ids=[case.name for case in named])

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        used = {p for p in PROBLEMS for item in items if f"{p}_case" in _fixtures(item)}
        if len(used) > 1:
            raise pytest.UsageError("a submission solves one problem: run only that one's tests")
        self.problem = self.problem or next(iter(used), None)
        for item in items:
            _worth(item)  # A wrong marker stops the run before any test.

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        self._current = (item.name, _worth(item)[1])
        if self._submission:
            self._submission._begin(item.name, hidden=self._current[1])

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if is_graded(item):
            # A fixture may keep what it got from the submission for later tests.
            self._shares_answers |= call.when == "setup" and self._has_answers
            record = self.record(item)
            if report.failed and call.excinfo and not record["trouble"]:
                self._account_for(call.excinfo, item, record)
            if report.skipped and call.excinfo and not (self._has_answers or record["results"]):
                why = f": {str(call.excinfo.value)[:200]}".removesuffix(": ")
                record["doubt"] = (
                    f"The test {item.name} was skipped before it used the program{why}."
                )
            setattr(report, RECORD, record)
            if record["hidden"]:
                report.sections = []
                if report.failed and not record["trouble"]:
                    case = _case(item)
                    rule = f" of the rule {case.rule}" if case else ""
                    report.longrepr = f"Failed a hidden case{rule}."
        return report

    def record(self, item: pytest.Item) -> Outcome:
        """The test's worth, and how it has gone so far."""
        fault = self._submission and self._submission._live.fault
        trouble = self._trouble or (fault and f"{item.name} can't be carried out: {fault}")
        case, (points, hidden) = _case(item), _worth(item)
        results = self._submission._results if self._submission else []
        docstring = inspect.getdoc(getattr(item, "function", None)) or ""
        return Outcome(
            problem=self.problem,
            name=item.name,
            description=docstring.partition("\n")[0],
            case=case.name if case else None,
            points=points,
            hidden=hidden,
            results=[{**dataclasses.asdict(r), "verdict": r.verdict.value} for r in results],
            trouble=str(trouble) if trouble else None,
            fault="student" if isinstance(self._trouble, Ungradable) else "machine",
            doubt="",
            traceback="",
            verdict=Verdict.WRONG_ANSWER.value,
            stderr="",
        )

    @property
    def _has_answers(self) -> bool:
        return self._shares_answers or bool(self._submission and self._submission._live.was_used)

    def _account_for(
        self, raised: pytest.ExceptionInfo[BaseException], item: pytest.Item, record: Outcome
    ) -> None:
        """Enter in the record what a failure says about the student, if anything."""
        has_run = self._has_answers or bool(record["results"])
        live = self._submission._live if self._submission else None
        in_session = bool(live and live.has_sessions)
        text = self._submission._text if self._submission and not in_session else None
        blame = blame_for(raised.value, has_run=has_run, has_answers=self._has_answers, text=text)
        if live and live.fakes_input and raised.type is EOFError:
            record["trouble"] = (
                f"{item.name} replaces input(), which doesn't reach the student's sandbox; "
                "give the program its input with submission.run"
            )
            record["fault"] = "test"
        elif in_session and self.program.needs_newer_python:
            ours = f"Python 3.{sys.version_info.minor}"
            record["doubt"] = f"It needs a newer version than {ours}, on which the tests call it."
        elif blame is Blame.TEST:
            record["trouble"] = f"{item.name} fails in its own code: {described(raised, item)}"
            record["fault"] = "test"
        elif blame is Blame.UNCLEAR:
            record["doubt"] = (
                f"The test {item.name} raised {raised.typename} in its own code, which may be the "
                "test's fault or come of what the program gave it."
            )
        run = live and live.failure
        if isinstance(cause := raised.value.__cause__, StudentsTraceback):
            record["verdict"] = Verdict.RUNTIME_ERROR.value
            record["traceback"] = "" if record["hidden"] else str(cause)
        elif run and run.failure:
            record["verdict"] = run.failure.value
            is_shown = run.failure is Verdict.COMPILE_ERROR and not record["hidden"]
            record["stderr"] = run.stderr if is_shown else ""


@contextlib.contextmanager
def _as_usage_errors() -> Generator[None]:
    try:
        yield
    except (InputError, RuleError, OSError) as error:
        raise pytest.UsageError(printable(str(error))) from None


def _named_submission(config: pytest.Config) -> SubmissionLike:
    path, command = config.getoption("grade"), config.getoption("grade_command")
    if path is not None and command is not None:
        raise pytest.UsageError("give --grade or --grade-command, not both")
    if not (path or command):
        raise pytest.UsageError("--grade needs a submission, as in --grade=solution.py")
    if command:
        return split_command(command)
    path = config.invocation_params.dir / path
    with contextlib.suppress(OSError, RuleError), open_download(path) as roster:
        if roster.layout in SYSTEMS and len(roster.students) > 1:
            title = LAYOUTS[roster.layout].title
            raise pytest.UsageError(f"{path.name} is {title}. {FOR_A_CLASS}")
    return Path(path)


def _assignment_beside_the_tests(config: pytest.Config) -> Path | None:
    start = config.invocation_params.dir
    places = [start / argument.partition("::")[0] for argument in config.args]
    folders = [*(place if place.is_dir() else place.parent for place in places), config.rootpath]
    return next((f / FILE_NAME for f in folders if (f / FILE_NAME).is_file()), None)


def is_graded(item: pytest.Item) -> bool:
    """Whether a test uses the submission, and the teacher hasn't set it aside with a mark."""
    for mark in item.iter_markers():
        conditions = [*mark.args] or [mark.kwargs.get("condition", True)]
        if mark.name == "skip" or (mark.name in ("skipif", "xfail") and any(conditions)):
            return False
    return "submission" in _fixtures(item)


def is_own_test(item: pytest.Item) -> bool:
    """Whether a test is graded, and isn't one of the named cases."""
    return is_graded(item) and _case(item) is None


def _fixtures(item: pytest.Item) -> list[str]:
    return getattr(item, "fixturenames", [])


def _case(item: pytest.Item) -> Case | None:
    parameters = getattr(getattr(item, "callspec", None), "params", {})
    named = (parameters.get(f"{problem}_case") for problem in (*PROBLEMS, "problem"))
    return next((case for case in named if isinstance(case, Case)), None)


def _worth(item: pytest.Item) -> tuple[float, bool]:
    """A test's points, if it is the teacher's own, and whether it is hidden."""
    options: dict[str, object] = {}
    known = {re.split(r"[(:]", line)[0] for line in item.config.getini("markers")}
    for marker in item.iter_markers():
        if marker.name not in known and {"points", "hidden"} & marker.kwargs.keys():
            raise pytest.UsageError(f"{item.nodeid}: the marker is named grade, not {marker.name}")
    for marker in item.iter_markers("grade"):
        if marker.args or set(marker.kwargs) - {"points", "hidden"}:
            raise pytest.UsageError(f"{item.nodeid}: the grade marker takes points= and hidden=")
        options = {**marker.kwargs, **options}
    case = _case(item)
    if case and "points" in options:
        raise pytest.UsageError(f"{item.nodeid}: set the named cases' points in {FILE_NAME}")
    try:
        points = checked("points", options.get("points", 1), Points)
        hidden = checked("hidden", options.get("hidden", False), bool)
    except (TypeError, RuleError) as error:
        raise pytest.UsageError(f"{item.nodeid}: {error}") from None
    return points, hidden or bool(case and case.hidden)
