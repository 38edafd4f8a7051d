"""Calls one function of a file, whatever the rest of the file does."""

# pathlib is slow to import.
# ruff: noqa: PTH119, PTH120

from __future__ import annotations
import __future__

import ast
import io
import os
import sys
from importlib.machinery import PathFinder, SourceFileLoader

from .cells import split_cells
from .hosting import new_module, show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any, NoReturn

    from .hosting import Task

_MOST_REFUSALS = 20


class _InputWanted(BaseException):
    """Abandons a top-level statement that reads input, even past `except Exception`."""


class _NoInput(io.RawIOBase):
    _refusals = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> NoReturn:
        self._refusals += 1
        if self._refusals > _MOST_REFUSALS:
            # A loop with a bare `except:` keeps asking. Raise again on its handler's first line.
            frame = sys._getframe().f_back
            while frame and frame.f_code is not _run_top_level.__code__:
                frame.f_trace, frame = _abandon, frame.f_back
            sys.settrace(lambda *_: None)
        raise _InputWanted


def _abandon(frame: object, event: str, argument: object) -> Any:
    if event == "line":
        raise _InputWanted
    return _abandon


def run_function(source: str, task: Task) -> None:
    """Pass standard input to the function, and write only its result to standard output."""
    question = sys.stdin.buffer.read()
    with os.fdopen(os.dup(1), "wb") as answer:
        os.dup2(2, 1)
        name = task["function"]
        function = load(source, task["path"]).get(name)
        if not callable(function):
            sys.exit(f"{os.path.basename(task['path'])} defines no function named {name}")
        try:
            result = function(question.decode())
        except SystemExit:
            sys.exit(f"{name}() ended the program instead of returning")
        if not isinstance(result, str):
            found = "None" if result is None else f"a value of type {type(result).__name__}"
            sys.exit(f"{name}() returned {found}; it must return the answer as a string")
        answer.write(result.encode(errors="backslashreplace"))


def load(source: str, path: str) -> dict[str, Any]:
    """Import the file for its definitions. The student's other modules are imported likewise."""
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _OwnModules(os.path.dirname(path)))
    namespace = new_module("submission", path)
    _run_top_level(source, path, namespace)
    return namespace


class _OwnModules:
    def __init__(self, folder: str) -> None:
        self._folder = folder + os.sep

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        origin = (spec and spec.origin) or ""
        if spec and origin.startswith(self._folder) and origin.endswith(".py"):
            spec.loader = _Forgiving(name, origin)
        return spec


class _Forgiving(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        _run_top_level(self.get_source(self.name) or "", self.path, vars(module))


def _run_top_level(source: str, path: str, namespace: dict[str, Any]) -> None:
    """Run a statement at a time, so that one failure loses no definition."""
    statements = [each for cell in split_cells(source) for each in ast.parse(cell, path).body]
    real_input, sys.stdin = sys.stdin, io.TextIOWrapper(io.BufferedReader(_NoInput()))
    flags = 0
    for statement in statements:
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            flags = __future__.annotations.compiler_flag
        try:
            module = ast.Module([statement], type_ignores=[])
            exec(compile(module, path, "exec", flags, dont_inherit=True), namespace)
        except (_InputWanted, SystemExit):
            continue
        except Exception as error:
            show(error)
        finally:
            sys.settrace(None)
            if getattr(sys.stdout, "closed", False):
                sys.stdout = open(2, "w", closefd=False)  # noqa: SIM115
    if namespace.get("stdin") is sys.stdin:
        namespace["stdin"] = sys.__stdin__
    sys.stdin = real_input
