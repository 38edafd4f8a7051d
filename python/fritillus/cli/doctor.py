"""`fritillus doctor`."""

from __future__ import annotations

import click

from fritillus.cli._common import emit_json, json_option
from fritillus.grading._extra import needing_the_extra


@click.command(short_help="Say which sandbox and languages this machine has.")
@json_option
def command(as_json: bool) -> None:
    """Say which sandbox and which languages this machine has, and how to get the missing ones.

    Each sandbox is put on trial, and each language builds and runs a small program. The status
    is 1 if the grader would refuse to grade for want of a sandbox.
    """
    with needing_the_extra(click.ClickException):
        from dataclasses import asdict

        from fritillus.grading._sandbox.doctor import examine

        found = examine()
    if as_json:
        emit_json(asdict(found))
    else:
        click.echo(str(found))
    raise SystemExit(0 if found.sandbox else 1)
