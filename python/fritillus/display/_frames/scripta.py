"""Frames of Scripta games, matches, tournaments, analyses, rollouts, reviews and networks."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from fritillus.display._histories import move_of, scripta_positions
from fritillus.display._words import player
from fritillus.scripta._match_review import PHASES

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


def game(game: Game) -> pd.DataFrame:
    """Row 0 is the start, and row t is the board after turn t."""
    turns, positions = game.history, scripta_positions(game)
    movers = ["", *(game.names[turn.player] for turn in turns)]
    columns = {
        "player": pd.array([None, *(turn.player for turn in turns)], dtype="Int64"),
        **({} if game.names == (player(0), player(1)) else {"name": movers}),
        "dice": [(), *(turn.dice for turn in turns)],
        "move": ["", *(str(turn.move) for turn in turns)],
        "hits": [0, *(len(move_of(turn).hits) for turn in turns)],
        "pips_0": [position.pips for position in positions],
        "pips_1": [position.their_pips for position in positions],
    }
    return pd.DataFrame(columns).rename_axis("turn")


def match(match: Match) -> pd.DataFrame:
    rate, (low, high) = match.win_rate, match.interval
    columns = {
        "wins": match.wins,
        "unfinished": match.unfinished,
        "win_rate": [rate, 1 - rate],
        "low": [low, 1 - high],
        "high": [high, 1 - low],
    }
    return pd.DataFrame(columns, index=pd.Index(match.names, name="strategy"))


def tournament(tournament: Tournament) -> pd.DataFrame:
    """Best first. The prefix keeps a strategy named "rating" apart from that column."""
    ranked, names = list(tournament.ratings), list(tournament.names)
    ratings = pd.DataFrame(
        [(tournament.ratings[name], *tournament.rating_intervals[name]) for name in ranked],
        index=ranked,
        columns=["rating", "low", "high"],
    )
    rates = pd.DataFrame(tournament.win_rate, index=names, columns=names).loc[ranked, ranked]
    return ratings.join(rates.add_prefix("vs ")).rename_axis("strategy")


def analysis(analysis: Analysis) -> pd.DataFrame:
    rows = [(str(entry.move), entry.win_probability) for entry in analysis]
    return pd.DataFrame(rows, columns=["move", "win_probability"])


def rollout(rollout: Rollout) -> pd.DataFrame:
    rows = [
        (str(each.move), each.win_probability, *each.interval, each.behind, *each.behind_interval)
        for each in rollout
    ]
    columns = ["move", "win_probability", "low", "high", "behind", "behind_low", "behind_high"]
    return pd.DataFrame(rows, columns=columns)


def review(review: Review) -> pd.DataFrame:
    """Row i is `history[i]`, so `blunders` index it. `turn` is its row in the game's frame."""
    played = game(review.game).drop(index=0, columns=["hits", "pips_0", "pips_1"])
    blunders = set(review.blunders)
    return (
        played.reset_index()
        .astype({"player": int})
        .assign(
            best=list(map(str, review.best)),
            loss=review.loss,
            luck=review.luck,
            blunder=[index in blunders for index in range(len(review.loss))],
            win_probability=review.win_probability[1:],
        )
    )


def match_review(review: MatchReview) -> pd.DataFrame:
    """A row a turn. `win_probability` is the mover's, after the move."""
    rows = review._rows
    columns = {
        "game": rows["game"],
        "turn": rows["index"].astype(int) + 1,
        "name": pd.Series(review.names).take(review._sides()).to_numpy(),
        "player": rows["index"].astype(int) % 2,
        "phase": pd.Categorical.from_codes(rows["phase"], pd.Index(PHASES), ordered=True),
        "dice": list(map(tuple, rows["dice"].tolist())),
        **{column: rows[column].astype(str) for column in ("move", "best")},
        **{column: rows[column] for column in ("loss", "luck", "blunder", "win_probability")},
    }
    return pd.DataFrame(columns)


def network(network: Network) -> pd.DataFrame:
    columns = ["games", "win_rate", "low", "high"]
    return pd.DataFrame(list(network.curve), columns=columns).set_index("games")
