"""Draws random boards of a wanted kind."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import TypeAlias

from fritillus import scripta

from .mistakes import Board, Plan, Stacks, chosen_plan

Test: TypeAlias = Callable[[Board, Plan], bool]

# What a square holds: so many of the mover's markers, or if negative of the opponent's.
EMPTY = (0,)
ROOM = (1, 2, 3)
BLOCK = (-2, -3, -4, -5)
ANYTHING = (0, 0, 0, 1, 2, 3, 4, 4, 5, -1, -1, -2, -2, -3, -5)


def select(board: Board, reading: str) -> scripta.Selection:
    """The engine's selection."""
    position = scripta.Position(dict(board.mine), dict(board.theirs))
    return scripta.Selector(reading).select(position, board.dice)


def is_fair(board: Board, reading: str | None) -> bool:
    """Whether the board may be scored: the teacher chose a reading, or all of them agree."""
    return reading is not None or not select(board, "statement").ambiguous


@dataclass(frozen=True)
class Kind:
    """A kind of board. `reach` is what the squares that the dice can reach may hold.

    `homes` are the allowed numbers of markers at home, and `elsewhere` how many
    squares out of reach are used. `faces` is the number of different dice, and
    `order`, if given, is each die's rank by size.
    """

    test: Test
    reach: Sequence[int] = EMPTY + BLOCK[:2]
    homes: Sequence[int] = range(3, 16)
    elsewhere: Sequence[int] = (0, 1, 2, 3)
    faces: Sequence[int] = (3,)
    order: Sequence[int] = ()

    def boards(self, rng: Random, reading: str | None) -> Iterator[Board]:
        """An endless supply of fair boards of this kind."""
        while True:
            board = self._draw(rng)
            if board is None or not self.test(
                board, chosen_plan(board, reading or "statement", {})
            ):
                continue
            if is_fair(board, reading):
                yield board

    def _draw(self, rng: Random) -> Board | None:
        dice = rng.sample(range(1, 7), rng.choice(self.faces))
        dice += dice[:1] * (3 - len(dice))
        rng.shuffle(dice)
        dice = [sorted(dice)[rank] for rank in self.order] or dice
        reached = sorted({sum(some) for size in (1, 2, 3) for some in combinations(dice, size)})
        held = dict(zip(reached, rng.choices(self.reach, k=len(reached)), strict=True))
        others = [square for square in range(1, 25) if square not in held]
        extra = min(rng.choice(self.elsewhere), len(others))
        for _ in range(extra):
            held[_take(rng, others)] = rng.choice((1, -1) if extra > 8 else (*ROOM, 5, -1, *BLOCK))
        excess = 15 - sum(count for count in held.values() if count > 0) - max(self.homes)
        while excess > 0 and others:
            held[square := _take(rng, others)] = min(excess, rng.randint(1, 5))
            excess -= held[square]
        board = Board(_side(held, 1), _side(held, -1), tuple(dice))
        legal = board.home in self.homes and sum(count for _, count in board.theirs) <= 15
        return board if legal else None


def _take(rng: Random, squares: list[int]) -> int:
    return squares.pop(rng.randrange(len(squares)))


def _side(held: dict[int, int], sign: int) -> Stacks:
    return tuple(sorted((square, sign * n) for square, n in held.items() if sign * n > 0))
