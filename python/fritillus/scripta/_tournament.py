"""Every strategy against every other."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np

from fritillus._native import RuleError
from fritillus._native.scripta import Rules, _Schedule, _warn_if_untrained
from fritillus._pickles import reduced
from fritillus._progress import Progress, ProgressChoice
from fritillus._text import table
from fritillus.scripta._match import Match, Scheduled, SwappedMatch, play_match
from fritillus.scripta._pairing import Pairing
from fritillus.scripta._ratings import fit_ratings
from fritillus.scripta._strategies import Entrant, Strategy, entrant

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy.typing import NDArray


class Tournament(Scheduled):
    """The result of `tournament`: a cross table and ratings. `str()` shows both.

    >>> result = scripta.tournament(["random", "baseline"], 10, seed=1)
    >>> result.win_rate.tolist()
    [[nan, 0.0], [1.0, nan]]
    """

    __slots__ = ("_matches", "_names", "_rated")

    def __init__(
        self, names: tuple[str, ...], schedule: _Schedule, matches: dict[tuple[int, int], Match]
    ) -> None:
        self._names = names
        self._schedule = schedule
        self._matches = matches
        scores = {pairing: match._tally.padded_estimate for pairing, match in matches.items()}
        rated = zip(names, fit_ratings(len(names), scores).tolist(), strict=True)
        self._rated: dict[str, list[float]] = dict(sorted(rated, key=lambda item: -item[1][0]))

    @property
    def names(self) -> tuple[str, ...]:
        """The strategies' names as they were given, which is the order of the cross table."""
        return self._names

    @property
    def win_rate(self) -> NDArray[np.float64]:
        """The cross table: the row's win rate against the column, and NaN on the diagonal."""
        rates = np.full((len(self._names),) * 2, np.nan)
        for (row, column), match in self._matches.items():
            rates[row, column], rates[column, row] = match.win_rate, 1 - match.win_rate
        return rates

    @property
    def interval(self) -> NDArray[np.float64]:
        """A 95% interval for each entry of `win_rate`; the last axis is (low, high)."""
        intervals = np.full((len(self._names), len(self._names), 2), np.nan)
        for (row, column), match in self._matches.items():
            low, high = match.interval
            intervals[row, column], intervals[column, row] = (low, high), (1 - high, 1 - low)
        return intervals

    @property
    def ratings(self) -> dict[str, float]:
        """Elo ratings that average zero, best first. A gap of 400 means odds of ten to one."""
        return {name: rating for name, (rating, _, _) in self._rated.items()}

    @property
    def rating_intervals(self) -> dict[str, tuple[float, float]]:
        """A 95% interval for each rating."""
        return {name: (low, high) for name, (_, low, high) in self._rated.items()}

    def match(self, a: str, b: str) -> Match:
        """The Match between two strategies, from `a`'s side.

        Its seed plays it again if the two are passed to `scripta.match` in the order of `names`.

        >>> scripta.tournament(["random", "baseline"], 10, seed=1).match("random", "baseline").wins
        (0, 10)
        """
        a, b = self._name_for(a), self._name_for(b)
        for match in self._matches.values():
            if match.names in ((a, b), (b, a)):
                return match if match.names[0] == a else SwappedMatch(match)
        raise KeyError(f"there was no match between {a!r} and {b!r}; the names are {self._names}")

    def _name_for(self, given: Strategy) -> str:
        """An entrant of a list may be given as it was there, such as by its weights."""
        if isinstance(given, str) and (given in self._names or "=" not in given):
            return given
        return entrant(given).name

    def __reduce__(self) -> tuple[Any, ...]:
        terms = {name: getattr(self, name) for name in ("names", "games", "rules", "seed")}
        return reduced("scripta:Tournament._restore", **terms, matches=self._matches)

    @classmethod
    def _restore(
        cls,
        *,
        names: tuple[str, ...],
        games: int,
        rules: Rules,
        seed: int,
        matches: dict[tuple[int, int], Match],
    ) -> Tournament:
        return cls(names, _Schedule(games, rules, seed), matches)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tournament):
            return NotImplemented
        return (self._names, self._matches) == (other._names, other._matches)

    def __hash__(self) -> int:
        return hash((self._names, self.seed))

    def __str__(self) -> str:
        order = [self._names.index(name) for name in self._rated]
        cross_table = self.win_rate[np.ix_(order, order)]
        rows = [
            [name, f"{rating:+.0f}", f"{low:+.0f} to {high:+.0f}"]
            + ["-" if np.isnan(rate) else f"{rate:.1%}" for rate in rates]
            for (name, (rating, low, high)), rates in zip(
                self._rated.items(), cross_table, strict=True
            )
        ]
        heading = f"{self.games:,} games a pairing, seed {self.seed}; row against column"
        header = ["strategy", "Elo", "95% interval", *self._rated]
        return f"{heading}\n{table([header, *rows], figures=True, mark='?')}"

    def __repr__(self) -> str:
        ratings = ", ".join(f"{name!r} {rating:+.0f}" for name, rating in self.ratings.items())
        return f"<Tournament of {self.games:,} games a pairing: {ratings}>"


def tournament(
    strategies: Mapping[str, Strategy] | Iterable[Strategy],
    games: SupportsIndex,
    *,
    rules: Rules | None = None,
    seed: SupportsIndex | None = None,
    executor: Executor | None = None,
    threads: SupportsIndex | None = None,
    progress: ProgressChoice = None,
) -> Tournament:
    """Play a `match` of `games` games between each two strategies, and rate them.

    `strategies` is {name: strategy}, or a list if their own names will do.

    >>> entrants = {"careful": scripta.Heuristic(lead=1, risk=-1), "aimless": "random"}
    >>> list(scripta.tournament(entrants, 20, seed=1).ratings)
    ['careful', 'aimless']
    """
    entrants, schedule = _entrants(strategies), _Schedule(games, rules, seed)
    for _, choose in entrants:
        _warn_if_untrained(choose, rules)
    pairings = list(combinations(range(len(entrants)), 2))
    matches: dict[tuple[int, int], Match] = {}
    with Progress(progress, "Playing", "games") as bar:

        def report(done: int, each: int) -> None:
            bar.update(len(matches) * schedule.games + done, len(pairings) * schedule.games)

        for i, j in pairings:
            pairing, own_dice = Pairing.of(entrants[i], entrants[j]), schedule.for_pairing(i, j)
            matches[i, j] = play_match(pairing, own_dice, executor, threads, report)
    return Tournament(tuple(name for name, _ in entrants), schedule, matches)


def _entrants(strategies: Mapping[str, Strategy] | Iterable[Strategy]) -> list[Entrant]:
    if isinstance(strategies, Mapping):
        entrants = [Entrant(name, entrant(given).choose) for name, given in strategies.items()]
    elif isinstance(strategies, Iterable) and not isinstance(strategies, str | set | frozenset):
        entrants = [entrant(given) for given in strategies]
    else:
        raise TypeError(f"expected a dict of {{name: strategy}}, not {type(strategies).__name__}")
    names = [name for name, _ in entrants]
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"a strategy's name must be a str, not {type(name).__name__}")
        if names.count(name) > 1:
            raise RuleError(f"two strategies are called {name!r}; name them with a dict")
    if len(entrants) < 2:
        raise RuleError(f"a tournament needs at least 2 strategies, not {len(entrants)}")
    return entrants
