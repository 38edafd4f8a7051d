"""How each system names the files of a class's download, and which system a download is from."""

from __future__ import annotations

import datetime
import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from .._intake.files import without_copy_mark, without_txt
from .names import names_work
from .times import read_time

RENAMED_BY_CANVAS = re.compile(r"-(?:\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.[^.]+$)")
REVISION = re.compile(r"Revision (?P<number>\d{1,9}) - (?P<state>On time|Late)", re.IGNORECASE)

_UPLOAD = r"_(?:(?P<upload>\d{1,18})_(?P<file>.+)|(?:text|link)\.html)"
_CANVAS = re.compile(rf"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>\d+){_UPLOAD}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_|late_)?(?P<name>anon_[A-Za-z0-9]{{5}}){_UPLOAD}")
_QUIZ = re.compile(rf"(?P<name>.*?)(?P<id>\d+)_question_\d{{3,}}{_UPLOAD}")
_GROUP = re.compile(r"team|group|pair|table|section|period", re.IGNORECASE)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<date>[\w.]+ [\w.]+,? \d{4}) "
    r"(?P<hour>\d\d?)[:_]?(?P<minute>\d\d)(?P<half>\s?[AaPp][Mm])?(?: - (?P<file>.+))?"
)
_SCHOOLOGY = re.compile(rf"(?P<name>[^/]+?)(?: - (?P<id>\w*\d\w*))?/{REVISION.pattern}", re.I)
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
    `late` is None where the name doesn't say. Canvas takes back a file whose name has `prefix`.
    """

    key: str
    name: str
    file: str = ""
    id: str = ""
    late: bool | None = None
    order: int = 0
    time: datetime.datetime | None = None
    prefix: str = ""


class Layout(NamedTuple):
    """How a system names files. One that `has_attempts` has all of them in one download."""

    title: str
    read: Callable[[str], Label | None] = lambda _: None
    has_ids: bool = True
    has_attempts: bool = False


def recognise(entries: Collection[str], files: Collection[str]) -> tuple[str, dict[str, Label]]:
    """The layout of the entries at a download's top, and their labels. `files` aren't folders."""
    for layout in UNMISTAKABLE:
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
    return {entry: label for entry in entries if (label := LAYOUTS[layout].read(entry))}


def spellings(file: str) -> tuple[str, ...]:
    """The names that a student's file may have, given the name that the teacher sees."""
    wanted = without_txt(PurePosixPath(file.replace("\\", "/")))
    label = _canvas(wanted.name)
    own = label.file if label else str(wanted)
    return (str(wanted), own, RENAMED_BY_CANVAS.sub("", own)) if file else ()


def _canvas(entry: str) -> Label | None:
    if quiz := _QUIZ.fullmatch(entry):
        # The user's number follows the name directly, so a leading 0 belongs to the name.
        user = "" if quiz["id"].startswith("0") else quiz["id"]
        name = quiz["name"] + quiz["id"] * (not user) or user
        file, upload = quiz["file"] or entry, int(quiz["upload"] or 0)
        return Label(f"canvas:{user or name}", name, file, user, order=upload)
    found = _ANONYMOUS.fullmatch(entry) or _canvas_numbers(entry)
    if not found:
        return None
    user = found.groupdict().get("id", "")
    name = (entry[: found.end("name")] or user) if user else found["name"]
    file, upload = found["file"] or entry, int(found["upload"] or 0)
    prefix = entry.removesuffix(file)
    if user and prefix:  # Canvas takes the first two parts that are numbers for its own.
        head = re.sub(r"(?<![^_])(?=\d+(?:_|$))", "n", entry[: found.end("name")])
        prefix = head + prefix[found.end("name") :]
    late = bool(found["late"])
    return Label(f"canvas:{user or name}", name, file, user, late, upload, prefix=prefix)


