"""Sorts a class's download into students."""

from __future__ import annotations

import contextlib
import dataclasses
import datetime
import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Annotated

from fritillus import RuleError
from fritillus._decoding import file_text
from fritillus._text import listed

from .._core.model import Ungradable
from .._intake.files import File, folder_files, open_zip, without_copy_mark, without_txt, zip_files
from .._validation import OneOf, checked
from . import gradescope
from .layouts import LAYOUTS, RENAMED_BY_CANVAS, REVISION, UNMISTAKABLE, Label, labels, recognise
from .names import names_work

_TEACHERS_FILE = re.compile(r"readme.*|.*\.(toml|csv|md)", re.IGNORECASE)
_RECEIPT_NAME = re.compile(r"\AName: .*\((.+)\)\s*$", re.MULTILINE)
_LONGEST_RECEIPT = 2**20
# What marks a folder as one of ours: a class's results, or a competition's.
_RESULTS = re.compile(r"(.+/)(?:records/class|competition)\.json")


@dataclass(frozen=True)
class Student:
    """Who handed something in. `id` is the one that their school's system matches grades on."""

    name: str
    id: str = ""
    late: bool = False
    files: list[File] = field(default_factory=list, compare=False, repr=False)


@dataclass(frozen=True)
class Upload:
    """One attempt in a download, with what its `Label` says."""

    files: list[File]
    order: int = 0
    time: datetime.datetime | None = None
    late: bool | None = None
    prefix: str = ""


@dataclass(frozen=True)
class Roster:
    """A download's students, each under a key that is theirs in any download.

    A student has the files of the last of their `uploads`. `entries` has the names that each
    one's files have in the download, and `notes` are for the teacher.
    """

    layout: str
    students: dict[str, Student]
    uploads: dict[str, list[Upload]]
    entries: dict[str, list[str]]
    notes: list[str]


@contextlib.contextmanager
def open_download(
    path: Path,
    layout: str | None = None,
    *,
    results: Path | None = None,
    known: Collection[str] = (),
) -> Iterator[Roster]:
    """The students, whose files can be read until the block ends.

    A folder of `results` inside the download is nobody's. `known` names earlier students.
    """
    checked("layout", layout, Annotated[str, OneOf(LAYOUTS.keys())] | None)
    with contextlib.ExitStack() as resources:
        if path.is_dir():
            skipped = results.resolve() if results else None
            if skipped == path.resolve():
                raise RuleError(f"{path} holds the submissions; choose another folder for results")
            inside = list(folder_files(path, skipped))
            ours = tuple(m[1] for file in inside if (m := _RESULTS.fullmatch(str(file.name))))
            theirs = (file for file in inside if not str(file.name).startswith(ours))
            roster = read_roster(theirs, layout=layout, known=known)
        else:
            try:
                files = zip_files(resources.enter_context(open_zip(path, path)))
            except Ungradable as error:
                raise RuleError(str(error)) from error
            roster = read_roster(files, zip_name=path.stem, layout=layout, known=known)
        if not roster.students:
            raise RuleError(f"{path} holds no submissions")
        yield roster


def read_roster(
    download: Iterable[File],
    *,
    zip_name: str | None = None,
    layout: str | None = None,
    known: Collection[str] = (),
) -> Roster:
    """Give each file to its student. A folder named after a `known` student is that student's."""
    notes: list[str] = []
    files = _unwrapped(_each_once(download, notes), zip_name is not None, layout, known)
    files = [file for file in files if not _is_teachers(file)]
    layout, found = _labelled(files, layout)
    if layout is None:
        layout = "plain"
        if zip_name and _is_one_project(files, share=1):
            notes.append(f"Nothing in the zip is named after a student, so it is {zip_name}'s.")
            files = [dataclasses.replace(f, name=zip_name / f.name) for f in files]
    index = {"brightspace": "index.html", "gradescope": gradescope.METADATA}.get(layout)
    files = [file for file in files if str(file.name) != index]
    owned: dict[str, list[tuple[Label, File]]] = defaultdict(list)
    people = {(label.key, label.name) for each in found.values() for label in each}
    names = Counter(key for key, _ in people)
    for file in files:
        for label in found.get(_entry(file)) or [_plain_label(file)]:
            # One number under two names: a Moodle group's and a participant's, say.
            key = f"{label.key}:{label.name}" if names[label.key] > 1 else label.key
            owned[key].append((label, file))
    uploads = {key: _uploads(key, theirs, notes) for key, theirs in owned.items()}
    students = {}
    for key, ((label, _), *_) in owned.items():
        last = uploads[key][-1]
        students[key] = Student(label.name, label.id, bool(last.late), last.files)
    if layout == "blackboard":
        _give_user_names(students, owned)
    entries = {key: sorted({_top(file) for _, file in theirs}) for key, theirs in owned.items()}
    if found and (others := sorted({_top(file) for file in files if _entry(file) not in found})):
        title = LAYOUTS[layout].title
        notes.append(f"Not named as in {title}, so read as plain: {listed(others)}.")
    return Roster(layout, students, uploads, entries, notes)


