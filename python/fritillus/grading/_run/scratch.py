"""Lays out a run's scratch folder, with the input wherever the program looks for it."""

from __future__ import annotations

import dataclasses
import os
import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from .code import Command, Sources

_MOST_PARENTS = 16
_DRIVE = re.compile(r"[A-Za-z]:(?=[\\/])")


@dataclass(frozen=True)
class Layout:
    """What a run finds in its scratch folder. None is a folder, and `start` is where it runs.

    Afterwards, up to `collected` bytes that it has written there are added to its output.
    """

    entries: dict[str, bytes | None] = field(default_factory=dict)
    start: str = "."
    collected: int = 0


def root_of(path: str) -> str | None:
    """How an absolute path begins: its drive, or its first folder. None for a relative one."""
    if os.name == "nt" and (drive := _DRIVE.match(path)):
        return drive[0]
    # Windows' error messages turn the slashes of a path from a Mac around.
    first = re.match(r"/+[^/]+", path.replace(os.sep, "/"))
    return first[0] if first else None


def relocated(code: Sources | Command, roots: Iterable[str]) -> Sources | Command:
    """The code, with its strings that begin with one of `roots` made into relative paths.

    Nothing may be written at an absolute path, so the program is changed to look elsewhere.
    """
    pattern = "|".join(map(re.escape, roots))
    if isinstance(code, Sources):
        quoted = re.compile(rf"""(?<=["'])(?:{pattern})(?=[\\/"'])""")
        texts = {n: quoted.sub(lambda m: _relative(m[0]), text) for n, text in code.files.items()}
        return dataclasses.replace(code, files=texts)
    held = re.compile(os.fsencode(rf"""(?<=["'`\0])(?:{pattern})(?=[\\/"'`\0])"""))
    files = {
        name: held.sub(lambda m: os.fsencode(_relative(os.fsdecode(m[0]))), data)
        for name, data in code.files.items()
    }
    return dataclasses.replace(code, files=files)


def lay_out(
    paths: Iterable[str],
    data: bytes,
    script: Mapping[PurePosixPath, str],
    home: PurePosixPath,
    others: Mapping[str, bytes],
    least_depth: int = 0,
) -> Layout:
    """Put `data` at each path, as seen from the folder `home` among the files of `script`.

    The run starts deep enough in the scratch folder for every `..` to stay inside it.
    `others` are further files, by their paths from the top of the scratch folder.
    """
    routes = [_route(path) for path in paths]
    depth = min(max([least_depth, *map(_parents_needed, routes)]), _MOST_PARENTS)
    top = PurePosixPath(*["work"] * depth)
    entries: dict[str, bytes | None] = {}
    _add(entries, (top / home).parts, None)
    for other, content in others.items():
        _add(entries, _route(other), content)
    for name, text in script.items():
        _add(entries, (top / name).parts, text.encode(errors="replace"))
    for route in routes:
        # A path may start from the current folder, the project's or the user's home.
        for origin in (top / home, top, PurePosixPath()):
            _add(entries, (*origin.parts, *route), data)
        if route[:1] == ("~",):
            _add(entries, route[1:], data)
    return Layout(entries, str(top / home))


def _relative(root: str) -> str:
    """A folder's name of the same length, so that it also fits in a compiled program."""
    return root.replace("/", "_").replace(":", "_")


def _route(path: str) -> tuple[str, ...]:
    if root := root_of(path):
        path = _relative(root) + path[len(root) :]
    return tuple(step for step in path.replace(os.sep, "/").split("/") if step not in ("", "."))


def _parents_needed(route: tuple[str, ...]) -> int:
    return posixpath.normpath("/".join(route)).split("/").count("..")


def _add(entries: dict[str, bytes | None], route: tuple[str, ...], data: bytes | None) -> None:
    """Add a file and the folders on the way to it, unless that way leaves the scratch folder."""
    here: list[str] = []
    for number, step in enumerate(route, 1):
        if step == "..":
            if not here:
                return
            here.pop()
        elif os.name == "nt" and (":" in step or not step.strip(". ")):
            return  # Windows would read it as a drive, or as a way up.
        else:
            here.append(step)
            entries.setdefault("/".join(here), data if number == len(route) else None)
