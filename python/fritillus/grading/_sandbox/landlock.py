"""A sandbox with nothing to install: Landlock for files, and seccomp for the rest."""

from __future__ import annotations

import contextlib
import ctypes
import errno
import functools
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from fritillus import _native

from .._run.launcher import HOST, Surroundings
from .._run.sandbox import Needs
from .._run.temporary import DEPTH
from .confined import Confined, closed_part, do_without_shared_memory, seccomp_filters
from .supervisor import supervising
from .view import View, view_for

# Later versions guard nothing that the filters leave open.
NEWEST_ABI = 6
_GUARDS_TRUNCATION = 3
_CREATE_RULESET, _ASK_VERSION = 444, 1
_DEVICES = [Path("/dev", name) for name in ("null", "zero", "full", "random", "urandom")]
_PROC = Path("/proc")
# The rest of /proc has other processes' command lines.
_ABOUT_THE_MACHINE = [_PROC / name for name in ("cpuinfo", "meminfo", "stat", "loadavg", "uptime")]


@dataclass(frozen=True)
class Landlock(Confined):
    """`abi` is the version of Landlock to use."""

    abi: int

    name = "landlock"

    def surroundings(
        self, needs: Needs, streams: tuple[IO[bytes], ...], resources: contextlib.ExitStack
    ) -> Surroundings:
        assert sys.platform == "linux"
        filters = seccomp_filters(namespaced=False, may_truncate=self.abi >= _GUARDS_TRUNCATION)
        place, view = super().surroundings(needs, streams, resources), view_for(needs)
        do_without_shared_memory(needs.build.path)
        own = {place.scratch: True, needs.build.path: needs.compiles}
        writable = [folder for folder in own if own[folder]]
        installed = [*view.targets, HOST]
        above_own = place.scratch.parents[DEPTH]
        closed = self.user is not None and any(map(closed_part, [*installed, above_own]))
        rules = self.as_user(own, must_override=closed)

        def ruleset(*grants: Sequence[Path]) -> int:
            resources.callback(os.close, made := _native._landlock_ruleset(self.abi, *grants))
            return made

        readable = [*installed, *own]
        # A run is under both rulesets, and the second takes away only most of /proc.
        tops = {Path(*path.parts[:2]) for path in (*readable, *_DEVICES)}
        rules |= {
            "ruleset": ruleset(
                [*readable, _PROC], view.hidden, _searched(view), [*writable, *_DEVICES]
            ),
            "run_ruleset": ruleset(_ABOUT_THE_MACHINE, [], [], [*tops]),
            "filters": filters,
        }
        if self.user is not None:  # Another user can't signal our processes or change our files.
            return replace(place, confinement=rules)
        rules["supervised"] = (_native._SYSTEM_CALLS["seccomp"], _native._supervised_filter())
        supervisor = functools.partial(supervising, writable=writable)
        return replace(place, confinement=rules, supervisor=supervisor)


def candidates(most: int = NEWEST_ABI) -> Iterator[Landlock]:
    """The newest version that this kernel has, up to `most`."""
    ask = (ctypes.c_long(number) for number in (_CREATE_RULESET, 0, 0, _ASK_VERSION))
    if (abi := ctypes.CDLL(None, use_errno=True).syscall(*ask)) > 0:
        yield Landlock(min(abi, most))
    elif ctypes.get_errno() == errno.EOPNOTSUPP:
        raise OSError("it is switched off in this kernel")
    else:
        raise OSError("this kernel or container doesn't offer it")


def _searched(view: View) -> list[Path]:
    """The folders that hold a hidden part, and that Python must list to find its modules."""
    around = {folder for path in view.hidden for folder in path.parents}
    return [
        folder
        for folder in around
        if not {*view.shown}.isdisjoint([folder, *folder.parents])
        and any(part.startswith("python") or part.endswith("-packages") for part in folder.parts)
    ]
