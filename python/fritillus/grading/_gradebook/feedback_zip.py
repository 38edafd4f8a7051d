"""The students' pages in one zip, named so that the course system hands each to its student."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath

from fritillus._text import listed, printable

from .class_report import ClassReport
from .grade_sheets import import_format
from .standings import Standings
from .worksheet import matches_of

FILE_NAME = "feedback.zip"


def feedback_zip(
    standings: Standings, grades: ClassReport, page: Callable[[str], str]
) -> tuple[bytes, list[str]]:
    """The zip of each `page` whose grade is released, and a note on any that will be skipped."""
    released = [report.student for report in grades if not report.held]
    files = {file: name for file, name in _addressed(standings, grades) if name in released}
    addressed = set(files.values())
    others = [name for name in released if name not in addressed]
    plain = grades._page_names
    files |= {PurePosixPath(plain[name]).name: name for name in others}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for file, name in files.items():
            archive.writestr(zipfile.ZipInfo(printable(file)), page(name), zipfile.ZIP_DEFLATED)
    system = (import_format(grades) or "").title()
    note = (
        f"{system} can't hand back these pages of {FILE_NAME}, so send them: {listed(others, 40)}."
    )
    return content.getvalue(), [note] if system and others else []


def _addressed(standings: Standings, grades: ClassReport) -> Iterator[tuple[str, str]]:
    """Each name that a system takes for a student's, with that student."""
    if import_format(grades) == "canvas":
        # Canvas knows only the uploads of the latest attempt.
        for each in standings.by_key.values():
            if prefixes := [attempt.prefix for attempt in each.record.attempts if attempt.prefix]:
                yield f"{prefixes[-1]}feedback.html", each.name
    elif import_format(grades) == "moodle":
        people = [(s.name, s.id, name) for name, s in grades._students.items() if s.id]
        if grades._worksheet:
            people = [(row.name, row.id, name) for row, name in matches_of(grades).owners.items()]
        for person, number, name in people:
            # Moodle splits the folder's name at underscores.
            person = re.sub(r"[_/\\]", " ", person).lstrip(".~") or "Participant"
            yield f"{person}_{number}_assignsubmission_file_/feedback.html", name
