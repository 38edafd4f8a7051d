"""Names under which Windows, and the compilers on it, can open a program's files."""

from __future__ import annotations

import dataclasses
import re
import sys
from pathlib import Path, PurePosixPath

from .code import Sources
from .java import read_java, with_ascii_names

# A colon would name a drive, and so lead out of the folder.
_REFUSED = re.compile(r'[\0-\x1f<>:"\\|?*]|[. ]$')
_DEVICE = re.compile(r"(?=(?:con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(?:\.|$))", re.I)
_LONGEST_PATH = 32_768


def storable(sources: Sources) -> Sources:
    """The program, with other names for files that this system can't hold or tell apart."""
    if sys.platform not in ("win32", "darwin"):
        return sources
    is_compiled = sources.language not in ("Python", "notebook")
    names: dict[PurePosixPath, PurePosixPath] = {}
    taken = set()
    for name in dict.fromkeys([sources.main, *sources.helpers, *sources.files]):
        new = PurePosixPath(*(_step(step, is_compiled) for step in name.parts))
        while str(new).casefold() in taken:
            new = new.with_stem(f"{new.stem}_")
        names[name] = new
        taken.add(str(new).casefold())
    files = {names[name]: text for name, text in sources.files.items()}
    if sources.language == "Java":
        classes = (read_java(text, "") for text in files.values())
        if not all(_fits(f"{each.public_class}{each.main_class}") for each in classes):
            files = {name: with_ascii_names(text) for name, text in files.items()}
    return dataclasses.replace(
        sources,
        main=names[sources.main],
        helpers=tuple(names[name] for name in sources.helpers),
        files=files,
        data={
            PurePosixPath(*(_step(step, False) for step in name.parts)): content
            for name, content in sources.data.items()
        },
    )


def as_written(message: str, sources: Sources) -> str:
    """A compiler's message, with the letters put back that were spelled out in ASCII."""
    for letter in sorted({*sources.text, *"".join(map(str, sources.files))}, reverse=True):
        if not _fits(letter):
            message = message.replace(_spelled(letter), letter)
    return message


def short_path(folder: Path) -> Path:
    """The folder by its old ASCII name, if it has one: a user's own name is in their TEMP."""
    if sys.platform == "win32" and not str(folder).isascii():
        import ctypes

        found = ctypes.create_unicode_buffer(_LONGEST_PATH)
        if ctypes.windll.kernel32.GetShortPathNameW(str(folder), found, len(found)):
            return Path(found.value)
    return folder


def _step(name: str, is_compiled: bool) -> str:
    if sys.platform == "win32":
        name = "_" * bool(_DEVICE.match(name)) + _REFUSED.sub("_", name)
    return "".join(map(_spelled, name)) if is_compiled else name


def _spelled(letter: str) -> str:
    return letter if _fits(letter) else with_ascii_names(letter)


def _fits(word: str) -> bool:
    """On Windows, Java and GCC read their arguments, and GCC quotes them, in a code page."""
    return word.isascii() or sys.platform != "win32"
