"""A program written against a release keeps working. The fixtures are never made again."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.released import seeded, surface
from tests.released.releases import HERE, RELEASES, recorded

CLASS = Path(__file__).parents[2] / "examples" / "class" / "lcr"
# Each has its upgrade step in the changelog.
CHANGED = {
    "fritillus.scripta.play": ["the default of opponent has changed"],
    "fritillus.scripta.rollout": [
        "the default of games has changed",
        "the default of strategy has changed",
    ],
}


def breaks(old, new):
    """What a call that fitted the old parameters could now trip over."""
    by_place = [[p[:2] for p in each if p[1].startswith("POSITIONAL")] for each in (old, new)]
    if by_place[1][: len(by_place[0])] != by_place[0]:
        yield "the positional parameters have changed"
    defaults = {name: default for name, _, default in new}
    for name, _, default in old:
        if name not in defaults:
            yield f"{name} has gone"
        elif default not in (None, defaults[name]):
            yield f"the default of {name} has changed"
    for name, kind, default in new:
        if default is None and not kind.startswith("VAR") and name not in [p[0] for p in old]:
            yield f"{name} is newly required"


@pytest.mark.parametrize("release", RELEASES)
def test_every_name_and_parameter_stays(release):
    today = surface.functions()
    found = {
        name: list(breaks(parameters, today[name])) if name in today else ["it has gone"]
        for name, parameters in recorded(release, "functions.json").items()
    }
    unplanned = {name: faults for name, faults in found.items() if faults != CHANGED.get(name, [])}
    assert unplanned == {}


@pytest.mark.parametrize(
    "new",
    [
        [],
        [["a", "KEYWORD_ONLY", "1"]],
        [["a", "POSITIONAL_OR_KEYWORD", "2"]],
        [["a", "POSITIONAL_OR_KEYWORD", "1"], ["b", "KEYWORD_ONLY", None]],
    ],
)
def test_a_changed_signature_is_noticed(new):
    assert list(breaks([["a", "POSITIONAL_OR_KEYWORD", "1"]], new))


@pytest.mark.parametrize("release", RELEASES)
def test_every_command_and_flag_stays(release):
    today = surface.describe()["commands"]
    for command, words in recorded(release, "commands.json").items():
        assert set(words) <= set(today[command]), command


@pytest.mark.filterwarnings("ignore:.* was trained without exact_finish")
@pytest.mark.parametrize("release", RELEASES)
def test_seeds_give_the_same_games_and_networks(release):
    today, then = seeded.RESULTS[release](), recorded(release, "seeded.json")
    # A rollout plays the same games, but takes more of their luck out of its estimates.
    estimates = dict(then.pop("rollout", []))
    assert dict(today.pop("rollout", [])) == pytest.approx(estimates, abs=0.06)
    assert today == then


def json_of(line, text, folder):
    """What a command prints with --json, in a folder that has a class, a league and a game."""
    for name in ("class", "strategies"):
        (folder / name).mkdir()
    shutil.copy(CLASS / "misses_last_roll_win.py", folder / "class/student02_LATE_102_9002_lcr.py")
    shutil.copy(HERE / "0.2/game.json", folder)
    (folder / "strategies/student01.py").write_text("def choose(turn): return turn.moves[0]")
    (folder / "late.toml").write_text('version = 2\nproblem = "lcr"\nlate_penalty = 25')
    command = [sys.executable, "-m", "fritillus", *line.split(), "--json"]
    done = subprocess.run(command, input=text.encode(), cwd=folder, capture_output=True)
    return json.loads(done.stdout)


def command_lines():
    """Each line once, with the fields that any release gave for it."""
    lines = {}
    for release in (*RELEASES, "0.3"):
        for line, run in recorded(release, "json-fields.json").items():
            lines.setdefault((line, run["input"]), set()).update(run["fields"])
    return [pytest.param(*given, fields, id=given[0]) for given, fields in lines.items()]


@pytest.mark.parametrize(("line", "text", "fields"), command_lines())
def test_a_commands_json_keeps_its_fields(line, text, fields, tmp_path):
    data = json_of(line, text, tmp_path)
    assert data["version"] == 1
    assert fields <= set(surface.json_fields(data))
