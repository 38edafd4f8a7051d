"""Positions and outcomes to fit a model on."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, SupportsIndex

import numpy as np

from fritillus._native.scripta import Rules, _checked_series, _self_play, _warn_if_untrained
from fritillus._pickles import PickledByFields
from fritillus._progress import Progress, ProgressChoice
from fritillus._text import counted, one_line
from fritillus.scripta._executors import in_pieces
from fritillus.scripta._strategies import Strategy, entrant

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy.typing import NDArray

# A game's rows take about 30 kB.
_MOST_GAMES = 1_000_000


@dataclass(frozen=True, repr=False, eq=False)
class SelfPlay(PickledByFields):
    """The result of `self_play`: three arrays with a row a turn.

    `positions` holds `move.after.to_numpy()` for the move played, which is what a Greedy scores.
    `won` tells whether that mover won in the end, and `game` numbers the games from 0.
    `evaluate(data)` gives the mover's chance in each row.

    >>> data = scripta.self_play("baseline", 2, seed=1)
    >>> scripta.Position.from_numpy(data.positions[-1]).finished, bool(data.won[-1])
    (15, True)
    """

    positions: NDArray[np.int64]
    won: NDArray[np.bool_]
    game: NDArray[np.int64]
    seed: int
    # None only in a pickle of release 0.2, which didn't record them.
    rules: Rules | None = None

    def __repr__(self) -> str:
        games = counted(len(np.unique(self.game)), "game")
        return f"<SelfPlay: {counted(len(self.won), 'turn')} of {games}, seed {self.seed}>"


def self_play(
    strategy: Strategy,
    games: SupportsIndex,
    *,
    explore: float = 0,
    rules: Rules | None = None,
    seed: SupportsIndex | None = None,
    executor: Executor | None = None,
    threads: SupportsIndex | None = None,
    progress: ProgressChoice = None,
) -> SelfPlay:
    """Play a strategy against itself, each game on its own dice, and keep every position.

    `explore` is the share of moves that are made at random, so that a model also sees what poor
    moves lead to. A game that reaches `max_turns` has no winner, and is left out.
    `executor` is as for `match`, and doesn't change the result.

    >>> data = scripta.self_play("baseline", 10, explore=0.1, seed=1)
    >>> data.positions.shape == (len(data.won), 52), int(data.game[-1])
    (True, 9)
    """
    (name, choose), rules = entrant(strategy), Rules() if rules is None else rules
    games, seed = _checked_series(games, 1, _MOST_GAMES, seed)
    _warn_if_untrained(choose, rules)
    work = partial(_self_play, (one_line(name), choose), explore, rules, seed)
    with Progress(progress, "Playing", "games") as bar:
        pieces = list(in_pieces(work, games, executor, threads, bar.update))
    positions, won, game = (
        pieces[0] if len(pieces) == 1 else map(np.concatenate, zip(*pieces, strict=True))
    )
    return SelfPlay(positions, won, game, seed, rules)
