"""Class-data archives, from which javac and java start sooner.

They hold only the JDK's own classes, as listed by a program of ours, so nothing of one student
reaches another. Making them takes seconds, which only a class repays.
"""

from __future__ import annotations

import atexit
import contextlib
import shutil
import subprocess
import tempfile
import threading
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from .launcher import HOST
from .machine import MIB
from .temporary import new_folder

BUILDS_WITHOUT = 3
_SPARE_ROOM = 512 * MIB


class Archives(NamedTuple):
    """One archive for javac, and one for the programs."""

    compiler: Path
    program: Path


_builds: Counter[Path] = Counter()
_made: dict[Path, Archives] = {}
_counting = threading.Lock()


def archives_for(javac: Path, java: Path) -> Archives | None:
    """Call this for each build. One call makes the archives, and meanwhile others do without."""
    with _counting:
        _builds[javac] += 1
        is_due = _builds[javac] == BUILDS_WITHOUT + 1
    if is_due and shutil.disk_usage(tempfile.gettempdir()).free > _SPARE_ROOM:
        # A JDK that can't make them is only slower.
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            _made[javac] = _make(javac, java)
    return _made.get(javac)


def _make(javac: Path, java: Path) -> Archives:
    with contextlib.ExitStack() as resources:
        folder = resources.enter_context(new_folder())
        shutil.copy(HOST / "Typical.java", folder)
        archives = Archives(folder / "compiler.jsa", folder / "program.jsa")
        listing = "-XX:DumpLoadedClassList="
        commands = [
            [str(javac), "-J-XX:TieredStopAtLevel=1", f"-J{listing}compiler", "Typical.java"],
            [str(java), f"{listing}program", "-cp", ".", "Typical"],
        ]
        for name in Archives._fields:
            files = [f"-XX:SharedClassListFile={name}", f"-XX:SharedArchiveFile={name}.jsa"]
            commands.append([str(java), "-Xshare:dump", *files])
        for command in commands:
            subprocess.run(
                command, cwd=folder, input=b"3 1,2\n", capture_output=True, timeout=120, check=True
            )
        atexit.register(resources.pop_all().close)
    return archives
