"""A fault of the teacher's own test costs no student anything."""

import zipfile

import pytest

from fritillus import RuleError
from fritillus.grading import Assignment, Verdict, grade

PROGRAM = "def pair(): return None\ndef fails(): return 1 / 0\nprint('hello')\n"


@pytest.fixture
def graded(pytester):
    def graded(body, program=PROGRAM):
        pytester.makepyfile(test_a=f"import pytest\n{body}", solution=program)
        return pytester.runpytest_inprocess("--grade=solution.py", "--grade-gradescope=r.json")

    return graded


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("submission.sourcecode", "line 3: AttributeError"),
        ("assert submission.run('') == expected", "NameError"),
        ("submission.run(''); submission.outptu", "AttributeError"),
        ("submission.run(''); pytest.aprox(1)", "AttributeError"),
        ("submission.run(submission.run(''), 2)", "TypeError"),
        ("submission.run(''); open('missing.txt')", "FileNotFoundError"),
        ("submission.source()", "TypeError"),
        ("submission.run('').stdout", "AttributeError"),
        ("{}['answer']", "KeyError"),
        ("assert 1 == 2", "assert 1 == 2"),
    ],
)
def test_a_bug_in_a_test_gives_no_score(graded, pytester, line, said):
    result = graded(f"def test_it(submission):\n    {line}")
    result.stdout.fnmatch_lines([f"Nothing was graded: test_it fails in its own code: *{said}*"])
    assert (result.ret, (pytester.path / "r.json").exists()) == (4, False)


def test_a_missing_fixture_is_named(graded):
    result = graded("def test_it(submission, lcr_cases): pass")
    result.stdout.fnmatch_lines(["Nothing was graded:*no fixture named lcr_cases"])


def test_an_error_that_the_programs_value_may_cause_holds_the_grade(graded):
    good = "@pytest.mark.grade(points=9)\ndef test_good(submission): submission.run('')"
    result = graded(f"def test_it(submission): submission.call('pair')[0]\n{good}")
    result.stdout.fnmatch_lines(["*provisional*test_it raised TypeError*", "Score: 9 of 10*"])
    result = graded(f"def test_it(submission): submission.call('fails')\n{good}")
    result.stdout.fnmatch_lines(["To fix: The program crashes*", "Score: 9 of 10*"])
    result.stdout.no_fnmatch_line("*provisional*")


@pytest.mark.parametrize(
    ("line", "is_held"),
    [
        ("pytest.importorskip('not_installed')", True),
        ("pytest.xfail('not taught yet')", True),
        ("hasattr(submission.module, 'bonus') or pytest.skip()", False),
    ],
)
def test_a_skip_that_no_student_could_avoid_holds_the_grade(graded, pytester, line, is_held):
    good = "@pytest.mark.grade(points=9)\ndef test_good(submission): submission.run('')"
    result = graded(f"def test_it(submission): {line}\n{good}")
    assert ("test_it was skipped before" in result.stdout.str()) == is_held
    assignment = Assignment("lcr", points=0, tests=[pytester.path / "test_a.py"])
    report = grade(assignment, pytester.path / "solution.py")
    assert (report.points, bool(report.held)) == (9, is_held)


@pytest.mark.parametrize("use", ["submission.module.ask()", "submission.call('ask')"])
def test_a_patched_input_stops_the_run_if_the_program_needs_it(graded, use):
    test = "def test_it(submission, monkeypatch):\n    monkeypatch.setattr('builtins.input', str)"
    result = graded(f"{test}\n    {use}", "def ask(): return input()")
    result.stdout.fnmatch_lines(["Nothing was graded: test_it replaces input()*"])
    assert graded(f"{test}\n    {use}", "def ask(): return 1").ret == 0


@pytest.mark.parametrize(
    ("marker", "said"),
    [("grades(hidden=True)", "is named grade, not grades"), ("grade(point=5)", "takes points=")],
)
def test_a_misspelt_marker_stops_the_command_with_its_cause(write, marker, said):
    tests = write("test_a.py", f"import pytest\n@pytest.mark.{marker}\ndef test_it(submission): 0")
    with pytest.raises(RuleError, match=f"^test_a.py::test_it: the .*{said}"):
        grade(Assignment("lcr", points=0, tests=tests), write("a.py", PROGRAM))


def test_a_string_that_is_parsed_from_the_output_may_be_the_students_fault(graded):
    test = "import json\ndef test_it(submission): json.loads(submission.run('')).get('n')"
    graded(test, "print('\"text\"')").stdout.fnmatch_lines(["*provisional*AttributeError*"])


def test_marks_count_the_same_under_pytest_and_the_command(graded, pytester):
    result = graded(
        "def test_source(submission): assert 'def pair' in submission.source\n"
        "@pytest.mark.xfail\ndef test_fails(submission): assert not submission.run('')\n"
        "@pytest.mark.xfail\ndef test_passes(submission): submission.run('')\n"
        "@pytest.mark.skipif(True, reason='later')\ndef test_later(submission): pass\n"
        "@pytest.mark.xfail(False, reason='')\ndef test_counts(submission): submission.run('')\n"
        "def test_gives_up(submission): pytest.xfail()\n"
    )
    result.stdout.fnmatch_lines(["Score: 2 of 3 points*"])
    assignment = Assignment("lcr", points=0, tests=[pytester.path / "test_a.py"])
    report = grade(assignment, pytester.path / "solution.py")
    assert (report.points, report.max_points) == (2, 3)


def test_the_command_stops_at_a_bug_in_a_test(write):
    tests = write("test_a.py", "def test_it(submission): submission.text")
    with pytest.raises(RuleError, match=r"test_a\.py, line 1: AttributeError"):
        grade(Assignment("lcr", points=0, tests=tests), write("a.py", PROGRAM))


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("def choose(turn): return 1 / 0", Verdict.RUNTIME_ERROR),
        ("def choose(turn): exit()", Verdict.RUNTIME_ERROR),
        ("def choose_move(turn): pass", Verdict.RUNTIME_ERROR),
        ("def choose(turn) pass", Verdict.COMPILE_ERROR),
        ("def choose(turn): return None", Verdict.WRONG_ANSWER),
    ],
)
def test_a_strategys_failure_has_its_own_verdict(graded, pytester, source, verdict):
    test = "def test_it(submission): scripta.match(submission.strategy(), 'random', 2)"
    result = graded(f"from fritillus import scripta\n{test}", source)
    result.stdout.fnmatch_lines([f"{verdict.capitalize()}. *", "Score: 0 of 1*"])
    said = (pytester.path / "r.json").read_text("utf-8")
    assert ("Wrong answer" in said) == (verdict is Verdict.WRONG_ANSWER)


def test_a_class_is_sent_to_the_command(pytester):
    with zipfile.ZipFile(pytester.path / "class.zip", "w") as archive:
        for number in (1, 2):
            archive.writestr(f"student0{number}_301{number}_500{number}_lcr.py", PROGRAM)
    pytester.makepyfile(test_a="def test_it(submission): submission.run('')")
    result = pytester.runpytest_inprocess("--grade=class.zip")
    result.stderr.fnmatch_lines(["*class.zip is a Canvas download*use: fritillus grade*"])
