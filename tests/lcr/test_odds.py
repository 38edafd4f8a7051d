import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, example, given, settings

from fritillus import RuleError, lcr
from tests.lcr import plain_chain, tables

# From an independent solver: chances to twelve decimals, and turns to eight.
REFERENCE = [
    ([0.382074917290, 0.617925082710], 5.80988625),
    ([0.306843014247, 0.328018729743, 0.365138256010], 17.51588601),
    ([0.239257846361, 0.243180365793, 0.255345072070, 0.262216715775], 28.94542568),
    ([0.193706527740, 0.193808158892, 0.199938050774, 0.206321769573, 0.206225493020], 39.70200971),
]


def largest_error(computed, exact):
    return max(abs(Fraction(value) - truth) for value, truth in zip(computed, exact, strict=True))


@pytest.mark.parametrize(("chances", "turns"), REFERENCE)
def test_the_standard_game_has_the_reference_odds(chances, turns):
    odds = lcr.odds(len(chances))
    assert odds.win_probability == pytest.approx(chances, rel=0, abs=odds.error + 1e-12)
    assert odds.expected_turns == pytest.approx(turns, rel=0, abs=1e-8)
    assert 0 < odds.expectation_error <= odds.error <= 1e-9


@settings(max_examples=40)
@given(tables.states(3, 5) | tables.states(6, 2), tables.rules(most_dice=4, most_faces=7))
@example(lcr.State([1, 0, 1, 1], next_player=2), lcr.Rules(die="LLRC"))
@example(lcr.State([6, 3]), lcr.Rules(max_dice=5))
@example(lcr.State([2, 2]), lcr.Rules(die="C" + "L" * 30 + "." * 69))
@example(lcr.State([2, 1, 0], center=999_999_990), lcr.Rules())
def test_the_error_bounds_hold_against_exact_fractions(state, rules):
    wins, *expectations = plain_chain.odds(state, rules)
    odds, history = lcr.odds(state, rules=rules), lcr.Game(state, rules=rules).odds_history()
    assert largest_error(odds.win_probability, wins) <= odds.error <= 1e-9
    assert largest_error(history.win_probability[0], wins) <= history.error <= 1e-9
    computed = odds.expected_turns, odds.expected_center
    assert largest_error(computed, expectations) <= odds.expectation_error
    assert odds.error >= min(odds.expectation_error, 1e-9)


def in_least_memory(state, **options):
    """With many seats and few chips, that takes the solver for nine and ten players."""
    with pytest.raises(RuleError) as refusal:
        lcr.odds(state, max_memory=1, **options)
    amount, unit = re.search(r"need (\S+) (\w+)", str(refusal.value)).groups()
    needed = float(amount) * 1024 ** ["B", "KiB", "MiB"].index(unit)
    with pytest.raises(RuleError, match="limit"):
        # It holds a layer for each seat, so the other solver can't have been chosen.
        lcr.Game(state, rules=options["rules"]).odds_history(max_memory=int(needed) + 1)
    return lcr.odds(state, max_memory=int(needed) + 1, **options)


@settings(max_examples=25)
@given(tables.states(3, 5) | tables.states(6, 2), tables.rules(most_dice=4, most_faces=7))
@example(lcr.State([1, 0, 1, 1], next_player=2), lcr.Rules(die="LLRC"))
@example(lcr.State([2, 2]), lcr.Rules(die="C" + "L" * 30 + "." * 69))
def test_the_bounds_of_the_sweep_by_turn_hold_against_exact_fractions(state, rules):
    assume(rules.max_dice > 1)
    wins, *expectations = plain_chain.odds(state, rules)
    odds = in_least_memory(state, rules=rules)
    assert largest_error(odds.win_probability, wins) <= odds.error <= 1e-9
    computed = odds.expected_turns, odds.expected_center
    assert largest_error(computed, expectations) <= odds.expectation_error


def test_the_two_sweeps_agree_on_a_table_of_many_tiles_whatever_the_threads():
    state = lcr.State([2, 0, 1, 3, 1, 0, 1, 1, 0, 2], next_player=3)
    rules = lcr.Rules(max_dice=4, die="LLCCCR.")
    by_turn, by_layer = in_least_memory(state, rules=rules, threads=1), lcr.odds(state, rules=rules)
    assert by_turn == in_least_memory(state, rules=rules, threads=3)
    error = by_turn.error + by_layer.error
    assert by_turn.win_probability == pytest.approx(by_layer.win_probability, rel=0, abs=error)
    assert by_turn.expected_turns == pytest.approx(by_layer.expected_turns, rel=0, abs=error)


@settings(max_examples=30)
@given(tables.states(7, 10), tables.rules(most_dice=4, most_faces=7))
def test_odds_are_the_average_of_the_odds_after_a_turn(state, rules):
    expected = np.zeros(len(state.chips) + 2)
    turns = plain_chain.turns_from(state.chips, state.next_player, rules.max_dice, rules.die)
    for (chips, seat), chance in turns.items():
        center = state.center + sum(state.chips) - sum(chips)
        after = lcr.odds(lcr.State(chips, center=center, next_player=seat or 0), rules=rules)
        figures = [*after.win_probability, after.expected_turns + 1, after.expected_center]
        expected += float(chance) * np.array(figures)
    odds = lcr.odds(state, rules=rules)
    figures = [*odds.win_probability, odds.expected_turns, odds.expected_center]
    assert figures == pytest.approx(expected, rel=0, abs=2e-9)


