"""Which of the machine's files a submission may read. Every sandbox shows the same ones."""

from __future__ import annotations

import glob
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from .._run.sandbox import Needs, site_folders

_PACKAGE = Path(__file__).resolve().parents[2]
_SYSTEM = tuple(Path("/", name) for name in ("usr", "bin", "sbin", "lib", "lib32", "lib64"))
_WINDOWS_HOMES = ("SYSTEMROOT", "PROGRAMFILES", "PROGRAMFILES(X86)")
# Containers often keep the user's own files here.
_PROJECTS = (Path("/usr/src"), Path("/usr/local/src"))
# Runtimes and libraries read these, and some fail if one exists and can't be read.
_SETTINGS = (
    *("alternatives", "ld.so.cache", "ld-musl-*", "java*", "crypto-policies", "python3*"),
    *("ssl/openssl.cnf", "pki/tls/openssl.cnf", "mime.types", "matplotlibrc", "fonts"),
)
# Of a tool installed elsewhere only these parts are shown, since its folder can be
# a home or a project that also holds keys or the class's work.
_TOOL_FOLDERS = ("bin", "shims")
_TOOL_PARTS = (
    *_TOOL_FOLDERS,
    *("lib", "lib64", "libexec", "include", "conf", "versions", "version", "pyvenv.cfg"),
)
# The ways from a shown folder to one that has a Python's library in it.
_LIBRARIES = {
    "lib": [""],
    "lib64": [""],
    "usr": ["lib/", "lib64/", "local/lib/", "local/lib64/"],
    "versions": ["*/lib/"],
}


class View(NamedTuple):
    """`shown` are the system's and the tools' files, and `hidden` the parts of them to leave out.

    Some of `shown` are links on the way to a tool, and those show nothing by themselves.
    """

    shown: list[Path]
    hidden: list[Path]

    @property
    def targets(self) -> list[Path]:
        """What is shown, by its real paths."""
        return [path.resolve() for path in self.shown if not is_only_a_link(path)]


def view_for(needs: Needs) -> View:
    """What runs with these needs may read, besides their own files."""
    shown = outermost([*_system(), *_installed([Path(sys.executable), *needs.tools])])
    secrets = [*references(), *map(Path.resolve, _PROJECTS), *private_paths(needs)]
    secrets += (copy for path in shown for copy in _other_copies(path))
    return View(shown, outermost(path for path in secrets if not {*shown}.isdisjoint(path.parents)))


def references() -> list[Path]:
    """Where Fritillus, and so the reference solver, may be installed."""
    return [_PACKAGE, *((folder / "fritillus").resolve() for folder in site_folders())]


def _other_copies(shown: Path) -> Iterator[Path]:
    """Any Python that a submission can see may have Fritillus too."""
    for libraries in _LIBRARIES.get(shown.name, ()):
        yield from map(Path.resolve, shown.glob(f"{libraries}python3*/*-packages/fritillus"))


def private_paths(needs: Needs) -> list[Path]:
    """The teacher's files and folders, with what Python has compiled from them."""
    paths = [path.resolve() for path in needs.build.private]
    caches = (
        path.parent.glob(f"__pycache__/{glob.escape(path.stem)}.*.pyc")
        for path in paths
        if path.suffix == ".py"
    )
    return [*paths, *(cache for each in caches for cache in each)]


def is_only_a_link(path: Path) -> bool:
    """A link among the system's settings stands for its target, and any other for itself."""
    return path.is_symlink() and not path.is_relative_to("/etc")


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


def outermost(paths: Iterable[Path]) -> list[Path]:
    """Those of the paths that exist and lie inside no other."""
    kept: list[Path] = []
    for path in sorted(set(paths)):
        if not (kept and path.is_relative_to(kept[-1])) and path.exists():
            kept.append(path)
    return kept
