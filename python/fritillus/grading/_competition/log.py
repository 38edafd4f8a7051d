"""All that happened in a competition, and the file that keeps it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fritillus import RuleError
from fritillus._native.scripta import Rules
from fritillus._text import counted

from .._validation import checked
from .games import Games

FORMAT, VERSION = "fritillus competition", 1


class Incident(NamedTuple):
    """A forfeited game, numbered as in the entrant's match against `opponent`."""

    opponent: str
    game: int
    reason: str
    details: str
    turn: str


@dataclass
class Conduct:
    """An entrant's forfeits. `withdrawn` is the reason why it has no rating, if it has none."""

    games: int = 0
    incidents: list[Incident] = field(default_factory=list)
    withdrawn: str = ""
    id: str = ""
    file: str = ""
    is_student: bool = True

    @property
    def summary(self) -> str:
        """What went wrong, in a line, or nothing."""
        if self.withdrawn or not self.incidents:
            return self.withdrawn and f"Withdrawn. {self.withdrawn}"
        lost = f"{len(self.incidents):,} of {counted(self.games, 'game')}"
        return f"Forfeited {lost}. {self.incidents[0].reason}"


@dataclass
class _StoredMatch:
    between: tuple[int, int]
    winners: tuple[int, ...]
    turns: int
    packed: str


@dataclass
class _Stored:
    games: int
    rules: dict[str, Any]
    seed: int
    entrants: Sequence[Conduct]
    matches: Sequence[_StoredMatch]


@dataclass
class Log:
    """The matches are keyed by their two entrants' places in `entrants`."""

    games: int
    rules: Rules
    seed: int
    entrants: dict[str, Conduct]
    matches: dict[tuple[int, int], Games] = field(default_factory=dict)

    def to_json(self) -> str:
        rules = {"exact_finish": self.rules.exact_finish, "max_turns": self.rules.max_turns}
        terms = {"games": self.games, "rules": rules, "seed": self.seed}
        entrants = [{"name": name, **vars(conduct)} for name, conduct in self.entrants.items()]
        matches = [{"between": pair, **games._asdict()} for pair, games in self.matches.items()]
        head = {"format": FORMAT, "version": VERSION}
        return json.dumps({**head, **terms, "entrants": entrants, "matches": matches}) + "\n"

    @classmethod
    def from_json(cls, text: str, source: object) -> "Log":
        try:
            data = json.loads(text)
            if data["format"] == FORMAT and data["version"] == VERSION:
                stored: _Stored = checked("competition", data, _Stored)
                names = [checked("name", each["name"], str) for each in data["entrants"]]
                entrants = dict(zip(names, stored.entrants, strict=True))
                log = cls(stored.games, Rules(**stored.rules), stored.seed, entrants)
                for each in stored.matches:
                    i, j = each.between
                    if not 0 <= i < j < len(entrants) or len(each.winners) != log.games:
                        raise ValueError(f"the match between {i} and {j} is damaged")
                    log.matches[i, j] = Games(each.winners, each.turns, each.packed)
                return log
            found = f"it is {data['format']!r}, version {data['version']!r}"
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            found = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        raise RuleError(f"{source} is not a competition of version {VERSION}: {found}")
