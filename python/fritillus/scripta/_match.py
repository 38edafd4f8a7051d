"""Two strategies, compared over pairs of games."""

from __future__ import annotations

import pickle
import random
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from operator import index
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np

from fritillus._hand_over import Tabular
from fritillus._native import RuleError
from fritillus._native.scripta import (
    Game,
    Position,
    Rules,
    _checked_series,
    _Schedule,
    _Tally,
    _warn_if_untrained,
)
from fritillus._pickles import reduced
from fritillus._progress import Progress, ProgressChoice
from fritillus._text import one_line
from fritillus.scripta._executors import Report, in_pieces
from fritillus.scripta._match_review import MatchReview, review_games
from fritillus.scripta._pairing import Pairing
from fritillus.scripta._situation import Subject, situation
from fritillus.scripta._strategies import Strategy, entrant

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy.typing import NDArray

_REPLAYABLE = (
    "a strategy must depend on nothing but its Turn, and draw random numbers only from turn.rng"
)


def _global_chance() -> bytes:
    """The state of Python's and NumPy's global generators."""
    return pickle.dumps((random.getstate(), np.random.get_state()))


class Scheduled(Tabular):
    """What a match and a tournament both record."""

    __slots__ = ("_schedule",)
    _schedule: _Schedule

    @property
    def games(self) -> int:
        """The number of games between two strategies."""
        return self._schedule.games

    @property
    def rules(self) -> Rules:
        """The Rules that they were played under."""
        return self._schedule.rules

    @property
    def seed(self) -> int:
        """The seed that plays the same games again."""
        return self._schedule.seed


