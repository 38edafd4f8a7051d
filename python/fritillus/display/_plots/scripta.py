"""Charts of Scripta games, matches, tournaments, analyses, rollouts, reviews and networks."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes

from fritillus._text import counted
from fritillus.display._histories import move_of, scripta_positions
from fritillus.display._plots import style
from fritillus.display._words import listed, percent, players, signed

if TYPE_CHECKING:
    from fritillus.scripta import (
        Analysis,
        Game,
        Match,
        MatchReview,
        Network,
        Review,
        Rollout,
        Tournament,
    )

_MOST_MOVES = 12
_LONGEST_NAME = 28


def _in_legend(names: tuple[str, str]) -> list[str]:
    # matplotlib leaves out a label that starts with an underscore, so a space goes before one.
    labels = map(style.label, players(names, _LONGEST_NAME))
    return [f" {label}" if label.startswith("_") else label for label in labels]


def game(game: Game, ax: object) -> Axes:
    ax = style.axes(ax, "The race home")
    pips = np.array([(each.pips, each.their_pips) for each in scripta_positions(game)])
    dot = "o" if len(pips) == 1 else None
    for side in (0, 1):
        ax.plot(pips[:, side], label=_in_legend(game.names)[side], marker=dot, **style.line(side))
    hits = [(n, 1 - turn.player) for n, turn in enumerate(game.history, 1) if move_of(turn).hits]
    if hits:
        turns, victims = np.array(hits).T
        ax.plot(turns, pips[turns, victims], "x", color=style.ink(), ms=5, label="Was hit")
    ax.set_ylim(bottom=0)
    style.as_count(ax.xaxis, "Turn")
    style.as_count(ax.yaxis, "Pips to go")
    style.legend_beside(ax)
    return ax


def match(match: Match, ax: object) -> Axes:
    ax = style.rows_of_bars(ax, f"Win rate in {counted(match.games, 'game')}", match.names)
    rate, (low, high) = match.win_rate, match.interval
    rates, intervals = [rate, 1 - rate], [(low, high), (1 - high, 1 - low)]
    ax.barh([0, 1], rates, color=style.SKY, height=0.6)
    errors = style.errors(rates, intervals)
    ax.errorbar(rates, [0, 1], xerr=errors, fmt="none", color=style.ink(), label="95% interval")
    ax.axvline(0.5, **style.reference("Even"))
    ax.set_xlim(0, 1)
    style.as_percent(ax.xaxis, "Win rate")
    style.legend_beside(ax)
    return ax


def tournament(tournament: Tournament, ax: object) -> Axes:
    ranked = list(tournament.ratings)
    order = [tournament.names.index(name) for name in ranked]
    rates = tournament.win_rate[np.ix_(order, order)]
    title = "How often the row beat the column"
    ax = style.axes(ax, title, height=1.6 + 0.5 * len(ranked), grid=None)
    ax.imshow(rates, cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    for (row, column), rate in np.ndenumerate(rates):
        if not np.isnan(rate):
            ink = "white" if abs(rate - 0.5) > 0.3 else "black"
            ax.text(column, row, percent(rate, 0), ha="center", va="center", color=ink)
    names, places = [style.label(name) for name in ranked], range(len(ranked))
    ratings = map(signed, tournament.ratings.values())
    ax.set_yticks(places, [f"{name} ({elo})" for name, elo in zip(names, ratings, strict=True)])
    ax.set_xticks(places, names)
    if len(ranked) * max(map(len, ranked)) > 54:
        ax.set_xticks(places, names, rotation=30, ha="right", rotation_mode="anchor")
    ax.set_ylabel("Strategy (Elo)")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.grid(False)
    return ax


def analysis(analysis: Analysis, ax: object) -> Axes:
    best = list(analysis)[:_MOST_MOVES]
    title = f"The best {len(best)} of {counted(len(analysis), 'move')} for {listed(analysis.dice)}"
    ax = style.rows_of_bars(ax, title, [str(entry.move) for entry in best])
    # Dots, as the differences are too small to see between bars that start from zero.
    ax.plot([entry.win_probability for entry in best], range(len(best)), "o", color=style.BLUE)
    ax.grid(axis="y", alpha=0.35)
    style.as_percent(ax.xaxis, "Chance to win")
    return ax


def rollout(rollout: Rollout, ax: object) -> Axes:
    entries = rollout[:_MOST_MOVES]
    title = f"Rollout for {listed(rollout.dice)} ({counted(rollout.games, 'game')} a move)"
    ax = style.rows_of_bars(ax, title, [str(entry.move) for entry in entries])
    # The gaps, since shared dice make them surer than the chances themselves.
    gaps = [entry.behind for entry in entries]
    errors = style.errors(gaps, [entry.behind_interval for entry in entries])
    ax.errorbar(
        gaps, range(len(gaps)), xerr=errors, fmt="o", color=style.BLUE, label="95% interval"
    )
    ax.axvline(0, **style.reference("The best"))
    style.as_percent(ax.xaxis, "Chance to win, behind the best")
    style.legend_beside(ax)
    return ax


def review(review: Review, ax: object) -> Axes:
    ax = style.axes(ax, "Winning chances through the game")
    chances, names = review.win_probability, _in_legend(review.game.names)
    dot = "o" if len(chances) == 1 else None
    ax.plot(chances, color=style.BLUE, marker=dot, clip_on=False, label=f"{names[0]}'s chance")
    for seat, (mark, colour) in enumerate([("v", style.VERMILION), ("^", style.GREEN)]):
        if turns := [index + 1 for index in review.blunders if index % 2 == seat]:
            words = f"Blunder by {names[seat]}"
            ax.plot(turns, chances[turns], mark, color=colour, clip_on=False, label=words)
    ax.axhline(0.5, **style.reference("Even"))
    ax.set_ylim(0, 1)
    style.as_count(ax.xaxis, "Turn")
    style.as_percent(ax.yaxis, "Chance to win")
    style.legend_beside(ax)
    return ax


def match_review(review: MatchReview, ax: object) -> Axes:
    ax = style.axes(ax, f"Where the moves lose, over {counted(len(review.games), 'game')}")
    names = _in_legend(review.names)
    for side, (losses, colour) in enumerate(
        zip(review.loss_by_phase.values(), (style.BLUE, style.VERMILION), strict=True)
    ):
        places, points = np.arange(len(losses)), [100 * loss for loss in losses.values()]
        hatch = "//" if side else None
        bars = ax.bar(
            places + 0.4 * side - 0.2, points, 0.38, color=colour, hatch=hatch, label=names[side]
        )
        ax.bar_label(bars, fmt="%.1f", padding=2)
        ax.set_xticks(places, list(losses))
    ax.margins(y=0.1)
    ax.set_ylim(bottom=0)
    ax.set_xlabel("Phase of the game")
    ax.set_ylabel("Points lost in a game")
    style.legend_beside(ax)
    return ax


def network(network: Network, ax: object) -> Axes:
    ax = style.axes(ax, "Learning curve")
    games, rates, lows, highs = np.array(network.curve, dtype=np.float64).reshape(-1, 4).T
    ax.plot(games, rates, marker="o", markersize=3, color=style.BLUE, label="Win rate")
    ax.fill_between(games, lows, highs, color=style.SKY, alpha=0.35, lw=0, label="95% interval")
    ax.axhline(0.5, **style.reference("Even"))
    ax.set_xlim(left=0)
    ax.set_ylim(0, 1)
    style.as_count(ax.xaxis, "Games of self-play")
    style.as_percent(ax.yaxis, "Win rate against baseline")
    style.legend_beside(ax)
    return ax
