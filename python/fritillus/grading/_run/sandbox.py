"""Where a program is built and run. Subclasses isolate it, and this one doesn't."""

from __future__ import annotations

import contextlib
import os
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from .launcher import Launcher, PlainLauncher, Surroundings
from .temporary import new_folder

GUARD = "guard"


@dataclass(frozen=True)
class BuildFolder:
    """A program's files. `private` are paths that it must not see, and `stop` ends its runs."""

    path: Path
    sandbox: Sandbox
    private: Sequence[Path]
    stop: threading.Event

    def inside(self, name: str) -> str:
        """The path by which a running program knows one of these files."""
        return str(self.sandbox.seen_as(self.path) / name)


@dataclass(frozen=True)
class Needs:
    """What one runner's runs need: `tools` to see and, for a compiler, to write in the `build`."""

    build: BuildFolder
    tools: Sequence[Path] = ()
    compiles: bool = False
    channel: socket.socket | None = None
    # Further variables of the environment.
    variables: Mapping[str, str] = field(default_factory=dict)


class Sandbox:
    """A student's own machine, on which they check their own program."""

    name = "limits"
    new_launcher: Callable[[Surroundings], Launcher] = PlainLauncher
    # Whether files that a run leaves behind take up the machine's disk.
    writes_to_disk = True

    @contextlib.contextmanager
    def new_build(self, private: Sequence[Path], stop: threading.Event) -> Iterator[BuildFolder]:
        """An empty folder for one program."""
        with new_folder() as path:
            yield BuildFolder(path, self, private, stop)

    def seen_as(self, build: Path) -> Path:
        """The path by which a running program knows its build folder."""
        return build

    def surroundings(
        self, needs: Needs, streams: tuple[IO[bytes], ...], resources: contextlib.ExitStack
    ) -> Surroundings:
        """A place to run in, which lasts until `resources` are closed."""
        scratch = resources.enter_context(new_folder())
        return Surroundings(scratch, self.environment(needs, scratch), streams, needs.channel)

    def environment(self, needs: Needs, home: Path) -> dict[str, str]:
        """A run's variables."""
        inherited = self.inherited()
        folders = [*(str(tool.parent) for tool in needs.tools), inherited.get("PATH", os.defpath)]
        return {
            **inherited,
            **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(home)),
            **dict.fromkeys(("USER", "USERNAME"), "student"),
            "PATH": os.pathsep.join(folders),
            "LANG": "C.UTF-8",
            "PYTHONPATH": needs.build.inside(GUARD),
            "PYTHONUTF8": "1",
            "PYTHONHASHSEED": "0",  # The order of a set must not change a grade.
            "OPENBLAS_NUM_THREADS": "1",
            **needs.variables,
        }

    def inherited(self) -> Mapping[str, str]:
        """The variables that a run gets from this process."""
        own = os.environ.items()
        return {k: v for k, v in own if k == "PYTHONHOME" or not k.startswith("PYTHON")}


def site_folders() -> list[Path]:
    """Where this interpreter's third-party packages are. Submissions may use them."""
    folders = (Path(entry) for entry in sys.path)
    return [
        folder.resolve()
        for folder in folders
        if folder.name in ("site-packages", "dist-packages") and folder.is_dir()
    ]
