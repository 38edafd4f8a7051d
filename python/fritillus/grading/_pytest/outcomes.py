"""The hooks that run once in a pytest session: records become a score and a diagnosis."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import pytest

from fritillus._files import write_whole
from fritillus._text import counted, printable

from .._assignment import cases
from .._core.gradescope import refusal_json
from .._core.model import Case, Verdict
from .._core.report_text import summary
from .._core.results import CaseResult
from .._core.scoring import report_on
from .._core.stored_answers import HELD as STORED
from .._core.wording import excerpt
from .._grade import submission_name
from .._gradebook.records import CONVERTER
from .session import FOR_A_CLASS, RECORD, GradingRun, Outcome

if TYPE_CHECKING:
    from _pytest.terminal import TerminalReporter

# In a match's note on a failed turn, or in pytest's account of a call. Either leads to the dice.
_SEED_OF_A_MATCH = re.compile(r"((?: failed in game |<function (?:match|tournament) ).*seed=)\d+")


class Outcomes:
    """Collects each graded test's outcome."""

    def __init__(self) -> None:
        self._records: dict[str, Outcome] = {}
        self._failures: dict[str, str] = {}

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        record: Outcome | None = getattr(report, RECORD, None)
        if record is None:
            return
        if report.skipped and record["case"] is None:
            self.fail_unless_run(report.nodeid, record)
        elif (report.when == "call" and not report.skipped) or report.failed or record["trouble"]:
            self._records[report.nodeid] = record
        if report.failed:
            crash = getattr(report.longrepr, "reprcrash", None)
            reason = crash.message.removeprefix("Failed: ") if crash else report.longreprtext
            reason = _SEED_OF_A_MATCH.sub(r"\1...", reason)
            where = excerpt(record["traceback"], 12, tail=True)
            self._failures.setdefault(report.nodeid, f"{excerpt(reason, 20)}\n{where}".strip())

    def troubled(self) -> Outcome | None:
        """The first test that went wrong in a way that allows no score."""
        return next((record for record in self._records.values() if record["trouble"]), None)

    def doubts(self) -> tuple[str, ...]:
        """The reasons that the tests give to hold the grade."""
        return tuple(dict.fromkeys(r["doubt"] for r in self._records.values() if r["doubt"]))

    def fail_unless_run(self, test: str, record: Outcome) -> None:
        """Count a test that was skipped."""
        if test not in self._records:
            self._records[test] = {**record, "results": []}
            self._failures[test] = "The test was skipped, and so earns nothing."

    def own_tests(self, rules: Iterable[str]) -> tuple[list[Case], list[CaseResult]]:
        """Each of the teacher's tests as a rule of its own, beside these `rules`."""
        scored, results, taken = [], [], set(rules)
        for test, record in self._records.items():
            if record["case"] is None:
                # Two files may have tests of one name.
                name = test if record["name"] in taken else record["name"]
                taken.add(name)
                facts = (record["description"], record["points"], record["hidden"])
                scored.append(Case(name, name, *facts, input="", expected=""))
                results += self._results(test, name, name)
        return scored, results

    def _results(self, test: str, name: str, rule: str) -> list[CaseResult]:
        """What the test's checks found, and a stand-in if it passed or failed some other way."""
        record = self._records[test]
        checks = CONVERTER.structure(record["results"], list[CaseResult])
        results = [replace(result, name=name, rule=rule) for result in checks]
        is_own = record["case"] is None
        if test not in self._failures:
            good = [r for r in results if r.passed or (r.slips and r.right == r.items)]
            results = good or [CaseResult(name, rule, Verdict.ACCEPTED)]
        elif all(r.passed or (is_own and r.slips and r.right == r.items) for r in results):
            verdict, stderr = Verdict(record["verdict"]), record["stderr"]
            message = self._failures[test].removeprefix(f"{verdict.capitalize()}. ")
            message = "It doesn't compile." if stderr else message
            results += [CaseResult(name, rule, verdict, stderr=stderr, message=message)]
        if is_own:  # It earns all of its points or none.
            earned = int(test not in self._failures)
            results = [replace(r, items=1, right=earned, credited=earned) for r in results]
        return [result._concealed() for result in results] if record["hidden"] else results


