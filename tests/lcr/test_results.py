"""Odds, OddsHistory and Simulation as values."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

from fritillus import lcr


def results():
    game = lcr.Game(3, rules=lcr.Rules(chips=2)).play("LC.R")
    return [game.odds(), game.odds_history(), lcr.simulate(game.state, 100, seed=5)]


def test_results_are_equal_hashable_and_survive_pickling():
    for result, again in zip(results(), results(), strict=True):
        assert len({result, again, pickle.loads(pickle.dumps(result)), copy.copy(result)}) == 1
    assert lcr.odds(2) != lcr.odds(3)
    assert lcr.simulate(2, 100, seed=1) != lcr.simulate(2, 100, seed=2)


def test_results_pickled_by_the_first_release_still_load():
    stored = pickle.loads((Path(__file__).parent / "results-0.1.pickle").read_bytes())
    odds, history, simulation = results()
    assert (stored[0].state, stored[0].rules, stored[2]) == (odds.state, odds.rules, simulation)
    assert stored[0].expected_turns == pytest.approx(odds.expected_turns)
    assert stored[1].win_probability == pytest.approx(history.win_probability)


def test_arrays_have_their_documented_shapes_and_are_the_callers_to_change():
    odds, history, simulation = results()
    for result, name, dtype, shape in [
        (odds, "win_probability", np.float64, (3,)),
        (history, "win_probability", np.float64, (2, 3)),
        (simulation, "wins", np.int64, (3,)),
        (simulation, "win_rate", np.float64, (3,)),
        (simulation, "interval", np.float64, (3, 2)),
        (simulation, "lengths", np.int64, (max(simulation._length_counts) + 1,)),
    ]:
        array = getattr(result, name)
        assert (array.dtype, array.shape) == (dtype, shape)
        array.fill(0)
        assert getattr(result, name).any()


def test_results_print_as_tables_and_have_short_reprs():
    game = lcr.Game(lcr.State([1, 12]), rules=lcr.Rules(die="C"))
    simulation = lcr.simulate(game.state, 1, rules=game.rules, seed=8)
    assert str(simulation).splitlines() == [
        "Player  Chips  Wins  Win rate          95% interval",
        "     1      1     0  0.000000  0.000000 to 0.793451",
        "     2     12     1  1.000000  0.206549 to 1.000000",
        "1 game of 1.000 turns on average, with seed 8",
    ]
    assert repr(simulation) == "<Simulation of 1 game: win_rate=[0.0000, 1.0000], seed=8>"
    assert repr(game.odds()) == "<Odds: win_probability=[0.000000, 1.000000]>"
    assert repr(game.play("C").odds_history()) == "<OddsHistory of 1 turn>"
