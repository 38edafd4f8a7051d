"""A slip or a mistake is charged once, and a program that solves nothing earns next to nothing."""

import re

import pytest

from fritillus.grading import Assignment, CaseResult, ClassReport, Verdict, cases, grade
from tests.grading.bugs import with_bugs
from tests.grading.internals.judging import (
    MOST_TRIALS,
    Answer,
    Run,
    find_habit,
    form_of,
    model_of,
    settle,
)
from tests.grading.programs import (
    EXAMPLES,
    RIGHT,
    SOLUTIONS,
    InProcess,
    need,
    only,
    patched,
    starters,
)
from tests.grading.slips import OUTSIDE, SLIPS, with_slips
from tests.grading.test_classes import rows

EACH = [(problem, name) for problem in SLIPS for name in SLIPS[problem]]
VERSION_1 = {
    "partial_credit": "rules",
    "deductions": dict.fromkeys(Assignment("lcr").deductions, 100),
}
SPOIL_EVERY_MOVE = {"left-right-swapped", "count-and-square-swapped", "one-die"}


def report_on(problem, source, diagnose=True, **settings):
    return InProcess(Assignment(problem, **settings), source).report(diagnose)


def names(parts):
    return [part.name for part in parts]


@pytest.mark.parametrize(("problem", "slip"), EACH)
def test_a_slip_costs_its_deduction_and_is_named(problem, slip):
    kind, name, _ = SLIPS[problem][slip]
    report = report_on(problem, with_slips(problem, slip))
    assert (report.points, report.passed) == (90 if kind else 100, not kind)
    assert (names(report.deductions), names(report.diagnosis)) == (
        ([kind], [name]) if kind else ([], [])
    )
    assert report_on(problem, with_slips(problem, slip), exact=True).points < (
        90 if slip == "one-case" else 50
    )


@pytest.mark.parametrize(
    ("answer", "is_held"),
    [
        ("'Just square ' + text[2:] if re.fullmatch('1,[0-9]+', text) else text", True),
        ("'' if text == 'none' else text", False),
        ("text.replace(',', '\\n', 1) if text.count(',') > 9 else text", True),
    ],
)
def test_a_good_score_is_held_if_some_output_was_not_understood(answer, is_held):
    answered = f"text = choose(mine, theirs, numbers); output += ({answer})"
    source = patched(RIGHT["scripta"], ("output += choose(mine, theirs, numbers)", answered))
    report = report_on("scripta", f"import re; print('Welcome')\n{source}", diagnose=False)
    assert 50 < report.points < 100
    assert ["could not be read" in reason for reason in report.held] == [True] * is_held


@pytest.mark.parametrize(("problem", "slip"), EACH)
def test_a_slip_changes_nothing_about_a_mistake(problem, slip):
    bug = {"lcr": "out-for-good", "scripta": "lone-marker-blocks"}[problem]
    source = with_slips(problem, slip, source=with_bugs(problem, bug))
    plain, report = report_on(problem, with_bugs(problem, bug), False), report_on(problem, source)
    assert report.score == pytest.approx(plain.score * (0.9 if SLIPS[problem][slip][0] else 1))
    assert report.diagnosis[0].name == bug
    assert report_on(problem, source, diagnose=False).points == report.points


@pytest.mark.parametrize("slip", OUTSIDE)
def test_a_file_is_supplied_and_a_flood_is_stopped(write, slip):
    assignment = only("scripta", "jump", output_limit=0.05)
    report = grade(assignment, write("a.py", with_slips("scripta", slip)))
    assert (report.points, names(report.diagnosis)) == (90, [OUTSIDE[slip][1]])


@pytest.mark.parametrize(
    "opening",
    ["input('Name?')", "while input('1) Play') != '1': pass", "[0] * int(input('Games?'))"],
)
def test_an_opening_question_and_two_lines_a_game_are_one_slip(opening):
    source = RIGHT["lcr"].partition("if __name__")[0]
    source += f"{opening}\nprint(solve(f'{{int(input())}} {{input()}}'))"
    report = report_on("lcr", source)
    assert (report.points, names(report.deductions)) == (90, ["input"])


def test_a_wrong_value_under_its_own_label_is_not_sought_elsewhere():
    source = (EXAMPLES / "class/lcr/keeps_the_center_between_games.py").read_text()
    plain, greeted = (report_on("lcr", start + source) for start in ("", "print('Hello')\n"))
    assert (greeted.points, greeted.held) == (plain.points, ())


def test_a_missing_last_answer_costs_the_last_board():
    report = report_on("scripta", patched(RIGHT["scripta"], ("splitlines()", "splitlines()[:4]")))
    assert (report.points, report.held) == (80, ())
    assert report.results[1].message == "Board 5: it printed only 4 answers for 5 boards."


