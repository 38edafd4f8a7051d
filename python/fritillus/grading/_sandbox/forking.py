"""Starts runs by forking them from a server, which costs a tenth as much as a new sandbox."""

from __future__ import annotations

import contextlib
import marshal
import signal
import socket
import subprocess
from typing import Any

import psutil

from .._run.host import fork_server
from .._run.launcher import (
    CANNOT_RUN,
    KILLED,
    POLL_SECONDS,
    Ending,
    Job,
    Meter,
    Surroundings,
    host_command,
    signal_group,
)
from .._run.scratch import Layout
from .meter import Processes, ProcessMeter, descendants, end_descendants

CANNOT_START = "cannot start the process that runs submissions:"
_SERVER_SECONDS = 120


class ForkingLauncher:
    """Keeps a server, in the sandbox if there is one, and asks it to fork each run."""

    forks = True

    def __init__(self, place: Surroundings) -> None:
        self._namespaced, self._supervision = place.namespaced, contextlib.ExitStack()
        rules = place.confinement or {}
        rulesets = [rules["ruleset"], rules["run_ruleset"]] if "ruleset" in rules else []
        numbers = [file.fileno() for file in (*place.streams, place.channel) if file]
        command = host_command(place, "fork_server", f"fork_server.serve({numbers})")
        # Unlike a pipe, a socket can't be opened through /proc, to forge a reply.
        self._line, far_end = socket.socketpair()
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self._line.close)
            with far_end:
                self._process = subprocess.Popen(
                    [*place.wrapper, *command],
                    stdin=far_end.fileno(),
                    stdout=far_end.fileno(),
                    stderr=far_end.fileno(),
                    pass_fds=[*numbers, *rulesets],
                    cwd=place.scratch,
                    env=place.environment,
                    start_new_session=True,
                )
            on_failure.callback(self._process.wait)
            on_failure.callback(signal_group, self._process.pid, signal.SIGKILL)
            self._send(rules)
            on_failure.enter_context(self._supervision)
            for listener in self._await_server():
                assert place.supervisor
                self._supervision.enter_context(place.supervisor(listener, self._process.pid))
            self._root = psutil.Process(self._process.pid)
            on_failure.pop_all()

    def start(self, job: Job, layout: Layout, rlimits: dict[str, int]) -> None:
        self._send({**vars(job), **vars(layout), "rlimits": rlimits})

    def _send(self, message: Any) -> None:
        request = marshal.dumps(message)
        self._line.settimeout(_SERVER_SECONDS)
        with contextlib.suppress(ConnectionError):  # wait() reports a dead server.
            self._line.sendall(len(request).to_bytes(fork_server.LENGTH_BYTES, "big") + request)
        self._line.settimeout(POLL_SECONDS)

    def wait(self) -> Ending | None:
        try:
            reply = self._line.recv(4096)
        except TimeoutError:
            return None
        except ConnectionError:
            reply = b""
        if reply.startswith(fork_server.FAULT):
            reason = reply.removeprefix(fork_server.FAULT).decode(errors="replace")
            raise OSError(f"{CANNOT_RUN}: {reason}")
        try:
            code, seconds, peak, clean = reply.split()
            return Ending(int(code), float(seconds), int(peak), clean == b"1")
        except ValueError:  # Something killed the server.
            return Ending(KILLED)

    def meter(self, *, from_now: bool = False) -> Meter:
        return ProcessMeter(self._processes, from_now=from_now)

    def _processes(self) -> Processes:
        # Parents come before their children, so bubblewrap and the server are first.
        tree = [self._root, *descendants(self._root)]
        helpers = 2 if self._namespaced else 1
        return Processes(tree[helpers:], tree[:helpers])

    def close(self, *, clean: bool) -> None:
        if not clean:
            signal_group(self._process.pid, signal.SIGSTOP)  # What is frozen can't fork.
            end_descendants(self._root)
        if not (clean and self._namespaced):
            signal_group(self._process.pid, signal.SIGKILL)
        with contextlib.suppress(OSError):  # A fork of the grader may hold a copy.
            self._line.shutdown(socket.SHUT_RDWR)
        self._line.close()
        self._process.wait()
        self._supervision.close()

    def _await_server(self) -> list[int]:
        """Returns the listener, if the server has sent one."""
        self._line.settimeout(_SERVER_SECONDS)
        said = b""
        with contextlib.suppress(TimeoutError, ConnectionError):
            while (received := socket.recv_fds(self._line, 4096, 1))[0]:
                if (said := said + received[0]).endswith(fork_server.READY):
                    return received[1]
        reason = said.decode(errors="replace").strip() or "it doesn't answer"
        raise OSError(f"{CANNOT_START} {reason}")
