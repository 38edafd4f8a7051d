"""A class's records in memory: whom a download brings, who needs grading, and with what result."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fritillus import RuleError
from fritillus._text import listed

from .._core.report import Report
from .._downloads.layouts import LAYOUTS, SYSTEMS
from .._downloads.names import name_words
from .._downloads.roster import Roster, Student
from . import fingerprints
from .overrides import Override, assign
from .records import Cover, Record

_STOPPED = "grading was stopped before this submission was finished"


class Outcome(NamedTuple):
    """A report, or the `trouble` that prevented one, which `is_fault` if it isn't the student's."""

    report: Report | None = None
    likeness: str = ""
    trouble: str = ""
    is_fault: bool = False
    had_choice: bool = False


class Task(NamedTuple):
    """A submission to grade, and the record that it will have."""

    student: Student
    record: Record


@dataclass
class Book:
    """The records by students' keys. `notes` tell the teacher what this run did."""

    cover: Cover
    records: dict[str, Record] = field(default_factory=dict)
    overrides: list[Override] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _given: set[str] = field(default_factory=set)

    @property
    def students(self) -> dict[str, Student]:
        """Everyone, by key."""
        return {key: record.student for key, record in self.records.items()}

    @property
    def source(self) -> str:
        """The system that the class's IDs belong to, or else its layout."""
        found = {key.partition(":")[0] for key in self.records}
        found |= {record.layout for record in self.records.values()}
        return next((name for name in (*SYSTEMS, "drive") if name in found), "plain")

    def admit(self, roster: Roster, download: str, *, diagnose: bool, fresh: bool) -> list[Task]:
        """Add a download's students, and return those whose records don't hold for it."""
        self._forget_misread(roster, download)
        if roster.layout in SYSTEMS and self.source in SYSTEMS and roster.layout != self.source:
            if not fresh:
                raise RuleError(
                    f"this is {LAYOUTS[roster.layout]}, and the results so far are of "
                    f"{LAYOUTS[self.source]}; choose another folder for its results"
                )
            self.drop_others()
        arrivals = [self._arrival(key, roster, download) for key in roster.students]
        self._given = {task.record.key for task in arrivals}
        students = {**self.students, **{task.record.key: task.record.student for task in arrivals}}
        overrides, _ = assign(self.overrides, students)
        tasks = []
        for student, record in arrivals:
            chosen = overrides.get(record.key, Override()).file
            record = replace(record, chosen_file=chosen, diagnosed=diagnose)
            if fresh or self._is_due(record):
                tasks.append(Task(student, record))
                waiting = self.records.get(record.key, record)
                self.records[record.key] = replace(waiting, trouble=_STOPPED)
        return tasks

    def enter(self, task: Task, outcome: Outcome) -> None:
        """Keep a task's outcome."""
        new, old = task.record, self.records[task.record.key]
        same_work = new.fingerprint.files in ("", old.fingerprint.files)
        if outcome.is_fault and old.report and same_work:
            self.records[new.key] = replace(old, trouble=outcome.trouble)
            return
        replaced = {*old.replaced, old.fingerprint.files} - {"", new.fingerprint.files}
        earlier_points = old.report.points if old.report else old.earlier_points
        self.records[new.key] = replace(
            new,
            report=outcome.report,
            likeness=outcome.likeness,
            had_choice=outcome.had_choice,
            trouble=outcome.trouble,
            replaced=tuple(sorted(replaced)),
            earlier_points=None if outcome.report else earlier_points,
        )

    def drop_others(self) -> None:
        """Forget whoever wasn't in the download."""
        others = [self.records.pop(key).name for key in sorted(set(self.records) - self._given)]
        if others:
            self.notes.append(f"Dropped, since this download lacks them: {listed(others, 20)}.")

    def _forget_misread(self, roster: Roster, download: str) -> None:
        """Another layout sorts the same files into other students, who replace the first."""
        entries = {entry for names in roster.entries.values() for entry in names}
        for key, record in list(self.records.items()):
            is_regrouped = key not in roster.students and entries.issuperset(record.entries)
            if record.download == download and is_regrouped and record.layout != roster.layout:
                del self.records[key]

    def _arrival(self, key: str, roster: Roster, download: str) -> Task:
        student = roster.students[key]
        record = Record(
            key,
            student.name,
            student.id,
            student.late,
            roster.layout,
            download,
            tuple(roster.entries[key]),
            replace(self.cover.fingerprint, files=fingerprints.of_submission(student.files)),
        )
        if old := self._namesake(record, roster):
            self.notes.append(
                f"{record.entries[0]} was taken as the work of {old.name}, by its name."
            )
            if record.id:
                self.records[key] = replace(self.records.pop(old.key), key=key)
            else:
                who = {name: getattr(old, name) for name in ("key", "name", "id", "late")}
                record = replace(record, **who)
        return Task(student, record)

    def _namesake(self, new: Record, roster: Roster) -> Record | None:
        """The one earlier student of this name, where one of the two has no ID to go by."""
        if new.key in self.records or not (new.id or new.key.startswith("name:")):
            return None
        words = name_words(new.name)
        others = (old for old in self.records.values() if bool(old.id) != bool(new.id))
        found = [old for old in others if name_words(old.name) == words]
        if len(found) != 1 or found[0].key in roster.students:
            return None
        rivals = sum(name_words(student.name) == words for student in roster.students.values())
        return found[0] if words and rivals == 1 else None

    def _is_due(self, new: Record) -> bool:
        """Whether to grade. If not, the old record is brought up to date."""
        old = self.records.get(new.key)
        if old is None or old.report is None:
            return True
        if new.fingerprint.files in old.replaced and new.download != old.download:
            self.notes.append(
                f"{old.name} keeps the grade for work that came after this download's. "
                "To go back, grade afresh or delete their record."
            )
            return False
        asked = (new.fingerprint, new.chosen_file, "")
        if (
            asked != (old.fingerprint, old.chosen_file, old.trouble)
            or new.diagnosed > old.diagnosed
        ):
            return True
        facts = ("name", "id", "late", "layout", "download", "entries")
        self.records[new.key] = replace(old, **{name: getattr(new, name) for name in facts})
        return False
