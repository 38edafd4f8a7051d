"""A teacher's own problem, from its file to the gradebook, the kit and a judge."""

import json
import pickle
import subprocess
import sys
import zipfile

import pytest

from fritillus import RuleError
from fritillus.grading import Assignment, Problem, cases, grade, grade_all
from tests.grading.programs import EXAMPLES, InProcess, patched

WORDS = EXAMPLES / "problems/word_counts.py"
COUNTS = """\
words = [word for _ in range(int(input())) for word in input().lower().split()]
best = max(sorted(words), key=words.count)
print(best, words.count(best))
"""
FIRST_SEEN = COUNTS.replace("sorted(words)", "words")
TOTALS = "total = 0\nfor word in input().split():\n    total += int(word)\n    print(total)\n"


@pytest.fixture
def totals(fritillus, tmp_path):
    """The file that `init problem` writes."""
    assert fritillus("init", "problem", "mine")[0] == 0
    return tmp_path / "mine/problem.py"


def check(kit, *flags):
    command = [sys.executable, *flags, "check.py"]
    return subprocess.run(command, cwd=kit, capture_output=True, text=True).stdout


def everything_in(folder):
    return "".join(path.read_text("utf-8") for path in folder.rglob("*.*") if path.suffix != ".pyc")


def test_the_file_to_start_from_goes_all_the_way(fritillus, totals, write, tmp_path, pytester):
    assert fritillus("init", totals, tmp_path / "week")[0] == 0
    assert 'problem = "../mine/problem.py"' in (tmp_path / "week/assignment.toml").read_text()
    assert "| below-zero | A number may be negative. |" in everything_in(tmp_path / "week")
    signless = write("class/student_02.py", TOTALS.replace("int(word)", "abs(int(word))"))
    write("class/student_01.py", TOTALS)
    reports = grade_all(tmp_path / "week", tmp_path / "class", out=tmp_path / "grades")
    assert [(r.points, bool(r.held)) for r in reports] == [(100, False), (38.46, True)]
    assert reports.mistakes == {"drops-the-sign": 1}
    assert len(reports["student_02"].counterexample.input.split()) == 1

    result = pytester.runpytest_inprocess(tmp_path / "week", f"--grade={signless}")
    result.stdout.fnmatch_lines(["To fix: Minus signs are lost*", "Score: 38.46 of 100*"])

    assert fritillus("kit", tmp_path / "week", "--out", tmp_path / "kit")[0] == 0
    assert "accumulate(map" not in everything_in(tmp_path / "kit")
    write("kit/solution.py", signless.read_text())
    output = check(tmp_path / "kit", "-S")
    assert ("To fix: Minus signs are lost" in output, "Score: 38.46" in output) == (True, True)


def test_an_edit_of_the_file_regrades(totals, write, tmp_path):
    write("class/student_01.py", TOTALS.replace("int(word)", "abs(int(word))"))
    before = grade_all(totals, tmp_path / "class", out=tmp_path / "out", diagnose=False)
    totals.write_text(patched(totals.read_text(), ("(-50, -1)", "(51, 99)")))
    after = grade_all(totals, tmp_path / "class", out=tmp_path / "out", diagnose=False)
    assert (before["student_01"].points, after["student_01"].points) == (38.46, 100)


def test_a_submission_cannot_read_the_file(sandboxed, totals, write):
    reads = write("a.py", f"print(open({str(totals)!r}).read())")
    assert "accumulate" not in repr(vars(grade(totals, reads, diagnose=False).results[0]))


def test_the_examples_name_their_mistakes_and_shrink_their_inputs():
    report = InProcess(Assignment(WORDS, hidden_seed=4), FIRST_SEEN).report()
    assert [mistake.name for mistake in report.diagnosis] == ["first-seen-wins"]
    assert len(report.counterexample.input.split()) == 3
    assert InProcess(Assignment(WORDS), COUNTS).report().passed
    sample = cases(EXAMPLES / "problems/house_rules.py")[0]
    assert (sample.input, sample.expected) == ("3 LC..RRC.\n", "5 3 5\n2\n")


@pytest.mark.parametrize("name", ["house_rules", "word_counts"])
def test_the_examples_have_no_fault(fritillus, name):
    assert fritillus("init", EXAMPLES / f"problems/{name}.py", "week")[::2] == (0, "")


