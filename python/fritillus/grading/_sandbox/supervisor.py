"""Decides the system calls that seccomp can't judge by their numbers, and Landlock doesn't guard.

A submission that runs as the teacher could signal the teacher's processes, and change the modes
of their files. Refusing every such call would break a process pool, a linker and `shutil.copy`.
"""

from __future__ import annotations

import contextlib
import errno
import os
import select
import struct
import sys
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

from fritillus import _native

# struct seccomp_notif and seccomp_notif_resp, and the ioctls that carry them.
_REQUEST, _REPLY = struct.Struct("=QIIiIQ6Q"), struct.Struct("=QqiI")
_RECEIVE, _SEND = 0xC0502100, 0xC0182101
_CARRY_ON = 1
_AT_FDCWD, _LONGEST_PATH = -100, 4096


@contextlib.contextmanager
def supervising(listener: int, server: int, *, writable: Sequence[Path]) -> Iterator[None]:
    """Answer the listener's requests on a thread, and then close it."""
    with contextlib.ExitStack() as resources:
        resources.callback(os.close, listener)
        told_to_end, tell = os.pipe()
        for end in (told_to_end, tell):
            resources.callback(os.close, end)
        arguments = (listener, told_to_end, server, writable)
        thread = threading.Thread(target=_serve, args=arguments, daemon=True)
        try:
            thread.start()
        except RuntimeError as error:
            raise OSError(errno.EAGAIN, f"the machine allows no more processes: {error}") from None
        resources.callback(thread.join)
        resources.callback(os.write, tell, b"\n")
        yield


def _serve(listener: int, told_to_end: int, server: int, writable: Sequence[Path]) -> None:
    assert sys.platform == "linux"
    import fcntl

    names = {number: name for name, number in _native._SYSTEM_CALLS.items()}
    waiting = select.poll()
    for each in (listener, told_to_end):
        waiting.register(each, select.POLLIN)
    while waiting.poll() == [(listener, select.POLLIN)]:
        with contextlib.suppress(OSError):  # The caller has gone.
            fcntl.ioctl(listener, _RECEIVE, request := bytearray(_REQUEST.size))
            ticket, caller, _, number, _, _, *arguments = _REQUEST.unpack(request)
            error = flags = 0
            try:
                if names[number].endswith("kill"):
                    _check_signal(_as_int(arguments[0]), server)
                    flags = _CARRY_ON
                else:
                    _change_mode(names[number], caller, arguments, writable)
            except OSError as refusal:
                error = refusal.errno or errno.EPERM
            fcntl.ioctl(listener, _SEND, _REPLY.pack(ticket, 0, -error, flags))


def _check_signal(target: int, server: int) -> None:
    """Every process of the sandbox is in the server's group, which none can leave or join."""
    assert sys.platform == "linux"
    if target <= 0 or target == server or os.getpgid(target) != server:
        raise PermissionError


def _change_mode(name: str, caller: int, arguments: list[int], writable: Sequence[Path]) -> None:
    """We make the change, on the very file that we checked: the caller could swap its path."""
    assert sys.platform == "linux"
    if name == "fchmod":
        folder, path, mode = _as_int(arguments[0]), "", arguments[1]
    else:
        folder, address, mode = ([_AT_FDCWD] * (name == "chmod") + arguments)[:3]
        folder, path = _as_int(folder), _text_at(caller, address)
    start = f"/proc/{caller}/" + ("cwd" if folder == _AT_FDCWD else f"fd/{folder}")
    file = os.open(Path(start, path.replace("/proc/self/", f"/proc/{caller}/")), os.O_PATH)
    try:
        found = Path(f"/proc/self/fd/{file}")
        if not any(map(found.readlink().is_relative_to, writable)):
            raise PermissionError
        found.chmod(mode & 0o777)
    finally:
        os.close(file)


def _text_at(process: int, address: int) -> str:
    if address >= 2**63:
        raise OSError(errno.EFAULT, "")
    with Path(f"/proc/{process}/mem").open("rb", buffering=0) as memory:
        memory.seek(address)
        return os.fsdecode(memory.read(_LONGEST_PATH).partition(b"\0")[0])


def _as_int(register: int) -> int:
    """The kernel takes only the lower half."""
    return (register + 2**31) % 2**32 - 2**31
