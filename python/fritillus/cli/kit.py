"""`fritillus kit`."""

from __future__ import annotations

from pathlib import Path

import click

from fritillus.cli._common import emit_json, json_option
from fritillus.grading._extra import needing_the_extra


@click.command(short_help="Write a folder to hand out to students.")
@click.argument("assignment")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="kit",
    show_default=True,
    help="A new folder, or an earlier kit to replace.",
)
@json_option
def command(assignment: str, out: Path, as_json: bool) -> None:
    """Write a folder to hand out: the handout, starter files, visible cases and check.py.

    ASSIGNMENT is lcr, scripta or an assignment file. Students need only Python 3.9 or later to
    run check.py. The kit holds no solution and nothing hidden.
    """
    with needing_the_extra(click.ClickException):
        from fritillus._text import one_line
        from fritillus.grading._assignment import as_assignment
        from fritillus.grading._publish.kit import write_kit

        names, notes = write_kit(as_assignment(assignment), out)
    for line in (f"The kit is in {out}. Hand out the whole folder.", *notes):
        click.echo(one_line(line), err=True)
    if as_json:
        emit_json({"files": [str(out / name) for name in names], "notes": notes})
