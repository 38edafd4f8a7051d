"""Reads `overrides.csv`, which holds every decision of the teacher's."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from fritillus import RuleError
from fritillus._decoding import file_text

from .._core.wording import amount
from .._downloads.names import name_words
from .._output.spreadsheets import Sheet, as_typed, csv_bytes, heading, read_sheet
from .records import Cover, Record, StoredAttempt

FILE_NAME = "overrides.csv"
RUBRIC = "rubric: "
REVISION = re.compile(r"revision (\d{1,9})")
_COLUMNS = {
    "student": ("student", "name", "full name", "student name"),
    "id": ("id", "student id"),
    "points": ("points", "grade", "score"),
    "comment": ("comment", "comments", "feedback"),
    "file": ("file", "file to grade"),
    "late": ("late", "lateness", "days late"),
    "accept": ("accept", "accepted"),
    "attempt": ("attempt",),
}
SETTINGS = tuple(_COLUMNS)[2:]
_NO = ("no", "n", "false", "0")
_YES = re.compile(r"(?:yes|y|x|ok|true|1|✓|✔|accept|accepted)(?: .*)?")
_DAYS = re.compile(r"(\d{1,3})(?:[.,]0+)?(?: ?d| days?)?(?: late)?")
# A comma before three digits may be a thousands' separator, so it is not read.
_POINTS = re.compile(r"(\d{1,9}(?:\.\d*|,\d\d?)?(?:[eE][+-]?0?\d)?|\.\d+)\s*(%?)")
_ABOUT_POINTS = re.compile(r"grade|point|pts|score|\bmark|total|bonus|extra|penalt|overrid|adjust")


@dataclass(frozen=True)
class Override:
    """One student's cells. Whatever is blank stays as the grader found it. `late` is in days.

    `tokens` has, for each column that is set, a text that changes only when that cell does.
    """

    lines: tuple[int, ...] = ()
    student: str = ""
    id: str = ""
    points: float | None = None
    comment: str = ""
    file: str = ""
    late: int | None = None
    accept: str = ""
    attempt: int | None = None
    rubric: Mapping[str, float] = field(default_factory=dict)
    tokens: Mapping[str, str] = field(default_factory=dict)

    def attempt_of(self, record: Record) -> StoredAttempt | None:
        """The attempt that was chosen, or else the latest."""
        chosen = (attempt for attempt in record.attempts if attempt.number == self.attempt)
        return next(chosen, record.attempts[-1] if record.attempts else None)


class Person(NamedTuple):
    """Whom a row can name: by a name that is theirs alone, by ID, or by any of their `names`."""

    name: str
    id: str
    names: Collection[str]


def blank(cover: Cover) -> bytes:
    """The file with no rows."""
    columns = ["student", *SETTINGS, *(RUBRIC + name for name in cover.policy.rubric)]
    return csv_bytes([[title_of(column) for column in columns]], for_excel=True)


def title_of(column: str) -> str:
    """What heads a column. A rubric's line says so if its name is another column's."""
    line = column.removeprefix(RUBRIC)
    if line == column:
        return "ID" if column == "id" else column.capitalize()
    return column if any(heading(line) in titles for titles in _COLUMNS.values()) else line


def columns_of(sheet: Sheet, cover: Cover) -> list[str]:
    """Which column each heading is, or nothing for one of the teacher's own."""
    known = _known_columns(cover)
    return [known.get(title, "") for title in sheet.headings]


def read_table(path: Path, data: bytes, cover: Cover) -> Sheet:
    """The file's cells."""
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise RuleError(f"{path} is a workbook under another name; save it as CSV")
    text, known = file_text(data), _known_columns(cover)
    text = text if text.strip(",; \t\n") else file_text(blank(cover))

    def is_header(headings: set[str]) -> bool:
        columns = {known.get(title) for title in headings}
        is_set = columns - {"student", "id", None} or any(map(_ABOUT_POINTS.search, headings))
        return bool(columns & {"student", "id"} and is_set)

    if not (sheet := read_sheet(text, path, is_header)):
        titles = ", ".join(map(title_of, SETTINGS))
        raise RuleError(f"{path} needs a header: Student, and any of {titles}")
    return sheet


