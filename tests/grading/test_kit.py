"""The students' kit. FRITILLUS_OLDEST_PYTHON names a Python 3.9 with which to run check.py."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from click.testing import CliRunner

from fritillus import lcr, scripta
from fritillus.cli.kit import command as kit_command
from fritillus.grading import Assignment, cases, grade
from tests.grading.bugs import BUGS, EXCLUSIVE, with_bugs
from tests.grading.internals.judging import JUDGING_CODE, SOLVING_CODE, kit_answer, kit_report
from tests.grading.programs import (
    EXAMPLES,
    RIGHT,
    SOLUTIONS,
    InProcess,
    lack,
    need,
    only,
    patched,
    saved,
    starters,
)
from tests.grading.slips import SLIPS, with_slips

OLDEST = os.environ.get("FRITILLUS_OLDEST_PYTHON")
# Without its site folders, a Python has only the standard library.
PYTHON = [OLDEST or sys.executable, "-S"]
SMALL = only("lcr", "sample", "next-player", time_limit=0.5)


def make_kit(assignment, folder):
    """Writes the assignment's file in the folder, and its kit beside that."""
    arguments = [str(saved(assignment, folder / "week.toml")), "--out", str(folder / "kit")]
    CliRunner().invoke(kit_command, arguments, catch_exceptions=False)
    return folder / "kit"


def everything_in(kit):
    """The text of all of its files, with any archive unpacked."""
    contents = []
    for path in filter(Path.is_file, kit.rglob("*")):
        contents.append(path.read_bytes())
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                contents += map(archive.read, archive.namelist())
    return b"\n".join(contents).decode(errors="replace")


def check(kit, *arguments, **environment):
    done = subprocess.run(
        [*PYTHON, "check.py", *map(str, arguments)],
        cwd=kit,
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
    )
    # No traceback or message shows the checker's own files.
    assert not re.search(r"fritillus[-_./\\]|check\.py\S*, line", done.stderr + done.stdout)
    return done.returncode, done.stdout + done.stderr


def named(report):
    return [mistake.name for mistake in report.diagnosis]


def score_in(output):
    return float(re.search(r"Score: ([\d.]+) of", output)[1])


@pytest.fixture(scope="module")
def small_kit(tmp_path_factory):
    return make_kit(SMALL, tmp_path_factory.mktemp("week"))


@pytest.fixture
def kit(small_kit, tmp_path):
    return shutil.copytree(small_kit, tmp_path / "my kit é")


@pytest.mark.parametrize(
    ("problem", "bug"), [(problem, bug) for problem in BUGS for bug in BUGS[problem]]
)
def test_a_mistake_gets_the_graders_score_its_name_and_a_small_input(problem, bug):
    program = InProcess(Assignment(problem), with_bugs(problem, bug))
    report = kit_report(program)
    assert (report.points, named(report)) == (program.report(diagnose=False).points, [bug])
    if bug != "state-carried-over":
        example = report.counterexample
        (item,) = set(example.input.splitlines()) - {"0"}
        assert len(item) < 40
        assert example.explanation
        engine = lcr if problem == "lcr" else scripta
        assert example.actual != example.expected == engine.solve(example.input)


@pytest.mark.parametrize("problem", BUGS)
def test_two_mistakes_together_are_named_as_the_grader_names_them(problem):
    pairs = [set(pair) for pair in combinations(BUGS[problem], 2) if set(pair) not in EXCLUSIVE]
    for pair in pairs[::4]:
        program = InProcess(Assignment(problem), with_bugs(problem, *sorted(pair)))
        assert named(kit_report(program)) == named(program.report()), pair


def test_check_py_prints_the_graders_findings_on_two_mistakes(tmp_path):
    path = EXAMPLES / "class/lcr/swaps_sides_and_plays_partial_turns.py"
    output = check(make_kit(Assignment("lcr"), tmp_path), path)[1]
    wanted = [line for line in str(grade("lcr", path)).splitlines() if line.startswith("To fix")]
    assert len(wanted) == 2
    assert [line for line in output.splitlines() if line.startswith("To fix")] == wanted


@pytest.mark.parametrize(
    ("problem", "bug", "settings"),
    [
        ("lcr", "star-on-empty-player", {}),
        ("scripta", "cap-ignored", {"deductions": {"layout": 0, "input": 35}, "points": 17}),
        ("scripta", "cap-ignored", {"exact": True}),
    ],
)
def test_slips_get_the_graders_score(problem, bug, settings):
    assignment = Assignment(problem, **settings)
    for slip in SLIPS[problem]:
        source = with_slips(problem, slip, source=with_bugs(problem, bug))
        program = InProcess(assignment, source)
        assert (
            kit_report(program, diagnose=False).points == program.report(diagnose=False).points
        ), slip


