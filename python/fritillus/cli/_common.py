"""Options and output that the commands share."""

from __future__ import annotations

import json

import click

# Raised when a field changes its meaning or goes away; new fields may appear without it.
JSON_VERSION = 1

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
seed_option = click.option("--seed", type=int, help="Fixes the result.  [default: a new one]")
threads_option = click.option("--threads", type=int, help="Threads to use.  [default: all cores]")


def emit_json(result: dict[str, object]) -> None:
    click.echo(json.dumps({"version": JSON_VERSION, **result}))
