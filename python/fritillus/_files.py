"""Writing files whole or not at all."""

from __future__ import annotations

import os
import shutil
import uuid
from pathlib import Path


def write_whole(path: str | os.PathLike[str], data: str | bytes) -> None:
    """Replace `path` in one step, so a failure leaves what was there. Text is saved as UTF-8."""
    content = data.encode() if isinstance(data, str) else data
    if Path(path).exists() and not Path(path).is_file():
        # A pipe or a device has nothing to lose, and must not be replaced by a file.
        Path(path).write_bytes(content)
        return
    target = Path(path).resolve()
    draft = target.with_name(f".fritillus-{uuid.uuid4().hex}.part")
    try:
        try:
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        # Name the user's file, not the draft.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