def _labelled(files: list[File], layout: str | None) -> tuple[str | None, dict[str, list[Label]]]:
    """The layout, unless none was given or found, and whose each of its entries is."""
    entries = {_entry(file) for file in files}
    metadata = next((file for file in files if str(file.name) == gradescope.METADATA), None)
    if metadata and not metadata.refusal and layout in (None, "gradescope"):
        named = gradescope.submitters(file_text(metadata.read()))
        if submitted := {entry: named[entry] for entry in entries & named.keys()}:
            return "gradescope", submitted
    if layout:
        found = labels(layout, entries)
        if files and not found and layout != "plain":
            title = LAYOUTS[layout].title
            raise RuleError(f"no file is named as in {title}; the first is {min(entries)}")
    else:
        layout, found = recognise(entries, {_top(f) for f in files if len(f.name.parts) == 1})
        layout = layout if found else None
    return layout, {entry: [label] for entry, label in found.items()}


def distinct_names(students: dict[str, Student]) -> dict[str, str]:
    """A name for each key that is that student's alone."""
    counts = Counter(student.name for student in students.values())
    ids = Counter((student.name, student.id) for student in students.values())
    return {
        key: student.name
        if counts[student.name] == 1
        else f"{student.name} ({(ids[student.name, student.id] == 1 and student.id) or _tail(key)})"
        for key, student in students.items()
    }


def _tail(key: str) -> str:
    return key.partition(":")[2]


def _top(file: File) -> str:
    return unicodedata.normalize("NFC", file.name.parts[0])


def _entry(file: File) -> str:
    """The part of its path that says whose a file is, and of which attempt."""
    parts = file.name.parts
    is_revision = len(parts) > 2 and REVISION.fullmatch(parts[1])
    return f"{_top(file)}/{parts[1]}" if is_revision else _top(file)


def _stem(file: File) -> str:
    top = _top(file)
    return top if len(file.name.parts) > 1 else without_txt(PurePosixPath(top)).stem


def _plain_label(file: File) -> Label:
    top, stem = _top(file), _stem(file)
    if top in ("/", "//", "..") or top.endswith(":"):
        return Label(f"entry:{file.name}", str(file.name), top)
    own = "" if len(file.name.parts) > 1 else top
    if names_work(without_copy_mark(stem)):  # `game.py` and `game (1).py` may be anyone's.
        return Label(f"entry:{top}", stem, own)
    return Label(f"name:{without_copy_mark(stem)}", without_copy_mark(stem), own)


def _uploads(key: str, owned: list[tuple[Label, File]], notes: list[str]) -> list[Upload]:
    """One student's attempts, the oldest first."""
    owned = sorted(owned, key=lambda each: -each[0].order)
    first, system = owned[0][0], key.partition(":")[0]
    tops = sorted({_top(file) for _, file in owned})
    if system == "name" and len(tops) > 1 and first.file in ("", *tops):
        notes.append(f"Taken as one student, {first.name}: {', '.join(tops)}.")
    are_apart = system in LAYOUTS and LAYOUTS[system].has_attempts
    attempts = defaultdict(list)
    for label, file in reversed(owned):
        if label.file or system != "blackboard":  # Its receipts are nobody's work.
            attempts[label.order * are_apart].append((label, file))
    return [_upload(system, theirs[::-1]) for theirs in attempts.values()] or [
        Upload([], first.order, first.time)
    ]


