"""Runs a Python submission in this process, as a script, notebook, function or session."""

# pathlib is slow to import.
# ruff: noqa: PTH100, PTH117, PTH120, PTH123

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import site
import sys

from . import desktop
from .hosting import input_without_prompt, new_module, show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

    from .hosting import Task

# Signs of a notebook that was saved as a script.
_EXPORTED = ("get_ipython()", "\n# In[", "google.colab")
_LONGEST_PREPARED = 2**16
_prepared: dict[str, CodeType | None] = {}


def prepare(task: Task) -> None:
    """Compile a short script once for all the forks that will run it. It has passed its check."""
    path = task["path"]
    # A copy in the scratch folder has a relative path, and a run may have changed it.
    if task["action"] != "script" or path in _prepared or not os.path.isabs(path):
        return
    _prepared[path] = None
    stderr, sys.stderr = sys.stderr, (warnings := io.StringIO())
    try:
        if len(source := _read(path)) < _LONGEST_PREPARED:
            code = compile(source, path, "exec", dont_inherit=True)
            _prepared[path] = None if warnings.getvalue() else code  # Each run then shows them.
    except Exception:
        return
    finally:
        sys.stderr = stderr


def run(task: Task) -> None:
    """Do the task, and end as the interpreter does after any script."""
    path, action = os.path.abspath(task["path"]), task["action"]
    task["path"] = path
    sys.argv = [path, *task["arguments"]]
    sys.path[:] = [os.path.dirname(path), *sys.path[1:], *task["search_path"]]
    site.setquit()
    builtins.input = input_without_prompt
    source = _read(path)
    if action.startswith("notebook") or any(sign in source for sign in _EXPORTED):
        from . import kernel

        kernel.provide_names(source)
    if any(name in source for name in desktop.NAMES):
        desktop.provide_names()
    status = 0
    try:
        if action == "check":
            compile(source, path, "exec", dont_inherit=True)
        elif action == "script":
            code = _prepared.get(path) or compile(source, path, "exec", dont_inherit=True)
            exec(code, new_module("__main__", path))
        elif action.startswith("notebook"):
            from . import cells

            cells.run_notebook(source, path, shows_values=action == "notebook-values")
        elif action == "live":
            from . import live

            live.serve(source, task)
        else:
            from . import functions

            functions.run_function(source, task)
    except Exception as error:
        show(error)
        status = 1
    except SystemExit as ending:
        if ending.code not in (None, 0):
            raise
    if "ctypes" not in source:  # C's own buffers are flushed only by a full exit.
        _end_early(status)
    sys.exit(status)


def _read(path: str) -> str:
    """A file object left in the caller's frame would rule out `_end_early`."""
    with open(path, encoding="utf-8") as file:
        return file.read()


def _end_early(status: int) -> None:
    """Skip the interpreter's shutdown, half of a short run, if nothing could come of it."""
    if "threading" in sys.modules or atexit._ncallbacks():
        return
    # Open files have a __del__ too. The fork server's objects are frozen, and so aren't listed.
    if any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))):
        return
    try:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            if stream:
                stream.flush()
    except Exception:
        return
    os._exit(status)
