import copy
import pickle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fritillus import InputError, RuleError, lcr
from tests.contest import plain_lcr

rolls = st.text("LCR...", max_size=80)
rules = st.builds(lcr.Rules, max_dice=st.integers(1, 6))


@st.composite
def states(draw):
    chips = draw(st.lists(st.integers(0, 7), min_size=1, max_size=8).filter(any))
    seat = draw(st.integers(0, len(chips) - 1))
    return lcr.State(chips, center=draw(st.integers(0, 9)), next_player=seat)


@given(states(), rules, rolls)
def test_any_start_plays_as_the_plain_game_does(start, rules, rolls):
    game = lcr.Game(start, rules=rules).play(rolls)
    chips, center, seat, turns = plain_lcr.play(
        start.chips,
        rolls,
        center=start.center,
        seat=start.next_player or 0,
        max_dice=rules.max_dice,
    )
    assert (game.chips, game.center, game.next_player) == (tuple(chips), center, seat)
    assert game.winner == (chips.index(max(chips)) if seat is None else None)
    assert [(turn.player, turn.dice) for turn in game.history] == turns
    assert "".join(dice for _, dice in turns) + game.unused == rolls


@given(states(), rules, rolls)
def test_turns_join_up_and_conserve_chips(start, rules, rolls):
    game = lcr.Game(start, rules=rules).play(rolls)
    state = start
    for turn in game.history:
        assert turn.before == state
        state = turn.after
        assert sum(state.chips) + state.center == sum(start.chips) + start.center
    assert state == game.state


@given(states(), rules, rolls)
def test_undo_restores_each_state(start, rules, rolls):
    game = lcr.Game(start, rules=rules).play(rolls)
    for turn in reversed(game.history):
        assert game.undo() == turn
        assert game.state == turn.before
    assert (game.state, game.history) == (start, ())


@given(states(), rules, rolls)
def test_stepping_gives_the_same_turns_as_playing(start, rules, rolls):
    history = lcr.Game(start, rules=rules).play(rolls).history
    game = lcr.Game(start, rules=rules)
    assert tuple(game.step(turn.dice) for turn in history) == history


