"""Tables of Scripta matches, tournaments, analyses, rollouts, reviews and networks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fritillus._text import counted
from fritillus.display import _match_review, _review
from fritillus.display._markup import Markup, tag
from fritillus.display._pictures import reviewed_turn
from fritillus.display._pictures.board_card import steps_told
from fritillus.display._pictures.scripta import move as move_picture
from fritillus.display._tables.parts import bar, note, panel, span_of, table, thinned
from fritillus.display._words import listed, percent, signed

if TYPE_CHECKING:
    from fritillus.scripta import Analysis, Match, MatchReview, Network, Review, Rollout, Tournament
    from fritillus.scripta._match_review import WorstTurns

_MOST_MOVES = 10
_MOST_CHECKPOINTS = 11
_MOST_PICTURES = 5


def match(match: Match) -> Markup:
    (a, b), rate, (low, high) = match.names, match.win_rate, match.interval
    sides = [(a, match.wins[0], rate, low, high), (b, match.wins[1], 1 - rate, 1 - high, 1 - low)]
    rows = (
        [name, f"{wins:,}", percent(rate), span_of(low, high), bar(rate)]
        for name, wins, rate, low, high in sides
    )
    if low <= 0.5 <= high:
        verdict = "The interval includes 50%, so these games don't show which is stronger."
    else:
        verdict = f"{a if rate > 0.5 else b} is stronger: its interval is above 50%."
    unfinished = f" Unfinished, and counted as half a win each: {match.unfinished:,}."
    return panel(
        f"{a} against {b}, {counted(match.games, 'game')}",
        table(["Strategy", "Wins", "Win rate", "95% interval", ""], rows, "lrrrl"),
        note(
            verdict,
            unfinished if match.unfinished else None,
            f" A game took {match.mean_turns:,.1f} turns on average. Seed {match.seed}.",
        ),
    )


def tournament(tournament: Tournament) -> Markup:
    ranked = list(tournament.ratings)
    rates, intervals = tournament.win_rate, tournament.interval

    def result(name: str, opponent: str) -> str:
        pairing = tournament.names.index(name), tournament.names.index(opponent)
        low, high = intervals[pairing]
        if not low <= high:  # NaN, for two that didn't meet.
            return "–"
        rate = percent(rates[pairing])
        return tag("strong" if low > 0.5 else "span", rate, title=span_of(low, high))

    rows = (
        [
            name,
            signed(rating),
            " to ".join(map(signed, tournament.rating_intervals[name])),
            *(result(name, opponent) for opponent in ranked),
        ]
        for name, rating in tournament.ratings.items()
    )
    columns = ["Strategy", "Elo", "95% interval", *(f"vs {name}" for name in ranked)]
    return panel(
        f"Tournament, {counted(tournament.games, 'game')} a pairing",
        table(columns, rows, "l" + "r" * (len(columns) - 1)),
        note(
            "Each rate is how often the row beat the column, in bold where its 95% interval is "
            f"above 50%. Seed {tournament.seed}."
        ),
    )


def analysis(analysis: Analysis) -> Markup:
    entries = list(analysis)
    best = entries[0].win_probability
    rows = (
        [
            str(rank),
            str(entry.move),
            percent(entry.win_probability),
            f"{100 * (best - entry.win_probability):.1f} points" if rank > 1 else "",
        ]
        for rank, entry in enumerate(entries[:_MOST_MOVES], 1)
    )
    hidden = f"These are the best {_MOST_MOVES} of {len(entries):,}; to_frame() has them all."
    return panel(
        f"Moves for the dice {listed(analysis.dice)}, best first",
        table(["Rank", "Move", "Chance to win", "Behind the best"], rows, "rlrr"),
        note(hidden) if len(entries) > _MOST_MOVES else None,
        note("These chances are exact, for best play by both sides.") if analysis.exact else None,
        move_picture(entries[0].move).html(),
    )


def rollout(rollout: Rollout) -> Markup:
    rows = (
        [
            str(entry.move),
            percent(entry.win_probability),
            span_of(*entry.interval),
            f"{_review.points(entry.behind)} points" if rank else "",
            " to ".join(signed(100 * end, 1) for end in entry.behind_interval) if rank else "",
        ]
        for rank, entry in enumerate(rollout)
    )
    columns = ["Move", "Chance to win", "95% interval", "Behind the best", "95% interval"]
    return panel(
        f"Rollout for the dice {listed(rollout.dice)} ({counted(rollout.games, 'game')} a move)",
        table(columns, rows, "lrrrr"),
        note(rollout._verdict(), f" Played by {rollout.strategy}. Seed {rollout.seed}."),
    )


def review(review: Review) -> Markup:
    rows = _review.mistakes(review, lambda move, seat: steps_told(move.steps, seat))
    return panel(
        _review.title(review),
        table(_review.TOTALS, _review.totals(review), "lrrrr"),
        note(_review.UNITS),
        note(tag("strong" if rows else "span", _review.mistakes_heading(review, len(rows)))),
        table(_review.MISTAKES, rows, "rllwwr") if rows else None,
    )


def match_review(review: MatchReview) -> Markup:
    phases = _match_review.phases(review)
    largest = max(loss for _, loss in phases) or 1
    rows = (
        [
            *(tag("strong", cell) if cells[1] == "all" else cell for cell in cells),
            bar(loss / largest),
        ]
        for cells, loss in phases
    )
    worst = [turn for name in review.names for turn in review.worst[name][:1]]
    return panel(
        _match_review.title(review),
        table([*_match_review.COLUMNS, ""], rows, "llrrrrl"),
        map(note, _match_review.NOTES),
        note(tag("strong", "Each side's costliest move"), "; .worst has more.") if worst else None,
        (note(reviewed_turn(turn).html()) for turn in worst),
    )


def worst_turns(turns: WorstTurns) -> Markup:
    hidden = f"These are the worst {_MOST_PICTURES} of {len(turns)}; slice it for the others."
    return panel(
        "The costliest moves" if turns else "No move lost anything.",
        (note(reviewed_turn(turn).html()) for turn in turns[:_MOST_PICTURES]),
        note(hidden) if len(turns) > _MOST_PICTURES else None,
    )


def network(network: Network) -> Markup:
    rows = [
        [f"{games:,}", percent(rate), span_of(low, high), bar(rate)]
        for games, rate, low, high in thinned(network.curve, _MOST_CHECKPOINTS)
    ]
    columns = ["Games trained", "Win rate against baseline", "95% interval", ""]
    return panel(
        f"A network trained on {counted(network.games, 'game')}",
        table(columns, rows, "rrrl"),
        note(f"Seed {network.seed}."),
    )
