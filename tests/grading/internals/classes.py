"""Private names for tests of downloads, results folders and competitions."""

from pathlib import Path

import fritillus.grading
from fritillus import _files
from fritillus._decoding import source_text
from fritillus.grading import Assignment, _classroom
from fritillus.grading._classroom import grade_class, try_mend
from fritillus.grading._competition.pairings import in_rounds, missing_link, pairings
from fritillus.grading._downloads.roster import distinct_names, read_roster
from fritillus.grading._gradebook import look_alikes
from fritillus.grading._gradebook.fingerprints import of_assignment as fingerprint_of
from fritillus.grading._gradebook.marking import Marking
from fritillus.grading._intake.files import File, folder_files
from fritillus.grading._intake.programs import find_programs
from fritillus.grading._review.server import serving
from fritillus.grading._teacher_tests import BrokenTests

__all__ = [
    "File",
    "Marking",
    "distinct_names",
    "fingerprint_of",
    "grade_class",
    "in_rounds",
    "missing_link",
    "pairings",
    "read_roster",
    "serving",
    "try_mend",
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


def believe_programs(monkeypatch):
    """Has a class's run give each program the percentage that its text starts with."""

    def grade_code(assignment, sources, student, *_, **__):
        word = sources.text.split()[0]
        if word == "broken-tests":
            raise BrokenTests("test_own.py has a slip")
        share = float(word) / 100
        rule = fritillus.grading.RuleScore("all", "", share == 1, assignment.points, share)
        held = ("It is low.",) * (100 * share < assignment.hold_below)
        facts = {"file": str(sources.main), "held": held}
        return fritillus.grading.Report(student, "", "Python", "limits", (rule,), **facts)

    monkeypatch.setattr(_classroom, "grade_code", grade_code)
    monkeypatch.setattr(_classroom, "choose_sandbox", lambda _: None)


def without_waiting_for_held_files(monkeypatch):
    monkeypatch.setattr(_files, "_PAUSES", ())
