from __future__ import annotations

import click

from fritillus import lcr
from fritillus.cli import _solving
from fritillus.cli._common import json_option


@click.command()
@_solving.file_argument
@_solving.explain_option
@_solving.strict_option
@json_option
def command(file: str, explain: bool, strict: bool, as_json: bool) -> None:
    """Print the judge's output for a contest input.

    Without FILE, or with -, it reads standard input.
    """
    text = _solving.read_input(file)
    if not (explain or as_json):
        _solving.write(lcr.solve(text, strict=strict))
        return
    games = (lcr.Game(case.players).play(case.rolls) for case in lcr.parse(text, strict=strict))
    if as_json:
        _solving.write_json_cases(map(_game_data, games))
    else:
        _solving.write_paragraphs(_explained(*numbered) for numbered in enumerate(games, 1))


def _explained(number: int, game: lcr.Game) -> str:
    trace = "".join(f"  {line}\n" for line in game.explain().splitlines())
    return f"Game {number}:\n{trace}{game.state}"


def _game_data(game: lcr.Game) -> dict[str, object]:
    turns = [
        {
            "player": turn.player,
            "dice": turn.dice,
            "before": _state_data(turn.before),
            "after": _state_data(turn.after),
        }
        for turn in game.history
    ]
    ending = _state_data(game.state)
    return {"answer": str(game.state), **ending, "unused": game.unused, "turns": turns}


def _state_data(state: lcr.State) -> dict[str, object]:
    return {name: getattr(state, name) for name in ("chips", "center", "next_player", "winner")}
