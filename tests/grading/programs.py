"""Submissions for the tests: right ones, the same with bugs put in, and a quick way to run them."""

import ast
import contextlib
import ctypes
import dataclasses
import functools
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

import pytest

from fritillus.grading import Assignment, Verdict, cases, grade
from tests.grading.internals.judging import Run, report_of

EXAMPLES = Path(__file__).parents[2] / "examples"
SOLUTIONS = EXAMPLES / "solutions"
RIGHT = {problem: (SOLUTIONS / f"{problem}.py").read_text() for problem in ("lcr", "scripta")}
UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")
_MOST_LOOPS = 20_000


def need(tool):
    """Skips a test for want of a tool, except in CI, which must have them all."""
    if not shutil.which(tool):
        lack(f"{tool} is not installed")


def lack(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def only(problem, *rules, **settings):
    """An assignment with just those rules, to save runs."""
    others = {case.rule for case in cases(problem)} - set(rules)
    return Assignment(problem, weights=dict.fromkeys(others, 0), **settings)


def saved(assignment, path):
    """Writes an assignment as a file for the commands, and returns its path."""
    names = [field.name for field in dataclasses.fields(assignment) if field.name[0] != "_"]
    settings = {"version": 2, **{name: getattr(assignment, name) for name in names}}
    lines = (f"{name} = {_toml(value)}\n" for name, value in settings.items() if value is not None)
    path.write_bytes("".join(lines).encode())
    return path


def _toml(value):
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(k)} = {_toml(each)}" for k, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value)


@functools.cache
def starters(problem):
    """The starter files that `init` writes, by name."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "fritillus", "init", problem, folder]
        subprocess.run(command, check=True, capture_output=True)
        return {path.name: path.read_text("utf-8") for path in Path(folder, "starter").iterdir()}


@functools.cache
def why_no_sandbox():
    """Nothing, where a sandbox works."""
    try:
        grade(only("lcr", "center", sandbox="required"), SOLUTIONS / "lcr.py")
    except OSError as error:
        return str(error)
    return ""


def patched(source, *changes):
    for old, new in changes:
        assert old in source, old
        source = source.replace(old, new, 1)
    return source


def _end_of_input():
    raise EOFError


class InProcess:
    """Stands in for a built program, for tests that need thousands of runs of trusted code."""

    language, isolation, file, version_gap = "Python", "limits", "solution.py", ""

    def __init__(self, assignment, source):
        self.assignment, self.source_text, self.inputs = assignment, source, []
        tree = ast.parse(source)
        for loop in ast.walk(tree):
            if isinstance(loop, ast.While):
                loop.body.insert(0, ast.parse("count_a_loop()").body[0])
        self._code = compile(tree, "<submission>", "exec")

    def run(self, text, habit=None, *, hidden=False):
        self.inputs.append(text)
        lines, loops, printed = io.StringIO(text), iter(range(_MOST_LOOPS)), io.StringIO()
        names = {
            "__name__": "__main__",
            "count_a_loop": loops.__next__,
            "input": lambda prompt="": (lines.readline() or _end_of_input()).rstrip("\n"),
        }
        failure, errors, stdin, sys.stdin = None, "", sys.stdin, lines
        try:
            with contextlib.redirect_stdout(printed):
                exec(self._code, names)
        except Exception as error:
            failure, errors = Verdict.RUNTIME_ERROR, type(error).__name__
        finally:
            sys.stdin = stdin
        return Run(printed.getvalue(), errors, failure)

    def report(self, diagnose=True):
        return report_of(self.assignment, self, diagnose=diagnose)
