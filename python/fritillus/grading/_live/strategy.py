"""A submission's function as a strategy for `scripta.match`, which doesn't say when games start."""

from __future__ import annotations

import hashlib
import threading
from typing import NoReturn

from fritillus._native.scripta import Game, Move, Position, Turn

from .._run.program import Program
from .bridge import Failures
from .player import Forfeit, Player


class _Seat:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.left: Position | None = None


class SandboxedStrategy:
    """Each seat has its own sandbox, since the two games of a pair share their dice."""

    def __init__(self, program: Program, function: str, failures: Failures) -> None:
        self.__name__ = function
        self._program, self._failures = program, failures
        self._of_thread = threading.local()
        self._seats: list[_Seat] = []

    def __call__(self, turn: Turn) -> Move:
        __tracebackhide__ = True
        if not isinstance(turn, Turn):
            self._failures.test_failed(f"a strategy takes a Turn, not {type(turn).__name__}")
        seats = vars(self._of_thread)
        if (key := str(turn.player)) not in seats:
            seats[key] = _Seat(Player(self._program, self.__name__))
            self._seats.append(seats[key])
        seat: _Seat = seats[key]
        left, seat.left = seat.left, None
        game = Game(turn.position, rules=turn.rules, seed=0)
        game.roll(turn.dice)
        try:
            if left is None or not _could_follow(left, turn.position):
                seat.player.begin()
            seat.player.play(game, turn, _seed_for(turn))
        except Forfeit as forfeit:
            failure = forfeit.run
        except OSError as error:
            self._failures.test_failed(str(error))
        else:
            move = game.history[0].move
            assert move is not None
            seat.left = move.after
            return move
        self._failures.student_failed(failure)

    def close(self) -> None:
        """End its sandboxes. Another turn would start new ones."""
        for seat in self._seats:
            seat.left = None
            seat.player.close()

    def __reduce__(self) -> NoReturn:
        self._failures.test_failed("a submission's strategy can't be pickled or sent to a process")

    def __repr__(self) -> str:
        return f"<the submission's {self.__name__}>"


def _seed_for(turn: Turn) -> int:
    """The turn's own seed and its game's dice have one origin, which a digest doesn't lead to."""
    digest = hashlib.blake2b(turn.rng.randbytes(8), digest_size=6).digest()
    return int.from_bytes(digest, "big")


def _could_follow(left: Position, found: Position) -> bool:
    """Whether the opponent's turn could be all that came between: it can only advance and hit."""
    before, now = left.mine, found.mine
    return (
        found.finished == left.finished
        and found.their_pips <= left.their_pips
        and now.items() <= before.items()
        and all(before[square] == 1 for square in before.keys() - now.keys())
    )
