"""A results folder to grade into again and again."""

import html
import re
from urllib.parse import unquote

import pytest

from fritillus.grading import ClassReport, grade_all
from tests.grading.internals.classes import believe_programs, note_who_is_graded
from tests.grading.test_classes import QUICK, rows, zipped


class Term:
    def __init__(self, folder):
        self.folder, self.out, self.ran = folder, folder / "out", []

    def grade(self, entries, assignment=QUICK, *, download="class.zip", **options):
        """Grade a zip of these entries. `ran` then lists whose work was opened."""
        self.ran.clear()
        (self.folder / download).write_bytes(zipped(entries))
        options = {"diagnose": False, **options}
        reports = grade_all(assignment, self.folder / download, out=self.out, **options)
        self.ran.sort()
        return reports

    def again(self, assignment=QUICK, **options):
        """Grade with no download."""
        self.ran.clear()
        return grade_all(assignment, out=self.out, **{"diagnose": False, **options})

    def imported(self, system="canvas"):
        """The import file's grades, by ID."""
        body = rows(self.out / f"{system}.csv")[1:]
        return (
            {r[1]: r[-1] for r in body} if system == "canvas" else {r[0][12:]: r[2] for r in body}
        )

    def override(self, text):
        self.out.mkdir(exist_ok=True)
        (self.out / "overrides.csv").write_bytes(text if isinstance(text, bytes) else text.encode())

    def files(self):
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}

    def points(self, sheet="grades.csv"):
        """Everyone's points, once it is known that the records, CSV file and pages all agree.

        A held grade is text, such as `7.5?`.
        """
        shown = {r[0]: r[2] + r[11] + "?" * bool(r[12]) for r in rows(self.out / sheet)[1:]}
        stored = ClassReport.load(self.out)
        assert shown == {
            **{r.student: f"{r.points:g}" + "?" * bool(r.held) for r in stored},
            **dict.fromkeys(stored.ungraded, ""),
        }
        summary = (self.out / "index.html").read_text("utf-8")
        links = re.findall(r'<a href="(reports/[^"]*)"[^>]*>([^<]*)</a>', summary)
        pages = {self.out / unquote(page): html.unescape(name) for page, name in links}
        assert {pages[page] for page in self.out.glob("reports/*.html")} == set(stored.reports)
        for page, name in pages.items():
            assert not shown[name] or f">{shown[name].rstrip('?')} of " in page.read_text("utf-8")
        return {n: p if "?" in p else float(p) if p else None for n, p in shown.items()}


@pytest.fixture
def term(tmp_path, monkeypatch):
    term = Term(tmp_path)
    note_who_is_graded(monkeypatch, term.ran)
    return term


@pytest.fixture
def quick_term(term, monkeypatch):
    """A term in which nothing is run: a program such as `80 # why` earns that percentage."""
    believe_programs(monkeypatch)
    return term
