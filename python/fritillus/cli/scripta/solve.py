from __future__ import annotations

import click

from fritillus import scripta
from fritillus._native.scripta import _READINGS
from fritillus.cli import _solving
from fritillus.cli._common import json_option


@click.command()
@_solving.file_argument
@click.option(
    "--reading",
    type=click.Choice(_READINGS),
    default="statement",
    show_default=True,
    help="How to read the statement's priorities.",
)
@_solving.explain_option
@_solving.strict_option
@json_option
def command(file: str, reading: str, explain: bool, strict: bool, as_json: bool) -> None:
    """Print the contest's answer for each board and roll.

    Without FILE, or with -, it reads standard input.
    """
    text = _solving.read_input(file)
    if not (explain or as_json):
        _solving.write(scripta.solve(text, reading=reading, strict=strict))
        return
    selector = scripta.Selector(reading)
    cases = scripta.parse(text, strict=strict)
    selections = (selector.select(case.position, case.dice) for case in cases)
    if as_json:
        _solving.write_json_cases(map(_selection_data, selections))
    else:
        _solving.write_paragraphs(
            f"Case {number}:\n{selection.position}\n{selection.explain()}"
            for number, selection in enumerate(selections, 1)
        )


def _selection_data(selection: scripta.Selection) -> dict[str, object]:
    board = ("mine", "theirs", "home", "their_home")
    return {
        "answer": selection.answer,
        "position": _fields(selection.position, *board),
        "steps": [_fields(step, "source", "target", "dice", "hit") for step in selection.steps],
        "after": _fields(selection.after, *board),
        "rejected": [_fields(plan, "plan", "square", "reason") for plan in selection.rejected],
        **_fields(selection, "dice", "hits", "unused_dice", "ambiguous"),
    }


def _fields(value: object, *names: str) -> dict[str, object]:
    return {name: getattr(value, name) for name in names}
