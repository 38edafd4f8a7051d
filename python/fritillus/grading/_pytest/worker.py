"""The process that runs an assignment's `tests` for one submission of a class."""

from __future__ import annotations

import os
import pickle
import sys
from pathlib import Path

import pytest

from .._teacher_tests import Order, Tested
from . import RUN
from .outcomes import Outcomes
from .session import GradingRun, is_own_test


def main() -> None:
    """Read an `Order` from standard input, and write what was `Tested`."""
    order: Order = pickle.load(sys.stdin.buffer)
    with os.fdopen(os.dup(1), "wb") as answer:
        os.dup2(2, 1)
        files = [Path(file) for file in order.assignment.tests or ()]
        os.chdir(files[0].parent)
        plugin = _Grading(order)
        # A project's own options, such as -x or -n, must not change a grade.
        options = ["-q", "-o", "addopts=", "-p", "no:cacheprovider", "--tb=short", "--rootdir=."]
        options += ["--collect-only"] * (order.code is None)
        status = pytest.main([*options, *map(str, files)], plugins=[plugin])
        if status not in (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR):
            pickle.dump(plugin.tested(status), answer)


class _Grading:
    def __init__(self, order: Order) -> None:
        self._order = order
        self._items: list[pytest.Item] = []
        self._errors: list[str] = []

    def pytest_configure(self, config: pytest.Config) -> None:
        self._run = config.stash[RUN] = GradingRun(config, self._order)
        self._outcomes = Outcomes()
        config.add_cleanup(self._run.close)
        config.pluginmanager.register(self._run)
        config.pluginmanager.register(self._outcomes)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            reason = report.longreprtext.strip().splitlines()[-1].removeprefix("E").strip()
            self._errors.append(f"the tests in {report.nodeid} can't be read: {reason}")

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """The grader runs the named cases itself."""
        items[:] = filter(is_own_test, items)
        self._items = list(items)

    def tested(self, status: int) -> Tested:
        if self._errors:
            return Tested(trouble=self._errors[0])
        if troubled := self._outcomes.troubled():
            return Tested(trouble=troubled["trouble"] or "", is_broken=troubled["fault"] == "test")
        if status == pytest.ExitCode.INTERRUPTED:
            return Tested(trouble="the assignment's tests were interrupted", is_broken=False)
        if not (self._items or self._order.assignment.points):
            return Tested(trouble="points is 0, and no test uses the submission fixture")
        for item in self._items:  # Every student's grade is out of the same points.
            self._outcomes.fail_unless_run(item.nodeid, self._run.record(item))
        scored = self._outcomes.own_tests(self._order.assignment._all_weights())
        return Tested(*scored, doubts=self._outcomes.doubts())
