"""The names that a Jupyter kernel provides, without the kernel."""

from __future__ import annotations

import builtins
import sys


class _Shell:
    """Takes magics and shell commands, and does nothing."""

    def __getattr__(self, name: str) -> object:
        return _ignore


def provide_names(source: str) -> None:
    """The real `IPython.display` is slow to import, and may not be installed."""
    vars(builtins).update(display=display, get_ipython=_Shell, In=[""], Out={})
    if "IPython" in source:
        package, module = (type(sys)(name) for name in ("IPython", "IPython.display"))
        texts = dict.fromkeys(("Markdown", "HTML", "Latex", "Math", "Pretty"), str)
        vars(module).update(texts, display=display, clear_output=_ignore, Image=_ignore)
        vars(package).update(display=module, get_ipython=_ignore, version_info=(9, 0))
        sys.modules.update({each.__name__: each for each in (package, module)})


def display(*values: object, **_: object) -> None:
    """Print each value, and a list of texts with a line for each."""
    for value in values:
        is_lines = isinstance(value, (list, tuple)) and all(isinstance(v, str) for v in value)
        print(*value if is_lines else [value], sep="\n")  # type: ignore[misc]


def _ignore(*_: object, **__: object) -> None:
    pass
