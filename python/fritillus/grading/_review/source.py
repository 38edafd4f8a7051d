"""An attempt's files, as a page shows them and as the teacher mends them."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import pygments
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name

from fritillus import RuleError
from fritillus._decoding import source_text
from fritillus._text import printable

from .._core.model import Ungradable
from .._gradebook.marking import Marking
from .._gradebook.statements import LEXERS
from .._intake.files import File, without_txt
from .._intake.programs import LANGUAGES

LONGEST_SHOWN = 100_000


class Source(NamedTuple):
    """One of an attempt's `files`. Its `parts` are its text, or a notebook's code cells.

    Without any, `absence` says why.
    """

    files: Sequence[File] = ()
    place: int = 0
    parts: Sequence[str] = ()
    absence: str = ""

    @property
    def name(self) -> str:
        return str(self.files[self.place].name)

    @property
    def is_program(self) -> bool:
        return bool(self.files) and _suffix(self.files[self.place]) in LANGUAGES

    @property
    def can_be_mended(self) -> bool:
        return bool(self.parts) and _suffix(self.files[self.place]) in LEXERS

    @property
    def highlighted(self) -> list[Markup]:
        language = LEXERS.get(_suffix(self.files[self.place]), "") if self.parts else ""
        return [_highlighted(part, language) for part in self.parts]

    def line_named(self, message: str) -> int:
        """The first line of this file that a compiler's message names, or 0."""
        name = re.escape(without_txt(self.files[self.place].name).name)
        found = re.search(rf'{name}(?::|", line )(\d{{1,6}})', message)
        return int(found[1]) if found and len(self.parts) == 1 else 0

    def with_parts(self, parts: Sequence[str]) -> str:
        """The file's text with these in place of its own."""
        if len(parts) != len(self.parts) or not self.can_be_mended:
            raise RuleError("that file can't be mended here")
        if not (notebook := _notebook(self.files[self.place])):
            return parts[0]
        for cell, text in zip(notebook[1], parts, strict=True):
            cell["source"] = text
        return json.dumps(notebook[0])


def source_of(marking: Marking, key: str, attempt: int | None, place: int | None = None) -> Source:
    """The file at that place in the attempt, or else the one that was graded."""
    try:
        files = marking.files(key, attempt)
    except (RuleError, Ungradable) as error:
        return Source(absence=f"There are no files to show: {error}.")
    if not files:
        return Source(absence="The attempt has no files.")
    if place is None or not 0 <= place < len(files):
        attempts = marking.history(key).attempts
        graded = next(a.file for a in attempts if (a.number == attempt if attempt else a.counts))
        ranks = [(str(without_txt(f.name)) != graded, _suffix(f) not in LANGUAGES) for f in files]
        place = ranks.index(min(ranks))
    try:
        notebook = _notebook(files[place])
        parts = notebook[2] if notebook else [source_text(files[place].read())]
    except Ungradable as error:
        return Source(files, place, absence=f"{error}.")
    if any("\0" in part or part.startswith("%PDF") for part in parts):
        return Source(files, place, absence="This file is not text. Download it to read it.")
    if sum(map(len, parts)) > LONGEST_SHOWN:
        return Source(files, place, absence="This file is too long to show. Download it instead.")
    return Source(files, place, parts)


def colours() -> Markup:
    """The style sheet for highlighted source, in both themes."""
    light, dark = (
        "\n".join(HtmlFormatter(style=style).get_token_style_defs(".code"))  # type: ignore[no-untyped-call]
        for style in ("xcode", "github-dark")
    )
    return Markup(
        f"@media (prefers-color-scheme: light) {{{light}}}\n"
        f"@media (prefers-color-scheme: dark) {{{dark}}}"
    )


def _suffix(file: File) -> str:
    return without_txt(file.name).suffix.lower()


def _notebook(file: File) -> tuple[Any, list[Any], list[str]] | None:
    """The document, its code cells and their texts. One that can't be read is shown as it is."""
    if _suffix(file) != ".ipynb":
        return None
    try:
        document = json.loads(source_text(file.read()))
        cells = [cell for cell in document["cells"] if cell["cell_type"] == "code"]
        return (document, cells, ["".join(cell["source"]) for cell in cells]) if cells else None
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


@functools.lru_cache(64)
def _highlighted(text: str, language: str) -> Markup:
    """Each line is an element of its own, which the style sheet numbers."""
    lexer = get_lexer_by_name(language, stripnl=False) if language else TextLexer(stripnl=False)
    lines = pygments.highlight(printable(text), lexer, HtmlFormatter(nowrap=True))
    return Markup("".join(f"<div>{line}\n</div>" for line in lines.split("\n")[:-1]))
