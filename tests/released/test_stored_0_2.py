"""What users stored with release 0.2 opens whole: pickles, grades, competitions and assignments."""

import copy
import csv
import inspect
import io
import json
import pickle
import shutil
import subprocess
import sys

import pytest

from fritillus import display, grading, scripta
from tests.released.attributes import attributes, shortened
from tests.released.releases import HERE, recorded
from tests.released.surface import public_names

RELEASE = HERE / "0.2"
NAMES = recorded("0.2", "functions.json")
HELD = recorded("0.2", "attributes.json")
STORED = pickle.loads((RELEASE / "objects.pickle").read_bytes())
POINTS = {"student01": 15, "student02": 12, "student04": 17.5, "student05": 20, "student06": 20}


def stored(name):
    return pickle.loads(STORED[name])


def rows(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def run(*arguments, folder):
    command = [sys.executable, "-m", "fritillus", *arguments, "--json"]
    return json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)


@pytest.fixture
def copied(tmp_path):
    return lambda name: shutil.copytree(RELEASE / name, tmp_path / name)


def test_every_released_class_has_a_pickle():
    classes = {name for name, value in public_names() if inspect.isclass(value)} & set(NAMES)
    pickled = {f"fritillus.{name}" for name in STORED}
    assert classes - pickled == {"fritillus.grading.Submission"}  # It holds running processes.