def read_rows(path: Path, sheet: Sheet, cover: Cover) -> tuple[list[Override], list[str]]:
    """The rows that set anything, and a note on each column that isn't read."""
    columns, header = columns_of(sheet, cover), sheet.rows[sheet.header_row]
    _check_headings(sheet.headings, columns, cover, f"{path}, line {sheet.lines[sheet.header_row]}")
    overrides, unread = [], []
    for index, _ in sheet.body():
        row = sheet.rows[index]
        if [cell.strip() for cell in row] == [cell.strip() for cell in header]:
            continue
        cells = {column: cell.strip() for column, cell in zip(columns, row, strict=False)}
        try:
            _check_cells(row, sheet, columns)
            overrides.append(_override(sheet.lines[index], cells, cover))
            for column, title, cell in zip(columns, header, row, strict=False):
                if column or not cell.strip() or heading(title).startswith("note"):
                    continue
                if _ABOUT_POINTS.search(heading(title)) and not cells.get("points"):
                    raise RuleError(
                        f"the column {title.strip()!r} is not read; name it Points, or Notes if it "
                        "is only for you"
                    )
                unread.append(title.strip())
        except RuleError as error:
            raise RuleError(f"{path}, line {sheet.lines[index]}: {error}") from None
    notes = [
        f"The column {title!r} of {FILE_NAME} is not read. If that is as you want, start its title "
        "with Notes."
        for title in dict.fromkeys(unread)
    ]
    return [each for each in overrides if each.tokens], notes


def other_files(folder: Path, has_rows: bool) -> Iterator[str]:
    """A sentence on each file that may have been saved in place of ours."""
    ours = folder / FILE_NAME
    for path in sorted(folder.glob("[Oo][Vv][Ee][Rr][Rr][Ii][Dd][Ee]*")):
        if ours.exists() and path.samefile(ours):
            continue
        # One that is older than ours may be what ours was saved from.
        if not (has_rows and ours.exists()) or path.stat().st_mtime > ours.stat().st_mtime:
            yield f"{path.name} is not read. Save it as {FILE_NAME}, or move it elsewhere."


def assign(
    overrides: Sequence[Override], people: Mapping[str, Person]
) -> tuple[dict[str, Override], list[str]]:
    """The override for each student's key, and a sentence on each row that can't be applied."""
    index: dict[object, list[str]] = defaultdict(list)
    for key, person in people.items() if overrides else ():
        spellings = {("name", person.name), ("id", same_id(person.id))}
        for spelling in spellings | {name_words(name) for name in person.names} - {()}:
            index[spelling].append(key)
    assigned: dict[str, Override] = {}
    unmatched = []
    for row in overrides:
        keys = _meant(row, index, people)
        if len(keys) == 1:
            assigned[keys[0]] = _joined(assigned[keys[0]], row) if keys[0] in assigned else row
            continue
        who, names = row.student or row.id, [person.name for person in people.values()]
        close = sorted(people[key].name for key in keys) or difflib.get_close_matches(who, names, 1)
        hint = f" Is it {' or '.join(close)}?" if close else ""
        fault = "several students are" if keys else "no student here is"
        whose = f" with the ID {row.id}" if row.student and row.id else ""
        unmatched.append(
            f"{FILE_NAME}, line {row.lines[0]}, was not applied: {fault} {who}{whose}.{hint}"
        )
    return assigned, unmatched


def same_id(user: str) -> str:
    """An ID as a spreadsheet may have saved it, with no leading zeros or decimals."""
    number = re.fullmatch(r"0*(\d+?)(?:[.,]0+)?", user)
    return number[1] if number else user


def value_of(column: str, cell: str, cover: Cover) -> Any:
    """What a cell says, or None if nothing. Raises RuleError if it is unclear."""
    text = as_typed(cell.strip())
    word = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    title = title_of(column)
    if not text or (column == "accept" and word in _NO):
        return None
    if column == "comment":
        return re.sub(r"^'(?=\d+$)", "", text)
    if column == "file" and not re.search(r"\.\w{1,5}$", text):
        advice = "put a comment that has a comma in quotation marks"
        raise RuleError(f"File must be a file's name such as main.py, not {text!r}; {advice}")
    if column == "accept":
        if not _YES.fullmatch(word):
            raise RuleError(f"Accept must be yes or blank, not {text!r}")
        return "yes" + "".join(word.partition(" ")[1:])
    if column == "attempt":
        if not re.fullmatch(r"[1-9]\d{0,5}", same_id(word)):
            raise RuleError(f"Attempt must be an attempt's number, not {text!r}")
        return int(same_id(word))
    if column == "late":
        if word in (*_NO, "on time", "excused", "yes", "y", "late", "true", "x"):
            return int(word not in (*_NO, "on time", "excused"))
        if not (days := _DAYS.fullmatch(word)):
            raise RuleError(f"Late must be yes, no or a number of days, not {text!r}")
        return int(days[1])
    if column == "file":
        return text
    most = cover.policy.rubric.get(column.removeprefix(RUBRIC)) if column != "points" else None
    if not (found := _POINTS.fullmatch(word)):
        what = "the whole grade" if most is None else "that line's points"
        raise RuleError(f"{title} must be {what}, such as 17.5 or 85%, not {text!r}")
    whole = cover.max_points if most is None else most
    number = float(found[1].replace(",", ".")) * (whole / 100 if found[2] else 1)
    if most is not None and number > most + 1e-9:
        raise RuleError(f"{title} is out of {amount(most)}, so it can't be {text}")
    return number


