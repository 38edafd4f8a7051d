import pickle
import random
import threading
from _thread import interrupt_main
from concurrent.futures import Executor

import numpy as np
import pytest
from scipy.stats import multinomial

from fritillus import RuleError
from fritillus._native.scripta import _Tally
from fritillus.scripta import Position, Rules, match, strategy


def any_move(turn):
    return turn.rng.choice(turn.moves)


def test_a_pair_has_the_same_dice_and_swapped_seats():
    result = match("acsl", "random", 4, seed=1)
    games = [result.game(i).history for i in range(4)]
    dice = [[turn.dice for turn in history[:40]] for history in games]
    assert dice[0] == dice[1] != dice[2] == dice[3]
    acsl = strategy("acsl")
    for i, history in enumerate(games):
        by_acsl = [all(turn.move == acsl(turn) for turn in history[seat::2]) for seat in (0, 1)]
        assert by_acsl == [i % 2 == 0, i % 2 == 1]


@pytest.mark.parametrize("a", ["random", any_move])
def test_the_sums_agree_with_the_games_played_again(a):
    result = match(a, "random", 30, rules=Rules(max_turns=135), seed=2)
    games = [result.game(i) for i in range(30)]
    winners = [-1 if g.winner is None else (g.winner + i) % 2 for i, g in enumerate(games)]
    assert result.winners.tolist() == winners
    assert (*result.wins, result.unfinished) == tuple(map(winners.count, (0, 1, -1)))
    assert min(*result.wins, result.unfinished) > 0
    assert result.win_rate == (winners.count(0) + winners.count(-1) / 2) / 30
    assert result.mean_turns == sum(len(game.history) for game in games) / 30
    assert result.game(-1).history == games[29].history


def test_the_seed_alone_fixes_the_result():
    result = match("baseline", "learned", 60, threads=1)
    assert match("baseline", "learned", 60, seed=result.seed, threads=3) == result
    longer = match("baseline", "learned", np.int64(80), seed=np.uint64(result.seed))
    assert longer.winners[:60].tolist() == result.winners.tolist()
    assert match("baseline", "learned", 60).winners.tolist() != result.winners.tolist()


def test_a_seeded_match_is_pinned():
    result = match("baseline", "baseline", 100, seed=1)
    assert (result.wins, result.mean_turns) == ((52, 48), 72.94)


@pytest.mark.parametrize(
    ("name", "games", "turns", "slack"),
    [("baseline", 200, 73, 2), ("random", 200, 140, 10), ("hitter", 40, 2200, 900)],
)
def test_games_are_as_long_as_another_implementation_found(name, games, turns, slack):
    assert match(name, name, games, seed=3).mean_turns == pytest.approx(turns, abs=slack)


def test_a_match_keeps_a_byte_a_game_and_guards_it():
    result = match("random", "random", 10)
    assert result.winners.nbytes == 10
    with pytest.raises(ValueError, match="read-only"):
        result.winners[0] = 1
    with pytest.raises(IndexError, match="no game 10 in a match of 10"):
        result.game(10)


def test_a_match_pickles_even_with_a_lambda():
    result = match(lambda turn: turn.moves[-1], "random", 2, seed=1)
    clone = pickle.loads(pickle.dumps(result))
    assert (clone, str(clone), clone.game(1).history) == (
        result,
        str(result),
        result.game(1).history,
    )


def test_a_replay_that_loses_again_in_another_way_is_refused():
    result = match(lambda turn: random.choice(turn.moves), "baseline", 2, seed=1)
    with pytest.raises(RuntimeError, match="goes differently each time"):
        result.game(0)


def test_a_replay_that_ends_differently_is_refused():
    playing = [strategy("learned")]
    result = match(lambda turn: playing[0](turn), "hitter", 2, seed=1)
    playing[0] = strategy("random")
    with pytest.raises(RuntimeError, match=r"only from turn\.rng"):
        result.game(0)


def test_python_strategies_leave_the_global_generator_alone():
    before = random.getstate()
    match(any_move, any_move, 2)
    assert random.getstate() == before


def tally(lost, split, won):
    return _Tally([lost, 0, split, 0, won], (2 * won + split, 2 * lost + split), 0)


