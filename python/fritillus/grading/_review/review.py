"""What the pages do to a results folder, whose files follow the decisions in the background."""

from __future__ import annotations

import logging
import threading
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from fritillus import RuleError
from fritillus._text import printable

from .._classroom import grade_class, try_mend
from .._core.report import Report
from .._core.wording import amount
from .._gradebook.marking import Marking, Row
from .._gradebook.overrides import RUBRIC, Override, title_of, value_of

_LOG = logging.getLogger("fritillus")
_QUIET_SECONDS = 1.5


def cells_of(override: Override) -> dict[str, str]:
    """The text of each field that has any, by its column of `overrides.csv`."""
    numbers = {"points": override.points, "late": override.late}
    numbers |= {RUBRIC + name: mark for name, mark in override.rubric.items()}
    cells = {column: amount(number) for column, number in numbers.items() if number is not None}
    return {**cells, "comment": printable(override.comment.replace("\r\n", "\n"))}


class Review:
    """One object serves every request."""

    def __init__(self, folder: Path) -> None:
        self.marking = Marking(folder)
        # With a `Marking` of its own, publishing keeps no page waiting.
        self._publisher: Marking | None = None
        self._deciding, self._writing = threading.Lock(), threading.Lock()
        self._timer: threading.Timer | None = None
        self._is_unpublished = self._is_closed = False

    def decide(
        self, key: str, version: str, cells: Mapping[str, str], shown: Mapping[str, str]
    ) -> Row:
        """Set the cells, unless one that was `shown` has since been changed elsewhere."""
        with self._deciding:
            now = cells_of(self.marking.row(key).override)
            for column in cells.keys() & shown.keys():
                if (text := now.get(column, "")) not in (shown[column], cells[column]):
                    raise RuleError(
                        f"{title_of(column)} was changed to {text!r} in another tab or in "
                        "overrides.csv; save again to replace that"
                    )
            row = self.marking.decide(key, version=version, **cells)
            self._publish_soon()
        return row

    def undo(self, key: str) -> Row | None:
        """Take back the last decision on that student."""
        with self._deciding:
            row = self.marking.undo(key)
            self._publish_soon()
        return row

    def grade_chosen_file(self, key: str) -> None:
        """Grade again if the student's result is of another file than the one now chosen."""
        standing = self.marking.history(key)
        if standing.counted and standing.result.chosen_file != standing.override.file:
            self.regrade(key)

    def regrade(self, key: str) -> None:
        """Run what is out of date, with a diagnosis if that student had one."""
        result = self.marking.history(key).result
        with self._writing:
            grade_class(
                self.marking.assignment(),
                None,
                out=self.marking.path,
                diagnose=result.diagnosed,
                progress=False,
            )

    def mended(
        self, key: str, attempt: int, file: str, text: str, typed: Mapping[str, str]
    ) -> Report:
        """What that text would earn, with its lateness and the marks, saved or only `typed`."""
        standing = self.marking.history(key)
        cells, cover = {**cells_of(standing.override), **typed}, standing.cover
        marks = {
            n: value_of(RUBRIC + n, cells.get(RUBRIC + n, ""), cover) for n in cover.policy.rubric
        }
        override = replace(standing.override, points=None, attempt=attempt, rubric=marks)
        report = try_mend(self.marking, key, {file: text}, attempt)
        return replace(standing, override=override).charged(report)

    def close(self) -> None:
        """Publish whatever has been decided."""
        self._is_closed = True
        if self._timer:
            self._timer.cancel()
        self._publish()

    def _publish_soon(self) -> None:
        self._is_unpublished = True
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(_QUIET_SECONDS, self._publish)
        self._timer.daemon = True
        self._timer.start()

    def _publish(self) -> None:
        with self._writing:
            if not self._is_unpublished:
                return
            self._is_unpublished = False
            try:
                self._publisher = self._publisher or Marking(self.marking.path)
                is_published = self._publisher.publish()
                self.marking.rows()  # The next page need not read the changed folder.
            except (OSError, RuleError) as error:
                self._is_unpublished = True
                _LOG.warning("Your decisions are saved, but not yet in grades.csv: %s", error)
                return
        # A running grader may have made its last save before the decision.
        if not is_published and not self._is_closed:
            with self._deciding:
                self._publish_soon()
