"""Runs a Python submission in this process, as a script, a notebook or a function."""

# pathlib is slow to import.
# ruff: noqa: PTH120, PTH123

from __future__ import annotations

import builtins
import os
import site
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    class Task(TypedDict):
        """What to do with a Python file."""

        action: str  # check, script, notebook, text or call
        path: str
        function: str
        search_path: list[str]


CELL_MARK = "# %% notebook cell\n"
_plain_input = input


def run(task: Task) -> None:
    """Do the task and return, so that the interpreter ends as it does after any script."""
    path, action = task["path"], task["action"]
    sys.argv = [path]
    sys.path[:] = [os.path.dirname(path), *sys.path[1:], *task["search_path"]]
    site.setquit()
    builtins.input = _input_without_prompt
    with open(path, encoding="utf-8") as file:
        source = file.read()
    try:
        if action == "check":
            compile(source, path, "exec", dont_inherit=True)
        elif action == "script":
            exec(compile(source, path, "exec", dont_inherit=True), new_module("__main__", path))
        elif action == "notebook":
            from . import cells

            cells.run_notebook(source, path)
        else:
            from . import functions

            functions.run_function(source, task)
    except Exception as error:
        show(error)
        sys.exit(1)


def new_module(name: str, path: str) -> dict[str, Any]:
    """Register an empty module and return its namespace."""
    module = sys.modules[name] = type(sys)(name)
    vars(module).update(__file__=path, __builtins__=builtins)
    return vars(module)


def show(error: BaseException) -> None:
    """Print a traceback that starts at the student's own code."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__package__") == __package__:
        frames = frames.tb_next
    last = frames
    while last and last.tb_next:
        if last.tb_next.tb_frame.f_code is _input_without_prompt.__code__:
            last.tb_next = None
        last = last.tb_next
    sys.__excepthook__(type(error), error.with_traceback(frames), frames)


def _input_without_prompt(prompt: object = "", /) -> str:
    return _plain_input()
