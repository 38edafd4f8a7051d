"""Sorts a class download into students: a plain folder, or one from Canvas or Moodle."""

from __future__ import annotations

import dataclasses
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from .files import File

_CANVAS = re.compile(
    r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_"
    r"(?:(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_RESUBMITTED = re.compile(r"-\d+(?=\.[^.]+$)")
_TEACHERS_FILE = re.compile(r"readme.*|.*\.(toml|csv|md)", re.IGNORECASE)


@dataclass(frozen=True)
class Student:
    """Who handed something in. `id` is the one that Canvas or Moodle matches grades on."""

    name: str
    id: str = ""
    late: bool = False
    files: list[File] = field(default_factory=list, compare=False, repr=False)


@dataclass(frozen=True)
class Roster:
    """The students by a name that is theirs alone, and the system that the download is from."""

    system: str
    students: dict[str, Student]


def read_roster(download: Iterable[File], *, zipped: bool) -> Roster:
    """Give each file to its student."""
    files = _unwrapped(list(download), zipped)
    tops = {file.name.parts[0] for file in files if not _is_teachers(file)}
    system = "plain"
    if any(map(_MOODLE.fullmatch, tops)):
        system = "moodle"
    elif 2 * sum(bool(_CANVAS.fullmatch(top)) for top in tops) > len(tops):
        system = "canvas"
    students: dict[tuple[str, str], Student] = {}
    for file in sorted(files, key=_upload_number):
        if _is_teachers(file):
            continue
        key, owner, name = _owner(file, system)
        student = students.setdefault(key, owner)
        if owner.late:
            student = students[key] = dataclasses.replace(student, late=True)
        if system == "canvas":  # The later upload of a file replaces the earlier.
            student.files[:] = [earlier for earlier in student.files if earlier.name != name]
        student.files.append(dataclasses.replace(file, name=name))
    counts = Counter(student.name for student in students.values())
    named = {
        student.name if counts[student.name] == 1 else f"{student.name} ({detail})": student
        for (_, detail), student in students.items()
    }
    return Roster(system, dict(sorted(named.items(), key=lambda item: item[0].casefold())))


def _owner(file: File, system: str) -> tuple[tuple[str, str], Student, PurePosixPath]:
    """What tells the file's student from all others, that student, and the file's own name."""
    top, *below = file.name.parts
    top = unicodedata.normalize("NFC", top)
    if system == "moodle" and (found := _MOODLE.fullmatch(top)):
        name = PurePosixPath(found["file"], *below)
        return (system, found["id"]), Student(found["name"], found["id"]), name
    if system == "canvas" and (found := _CANVAS.fullmatch(top)):
        name = PurePosixPath(_RESUBMITTED.sub("", found["file"] or top), *below)
        student = Student(found["name"], found["id"], bool(found["late"]))
        return (system, found["id"]), student, name
    if top in ("/", "//", "..") or top.endswith(":"):
        return ("", str(file.name)), Student(str(file.name)), file.name
    if below:
        return ("", top), Student(top), PurePosixPath(*below)
    return ("", top), Student(PurePosixPath(top).stem), file.name


def _unwrapped(files: list[File], zipped: bool) -> list[File]:
    """Zipping a folder puts the whole class inside one more folder."""
    safe = [file for file in files if not file.refusal]
    tops = {file.name.parts[0] for file in safe}
    if len(tops) != 1 or any(len(file.name.parts) == 1 for file in safe):
        return files
    top = tops.pop()
    inner = [file.name.parts[1] for file in safe]
    holds_download = any(_MOODLE.fullmatch(name) or _CANVAS.fullmatch(name) for name in inner)
    if _MOODLE.fullmatch(top) or not (zipped or holds_download):
        return files
    return [
        dataclasses.replace(file, name=file.name.relative_to(top))
        if PurePosixPath(top) in file.name.parents
        else file
        for file in files
    ]


def _is_teachers(file: File) -> bool:
    name = str(file.name)
    from_system = _MOODLE.fullmatch(name) or _CANVAS.fullmatch(name)
    return "/" not in name and not from_system and bool(_TEACHERS_FILE.fullmatch(name))


def _upload_number(file: File) -> int:
    found = _CANVAS.fullmatch(file.name.parts[0])
    return int(found["upload"] or 0) if found else 0
