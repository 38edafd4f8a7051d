"""Joins work that has no ID, such as a mailed file, to the student whom a course system knows."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from itertools import permutations

from .._downloads.names import name_words
from .._downloads.roster import Roster, Student
from .worksheet import Worksheet, match

_MOST_WORDS = 5


def namesake(
    key: str, roster: Roster, earlier: Mapping[str, Student], source: str, sheet: Worksheet | None
) -> str:
    """The key of the one earlier student who is the roster's, or nothing if that is in doubt.

    Just one of the two has an ID. `source` is the system of the earlier students' IDs.
    """
    new, words = roster.students[key], name_words(roster.students[key].name)
    others = {k: old for k, old in earlier.items() if bool(old.id) != bool(new.id)}
    if not (words and others and (new.id or key.startswith("name:"))):
        return ""
    found = [k for k, old in others.items() if name_words(old.name) == words]
    if sheet and not found:  # It also knows logins.
        keys = match(sheet, others, source).own
        found = [keys[row] for row in match(sheet, {"": new}, roster.layout).own if row in keys]
    found = found or [k for k, old in others.items() if _may_be_one(old, new)]
    if len(found) != 1 or found[0] in roster.students:
        return ""
    old, everyone = others[found[0]], roster.students.values()
    rivals = sum(name_words(each.name) == words or _may_be_one(old, each) for each in everyone)
    typed = name_words(old.name) if new.id else words
    rows = sum(name_words(row.name) == typed for row in sheet.rows) if sheet else 0
    return found[0] if max(rivals, rows) == 1 else ""


def _may_be_one(a: Student, b: Student) -> bool:
    """Whether a typed name is a listed one, such as Canvas's `garcíagus` for `Gus Garcia`."""
    typed, known = (b, a) if a.id else (a, b)
    if typed.id or not known.id or not 0 < len(words := name_words(typed.name)) <= _MOST_WORDS:
        return False
    letters = unicodedata.normalize("NFKD", known.name)
    unaccented = "".join(each for each in letters if not unicodedata.combining(each))
    spellings = {words, *(("".join(order),) for order in permutations(words))}
    return not spellings.isdisjoint(map(name_words, (known.name, unaccented)))
