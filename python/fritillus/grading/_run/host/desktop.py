"""What `os` gives on the student's own computer: a console, a login and their own folders."""

# pathlib is slow to import.
# ruff: noqa: PTH112

import os

NAMES = ("get_terminal_size", "getlogin", "chdir")


def provide_names() -> None:
    """A folder that isn't here is taken for the current one, where the input will be."""
    enter = os.chdir
    vars(os).update(
        get_terminal_size=lambda *_: os.terminal_size((80, 24)),
        getlogin=lambda: "student",
        chdir=lambda path: enter(path) if os.path.isdir(path) else None,
    )
