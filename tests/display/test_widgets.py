"""The widgets' Python half, driven by the messages that a page would send."""

import pickle
from base64 import b64decode
from collections import Counter
from random import Random

import pytest

from fritillus import RuleError, lcr, scripta
from tests.display.reading import BoardPicture, Page, Picture, markers_of, point
from tests.display.subjects import NAME, made


def drawn(picture):
    return b64decode(picture["source"].partition(",")[2]).decode()


def send(widget, action, **details):
    widget._on_click(widget, {"action": action, **details}, [])


def click(widget, *squares):
    for square in squares:
        send(widget, "click", square=square)


def spots(widget, *roles):
    return [spot["square"] for spot in widget._view["spots"] if spot["role"] in roles]


def board(widget):
    return BoardPicture(drawn(widget._view["picture"]))


def seated(dice, position=None, opponent="baseline", **options):
    """A widget whose person has these dice to play."""
    widget = scripta.play(opponent, position=position, seed=1, **options)
    widget.game.roll(dice)
    widget._follow_game()
    return widget


def endings(widget):
    """Every board on which the turn can be ended, found by trying each click that is offered."""
    sitting = widget._sitting
    found = {sitting.so_far.position} if sitting.may_end_turn else set()
    for source in sitting.sources():
        sitting.put_down()
        sitting.click(source)
        targets = [(to, n) for to, ways in sitting.targets().items() for n in range(len(ways))]
        for target in targets:
            sitting.put_down()
            sitting.click(source)
            sitting.click(*target)
            found |= endings(widget)
            sitting.take_back()
    return found


def test_a_replay_shows_each_turn_of_the_game_as_it_was():
    game = lcr.Game(3).play("LR.CCR")
    replay = game.replay()
    game.undo()
    assert "Start: Player 1 rolls next" in Picture(drawn(replay._picture)).words
    replay.turn = 2
    assert "Turn 2: Player 2 rolled" in Picture(drawn(replay._picture)).words
    with pytest.raises(ValueError, match="from 0 to 2, not 3"):
        replay.turn = 3


def test_a_scripta_replay_keeps_the_first_players_view_to_the_win():
    game = made("scripta.Game")
    replay = game.replay()
    for replay.turn in (1, 2, len(game.history)):
        turn = game.history[replay.turn - 1]
        after = turn.move.next_position if turn.player else turn.move.after
        assert BoardPicture(drawn(replay._picture)).markers() == markers_of(after)
    assert ", and won." in replay._picture["alternative"]


@pytest.mark.parametrize("exact_finish", [False, True])
@pytest.mark.parametrize("dice", [(1, 2, 3), (3, 4, 5), (2, 2, 4), (6, 6, 6)])
@pytest.mark.parametrize(
    "position",
    [
        scripta.Position({3: 1, 8: 2}, {5: 1, 6: 1, 10: 2, 11: 2}),
        scripta.Position({20: 1, 23: 2, 24: 1}, {21: 1, 22: 2}, finished=11),
        scripta.Position({}, {1: 2, 2: 2, 4: 2, 5: 2, 6: 2}),
        scripta.Position({7: 1}, {1: 2, 2: 2, 6: 2, 10: 2}, finished=13),
    ],
)
def test_clicks_reach_every_legal_move_and_no_other(position, dice, exact_finish):
    rules = scripta.Rules(exact_finish=exact_finish)
    moves = position.moves(dice, rules=rules)
    assert endings(seated(dice, position, rules=rules)) == {move.after for move in moves}


def test_targets_are_the_open_squares_with_their_dice():
    widget = seated((1, 2, 3), scripta.Position({}, {2: 2, 5: 1}))
    assert [(spot["role"], spot["label"]) for spot in widget._view["spots"]] == [
        ("selected", "Move from HOME-1"),
        ("target", "Move to 1 by 1"),
        ("target", "Move to 3 by 3"),
        ("target", "Move to 4 by 1+3"),
        ("target", "Hit on 5 by 2+3"),
        ("target", "Move to 6 by 1+2+3"),
    ]


def labels(widget):
    return [spot["label"] for spot in widget._view["spots"] if spot["role"] == "target"]


def test_a_label_never_shows_a_die_that_is_used():
    widget = seated((1, 2, 3))
    click(widget, 3, 0)
    assert labels(widget) == ["Move to 1 by 1", "Move to 2 by 2", "Move to 3 by 1+2"]


@pytest.mark.parametrize("seed", range(3))
def test_every_click_spends_just_the_dice_on_its_label(seed):
    position = scripta.Position({17: 1, 19: 2, 22: 2, 24: 2}, {20: 1, 21: 2}, finished=8)
    widget, rng = scripta.play("random", position=position, seed=seed), Random(seed)
    while not widget.game.over:
        unused, offered = Counter(widget._sitting.so_far.unused), widget._view["spots"]
        assert widget._view["may_go_on"] == (not offered)
        if not offered:
            send(widget, "go_on")
            continue
        spot = rng.choice(offered + widget._view["other_ways"])
        send(widget, "click", square=spot["square"], way=spot.get("way", 0))
        spent = unused - Counter(widget._sitting.so_far.unused)
        assert "+".join(map(str, sorted(spent.elements()))) == spot["label"].partition(" by ")[
            2
        ].removesuffix(", and win")


