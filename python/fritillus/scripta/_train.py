"""Learning a network by self-play."""

from __future__ import annotations

import sys
from typing import SupportsIndex

from fritillus._native.scripta import Network, Rules, _train
from fritillus._progress import ProgressChoice
from fritillus._text import counted
from fritillus.scripta._strategies import Strategy, network_of


def train(
    games: SupportsIndex,
    *,
    wide: bool = False,
    start: Strategy | None = None,
    rules: Rules | None = None,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: ProgressChoice = None,
) -> Network:
    """Learn a Network from `games` games of temporal-difference self-play.

    About 1,000 games are enough to beat `baseline`. The network has the shape of `learned`, or
    with `wide` that of `master`, which learns far more from a game and takes longer over it.
    The seed fixes every weight, whatever the threads or the processor.

    `start` is a Network to go on from, or a strategy that has one. It keeps its shape, and its
    rules unless you give others. Ctrl-C ends the training early, and returns what has been learned.

    >>> network = scripta.train(32, seed=1)
    >>> [games for games, *_ in scripta.train(16, start=network, seed=2).curve]
    [16, 32, 48]
    """
    network, interrupted = train_until_interrupted(
        games, wide, start, rules, seed, threads, progress
    )
    if interrupted:
        so_far = counted(network.games, "game")
        # Not a warning, which a filter could turn into an error that loses the network.
        print(
            f"Training was interrupted. The network has learned from {so_far};"
            " pass it as start= to go on.",
            file=sys.stderr,
        )
    return network


def train_until_interrupted(
    games: SupportsIndex,
    wide: bool,
    start: Strategy | None,
    rules: Rules | None,
    seed: SupportsIndex | None,
    threads: SupportsIndex | None,
    progress: ProgressChoice,
) -> tuple[Network, bool]:
    earlier = network_of(start, rules)
    if earlier is not None and rules is None:
        rules = earlier.rules
    return _train(games, wide, earlier, rules, seed, threads, progress)
