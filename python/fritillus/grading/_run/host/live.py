"""The inside of a session: loads a submission once, and answers messages in forks of it."""

# pathlib is slow to import.
# ruff: noqa: PTH123, PTH208

from __future__ import annotations

import gc
import os
import sys

from . import processes
from .functions import load
from .hosting import new_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    import socket
    from collections.abc import Callable

    from .hosting import Task
else:
    import _socket as socket

# A frame is its kind, the size of its body, and the body.
MESSAGE, LOADED, FRESH, STALE = b"m", b"l", b"f", b"s"
HEADER_BYTES = 5


def frame(kind: bytes, body: bytes = b"") -> bytes:
    """What to send."""
    return kind + len(body).to_bytes(HEADER_BYTES - 1, "big") + body


def serve(source: str, task: Task) -> None:
    """Answer until the grader hangs up. The first message is the code that does the answering."""
    if sys.platform == "win32":
        channel = socket.socket(0, 0, 0, sys.stdin.buffer.read())  # What `socket.fromshare` does.
    else:
        channel = socket.socket(fileno=task["channel"])
    channel.setblocking(True)
    server = new_module(f"{__package__}.server", "<server>")
    server["__package__"] = __package__
    exec(compile(_receive(channel)[1], "<server>", "exec", dont_inherit=True), server)
    shared_before = _shared_with_forks()
    answer = server["start"](lambda: load(source, task["path"]))
    _send(channel, LOADED)
    _receive(channel)
    if task["forks"] and _shared_with_forks() == shared_before:
        _answer_in_forks(channel, answer)
    else:
        _answer(channel, answer)
    _send(channel, STALE)
    _receive(channel)


def _answer(channel: socket.socket, answer: Callable[[bytes], bytes]) -> None:
    """Answer messages until a fresh start is asked for."""
    _send(channel, FRESH)
    while (request := _receive(channel))[0] == MESSAGE:
        _send(channel, MESSAGE, answer(request[1]))


def _answer_in_forks(channel: socket.socket, answer: Callable[[bytes], bytes]) -> None:
    """Returns once a fork has left something behind that the next one could find."""
    if sys.platform != "win32":
        processes.adopt_orphans()
        gc.freeze()
        folders = [os.environ["HOME"], *(["/dev/shm"] if os.getppid() == 1 else [])]
        files = _files(folders)
        while True:
            heard, told = os.pipe()
            if (child := os.fork()) == 0:
                os.close(heard)
                _answer(channel, answer)
                os.write(told, FRESH)
                os._exit(0)
            os.close(told)
            os.set_blocking(heard, False)
            code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            if not _was_told(heard):
                _end_likewise(code)
            if processes.has_children() or _files(folders) != files:
                return


def _was_told(pipe: int) -> bool:
    with open(pipe, "rb", buffering=0) as heard:
        return heard.read(1) == FRESH


def _end_likewise(code: int) -> None:
    if code < 0:
        import contextlib
        import signal

        with contextlib.suppress(OSError):  # SIGKILL has no handler to reset.
            signal.signal(-code, signal.SIG_DFL)
        os.kill(os.getpid(), -code)
    os._exit(code)


def _shared_with_forks() -> tuple[int, int, int]:
    """Counts of what a fork would share or lose: threads, open files and shared memory."""
    files = mappings = 0
    if sys.platform != "win32":
        files = len(os.listdir("/dev/fd"))
    if sys.platform == "linux":
        with open("/proc/self/maps", "rb") as maps:
            mappings = maps.read().count(b" rw-s ")
    return len(sys._current_frames()), files, mappings


def _files(folders: list[str]) -> list[tuple[str, int, int]]:
    found, unread = [], list(folders)
    try:
        while unread:
            for entry in list(os.scandir(unread.pop())):
                facts = entry.stat(follow_symlinks=False)
                found.append((entry.path, facts.st_size, facts.st_ctime_ns))
                unread += [entry.path] * entry.is_dir(follow_symlinks=False)
    except OSError as error:
        found.append((str(error), 0, 0))
    return found


def _send(channel: socket.socket, kind: bytes, body: bytes = b"") -> None:
    for stream in (sys.stdout, sys.stderr):
        try:  # noqa: SIM105 - contextlib is slow
            stream.flush()
        except (AttributeError, ValueError):
            pass  # The submission has closed or replaced it.
    channel.sendall(frame(kind, body))


def _receive(channel: socket.socket) -> tuple[bytes, bytes]:
    """The next frame's kind and body. The grader sends no other before this one is answered."""
    data = bytearray()
    while len(data) < HEADER_BYTES + int.from_bytes(data[1:HEADER_BYTES], "big"):
        if not (more := channel.recv(2**16)):
            os._exit(0)
        data += more
    return bytes(data[:1]), bytes(data[HEADER_BYTES:])
