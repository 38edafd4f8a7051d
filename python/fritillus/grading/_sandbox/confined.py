"""What the sandboxes have in common: if the grader is root, a submission is another user."""

from __future__ import annotations

import contextlib
import os
import shutil
import socket
import stat
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from fritillus import _native

from .._run.sandbox import GUARD, BuildFolder, Sandbox
from .._run.temporary import DEPTH
from .unconfined import Unconfined

if TYPE_CHECKING:
    from .._run.host.confinement import Confinement

# Above the IDs that people are given, and within those that a container has.
_SPARE_USERS = range(60706, 65520)
# Their numbers and names. Docker grants only the second, which also overrides for writing.
READING_CAPABILITIES = {2: "CAP_DAC_READ_SEARCH", 1: "CAP_DAC_OVERRIDE"}


@dataclass(frozen=True)
class Confined(Unconfined):
    """`user` is the ID that one program's runs have, in place of root's."""

    user: int | None = field(default=None, kw_only=True)

    @contextlib.contextmanager
    def new_build(self, private: Sequence[Path], stop: threading.Event) -> Iterator[BuildFolder]:
        with (
            _spare_user() if is_root() else contextlib.nullcontext() as user,
            Sandbox.new_build(replace(self, user=user), private, stop) as build,
        ):
            yield build

    def as_user(self, folders: dict[Path, bool], *, must_override: bool = False) -> Confinement:
        """Open our own folders to the user, for writing where they say so, and name that user.

        With `must_override` it keeps root's right to read, which the sandbox must then confine.
        """
        if self.user is None:
            return {}
        for folder, writable in folders.items():
            _hand_over(folder, self.user, writable)
        rules: Confinement = {"user": self.user}
        if must_override:
            rules["capability"] = _reading_capability()
        return rules


def is_root() -> bool:
    """Not so for an ordinary user who is only called root, in a namespace with no other user."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return False
    try:
        _, outside, count = Path("/proc/self/uid_map").read_text().split()
    except (OSError, ValueError):
        return True
    return outside == "0" or count != "1"


def seccomp_filters(*, namespaced: bool, may_truncate: bool = True) -> list[bytes]:
    """There are filters for x86-64 and 64-bit Arm, and only a namespace can do without."""
    if sys.platform == "linux" and hasattr(_native, "_seccomp_filters"):
        return _native._seccomp_filters(namespaced=namespaced, may_truncate=may_truncate)
    if namespaced:
        return []
    raise OSError("there is no system-call filter for this kind of processor")


def do_without_shared_memory(build: Path) -> None:
    """For a sandbox that has no /dev/shm of its own."""
    if not (copy := build / GUARD / "multiprocessing.py").exists():
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(Path(__file__).with_name("unnamed_locks.py"), copy)


def closed_part(path: Path) -> Path | None:
    """The outermost folder that keeps other users from the path, or the path if it does itself."""
    for folder in reversed(path.parents):
        if not folder.stat().st_mode & stat.S_IXOTH:
            return folder
    return path if any_unreadable([path]) else None


def any_unreadable(paths: Iterable[Path]) -> bool:
    """Whether the mode of one of these keeps other users from reading it."""
    return any(not path.stat().st_mode & stat.S_IROTH for path in paths)


@contextlib.contextmanager
def _spare_user() -> Iterator[int]:
    """An ID that no account and no other program has. A socket's name reserves it."""
    assert sys.platform == "linux"
    with socket.socket(socket.AF_UNIX) as reservation:
        for user in filter(_is_unnamed, _SPARE_USERS):
            try:
                reservation.bind(f"\0fritillus-user-{user}")
            except OSError:
                continue
            yield user
            return
    raise OSError("no user ID is free to run the program as")


def _is_unnamed(user: int) -> bool:
    assert sys.platform == "linux"
    import grp
    import pwd

    for look_up in (pwd.getpwuid, grp.getgrgid):
        with contextlib.suppress(KeyError):
            look_up(user)
            return False
    return True


def _hand_over(folder: Path, user: int, writable: bool) -> None:
    """The user's group may read it. Root stays its owner, unless it is to be `writable`."""
    assert sys.platform == "linux"
    for parent in folder.parents[:DEPTH]:
        os.chown(parent, 0, user)
        parent.chmod(0o710)
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            mode = path.stat().st_mode
            os.chown(path, 0, user)
            path.chmod(mode & 0o700 | (mode & 0o500) >> 3)
            if writable:
                os.chown(path, user, user)


def _reading_capability() -> int:
    status = Path("/proc/self/status").read_text(errors="replace")
    held = int(status.partition("CapEff:")[2].split()[0], 16)
    for number in READING_CAPABILITIES:
        if held >> number & 1:
            return number
    raise OSError("only root can read Python or a compiler here, and it can't pass that right on")
