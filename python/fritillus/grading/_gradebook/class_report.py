"""The report on a class."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fritillus._hand_over import Tabular
from fritillus._pickles import PickledByFields, reduced
from fritillus._text import counted, one_line, table

from .._core.feedback import remark
from .._core.report import UNMARKED, Report
from .._core.report_text import paragraphs
from .._core.wording import ISOLATION, amount
from .._downloads.roster import Student
from .._extra import needing_the_extra
from .._output.folder import INDEX, OutputFolder, page_names
from .grade_sheets import gradebook


@dataclass(frozen=True, repr=False)
class ClassReport(Tabular, PickledByFields):
    """A class's reports. Iterate over it, or index it by a student's name.

    `ungraded` gives the reason for each student who has no report. A report that is `held` has
    only suggested points. `source` is the download's layout. `notes` are what the teacher should
    know before posting the grades. `similar` has each group of students whose programs are the
    same apart from comments, spacing and names.

    >>> from fritillus.grading import ClassReport
    >>> ClassReport("LCR", 100, {}, {"student_01": "no program was handed in"})
    <ClassReport for LCR: 0 graded, 1 not graded>
    """

    title: str
    max_points: float
    reports: Mapping[str, Report]
    ungraded: Mapping[str, str]
    source: str = "plain"
    _students: Mapping[str, Student] = field(default_factory=dict)
    similar: tuple[tuple[str, ...], ...] = ()
    notes: tuple[str, ...] = ()
    _worksheet: str = ""

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> ClassReport:
        """The grades in a folder of results, with its overrides. Nothing is run or written.

        >>> import pathlib, tempfile
        >>> from fritillus.grading import ClassReport, grade_all
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     _ = pathlib.Path(folder, "student_01.py").write_text("print(")
        ...     _ = grade_all("lcr", folder, out=f"{folder}/grades")
        ...     ClassReport.load(f"{folder}/grades")["student_01"].points
        0.0
        """
        with needing_the_extra():
            from .results_folder import ResultsFolder

        return ResultsFolder(Path(folder)).load()

    @property
    def held(self) -> dict[str, tuple[str, ...]]:
        """The reasons for each grade that waits for the teacher, and is in no import file."""
        return {name: report.held for name, report in self.reports.items() if report.held}

    @property
    def mistakes(self) -> dict[str, int]:
        """How many students made each mistake, by its name, the commonest first."""
        return dict(Counter(m.name for report in self for m in report.diagnosis).most_common())

    def to_csv(self, path: str | os.PathLike[str], *, format: str = "plain") -> None:
        """Write the grades: `"plain"`, or ready to import into `"canvas"` or `"moodle"`."""
        OutputFolder(Path(path).parent).write({Path(path).name: gradebook(self, format)})

    def to_html(self, folder: str | os.PathLike[str]) -> None:
        """Write `index.html`, the class summary, and under `reports/` a page for each student."""
        from .._output.pages import student_page

        names = self._page_names
        pages = {names[report.student]: student_page(report) for report in self}
        # Whoever has no grade is left with no page.
        outdated = [names[student] for student in self.ungraded]
        OutputFolder(Path(folder)).write({**pages, INDEX: self._summary_page()}, outdated)

    @property
    def _page_names(self) -> dict[str, str]:
        return page_names([*self.reports, *self.ungraded])

    def _summary_page(
        self, files: Mapping[str, object] | None = None, changes: Sequence[str] = ()
    ) -> str:
        """`files` has the links to each student's attempts."""
        from .._output.pages import render

        # A grade that the teacher gave without a run, or that 0.1 left, has no real rules.
        scored = [rule for report in self if report.results for rule in report.rules]
        failed = Counter(rule.name for rule in scored if not rule.passed)
        rules = {rule.name: rule for rule in scored}
        hardest = [(rules[name], count) for name, count in failed.most_common()]
        links = {student: quote(name) for student, name in self._page_names.items()}
        return render(
            "class.html",
            reports=self,
            links=links,
            hardest=hardest,
            unmarked=[
                r.student for r in self if len(r.held) == 1 and r.held[0].startswith(UNMARKED)
            ],
            files=files or {},
            changes=changes,
        )

    @property
    def _students_by_mistake(self) -> list[tuple[str, list[str]]]:
        """Each mistake's title and the students who made it, the commonest first."""
        made = [(mistake, report.student) for report in self for mistake in report.diagnosis]
        titles = {mistake.name: mistake.title for mistake, _ in made}
        return [
            (titles[name], [student for mistake, student in made if mistake.name == name])
            for name in self.mistakes
        ]

    @property
    def _headline(self) -> str:
        """The class's result in a line."""
        line = f"{counted(len(self), 'submission')} graded"
        if self:
            mean = sum(report.points for report in self) / len(self)
            full = sum(r.points >= r.max_points if r.max_points else r.passed for r in self)
            line += f", {full} with full marks"
            line += f"; mean {amount(mean)} of {amount(self.max_points)} points"
        line += f"; {len(self.held)} held" if self.held else ""
        return line + (f"; {len(self.ungraded)} not graded" if self.ungraded else "")

    def _reduced(self, maker: str) -> tuple[Any, ...]:
        fields = self._fields()
        students = {key: (s.name, s.id, s.late) for key, s in fields.pop("_students").items()}
        return reduced(f"{maker}._restore", students=students, **fields)

    @classmethod
    def _restore(cls, students: dict[str, tuple[str, str, bool]], **fields: Any) -> ClassReport:
        return cls(**fields, _students={key: Student(*facts) for key, facts in students.items()})

    def __iter__(self) -> Iterator[Report]:
        return iter(self.reports.values())

    def __len__(self) -> int:
        return len(self.reports)

    def __contains__(self, student: object) -> bool:
        return student in self.reports

    def __getitem__(self, student: str) -> Report:
        return self.reports[student]

    def __str__(self) -> str:
        rows = [(r.student, amount(r.points) + " (held)" * bool(r.held), remark(r)) for r in self]
        held = [(name, " ".join(reasons)) for name, reasons in self.held.items()]
        rows += [(name, "-", f"NOT GRADED: {reason}") for name, reason in self.ungraded.items()]
        common = [(str(len(students)), title) for title, students in self._students_by_mistake]
        modes = sorted({ISOLATION[report.sandbox] for report in self if report.sandbox})
        return paragraphs(
            table([("Student", "Points", "Remarks"), *rows]),
            table([("Students", "Commonest mistakes"), *common[:10]]) if common else "",
            table([("Held", "Why"), *held]) if held else "",
            "; ".join([one_line(f"{self.title}: {self._headline}"), *modes]) + ".",
            "\n".join(map(one_line, self.notes)),
        )

    def __repr__(self) -> str:
        counts = f"{len(self)} graded, {len(self.ungraded)} not graded"
        return f"<ClassReport for {self.title}: {counts}>"
