"""The games of one pairing, kept as their dice and moves."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from fritillus._native.scripta import Game, Rules, _Schedule, _Tally
from fritillus._pickles import reduced
from fritillus.scripta._match import Match
from fritillus.scripta._pairing import Pairing

UNFINISHED = -1


class Games(NamedTuple):
    """Side 0 moves first in the even games. `packed` has each game's turns, as "345 0/3 0/9"."""

    winners: tuple[int, ...]
    turns: int
    packed: str

    @classmethod
    def of(cls, winners: Sequence[int], games: Sequence[Sequence[str]]) -> Games:
        packed = base64.b64encode(zlib.compress(json.dumps(games).encode())).decode()
        return cls(tuple(winners), sum(map(len, games)), packed)

    def unpacked(self) -> list[list[str]]:
        games: list[list[str]] = json.loads(zlib.decompress(base64.b64decode(self.packed)))
        return games

    def replay(self, number: int, rules: Rules) -> Game:
        """A forfeited game stops with the dice that got no move."""
        game = Game(rules=rules, seed=0)
        for turn in self.unpacked()[number]:
            dice, _, move = turn.partition(" ")
            game.roll([int(die) for die in dice])
            if move:
                game.play(move)
        return game


class RecordedMatch(Match):
    """A match whose games are read back, and not played again. A forfeit counts as a loss."""

    __slots__ = ("_games", "_is_swapped")

    def __init__(
        self, names: tuple[str, str], games: Games, rules: Rules, seed: int, swapped: bool = False
    ) -> None:
        self._games, self._is_swapped = games, swapped
        winners = np.array(games.winners, np.int8)
        if swapped:  # The first name still moves first in the even games.
            winners = winners.reshape(-1, 2)[:, ::-1].flatten()
            np.subtract(1, winners, out=winners, where=winners != UNFINISHED)
        halves = np.where(winners == UNFINISHED, 1, 2 - 2 * winners).reshape(-1, 2).sum(axis=1)
        wins = [int((winners == side).sum()) for side in (0, 1)]
        tally = _Tally(np.bincount(halves, minlength=5).tolist(), wins, games.turns)
        super().__init__(Pairing(names, b""), _Schedule(len(winners), rules, seed), tally, winners)

    @property
    def paired(self) -> bool:
        """False: each game has dice of its own."""
        return False

    def _replay(self, number: int) -> Game:
        return self._games.replay(number ^ self._is_swapped, self.rules)

    def _check_ending(self, game: Game, number: int) -> None:
        """A forfeited game has no winner to compare."""

    def __reduce__(self) -> tuple[Any, ...]:
        terms = {"rules": self.rules, "seed": self.seed, "swapped": self._is_swapped}
        maker = "grading:Competition._restore_match"
        return reduced(maker, names=self.names, games=tuple(self._games), **terms)
