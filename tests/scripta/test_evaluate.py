import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest

from fritillus import RuleError, scripta
from fritillus.scripta import Network, Position, Rules, Turn, analyze, evaluate, match, strategy
from tests.scripta import plain_game as plain
from tests.scripta.test_races import WAYS

DATA = Path(__file__).parent / "data"
EXACT = Rules(exact_finish=True)
MIDDLE = Position({4: 4, 7: 5, 10: 2}, {9: 2, 13: 1, 15: 5, 21: 3})
NETWORKS = [None, "learned", DATA / "network-v1.net", str(DATA / "network-v2.net")]
POSITIONS = [plain.random_position(Random(seed)) for seed in range(40)]


@pytest.mark.parametrize("network", NETWORKS, ids=["default", "learned", "narrow", "wide"])
def test_evaluate_and_analyze_agree_at_both_depths(network):
    bests = {dice: analyze(MIDDLE, dice, network=network)[0].win_probability for dice in WAYS}
    looped = sum(WAYS[dice] * chance for dice, chance in bests.items())
    assert evaluate(MIDDLE, network=network, depth=1) == pytest.approx(looped, abs=1e-9)
    for depth in (0, 1):
        analysis = analyze(Position({4: 2}, {9: 1}), (5, 5, 5), network=network, depth=depth)
        moves, chances = zip(*analysis, strict=True)
        replies = evaluate([move.next_position for move in moves], network=network, depth=depth)
        assert chances == pytest.approx(1 - replies, abs=1e-5)
        assert list(chances) == sorted(chances, reverse=True)


def test_every_form_of_the_same_positions_gives_the_same_chances():
    expected = [evaluate(position) for position in POSITIONS]
    rows = np.array([position.to_numpy() for position in POSITIONS])
    for given in (
        POSITIONS,
        iter(POSITIONS),
        pd.Series(POSITIONS),
        rows,
        list(rows),
        rows.tolist(),
        rows.astype(np.uint8),
        rows.astype(">f4"),
        np.asfortranarray(rows),
        pd.DataFrame(rows),
    ):
        assert evaluate(given).tolist() == expected
    assert evaluate(rows[3]) == expected[3]
    assert evaluate(np.tile(rows, (60, 1, 1)), threads=3).tolist() == [expected] * 60
    assert evaluate([]).shape == evaluate(rows[:0]).shape == (0,)
    assert [Position.from_numpy(row) for row in rows] == POSITIONS


def test_a_finished_game_is_certain():
    assert evaluate([Position(finished=15), Position(their_finished=15)], depth=1).tolist() == [
        1,
        0,
    ]


def altered(column, value):
    rows = np.array([MIDDLE.to_numpy()] * 2, type(value))
    rows[1, column] = value
    return rows


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        (altered(0, 5), RuleError, "row 1: the mover has 15 markers, so column 0 must be 4, not 5"),
        (altered(4, 6), RuleError, "row 1: square 4 must hold 1 to 5"),
        (altered(30, 1), RuleError, "row 1: square 4 is held by both"),
        (altered(26, -1), RuleError, "row 1: the opponent can have 0 to 15"),
        (altered(4, 3.5), RuleError, "row 1: column 4 is 3.5"),
        (altered(4, np.nan), RuleError, "row 1: column 4 is nan"),
        (np.zeros((52, 2), int), RuleError, r"52 numbers, but the shape is \(52, 2\)"),
        (MIDDLE.moves((1, 2, 3)), TypeError, "not Move"),
        ([MIDDLE, None], TypeError, "None"),
        ("start", TypeError, "not str"),
    ],
)
def test_what_is_no_position_is_refused(given, error, message):
    with pytest.raises(error, match=message):
        evaluate(given)


def test_an_analysis_is_indexed_by_a_move_however_it_is_written():
    analysis = analyze(MIDDLE, (3, 4, 5))
    assert [analysis[entry.move] for entry in analysis] == list(analysis)
    assert analysis["10/13*, 4/13"] == analysis["4/13* 10/13"]
    assert ("4/13* 10/13" in analysis, "0/1" in analysis, analysis[1] in analysis) == (1, 0, 1)
    with pytest.raises(RuleError, match="must go on"):
        analysis["0/3"]
    with pytest.raises(RuleError, match="another position"):
        analysis[Position().moves((3, 4, 5))[0]]
    stuck = analyze(
        Position({23: 1}, {1: 1}, finished=14, their_finished=14), (4, 5, 6), rules=EXACT
    )
    restored = pickle.loads(pickle.dumps(stuck))
    assert (restored["pass"], restored.exact) == (stuck[0], True)


def test_looking_ahead_plays_a_network_as_expert_plays_learned():
    ahead = pickle.loads(pickle.dumps(strategy("learned").looking_ahead()))
    assert ahead == strategy("learned").looking_ahead()
    rules = Rules(max_turns=12)
    games = [match(a, "learned", 2, rules=rules, seed=1).game(0) for a in (ahead, "expert")]
    assert games[0].history == games[1].history


@pytest.mark.parametrize(
    "use",
    [
        lambda: strategy("learned")(Turn(MIDDLE, (1, 1, 1), rules=EXACT)),
        lambda: strategy("expert")(Turn(MIDDLE, (1, 1, 1), rules=EXACT)),
        lambda: strategy("learned").looking_ahead()(Turn(MIDDLE, (1, 1, 1), rules=EXACT)),
        lambda: scripta.train(1, rules=EXACT, seed=1)(Turn(MIDDLE, (1, 1, 1))),
        lambda: match("acsl", "learned", 2, rules=EXACT),
        lambda: scripta.tournament(["acsl", "learned"], 2, rules=EXACT),
        lambda: analyze(MIDDLE, (1, 1, 1), network="learned", rules=EXACT),
        lambda: evaluate(MIDDLE, network=DATA / "network-v2.net", rules=EXACT),
        lambda: scripta.rollout(
            MIDDLE, (1, 1, 1), moves=1, games=2, strategy="learned", rules=EXACT
        ),
        lambda: scripta.self_play("learned", 1, rules=EXACT),
    ],
)
def test_a_network_under_the_other_finishing_rule_warns_its_caller_once(use):
    with pytest.warns(UserWarning, match="was trained with(out)? exact_finish") as caught:
        use()
    assert [warning.filename for warning in caught] == [__file__]


def test_the_shipped_wide_networks_know_their_rules():
    assert match("adept", "baseline", 200, seed=1).win_rate > 0.75
    with pytest.warns(UserWarning, match="exact_finish"):
        assert match("adept", "learned", 100, rules=EXACT, seed=1).win_rate > 0.75
    strategy("master")(Turn(MIDDLE, (1, 1, 1), rules=EXACT))


def test_a_path_stands_for_a_strategy_even_in_another_process(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    file = DATA / "network-v2.net"
    expected = match(Network.load(file), "acsl", 2, seed=1)
    assert match(file, "acsl", 2, seed=1) == match(str(file), "acsl", 2, seed=1) == expected
    (tmp_path / "last.py").write_text("def choose(turn): return turn.moves[-1]")
    expected = match(lambda turn: turn.moves[-1], "baseline", 2, seed=1)
    with ProcessPoolExecutor(1) as pool:
        pool.submit(int).result()  # The worker starts before the file is read.
        assert match(f"{tmp_path}/last.py:choose", "baseline", 2, seed=1, executor=pool) == expected
    with pytest.raises(FileNotFoundError):
        match(tmp_path / "absent.net", "acsl", 2)