class Scoring(Outcomes):
    """Ends the session with the report."""

    def __init__(self, config: pytest.Config, run: GradingRun) -> None:
        super().__init__()
        self._config, self._run = config, run
        self._summary = ""

    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        try:
            if troubled := self.troubled():
                self._refuse(session, troubled)
            elif not self._records:
                if exitstatus == pytest.ExitCode.OK and not self._config.option.collectonly:
                    self._summary = "Nothing was graded: no test uses the submission fixture."
                    session.exitstatus = pytest.ExitCode.USAGE_ERROR
            elif exitstatus != pytest.ExitCode.INTERRUPTED or self._config.option.maxfail:
                self._finish(session)
        except OSError as error:
            self._summary += printable(f"\nError: {error}")
            session.exitstatus = pytest.ExitCode.USAGE_ERROR

    def pytest_terminal_summary(self, terminalreporter: TerminalReporter) -> None:
        if self._summary:
            terminalreporter.section("grade")
            terminalreporter.line(self._summary.strip())

    def _refuse(self, session: pytest.Session, record: Outcome) -> None:
        """No score: a missing compiler, say, must not become a student's zero."""
        self._summary = printable(f"Nothing was graded: {record['trouble']}")
        if "can't tell which program" in self._summary:
            self._summary += f"\n{FOR_A_CLASS}"
        session.exitstatus = pytest.ExitCode.USAGE_ERROR
        if record["fault"] == "student" and (path := self._config.getoption("grade_gradescope")):
            write_whole(path, refusal_json(record["trouble"] or ""))

    def _finish(self, session: pytest.Session) -> None:
        self._run.problem = next(iter(self._records.values()))["problem"]
        named, unrun, results = self._named_cases()
        self._records = dict(sorted(self._records.items()))  # xdist's come in any order.
        own, own_results = self.own_tests(case.rule for case in named)
        scored, results = [*named, *own], [*results, *own_results]
        student = submission_name(self._run.named)
        judge, identity = self._run.judge(), repr(self._run.program.code)
        report = report_on(judge, student, scored, results, diagnose=True, identity=identity)
        notes = (*filter(None, [self._run.note]), *report.notes)
        report = replace(report, notes=notes, held=(*report.held, *self.doubts()))
        if (
            report.deductions or STORED in report.held
        ) and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
        if not (self._run.problem or self._run.has_assignment):
            report = replace(report, title="Tests")
        if self._run.has_assignment:
            report = report._with_rubric(self._run.assignment(self._run.problem).rubric)
        self._summary = summary(report)
        if "no other does better" in self._run.note:
            self._summary += f"\n{FOR_A_CLASS}"
        if unrun:
            self._summary += (
                f"\nThat is not the whole grade: {counted(unrun, 'case')} didn't run, "
                "and a case that doesn't run earns nothing."
            )
        if path := self._config.getoption("grade_html"):
            report.to_html(path)
        if path := self._config.getoption("grade_gradescope"):
            report.to_gradescope(path)

    def _named_cases(self) -> tuple[list[Case], int, list[CaseResult]]:
        """The cases of the rules that were tested, how many were left out, and the results."""
        tests = sorted((r["case"], test) for test, r in self._records.items() if r["case"])
        every = cases(self._run.assignment(self._run.problem)) if tests else []
        results = [
            result
            for case in every
            for name, test in tests
            if name == case.name
            for result in self._results(test, case.name, case.rule)
        ]
        tested = {result.rule for result in results}
        return (
            [case for case in every if case.rule in tested],
            len(every) - len(dict(tests)),
            results,
        )
