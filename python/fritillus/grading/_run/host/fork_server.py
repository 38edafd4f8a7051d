"""A server that forks one child for each run of a submission.

Starting a sandbox and an interpreter costs ten times as much as a fork, so both
are started once. The server only starts and reaps: the grader watches the limits
from outside, where a submission can't interfere.
"""

# pathlib, contextlib and signal are slow to import.
# ruff: noqa: PTH208, SIM105

import gc
import marshal
import os
import sys

from . import confinement, processes, python_host, scratch

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import Any, NoReturn
else:
    import _signal as signal

READY = b"ready\n"
FAULT = b"fault "
LENGTH_BYTES = 4
_PAGE = 4096

if sys.platform != "win32":
    import resource
    import select

    def serve(streams: list[int]) -> None:
        """Answer requests until the grader hangs up. Returns only in a child.

        `streams` are a run's three standard streams, and then a session's channel if there is one.
        """
        rules = _receive()
        try:
            listener = confinement.enter(rules)
        except OSError as error:
            sys.exit(f"it can't be confined: {error.strerror}")
        processes.adopt_orphans()
        processes.set_private(True)
        alarm = _ring_when_a_child_ends()
        # Work that every child would repeat: setting up the compiler, and collecting our objects.
        compile("", "", "exec")
        gc.freeze()
        _say_ready(listener)
        while request := _receive():
            try:
                reply = _run({**request, "confinement": rules}, streams, alarm)
            except OSError as error:
                reply = FAULT + str(error).encode(errors="replace")
            if reply is None:
                python_host.run(request["python"])
                return
            try:
                os.write(1, reply)
            except OSError:
                break
        _end_everything()

    def _say_ready(listener: int | None) -> None:
        """The listener goes with the word, and no copy stays where a run could inherit it."""
        if listener is None:
            os.write(1, READY)
            return
        import _socket

        line = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, 1)
        rights = (_socket.SOL_SOCKET, _socket.SCM_RIGHTS, listener.to_bytes(4, sys.byteorder))
        line.sendmsg([READY], [rights])
        line.detach()
        os.close(listener)

    def _run(request: "dict[str, Any]", streams: list[int], alarm: list[int]) -> bytes | None:
        """How the run ended, or None in a child that is to run Python."""
        placed = scratch.place(".", request["entries"])
        if request["python"]:
            python_host.prepare(request["python"])
        keys = _new_keyboard() if request["keyboard"] else None
        complaints = os.pipe()
        child = os.fork()
        if child == 0:
            try:
                _enter(request, streams, keys, [*alarm, complaints[0]])
            except OSError as error:
                started = request["argv"][0] if request["argv"] else "Python"
                os.write(complaints[1], os.fsencode(f"cannot start {started}: {error.strerror}"))
                os._exit(1)
            os.close(complaints[1])
            return None
        for end in (complaints[1], *streams[3:], *(keys or ())[:1]):
            os.close(end)
        typed = os.pread(streams[0], os.fstat(streams[0]).st_size, 0) if keys else b""
        status, usage = _wait(child, alarm[0], keys[1] if keys else None, typed)
        complaint = os.read(complaints[0], _PAGE)
        os.close(complaints[0])
        if complaint:
            return FAULT + complaint
        if most := request["collected"]:
            scratch.append_written(streams[1], ".", request["entries"], most)
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        seconds = usage.ru_utime + usage.ru_stime
        clean = _left_nothing(placed, request["entries"])
        return f"{os.waitstatus_to_exitcode(status)} {seconds} {peak} {clean:d}".encode()

    def _ring_when_a_child_ends() -> list[int]:
        """A pipe that becomes readable then. Also undoes what the grader ignores or blocks."""
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        for number in signal.valid_signals() - {signal.SIGPIPE, signal.SIGXFSZ}:
            if signal.getsignal(number) == signal.SIG_IGN:
                signal.signal(number, signal.SIG_DFL)
        alarm = os.pipe()
        os.set_blocking(alarm[1], False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(alarm[1], warn_on_full_buffer=False)
        return list(alarm)

    def _new_keyboard() -> tuple[int, int] | None:
        """A pipe with room for one write, which is thus ready for the next only when empty."""
        ends = None
        if sys.platform == "linux":
            import fcntl

            ends = os.pipe()
            fcntl.fcntl(ends[1], fcntl.F_SETPIPE_SZ, _PAGE)
        return ends

    def _wait(
        child: int, alarm: int, keys: int | None, typed: bytes
    ) -> "tuple[int, resource.struct_rusage]":
        """Wait for the child's end, and meanwhile type each line once the last has been read."""
        lines = typed.splitlines(keepends=True)
        pieces = (line[at : at + _PAGE] for line in lines for at in range(0, len(line), _PAGE))
        while not (ended := os.wait4(child, os.WNOHANG))[0]:
            readable, writable, _ = select.select([0, alarm], [keys] if keys else [], [])
            if 0 in readable:  # No request comes during a run, so the grader has gone.
                _end_everything()
            if alarm in readable:
                os.read(alarm, _PAGE)
            if keys and writable and not _type(keys, next(pieces, b"")):
                os.close(keys)
                keys = None
        if keys:
            os.close(keys)
        return ended[1:]

    def _type(keys: int, piece: bytes) -> bool:
        try:
            return os.write(keys, piece) > 0
        except BrokenPipeError:
            return False

    def _end_everything() -> "NoReturn":
        if os.getpid() != 1:  # The end of process 1 is the end of its sandbox.
            try:
                while left := processes.children(os.getpid()):
                    for child in left:
                        os.kill(child, signal.SIGKILL)
                        os.waitpid(child, 0)
            finally:  # Without its supervisor a sandbox allows only this, which there ends all.
                os.killpg(0, signal.SIGKILL)
        os._exit(0)

    def _receive() -> "Any":
        size = int.from_bytes(_read(LENGTH_BYTES), "big")
        return marshal.loads(_read(size)) if size else {}

    def _read(size: int) -> bytearray:
        data = bytearray()  # A request with a session's files has megabytes.
        try:
            while len(data) < size and (more := os.read(0, min(size - len(data), 2**16))):
                data += more
        except ConnectionError:
            pass
        return data

    def _enter(
        request: "dict[str, Any]", streams: list[int], keys: tuple[int, int] | None, ours: list[int]
    ) -> None:
        """Make this child into what a program expects, and start it unless it is Python."""
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for number, stream in enumerate([keys[0] if keys else streams[0], *streams[1:3]]):
            os.dup2(stream, number)
        for stream in (*streams[:3], *ours, *(keys or ())):
            os.close(stream)
        for name, value in request["rlimits"].items():
            kind = getattr(resource, name)
            most = resource.getrlimit(kind)[1]
            try:
                resource.setrlimit(kind, (min(value, most) if most >= 0 else value,) * 2)
            except (ValueError, OSError):
                pass  # Not a limit that this system has.
        os.chdir(request["start"])
        processes.set_private(False)
        confinement.enter_run(request["confinement"])
        if request["python"] is None:
            for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Only Python starts by ignoring them.
                signal.signal(number, signal.SIG_DFL)
            os.execv(request["argv"][0], request["argv"])

    def _left_nothing(placed: list[str], entries: dict[str, bytes | None]) -> bool:
        """Whether the next run would find neither a file nor a process of this one."""
        try:
            if processes.has_children():
                return False
            os.getcwd()  # noqa: PTH109 - it fails if the run has deleted the folder
            scratch.remove(placed, entries)
            return not (os.listdir() or (os.getpid() == 1 and os.listdir("/dev/shm")))
        except OSError:
            return False
