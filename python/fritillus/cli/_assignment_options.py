"""The options that override an assignment's settings, for `grade`, `cases` and `init`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import click

from fritillus._native.scripta import _READINGS

_Command = TypeVar("_Command", bound=Callable[..., Any])

_OPTIONS: dict[str, dict[str, Any]] = {
    "seed": {"type": int, "help": "Picks the visible cases."},
    "points": {"type": float, "help": "The full score."},
    "reading": {
        "type": click.Choice(_READINGS),
        "help": "Scripta's reading. Without one, boards where they differ aren't used.",
    },
    "boards-per-run": {"type": int, "help": "Scripta's boards in each input."},
    "separator": {"type": click.Choice(["comma", "space"]), "help": "In Scripta's input."},
    "exact": {"is_flag": True, "default": None, "help": "Compare output byte for byte."},
    "function": {"metavar": "NAME", "help": "Call this Python function: text in, text out."},
    "input-file": {"metavar": "NAME", "help": "Also put the input in a file of this name."},
    "time-limit": {"type": float, "metavar": "SECONDS", "help": "For each run."},
    "memory-limit": {"type": float, "metavar": "MIB", "help": "For each run."},
    "sandbox": {
        "type": click.Choice(["auto", "required", "off"]),
        "help": "With off, submissions can do whatever you can.",
    },
}


def assignment_options(*names: str) -> Callable[[_Command], _Command]:
    """Add the named options, or all of them. Each is None unless it was given."""

    def decorate(command: _Command) -> _Command:
        for name in reversed(names or _OPTIONS):
            command = click.option(f"--{name}", **_OPTIONS[name])(command)
        return command

    return decorate
