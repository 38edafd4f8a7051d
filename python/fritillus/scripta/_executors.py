"""Playing a match in pieces, on any `concurrent.futures.Executor`."""

from __future__ import annotations

import pickle
import traceback
from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

import numpy as np

from fritillus._native.scripta import _Schedule, _Tally
from fritillus.scripta._strategies import Entrant

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from numpy.typing import NDArray

# An executor doesn't say how many workers it has. These suit a laptop and a large cluster alike:
# pieces enough to share out, each short enough that an interrupted match soon falls quiet.
_PIECES_WANTED = 256
_MOST_PAIRS_A_PIECE = 100
_MOST_PIECES_OUT = 1024


class Pairing(NamedTuple):
    """A match's two strategies. It pickles even a lambda, or a function from a notebook."""

    a: Entrant
    b: Entrant

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_pairing, (_pickle_by_value(tuple(self)),)


def _pickle_by_value(value: object) -> bytes:
    import cloudpickle  # type: ignore[import-untyped]

    return bytes(cloudpickle.dumps(value))


def _unpickle_pairing(data: bytes) -> Pairing:
    return Pairing(*pickle.loads(data))


class _WorkerTracebackError(Exception):
    """Shows where in another process the error below it arose."""


class _Failure:
    """An exception on its way back from a worker.

    Executors differ in what they keep of one, and a process pool breaks if it can't unpickle it.
    """

    def __init__(self, error: Exception) -> None:
        self.error = error

    def __reduce__(self) -> tuple[Any, ...]:
        text = "".join(traceback.format_exception(self.error)).rstrip()
        try:
            data = _pickle_by_value(self.error)
        except Exception:
            data = b""
        return _unpickle_failure, (data, text)


def _unpickle_failure(data: bytes, text: str) -> _Failure:
    try:
        error = pickle.loads(data)
    except Exception:
        return _Failure(RuntimeError(f"a strategy's exception couldn't be pickled:\n{text}"))
    error.__cause__ = _WorkerTracebackError(f"\n{text}")
    return _Failure(error)


def _play_piece(
    pairing: Pairing, schedule: _Schedule, first: int, count: int, threads: SupportsIndex
) -> tuple[_Tally, NDArray[np.int8]] | _Failure:
    try:
        return schedule.play(pairing, first, count, threads, lambda *_: None)
    except Exception as error:
        return _Failure(error)


def play_on(
    executor: Executor,
    pairing: Pairing,
    schedule: _Schedule,
    threads: SupportsIndex | None,
    report: Callable[[int, int], object],
) -> tuple[_Tally, NDArray[np.int8]]:
    """Pieces are collected in order, so the error that is raised is that of the earliest game."""
    if hasattr(executor, "get_executor"):
        raise TypeError("for a Dask client, pass executor=client.get_executor()")
    if not hasattr(executor, "submit"):
        raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")
    pairs = schedule.games // 2
    size = min(max(pairs // _PIECES_WANTED, 1), _MOST_PAIRS_A_PIECE)
    threads = 1 if threads is None else threads
    submitted = (
        executor.submit(_play_piece, pairing, schedule, first, min(size, pairs - first), threads)
        for first in range(0, pairs, size)
    )
    total, winners = _Tally([0] * 5, (0, 0), 0), np.empty(schedule.games, np.int8)
    pending: deque[Future[tuple[_Tally, NDArray[np.int8]] | _Failure]] = deque()
    done = 0
    try:
        while done < schedule.games:
            pending.extend(islice(submitted, _MOST_PIECES_OUT - len(pending)))
            piece = pending[0].result()
            pending.popleft()
            if isinstance(piece, _Failure):
                raise piece.error
            total = total.merged(piece[0])
            winners[done : done + len(piece[1])] = piece[1]
            done += len(piece[1])
            report(done, schedule.games)
    finally:
        for future in pending:
            future.cancel()
    return total, winners