PARITY = """from fritillus.grading import Problem
problem = Problem("Even", lambda text: "not even" if int(text) % 2 else "even")
@problem.rule
def evens(rng): return str(2 * rng.randint(1, 999))
@problem.rule
def odds(rng): return str(2 * rng.randint(1, 999) + 1)
"""


@pytest.mark.parametrize(
    ("body", "earned"),
    [
        ("print('Even or not?'); print('not ' * odd + 'even')", ["sample", "evens", "odds"]),
        ("print('not ' * (not odd) + 'even')", []),
        ("odd or print('even'); print('not even')", ["odds"]),
    ],
    ids=["banner", "inverted", "no-else"],
)
def test_a_first_rule_with_one_answer_still_teaches_the_other(write, body, earned):
    source = write("a.py", f"odd = int(input()) % 2\n{body}")
    report = grade(Assignment(str(write("parity.py", PARITY))), source, diagnose=False)
    assert [rule.name for rule in report.rules if rule.points] == earned


def test_a_table_of_its_answers_earns_next_to_nothing():
    table = {case.input: case.expected for case in cases(WORDS)}
    source = f"import sys\nprint({table!r}.get(sys.stdin.read(), 'cat 9'))"
    report = InProcess(Assignment(WORDS), source).report()
    assert (report.points < 10, report.held) == (True, ("It may have stored answers.",))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("map(int, text.split())", "map(int, text.split(','))", "line 14: the solver raised Val"),
        ('return "".join(f', 'print("".join(f', "SyntaxError"),
        ('return "".join(', '"".join(', "line 12: the solver returned None on"),
        ("{total}", "{total} {__import__('os').urandom(9).hex()}", "the solver gives two answers"),
        ("{total}", "{total} {hash('a')}", "gives other answers each time that Python starts"),
        ("rng.randint(1, 50)", "__import__('random').randint(1, 50)", "from the same seed"),
        ("rng.randint(1, 50)", "7", "line 21: the rule adding-up draws too few different inputs"),
        ('replace("-", "")', 'replace("+", "")', "line 34: no case catches the mistake drops-the"),
        ('replace("-", "")', 'replace("-")', "line 40: the mistake drops-the-sign raised TypeE"),
        ("problem = Problem(", "problem = Problem(3, ", "line 17: loading it raised TypeError"),
        ("def below_zero", "def adding_up", "'adding-up' is taken"),
    ],
)
def test_init_says_what_is_wrong_and_where(fritillus, totals, tmp_path, old, new, said):
    totals.write_text(patched(totals.read_text(), (old, new)))
    status, _, errors = fritillus("init", totals, "week")
    assert (status, "problem.py, line " in errors, said in errors) == (2, True, True), errors
    assert not (tmp_path / "week").exists()


@pytest.mark.parametrize(
    ("code", "said"),
    [("x = 1", "must make one Problem"), ("problem = Problem('A', str)", "has no rule")],
)
def test_a_file_with_nothing_to_grade_is_refused(write, code, said):
    with pytest.raises(RuleError, match=said):
        Assignment(write("empty.py", f"from fritillus.grading import Problem\n{code}"))
    with pytest.raises(TypeError, match="the path of the file"):
        Assignment(Problem("A", str))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_loads_however_it_was_saved(write, encoding):
    text = WORDS.read_text().replace("The commonest word", "Le mot préféré").replace("\n", "\r\n")
    assignment = Assignment(write("my words.py", text.encode(encoding)))
    assert (assignment.title, cases(assignment)) == ("Le mot préféré", cases(WORDS))
    assert pickle.loads(pickle.dumps(assignment)) == assignment


def test_a_judge_package_runs_without_fritillus(fritillus, tmp_path):
    assert fritillus("cases", WORDS, "--format=kattis", "--out=words.zip")[0] == 0
    with zipfile.ZipFile(tmp_path / "words.zip") as archive:
        archive.extractall(package := tmp_path / "unpacked")
    assert "<p>The first line gives" in (package / "problem_statement/problem.html").read_text()

    def status(program, text, *arguments):
        command = [sys.executable, "-S", package / program, *arguments]
        done = subprocess.run(command, input=text.encode(), capture_output=True)
        return done.returncode, done.stdout.decode().replace("\r\n", "\n")

    sample = cases(WORDS)[0]
    assert status("submissions/accepted/solution.py", sample.input) == (0, sample.expected)
    assert status("submissions/wrong_answer/capitals_count.py", "1\nA a\n") == (0, "a 1\n")
    assert status("input_validators/validate.py", sample.input)[0] == 42
    files = [package / "data/sample/1.in", package / "data/sample/1.ans", tmp_path]
    verdicts = [
        status("output_validators/reader/reader.py", t, *files)[0] for t in ("to 2", "to 3")
    ]
    assert verdicts == [42, 43]
    said = fritillus("cases", EXAMPLES / "problems/house_rules.py", "--format=kattis", "--out=h")[2]
    assert "add your own submissions/accepted" in said


