"""Finds out, by trying, which sandboxes and languages work on this machine."""

from __future__ import annotations

import contextlib
import platform
import sys
from dataclasses import dataclass

from .._run.languages import COMPILED, trivial_program
from .._run.program import Program
from .._run.runner import Limits
from .._run.sandbox import Sandbox
from . import choice
from .confined import is_root
from .landlock import Landlock
from .unconfined import Unconfined

_LIMITS = Limits(seconds=30, memory_mib=256, output_mib=1)
_RUSTUP = "Install Rust with rustup, from https://rustup.rs."
_XCODE = "Run `xcode-select --install`."
_MINGW = "Install MinGW-w64, say from https://www.msys2.org, and add its bin folder to the PATH."
# For Linux, macOS and Windows.
_HOW_TO_GET = {
    "C": ("Run `sudo apt install gcc`.", _XCODE, _MINGW),
    "C++": ("Run `sudo apt install g++`.", _XCODE, _MINGW),
    "Rust": (_RUSTUP,) * 3,
    "Java": (
        "Run `sudo apt install default-jdk-headless`.",
        "Run `brew install --cask temurin`.",
        "Install a JDK, say from https://adoptium.net.",
    ),
    "JavaScript": (
        "Run `sudo apt install nodejs`.",
        "Run `brew install node`.",
        "Install Node.js, from https://nodejs.org.",
    ),
}


@dataclass(frozen=True)
class Finding:
    """`detail` says what was found, or why nothing was. `advice` says how to get it."""

    available: bool
    detail: str
    advice: str = ""


@dataclass(frozen=True)
class Findings:
    """`sandbox` is what `Report.sandbox` would be, or None if the grader would refuse."""

    sandbox: str | None
    sandboxes: dict[str, Finding]
    languages: dict[str, Finding]
    advice: list[str]

    def __str__(self) -> str:
        using = {None: "none, so nothing can be graded", "limits": "none"}.get(self.sandbox)
        lines = [f"Sandbox: {using or self.sandbox}", *_table(self.sandboxes), *self.advice]
        return "\n".join([*lines, "", "Languages:", *_table(self.languages)])


def examine() -> Findings:
    """The languages are tried in the sandbox that would be used, or else in none."""
    wanted = {kind.partition(":")[0]: kind for kind in choice.kinds_to_try()}
    tried = {kind: choice.tried(wanted.get(kind, kind)) for kind in [*choice.kinds(), *wanted]}
    sandboxes = {kind: _about_sandbox(kind, found) for kind, found in tried.items()}
    chosen, advice = None, []
    try:
        if (chosen := choice.choose_sandbox("auto")).name == Unconfined.name:
            advice = [f"{choice.VARIABLE} is off, so programs can do whatever you can."]
    except OSError:
        advice = [*choice.elsewhere(), choice.ACCEPTING]
    languages = {"Python": Finding(True, f"{sys.executable} ({platform.python_version()})")}
    languages |= {name: _about_language(name, chosen or Unconfined()) for name in COMPILED}
    return Findings(chosen.name if chosen else None, sandboxes, languages, advice)


def _about_sandbox(kind: str, found: Sandbox | str) -> Finding:
    if isinstance(found, str):
        return Finding(False, found, choice.advice(kind, found))
    version = f" with ABI {found.abi}" if isinstance(found, Landlock) else ""
    return Finding(True, f"passed its trial{version}" + ", not as root" * is_root())


def _about_language(language: str, sandbox: Sandbox) -> Finding:
    try:
        with contextlib.closing(Program(trivial_program(language), _LIMITS, sandbox)) as program:
            if (run := program.run("")).failure:
                raise OSError(f"an empty program fails: {run.stderr.strip() or run.message}")
            return Finding(True, str(program.built.tools[0]))
    except OSError as error:
        system = {"darwin": 1, "win32": 2}.get(sys.platform, 0)
        return Finding(False, " ".join(str(error).split()), _HOW_TO_GET[language][system])


def _table(findings: dict[str, Finding]) -> list[str]:
    lines = []
    for name, found in findings.items():
        lines.append(f"  {name:<11} {'yes' if found.available else 'no':<4} {found.detail}")
        lines += [f"{'':<19}{found.advice}"] * bool(found.advice)
    return lines
