"""A folder that we write, and in which people also open, edit and add files."""

from __future__ import annotations

import contextlib
import functools
import itertools
import logging
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path

from fritillus import RuleError
from fritillus._files import DRAFTS, drafted, patiently

INDEX = "index.html"
PAGES = "reports"
# The files that say whose a folder is.
COVER, COMPETITION = "records/class.json", "competition.json"
_LOG = logging.getLogger("fritillus")
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


class FolderInUse(RuleError):
    """Another run holds the folder."""


def is_our_page(path: Path) -> bool:
    """Every release has ended the class's and the students' pages with these words."""
    return b"Graded by Fritillus" in path.read_bytes()


class OutputFolder:
    """Every command writes its folder through this. `tell` is given what the user should know."""

    def __init__(self, path: Path, tell: Callable[[str], object] = _LOG.warning) -> None:
        self.path, self._tell = path, tell
        self.in_use: set[str] = set()

    @contextlib.contextmanager
    def locked(self, name: str = ".lock", seconds: float = 0.5) -> Iterator[None]:
        """Keep other runs out. The system lets go of the lock however this process ends."""
        import filelock

        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            lock = filelock.FileLock(self.path / name).acquire(timeout=seconds)
        except filelock.Timeout:
            message = f"another grader is writing to {self.path}; wait until it ends"
            raise FolderInUse(message) from None
        with lock:
            yield

    def write(
        self, files: Mapping[str, str | bytes], outdated: Collection[str] = (), *, last: bool = True
    ) -> dict[str, Path]:
        """Put the files in place in their order, remove the `outdated`, and say where each went.

        A full disk changes nothing. Windows can't replace a file that a program has open: a CSV
        file then goes beside it, and a page is left as it is. With `last`, such files are tried
        again, and the user is told.
        """
        contents = {n: c.encode() if isinstance(c, str) else c for n, c in files.items()}
        placed, stale = {name: self.path / name for name in files}, set(outdated) - set(files)
        for folder in {path.parent for path in placed.values()}:
            folder.mkdir(parents=True, exist_ok=True)
        if last:
            self.in_use.clear()
        with contextlib.ExitStack() as drafts:
            changed = {
                name: drafts.enter_context(drafted(placed[name], content))
                for name, content in contents.items()
                if not self._holds(name, content)
            }
            # Where case is ignored, a file of another case is the same file.
            spellings = {name.casefold() for name in files}
            self._remove(renamed := {name for name in stale if name.casefold() in spellings})
            for name, put_in_place in changed.items():
                if self._replaced(name, put_in_place):
                    continue
                note = f"{placed[name]} is out of date: close it, and run this again."
                if name.endswith(".csv"):
                    stale.discard(beside := self._write_beside(name, contents[name], stale))
                    placed[name] = self.path / beside
                    note = (
                        f"{name} is open in another program, so it is out of date. "
                        f"The new one is {placed[name]}."
                    )
                if last:
                    self._tell(note)
        self._remove(stale - renamed)
        return placed

    def free_name(self, name: str, word: str, content: bytes) -> str:
        """`grades.kept.csv` for the word `kept`, or the next such name that loses nothing."""
        return next(other for other in _names_beside(name, word) if self._is_free(other, content))

    def remove_drafts(self, *folders: str) -> None:
        """Clear up after a run that was killed. No other may be writing."""
        for folder in folders:
            for draft in self.path.glob(f"{folder}/{DRAFTS}".lstrip("/")):
                patiently(draft.unlink)

    def _replaced(self, name: str, change: Callable[[], None]) -> bool:
        """Whether it worked. A file that stayed in use for a second isn't waited for again."""
        path = self.path / name
        try:
            if name not in self.in_use:
                if path.exists():  # What can't be read may hold edits.
                    patiently(lambda: path.open("rb").close())
                change()
        except PermissionError:
            if path.suffix not in (".csv", ".html", ".zip") or not path.is_file():
                raise
            self.in_use.add(name)
        return name not in self.in_use

    def _write_beside(self, name: str, content: bytes, ours: Collection[str]) -> str:
        for other in _names_beside(name, "new"):
            if self._holds(other, content):
                break
            if other in ours or self._is_free(other, content):
                with drafted(self.path / other, content) as put_in_place:
                    if self._replaced(other, put_in_place):
                        break
        return other

    def _remove(self, names: Collection[str]) -> None:
        for name in names:
            remove = functools.partial((self.path / name).unlink, missing_ok=True)
            if not self._replaced(name, functools.partial(patiently, remove)):
                self._tell(f"{self.path / name} is out of date: close it, and run this again.")

    def _holds(self, name: str, content: bytes) -> bool:
        try:
            return (self.path / name).read_bytes() == content
        except OSError:
            return False

    def _is_free(self, name: str, content: bytes) -> bool:
        return not (self.path / name).exists() or self._holds(name, content)


def page_names(students: Sequence[str]) -> dict[str, str]:
    """A different, harmless file name for each student, even where case is ignored."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for student in sorted(students):
        stem = file_stem(student)
        name, copies = stem, 1
        while name.casefold() in taken or _RESERVED_ON_WINDOWS.fullmatch(name):
            copies += 1
            name = f"{stem}_{copies}"
        taken.add(name.casefold())
        names[student] = f"{PAGES}/{name}.html"
    return names


def file_stem(student: str) -> str:
    """What is safe of a student's name in a file's."""
    return re.sub(r"[^\w-]+", "_", student).strip("_-")[:60] or "student"


def _names_beside(name: str, word: str) -> Iterator[str]:
    numbers = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    return (f"{Path(name).stem}.{word}{number}{Path(name).suffix}" for number in numbers)