@pytest.mark.parametrize("pairs", [5, 20, 100])
@pytest.mark.parametrize(
    "chances",
    [
        (0.25, 0.5, 0.25),
        (0.05, 0.85, 0.1),
        (0.4, 0.1, 0.5),
        (0.04, 0.4, 0.56),
        (0.001, 0.03, 0.969),
    ],
)
def test_the_intervals_exact_coverage(pairs, chances):
    """Sums over every result, for pairs that are lost, split and won with these chances."""
    truth = chances[2] + chances[1] / 2
    results = [(a, b, pairs - a - b) for a in range(pairs + 1) for b in range(pairs + 1 - a)]
    low, high = np.array([tally(*counts).interval for counts in results]).T
    coverage = multinomial(pairs, chances).pmf(results) @ ((low <= truth) & (truth <= high))
    assert coverage > (0.92 if pairs < 100 else 0.94)
    if pairs == 100 and truth < 0.9:
        assert coverage < 0.97


def test_the_intervals_coverage_in_real_matches():
    # A strategy against itself has a true win rate of one half.
    results = [match("baseline", "baseline", 20, seed=seed, threads=1) for seed in range(200)]
    covered = [low <= 0.5 <= high for low, high in (result.interval for result in results)]
    assert 0.91 <= np.mean(covered) < 1


def test_the_interval_respects_the_pairing():
    # Both win half of their games, but in the first the dice decide and the strategies don't.
    by_dice, by_pairs = tally(5, 90, 5).interval, tally(50, 0, 50).interval
    assert by_dice == pytest.approx((0.467, 0.533), abs=0.001)
    assert by_pairs == pytest.approx((0.403, 0.597), abs=0.001)


@pytest.mark.parametrize("a", ["random", any_move])
def test_progress_ends_at_the_total(a):
    reports = []
    match(a, "random", 6, progress=lambda *report: reports.append(report))
    assert reports == sorted(reports)
    assert reports[-1] == (6, 6)


@pytest.mark.parametrize(
    "endless",
    [
        lambda progress: match("expert", "hitter", 10**7, progress=progress),
        lambda progress: match(any_move, "random", 10**7, progress=progress),
        lambda progress: match("baseline", "baseline", 200).review(progress=progress),
    ],
)
def test_ctrl_c_stops_a_long_call(endless):
    once = threading.Lock()
    with pytest.raises(KeyboardInterrupt):
        endless(lambda *_: once.acquire(blocking=False) and interrupt_main())


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"games": 7}, RuleError, "must be even, not 7"),
        ({"games": 0}, RuleError, "2 to 2000000000, not 0"),
        ({"games": -2}, RuleError, "not -2"),
        ({"games": 10**12}, RuleError, "2 to 2000000000"),
        ({"games": 2.0}, TypeError, "an integer, not float"),
        ({"seed": -1}, RuleError, "a seed must be"),
        ({"threads": 0}, RuleError, "threads must be"),
        ({"executor": 4}, TypeError, "must be an Executor, not int"),
        ({"executor": Executor}, TypeError, "not the class Executor"),
        ({"progress": "yes"}, TypeError, "progress must be"),
    ],
)
def test_bad_arguments(options, error, message):
    with pytest.raises(error, match=message):
        match("random", "random", **{"games": 2, **options})


def test_a_bool_is_not_a_games_number():
    with pytest.raises(TypeError, match="not bool"):
        match("random", "random", 2, seed=1).game(True)


def test_a_match_can_start_from_a_position_and_give_each_game_its_own_dice():
    start = Position({12: 2, 20: 2}, {14: 2, 6: 3}, finished=11, their_finished=10)
    for paired in (True, False):
        played = match("learned", "learned", 20, position=start, paired=paired, seed=1)
        result = pickle.loads(pickle.dumps(played))
        assert (result, result.position, result.paired) == (played, start, paired)
        histories = [result.game(number).history for number in range(20)]
        assert {history[0].position for history in histories} == {start}
        assert len(set(histories)) == (10 if paired else 20)
    with pytest.raises(RuleError, match="the game is over"):
        match("acsl", "acsl", 2, position=Position(finished=15))