def test_a_won_game_is_not_thrown_away_and_the_winning_step_says_so():
    position = scripta.Position({23: 2}, {2: 2}, finished=13, their_finished=13)
    widget = seated((2, 5, 5), position)
    assert labels(widget) == ["Move to HOME-2 by 2"]
    assert [way["label"] for way in widget._view["other_ways"]] == ["Move to HOME-2 by 2+5+5"]
    click(widget, 25)
    send(widget, "go_on")
    assert (widget.game.history, labels(widget)) == ((), ["Move to HOME-2 by 5, and win"])
    click(widget, 25)
    assert widget._view["prompt"].startswith("That step wins the game")


def test_a_finished_game_can_be_reviewed_until_it_changes():
    widget = seated((1, 1, 1), scripta.Position({24: 1}, finished=14))
    send(widget, "toggle_review")
    assert not (widget._view["may_review"])
    assert not (widget._review)
    click(widget, 25)
    send(widget, "go_on")
    assert widget._view["may_review"]
    send(widget, "toggle_review")
    assert widget._review == widget.game.review()._repr_html_()
    assert widget._picture["alternative"].startswith("Turn 1")
    widget._turn = 0
    assert widget._picture["alternative"].startswith("Before the first roll")
    widget.game.undo()
    widget._follow_game()
    assert not (widget._view["may_review"])
    assert not (widget._review)


def test_a_click_that_is_not_offered_changes_nothing():
    widget = seated((1, 2, 3), scripta.Position({}, {2: 2}))
    before = widget._view
    click(widget, 2, 7, 99)
    for action in ("go_on", "take_back", "close"):
        send(widget, action)
    send(widget, "try_hint", rank=0)
    assert widget._view == before
    assert widget.game.history == ()


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("way", ["click", "put_down"])
def test_the_only_marker_that_can_move_is_picked_up_and_can_be_put_down(first, way):
    widget, home = seated((1, 2, 3), first=first), 0 if first else 25
    assert spots(widget, "selected") == [home]
    send(widget, way, square=home)
    assert [(spot["square"], spot["role"]) for spot in widget._view["spots"]] == [(home, "source")]
    assert widget._view["prompt"] == "Pick a marker to move."
    click(widget, home)
    assert len(spots(widget, "target")) > 3


def test_a_click_from_a_page_that_is_behind_moves_nothing():
    widget = seated((2, 2, 2), scripta.Position({}, {4: 2, 6: 2}))
    seen = widget._view["scene"]
    for _ in range(3):
        send(widget, "click", square=2, seen=seen)
    assert (board(widget).steps(), widget._answers) == ([(0, 2)], 3)
    for _ in range(2):
        send(widget, "click", square=2, seen=widget._view["scene"])
    send(widget, "go_on", seen=seen)
    assert widget.game.history == ()
    send(widget, "go_on", seen=widget._view["scene"])
    assert str(widget.game.history[0].move) == "0/2 0/2 0/2"


def dice_marks(picture):
    """How many dice are struck through, and how many are ticked."""
    paths = [path.get("d") for path in picture.all("path")]
    on_dice = [d for d in paths if point(d[1:])[1] < 50]
    return sum(" L" in d for d in on_dice), sum(" l" in d for d in on_dice)


def test_a_die_is_struck_through_only_if_it_goes_unused_on_the_board_as_in_a_replay():
    widget = seated((1, 2, 6), scripta.Position({10: 1}, {16: 2, 17: 2, 19: 2}, finished=14))
    click(widget, 11)
    assert dice_marks(board(widget)) == (0, 1)
    assert "Used so far: 1." in board(widget).alternative
    click(widget, 13)
    assert dice_marks(board(widget)) == (1, 2)
    assert "Not used: 6." in board(widget).alternative
    send(widget, "go_on")
    replay = widget.game.replay()
    replay.turn = 1
    assert dice_marks(Picture(replay)) == (1, 0)
    assert "Not used: 6." in Picture(replay).alternative


@pytest.mark.parametrize(
    ("position", "dice", "sources", "spent"),
    [
        (scripta.Position({22: 2, 23: 1}, finished=12), (2, 3, 4), (23, 22), [(2, 4), (3,)]),
        (scripta.Position({9: 1}, {11: 2}), (1, 2, 3), (0, 9), [(1, 2), (3,)]),
    ],
)
def test_the_game_records_the_dice_that_were_clicked_and_keeps_them_when_saved(
    position, dice, sources, spent, tmp_path
):
    widget = seated(dice, position)
    sitting = widget._sitting
    for source, step_dice in zip(sources, spent, strict=True):
        offers = (offer.step for offer in sitting._offers() if offer.step.source == source)
        sitting._take(next(step for step in offers if step.dice == step_dice))
    send(widget, "go_on")
    widget.game.save(tmp_path / "game.json")
    saved = scripta.Game.load(tmp_path / "game.json"), pickle.loads(pickle.dumps(widget.game))
    for game in (widget.game, *saved):
        assert [step.dice for step in game.history[0].move.steps] == spent

    text = (tmp_path / "game.json").read_text()
    (tmp_path / "game.json").write_text(text.replace("[3]]", "[5]]"))
    with pytest.raises(RuleError, match=r"turn 1: .* can't spend those dice"):
        scripta.Game.load(tmp_path / "game.json")


