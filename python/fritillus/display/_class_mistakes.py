"""A class's mistakes under the titles that people read."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fritillus.grading import ClassReport


def mistake_counts(reports: ClassReport) -> list[tuple[str, int]]:
    """Each mistake's title and how many students made it, commonest first."""
    titles = {mistake.name: mistake.title for report in reports for mistake in report.diagnosis}
    return [(titles[name], students) for name, students in reports.mistakes.items()]
