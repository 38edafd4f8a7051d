"""The way into the learning environment, which needs an extra."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fritillus._extras import needs_extra
from fritillus._native.scripta import Rules
from fritillus.scripta._strategies import Strategy

if TYPE_CHECKING:
    from fritillus.scripta._aec import ScriptaEnv


def env(
    *, rules: Rules | None = None, opponent: Strategy | None = None, render_mode: str | None = None
) -> ScriptaEnv:
    """The game as a PettingZoo AEC environment. Needs the `learning` extra.

    An action is one step: `actions[n]` is its source square and the dice that it spends. An
    agent acts until its move is complete, and a turn with no legal step is skipped. `step` also
    takes a whole Move of `game.turn`, or its text.

    With an `opponent`, which is any strategy, `player_0` is the only agent. `render_mode` is
    "ansi", or "human" to print the board after each step. It can be copied and pickled.

    >>> environment = scripta.env()
    >>> environment.reset(seed=1)
    >>> legal = environment.observe("player_0")["action_mask"].nonzero()[0]
    >>> environment.game.turn.dice, environment.actions[legal[0]]
    ((2, 2, 3), (0, (2,)))
    >>> environment.step(legal[0])
    """
    needs_extra("env()", "pettingzoo", "learning")
    from fritillus.scripta._aec import ScriptaEnv

    return ScriptaEnv(rules, opponent, render_mode)
