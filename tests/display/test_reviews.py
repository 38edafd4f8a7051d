"""Reviews and rollouts as tables, frames, plots and replays."""

import pytest
from matplotlib.figure import Figure

from fritillus import scripta
from fritillus.display import html
from fritillus.display._widgets.replay import of_review
from tests.display.reading import Picture


@pytest.fixture(scope="module")
def review():
    """Player 2 could win at once, and throws the game away."""
    game = scripta.Game(scripta.Position({22: 4}, {7: 1, 6: 1}, finished=11, their_finished=13))
    for dice, move in [((3, 3, 3), "22/25 22/25 22/25"), ((1, 6, 6), "18/24 19/20 20/25")]:
        game.roll(dice)
        game.play(move)
    return game.review()


def test_the_table_words_moves_as_the_board_is_numbered_and_the_text_as_they_are_played(review):
    assert ">7→1, 6→5, 5→HOME-1<" in html(review)
    assert str(review).splitlines()[-1].split()[:5] == ["2", "Player", "2", "1-6-6", "18/24"]


def test_the_frame_has_a_row_for_each_turn_of_the_history(review):
    frame = review.to_frame()
    assert frame.loc[list(review.blunders)].turn.tolist() == [2]
    assert (frame.blunder.tolist(), frame.loss.tolist()) == ([False, True], [0, 1])
    assert frame.move.tolist() == review.game.to_frame().loc[frame.turn].move.tolist()
    assert frame.win_probability.tolist() == review.win_probability[1:].tolist()


def test_the_plot_marks_the_blunder_on_the_line(review):
    lines = {line.get_label(): line for line in review.plot(Figure().subplots()).lines}
    assert lines["Blunder by Player 2"].get_xydata().tolist() == [[2, 1]]
    assert "Blunder by Player 1" not in lines


def test_the_replay_shows_the_move_played_and_the_best(review):
    replay = review.replay()
    replay.turn = 2
    words = replay._picture["alternative"]
    assert words.startswith("Turn 2, Player 2: a blunder, 100.0 points behind the best. Luck +78.7")
    assert words.index("Played: wins 0.0%") < words.index("Best: wins 100.0%")
    replay.turn = 1
    assert "Player 1: the best move" in replay._picture["alternative"]


def test_the_replay_opens_at_the_costliest_move_with_boards_of_full_size(review):
    replay = review.replay()
    picture, full_size = Picture(replay), Picture(review.game)
    assert (replay.turn, replay._review) == (2, html(review))
    assert "scale" not in replay._card().svg()
    assert [float(svg.get("width")) for svg in picture.all("svg")] == [full_size.width] * 3
    assert picture.height > 2 * full_size.height


def test_a_boards_review_opens_at_the_persons_own_costliest_move():
    game = scripta.match("baseline", "random", 2, seed=1).game(0)
    review = game.review()
    openings = [of_review(review, seat).opening for seat in (0, 1)]
    assert openings == [2 * review.loss[seat::2].argmax() + seat + 1 for seat in (0, 1)]
    assert scripta.Game().review().replay().turn == 0


def test_a_rollout_claims_a_best_move_only_when_its_games_show_one():
    position = scripta.Position({8: 2}, {14: 1})
    few, many = (
        scripta.rollout(position, (6, 6, 6), moves=["0/18", "0/6 8/14* 8/14"], games=games, seed=1)
        for games in (2, 60)
    )
    assert "show whether" in html(few)
    assert "0/6 8/14* 8/14 is best" in html(many)
    assert many.to_frame().behind_low[1] == many["0/18"].behind_interval[0]
