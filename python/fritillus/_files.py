"""Writing files whole or not at all."""

from __future__ import annotations

import contextlib
import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

DRAFTS = ".fritillus-*.part"
_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5)
_T = TypeVar("_T")


def write_whole(path: str | os.PathLike[str], data: str | bytes) -> None:
    """Replace `path` in one step, so a failure leaves what was there. Text is saved as UTF-8."""
    content = data.encode() if isinstance(data, str) else data
    if Path(path).exists() and not Path(path).is_file():
        # A pipe or a device has nothing to lose, and must not be replaced by a file.
        Path(path).write_bytes(content)
        return
    with drafted(path, content) as put_in_place:
        put_in_place()


@contextlib.contextmanager
def drafted(path: str | os.PathLike[str], content: bytes) -> Iterator[Callable[[], None]]:
    """Write `content` beside `path`, and give a function that puts it there in one step.

    Drafting several files before placing any means that a full disk changes none of them.
    """
    target = Path(path).resolve()
    draft = target.with_name(DRAFTS.replace("*", uuid.uuid4().hex))

    def put_in_place() -> None:
        with _naming(path):
            patiently(lambda: draft.replace(target))

    try:
        with _naming(path):
            draft.write_bytes(content)
            # Windows' only mode is read-only, with which a draft could never be removed.
            if os.name == "posix" and target.exists():
                shutil.copymode(target, draft)
        yield put_in_place
    finally:
        with contextlib.suppress(OSError):
            patiently(draft.unlink)


def patiently(action: Callable[[], _T]) -> _T:
    """Try for about a second. On Windows a virus scanner holds each new file for a moment."""
    for pause in _PAUSES:
        with contextlib.suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


@contextlib.contextmanager
def _naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """An error names the user's file, not the draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
