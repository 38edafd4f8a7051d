"""Strategies as they are written on the command line."""

from __future__ import annotations

import os
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import click

from fritillus import RuleError, scripta
from fritillus.cli._exit import BAD_INPUT
from fritillus.scripta._strategies import Chooser, entrant
from fritillus.scripta._text import printable


class StrategyType(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    name = "strategy"

    def convert(self, value: str, param: object, ctx: object) -> Chooser:
        try:
            return scripta.strategy(printable(value))
        except RuleError as error:
            unknown = f"there is no such file, and {error}"
        file, _, function = value.rpartition(":")
        if file.lower().endswith(".py"):
            return _from_source(file, function)
        if value.lower().endswith(".py"):
            raise click.BadParameter(f"name the function too, as in {printable(value)}:choose")
        if Path(value).exists():
            return scripta.Network.load(value)
        if "=" in value:
            return _from_weights(value)
        raise click.BadParameter(unknown)


def _from_weights(text: str) -> scripta.Heuristic:
    features = scripta.Heuristic().weights
    weights: dict[str, float] = {}
    for term in text.split(","):
        name, _, weight = map(str.strip, term.partition("="))
        if name not in features or name in weights:
            known = ", ".join(features)
            raise click.BadParameter(f"found {term!r}, expected each of {known} at most once")
        try:
            weights[name] = float(weight)
        except ValueError:
            raise click.BadParameter(f"the weight of {name} is {weight!r}, not a number") from None
    return scripta.Heuristic(**weights)


def _from_source(file: str, name: str) -> Chooser:
    if not Path(file).is_file():
        raise click.BadParameter(f"there is no file {file!r}")
    # As when Python runs the file, it can import its neighbours.
    sys.path.insert(0, str(Path(file).resolve().parent))
    with running_users_code():
        namespace = runpy.run_path(file, run_name=Path(file).stem + "_strategy")
    if name not in namespace:
        raise click.BadParameter(f"{file!r} defines no {name!r}")
    try:
        return entrant(namespace[name]).choose
    except TypeError as error:
        raise click.BadParameter(f"{name!r}: {error}") from None


@contextmanager
def running_users_code() -> Iterator[None]:
    """Keeps what it prints out of the result, and shows its failure with only its own frames."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except Exception as error:
        report = traceback.TracebackException.from_exception(error)
        ours = (f"{Path(__file__).parents[2]}{os.sep}", runpy.__file__, "<frozen ")
        report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
        if not (report.stack or hasattr(error, "__notes__") or isinstance(error, SyntaxError)):
            raise
        for line in "".join(report.format()).splitlines():
            click.echo(printable(line), err=True)
        sys.exit(BAD_INPUT)