@pytest.mark.parametrize("problem", BUGS)
def test_it_has_the_engines_answers_to_its_cases_and_no_others(problem):
    assignment = Assignment(problem)
    assert all(kit_answer(assignment, case.input) == case.expected for case in cases(problem))
    assert kit_answer(assignment, cases(Assignment(problem, seed=5))[-1].input) is None


def test_two_slips_cost_what_they_do_in_the_grader(tmp_path):
    kit, source = make_kit(Assignment("lcr"), tmp_path), with_slips("lcr", "spaced", "two-lines")
    (kit / "solution.py").write_text(source)
    assert score_in(check(kit)[1]) == InProcess(Assignment("lcr"), source).report().points == 80


@pytest.mark.parametrize(
    "slips",
    [
        (),
        ("file", "spaced"),
        ("home",),
        ("press-enter", "asks"),
        ("flood",),
        ("argument", "writes"),
    ],
    ids=str,
)
def test_real_runs_get_the_graders_score(kit, write, slips):
    source = with_slips("lcr", *slips, source=with_bugs("lcr", "star-on-empty-player"))
    status, output = check(kit, path := write("mine.py", source))
    assert (status, score_in(output)) == (1, grade(SMALL, path, diagnose=False).points)
    assert "(*) goes to a player without chips" in output
    assert "Start: chips 3 3 3" in output  # The explanation of a small input.


@pytest.mark.parametrize(("name", "tool"), [("Lcr.java", "javac"), ("lcr.c", "gcc")])
def test_a_compiled_program_is_found_among_the_starters(kit, name, tool):
    need(tool)
    shutil.copy(SOLUTIONS / name, kit)
    status, output = check(kit)
    assert (status, score_in(output), name in output) == (0, 100, True)
    assert "since the others are starter files" in output
    status, output = check(kit, PATH="", JAVA_HOME="")
    assert (status, tool in output, "Score" in output) == (2, True, False)


def test_a_notebook_and_an_untidy_folder_are_checked(kit):
    cells = ["%pip install numpy", "import no_such_package", RIGHT["lcr"]]
    notebook = {"cells": [{"cell_type": "code", "source": [cell]} for cell in cells]}
    (kit / "周.ipynb").write_text(json.dumps(notebook), "utf-16")
    (kit / "random.py").write_text("def broken(:")
    status, output = check(kit, PYTHONIOENCODING="cp1252")
    assert (status, score_in(output)) == (0, 100)
    assert r"\u5468.ipynb" in output
    assert "random.py" in output  # It is named as the other program that could have been meant.
    assert "SyntaxError" in check(kit, "random.py")[1]


def test_a_function_is_called_as_the_assignment_says(tmp_path):
    assignment = only("scripta", "jump", function="pick", separator=" ", boards_per_run=2)
    kit = make_kit(assignment, tmp_path)
    source = RIGHT["scripta"].replace("solve", "pick") + "input('Press Enter')\n"
    (kit / "solution.py").write_text(source)
    assert check(kit)[0] == 0


def test_an_endless_program_is_stopped(kit):
    waits = ("    center = 0\n", "    center = 0\n    while players == 5: pass\n")
    (kit / "solution.py").write_text(patched(RIGHT["lcr"], waits))
    assert "Time limit. Game 2" in check(kit, "--case", "cases/sample.in")[1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["no.py"], "no.py"),
        (["handout.md"], "no program"),
        (["--case=absent"], "absent"),
        (["--case=next-player"], "next-player-1"),
    ],
)
def test_what_cannot_be_checked_gets_no_score(kit, arguments, said):
    status, output = check(kit, *arguments)
    assert (status, "Score" in output, said in output) == (2, False, True)


def test_every_command_in_the_handout_works(kit):
    assert "starter file has no solution" in check(kit)[1]
    (kit / "solution.py").write_text(RIGHT["lcr"])
    commands = re.findall(r"```sh\n(.*)\n```", (kit / "handout.md").read_text("utf-8"))
    assert len(commands) == 3
    for words in map(shlex.split, commands):
        assert (words[:2], check(kit, *words[2:])[0]) == (["python", "check.py"], 0)


def test_pytest_runs_it(kit):
    (kit / "solution.py").write_text(with_bugs("lcr", "star-on-empty-player"))
    command = [sys.executable, "-m", "pytest", "check.py"]
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    output = subprocess.run(
        command, cwd=kit, env=environment, capture_output=True, text=True
    ).stdout
    assert "FAILED check.py::test_rule[next-player]" in output
    assert "(*) goes to a player without chips" in output
    assert "2 failed, 1 passed" in output


