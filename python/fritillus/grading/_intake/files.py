"""The files of a folder or a zip, listed without being unpacked."""

from __future__ import annotations

import contextlib
import functools
import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO

from .._core.model import Ungradable

MOST_MIB = 64
MOST_FILES = 2000
MOST_ZIPS_DEEP = 3
MOST_FOLDERS_DEEP = 40
# In bytes. Most file systems stop at 255 for a name, and macOS at 1,024 for a path.
LONGEST_NAME, LONGEST_PATH = 240, 800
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
        inside = PurePosixPath(Path(parent).relative_to(root).as_posix())
        shut = [n for n in folders if Path(parent, n).is_symlink() or _too_long(inside / n)]
        folders[:] = [name for name in folders if name not in shut]
        for name in sorted(name for name in names + shut if not _is_clutter(name)):
            file = Path(parent, name)
            status = file.lstat()
            refusal = None if stat.S_ISREG(status.st_mode) else "is a link or a special file"
            refusal = _too_long(inside / name) or refusal
            yield File(inside / name, status.st_size, file.read_bytes, file, refusal)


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
        refusal = _too_long(name)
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
        refusal = file.refusal or _too_long(file.name)
        if size > MOST_MIB * 2**20:
            refusal = f"takes the submission past the limit of {MOST_MIB} MiB"
        elif len(accepted) == MOST_FILES:
            refusal = f"takes the submission past the limit of {MOST_FILES} files"
        if refusal:
            name = file.origin if isinstance(file.origin, str) else str(file.name)
            name = name if len(name) <= 120 else f"{name[:60]}...{name[-40:]}"
            raise Ungradable(f"{name} was refused: it {refusal}")
        accepted.append(file)
    return accepted


def with_zips_opened(files: Iterable[File]) -> list[File]:
    """The checked files, with each zip's in its place. A zip in a zip counts toward the limits."""
    unpacked = 0

    def opened(some: Iterable[File], depth: int) -> Iterator[File]:
        nonlocal unpacked
        for file in some:
            if file.name.suffix.lower() != ".zip" or file.refusal:
                yield file
                continue
            unpacked += file.size * (depth > 0)
            if depth == MOST_ZIPS_DEEP:
                yield replace(file, refusal=f"is a zip inside {MOST_ZIPS_DEEP} others")
            elif unpacked > MOST_MIB * 2**20:
                yield replace(file, size=unpacked)
            else:
                folder = file.name.with_suffix("")
                inner = zip_files(open_zip(io.BytesIO(file.read()), file.name))
                yield from opened((replace(f, name=folder / f.name) for f in inner), depth + 1)

    return checked(opened(checked(files), 0))


def without_copy_mark(stem: str) -> str:
    """`game` for `game (1)` or `game - Copy`, as browsers and file managers name a second copy."""
    return _COPY_MARK.sub("", stem) or stem


def without_txt(name: PurePosixPath) -> PurePosixPath:
    """`game.py` for `game.py.txt`, as Notepad saves it."""
    inner = PurePosixPath(name.stem).suffix.lower()
    is_code = inner in (".py", ".ipynb", ".java", ".c", ".cpp", ".cc", ".cxx", ".rs", ".h", ".hpp")
    return name.with_suffix("") if name.suffix.lower() == ".txt" and is_code else name


def _too_long(name: PurePosixPath) -> str | None:
    """Why no file system should be asked to hold this path, if so."""
    sizes = [len(part.encode(errors="replace")) for part in name.parts]
    if len(sizes) > MOST_FOLDERS_DEEP + 1:
        return f"is more than {MOST_FOLDERS_DEEP} folders deep"
    if max(sizes, default=0) > LONGEST_NAME:
        return f"has a name of more than {LONGEST_NAME} bytes"
    return f"has a path of more than {LONGEST_PATH} bytes" if sum(sizes) > LONGEST_PATH else None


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
