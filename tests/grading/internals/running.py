"""Private names for tests of limits, sandboxes, sessions and the machine's faults."""

from types import SimpleNamespace

import psutil

from fritillus.cli._exit import exit_cleanly
from fritillus.grading._grade import open_program
from fritillus.grading._live import bridge
from fritillus.grading._live.session import Ended, Session
from fritillus.grading._pytest.live import CannotTest, Live
from fritillus.grading._run import launcher, runner, streams
from fritillus.grading._sandbox import bubblewrap, meter
from fritillus.grading._sandbox.unconfined import Unconfined

__all__ = ["CannotTest", "Ended", "Live", "Session", "exit_cleanly", "meter", "open_program"]


def sandbox_command(tool):
    """The words that start bubblewrap, for a program that needs that tool."""
    box = bubblewrap.Bubblewrap("bwrap", True)
    return box.command(tool.parent, writable=False, tools=[tool], private=[])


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
