import copy
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from fritillus import InputError, RuleError, scripta
from fritillus.scripta import Game, Position, Rules
from tests.scripta.test_game import play_out, state

VERSION_1 = Path(__file__).parent / "data" / "game-v1.json"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.mark.parametrize("turns", [0, 7, 10_000])
def test_a_loaded_game_is_the_saved_one(path, turns):
    start = Position({4: 2}, {9: 1}, finished=3, their_finished=1)
    game = play_out(Game(start, rules=Rules(exact_finish=True), seed=2**64 - 1), turns)
    game.save(str(path))
    assert state(Game.load(path)) == state(game)
    assert state(play_out(Game.load(path), 20)) == state(play_out(game, 20))


def test_version_1_still_loads():
    game = Game.load(VERSION_1)
    assert [str(turn.move) for turn in game.history] == ["0/3 0/4 8/13*", "0/18"]
    assert (game.seed, game.rules, game.turn.dice) == (7, Rules(max_turns=50), (1, 2, 3))
    assert game.position == Position({3: 1, 4: 1, 13: 1}, {7: 1}, finished=2)


def test_version_3_has_the_players_names():
    game = Game.load(VERSION_1.with_name("game-v3.json"))
    assert (game.names, len(game.history)) == (("acsl", "baseline"), 4)


@pytest.mark.parametrize("names", [("Zoë", '{"dice"\n'), ("", "")])
def test_any_names_are_saved_and_copied(path, names):
    game = play_out(Game(seed=1), 2)
    game.names = names
    game.save(path)
    assert [twin.names for twin in (Game.load(path), copy.copy(game))] == [names] * 2
    assert "\n" not in repr(game)


@pytest.mark.parametrize("names", ["ab", ["a"], ["a", "b", "c"], ["a", 2], None])
def test_names_are_two_strings(names):
    with pytest.raises(TypeError, match="two strings"):
        Game().names = names


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_an_editor_may_save_the_file_again(path, encoding, line_end):
    text = json.dumps(json.loads(VERSION_1.read_text()), indent="\t", sort_keys=True)
    path.write_bytes(text.replace("\n", line_end).encode(encoding))
    assert state(Game.load(path)) == state(Game.load(VERSION_1))


@pytest.mark.parametrize(
    ("old", "new", "error", "message"),
    [
        (
            '"version":1',
            '"version":4,"novel":0',
            InputError,
            "found version 4, expected version 1 to 3",
        ),
        ("fritillus-scripta-game", "chess", InputError, "another format"),
        ('"seed":7', '"seed":-7', InputError, "line 1, .* integer `-7`"),
        ('"seed":7,', "", InputError, "missing field `seed`"),
        ('"rolled"', '"roled"', InputError, "unknown field `roled`"),
        ("0/18", "0-18", InputError, "line 3, .* '-' in the move of turn 2"),
        ("0/18", "0/17", RuleError, "turn 2: can't play 0/17 with 6-6-6"),
        ("[6,6,6]", "[6,6,7]", RuleError, "turn 2: a die must be 1 to 6"),
        ("[8,1]", "[8,6]", RuleError, "the start: square 8 must hold 1 to 5"),
        ("[8,1]", "[8,2],[8,1]", RuleError, "the start: square 8 is listed twice"),
        ('"max_turns":50', '"max_turns":1', RuleError, "turn 2: the game is over"),
        ("[1,2,3]", "[1,2]", RuleError, "the last roll: a roll has three dice"),
    ],
)
def test_a_damaged_file_says_where(path, old, new, error, message):
    assert old in VERSION_1.read_text()
    path.write_text(VERSION_1.read_text().replace(old, new))
    with pytest.raises(error, match=message):
        Game.load(path)


def test_every_cut_of_a_file_is_refused(path):
    whole = VERSION_1.read_bytes().rstrip()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(InputError, match="the end of the input"):
            Game.load(path)


def test_file_errors_are_pythons_own(path):
    with pytest.raises(FileNotFoundError, match=r"game\.json"):
        Game.load(path)
    with pytest.raises(FileNotFoundError):
        Game().save(path / "below")
    with pytest.raises(TypeError):
        Game.load(0)


def test_a_matchs_turns_keep_the_seeds_that_their_strategies_had(tmp_path):
    game = scripta.match("random", "random", 2, seed=5).game(0)
    game.save(tmp_path / "game.json")
    stored = Path(__file__).parent / "data" / "game-v2.json"
    copies = [*map(scripta.Game.load, (tmp_path / "game.json", stored)), copy.copy(game)]
    for each in (game, *copies):
        assert len(each.history) == 172
        assert all(scripta.strategy("random")(turn) == turn.move for turn in each.history)


def test_a_game_can_be_played_while_it_is_being_saved(tmp_path):
    game = scripta.Game(seed=1)

    class Meddling:
        """Lets another thread in at the worst moment."""

        def __fspath__(self):
            with ThreadPoolExecutor() as pool:
                pool.submit(lambda: game.play(game.roll().moves[0])).result()
            return str(tmp_path / "game.json")

    game.save(Meddling())
    assert game.history
    assert scripta.Game.load(tmp_path / "game.json").history == ()


def test_a_game_can_be_read_while_its_dice_are_worked_out():
    game = scripta.Game(seed=1)
    assert game.roll(game.player + die for die in (1, 2, 3)).dice == (1, 2, 3)
