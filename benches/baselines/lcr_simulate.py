"""Standard LCR in plain Python and in NumPy. Each returns the wins by seat and the mean turns."""

from __future__ import annotations

import random

import numpy as np

# Few enough games at a time that their arrays stay in the cache.
BATCH = 50_000


def in_python(players: int, games: int) -> tuple[list[int], float]:
    wins, turns, fraction = [0] * players, 0, random.Random(0).random
    for _ in range(games):
        chips, in_play, seat = [3] * players, 3 * players, 0
        while chips[seat] != in_play:
            left = (seat + 1) % players
            turns += chips[seat] > 0
            for _ in range(min(chips[seat], 3)):
                face = int(fraction() * 6)
                if face < 3:
                    chips[seat] -= 1
                    if face == 0:
                        chips[left] += 1
                    elif face == 1:
                        chips[seat - 1] += 1
                    else:
                        in_play -= 1
            seat = left
        wins[seat] += 1
    return wins, turns / games


def in_numpy(players: int, games: int) -> tuple[list[int], float]:
    """All games are at the same seat, and those that are over are dropped after each round."""
    wins, turns, rng = np.zeros(players, int), 0, np.random.Generator(np.random.SFC64(0))
    for first in range(0, games, BATCH):
        chips = np.full((players, min(BATCH, games - first)), 3, np.uint8)
        in_play = chips.sum(axis=0, dtype=np.uint8)
        while in_play.size:
            for seat, held in enumerate(chips):
                rolling = held * (held != in_play)
                turns += np.count_nonzero(rolling)
                for die in range(3):
                    faces = rng.integers(1, 7, held.size, np.uint8) * (rolling > die)
                    left, right, center = faces == 1, faces == 2, faces == 3
                    held -= left | right | center
                    chips[(seat + 1) % players] += left
                    chips[seat - 1] += right
                    in_play -= center
            won = chips == in_play
            wins += won.sum(axis=1)
            going_on = ~won.any(axis=0)
            chips, in_play = chips.compress(going_on, axis=1), in_play[going_on]
    return wins.tolist(), turns / games
