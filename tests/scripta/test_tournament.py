import pickle
from itertools import combinations

import numpy as np
import pytest

from fritillus import RuleError
from fritillus.scripta import Heuristic, match, tournament
from fritillus.scripta._ratings import fit_ratings
from tests.scripta.test_match import tally

ENTRANTS = {"aimless": "random", "careful": "baseline", "greedy": Heuristic(lead=1, blocks=1)}


@pytest.fixture(scope="module")
def result():
    return tournament(ENTRANTS, 20, seed=1)


def chance(gap):
    return 1 / (1 + 10 ** (-gap / 400))


def test_the_cross_table_holds_the_matches(result):
    assert result.names == tuple(ENTRANTS)
    assert np.isnan(result.win_rate.diagonal()).all()
    for (i, a), (j, b) in combinations(enumerate(ENTRANTS), 2):
        played = result.match(a, b)
        assert played == match(ENTRANTS[a], ENTRANTS[b], 20, seed=played.seed)
        assert (result.win_rate[i, j], *result.interval[i, j]) == (
            played.win_rate,
            *played.interval,
        )
        assert result.win_rate[j, i] == pytest.approx(1 - played.win_rate)
        assert result.interval[j, i] == pytest.approx(1 - result.interval[i, j, ::-1])


def test_a_match_can_be_seen_from_either_side(result):
    forward, backward = result.match("aimless", "careful"), result.match("careful", "aimless")
    assert (forward.names, backward.names) == (("aimless", "careful"), ("careful", "aimless"))
    assert (forward.wins, backward.wins) == ((0, 20), (20, 0))
    assert backward.winners.tolist() == [0] * 20
    assert backward.game(0).history == forward.game(1).history
    assert backward.interval == pytest.approx([1 - end for end in reversed(forward.interval)])


def test_each_pairing_has_dice_of_its_own(result):
    assert len({result.match(a, b).seed for a, b in combinations(ENTRANTS, 2)}) == 3


def test_ratings_are_finite_even_for_a_strategy_that_never_wins(result):
    assert list(result.ratings) == ["careful", "greedy", "aimless"]
    assert sum(result.ratings.values()) == pytest.approx(0, abs=0.01)
    for name, (low, high) in result.rating_intervals.items():
        assert -2000 < low < result.ratings[name] < high < 2000


def test_the_seed_fixes_a_tournament_and_it_pickles(result):
    reports = []
    again = tournament(ENTRANTS, 20, seed=1, threads=1, progress=lambda *r: reports.append(r))
    assert again == result == pickle.loads(pickle.dumps(result))
    assert (str(again), reports[-1]) == (str(result), (60, 60))


@pytest.mark.parametrize("truth", [[300, -100, -200], [2500, 0, -1000, -1500]])
def test_ratings_recover_the_strengths_behind_exact_scores(truth):
    pairings = combinations(range(len(truth)), 2)
    scores = {(i, j): (chance(truth[i] - truth[j]), 0.0) for i, j in pairings}
    assert fit_ratings(len(truth), scores)[:, 0] == pytest.approx(truth, abs=0.01)


def test_rating_intervals_cover_the_truth_in_simulated_tournaments():
    rng, truth, covered = np.random.default_rng(1), np.array([150, 20, -50, -120]), []
    for _ in range(400):
        scores = {}
        for i, j in combinations(range(4), 2):
            won = chance(truth[i] - truth[j])
            # More pairs are split than independent games would give, as with shared dice.
            split = 1.6 * min(won, 1 - won)
            counts = rng.multinomial(200, [1 - won - split / 2, split, won - split / 2])
            scores[i, j] = tally(*counts.tolist()).padded_estimate
        _, low, high = fit_ratings(4, scores).T
        covered.append((low <= truth) & (truth <= high))
    assert 0.93 < np.mean(covered) < 0.97


def test_the_text_keeps_a_name_from_acting_on_the_terminal():
    result = tournament({"\x1b[2J": "random", "b": "random"}, 2, seed=1)
    played = result.match("b", "\x1b[2J")
    assert "\x1b" not in f"{result}{result!r}{played}{played!r}"


@pytest.mark.parametrize(
    ("strategies", "error", "message"),
    [
        ({"alone": "random"}, RuleError, "at least 2 strategies, not 1"),
        (["random", "random"], RuleError, "two strategies are called 'random'"),
        ({1: "random", 2: "acsl"}, TypeError, "name must be a str, not int"),
        ("random", TypeError, "a dict of"),
        ({"a": "random", "b": "basline"}, RuleError, "no built-in"),
    ],
)
def test_bad_entrants(strategies, error, message):
    with pytest.raises(error, match=message):
        tournament(strategies, 2)
