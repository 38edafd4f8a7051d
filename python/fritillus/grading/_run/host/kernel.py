"""The names that a Jupyter kernel and Colab provide, without either."""

# pathlib is slow to import.
# ruff: noqa: PTH110, PTH123

from __future__ import annotations

import builtins
import os
import sys

_LAST_VALUES = ("_", "__", "___")


class _Shell:
    """Takes magics and shell commands, and does nothing."""

    def __getattr__(self, name: str) -> object:
        return _ignore


def provide_names(source: str) -> None:
    """The real `IPython.display` is slow to import, and may not be installed."""
    vars(builtins).update(display=display, get_ipython=_Shell, In=[""], Out={})
    vars(builtins).update(dict.fromkeys(_LAST_VALUES, ""))
    if "IPython" in source:
        texts = dict.fromkeys(("Markdown", "HTML", "Latex", "Math", "Pretty"), str)
        _module("IPython", get_ipython=_ignore, version_info=(9, 0))
        _module("IPython.display", **texts, display=display, clear_output=_ignore, Image=_ignore)
    vars(builtins).update(_run_script=_run_script)
    # An indented import is a test for Colab, and the program has another way.
    if any(f"\n{word} google.colab" in f"\n{source}" for word in ("from", "import")):
        _module("google")
        _module("google.colab", drive=_Shell(), output=_Shell())
        _module("google.colab.files", upload=_upload, download=_ignore)


def keep_value(value: object, *, is_shown: bool) -> None:
    """Take the value of a cell's last line, which later cells know as `_`."""
    if value is not None:
        names = vars(builtins)
        names.update(zip(_LAST_VALUES, [value, *map(names.get, _LAST_VALUES)]))
        if is_shown:
            display(value)


def display(*values: object, **_: object) -> None:
    """Print each value, and a list of texts with a line for each."""
    for value in values:
        is_lines = isinstance(value, (list, tuple)) and all(isinstance(v, str) for v in value)
        print(*value if is_lines else [value], sep="\n")  # type: ignore[misc]


def _module(name: str, **names: object) -> None:
    module = sys.modules[name] = type(sys)(name)
    vars(module).update(names)
    if "." in name:
        package, _, last = name.rpartition(".")
        setattr(sys.modules[package], last, module)


def _run_script(command: str, name: str, namespace: dict[str, object]) -> None:
    """`%run` takes any of the student's modules, and `!python` only one that a cell wrote."""
    import runpy
    from importlib.util import find_spec

    if os.path.exists(f"{name}.py"):
        names = runpy.run_path(f"{name}.py", run_name="__main__")
        namespace.update(names if command == "%run" else {})
    elif command == "%run" and find_spec(name):
        namespace.update(runpy.run_module(name, run_name="__main__"))


def _upload(*_: object) -> dict[str, bytes]:
    """The file that Colab asks for is the input."""
    data = sys.stdin.buffer.read()
    with open("input.txt", "wb") as file:
        file.write(data)
    return {"input.txt": data}


def _ignore(*_: object, **__: object) -> None:
    pass
