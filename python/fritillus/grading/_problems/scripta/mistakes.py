"""The move selector as students get it wrong. With no bugs it is the true one, held by a test."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, permutations
from typing import NamedTuple, TypeAlias

from ..._core.problem import Bugs

# The ways in which each mistake turns up in code, the commonest first.
VARIANTS = {
    "die-used-twice": (
        "pair-and-any-die",
        "blocked-die-borrows",
        "die-paired-with-itself",
        "pair-and-lowest-die",
        "pair-and-highest-die",
    ),
    "three-with-fewer-at-home": ("home-never-counted", "only-for-three", "only-when-empty"),
    "doubles-stack-six": ("always", "only-for-three", "only-for-two"),
    "cap-ignored": ("no-cap", "six"),
    "blocked-square-not-jumped": (
        "needs-an-open-path",
        "needs-every-die-open",
        "steps-in-rolled-order",
        "stops-at-a-block",
    ),
    "lone-marker-blocks": ("always",),
    "two-markers-do-not-block": ("three-block", "nothing-blocks"),
    "nearest-pair-played": ("lowest-first", "in-rolled-order", "last-two-first", "neighbors-first"),
    "count-and-square-swapped": ("in-the-output", "in-the-input", "in-both"),
    "no-one-marker-plan": ("always",),
    "board-instead-of-none": ("always",),
}
# What a student is told about each: a title, and how to mend it.
ADVICE = {
    "die-used-twice": (
        "A die is used twice",
        "When one marker takes two dice, the other marker must take the third.",
    ),
    "three-with-fewer-at-home": (
        "More markers enter than are at home",
        "You have 15 markers, less those on the board. Check that number before each plan.",
    ),
    "doubles-stack-six": (
        "Markers that enter together overfill a square",
        "When two or three markers go to one square, count them all against its limit of five.",
    ),
    "cap-ignored": (
        "A square takes more than five markers",
        "A square that already holds five of your markers is closed to you.",
    ),
    "blocked-square-not-jumped": (
        "A closed square can't be jumped",
        "A marker that uses several dice needs only its landing square to be open.",
    ),
    "lone-marker-blocks": (
        "A lone opposing marker closes its square",
        "It takes two opposing markers to close a square. You may land on a single one.",
    ),
    "two-markers-do-not-block": (
        "Two opposing markers don't close their square",
        "You may not land where the opponent has two or more markers.",
    ),
    "nearest-pair-played": (
        "The farthest pair is not the one played",
        "When two markers enter, try the pairs of dice from the highest sum to the lowest.",
    ),
    "count-and-square-swapped": (
        "Count and square are swapped",
        "Each pair, in the input and in the answer, is the number of markers and then the square.",
    ),
    "no-one-marker-plan": (
        "One marker never enters alone",
        "When two markers can't enter, try one marker with all three dice before you print none.",
    ),
    "board-instead-of-none": (
        "The board is printed in place of none",
        "When no marker can leave home, print only the word none.",
    ),
}

Stacks: TypeAlias = tuple[tuple[int, int], ...]
# A plan has an entry for each marker that it moves: the dice which that marker uses.
Plan: TypeAlias = tuple[tuple[int, ...], ...]


class Board(NamedTuple):
    """One board's input. Stacks are (square, count), in ascending order."""

    mine: Stacks
    theirs: Stacks
    dice: tuple[int, ...]

    @property
    def home(self) -> int:
        """How many of the mover's markers have yet to enter."""
        return 15 - sum(count for _, count in self.mine)

    def line(self, separator: str) -> str:
        """The board as a line of input."""
        sides = ((len(side), *chain(*map(_flipped, side))) for side in (self.mine, self.theirs))
        return separator.join(map(str, chain(*sides, self.dice)))


def answer(board: Board, reading: str, bugs: Bugs) -> tuple[int, ...]:
    """The numbers that a program with the bugs prints; none at all stands for `none`."""
    swapped = bugs.get("count-and-square-swapped")
    if swapped in ("in-the-input", "in-both"):
        mine, theirs = (tuple(dict(map(_flipped, side)).items()) for side in board[:2])
        board = Board(mine, theirs, board.dice)
    plan = chosen_plan(board, reading, bugs)
    if not plan and "board-instead-of-none" not in bugs:
        return ()
    counts = dict(board.mine)
    for dice in plan:
        counts[sum(dice)] = counts.get(sum(dice), 0) + 1
    stacks = sorted(counts.items())
    pairs = stacks if swapped in ("in-the-output", "in-both") else map(_flipped, stacks)
    return tuple(number for pair in pairs for number in pair)


