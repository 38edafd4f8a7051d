"""The result of a competition."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fritillus._decoding import file_text
from fritillus._native.scripta import Rules, _Schedule
from fritillus._pickles import reduced
from fritillus._text import one_line, table
from fritillus.scripta._match import Match
from fritillus.scripta._tournament import Tournament

from .._output.folder import COMPETITION
from .games import Games, RecordedMatch
from .log import Log

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_WIDEST_CROSS_TABLE = 8


class Competition(Tournament):
    """The result of `compete`: a `Tournament` that keeps its games' moves, and has `forfeits`.

    A withdrawn entrant is among the `names`, but its games don't count and it has no rating.
    Two that didn't meet have NaN in the cross table.

    >>> import pathlib, tempfile
    >>> from fritillus.grading import Competition, compete
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "student_01.py").write_text("def choose(turn): pass")
    ...     _ = compete(folder, 2, seed=1, out=f"{folder}/league")
    ...     Competition.load(f"{folder}/league").forfeits
    {'student_01': 'Forfeited 2 of 2 games. It returned None, not one of turn.moves.'}
    """

    __slots__ = ("_log", "_tables")

    def __init__(self, record: Log) -> None:
        self._log = record
        names = self._names = tuple(record.entrants)
        self._schedule = _Schedule(record.games, record.rules, record.seed)
        self._matches = {
            (i, j): RecordedMatch((names[i], names[j]), games, record.rules, record.seed)
            for (i, j), games in record.matches.items()
        }
        rated = tuple(name for name in names if not record.entrants[name].withdrawn)
        place = {names.index(name): number for number, name in enumerate(rated)}
        counting = {
            (place[i], place[j]): match
            for (i, j), match in self._matches.items()
            if i in place and j in place
        }
        self._rated = {name: [0.0, 0.0, 0.0] for name in rated}
        if counting:
            self._rated = Tournament(rated, self._schedule, counting)._rated
        self._tables = super().win_rate, super().interval

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> Competition:
        """The competition that `compete` saved in a folder. No student's code is run."""
        file = Path(folder, COMPETITION) if Path(folder).is_dir() else Path(folder)
        return cls(Log.from_json(file_text(file.read_bytes()), file))

    @property
    def forfeits(self) -> dict[str, str]:
        """The reason for each entrant that forfeited a game or was withdrawn."""
        entrants = self._log.entrants.items()
        return {name: conduct.summary for name, conduct in entrants if conduct.summary}

    @property
    def win_rate(self) -> NDArray[np.float64]:
        """The cross table: the row's win rate against the column, or NaN if they didn't meet.

        A withdrawn entrant loses the rest of the match that it was playing.
        """
        return self._tables[0].copy()

    @property
    def interval(self) -> NDArray[np.float64]:
        """A 95% interval for each entry of `win_rate`; the last axis is (low, high)."""
        return self._tables[1].copy()

    def match(self, a: str, b: str) -> Match:
        """The Match between two entrants, from `a`'s side. Its games come from stored moves."""
        if a in self._names and b in self._names:
            i, j = self._names.index(a), self._names.index(b)
            if games := self._log.matches.get((min(i, j), max(i, j))):
                return RecordedMatch((a, b), games, self.rules, self.seed, swapped=i > j)
        raise KeyError(f"there was no match between {a!r} and {b!r}; the names are {self._names}")

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("grading:Competition._from_json", text=self._log.to_json())

    @classmethod
    def _from_json(cls, text: str) -> Competition:
        return cls(Log.from_json(text, "the pickle"))

    @staticmethod
    def _restore_match(
        names: tuple[str, str], games: tuple[Any, ...], rules: Rules, seed: int, swapped: bool
    ) -> Match:
        return RecordedMatch(names, Games(*games), rules, seed, swapped)

    def __str__(self) -> str:
        if 0 < len(self._rated) <= _WIDEST_CROSS_TABLE:
            standings = super().__str__()
        else:
            rows = [
                [name, f"{rating:+.0f}", f"{low:+.0f} to {high:+.0f}"]
                for name, (rating, low, high) in self._rated.items()
            ]
            columns = table([["strategy", "Elo", "95% interval"], *rows], figures=True, mark="?")
            standings = f"{self.games:,} games a pairing, seed {self.seed}\n{columns}"
        forfeits = (one_line(f"{name}: {reason}", "?") for name, reason in self.forfeits.items())
        return "\n\n".join(filter(None, [standings, "\n".join(forfeits)]))

    def __repr__(self) -> str:
        counts = f"{len(self._rated)} rated, {len(self._names) - len(self._rated)} withdrawn"
        return f"<Competition of {self.games:,} games a pairing: {counts}>"