def test_these_tests_ran_it_on_python_3_9():
    if not OLDEST:
        lack("FRITILLUS_OLDEST_PYTHON doesn't name a Python 3.9")
    assert subprocess.check_output([OLDEST, "--version"]).startswith(b"Python 3.9.")


def test_it_holds_no_solver(small_kit):
    held = everything_in(small_kit)

    def share_held(file):
        lines = [line.strip() for line in file.read_text("utf-8").splitlines()]
        telling = [line for line in lines if len(line) > 30 and "import " not in line]
        return sum(line in held for line in telling) / len(telling)

    assert share_held(JUDGING_CODE) > 0.9  # So code that is there does show.
    solvers = [*SOLVING_CODE, SOLUTIONS / "lcr.py", SOLUTIONS / "scripta.py"]
    assert len(solvers) > 2
    assert [file.name for file in solvers if share_held(file) > 0.2] == []


def test_nothing_hidden_reaches_it(tmp_path):
    secret = {"name": "twist", "input": "7 CRLCRLRRC", "description": "A trap.", "hidden": True}
    other = {**secret, "name": "turn", "input": "8 LL"}
    kits = []
    for seed, extra in ((11, secret), (12, other)):
        folder = make_kit(replace(SMALL, hidden_seed=seed, extra_cases=[extra]), tmp_path)
        kits.append({path: path.read_bytes() for path in folder.rglob("*.*")})
    assert kits[0] == kits[1]
    assert "A trap" not in everything_in(folder)
    assert "| hidden | Further cases" in (folder / "handout.md").read_text("utf-8")


def test_it_follows_the_settings_and_keeps_the_teachers_edits(fritillus, tmp_path):
    fritillus("init", "lcr", "week")
    settings, own = tmp_path / "week/assignment.toml", tmp_path / "week/starter"
    text = re.sub(r"(?m)^((?!center|seed|hidden_)[a-z-]+) = 1$", r"\1 = 0", settings.read_text())
    settings.write_text(text.replace('"LCR"', '"Week 3"'))
    (own / "solution.cpp").unlink()
    (own / "Solution.java").unlink()
    (own / "solution.py").write_text("# Ask me if you are stuck.\n")
    status, _, said = fritillus("kit", "week")
    assert (status, "Your own starter/solution.py" in said) == (0, True)
    kit = tmp_path / "kit"
    assert [name for name in starters("lcr") if (kit / name).exists()] == ["solution.py"]
    assert not (kit / "assignment.toml").exists()
    assert (kit / "handout.md").read_text().startswith("# Week 3\n")
    assert "Ask me" in (kit / "solution.py").read_text()

    (own / "solution.py").write_text(RIGHT["lcr"])
    assert "would give the solution away" in fritillus("kit", "week")[2]


def test_it_replaces_an_earlier_kit_but_nobodys_work(fritillus, kit, tmp_path):
    command = ("kit", saved(only("lcr", "sample"), tmp_path / "smaller.toml"), "--out", kit)
    assert fritillus(*command)[0] == 0
    assert {path.name for path in (kit / "cases").iterdir()} == {"sample.in", "sample.ans"}
    (kit / "solution.py").write_text(RIGHT["lcr"])
    status, _, said = fritillus(*command)
    assert (status, "solution.py" in said) == (2, True)
    assert (kit / "solution.py").read_text() == RIGHT["lcr"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_a_file_as_the_grader_does(kit, write, encoding):
    untidy = 'said = """é€\r\nb\rc\n"""\rassert said == "\\xe9\\u20ac\\nb\\nc\\n"\r\n'
    if encoding == "cp1252":  # Python itself wouldn't run that, so only a comment has them.
        untidy = "# é€\r\n"
    path = write("mine.py", f"{untidy}{RIGHT['lcr']}\x1a".encode(encoding))
    assert grade(SMALL, path).passed
    assert check(kit, path, "--case=sample")[0] == 0


def test_a_starter_is_blamed_for_no_mistake_that_it_fits_by_chance():
    assignment = Assignment("scripta", reading="all-dice", seed=3, weights={"jump": 0})
    program = InProcess(assignment, starters("scripta")["solution.py"])
    assert named(kit_report(program)) == ["starter-untouched"]


def test_code_that_was_pasted_through_a_document_runs(kit, write):
    path = write("mine.py", RIGHT["lcr"].replace("    ", "\N{NO-BREAK SPACE} " * 2))
    assert check(kit, path, "--case=sample")[0] == 0
