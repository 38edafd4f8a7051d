"""LCR's input, and its answers however they are laid out.

An answer's content is the players' chips, the center, and each marked seat with its `W` or `*`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from ..._core.answers import Answer, Format

# Every repeat is bounded, which keeps the reading linear in the output.
_GAME = r"(?P<game>game[ \t#:]{0,9}\d{1,9})"
_COUNT = r"(?P<count>-?\d{1,9})(?:\.0)?(?!\d)"
_AS_ASKED = re.compile(
    rf"{_GAME}|(?:player[ \t]{{0,9}}(?P<seat>\d{{1,3}})|cent(?:er|re))[ \t]{{0,9}}:[ \t]{{0,20}}"
    + _COUNT,
    re.IGNORECASE,
)
_LINK = r"(?:[ \t:=>|,)\]]|-(?!\d)|'s|has|have|chips?|is){1,20}"
_IN_OTHER_WORDS = re.compile(
    rf"{_GAME}|(?<![a-z])(?:(?:[a-z]{{1,12}}[ \t#:]{{0,9}}|^[ \t]{{0,9}})(?P<seat>\d{{1,3}})"
    rf"(?:{_LINK}|-)|(?:c[ent]{{2,4}}[ert]{{1,3}}|pot|middle|bank)(?: pot| pile)?(?:{_LINK})?)"
    + _COUNT,
    re.IGNORECASE | re.MULTILINE,
)
_MARKS = {
    "W": re.compile(r"(?<![a-z])(?:w|wins?|winner|won)(?![a-z])", re.IGNORECASE),
    "*": re.compile(r"(?<!\*)\*(?!\*)|\(next\)", re.IGNORECASE),
}
_MARK_ALONE = re.compile(r"[(\[]?[wW*][)\]]?")
_SEAT = r"(?:player)?[ #]{0,3}(\d{1,2})\b"
_MARKS_IN_WORDS = {
    "W": re.compile(rf"player {_SEAT} (?:wins|won|is the winner)|winner(?: is)?:? {_SEAT}"),
    "*": re.compile(rf"player {_SEAT} (?:is|rolls|goes) next|next(?: player)?(?: is)?:? {_SEAT}"),
}
_ANOTHER_NUMBER = re.compile(r"[^\w\n]{0,9}(?:or[^\w\n]{1,9})?\d")
_FIGURE = re.compile(r"-?\d+|[W*]")
_LONGEST_TAIL = 60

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
            ("3 .C....", "Player 1:2\nPlayer 2:3\nPlayer 3:3(*)\nCenter:1"),
            ("4 L.....", "Player 1:2\nPlayer 2:4\nPlayer 3:3(*)\nPlayer 4:3\nCenter:0"),
            ("3 ..C.C..", "Player 1:2\nPlayer 2:2\nPlayer 3:3(*)\nCenter:2"),
            ("3 ...R...", "Player 1:4\nPlayer 2:2\nPlayer 3:3(*)\nCenter:0"),
        )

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

    def readings(self, output: str) -> Iterator[list[Answer]]:
        found = []
        for pattern in (_AS_ASKED, _IN_OTHER_WORDS):
            found.append(tables := list(_tables(list(_entries(pattern, output)))))
            whole = [table for table in tables if table.center]
            # A table without a mark is more likely to be a trace of the play than an answer.
            marked = [table for table in whole if any(seat.marks for seat in table.seats)]
            yield _standings([table for table in marked if table.is_neat], tables)
            yield _standings(marked, tables)
            yield _standings(whole if marked else _marked_in_words(whole, output), tables)
        for tables in found:
            yield _standings(tables, tables)


class _Entry(NamedTuple):
    """A game's heading, a player's chips or the center's, with the rest of its line."""

    kind: str
    seat: int
    chips: int | None
    marks: str
    text: str


class _Table(NamedTuple):
    place: int
    headings: list[str]
    seats: list[_Entry]
    center: _Entry | None
    is_neat: bool


