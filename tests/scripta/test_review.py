import pickle

import numpy as np
import pytest

from fritillus.scripta import Game, Position, Rules, analyze, evaluate, match
from tests.scripta.test_races import race
from tests.scripta.test_rollout import LATE


@pytest.mark.parametrize(("depth", "position"), [(0, None), (1, LATE)])
@pytest.mark.parametrize("exact", [False, True])
def test_a_review_is_the_analysis_of_each_turn(depth, position, exact):
    rules = Rules(exact_finish=exact)
    game = match("baseline", "random", 2, position=position, rules=rules, seed=1).game(0)
    review = game.review(depth=depth, threads=1)
    assert review == game.review(depth=depth, threads=3) == pickle.loads(pickle.dumps(review))
    chances = review.win_probability
    assert chances[0] == evaluate(game.history[0].position, rules=rules, depth=depth)
    assert chances[-1] == 1 - game.winner
    for index, turn in list(enumerate(game.history))[: 3 if depth else None]:
        analysis = analyze(turn.position, turn.dice, rules=rules, depth=depth)
        best, played = analysis[0].win_probability, analysis[turn.move].win_probability
        if not depth and best - played >= 0.1:
            continue
        assert review.loss[index] == best - played
        assert analysis[review.best[index]].win_probability == best
        assert chances[index + 1] == (1 - played if turn.player else played)
    movers = np.where(np.arange(len(review.loss)) % 2, -1, 1)
    assert np.diff(chances) == pytest.approx(movers * (review.luck - review.loss))
    assert review.total_loss == pytest.approx([review.loss[seat::2].sum() for seat in (0, 1)])
    assert review.total_luck == pytest.approx([review.luck[seat::2].sum() for seat in (0, 1)])
    assert (
        list(review.loss[list(review.blunders)]) == sorted(review.loss[review.loss >= 0.02])[::-1]
    )


def test_a_large_loss_is_judged_by_looking_ahead():
    # At once the network has this move lose 66 points. A rollout gives 8.
    theirs = {1: 2, 2: 2, 3: 1, 7: 1, 20: 2}
    game = Game(Position({18: 2, 19: 3, 22: 3, 23: 4}, theirs, finished=3, their_finished=7))
    game.roll((6, 2, 1))
    game.play("18/19 18/24 22/24")
    assert game.review().loss[0] == game.review(depth=1).loss[0] == pytest.approx(0.08, abs=0.03)


def test_luck_and_loss_in_a_solved_race():
    game = Game(race([18, 19], [24, 24]))
    game.roll((1, 6, 6))
    game.play("18/24 19/20 20/25")
    review = game.review()
    assert (review.luck[0], review.loss[0]) == pytest.approx((1 - 46 / 216, 1), abs=1e-6)
    assert (review.blunders, review.best[0].after.finished) == ((0,), 15)
    game.undo()
    assert len(review.game.history) == 1


def test_a_game_without_turns_has_a_review():
    review = Game(Position(finished=15)).review()
    assert (review.win_probability.tolist(), review.best, review.total_loss) == ([1], (), (0, 0))
    assert "No move lost anything" in str(review)
