"""Exact odds for standard LCR with SciPy: the chain is built with array operations, and one
linear solve gives the expected visits to every state, from which each figure follows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import linalg

Vector = NDArray[np.float64]
# From the matrix, the right-hand side and each state's chips in play.
Solver = Callable[[sparse.csr_array, Vector, NDArray[np.int64]], Vector]


def direct(matrix: sparse.csr_array, start: Vector, in_play: NDArray[np.int64]) -> Vector:
    """A layer at a time. Factoring the whole matrix at once takes many minutes."""
    visits = np.zeros(len(start))
    for chips in range(in_play.max(), 0, -1):
        layer = np.flatnonzero(in_play == chips)
        rows = matrix[layer]
        visits[layer] = linalg.spsolve(rows[:, layer], start[layer] - rows @ visits)
    return visits


def iterative(matrix: sparse.csr_array, start: Vector, _: NDArray[np.int64]) -> Vector:
    # BiCGSTAB breaks down if its first residual is a single state, so it starts from a guess.
    guess = np.full(len(start), 1 / len(start))
    visits, failure = linalg.bicgstab(matrix, start, guess, rtol=1e-11)
    if failure:
        raise RuntimeError(f"bicgstab gave up with status {failure}")
    return visits


def odds(players: int, solve: Solver) -> tuple[NDArray[np.float64], float]:
    """Each seat's chance, and the expected turns."""
    bars = np.array(list(combinations(range(4 * players), players)))
    tables = np.diff(bars, prepend=-1) - 1
    # A state is a table and a seat with chips, which is the winner's if no other has any.
    table, seat = np.nonzero(tables)
    chips, states = tables[table], np.arange(len(seat))
    places = (3 * players + 1) ** np.arange(players)[::-1]
    keys = chips @ places * players + seat
    going_on = np.count_nonzero(chips, axis=1) > 1
    dice_due = np.minimum(chips[states, seat], 3) * going_on

    sources, targets, chances = [], [], []
    for dice in (1, 2, 3):
        source = np.flatnonzero(dice_due == dice)
        rows, roller = np.arange(len(source)), seat[source]
        later_seats = (roller[:, None] + np.arange(1, players + 1)) % players
        rolls = Counter(tuple(map(roll.count, "LCR")) for roll in product("LCR...", repeat=dice))
        for (left, center, right), ways in rolls.items():
            after = chips[source]
            after[rows, roller] -= left + center + right
            after[rows, later_seats[:, 0]] += left
            after[rows, roller - 1] += right
            skipped = np.argmax(after[rows[:, None], later_seats] > 0, axis=1)
            sources.append(source)
            targets.append(keys.searchsorted(after @ places * players + later_seats[rows, skipped]))
            chances.append(np.full(len(source), ways / 6**dice))

    entries = np.concatenate(chances), (np.concatenate(targets), np.concatenate(sources))
    turn = sparse.csr_array(entries, shape=(len(keys), len(keys)))
    start = (keys == 3 * places.sum() * players).astype(float)
    visits = solve(sparse.eye_array(len(keys), format="csr") - turn, start, chips.sum(axis=1))
    return np.bincount(seat[~going_on], visits[~going_on]), visits[going_on].sum()
