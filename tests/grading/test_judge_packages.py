"""`fritillus cases --format kattis`."""

import importlib.util
import json
import os
import subprocess
import sys
import zipfile

import pytest

from fritillus.grading import Assignment, cases
from tests.grading.programs import InProcess, lack, only, saved
from tests.grading.slips import with_slips

TITLE = "Dice & chips: 100% #1"


def run(program, text, *arguments):
    command = [sys.executable, "-S", program, *arguments]
    return subprocess.run(command, input=text.encode(), capture_output=True).returncode


@pytest.fixture
def write_package(fritillus, tmp_path):
    def write_package(assignment, folder):
        file = saved(assignment, tmp_path / "assignment.toml")
        status, _, said = fritillus("cases", file, "--format=kattis", "--out", folder)
        assert status == 0, said

    return write_package


@pytest.fixture
def problemtools(write, tmp_path):
    """Runs one of its commands, with this Python in place of PyPy."""
    if not importlib.util.find_spec("problemtools"):
        lack("problemtools is not installed")
    commands = {"compile": "-m py_compile {files}", "run": '"{mainfile}"'}
    python3 = {step: f"{sys.executable} -S {rest}" for step, rest in commands.items()}
    write("config/problemtools/languages.yaml", json.dumps({"python3": python3}))

    def problemtools(name, *arguments):
        done = subprocess.run(
            [sys.executable, "-c", f"from problemtools.{name} import main; main()", *arguments],
            cwd=tmp_path,
            env={**os.environ, "XDG_CONFIG_HOME": str(tmp_path / "config")},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return problemtools


@pytest.mark.parametrize(
    ("assignment", "wrong"),
    [
        # A few rules each, since the validators are run several times on every case.
        (only("lcr", "sample", "at-most-three-dice", title=TITLE), 3),
        (only("scripta", "sample", "random", title=TITLE), 1),
        (only("lcr", "center", exact=True, title=TITLE), 1),
    ],
    ids=["lcr", "scripta", "exact"],
)
def test_verifyproblem_has_no_complaint(problemtools, write_package, tmp_path, assignment, wrong):
    write_package(assignment, tmp_path / "dice")
    assert len(list(tmp_path.glob("dice/submissions/wrong_answer/*.py"))) >= wrong
    # Its check of the statement needs a TeX installation, even for the web page.
    parts = ["config", "data", "graders", "submissions", "validators"]
    output = problemtools("verifyproblem", "dice", "--werror", "-t", "5", "-p", *parts)
    assert "0 errors, 0 warnings" in output
    statement = (tmp_path / "dice/problem_statement/problem.en.tex").read_text("utf-8")
    assert statement.startswith(r"\problemname{Dice \& chips: 100\% \#1}")
    assert r"\section*{Input}" in statement
    assert "`" not in statement


@pytest.mark.parametrize("reading", [None, "statement", "most-markers", "all-dice"])
def test_the_accepted_solution_follows_the_assignment(write_package, tmp_path, reading):
    assignment = Assignment("scripta", reading=reading, separator=" ", boards_per_run=3)
    write_package(assignment, tmp_path / "p")
    source = (tmp_path / "p/submissions/accepted/solution.py").read_text()
    assert InProcess(assignment, source).report(diagnose=False).passed


@pytest.mark.parametrize(
    ("problem", "spoiled"),
    [
        ("lcr", ["", "2 L\n0\n", "11 L\n0\n", "3 X\n0\n", "3 L\n", "3 L\r\n0\r\n", "3 L\n0"]),
        (
            "scripta",
            [f"{board}\n" * 5 for board in ("0,0,1,2", "0,0,1,2,7", "1,1,25,0,1,2,3", "9,0,1,2,3")]
            + ["2,1,4,1,4,0,1,2,3\n" * 5, "0,0,1,2,3\n" * 4],
        ),
    ],
)
def test_the_input_validator_refuses_what_the_statement_rules_out(
    write_package, tmp_path, problem, spoiled
):
    write_package(Assignment(problem), tmp_path / "p")
    validator = tmp_path / "p/input_validators/validate.py"
    assert run(validator, cases(problem)[0].input) == 42
    assert [text for text in spoiled if run(validator, text) == 42] == []


@pytest.mark.parametrize(
    ("slip", "layout", "status"), [("trace", 10, 42), ("spaced", 10, 43), ("spaced", 0, 42)]
)
def test_the_output_validator_accepts_what_costs_nothing(
    write_package, tmp_path, slip, layout, status
):
    assignment, package = Assignment("lcr", deductions={"layout": layout}), tmp_path / "p"
    write_package(assignment, package)
    output = InProcess(assignment, with_slips("lcr", slip)).run(cases("lcr")[0].input).output
    files = [package / "data/sample/1.in", package / "data/sample/1.ans", tmp_path]
    assert run(package / "output_validators/reader/reader.py", output, *files) == status
    assert (tmp_path / "judgemessage.txt").exists() == (status == 43)


def test_the_command_replaces_its_own_package_and_checks_the_name(fritillus, write, tmp_path):
    write("a.toml", 'problem = "lcr"\nhidden_seed = 4')
    assert fritillus("cases", "a.toml", "--format=kattis", "--out=week3")[0] == 0
    assert list(tmp_path.glob("week3/data/secret/*hidden*"))
    assert fritillus("cases", "lcr", "--exact", "--format=kattis", "--out=week3")[0] == 0
    assert not [*tmp_path.glob("week3/**/*hidden*"), *tmp_path.glob("week3/output_validators")]
    with zipfile.ZipFile(tmp_path / "week3.zip") as archive:
        assert "problem.yaml" in archive.namelist()
        assert b"<table>" in archive.read("problem_statement/problem.html")
    write("week4.zip", "a class's work")
    assert "not a package of ours" in fritillus("cases", "lcr", "--format=kattis", "--out=week4")[2]
    assert "a to z" in fritillus("cases", "lcr", "--format=kattis", "--out=Week-3")[2]
    assert "needs --out" in fritillus("cases", "lcr", "--format=kattis")[2]
