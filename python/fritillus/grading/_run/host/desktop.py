"""What `os` gives on the student's own computer: a console, a login and their own folders."""

# pathlib is slow to import.
# ruff: noqa: PTH112

import os

NAMES = ("get_terminal_size", "getlogin", "chdir")
# Colab mounts a student's Drive in the current folder.
_ELSEWHERE = ("/", "\\", "drive/", "gdrive/")


def provide_names() -> None:
    """A folder of that computer is taken for the current one, where the input will be."""
    enter = os.chdir

    def chdir(path: str) -> None:
        is_elsewhere = str(path).startswith(_ELSEWHERE) or str(path)[1:2] == ":"
        if os.path.isdir(path) or not is_elsewhere:
            enter(path)

    size = os.terminal_size((80, 24))
    vars(os).update(chdir=chdir, get_terminal_size=lambda *_: size, getlogin=lambda: "student")
