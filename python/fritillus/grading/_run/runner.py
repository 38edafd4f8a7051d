"""Runs a job on an input, holds it to its limits, and says how it ended."""

from __future__ import annotations

import contextlib
import math
import os
import re
import signal
from dataclasses import dataclass, replace
from pathlib import Path

from .._core.model import Run, Verdict
from . import machine
from .launcher import KILLED, Ending, Job, Launcher, Meter
from .machine import MIB
from .pool import Stopped
from .sandbox import Needs
from .scratch import Layout
from .streams import Streams

MOST_PROCESSES = 64
_STDERR_KEPT = 4000
_TRIES = 3
_OUT_OF_MEMORY = re.compile(
    r"^\S*MemoryError\b|java\.lang\.OutOfMemoryError|std::bad_alloc|^memory allocation of \d+"
    r"|JavaScript heap out of memory",
    re.MULTILINE,
)
# Windows has no signals, but gives a crash an exit status of its own.
_CRASHES = {
    0xC0000005: "an access violation",
    0xC000001D: "an illegal instruction",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000374: "a corrupted heap",
    0xC0000409: "an abort or an overrun buffer",
}


@dataclass(frozen=True)
class Limits:
    """What one run may use. The `spare` amounts are for a runtime's own needs."""

    seconds: float
    memory_mib: float
    output_mib: float
    spare_seconds: float = 0
    spare_mib: float = 0
    file_mib: float = 32

    @property
    def file_bytes(self) -> int:
        """The size of any one file, standard error included."""
        return int(max(self.file_mib, 2 * self.output_mib) * MIB)

    @property
    def clock_seconds(self) -> float:
        """How long to wait, by the clock, for a run that is within its time limit."""
        return 30 + 20 * (self.seconds + self.spare_seconds)


