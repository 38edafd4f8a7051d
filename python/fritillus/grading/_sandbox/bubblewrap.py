"""A sandbox of Linux's namespaces, in which a submission has a machine of its own."""

from __future__ import annotations

import contextlib
import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from .._run.launcher import HOST, Surroundings
from .._run.sandbox import Needs
from .confined import READING_CAPABILITIES, Confined, any_unreadable, is_root, seccomp_filters
from .view import View, is_only_a_link, view_for

BUILD = "/submission"
SCRATCH = "/scratch"
_HOST_INSIDE = Path("/grader", HOST.name)
# Both are in memory and private. Python's multiprocessing keeps its locks in /dev/shm.
_WRITABLE = {SCRATCH: 256 * 2**20, "/dev/shm": 2**20}
_NAMESPACES = ("--unshare-ipc", "--unshare-pid", "--unshare-net", "--unshare-uts")
# The fork server needs these to become another user, and then gives them up.
_TO_CHANGE_USER = ("CAP_CHOWN", "CAP_SETGID", "CAP_SETUID", "CAP_SETPCAP")


@dataclass(frozen=True)
class Bubblewrap(Confined):
    """The two options came with bubblewrap 0.7 and 0.8, and a setuid one has neither."""

    program: str
    can_size_scratch: bool
    can_disable_userns: bool

    name = "bubblewrap"
    writes_to_disk = False

    def seen_as(self, build: Path) -> Path:
        return Path(BUILD)

    def surroundings(
        self, needs: Needs, streams: tuple[IO[bytes], ...], resources: contextlib.ExitStack
    ) -> Surroundings:
        build, view = needs.build.path, view_for(needs)
        filters = seccomp_filters(namespaced=True)
        # The folders on the way are the sandbox's own, so a closed home is no obstacle.
        closed = bool(filters) and any_unreadable([HOST, *view.targets])
        rules = self.as_user({build: needs.compiles}, must_override=closed)
        rules |= {"owned": [*_WRITABLE], "filters": filters}
        wrapper = [self.program, *self._isolation(rules.get("capability"))]
        wrapper += self._mounts(view, build, needs.compiles)
        environment = self.environment(needs, Path(SCRATCH))
        return Surroundings(
            build, environment, streams, needs.channel, wrapper, _HOST_INSIDE, rules, True
        )

    def _isolation(self, capability: int | None) -> list[str]:
        options = [*_NAMESPACES, "--unshare-cgroup-try", "--die-with-parent", "--new-session"]
        options += ["--as-pid-1", "--cap-drop", "ALL"]
        if self.user is not None:  # In a user namespace of root's there would be only root.
            kept = [*_TO_CHANGE_USER, *([READING_CAPABILITIES[capability]] if capability else [])]
            return [*options, *(word for name in kept for word in ("--cap-add", name))]
        if self.can_disable_userns:  # The filter refuses them too.
            return [*options, "--unshare-user", "--disable-userns"]
        return [*options, "--unshare-user-try"]

    def _mounts(self, view: View, build: Path, writable: bool) -> list[str]:
        options = ["--proc", "/proc", "--dev", "/dev"]
        # bubblewrap would make the folders on the way for root alone.
        parents = {parent for path in (*view.shown, _HOST_INSIDE) for parent in path.parents[:-1]}
        for parent in sorted(parents):
            options += ["--dir", str(parent)]
        for path in view.shown:
            if is_only_a_link(path):
                options += ["--symlink", str(path.resolve()), str(path)]
            else:
                options += ["--ro-bind", str(path), str(path)]
        for path in view.hidden:
            if path.is_dir():
                options += ["--tmpfs", str(path), "--remount-ro", str(path)]
            else:
                options += ["--ro-bind", os.devnull, str(path)]
        options += ["--bind" if writable else "--ro-bind", str(build), BUILD]
        options += ["--ro-bind", str(HOST), str(_HOST_INSIDE)]
        for folder, size in _WRITABLE.items():
            options += ["--size", str(size)] if self.can_size_scratch else []
            options += ["--tmpfs", folder]
        return [*options, "--chdir", SCRATCH, "--remount-ro", "/dev", "--remount-ro", "/", "--"]


def candidates() -> Iterator[Bubblewrap]:
    """The ways to try it, the strictest first."""
    if not (program := shutil.which("bwrap")):
        raise OSError("bwrap is not on the PATH")
    if not is_root():
        yield Bubblewrap(program, True, True)
    yield Bubblewrap(program, True, False)
    yield Bubblewrap(program, False, False)
