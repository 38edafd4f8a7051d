"""A problem needs only a line in the registry to work wherever the built-in ones do."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from fritillus import grading
from fritillus.grading import Assignment, grade, grade_all
from fritillus.grading._problems import PROBLEMS

RIGHT = """\
total = 0
for word in input().split():
    total += int(word)
    print(total, end=" ")
"""
SIGNLESS = RIGHT.replace("int(word)", "abs(int(word))")


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(PROBLEMS, "totals", "tests.grading.running_totals:RunningTotals")


def test_one_program_is_graded_and_diagnosed(write):
    assert grade(Assignment("totals", hidden_seed=5), write("right.py", RIGHT)).passed
    report = grade("totals", write("signless.py", SIGNLESS))
    assert (report.points, [m.name for m in report.diagnosis]) == (66.67, ["drops-the-sign"])
    assert re.fullmatch(r"-\d+\n", report.counterexample.input)


def test_its_input_habits_are_found(write):
    report = grade("totals", write("a.py", RIGHT.replace("input()", "open('in.txt').read()")))
    assert (report.points, [each.name for each in report.deductions]) == (90, ["input"])


def test_a_class_is_graded(write, tmp_path):
    write("class/student01.py", RIGHT)
    write("class/student02.py", SIGNLESS)
    reports = grade_all("totals", tmp_path / "class", out=tmp_path / "grades")
    assert [report.points for report in reports] == [100, 66.67]
    assert "Minus signs are lost" in (tmp_path / "grades/index.html").read_text("utf-8")


def test_init_writes_an_assignment_that_pytest_grades(fritillus, write, tmp_path, pytester):
    assert fritillus("init", "totals", tmp_path / "week")[0] == 0
    assert "After each, print the total" in (tmp_path / "week/handout.md").read_text("utf-8")
    starter = grade(tmp_path / "week", tmp_path / "week/starter/solution.py")
    assert [mistake.name for mistake in starter.diagnosis] == ["starter-untouched"]
    result = pytester.runpytest_inprocess(tmp_path / "week", f"--grade={write('a.py', SIGNLESS)}")
    result.assert_outcomes(passed=9, failed=8)
    result.stdout.fnmatch_lines(["To fix: Minus signs are lost*", "Score: 66.67 of 100*"])


def test_its_kit_names_the_mistake_and_holds_no_solver(fritillus, write, tmp_path):
    assert fritillus("kit", "totals")[0] == 0
    write("kit/solution.py", SIGNLESS)
    command = [sys.executable, "-S", "check.py"]
    output = subprocess.run(command, cwd=tmp_path / "kit", capture_output=True, text=True).stdout
    assert "To fix: Minus signs are lost" in output
    assert "Score: 66.67 of 100" in output
    assert "accumulate" not in (tmp_path / "kit/check.py").read_text("utf-8")


def test_only_the_registry_and_the_strategies_name_a_problem():
    """Docstrings may, for their examples. Strategies are for Scripta's whole game."""
    root, naming = Path(grading.__file__).parent, set()
    for file in root.rglob("*.py"):
        tree = ast.parse(file.read_bytes())
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = ""
        if re.search(r"lcr|scripta|Center:", ast.unparse(tree), re.IGNORECASE):
            naming.add(file.relative_to(root).as_posix())
    strategies = {"_live/player.py", "_live/strategy.py", "_run/host/playing.py"}
    others = {name for name in naming if not name.startswith(("_problems/", "_competition/"))}
    assert others == {*strategies, "_pytest/submission.py"}
