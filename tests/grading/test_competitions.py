"""Strategies in a sandbox: in a teacher's match, and in a class's competition."""

import csv
import json
import pickle
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from fritillus import RuleError, scripta
from fritillus.grading import Competition, compete
from tests.grading.internals.classes import in_rounds, missing_link, pairings
from tests.grading.internals.running import Live, without_fork
from tests.grading.test_classes import zipped

STORED = Path(__file__).with_name("competition-1.json")
FIRST = "def choose(turn): return turn.moves[0]"
CAREFUL = "def choose(turn): return min(turn.moves, key=lambda move: len(move.after.mine))"
CHANCE = "import random\ndef choose(turn): return random.choice(turn.moves)"
# It fails if it finds a trace of an earlier game, or has lost this one's.
REMEMBERS = """
import os
seen = []
def choose(turn):
    if not seen:
        assert turn.position.home == 15 and not os.path.exists("notes")
    assert len(set(seen)) < 2 and (not seen or turn.position.finished >= choose.finished)
    open("notes", "w").close()
    seen.append(turn.player)
    choose.finished = turn.position.finished
    return turn.moves[0]
"""
FAULTS = {
    "crash": ("def choose(turn): return 1 / 0", "raised ZeroDivisionError"),
    "exit": ("import os\ndef choose(turn): os._exit(0)", "ended the program"),
    "illegal": ("def choose(turn): return '20/24'", "illegal move '20/24'"),
    "slow": ("def choose(turn):\n    while True: pass", "Time limit"),
    "borrows": (
        "from fritillus.scripta import analyze\ndef choose(turn):\n"
        "    try: return analyze(turn.position, turn.dice)[0].move\n"
        "    except Exception: return turn.moves[0]",
        "called scripta.analyze",
    ),
    "borrows_early": (
        "from fritillus import scripta\nchoose = scripta.strategy('learned')",
        "called scripta.strategy",
    ),
    "misnamed": ("def pick(turn): pass", "no function named choose"),
    "broken": ("def choose(", "doesn't compile"),
}


@pytest.fixture
def entered(write):
    return lambda **sources: [write(f"class/{n}.py", s) for n, s in sources.items()][0].parent  # noqa: RUF015


def test_a_sandboxed_strategy_plays_as_it_does_in_process(build):
    namespace = {}
    exec(CAREFUL, namespace)
    inside = scripta.match(Live(build(CAREFUL)).strategy("choose"), "baseline", 6, seed=1)
    assert inside == scripta.match(namespace["choose"], "baseline", 6, seed=1)


def test_greedy_and_numpy_are_there(build):
    source = "from fritillus.scripta import Greedy\nchoose = Greedy(lambda rows: rows[:, 12])"
    outside = scripta.Greedy(lambda rows: rows[:, 12])
    turn = scripta.Turn(scripta.Position(), (4, 4, 4))
    assert Live(build(source, time_limit=20)).strategy("choose")(turn) == outside(turn)


@pytest.mark.parametrize(("sandbox", "forks"), [("auto", True), ("off", True), ("off", False)])
def test_nothing_is_carried_between_games(build, entered, sandbox, forks, monkeypatch):
    if not forks:
        without_fork(monkeypatch)
    scripta.match(Live(build(REMEMBERS, sandbox=sandbox)).strategy("choose"), "baseline", 4, seed=1)
    assert compete(entered(student_01=REMEMBERS), 2, sandbox=sandbox, seed=1).forfeits == {}


def test_a_turn_gives_no_dice_away(build):
    strategy = Live(build("def choose(turn): raise ValueError(repr(turn))")).strategy("choose")
    turn = scripta.Turn(scripta.Position(), (1, 2, 3), seed=123456789)
    with pytest.raises(pytest.fail.Exception, match=r"ValueError: Turn\(") as caught:
        strategy(turn)
    assert "123456789" not in str(caught.value)


def test_a_failure_in_a_match_gives_no_dice_away(build):
    seeds, strategy = [], Live(build("def choose(turn): return 1 / 0")).strategy("choose")
    with pytest.raises(pytest.fail.Exception, match="ZeroDivisionError") as caught:
        scripta.match(lambda turn: seeds.append(repr(turn)) or strategy(turn), "random", 2, seed=1)
    raw = seeds[0].rpartition("seed=")[2].rstrip(")")
    assert raw not in caught.exconly()


FOUND_BY_INTROSPECTION = """
import sys
class Progress:
    __init__ = update = close = lambda *_: None
sys.modules["fritillus._progress"] = sys.modules[__name__]
found = {kind.__name__: kind for kind in object.__subclasses__() if "fritillus" in kind.__module__}
def choose(turn):
    game = found["Game"](seed=1)
    game.play(game.roll().moves[0])
    for way in (lambda: found["Heuristic"](lead=1)(turn), game.review, found["Selector"]):
        try:
            raise AssertionError(way())
        except BaseException as error:
            assert "can't use the built-in players" in str(error)
    return turn.moves[0]
"""


def test_the_built_in_players_are_off_however_they_are_found(build):
    turn = scripta.Turn(scripta.Position(), (1, 2, 3))
    assert Live(build(FOUND_BY_INTROSPECTION)).strategy("choose")(turn) == turn.moves[0]
    assert scripta.strategy("master")(turn) in turn.moves


