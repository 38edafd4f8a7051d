"""Lets `multiprocessing` work without /dev/shm, where one run could leave a note for another.

Its locks go in unnamed shared memory instead. Only a fork shares that, so every start method forks.
"""

from __future__ import annotations

import ctypes
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

_MODULE = "multiprocessing.context"
_memory: list[object] = []


def install() -> None:
    """Costs nothing until a program imports `multiprocessing`."""
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == _MODULE else None
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
        return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        contexts = module._concrete_contexts
        contexts.update(dict.fromkeys(contexts, contexts["fork"]))
        module._default_context._default_context = contexts["fork"]
        _replace_locks(__import__("_multiprocessing"))


def _replace_locks(native: Any) -> None:
    import mmap

    class SemLock(native.SemLock):  # type: ignore[misc]
        def __new__(cls, kind: int, value: int, most: int, *_: object) -> Any:
            _memory.append(shared := mmap.mmap(-1, mmap.PAGESIZE))
            place = ctypes.addressof(ctypes.c_char.from_buffer(shared))
            ctypes.CDLL(None).sem_init(ctypes.c_void_p(place), 1, value)
            # Kept for good, since its end would close a named semaphore, which this isn't.
            lock = cls._rebuild(place, kind, most, None)
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(lock))
            return lock

    native.SemLock = SemLock
