"""Measures and ends a tree of processes from outside."""

from __future__ import annotations

import contextlib
import sys
import time
from collections.abc import Sequence

import psutil

POLL_SECONDS = 0.05
_WANTS_TO_RUN = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


class Meter:
    """The time and memory that one run has used so far.

    Time is processor time plus time spent asleep. Time spent waiting for a
    processor is left out, so a busy machine can't push a run past its limit.
    """

    def __init__(self) -> None:
        self.processor_seconds = 0.0
        self.asleep_seconds = 0.0
        self.peak_bytes = 0
        self.processes = 0

    def sample(self, own: Sequence[psutil.Process], helpers: Sequence[psutil.Process]) -> None:
        """Take a reading, once each `POLL_SECONDS`. Time spent by `helpers` is free."""
        seconds, resident = 0.0, 0
        for process in own:
            with contextlib.suppress(psutil.Error), process.oneshot():
                seconds += sum(process.cpu_times()[:4])
                resident += process.memory_info().rss
        if sys.platform == "linux":
            awake = any(_wants_to_run(process) for process in [*own, *helpers])
        else:  # Other systems don't tell the state of each thread.
            awake = seconds > self.processor_seconds
        if not awake:
            self.asleep_seconds += POLL_SECONDS
        self.processor_seconds = max(self.processor_seconds, seconds)
        self.peak_bytes = max(self.peak_bytes, resident)
        self.processes = len(own)


def descendants(process: psutil.Process) -> list[psutil.Process]:
    """Everything that the process started, directly or not."""
    try:
        return process.children(recursive=True)
    except psutil.Error:
        return []


def end_descendants(process: psutil.Process) -> None:
    """Kill everything that the process started, and wait until it is gone."""
    give_up = time.monotonic() + 10
    while time.monotonic() < give_up:
        alive = False
        for child in descendants(process):
            with contextlib.suppress(psutil.Error):
                alive |= child.status() != psutil.STATUS_ZOMBIE
                child.kill()
        if not alive:
            return
        time.sleep(0.002)


def _wants_to_run(process: psutil.Process) -> bool:
    try:
        threads = process.threads()
        return any(psutil.Process(thread.id).status() in _WANTS_TO_RUN for thread in threads)
    except psutil.Error:
        return True  # Something has just ended, so the run is making progress.
