"""The PettingZoo environment."""

import copy
import pickle
import sys
from random import Random

import pytest
from pettingzoo.test import api_test, seed_test

from fritillus import RuleError, scripta


def legal(env):
    return env.last()[0]["action_mask"].nonzero()[0].tolist()


def play_out(env, rng):
    """Each agent's last reward, termination and truncation."""
    ends = {}
    for agent in env.agent_iter():
        _, *ends[agent], _ = env.last()
        env.step(None if any(ends[agent][1:]) else rng.choice(legal(env)))
    return ends


# PettingZoo excuses only its own board games, by name, for observations that carry a mask.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.parametrize("rules", [None, scripta.Rules(exact_finish=True, max_turns=40)])
@pytest.mark.parametrize("opponent", [None, "random"])
def test_it_passes_pettingzoos_own_tests(rules, opponent):
    api_test(scripta.env(rules=rules, opponent=opponent), num_cycles=500)
    seed_test(lambda: scripta.env(rules=rules, opponent=opponent), num_cycles=50)


def test_an_action_has_one_meaning_for_good():
    actions = scripta.env().actions
    assert (len(actions), len(set(actions))) == (2075, 2075)
    assert [actions[n] for n in (0, 6, 27, 83, 2074)] == [
        (0, (1,)),
        (0, (1, 1)),
        (0, (1, 1, 1)),
        (1, (1,)),
        (24, (6, 6, 6)),
    ]


def endings(env, turn_number):
    if len(env.game.history) > turn_number:
        return {env.game.history[turn_number].move.after}
    found = set()
    for action in legal(env):
        branch = copy.copy(env)
        branch.step(action)
        found |= endings(branch, turn_number)
    return found


@pytest.mark.parametrize("exact_finish", [False, True])
def test_steps_reach_every_legal_move_and_no_other(exact_finish):
    env, rng, checked = scripta.env(rules=scripta.Rules(exact_finish=exact_finish)), Random(1), 0
    env.reset(seed=1)
    while not env.game.over:
        number, turn = len(env.game.history), env.game.turn
        if number % 5 == 0 and len(turn.moves) < 40:
            assert endings(env, number) == {move.after for move in turn.moves}
            checked += 1
        while len(env.game.history) == number:
            env.step(rng.choice(legal(env)))
    assert checked >= 5


def test_an_agent_sees_the_board_from_its_own_side_with_its_unspent_dice():
    env = scripta.env()
    env.reset(seed=3)
    first, *others = scripta.Game(seed=3).roll().dice
    env.step(env.actions.index((0, (first,))))
    board = scripta.Position({first: 1})
    mine, theirs = (env.observe(agent) for agent in env.possible_agents)
    assert mine["observation"].tolist() == [*board.to_numpy(), *map(others.count, range(1, 7))]
    assert theirs["observation"].tolist() == [*board.flipped().to_numpy(), *[0] * 6]
    assert not theirs["action_mask"].any()


def test_the_winner_gets_one_and_the_loser_minus_one():
    env = scripta.env()
    env.reset(seed=2)
    ends, winner = play_out(env, Random(2)), env.game.winner
    assert ends == {f"player_{winner}": [1, True, False], f"player_{1 - winner}": [-1, True, False]}


def test_an_unfinished_game_is_truncated():
    env = scripta.env(rules=scripta.Rules(max_turns=3))
    assert list(play_out(env, Random(0)).values()) == [[0, False, True]] * 2


def test_one_seed_fixes_a_series_of_different_games():
    def series():
        env = scripta.env()
        return [env.reset(seed) or env.game.seed for seed in (4, None, None)]

    assert series() == series()
    assert len(set(series())) == 3


@pytest.mark.parametrize("action", [None, -1, 83, 2075])
def test_a_forbidden_action_is_refused_and_changes_nothing(action):
    env = scripta.env()
    before = env.render(), legal(env)
    with pytest.raises(RuleError, match=f"action {action}.* is not legal now"):
        env.step(action)
    assert (env.render(), legal(env)) == before


@pytest.mark.parametrize("opponent", [None, lambda turn: turn.rng.choice(turn.moves)])
@pytest.mark.parametrize("steps", [0, 7, 10_000])
@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
)
def test_a_copy_goes_on_as_its_original_would(duplicate, steps, opponent):
    env, rng = scripta.env(rules=scripta.Rules(max_turns=20), opponent=opponent), Random(1)
    env.reset(seed=1, options={"first": False})
    for _ in range(steps):
        if not env.game.over:
            env.step(rng.choice(legal(env)))
    futures = []
    for each in (duplicate(env), env):
        now = each.render(), legal(each), play_out(each, Random(2)), each.game.history
        each.reset()
        futures.append((now, each.game.seed, each.game.names))
    assert futures[0] == futures[1]


@pytest.mark.parametrize("first", [True, False])
def test_whole_moves_against_an_opponent_make_the_game_that_the_two_would_play(first):
    env, mine, theirs = scripta.env(opponent="acsl"), *map(scripta.strategy, ("baseline", "acsl"))
    env.reset(seed=1, options={"first": first})
    while not env.game.over:
        move = mine(env.game.turn)
        env.step(move if first else str(move))
    game, seats = scripta.Game(seed=1), (mine, theirs) if first else (theirs, mine)
    while not game.over:
        game.play(seats[game.player](game.roll()))
    assert env.game.history == game.history
    assert env.game.names[game.winner] == "player_0"
    assert play_out(env, None) == {"player_0": [1, True, False]}


def test_a_move_that_does_not_fit_or_an_opponent_that_fails_changes_nothing():
    env = scripta.env(opponent=lambda turn: 1 / 0)
    env.reset(seed=1)
    before, move = (env.render(), env.game.turn), env.game.turn.moves[0]
    with pytest.raises(ZeroDivisionError):
        env.step(move)
    with pytest.raises(RuleError, match="must go on"):
        env.step("0/2")
    assert (env.render(), env.game.turn) == before
    env.step(legal(env)[0])
    with pytest.raises(RuleError, match="can't follow the steps 0/2"):
        env.step(move)


def test_a_game_can_start_from_a_turn_and_be_lost_at_once():
    last = scripta.Position({24: 1}, finished=14)
    turn, env = scripta.Turn(last, (1, 2, 3), rules=scripta.Rules(exact_finish=True)), scripta.env()
    env.reset(options={"position": turn})
    assert env.game.turn == turn
    env = scripta.env(opponent="random")
    env.reset(options={"position": last, "first": False})
    assert play_out(env, None) == {"player_0": [-1, True, False]}


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"positon": None}, ValueError, "no option 'positon'"),
        ({"position": 3}, TypeError, "not int"),
        ({"position": scripta.Position(finished=15)}, RuleError, "is over"),
        ({"first": "no"}, TypeError, "True or False"),
        (["first"], TypeError, "must be a dict"),
    ],
)
def test_no_option_is_ignored(options, error, message):
    with pytest.raises(error, match=message):
        scripta.env().reset(options=options)


def test_render_modes(capsys):
    quiet, shown = scripta.env(render_mode="ansi"), scripta.env(render_mode="human")
    quiet.reset(seed=1)
    shown.reset(seed=1)
    assert capsys.readouterr().out == quiet.render() + "\n"
    with pytest.raises(ValueError, match="not 'rgb_array'"):
        scripta.env(render_mode="rgb_array")


def test_without_the_extra_a_message_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ImportError, match=r"fritillus\[learning\]"):
        scripta.env()
