"""Strategies that are given by a name or a path, in a call or on the command line."""

from __future__ import annotations

import linecache
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

from fritillus._decoding import source_text
from fritillus._native import RuleError
from fritillus._native.scripta import Heuristic, Network, strategy
from fritillus._text import one_line

Named: TypeAlias = "str | os.PathLike[str]"


def named_strategy(given: Named) -> tuple[str | None, object]:
    """What a built-in's name, `file.py:function`, a network's file or `lead=1,risk=-1` stands for.

    A file's name comes with it, since two files may hold functions of one name.
    """
    text = os.fspath(given)
    unknown = None
    if isinstance(given, str):
        try:
            return None, strategy(one_line(text, "?"))
        except RuleError as error:
            unknown = RuleError(f"there is no such file, and {error}")
    file, _, function = text.rpartition(":")
    if file.lower().endswith(".py"):
        return text, _from_source(file, function)
    if text.lower().endswith(".py"):
        raise RuleError(f"name the function too, as in {one_line(text, '?')}:choose")
    if unknown is None or _exists(text):
        return text, Network.load(text)
    if "=" in text:
        return None, _from_weights(text)
    raise unknown


def _exists(path: str) -> bool:
    return os.path.exists(path)  # noqa: PTH110 - Path's own raises for a name that is too long.


def _from_weights(text: str) -> Heuristic:
    features = Heuristic().weights
    weights: dict[str, float] = {}
    for term in text.split(","):
        name, _, weight = map(str.strip, term.partition("="))
        if name not in features or name in weights:
            raise RuleError(f"found {term!r}, expected each of {', '.join(features)} at most once")
        try:
            weights[name] = float(weight)
        except ValueError:
            raise RuleError(f"the weight of {name} is {weight!r}, not a number") from None
    return Heuristic(**weights)


def _from_source(file: str, name: str) -> object:
    if not (_exists(file) and Path(file).is_file()):
        raise RuleError(f"there is no file {file!r}")
    # As when Python runs the file, it can import its neighbours.
    if (folder := str(Path(file).resolve().parent)) not in sys.path:
        sys.path.insert(0, folder)
    namespace = _run_file(file)
    if name not in namespace:
        raise RuleError(f"{file!r} defines no {name!r}")
    found = namespace[name]
    return named_strategy(found)[1] if isinstance(found, str) else found


def _run_file(file: str) -> dict[str, Any]:
    """Unlike `runpy`, this reads UTF-16 and Windows-1252 too."""
    import cloudpickle  # type: ignore[import-untyped]

    source = source_text(Path(file).read_bytes())
    if "\0" in source:
        raise RuleError(f"{file!r} is not a text file")
    # Tracebacks then quote this text, and don't try to read the file themselves.
    linecache.cache[file] = (len(source), None, [f"{line}\n" for line in source.split("\n")], file)
    module = ModuleType(Path(file).stem + "_strategy")
    module.__file__ = file
    # Dataclasses look their module up by its name. No other process could import it by that name.
    sys.modules[module.__name__] = module
    cloudpickle.register_pickle_by_value(module)
    exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    return vars(module)
