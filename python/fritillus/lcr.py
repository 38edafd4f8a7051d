"""LCR: solve the contest problem, play games turn by turn, and find or simulate their odds.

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
