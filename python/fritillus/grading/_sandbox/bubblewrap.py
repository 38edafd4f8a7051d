"""What a bubblewrap sandbox lets a submission see."""

from __future__ import annotations

import contextlib
import functools
import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from .._run.launcher import HOST, PYTHON, Surroundings
from .._run.machine import SHORTAGE
from .._run.sandbox import Needs, Sandbox, site_folders
from .unconfined import Unconfined

BUILD = "/submission"
SCRATCH = "/scratch"
_HOST_INSIDE = Path("/grader", HOST.name)

# Both are in memory and private. Python's multiprocessing keeps its locks in /dev/shm.
_WRITABLE = {SCRATCH: 256 * 2**20, "/dev/shm": 2**20}
_NOT_INSTALLED = "bwrap is not on the PATH" if sys.platform == "linux" else "it is only for Linux"
_PACKAGE = Path(__file__).resolve().parents[2]
_SYSTEM = tuple(Path("/", name) for name in ("usr", "bin", "sbin", "lib", "lib32", "lib64"))
_WINDOWS_HOMES = ("SYSTEMROOT", "PROGRAMFILES", "PROGRAMFILES(X86)")
# Containers often keep the user's own files here.
_PROJECTS = (Path("/usr/src"), Path("/usr/local/src"))
_SETTINGS = ("alternatives", "ld.so.cache", "java*", "crypto-policies")
# Of a tool installed elsewhere only these parts are shown, since its folder can be
# a home or a project that also holds keys or the class's work.
_TOOL_FOLDERS = ("bin", "shims")
_TOOL_PARTS = (
    *_TOOL_FOLDERS,
    *("lib", "lib64", "libexec", "include", "conf", "versions", "version", "pyvenv.cfg"),
)


