"""The teacher's decisions: `overrides.csv`, and a ledger of what each decision was about.

The ledger also has each edit that a program made to the file, whose header gives the number of
the last. So a spreadsheet that locks the file, or saves an older copy over it, loses none: the
edits after that number are made again.
"""

from __future__ import annotations

import contextlib
import csv
import io
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from fritillus import RuleError
from fritillus._files import drafted, patiently

from .._output.folder import OutputFolder
from .._output.spreadsheets import Sheet, as_typed, inert
from . import overrides
from .overrides import FILE_NAME, REVISION, RUBRIC, Override, same_id, title_of
from .records import Cover, decode, encode

LEDGER = "records/decisions.json"
_LOCK, _LONGEST_WAIT = "records/.lock", 30


@dataclass(frozen=True)
class Basis:
    """A student's state when a decision was made: their latest work, and the one that counted."""

    work: str = ""
    counted: str = ""
    points: float | None = None
    max_points: float = 0
    online: str = ""


@dataclass(frozen=True)
class Change:
    """One cell, in the row that has that student and ID."""

    student: str
    id: str
    column: str
    before: str
    after: str


@dataclass
class Edit:
    """One decision on the student of that key. `bases` are theirs from before it, for an undo."""

    key: str
    changes: tuple[Change, ...]
    bases: dict[str, Basis]
    can_be_undone: bool = True


@dataclass
class Ledger:
    """`bases` are by an override's tokens. `posted` has each grade that we released, by key."""

    bases: dict[str, Basis] = field(default_factory=dict)
    posted: dict[str, list[float]] = field(default_factory=dict)
    edits: list[Edit] = field(default_factory=list)
    # Edits that met another value in their cell, until a run has told the teacher.
    conflicts: list[str] = field(default_factory=list)


