"""Playing numbered games in pieces, on any `concurrent.futures.Executor`."""

from __future__ import annotations

import os
import pickle
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, TypeVar

from fritillus.scripta._pairing import pickle_by_value, released_pairing

Result = TypeVar("Result")
Report: TypeAlias = Callable[[int, int], object]

# Pieces enough to share out on a cluster, each short enough that a stopped job soon falls quiet.
_PIECES_WANTED = 256
_MOST_GAMES_A_PIECE = 200
_PIECES_OUT_A_WORKER = 4


_unpickle_pairing = released_pairing  # One of `RELEASED_NAMES`.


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
            data = pickle_by_value(self.error)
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


class _Piece(NamedTuple):
    result: Any
    seconds: float


class _Job:
    """Carries work to another process by value, so that lambdas and notebooks' functions arrive."""

    def __init__(self, work: Callable[..., Any] | bytes) -> None:
        self._work = work
        self._pickled = work if isinstance(work, bytes) else None

    def __reduce__(self) -> tuple[Any, ...]:
        if self._pickled is None:
            self._pickled = pickle_by_value(self._work)
        return _Job, (self._pickled,)

    def run(self, first: int, count: int, threads: SupportsIndex) -> _Piece | _Failure:
        started = time.monotonic()
        try:
            work = pickle.loads(self._work) if isinstance(self._work, bytes) else self._work
            return _Piece(work(first, count, threads, lambda *_: None), time.monotonic() - started)
        except Exception as error:
            return _Failure(error)


def in_pieces(
    work: Callable[[int, int, SupportsIndex | None, Report], Result],
    total: int,
    executor: Executor | None,
    threads: SupportsIndex | None,
    report: Report,
    *,
    games_each: int = 1,
) -> Generator[Result, None, None]:
    """The results of `work(first, count, threads, report)` over `total` units, in order.

    Without an executor there is one piece. `games_each` is the games that a unit reports.
    """
    if executor is None:
        yield work(0, total, threads, report)
        return
    if hasattr(executor, "get_executor"):
        raise TypeError("for a Dask client, pass executor=client.get_executor()")
    if isinstance(executor, type):
        raise TypeError(f"executor must be an Executor, not the class {executor.__name__}")
    if not hasattr(executor, "submit"):
        raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")
    if sys.platform == "emscripten" and isinstance(executor, ThreadPoolExecutor):
        raise OSError("a browser can't start a pool's threads: leave out executor=")
    size = min(max(total // _PIECES_WANTED, 1), _MOST_GAMES_A_PIECE // games_each)
    job, firsts, threads = _Job(work), range(0, total, size), 1 if threads is None else threads
    submitted = (
        executor.submit(_Job.run, job, first, min(size, total - first), threads) for first in firsts
    )
    # Dask logs a traceback for each future that is cancelled just as it ends.
    may_cancel = not type(executor).__module__.startswith("distributed.")
    with closing(_in_order(submitted, may_cancel)) as pieces:
        for first, piece in zip(firsts, pieces, strict=True):
            report(games_each * min(first + size, total), games_each * total)
            yield piece.result


def _in_order(
    submitted: Iterator[Future[_Piece | _Failure]], may_cancel: bool
) -> Generator[_Piece, None, None]:
    """Keeps a few pieces out for each worker. Of several failures, it raises the earliest game's.

    An executor doesn't say how many workers it has, but the work done each second does.
    """
    pending: deque[Future[_Piece | _Failure]] = deque()
    started, worked, workers = time.monotonic(), 0.0, os.cpu_count() or 1
    try:
        while True:
            pending.extend(islice(submitted, _PIECES_OUT_A_WORKER * workers - len(pending)))
            if not pending:
                return
            piece = pending[0].result()
            pending.popleft()
            if isinstance(piece, _Failure):
                if not may_cancel:
                    wait(pending)
                raise piece.error
            worked += piece.seconds
            workers = max(workers, int(worked / max(time.monotonic() - started, 0.001)) + 1)
            yield piece
    finally:
        for future in pending if may_cancel else ():
            future.cancel()
