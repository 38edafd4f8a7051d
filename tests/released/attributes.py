"""What an object's public attributes hold, as plain data that a later release can be held to."""

import enum
import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from tests.released.surface import public_names

_LONGEST_SHOWN = 160
_CLASSES = {value: name for name, value in public_names() if isinstance(value, type)}


def attributes(value, known):
    """Each attribute that is among the `known` full names, so that a class may gain others."""
    return {name: shortened(held) for name, held in _attributes(value, known).items()}


def _public_name(value):
    return next((_CLASSES[each] for each in type(value).__mro__ if each in _CLASSES), "")


def _attributes(value, known):
    prefix = f"{_public_name(value)}."
    names = [name.removeprefix(prefix) for name in known if name.startswith(prefix)]
    held = {name: getattr(value, name) for name in names if not name.startswith("_")}
    if isinstance(value, Sequence) and not isinstance(value, str):
        held["[:]"] = list(value)
    # A turn's generator has no value to compare.
    return {n: _plain(each, known) for n, each in held.items() if not callable(each) and n != "rng"}


def _plain(value, known):
    if isinstance(value, enum.Enum):
        return value.value
    if _public_name(value).startswith("fritillus.grading."):
        return _attributes(value, known)
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist(), known)
    if isinstance(value, Mapping):
        return {str(key): _plain(each, known) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each, known) for each in value]
    if isinstance(value, Path):
        return value.name  # Its folder is the machine's.
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(value)
    # The games' values lead back to each other, and each is stored in its own right too.
    return value if isinstance(value, str | bool | None) else repr(value)


def _number(value):
    """20 and 20.0 are one number, and a float's last digits may differ between machines."""
    if not np.isfinite(float(value)):
        return str(value)
    rounded = round(value, 5)
    return int(rounded) if rounded == int(rounded) else rounded


def shortened(held):
    """Plain data as it is, or its digest if it is long."""
    text = json.dumps(held, sort_keys=True)
    if len(text) <= _LONGEST_SHOWN:
        return held
    return f"sha256 {hashlib.sha256(text.encode()).hexdigest()[:16]}"
