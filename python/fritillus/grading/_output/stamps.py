"""Tells the files that we wrote from those that a teacher has added or edited since.

One file of a folder ends with a stamp: a comment with a digest of each file as it was written.
"""

from __future__ import annotations

import contextlib
import errno
import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from fritillus._decoding import file_text
from fritillus._text import listed

from .._intake.files import folder_files
from .folder import OutputFolder

_LABEL = "# Tells Fritillus which files are as it wrote them:"
_STAMP = re.compile(rf"^{_LABEL}(.*)\n?", re.MULTILINE)


def stamped(files: Mapping[str, str], holder: str) -> dict[str, str]:
    """The files, with a stamp at the end of `holder`."""
    stamp = " ".join([_LABEL, *(digest(name, text) for name, text in files.items())])
    return {**files, holder: f"{files[holder]}\n{stamp}\n"}


def stamp_in(holder: Path) -> set[str]:
    """The digests in a file's stamp, if it has one."""
    found = _STAMP.search(file_text(holder.read_bytes())) if holder.is_file() else None
    return set(found[1].split()) if found else set()


def digest(name: str, text: str) -> str:
    """What a stamp holds for a file."""
    content = f"{name}\n{_STAMP.sub('', text).strip()}"
    return hashlib.sha256(content.encode(errors="replace")).hexdigest()[:8]


def replace_folder(folder: Path, files: Mapping[str, str], holder: str) -> None:
    """Make the folder hold just these files. If it holds any that isn't ours, change nothing."""
    ours, old = stamp_in(folder / holder), list(folder_files(folder)) if folder.is_dir() else []
    foreign = [
        file.name
        for file in old
        if file.refusal or not ours or digest(str(file.name), file_text(file.read())) not in ours
    ]
    if foreign:
        reason = (
            f"holds added or edited files ({listed(foreign, 3)}), so nothing was written; "
            "move them, or name a new folder"
        )
        raise FileExistsError(errno.EEXIST, reason, str(folder))
    # With the holder first, the stamp covers whatever an interrupted run leaves.
    new = dict(sorted(stamped(files, holder).items(), key=lambda file: file[0] != holder))
    OutputFolder(folder).write(new, [str(file.name) for file in old])
    for emptied in sorted({p for file in old for p in file.name.parents[:-1]}, reverse=True):
        with contextlib.suppress(OSError):
            (folder / emptied).rmdir()