def chosen_plan(board: Board, reading: str, bugs: Bugs) -> Plan:
    """The first plan that fits, or an empty one."""
    entry = _Entry(board, bugs)
    return next(filter(entry.fits, _plans(entry, reading, bugs)), ())


def _flipped(pair: tuple[int, int]) -> tuple[int, int]:
    return pair[1], pair[0]


def _plans(entry: _Entry, reading: str, bugs: Bugs) -> Iterator[Plan]:
    a, b, c = entry.board.dice
    low, middle, high = sorted(entry.board.dice)
    twice = bugs.get("die-used-twice")
    yield (a,), (b,), (c,)
    if twice == "blocked-die-borrows":
        yield tuple(
            next(filter(entry.fits, [((die,),), *(((die, x),) for x in others)]), ((die,),))[0]
            for die, *others in ((high, middle, low), (middle, high, low), (low, high, middle))
        )
    splits = [((middle, high), low), ((low, high), middle), ((low, middle), high)]
    nearest = bugs.get("nearest-pair-played")
    if nearest == "neighbors-first":
        splits = [((a, b), c), ((b, c), a), ((a, c), b)]
    elif nearest in ("in-rolled-order", "last-two-first"):
        splits = [((a, b), c), ((a, c), b), ((b, c), a)]
    if nearest in ("lowest-first", "last-two-first"):
        splits.reverse()
    if twice == "pair-and-any-die":
        splits = [(pair, x) for pair, third in splits for x in (third, high, middle, low)]
    elif twice in ("pair-and-lowest-die", "pair-and-highest-die"):
        dice = sorted(entry.board.dice, reverse=twice == "pair-and-highest-die")
        splits = [(pair, x) for pair, _ in splits for x in dice]
    elif twice == "die-paired-with-itself":
        splits += [((high, high), middle), ((middle, middle), high), ((low, low), high)]
        splits.sort(key=lambda split: -sum(split[0]))
    for pair, third in splits:
        yield pair, (third,)
    pairs = [(middle, high), (low, high), (low, middle)]
    if reading == "most-markers":
        yield from (((x,), (y,)) for x, y in pairs)
    if "no-one-marker-plan" in bugs:
        return
    yield ((a, b, c),)
    if reading != "all-dice":
        singles: list[tuple[int, ...]] = [*pairs, (high,), (middle,), (low,)]
        yield from ((single,) for single in sorted(singles, key=sum, reverse=True))


class _Entry:
    """Decides which plans a program with the bugs takes to be legal."""

    def __init__(self, board: Board, bugs: Bugs) -> None:
        self.board, self.bugs = board, bugs
        self.home, self.mine, self.theirs = board.home, dict(board.mine), dict(board.theirs)
        self.cap = {None: 5, "six": 6, "no-cap": 99}[bugs.get("cap-ignored")]
        blocking = {None: 2, "three-block": 3, "nothing-blocks": 99}
        self.blocking = blocking[bugs.get("two-markers-do-not-block")]
        if "lone-marker-blocks" in bugs:
            self.blocking = 1

    def fits(self, plan: Plan) -> bool:
        squares = [sum(dice) for dice in plan]
        one_at_a_time = self.bugs.get("doubles-stack-six") in ("always", _only_for(plan))
        for dice, square in zip(plan, squares, strict=True):
            arriving = 1 if one_at_a_time else squares.count(square)
            if self._blocked(square) or self.mine.get(square, 0) + arriving > self.cap:
                return False
            if not self._has_path(dice):
                return False
        way = self.bugs.get("three-with-fewer-at-home")
        uncounted = way in ("home-never-counted", _only_for(plan))
        return len(plan) <= self.home or uncounted or (way == "only-when-empty" and self.home > 0)

    def _blocked(self, square: int) -> bool:
        return self.theirs.get(square, 0) >= self.blocking

    def _has_path(self, dice: tuple[int, ...]) -> bool:
        way = self.bugs.get("blocked-square-not-jumped")
        if way is None:
            return True
        if way == "stops-at-a-block":
            return not any(map(self._blocked, range(1, sum(dice))))
        if way == "needs-every-die-open":
            return not any(map(self._blocked, dice))
        orders = [tuple(sorted(dice, key=self.board.dice.index))]
        return any(
            not any(self._blocked(sum(order[:stop])) for stop in range(1, len(dice)))
            for order in (orders if way == "steps-in-rolled-order" else permutations(dice))
        )


def _only_for(plan: Plan) -> str:
    return f"only-for-{('one', 'two', 'three')[len(plan) - 1]}"
