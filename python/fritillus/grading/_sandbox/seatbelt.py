"""macOS's sandbox, through `sandbox-exec`."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from .._run.launcher import HOST, Surroundings
from .._run.sandbox import Needs
from .confined import is_root
from .unconfined import Unconfined
from .view import private_paths, view_for

PROGRAM = "/usr/bin/sandbox-exec"
# The system's libraries, and the homes of the compilers that /usr/bin has only stubs for.
_SYSTEM = (
    *("System/Library", "System/Cryptexes", "System/Volumes/Preboot/Cryptexes", "Library/Apple"),
    *("Library/Developer/CommandLineTools", "Applications/Xcode*.app", "Library/Java"),
    *("Library/Frameworks", "Library/Preferences/com.apple.dt.Xcode.plist"),
    *("opt/homebrew/Cellar", "opt/homebrew/opt", "opt/homebrew/lib", "opt/local/lib"),
    *("opt/homebrew/etc/openssl*", "private/etc/ssl/openssl.cnf", "private/etc/apache2/mime.types"),
    *("private/var/db/dyld", "private/var/db/timezone", "private/var/select"),
)
_OF_A_FRAMEWORK = ("Python", "Python3", "Resources")
# No rule allows the network. Of the kernel's facts, other processes' arguments are left out.
_RULES = """(version 1)
(deny default)
(allow process-fork process-exec)
(allow signal (target same-sandbox))
(allow process-info* (target same-sandbox))
(allow file-read-metadata)
(allow ipc-posix-sem)
(allow file-read-data (literal "/") (literal "/dev/random") (literal "/dev/urandom"))
(allow file-read-data file-write-data (literal "/dev/null") (literal "/dev/zero")
  (subpath "/dev/fd"))
(allow sysctl-read
  (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
  (sysctl-name "kern.version") (sysctl-name "kern.hostname") (sysctl-name "kern.argmax")
  (sysctl-name "kern.maxfilesperproc") (sysctl-name "kern.ngroups") (sysctl-name "kern.boottime")
  (sysctl-name "kern.usrstack64") (sysctl-name "kern.secure_kernel") (sysctl-name "vm.loadavg")
  (sysctl-name "kern.sysv.semmns") (sysctl-name "sysctl.proc_translated"))
(allow mach-lookup
  (global-name "com.apple.system.opendirectoryd.libinfo") (global-name "com.apple.bsd.dirhelper"))
"""
_READ, _WRITE = "file-read* file-map-executable", "file-write*"


@dataclass(frozen=True)
class Seatbelt(Unconfined):
    """Apple has deprecated `sandbox-exec`, and still ships it."""

    name = "seatbelt"

    def surroundings(
        self, needs: Needs, streams: tuple[IO[bytes], ...], resources: contextlib.ExitStack
    ) -> Surroundings:
        place, view = super().surroundings(needs, streams, resources), view_for(needs)
        system = [path.resolve() for pattern in _SYSTEM for path in Path("/").glob(pattern)]
        system += [Path(sys.base_prefix, part).resolve() for part in _OF_A_FRAMEWORK]
        private = [path for path in private_paths(needs) if not {*system}.isdisjoint(path.parents)]
        # Where rules disagree, the last one holds.
        rules = [
            (f"allow {_READ}", "subpath", [*system, *view.targets]),
            (f"deny {_READ}", "subpath", [*view.hidden, *private]),
            (f"allow {_READ}", "subpath", [HOST, needs.build.path, place.scratch]),
            (f"allow {_WRITE}", "subpath", [place.scratch, *[needs.build.path] * needs.compiles]),
            ("allow file-read-data", "literal", [HOST.parent]),  # To import the host from.
        ]
        return replace(place, wrapper=command(rules))


def command(rules: Sequence[tuple[str, str, Sequence[Path]]]) -> list[str]:
    """Paths go in as parameters, so no character of theirs can be read as a rule."""
    profile, parameters = _RULES, list[str]()
    for rule, reach, paths in rules:
        for path in paths:
            name = f"PATH{len(parameters)}"
            parameters.append(f"{name}={path}")
            profile += f'({rule} ({reach} (param "{name}")))\n'
    return [PROGRAM, "-p", profile, *(word for each in parameters for word in ("-D", each))]


def candidates() -> Iterator[Seatbelt]:
    """The one way to try it."""
    if not os.access(PROGRAM, os.X_OK):
        raise OSError(f"there is no {PROGRAM}")
    if is_root():
        raise OSError("it would run submissions as root, so grade without sudo")
    yield Seatbelt()
