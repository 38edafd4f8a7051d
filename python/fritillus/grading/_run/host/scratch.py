"""A run's scratch folder: puts its files there, collects what it wrote, and clears up."""

# pathlib is slow to import.
# ruff: noqa: PTH102, PTH118, PTH123

from __future__ import annotations

import errno
import os

# What follows this in a run's output comes from its files.
MARK = "\0files\0"
_MOST_ENTRIES = 500
# A process that the run left behind could swap a file for a link or a pipe.
_FLAGS = sum(getattr(os, name, 0) for name in ("O_RDONLY", "O_BINARY", "O_NOFOLLOW", "O_NONBLOCK"))
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EMFILE, errno.ENFILE)


def place(folder: str, entries: dict[str, bytes | None]) -> list[str]:
    """Make the files and folders, and list them. A name that no file can have is passed over."""
    placed = []
    for name, data in entries.items():
        path = os.path.join(folder, name)
        try:
            if data is None:
                os.mkdir(path)
            else:
                with open(path, "xb") as file:
                    file.write(data)
        except (OSError, ValueError) as error:
            if getattr(error, "errno", None) in _NO_ROOM:
                raise
        else:
            placed.append(name)
    return placed


def remove(placed: list[str], entries: dict[str, bytes | None]) -> None:
    """Undo `place` in the current folder. Raises OSError if the run has changed it."""
    if any(map(os.path.islink, placed)):
        raise OSError("a link could lead out of the scratch folder")
    for name in reversed(placed):
        (os.rmdir if entries[name] is None else os.unlink)(name)


def written(folder: str, placed: dict[str, bytes | None], most: int) -> bytes:
    """The mark, and up to `most` bytes of the text that the folder has besides what was placed."""
    texts = []
    for name, path in sorted(_files(folder)):
        before = placed.get(name) or b""
        try:
            with os.fdopen(os.open(path, _FLAGS), "rb") as file:
                # The files of /proc have no size, so a swapped folder can't lead to those.
                size = min(len(before) + most, os.fstat(file.fileno()).st_size)
                text = (file.read(size) or b"").removeprefix(before)[:most]
        except OSError:
            continue
        if text and b"\0" not in text:
            texts.append(text)
            most -= len(text)
    return MARK.encode() + b"\n".join(texts)


def append_written(stream: int, folder: str, placed: dict[str, bytes | None], most: int) -> None:
    """Add that to the run's output, which is the way by which text leaves a sandbox."""
    with os.fdopen(stream, "wb", closefd=False) as output:
        output.seek(0, os.SEEK_END)
        output.write(written(folder, placed, most))


def _files(folder: str) -> list[tuple[str, str]]:
    """Each plain file's name within the folder, and its path. Hidden ones are a runtime's own."""
    found: list[tuple[str, str]] = []
    unread = [("", folder)]
    for prefix, path in unread:
        try:
            with os.scandir(path) as entries:
                for entry in entries:
                    if len(found) + len(unread) > _MOST_ENTRIES:
                        return found
                    if entry.name.startswith("."):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        unread.append((f"{prefix}{entry.name}/", entry.path))
                    elif entry.is_file(follow_symlinks=False):
                        found.append((prefix + entry.name, entry.path))
        except OSError:
            continue
    return found
