"""Naming mistakes, and shrinking failures."""

import itertools
import random

import pytest

from fritillus import lcr, scripta
from fritillus.grading import Assignment, Verdict, cases
from tests.contest.plain_scripta import READINGS, case_line
from tests.grading.bugs import BUGS, EXCLUSIVE, with_bugs
from tests.grading.internals.judging import MOST_RUNS, MOST_TRIALS, mistake_names, model_of
from tests.grading.programs import EXAMPLES, RIGHT, InProcess, patched
from tests.grading.test_mutation import scored_board

EACH = [(problem, name) for problem in BUGS for name in BUGS[problem]]
PAIRS = [
    (problem, *pair)
    for problem in BUGS
    for pair in itertools.combinations(BUGS[problem], 2)
    if set(pair) not in EXCLUSIVE
]


def named(report):
    return {mistake.name for mistake in report.diagnosis}


def contents(problem, output):
    return [answer.content for answer in problem.format.read(output)]


def report_on(problem, source, **settings):
    return InProcess(Assignment(problem, **settings), source).report()


def test_without_bugs_the_lcr_model_is_the_engine():
    rng, problem = random.Random(0), model_of(Assignment("lcr"))
    for _ in range(1000):
        players, rolls = rng.randint(3, 10), "".join(rng.choices("LCCR.", k=rng.randint(1, 90)))
        (game,) = problem.format.items(text := f"{players} {rolls}\n0\n")
        assert [problem.predict(game, {})] == contents(problem, lcr.solve(text))


@pytest.mark.parametrize("reading", READINGS)
def test_without_bugs_the_scripta_model_is_the_engine(reading):
    rng, problem = random.Random(0), model_of(Assignment("scripta", reading=reading))
    text = "\n".join(case_line(*scored_board(rng, reading)) for _ in range(600))
    predicted = [problem.predict(board, {}) for board in problem.format.items(text)]
    assert predicted == contents(problem, scripta.solve(text, reading=reading))


@pytest.mark.parametrize("problem", BUGS)
def test_every_modelled_variant_has_advice_and_fails_a_case(problem):
    model = model_of(Assignment(problem))
    items = [item for case in cases(problem) for item in model.format.items(case.input)]
    for name, ways in model.variants.items():
        assert name in mistake_names(Assignment(problem))
        for way in ways:
            predictions = ((model.predict(i, {name: way}), model.predict(i, {})) for i in items)
            assert any(wrong not in (None, right) for wrong, right in predictions), (name, way)


@pytest.mark.parametrize(
    ("problem", "name", "old", "new"),
    [
        ("lcr", "always-three-dice", "min(3, chips[seat])", "3"),
        (
            "lcr",
            "one-chip-a-turn",
            "rolls[used : used + dice]:",
            "[f for f in 'LRC' if f in rolls[used : used + dice]][:1]:",
        ),
        ("scripta", "nearest-pair-played", "sorted(dice)", "dice"),
        (
            "scripta",
            "die-used-twice",
            "    totals = ",
            "    two = [[s, d] for s, _ in two for d in sorted(dice)]\n    totals = ",
        ),
    ],
)
def test_a_mistake_is_named_in_another_form(problem, name, old, new):
    assert named(report_on(problem, patched(RIGHT[problem], (old, new)))) == {name}


def test_the_guide_lists_every_mistake_and_rule():
    guide = (EXAMPLES.parent / "docs/grading-cases.md").read_text("utf-8")
    rules = {case.rule for problem in BUGS for case in cases(problem)}
    names = [name for problem in BUGS for name in mistake_names(Assignment(problem))]
    assert [name for name in [*names, *rules] if f"`{name}`" not in guide] == []


@pytest.mark.parametrize(("problem", "name"), EACH)
def test_a_mistake_is_named_and_shown_on_a_small_valid_input(problem, name):
    program = InProcess(Assignment(problem), with_bugs(problem, name))
    report = program.report()
    assert named(report) == {name}
    example = report.counterexample
    assert program.run(example.input).output == example.actual != example.expected
    assert len(example.input.splitlines()[0]) <= (20 if problem == "lcr" else 36)
    assert example.explanation
    assert len(set(lines := example.input.splitlines())) == len(lines) or problem == "lcr"
    engine = lcr if problem == "lcr" else scripta
    assert example.expected == engine.solve(example.input, strict=True)
    for text in program.inputs[program.inputs.index(cases(problem)[0].input) :]:
        given = engine.parse(text, strict=True)
        if problem == "scripta":
            assert len(given) == 5 or text == example.input
            assert not any(scripta.Selector().select(c.position, c.dice).ambiguous for c in given)


