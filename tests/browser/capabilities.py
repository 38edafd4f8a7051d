"""A pytest plugin for Pyodide, which skips a test at the point where it needs what isn't there.

That is a thread, a process, or a library that has no wheel for Pyodide. The package itself must
need none of them, so only a test's own request for one is a skip.
"""

import concurrent.futures
import subprocess
import sys
import threading
import traceback
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

import pytest

import fritillus

LIBRARIES = {"PIL", "dask", "matplotlib", "nbclient", "nbformat", "pandas", "playwright", "scipy"}
ABSENT = {name for name in LIBRARIES if find_spec(name) is None} | {"tests.grading"}
TESTS, PACKAGE = str(Path(__file__).parents[1]), str(Path(fritillus.__file__).parent)


def is_absent(module):
    return any(f"{module}.".startswith(f"{name}.") for name in ABSENT)


class Absent(ModuleType):
    """Stands for a library or anything in it, so that a file's other tests can still run."""

    __path__ = ()

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __bool__(self):
        return False

    def __call__(self, *_, **__):
        pytest.skip(f"needs {self.__name__}", allow_module_level=True)


class AbsentImporter:
    def find_spec(self, name, *_):
        return ModuleSpec(name, self) if is_absent(name) else None

    def create_module(self, spec):
        return Absent(spec.name)

    def exec_module(self, module):
        pass


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    """Only the tests' own imports get the stand-ins."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "meta_path", [AbsentImporter(), *sys.meta_path])
        report = yield
    for name in list(filter(is_absent, sys.modules)):
        del sys.modules[name]
    return report


def skipping(start, need):
    def start_or_skip(*arguments, **options):
        files = [frame.filename for frame in traceback.extract_stack()[:-1]]
        if [file for file in files if file.startswith((TESTS, PACKAGE))][-1].startswith(TESTS):
            pytest.skip(f"needs {need}")
        return start(*arguments, **options)

    return start_or_skip


def pytest_configure():
    for kind, method, need in [
        (threading.Thread, "start", "threads"),
        (concurrent.futures.ThreadPoolExecutor, "__init__", "threads"),
        (concurrent.futures.ProcessPoolExecutor, "__init__", "processes"),
        (subprocess.Popen, "__init__", "processes"),
    ]:
        setattr(kind, method, skipping(getattr(kind, method), need))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except ModuleNotFoundError as error:
        if error.name in ABSENT:
            pytest.skip(f"needs {error.name}")
        raise
    except OSError as error:
        if str(error).startswith("Grading runs other programs"):
            pytest.skip("needs the grader")
        raise


pytest_runtest_setup = pytest_runtest_call