def _entries(pattern: re.Pattern[str], output: str) -> Iterator[_Entry]:
    matches = list(pattern.finditer(output))
    lead = output[: matches[0].start()].rpartition("\n")[2].strip() if matches else ""
    for match, end in zip(matches, [*(match.start() for match in matches[1:]), len(output)]):
        tail, *later = output[match.end() : end].split("\n")
        tail = tail[:_LONGEST_TAIL].rstrip()
        if not later and end < len(output):
            tail += " ..."  # The next entry shares the line.
        elif len(later) > 1 and _MARK_ALONE.fullmatch(later[0].strip()):
            tail += "\n" + later[0]
        before = lead if _MARK_ALONE.fullmatch(lead) else ""
        lead = later[-1].strip() if later else ""
        text = before + match[0] + tail
        if match["game"]:
            yield _Entry("game", 0, None, "", match[0] + tail)
            continue
        marks = "".join(mark for mark, sign in _MARKS.items() if sign.search(f"{before} {tail}"))
        is_hedged = _ANOTHER_NUMBER.match(_MARKS["W"].sub("", tail))
        chips = None if is_hedged else int(match["count"])
        yield _Entry(
            "seat" if match["seat"] else "center", int(match["seat"] or 0), chips, marks, text
        )


def _tables(entries: list[_Entry]) -> Iterator[_Table]:
    """Each run of players in the order of their seats, with the center beside it."""
    runs: list[list[int]] = []
    for place, entry in enumerate(entries):
        if entry.kind != "seat":
            continue
        if runs and runs[-1][-1] == place - 1 and entries[place - 1].seat == entry.seat - 1:
            runs[-1].append(place)
        elif entry.seat <= 1:
            runs.append([place])
    runs = [run for run in runs if len(run) > 1]
    centers = {place: entry for place, entry in enumerate(entries) if entry.kind == "center"}
    center_leads = bool(runs) and runs[0][0] - 1 in centers and runs[-1][-1] + 1 not in centers
    # A second count could be the next game's trace, unless one follows the last game too.
    offers_more = bool(runs) and _rival(entries, runs[-1][-1]) is not None
    since = 0
    for number, run in enumerate(runs):
        headings = [entry.text for entry in entries[since : run[0]] if entry.kind == "game"]
        seats, since = [entries[place] for place in run], run[-1]
        center = centers.get(run[0] - 1 if center_leads else run[-1] + 1)
        is_neat = all(
            entry.text == f"Player {seat}:{entry.chips}" + "".join(f"({m})" for m in entry.marks)
            for seat, entry in enumerate(seats, 1)
        ) and (center is None or (center.text == f"Center:{center.chips}" and not center_leads))
        if offers_more and (rival := _rival(entries, run[-1])):
            seats = [seat._replace(chips=None) for seat in seats]
            last = center or seats.pop()
            center = last._replace(chips=None, text=f"{last.text}\n{rival.text}")
        yield _Table(number, headings, seats, center, is_neat)


def _rival(entries: list[_Entry], last_seat: int) -> _Entry | None:
    """A line just after a table that gives its last player, or its center, another count."""
    for first, other in zip(
        entries[last_seat : last_seat + 2], entries[last_seat + 1 : last_seat + 3]
    ):
        same_words = len({re.split(r"-?\d+\D*$", each.text)[0] for each in (first, other)}) == 1
        if first.kind != "game" and same_words and first.chips != other.chips:
            return other
    return None


def _marked_in_words(tables: list[_Table], output: str) -> list[_Table]:
    """The tables, each with the mark that its game gives in a sentence, if it gives just one."""
    games = re.split(_GAME, output.lower())[2::2] or [output.lower()]
    if len(games) != len(tables):
        return tables
    marked = []
    for table, text in zip(tables, games):
        said = {
            (int(first or second), mark)
            for mark, words in _MARKS_IN_WORDS.items()
            for first, second in words.findall(text)
        }
        marks = dict(said) if len(said) == 1 else {}
        seats = [entry._replace(marks=marks.get(entry.seat, "")) for entry in table.seats]
        marked.append(table._replace(seats=seats, is_neat=table.is_neat and not marks))
    return marked


def _standings(chosen: list[_Table], tables: list[_Table]) -> list[Answer]:
    answers, since = [], 0
    for number, table in enumerate(chosen, 1):
        headings = [text for each in tables[since : table.place + 1] for text in each.headings]
        since = table.place + 1
        proper = [text for text in headings if text in (f"Game {number}:", f"Game {number} :")]
        slips = [] if table.is_neat else ["wrong-layout"]
        if not proper:
            numbers = re.findall(r"\d+", " ".join(headings))
            slips.append("wrong-layout" if str(number) in numbers else "games-misnumbered")
        marks = tuple((seat, mark) for seat, each in enumerate(table.seats) for mark in each.marks)
        center = table.center.chips if table.center else None
        lines = [entry.text for entry in (*table.seats, table.center) if entry]
        answers.append(
            Answer(
                (tuple(entry.chips for entry in table.seats), center, marks),
                "\n".join([*(proper or headings)[-1:], *lines]),
                tuple(dict.fromkeys(slips)),
            )
        )
    return answers
