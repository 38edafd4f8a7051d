"""Gathers the files that a command line names, for a sandbox that sees none of the teacher's."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from .._intake.files import checked, folder_files
from .._run.code import Command
from .._run.languages import find_tool
from .view import is_installed


def read_command(given: Sequence[str], withheld: Sequence[Path]) -> Command:
    """Take a copy of each file or folder that isn't installed, less the `withheld` files."""
    argv = [str(find_tool("run the command", given[0])), *given[1:]]
    words: list[str | PurePosixPath] = [*argv]
    files: dict[PurePosixPath, bytes] = {}
    tools: list[Path] = []
    for index, word in enumerate(argv):
        if not os.path.exists(word):  # noqa: PTH110 - Path.exists raises on a long word
            continue
        path = Path(os.path.normpath(Path(word).absolute()))
        if (index == 0 and given[0] == Path(given[0]).name) or is_installed(path):
            tools.append(path)
            words[index] = str(path)
            continue
        words[index] = copy = PurePosixPath(str(index), path.name)
        for file in checked(folder_files(path)):
            if file.origin not in withheld:
                files[copy / file.name if path.is_dir() else copy] = file.read()
    return Command(tuple(words), files, tuple(tools))
