"""Measures and ends a tree of processes from outside."""

from __future__ import annotations

import contextlib
import os
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

from .._run.host.processes import children
from .._run.launcher import POLL_SECONDS, Meter

TELLS_THREAD_STATES = sys.platform == "linux"
_LISTS_CHILDREN = Path(f"/proc/self/task/{os.getpid()}/children").exists()
# A longer gap between readings means that the grader itself was stopped.
_LONGEST_GAP = 2.0
# However busy the machine, a program that wants to run gets this much of so many seconds.
_LEAST_PROGRESS, _LONGEST_WAIT = 0.05, 5.0


class Processes(NamedTuple):
    """A run's `own` processes, and `helpers` whose time is free.

    `seconds` and `peak_bytes` are the run's totals, where the system keeps them itself.
    """

    own: Sequence[psutil.Process]
    helpers: Sequence[psutil.Process] = ()
    seconds: float | None = None
    peak_bytes: int = 0


class ProcessMeter(Meter):
    """Reads the processes that `find` gives.

    Time is processor time plus time spent asleep. Time spent waiting for a
    processor is left out, so a busy machine can't push a run past its limit.
    With `from_now`, time used before the first reading is left out too.
    """

    def __init__(self, find: Callable[[], Processes], *, from_now: bool = False) -> None:
        super().__init__()
        self._find, self._used_before = find, None if from_now else 0.0
        self._was_asleep = False
        self._idle_seconds: float | None = None
        self._stalled_seconds = self._stalled_from = 0.0

    def read(self) -> None:
        own, helpers, total_seconds, peak_bytes = self._find()
        seconds, resident = 0.0, 0
        for process in own:
            with contextlib.suppress(psutil.Error), process.oneshot():
                seconds += sum(process.cpu_times()[:4])
                resident += process.memory_info().rss
        if total_seconds is not None:
            seconds = total_seconds
        if self._used_before is None:
            self._used_before = seconds
        seconds -= self._used_before
        before, self._read_at = self._read_at, time.monotonic()
        gap = self._read_at - before
        off_processor = max(0.0, gap - max(0.0, seconds - self.processor_seconds))
        self.processor_seconds = max(self.processor_seconds, seconds)
        if TELLS_THREAD_STATES:
            self.asleep_seconds += self._seen_asleep([*own, *helpers], off_processor)
        else:
            self.asleep_seconds += self._presumed_asleep(gap, off_processor)
        self.clock_seconds += min(gap, _LONGEST_GAP)
        self.peak_bytes = max(self.peak_bytes, resident, peak_bytes)
        self.processes = len(own)

    def _seen_asleep(self, tree: list[psutil.Process], off_processor: float) -> float:
        """Readings come late on a busy machine, so the whole time between two such counts."""
        was_asleep, self._was_asleep = self._was_asleep, not any(map(_wants_to_run, tree))
        if not self._was_asleep:
            return 0.0
        return off_processor if was_asleep else min(off_processor, POLL_SECONDS)

    def _presumed_asleep(self, gap: float, off_processor: float) -> float:
        """A program didn't want to run if a processor was free, or if it has long stood still."""
        before, self._idle_seconds = self._idle_seconds, psutil.cpu_times().idle
        if self.processor_seconds - self._stalled_from > _LEAST_PROGRESS:
            self._stalled_seconds, self._stalled_from = 0.0, self.processor_seconds
            return 0.0
        if before is not None and self._idle_seconds - before > 0.9 * gap:
            return off_processor
        self._stalled_seconds += min(off_processor, _LONGEST_GAP)
        if self._stalled_seconds < _LONGEST_WAIT:
            return 0.0
        stalled, self._stalled_seconds = self._stalled_seconds, 0.0
        self._stalled_from = self.processor_seconds
        return stalled


def descendants(process: psutil.Process) -> list[psutil.Process]:
    """Everything that the process started, directly or not. Parents come before their children."""
    if not _LISTS_CHILDREN:  # psutil reads about every process of the machine.
        try:
            return process.children(recursive=True)
        except psutil.Error:
            return []
    found, pids = [], children(process.pid)
    for pid in pids:
        with contextlib.suppress(psutil.Error):
            found.append(psutil.Process(pid))
            pids += (child for child in children(pid) if child not in pids)
    return found


def end_descendants(process: psutil.Process) -> None:
    """Kill everything that the process started, and wait until it is gone."""
    give_up, quiet_looks = time.monotonic() + 10, 0
    # One look can miss a process that is just passing to a new parent.
    while quiet_looks < 2 and time.monotonic() < give_up:
        alive = False
        for child in descendants(process):
            with contextlib.suppress(psutil.Error):
                alive |= child.status() != psutil.STATUS_ZOMBIE
                child.kill()
        quiet_looks = 0 if alive else quiet_looks + 1
        if alive:
            time.sleep(0.002)


def _wants_to_run(process: psutil.Process) -> bool:
    states = set()
    try:
        for thread in Path(f"/proc/{process.pid}/task").iterdir():
            states.add((thread / "stat").read_bytes().rpartition(b") ")[2][:1])
            if b"R" in states:
                return True
    except OSError:
        return True  # Something has just ended, so the run is making progress.
    # D is a wait for the disk, but also a parent's wait for the child of its vfork.
    return b"D" in states and not descendants(process)
