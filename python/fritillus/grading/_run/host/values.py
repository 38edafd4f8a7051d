"""Values as JSON, for both ends of the bridge between a test and a submission.

A list, dict or set that has crossed exists at both ends. Each message brings the other end's
copies up to date, until one end has no more use for its own.
"""

from __future__ import annotations

import builtins
import json
import operator
import sys
from itertools import chain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A class that derives from one of these arrives with its value, as a named tuple does.
VALUE_TYPES = (int, float, str, bytes, tuple, frozenset)
CONTAINERS = {kind.__name__: kind for kind in (list, dict, set, bytearray)}
BUILT_IN: dict[str, Any] = {
    **CONTAINERS,
    **{kind.__name__: kind for kind in (*VALUE_TYPES, object, bool, complex, range)},
    **{
        name: kind
        for name, kind in vars(builtins).items()
        if isinstance(kind, type) and issubclass(kind, BaseException)
    },
    "NotImplemented": NotImplemented,
}
# A stand-in passes for the first of these that its class derives from.
LIBRARY_CLASSES = frozenset(
    [f"builtins.{name}" for name in CONTAINERS]
    + [f"collections.{name}" for name in ("Counter", "OrderedDict", "defaultdict", "deque")]
    + ["dataclasses.FrozenInstanceError", "json.decoder.JSONDecodeError", "_queue.Empty"]
    + ["statistics.StatisticsError", "decimal.InvalidOperation"]
)
_NAME_OF = {id(value): name for name, value in BUILT_IN.items()}
_ARITHMETIC = "add sub mul truediv floordiv mod divmod pow matmul and or xor lshift rshift"
_OTHERS = """eq ne lt le gt ge hash bool str repr format call len iter next reversed contains
    getitem setitem delitem enter exit int float index round neg pos abs invert"""
SPECIAL_METHODS = frozenset(
    [f"__{side}{name}__" for name in _ARITHMETIC.split() for side in ("", "r", "i")]
    + [f"__{name}__" for name in _OTHERS.split()]
)


def is_unused(table: dict[int, Any], key: int) -> bool:
    """Whether nothing but the table refers to its entry."""
    return sys.getrefcount(table[key]) <= 2


