"""Duodecim Scripta: solve the contest problem, and see why each move is chosen.

>>> position = scripta.Position({4: 4, 7: 5, 10: 2}, {9: 2, 13: 1, 15: 5, 21: 3})
>>> print(scripta.Selector().select(position, (3, 4, 5)))
1,3,5,4,1,5,5,7,2,10
"""

from fritillus._native.scripta import (
    Case,
    Position,
    Rejection,
    Selection,
    Selector,
    Step,
    parse,
    solve,
)

__all__ = ["Case", "Position", "Rejection", "Selection", "Selector", "Step", "parse", "solve"]
