from dataclasses import replace

from fritillus import grading, lcr, scripta
from fritillus._text import printable
from tests.display.reading import Page
from tests.display.subjects import NAME, SHOWN_NAME, made, report


def test_odds_give_each_seats_chance_against_a_fair_share():
    page = Page(made("lcr.Odds"))
    assert page.rows[1:] == [
        ["Player 1", "3", "30.68%", "−2.65 points", ""],
        ["Player 2", "3", "32.80%", "−0.53 points", ""],
        ["Player 3", "3", "36.51%", "+3.18 points", ""],
    ]
    assert "17.5 turns" in page.text
    assert "Rules(" not in page.text


def test_house_rules_are_named():
    rules = lcr.Rules(chips=1)
    assert repr(rules) in Page(lcr.odds(2, rules=rules)).text
    assert repr(rules) in Page(lcr.simulate(2, 10, rules=rules)).text


def test_a_simulation_gives_wins_intervals_and_its_seed():
    simulation = made("lcr.Simulation")
    page, (low, high) = Page(simulation), simulation.interval[2]
    assert [row[1] for row in page.rows[1:]] == [str(wins) for wins in simulation.wins]
    assert page.rows[3][3] == f"{low:.2%} to {high:.2%}"
    assert "Seed 1." in page.text


def test_a_long_odds_history_is_thinned_but_keeps_its_ends():
    history = lcr.Game(3).play("..." * 40 + "CCCCCC").odds_history()
    page = Page(history)
    assert page.rows[1] == ["Start", "30.7%", "32.8%", "36.5%"]
    assert page.rows[-1] == ["42", "100.0%", "0.0%", "0.0%"]
    assert "30 of 43 rows" in page.text


def test_a_match_is_given_from_both_sides_with_a_verdict():
    match = scripta.match("random", "acsl", 200, seed=1)
    page, (low, high) = Page(match), match.interval
    assert page.rows[1][:4] == [
        "random",
        str(match.wins[0]),
        f"{match.win_rate:.1%}",
        f"{low:.1%} to {high:.1%}",
    ]
    assert page.rows[2][3] == f"{1 - high:.1%} to {1 - low:.1%}"
    assert "baseline is stronger" in Page(scripta.match("random", "baseline", 40, seed=1)).text


def test_an_even_match_names_no_stronger_side_and_counts_unfinished_games():
    text = Page(scripta.match("random", "acsl", 4, rules=scripta.Rules(max_turns=2))).text
    assert "don't show which is stronger" in text
    assert "half a win each: 4." in text


def test_a_cross_table_is_ranked_with_each_rate_under_its_opponent():
    tournament = made("scripta.Tournament")
    header, *rows = Page(tournament).rows
    ranked = list(tournament.ratings)
    assert header[3:] == ["vs " + row[0] for row in rows]
    assert rows[0][0] == "rating"
    for name, row in zip(ranked, rows, strict=True):
        assert row[3:] == [
            "–" if name == other else f"{tournament.match(name, other).win_rate:.1%}"
            for other in ranked
        ]


def test_an_analysis_lists_the_best_moves_and_draws_the_first():
    analysis = made("scripta.Analysis")
    page = Page(analysis)
    assert [row[1:3] for row in page.rows[1:]] == [
        [str(move), f"{chance:.1%}"] for move, chance in analysis[:10]
    ]
    assert "best 10 of 58" in page.text
    assert page.elements[-1][1]["alt"].startswith(f"Move: {analysis[0].move}.")


def test_a_network_lists_its_learning_curve():
    network = made("scripta.Network")
    games, rate, _, _ = network.curve[-1]
    assert Page(network).rows[-1][:2] == [str(games), f"{rate:.1%}"]


def test_a_report_gives_the_score_the_advice_the_example_and_each_rule():
    page = Page(made("grading.Report"))
    assert f"{SHOWN_NAME}: 60 of 100 points" in page.text
    assert "Title of common. Advice." in page.text
    assert [cell.strip() for cell in page.rows[1]] == ["3 C\n0", "right", printable(NAME)]
    assert page.rows[3:] == [
        ["center", "✓ passed", "60 / 60", "C goes to the center."],
        ["win", "✗ wrong answer", "0 / 40", "The last with chips wins."],
    ]


def test_a_flood_of_output_is_cut_short():
    failed = report("student_01", "common")
    flood = replace(failed.counterexample, actual="x" * 1_000_000)
    text = Page(replace(failed, counterexample=flood)).text
    assert len(text) < 3000
    assert "[999840 more characters]" in text


def test_without_an_example_the_compilers_message_is_shown():
    result = grading.CaseResult("win", "win", grading.Verdict.COMPILE_ERROR, message=NAME)
    broken = replace(report("student_01", "common"), results=(result,), counterexample=None)
    assert SHOWN_NAME in Page(broken).text


def test_a_class_lists_every_student_and_the_commonest_mistake_first():
    page = Page(made("grading.ClassReport"))
    assert page.rows[1:] == [
        ["student_01", "100.00", "", "✓ passed"],
        [SHOWN_NAME, "60.00", "", "✗ Title of rare; Title of common"],
        ["student_03", "60.00", "", "✗ Title of common"],
        ["student_04", "–", "", "Not graded: nothing was handed in"],
        ["Mistake", "Students", ""],
        ["Title of common", "2", ""],
        ["Title of rare", "1", ""],
    ]
    assert "3 submissions graded, 1 with full marks; mean 73.33 of 100 points" in page.text


def test_a_class_with_nobody_graded_still_shows():
    assert "LCR: 0 submissions" in Page(grading.ClassReport("LCR", 100, {}, {})).text
