"""The two things that can be run: source files, or a command with the files that it names."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath


@dataclass(frozen=True)
class Sources:
    """A program's text. `helpers` are the other files to compile with `main`.

    `data` has the files that it may load in a session, such as a model's weights. `unread` names
    the files that came with it and may hold a program that we can't run.
    """

    language: str
    main: PurePosixPath
    helpers: tuple[PurePosixPath, ...]
    files: dict[PurePosixPath, str]
    function: str | None = None
    data: dict[PurePosixPath, bytes] = field(default_factory=dict)
    unread: tuple[PurePosixPath, ...] = ()

    @property
    def text(self) -> str:
        """Its own code and any headers, for searching. Other programs may have come with it."""
        headers = (name for name in self.files if name.suffix.lower().startswith(".h"))
        return "\n".join(self.files[name] for name in (self.main, *self.helpers, *headers))


@dataclass(frozen=True)
class Command:
    """A command line. A word that is a relative path stands for one of `files`, or their folder.

    `tools` are the installed programs and files that it needs to see.
    """

    words: tuple[str | PurePosixPath, ...]
    files: dict[PurePosixPath, bytes]
    tools: tuple[Path, ...]
