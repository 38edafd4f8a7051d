"""Runs programs in job objects: Windows' way to hold a process with all that it starts."""

from __future__ import annotations

import contextlib
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import psutil

from .._run.launcher import Ending, Meter, PlainLauncher
from .meter import Processes, ProcessMeter

if sys.platform == "win32":
    import pywintypes
    import win32api
    import win32con
    import win32job
    import win32process

    # Suspended, so that it starts nothing before it is held; and deaf to the teacher's Ctrl-C.
    _CREATION_FLAGS = win32con.CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
    _TICKS_A_SECOND = 10_000_000
    _ENDING_SECONDS = 10

    class JobLauncher(PlainLauncher):
        """Holds each run in a job object, so that its limits and its end reach its children."""

        def wait(self) -> Ending | None:
            ending = super().wait()
            return ending and ending._replace(
                seconds=self._job.processor_seconds(), peak_bytes=self._job.peak_bytes()
            )

        def meter(self, *, from_now: bool = False) -> Meter:
            job = self._job
            return ProcessMeter(
                lambda: Processes(job.processes(), (), job.processor_seconds(), job.peak_bytes()),
                from_now=from_now,
            )

        def _options(self) -> dict[str, Any]:
            return {"creationflags": _CREATION_FLAGS}

        def _hold(self, rlimits: dict[str, int]) -> Callable[[], object]:
            self._job = JobObject(rlimits["RLIMIT_DATA"])
            if channel := self._place.channel:
                # A socket isn't inherited reliably, so its ticket is the input.
                self._place.streams[0].write(channel.share(self._process.pid))
                self._place.streams[0].seek(0)
            self._job.hold(psutil.Process(self._process.pid))
            return self._job.close

    class JobObject:
        """Its processes end when it is closed, and so also when the grader is killed."""

        def __init__(self, memory_bytes: int) -> None:
            with _as_os_errors():
                self._handle = win32job.CreateJobObject(None, "")
                kind = win32job.JobObjectExtendedLimitInformation
                limits = win32job.QueryInformationJobObject(self._handle, kind)
                limits["JobMemoryLimit"] = memory_bytes
                limits["BasicLimitInformation"]["LimitFlags"] = (
                    win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
                    | win32job.JOB_OBJECT_LIMIT_JOB_MEMORY
                    # Or a crash would wait for someone to close its dialog.
                    | win32job.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
                )
                win32job.SetInformationJobObject(self._handle, kind, limits)

        def hold(self, process: psutil.Process) -> None:
            """Take in a process that was started with `_CREATION_FLAGS`, and let it run."""
            rights = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
            rights |= win32con.PROCESS_QUERY_INFORMATION | win32con.PROCESS_VM_READ
            with _as_os_errors():
                self._first = win32api.OpenProcess(rights, False, process.pid)
                win32job.AssignProcessToJobObject(self._handle, self._first)
            process.resume()

        def processes(self) -> list[psutil.Process]:
            """Those that are still running."""
            kind, found = win32job.JobObjectBasicProcessIdList, []
            with _as_os_errors():
                for pid in win32job.QueryInformationJobObject(self._handle, kind):
                    with contextlib.suppress(psutil.Error):
                        found.append(psutil.Process(pid))
            return found

        def processor_seconds(self) -> float:
            """The time of all of its processes, with those that have ended."""
            kind = win32job.JobObjectBasicAccountingInformation
            with _as_os_errors():
                used = win32job.QueryInformationJobObject(self._handle, kind)
            return float(used["TotalUserTime"] + used["TotalKernelTime"]) / _TICKS_A_SECOND

        def peak_bytes(self) -> int:
            """The most that the first process has had in memory, between readings too."""
            with _as_os_errors():
                return int(win32process.GetProcessMemoryInfo(self._first)["PeakWorkingSetSize"])

        def close(self) -> None:
            """End every process, and wait, since each keeps its folder from being removed."""
            give_up = time.monotonic() + _ENDING_SECONDS
            with _as_os_errors(), contextlib.closing(self._handle):
                win32job.TerminateJobObject(self._handle, 1)
                while self.processes() and time.monotonic() < give_up:
                    time.sleep(0.005)

    @contextlib.contextmanager
    def _as_os_errors() -> Iterator[None]:
        try:
            yield
        except pywintypes.error as error:
            raise OSError(f"Windows refused {error.funcname}: {error.strerror}") from None
