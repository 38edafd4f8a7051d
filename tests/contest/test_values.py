"""What every value class promises, and what its constructor refuses."""

import copy
import itertools
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from fritillus import InputError, RuleError, lcr, scripta
from tests.contest.boards import boards
from tests.contest.test_lcr_game import states


def constructed():
    position = scripta.Position({3: 4}, {4: 2, 8: 1}, finished=1, their_finished=2)
    return [
        (lcr, lcr.Rules(chips=5, max_dice=2, die="LCC.")),
        (lcr, lcr.State([0, 2, 1], center=4, next_player=2)),
        (lcr, lcr.State([0, 2, 0])),
        (lcr, lcr.Case(4, "LR.")),
        (scripta, scripta.Position()),
        (scripta, position),
        (scripta, scripta.Case(position, (6, 1, 2))),
        (scripta, scripta.Selector("all-dice")),
    ]


def values():
    selection = scripta.Selector("most-markers").select(
        scripta.Position({}, {4: 2, 8: 1}), (4, 4, 1)
    )
    returned = [lcr.Game(3).step("LC."), selection, selection.steps[0], selection.rejected[0]]
    return [value for _, value in constructed()] + returned


@pytest.mark.parametrize("index", range(len(values())), ids=[repr(v) for v in values()])
def test_a_value_compares_hashes_copies_and_pickles(index):
    value, twin = values()[index], values()[index]
    assert [other == value for other in values()].count(True) == 1
    assert hash(value) == hash(twin)
    assert copy.copy(value) == copy.deepcopy(value) == twin
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(value, protocol)) == twin
    with pytest.raises(AttributeError):
        setattr(value, next(name for name in dir(value) if not name.startswith("_")), 0)


def test_pickles_from_release_0_1_still_open():
    *stored, game = pickle.loads((Path(__file__).parent / "values-0.1.pickle").read_bytes())
    assert stored == values()
    assert (game.chips, game.unused, len(game.history)) == ((1, 4, 3), "R", 1)


@pytest.mark.parametrize(("module", "value"), constructed(), ids=repr)
def test_a_repr_rebuilds_its_value(module, value):
    assert eval(repr(value), vars(module).copy()) == value


@given(states(), boards)
def test_any_state_or_position_survives_repr_and_pickle(state, board):
    for module, value in [(lcr, state), (scripta, scripta.Position(*board[:2]))]:
        assert eval(repr(value), vars(module).copy()) == value
        assert pickle.loads(pickle.dumps(value)) == value


def test_numpy_integers_work_wherever_integers_do():
    three = np.uint8(3)
    assert lcr.Game(three, rules=lcr.Rules(chips=three)).state == lcr.State(np.full(3, 3))
    assert lcr.Game(3).play_random(seed=np.uint64(2**63)).seed == 2**63
    position = scripta.Position({three: np.int64(2)}, finished=three)
    assert str(scripta.Selector().select(position, np.array([3, 3, 3]))) == "5,3"


def test_an_input_error_keeps_its_place_through_pickling():
    with pytest.raises(InputError) as caught:
        lcr.solve("3 LLL\n4 RX")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.line, error.column) == (InputError, 2, 4)
    assert issubclass(InputError, ValueError)
    assert issubclass(RuleError, ValueError)


NAMES = {"lcr": lcr, "scripta": scripta, "np": np, "itertools": itertools}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("lcr.Game(0)", "1 to 100 players, not 0"),
        ("lcr.Game(101)", "1 to 100 players, not 101"),
        ("lcr.Game(10**5000)", "past every limit"),
        ("lcr.State([])", "1 to 100 players, not 0"),
        ("lcr.State(itertools.count())", "past every limit"),
        ("lcr.State([0, 0])", "no player has a chip"),
        ("lcr.State([1, -1])", "seat 1 can't hold -1"),
        ("lcr.State([1], center=-1)", "center can't hold -1"),
        ("lcr.State([2**62, 2**62, 2**62])", "at most 1000000000 chips"),
        ("lcr.State([1, 1], next_player=2)", "from 0 to 1, not 2"),
        ("lcr.Rules(chips=0)", "chips must be 1 to"),
        ("lcr.Rules(max_dice=101)", "max_dice must be 1 to 100"),
        ("lcr.Rules(die='LR.')", "has no C"),
        ("lcr.Rules(die='')", "1 to 100 faces"),
        ("lcr.Game(3).play_random(seed=2**64)", "a seed must be"),
        ("scripta.Position({0: 1})", "square must be 1 to 24, not 0"),
        ("scripta.Position({}, {25: 1})", "square must be 1 to 24, not 25"),
        ("scripta.Position({1: 0})", "1 to 5 markers, not 0"),
        ("scripta.Position({1: 262})", "1 to 5 markers, not 262"),
        ("scripta.Position({7: 1}, {7: 1})", "square 7 is held by both"),
        ("scripta.Position({1: 5, 2: 5, 3: 5}, finished=1)", "mover has 15 markers, but 16"),
        ("scripta.Position(their_finished=-1)", "opponent can have 0 to 15"),
        ("scripta.Position(finished=15, their_finished=15)", "both sides have finished"),
        ("scripta.Selector('best')", "'statement', 'most-markers' or 'all-dice', not \"best\""),
        ("scripta.solve('0,0,1,2,3', reading='')", "the reading must be"),
        ("scripta.Selector().select(scripta.Position(), (1, 2))", "three dice, not 2"),
        ("scripta.Selector().select(scripta.Position(), (1, 2, 7))", "1 to 6, not 7"),
    ],
)
def test_the_impossible_is_a_rule_error(call, message):
    with pytest.raises(RuleError, match=message):
        eval(call, NAMES)


@pytest.mark.parametrize(
    "call",
    [
        "lcr.Game(True)",
        "lcr.Game(3.0)",
        "lcr.Game([3, 3])",
        "lcr.Game(3, rules='LCR')",
        "lcr.State('333')",
        "lcr.State({1, 2})",
        "lcr.State([np.True_])",
        "lcr.State(np.ones((2, 2), int))",
        "lcr.Rules(chips=None)",
        "lcr.solve(None)",
        "scripta.parse(['0,0,1,2,3'])",
        "scripta.Position([(1, 2)])",
        "scripta.Position({'1': 2})",
        "scripta.Selector().select({}, (1, 2, 3))",
        "scripta.Selector().select(scripta.Position(), b'\\1\\2\\3')",
    ],
)
def test_a_wrong_type_is_a_type_error(call):
    with pytest.raises(TypeError):
        eval(call, NAMES)
