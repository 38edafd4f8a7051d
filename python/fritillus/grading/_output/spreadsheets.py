"""CSV files: read as a spreadsheet saved them, and written so that no cell is a formula."""

from __future__ import annotations

import csv
import functools
import io
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from fritillus import RuleError
from fritillus._text import one_line

_FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass(frozen=True)
class Sheet:
    """Every row as it was, and the line of the file where each starts."""

    rows: list[list[str]]
    lines: list[int]
    header_row: int
    delimiter: str

    @property
    def headings(self) -> list[str]:
        """The columns' titles, as `heading` spells them."""
        return [heading(cell) for cell in self.rows[self.header_row]]

    def body(self) -> Iterator[tuple[int, dict[str, str]]]:
        """The index of each row with something in it, and its trimmed cells by heading."""
        headings = self.headings
        for index, row in enumerate(self.rows):
            cells = [cell.strip() for cell in row]
            if index > self.header_row and any(cells):
                yield index, dict(zip(headings, cells + [""] * len(headings), strict=False))


@functools.lru_cache(1024)
def heading(cell: str) -> str:
    """A column's title without its case or extra spaces."""
    return " ".join(unicodedata.normalize("NFKC", cell).replace("_", " ").split()).casefold()


def read_sheet(text: str, name: object, is_header: Callable[[set[str]], bool]) -> Sheet | None:
    """The table, if some row's headings satisfy `is_header` when split in one of the usual ways."""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            header = next(n for n, row in enumerate(reader) if is_header(set(map(heading, row))))
        except (StopIteration, csv.Error):
            continue
        # Canvas indents "Points Possible", so spaces are dropped only where they pad every cell.
        padded = f"{delimiter} " in text.split("\n")[reader.line_num - 1]
        reader = csv.reader(
            io.StringIO(text), delimiter=delimiter, skipinitialspace=padded, strict=not padded
        )
        rows, lines = [], [1]
        try:
            for row in reader:
                rows.append(row)
                lines.append(reader.line_num + 1)
        except csv.Error as error:
            advice = "check its quotation marks"
            raise RuleError(f"{name}, line {lines[-1]}: {error}; {advice}") from None
        return Sheet(rows, lines, header, delimiter)
    return None


def as_typed(cell: str) -> str:
    """A cell of ours without the apostrophe that keeps it from being run as a formula."""
    return cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@") else cell


def csv_bytes(rows: Iterable[Iterable[str | float]], *, for_excel: bool) -> bytes:
    """Excel needs a byte-order mark to read accents; importers may not expect one."""
    text = io.StringIO()
    cells = ((inert(one_line(c)) if isinstance(c, str) else c for c in row) for row in rows)
    csv.writer(text).writerows(cells)
    return text.getvalue().encode("utf-8-sig" if for_excel else "utf-8")


def inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
