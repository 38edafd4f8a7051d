"""A session's server that does to a submission's objects whatever a test asks."""

from __future__ import annotations

import operator
import os
import sys

from .hosting import traceback_text
from .values import BUILT_IN, LIBRARY_CLASSES, SPECIAL_METHODS, VALUE_TYPES, End

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

RETURNED, RAISED, TOO_DEEP = "returned", "raised", "too deep"
OWN_OBJECT = "the function returned an object of its own class "
_ACTIONS: dict[str, Any] = {
    "module": lambda: sys.modules["submission"],
    "get": getattr,
    "set": setattr,
    "delete": delattr,
    "dir": dir,
    "call": lambda function, args, keywords: function(*args, **dict(keywords)),
    "call by name": lambda *request: _call_by_name(*request),
    "special": lambda name, value, *args: getattr(type(value), name)(value, *args),
    "__eq__": operator.eq,
    "__ne__": operator.ne,
    "copy": lambda name, value: getattr(__import__("copy"), name)(value),
}


def start(load: Callable[[], dict[str, Any]]) -> Callable[[bytes], bytes]:
    """Load the submission, and return what answers each request."""
    load()
    return _StudentsEnd(1).answer


class _StudentsEnd(End):
    _in_step = True

    def answer(self, message: bytes) -> bytes:
        reply = self._outcome(message)
        try:
            return self.write(reply, in_step=self._in_step)
        except RecursionError:
            return self.write((TOO_DEEP,), in_step=False)

    def _outcome(self, message: bytes) -> tuple[Any, ...]:
        try:
            self._in_step, action, *arguments = self.read(message)
            return RETURNED, _ACTIONS[action](*arguments)
        except BaseException as error:
            return RAISED, error, traceback_text(error)

    def define(self, value: Any) -> list[Any]:
        kind = type(value)
        if issubclass(kind, type):
            return self._define_class(value)
        if issubclass(kind, BaseException):
            return ["error", self._class(kind), self.encode(value.args), _text_of(value)]
        for base in VALUE_TYPES:
            if issubclass(kind, base):
                # `str()` of an enum's member is its name, and not its value.
                plain = str.__str__(value) if base is str else base(value)
                return ["value", self._class(kind), self.encode(plain)]
        return ["object", self._class(kind)]

    def _define_class(self, kind: type) -> list[Any]:
        fields = None
        if hasattr(kind, "__dataclass_fields__"):
            fields = [field.name for field in sys.modules["dataclasses"].fields(kind)]
        names = (f"{base.__module__}.{base.__name__}" for base in kind.__mro__)
        return [
            "class",
            kind.__name__,
            kind.__doc__ if isinstance(kind.__doc__, str) else None,
            [self._class(base) for base in kind.__bases__],
            sorted(SPECIAL_METHODS.intersection(vars(kind))),
            fields,
            next((name for name in names if name in LIBRARY_CLASSES), None),
        ]

    def _class(self, kind: type) -> Any:
        """The built-in class itself, if a stand-in can derive from it."""
        is_base = kind is object or kind in VALUE_TYPES or issubclass(kind, BaseException)
        if is_base and BUILT_IN.get(kind.__name__) is kind:
            return self.encode(kind)
        return self.refer_to(kind)

    def stand_in(self, definition: list[Any]) -> Any:
        import collections
        import dataclasses

        tag, *parts = definition
        if tag == "named tuple class":
            return collections.namedtuple(parts[0], parts[1], rename=True)
        if tag == "dataclass":
            return dataclasses.make_dataclass(parts[0], parts[1], frozen=parts[2], order=parts[3])
        if tag == "array":
            return __import__("numpy").array(self.decode(parts[0]), parts[1]).reshape(parts[2])
        kind, content = map(self.decode, parts)
        if tag == "named tuple":
            return kind(*content)
        record = object.__new__(kind)
        if isinstance(content, dict):  # It is shared, so the test sees each change of a field.
            object.__setattr__(record, "__dict__", content)
        else:
            vars(record).update(content)
        return record


def _call_by_name(name: str, args: Any, keywords: Any) -> tuple[str | None, object]:
    """None and a result that outlasts the session, or an error's classes and its text.

    Those are the nearest built-in class and, if it has one, the name of the module's own.
    """
    os.dup2(2, 1)  # Lines for debugging don't count toward the output limit.
    module = sys.modules["submission"]
    if not callable(function := getattr(module, name, None)):
        file = os.path.basename(module.__file__ or "")  # noqa: PTH119 - pathlib is slow to import
        sys.exit(f"{file} defines no function named {name}")
    try:
        result = function(*args, **dict(keywords))
    except SystemExit:
        sys.exit(f"{name}() ended the program instead of returning")
    except Exception as error:
        kind = next(base for base in type(error).__mro__ if base.__module__ == "builtins")
        own = type(error).__name__
        names = f"{kind.__name__} {own * (vars(module).get(own) is type(error))}"
        return names, f"{_text_of(error)}\n{traceback_text(error)}"
    return None, _plain(result)


def _plain(value: object) -> object:
    """The value in built-in types alone."""
    if value is None or type(value) in (bool, int, float, str, bytes):
        return value
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    for container in (list, tuple, set, frozenset):
        if isinstance(value, container):
            return container(_plain(item) for item in value)
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if type(value).__module__ == "submission":
        sys.exit(f"{OWN_OBJECT}{type(value).__name__}")
    sys.exit(
        f"the function returned a value of type {type(value).__name__}; only numbers, strings, "
        "bytes, None, and lists, tuples, sets and dicts of them can be checked"
    )


def _text_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""
