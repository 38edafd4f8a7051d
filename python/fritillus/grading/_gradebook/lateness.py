"""How late work is, and what that costs."""

from __future__ import annotations

import datetime
import json
from pathlib import Path
from typing import NamedTuple

from fritillus import RuleError
from fritillus._decoding import file_text
from fritillus._text import counted

from .._assignment import Assignment
from .._core.report import Report
from .._downloads.times import read_time
from .records import Policy, Timing


class Lateness(NamedTuple):
    """The days begun after the deadline. If they aren't `is_counted`, there was at least one."""

    days: int = 0
    is_counted: bool = True

    def charged(self, report: Report, policy: Policy) -> Report:
        """The report less the penalty."""
        advice = f"It was {counted(self.days, 'day')} late." if policy.late_per_day else ""
        return report._less_late(self.percent(policy), advice if self.is_counted else "")

    def percent(self, policy: Policy) -> float:
        """The penalty."""
        return min(100, policy.late_penalty + policy.late_per_day * self.days) if self.days else 0


def policy_of(assignment: Assignment) -> Policy:
    """The settings that apply to a finished report."""
    due = str(assignment.due or "")
    rubric = dict(assignment.rubric)
    return Policy(assignment.late_penalty, assignment.late_per_day, due, assignment.attempt, rubric)


def lateness(timing: Timing, policy: Policy) -> Lateness | None:
    """By the assignment's deadline, or else by the course system's word. None if neither tells."""
    if timing.time and policy.due and not timing.extended:
        time, due = map(datetime.datetime.fromisoformat, (timing.time, policy.due))
        return Lateness(_days_after(time, due))
    if timing.late is None:
        return None
    return Lateness(timing.days or int(timing.late), bool(timing.days) or not timing.late)


def with_gradescopes_lateness(report: Report, assignment: Assignment, metadata: Path) -> Report:
    """The report less any penalty, by the `submission_metadata.json` of an autograder."""
    policy = policy_of(assignment)
    if not (metadata.is_file() and Lateness(1).percent(policy)):
        return report
    try:
        data = json.loads(file_text(metadata.read_bytes()))
        time, usual = read_time(data["created_at"]), data["assignment"]["due_date"]
        own = {(user.get("assignment") or {}).get("due_date") for user in data.get("users", ())}
        extensions = [due for text in own - {usual} if text and (due := read_time(text))]
        due = max(extensions, default=read_time(policy.due or usual or ""))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise RuleError(f"{metadata} doesn't say when the work came: {error!r}") from None
    return Lateness(_days_after(time, due) if time and due else 0).charged(report, policy)


def _days_after(time: datetime.datetime, due: datetime.datetime) -> int:
    """A time with no offset is in the deadline's zone. The deadline's minute is still on time."""
    time = time.replace(second=0, microsecond=0, tzinfo=time.tzinfo or due.tzinfo)
    return max(0, -((due - time) // datetime.timedelta(days=1)))
