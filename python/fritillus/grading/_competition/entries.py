"""A competition's entrants: the students in a download, and the teacher's yardsticks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from fritillus import RuleError
from fritillus._decoding import source_text
from fritillus.scripta._strategies import Strategy, entrant

from .._core.model import Ungradable
from .._downloads.roster import Student, distinct_names, open_download
from .._intake.programs import find_programs
from .._run.code import Sources
from .log import Conduct
from .referee import FUNCTION, Entry

_DEFINITION = re.compile(rf"\bdef\s+{FUNCTION}\b|\b{FUNCTION}\s*=|\bimport\b.*\b{FUNCTION}\b")


def students(path: Path, layout: str | None, out: Path | None) -> list[Entry]:
    """In the order of their names. Whoever handed in no strategy is withdrawn already."""
    with open_download(path, layout, results=out) as roster:
        names = distinct_names(roster.students)
        entries = [_entry(names[key], student) for key, student in roster.students.items()]
    return sorted(entries, key=lambda entry: entry.name)


def yardsticks(
    against: Mapping[str, Strategy] | Iterable[Strategy], taken: Iterable[str]
) -> list[Entry]:
    """The teacher's strategies. One that a student is named after is marked as the teacher's."""
    if isinstance(against, Mapping):
        named = [(str(name), entrant(given).choose) for name, given in against.items()]
    elif isinstance(against, Iterable) and not isinstance(against, str | set | frozenset):
        named = [(each.name, each.choose) for each in map(entrant, against)]
    else:
        raise TypeError(f"against must be a list or dict of strategies, not {against!r}")
    names, taken = [name for name, _ in named], set(taken)
    entries = []
    for name, choose in named:
        if names.count(name) > 1:
            raise RuleError(f"two strategies in against are called {name!r}; name them with a dict")
        while name in taken:
            name += " (yardstick)"
        entries.append(Entry(name, choose, Conduct(is_student=False)))
    return entries


def _entry(name: str, student: Student) -> Entry:
    try:
        sources = _strategy(find_programs(student.files, source_text, "scripta", FUNCTION))
    except Ungradable as error:
        reason = str(error)
        return Entry(name, None, Conduct(withdrawn=f"It can't be run: {reason}.", id=student.id))
    return Entry(name, sources, Conduct(id=student.id, file=str(sources.main)))


def _strategy(candidates: list[Sources]) -> Sources:
    """The likeliest of the Python files that could have the function."""
    in_python = [each for each in candidates if each.language in ("Python", "notebook")]
    if not in_python:
        raise Ungradable(f"a strategy is written in Python, and this is {candidates[0].language}")
    return min(in_python, key=lambda each: not _DEFINITION.search(each.files[each.main]))
