"""LCR: solve the contest problem, and play games that can be inspected turn by turn.

>>> game = lcr.Game(3).play("LR.CCR")
>>> game.chips, game.center, game.next_player
((2, 1, 4), 2, 2)
"""

from fritillus._native.lcr import Case, Game, Rules, State, Turn, parse, solve

__all__ = ["Case", "Game", "Rules", "State", "Turn", "parse", "solve"]
