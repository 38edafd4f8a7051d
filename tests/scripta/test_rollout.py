import pickle

import numpy as np
import pytest

from fritillus import RuleError
from fritillus.scripta import Position, Rules, analyze, match, rollout, strategy
from tests.scripta.test_races import race

# The sides still meet, and the game is short.
LATE = Position({12: 2, 17: 2, 20: 2}, {15: 1, 14: 2, 6: 3}, finished=9, their_finished=9)
DICE = (1, 3, 4)
MOVES = ["12/15* 12/17", "17/25"]


def test_the_seed_fixes_the_result_on_any_threads_and_in_python():
    result = rollout(LATE, DICE, games=30, strategy="baseline", seed=1, threads=1)
    assert {each.move for each in result} == {move for move, _ in analyze(LATE, DICE)[:5]}
    assert result == rollout(LATE, DICE, games=30, strategy="baseline", seed=1, threads=3)
    assert result == pickle.loads(pickle.dumps(result))
    wrapped = rollout(LATE, DICE, games=30, strategy=lambda t: strategy("baseline")(t), seed=1)
    assert wrapped[:] == result[:]
    drawn = rollout(LATE, DICE, games=4)
    assert drawn == rollout(LATE, DICE, games=4, seed=drawn.seed)


def test_a_moves_result_does_not_depend_on_its_rivals():
    both = rollout(LATE, DICE, moves=[*MOVES, "12/17 12/15"], games=50, seed=1)
    assert (len(both), both[0].behind_interval) == (2, (0, 0))
    assert both[1].behind == pytest.approx(both[0].win_probability - both[1].win_probability)
    for move in MOVES:
        alone = rollout(LATE, DICE, moves=move, games=50, seed=1)
        assert alone[0].interval == both[move].interval
    with pytest.raises(KeyError, match="not among these moves"):
        alone[MOVES[0]]


@pytest.mark.parametrize("exact", [False, True])
def test_taking_out_the_luck_narrows_the_interval_and_keeps_the_mean(exact):
    rules, games = Rules(exact_finish=exact), 3_000
    result = rollout(LATE, DICE, moves=MOVES, games=1_000, strategy="adept", rules=rules, seed=1)
    for entry in result:
        start = entry.move.next_position
        plain = match("adept", "adept", games, position=start, paired=False, rules=rules, seed=2)
        rate = np.mean(plain.winners != np.arange(games) % 2)
        spread = np.sqrt(rate * (1 - rate))
        error = np.ptp(entry.interval) / (2 * 1.96)
        assert abs(entry.win_probability - rate) < 3 * np.hypot(error, spread / np.sqrt(games))
        assert error < 0.7 * spread / np.sqrt(result.games)


def test_the_intervals_hold_the_truth_about_95_times_in_100():
    runs = [
        rollout(LATE, DICE, moves=MOVES, games=100, strategy="baseline", seed=seed)
        for seed in range(150)
    ]
    hit, run = np.array([[each[move].win_probability for move in MOVES] for each in runs]).T
    for values, intervals in [
        (hit, [each[MOVES[0]].interval for each in runs]),
        (hit - run, [each[1].behind_interval for each in runs]),
    ]:
        reach = np.ptp(intervals, axis=1) / 2
        assert np.mean(abs(values - values.mean()) <= reach) >= 0.92
        assert reach.mean() < 1.5 * 1.96 * values.std()


def test_a_solved_race_has_no_doubt():
    position = race([18, 19, 21, 23, 23], [21, 24, 24, 24])
    for entry in rollout(position, (5, 3, 5), games=2):
        exact = analyze(position, (5, 3, 5))[entry.move].win_probability
        assert entry.interval == pytest.approx((exact, exact), abs=1e-6)


def test_an_unfinished_game_counts_as_half():
    assert rollout(LATE, DICE, games=2, rules=Rules(max_turns=1))[0].win_probability == 0.5


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"moves": 0}, RuleError, "at least 1"),
        ({"moves": []}, RuleError, "at least one move"),
        ({"moves": ["12/13"]}, RuleError, "must go on"),
        ({"moves": 2.5}, TypeError, "a count or a list"),
        ({"games": 1}, RuleError, "games must be 2 to"),
        ({"strategy": lambda turn: "pass"}, RuleError, "must go on"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        rollout(LATE, DICE, **arguments)


def test_a_close_ending_keeps_little_of_its_luck():
    (best,) = rollout(LATE, DICE, moves=1, seed=1)
    plain = 1.96 * np.sqrt(best.win_probability * (1 - best.win_probability) / 324)
    assert np.ptp(best.interval) / 2 < 0.3 * plain
