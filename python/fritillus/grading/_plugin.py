"""The pytest plugin's entry point: options, a marker and fixtures.

pytest loads this in every project. The grader itself is imported only when
`--grade` or `--grade-command` is given.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

import pytest

from ._problems import PROBLEMS
from ._pytest import RUN

if TYPE_CHECKING:
    from ._pytest.submission import Submission

_OPTIONS = {
    "--grade": ("PATH", "the submission: a file, FILE:FUNCTION, or one student's folder or zip"),
    "--grade-command": ("COMMAND", "grade this command line instead"),
    "--grade-assignment": ("FILE", "default: the assignment.toml beside the tests, if any"),
    "--grade-reading": ("READING", "the assignment's reading of its statement"),
    "--grade-input-file": ("NAME", "also put the input in a file of this name"),
    "--grade-sandbox": ("MODE", "auto, required or off"),
    "--grade-html": ("FILE", "write the student's report as a web page"),
    "--grade-gradescope": ("FILE", "write Gradescope's results.json"),
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("fritillus", "grading students' programs")
    for name, (value, meaning) in _OPTIONS.items():
        group.addoption(name, metavar=value, help=meaning)
    group.addoption("--grade-seed", type=int, metavar="N", help="picks the visible cases")
    group.addoption(
        "--grade-exact", action="store_const", const=True, help="compare output byte for byte"
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "grade(points=1, hidden=False): what a test that uses the submission fixture is worth, "
        "and whether the student may see why it failed",
    )
    if config.getoption("grade") is None and config.getoption("grade_command") is None:
        return
    from ._extra import needing_the_extra

    with needing_the_extra(pytest.UsageError):
        from ._pytest.outcomes import Scoring
        from ._pytest.session import GradingRun

    run = config.stash[RUN] = GradingRun(config)
    config.add_cleanup(run.close)
    config.pluginmanager.register(run)
    if not hasattr(config, "workerinput"):  # pytest-xdist's workers report to one scorer.
        config.pluginmanager.register(Scoring(config, run))


@pytest.fixture(scope="session")
def submission(request: pytest.FixtureRequest) -> Submission:
    """The program named by --grade, with check, run, call, module and strategy."""
    if RUN not in request.config.stash:
        _nothing_to_grade()
    return request.config.stash[RUN].submission(request.session)


def _case_fixture(problem: str) -> object:
    def case() -> None:
        """With --grade, each of the problem's named cases in turn."""
        _nothing_to_grade()

    return pytest.fixture(case, name=f"{problem}_case")


globals().update({f"{problem}_case": _case_fixture(problem) for problem in (*PROBLEMS, "problem")})


def _nothing_to_grade() -> NoReturn:
    pytest.fail("there is no submission to test: run pytest --grade=solution.py", pytrace=False)
