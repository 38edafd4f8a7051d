"""Starts each run as a new process, and times it by the clock. Subclasses do better."""

from __future__ import annotations

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple, Protocol

from .host import scratch
from .scratch import Layout

if TYPE_CHECKING:
    from .host.confinement import Confinement
    from .host.hosting import Task

POLL_SECONDS = 0.05
KILLED = -9
CANNOT_RUN = "this machine can't run the program"
HOST = Path(__file__).resolve().with_name("host")
# On Windows a virtual environment's python.exe starts the real one, which a socket wouldn't reach.
PYTHON = Path(vars(sys)["_base_executable"] if os.name == "nt" else sys.executable).resolve()
# By the clock, starting a process takes time too.
_START_SECONDS = 1


@dataclass(frozen=True)
class Job:
    """What to run: a command line, or a task for the Python host.

    `control` is a command line that starts the same runtime without the program.
    """

    argv: tuple[str, ...] = ()
    python: Task | None = None
    keyboard: bool = False
    control: tuple[str, ...] = ()


@dataclass(frozen=True)
class Surroundings:
    """What runs start in. `wrapper` is the sandbox's command line, or empty without one.

    `channel` is the far end of a session's socket, which the one run inherits. `namespaced` says
    that the wrapper stays, and its processes end with it. `supervisor` takes the listener of the
    `confinement`'s supervised filter and the server's process ID, and answers until it is closed.
    """

    scratch: Path
    environment: Mapping[str, str]
    streams: tuple[IO[bytes], ...]
    channel: socket.socket | None = None
    wrapper: Sequence[str] = ()
    host: Path = HOST
    confinement: Confinement | None = None
    namespaced: bool = False
    supervisor: Callable[[int, int], contextlib.AbstractContextManager[None]] | None = None


class Ending(NamedTuple):
    """How a run ended. It is `clean` if it left no file and no process behind."""

    code: int
    seconds: float = 0.0
    peak_bytes: int = 0
    clean: bool = False


class Meter:
    """The time and memory that one run has used, as of the last `read`."""

    def __init__(self) -> None:
        self.processor_seconds = self.asleep_seconds = self.clock_seconds = 0.0
        self.peak_bytes = self.processes = 0
        self._read_at = time.monotonic()

    def read(self) -> None:
        """Take a reading, about once each `POLL_SECONDS`."""
        before, self._read_at = self._read_at, time.monotonic()
        self.clock_seconds += (self._read_at - before) / _slowdown()
        self.asleep_seconds = max(0, self.clock_seconds - _START_SECONDS)


class Launcher(Protocol):
    """Starts runs, one at a time. `forks` says whether a Python run may fork."""

    forks: bool

    def start(self, job: Job, layout: Layout, rlimits: dict[str, int]) -> None:
        """Start a run on the streams."""

    def wait(self) -> Ending | None:
        """Wait for up to `POLL_SECONDS`; None means that the run goes on. May raise OSError."""

    def meter(self, *, from_now: bool = False) -> Meter:
        """A meter for the current run. With `from_now`, time that it has used is left out."""

    def close(self, *, clean: bool) -> None:
        """End every process. After a clean ending there is none to look for."""


class PlainLauncher:
    """Needs only the standard library, and so can't measure processor time or memory."""

    forks = False

    def __init__(self, place: Surroundings) -> None:
        self._place = place
        self._cleanup = contextlib.ExitStack()

    def start(self, job: Job, layout: Layout, rlimits: dict[str, int]) -> None:
        place, self._layout = self._place, layout
        scratch.place(str(place.scratch), layout.entries)
        argv = job.argv or host_command(place, "python_host", f"python_host.run({job.python!r})")
        try:
            self._process = subprocess.Popen(
                argv,
                stdin=place.streams[0],
                stdout=place.streams[1],
                stderr=place.streams[2],
                cwd=place.scratch / layout.start,
                env=place.environment,
                **self._options(),
            )
        except OSError as error:
            raise OSError(f"{CANNOT_RUN}: {error}") from error
        self._cleanup.callback(self._process.wait)
        self._cleanup.callback(self._process.kill)
        self._cleanup.callback(self._hold(rlimits))

    def wait(self) -> Ending | None:
        try:
            code = self._process.wait(POLL_SECONDS)
        except subprocess.TimeoutExpired:
            return None
        if most := self._layout.collected:
            output, folder = self._place.streams[1].fileno(), str(self._place.scratch)
            scratch.append_written(output, folder, self._layout.entries, most)
        return Ending(code)

    def meter(self, *, from_now: bool = False) -> Meter:
        return Meter()

    def close(self, *, clean: bool) -> None:
        self._cleanup.close()

    def _options(self) -> dict[str, Any]:
        channel = self._place.channel
        return {"start_new_session": True, "pass_fds": [channel.fileno()] if channel else []}

    def _hold(self, rlimits: dict[str, int]) -> Callable[[], object]:
        """Get a hold on all that the new process starts, and return what ends them."""
        if sys.platform == "win32":  # Oracle's java.exe only starts the real one.
            import ctypes

            kernel = ctypes.windll.kernel32
            job = kernel.CreateJobObjectW(None, None)
            kernel.AssignProcessToJobObject(job, int(vars(self._process)["_handle"]))
            return lambda: (kernel.TerminateJobObject(job, 1), kernel.CloseHandle(job))
        else:
            return lambda: signal_group(self._process.pid, signal.SIGKILL)


def host_command(place: Surroundings, module: str, statement: str) -> list[str]:
    """The command line that imports a module of the host, and runs the statement."""
    folder = str(place.host.parent)
    code = f"import sys; sys.path[0] = {folder!r}; from {HOST.name} import {module}; {statement}"
    return [str(PYTHON), "-S", "-B", "-c", code]


def signal_group(leader: int, number: int) -> None:
    """Signal whatever is left of a process group."""
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, number)


def _slowdown() -> float:
    """How many times slower than usual a busy machine runs a program."""
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            return max(1, os.getloadavg()[0] / (os.cpu_count() or 1))
    return 1
