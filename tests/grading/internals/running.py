"""Private names for tests of limits, sandboxes, sessions and the machine's faults."""

import functools
import os
from types import SimpleNamespace

import psutil

from fritillus.cli._exit import exit_cleanly
from fritillus.grading._grade import open_program
from fritillus.grading._live import bridge
from fritillus.grading._live.session import Ended, Session
from fritillus.grading._pytest.live import CannotTest, Live
from fritillus.grading._run import launcher, runner, streams
from fritillus.grading._sandbox import another_user, choice, landlock, meter, seatbelt
from fritillus.grading._sandbox.confined import is_root
from fritillus.grading._sandbox.trial import put_on_trial
from fritillus.grading._sandbox.unconfined import Unconfined

__all__ = [
    "CannotTest",
    "Ended",
    "Live",
    "Session",
    "Unconfined",
    "exit_cleanly",
    "is_root",
    "meter",
    "open_program",
    "put_on_trial",
    "seatbelt",
]


def why_not(kind):
    """Nothing, where this kind of sandbox passes its trial."""
    if kind.partition(":")[0] not in choice.kinds():
        return f"this system has no sandbox of the kind {kind}"
    return found if isinstance(found := choice.tried(kind), str) else ""


def forget_trials(monkeypatch):
    monkeypatch.setattr(choice, "_tried", functools.cache(choice._tried.__wrapped__))


def as_an_ordinary_user(monkeypatch):
    """Programs then run as the owner of the grader's files, with no privilege, even for root."""
    monkeypatch.setattr(os, "geteuid", lambda: 1000)


def without_filters(monkeypatch):
    monkeypatch.setattr(landlock, "seccomp_filters", lambda **_: [])


def without_mounts(monkeypatch):
    """Only another user is left, as in a container."""
    monkeypatch.setattr(another_user, "_check_reachable", lambda _: None)
    monkeypatch.setattr(choice, "tried", lambda _: another_user.AnotherUser(can_mount=False))


class _MeteredLauncher(launcher.PlainLauncher):
    def meter(self, *, from_now=False):
        def find():
            first = psutil.Process(self._process.pid)
            return meter.Processes([first, *meter.descendants(first)])

        return meter.ProcessMeter(find, from_now=from_now)


def without_fork(monkeypatch):
    """Each run is a new process, as on Windows."""
    if can_fork():
        monkeypatch.setattr(Unconfined, "new_launcher", _MeteredLauncher)


def can_fork():
    return Unconfined.new_launcher.forks


def before_the_launcher(monkeypatch, code):
    """The process that forks each run first runs this line of Python."""
    monkeypatch.setattr(
        "fritillus.grading._sandbox.forking.host_command",
        lambda *given: launcher.host_command(*given[:2], f"{code}; {given[2]}"),
    )


def before_output_is_read(monkeypatch, action):
    """Calls `action` with a run's output file, each time that one is about to be read."""
    read = streams.Streams.read

    def later(self, number, most, **options):
        action(self.files[number])
        return read(self, number, most, **options)

    monkeypatch.setattr(streams.Streams, "read", later)


def limit_address_space(monkeypatch, size):
    backstops = runner._backstops
    monkeypatch.setattr(runner, "_backstops", lambda x: {**backstops(x), "RLIMIT_AS": size})


def always_waiting_for_a_processor(monkeypatch, *, given_up_after):
    monkeypatch.setattr(runner.Limits, "clock_seconds", given_up_after)
    monkeypatch.setattr(meter, "_wants_to_run", lambda _: True)


def meter_on_clock(monkeypatch, monotonic, process):
    """A meter of the process, which reads the time from that function."""
    for module in (launcher, meter):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=monotonic))
    return meter.ProcessMeter(lambda: meter.Processes([process]))


def limit_processes(monkeypatch, most):
    monkeypatch.setattr(runner, "MOST_PROCESSES", most)


def limit_calls_in_a_test(monkeypatch, most):
    monkeypatch.setattr(bridge, "MOST_REQUESTS", most)
