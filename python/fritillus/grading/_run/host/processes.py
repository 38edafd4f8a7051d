"""What Linux can do for a process that looks after others. Elsewhere these do nothing."""

# pathlib is slow to import.
# ruff: noqa: PTH123, PTH208

import os
import sys

_PR_SET_DUMPABLE = 4
_PR_SET_CHILD_SUBREAPER = 36

if sys.platform == "linux":
    import ctypes

    _prctl = ctypes.CDLL(None).prctl
else:

    def _prctl(*arguments: int) -> None:
        pass


def adopt_orphans() -> None:
    """Keep a submission's daemons among our descendants."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def set_private(private: bool) -> None:
    """Keep other processes of this user from our memory and open files, in /proc and by ptrace."""
    _prctl(_PR_SET_DUMPABLE, int(not private), 0, 0, 0)


def children(pid: int) -> list[int]:
    """The processes that this one started or adopted, where the kernel lists them."""
    found: list[int] = []
    try:
        for thread in os.listdir(f"/proc/{pid}/task"):
            with open(f"/proc/{pid}/task/{thread}/children", "rb", buffering=0) as listed:
                found += map(int, listed.read().split())
    except OSError:
        pass
    return found


if sys.platform != "win32":

    def has_children() -> bool:
        """Whether this process has any child left, living or not."""
        try:
            os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            return False
        return True
