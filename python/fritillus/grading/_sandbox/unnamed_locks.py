"""Lets `multiprocessing` work without /dev/shm, where one run could leave a note for another.

A copy of this file has that name on a run's PYTHONPATH, for any version of Python. It loads the
real package, and puts its locks in unnamed shared memory. Only a fork shares that, so every start
method forks.
"""

from __future__ import annotations

import ctypes
import mmap
import os
import sys
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from typing import Any

SHADOWED = "multiprocessing"


def _load_the_real_package() -> Any:
    spec = PathFinder.find_spec(SHADOWED, [os.path.dirname(os.__file__)])  # noqa: PTH120
    assert spec
    assert spec.loader
    package = sys.modules[SHADOWED] = module_from_spec(spec)
    spec.loader.exec_module(package)
    return package


def _always_fork(context: Any) -> None:
    methods = context._concrete_contexts
    methods.update(dict.fromkeys(methods, methods["fork"]))
    context._default_context._default_context = methods["fork"]


def _replace_locks(native: Any) -> None:
    class SemLock(native.SemLock):  # type: ignore[misc]
        def __new__(cls, kind: int, value: int, most: int, *_: object) -> Any:
            shared = mmap.mmap(-1, mmap.PAGESIZE)
            place = ctypes.addressof(ctypes.c_char.from_buffer(shared))
            ctypes.CDLL(None).sem_init(ctypes.c_void_p(place), 1, value)
            lock = cls._rebuild(place, kind, most, None)
            # Both are kept for good: the lock's end would close it as a named semaphore.
            ctypes.pythonapi.Py_IncRef(ctypes.py_object((lock, shared)))
            return lock

    native.SemLock = SemLock


if __name__ == SHADOWED:
    _always_fork(_load_the_real_package().context)
    _replace_locks(import_module("_multiprocessing"))