def _upload(system: str, owned: list[tuple[Label, File]]) -> Upload:
    depth = 2 if system == "schoology" else 1
    names = [PurePosixPath(label.file, *file.name.parts[depth:]) for label, file in owned]
    if system == "canvas":
        originals = [PurePosixPath(RENAMED_BY_CANVAS.sub("", str(name))) for name in names]
        counts = Counter(originals)
        names = [
            new if counts[new] == 1 else old for old, new in zip(names, originals, strict=True)
        ]
    counts = Counter(names)
    files = [
        # Two uploads of one name stay apart, each in a folder of its own.
        dataclasses.replace(file, name=name if counts[name] == 1 else _top(file) / name)
        for name, (_, file) in zip(names, owned, strict=True)
    ]
    last = owned[0][0]
    late = any(label.late for label, _ in owned) or last.late
    return Upload(files, last.order, last.time, late, last.prefix)


def _give_user_names(
    students: dict[str, Student], owned: dict[str, list[tuple[Label, File]]]
) -> None:
    """Blackboard joins the assignment's name to the user's with a `_`, which both may hold."""
    joined = {key: s.name for key, s in students.items() if key.startswith("blackboard:")}
    receipts = {
        key: user
        for key, name in joined.items()
        for label, file in owned[key]
        if not label.file and (user := _user_in(file)) and name.endswith(f"_{user}")
    }
    shared = os.path.commonprefix(list(joined.values())).rpartition("_")[0]  # noqa: RUF071
    if receipts:
        key, user = min(receipts.items())
        shared = joined[key].removesuffix(f"_{user}")
    elif "_" in shared and all(name[len(shared) + 1 :].isdigit() for name in joined.values()):
        shared = shared.rpartition("_")[0]
    for key, name in joined.items():
        user = receipts.get(key) or name.removeprefix(f"{shared}_")
        students[key] = dataclasses.replace(students[key], name=user, id=user)


def _user_in(receipt: File) -> str:
    if receipt.refusal or receipt.size > _LONGEST_RECEIPT:
        return ""
    try:
        found = _RECEIPT_NAME.search(file_text(receipt.read()))
    except (Ungradable, OSError):
        return ""
    return found[1] if found else ""


def _each_once(download: Iterable[File], notes: list[str]) -> list[File]:
    files: dict[PurePosixPath, File] = {}
    for file in download:
        if file.name in files:
            notes.append(f"The zip has two entries named {file.name}.")
        files[file.name] = file  # A later entry that differs has a refusal.
    return list(files.values())


def _unwrapped(
    files: list[File], zipped: bool, layout: str | None, known: Collection[str]
) -> list[File]:
    """Zipping a folder puts the whole class inside one more folder."""
    inside = [file for file in files if not (file.refusal or _is_teachers(file))]
    tops = {file.name.parts[0] for file in inside}
    if len(tops) != 1 or any(len(file.name.parts) == 1 for file in inside):
        return files
    top = tops.pop()
    entries = {_entry(file) for file in inside}
    if top in known or any(labels(system, entries) for system in UNMISTAKABLE):
        return files
    inner = [
        dataclasses.replace(file, name=file.name.relative_to(top))
        if PurePosixPath(top) in file.name.parents
        else file
        for file in files
    ]
    deeper = _unwrapped(inner, False, layout, known)
    entries = {_entry(file) for file in deeper if not _is_teachers(file)}
    is_labelled = labels(layout, entries) if layout else recognise(entries, entries)[1]
    if is_labelled or gradescope.METADATA in entries:
        return deeper
    return inner if zipped and not _is_one_project(inner, share=0.5) else files


def _is_one_project(files: list[File], share: float) -> bool:
    """Whether that share of the entries are named like `main.py`, and none is a copy."""
    stems = {_top(f): _stem(f) for f in files if not (f.refusal or _is_teachers(f))}
    if not stems or any(without_copy_mark(stem) != stem for stem in stems.values()):
        return False
    if all(re.search(r"\d", stem) for stem in stems.values()):  # `group_1`, `group_2`
        return False
    return sum(map(names_work, stems.values())) >= share * len(stems)


def _is_teachers(file: File) -> bool:
    name = str(file.name)
    if "/" in name or not _TEACHERS_FILE.fullmatch(name):
        return False
    return not any(labels(layout, [name]) for layout in ("canvas", *UNMISTAKABLE))
