"""`fritillus compete`."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

import click

from fritillus import RuleError
from fritillus.cli._common import emit_json, json_option
from fritillus.cli.scripta._options import playing_options, rules_data
from fritillus.cli.scripta._strategies import StrategyType, running_users_code
from fritillus.grading._downloads.layouts import LAYOUTS
from fritillus.grading._extra import needing_the_extra


@click.command(short_help="Rate a class's Scripta strategies against each other.")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--games", default=100, show_default=True, help="For each pairing; an even number.")
@click.option(
    "--against",
    type=StrategyType(),
    multiple=True,
    default=["baseline"],
    show_default=True,
    help="A strategy that everyone meets, as in `scripta match`. Repeat it for several.",
)
@click.option("--rivals", type=int, help="The most classmates that each meets.  [default: all]")
@click.option("--move-time", default=1.0, show_default=True, metavar="SECONDS", help="For a move.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder for the leaderboard, a CSV file, each student's page and the games.",
)
@click.option("--layout", type=click.Choice(list(LAYOUTS)), help="The download's, if not guessed.")
@click.option(
    "--sandbox",
    type=click.Choice(["auto", "required", "off"]),
    default="auto",
    help="With off, strategies can do whatever you can.",
)
@playing_options
@json_option
def command(path: Path, games: int, as_json: bool, **options: Any) -> None:
    """Play a class's Duodecim Scripta strategies against each other, and rate them.

    PATH is a folder or a zip, as for `grade`. Each student's file defines choose(turn).
    A crash, an illegal move or a slow one forfeits that game.
    """
    with needing_the_extra(click.ClickException):
        from fritillus.grading._competition.compete import compete

    with running_users_code():
        try:
            result = compete(path, games, **options)
        except (OSError, RuleError) as error:  # Its message is enough.
            raise error.with_traceback(None) from None
    if not as_json:
        click.echo(result)
        if options["out"]:
            click.echo(f"\nThe leaderboard is {options['out'] / 'index.html'}")
        return
    fields = ("names", "games", "seed", "ratings", "rating_intervals", "forfeits")
    rates = [[None if math.isnan(x) else x for x in row] for row in result.win_rate.tolist()]
    data = {name: getattr(result, name) for name in fields}
    emit_json({**data, "win_rate": rates, "rules": rules_data(result.rules)})
