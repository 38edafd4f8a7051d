import copy
import pickle
from collections import Counter
from itertools import permutations, product
from random import Random

import pytest
from scipy.stats import chisquare

from fritillus import InputError, RuleError
from fritillus.scripta import Game, Position, Rules, strategy
from tests.scripta import plain_game as plain

CROWDED = Position({4: 5, 8: 1, 23: 1}, {9: 2, 13: 1}, finished=1)


def rolled(position, dice, rules=None):
    game = Game(position, rules=rules, seed=0)
    game.roll(dice)
    return game


def play_out(game, turns=10_000):
    choose = strategy("random")
    while not game.over and len(game.history) < turns:
        game.play(choose(game.roll()))
    return game


def state(game):
    return game.position, game.player, game.turn, game.history, game.rules, game.seed


def test_every_moves_text_plays_that_move():
    for turn in plain.random_turns(Random(1), 60):
        game = rolled(turn.position, turn.dice, turn.rules)
        for move in turn.moves:
            game.play(str(move))
            assert game.position == move.next_position
            assert str(game.undo().move) == str(move)


def plain_outcome(board, dice, hops, exact):
    """The board that steps without named dice leave, or None if they are no whole legal move."""
    onward = list(plain.steps(board, dice, exact))
    if not hops:
        return None if onward else board
    ends = (plain_outcome(s[2], s[3], hops[1:], exact) for s in onward if s[:2] == hops[0])
    return next(filter(None, ends), None)


def test_steps_are_accepted_in_exactly_the_legal_orders():
    rng, verdicts = Random(2), Counter()
    for turn in plain.random_turns(rng, 150):
        hops = [(step.source, step.target) for step in rng.choice(turn.moves).steps]
        hops += [(source := rng.randrange(25), min(source + rng.randint(1, 9), 25))]
        for attempt in (p for size in range(4) for p in permutations(hops, size)):
            board, exact = plain.board_of(turn.position), turn.rules.exact_finish
            game = rolled(turn.position, turn.dice, turn.rules)
            try:
                game.play(" ".join(f"{s}/{t}" for s, t in attempt) or "pass")
                outcome = plain.board_of(game.position.flipped())
            except RuleError:
                outcome = None
            assert outcome == plain_outcome(board, turn.dice, attempt, exact), (turn, attempt)
            verdicts[outcome is None] += 1
    assert min(verdicts[True], verdicts[False]) > 200


@pytest.mark.parametrize(
    "text", ["8/13* 13/16 0/4", "8/13*/16 0/4", "8/13/16, 0/4", " 0/4\t8/13*,13/16\n"]
)
def test_other_ways_to_write_a_move(text):
    game = rolled(Position({8: 1}, {13: 1}), (3, 4, 5))
    game.play(text)
    assert game.position.flipped() == Position({4: 1, 16: 1})


def test_later_steps_decide_which_dice_an_earlier_one_took():
    game = rolled(Position(), (1, 2, 3))
    game.play("0/3 0/1 0/2")
    assert [step.dice for step in game.history[0].move.steps] == [(3,), (1,), (2,)]


def test_a_full_square_opens_when_a_marker_leaves_it():
    game = rolled(CROWDED, (3, 4, 5))
    game.play("4/7 0/4 0/5")
    assert game.history[0].move.after.mine[4] == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0/3 6/10 0/5", r"step 2 \(6/10\), the mover has no marker on square 6"),
        ("0/4 4/7 0/5", r"step 1 \(0/4\), square 4 already holds 5 markers"),
        ("0/3 0/9", r"step 2 \(0/9\), square 9 is blocked by 2 opposing markers"),
        ("0/6", r"step 1 \(0/6\), the unused dice, \[3, 4, 5\], don't make 6"),
        ("0/3 0/3", r"step 2 \(0/3\), the unused dice, \[4, 5\], don't make 3"),
        ("0/12 0/3", r"step 2 \(0/3\), every die is used"),
        ("8/5", "moves only forward"),
        ("25/25", "a finished marker never moves again"),
        ("0/3* 4/8 0/5", "no marker to hit on square 3"),
        ("0/3 4/8", "must go on while a step is legal, such as 0/5"),
        ("pass", "can't play pass with 3-4-5: the player must go on"),
        ("23/25 0/3 4/8", "with exact_finish, a step may not pass the far home"),
    ],
)
def test_an_illegal_move_names_the_step_and_the_rule_and_changes_nothing(text, message):
    game = rolled(CROWDED, (3, 4, 5), Rules(exact_finish=True))
    before = state(game)
    with pytest.raises(RuleError, match=message):
        game.play(text)
    assert state(game) == before


