import pandas as pd
import pytest

from fritillus import lcr, scripta
from tests.display.subjects import NAME, made


def test_an_lcr_game_has_a_row_for_the_start_and_for_each_turn():
    frame = made("lcr.Game").to_frame()
    assert frame.reset_index().to_dict("list") == {
        "turn": [0, 1, 2],
        "player": [None, 0, 1],
        "dice": ["", "LR.", "CCR"],
        "chips_0": [3, 1, 2],
        "chips_1": [3, 4, 1],
        "chips_2": [3, 4, 4],
        "center": [0, 0, 2],
    }


def test_a_scripta_game_keeps_each_players_pips_in_one_column():
    game = scripta.Game(scripta.Position({}, {4: 1}))
    game.roll((1, 1, 2))
    game.play("0/4")
    game.roll((1, 2, 3))
    game.play("0/6")
    assert game.to_frame().to_dict("list") == {
        "player": [None, 0, 1],
        "dice": [(), (1, 1, 2), (1, 2, 3)],
        "move": ["", "0/4*", "0/6"],
        "hits": [0, 1, 0],
        "pips_0": [375, 371, 371],
        "pips_1": [354, 375, 369],
    }


@pytest.mark.parametrize("game", [lcr.Game(3), scripta.Game()])
def test_a_new_game_has_its_start_alone(game):
    assert list(game.to_frame().index) == [0]


def test_odds_and_simulations_have_a_row_a_seat():
    odds, simulation = made("lcr.Odds").to_frame(), made("lcr.Simulation").to_frame()
    assert odds.win_probability.tolist() == pytest.approx([0.306843, 0.328019, 0.365138], abs=1e-6)
    assert odds.index.name == simulation.index.name == "seat"
    assert (simulation.wins == (1000 * simulation.win_rate).round()).all()
    assert ((simulation.low < simulation.win_rate) & (simulation.win_rate < simulation.high)).all()


def test_an_odds_history_is_a_copy_with_a_column_a_seat():
    frame = made("lcr.OddsHistory").to_frame()
    assert frame.iloc[-1].tolist() == [0, 0, 1]
    frame.iloc[-1] = 0.5
    assert made("lcr.OddsHistory").win_probability[-1].tolist() == [0, 0, 1]


def test_a_match_has_a_row_for_each_side():
    match = made("scripta.Match")
    frame, (low, high) = match.to_frame(), match.interval
    assert frame.loc["baseline"].tolist() == [match.wins[0], 0, match.win_rate, low, high]
    assert frame.loc["random"].tolist() == [match.wins[1], 0, 1 - match.win_rate, 1 - high, 1 - low]


def test_a_tournament_has_ratings_beside_the_cross_table():
    tournament = made("scripta.Tournament")
    frame = tournament.to_frame()
    assert frame.rating.to_dict() == tournament.ratings
    assert frame.rating.is_monotonic_decreasing
    assert frame.loc["_acsl", f"vs {NAME}"] == tournament.match("_acsl", NAME).win_rate


def test_an_analysis_and_a_network_give_all_their_rows():
    analysis, network = made("scripta.Analysis"), made("scripta.Network")
    assert analysis.to_frame().to_numpy().tolist() == [[str(move), p] for move, p in analysis]
    assert tuple(network.to_frame().itertuples(name=None)) == network.curve


def test_a_report_has_a_row_a_case():
    assert made("grading.Report").to_frame().loc["win"].to_dict() == {
        "rule": "win",
        "hidden": True,
        "passed": False,
        "verdict": "wrong answer",
    }


def test_a_student_who_was_not_graded_has_no_points_rather_than_none_earned():
    frame = made("grading.ClassReport").to_frame()
    assert frame.loc[NAME].tolist()[:5] == [60, 0.6, False, "rare, common", ""]
    assert pd.isna(frame.points["student_04"])
    assert frame.points.mean() == pytest.approx(220 / 3)
