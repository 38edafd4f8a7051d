"""The files of a folder or a zip, listed without being unpacked."""

from __future__ import annotations

import contextlib
import functools
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from .._core.model import Ungradable

MOST_MIB = 64
MOST_FILES = 2000
_UTF8_NAMES = 0x800
_COPY_MARK = re.compile(r"( ?\(\d+\)| - Copy| copy( \d+)?)+$")
_CLUTTER = frozenset(
    {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv", "node_modules", "CMakeFiles"}
)


@dataclass(frozen=True)
class File:
    """A file that was handed in. `refusal` says why it must not be read, if so."""

    name: PurePosixPath
    size: int
    read: Callable[[], bytes]
    origin: Path | str
    refusal: str | None = None


def folder_files(path: Path, skipped: Path | None = None) -> Iterator[File]:
    """The files under a folder, but for a `skipped` one inside it, or the file that `path` is."""
    if not path.is_dir():
        yield File(PurePosixPath(path.name), path.stat().st_size, path.read_bytes, path.resolve())
        return
    root = path.resolve()
    for parent, folders, names in os.walk(root):
        folders[:] = sorted(n for n in folders if not _is_clutter(n) and Path(parent, n) != skipped)
        links = [name for name in folders if Path(parent, name).is_symlink()]
        for name in sorted(name for name in names + links if not _is_clutter(name)):
            file = Path(parent, name)
            status = file.lstat()
            refusal = None if stat.S_ISREG(status.st_mode) else "is a link or a special file"
            relative = PurePosixPath(file.relative_to(root).as_posix())
            yield File(relative, status.st_size, file.read_bytes, file, refusal)


def open_zip(source: Path | IO[bytes], name: object) -> zipfile.ZipFile:
    """Open a zip, or say by name that it is damaged."""
    try:
        return zipfile.ZipFile(source)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Ungradable(f"{name} is not a zip that can be read: {error}") from error


def zip_files(archive: zipfile.ZipFile) -> Iterator[File]:
    """The files in a zip. No name is trusted: one that climbs out is marked as refused."""
    checksums: dict[PurePosixPath, set[int]] = {}
    for entry in archive.infolist():
        written = _entry_name(entry)
        name = PurePosixPath(written)
        refusal = None
        if name.is_absolute() or ".." in name.parts or re.match(r"[A-Za-z]:", written):
            refusal = "points outside its folder"
        elif written.endswith("/") or not name.parts or any(map(_is_clutter, name.parts)):
            continue
        elif stat.S_ISLNK(entry.external_attr >> 16):
            refusal = "is a link"
        checksums.setdefault(name, set()).add(entry.CRC)
        if len(checksums[name]) > 1:
            refusal = "is in the zip twice, with different contents"
        read = functools.partial(_unpack, archive, entry)
        yield File(name, entry.file_size, read, written, refusal)


def checked(files: Iterable[File]) -> list[File]:
    """One submission's files, once it is known that all are safe to read."""
    accepted: list[File] = []
    size = 0
    for file in files:
        size += file.size
        refusal = file.refusal
        if size > MOST_MIB * 2**20:
            refusal = f"takes the submission past the limit of {MOST_MIB} MiB"
        elif len(accepted) == MOST_FILES:
            refusal = f"takes the submission past the limit of {MOST_FILES} files"
        if refusal:
            name = file.origin if isinstance(file.origin, str) else file.name
            raise Ungradable(f"{name} was refused: it {refusal}")
        accepted.append(file)
    return accepted


def without_copy_mark(stem: str) -> str:
    """`game` for `game (1)` or `game - Copy`, as browsers and file managers name a second copy."""
    return _COPY_MARK.sub("", stem) or stem


def without_txt(name: PurePosixPath) -> PurePosixPath:
    """`game.py` for `game.py.txt`, as Notepad saves it."""
    inner = PurePosixPath(name.stem).suffix.lower()
    is_code = inner in (".py", ".ipynb", ".java", ".c", ".cpp", ".cc", ".cxx", ".rs", ".h", ".hpp")
    return name.with_suffix("") if name.suffix.lower() == ".txt" and is_code else name


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def _entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAMES:  # macOS writes UTF-8 without saying so.
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size)  # No more than was declared, and so checked.
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError) as error:
        raise Ungradable(f"{entry.filename} can't be unpacked: {error}") from error