class Match(Scheduled):
    """The result of `match`. Whatever has two sides gives `a`'s first.

    >>> result = scripta.match("baseline", "random", 10, seed=1)
    >>> result.names, result.wins, result.unfinished
    (('baseline', 'random'), (10, 0), 0)
    """

    __slots__ = ("_pairing", "_tally", "_winners")

    def __init__(
        self, pairing: Pairing, schedule: _Schedule, tally: _Tally, winners: NDArray[np.int8]
    ) -> None:
        self._pairing = pairing
        self._schedule = schedule
        self._tally = tally
        self._winners = winners

    @property
    def names(self) -> tuple[str, str]:
        """What the two strategies are called."""
        return self._pairing.names

    @property
    def position(self) -> Position:
        """The Position that every game starts from, as its first player sees it."""
        return self._schedule.position

    @property
    def paired(self) -> bool:
        """Whether the two games of each pair share their dice."""
        return self._schedule.paired

    @property
    def wins(self) -> tuple[int, int]:
        """The games that each strategy won."""
        return self._tally.wins

    @property
    def unfinished(self) -> int:
        """The games that reached `max_turns`."""
        return self._tally.unfinished

    @property
    def mean_turns(self) -> float:
        """The mean length of a game, counting both players' turns."""
        return self._tally.turns / self.games

    @property
    def win_rate(self) -> float:
        """`a`'s share of the games. An unfinished game counts as half."""
        return self._tally.win_rate

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for `win_rate`, which takes each pair of games as one trial."""
        return self._tally.interval

    @property
    def winners(self) -> NDArray[np.int8]:
        """For each game: 0 if `a` won, 1 if `b` did, and -1 if it was unfinished."""
        view = self._winners.view()
        view.flags.writeable = False
        return view

    def game(self, i: SupportsIndex) -> Game:
        """Play game `i` again, and return it. `a` is the first player in the even games.

        The game's `winner` is a seat, and its `names` tell who sat there.

        >>> game = scripta.match("baseline", "random", 2, seed=1).game(1)
        >>> game.names, game.winner
        (('random', 'baseline'), 1)
        """
        number = self._game_number(i)
        game = self._replay(number)
        self._check_ending(game, number)
        game.names = self.names[number % 2], self.names[1 - number % 2]
        return game

    def review(
        self,
        *,
        games: SupportsIndex | Iterable[SupportsIndex] | None = None,
        depth: SupportsIndex = 0,
        executor: Executor | None = None,
        threads: SupportsIndex | None = None,
        progress: ProgressChoice = None,
    ) -> MatchReview:
        """Judge every move of the match, to find where each side loses its games.

        `games` is how many of the first games to review, their numbers, or a mask; by default, all.
        Each is played again and reviewed as by `Game.review`, on `executor` if one is given.

        >>> review = scripta.match("baseline", "adept", 4, seed=1).review()
        >>> review.loss["baseline"] > review.loss["adept"], review.worst[0].name
        (True, 'baseline')
        """
        with Progress(progress, "Reviewing", "games") as bar:
            numbers = self._game_numbers(games)
            return review_games(
                self.game, self.names, numbers, depth, executor, threads, bar.update
            )

    def _check_ending(self, game: Game, number: int) -> None:
        winner = -1 if game.winner is None else game.winner ^ (number % 2)
        if winner != self._winners[number]:
            raise RuntimeError(f"game {number} ended differently this time; {_REPLAYABLE}")

    def _game_number(self, i: SupportsIndex) -> int:
        if isinstance(i, bool | np.bool_):
            raise TypeError("expected an integer, not bool")
        if not -self.games <= index(i) < self.games:
            raise IndexError(f"there is no game {index(i)} in a match of {self.games}")
        return index(i) % self.games

    def _game_numbers(self, games: SupportsIndex | Iterable[SupportsIndex] | None) -> Sequence[int]:
        if not isinstance(games, Iterable):
            return range(
                self.games if games is None else _checked_series(games, 1, self.games, 0)[0]
            )
        listed: list[Any] = list(islice(games, self.games + 1))
        if len(listed) == self.games and all(isinstance(each, bool | np.bool_) for each in listed):
            listed = np.flatnonzero(listed).tolist()  # A mask, such as `winners == 1`.
        if len(listed) > self.games:
            raise RuleError(f"games lists more than the match's {self.games:,}")
        if not listed:
            raise RuleError("games selects no game to review")
        return list(dict.fromkeys(map(self._game_number, listed)))

    def _replay(self, number: int) -> Game:
        replay, before = partial(self._schedule.replay, self._pairing.entrants()), _global_chance()
        game = replay(number)
        # Such a strategy may well lose again, in quite another game.
        if _global_chance() != before and replay(number).history != game.history:
            raise RuntimeError(f"game {number} goes differently each time; {_REPLAYABLE}")
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("scripta:Match._restore", **self._record())

    def _record(self) -> dict[str, Any]:
        return {
            "names": self.names,
            "strategies": self._pairing.pickled_strategies(),
            "rules": self.rules,
            "seed": self.seed,
            "position": self.position,
            "paired": self.paired,
            "pairs": self._tally.pairs,
            "wins": self.wins,
            "turns": self._tally.turns,
            "winners": self._winners.tobytes(),
        }

    @staticmethod
    def _restore(
        *,
        names: tuple[str, str],
        strategies: bytes,
        rules: Rules,
        seed: int,
        pairs: list[int],
        wins: tuple[int, int],
        turns: int,
        winners: bytes,
        swapped: bool = False,
        position: Position | None = None,
        paired: bool = True,
    ) -> Match:
        schedule = _Schedule(len(winners), rules, seed, position, paired)
        tally = _Tally(pairs, wins, turns)
        played = Match(Pairing(names, strategies), schedule, tally, np.frombuffer(winners, np.int8))
        return SwappedMatch(played) if swapped else played

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        same_sums = (self._schedule, self._tally) == (other._schedule, other._tally)
        return same_sums and np.array_equal(self._winners, other._winners)

    def __hash__(self) -> int:
        return hash((self.seed, self.wins))

    def __str__(self) -> str:
        a, b = (one_line(name, "?") for name in self.names)
        return (
            f"{a} against {b}: {self.games:,} games, seed {self.seed}\n"
            f"won {self.wins[0]:,}, lost {self.wins[1]:,}, unfinished {self.unfinished:,};"
            f" {self.mean_turns:.1f} turns a game\n"
            f"win rate {self._rate_with_interval()}"
        )

    def __repr__(self) -> str:
        a, b = (one_line(name, "?") for name in self.names)
        rate = self._rate_with_interval()
        return f"<Match: {a} won {rate} of {self.games:,} games against {b}>"

    def _rate_with_interval(self) -> str:
        low, high = self.interval
        return f"{self.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})"


class SwappedMatch(Match):
    """A match from the other strategy's side. The two games of each pair change places."""

    __slots__ = ("_original",)

    def __init__(self, original: Match) -> None:
        winners = original._winners.reshape(-1, 2)[:, ::-1].flatten()
        np.subtract(1, winners, out=winners, where=winners >= 0)
        super().__init__(original._pairing, original._schedule, original._tally.swapped(), winners)
        self._original = original

    @property
    def names(self) -> tuple[str, str]:
        """What the two strategies are called."""
        return self._original.names[::-1]

    def _replay(self, number: int) -> Game:
        return self._original._replay(number ^ 1)

    def _record(self) -> dict[str, Any]:
        return {**self._original._record(), "swapped": True}


