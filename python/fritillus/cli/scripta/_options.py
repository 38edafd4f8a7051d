"""Options that `match` and `train` share."""

from __future__ import annotations

import click

from fritillus import scripta

seed_option = click.option("--seed", type=int, help="Fixes the result.  [default: drawn]")
threads_option = click.option("--threads", type=int, help="Threads to use.  [default: all cores]")
exact_finish_option = click.option(
    "--exact-finish", is_flag=True, help="Make a step that would pass the far home illegal."
)
max_turns_option = click.option(
    "--max-turns",
    type=int,
    default=scripta.Rules().max_turns,
    show_default=True,
    help="A game that reaches this many turns is unfinished.",
)


def rules_data(rules: scripta.Rules) -> dict[str, object]:
    return {"exact_finish": rules.exact_finish, "max_turns": rules.max_turns}