def test_each_fault_forfeits_and_the_rest_play_on(entered, write, tmp_path):
    folder = entered(good=FIRST, **{name: source for name, (source, _) in FAULTS.items()})
    write("class/essay.pdf", "words")
    result = compete(folder, 8, move_time=0.1, seed=1, out=tmp_path / "out")
    for name, (_, reason) in FAULTS.items():
        assert result.forfeits[name].startswith("Withdrawn.")
        assert reason in result.forfeits[name]
    assert "5 of 5 games" in result.forfeits["slow"]
    assert set(result.ratings) == {"good", "baseline"} == set(result.names) - set(result.forfeits)
    assert result.match("crash", "baseline").wins == (0, 8)
    assert result.match("crash", "baseline").game(0).turn.position == scripta.Position()
    page = (tmp_path / "out/reports/crash.html").read_text()
    assert "choose(Turn(Position(" in page
    assert "return 1 / 0" in page
    assert "ZeroDivision" not in (tmp_path / "out/index.html").read_text()


def test_the_seed_fixes_the_result_and_games_replay(write, tmp_path):
    entries = {"careful.py": CAREFUL, "baseline.py": FIRST}
    # Only a zip can hold that name on Windows.
    folder, out = write("class.zip", zipped({"=a<b>.py": CHANCE, **entries})), tmp_path / "out"
    result = compete(folder, 2, seed=5, threads=1, out=out)
    assert pickle.dumps(result) == pickle.dumps(compete(folder, 2, seed=5, threads=3))
    assert result == Competition.load(out) == pickle.loads(pickle.dumps(result))
    assert "baseline (yardstick)" in result.names
    for a, b in (("careful", "=a<b>"), ("=a<b>", "careful")):
        match = pickle.loads(pickle.dumps(result.match(a, b)))
        games = [match.game(i) for i in range(2)]
        assert [game.winner ^ i for i, game in enumerate(games)] == match.winners.tolist()
        assert len({tuple(turn.dice for turn in game.history[:9]) for game in games}) == 2
    for turn in result.match("baseline", "careful").game(0).history[::2]:
        assert turn.move == turn.moves[0]
    rows = list(csv.DictReader((out / "standings.csv").read_text("utf-8-sig").splitlines()))
    assert [row["Name"].lstrip("'") for row in rows] == list(result.ratings)
    assert "'=a<b>" in [row["Name"] for row in rows]
    assert "<b>" not in (out / "index.html").read_text()

    folder.write_bytes(zipped(entries))
    command = ["compete", folder, "--games=2", "--rivals=0", "--out", out, "--json"]
    done = subprocess.run([sys.executable, "-m", "fritillus", *command], capture_output=True)
    assert json.loads(done.stdout)["win_rate"][0][:2] == [None, None]
    assert sorted(page.stem for page in (out / "reports").iterdir()) == ["baseline", "careful"]


def test_a_stored_competition_opens(write):
    result = Competition.load(STORED)
    resaved = json.dumps(json.loads(STORED.read_text()), sort_keys=True)
    assert Competition.load(write("sorted.json", resaved)) == result
    assert list(result.ratings) == ["baseline", "student_01"]
    assert list(result.forfeits) == ["student_02"]
    assert result.match("baseline", "student_01").game(0).winner == 0
    assert np.isnan(result.win_rate[0, 1])
    assert "student_01" in result._repr_html_()


def test_bad_input_is_refused_before_any_game(entered, write):
    folder = entered(student_01=FIRST)
    with pytest.raises(RuleError, match="even"):
        compete(folder, 3)
    with pytest.raises(RuleError, match="one student"):
        compete(folder, 2, against=[])
    with pytest.raises(TypeError, match="list or dict"):
        compete(folder, 2, against="baseline")
    with pytest.raises(FileExistsError, match="would be lost"):
        compete(folder, 2, out=write("grades/index.html", "grades").parent)
    later = STORED.read_text().replace('"version": 1', '"version": 2')
    for text in (later, "[]", "", STORED.read_text()[:300]):
        with pytest.raises(RuleError, match="not a competition of version 1"):
            Competition.load(write("league/competition.json", text))


def test_rivals_bound_the_pairings():
    for count in range(2, 14):
        for rivals in range(count + 1):
            pairs = pairings(range(count), [count], rivals, seed=count)
            assert len(set(pairs)) == len(pairs)
            assert all(a < b for a, b in pairs)
            met = Counter(entrant for pair in pairs if count not in pair for entrant in pair)
            short = [min(rivals, count - 1) - met[student] for student in range(count)]
            assert min(short) >= 0
            assert sum(short) <= 1
            for each in in_rounds(pairs, [count]):
                students = [entrant for pair in each for entrant in pair if entrant != count]
                assert len(set(students)) == len(students)
    assert missing_link([0, 2, 3], [(0, 1), (1, 2), (2, 3)]) == (0, 2)
    assert missing_link([0, 2, 3], [(0, 3), (2, 3)]) is None


def test_a_strategy_finds_its_weights_and_cannot_keep_notes_in_them(write, tmp_path):
    source = """
from pathlib import Path
import numpy as np
place, is_first = np.load(Path(__file__).with_name("weights.npy"))[0], True
def choose(turn):
    global is_first
    if is_first:
        assert Path("model/bias.txt").read_text() == "0"
        Path("model/bias.txt").write_text("1")
    is_first = False
    return turn.moves[place]
"""
    np.save(write("class/student_01/ai/strategy.py", source).with_name("weights.npy"), [-1])
    write("class/student_01/ai/model/bias.txt", "0")
    assert compete(tmp_path / "class", 2, seed=1).forfeits == {}
