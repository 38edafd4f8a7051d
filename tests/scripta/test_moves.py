import copy
import pickle
from random import Random

import numpy as np
import pytest

from fritillus import RuleError
from fritillus.scripta import Position, Rules, Turn
from tests.scripta import plain_game as plain

EXACT = Rules(exact_finish=True)

# Counted by another implementation: for 1-2-3, 3-4-5, 6-6-6, all rolls, and all with exact_finish.
MOVE_COUNTS = [
    (Position(), (5, 5, 3, 238, 238)),
    (Position({4: 4, 7: 5, 10: 2}, {9: 2, 13: 1, 15: 5, 21: 3}), (60, 58, 38, 2830, 2826)),
    (Position({1: 5, 2: 5, 3: 2}, {4: 5, 5: 5, 6: 5}), (6, 17, 25, 769, 769)),
    (
        Position({3: 1, 8: 2, 12: 1, 17: 2}, {5: 1, 6: 1, 10: 2, 14: 1, 20: 1}),
        (156, 155, 61, 6542, 6271),
    ),
    (Position({20: 1, 23: 2, 24: 1}, {21: 1, 22: 2}, finished=11), (17, 13, 10, 750, 148)),
]


def written(position, dice, rules=None):
    return [str(move) for move in position.moves(dice, rules=rules)]


@pytest.mark.parametrize(("position", "counts"), MOVE_COUNTS)
def test_the_number_of_distinct_moves(position, counts):
    some = [len(position.moves(dice)) for dice in [(1, 2, 3), (3, 4, 5), (6, 6, 6)]]
    totals = [sum(len(position.moves(d, rules=r)) for d in plain.ROLLS) for r in (None, EXACT)]
    assert (*some, *totals) == counts


def test_moves_agree_with_the_plain_rules():
    for turn in plain.random_turns(Random(1), 300):
        afters = [plain.board_of(move.after) for move in turn.moves]
        expected = plain.results(plain.board_of(turn.position), turn.dice, turn.rules.exact_finish)
        assert sorted(afters) == sorted(expected), turn


def test_a_moves_steps_lead_to_its_position():
    for turn in plain.random_turns(Random(2), 60):
        for move in turn.moves:
            board, dice = plain.board_of(turn.position), list(turn.dice)
            for step in move.steps:
                assert step.hit == (step.target < 25 and board[1][step.target] == 1)
                board = plain.step(board, step.source, sum(step.dice), turn.rules.exact_finish)
                for die in step.dice:
                    dice.remove(die)
            assert board == plain.board_of(move.after)
            assert move.hits == tuple(step.target for step in move.steps if step.hit)
            assert move.next_position == move.after.flipped()
            assert (move.position, move.dice) == (turn.position, turn.dice)


def test_single_steps_agree_with_the_plain_rules():
    rng = Random(3)
    for turn in plain.random_turns(rng, 100):
        partial = turn._partial()
        while True:
            onward = partial.next_steps()
            found = [(s.source, s.target, plain.board_of(p.position), p.unused) for s, p in onward]
            board = plain.board_of(partial.position)
            expected = set(plain.steps(board, partial.unused, turn.rules.exact_finish))
            assert sorted(found) == sorted(expected)
            if not onward:
                break
            step, partial = rng.choice(onward)
            assert partial.steps[-1] == step
        assert partial.position in [move.after for move in turn.moves]


def test_the_order_is_by_steps_whatever_the_order_of_the_dice():
    expected = ["0/3 0/4 0/5", "0/3 0/9", "0/4 0/8", "0/5 0/7", "0/12"]
    assert written(Position(), (3, 4, 5)) == written(Position(), (5, 3, 4)) == expected


def test_only_the_landing_square_matters():
    walled = Position({}, {1: 2, 2: 2, 3: 2, 4: 2, 5: 2})
    assert written(walled, (1, 2, 3)) == ["0/6"]


def test_a_marker_may_hit_on_its_way():
    moves = written(Position({1: 1}, {3: 1, 6: 1}, finished=14), (2, 3, 4))
    assert moves == ["1/3* 3/6* 6/10", "1/3* 3/10", "1/6* 6/10", "1/10"]


def test_a_player_need_not_plan_to_use_every_die():
    position = Position({1: 1}, {3: 2, 4: 2, 5: 2, 6: 2, 7: 2}, finished=14)
    assert written(position, (1, 1, 6)) == ["1/9"]
    position = Position({}, {2: 2, 3: 2, 7: 2, 8: 2}, finished=14)
    assert written(position, (1, 1, 6)) == ["0/1", "0/6"]


def test_with_no_legal_step_the_turn_is_a_pass():
    position = Position({}, {2: 2, 4: 2, 6: 2})
    (move,) = position.moves((2, 2, 2))
    assert (str(move), move.steps, move.after) == ("pass", (), position)


def test_there_is_no_small_bound_on_the_number_of_moves():
    position = Position(dict.fromkeys([1, 2, 3, 5, 6, 8, 9, 11, 12, 14, 15, 17, 18, 20], 1), {4: 1})
    moves = position.moves((1, 3, 6))
    assert len(moves) == len(plain.results(plain.board_of(position), (1, 3, 6))) > 1500


def test_moves_are_equal_when_they_leave_the_same_position():
    by_three_dice = Position().moves((1, 2, 3))[-1]
    by_other_dice = Position().moves((2, 2, 2))[-1]
    assert (by_three_dice, hash(by_three_dice)) == (by_other_dice, hash(by_other_dice))
    assert len(set(Position({5: 1}).moves((1, 2, 3)))) == len(Position({5: 1}).moves((1, 2, 3)))


def test_values_pickle_and_copy():
    for turn in plain.random_turns(Random(4), 20):
        for value in (turn, turn.rules, turn.moves[-1]):
            for clone in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
                assert (clone, hash(clone), repr(clone)) == (value, hash(value), repr(value))
        assert pickle.loads(pickle.dumps(turn.moves[0])).steps == turn.moves[0].steps


def test_a_turns_repr_rebuilds_it_with_its_random_numbers():
    turn = Turn(Position({4: 2}), np.array([1, 2, 3]), rules=EXACT, player=1)
    rebuilt = eval(repr(turn))
    assert rebuilt == turn
    assert rebuilt.rng.random() == turn.rng.random()
    assert turn.rng is turn.rng


def test_changing_the_list_of_moves_does_not_change_the_turn():
    turn = Turn(Position(), (1, 2, 3))
    turn.moves.clear()
    assert turn.moves == Position().moves((1, 2, 3))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Position().moves((1, 2)), RuleError, "three dice, not 2"),
        (lambda: Position().moves((1, 2, 7)), RuleError, "1 to 6, not 7"),
        (lambda: Position().moves("123"), TypeError, "sequence of integers"),
        (lambda: Position().moves((1, 2, 3), rules="exact"), TypeError, "Rules"),
        (lambda: Rules(max_turns=0), RuleError, "1 to 1000000, not 0"),
        (lambda: Rules(max_turns=10**30), RuleError, "past every limit"),
        (lambda: Rules(exact_finish="no"), TypeError, "bool"),
        (lambda: Turn(Position(), (1, 2, 3), player=2), RuleError, "0 or 1, not 2"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
