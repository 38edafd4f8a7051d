"""What a test holds in place of a submission's classes and objects.

Each of its classes gets a real class here, so that `isinstance` and `except` work. Only names
come from the sandbox: every method is a forwarder from this file.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, NoReturn, Protocol

from .._run.host.values import LIBRARY_CLASSES, SPECIAL_METHODS, VALUE_TYPES

_FORWARDED_DUNDERS = {
    *("__dict__", "__doc__", "__name__", "__qualname__", "__annotations__", "__defaults__"),
    *("__init__", "__members__", "__match_args__", "__slots__", "__abstractmethods__"),
}
_KEPT_BY_ERRORS = ("args", "with_traceback", "add_note")
_ERROR_TEXT = "__text__"


class Link(Protocol):
    """The way to the real objects."""

    def request(self, *request: object) -> Any: ...
    def compare(self, name: str, value: object, other: object) -> Any: ...
    def describe(self, value: object) -> str: ...
    def refuse(self, what: str) -> NoReturn: ...


def _link(value: object) -> Link:
    link: Link = (value if issubclass(type(value), type) else type(value)).__link__  # type: ignore[attr-defined]
    return link


def _is_forwarded(name: str) -> bool:
    return not (name.startswith("__") and name.endswith("__")) or name in _FORWARDED_DUNDERS


def _forwarder(name: str) -> Callable[..., Any]:
    def forward(self: object, /, *args: object, **keywords: object) -> Any:
        __tracebackhide__ = True
        if name == "__call__":
            return _link(self).request("call", self, args, tuple(keywords.items()))
        if name in ("__eq__", "__ne__"):
            return _link(self).compare(name, self, *args)
        if name == "__repr__":
            return _link(self).describe(self)
        if name == "__exit__":  # A traceback can't cross, nor can an error of the test's own.
            args = (*args[:2], None) if isinstance(args[1], StandIn) else (None, None, None)
        return _link(self).request("special", name, self, *args)

    return forward


class _Attributes:
    def __setattr__(self, name: str, value: object) -> None:
        __tracebackhide__ = True
        if issubclass(type(self), BaseException) and name.startswith("__"):
            BaseException.__setattr__(self, name, value)
        else:
            _link(self).request("set", self, name, value)

    def __delattr__(self, name: str) -> None:
        _link(self).request("delete", self, name)

    def __dir__(self) -> list[str]:
        return list(_link(self).request("dir", self))


class StandInClass(_Attributes, type):
    """The type of a submission's classes."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> StandInClass:
        theirs = next(base for base in bases if isinstance(base, StandInClass))
        _link(theirs).refuse(f"the test's subclass of {theirs.__name__}")

    def __getattr__(cls, name: str) -> Any:
        __tracebackhide__ = True
        if not _is_forwarded(name):
            raise AttributeError(name)
        return _link(cls).request("get", cls, name)

    def __bool__(cls) -> bool:
        return True

    __call__ = _forwarder("__call__")
    # An enum's class is a collection.
    __iter__, __len__ = _forwarder("__iter__"), _forwarder("__len__")
    __getitem__, __contains__ = _forwarder("__getitem__"), _forwarder("__contains__")


class StandIn(_Attributes):
    """One of a submission's objects."""

    def __getattribute__(self, name: str) -> Any:
        __tracebackhide__ = True
        is_error = issubclass(type(self), BaseException)
        if _is_forwarded(name) and not (is_error and (name in _KEPT_BY_ERRORS or name[:2] == "__")):
            return _link(self).request("get", self, name)
        return object.__getattribute__(self, name)

    def __copy__(self) -> Any:
        return _link(self).request("copy", "copy", self)

    def __deepcopy__(self, memo: object) -> Any:
        return _link(self).request("copy", "deepcopy", self)

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        _link(self).refuse(f"a pickle of a {type(self).__name__}")


def new_class(
    link: Link,
    name: str,
    doc: str | None,
    bases: list[type],
    specials: list[str],
    fields: list[str] | None,
    is_like: str | None,
) -> type:
    """The stand-in for a class that defines these `specials`, and maybe a dataclass's `fields`."""
    namespace: dict[str, Any] = {"__link__": link, "__doc__": doc, "__module__": "submission"}
    namespace |= {each: _forwarder(each) for each in SPECIAL_METHODS.intersection(specials)}
    # These come before those of a built-in base, such as tuple.
    for each in ("__getattribute__", "__setattr__", "__delattr__"):
        namespace[each] = getattr(StandIn, each)
    if any(issubclass(base, BaseException) for base in bases):
        namespace["__str__"] = lambda error: vars(error)[_ERROR_TEXT]
    if fields is not None:
        plain = dataclasses.make_dataclass("Fields", fields, init=False, repr=False, eq=False)
        for each in ("__dataclass_fields__", "__dataclass_params__"):
            namespace[each] = getattr(plain, each)
    if is_like in LIBRARY_CLASSES:
        real = resolve_name(":".join(is_like.rsplit(".", 1)))
        if not issubclass(real, BaseException):  # So a Counter is an instance of dict.
            namespace["__class__"] = property(lambda _: real)
        elif not any(issubclass(base, real) for base in bases):
            bases = [real, *bases]
    own = (*(base for base in bases if base is not object), StandIn)
    return type.__new__(StandInClass, name, own, namespace)


def new_object(kind: type, *value: object) -> object:
    """An instance, with the `value` that it has as a tuple, a number or a string."""
    if not isinstance(kind, StandInClass) and kind is not object:
        raise TypeError(f"{kind} is no stand-in")
    base: Any = next((base for base in VALUE_TYPES if issubclass(kind, base)), object)
    return base.__new__(kind, *value)


def new_error(kind: Any, args: tuple[object, ...], text: str) -> BaseException:
    """An exception of a built-in class, or of a stand-in that derives from one."""
    base = next(base for base in kind.__mro__ if base.__module__ == "builtins")
    if not issubclass(base, BaseException):
        raise TypeError(f"{kind} is no exception")
    if kind is base:
        error: BaseException = kind(*args)
    else:
        error = base.__new__(kind, *args)
        BaseException.__setattr__(error, "args", args)
        vars(error)[_ERROR_TEXT] = str(text)
    return error
