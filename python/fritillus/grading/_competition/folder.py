"""A competition's folder: its log, leaderboard, CSV file and a page for each student."""

from __future__ import annotations

import contextlib
import errno
import itertools
import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .._output.folder import COMPETITION, COVER, INDEX, PAGES, OutputFolder, page_names
from .._output.pages import render
from .._output.spreadsheets import csv_bytes
from .log import Conduct, Log
from .result import Competition

STANDINGS = "standings.csv"


class Meeting(NamedTuple):
    """One match, from one side. If a withdrawal ended it, `cut_short` is games won and played."""

    rate: float
    low: float
    high: float
    cut_short: tuple[int, int] | None = None


class Standing(NamedTuple):
    """A row of the leaderboard. A withdrawn entrant has no `rank` or `rating`."""

    name: str
    rank: int | None
    rating: tuple[float, ...]
    conduct: Conduct
    meetings: dict[str, Meeting]

    @property
    def forfeited(self) -> int:
        return sum(bool(incident.opponent) for incident in self.conduct.incidents)


@contextlib.contextmanager
def claimed(folder: Path) -> Iterator[list[str]]:
    """Hold the folder for one competition, and give the pages that an earlier one left."""
    _earlier_pages(folder)  # A folder that is refused gets no lock file.
    with OutputFolder(folder).locked():
        yield _earlier_pages(folder)


def _earlier_pages(folder: Path) -> list[str]:
    """The pages that a competition has left in the folder. Anything else there is refused."""
    if (folder / COMPETITION).exists():
        return list(_pages(Competition.load(folder)).values())
    for name in (INDEX, STANDINGS, PAGES, COVER):
        if (folder / name).exists():
            reason = "is not a competition's and would be lost; choose another folder"
            raise FileExistsError(errno.EEXIST, reason, str(folder / name))
    return []


def write_folder(result: Competition, folder: Path, earlier: list[str]) -> None:
    """Write every file. An earlier competition, with its `earlier` pages, moves to a subfolder."""
    rows, pages = _standings(result), _pages(result)
    own = (row for row in rows if row.name in pages)
    files: dict[str, str | bytes] = {
        COMPETITION: result._log.to_json(),
        STANDINGS: _csv(rows),
        INDEX: render("leaderboard.html", result=result, rows=rows),
        **{pages[r.name]: render("entrant.html", result=result, rows=rows, row=r) for r in own},
    }
    spares = (path.name for path in folder.glob("standings.new*.csv"))
    OutputFolder(folder).write({**_kept(folder, files, earlier), **files}, [*earlier, *spares])


def _kept(folder: Path, new: dict[str, str | bytes], pages: list[str]) -> dict[str, bytes]:
    """The files of a competition with another result, under the names that they will have."""
    log = folder / COMPETITION
    if not log.exists() or log.read_text("utf-8", "replace") == new[COMPETITION]:
        return {}
    names = (f"earlier/{number}" for number in itertools.count(1))
    aside = next(name for name in names if not (folder / name).exists())
    kept = {}
    for name in (COMPETITION, STANDINGS, INDEX, *pages):
        with contextlib.suppress(FileNotFoundError, PermissionError):  # The log has it all.
            kept[f"{aside}/{name}"] = (folder / name).read_bytes()
    return kept


def _pages(result: Competition) -> dict[str, str]:
    return page_names([name for name, each in result._log.entrants.items() if each.is_student])


def _standings(result: Competition) -> list[Standing]:
    ratings, spans, names = result.ratings, result.rating_intervals, result.names
    rates, intervals = result.win_rate.tolist(), result.interval.tolist()
    rows = []
    for name in [*ratings, *(name for name in names if name not in ratings)]:
        own = names.index(name)
        meetings = {
            other: _cut_short(result._log, name, other) or Meeting(rate, low, high)
            for other, rate, (low, high) in zip(names, rates[own], intervals[own], strict=True)
            if not math.isnan(rate)
        }
        rating = (ratings[name], *spans[name]) if name in ratings else ()
        rank = 1 + sum(other > rating[0] for other in ratings.values()) if rating else None
        rows.append(Standing(name, rank, rating, result._log.entrants[name], meetings))
    return rows


def _cut_short(log: Log, name: str, other: str) -> Meeting | None:
    """The log gives every game after a withdrawal to the opponent, though none was played."""
    if not (log.entrants[name].withdrawn or log.entrants[other].withdrawn):
        return None
    names = [*log.entrants]
    i, j = sorted(map(names.index, (name, other)))
    games = log.matches[i, j]
    # A game that was forfeited before its first roll has no turns.
    begun = [number for number, turns in enumerate(games.unpacked()) if turns]
    for side, (own, opponent) in enumerate([(names[i], names[j]), (names[j], names[i])]):
        begun += [e.game ^ side for e in log.entrants[own].incidents if e.opponent == opponent]
    played = max(begun, default=0) + 1
    won = games.winners[:played].count(int(name == names[j]))
    return Meeting(won / played, math.nan, math.nan, (won, played)) if played < log.games else None


def _csv(rows: list[Standing]) -> bytes:
    rated = [row.name for row in rows if row.rank]
    header = ["Rank", "Name", "ID", "Rating", "Low", "High", "Forfeits", "Remarks"]
    table: list[list[str | float]] = [[*header, *(f"vs {name}" for name in rated)]]
    for row in rows:
        rating: list[str | float] = [round(each) for each in row.rating]
        rates: list[str | float] = [
            round(row.meetings[name].rate, 4) if name in row.meetings else "" for name in rated
        ]
        who: list[str | float] = [row.rank or "", row.name, row.conduct.id]
        table.append([*who, *(rating or [""] * 3), row.forfeited, row.conduct.summary, *rates])
    return csv_bytes(table, for_excel=True)
