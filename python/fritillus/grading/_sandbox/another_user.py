"""The last resort of a grader that is root: another user's rights, and the system-call filters."""

from __future__ import annotations

import contextlib
import os
import shlex
import stat
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from .._run.launcher import HOST, PYTHON, Surroundings
from .._run.sandbox import Needs, site_folders
from .._run.temporary import DEPTH
from .confined import Confined, closed_part, do_without_shared_memory, is_root, seccomp_filters
from .view import private_paths, references, view_for

_ROOT = Path("/")
_SHARED = [Path("/tmp"), Path("/var/tmp"), Path("/dev/shm")]


@dataclass(frozen=True)
class AnotherUser(Confined):
    """With `can_mount` it covers the teacher's files. Without, they must be closed to others."""

    can_mount: bool

    name = "user"

    def surroundings(
        self, needs: Needs, streams: tuple[IO[bytes], ...], resources: contextlib.ExitStack
    ) -> Surroundings:
        filters = seccomp_filters(namespaced=False)
        place, view = super().surroundings(needs, streams, resources), view_for(needs)
        do_without_shared_memory(needs.build.path)
        own = {place.scratch: True, needs.build.path: needs.compiles}
        rules = self.as_user(own) | {"filters": filters}
        private = [path for path in private_paths(needs) if path != _ROOT and path.exists()]
        needed, temporary = [*view.shown, HOST, *own], place.scratch.parents[DEPTH]
        if self.can_mount:
            # A closed folder is replaced with an open one, which has only what is needed of it.
            closed = filter(None, map(closed_part, [*view.shown, HOST, temporary]))
            secrets = {*private, *references(), *view.hidden, *map(Path.resolve, _SHARED)}
            covered = {*closed, *secrets} - {*needed}
            restored = (path for path in needed if not covered.isdisjoint(path.parents))
            rules |= {"covered": [*map(str, covered)], "restored": [*map(str, restored)]}
        else:
            programs = (tool.resolve() for tool in needs.tools if os.access(tool, os.X_OK))
            _check_reachable([PYTHON, HOST, temporary, *site_folders(), *programs])
            public = [*needed, *([Path(sys.prefix).resolve()] * (sys.prefix != sys.base_prefix))]
            _check_closed(private, public)
        return replace(place, confinement=rules)


def candidates() -> Iterator[AnotherUser]:
    """The ways to try it, the strictest first."""
    if not is_root():
        raise OSError("only root can run a program as another user")
    yield from map(AnotherUser, (True, False))


def _check_reachable(paths: Sequence[Path]) -> None:
    for path in paths:
        if closed := closed_part(path):
            raise OSError(f"programs need {path}, and {closed} is closed to other users")


def _check_closed(private: Sequence[Path], public: Sequence[Path]) -> None:
    reachable = (path for path in private if closed_part(path) in (None, path))
    if found := [str(each) for path in reachable for each in _open_parts(path, public)]:
        raise OSError(
            "this machine can only run submissions as another user, and other users can get at "
            f"your files. Close them with `chmod o= {shlex.join(dict.fromkeys(found))}`."
        )


def _open_parts(path: Path, public: Sequence[Path]) -> Iterator[Path]:
    """A folder with something `public` in it must stay open, so its other parts are named."""
    if path in public or path.is_symlink() or not (mode := path.stat().st_mode) & stat.S_IRWXO:
        return
    if stat.S_ISDIR(mode) and any(path in each.parents for each in public):
        for part in sorted(path.iterdir()):
            with contextlib.suppress(FileNotFoundError):
                yield from _open_parts(part, public)
    else:
        yield path
