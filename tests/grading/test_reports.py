"""Every form of a report keeps students' text as text, and hidden cases hidden."""

import dataclasses
import json
import re
from html.parser import HTMLParser

import pytest

from fritillus import display
from fritillus.grading import ClassReport, cases, grade, grade_all
from tests.grading.bugs import with_bugs
from tests.grading.programs import RIGHT, InProcess, only, patched, saved
from tests.grading.slips import with_slips
from tests.grading.test_classes import rows, zipped

MARKUP = "<script>alert(1)</script><img src=x>"
NOISY = f"import os\nfor fd in (1, 2): os.write(fd, b'\\xff\\x1b[2J\\xe2\\x80\\xae{MARKUP}')"
ECHO = "import sys\ntext = sys.stdin.read()\nprint(text)\nsys.exit(text)"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def every_form(report, folder):
    report.to_html(folder / "report.html")
    report.to_gradescope(folder / "results.json")
    results = json.loads((folder / "results.json").read_text())
    outputs = [results["output"], *(test["output"] for test in results["tests"])]
    return [str(report), Page(folder / "report.html").text, "\n".join(outputs)]


def test_what_a_program_prints_stays_text(write, tmp_path):
    report = grade(only("lcr", "center"), write("a.py", NOISY))
    for text in every_form(report, tmp_path):
        assert f"\\xff\\x1b[2J\\u202e{MARKUP}" in text
        assert not re.search("[\x1b\u202e]", text)
    page = Page(tmp_path / "report.html")
    assert not page.tags & {"script", "img", "link"}
    assert page.links == []


def test_students_names_stay_text(write, tmp_path):
    names = ["=SUM(A1)", "-2+3", "@x", "<img src=x>", "a\x1b[2J\nb", "CON", "con"]
    download = write("a.zip", zipped({f"{name}.py": "(" for name in names}))
    reports = grade_all(only("lcr", "center"), download, out=tmp_path / "out")
    assert set(reports.reports) == set(names)
    assert "\x1b" not in str(reports)
    cells = {row[0] for row in rows(tmp_path / "out/grades.csv")}
    assert {"'=SUM(A1)", "'-2+3", "'@x", "a\\x1b[2J\\nb"} <= cells
    summary = Page(tmp_path / "out/index.html")
    assert "img" not in summary.tags
    assert len({link.casefold() for link in summary.links}) == len(names)
    assert all("img" not in Page(tmp_path / "out" / link).tags for link in summary.links)


def test_a_hidden_case_gives_only_its_rule(fritillus, write, tmp_path):
    assignment = only("lcr", "center", hidden_seed=77)
    visible, hidden = cases(assignment)
    answers_one = f"if text == {visible.input!r}: print({visible.expected!r}); exit()\nprint(text)"
    report = grade(assignment, write("a.py", ECHO.replace("print(text)", answers_one)))
    assert [result.passed for result in report.results] == [True, False]
    for text in every_form(report, tmp_path):
        assert "runtime error on a hidden case" in text.lower()
        assert "center" in text
    data = fritillus("grade", saved(assignment, tmp_path / "a.toml"), "a.py", "--json")[1]
    assert [result["hidden"] for result in json.loads(data)["results"]] == [False, True]
    for text in [*every_form(report, tmp_path), data]:
        assert hidden.input.splitlines()[0] not in text
    assert (report.results[1].expected, report.counterexample) == ("", None)


def test_every_form_gives_the_costs_and_the_teachers_word(tmp_path):
    source = with_slips("lcr", "spaced", source=with_bugs("lcr", "win-not-marked"))
    report = InProcess(only("lcr", "center", "win"), source).report()
    for text in [*every_form(report, tmp_path), display.html(report)]:
        order = ["never marked", "50 points", "another way", "5 points, 10% off", "A small input"]
        assert sorted(order, key=text.index) == order
    report = dataclasses.replace(report, override=70, comment="See me.")
    for text in [*every_form(report, tmp_path), display.html(report)]:
        assert ("never marked" in text, "10% off" in text) == (True, False)
        assert "to 70, from 45." in text
        assert "See me." in text


def test_a_failed_case_shows_its_whole_input_and_the_first_game_that_differs(tmp_path):
    assignment = only("lcr", "long-game", "random")
    source = patched(RIGHT["lcr"], ("center += 1", "center += 2"))
    report = InProcess(assignment, source).report(diagnose=False)
    _, page, gradescope = every_form(report, tmp_path)
    long, _, many, _ = report.results
    name, _, wanted, given = many.difference
    assert (wanted != given, wanted.count("Game"), given.count("Game")) == (True, 1, 1)
    assert all(text.strip() in page for text in (long.input, many.input, wanted, given))
    assert long.input.split()[1] in gradescope
    assert f"The first that differs is {name}" in gradescope


def test_gradescopes_results_have_its_documented_form(write, tmp_path):
    source = f"print({cases('lcr')[0].expected!r})"
    report = grade(only("lcr", "sample", "center", points=5), write("a.py", source))
    report.to_gradescope(tmp_path / "results.json")
    results = json.loads((tmp_path / "results.json").read_text())
    assert (results["score"], results["output_format"]) == (1, "text")
    keys = ("name", "number", "score", "max_score", "status", "output_format", "visibility")
    assert [tuple(test[key] for key in keys) for test in results["tests"]] == [
        ("sample", "1", 1, 1, "passed", "text", "visible"),
        ("center", "2", 0, 4, "failed", "text", "visible"),
    ]


def test_a_class_with_nobody_graded_still_has_its_files(tmp_path):
    reports = ClassReport("LCR", 100, {}, {"student_01": "no program"})
    reports.to_html(tmp_path)
    assert "no program" in Page(tmp_path / "index.html").text
    assert "NOT GRADED: no program" in str(reports)
    with pytest.raises(ValueError, match="format must be one of"):
        reports.to_csv(tmp_path / "grades.csv", format="excel")
