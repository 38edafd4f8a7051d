"""The three files that are a run's standard streams."""

from __future__ import annotations

import contextlib
import os
import sys
import tempfile
from typing import IO


class Streams:
    """Where the system allows they are in memory, so that a full disk loses no output."""

    def __init__(self, resources: contextlib.ExitStack) -> None:
        self.on_disk = False
        self.files = tuple(resources.enter_context(self._new_file()) for _ in range(3))

    def reset(self, data: bytes) -> None:
        """Make `data` the input, and empty the other two."""
        for file in self.files:
            file.seek(0)
            file.truncate()
        while data:  # On a full disk the first write is only short, and the second fails.
            data = data[self.files[0].write(data) :]
        self.files[0].seek(0)

    def size(self, number: int) -> int:
        """How much a stream holds."""
        return os.fstat(self.files[number].fileno()).st_size

    def read(self, number: int, most: int, *, tail: bool = False) -> bytes:
        """The start of a stream, or its end."""
        size = self.size(number)
        self.files[number].seek(max(0, size - most) if tail else 0)
        return self.files[number].read(min(size, most))

    def _new_file(self) -> IO[bytes]:
        if sys.platform == "linux":
            with contextlib.suppress(AttributeError, OSError):  # Not every build of Python has it.
                return os.fdopen(os.memfd_create("stream"), "r+b", buffering=0)
        self.on_disk = True
        return tempfile.TemporaryFile(buffering=0)
