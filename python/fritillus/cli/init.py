"""`fritillus init`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from fritillus.cli._assignment_options import assignment_options
from fritillus.cli._common import emit_json, json_option
from fritillus.grading._extra import needing_the_extra
from fritillus.grading._problems import PROBLEMS

_STRATEGY_SETTINGS = ("seed", "points", "time_limit", "memory_limit", "sandbox")


class _ProblemName(click.ParamType):  # type: ignore[type-arg]  # Not generic in click 8.2.
    name = "problem"

    @property
    def choices(self) -> list[str]:
        return [*PROBLEMS, "strategy", "problem", "FILE.py"]

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if value.lower().endswith(".py"):
            return value
        return click.Choice(self.choices).convert(value, param, ctx)


@click.command(short_help="Write an assignment to start from.")
@click.argument("problem", type=_ProblemName(), metavar="PROBLEM")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@assignment_options()
@json_option
def command(problem: str, folder: Path, as_json: bool, **settings: Any) -> None:
    """Write an assignment to start from: its settings, test file, handout and starter files.

    PROBLEM is lcr, scripta, a .py file with a problem of your own, or strategy for an assignment
    in which students write a Scripta player. The word problem writes such a file to start from.
    The handout and the starter files follow the options. No file is overwritten.
    """
    allowed = {"strategy": _STRATEGY_SETTINGS, "problem": ()}.get(problem, settings)
    for name, value in settings.items():
        if value is not None and name not in allowed:
            raise click.UsageError(f"--{name.replace('_', '-')} is not for a {problem}")
    with needing_the_extra(click.ClickException):
        from fritillus.grading._assignment import as_assignment
        from fritillus.grading._competition.homework import strategy_texts
        from fritillus.grading._publish.init import assignment_texts, problem_texts, write_new

    if problem == "problem":
        texts = problem_texts()
    elif problem == "strategy":
        texts = strategy_texts(as_assignment("scripta", **settings))
    else:
        texts = assignment_texts(as_assignment(problem, **settings), folder)
    written = [str(path) for path in write_new(texts, folder)]
    if as_json:
        emit_json({"files": written})
    else:
        click.echo("\n".join(written))