@pytest.mark.parametrize(
    "change",
    [
        (
            "    marks = ",
            "    if winner is not None: return f'Player {seat + 1} wins!\\n'\n    marks = ",
        ),
        ("for i in range(players)]", "for i in range(players) if chips[i]]"),
    ],
    ids=["only-the-winner", "no-empty-seats"],
)
def test_wrong_answers_are_not_put_down_to_a_slip(change):
    report = report_on("lcr", patched(RIGHT["lcr"], change))
    assert "To fix: Some answers are wrong" in str(report)
    assert "state-carried-over" not in names(report.diagnosis)


def test_a_c_program_may_have_a_slip_of_each_kind(write):
    need("gcc")
    source = (SOLUTIONS / "lcr.c").read_text().replace("Center:", "center: ")
    source = re.sub(r"int main\(.*\) \{", "int real(void) {", source)
    source += 'int main(void) { freopen("data/games.dat", "r", stdin); real(); return 3; }'
    report = grade(only("lcr", "win", "random"), write("a.c", source))
    assert (report.points, sorted(names(report.deductions))) == (70, ["ending", "input", "layout"])
    assert "data/games.dat" in str(report)


def test_a_program_that_loses_lines_that_arrive_together_is_right():
    form = form_of(Assignment("scripta"))
    answers = {board.replace(",", ", "): answer for board, answer in form.probes}

    def run(text, habit):
        lines = text.splitlines()[: None if habit.keyboard else 1]
        return Run("".join(answers.get(line, "") + "\n" for line in lines))

    habit = find_habit(form, run, "new Scanner(System.in)")
    assert (habit.keyboard, habit.slips(5)) == (True, ("comma-and-space",))


@pytest.mark.parametrize("problem", SLIPS)
@pytest.mark.parametrize(("failure", "most"), [("runtime error", MOST_TRIALS), ("time limit", 4)])
def test_the_search_for_a_habit_is_bounded(problem, failure, most):
    runs = []
    form = form_of(Assignment(problem))
    habit = find_habit(
        form, lambda *run: runs.append(run) or Run("", "", Verdict(failure)), 'open("a")'
    )
    assert (habit.mute, habit.slips(5)) == (True, ())
    assert len(runs) <= most


@pytest.mark.parametrize("problem", SLIPS)
@pytest.mark.parametrize("seed", [0, 1])
def test_each_known_mistake_leaves_sixty_points(problem, seed):
    assignment = Assignment(problem, seed=seed)
    model, points = model_of(assignment), {case.rule: case.points for case in cases(assignment)}
    form, items = (
        model.format,
        [(c.rule, i) for c in cases(assignment) for i in model.format.items(c.input)],
    )
    right = [Answer(model.predict(item, {}), "") for _, item in items]
    for name, ways in model.variants.items():
        for way in (way for way in ways if not {name, way} & SPOIL_EVERY_MOVE):
            results = []
            for (rule, item), wanted in zip(items, right, strict=True):
                given = model.predict(item, {name: way})
                earns = given is not None and form.earns(rule, wanted, Answer(given, ""))
                counts = {"items": 1, "right": given == wanted.content, "credited": earns}
                results.append(CaseResult("", rule, Verdict.WRONG_ANSWER, **counts))
            shares, _ = settle(results, points, assignment)
            assert 60 <= sum(points[r] * share for r, share in shares.items()) < 99.99, (name, way)


def test_a_rule_looks_only_at_what_it_is_about():
    for bug in ("spare-roll-needed", "star-not-marked"):
        passed = {r.name for r in report_on("lcr", with_bugs("lcr", bug), False).rules if r.passed}
        assert {"center", "pass-left", "pass-right", "fewer-dice", "win"} <= passed


def test_a_wrong_answer_that_no_rule_looks_at_is_not_free():
    report = InProcess(only("lcr", "center"), with_bugs("lcr", "star-not-marked")).report(False)
    assert report.points == 0


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("in chips) == 1:", "in chips) == 1 and center:"),
        ("if used + dice > len(rolls):", "if used and used + dice > len(rolls):"),
    ],
    ids=["empty-center", "no-whole-turn"],
)
def test_a_rare_ending_has_a_case(old, new):
    assert 90 < report_on("lcr", patched(RIGHT["lcr"], (old, new)), False).points < 99


@pytest.mark.parametrize(
    ("problem", "old", "wrong", "crash"),
    [
        ("lcr", "(seat - 1) % players", "seat and seat - 1", "seat - 1 if seat else 99"),
        ("scripta", 'return "none"', 'return "1,1"', "return None"),
    ],
)
def test_a_crash_costs_only_its_own_game_or_board(problem, old, wrong, crash):
    wrongly, crashing = (
        report_on(problem, patched(RIGHT[problem], (old, new))) for new in (wrong, crash)
    )
    assert crashing.points == pytest.approx(wrongly.points, abs=1)
    assert crashing.counterexample.verdict == Verdict.RUNTIME_ERROR
    assert crashing.deductions == ()
    assert names(crashing.diagnosis) == (["table-not-round"] if problem == "lcr" else [])


