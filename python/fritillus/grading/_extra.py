"""Says what to install when a package of the `grading` extra is missing."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from fritillus._extras import needs_processes

_PACKAGES = (
    "dateutil",
    "filelock",
    "flask",
    "jinja2",
    "mistletoe",
    "psutil",
    "pygments",
    "pytest",
    "waitress",
    "yaml",
)


@contextmanager
def needing_the_extra(failure: type[Exception] = ModuleNotFoundError) -> Iterator[None]:
    """Raise `failure` with advice if the block can't import one of the extra's packages."""
    needs_processes("Grading")
    try:
        yield
    except ModuleNotFoundError as error:
        package = error.name or getattr(error.__cause__, "name", None)
        if package not in _PACKAGES:
            raise
        advice = f"grading needs {package}: install Fritillus with its extra, fritillus[grading]"
        raise failure(advice) from error
