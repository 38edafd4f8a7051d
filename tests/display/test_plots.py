from itertools import pairwise

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

from fritillus import grading, lcr, scripta
from tests.display.subjects import CHARTED, made, report


@pytest.fixture
def ax():
    return Figure().subplots()


def line(ax, label):
    (found,) = [each for each in ax.lines if each.get_label().startswith(label)]
    return found


def ticks(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


@pytest.mark.parametrize("kind", CHARTED)
def test_every_chart_draws_on_a_figure_of_its_own_whatever_the_names(kind):
    mpl.use("agg")
    ax = made(kind).plot()
    ax.figure.draw_without_rendering()
    pyplot.close(ax.figure)
    assert ax.get_title()
    assert ax.has_data()


@pytest.mark.parametrize(
    "subject",
    [
        lambda: lcr.Game(1),
        lambda: lcr.Game(100).play("LCR" * 50),
        lambda: lcr.Game(2).odds_history(),
        lambda: lcr.odds(lcr.State([0, 4])),
        lambda: lcr.simulate(100, 1, seed=1),
        scripta.Game,
        lambda: scripta.analyze(scripta.Position({24: 1}, finished=14), (1, 2, 3)),
        lambda: grading.ClassReport("LCR", 100, {}, {}),
        lambda: grading.ClassReport("LCR", 100, {"student_01": report("student_01")}, {}),
    ],
)
def test_the_smallest_and_largest_subjects_draw_on_the_axes_given(subject, ax):
    assert subject().plot(ax) is ax
    ax.figure.draw_without_rendering()


def test_anything_but_axes_is_a_type_error():
    with pytest.raises(TypeError, match="Axes or None, not Figure"):
        made("lcr.Odds").plot(Figure())


def test_chances_stand_against_the_fair_share(ax):
    made("lcr.Odds").plot(ax)
    assert [bar.get_height() for bar in ax.patches] == made("lcr.Odds").win_probability.tolist()
    assert ticks(ax.xaxis) == ["1", "2", "3"]
    assert line(ax, "Fair share").get_ydata()[0] == 1 / 3


def test_a_simulation_shows_its_intervals(ax):
    simulation = made("lcr.Simulation")
    whiskers = simulation.plot(ax).collections[0].get_segments()
    assert np.array(whiskers)[:, :, 1] == pytest.approx(simulation.interval)


@pytest.mark.parametrize("die", ["LCR...", "LCR" + "." * 40])
def test_the_histogram_of_lengths_holds_every_game(die, ax):
    simulation = lcr.simulate(3, 500, rules=lcr.Rules(die=die), seed=1)
    shares, edges, _ = simulation.plot_lengths(ax).patches[0].get_data()
    starts = np.ceil(edges).astype(int)
    games = [simulation.lengths[a:b].sum() for a, b in pairwise(starts)]
    assert 500 * shares == pytest.approx(games)
    assert sum(games) == 500
    assert line(ax, "Mean").get_xdata()[0] == simulation.mean_turns


def test_a_game_has_a_line_a_seat_told_apart_without_colour(ax):
    made("lcr.Game").plot(ax)
    assert [each.get_ydata().tolist() for each in ax.lines] == [[3, 1, 2], [3, 4, 1], [3, 4, 4]]
    assert ax.lines[0].get_linestyle() != ax.lines[1].get_linestyle()


def test_the_winners_chance_ends_at_one(ax):
    assert line(made("lcr.OddsHistory").plot(ax), "Player 3").get_ydata()[-1] == 1


def test_hits_are_marked_where_a_side_falls_back(ax):
    game = made("scripta.Game")
    pips = np.array([line(game.plot(ax), "baseline").get_ydata(), line(ax, "random").get_ydata()])
    sides, turns = np.nonzero(np.diff(pips) > 0)
    setbacks = sorted(zip(turns + 1, pips[sides, turns + 1], strict=True))
    assert setbacks
    assert list(zip(*line(ax, "Was hit").get_data(), strict=True)) == setbacks
    assert pips[game.winner, -1] == 0


def test_the_cross_table_is_ranked(ax):
    tournament = made("scripta.Tournament")
    cells = tournament.plot(ax).images[0].get_array()
    first, second, third = tournament.ratings
    assert ticks(ax.xaxis)[0] == first
    assert cells[1, 2] == tournament.match(second, third).win_rate


def test_the_learning_curve_is_the_networks(ax):
    network = made("scripta.Network")
    points = line(network.plot(ax), "Win rate").get_xydata().tolist()
    assert points == [[games, rate] for games, rate, _, _ in network.curve]


def test_a_classs_mistakes_are_counted_commonest_first(ax):
    made("grading.ClassReport").plot(ax)
    assert ticks(ax.yaxis) == ["Title of common", "Title of rare"]
    assert [bar.get_width() for bar in ax.patches] == [2, 1]