def _known_columns(cover: Cover) -> dict[str, str]:
    known = {title: column for column, titles in _COLUMNS.items() for title in titles}
    for name, most in cover.policy.rubric.items():
        titles = (name, f"{name} ({amount(most)})", RUBRIC + name)
        known |= {
            heading(title): RUBRIC + name for title in titles if heading(title) not in _COLUMNS
        }
    return known


def _check_headings(headings: list[str], columns: list[str], cover: Cover, place: str) -> None:
    """Other columns are the teacher's own, unless one looks like a slip of the pen."""
    for column in filter(None, columns):
        if columns.count(column) > 1:
            raise RuleError(f"{place}: two columns give the {column}; keep one")
    unused = [title for title, column in _known_columns(cover).items() if column not in columns]
    for title, column in zip(headings, columns, strict=True):
        close = difflib.get_close_matches(title.partition(" (")[0], unused, 1, 0.8)
        if close and not column:
            raise RuleError(f"{place}: {title!r} is not a column; did you mean {close[0]}?")


def _check_cells(row: list[str], sheet: Sheet, columns: list[str]) -> None:
    """In a file typed by hand, a comma that isn't in quotation marks moves the cells after it."""
    headings, mark = sheet.headings, sheet.delimiter
    width = max(number for number, title in enumerate(headings, 1) if title)
    if any(map(str.strip, row[width:])):
        raise RuleError(f"it has more cells than the header; quote a cell with {mark!r}")
    for column, cell in zip(columns, row, strict=False):
        if column == "points" and mark == ";" and re.fullmatch(r"[1-9]\d?\.\d{3}", cell.strip()):
            raise RuleError(f"{cell} may be thousands; write it without the point, or with a comma")
    is_spaced = all(cell.startswith(" ") for cell in row[1:] if cell)
    for index, (column, cell, after) in enumerate(zip(columns, row, row[1:], strict=False)):
        is_number = column == "points" or column.startswith(RUBRIC)
        is_split = mark == "," and cell.strip().isdigit() and re.fullmatch(r"\d\d?%?", after)
        takes_text = columns[index + 1 : index + 2] in (["comment"], ["file"])
        if is_number and is_split and (takes_text or len(row) > len(headings)):
            raise RuleError(
                f"{cell},{after} may be one number; write {cell}.{after}, or '{after} if that is "
                "a cell of its own"
            )
        if column == "comment" and cell and re.match(r" \S", after) and not is_spaced:
            raise RuleError(f"the comment may go on after {mark!r}; put it in quotation marks")


def _override(line: int, cells: Mapping[str, str], cover: Cover) -> Override:
    student, user = (as_typed(cells.get(column, "")) for column in ("student", "id"))
    student = unicodedata.normalize("NFC", student)
    read = {
        c: value_of(c, cell, cover) for c, cell in cells.items() if c not in ("", "student", "id")
    }
    values = {column: value for column, value in read.items() if value is not None}
    if values and not (student or user):
        raise RuleError("it names no student")
    who = " ".join(name_words(same_id(student))) or student or same_id(user)
    tokens = {}
    for column, value in values.items():
        # A percentage is the same decision whatever the points.
        said = (
            f"{value / (cover.max_points or 1):.4%}"
            if "%" in cells[column] and column == "points"
            else value
        )
        tokens[column] = f"{who}|{same_id(user)}|{column}|{said}"
    rubric = {c.removeprefix(RUBRIC): values.pop(c) for c in tokens if c.startswith(RUBRIC)}
    return Override((line,), student, user, **values, rubric=rubric, tokens=tokens)


def _meant(
    row: Override, index: Mapping[object, list[str]], people: Mapping[str, Person]
) -> list[str]:
    user = same_id(row.id)
    if not row.student:
        return index["id", user]
    for spelling in (("name", row.student), ("id", same_id(row.student)), name_words(row.student)):
        if keys := [key for key in index[spelling] if user in ("", same_id(people[key].id))]:
            return keys
    return []


def _joined(first: Override, second: Override) -> Override:
    for column in sorted(first.tokens.keys() & second.tokens.keys()):
        if len({row.tokens[column].rpartition(f"|{column}|")[2] for row in (first, second)}) > 1:
            lines = f"lines {first.lines[0]} and {second.lines[0]}"
            raise RuleError(f"{FILE_NAME}, {lines}: one student's {column} is set twice; keep one")
    changes = {name: getattr(second, name) for name in SETTINGS if name in second.tokens}
    rubric, tokens = {**first.rubric, **second.rubric}, {**second.tokens, **first.tokens}
    return replace(first, **changes, lines=first.lines + second.lines, rubric=rubric, tokens=tokens)
