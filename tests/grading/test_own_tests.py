"""An assignment's `tests`, from the teacher's file to the gradebook."""

import pickle
import subprocess
import sys

import pytest

from fritillus import RuleError
from fritillus.grading import Assignment, grade, grade_all
from tests.grading.internals.classes import fingerprint_of
from tests.grading.programs import RIGHT

TESTS = """
import pytest

def test_lcr(submission, lcr_case):
    submission.check(lcr_case)

@pytest.mark.grade(points=3)
def test_new_table(submission):
    '''Everyone starts with three chips.'''
    assert submission.module.Table(2).chips == [3, 3]

@pytest.mark.grade(points=2, hidden=True)
def test_secret(submission):
    assert submission.module.Table(77).chips == [3] * 77

def test_optional(submission):
    if not hasattr(submission.module, "bonus"):
        pytest.skip()
"""
TABLE = "\nclass Table:\n    def __init__(self, n): self.chips = [3] * {}\n"


def test_the_points_reach_the_gradebook(write, tmp_path):
    write("week/test_table.py", TESTS)
    file = write("week/assignment.toml", 'problem = "lcr"\npoints = 10\ntests = ["test_table.py"]')
    write("class/student_01.py", RIGHT["lcr"] + TABLE.format("n"))
    write("class/student_02.py", RIGHT["lcr"] + TABLE.format("m"))
    reports = grade_all(file, tmp_path / "class", out=tmp_path / "out")
    assert [(r.points, r.max_points) for r in reports] == [(15, 16), (10, 16)]
    assert reports.max_points == 16
    assert "student_01,,15,16" in (tmp_path / "out/grades.csv").read_text()
    failures = {r.name: r.message for r in reports["student_02"].results if not r.passed}
    assert "in __init__" in failures["test_new_table"]
    assert failures["test_secret"] == ""
    assert "test_new_table failed:\n    NameError: name 'm'" in str(reports["student_02"])
    assert "test_secret failed" not in str(reports["student_02"])
    assert "three chips" in (tmp_path / "out/reports/student_02.html").read_text()


def test_a_call_raises_the_modules_own_error_and_an_object_from_it_is_a_doubt(write):
    tests = """import pytest
def test_error(submission):
    with pytest.raises(submission.module.BadRate):
        submission.call("grow")
def test_object(submission):
    with pytest.raises(Exception):
        submission.call("Account")
"""
    source = (
        "class BadRate(ValueError): pass\nclass Account: balance = 0\ndef grow(): raise BadRate"
    )
    report = grade(Assignment(tests=[write("test_a.py", tests)]), write("a.py", source))
    assert [rule.passed for rule in report.rules] == [True, False]
    assert "test_object raised ObjectReturned" in report.held[0]


def test_the_files_enter_the_fingerprint(write):
    assignment = Assignment("lcr", tests=write("test_a.py", "import helper"))
    assert pickle.loads(pickle.dumps(assignment)) == assignment
    seen = {fingerprint_of(assignment)}
    for name in ("helper.py", "conftest.py", "test_a.py"):
        write(name, "import helper # changed")
        seen.add(fingerprint_of(assignment))
    write("student_01.py", "")
    assert len(seen | {fingerprint_of(assignment)}) == 4


def test_a_fault_of_the_tests_gives_no_grade(write):
    student = write("class/student_01.py", "def same(x): return x")
    with pytest.raises(RuleError, match="no such file"):
        grade(Assignment("lcr", tests="missing.py"), student)
    with pytest.raises(RuleError, match=r"test_a\.py can't be read: SyntaxError"):
        grade_all(Assignment("lcr", tests=write("test_a.py", "def (")), student.parent)
    uncarried = "def test_it(submission): submission.module.same(print)"
    with pytest.raises(RuleError, match="test_it can't be carried out"):
        grade(Assignment("lcr", points=0, tests=write("test_b.py", uncarried)), student)


def test_a_strategy_assignment(tmp_path):
    command = [sys.executable, "-m", "fritillus", "init", "strategy", tmp_path, "--seed=1"]
    subprocess.run(command, check=True, capture_output=True)
    tests = tmp_path / "test_strategy.py"
    tests.write_text(tests.read_text().replace("GAMES = 400", "GAMES = 20").replace("(20,", "(8,"))
    report = grade(tmp_path, tmp_path / "starter/strategy.py")
    assert (report.points, report.max_points) == (20, 100)
    assert "the goal is 45%" in report.results[-1].message
    assert "test_against_baseline" in str(report)


def test_a_failed_match_tells_the_student_no_seed(write):
    tests = """
from fritillus import scripta
def test_a_wrapper(submission):
    scripta.match(lambda turn: submission.call("choose", 0), "random", 2, seed=1)
def test_a_call(submission):
    assert not scripta.match(submission.strategy("first"), "random", 2, seed=123456789).games
"""
    assignment = Assignment("scripta", points=0, tests=write("test_a.py", tests))
    source = "def choose(turn): return 1 / turn\ndef first(turn): return turn.moves[0]"
    report = grade(assignment, write("work/a.py", source))
    assert [result.message.count("seed=...") for result in report.results] == [1, 1]
