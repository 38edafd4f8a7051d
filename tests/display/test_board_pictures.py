import pytest

from fritillus import scripta
from tests.display.reading import BoardPicture, markers_of


def select(line):
    (case,) = scripta.parse(line)
    return scripta.Selector().select(case.position, case.dice)


def crosses(picture):
    """The squares that are crossed out, and how many notes are."""
    places = [
        at for at, radius, each in picture.circles() if radius == 8 and not each.get("stroke")
    ]
    on_board = [at for at in places if at[1] < picture.labels[24][1]]
    return sorted(map(picture.square_at, on_board)), len(places) - len(on_board)


@pytest.fixture(scope="module")
def game():
    game = scripta.match("hitter", "baseline", 2, seed=1).game(0)
    assert game.winner is not None
    return game


def test_the_board_is_laid_out_as_in_the_statement():
    picture = BoardPicture(scripta.Position())
    top, bottom = ([picture.labels[s] for s in row] for row in (range(13), range(25, 12, -1)))
    assert [x for x, _ in top] == [x for x, _ in bottom] == sorted(x for x, _ in top)
    assert max(y for _, y in top) < picture.height / 2 < min(y for _, y in bottom)
    numbered = {(words, picture.square_at(at)) for words, at in picture.texts}
    assert numbered >= {(str(square), square) for square in range(1, 25)}


def test_a_position_shows_every_marker_and_says_so_in_words():
    position = scripta.Position({4: 4, 23: 1}, {13: 5}, finished=2, their_finished=3)
    picture = BoardPicture(position)
    assert picture.markers() == ({0: 8, 4: 4, 23: 1, 25: 2}, {25: 7, 13: 5, 0: 3})
    assert picture.alternative == (
        "Duodecim Scripta. Mine: 8 to enter, 4 on square 4, 1 on square 23, 2 finished. "
        "Theirs: 7 to enter, 5 on square 13, 3 finished."
    )


def test_a_selection_shows_its_steps_its_hit_and_its_answer():
    selection = select("0,1,1,5,5,2,6")
    picture = BoardPicture(selection)
    assert picture.steps() == [(0, 2), (0, 5), (0, 6)]
    assert picture.markers() == markers_of(selection.after)
    assert {"5, hit", "+1 hit", "Answer: 1,2,1,5,1,6"} <= set(picture.words)
    assert crosses(picture) == ([], 0)


def test_a_selection_shows_each_rejected_plan_and_its_square():
    selection = select("0,4,2,4,2,5,2,6,2,7,1,2,4")
    picture = BoardPicture(selection)
    assert crosses(picture) == ([4, 5, 6, 7], len(selection.rejected))
    assert all(f"Ruled out {each}." in picture.words for each in selection.rejected)
    assert "Another reading" in picture.alternative


def test_a_selection_with_an_empty_home_has_a_reason_but_no_square():
    picture = BoardPicture(select("3,5,20,5,21,5,22,0,1,2,3"))
    assert "No marker can leave home" in picture.words
    assert "no marker is at home" in picture.alternative
    assert (picture.steps(), crosses(picture)[0]) == ([], [])


@pytest.mark.parametrize(
    ("line", "faded"),
    [("0,0,1,2,3", 0), ("0,4,2,4,2,5,2,6,2,7,1,2,4", 1), ("1,5,2,2,2,4,2,6,2,2,2", 3)],
)
def test_unused_dice_are_faded(line, faded):
    assert len(BoardPicture(select(line)).all("g")) == faded


def test_every_move_of_a_game_shows_its_steps_and_result(game):
    for turn in game.history[:150] + game.history[-30:]:
        picture = BoardPicture(turn.move)
        assert picture.steps() == sorted((step.source, step.target) for step in turn.move.steps)
        assert picture.markers() == markers_of(turn.move.after)
        assert sum(words.endswith(", hit") for words in picture.words) == len(turn.move.hits)


def test_a_turn_shows_its_position_and_dice():
    turn = scripta.Game().roll((3, 4, 5))
    assert BoardPicture(turn).alternative.startswith("To play: 5 possible moves. Dice: 3, 4, 5.")


def test_a_game_keeps_the_first_players_view():
    game = scripta.Game()
    game.roll((1, 1, 2))
    game.play("0/4")
    assert BoardPicture(game).markers() == ({0: 14, 4: 1}, {25: 15})
    game.roll((1, 2, 3))
    game.play("0/1 0/5")
    picture = BoardPicture(game)
    assert picture.markers() == ({0: 14, 4: 1}, {25: 13, 24: 1, 20: 1})
    assert picture.steps() == [(25, 20), (25, 24)]
    assert "After 2 turns: Player 1 rolls next" in picture.words


def test_a_game_that_is_over_says_how_it_ended(game):
    assert f"{game.names[game.winner]} has won" in BoardPicture(game).alternative
    short = scripta.match("random", "random", 2, seed=1, rules=scripta.Rules(max_turns=3)).game(0)
    assert "After 3 turns: unfinished" in BoardPicture(short).words
