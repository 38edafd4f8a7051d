"""LCR as a Markov chain in exact fractions, sharing nothing with the engine."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from tests.contest import plain_lcr


@cache
def turns_from(chips, seat, max_dice, die):
    """The chance of each (chips, next seat) after one turn. The seat is None after a win."""
    outcomes = Counter()
    for dice in product(set(die), repeat=min(chips[seat], max_dice)):
        after, _, next_seat, _ = plain_lcr.play(chips, dice, seat=seat, max_dice=max_dice)
        outcomes[tuple(after), next_seat] += prod(Fraction(die.count(f), len(die)) for f in dice)
    return outcomes


def odds(state, rules):
    """Each seat's chance, then the expected turns and the expected center pile.

    It removes one state after another from the chain, until the start leads only to ends.
    """
    start = (state.chips, state.next_player)
    rows, unseen = {"entry": Counter({start: Fraction(1)})}, [start]
    while unseen:
        chips, seat = node = unseen.pop()
        if seat is not None and node not in rows:
            outcomes = turns_from(chips, seat, rules.max_dice, rules.die)
            rows[node] = outcomes + Counter(turns=1)
            unseen += outcomes
    for node in sorted(rows.keys() - {"entry"}, key=lambda node: (sum(node[0]), node)):
        row = rows.pop(node)
        leaving = 1 - row.pop(node, Fraction(0))
        for other in rows.values():
            if share := other.pop(node, 0) / leaving:
                other.update({target: share * chance for target, chance in row.items()})
    ends = rows["entry"]
    turns = ends.pop("turns", 0)
    wins = [sum(p for (chips, _), p in ends.items() if chips[s]) for s in range(len(state.chips))]
    kept = sum(sum(chips) * chance for (chips, _), chance in ends.items())
    return wins, turns, state.center + sum(state.chips) - kept


def length_chances(state, rules, longest):
    """The chance that a game takes exactly 0, 1, ... `longest` turns."""
    playing, chances = {(state.chips, state.next_player): 1.0}, [0.0] * (longest + 1)
    for turn in range(1, longest + 1):
        after = Counter()
        for (chips, seat), chance in playing.items():
            for node, step in turns_from(chips, seat, rules.max_dice, rules.die).items():
                after[node] += chance * float(step)
        playing = {node: chance for node, chance in after.items() if node[1] is not None}
        chances[turn] = sum(chance for node, chance in after.items() if node[1] is None)
    return chances
