from __future__ import annotations

import os
from itertools import chain, count
from pathlib import Path

import click
from click.core import ParameterSource

from fritillus import scripta
from fritillus._text import counted, one_line, table
from fritillus.cli._common import emit_json, json_option
from fritillus.cli.scripta._options import playing_options, rules_data
from fritillus.cli.scripta._strategies import StrategyType
from fritillus.scripta._strategies import Entrant, network_of
from fritillus.scripta._train import train_until_interrupted

_DEFAULT_FILE = Path("scripta.net")


@click.command()
@click.option("--games", type=int, default=20_000, show_default=True, help="Games of self-play.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, writable=True, readable=False, path_type=Path),
    help=f"Where to save the network.  [default: {_DEFAULT_FILE}, unless it exists]",
)
@click.option("--wide", is_flag=True, help="Train the stronger kind that master uses.")
@click.option(
    "--start",
    type=StrategyType(),
    metavar="NETWORK",
    help="A network's file or a built-in to go on from. It keeps its kind and its rules.",
)
@playing_options
@json_option
def command(
    games: int,
    out: Path | None,
    wide: bool,
    start: Entrant | None,
    seed: int | None,
    rules: scripta.Rules,
    threads: int | None,
    as_json: bool,
) -> None:
    """Learn a network by self-play.

    Saves it, and prints its learning curve. After Ctrl-C it saves what has been learned.
    """
    out = _checked_destination(out)
    network, interrupted = train_until_interrupted(
        games, wide, start, _rules_for(start, rules), seed, threads, None
    )
    if interrupted:
        _save_unfinished(network, out)
        raise KeyboardInterrupt
    network.save(out)
    if as_json:
        curve = [
            {"games": done, "win_rate": rate, "interval": interval}
            for done, rate, *interval in network.curve
        ]
        facts = {"file": str(out), "games": network.games, "seed": network.seed}
        emit_json({**facts, "rules": rules_data(network.rules), "curve": curve})
        return
    rows = [
        (f"{done:,}", f"{rate:.1%}", f"{low:.1%} to {high:.1%}")
        for done, rate, low, high in network.curve
    ]
    click.echo(table([("games", "against baseline", "95% interval"), *rows], figures=True))
    click.echo(f"Saved {one_line(str(out), '?')}, seed {network.seed}")


def _rules_for(start: Entrant | None, rules: scripta.Rules) -> scripta.Rules:
    """A flag that isn't given leaves that rule as the starting network has it."""
    if (earlier := network_of(start, rules)) is None:
        return rules
    source = click.get_current_context().get_parameter_source("max_turns")
    return scripta.Rules(
        exact_finish=rules.exact_finish or earlier.rules.exact_finish,
        max_turns=(earlier.rules if source is ParameterSource.DEFAULT else rules).max_turns,
    )


def _save_unfinished(network: scripta.Network, out: Path) -> None:
    """It replaces no file, as that may hold a better network."""
    beside = (out.with_stem(f"{out.stem}-interrupted-{number}") for number in count(1))
    free = next(path for path in chain([out], beside) if not path.exists())
    network.save(free)
    name, games = one_line(str(free), "?"), counted(network.games, "game")
    click.echo(f"Saved {name} after {games}; go on from it with --start.", err=True)


def _checked_destination(out: Path | None) -> Path:
    """Training can take minutes, so a file that can't be saved is refused before it starts."""
    if out is None:
        if _DEFAULT_FILE.exists():
            raise click.UsageError(f"{_DEFAULT_FILE} exists; name it with --out to replace it.")
        out = _DEFAULT_FILE
    folder = out.resolve().parent
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise click.UsageError(f"{str(folder)!r} is not a folder that can be written to.")
    return out
