"""Finds the best sandbox that passes its trial on this machine, or says what would."""

from __future__ import annotations

import errno
import functools
import os
import re
import shutil
import sys
import threading
from collections.abc import Callable, Iterator

from .._run.machine import SHORTAGE
from .._run.sandbox import Sandbox
from . import another_user, bubblewrap, landlock, seatbelt
from .confined import is_root
from .forking import CANNOT_START
from .trial import put_on_trial
from .unconfined import Unconfined

# Names the only sandbox to try, or with "off" accepts the risk for a whole machine.
VARIABLE = "FRITILLUS_SANDBOX"
ACCEPTING = (
    "Without one, a student's program can read, change and delete whatever you can. To accept "
    f'that, use `--sandbox off`, or set `sandbox = "off"` in the assignment, or set {VARIABLE}=off '
    "in your environment."
)
_KINDS: dict[str, dict[str, Callable[[], Iterator[Sandbox]]]] = {
    "linux": {
        "bubblewrap": bubblewrap.candidates,
        "landlock": landlock.candidates,
        "user": another_user.candidates,
    },
    "darwin": {"seatbelt": seatbelt.candidates},
}
_trying = threading.Lock()


def choose_sandbox(setting: str) -> Sandbox:
    """The sandbox that an assignment's `sandbox` setting leads to. Having none is an OSError."""
    if setting == "off" or (setting == "auto" and os.environ.get(VARIABLE) == "off"):
        return Unconfined()
    failures = []
    for kind in kinds_to_try():
        if isinstance(found := tried(kind), Sandbox):
            return found
        failures.append(
            f"{kind.capitalize()} failed ({found.rstrip('.')}). {advice(kind, found)}".rstrip()
        )
    if setting == "required":
        first, last = "the assignment requires a sandbox, and this machine has none", []
    else:
        first, last = "nothing was graded, because this machine has no sandbox", [ACCEPTING]
    raise OSError(" ".join([f"{first}.", *failures, *elsewhere(), *last]))


def kinds() -> list[str]:
    """This system's sandboxes, the best first."""
    return [kind for kind in _KINDS.get(sys.platform, ()) if kind != "user" or is_root()]


def kinds_to_try() -> list[str]:
    """Those that the environment leaves."""
    wanted, known = os.environ.get(VARIABLE, ""), _KINDS.get(sys.platform, {})
    if wanted in ("", "off"):
        return kinds()
    if wanted in known or ("landlock" in known and re.fullmatch("landlock:[1-6]", wanted)):
        return [wanted]
    raise OSError(f"{VARIABLE} is {wanted!r}, and here it can be {', '.join([*known, 'off'])}")


def tried(kind: str) -> Sandbox | str:
    """A sandbox of this kind that has passed its trial, or else why none has."""
    with _trying:
        return _tried(kind, is_root(), kind == "bubblewrap" and shutil.which("bwrap"))


@functools.cache
def _tried(kind: str, *circumstances: object) -> Sandbox | str:
    """A change of `circumstances` earns the kind a new trial."""
    name, _, abi = kind.partition(":")
    reason = ""
    try:
        found = list(landlock.candidates(int(abi)) if abi else _KINDS[sys.platform][name]())
    except OSError as error:
        return str(error)
    for sandbox in found:
        try:
            put_on_trial(sandbox)
        except OSError as error:
            reason = str(error).removeprefix(CANNOT_START).strip()
            # A passing shortage mustn't rule a sandbox out. Where namespaces are switched off,
            # bubblewrap reports a lack of space.
            is_short = SHORTAGE.search(reason) and "No space" not in reason
            if is_short or error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise OSError(f"this machine can't start a sandbox just now: {reason}") from error
        else:
            return sandbox
    return reason.splitlines()[-1]


def advice(kind: str, reason: str) -> str:
    """How to get a sandbox that has failed for this reason."""
    if kind == "bubblewrap":
        if "not on the PATH" in reason:
            return "Run `sudo apt install bubblewrap`."
        if "setting up uid map" in reason or "RTM_NEWADDR" in reason:  # Ubuntu 24.04's words.
            return "On Ubuntu, load AppArmor's bwrap-userns-restrict profile."
        return "It needs namespaces, which most containers don't allow."
    if kind == "user":
        return "It needs the right to change user, and a Python that every user may run."
    if kind.startswith("landlock"):
        return "It needs Linux 5.13 or later, with `landlock` among the kernel's security modules."
    return ""


def elsewhere() -> list[str]:
    """Where to go from a system that has no sandbox."""
    if sys.platform == "win32":
        return ["Windows has no sandbox. Grade in WSL (`wsl --install`), which has those of Linux."]
    return [] if sys.platform == "linux" else ["A Linux virtual machine would have a sandbox."]