class Runner:
    """Runs jobs one after another, each in an empty scratch folder.

    A fault of the machine is raised as OSError, and is never the verdict on a run.
    """

    def __init__(self, needs: Needs) -> None:
        self._needs, self._build = needs, needs.build
        self._launcher: Launcher | None = None
        self._clean = True
        self._suspect = False
        self._resources = contextlib.ExitStack()

    def run(self, job: Job, data: bytes, limits: Limits, layout: Layout | None = None) -> Run:
        """Run the job with `data` as standard input, among the files of `layout`."""
        for _ in range(_TRIES):  # A shortage may have passed by the time that we look for it.
            run = self._run_once(job, data, limits, layout)
            if not self.examine_machine(run, limits):
                return run
        if job.control and (control := self._run_once(Job(job.control), b"", limits, None)).failure:
            raise OSError(f"{job.control[0]} can't start on this machine: {control.stderr.strip()}")
        return run

    def examine_machine(self, run: Run, limits: Limits) -> bool:
        """Raise OSError if the last run was the machine's fault. True means it may have been."""
        if run.failure:
            machine.check_ulimits(limits.seconds, limits.memory_mib * MIB, limits.output_mib * MIB)
        if self._suspect:
            self.close()  # What the program itself has used up is no shortage.
            machine.check_supplies()
        return self._suspect

    def start(self, job: Job, data: bytes, limits: Limits, layout: Layout | None) -> None:
        """Start a run, which `wait` and `check` must then follow."""
        layout = layout or Layout()
        self._start, self._suspect = layout.start, False
        self._prints = not job.python or job.python["action"] != "text"
        launcher = self._launcher or self._open()
        if job.python:
            job = replace(job, python={**job.python, "forks": launcher.forks})
        self._streams.reset(data)
        self._clean = False
        rlimits = _backstops(limits)
        if self._needs.channel:  # A session's time is limited for each message, and not in all.
            del rlimits["RLIMIT_CPU"]
        launcher.start(job, layout, rlimits)
        self.forks = launcher.forks

    def meter(self, *, from_now: bool = False) -> Meter:
        """A meter for the run that has been started."""
        assert self._launcher
        return self._launcher.meter(from_now=from_now)

    def wait(self, meter: Meter, limits: Limits) -> Run | None:
        """Wait for a moment. None means that the run goes on, within its limits."""
        assert self._launcher
        if (ending := self._launcher.wait()) is None:
            return self.check(meter, limits)
        self._clean = ending.clean
        if not ending.clean:
            self._end_processes()
        if self._needs.channel:
            ending = ending._replace(seconds=0, peak_bytes=0)
        run = self._judge(ending, meter, limits)
        self._suspect = self._looks_like_a_shortage(run, ending)
        return run

    def check(self, meter: Meter, limits: Limits) -> Run | None:
        """Take a reading. Returns the failed run if it has passed a limit."""
        if self._build.stop.is_set():
            raise Stopped
        meter.read()
        if breach := self._breach(meter, limits):
            self._end_processes()
            return Run(*self._read(limits), *breach)
        if meter.clock_seconds > limits.clock_seconds:
            raise OSError(
                f"this machine is too busy or stuck: in {meter.clock_seconds:.0f} s the program "
                f"got {meter.processor_seconds:.1f} s of processor time"
            )
        return None

    def take_output(self, limits: Limits) -> Run:
        """What a run that goes on has printed since the last call."""
        breach = self._breach(Meter(), limits) or ()
        run = Run(*self._read(limits), *breach)
        self._streams.reset(b"")
        return run

    def close(self) -> None:
        """End every process and remove the scratch folder. A later run starts afresh."""
        with self._resources:
            self._end_processes()

    def _end_processes(self) -> None:
        """Do this before reading their output: they write at the offset from which we read."""
        launcher, self._launcher = self._launcher, None
        if launcher:
            launcher.close(clean=self._clean)

    def _run_once(self, job: Job, data: bytes, limits: Limits, layout: Layout | None) -> Run:
        try:
            self.start(job, data, limits, layout)
            meter = self.meter()
            while (run := self.wait(meter, limits)) is None:
                pass
            return run
        finally:
            if not self._clean:
                self.close()

    def _looks_like_a_shortage(self, run: Run, ending: Ending) -> bool:
        if run.failure in (Verdict.RUNTIME_ERROR, Verdict.MEMORY_LIMIT):
            # The kernel kills a process when the machine has no memory left.
            killed = ending.code == KILLED and run.failure is Verdict.RUNTIME_ERROR
            if killed or machine.SHORTAGE.search(run.stderr):
                return True
        left_files = self._build.sandbox.writes_to_disk and not ending.clean
        return (
            self._needs.compiles or self._streams.on_disk or left_files
        ) and machine.disk_is_full()

    def _open(self) -> Launcher:
        sandbox, self._streams = self._build.sandbox, Streams(self._resources)
        place = sandbox.surroundings(self._needs, self._streams.files, self._resources)
        self._home, self._launcher = place.environment["HOME"], sandbox.new_launcher(place)
        return self._launcher

    def _judge(self, ending: Ending, meter: Meter, limits: Limits) -> Run:
        meter.processor_seconds = max(meter.processor_seconds, ending.seconds)
        meter.peak_bytes = max(meter.peak_bytes, ending.peak_bytes)
        stdout, stderr = self._read(limits)
        if breach := self._breach(meter, limits):
            return Run(stdout, stderr, *breach)
        if ending.code == 0:
            return Run(stdout, stderr)
        if _OUT_OF_MEMORY.search(stderr):
            return Run(stdout, stderr, Verdict.MEMORY_LIMIT, "It ran out of memory.")
        return Run(stdout, stderr, Verdict.RUNTIME_ERROR, _describe_exit(ending.code))

    def _breach(self, meter: Meter, limits: Limits) -> tuple[Verdict, str] | None:
        printed, logged = self._streams.size(1), self._streams.size(2)
        if printed > limits.output_mib * MIB or logged >= limits.file_bytes:
            return Verdict.OUTPUT_LIMIT, f"It printed more than {limits.output_mib:g} MiB."
        if meter.processes > MOST_PROCESSES:
            return Verdict.RUNTIME_ERROR, f"It started more than {MOST_PROCESSES} processes."
        if meter.peak_bytes > (limits.memory_mib + limits.spare_mib) * MIB:
            return Verdict.MEMORY_LIMIT, f"It used more than {limits.memory_mib:g} MiB of memory."
        if meter.processor_seconds + meter.asleep_seconds > limits.seconds + limits.spare_seconds:
            return Verdict.TIME_LIMIT, f"It took more than {limits.seconds:g} s."
        return None

    def _read(self, limits: Limits) -> tuple[str, str]:
        printed = self._streams.read(1, int(limits.output_mib * MIB))
        # A compiler's first message matters most, and a program's last.
        logged = self._streams.read(2, _STDERR_KEPT, tail=not self._needs.compiles)
        if os.linesep != "\n":
            logged = logged.replace(os.linesep.encode(), b"\n")
            if self._prints:  # A function's result comes as it is.
                printed = printed.replace(os.linesep.encode(), b"\n")
        output, errors = (each.decode(errors="backslashreplace") for each in (printed, logged))
        return output, self._without_our_folders(errors)

    def _without_our_folders(self, text: str) -> str:
        """Spell paths as they are seen from the program, which is also how a `Habit` takes them."""
        if not text:
            return text
        folders = {
            self._build.inside("source"): "",
            self._build.inside(""): os.pardir + os.sep,
            str(Path(self._home, self._start)): "",
            self._home: "",
        }
        if os.name == "nt":  # A program may spell out a folder that it was given by a short name.
            folders |= {str(Path(folder).resolve()): short for folder, short in folders.items()}
        for folder, short in folders.items():
            start = folder + os.sep
            for spelling in (start, start.replace("\\", "\\\\")):
                text = re.sub(rf"(?<![\w.]){re.escape(spelling)}", short.replace("\\", "/"), text)
        return text


def _backstops(limits: Limits) -> dict[str, int]:
    """Kernel limits well past ours, which hold even if the grader itself is killed."""
    return {
        "RLIMIT_CPU": math.ceil(2 * (limits.seconds + limits.spare_seconds)) + 1,
        "RLIMIT_DATA": int((limits.memory_mib + limits.spare_mib + 4096) * MIB),
        "RLIMIT_FSIZE": limits.file_bytes,
        "RLIMIT_CORE": 0,
    }


def _describe_exit(code: int) -> str:
    if (status := code % 2**32) in _CRASHES:
        return f"It was ended by {_CRASHES[status]} (0x{status:X})."
    with contextlib.suppress(ValueError):
        if code < 0:
            return f"It was ended by {signal.Signals(-code).name} ({signal.strsignal(-code)})."
    return f"It ended with exit status {code}."
