"""LCR with five chips each and four dice, solved by Fritillus's own simulator."""

from fritillus import lcr
from fritillus.grading import Problem

HOUSE = lcr.Rules(chips=5, max_dice=4)
STATEMENT = """
Players sit in a circle, numbered from 1, with five chips each. Player 1 goes first. On your turn
you roll a die for each chip that you hold, up to four. `L` passes a chip to the next player, `R` to
the previous one, `C` puts one in the center, and `.` does nothing.

The input is one line: the number of players, a space, and the faces rolled. Stop when only one
player has chips, or when too few faces are left for a whole turn.

Print each player's chips on one line, with spaces between them, and the center's on the next.
"""


def standing(text, rules):
    players, rolls = text.split()
    game = lcr.Game(int(players), rules=rules).play(rolls)
    return f"{' '.join(map(str, game.chips))}\n{game.center}\n"


def game(rng, faces, turns):
    rolls = rng.choices(faces, k=4 * turns)
    return f"{rng.randint(3, 6)} {''.join(rolls)}"


problem = Problem(
    "LCR, house rules", lambda text: standing(text, HOUSE), statement=STATEMENT, sample="3 LC..RRC."
)


@problem.rule
def center(rng):
    """C puts a chip in the center."""
    return game(rng, "C..", rng.randint(1, 3))


@problem.rule
def passing(rng):
    """L passes a chip to the next player, and R to the previous one."""
    return game(rng, "LLR..", rng.randint(1, 3))


@problem.rule(weight=2)
def whole_games(rng):
    """Players with few chips roll fewer dice, and the game stops when one alone has any."""
    return game(rng, "LRCC.", rng.randint(10, 40))


@problem.mistake
def three_dice(text):
    """Only three dice are rolled.

    In this house a player rolls up to four.
    """
    return standing(text, lcr.Rules(chips=5, max_dice=3))


@problem.mistake
def sides_swapped(text):
    """Left and right are swapped.

    L passes to the next player, from Player 1 to Player 2.
    """
    return standing(text.translate(str.maketrans("LR", "RL")), HOUSE)
