"""Finds the newest Python and JDK on this machine, and tells when even those are too old."""

from __future__ import annotations

import functools
import os
import re
import subprocess
import sys
from pathlib import Path

# What a Python says of a program that was written for a later one.
TOO_OLD = re.compile(
    r"^(?:SyntaxError|AttributeError|ImportError: cannot import|TypeError: .*keyword arg)", re.M
)
_PYTHON_2 = re.compile(r"parentheses in call to 'print'|name '(?:raw_input|xrange)' is not defined")
_FOR_PYTHON_2 = "It is written for Python 2, and programs are run with Python 3."
NO_MODULE = re.compile(r"^ModuleNotFoundError: No module named '([\w.]{1,80})'", re.M)
_PYTHON_SYNTAX = {
    10: r"^\s*match .*:$",
    12: r"SyntaxError: f-string|^\s*(?:type \w+ =|(?:def|class) \w+\[)",
}
_JAVA_FEATURES = {
    21: r"symbol: +method (?:(?:get|add|remove)(?:First|Last)|reversed|clamp)\(",
    25: r"symbol: +variable IO\b|expected\n(?:\w+ )*void main|import module",
    99: r"not supported in -source|preview feature",
}
_NEW_HEADER = re.compile(r"fatal error: '?(format|print|expected|generator|flat_\w+|mdspan)\b[:']")
_JDK_FOLDERS = (
    ("/usr/lib/jvm", "*"),
    ("/Library/Java/JavaVirtualMachines", "*/Contents/Home"),
    ("~/.sdkman/candidates/java", "*"),
    ("~/.jdks", "*"),
    *((os.environ.get("PROGRAMFILES", "/usr/lib/jvm"), f"{m}*/jdk*") for m in ("Java", "Eclipse")),
)


@functools.cache
def newer_python() -> tuple[int, Path] | None:
    """The minor version and path of the newest Python 3, if it is newer than this one."""
    found = [path for folder in os.get_exec_path() for path in Path(folder).glob("python3.*")]
    # Where pyenv, uv and python.org's installers keep their versions side by side.
    for home in {Path(sys.base_prefix).parent, Path("~/.pyenv/versions").expanduser()}:
        if home.name.lower() in ("versions", "python"):
            found += [*home.glob("*/bin/python3.*"), *home.glob("Python3*/python.exe")]
    named = ((re.search(r"(?i)python3\.?(\d\d)(?:.python)?(?:\.exe)?$", str(p)), p) for p in found)
    for minor, path in sorted(((int(m[1]), p) for m, p in named if m), reverse=True):
        if minor > sys.version_info.minor and path.is_absolute() and os.access(path, os.X_OK):
            # A shim may stand for another file, or for none.
            command = [str(path), "-I", "-S", "-c", "import sys; print(sys.executable)"]
            asked = subprocess.run(command, capture_output=True, text=True, check=False)
            if asked.returncode == 0:
                return minor, Path(asked.stdout.strip()).resolve()
    return None


def newest_javac(usual: Path) -> Path:
    """The compiler of the newest JDK, which may be the usual one."""
    homes = [home for top, name in _JDK_FOLDERS for home in Path(top).expanduser().glob(name)]
    homes += map(Path, filter(None, [os.environ.get("JAVA_HOME")]))
    others = (home / "bin" / usual.name for home in sorted(homes))
    return max([usual, *(path.resolve() for path in others if path.is_file())], key=_java_version)


def version_gap(language: str, error: str, tool: Path | None) -> str:
    """A sentence, if a compile error shows that the code is for another version than `tool`."""
    here, features = 0, {}
    if language == "Python":
        if _PYTHON_2.search(error):
            return _FOR_PYTHON_2
        here, features = (newer_python() or sys.version_info[1:])[0], _PYTHON_SYNTAX
    elif language == "Java" and tool:
        here, features = _java_version(tool), _JAVA_FEATURES
    elif header := _NEW_HEADER.search(error):
        return f"It needs <{header[1]}>, from a newer version of C++ than this machine's compiler."
    name = "Python 3." if language == "Python" else "Java "
    for version, sign in features.items():
        if version > here and re.search(sign, error, re.MULTILINE):
            wanted = "a newer version" if version == 99 else f"{name}{version} or later"
            return f"It seems to need {wanted}, and the newest on this machine is {name}{here}."
    return ""


def gap_in_a_crash(error: str, *, on_newer_python: bool) -> str:
    """Like `version_gap`, for a Python program that has started."""
    if on_newer_python and (missing := NO_MODULE.search(error)):
        ours = f"Python 3.{sys.version_info.minor}"
        return f"It needs a newer version than {ours}, and the newer one here lacks {missing[1]}."
    # An earlier error of the traceback may have been handled.
    return _FOR_PYTHON_2 if _PYTHON_2.search(error.rstrip().rpartition("\n")[2]) else ""


def _java_version(javac: Path) -> int:
    release = javac.parent.with_name("release")
    text = release.read_text("utf-8", "replace") if release.is_file() else ""
    found = re.search(r'JAVA_VERSION="(?:1\.)?(\d+)', text)
    return int(found[1]) if found else 0