@given(states(), rules, rolls)
def test_a_copy_made_mid_game_goes_its_own_way(start, rules, rolls):
    game = lcr.Game(start, rules=rules).play(rolls)
    kept = (game.state, game.history, game.unused, game.rules)
    for twin in (copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (twin.state, twin.history, twin.unused, twin.rules) == kept
        assert twin.play_random(seed=1).winner is not None
    assert (game.state, game.history, game.unused, game.rules) == kept


@pytest.mark.parametrize("die", ["LCR...", "LCRW.."])
@pytest.mark.parametrize("seed", range(20))
def test_rolls_fed_in_parts_play_as_one_string(die, seed):
    rng, rules = Random(seed), lcr.Rules(die=die)
    parts = ["".join(rng.choices(die, k=rng.randint(0, 4))) for _ in range(rng.randint(1, 50))]
    whole, fed = lcr.Game(3, rules=rules).play("".join(parts)), lcr.Game(3, rules=rules)
    for part in parts:
        fed = copy.copy(fed.play(part))
    assert (fed.history, fed.state, fed.unused) == (whole.history, whole.state, whole.unused)


def test_a_refused_roll_is_counted_in_its_own_call_and_keeps_those_that_wait():
    game = lcr.Game(3, rules=lcr.Rules(die="LC.")).play("LL")
    with pytest.raises(RuleError, match="roll 2 is 'R'"):
        game.play(".R")
    assert (game.unused, game.play("C").history[0].dice) == ("LL", "LLC")


@pytest.mark.parametrize("take", ["poorest", ["richest", "random", "richest"], min])
@pytest.mark.parametrize(
    "call",
    [
        lambda take: lcr.odds(3, take=take),
        lambda take: lcr.simulate(3, 10, take=take),
        lambda take: lcr.Game(3, take=take),
        lambda take: lcr.Game(3).odds(take=take),
        lambda take: lcr.Game(3).odds_history(take=take),
    ],
)
def test_a_way_to_take_is_refused_if_the_die_has_no_w(call, take):
    with pytest.raises(RuleError, match="needs a die with a W"):
        call(take)


def test_a_seed_fixes_a_random_game():
    game = lcr.Game(3).play_random(seed=7)
    assert (
        "".join(turn.dice for turn in game.history) == "....C.C....LR.L.CCR.CL.L..LR.C.R.L.L....C.R"
    )


def test_a_drawn_seed_is_recorded():
    first, second = lcr.Game(6).play_random(), lcr.Game(6).play_random()
    assert first.seed != second.seed
    assert lcr.Game(6).play_random(seed=first.seed).history == first.history


def test_a_long_random_game_follows_the_house_die():
    game = lcr.Game(3, rules=lcr.Rules(chips=6000, die="LLLC")).play_random(seed=3)
    dice = "".join(turn.dice for turn in game.history)
    assert len(game.history) > 10_000
    assert set(dice) == {"L", "C"}
    assert dice.count("C") / len(dice) == pytest.approx(0.25, abs=0.01)


def test_an_endless_random_game_is_refused():
    game = lcr.Game(100, rules=lcr.Rules(chips=1_000_000, max_dice=1))
    with pytest.raises(RuleError, match="limit of 10000000 recorded turns"):
        game.play_random(seed=0)
    assert (game.history, game.seed) == ((), None)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda game: game.step("LC"), RuleError, "Player 2 must roll 3 dice, not 2"),
        (lambda game: game.step("LC.."), RuleError, "Player 2 must roll 3 dice, not 4"),
        (lambda game: game.step("..R"), RuleError, "roll 3 is 'R', which the die 'LC.' doesn't"),
        (lambda game: game.play("LLL..R"), RuleError, "roll 6 is 'R'"),
        (lambda game: game.play("LLL\n.X"), InputError, "line 2, column 2: found 'X'"),
        (lambda game: game.play(["L"]), TypeError, "string of faces"),
        (lambda game: game.play_random(seed=-1), RuleError, "seed"),
    ],
)
def test_a_failed_call_changes_nothing(call, error, message):
    game = lcr.Game(3, rules=lcr.Rules(die="LC.")).play("LC.L")
    saved = pickle.dumps(game)
    with pytest.raises(error, match=message):
        call(game)
    assert pickle.dumps(game) == saved


def test_there_is_no_turn_after_a_win_or_before_the_start():
    with pytest.raises(RuleError, match="Player 3 has already won"):
        lcr.Game(3).play("CCCCCC").step("...")
    with pytest.raises(RuleError, match="no turn to undo"):
        lcr.Game(3).undo()


def test_the_trace_tells_of_skips_and_rolls_left_over():
    assert lcr.Game(lcr.State([1, 0, 0, 2, 1])).play("RL").explain().splitlines() == [
        "Start: chips 1 0 0 2 1, center 0",
        "Turn 1: Player 1 (1 chip) rolls 'R', passes 1 to Player 5 -> chips 0 0 0 2 2, center 0"
        " (Players 2, 3 have no chips and are skipped)",
        "Player 4 is next and needs 2 dice, so 'L' is ignored.",
    ]
    ending = lcr.Game(2).play("CCCL.").explain().splitlines()[-1]
    assert ending == "Player 2 has won, so the rolls 'L.' are not used."


@pytest.mark.parametrize(
    "change", [lambda g: g.play_random(seed=1), lambda g: g.step("..."), lambda g: g.undo()]
)
def test_left_over_rolls_are_forgotten_once_the_game_moves_on(change):
    game = lcr.Game(3).play("LLLCR")
    with pytest.raises(RuleError):
        game.step(".")
    assert "'CR'" in game.explain()
    change(game)
    assert game.unused == ""
    assert game.explain().splitlines()[-1].endswith(("has won.", "is next."))
