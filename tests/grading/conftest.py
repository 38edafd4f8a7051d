import contextlib
import sys
import textwrap

import pytest

from fritillus.cli import main
from fritillus.grading import Assignment, grade
from tests.grading.internals.running import open_program
from tests.grading.programs import lack, only, why_no_sandbox
from tests.grading.term import quick_term, term  # noqa: F401


@pytest.fixture
def sandboxed():
    if reason := why_no_sandbox():
        lack(reason)


@pytest.fixture(params=["required", "off"], ids=["sandbox", "limits"])
def mode(request):
    """Each of the two ways to run a submission, as the assignment's setting."""
    if request.param == "required":
        request.getfixturevalue("sandboxed")
    return request.param


@pytest.fixture
def write(tmp_path):
    """Writes a file under the test's folder, and returns its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def fritillus(monkeypatch, capsys, tmp_path):
    """Runs the command in the test's folder, and returns its status, output and error output."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["fritillus", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return (ended.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def run_once(write):
    """Grades a program on one game, and returns that case's result, which has what it printed."""

    def run_once(source, name="work/solution.py", **settings):
        # With `exact`, there is no search for the way in which it wants its input.
        assignment = only("lcr", "center", exact=True, **settings)
        source = textwrap.dedent(source) if isinstance(source, str) else source
        (result,) = grade(assignment, write(name, source), diagnose=False).results
        return result

    return run_once


@pytest.fixture
def compiled(write):
    """Makes a runnable program from a file's name and source, in any language."""
    with contextlib.ExitStack() as programs:

        def compiled(name, source, **settings):
            program = open_program(Assignment("lcr", **settings), write(name, source))
            return programs.enter_context(contextlib.closing(program))

        yield compiled


@pytest.fixture
def build(compiled):
    """Makes a runnable program from Python source."""
    return lambda source, **settings: compiled(
        "work/solution.py", textwrap.dedent(source), **settings
    )
