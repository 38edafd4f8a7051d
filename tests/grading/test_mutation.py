"""The cases catch mistakes that nobody listed.

Right solutions are mutated mechanically. A mutant that passes every case must also be
right on a far larger set of inputs, drawn and answered by code that the grader doesn't share.
"""

import functools
import itertools
import random

import pytest

from fritillus.grading import Assignment, cases
from tests.contest import plain_lcr, plain_scripta
from tests.contest.boards import crowded_board
from tests.grading.internals.judging import checker, find_habit, form_of
from tests.grading.mutants import mutants
from tests.grading.programs import EXAMPLES, RIGHT, InProcess, patched
from tests.grading.slips import SLIPS, with_slips


def lcr_runs(rng, reading, count):
    for _ in range(count // 20):
        die = rng.choice(["LCR...", "LCR", "LLRRC."])
        lengths = (rng.randint(1, rng.choice([10, 40, 200])) for _ in range(20))
        games = [(rng.randint(3, 10), "".join(rng.choices(die, k=length))) for length in lengths]
        yield "".join(f"{n} {rolls}\n" for n, rolls in games) + "0\n", plain_lcr.solve(games)


def scored_board(rng, reading):
    """A board whose trouble is on the squares that its dice reach."""
    while True:
        mine, theirs, dice = crowded_board(rng)
        a, b, c = dice
        for square in rng.sample([a, b, c, a + b, a + c, b + c, a + b + c], rng.randint(0, 7)):
            mine.pop(square, None), theirs.pop(square, None)
            if rng.random() < 0.7:
                rng.choice([mine, theirs, theirs])[square] = rng.choice([1, 2, 2, 3, 4, 5])
        answers = {plain_scripta.answer(mine, theirs, dice, r) for r in plain_scripta.READINGS}
        if max(sum(mine.values()), sum(theirs.values())) <= 15 and (reading or len(answers) == 1):
            return dict(sorted(mine.items())), dict(sorted(theirs.items())), dice


def scripta_runs(rng, reading, count):
    for _ in range(count // 5):
        boards = [scored_board(rng, reading) for _ in range(5)]
        text = "".join(plain_scripta.case_line(*board) + "\n" for board in boards)
        yield text, "".join(plain_scripta.answer(*board) + "\n" for board in boards)


@functools.cache
def many_runs(problem, reading, count=500):
    draw = lcr_runs if problem == "lcr" else scripta_runs
    return list(draw(random.Random(0), reading, count))


def first_failure(program, runs, habit=None):
    """The first input with a wrong answer. Slips are forgiven, and so must hide none."""
    check = checker(program.assignment, program.run, habit)
    for text, expected in runs:
        mark = check(text, expected)
        if mark.right < mark.items:
            return text
    return None


@pytest.mark.parametrize(
    ("problem", "reading", "path"),
    [
        ("lcr", None, "solutions/lcr.py"),
        ("lcr", None, "class/lcr/correct.py"),
        ("scripta", None, "solutions/scripta.py"),
        ("scripta", None, "class/scripta/correct.py"),
        ("scripta", "statement", "solutions/scripta.py"),
    ],
)
def test_every_mutant_that_can_change_a_scored_answer_fails(problem, reading, path):
    assignment, source = Assignment(problem, reading=reading), (EXAMPLES / path).read_text()
    named = [(case.input, case.expected) for case in cases(assignment)]
    assert first_failure(InProcess(assignment, source), named + many_runs(problem, reading)) is None
    killed = 0
    for mutant in mutants(source):
        program = InProcess(assignment, mutant)
        if first_failure(program, named):
            killed += 1
        else:
            wrong_on = first_failure(program, many_runs(problem, reading))
            assert wrong_on is None, f"this passes, but is wrong on\n{wrong_on}\n{mutant}"
    assert killed > 150


@pytest.mark.parametrize(("problem", "slip"), [(p, slip) for p in SLIPS for slip in SLIPS[p]])
def test_no_slip_lets_a_mutant_earn_what_it_could_not_without(problem, slip):
    assignment = Assignment(problem)
    form, named = form_of(assignment), [(c.input, c.expected) for c in cases(assignment)]
    source = with_slips(problem, slip)
    habit = find_habit(form, InProcess(assignment, source).run, source)
    assert first_failure(InProcess(assignment, source), named, habit) is None
    # Each slip takes its own share of the mutants, so that together they take them all.
    shares, killed = min(len(SLIPS[problem]), 20), 0
    start = list(SLIPS[problem]).index(slip) % shares
    for mutant in itertools.islice(mutants(source), start, None, shares):
        program = InProcess(assignment, mutant)
        if first_failure(program, named, habit):
            killed += 1
        else:
            assert first_failure(program, many_runs(problem, None, 100), habit) is None, mutant
    assert killed > 8


def test_no_mutant_is_given_a_way_of_reading_that_it_lacks():
    assignment, source = Assignment("scripta"), (EXAMPLES / "class/scripta/correct.py").read_text()
    form = form_of(assignment)
    for mutant in mutants(source):
        assert not find_habit(form, InProcess(assignment, mutant).run, mutant).spelling, mutant


@pytest.mark.parametrize(("between", "most"), [(",", 100), (", ", 90)])
def test_a_mistake_that_spoils_every_probe_is_charged_as_itself(between, most):
    source = patched(
        (EXAMPLES / "class/scripta/correct.py").read_text(),
        ("options = [dice, *", "options = [*"),
        ('.split(",")', f".split({between!r})"),
    )
    report = InProcess(Assignment("scripta"), source).report()
    assert 0.7 * most < report.points < 0.8 * most
    assert "split-over-lines" not in [mistake.name for mistake in report.diagnosis]


def test_two_habits_are_found_though_the_first_probe_is_wrong():
    source = patched(
        (EXAMPLES / "class/scripta/correct.py").read_text(),
        ("range(1, 6)", "range(1, 2)"),
        ('.split(",")', '.split(", ")'),
        ("for s in option)", "for s in option) and option != [1, 2, 3]"),
    )
    program = InProcess(Assignment("scripta"), source)
    habit = find_habit(form_of(program.assignment), program.run, source)
    assert habit.slips(5) == ("comma-and-space", "only-first-case")


def test_the_larger_set_would_expose_a_weak_suite():
    assignment = Assignment("scripta")
    samples = [(case.input, case.expected) for case in cases(assignment) if case.rule == "sample"]
    programs = (InProcess(assignment, mutant) for mutant in mutants(RIGHT["scripta"]))
    survivors = (program for program in programs if not first_failure(program, samples))
    assert any(first_failure(program, many_runs("scripta", None)) for program in survivors)
