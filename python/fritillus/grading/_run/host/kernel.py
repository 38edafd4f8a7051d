"""The names that a Jupyter kernel and Colab provide, without either."""

from __future__ import annotations

import builtins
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
    if "google.colab" in source:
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


def _upload(*_: object) -> dict[str, bytes]:
    """The file that Colab asks for is the input."""
    data = sys.stdin.buffer.read()
    with open("input.txt", "wb") as file:  # noqa: PTH123 - pathlib is slow to import
        file.write(data)
    return {"input.txt": data}


def _ignore(*_: object, **__: object) -> None:
    pass
