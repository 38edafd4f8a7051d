"""A Griffe extension for the API pages. The stubs have the types, and the module the docstrings."""

import inspect
import re
from typing import Any

import griffe

EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)
INTERNAL_TYPE = re.compile(r"\b_[A-Z]|Annotated")
ALIGNED_COLUMNS = re.compile(r"(?:^\w+  +\S.*\n?){2,}", re.MULTILINE)


class Docstrings(griffe.Extension):
    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        # A native class is made by __new__, but the pages take its signature from __init__.
        if "__new__" in cls.members and "__init__" not in cls.members:
            cls.set_member("__init__", cls.members["__new__"])
        # A stub has only the overloads of such a method.
        for name, overloads in cls.overloads.items():
            if overloads and name not in cls.members:
                cls.set_member(name, overloads[-1])

    def on_object(self, *, obj: griffe.Object, loader: griffe.GriffeLoader, **_: Any) -> None:
        if obj.path.startswith("fritillus._native.") and not obj.name.startswith("_"):
            native = _native(obj.path)
            if (callable(native) or inspect.isdatadescriptor(native)) and native.__doc__:
                obj.docstring = griffe.Docstring(native.__doc__, parent=obj)
        if isinstance(obj, griffe.Function):
            obj.parameters = griffe.Parameters(*(p for p in obj.parameters if p.name[0] != "_"))
        if isinstance(obj, griffe.Function | griffe.Attribute):
            for typed in getattr(obj, "parameters", [obj]):
                if INTERNAL_TYPE.search(str(typed.annotation)):
                    typed.annotation = None
        if obj.docstring:
            text = EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)
            obj.docstring.value = ALIGNED_COLUMNS.sub(r"```text\n\g<0>```\n", text)


def _native(path: str) -> object:
    found = griffe.dynamic_import("fritillus._native")
    for name in path.split(".")[2:]:
        found = getattr(found, name, None)
    return found
