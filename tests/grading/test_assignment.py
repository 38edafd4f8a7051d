"""An assignment's settings, and its file."""

import copy
import dataclasses
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from fritillus import InputError, RuleError
from fritillus.grading import Assignment, cases

VERSION_1 = Path(__file__).with_name("assignment-1.toml")


def test_a_version_1_file_loads():
    lesson = {"name": "from-the-lesson", "description": "The board from the lesson."}
    lesson |= {"input": "1,4,3,0,3,3,5", "weight": 2, "hidden": True}
    assert Assignment.load(VERSION_1) == Assignment(
        "scripta",
        title="Duodécim Scripta",
        seed=np.int64(7),
        hidden_seed=90210,
        points=20,
        reading="most-markers",
        exact=True,
        function="solve",
        input_file="boards.txt",
        boards_per_run=3,
        separator="space",
        time_limit=1.5,
        memory_limit=128,
        output_limit=2,
        sandbox="off",
        weights={"sample": 0, "jump": 2.5},
        extra_cases=[lesson],
        partial_credit="rules",
        deductions={"layout": 100, "input": 100, "ending": 100},
    )


def test_a_version_2_file_loads():
    assert Assignment.load(VERSION_1.with_name("assignment-2.toml")) == dataclasses.replace(
        Assignment.load(VERSION_1),
        partial_credit="cases",
        deductions={"layout": 0, "input": 25, "ending": 10},
        late_penalty=12.5,
    )


def test_a_file_of_version_1_is_scored_as_it_was(write):
    old = Assignment.load(write("a.toml", 'version = 1\nproblem = "lcr"'))
    assert (old.partial_credit, set(old.deductions.values())) == ("rules", {100})


def test_a_file_without_a_version_may_have_todays_settings(write):
    newer = write("b.toml", 'problem = "lcr"\nlate_penalty = 5')
    assert Assignment.load(newer) == Assignment("lcr", late_penalty=5)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_the_file_loads_however_it_was_saved(write, encoding, line_end):
    saved = VERSION_1.read_text("utf-8").replace("\n", line_end).encode(encoding)
    assert Assignment.load(write("a.toml", saved)) == Assignment.load(VERSION_1)


def test_a_version_3_file_loads():
    assert Assignment.load(VERSION_1.with_name("assignment-3.toml")) == dataclasses.replace(
        Assignment.load(VERSION_1.with_name("assignment-2.toml")),
        hold_below=40,
        attempt="best",
        due="2027-03-02 04:59Z",
        late_per_day=5,
        rubric={"style": 4},
    )


def test_a_date_is_due_at_its_end():
    due = Assignment("lcr", due="2027-03-01").due
    assert (due.day, due.hour, due.minute, due.tzinfo is None) == (1, 23, 59, False)
    with pytest.raises(RuleError, match="due must be like 2027-03-01 23:59, not '1/3/27'"):
        Assignment("lcr", due="1/3/27")


def test_a_file_without_a_version_is_of_the_current_one(write):
    assert Assignment.load(write("a.toml", 'problem = "lcr"')) == Assignment("lcr")