@pytest.mark.parametrize("name", STORED)
def test_a_pickle_opens_whole_and_pickles_again(name):
    value = stored(name)
    if f"fritillus.{name}" in NAMES:
        assert isinstance(value, dict(public_names())[f"fritillus.{name}"])
    for each in (value, pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
        assert attributes(each, NAMES) == HELD[name]
        assert (type(each), repr(each), str(each)) == (type(value), repr(value), str(value))
        if type(value).__eq__ is not object.__eq__:
            assert each == value


def test_values_without_attributes_keep_their_meaning():
    assert stored("grading.Verdict") is grading.Verdict.TIME_LIMIT
    assert (stored("InputError").line, stored("InputError").column) == (1, 4)
    assert str(stored("RuleError")) == "Player 3 has already won"
    assert stored("scripta.Greedy").evaluate is len
    turn = scripta.Turn(scripta.Position(), (1, 2, 4))
    assert stored("built-in")(turn) == scripta.strategy("master")(turn)
    assert stored("scripta.Network") == scripta.train(16, seed=1)


def test_matches_replay_their_games():
    today = scripta.tournament(["acsl", "baseline", "random"], 4, seed=1)
    assert stored("scripta.Tournament") == today
    for match in (stored("scripta.Match"), stored("swapped match")):
        assert match.game(1).history == today.match(*match.names).game(1).history


def test_a_saved_game_opens():
    assert attributes(scripta.Game.load(RELEASE / "game.json"), NAMES) == HELD["game.json"]


def test_a_report_can_be_shown_in_every_form(tmp_path):
    report = stored("grading.Report")
    report.to_html(tmp_path / "report.html")
    report.to_gradescope(tmp_path / "results.json")
    assert json.loads((tmp_path / "results.json").read_bytes())["score"] == report.points == 17.5
    for text in (str(report), display.html(report), (tmp_path / "report.html").read_text("utf-8")):
        assert "Shown in class." in text
        assert report.diagnosis[0].title in text
        assert report.deductions[0].title in text


@pytest.mark.parametrize("source", ["pickle", "folder"])
def test_grades_can_be_written_again(source, tmp_path):
    results = RELEASE / "results"
    reports = (
        grading.ClassReport.load(results) if source == "folder" else stored("grading.ClassReport")
    )
    for layout, name in (("plain", "grades.csv"), ("canvas", "canvas.csv")):
        reports.to_csv(tmp_path / name, format=layout)
        # An import file no longer has the rows that it leaves alone.
        kept = [
            row for row in rows(results / name) if layout == "plain" or row["Student"] in POINTS
        ]
        for old, new in zip(kept, rows(tmp_path / name), strict=True):
            assert old.items() <= new.items()
    reports.to_html(tmp_path)
    assert {page.stem for page in tmp_path.glob("reports/*.html")} == set(POINTS)


def test_a_results_folder_opens_whole():
    reports = grading.ClassReport.load(RELEASE / "results")
    assert {report.student: report.points for report in reports} == POINTS
    assert {r.student: attributes(r, NAMES) for r in reports} == HELD["results/reports"]
    found, held = attributes(reports, NAMES), HELD["results"]
    # Its notes are worded anew each time.
    assert {**found, "notes": None} == {**held, "notes": None}


def test_late_work_joins_a_results_folder_and_nothing_is_lost(copied, tmp_path):
    out, before = copied("results"), grading.ClassReport.load(RELEASE / "results")
    (tmp_path / "late").mkdir()
    right = HERE.parents[1] / "examples/solutions/lcr.py"
    shutil.copy(right, tmp_path / "late/student03_LATE_103_9100_lcr.py")
    reports = grading.grade_all(RELEASE / "week3.toml", tmp_path / "late", out=out)
    assert {report.student: report.points for report in reports} == {**POINTS, "student03": 15}
    assert [reports[name] for name in POINTS] == [before[name] for name in POINTS]
    assert reports.reports == grading.ClassReport.load(out).reports
    assert rows(out / "canvas.csv")[-1]["SIS Login ID"] == "s06"  # The worksheet is still used.
    assert (out / "overrides.csv").read_bytes() == (RELEASE / "results/overrides.csv").read_bytes()
    assert not [*out.glob("*.kept*")]


def test_a_competition_opens_whole_and_replays():
    result = grading.Competition.load(RELEASE / "league")
    assert attributes(result, NAMES) == HELD["grading.Competition"]
    assert result == stored("grading.Competition")
    for match in (result.match("baseline", "student01"), stored("a competition's match")):
        assert attributes(match, NAMES) == HELD["a competition's match"]
        assert attributes(match.game(1), NAMES) == HELD["a competition's game"]


def test_a_new_competition_replaces_an_old_one(copied, tmp_path):
    out = copied("league")
    (tmp_path / "class").mkdir()
    (tmp_path / "class/student09.py").write_text("def choose(turn): return turn.moves[0]")
    assert grading.compete(tmp_path / "class", 2, seed=1, out=out) == grading.Competition.load(out)
    assert [page.name for page in (out / "reports").iterdir()] == ["student09.html"]


@pytest.mark.parametrize("problem", ["lcr", "scripta", "strategy"])
def test_an_assignment_from_init_keeps_its_settings_and_cases(problem):
    folder = RELEASE / "init" / problem
    assignment = grading.Assignment.load(folder / "assignment.toml")
    held = HELD[f"init/{problem}"]
    assert attributes(assignment, NAMES) == held["settings"]
    cases = [attributes(case, NAMES) for case in grading.cases(assignment)]
    assert shortened(cases) == held["cases"]


@pytest.mark.parametrize("problem", ["lcr", "scripta"])
def test_the_test_file_from_init_still_grades(problem, copied):
    folder, right = copied(f"init/{problem}"), HERE.parents[1] / f"examples/solutions/{problem}.py"
    pytest_alone = ["pytest", "--disable-plugin-autoload", "-p", "fritillus"]
    command = [sys.executable, "-m", *pytest_alone, f"--grade={right}", "--grade-gradescope=r.json"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    assert json.loads((folder / "r.json").read_bytes())["score"] == 100


def test_the_strategy_tests_from_init_still_grade(copied):
    folder = copied("init/strategy")
    tests = folder / "test_strategy.py"
    tests.write_text(tests.read_text().replace("GAMES = 400", "GAMES = 2").replace("(20,", "(2,"))
    report = grading.grade(folder, folder / "starter/strategy.py")
    assert [rule.max_points for rule in report.rules] == [20, 20, 30, 30]
    assert report.rules[0].passed


def test_a_kit_tells_inits_files_from_the_teachers_edits(copied):
    folder = copied("init/lcr")
    (folder / "starter/solution.py").write_text("# Ask me if you are stuck.\n")
    (note,) = run("kit", "assignment.toml", folder=folder)["notes"]
    assert "starter/solution.py" in note
    assert "Ask me" in (folder / "kit/solution.py").read_text()


def test_a_judges_package_is_known_as_ours_and_replaced(copied, tmp_path):
    """Only two of the package's files are kept here."""
    folder = copied("package")
    run("cases", "lcr", "--format=kattis", "--out=package", folder=tmp_path)
    assert (folder / "data/sample/1.in").exists()
