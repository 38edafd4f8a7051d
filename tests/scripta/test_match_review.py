import pickle
from functools import cache

import numpy as np
import pytest

from fritillus import RuleError
from fritillus.scripta import Position, Rules, analyze, match, tournament
from tests.scripta.test_rollout import LATE


@cache
def reviewed():
    result = match("baseline", "adept", 6, seed=1)
    return result, result.review()


def test_a_game_knows_who_sat_where():
    result = tournament({"weak": "acsl", "strong": "baseline"}, 4, seed=1)
    for played in (result.match("weak", "strong"), result.match("strong", "weak")):
        for number, winner in enumerate(played.winners):
            game = played.game(number)
            assert game.names[game.winner] == played.names[winner] == "strong"
            assert game.names[number % 2] == played.names[0]
            assert "strong won" in repr(game)
        assert played.review(games=2).worst[0].name == "weak"
    assert game.to_frame().name[1:3].tolist() == list(game.names)


def test_it_is_the_games_own_reviews_added_up():
    result, review = reviewed()
    frame = review.to_frame()
    loss, luck = dict.fromkeys(result.names, 0.0), dict.fromkeys(result.names, 0.0)
    for number in range(result.games):
        own = result.game(number).review()
        for seat, name in enumerate(own.game.names):
            loss[name] += own.total_loss[seat] / result.games
            luck[name] += own.total_luck[seat] / result.games
        shared = ["turn", "name", "player", "dice", "move", "best", "loss", "luck", "blunder"]
        rows = frame[frame.game == number]
        assert rows[shared].to_numpy().tolist() == own.to_frame()[shared].to_numpy().tolist()
        assert rows.win_probability.iloc[-1] == 1
    assert (review.loss, review.luck) == (pytest.approx(loss), pytest.approx(luck))
    for (name, phase), rows in frame.groupby(["name", "phase"], observed=True):
        assert review.loss_by_phase[name][phase] == pytest.approx(rows.loss.sum() / result.games)
        assert review.luck_by_phase[name][phase] == pytest.approx(rows.luck.sum() / result.games)


@pytest.mark.parametrize(
    ("position", "phase"),
    [
        (Position(), "opening"),
        (Position({10: 5, 11: 5, 12: 5}, {13: 5, 14: 5, 15: 5}), "middle"),
        (LATE, "endgame"),
        (Position({14: 5, 15: 5, 16: 5}, {11: 5, 12: 5, 13: 5}), "race"),
    ],
)
def test_a_turns_phase(position, phase):
    review = match("acsl", "random", 2, position=position, rules=Rules(max_turns=1)).review()
    assert review.to_frame().phase.tolist() == [phase] * 2


def test_the_worst_turns_are_each_sides_costliest():
    result, review = reviewed()
    frame = review.to_frame()
    assert [each.loss for each in review.worst] == sorted(
        (t.loss for t in review.worst), reverse=True
    )
    for name in result.names:
        losses = frame.loss[(frame.name == name) & (frame.loss > 0)]
        assert [each.loss for each in review.worst[name]] == losses.nlargest(10).tolist()
    worst = review.worst[0]
    assert worst.turn == result.game(worst.game).history[worst.index]
    analysis = analyze(worst, depth=1)  # Its loss is large enough to be checked so.
    assert analysis[0].win_probability - analysis[worst.move].win_probability == worst.loss
    assert review.worst[:2]._repr_html_().count("<img") == 2
    with pytest.raises(KeyError, match="no side is called 'master'"):
        review.worst["master"]


def test_it_uses_the_matchs_rules_and_tells_namesakes_apart():
    rules = Rules(exact_finish=True)
    review = match("adept", "adept", 2, position=LATE, rules=rules, seed=1).review()
    assert review.loss == pytest.approx({"adept (a)": 0, "adept (b)": 0}, abs=0.01)


def test_games_is_a_count_numbers_or_a_mask():
    result, whole = reviewed()
    assert result.review(games=2) == result.review(games=[0, 1, 0]) != whole
    assert result.review(games=np.arange(6) == 5) == result.review(games=[-1])
    assert pickle.loads(pickle.dumps(whole)) == whole


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"games": 0}, RuleError, "games must be 1 to 6, not 0"),
        ({"games": 7}, RuleError, "games must be 1 to 6, not 7"),
        ({"games": []}, RuleError, "no game"),
        ({"games": [6]}, IndexError, "no game 6"),
        ({"games": [True]}, TypeError, "not bool"),
        ({"games": range(10**12)}, RuleError, "more than"),
        ({"depth": 2}, RuleError, "depth must be"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        reviewed()[0].review(**arguments)
