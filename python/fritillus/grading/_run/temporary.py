"""Temporary folders that go away, whatever is put in them and however the grader ends."""

from __future__ import annotations

import contextlib
import os
import shutil
import stat
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ..._files import patiently
from .windows_names import short_path

# Each folder lies this deep in one of ours, so a program that deletes `..` harms only itself.
DEPTH = 2
# `read` also returns when the grader is killed. The later tries are for folders that were made
# unreadable, and for a program that was still writing. Unlike Python, rm copes with any depth.
_JANITOR = """trap '' HUP INT TERM; read _
rm -rf "$1" || { chmod -R u+rwx "$1"; rm -rf "$1"; } || { sleep 1; rm -rf "$1"; }"""


@contextlib.contextmanager
def new_folder() -> Iterator[Path]:
    """An empty folder, which is removed afterwards."""
    folder = Path(tempfile.mkdtemp(prefix="fritillus-")).resolve()
    try:
        with _janitor(folder) if os.name == "posix" else contextlib.nullcontext():
            inner = folder.joinpath(*["run"] * DEPTH)
            inner.mkdir(parents=True)
            yield short_path(inner)
    finally:
        with contextlib.suppress(OSError, RecursionError):
            patiently(lambda: _remove(folder))


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    if os.name == "nt" and folder.exists():  # A file is read-only, or a virus scanner has it.
        for parent, folders, files in os.walk(folder):
            folders[:] = [name for name in folders if _is_plain(Path(parent, name))]
            for path in filter(_is_plain, (Path(parent, name) for name in folders + files)):
                path.chmod(stat.S_IWRITE)
        shutil.rmtree(folder)


def _is_plain(path: Path) -> bool:
    """Not a link or a junction, which would lead to someone else's files."""
    return path.resolve() == path


@contextlib.contextmanager
def _janitor(folder: Path) -> Iterator[None]:
    janitor = subprocess.Popen(
        ["/bin/sh", "-c", _JANITOR, "sh", folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={"PATH": os.pathsep.join([os.defpath, os.environ.get("PATH", "")])},
        start_new_session=True,
    )
    try:
        yield
    finally:
        janitor.communicate(b"\n")
