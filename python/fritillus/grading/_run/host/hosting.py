"""What every way of running Python shares: its task, its module and its tracebacks."""

from __future__ import annotations

import builtins
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    class Task(TypedDict):
        """What to do with a Python file."""

        action: str  # check, script, notebook, notebook-values, text or live
        path: str
        arguments: list[str]
        function: str
        search_path: list[str]
        channel: int  # A session's socket.
        forks: bool


CELL_MARK = "# %% notebook cell\n"
_plain_input = input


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
        if last.tb_next.tb_frame.f_code is input_without_prompt.__code__:
            last.tb_next = None
        last = last.tb_next
    sys.__excepthook__(type(error), error.with_traceback(frames), frames)


def input_without_prompt(prompt: object = "", /) -> str:
    """Stands in for `input`, whose prompt is no part of an answer."""
    return _plain_input()


def traceback_text(error: BaseException) -> str:
    """What `show` prints."""
    import io

    stderr, sys.stderr = sys.stderr, (text := io.StringIO())
    try:
        show(error)
    finally:
        sys.stderr = stderr
    return text.getvalue()[-4000:]
