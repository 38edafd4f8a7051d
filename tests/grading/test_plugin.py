"""The pytest plugin, through real pytest sessions."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from fritillus.grading import cases, grade
from tests.grading.bugs import with_bugs
from tests.grading.programs import RIGHT
from tests.grading.slips import with_slips

TWO_LINES = "def test_lcr(submission, lcr_case):\n    submission.check(lcr_case)"
OWN_TESTS = """
import pytest

@pytest.mark.grade(points=4)
def test_call(submission):
    assert submission.call("play", 3, rolls="CCCCCC").endswith("Center:6\\n")
    assert submission.call("sorted_in_place", given := [2, 1]) == [1, 2] != given
    assert submission.call("sorted_in_place", __import__("numpy").array([2.5, 1])) == [1, 2.5]
    assert submission.call("shapes") == {"a": (1, [2.5, None]), "b": {b"x"}}

def test_raises(submission):
    with pytest.raises(ValueError, match="invalid literal"):
        submission.call("solve", "three")

@pytest.mark.grade(points=2)
def test_run(submission):
    '''No games, no output.'''
    assert submission.run("0\\n") == "something"

def test_own_input(submission):
    submission.check("3 ccc")

@pytest.mark.grade(points=8, hidden=True)
def test_hidden(submission):
    print("the secret")
    assert submission.run("3 LLLRRR\\n0\\n") == "the secret"

def test_not_about_the_submission():
    assert 1 + 1 == 2
"""
SHAPES = """
from collections import namedtuple
def sorted_in_place(values):
    values.sort()
    return values

def shapes():
    return {"a": namedtuple("Pair", "x y")(1, [2.5, None]), "b": {b"x"}}
