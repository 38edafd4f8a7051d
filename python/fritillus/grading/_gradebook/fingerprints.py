"""Digests of what a grade depends on: a student's files, the assignment and the grader."""

from __future__ import annotations

import functools
import hashlib
import json
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

import fritillus

from .._assignment import Assignment
from .._core.model import Ungradable
from .._intake.files import File, checked, folder_files

# These are applied to a stored report each time that it is shown.
_NEEDING_NO_RUN = ("title", "late_penalty", "late_per_day", "due", "attempt", "rubric", "_path")


def digest(*parts: str | bytes) -> str:
    """A short digest, which also depends on where one part ends and the next starts."""
    whole = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="backslashreplace") if isinstance(part, str) else part
        whole.update(hashlib.sha256(data).digest())
    return whole.hexdigest()[:32]


def of_submission(files: Iterable[File]) -> tuple[str, str]:
    """A digest of the files' names and contents, and why they can't be read, if so."""
    try:
        return _of_files(checked(files)), ""
    except (Ungradable, OSError) as refusal:
        return digest(str(refusal)), str(refusal)


def of_path(path: Path) -> str:
    """Where a download is."""
    return digest(os.fsencode(path.resolve()))


def of_assignment(assignment: Assignment) -> str:
    """Every setting that a report depends on. A setting that is a `Path` counts by its files."""

    def plain(value: object) -> object:
        if isinstance(value, Path):
            return _of_files(file for path in _with_helpers(value) for file in folder_files(path))
        return dict(value)  # type: ignore[call-overload]

    settings = {
        name: float(value) if type(value) is int and "seed" not in name else value
        for name, value in assignment._fields().items()
        if name not in _NEEDING_NO_RUN
    }
    settings["problem"] = assignment._problem_file or assignment.problem
    return digest(json.dumps(settings, sort_keys=True, default=plain))


@functools.cache
def of_grader() -> str:
    """The release, the grader's own code, and the Python that runs students' scripts."""
    code = sorted(Path(__file__).parents[1].rglob("*.py"))
    return digest(fritillus.__version__, str(sys.version_info[:2]), *map(Path.read_bytes, code))


def _with_helpers(test_file: Path) -> list[Path]:
    """A test file, its conftest.py, and whatever beside them is named in one of these."""
    found, beside = [test_file], sorted(p for p in test_file.parent.iterdir() if p.is_file())
    for file in found:
        if file.suffix == ".py":
            text = file.read_text(encoding="utf-8", errors="replace")
            imports = " ".join(re.findall(r"^\s*(?:from|import) .*", text, re.MULTILINE))
            modules = {f"{word}.py" for word in ["conftest", *re.findall(r"\w+", imports)]}
            found += [p for p in beside if p not in found and (p.name in modules or p.name in text)]
    return found


def _of_files(files: Iterable[File]) -> str:
    return digest(*sorted(digest(str(file.name), file.read()) for file in files))
