"""A class's records in memory: which attempts a download adds, and which need grading."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from fritillus import RuleError
from fritillus._text import listed

from .._core.report import Report
from .._downloads.layouts import LAYOUTS, SYSTEMS, labels
from .._downloads.names import name_words
from .._downloads.roster import Roster, Upload
from .._output.folder import file_stem
from . import fingerprints
from .attempts import AttemptFolder
from .namesakes import namesake
from .overrides import Override
from .records import Cover, Record, Result, StoredAttempt, Timing
from .worksheet import Worksheet, read_worksheet


class Download:
    """A roster, with each upload as an attempt that has no number yet."""

    def __init__(self, path: Path, roster: Roster) -> None:
        self.roster, self.digest = roster, fingerprints.of_path(path)
        self.attempts = {
            key: [(_attempt(upload, path.resolve().name), upload) for upload in uploads]
            for key, uploads in roster.uploads.items()
        }


class Task(NamedTuple):
    """An attempt to grade. If it isn't the one that the teacher chose a file in, it may lack it."""

    record: Record
    attempt: StoredAttempt
    result: Result
    needs_file: bool


@dataclass
class Book:
    """The records by students' keys. `notes` tell the teacher what this run did."""

    cover: Cover
    attempts: AttemptFolder
    records: dict[str, Record] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # For each record's stem, why it is lost.
    damaged: dict[str, str] = field(default_factory=dict)
    # The keys of those in this run's download.
    given: set[str] = field(default_factory=set)

    @property
    def source(self) -> str:
        """The system that the class's IDs belong to, or else its layout."""
        found = {key.partition(":")[0] for key in self.records}
        found |= {record.layout for record in self.records.values()}
        return next((name for name in (*SYSTEMS, "drive") if name in found), "plain")

    def known_share(self, download: Download) -> float:
        """The share of a download's students whose very upload is here already."""

        def is_known(key: str) -> bool:
            record, (new, _) = self.records.get(key, Record("", "")), download.attempts[key][0]
            same = any((old.work, old.order) == (new.work, new.order) for old in record.attempts)
            return same and bool(new.order or f"{download.digest} 0" in record.seen)

        return sum(map(is_known, download.attempts)) / len(download.attempts)

    def admit(self, download: Download, *, fresh: bool) -> None:
        """Add a download's new attempts, and store their files."""
        roster = download.roster
        self._forget_misread(download)
        if roster.layout in SYSTEMS and self.source in SYSTEMS and roster.layout != self.source:
            if not fresh:
                raise RuleError(
                    f"this is {LAYOUTS[roster.layout].title}, and the results so far are of "
                    f"{LAYOUTS[self.source].title}; choose another folder for its results"
                )
            self.drop_others()
        if not fresh:
            self._refuse_other_numbers(roster)
        for key, attempts in download.attempts.items():
            record = self._owner(key, download)
            for attempt, upload in attempts:
                record = self._with_attempt(record, attempt, upload)
            last = attempts[-1][0]
            if (record.attempts[-1].work, record.attempts[-1].order) != (last.work, last.order):
                self.notes.append(f"{record.name} has an attempt that came after this download's.")
            self.records[record.key] = record
            self.given.add(record.key)
            self.damaged.pop(record.stem, None)

    def forget(self, download: Download) -> None:
        """Take out the attempts that only this download brought. Their files stay."""
        names = []
        for key, uploads in download.attempts.items():
            record = self.records.get(key) or self._namesake(key, download.roster)
            places = {f"{download.digest} {new.order}" for new, _ in uploads}
            if record is None or places.isdisjoint(record.seen):
                continue
            seen = {place: work for place, work in record.seen.items() if place not in places}
            brought = {(new.work, new.order) for new, _ in uploads}
            others = {(work.split()[0], int(place.split()[1])) for place, work in seen.items()}
            gone = [a for a in record.attempts if (a.work, a.order) in brought - others]
            for attempt in gone:
                self.attempts.set_aside(record, attempt)
            kept = tuple(each for each in record.attempts if each not in gone)
            results = {a.work: record.results[a.work] for a in kept if a.work in record.results}
            del self.records[record.key]
            if kept:
                rest = replace(record, attempts=kept, results=results, seen=seen)
                rest = self._without_borrowed_id(rest) if gone else rest
                self.records[rest.key] = rest
            names += [record.name] * bool(gone)
        if not names:
            raise RuleError(
                "nothing was forgotten: a download at this path brought no attempt of its own"
            )
        self.notes.append(f"Forgot this download's work of {listed(names, 20)}.")

    def tasks(
        self, overrides: Mapping[str, Override], *, diagnose: bool, fresh: bool
    ) -> Iterator[Task]:
        """The attempts whose results are missing or no longer hold, each piece of work once."""
        for key, record in self.records.items():
            override = overrides.get(key, Override())
            wanted = Result(self.cover.fingerprint, override.file, diagnose)
            meant = override.attempt_of(record)
            is_forced = fresh and (key in self.given or not self.given)
            stored = {a.work: a for a in record.attempts if a.archive or a.refusal}
            for work, attempt in stored.items():
                old = record.results.get(work, Result())
                is_sound = old.report and not old.trouble
                is_current = (old.fingerprint, old.chosen_file) == (
                    wanted.fingerprint,
                    override.file,
                )
                if is_forced or not (is_sound and is_current and old.diagnosed >= diagnose):
                    yield Task(record, attempt, wanted, bool(meant and meant.work == work))

    def forget_lost_reports(self) -> None:
        """A result whose report is damaged is no result, and is made again from the files."""
        for key, record in self.records.items():
            lost = {
                work: Result(trouble="its report was lost; give the download again", is_fault=True)
                for work, result in record.results.items()
                if result.report and not self.attempts.has_report(record, result)
            }
            self.records[key] = replace(record, results={**record.results, **lost})

    def enter(self, task: Task, result: Result, report: Report | None) -> None:
        """Keep a task's outcome. A fault of the machine leaves an earlier report standing."""
        record, work = self.records[task.record.key], task.attempt.work
        old = record.results.get(work, Result())
        if report:
            result = self.attempts.add_report(record, result, report)
        elif result.is_fault and old.report:
            result = replace(old, trouble=result.trouble)
        self.records[record.key] = replace(record, results={**record.results, work: result})

    def rebuild(self, stem: str) -> bool:
        """Make a record again from its attempts' zips, if it has any. They then need grading."""
        found = self.attempts.labels(stem)
        attempts: tuple[StoredAttempt, ...] = ()
        for attempt in {attempt.number: attempt for _, attempt in found}.values():
            attempts = _inserted(attempts, attempt)
        if found:
            self.records[found[-1][0].key] = replace(found[-1][0], attempts=attempts)
        return bool(found)

    def drop_others(self) -> None:
        """Forget whoever wasn't in the download. Their attempts' files stay."""
        others = [self.records.pop(key).name for key in sorted(set(self.records) - self.given)]
        if others:
            self.notes.append(f"Dropped, since this download lacks them: {listed(others, 20)}.")

    def _forget_misread(self, download: Download) -> None:
        """Another reading sorts the same files into other students, who replace the first."""
        roster = download.roster
        entries = {entry for names in roster.entries.values() for entry in names}
        for key, record in list(self.records.items()):
            if key in roster.students or record.download != download.digest:
                continue
            is_reread = record.layout != roster.layout or labels(roster.layout, record.entries)
            has_others = any(not each.startswith(download.digest) for each in record.seen)
            if is_reread and entries.issuperset(record.entries) and not has_others:
                del self.records[key]

    def _owner(self, key: str, download: Download) -> Record:
        """The record that a student's uploads go in."""
        roster = download.roster
        student, entries = roster.students[key], tuple(roster.entries[key])
        stem = f"{file_stem(student.name)}-{fingerprints.digest(key)[:10]}"
        record = self.records.get(key) or Record(key, student.name, stem=stem)
        if old := self._namesake(key, roster):
            self.notes.append(f"{entries[0]} was taken as the work of {old.name}, by its name.")
            record = replace(self.records.pop(old.key), key=key) if student.id else old
        if record.key == key:
            record = replace(record, name=student.name, id=student.id)
        return replace(record, layout=roster.layout, download=download.digest, entries=entries)

    def _namesake(self, key: str, roster: Roster) -> Record | None:
        if key in self.records:
            return None
        earlier = {each: record.student for each, record in self.records.items()}
        return self.records.get(namesake(key, roster, earlier, self.source, self._worksheet()))

    def _without_borrowed_id(self, record: Record) -> Record:
        """Mailed work goes by its name again, once the upload that it joined is forgotten."""
        owners = [owner for owner, _ in self.attempts.labels(record.stem)]
        if len(owners) < len(record.attempts) or any(owner.layout in SYSTEMS for owner in owners):
            return record
        first = owners[0]
        key = f"name:{first.name}" if first.id else first.key
        unnumbered = replace(record, key=key, name=first.name, id="", layout=first.layout)
        return record if key in self.records else unnumbered

    def _worksheet(self) -> Worksheet | None:
        with contextlib.suppress(RuleError):  # The run tells of that once the download is in.
            if self.cover.worksheet:
                return read_worksheet(self.cover.worksheet, self.cover.title)
        return None

    def _refuse_other_numbers(self, roster: Roster) -> None:
        """Moodle numbers its participants anew for each assignment."""
        known = {name_words(r.name) for key, r in self.records.items() if key.startswith("moodle:")}
        new = [each for key, each in roster.students.items() if key not in self.records]
        again = [each.name for each in new if each.id and name_words(each.name) in known]
        if roster.layout == "moodle" and len(again) > max(1, len(roster.students) / 2):
            raise RuleError(
                f"this download has {listed(again)} under other numbers than the results so far, "
                "so it is another assignment's; choose another folder for its results"
            )

    def _with_attempt(self, record: Record, new: StoredAttempt, upload: Upload) -> Record:
        """Work that is here already is a new attempt only if it was put back in its download."""
        place, now = f"{record.download} {new.order}", f"{new.work} {new.timing.late}"
        before = record.seen.get(place, "")
        peers = [old for old in record.attempts if not new.order or old.order == new.order]
        old = next((old for old in reversed(peers) if old.work == new.work), None)
        is_put_back = before and not before.startswith(new.work)
        record = replace(record, seen={**record.seen, place: now})
        if old and (old is peers[-1] or not is_put_back):
            kept = old
            # The course system's word on lateness can change, as when it grants an extension.
            if before != now and (new.timing.late is not None or new.timing.time):
                kept = replace(old, timing=new.timing)
            if not (new.refusal or self.attempts.has_files(record, old)):
                kept = replace(kept, source=old.source or new.source)
                kept = self.attempts.add_files(record, kept, upload.files)
            return replace(record, attempts=(*(kept if a is old else a for a in record.attempts),))
        new = replace(new, number=1 + max((old.number for old in record.attempts), default=0))
        if not new.refusal:
            new = self.attempts.add_files(record, new, upload.files)
        if new.work in record.replaced and not (new.order or is_put_back):
            return replace(record, attempts=(new, *record.attempts))
        return replace(record, attempts=_inserted(record.attempts, new))


def _attempt(upload: Upload, source: str) -> StoredAttempt:
    work, refusal = fingerprints.of_submission(upload.files)
    timing = Timing(upload.time.isoformat() if upload.time else "", upload.late)
    return StoredAttempt(0, work, upload.order, timing, source, upload.prefix, refusal=refusal)


def _inserted(attempts: tuple[StoredAttempt, ...], new: StoredAttempt) -> tuple[StoredAttempt, ...]:
    """The course system's order comes first, and then the order in which we saw them."""
    later = (index for index, old in enumerate(attempts) if 0 < new.order < old.order)
    index = next(later, len(attempts))
    return (*attempts[:index], new, *attempts[index:])
