"""Has the teacher's test files run, each time in a pytest process of their own."""

from __future__ import annotations

import os
import pickle
import re
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from fritillus import RuleError

from ._assignment import Assignment
from ._core.model import Case
from ._core.results import CaseResult
from ._run.code import Command, Sources
from ._run.pool import Stopped

_WORKER = f"{__package__}._pytest.worker"
_POLL_SECONDS = 0.1


class BrokenTests(RuleError):
    """A fault of the teacher's own tests, and nobody's wrong answer. It stops a class's run."""


class Order(NamedTuple):
    """What the process is to do. Without `code` it only lists the tests."""

    assignment: Assignment
    code: Sources | Command | None
    private: Sequence[Path]


class Tested(NamedTuple):
    """A case for each test, and the results. With `trouble` there is no grade.

    `is_broken` says that the trouble is the tests' own, and `doubts` are reasons to hold the grade.
    """

    cases: Sequence[Case] = ()
    results: Sequence[CaseResult] = ()
    trouble: str = ""
    is_broken: bool = True
    doubts: Sequence[str] = ()


def run_tests(
    assignment: Assignment,
    code: Sources | Command | None,
    private: Sequence[Path] = (),
    stop: threading.Event | None = None,
) -> Tested:
    """Raises BrokenTests for a fault in the tests, since that mustn't become a student's zero."""
    if not assignment.tests:
        return Tested()
    for file in map(Path, assignment.tests):
        if not file.is_file():
            raise BrokenTests(f"the assignment's tests name {file}, and there is no such file")
    order: bytes | None = pickle.dumps(Order(assignment, code, private))
    environment = {k: v for k, v in os.environ.items() if k != "PYTEST_ADDOPTS"}
    # With -m, a student's file in the current folder could be imported in place of a library.
    start = f"import sys; del sys.path[0]; from {_WORKER} import main; main()"
    command = [sys.executable, "-c", start]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment) as worker:
        try:
            while not (stop and stop.is_set()):
                try:
                    answer, log = worker.communicate(order, _POLL_SECONDS)
                    break
                except subprocess.TimeoutExpired:
                    order = None
            else:
                raise Stopped
        finally:
            worker.kill()
    if not answer:
        ending = log.decode(errors="replace").strip()[-500:]
        if refusal := re.search(r"^ERROR: (.+)", ending, re.MULTILINE):
            raise BrokenTests(refusal[1].strip())
        raise OSError(f"pytest ended with status {worker.returncode} and no result: {ending}")
    tested: Tested = pickle.loads(answer)  # The worker's own; the submission can't write to it.
    if tested.trouble:
        raise (BrokenTests if tested.is_broken else RuleError)(tested.trouble)
    return tested
