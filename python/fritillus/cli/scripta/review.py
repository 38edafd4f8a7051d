from __future__ import annotations

from pathlib import Path

import click

from fritillus import scripta
from fritillus.cli._common import emit_json, json_option, threads_option


@click.command()
@click.argument("file", metavar="GAME.json", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--depth", type=int, default=0, show_default=True, help="1 looks a roll ahead, and is slower."
)
@threads_option
@json_option
def command(file: Path, depth: int, threads: int | None, as_json: bool) -> None:
    """Print each player's luck and mistakes in a saved game.

    GAME.json comes from `Game.save`. With --json, every turn is listed.
    """
    game = scripta.Game.load(file)
    review = game.review(depth=depth, threads=threads)
    if not as_json:
        click.echo(review)
        return
    start, *chances = review.win_probability.tolist()
    columns = game.history, review.best, review.loss.tolist(), review.luck.tolist(), chances
    turns = [
        {
            "player": turn.player,
            "dice": turn.dice,
            "move": str(turn.move),
            "best": str(best),
            "loss": loss,
            "luck": luck,
            "win_probability": chance,
        }
        for turn, best, loss, luck, chance in zip(*columns, strict=True)
    ]
    totals = {name: getattr(review, name) for name in ("total_loss", "total_luck", "blunders")}
    facts = {"depth": depth, "names": game.names, "winner": game.winner}
    emit_json({**facts, "start": start, **totals, "turns": turns})
