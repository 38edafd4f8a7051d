"""Turns the records of version 1, which had one report and no files, into today's."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from .._core.report import Report
from .._core.wording import amount
from .._downloads.layouts import labels
from .._output.folder import file_stem
from .attempts import AttemptFolder
from .fingerprints import digest
from .records import CONVERTER, Cover, Policy, Record, Result, StoredAttempt, Timing


def cover_from_first(data: dict[str, Any]) -> Cover:
    """Its assignment is not known, but for the title and the late penalty."""
    cover = CONVERTER.structure({**data, "fingerprint": _fingerprint(data)}, Cover)
    policy = Policy(late_penalty=float(data.get("late_penalty", 0)))
    return replace(cover, policy=policy, is_worksheet_released=True)


def record_from_first(data: dict[str, Any], attempts: AttemptFolder) -> Record:
    """Its one attempt has no files until their download is given again."""
    record = CONVERTER.structure(data, Record)
    record = replace(record, stem=f"{file_stem(record.name)}-{digest(record.key)[:10]}")
    work, named = (
        data.get("fingerprint", {}).get("files", ""),
        labels(record.layout, record.entries),
    )
    attempt = StoredAttempt(1, work, timing=Timing(late=data["late"]))
    if last := max(named.values(), key=lambda label: label.order, default=None):
        attempt = replace(attempt, order=last.order, prefix=last.prefix)
    facts = {**data, "fingerprint": _fingerprint(data), "report": "", "is_released": True}
    result = CONVERTER.structure(facts, Result)
    if data.get("report"):
        report = CONVERTER.structure(data["report"], Report)
        result = attempts.add_report(record, result, report)
        record = replace(record, released_points=report.points)
    elif (before := data.get("earlier_points")) is not None:
        trouble = f"{result.trouble} (the grade before this was {amount(before)})"
        result = replace(result, trouble=trouble)
    seen = {f"{record.download} {attempt.order}": f"{work} {attempt.timing.late}"}
    return replace(record, attempts=(attempt,), results={work: result}, seen=seen)


def _fingerprint(data: dict[str, Any]) -> str:
    parts = data.get("fingerprint", {})
    return digest(parts.get("assignment", ""), parts.get("grader", ""))