def _canvas_numbers(entry: str) -> re.Match[str] | None:
    """In `team_1_4521_9001_a.py` the 1 is the group's. In `a_4521_9001_1_a.py` it is the file's."""
    found = _CANVAS.fullmatch(entry)
    while found and not found["late"] and (later := _CANVAS.fullmatch(entry, found.end("id"))):
        is_group = _GROUP.search(entry, 0, found.end("name")) and len(found["id"]) <= 3
        is_far_shorter = len(found["id"]) <= 2 and len(later["id"]) >= 4
        upload = later["upload"] or "text"
        is_upload = not upload.startswith("0") and len(upload) >= max(3, len(later["id"]) - 1)
        if later["name"] or not ((is_group or is_far_shorter) and is_upload):
            break
        found = later
    return found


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
    name, order = found["name"], int(found["time"].replace("-", ""))
    time = read_time("{}-{}-{} {}:{}:{}".format(*found["time"].split("-")))
    return Label(f"blackboard:{name}", name, found["file"] or "", order=order, time=time)


def _brightspace(entry: str) -> Label | None:
    found = _BRIGHTSPACE.fullmatch(entry)
    time = found and read_time(found.expand(r"\g<date> \g<hour>:\g<minute>\g<half>"))
    if not (found and time):
        return None
    user, order = found["id"], int(time.strftime("%Y%m%d%H%M"))
    file = found["file"] or ""
    return Label(f"brightspace:{user}", found["name"], file, user, order=order, time=time)


def _schoology(entry: str) -> Label | None:
    """The entry is two folders deep: the student's, and the revision's."""
    found = _SCHOOLOGY.fullmatch(entry)
    if not found:
        return None
    name, user, late = found["name"], found["id"] or "", found["state"].lower() == "late"
    return Label(f"schoology:{user or name}", name, "", user, late, int(found["number"]))


def _drive(entry: str) -> Label | None:
    path = without_txt(PurePosixPath(entry))
    file, _, name = without_copy_mark(path.stem).rpartition(" - ")
    if not (file and name.strip() and path.suffix):
        return None
    # The copy's mark and the suffixes follow the person's name, and belong to the file's.
    own = file + entry[len(f"{file} - {name}") :]
    return Label(f"name:{name.strip()}", name.strip(), own)


LAYOUTS = {
    "plain": Layout("a file, folder or zip for each student", has_ids=False),
    "canvas": Layout("a Canvas download", _canvas),
    "moodle": Layout("a Moodle download", _moodle),
    "blackboard": Layout("a Blackboard download", _blackboard, has_attempts=True),
    "brightspace": Layout("a Brightspace download", _brightspace, has_attempts=True),
    "schoology": Layout("a Schoology download", _schoology, has_attempts=True),
    # Its names say nothing, so `gradescope.py` labels it.
    "gradescope": Layout("a Gradescope export", has_attempts=True),
    "drive": Layout("Google Drive uploads", _drive, has_ids=False),
}
SYSTEMS = tuple(name for name, layout in LAYOUTS.items() if layout.has_ids)
# No one names a file like these by chance.
UNMISTAKABLE = ("moodle", "blackboard", "brightspace", "schoology")


def _is_dated(entry: str) -> bool:
    """Whether what would be Canvas's two numbers is a date, or is padded as no ID is."""
    found = None if _ANONYMOUS.fullmatch(entry) else _canvas_numbers(entry)
    if not found:
        return False
    is_padded = any((number or "").startswith("0") for number in found.group("id", "upload"))
    starts = (number.start() for number in re.finditer(r"_\d", entry[: found.end("id")]))
    return is_padded or any(_DATED.match(entry, start) for start in starts)


def _is_canvas(found: list[Label]) -> bool:
    """In Canvas a user has one name, an upload has one number, and neither counts from 1."""
    people = {(label.key, label.name) for label in found}
    uploads = [label.order for label in found if label.order]
    if len(people) > len(dict(people)) or len(uploads) > len(set(uploads)):
        return False
    # `lab_101_5001_a.py` and `lab_101_5002_b.py` are two people's, and nobody is called lab.
    if all(names_work(name) and not _GROUP.search(name) for _, name in people):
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
