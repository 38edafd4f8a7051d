"""A Python submission that stays loaded, in its sandbox, and answers messages."""

from __future__ import annotations

import contextlib
import dataclasses
import socket
import time
from collections.abc import Mapping
from typing import NoReturn

from .._core.model import Run, Verdict
from .._run.code import Sources
from .._run.host.live import FRESH, HEADER_BYTES, LOADED, MESSAGE, STALE, frame
from .._run.launcher import POLL_SECONDS, Job
from .._run.machine import MIB
from .._run.program import Program
from .._run.runner import Limits, Runner
from .._run.sandbox import Needs
from .._run.scratch import lay_out

_GARBLED = "It disturbed its connection to the grader."


class Ended(Exception):
    """The submission crashed, exited or passed a limit. `run` says how, and what it printed."""

    def __init__(self, run: Run) -> None:
        super().__init__(run.message)
        self.run = run


class Session:
    """A program in a sandbox of its own, for one thread at a time. It is closed with the program.

    `server` is Python source that runs beside the submission. It defines `start(load)`, which
    calls `load()` for the submission's namespace and returns a function from each message to its
    reply. `files` are put in the scratch folder. Raises `Ended` if there can be no session.

    Replies are bytes of the submission's choosing: never unpickle or run them. A fault of the
    machine raises OSError.
    """

    def __init__(
        self, program: Program, server: str, files: Mapping[str, bytes] | None = None
    ) -> None:
        code, built = program.code, program.built
        if program.compile_error is not None:
            raise Ended(program.run(""))
        if built.job.python is None or not isinstance(code, Sources):
            reason = f"Only Python can be called or kept loaded, and this is {program.language}."
            raise Ended(Run(failure=Verdict.RUNTIME_ERROR, message=reason))
        beside = {**{str(name): content for name, content in code.data.items()}, **(files or {})}
        self._layout = lay_out((), b"", built.script, code.main.parent, beside)
        self._task = built.job.python | {"action": "live", "path": code.main.name}
        self._folder = program.folder
        self._given_limits = self._limits = built.limits
        program.resources.callback(self.close)
        self._server = server
        self._resources = contextlib.ExitStack()
        self._runner: Runner | None = None
        self._ending = Run(failure=Verdict.RUNTIME_ERROR, message="The session is not started.")
        self._checked_at = 0.0

    def start(self, *, reload: bool = False) -> None:
        """Start afresh from the loaded module: by a fork if that is enough, or else by loading it.

        A fork forgets all that the submission has done since, unless it set out to cheat
        while it was loaded. `reload` takes a new sandbox, which stops that too.
        """
        if self._runner and not reload:
            with contextlib.suppress(Ended):
                self._runner.take_output(self._limits)
                if self._exchange(FRESH, b"", (FRESH, STALE))[0] == FRESH:
                    return
        self.close()
        try:
            self._load()
        except BaseException:
            self.close()
            raise

    def ask(self, message: bytes, seconds: float | None = None) -> bytes:
        """The reply to a message. Raises `Ended`, and does so again until the next `start`."""
        return self._exchange(MESSAGE, message, (MESSAGE,), seconds)[1]

    def printed(self) -> Run:
        """What the submission has printed since the last call, or since `start`."""
        if self._runner is None:
            return self._ending
        output = self._runner.take_output(self._limits)
        if output.failure:
            self._end(output)
        return output

    def close(self) -> None:
        """End the submission's processes. `start` would begin again."""
        self._runner = None
        self._resources.close()

    def _load(self) -> None:
        self._channel, far_end = socket.socketpair()
        self._resources.enter_context(self._channel).settimeout(POLL_SECONDS)
        with far_end:
            self._runner = runner = Runner(Needs(self._folder, channel=far_end))
            self._resources.callback(runner.close)
            task = self._task | {"channel": far_end.fileno()}
            self._limits = limits = self._given_limits
            runner.start(Job(python=task), b"", limits, self._layout)
        self._exchange(MESSAGE, self._server.encode(), (LOADED,))
        loaded = runner.meter()
        if breach := runner.check(loaded, limits):
            self._end(breach)
        if runner.forks:  # What the loaded module holds shows in its fork as well.
            self._limits = dataclasses.replace(limits, spare_mib=loaded.peak_bytes / MIB)
        self._exchange(FRESH, b"", (FRESH,))

    def _exchange(
        self,
        kind: bytes,
        body: bytes,
        expected: tuple[bytes, ...],
        seconds: float | None = None,
    ) -> tuple[bytes, bytes]:
        if self._runner is None:
            raise Ended(self._ending)
        try:
            reply = self._round_trip(self._runner, frame(kind, body), self._limits, seconds)
        except BaseException:  # Half a message may be on its way.
            self.close()
            raise
        size = HEADER_BYTES + int.from_bytes(reply[1:HEADER_BYTES], "big")
        if reply[:1] not in expected or len(reply) != size:
            self._fail(Verdict.RUNTIME_ERROR, _GARBLED)
        return reply[:1], reply[HEADER_BYTES:]

    def _round_trip(
        self, runner: Runner, unsent: bytes, limits: Limits, seconds: float | None
    ) -> bytes:
        """A quick reply costs no reading of the meter, but for one each `POLL_SECONDS`."""
        reply, size, meter, hung_up = bytearray(), HEADER_BYTES, None, False
        while len(reply) < size:
            try:
                if unsent:
                    unsent = unsent[self._channel.send(unsent) :]
                elif not hung_up:
                    more = self._channel.recv(2**16)
                    reply += more
                    hung_up = not more
                    if len(reply) >= HEADER_BYTES:
                        size = HEADER_BYTES + int.from_bytes(reply[1:HEADER_BYTES], "big")
            except TimeoutError:
                pass
            except ConnectionError:
                unsent, hung_up = b"", True
            if size > HEADER_BYTES + limits.output_mib * MIB:
                self._fail(Verdict.OUTPUT_LIMIT, f"It sent more than {limits.output_mib:g} MiB.")
            if hung_up or time.monotonic() - self._checked_at >= POLL_SECONDS:
                if meter is None or len(reply) >= size:  # Having answered, it may well be asleep.
                    meter = runner.meter(from_now=True)
                timed = limits if seconds is None else dataclasses.replace(limits, seconds=seconds)
                if run := (runner.wait if hung_up else runner.check)(meter, timed):
                    self._end(run)
                self._checked_at = time.monotonic()
        return bytes(reply)

    def _fail(self, verdict: Verdict, message: str) -> NoReturn:
        assert self._runner
        output = self._runner.take_output(self._limits)
        self._end(output._replace(failure=verdict, message=message))

    def _end(self, run: Run) -> NoReturn:
        assert self._runner
        if run.failure is None:
            message = "It ended the program instead of answering."
            run = run._replace(failure=Verdict.RUNTIME_ERROR, message=message)
        self._ending = run
        try:
            self._runner.examine_machine(run, self._limits)
        finally:
            self.close()
        raise Ended(run)