@dataclass(frozen=True)
class Bubblewrap(Unconfined):
    """A bubblewrap that is known to work on this machine."""

    program: str
    can_size_scratch: bool

    name = "bubblewrap"
    writes_to_disk = False

    def seen_as(self, build: Path) -> Path:
        return Path(BUILD)

    def surroundings(
        self, needs: Needs, streams: tuple[IO[bytes], ...], resources: contextlib.ExitStack
    ) -> Surroundings:
        build, environment = needs.build, self.environment(needs, Path(SCRATCH))
        wrapper = self.command(
            build.path, writable=needs.compiles, tools=needs.tools, private=build.private
        )
        return Surroundings(build.path, environment, streams, needs.channel, wrapper, _HOST_INSIDE)

    def command(
        self, build: Path, *, writable: bool, tools: Iterable[Path], private: Iterable[Path]
    ) -> list[str]:
        """The start of a command line that runs the rest inside the sandbox."""
        arguments = [self.program, "--unshare-all", "--die-with-parent", "--new-session"]
        arguments += ["--as-pid-1", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"]
        shown = _outermost([*_system(), *_installed([Path(sys.executable), *tools])])
        for path in shown:
            if path.is_symlink() and path.parent != Path("/etc"):
                arguments += ["--symlink", str(path.resolve()), str(path)]
            else:
                arguments += ["--ro-bind", str(path), str(path)]
        references = [_PACKAGE, *(folder / "fritillus" for folder in site_folders()), *_PROJECTS]
        for path in _outermost(path.resolve() for path in [*references, *private]):
            if any(folder in path.parents for folder in shown):
                arguments += _cover(path)
        arguments += ["--bind" if writable else "--ro-bind", str(build), BUILD]
        arguments += ["--ro-bind", str(HOST), str(_HOST_INSIDE)]
        for folder, size in _WRITABLE.items():
            arguments += ["--size", str(size)] if self.can_size_scratch else []
            arguments += ["--tmpfs", folder]
        arguments += ["--chdir", SCRATCH]
        return [*arguments, "--remount-ro", "/dev", "--remount-ro", "/", "--"]


def choose_sandbox(setting: str) -> Sandbox:
    """The sandbox that an assignment's `sandbox` setting leads to."""
    if setting == "off":
        return Unconfined()
    program = shutil.which("bwrap")
    found = _try_bubblewrap(program) if program else _NOT_INSTALLED
    if isinstance(found, Bubblewrap):
        return found
    if setting == "required":
        raise OSError(f"the assignment requires the sandbox, but bubblewrap can't run: {found}")
    _say_once(found)
    return Unconfined()


def is_installed(path: Path) -> bool:
    """Whether a file is part of the system or of a tool, and so not a student's."""
    if os.name == "nt":
        return _is_installed_on_windows(path)
    in_system = not {*_SYSTEM}.isdisjoint(path.parents) and {*_PROJECTS}.isdisjoint(path.parents)
    return in_system or (path.parent.name in _TOOL_FOLDERS and os.access(path, os.X_OK))


def _is_installed_on_windows(path: Path) -> bool:
    """A program there needs the libraries beside it, so a copy of it wouldn't start."""
    homes = [sys.base_prefix, *filter(None, map(os.environ.get, _WINDOWS_HOMES))]
    homes.append(os.path.expandvars(r"%LOCALAPPDATA%\Programs"))
    tool_folders = [Path(sys.executable).parent, *map(Path, os.get_exec_path())]
    is_tool = path.parent in tool_folders or path.parent.name.lower() in ("bin", "scripts")
    return any(map(path.is_relative_to, homes)) or (is_tool and path.suffix.lower() == ".exe")


@functools.cache
def _say_once(reason: str) -> None:
    # Ubuntu 24.04 refuses in these words.
    blocked = "setting up uid map" in reason or "RTM_NEWADDR" in reason
    logging.getLogger("fritillus").warning(
        "Programs will run without a sandbox, and can do whatever you can, because bubblewrap "
        'can\'t run: %s.%s Set sandbox = "off" to accept this, or "required" to refuse.',
        reason.rstrip("."),
        " On Ubuntu, load AppArmor's bwrap-userns-restrict profile." if blocked else "",
    )


@functools.cache
def _try_bubblewrap(program: str) -> Bubblewrap | str:
    """A sandbox that starts Python, or else the reason why none does."""
    reason = ""
    for can_size_scratch in (True, False):  # --size came with bubblewrap 0.7
        sandbox = Bubblewrap(program, can_size_scratch)
        command = sandbox.command(HOST, writable=False, tools=(), private=())
        try:
            trial = subprocess.run(
                [*command, str(PYTHON), "-I", "-S", "-c", ""],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=False,
            )
        except OSError as error:
            reason = str(error)
        else:
            if trial.returncode == 0:
                return sandbox
            reason = trial.stderr.decode(errors="replace").strip()
    # A passing shortage mustn't switch the sandbox off. Where namespaces are switched off,
    # bubblewrap reports a lack of space.
    if SHORTAGE.search(reason) and "No space" not in reason:
        raise OSError(f"this machine can't start the sandbox just now: {reason}")
    return reason


def _system() -> Iterator[Path]:
    yield from _SYSTEM
    for pattern in _SETTINGS:
        yield from Path("/etc").glob(pattern)


def _installed(tools: Iterable[Path]) -> Iterator[Path]:
    """The files that the tools need, following each through its chain of links."""
    yield from site_folders()
    homes = {Path(sys.base_prefix)}
    for tool in tools:
        step = tool
        while True:
            if step.parent.name in _TOOL_FOLDERS:
                homes.add(step.parent.parent)
            else:
                yield step
            if not step.is_symlink():
                break
            step = Path(os.path.normpath(step.parent.resolve() / step.readlink()))
    for home in homes:
        yield from (link for link in (home, *home.parents) if link.is_symlink())
        for part in _TOOL_PARTS:
            yield home.resolve() / part
            yield (home / part).resolve()


def _outermost(paths: Iterable[Path]) -> list[Path]:
    """Those of the paths that exist and lie inside no other."""
    kept: list[Path] = []
    for path in sorted(set(paths)):
        if not (kept and path.is_relative_to(kept[-1])) and path.exists():
            kept.append(path)
    return kept


def _cover(path: Path) -> list[str]:
    if path.is_dir():
        return ["--tmpfs", str(path), "--remount-ro", str(path)]
    return ["--ro-bind", os.devnull, str(path)]