def match(
    a: Strategy,
    b: Strategy,
    games: SupportsIndex,
    *,
    position: Subject | None = None,
    paired: bool = True,
    rules: Rules | None = None,
    seed: SupportsIndex | None = None,
    executor: Executor | None = None,
    threads: SupportsIndex | None = None,
    progress: ProgressChoice = None,
) -> Match:
    """Play `games` games between two strategies, in pairs with the same dice and seats swapped.

    A strategy is a built-in's name, a Heuristic, a Network, a Greedy, a function from a Turn to a
    Move, or the path of a network or function. The first three run on `threads` cores. Python code
    runs in the calling thread, unless `executor` is given: any `concurrent.futures.Executor`, such
    as a process pool or Dask's. The seed alone fixes the result.

    Games start from `position` if it is given, before the roll; a Turn or a Game brings its rules.
    With `paired=False` each has dice of its own, which a strategy without randomness needs against
    itself: it would play every game twice.

    >>> def fewest_blots(turn):
    ...     return min(turn.moves, key=lambda move: list(move.after.mine.values()).count(1))
    >>> low, high = scripta.match(fewest_blots, "random", 20, seed=1).interval
    >>> low > 0.5
    True
    """
    start, rules, _ = situation(Position() if position is None else position, rules)
    entrants, schedule = (entrant(a), entrant(b)), _Schedule(games, rules, seed, start, paired)
    for _, choose in entrants:
        _warn_if_untrained(choose, rules)
    with Progress(progress, "Playing", "games") as bar:
        return play_match(Pairing.of(*entrants), schedule, executor, threads, bar.update)


def play_match(
    pairing: Pairing,
    schedule: _Schedule,
    executor: Executor | None,
    threads: SupportsIndex | None,
    report: Report,
) -> Match:
    work, pairs = partial(_play_pairs, pairing, schedule), schedule.games // 2
    if executor is None:
        return Match(pairing, schedule, *work(0, pairs, threads, report))
    total, winners, done = _Tally([0] * 5, (0, 0), 0), np.empty(schedule.games, np.int8), 0
    with closing(in_pieces(work, pairs, executor, threads, report, games_each=2)) as pieces:
        for tally, some in pieces:
            total, winners[done : done + len(some)] = total.merged(tally), some
            done += len(some)
    return Match(pairing, schedule, total, winners)


def _play_pairs(
    pairing: Pairing,
    schedule: _Schedule,
    first: int,
    count: int,
    threads: SupportsIndex | None,
    report: Report,
) -> tuple[_Tally, NDArray[np.int8]]:
    return schedule.play(pairing.entrants(), first, count, threads, report)
