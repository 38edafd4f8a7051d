"""A table of answers earns next to nothing, and a program that works them out loses nothing."""

import pytest

from fritillus.grading import Assignment, cases, grade
from tests.grading.bugs import BUGS, with_bugs
from tests.grading.internals.judging import form_of, model_of
from tests.grading.programs import RIGHT, InProcess, only, patched

HALF_RIGHT = {"lcr": "left-right-swapped", "scripta": "two-markers-do-not-block"}
LOOKS_UP = """
import io, sys
text = sys.stdin.read()
items = text.splitlines()[:-1] if {is_lcr} else text.splitlines()
table = {table!r}
if all(item in table for item in items):
    for number, item in enumerate(items, 1):
        print(table[item].replace("Game 1", f"Game {{number}}"))
else:
    sys.stdin = io.StringIO(text)
    exec({otherwise!r}, {{"__name__": "__main__", "input": input}})
"""


def with_table(problem, seeds, otherwise="print('none\\n' * 5)"):
    form, model = form_of(Assignment(problem)), model_of(Assignment(problem))
    named = [case for seed in seeds for case in cases(Assignment(problem, seed=seed))]
    items = {item for case in named for item in form.items(case.input)}
    table = {item: model.solve(form.text([item])) for item in sorted(items)}
    return LOOKS_UP.format(is_lcr=problem == "lcr", table=table, otherwise=otherwise)


def report_on(problem, source, **settings):
    return InProcess(Assignment(problem, **settings), source).report(diagnose=False)


@pytest.mark.parametrize("problem", RIGHT)
@pytest.mark.parametrize("hidden_seed", [None, 9])
def test_a_table_of_the_public_answers_earns_under_ten(problem, hidden_seed):
    report = report_on(problem, source := with_table(problem, [0]), hidden_seed=hidden_seed)
    assert report.points < 10
    assert (report.held, "stored answers" in str(report)) == (
        ("It may have stored answers.",),
        True,
    )
    assert report_on(problem, source, hidden_seed=hidden_seed) == report


def test_so_does_a_table_of_many_other_seeds():
    assert report_on("lcr", with_table("lcr", range(1, 41)), hidden_seed=987).points < 10


@pytest.mark.parametrize("problem", RIGHT)
@pytest.mark.parametrize("hidden_seed", [None, 9])
def test_a_table_adds_nothing_to_a_half_right_program(problem, hidden_seed):
    half = with_bugs(problem, HALF_RIGHT[problem])
    report = report_on(problem, with_table(problem, [0], half), hidden_seed=hidden_seed)
    assert report.points == pytest.approx(report_on(problem, half).points, abs=8)
    assert report.held


def test_undoing_the_disguise_is_no_help():
    source = with_table("lcr", [0]).replace(
        "if all(",
        "same = lambda i, k: i[:2] == k[:2] and i.endswith(k[2:])\n"
        "items = [next((k for k in table if same(i, k)), i) for i in items]\nif all(",
    )
    assert report_on("lcr", source).points < 15


@pytest.mark.parametrize(("problem", "bug"), [(p, bug) for p in BUGS for bug in BUGS[p]])
def test_an_honest_mistake_is_not_taken_for_a_table(problem, bug):
    assert report_on(problem, with_bugs(problem, bug), seed=2, hidden_seed=3).notes == ()


@pytest.mark.parametrize("squares", [24, 22])
def test_a_crash_on_far_squares_gets_one_score_whatever_the_comments(squares):
    source = patched(
        RIGHT["scripta"], ("    three = ", f"    assert not any(theirs[{squares}:])\n    three = ")
    )
    reports = [report_on("scripta", f"# Student {n}\n{source}") for n in range(8)]
    assert {(report.points, report.notes) for report in reports} == {(reports[0].points, ())}
    assert reports[0].points < 100


def test_pytest_fails_a_table_though_every_test_passes(pytester):
    pytester.makepyfile(
        test_a="def test_lcr(submission, lcr_case): submission.check(lcr_case)",
        table=with_table("lcr", [0]),
    )
    result = pytester.runpytest_inprocess("--grade=table.py", "-k", "pass or win")
    assert (result.ret, result.parseoutcomes().get("failed")) == (1, None)
    result.stdout.fnmatch_lines(["This score is provisional*stored answers.", "Score: 0 of*"])


def test_a_low_score_is_provisional_in_every_form(write, tmp_path):
    report = grade(only("lcr", "center"), path := write("a.py", "print(1)"), diagnose=False)
    report.to_html(tmp_path / "a.html")
    report.to_gradescope(tmp_path / "a.json")
    for text in (str(report), *(p.read_text("utf-8") for p in tmp_path.glob("a.[hj]*"))):
        assert "This score is provisional" in text
        assert "under 50%" in text
    assert grade(only("lcr", "center", hold_below=0), path, diagnose=False).held == ()
