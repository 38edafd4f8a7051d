"""`fritillus cases`."""

from __future__ import annotations

import dataclasses
from pathlib import Path
from typing import Any

import click

from fritillus.cli._assignment_options import assignment_options
from fritillus.cli._common import emit_json, json_option
from fritillus.grading._extra import needing_the_extra


@click.command(short_help="List an assignment's cases, or write them as files.")
@click.argument("assignment")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write NAME.in and NAME.ans here, and hidden cases under hidden/.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["plain", "kattis"]),
    default="plain",
    help="With kattis, --out becomes a problem package, with a zip of it for DOMjudge.",
)
@assignment_options("seed", "reading", "boards-per-run", "separator", "exact")
@json_option
def command(assignment: str, out: Path | None, form: str, as_json: bool, **settings: Any) -> None:
    """List an assignment's cases, or write them as files for any other judge.

    ASSIGNMENT is lcr, scripta, a problem's file or an assignment's.
    """
    from fritillus.grading._assignment import as_assignment, cases
    from fritillus.grading._output.folder import OutputFolder

    chosen = as_assignment(assignment, **settings)
    named = cases(chosen)
    if not named:
        raise click.ClickException("this assignment has no cases, since its points are 0")
    if form == "kattis":
        if out is None:
            raise click.UsageError("--format kattis needs --out, the package's folder")
        with needing_the_extra(click.ClickException):
            from fritillus.grading._publish.kattis import write_package

        notes = write_package(chosen, out)
        click.echo(
            " ".join([f"Wrote a problem package to {out}. It holds solutions.", *notes]), err=True
        )
    elif out:
        files: dict[str, str] = {}
        for case in named:
            stem = f"hidden/{case.name}" if case.hidden else case.name
            files |= {f"{stem}.in": case.input, f"{stem}.ans": case.expected}
        OutputFolder(out).write(files)
        click.echo(f"Wrote {len(named)} cases to {out}.", err=True)
    if as_json:
        emit_json({"cases": [dataclasses.asdict(case) for case in named]})
    elif not out:
        width = max(len(case.name) for case in named)
        for case in named:
            click.echo(f"{case.name:{width}}  {case.description}".rstrip())
