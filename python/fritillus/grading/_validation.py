"""Checks settings and stored records against their types, with errors that name the place."""

from __future__ import annotations

import difflib
import functools
import numbers
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, get_args, get_origin

from fritillus import RuleError

if TYPE_CHECKING:
    import cattrs

# What each type takes, and its name in a message. NumPy's numbers count, and a bool isn't one.
_ACCEPTED: dict[object, tuple[Any, str]] = {
    str: (str, "a str"),
    bool: (bool, "a bool"),
    int: (numbers.Integral, "a whole number"),
    float: (numbers.Real, "a number"),
    Mapping: (Mapping, "a dict"),
    Sequence: (list | tuple, "a list"),
}


class Between(NamedTuple):
    """Annotates a number with its range."""

    least: float
    most: float
    unit: str = ""

    def __call__(self, value: float) -> float:
        if not self.least <= value <= self.most:
            # Python refuses to write out a number of thousands of digits.
            found = "a far longer number" if isinstance(value, int) and abs(value) > 1e40 else value
            unit = f"({self.unit}) " if self.unit else ""
            raise RuleError(f"{unit}must be from {self.least} to {self.most}, not {found}")
        return value


class OneOf:
    """Annotates a word with its choices. A dict's value replaces its key."""

    def __init__(self, choices: Collection[str]) -> None:
        self.choices = choices

    def __call__(self, value: str) -> str:
        if value not in self.choices:
            raise RuleError(f"must be one of {', '.join(map(repr, self.choices))}, not {value!r}")
        return self.choices[value] if isinstance(self.choices, dict) else value


class Matching(NamedTuple):
    """Annotates text with its pattern, and what that means."""

    pattern: str
    meaning: str

    def __call__(self, value: str) -> str:
        if not re.fullmatch(self.pattern, value):
            raise RuleError(f"must be {self.meaning}, not {value!r}")
        return value


Threads = Annotated[int, Between(1, 1024)] | None


def checked(name: str, value: object, kind: Any) -> Any:
    """The value as that type. Raises TypeError or RuleError for the first thing that is wrong."""
    import cattrs

    try:
        return _converter().structure(value, kind)
    except Exception as error:
        cause = error
    while isinstance(cause, cattrs.ClassValidationError | cattrs.IterableValidationError):
        placed, unplaced = cause.group_exceptions()
        if not placed:
            cause = unplaced[0]
            continue
        cause, note = placed[0]
        step = note.name if isinstance(note, cattrs.AttributeValidationNote) else note.index
        name += f"[{step}]" if isinstance(step, int) else f".{step}"
    if isinstance(cause, KeyError):
        raise RuleError(f"{name} is missing")
    raise (TypeError if isinstance(cause, TypeError) else RuleError)(f"{name} {cause}")


def check_names(what: str, given: Iterable[object], names: Sequence[str]) -> None:
    """Raise RuleError, with the nearest of the `names`, for one that isn't among them."""
    for name in given:
        if name not in names:
            close = difflib.get_close_matches(str(name).lower(), names, 1)
            hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(names)}"
            raise RuleError(f"{name!r} is not a {what}; {hint}")


@functools.cache
def _converter() -> cattrs.Converter:
    """cattrs would turn a value of another type into the one wanted, and so hide a slip."""
    import cattrs.cols

    converter = cattrs.Converter()
    for plain in (str, bool, int, float):
        converter.register_structure_hook(plain, _strictly(plain, _plain))

    def container(kind: Any) -> Callable[[Any, Any], Any]:
        if get_origin(kind) is Mapping:
            return _strictly(Mapping, cattrs.cols.mapping_structure_factory(kind, converter))
        return _strictly(Sequence, cattrs.cols.list_structure_factory(kind, converter))

    def annotated(value: object, kind: Any) -> Any:
        inner, check = get_args(kind)
        return check(converter.structure(value, inner))

    converter.register_structure_hook_factory(
        lambda kind: _origin(kind) in (Mapping, Sequence), container
    )
    converter.register_structure_hook_func(lambda kind: _origin(kind) is Annotated, annotated)
    return converter


def _origin(kind: object) -> object:
    return get_origin(kind)


def _strictly(wanted: object, hook: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    accepted, name = _ACCEPTED[wanted]

    def strict(value: object, kind: Any) -> Any:
        if not isinstance(value, accepted) or (isinstance(value, bool) and wanted is not bool):
            raise TypeError(f"must be {name}, not {type(value).__name__}")
        return hook(value, kind)

    return strict


def _plain(value: Any, kind: type) -> Any:
    return int(value) if kind is float and isinstance(value, numbers.Integral) else kind(value)