class End:
    """One end. A subclass deals with objects, which it sends as a number and one definition."""

    def __init__(self, sign: int) -> None:
        self._next, self._sign = sign, sign
        self.objects: dict[int, Any] = {}
        self._containers: dict[int, Any] = {}
        self._last_seen: dict[int, list[Any]] = {}
        self._numbers: dict[int, int] = {}
        self._unsent: list[int] = []
        self._definitions: list[list[Any]] = []

    def define(self, value: Any) -> list[Any]:
        """What the other end needs to stand in for an object."""
        raise NotImplementedError

    def stand_in(self, definition: list[Any]) -> Any:
        """The object for one of the other end's definitions."""
        raise NotImplementedError

    def write(self, body: Any, *, in_step: bool = True, unused: Any = ()) -> bytes:
        """A message. With `in_step` it also has the changes to shared containers."""
        first = self._next
        try:
            encoded = self.encode(body)
            self._unsent += filter(self._has_changed, self._last_seen) if in_step else ()
            seen, contents = {}, []
            for number in self._unsent:  # It grows as containers are found within others.
                container = self._containers[number]
                seen[number] = items = _items(container)
                contents.append([number, type(container).__name__, [*map(self.encode, items)]])
            dropped = [*unused]
            if in_step:
                dropped += [n for n in self._containers if is_unused(self._containers, n)]
            message = json.dumps([encoded, self._definitions, contents, dropped]).encode()
        except BaseException:
            self._forget(range(first, self._next, self._sign))
            raise
        finally:
            self._unsent, self._definitions = [], []
        self._last_seen.update(seen)
        self._forget(dropped)
        return message

    def read(self, message: bytes) -> Any:
        """A message's body, once the shared containers are as it says."""
        body, definitions, contents, dropped = json.loads(message)
        for number, kind, _ in contents:
            if number not in self._containers:
                self._keep(self._containers, number, CONTAINERS[kind]())
        for number, definition in definitions:
            self._keep(self.objects, number, self.stand_in(definition))
        for number, _, items in reversed(contents):
            container = self._containers[number]
            _refill(container, [*map(self.decode, items)])
            self._last_seen[number] = _items(container)
        value = self.decode(body)
        self._forget(dropped)
        return value

    def encode(self, value: Any) -> Any:
        """A value in JSON's types."""
        kind = type(value)
        if value is None or kind in (bool, float, str):
            return value
        if kind is int:  # Python refuses to write out a long number in decimal.
            return value if value.bit_length() < 64 else ["int", hex(value)]
        if kind in (tuple, frozenset):
            return [kind.__name__, *map(self.encode, value)]
        if id(value) in _NAME_OF:
            return ["built-in", _NAME_OF[id(value)]]
        if id(value) in self._numbers:
            return ["shared", self._numbers[id(value)]]
        if kind in CONTAINERS.values():
            self._unsent.append(number := self._keep(self._containers, self._new_number(), value))
            return ["shared", number]
        return self._encode_rare(value) or self.refer_to(value)

    def refer_to(self, value: Any) -> list[Any]:
        """The value as an object that stays at this end."""
        if id(value) not in self._numbers:
            definition = self.define(value)
            number = self._keep(self.objects, self._new_number(), value)
            self._definitions.append([number, definition])
        return ["shared", self._numbers[id(value)]]

    def decode(self, data: Any) -> Any:
        """The value that `encode` was given."""
        if not isinstance(data, list):
            return data
        tag, *parts = data
        if tag == "shared":
            return (self.objects if parts[0] in self.objects else self._containers)[parts[0]]
        return _MAKERS[tag](*map(self.decode, parts))

    def _encode_rare(self, value: Any) -> list[Any] | None:
        kind = type(value)
        name = f"{kind.__module__}.{kind.__name__}"
        if kind is bytes:
            return ["bytes", value.hex()]
        if kind is complex:
            return ["complex", value.real, value.imag]
        if kind in (range, slice):
            return [kind.__name__, *map(self.encode, (value.start, value.stop, value.step))]
        if name == "fractions.Fraction":
            return ["fraction", *map(self.encode, (value.numerator, value.denominator))]
        if name == "decimal.Decimal":
            return ["decimal", str(value)]
        numpy = sys.modules.get("numpy")
        if numpy and issubclass(kind, numpy.generic) and type(value.item()) is not kind:
            return ["same", self.encode(value.item())]
        return None

    def _has_changed(self, number: int) -> bool:
        now, before = _items(self._containers[number]), self._last_seen[number]
        return len(now) != len(before) or not all(map(operator.is_, now, before))

    def _new_number(self) -> int:
        self._next += self._sign
        return self._next - self._sign

    def _keep(self, table: dict[int, Any], number: int, value: Any) -> int:
        table[number], self._numbers[id(value)] = value, number
        return number

    def _forget(self, numbers: Any) -> None:
        for number in numbers:
            self._last_seen.pop(number, None)
            for table in (self._containers, self.objects):
                if number in table:
                    self._numbers.pop(id(table.pop(number)), None)


def _items(container: Any) -> list[Any]:
    return [*(chain.from_iterable(container.items()) if type(container) is dict else container)]


def _refill(container: Any, items: list[Any]) -> None:
    if isinstance(container, (dict, set)):
        container.clear()
        is_dict = isinstance(container, dict)
        container.update(zip(items[::2], items[1::2]) if is_dict else items)
    else:
        container[:] = items


_MAKERS: dict[str, Any] = {
    "same": lambda value: value,
    "int": lambda digits: int(digits, 16),
    "tuple": lambda *items: items,
    "frozenset": lambda *items: frozenset(items),
    "built-in": BUILT_IN.__getitem__,
    "bytes": bytes.fromhex,
    "complex": complex,
    "range": range,
    "slice": slice,
    "fraction": lambda top, bottom: __import__("fractions").Fraction(top, bottom),
    "decimal": lambda text: __import__("decimal").Decimal(text),
}
