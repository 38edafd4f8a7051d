"""A results folder belongs to one assignment. This tells an edit of it from another."""

from __future__ import annotations

import contextlib
import itertools
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fritillus import RuleError

from .._assignment import Assignment
from .._assignment.settings import FILE_NAME
from .._output.folder import COMPETITION, COVER, INDEX, file_stem, is_our_page
from .book import Book, Download
from .records import Cover
from .results_folder import ResultsFolder

DEFAULT = "grades"
# Two weeks' homework on one problem may differ in nothing else.
_MARKS = ("title", "seed", "hidden_seed")


def settings_of(assignment: Assignment) -> dict[str, Any]:
    """Its arguments, as JSON holds them."""
    fields = {name: value for name, value in assignment._fields().items() if name != "_path"}
    settings: dict[str, Any] = json.loads(json.dumps(fields, default=str))
    return settings


def relative_file(file: str, folder: Path) -> str:
    """The assignment's file, as seen from the results."""
    with contextlib.suppress(ValueError):  # They may be on two of Windows' drives.
        return file and Path(os.path.relpath(file, folder.resolve())).as_posix()
    return file


def stored_assignment(cover: Cover, folder: Path) -> Assignment:
    """The assignment as of the last run. Files that it names are looked for where it is now."""
    if not cover.settings:
        raise RuleError(f"{folder} is of an earlier release; grade into it once, then try again")
    beside = (folder / cover.relative_file).resolve()
    file = beside if cover.file and beside.is_file() else Path(cover.file)

    def moved(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(moved, value)]
        if (
            cover.file
            and isinstance(value, str)
            and Path(value).is_relative_to(Path(cover.file).parent)
        ):
            return str(file.parent / Path(value).relative_to(Path(cover.file).parent))
        return value

    settings = {name: moved(value) for name, value in cover.settings.items()}
    return Assignment(**settings, _path=file if cover.file else None)


def objection(folder: Path, wanted: Cover, download: Download | None) -> str:
    """Why that assignment's grades must not go in the folder, or nothing."""
    if (folder / COMPETITION).exists():
        return "holds a competition"
    results = ResultsFolder(folder)
    cover = results.cover() or (book.cover if (book := results.read()) else None)
    if cover is None:
        index = folder / INDEX
        is_foreign = index.is_file() and not is_our_page(index)
        return f"has an {INDEX} that would be lost" * is_foreign
    if cover.problem not in ("", wanted.problem):
        return f"holds grades for {cover.problem}, not {wanted.problem}"
    is_there = cover.file and ((folder / cover.relative_file).exists() or Path(cover.file).exists())
    is_other = wanted.file or _marks(cover) != _marks(wanted)
    if is_there and is_other and not _is_same_file(cover, wanted, folder):
        return f"holds the grades for {cover.file}"
    if download is None or _is_edit(cover, wanted, download, folder, results.read):
        return ""
    return (
        f"holds the grades for {cover.title or 'another assignment'}, and this looks like another "
        "assignment's work (if it is the same, grade once with no download first)"
    )


def default_folder(wanted: Cover, download: Download | None) -> Path:
    """This assignment's folder among `grades` and `grades-NAME`, or else the first that is free."""
    used = [path for path in (Path(DEFAULT), *sorted(Path().glob(f"{DEFAULT}-*"))) if path.is_dir()]
    covers = {path: ResultsFolder(path).cover() or Cover() for path in used}

    def closeness(path: Path) -> tuple[bool, bool]:
        return _is_same_file(covers[path], wanted, path), _marks(covers[path]) == _marks(wanted)

    for path in sorted(used, key=closeness, reverse=True):
        is_likely = any(closeness(path)) or (
            download and (path.name == DEFAULT or covers[path].title)
        )
        if is_likely and not objection(path, wanted, download):
            return path
    if download is None:
        raise RuleError("give either a PATH or --command, or the --out of grades to do again")
    file = Path(wanted.file)
    name = (
        wanted.title
        if not wanted.file
        else file.parent.name
        if file.name == FILE_NAME
        else file.stem
    )
    stem = f"{DEFAULT}-{file_stem(name)}"
    names = itertools.chain([DEFAULT, stem], (f"{stem}-{n}" for n in itertools.count(2)))
    return next(Path(name) for name in names if not Path(name).exists())


def is_results(path: Path) -> bool:
    """Whether it is a folder of ours, and so no download."""
    return (path / COVER).is_file()


def _marks(cover: Cover) -> list[object]:
    return [cover.settings.get(name) for name in _MARKS]


def _is_same_file(cover: Cover, wanted: Cover, folder: Path) -> bool:
    same = cover.file == wanted.file or cover.relative_file == relative_file(wanted.file, folder)
    return bool(wanted.file) and same


def _is_edit(
    cover: Cover, wanted: Cover, download: Download, folder: Path, read: Callable[[], Book | None]
) -> bool:
    """With another title or seed, the download must show that it is the same class's same work."""
    if _marks(cover) == _marks(wanted):
        return True
    book = read()
    if book is None or not book.records or book.known_share(download) >= 0.5:
        return True
    returning = len(download.attempts.keys() & book.records.keys())
    if cover.settings:
        return _is_same_file(cover, wanted, folder) and not returning
    # An earlier release kept only the title, which is the same for any two files from `init`.
    is_whole_class = wanted.file and returning > max(2, len(book.records) / 2)
    return cover.title in ("", wanted.title) and not is_whole_class
