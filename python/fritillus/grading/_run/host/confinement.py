"""Puts the fork server, and so all that it starts, under the rules that the grader has made."""

# pathlib is slow to import.
# ruff: noqa: PTH103, PTH112, PTH114, PTH115, PTH120, PTH211

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    class Confinement(TypedDict, total=False):
        """What to give up, in this order. Only Linux has any of it."""

        covered: list[str]  # Paths to mount something empty on,
        restored: list[str]  # and those beneath them to bring back.
        owned: list[str]  # Folders to give to `user`.
        user: int
        capability: int  # The one that `user` keeps.
        ruleset: int  # Landlock's, as a descriptor.
        run_ruleset: int  # Another, to which each run adds its own part of /proc.
        supervised: tuple[int, bytes]  # The number of seccomp(2), and a filter with a listener.
        filters: list[bytes]


_PR_SET_KEEPCAPS, _PR_SET_SECCOMP, _PR_SET_SECUREBITS = 8, 22, 28
_PR_SET_NO_NEW_PRIVS, _PR_CAP_AMBIENT, _PR_CAP_AMBIENT_RAISE = 38, 47, 2
_SECBIT_NO_SETUID_FIXUP, _CAPABILITY_VERSION = 4, 0x20080522
_SECCOMP_MODE_FILTER, _SECCOMP_SET_MODE_FILTER, _SECCOMP_NEW_LISTENER = 2, 1, 8
_LANDLOCK_ADD_RULE, _LANDLOCK_RESTRICT_SELF = 445, 446
_LANDLOCK_PATH_BENEATH, _LANDLOCK_READ = 1, 0b1100
_CLONE_NEWNS, _MS_BIND, _MS_REC, _MS_PRIVATE = 0x20000, 0x1000, 0x4000, 0x40000

if sys.platform == "linux":
    import ctypes
    import struct

    _libc = ctypes.CDLL(None, use_errno=True)

    def enter(rules: Confinement) -> int | None:
        """Returns the listener of the supervised filter, if there is one. Raises OSError."""
        if not rules:
            return None
        os.umask(0o022)
        if "covered" in rules:
            _rearrange(rules["covered"], rules["restored"])
        if "user" in rules:
            _become(rules["user"], rules.get("owned", []), "capability" in rules)
        _keep_only(rules.get("capability"))
        _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        if "ruleset" in rules:
            _restrict(rules["ruleset"])
        listener = None
        if "supervised" in rules:
            number, steps = rules["supervised"]
            flags = (_SECCOMP_SET_MODE_FILTER, _SECCOMP_NEW_LISTENER)
            listener = _call("syscall", number, *flags, _program(steps))
        for steps in rules["filters"]:
            _call("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, _program(steps), 0, 0)
        return listener

    def enter_run(rules: Confinement) -> None:
        """Part a new run from the server, and from the other processes in /proc."""
        if (ruleset := rules.get("run_ruleset")) is not None:
            # It stays open, or the kernel could forget the folder, and with it the rule.
            own = os.open("/proc/self", os.O_PATH)
            os.set_inheritable(own, True)
            rule = struct.pack("=Qi", _LANDLOCK_READ, own)
            _call("syscall", _LANDLOCK_ADD_RULE, ruleset, _LANDLOCK_PATH_BENEATH, rule, 0)
            _restrict(ruleset)

    def _rearrange(covered: list[str], restored: list[str]) -> None:
        here = os.getcwd()  # noqa: PTH109
        _call("unshare", _CLONE_NEWNS)
        _call("mount", None, b"/", None, _MS_REC | _MS_PRIVATE, None)
        links = {path: os.readlink(path) for path in restored if os.path.islink(path)}
        sources = {path: os.open(path, os.O_PATH) for path in restored if path not in links}
        for path in sorted([*covered, *restored]):  # A folder comes before what is in it.
            if path in links and not os.path.lexists(path):
                os.makedirs(os.path.dirname(path), exist_ok=True)
                os.symlink(links[path], path)
            elif path in sources:
                _bind(f"/proc/self/fd/{sources[path]}", path)
                os.close(sources[path])
            elif path in covered and os.path.isdir(path):
                _call("mount", b"tmpfs", os.fsencode(path), b"tmpfs", 0, b"mode=755")
            elif path in covered and os.path.lexists(path):
                _bind(os.devnull, path)
        os.chdir(here)

    def _bind(source: str, target: str) -> None:
        if os.path.isdir(source):
            os.makedirs(target, exist_ok=True)
        elif not os.path.lexists(target):
            os.makedirs(os.path.dirname(target), exist_ok=True)
            os.close(os.open(target, os.O_CREAT))
        _call("mount", os.fsencode(source), os.fsencode(target), None, _MS_BIND | _MS_REC, None)

    def _become(user: int, owned: list[str], keeps_a_capability: bool) -> None:
        for folder in owned:
            os.chown(folder, user, user)
        if keeps_a_capability:
            try:  # With this, access(2) heeds the capability too.
                _call("prctl", _PR_SET_SECUREBITS, _SECBIT_NO_SETUID_FIXUP, 0, 0, 0)
            except PermissionError:
                _call("prctl", _PR_SET_KEEPCAPS, 1, 0, 0, 0)
        os.setgroups([])
        os.setresgid(user, user, user)
        os.setresuid(user, user, user)

    def _keep_only(capability: int | None) -> None:
        kept = 0 if capability is None else 1 << capability
        header = ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITY_VERSION, 0))
        _call("capset", header, struct.pack("6I", kept, kept, kept, 0, 0, 0))
        if capability is not None:  # An ambient one passes to the programs that we start.
            _call("prctl", _PR_CAP_AMBIENT, _PR_CAP_AMBIENT_RAISE, capability, 0, 0)

    def _restrict(ruleset: int) -> None:
        _call("syscall", _LANDLOCK_RESTRICT_SELF, ruleset, 0)
        os.close(ruleset)

    def _program(steps: bytes) -> bytes:
        """A `struct sock_fprog`, which is good for as long as `steps` is kept."""
        address = ctypes.cast(ctypes.c_char_p(steps), ctypes.c_void_p).value
        return struct.pack("HP", len(steps) // 8, address)

    def _call(name: str, *arguments: object) -> int:
        wide = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
        result: int = getattr(_libc, name)(*wide)
        if result < 0:
            number = ctypes.get_errno()
            raise OSError(number, f"{name}: {os.strerror(number)}")
        return result

else:

    def enter(rules: Confinement) -> int | None:
        return None

    def enter_run(rules: Confinement) -> None:
        pass