def test_a_boards_replay_and_review_know_the_players():
    widget = seated((1, 1, 1), scripta.Position({24: 1}, finished=14))
    widget.game.names = ("Ada", NAME)
    click(widget, 25)
    send(widget, "go_on")
    send(widget, "toggle_review")
    replay = widget.game.replay()
    replay.turn = 1
    assert replay._picture["alternative"].startswith("Turn 1: Ada played")
    assert widget._picture["alternative"].startswith("Turn 1, Ada: the best move")
    assert "Ada won" in Page(widget._review).text
    for shown in (replay._picture["alternative"], widget._picture["alternative"], widget._review):
        assert "Player 1" not in shown
        assert "Player 2" not in shown
    assert "script" not in [element for element, _ in Page(widget._review).elements]


def test_a_blocked_roll_is_a_pass():
    widget = seated((2, 2, 2), scripta.Position({}, {2: 2, 4: 2, 6: 2}))
    assert (widget._view["go_on"], widget._view["spots"]) == ("Pass", [])
    send(widget, "go_on")
    assert str(widget.game.history[0].move) == "pass"


def test_a_person_who_plays_second_runs_from_home_2():
    widget = seated((1, 1, 2), first=False)
    assert spots(widget, "selected") == [25]
    dice = ", ".join(map(str, widget.game.history[0].dice))
    assert widget._view["news"].startswith(
        f"You play the light markers, from HOME-2 to HOME-1.\nbaseline rolled {dice}: HOME-1→"
    )
    click(widget, 21)
    assert board(widget).steps() == [(25, 21)]
    send(widget, "go_on")
    assert str(widget.game.history[1].move) == "0/4"


def test_hints_are_the_analysis_and_can_be_tried_and_taken_back():
    widget = seated((3, 4, 5), made("scripta.Position"))
    best = made("scripta.Analysis")[:5]
    send(widget, "toggle_hints")
    assert [hint["chance"] for hint in widget._view["hints"]] == [f"{p:.1%}" for _, p in best]
    click(widget, 0, 3)
    send(widget, "try_hint", rank=1)
    assert board(widget).markers() == markers_of(best[1].move.after)
    for _ in best[1].move.steps:
        send(widget, "take_back")
    assert board(widget).markers() == markers_of(made("scripta.Position"))


@pytest.mark.parametrize("first", [True, False])
def test_clicking_at_random_plays_a_whole_game_as_it_is_drawn(first):
    widget, rng = scripta.play("acsl", first=first, seed=2), Random(2)
    while not widget.game.over:
        if widget._view["may_go_on"]:
            shown, number = board(widget).markers(), len(widget.game.history)
            send(widget, "go_on")
            move = widget.game.history[number].move
            assert shown == markers_of(move.after if first else move.next_position)
        else:
            click(widget, rng.choice(spots(widget, "target") or spots(widget, "source")))
    assert "won after" in widget._view["prompt"]


def test_a_won_game_offers_nothing_more():
    widget = seated((1, 1, 1), scripta.Position({24: 1}, finished=14))
    click(widget, 25)
    send(widget, "go_on")
    view = widget._view
    assert (widget.game.winner, view["prompt"]) == (0, "You have won after 1 turn.")
    assert not any(view[key] for key in ("spots", "may_go_on", "may_hint", "may_take_back"))


def test_a_click_on_a_board_that_python_has_changed_is_not_played():
    widget = seated((1, 2, 3))
    click(widget, 6)
    widget.game.play("0/1 0/5")
    send(widget, "go_on")
    assert [str(turn.move) for turn in widget.game.history] == ["0/1 0/5"]
    assert widget._view["go_on"] == "Let baseline play"
    send(widget, "go_on")
    assert (len(widget.game.history), widget._view["go_on"]) == (2, "End turn")


def test_an_opponents_error_is_shown_and_the_game_can_go_on():
    errors = [KeyError("oops")]

    def opponent(turn):
        if errors:
            raise errors.pop()
        return turn.moves[0]

    opponent.__name__ = opponent.__qualname__ = NAME
    widget = seated((1, 2, 3), opponent=opponent)
    click(widget, 6)
    with pytest.raises(KeyError):
        send(widget, "go_on")
    assert widget._view["prompt"] == "KeyError: 'oops'"
    assert any(words.startswith("<script>") for words in board(widget).words)
    send(widget, "go_on")
    assert len(widget.game.history) == 2
