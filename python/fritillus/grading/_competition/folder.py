"""A competition's folder: its log, leaderboard, CSV file and a page for each student."""

from __future__ import annotations

import errno
import math
from pathlib import Path
from typing import NamedTuple

from .._output.folder import INDEX, PAGES, OutputFolder, page_names
from .._output.pages import render
from .._output.spreadsheets import csv_bytes
from .log import FILE_NAME, Conduct
from .result import Competition

STANDINGS = "standings.csv"


class Meeting(NamedTuple):
    """One match, from one side."""

    rate: float
    low: float
    high: float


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


def earlier_pages(folder: Path) -> list[str]:
    """The pages that a competition has left in the folder. Anything else there is refused."""
    if (folder / FILE_NAME).exists():
        return list(_pages(Competition.load(folder)).values())
    for name in (INDEX, STANDINGS, PAGES):
        if (folder / name).exists():
            reason = "is not a competition's and would be lost; choose another folder"
            raise FileExistsError(errno.EEXIST, reason, str(folder / name))
    return []


def write_folder(result: Competition, folder: Path, earlier: list[str]) -> None:
    """Write every file, and remove those of the `earlier` pages that are nobody's now."""
    rows, pages = _standings(result), _pages(result)
    own = (row for row in rows if row.name in pages)
    files: dict[str, str | bytes] = {
        FILE_NAME: result._log.to_json(),
        STANDINGS: _csv(rows),
        INDEX: render("leaderboard.html", result=result, rows=rows),
        **{pages[r.name]: render("entrant.html", result=result, rows=rows, row=r) for r in own},
    }
    spares = (path.name for path in folder.glob("standings.new*.csv"))
    OutputFolder(folder).write(files, [*earlier, *spares])


def _pages(result: Competition) -> dict[str, str]:
    return page_names([name for name, each in result._log.entrants.items() if each.is_student])


def _standings(result: Competition) -> list[Standing]:
    ratings, spans, names = result.ratings, result.rating_intervals, result.names
    rates, intervals = result.win_rate.tolist(), result.interval.tolist()
    rows = []
    for name in [*ratings, *(name for name in names if name not in ratings)]:
        own = names.index(name)
        meetings = {
            other: Meeting(rate, *interval)
            for other, rate, interval in zip(names, rates[own], intervals[own], strict=True)
            if not math.isnan(rate)
        }
        rating = (ratings[name], *spans[name]) if name in ratings else ()
        rank = 1 + sum(other > rating[0] for other in ratings.values()) if rating else None
        rows.append(Standing(name, rank, rating, result._log.entrants[name], meetings))
    return rows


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
