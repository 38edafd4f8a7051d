"""The folder of attempts: a zip of each one's files, and its reports. Nothing is rewritten."""

from __future__ import annotations

import contextlib
import io
import json
import math
import zipfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

import cattrs

from fritillus import RuleError
from fritillus._files import patiently, write_whole
from fritillus._text import printable

from .._core.feedback import remark
from .._core.report import Report
from .._intake.files import File
from .fingerprints import digest
from .records import CONVERTER, Record, Result, StoredAttempt, encode

ATTEMPTS = "attempts"
_LABEL = ".attempt.json"


@dataclass(frozen=True)
class _Label:
    """What a zip says of itself, from which a damaged record is rebuilt."""

    owner: Record
    attempt: StoredAttempt
    names: tuple[str, ...]


class AttemptFolder:
    """Each file is named after its content, so a damaged one is known and a new one harms none."""

    def __init__(self, results: Path) -> None:
        self._path = results / ATTEMPTS
        # A class's reports are large, so only the last one read is kept for each student.
        self._read: dict[str, tuple[str, Report]] = {}
        self._released: dict[Path, bytes] = {}

    def add_files(self, record: Record, attempt: StoredAttempt, files: list[File]) -> StoredAttempt:
        """Store the files, and return the attempt with their zip's name."""
        attempt = replace(attempt, archive=f"{attempt.number}-{attempt.work[:12]}.zip")
        owner = Record(record.key, record.name, record.id, record.stem, record.layout)
        label, content = _Label(owner, attempt, (*(str(f.name) for f in files),)), io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            archive.writestr(zipfile.ZipInfo(_LABEL), encode(label))
            for file in files:
                entry = zipfile.ZipInfo(printable(str(file.name)))
                archive.writestr(entry, file.read(), zipfile.ZIP_DEFLATED)
        self._write(self._file(record, attempt.archive), content.getvalue())
        return attempt

    def set_aside(self, record: Record, attempt: StoredAttempt) -> None:
        """Keep an attempt's zip under a name from which no record is rebuilt."""
        if attempt.archive and (path := self._file(record, attempt.archive)).is_file():
            path.replace(path.with_suffix(".forgotten"))

    def files(self, record: Record, attempt: StoredAttempt) -> list[File]:
        """What was handed in. Raises RuleError if it is not stored."""
        path = self._file(record, attempt.archive)
        if not (attempt.archive and (opened := _opened(path))):
            fault = f"{path} is damaged or missing" if attempt.archive else "no files are stored"
            raise RuleError(attempt.refusal or f"{fault}; give the student's download again")
        return opened[1]

    def has_files(self, record: Record, attempt: StoredAttempt) -> bool:
        """Whether they can be read."""
        return bool(attempt.archive and _opened(self._file(record, attempt.archive)))

    def labels(self, stem: str) -> list[tuple[Record, StoredAttempt]]:
        """Whose each of a student's zips is, and which attempt, in the order of their coming."""
        opened = filter(None, map(_opened, (self._path / stem).glob("*.zip")))
        found = [(label.owner, label.attempt) for label, _ in opened]
        return sorted(found, key=lambda each: each[1].number)

    def add_report(self, record: Record, result: Result, report: Report) -> Result:
        """Store a report, and return the result with its outline."""
        content = encode(report)
        result = replace(
            result,
            report=f"{digest(content)}.json",
            earned=report._earned,
            max_points=math.fsum(rule.max_points for rule in report.rules),
            deducted=tuple(each.points for each in report.deductions),
            held=report.held,
            file=report.file,
            remark=remark(report),
        )
        if result.is_released:  # Opening an old folder writes nothing.
            self._released[self._file(record, result.report)] = content
        else:
            self._write(self._file(record, result.report), content)
        self._read[record.stem] = result.report, report
        return result

    def store_released(self) -> None:
        """Write the reports that an earlier release kept in its records."""
        for path, content in self._released.items():
            self._write(path, content)
        self._released.clear()

    def has_report(self, record: Record, result: Result) -> bool:
        """Whether it is there, and whole."""
        return self._content(record, result) is not None

    def report(self, record: Record, result: Result) -> Report:
        """A stored report. Raises RuleError if it is damaged."""
        if self._read.get(record.stem, ("", None))[0] != result.report:
            if (content := self._content(record, result)) is None:
                path = self._file(record, result.report)
                raise RuleError(f"{path} is damaged or missing; grade again to make it anew")
            self._read[record.stem] = (
                result.report,
                CONVERTER.structure(json.loads(content), Report),
            )
        return self._read[record.stem][1]

    def _content(self, record: Record, result: Result) -> bytes | None:
        path = self._file(record, result.report)
        with contextlib.suppress(FileNotFoundError):
            content = self._released.get(path) or patiently(path.read_bytes)
            return content if f"{digest(content)}.json" == result.report else None
        return None

    def _file(self, record: Record, name: str) -> Path:
        """Anyone may have changed a record, and it must not lead to other files."""
        return self._path / Path(record.stem).name / Path(name).name

    def _write(self, path: Path, content: bytes) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not (path.is_file() and path.read_bytes() == content):
            write_whole(path, content)


def _opened(path: Path) -> tuple[_Label, list[File]] | None:
    faults = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, FileNotFoundError, ValueError)
    try:
        with zipfile.ZipFile(path) as archive:
            first, *contents = map(archive.read, archive.infolist())
        label = CONVERTER.structure(json.loads(first), _Label)
        named = zip(label.names, contents, strict=True)
        return label, [file_in_memory(name, content) for name, content in named]
    except (*faults, cattrs.BaseValidationError):
        return None


def file_in_memory(name: str, content: bytes) -> File:
    """A file to grade, with no place on the disk."""
    return File(PurePosixPath(name), len(content), lambda: content, name)
