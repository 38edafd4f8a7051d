"""Private names for tests of downloads, results folders and competitions."""

from pathlib import Path

import fritillus.grading
from fritillus import _files
from fritillus._decoding import source_text
from fritillus.grading import Assignment, _classroom
from fritillus.grading._competition.pairings import in_rounds, missing_link, pairings
from fritillus.grading._downloads.roster import distinct_names, read_roster
from fritillus.grading._gradebook import look_alikes
from fritillus.grading._gradebook.fingerprints import of_assignment as fingerprint_of
from fritillus.grading._intake.files import File, folder_files
from fritillus.grading._intake.programs import find_programs

__all__ = [
    "File",
    "distinct_names",
    "fingerprint_of",
    "in_rounds",
    "missing_link",
    "pairings",
    "read_roster",
]

_GRADING = Path(fritillus.grading.__file__).parent
DRAFTS = _files.DRAFTS
LIKENESSES_FILE = _GRADING / "_gradebook/shipped.json"


def likeness(path, problem):
    """The digest that look-alikes share."""
    return look_alikes.likeness(
        find_programs(folder_files(path), source_text, problem, None)[0], Assignment(problem)
    )


def note_who_is_graded(monkeypatch, names):
    """Adds to `names` each student whose work a class's run opens."""
    grade_student = _classroom.grade_student

    def noted(assignment, task, *others):
        names.append(task.record.name)
        return grade_student(assignment, task, *others)

    monkeypatch.setattr(_classroom, "grade_student", noted)


def without_waiting_for_held_files(monkeypatch):
    monkeypatch.setattr(_files, "_PAUSES", ())