@pytest.mark.parametrize(
    ("text", "column"),
    [("", 1), ("0-3", 2), ("0/3 x", 5), ("0/26", 3), ("0/", 3), ("0/3*0/4", 5), ("0/3 " * 99, 35)],
)
def test_unreadable_text_is_placed(text, column):
    with pytest.raises(InputError) as raised:
        rolled(Position(), (3, 4, 5)).play(text)
    assert (raised.value.line, raised.value.column) == (1, column)


def test_a_move_object_must_fit_the_turn():
    game = rolled(Position(), (3, 4, 5))
    with pytest.raises(RuleError, match="another position"):
        game.play(Position({20: 1}).moves((3, 4, 5))[0])
    with pytest.raises(RuleError, match="don't make 6"):
        game.play(Position().moves((6, 6, 6))[0])
    with pytest.raises(TypeError, match="a Move or its text, not int"):
        game.play(0)
    game.play(Position().moves((5, 4, 3))[0])
    assert game.player == 1


def test_the_phases_of_a_turn():
    game = Game(seed=1)
    assert game.turn is None
    with pytest.raises(RuleError, match="not been rolled"):
        game.play("pass")
    with pytest.raises(RuleError, match="no move to undo"):
        game.undo()
    assert game.roll() == game.roll() == game.turn
    assert game.roll((6, 1, 1)).dice == game.roll().dice == (6, 1, 1)


def test_the_first_to_bring_all_fifteen_in_wins():
    game = play_out(Game(seed=2))
    assert (game.position.their_finished, game.winner) == (15, game.history[-1].player)
    assert [turn.player for turn in game.history[:3]] == [0, 1, 0]
    assert repr(game) == f"<Game: Player {game.winner + 1} won after {len(game.history)} turns>"
    for call in (game.roll, lambda: game.play("pass")):
        with pytest.raises(RuleError, match="the game is over"):
            call()
    game.undo()
    assert (game.winner, game.over) == (None, False)


def test_a_game_that_starts_won():
    assert Game(Position(finished=15)).winner == 0
    assert Game(Position(their_finished=15)).winner == 1


def test_a_game_that_reaches_max_turns_is_unfinished():
    game = play_out(Game(rules=Rules(max_turns=5)))
    assert (game.over, game.winner, len(game.history)) == (True, None, 5)


def test_undoing_changes_no_dice():
    game = play_out(Game(seed=3), 20)
    history = game.history
    assert [game.undo() for _ in history] == list(reversed(history))
    assert (game.position, game.turn.dice) == (Position(), history[0].dice)
    assert play_out(game, 20).history == history


def test_the_seeded_dice_are_pinned():
    assert [turn.dice for turn in play_out(Game(seed=1), 3).history] == [
        (2, 2, 3),
        (6, 2, 1),
        (5, 4, 3),
    ]


def test_a_drawn_seed_is_recorded():
    game = play_out(Game(), 10)
    assert play_out(Game(seed=game.seed), 10).history == game.history
    assert Game().seed != game.seed


def test_the_dice_are_fair():
    rolls = Counter(t.dice for seed in range(60) for t in play_out(Game(seed=seed)).history)
    assert chisquare([rolls[dice] for dice in product(range(1, 7), repeat=3)]).pvalue > 0.001


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_goes_on_alone_with_the_same_dice(clone):
    game = play_out(Game(CROWDED, rules=Rules(exact_finish=True), seed=4), 9)
    game.roll((1, 1, 2))
    before, other = state(game), clone(game)
    assert state(other) == before
    play_out(other, 30)
    assert state(game) == before
    assert state(play_out(game, 30)) == state(other)