class Decisions:
    """Both files as they were when this was made. Reading needs no lock, and writes nothing."""

    def __init__(self, folder: Path, cover: Cover) -> None:
        self._folder, self._cover, self._path = folder, cover, folder / FILE_NAME
        # The ledger is written first, so it is read last.
        self._content = self._read()
        self.ledger = _read_ledger(folder / LEDGER)
        self._saved = encode(self.ledger)
        self._sheet = overrides.read_table(self._path, self._content, cover)
        numbers = (REVISION.fullmatch(title) for title in self._sheet.headings)
        self._revision = max((int(found[1]) for found in numbers if found), default=0)
        self.rows, self.notes = overrides.read_rows(self._path, self._sheet, cover)
        self._apply(self.ledger.edits[self._revision :])
        self.doubts = list(overrides.other_files(folder, bool(self.rows)))

    @staticmethod
    def locked(folder: Path) -> contextlib.AbstractContextManager[None]:
        """Keep every other writer of decisions out."""
        return OutputFolder(folder).locked(_LOCK, _LONGEST_WAIT)

    @classmethod
    @contextlib.contextmanager
    def changing(cls, folder: Path, cover: Cover) -> Iterator[Decisions]:
        """Keep other writers out, and save at the end unless there was an error."""
        with cls.locked(folder):
            decisions = cls(folder, cover)
            yield decisions
            decisions._save()

    def cell(self, row: Override, column: str) -> str:
        """What that student's row has in a column."""
        found = self._find(row.student, row.id, column)
        return "" if found is None else self._cells(found).get(column, "")

    def add(self, edit: Edit) -> None:
        """Make an edit, which `rows` then show."""
        self.ledger.edits.append(edit)
        self._apply([edit])

    def _apply(self, edits: list[Edit]) -> None:
        for change in (change for edit in edits for change in edit.changes):
            index = self._find(change.student, change.id, change.column)
            now = "" if index is None else self._cells(index).get(change.column, "")
            if self._means(change.column, now, change.before):
                self._set(index, change)
            elif not self._means(change.column, now, change.after):
                conflict = (
                    f"{title_of(change.column)} of {change.student} was set to {change.after!r} in "
                    f"the review, and to {now!r} in {FILE_NAME}, which stands."
                )
                self.ledger.conflicts += [conflict] * (conflict not in self.ledger.conflicts)
        if edits:
            self.rows, self.notes = overrides.read_rows(self._path, self._sheet, self._cover)

    def _means(self, column: str, one: str, other: str) -> bool:
        """Whether two cells say the same, however a spreadsheet has spelled them."""
        try:
            first, second = (overrides.value_of(column, c, self._cover) for c in (one, other))
        except RuleError:
            return False
        return bool(first == second)

    def _cells(self, index: int) -> dict[str, str]:
        columns = overrides.columns_of(self._sheet, self._cover)
        return {c: cell.strip() for c, cell in zip(columns, self._sheet.rows[index], strict=False)}

    def _find(self, student: str, user: str, column: str) -> int | None:
        """The row with that student and ID, and of several the one that sets the column."""
        sheet, found, wanted = self._sheet, [], [_spelling(student), _spelling(user)]
        columns = overrides.columns_of(sheet, self._cover)
        for index in range(sheet.header_row + 1, len(sheet.rows)):
            cells = dict(zip(columns, map(str.strip, sheet.rows[index]), strict=False))
            if [_spelling(cells.get(each, "")) for each in ("student", "id")] == wanted:
                found.append((not cells.get(column), index))
        return min(found)[1] if found else None

    def _set(self, index: int | None, change: Change) -> None:
        sheet, cells = self._sheet, {change.column: change.after}
        if index is None:
            index = len(sheet.rows)
            sheet.rows.append([])
            sheet.lines.append(sheet.lines[-1] + 1)
            cells |= {"student": change.student, "id": change.id}
        for column, text in cells.items():
            if column not in overrides.columns_of(sheet, self._cover):
                if not text:
                    continue
                sheet.rows[sheet.header_row].append(title_of(column))
            row, place = sheet.rows[index], overrides.columns_of(sheet, self._cover).index(column)
            row += [""] * (place + 1 - len(row))
            row[place] = _as_cell(column, text, sheet)

    def _save(self) -> None:
        if (content := encode(self.ledger)) != self._saved:
            OutputFolder(self._folder).write({LEDGER: content})
        if self._revision >= len(self.ledger.edits) and self._path.exists():
            return
        # The ledger has the edits, so they stand even if the file can't be written just now.
        with contextlib.suppress(OSError), drafted(self._path, self._written()) as put_in_place:
            if self._read() == self._content:
                put_in_place()

    def _written(self) -> bytes:
        sheet, text = self._sheet, io.StringIO()
        header = sheet.rows[sheet.header_row]
        if self.ledger.edits:
            places = (n for n, title in enumerate(sheet.headings) if REVISION.fullmatch(title))
            place = next(places, len(header))
            header[place : place + 1] = [f"Revision {len(self.ledger.edits)}"]
        rows = (
            row + [""] * (len(header) - len(row)) if index > sheet.header_row else row
            for index, row in enumerate(sheet.rows)
            if index or not "".join(row).startswith("sep=")
        )
        csv.writer(text, delimiter=sheet.delimiter).writerows(rows)
        return text.getvalue().encode("utf-8-sig", "replace")

    def _read(self) -> bytes:
        return patiently(self._path.read_bytes) if self._path.exists() else b""


def changes_for(
    decisions: Decisions, rows: list[Override], cells: Mapping[str, str]
) -> tuple[Change, ...]:
    """Each cell goes in that one of a student's rows that sets it already, or else the first."""
    changes = []
    for column, text in cells.items():
        for row in [row for row in rows if column in row.tokens] or rows[:1]:
            changes.append(Change(row.student, row.id, column, decisions.cell(row, column), text))
    return tuple(changes)


def _spelling(cell: str) -> str:
    """A spreadsheet drops the zeros of a name such as 007, and an editor may decompose accents."""
    return same_id(unicodedata.normalize("NFC", as_typed(cell)))


def _as_cell(column: str, text: str, sheet: Sheet) -> str:
    if column == "points" or column.startswith(RUBRIC):
        return text.replace(".", ",") if sheet.delimiter == ";" else text
    return f"'{text}" if column == "comment" and text.isdigit() else inert(text)


def _read_ledger(path: Path) -> Ledger:
    ledger = decode(path, Ledger) if path.exists() else Ledger()
    if ledger is None:
        raise RuleError(
            f"{path} is damaged. Restore it, or delete it: {FILE_NAME} then counts as if you had "
            "written it today, even for work that has changed"
        )
    return ledger
