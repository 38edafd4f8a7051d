"""Telling the user what a feature needs: an extra, or more than a browser has."""

import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec


def needs_extra(feature: str, library: str, extra: str = "notebook") -> None:
    try:
        import_module(library)
    except ModuleNotFoundError as error:
        # A library that is there but broken should show its own error.
        if error.name != library:
            raise
        message = (
            f"{feature} needs {library}, which comes with the {extra!r} extra: "
            f"install fritillus[{extra}]"
        )
        if sys.platform == "emscripten":
            if _fetch(library):
                return
            message += f", or in a browser run `%pip install {library}` while online"
        raise ModuleNotFoundError(message, name=library) from None


def _fetch(library: str) -> bool:
    """Pyodide fetches the packages that a cell imports, but not those that the cell's calls do."""
    ffi = import_module("pyodide.ffi")
    with suppress(ffi.JsException):
        if ffi.can_run_sync():
            ffi.run_sync(import_module("pyodide_js").loadPackage(library))
    return find_spec(library) is not None


def needs_processes(feature: str) -> None:
    if sys.platform == "emscripten":
        raise OSError(
            f"{feature} runs other programs, which a browser can't do: "
            "install Fritillus on a computer for it"
        )
