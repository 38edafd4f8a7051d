"""LCR's input and its answers.

An answer's content is the players' chips, the center, and each marked seat with its `W` or `*`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ..._core.answers import Answer, Format
from ..._core.reading import Field, Found, Place, Reading

_FIGURE = re.compile(r"-?\d+|[W*]")
# The chips, the center, the next player and the winner.
_PLACES = (Place("Player", "# ~:", (1, 2)), Place("Center :", "#"), Place("", "*"), Place("", "W"))
_STANDARD = Reading(tuple(Field((place,)) for place in _PLACES), cut="label", marks=(2, 3))

_CHIPS, _CENTER, _MARKED = range(3)
# What a rule looks at, where that isn't the whole answer.
_FOCUS = {
    "center": (_CHIPS, _CENTER),
    "pass-left": (_CHIPS,),
    "pass-right": (_CHIPS,),
    "every-die-counts": (_CHIPS,),
    "at-most-three-dice": (_CHIPS,),
    "fewer-dice": (_CHIPS,),
    "no-chips": (_CHIPS,),
    "partial-turn": (_CHIPS,),
    "next-player": (_CHIPS, _MARKED),
    "win": (_CHIPS, _MARKED),
    "win-on-last-roll": (_CHIPS, _MARKED),
    "largest-table": (_CHIPS,),
    "long-game": (_CHIPS, _CENTER),
    "several-games": (_CHIPS, _CENTER),
    "probe": (_CHIPS,),
}


@dataclass(frozen=True)
class LcrFormat(Format):
    """Games, each `players rolls`."""

    noun = "game"
    spellings = (
        "split-over-lines",
        "other-separator",
        "comma-and-space",
        "no-closing-zero",
        "enter-first",
        "count-first",
    )
    typed_spellings = (*Format.typed_spellings, "blank-line-last:no 0")
    slips = {  # noqa: RUF012 - it is a ClassVar of the base
        "games-misnumbered": (
            "The games are not numbered from 1",
            "Head the first game with Game 1:, the next with Game 2:, and so on.",
        )
    }

    @property
    def probes(self) -> Sequence[tuple[str, str]]:
        return (
            _probe("3 .C....", "2 3 3(*)", 1),
            _probe("4 L.....", "2 4 3(*) 3", 0),
            _probe("3 ..C.C..", "2 2 3(*)", 2),
            _probe("3 ...R...", "4 2 3(*)", 0),
        )

    @property
    def rare_probes(self) -> Sequence[tuple[str, str]]:
        # Each common mistake leaves some win right. The games that may crash a program come last.
        return (
            _probe("3 ...C..C.....C.C....CC...", "3(W) 0 0", 6),
            _probe("3 C..C..C..C.C.C.CC.", "0 0 1(W)", 8),
            _probe("3 CC.L.R....", "2(*) 1 4", 2),
            _probe("3 CC.......", "1(*) 3 3", 2),
            _probe("3 ...CCCCCC...", "3(W) 0 0", 6),
            _probe("4 LLL...CCCCCC...", "0 6(W) 0 0", 6),
            _probe("4 CCCCC.........", "0 1 3(*) 3", 5),
            _probe("5 .CC.", "1 3(*) 3 3 3", 2),
            _probe(f"10 LLL...RRR{'C' * 18}.", "0 9 0 0 0 0 0 0 0 3(*)", 18),
            _probe("4 LLL...RRRLLLLLL.", "0 12(W) 0 0", 0),
        )

    @property
    def standard(self) -> Reading:
        return _STANDARD

    def items(self, text: str) -> list[str]:
        return text.splitlines()[:-1]

    def text(self, items: Sequence[str], spelling: str = "") -> str:
        between = {"split-over-lines": "\n", "other-separator": ",", "comma-and-space": ", "}
        games = "".join(item.replace(" ", between.get(spelling, " ")) + "\n" for item in items)
        end = "" if spelling in ("no-closing-zero", "blank-line-last:no 0") else "0\n"
        return self.framed(games + end, len(items), spelling)

    def output(self, answers: Sequence[str]) -> str:
        numbered = enumerate(answers, 1)
        return "\n".join(answer.replace("Game 1:", f"Game {n}:") for n, answer in numbered)

    def differing_lines(self, wanted: Answer, given: Answer) -> list[tuple[str, str]]:
        if not given.text.lower().startswith("game"):
            given = given._replace(text=f"\n{given.text}")
        pairs = super().differing_lines(wanted, given)
        if given.content == wanted.content:
            return pairs
        # Look past the heading and the layout, to the line whose content is wrong.
        lines = zip_longest(wanted.text.split("\n")[1:], given.text.split("\n")[1:], fillvalue="")
        return [(a, b) for a, b in lines if _FIGURE.findall(a) != _FIGURE.findall(b)] or pairs

    def concerns(self, item: str, answer: Answer) -> bool:
        return len(answer.content[_CHIPS]) == int(item.split()[0])

    def earns(self, rule: str, wanted: Answer, given: Answer) -> bool:
        parts = _FOCUS.get(rule, (_CHIPS, _CENTER, _MARKED))
        return all(wanted.content[part] == given.content[part] for part in parts)

    def answer(self, found: Found, number: int) -> Answer | None:
        chips, centers, stars, wins = ([int(text[:9]) for text in each] for each in found.fields)
        if len(chips) < 2:
            return None
        marks = {(seat - 1, mark) for mark, seats in (("*", stars), ("W", wins)) for seat in seats}
        marked = tuple(sorted(each for each in marks if each[0] >= 0))
        center = centers[0] if len(set(centers)) == 1 else None
        shown = [
            f"{n}" + "".join(f"({m})" for s, m in marked if s == at) for at, n in enumerate(chips)
        ]
        lines = [line.strip() for line in found.lines]
        slips = [] if lines == _table(shown, center) else ["wrong-layout"]
        headings = re.findall(r"(?i:game)[ #:]{0,9}\d{1,9}.{0,20}", "\n".join(found.lead))
        proper = re.findall(rf"Game {number} ?:$", "\n".join(found.lead), re.MULTILINE)
        if not proper:
            is_numbered = re.search(rf"(?<!\d)0*{number}(?!\d)", " ".join(headings))
            slips.append("games-misnumbered" if headings and not is_numbered else "wrong-layout")
        text = "\n".join([*(proper or headings)[-1:], *lines])
        return Answer((tuple(chips), center, marked), text, tuple(dict.fromkeys(slips)))


def _table(chips: Sequence[str], center: int | None) -> list[str]:
    lines = [f"Player {seat}:{count}" for seat, count in enumerate(chips, 1)]
    return lines if center is None else [*lines, f"Center:{center}"]


def _probe(game: str, chips: str, center: int) -> tuple[str, str]:
    return game, "\n".join(["Game 1:", *_table(chips.split(), center)])