@pytest.mark.parametrize(("problem", "first", "second"), PAIRS)
def test_two_mistakes_together_are_both_named(problem, first, second):
    assert named(report_on(problem, with_bugs(problem, first, second))) == {first, second}


@pytest.mark.parametrize(
    ("problem", "old", "new"),
    [
        ("lcr", "center += 1", "center += 2"),
        ("lcr", "[3] * players", "[4] * players"),
        ("lcr", "seat = 0", "seat = 1"),
        ("scripta", "<= 5", "<= 4"),
        ("scripta", "three + two + one", "three + one"),
        ("scripta", "mine[square] += 1", "mine[square] += 1 + theirs[square]"),
        ("scripta", "range(1, 25)", "range(1, 24)"),
    ],
)
def test_an_unlisted_mistake_gets_a_counterexample_and_no_name(problem, old, new):
    program = InProcess(Assignment(problem), patched(RIGHT[problem], (old, new)))
    report = program.report()
    assert named(report) == set()
    assert len(report.counterexample.input.splitlines()[0]) <= 24
    assert len(program.inputs) <= len(report.results) + MOST_RUNS + MOST_TRIALS


@pytest.mark.parametrize(
    "plans",
    [
        "three + two + [[low + middle + high]]",
        "three + two + [[high, middle], [high, low], [middle, low]] + one",
    ],
    ids=["all-dice", "most-markers"],
)
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("lone-marker-blocks", "theirs[s] < 2", "theirs[s] < 1"), ("cap-ignored", "<= 5", "<= 99")],
)
def test_a_mistake_is_named_in_any_reading_of_the_statement(plans, name, old, new):
    source = patched(RIGHT["scripta"], ("three + two + one", plans), (old, new))
    assert named(report_on("scripta", source)) == {name}


def test_a_listed_mistake_is_named_beside_an_unlisted_one():
    source = patched(with_bugs("scripta", "lone-marker-blocks"), ("range(1, 25)", "range(1, 24)"))
    assert named(report_on("scripta", source)) == {"lone-marker-blocks"}


def test_a_mistake_is_named_through_a_wrong_layout():
    source = patched(with_bugs("lcr", "left-right-swapped"), ("{i + 1}:", "{i + 1}: "))
    assert named(report_on("lcr", source)) == {"left-right-swapped", "wrong-layout"}


def test_a_board_that_is_not_cleared_is_carried_state():
    source = patched(
        RIGHT["scripta"],
        ("def read_side(numbers):\n    markers = [0] * 25", "def read_side(numbers, markers):"),
        ('    output = ""', '    output, kept = "", [0] * 25'),
        ("mine = read_side(numbers)", "mine = read_side(numbers, [0] * 25)"),
        ("theirs = read_side(numbers)", "theirs = read_side(numbers, kept)"),
    )
    assert named(report_on("scripta", source)) == {"state-carried-over"}


def test_the_missing_blank_line_is_a_mistake_only_when_exact():
    together = ('"\\n".join(games)', '"".join(games)')
    assert report_on("lcr", patched(RIGHT["lcr"], together)).passed
    report = report_on("lcr", patched(RIGHT["lcr"], together), exact=True)
    assert named(report) == {"blank-line-missing"}
    assert report.counterexample.verdict == Verdict.PRESENTATION_ERROR
    both = report_on("lcr", patched(with_bugs("lcr", "one-chip-a-turn"), together), exact=True)
    assert named(both) == {"blank-line-missing", "one-chip-a-turn"}


def test_shrinking_keeps_the_teachers_form_of_input():
    assignment = Assignment("scripta", boards_per_run=3, separator=" ", reading="most-markers")
    program = InProcess(assignment, RIGHT["scripta"])
    report = program.report()
    assert {rule.name for rule in report.rules if not rule.passed} <= {"reading", "random"}
    assert not report.passed
    assert all(text.count("\n") == 3 and "," not in text for text in program.inputs[:-1])


def test_a_failure_on_hidden_cases_alone_is_not_shrunk_or_named():
    answers = {case.input: case.expected for case in cases("lcr")}
    source = f"import sys; print({answers!r}.get(sys.stdin.read(), 'Game 1:'))"
    report = report_on("lcr", source, hidden_seed=5)
    assert report.score < 0.02
    assert (report.diagnosis, report.counterexample) == ((), None)
