"""One student's grade, from their attempts, the assignment and the teacher's decisions."""

from __future__ import annotations

import datetime
import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from .._core.report import Report
from .._core.results import Attempt, Deduction, RuleScore
from .._core.wording import amount
from .decisions import Basis
from .lateness import Lateness, lateness
from .overrides import FILE_NAME, RUBRIC, Override
from .records import Cover, Record, Result, StoredAttempt, Timing

STOPPED = "grading was stopped before this submission was finished"
LOWERS = "would lower the"


@dataclass(frozen=True)
class Standing:
    """It needs no stored report, so a whole class's are cheap. `name` is this student's alone.

    `online` is their grade in the worksheet, and `posted` are those that we released before.
    """

    name: str
    record: Record
    cover: Cover
    override: Override
    bases: Mapping[str, Basis]
    online: str = ""
    posted: Sequence[float] = ()

    @functools.cached_property
    def counted(self) -> StoredAttempt | None:
        """The attempt that the grade is for. A later one may have no grade."""
        meant = self.override.attempt_of(self.record)
        if meant is None or meant.number == self.override.attempt or not self._graded:
            return meant
        if self.cover.policy.attempt == "best":
            return max(reversed(self._graded), key=lambda each: round(self._graded[each].score, 9))
        return [*self._graded][-1]

    @functools.cached_property
    def result(self) -> Result:
        """The result for that attempt."""
        return self._result(self.counted)

    @property
    def late(self) -> bool:
        """Whether that attempt is."""
        return bool(self._lateness(self.counted).days)

    @property
    def is_lateness_unknown(self) -> bool:
        """Whether neither the download nor the teacher says."""
        return self.counted is not None and self._stated_lateness(self.counted) is None

    @property
    def may_be_late(self) -> bool:
        """Only Moodle's worksheet tells of lateness, and this work came after it was downloaded."""
        has_worksheet = self.cover.worksheet and self.record.key.startswith("moodle:")
        is_untimed = self.is_lateness_unknown and self.record.attempts[-1].timing == Timing()
        is_at_stake = Lateness(1).percent(self.cover.policy) and not self.result.is_released
        return bool(has_worksheet and is_untimed and is_at_stake)

    @functools.cached_property
    def outline(self) -> Report | None:
        """The report with its totals, holds and attempts but no real rules; None with no grade."""
        if not self.result.report and self.override.points is None:
            return None
        return self.finished(_outline(self.result) if self.result.report else None)

    @property
    def trouble(self) -> str:
        """Why there is no grade, or why the grade is out of date."""
        result = self.result
        if self.counted is None or result.trouble:
            return result.trouble or "nothing was handed in"
        if result.chosen_file != self.override.file:
            todo = "grade again" if self.counted.archive else "give their download"
            return f"{FILE_NAME} changed the file to grade; {todo}"
        return STOPPED if self.counted.archive and self.is_outdated else ""

    @functools.cached_property
    def staleness(self) -> str:
        """Why an earlier automatic grade stands, if one does."""
        if not self.result.report or self.override.points is not None:
            return ""
        return self.trouble or "another attempt could not be graded just now" * self.is_unfinished

    @property
    def is_outdated(self) -> bool:
        """Whether the result is of other settings, or of another release."""
        return self.result.fingerprint != self.cover.fingerprint

    @property
    def is_unfinished(self) -> bool:
        """Whether any attempt still waits for the grader."""
        return any(self._result(attempt).is_fault for attempt in self.record.attempts)

    @functools.cached_property
    def basis(self) -> Basis:
        """What a decision made now would be about."""
        work = self.record.attempts[-1].work if self.record.attempts else ""
        points = _outline(self.result).points if self.result.report else None
        counted = self.counted.work if self.counted else ""
        return Basis(work, counted, points, self.cover.max_points, self.online)

    @functools.cached_property
    def attempts(self) -> tuple[Attempt, ...]:
        """The history, the oldest first."""
        return tuple(
            Attempt(
                each.number,
                self._graded[each].points if each in self._graded else None,
                bool(self._lateness(each).days),
                datetime.datetime.fromisoformat(each.timing.time) if each.timing.time else None,
                self._result(each).file,
                each == self.counted,
            )
            for each in self.record.attempts
        )

    def has_decisions(self, *facts: object) -> bool:
        """Whether these are its `override`, `bases`, `online` and `posted`."""
        return (self.override, self.bases, self.online, self.posted) == facts

    def charged(self, report: Report) -> Report:
        """A report with the rubric's marks, less the counted attempt's late penalty."""
        marked = report._with_rubric(self.cover.policy.rubric, self.override.rubric)
        return self._less_late(marked, self.counted)

    def finished(self, stored: Report | None) -> Report:
        """The counted attempt's stored report, with all that applies to it since."""
        override, policy = self.override, self.cover.policy
        if stored is None:
            about = "The grader didn't run this submission."
            most = self.cover.max_points - sum(policy.rubric.values())
            stored = Report("", "", "", "", (RuleScore("submission", about, False, most),))
        report = replace(
            stored,
            student=self.name,
            title=self.cover.title,
            override=override.points,
            comment=override.comment,
            attempts=self.attempts,
            held=() if self._is_accepted else tuple(self._doubts()),
        )
        if override.points is None:
            report = self.charged(report)
        else:
            report = report._with_rubric(policy.rubric, override.rubric)
        if self._is_changed_online(report.points):
            online = f"The course system has {self.online}, which the grader didn't put there."
            report = replace(report, held=(*report.held, online))
        return report

    def _result(self, attempt: StoredAttempt | None) -> Result:
        waiting = Result(trouble=STOPPED, is_fault=True)
        return self.record.results.get(attempt.work, waiting) if attempt else Result()

    @functools.cached_property
    def _graded(self) -> dict[StoredAttempt, Report]:
        """An outline for each attempt that has a report, less its lateness."""
        results = {attempt: self._result(attempt) for attempt in self.record.attempts}
        return {a: self._less_late(_outline(r), a) for a, r in results.items() if r.report}

    def _less_late(self, report: Report, attempt: StoredAttempt | None) -> Report:
        late, policy = self._lateness(attempt), self.cover.policy
        if self._result(attempt).is_released:  # It took a share of the points before any slip.
            return report._less("late", late.percent(policy), "Handed in late")
        return late.charged(report, policy)

    def _lateness(self, attempt: StoredAttempt | None) -> Lateness:
        return (attempt and self._stated_lateness(attempt)) or Lateness()

    def _stated_lateness(self, attempt: StoredAttempt) -> Lateness | None:
        """The teacher excuses every attempt, but marks as late only those from the one they saw."""
        attempts, days = self.record.attempts, self.override.late
        so_far = attempts[: attempts.index(attempt) + 1]
        if days is not None:
            seen = self.bases.get(self.override.tokens["late"])
            work = seen.work if seen and seen.work else attempts[-1].work
            is_meant = attempt.number == self.override.attempt
            if not days or is_meant or any(each.work == work for each in so_far):
                return Lateness(days)
        own, *earlier = (lateness(each.timing, self.cover.policy) for each in reversed(so_far))
        # What came after late work is late too.
        before = next((each for each in earlier if each), Lateness())
        return own or (Lateness(before.days, is_counted=False) if before.days else None)

    def _then(self, column: str) -> Basis | None:
        """What the decision in that column was about, if there is one."""
        token = self.override.tokens.get(column)
        return self.bases.get(token, self.basis) if token else None

    @property
    def _is_accepted(self) -> bool:
        then = self._then("accept")
        return then is not None and replace(then, online=self.online) == self.basis

    def _is_changed_online(self, points: float) -> bool:
        if not self.online or self.cover.is_worksheet_released:
            return False
        seen = (self._then("points"), self._then("accept") if self._is_accepted else None)
        ours = {amount(each) for each in (points, *self.posted)}
        return self.online not in ours | {then.online for then in seen if then}

    def _doubts(self) -> Iterator[str]:
        """The reasons to hold the grade that the teacher can accept."""
        now, override, counted = self.basis, self.override, self.counted
        if then := self._then("points"):
            given = f"after the points were set to {amount(override.points or 0)}"
            if then.work != now.work:
                points = self.attempts[-1].points if self.attempts else None
                unmarked = " before the rubric" * bool(self.cover.policy.rubric)
                earns = "" if points is None else f", and now earns {amount(points)}{unmarked}"
                yield f"The work changed {given}{earns}."
            elif then.max_points != now.max_points and not override.tokens["points"].endswith("%"):
                change = f"from {amount(then.max_points)} to {amount(now.max_points)}"
                yield f"The assignment's points went {change} {given}."
            return
        assert counted is not None
        if now.points != self.record.released_points:
            yield from self.result.held
        chosen = self._then("attempt")
        if chosen and counted.number != override.attempt:
            yield f"Attempt {override.attempt} was chosen, and there is none of that number."
        elif chosen and chosen.work != now.work:
            yield f"The work changed after attempt {counted.number} was chosen."
        elif not chosen:
            yield from self._doubts_on_attempts(counted)
        marks = (self._then(RUBRIC + name) for name in override.rubric)
        if any(then and then.counted != now.counted for then in marks):
            yield "The work changed after the rubric was marked."
        late = self._lateness(counted)
        if self.cover.policy.late_per_day and not late.is_counted and not self.result.is_released:
            yield "It was handed in late, and the download doesn't say by how many days."
        if self.may_be_late:
            yield "It may be late: the worksheet doesn't say when it came. Give a new worksheet."

    def _doubts_on_attempts(self, counted: StoredAttempt) -> Iterator[str]:
        attempts, own = self.record.attempts, self._graded[counted]
        is_best, last = self.cover.policy.attempt == "best", attempts[-1]
        waiting = [each for each in attempts if self._result(each).is_fault or each is last]
        if (missing := [a for a in waiting if a not in self._graded]) and (
            own.score < 1 or (last in missing and not is_best)
        ):
            yield (
                f"Attempt {missing[-1].number} has no grade, so this is attempt "
                f"{counted.number}'s: {self._result(missing[-1]).trouble}."
            )
        earlier = attempts[: attempts.index(counted)]
        if accepted := self._then("accept"):  # It replaced the grades of those before it.
            starts = (n for n, each in enumerate(earlier) if each.work == accepted.counted)
            earlier = earlier[max(starts, default=0) :]
        better = [
            a for a in earlier if a in self._graded and self._graded[a].score > own.score + 1e-9
        ]
        what = "automatic points" if self.cover.policy.rubric else "grade"
        if best := max(better, key=lambda each: self._graded[each].score, default=None):
            yield (
                f"Attempt {counted.number} {LOWERS} {what} to {amount(own.points)}, from "
                f"attempt {best.number}'s {amount(self._graded[best].points)}."
            )


def _outline(result: Result) -> Report:
    """A report whose sums are exactly those of the stored one."""
    lost = RuleScore("", "", False, result.max_points - result.earned)
    rules = (RuleScore("", "", True, result.earned), lost)
    deductions = tuple(Deduction("", 0, points, "") for points in result.deducted)
    return Report("", "", "", "", rules, file=result.file, deductions=deductions)
