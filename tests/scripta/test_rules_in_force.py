"""The obvious call uses the rules in force, and the right side's view."""

import inspect
from functools import partial

import numpy as np
import pytest

from fritillus import RuleError, scripta
from fritillus.scripta import Game, Greedy, Position, Rules, Turn, analyze, evaluate, rollout

EXACT = Rules(exact_finish=True)
RACE = Position({20: 1, 23: 1}, {2: 1, 3: 1}, finished=13, their_finished=13)
MIDDLE = Position(
    {1: 1, 6: 3, 11: 2, 13: 2, 14: 2, 16: 3},
    {7: 3, 9: 3, 15: 2, 19: 2, 22: 1, 23: 1},
    their_finished=1,
)


def rolled(position=RACE, dice=(3, 4, 6)):
    game = Game(position, rules=EXACT, seed=1)
    game.roll(dice)
    return game


def test_the_default_players_know_exact_finish():
    best = rollout(MIDDLE, (5, 6, 1), rules=EXACT, moves=1, games=200, seed=1)[0]
    assert best.interval[0] < 0.454 < best.interval[1] < 0.55
    opponent = inspect.signature(scripta.play).parameters["opponent"].default
    scripta.strategy(opponent)(rolled().turn)  # A warning would fail the test.


@pytest.mark.parametrize("subject", [rolled(), rolled().turn])
def test_a_turn_or_a_game_brings_its_position_dice_and_rules(subject):
    assert analyze(subject) == analyze(RACE, (3, 4, 6), rules=EXACT) != analyze(RACE, (3, 4, 6))
    assert analyze(subject, rules=EXACT) == analyze(subject)
    assert rollout(subject, games=2, seed=1) == rollout(
        RACE, (3, 4, 6), rules=EXACT, games=2, seed=1
    )
    assert evaluate(subject) == evaluate(RACE, rules=EXACT) != evaluate(RACE)
    assert evaluate([subject, RACE]).tolist() == [evaluate(subject)] * 2
    assert scripta.match("adept", "acsl", 2, position=subject).rules == EXACT
    assert scripta.play(position=subject).game.turn == rolled().turn


def test_a_game_that_has_not_rolled_takes_dice():
    assert analyze(Game(RACE, rules=EXACT), (3, 4, 6)) == analyze(rolled())


@pytest.mark.parametrize("call", [analyze, rollout])
@pytest.mark.parametrize(
    ("subject", "arguments", "error", "message"),
    [
        (rolled().turn, {"rules": Rules()}, RuleError, "is played under Rules.exact_finish=True"),
        (rolled().turn, {"dice": (1, 2, 3)}, TypeError, "already rolled"),
        (Game(), {}, RuleError, "have not been rolled"),
        (Game(Position(finished=15)), {}, RuleError, "the game is over"),
        (RACE, {}, TypeError, "needs its dice"),
        ("0/3", {}, TypeError, "a Turn, a Game or a Position, not str"),
    ],
)
def test_what_is_missing_or_at_odds_is_named(call, subject, arguments, error, message):
    with pytest.raises(error, match=message):
        call(subject, **arguments)


def test_turns_under_different_rules_are_not_mixed():
    with pytest.raises(RuleError, match="different rules"):
        evaluate([rolled(), Game()])


@pytest.mark.parametrize("depth", [0, 1])
def test_moved_gives_the_chance_that_analyze_gives_each_move(depth):
    game = rolled(MIDDLE.flipped(), (6, 6, 6))
    turn, analysis = game.turn, analyze(game, depth=depth)
    expected = pytest.approx([analysis[move].win_probability for move in turn.moves], abs=1e-5)
    after = partial(evaluate, moved=True, depth=depth)
    assert after(turn.to_numpy(), rules=EXACT) == expected
    assert after([move.after for move in turn.moves], rules=EXACT) == expected
    assert after(turn.moves) == expected
    game.play(turn.moves[0])
    assert after(game) == after(game.history[0]) == after(turn.moves[0])


def test_self_plays_rows_are_valued_for_their_mover():
    data = scripta.self_play("adept", 30, rules=EXACT, seed=1)
    chances = evaluate(data)
    assert np.array_equal(chances, evaluate(data.positions, moved=True, rules=EXACT))
    assert abs(chances.mean() - data.won.mean()) < 0.02
    with pytest.raises(RuleError, match="moved can't be False"):
        evaluate(data, moved=False)


def by_hand(rows):
    return 1 - evaluate(rows[:, ::-1], rules=EXACT)


@pytest.mark.parametrize(
    "function",
    [
        evaluate,
        partial(evaluate, network="master"),
        partial(evaluate, moved=True),
        lambda rows: 2 * evaluate(rows.astype(float)),
        lambda rows: [evaluate(row) for row in rows],
        lambda rows: [evaluate(Position.from_numpy(row)) for row in rows],
        by_hand,
    ],
)
def test_greedy_plays_the_best_move_by_evaluate_however_it_is_wrapped(function):
    for turn in scripta.match("adept", "acsl", 2, rules=EXACT, seed=1).game(0).history[3::12]:
        analysis = analyze(turn)
        chance = analysis[Greedy(function)(turn)].win_probability
        assert chance == pytest.approx(analysis[0].win_probability, abs=1e-5)


def test_a_greedy_that_fails_leaves_evaluate_as_it_was():
    turn = rolled().turn
    before = evaluate(turn.to_numpy()).tolist()
    with pytest.raises(ZeroDivisionError):
        Greedy(lambda _: 1 / 0)(turn)
    assert evaluate(turn.to_numpy()).tolist() == before


@pytest.mark.parametrize("name", ["learned", "expert", "adept", "master"])
def test_a_strategy_stands_for_its_network(name):
    rules = EXACT if name in ("adept", "master") else None
    turn = Turn(MIDDLE, (1, 1, 1), rules=rules)
    expected = analyze(turn, network=None if rules else scripta.strategy("learned"))
    assert analyze(turn, network=name) == analyze(turn, network=scripta.strategy(name)) == expected


def test_any_name_of_a_strategy_works_everywhere(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    network = scripta.train(1, seed=1)
    network.save(tmp_path / "mine.net")
    (tmp_path / "mine.py").write_text(f"choose = {str(tmp_path / 'mine.net')!r}")
    for name in (tmp_path / "mine.net", f"{tmp_path}/mine.py:choose", network):
        assert scripta.strategy(name) == network
        assert evaluate(MIDDLE, network=name) == evaluate(MIDDLE, network=network.looking_ahead())
    assert scripta.strategy("lead=1") == scripta.Heuristic(lead=1)
    result = scripta.tournament(["lead=1,risk=-1", "acsl"], 2, seed=1)
    assert result.match("lead=1,risk=-1", "acsl").wins == (2, 0)
    with pytest.raises(RuleError, match=r"Heuristic\(lead=1\) has no network"):
        evaluate(MIDDLE, network="lead=1")


def test_features_of_many_positions_are_those_of_each():
    turn, features = Turn(MIDDLE, (1, 2, 3)), scripta.Heuristic.features
    each = [features(move.after) for move in turn.moves]
    for many in (turn.to_numpy(), [move.after for move in turn.moves]):
        assert {name: list(column) for name, column in features(many).items()} == {
            name: [one[name] for one in each] for name in each[0]
        }
    assert features(np.zeros((0, 52), int))["lead"].shape == (0,)