"""


@pytest.fixture
def session(pytester, monkeypatch):
    """Runs pytest in this process, with no plugin but ours, on the two-line test file."""
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def session(*arguments, solution=RIGHT["lcr"], tests=TWO_LINES, rules=None, settings=""):
        pytester.makepyfile(solution=solution, test_lcr=tests)
        if rules:
            weights = "".join(f"{c.rule} = 0\n" for c in _one_a_rule() if c.rule not in rules)
            pytester.makefile(
                ".toml", assignment=f'problem = "lcr"\n{settings}\n[weights]\n{weights}'
            )
        return pytester.runpytest_inprocess("-p", "fritillus", *arguments)

    return session


def _one_a_rule():
    return {case.rule: case for case in cases("lcr")}.values()


def test_the_two_line_file_gives_a_test_a_case_and_a_score(session):
    result = session("--grade=solution.py", "-v")
    result.assert_outcomes(passed=len(cases("lcr")))
    result.stdout.fnmatch_lines(["*test_lcr[[]long-game-1] PASSED*", "Score: 100 of 100 points*"])


def test_a_failure_is_short_and_the_summary_names_the_mistake(session, pytester):
    bug = with_bugs("lcr", "last-roll-win-missed")
    result = session("--grade=solution.py", "--junitxml=j.xml", "--grade-html=r.html", solution=bug)
    assert result.ret == pytest.ExitCode.TESTS_FAILED
    result.stdout.fnmatch_lines(
        [
            "Wrong answer. Expected *(W)' but found *(*)'.",
            "Rule: A win on the very last roll is a win.",
            "*= grade =*",
            "To fix: A win on the last roll is missed (cost: * points).",
            "A small input that fails.*",
        ]
    )
    result.stdout.no_fnmatch_line("*submission.check*")
    failures = ElementTree.parse(pytester.path / "j.xml").findall(".//failure")
    assert len(failures) == result.parseoutcomes()["failed"]
    assert "last roll is missed" in (pytester.path / "r.html").read_text()


@pytest.mark.parametrize("slip", ["spaced", "two-lines"])
def test_the_score_is_the_graders_and_a_slip_is_charged_once(session, pytester, slip):
    source = with_slips("lcr", slip, source=with_bugs("lcr", "star-not-marked"))
    rules, settings = ["center", "several-games", "random"], "version = 2\nhidden_seed = 4"
    own = "\ndef test_own(submission):\n    submission.check('3 CCCCCC')"
    arguments = ("--grade=solution.py", "--grade-gradescope=r.json")
    result = session(
        *arguments, solution=source, tests=TWO_LINES + own, rules=rules, settings=settings
    )
    assert result.ret == pytest.ExitCode.TESTS_FAILED
    report = grade(pytester.path, pytester.path / "solution.py")
    assert 60 < report.points < 90
    score = json.loads((pytester.path / "r.json").read_text())["score"]
    assert score == pytest.approx(report.points + 0.9)


def test_a_selection_is_not_passed_off_as_the_whole_grade(session):
    result = session("--grade=solution.py:solve", "-k", "center or win-1", "--grade-seed=2")
    result.stdout.fnmatch_lines(["Score: 8.74 of 13.11 points*", "That is not the whole grade*"])


def test_a_teachers_own_tests_add_their_points(session, pytester):
    result = session(
        "--grade=solution.py",
        "--grade-gradescope=results.json",
        "--junitxml=j.xml",
        "--showlocals",
        solution=RIGHT["lcr"] + SHAPES,
        tests=TWO_LINES + OWN_TESTS,
        rules=["center"],
        settings="points = 10",
    )
    result.assert_outcomes(passed=5, failed=2)
    result.stdout.fnmatch_lines(["Score: 16 of 26 points*"])
    written = (pytester.path / "results.json").read_text()
    tests = {test["name"]: test for test in json.loads(written)["tests"]}
    assert [test["score"] for test in tests.values()] == [10, 4, 0, 1, 1, 0]
    assert tests["test_run"]["output"].startswith("No games, no output.")
    assert "'something'" in tests["test_run"]["output"]
    for text in (result.stdout.str(), written, (pytester.path / "j.xml").read_text()):
        assert "secret" not in text
        assert "LLLRRR" not in text


def test_a_hidden_case_is_hidden_even_from_a_plain_assert(session):
    tests = "def test(submission, lcr_case):\n    assert submission.run(lcr_case.input) == ''"
    options = {"tests": tests, "rules": ["center"], "settings": "hidden_seed = 4"}
    result = session("--grade=solution.py", "-k", "hidden", **options)
    result.stdout.fnmatch_lines(["Failed a hidden case of the rule center."])
    assert "Player" not in result.stdout.str()


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("import os; os._exit(0)", "It ended the program instead of answering"),
        ("raise SystemExit", "f() ended the program instead of returning"),
        ("return object()", "returned a value of type object"),
    ],
)
def test_a_call_that_returns_no_plain_value_fails(session, body, said):
    tests = "def test(submission):\n    submission.call('f')"
    result = session("--grade=solution.py", solution=f"def f():\n    {body}", tests=tests)
    result.assert_outcomes(failed=1)
    assert said in result.stdout.str()


def test_without_a_submission_a_grading_test_is_an_error(session):
    result = session(tests=TWO_LINES + OWN_TESTS)
    result.assert_outcomes(passed=1, errors=6)
    result.stdout.fnmatch_lines(["*run pytest --grade=solution.py"])


@pytest.mark.parametrize(
    ("arguments", "tests", "said"),
    [
        (["--grade=absent.py"], TWO_LINES, "absent.py"),
        (["--grade="], TWO_LINES, "--grade needs a submission"),
        (["--grade-command=no-such-tool x"], TWO_LINES, "no-such-tool is not on"),
        (["--grade=solution.py", "--grade-assignment=absent.toml"], TWO_LINES, "absent.toml"),
        (["--grade=solution.py"], "def test(): pass", "no test uses the submission"),
        (["--grade=solution.py"], OWN_TESTS.replace("points=2", "2"), "takes points="),
    ],
)
def test_the_teachers_errors_give_no_score(session, pytester, arguments, tests, said):
    result = session(*arguments, "--grade-gradescope=results.json", tests=tests)
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert said in result.stdout.str() + result.stderr.str()
    assert not (pytester.path / "results.json").exists()


def test_workers_give_the_same_results_as_one_process(session, pytester):
    options = {
        "solution": with_bugs("lcr", "star-on-empty-player"),
        "rules": ["next-player", "win"],
        "settings": "version = 1",
    }
    session("--grade=solution.py", "--grade-gradescope=one.json", **options)
    workers = ("-p", "xdist.plugin", "-n2")
    session("--grade=solution.py", "--grade-gradescope=two.json", *workers, **options)
    one, two = ((pytester.path / name).read_text() for name in ("one.json", "two.json"))
    assert one == two
    assert json.loads(one)["score"] == 50


def test_it_is_registered_and_loads_nothing_in_a_project_that_does_not_use_it(pytester):
    pytester.makepyfile(
        """
        import sys

        def test(request):
            assert request.config.pluginmanager.has_plugin("fritillus")
            parts = {name.split(".")[2] for name in sys.modules if "fritillus.grading." in name}
            assert not parts & {"_core", "_run", "_assignment", "_gradebook", "_validation"}
            assert not {"numpy", "psutil", "jinja2", "cattrs", "click"} & set(sys.modules)
        """
    )
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-p", "fritillus"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "grade" not in done.stdout