def test_a_long_game_keeps_its_chances_exact_and_says_how_exact_its_length_is():
    # One die that shows only C: the players drop a chip each in turn, and the first runs out.
    odds = lcr.odds(2, rules=lcr.Rules(chips=600, max_dice=1, die="C"))
    assert (odds.win_probability.tolist(), odds.expected_turns) == ([0, 1], 1199)
    assert odds.error <= 1e-9 < odds.expectation_error < 1e-6


@pytest.mark.parametrize("state", [lcr.State([7]), lcr.State([0] * 99 + [10**8], center=4)])
def test_a_won_game_is_certain_whatever_its_size(state):
    odds = lcr.odds(state, max_memory=1)
    assert odds.win_probability.tolist() == [chips > 0 for chips in state.chips]
    assert (odds.expected_turns, odds.expected_center, odds.error) == (0, state.center, 0)


def test_a_hundred_players_with_few_chips_are_solved():
    state = lcr.State([1] + [0] * 49 + [1] + [0] * 49)
    odds = lcr.odds(state, rules=lcr.Rules(die="C."))
    assert odds.win_probability[[0, 50]] == pytest.approx([1 / 3, 2 / 3], abs=odds.error)


def test_threads_do_not_change_a_bit_and_the_two_solvers_agree():
    # Large enough that the top layers are shared between threads.
    game = lcr.Game(lcr.State([3, 3, 3, 3, 3, 2]), rules=lcr.Rules(die="LLCCR."))
    odds, history = game.odds(threads=1), game.odds_history(threads=1)
    assert (odds, history) == (game.odds(threads=3), game.odds_history(threads=3))
    assert np.abs(odds.win_probability - history.win_probability[0]).max() <= 2e-9


@settings(max_examples=15)
@given(tables.states(6, 9), tables.rules(most_dice=8, most_faces=6))
def test_the_history_has_the_odds_of_every_state_of_the_game(state, rules):
    game = lcr.Game(state, rules=rules).play_random(seed=1)
    history = game.odds_history()
    states = [state, *(turn.after for turn in game.history)]
    for row, after in zip(history.win_probability, states, strict=True):
        odds = lcr.odds(after, rules=rules)
        assert np.abs(row - odds.win_probability).max() <= history.error + odds.error
    assert history.win_probability[-1].tolist() == [chips > 0 for chips in game.chips]


def test_a_game_gives_odds_from_where_it_stands_under_its_own_rules():
    rules = lcr.Rules(chips=2, die="LC")
    game = lcr.Game(3, rules=rules).play("LC")
    assert game.odds() == lcr.odds(lcr.State([0, 3, 2], center=1), rules=rules)
    assert lcr.Game(1).odds_history().win_probability.tolist() == [[1]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lcr.odds(10), r"10 players with 30 chips .* 11\.\d GiB .* [12] GiB; use simulate"),
        (lambda: lcr.odds(9, max_memory=2**30), r"9 players with 27 chips .* 1\.\d GiB"),
        (lambda: lcr.Game(9).odds_history(), r"4\.\d GiB .* [12] GiB; use simulate"),
        (lambda: lcr.odds(100), r"need \d\.\de\d\d bytes"),
        (lambda: lcr.odds(100, rules=lcr.Rules(chips=10**6)), "need over 1e308 bytes"),
        (lambda: lcr.odds(5, max_memory=1024), "limit is 1 KiB"),
        (lambda: lcr.Game(5).odds(max_memory=1024), "limit is 1 KiB"),
        (lambda: lcr.Game(5).odds_history(max_memory=1024), "limit is 1 KiB"),
        (lambda: lcr.odds(14, max_memory=2**62), "more than can be allocated; use simulate"),
        (lambda: lcr.odds(2, rules=lcr.Rules(chips=10**6)), "too long .* 1e-9; use simulate"),
        (lambda: lcr.odds(3, max_memory=0), "max_memory must be at least 1 byte, not 0"),
        (lambda: lcr.odds(0), "1 to 100 players, not 0"),
        (lambda: lcr.odds(3, threads=0), "threads must be"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_the_reason(call, message):
    with pytest.raises(RuleError, match=message):
        call()


@pytest.mark.parametrize("players", range(2, 8))
def test_the_manuals_table_is_what_the_solver_gives(players):
    odds = lcr.odds(players)
    chances = [f" {chance:.6f} " for chance in odds.win_probability] + [" "] * (10 - players)
    means = f" {odds.expected_turns:.3f} | {odds.expected_center:.3f} "
    page = Path(__file__).parents[2] / "docs" / "lcr-odds.md"
    assert f"| {players} |{'|'.join(chances)}|{means}|" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize("players", [8, 9, 10])
def test_the_manuals_largest_rows_agree_with_simulation(players):
    page = (Path(__file__).parents[2] / "docs" / "lcr-odds.md").read_text(encoding="utf-8")
    row = re.search(rf"^\| {players} \|(.*)", page, re.MULTILINE)[1]
    *chances, turns, _ = map(float, row.replace("|", " ").split())
    result = lcr.simulate(players, 4_000_000, seed=1)
    # About five standard errors.
    assert result.win_rate == pytest.approx(chances, abs=8e-4)
    assert result.mean_turns == pytest.approx(turns, abs=0.05)
