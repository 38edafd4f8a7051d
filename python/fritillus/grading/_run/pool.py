"""Worker threads whose runs all end on an error or Ctrl-C."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from typing import TypeVar

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_PROGRESS_SECONDS = 0.25


class Stopped(BaseException):
    """Unwinds a worker thread once its pool's `stop` is set."""


class Pool:
    """Use it in a `with` block. Give `stop` to each program that the work builds."""

    def __init__(self, threads: int | None) -> None:
        affinity = getattr(os, "sched_getaffinity", None)
        self._executor = ThreadPoolExecutor(
            threads or (len(affinity(0)) if affinity else os.cpu_count() or 1)
        )
        self.stop = threading.Event()

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop.set()
        self._executor.shutdown(cancel_futures=True)

    def finishing(
        self, work: Callable[[_Task], _Result], tasks: Iterable[_Task]
    ) -> Iterator[list[tuple[_Task, _Result]]]:
        """The tasks that have just finished, with their results.

        It yields a few times a second even when none has, so that progress can be shown.
        """
        try:
            pending = {self._executor.submit(work, task): task for task in tasks}
        except RuntimeError as error:
            raise OSError(f"the machine allows no more processes: {error}") from error
        while pending:
            done = wait(pending, _PROGRESS_SECONDS, FIRST_COMPLETED).done
            yield [(pending.pop(future), future.result()) for future in done]
