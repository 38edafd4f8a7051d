"""How each system names the files of a class's download, and which system a download is from."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from .._intake.files import without_copy_mark, without_txt
from .names import names_work

LAYOUTS = {
    "plain": "a file, folder or zip for each student",
    "canvas": "a Canvas download",
    "moodle": "a Moodle download",
    "blackboard": "a Blackboard download",
    "drive": "Google Drive uploads",
}
# Those whose downloads identify each student.
SYSTEMS = ("canvas", "moodle", "blackboard")
RENAMED_BY_CANVAS = re.compile(r"-\d+(?=\.[^.]+$)")

_UPLOAD = r"_(?:(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)"
_CANVAS = re.compile(rf"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>\d+){_UPLOAD}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_|late_)?(?P<name>anon_[A-Za-z0-9]{{5}}){_UPLOAD}")
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(
    r"(?P<name>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_YEAR, _MONTH, _DAY = r"20\d\d", r"(?:0?[1-9]|1[0-2])", r"(?:0?[1-9]|[12]\d|3[01])"
_DATED = re.compile(
    rf"_(?:{_YEAR}_{_MONTH}_{_DAY}|{_DAY}_{_DAY}_(?:20)?\d\d|{_YEAR}[01]\d[0-3]\d_[0-2]\d[0-5]\d"
    r"(?:[0-5]\d)?)(?!\d)"
)


@dataclass(frozen=True)
class Label:
    """What the name of an entry says. `key` tells its student from all others.

    `file` is the name that the student gave it, and `order` rises with each upload or attempt.
    """

    key: str
    name: str
    file: str = ""
    id: str = ""
    late: bool = False
    order: int = 0


def recognise(entries: Collection[str], files: Collection[str]) -> tuple[str, dict[str, Label]]:
    """The layout of the entries at a download's top, and their labels. `files` aren't folders."""
    for layout in ("moodle", "blackboard"):
        if found := labels(layout, entries):
            return layout, found
    undated = [entry for entry in entries if not _is_dated(entry)]
    for layout, fitting, is_credible in (
        ("canvas", undated, _is_canvas),
        ("drive", files, _is_drive),
    ):
        found = labels(layout, fitting)
        if 2 * len(found) > len(entries) and is_credible(list(found.values())):
            return layout, found
    return "plain", {}


def labels(layout: str, entries: Collection[str]) -> dict[str, Label]:
    """The label of each entry that is named as in that layout."""
    return {entry: label for entry in entries if (label := _READERS[layout](entry))}


def spellings(file: str) -> tuple[str, ...]:
    """The names that a student's file may have, given the name that the teacher sees."""
    wanted = without_txt(PurePosixPath(file.replace("\\", "/")))
    label = _canvas(wanted.name)
    own = label.file if label else str(wanted)
    return (str(wanted), own, RENAMED_BY_CANVAS.sub("", own)) if file else ()


def _canvas(entry: str) -> Label | None:
    found = _ANONYMOUS.fullmatch(entry) or _CANVAS.fullmatch(entry)
    if not found:
        return None
    user = found.groupdict().get("id", "")
    name, file, upload = found["name"] or user, found["file"] or entry, int(found["upload"] or 0)
    return Label(f"canvas:{user or name}", name, file, user, bool(found["late"]), upload)


def _moodle(entry: str) -> Label | None:
    found = _MOODLE.fullmatch(entry)
    if not found:
        return None
    name, number = found["name"], found["id"] or ""
    return Label(f"moodle:{number or name}", name, found["file"], number)


def _blackboard(entry: str) -> Label | None:
    """The name still starts with the assignment's, and a receipt has no `file`."""
    found = _BLACKBOARD.fullmatch(entry)
    if not found:
        return None
    time = int(found["time"].replace("-", ""))
    return Label(f"blackboard:{found['name']}", found["name"], found["file"] or "", order=time)


def _drive(entry: str) -> Label | None:
    path = without_txt(PurePosixPath(entry))
    file, _, name = without_copy_mark(path.stem).rpartition(" - ")
    if not (file and name.strip() and path.suffix):
        return None
    # The copy's mark and the suffixes follow the person's name, and belong to the file's.
    own = file + entry[len(f"{file} - {name}") :]
    return Label(f"name:{name.strip()}", name.strip(), own)


_READERS: dict[str, Callable[[str], Label | None]] = {
    "plain": lambda entry: None,
    "canvas": _canvas,
    "moodle": _moodle,
    "blackboard": _blackboard,
    "drive": _drive,
}


def _is_dated(entry: str) -> bool:
    """Whether what would be Canvas's two numbers is a date, or is padded as no ID is."""
    found = None if _ANONYMOUS.fullmatch(entry) else _CANVAS.fullmatch(entry)
    if not found:
        return False
    is_padded = any((number or "").startswith("0") for number in found.group("id", "upload"))
    return is_padded or bool(_DATED.match(entry, found.start("id") - 1))


def _is_canvas(found: list[Label]) -> bool:
    """In Canvas a user has one name, an upload has one number, and neither counts from 1."""
    people = {(label.key, label.name) for label in found}
    uploads = [label.order for label in found if label.order]
    if len(people) > len(dict(people)) or len(uploads) > len(set(uploads)):
        return False
    if all(names_work(label.name) for label in found) and all(len(f.id) < 3 for f in found):
        return False
    files = Counter(label.key for label in found)
    return not any(files[f.key] > 1 and (len(f.id) == 1 or 0 < f.order < 100) for f in found)


def _is_drive(found: list[Label]) -> bool:
    """`student 01 - dice game.py` has the same form, with the person first."""
    names = Counter(label.name for label in found)
    if any(map(names_work, names)):
        return False
    stems = {without_copy_mark(label.file.partition(".")[0]) for label in found}
    if 2 * sum(map(names_work, stems)) >= len(stems):
        return True
    return len(names) >= len(stems) and all(" " in name for name in names)
