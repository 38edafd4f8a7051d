"""How Python's public classes pickle, and what keeps the pickles of release 0.1 opening.

Today's pickles name `rebuild` and a public class, so private modules and fields can change.
"""

from __future__ import annotations

import dataclasses
import io
import pickle
from pkgutil import resolve_name
from typing import Any, SupportsIndex

# Pickles of release 0.1 import these by their paths, and set their fields directly. Each must
# stay importable there, and a class whose fields change needs a `__setstate__` for the old ones.
# `grading/__init__.py` stands in for those of its modules that have gone.
RELEASED_NAMES = {
    "fritillus._native.scripta": ("_Schedule", "_Tally", "strategy"),
    "fritillus.grading._assignment": ("Assignment",),
    "fritillus.grading._cases": ("Case",),
    "fritillus.grading._intake.roster": ("Student",),
    "fritillus.grading._reports": ("ClassReport", "Report"),
    "fritillus.grading._results": (
        "CaseResult",
        "Counterexample",
        "Mistake",
        "RuleScore",
        "Verdict",
    ),
    "fritillus.scripta._analysis": ("Analysis", "RankedMove"),
    "fritillus.scripta._executors": ("_unpickle_pairing",),
    "fritillus.scripta._match": ("Match", "SwappedMatch"),
    "fritillus.scripta._strategies": ("Entrant", "Greedy"),
    "fritillus.scripta._tournament": ("Tournament",),
}


def rebuild(maker: str, arguments: dict[str, Any]) -> object:
    """Call a maker such as `scripta:Match._restore`. Pickles name this, so it never changes."""
    return resolve_name(f"fritillus.{maker}")(**arguments)


def reduced(maker: str, **arguments: object) -> tuple[Any, ...]:
    """What `__reduce__` returns. A maker may gain arguments that have defaults, and no others."""
    return rebuild, (maker, arguments)


class PickledByFields:
    """For a public dataclass, which is rebuilt by its constructor."""

    __slots__ = ()

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        package, _, inner = type(self).__module__.partition(".")
        if package != "fritillus":  # A user's subclass, which no public name leads to.
            return super().__reduce_ex__(protocol)
        return self._reduced(f"{inner.partition('.')[0]}:{type(self).__name__}")

    def _reduced(self, maker: str) -> tuple[Any, ...]:
        return reduced(maker, **self._fields())

    def _fields(self) -> dict[str, Any]:
        assert dataclasses.is_dataclass(self)
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}


def names_in_released_pairing(data: bytes) -> tuple[str, str]:
    """Release 0.1 pickled a match's names with its strategies, whose code may be gone."""
    (first, _), (second, _) = _WithoutImports(io.BytesIO(data)).load()
    return first, second


class _Absorbing(type):
    def __call__(cls, *_: object, **__: object) -> type:
        return cls

    def __getattr__(cls, _: str) -> type:
        return cls

    def __setitem__(cls, *_: object) -> None:
        pass


class _Anything(metaclass=_Absorbing):
    """Stands for any class, function or instance, and takes whatever a pickle does to one."""

    def __new__(cls, *_: object, **__: object) -> Any:
        return cls


class _Pair(tuple[object, ...]):
    def __new__(cls, *items: object) -> _Pair:
        return super().__new__(cls, items)


class _WithoutImports(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type:
        is_entrant = (module, name) == ("fritillus.scripta._strategies", "Entrant")
        return _Pair if is_entrant else _Anything