def test_an_assignment_pickles_and_keeps_its_hidden_seed_out_of_sight():
    assignment = Assignment.load(VERSION_1)
    assert {pickle.loads(pickle.dumps(assignment))} == {assignment}
    assert "90210" not in repr(assignment)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("", "problem is missing"),
        ('problem = "chess"', "problem must be one of 'lcr', 'scripta'"),
        ('version = 4\nproblem = "lcr"', "version is 4"),
        ('problem = "lcr"\npartial_credit = "games"', "must be one of 'cases', 'rules'"),
        ('problem = "lcr"\ndeductions = 10', "deductions must be a dict"),
        ('problem = "lcr"\ndeductions.layuot = 5', "did you mean layout?"),
        ('problem = "lcr"\ndeductions.input = 101', "deductions.input (percent) must be from"),
        ('problem = "lcr"\nlate_penalty = -1', "late_penalty (percent) must be from"),
        ('problem = "lcr"\ntimelimit = 3', "did you mean time_limit?"),
        ('problem = "lcr"\npoints = "ten"', "points must be a number, not str"),
        ('problem = "lcr"\ntime_limit = nan', "time_limit (seconds) must be from"),
        ('problem = "lcr"\nmemory_limit = 256000000', "memory_limit (MiB) must be from"),
        ('problem = "lcr"\nreading = "statement"', "reading is a setting of scripta"),
        ('problem = "lcr"\ninput_file = "../in.txt"', "without a folder"),
        ('problem = "lcr"\nfunction = "solve()"', "must be a Python name"),
        ('problem = "lcr"\n[weights]\ncentre = 2', "did you mean center?"),
        ('problem = "lcr"\n[weights]\nhidden_seed = 2', "not a rule under weights"),
        ('problem = "lcr"\n[extra_cases]\nname = "a"', "[[extra_cases]]"),
        ('problem = "lcr"\n[[extra_cases]]\nname = "a"', "needs a name and an input"),
        ('problem = "lcr"\nextra_cases = [{name = "win-1", input = "3 L"}]', "is taken"),
        ('problem = "lcr"\nextra_cases = [{name = "../a", input = "3 L"}]', "letters, digits"),
        ('problem = "lcr"\nextra_cases = [{name = "a", input = "3 LXR"}]', "line 1, column 4"),
        ('problem = "lcr"\nextra_cases = [{name = "a", input = "2 L"}]', "3 to 10 players"),
        (
            'problem = "scripta"\nextra_cases = [{name = "a", input = "0,3,2,4,2,5,2,6,1,2,4"}]',
            "the readings differ on board 1",
        ),
    ],
)
def test_a_wrong_setting_is_named_with_its_file(write, lines, message):
    with pytest.raises(RuleError, match=r"homework\.toml: ") as caught:
        Assignment.load(write("homework.toml", lines))
    assert message in str(caught.value)


def test_broken_toml_gives_the_place(write):
    with pytest.raises(InputError, match="not valid TOML") as caught:
        Assignment.load(write("a.toml", "points = 5\nproblem = lcr\n"))
    assert (caught.value.line, caught.value.column) == (2, 11)


@pytest.mark.parametrize("settings", [{"seed": True}, {"seed": 1.5}, {"exact": 1}, {"weights": []}])
def test_a_wrong_type_is_a_type_error(settings):
    with pytest.raises(TypeError, match=next(iter(settings))):
        Assignment("lcr", **settings)


def test_some_rule_must_count():
    with pytest.raises(RuleError, match="every weight is 0"):
        Assignment("lcr", weights={case.rule: 0 for case in cases("lcr")})


def test_a_name_a_file_or_its_folder_stands_for_an_assignment(write):
    path = write("week 3/assignment.toml", 'problem = "lcr"')
    assert cases("lcr") == cases(path) == cases(str(path.parent))
    with pytest.raises(RuleError, match="LCR is not lcr, scripta or an assignment file"):
        cases("LCR")


@pytest.mark.parametrize(
    "change",
    [
        lambda assignment: assignment.weights.update(win=0),
        lambda assignment: assignment.weights.__setitem__("win", 0),
        lambda assignment: assignment.weights.clear(),
        lambda assignment: assignment.extra_cases[0].__setitem__("input", "3 C"),
    ],
)
def test_nothing_in_an_assignment_can_change(change):
    settings = {"weights": {"win": 2}, "extra_cases": [{"name": "mine", "input": "3 L"}]}
    for made in (Assignment("lcr", **settings), copy.deepcopy(Assignment("lcr", **settings))):
        with pytest.raises(TypeError, match="frozen"):
            change(made)
        assert json.loads(json.dumps(dataclasses.asdict(made))).items() >= settings.items()
        assert dataclasses.replace(made, weights=made.weights | {"win": 0}).weights == {"win": 0}


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("[" * 5000, "nested too deeply"),
        ("{a=" * 5000, "nested too deeply"),
        ("9" * 5000, "too many digits"),
    ],
    ids=["arrays", "tables", "digits"],
)
def test_an_enormous_value_is_an_error_with_its_place(write, value, message):
    with pytest.raises(InputError, match=message) as caught:
        Assignment.load(write("a.toml", f'problem = "lcr"\nseed = {value}\npoints = 3\n'))
    assert caught.value.line == 2


@pytest.mark.parametrize("key", ["seed", "points", "version", "weights.win"])
def test_an_enormous_number_that_toml_reads_is_out_of_range(write, key):
    with pytest.raises(RuleError, match="not a far longer number"):
        Assignment.load(write("a.toml", f'problem = "lcr"\n{key} = 0x{"f" * 5000}'))