def test_gradescopes_zip_holds_the_file(totals, write, tmp_path):
    week = write("week/assignment.toml", 'problem = "../mine/problem.py"\r\npoints = 7\r\n')
    wheel = write("fritillus-1.0-cp310-abi3-manylinux2014_x86_64.whl", "")
    command = [sys.executable, EXAMPLES / "gradescope/build.py", week, wheel]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(tmp_path / "source")
    before = cases(week)
    totals.unlink()
    assert cases(tmp_path / "source") == before


TESTS = '''"""A private note."""
import pytest
from helpers import LIMIT

SECRET, SEED = 987654, 1
DICE_SEED = 123456

def reference(n):  # Only the hidden test needs this.
    return n * 2 + SECRET - SECRET

@pytest.mark.grade(points=3)
def test_small(submission):
    """Doubles a small number."""
    assert "no SECRET here"
    assert submission.call("double", LIMIT) == 8 or not DICE_SEED + 1

secretly = pytest.mark.grade(points=2, hidden=True)

@secretly
def test_large(submission):
    assert submission.call("double", SECRET) == reference(SECRET)
'''


def test_an_assignment_of_tests_alone_is_graded_and_gets_a_kit(fritillus, write, tmp_path):
    write("week/test_double.py", TESTS)
    write("week/helpers.py", "LIMIT = 4\nUNUSED = 'a private value'\n")
    write("week/starter/double.py", "def double(n): pass\n")
    write("week/assignment.toml", 'title = "Doubling"\ntests = ["test_double.py"]')
    status, output, _ = fritillus("grade", "week", write("a.py", "double = lambda n: 8"), "--json")
    assert (status, json.loads(output)["points"], json.loads(output)["max_points"]) == (1, 3, 5)

    assert fritillus("kit", "week")[0] == 0
    held = everything_in(tmp_path / "kit")
    assert "| test_small | Doubles a small number. | 3 |" in held
    assert not [s for s in ("987654", "123456", "reference", "test_large", "private") if s in held]
    write("kit/double.py", "def double(n): return n + n\n")
    assert "Score: 3 of 3 points" in check(tmp_path / "kit")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "check.py"]
    assert subprocess.run(command, cwd=tmp_path / "kit", check=False).returncode == 0


LEAP = """from fritillus.grading import Problem
def solve(text):
    year, _ = map(int, text.split())
    return "NO" if year % 4 else "YES"
problem = Problem("Leap years", solve, statement="Say if it is one.", sample="2024\\n1 \\n")
@problem.rule
def any_year(rng):
    \"\"\"Any year.\"\"\"
    return f"{2 * rng.randrange(999)}\\n1"
"""


@pytest.mark.parametrize(
    ("source", "points", "held", "named"),
    [
        ("print('NO' if int(input()) % 4 else 'SI')", 90, "its own words", "wrong-layout"),
        ("print('not YES' if int(input()) % 4 else 'YES')", 90, "its own words", "wrong-layout"),
        ("print('YES' if int(input()) % 4 else 'not YES')", 90, "its own words", "wrong-layout"),
        ("y, _ = input().split(); print('NO' if int(y) % 4 else 'YES')", 90, "", "all-on-one-line"),
    ],
)
@pytest.mark.parametrize("hold_below", [0, 50])
def test_other_words_wait_for_the_teacher_and_other_input_does_not(
    write, source, points, held, named, hold_below
):
    report = grade(Assignment(write("leap.py", LEAP), hold_below=hold_below), write("a.py", source))
    assert (report.points, [mistake.name for mistake in report.diagnosis]) == (points, [named])
    assert [held in reason for reason in report.held] == [True] * bool(held)


@pytest.mark.parametrize("source", ["print('YES')", "input('Year? '); print('no')"])
def test_one_answer_for_every_input_waits_however_well_it_scores(write, source):
    report = grade(Assignment(write("leap.py", LEAP), hold_below=1), write("a.py", source))
    assert report.points > 1
    assert "same answer" in report.held[0]
