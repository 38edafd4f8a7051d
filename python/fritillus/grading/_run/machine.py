"""Tells a fault of the machine from a fault of the program. The first is raised as OSError."""

from __future__ import annotations

import errno
import os
import re
import shutil
import sys
import tempfile
import threading

MIB = 2**20
# A program can print these too, so they are only grounds for a look at the machine.
SHORTAGE = re.compile(
    "No space left on device|Disk quota exceeded|not enough space on the disk"
    "|Resource temporarily unavailable|Cannot allocate memory|Too many open files"
    "|can't start new thread|unable to create (?:new )?native thread"
    "|[Cc]annot (?:fork|create [\\w ]{1,20} thread)"
    "|Error occurred during initialization of VM|insufficient memory for the Java Runtime"
    "|Killed signal terminated program"
)
_ROOM_NEEDED = 32 * MIB
_TASKS_NEEDED = 64
_FILES_NEEDED = 32


def disk_is_full() -> bool:
    """Whether a write to the temporary folder may just have failed."""
    return shutil.disk_usage(tempfile.gettempdir()).free < MIB


def check_supplies() -> None:
    """Make sure that a program could have the disk space, open files and processes it needs."""
    folder = tempfile.gettempdir()
    if shutil.disk_usage(folder).free < _ROOM_NEEDED:
        reason = f"less than {_ROOM_NEEDED // MIB} MiB is free in the temporary folder {folder}"
        raise OSError(errno.ENOSPC, reason)
    with tempfile.TemporaryFile() as trial:  # A quota doesn't show in the free space.
        trial.write(bytes(MIB))
        copies: list[int] = []
        try:
            copies.extend(os.dup(trial.fileno()) for _ in range(_FILES_NEEDED))
        finally:
            for copy in copies:
                os.close(copy)
    _check_tasks()


def check_ulimits(seconds: float, memory_bytes: float, file_bytes: float) -> None:
    """Make sure that the grader's own limits, which programs inherit, allow this much."""
    if sys.platform != "win32":
        import resource

        for flag, allowed, needed in (
            ("-t", resource.getrlimit(resource.RLIMIT_CPU)[1], seconds),
            ("-f", resource.getrlimit(resource.RLIMIT_FSIZE)[1], file_bytes),
            ("-d", resource.getrlimit(resource.RLIMIT_DATA)[1], memory_bytes),
            ("-v", resource.getrlimit(resource.RLIMIT_AS)[0], memory_bytes),
        ):
            if 0 <= allowed < needed:
                raise OSError(f"`ulimit {flag}` gives programs less than their limits allow them")


def _check_tasks() -> None:
    """Threads count as processes do, and are cheaper to try."""
    done, started = threading.Event(), []
    try:
        for _ in range(_TASKS_NEEDED):
            thread = threading.Thread(target=done.wait)
            thread.start()
            started.append(thread)
    except RuntimeError:
        raise OSError(errno.EAGAIN, "this machine can start no more processes") from None
    finally:
        done.set()
        for thread in started:
            thread.join()