def test_a_rare_slip_costs_no_more_than_its_cases():
    source = patched(RIGHT["lcr"], ("{i + 1}:{", "{i + 1}:{' ' * (i == 9)}{"))
    report = report_on("lcr", source, weights={"random": 0, "several-games": 0})
    assert (report.deductions, names(report.diagnosis)) == ((), ["wrong-layout"])
    assert 90 < report.points < 100


def test_the_teacher_sets_each_deduction_and_they_add_up():
    source = with_slips("lcr", "spaced", "press-enter", "one-case")
    assert report_on("lcr", source, False).points == 70
    report = report_on("lcr", source, False, deductions={"layout": 0, "input": 25}, points=20)
    assert (report.points, names(report.deductions)) == (13, ["input", "ending"])
    assert report_on("lcr", source, False, deductions={"layout": 60, "input": 60}).points == 0


@pytest.mark.parametrize(
    ("slip", "failed"), [("spaced", 16), ("press-enter", 16), ("two-lines", 16), ("one-case", 3)]
)
def test_version_1_fails_the_rules_that_show_a_slip_and_deducts_nothing(slip, failed):
    report = report_on("lcr", with_slips("lcr", slip), **VERSION_1)
    assert sum(not rule.passed for rule in report.rules) == failed
    assert {rule.share for rule in report.rules} <= {0, 1}
    assert (report.deductions, names(report.diagnosis)) == ((), [SLIPS["lcr"][slip][1]])


@pytest.mark.parametrize(
    ("problem", "old", "new"),
    [
        ("lcr", "play(int(words[0]), words[1])", "play(int(words[0]), '')"),
        ("scripta", "three + two + one", "[]"),
        ("scripta", "three + two + one", "[[]]"),
    ],
)
@pytest.mark.parametrize("slips", [(), ("one-case",)])
def test_guessing_earns_next_to_nothing(problem, old, new, slips):
    source = with_slips(problem, *slips, source=patched(RIGHT[problem], (old, new)))
    assert report_on(problem, source, diagnose=False).points <= 15


@pytest.mark.parametrize("problem", SLIPS)
def test_an_untouched_starter_is_named(problem):
    program = InProcess(Assignment(problem), starters(problem)["solution.py"])
    report = program.report()
    assert (names(report.diagnosis), report.points < 10) == (["starter-untouched"], True)


@pytest.mark.parametrize(
    ("label", "name"),
    [("Output #1: ", "label-printed"), ("Enter it: ", "prompt-printed"), ("hm\\n", "extra-output")],
)
def test_other_text_is_named_when_exact(label, name):
    source = patched(RIGHT["scripta"], ("output += ", f"output += '{label}' + "))
    assert names(report_on("scripta", source, exact=True).diagnosis) == [name]


def test_the_probes_answers_are_the_engines():
    for problem in (model_of(Assignment(name)) for name in SLIPS):
        form = problem.format
        for item, answer in (*form.probes, *form.rare_probes):
            assert problem.solve(form.text([item])) == answer + "\n"


@pytest.mark.parametrize("problem", SLIPS)
def test_a_program_that_is_never_called_is_told_so(problem):
    report = report_on(problem, RIGHT[problem].partition("if __name__")[0])
    assert names(report.diagnosis) == ["prints-nothing"]


def test_a_remark_does_not_put_a_wrong_answer_down_to_a_slip(tmp_path):
    def remark(report):
        ClassReport("LCR", 100, {report.student: report}, {}).to_csv(tmp_path / "grades.csv")
        header, row = rows(tmp_path / "grades.csv")
        return row[header.index("Remarks")]

    layout = "The answers are laid out another way"
    source = with_slips("lcr", "spaced")
    assert remark(report_on("lcr", source)) == layout
    wrong = patched(source, ("center += 1", "center += 1 + (players == 4)"))
    assert re.fullmatch(rf"Wrong answer in .*; {layout}", remark(report_on("lcr", wrong)))


def test_the_separator_that_is_named_is_the_one_that_the_program_splits_at():
    source = patched(RIGHT["scripta"], ('replace(",", " ").split()', 'split(",")'))
    assert names(report_on("scripta", source, separator=" ").diagnosis) == ["other-separator"]


def test_a_solution_beside_the_starters_is_no_starter(write):
    for name, text in starters("scripta").items():
        write(f"work/{name}", text)
    path = write(
        "work/solution.py", "input()\nprint('none\\n' * 5)  # Write your solution here.\nx = 1"
    )
    report = grade(only("scripta", "jump"), path.parent)
    assert (report.file, "starter-untouched" in names(report.diagnosis)) == ("solution.py", False)
