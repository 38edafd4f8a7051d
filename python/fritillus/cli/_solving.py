"""What the two `solve` commands share."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import click

from fritillus._native import _MAX_INPUT_BYTES
from fritillus.cli._common import JSON_VERSION

_CHUNK = 1 << 20

file_argument = click.argument("file", default="-")
explain_option = click.option("--explain", is_flag=True, help="Show how each answer comes about.")
strict_option = click.option("--strict", is_flag=True, help="Accept only what a judge would send.")


def read_input(file: str) -> bytes:
    if file != "-":
        with Path(file).open("rb") as stream:
            return _read_to_limit(stream)
    if sys.stdin is None:
        raise click.UsageError("standard input is closed; give a FILE")
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        click.echo(f"Type the input, then press {end}.", err=True)
    return _read_to_limit(sys.stdin.buffer)


def _read_to_limit(stream: BinaryIO) -> bytes:
    """Stops just past the limit, for the solver to refuse, since a stream may have no end."""
    chunks: list[bytes] = []
    while len(chunks) * _CHUNK <= _MAX_INPUT_BYTES:
        chunks.append(stream.read(_CHUNK))
        if len(chunks[-1]) < _CHUNK:
            break
    return b"".join(chunks)


def write(text: str) -> None:
    """Writes bytes, so that Windows too prints the judge's line ends."""
    if sys.stdout is None:
        raise BrokenPipeError
    for start in range(0, len(text), _CHUNK):
        # Unbuffered output may take only a part.
        rest = memoryview(text[start : start + _CHUNK].encode())
        while rest:
            rest = rest[sys.stdout.buffer.write(rest) :]


def write_paragraphs(paragraphs: Iterable[str]) -> None:
    for index, paragraph in enumerate(paragraphs):
        write(f"\n{paragraph}\n" if index else f"{paragraph}\n")


def write_json_cases(cases: Iterable[dict[str, object]]) -> None:
    """Writes one case at a time, since the reasoning is far larger than the answers."""
    write(f'{{"version": {JSON_VERSION}, "cases": [')
    for index, case in enumerate(cases):
        write(f"{',' if index else ''}\n{json.dumps(case)}")
    write("\n]}\n")
