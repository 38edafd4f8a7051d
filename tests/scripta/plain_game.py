"""The whole game written straight from the rules, sharing nothing with the engine.

A board is (mine, theirs): two tuples of counts for squares 0 to 25, in the mover's numbering.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement, product

from fritillus import scripta

ROLLS = list(combinations_with_replacement(range(1, 7), 3))


def board_of(position):
    mine = [position.home, *(position.mine.get(s, 0) for s in range(1, 25)), position.finished]
    theirs = [position.theirs.get(square, 0) for square in range(1, 25)]
    return tuple(mine), (position.their_finished, *theirs, position.their_home)


def step(board, source, pips, exact=False):
    """The board after one step, or None if it is illegal."""
    mine, theirs = map(list, board)
    target = min(source + pips, 25)
    if source == 25 or mine[source] == 0 or (exact and source + pips > 25):
        return None
    if target < 25:
        if theirs[target] > 1 or mine[target] == 5:
            return None
        theirs[25] += theirs[target]
        theirs[target] = 0
    mine[source] -= 1
    mine[target] += 1
    return tuple(mine), tuple(theirs)


def steps(board, dice, exact=False):
    """Each legal step, as (source, target, board after, dice left)."""
    for size in range(1, len(dice) + 1):
        for used in combinations(range(len(dice)), size):
            left = tuple(die for index, die in enumerate(dice) if index not in used)
            pips = sum(dice) - sum(left)
            for source in range(25):
                if board[0][source] and (after := step(board, source, pips, exact)):
                    yield source, min(source + pips, 25), after, left


def results(board, dice, exact=False):
    """Every board that a whole turn can leave."""

    @cache
    def ends(board, dice):
        onward = [ends(after, left) for _, _, after, left in steps(board, dice, exact)]
        return frozenset().union(*onward) if onward else frozenset([board])

    return ends(board, tuple(dice))


def features(board):
    mine, theirs = board
    contested = [square for square in range(1, 25) if any(theirs[square + 1 :])]
    blots = [square for square in contested if mine[square] == 1]
    return {
        "lead": sum(theirs[s] * s - mine[s] * (25 - s) for s in range(26)),
        "exposure": sum(blots),
        "blocks": sum(mine[square] >= 2 for square in contested),
        "blots": len(blots),
        "home": mine[0],
        "finished": mine[25],
    }


def risk(board):
    mine, theirs = board
    shots = [
        (s, o - s) for s in range(1, 25) for o in range(s + 1, 26) if mine[s] == 1 and theirs[o]
    ]
    lost = 0
    for a, b, c in product(range(1, 7), repeat=3):
        totals = {a, b, c, a + b, a + c, b + c, a + b + c}
        lost += max((square for square, distance in shots if distance in totals), default=0)
    return lost / 216


def random_position(rng):
    """Anything from an empty board to a crowded one or the last markers of a race."""
    squares = rng.sample(range(rng.choice([1, 1, 12]), 25), 12)
    sides = []
    for own in (squares[:6], squares[6:]):
        finished = rng.choice([0, 0, 3, 9, 12])
        left, stacks = 15 - finished, {}
        for square in own[: rng.randint(0, 6)]:
            if count := min(left, rng.choice([1, 1, 2, 2, 4, 5])):
                stacks[square] = count
                left -= count
        sides.append((stacks, finished))
    (mine, finished), (theirs, their_finished) = sides
    return scripta.Position(mine, theirs, finished=finished, their_finished=their_finished)


def random_dice(rng):
    return tuple(rng.randint(1, 6) for _ in range(3))


def random_turns(rng, count):
    for seed in range(count):
        rules = scripta.Rules(exact_finish=rng.random() < 0.5)
        yield scripta.Turn(random_position(rng), random_dice(rng), rules=rules, seed=seed)
