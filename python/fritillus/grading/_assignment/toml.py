"""Reads a TOML file, and says where it is wrong."""

from __future__ import annotations

import bisect
import re
import sys
from pathlib import Path
from typing import Any

from fritillus import InputError
from fritillus._decoding import file_text

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


def read_toml(path: Path) -> dict[str, Any]:
    """The file's table. Whatever is wrong with the text raises an InputError with its place."""
    text = file_text(path.read_bytes()).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as cause:
        place = re.search(r"line (\d+), column (\d+)", str(cause))
        line, column = map(int, place.groups()) if place else (text.count("\n") + 1, 1)
        problem = str(cause)
    except (RecursionError, ValueError) as cause:
        # These name no place, so find the shortest start of the text that raises one.
        offset = bisect.bisect(range(len(text)), False, key=lambda end: _overflows(text[: end + 1]))
        line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
        what = (
            "is nested too deeply" if isinstance(cause, RecursionError) else "has too many digits"
        )
        problem = f"a value {what} (at line {line}, column {column})"
    error = InputError(f"{path} is not valid TOML: {problem}")
    error.line, error.column = line, column
    row = text.split("\n")[line - 1]
    error._excerpt = (row[: column - 1][-60:], row[column - 1 :][:60])
    raise error


def _overflows(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (RecursionError, ValueError) as error:
        return not isinstance(error, tomllib.TOMLDecodeError)
    return False
