"""LCR: solve the contest problem, play games turn by turn, and find or simulate their odds.

`start` is a number of players or a `State`. `take` is a way to take chips in LCR Wild, or a list
with one for each seat, and any but the default needs a die with a `W`. `max_memory` defaults to
2 GiB, or to 1 GiB on 32 bits, as in a browser.

>>> game = lcr.Game(3).play("LR.CCR")
>>> game.chips, game.center, game.next_player
((2, 1, 4), 2, 2)
"""

from fritillus._native.lcr import (
    Case,
    Game,
    Odds,
    OddsHistory,
    Rules,
    Simulation,
    State,
    Turn,
    odds,
    parse,
    simulate,
    solve,
)

__all__ = [
    "Case",
    "Game",
    "Odds",
    "OddsHistory",
    "Rules",
    "Simulation",
    "State",
    "Turn",
    "odds",
    "parse",
    "simulate",
    "solve",
]
