"""Settling grades from a program, beside a spreadsheet, another process and a running grader."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from fritillus import RuleError
from fritillus.grading import ClassReport
from tests.grading.internals.classes import Marking, try_mend
from tests.grading.test_classes import GOOD, rows
from tests.grading.test_gradebook import changed, said

CAREFUL = changed(hold_below=50, late_penalty=50)
A, B = "canvas:11", "canvas:12"


@pytest.fixture
def marking(quick_term):
    quick_term.grade({"a_11_901_lcr.py": "20", "b_LATE_12_902_lcr.py": "80"}, CAREFUL)
    return Marking(quick_term.out)


def test_rows_need_no_report_and_a_student_only_their_own(marking):
    next(marking.path.glob("attempts/b-*/*.json")).unlink()
    assert [(r.key, r.points, r.held) for r in marking.rows()] == [
        (A, 2, ("It is low.",)),
        (B, 4, ()),
    ]
    assert (marking.report(A).points, marking.report(A, 1).held) == (2, ("It is low.",))
    assert [(str(file.name), file.read()) for file in marking.files(A)] == [("lcr.py", b"20")]
    assert marking.assignment() == CAREFUL


def test_each_decision_is_in_the_overrides_at_once_and_can_be_undone(marking, quick_term):
    assert marking.decide(A, accept=True, comment='=1, "so"\nthere').held == ()
    assert marking.decide(B, late=False, comment="5").points == 8
    assert marking.decide(B, points=7.5).points == 7.5
    loaded = ClassReport.load(marking.path)
    assert [(r.points, r.comment) for r in loaded] == [(2, '=1, "so"\nthere'), (7.5, "5")]
    assert rows(marking.path / "overrides.csv")[2][:5] == ["b", "7.5", "'5", "", "no"]
    assert marking.import_file() == (
        "canvas.csv",
        b"Student,ID,Section,Dice homework\r\na,11,,2\r\nb,12,,7.5\r\n",
    )
    assert (marking.undo(A).held, marking.undo(B).points) == (("It is low.",), 8)
    assert zipfile.ZipFile(io.BytesIO(marking.feedback_zip())).namelist() == [
        "b_LATE_12_902_feedback.html"
    ]
    assert (marking.undo(B).points, marking.undo(B), marking.publish()) == (4, None, True)
    assert quick_term.points() == {"a": "2?", "b": 4}


@pytest.mark.parametrize(
    "cells", [{"points": "ten"}, {"attempt": 2}, {"rubric": {"x": 1}}, {"version": "old"}]
)
def test_an_unclear_decision_changes_nothing(marking, quick_term, cells):
    before = quick_term.files()
    with pytest.raises(RuleError):
        marking.decide(A, comment="Hello", **cells)
    assert quick_term.files() == before


def test_a_spreadsheet_that_saves_an_older_copy_loses_nothing(marking, quick_term):
    marking.decide(A, points=6)
    opened = (marking.path / "overrides.csv").read_text("utf-8-sig")
    marking.decide(A, comment="Seen")
    marking.decide(B, points=9)
    quick_term.override(opened.replace("a,6,", "a,7,").replace(",", ";"))
    reports = quick_term.again(CAREFUL)
    assert [(r.points, r.comment) for r in reports] == [(7, "Seen"), (9, "")]
    # A row that is deleted from a copy that had it stays deleted.
    lines = (marking.path / "overrides.csv").read_text("utf-8-sig").splitlines()
    quick_term.override("\n".join(lines[:-1]))
    assert marking.row(B).points == 4
    marking.decide(A, points=8)
    quick_term.override("\n".join(lines[:-1]).replace("a;7;", "a;5,5;"))
    assert "was set to '8' in the review, and to '5,5'" in said(quick_term.again(CAREFUL))
    assert (quick_term.points()["a"], "review" in said(quick_term.again(CAREFUL))) == (5.5, False)


def test_two_writers_and_a_running_grader_lose_nothing(quick_term):
    entries = {f"s{n}.py": "20" for n in range(8)}
    quick_term.grade(entries, CAREFUL)
    markings = [Marking(quick_term.out) for _ in range(2)]

    def decide(done, total):
        if not markings[0].row("name:s0").override.tokens:
            with ThreadPoolExecutor(4) as pool:
                [*pool.map(lambda n: markings[n % 2].decide(f"name:s{n}", points=n), range(8))]
            assert not markings[0].publish()

    quick_term.grade({"s0.py": "100", "z.py": "90"}, CAREFUL, progress=decide, download="z.zip")
    assert quick_term.points() == {**{f"s{n}": n for n in range(8)}, "s0": "0?", "z": 9}
    assert markings[1].decide("name:s0", points=0).held == ()
    assert markings[0].undo("name:s0").held


def test_a_grader_waits_while_a_review_publishes(marking, quick_term, monkeypatch):
    with ThreadPoolExecutor(1) as pool, monkeypatch.context() as patch:
        runs = []

        def slow_save(*_, **__):
            patch.undo()
            runs.append(pool.submit(quick_term.again, CAREFUL))
            assert not wait(runs, 0.8).done

        patch.setattr(marking._folder, "save", slow_save)
        assert marking.publish()
        assert runs[0].result()["b"].points == 4


def test_a_slip_that_is_saved_during_a_run_does_not_cost_its_grades(quick_term):
    quick_term.grade({"a.py": "90"})
    saves = iter([lambda: quick_term.override("Student,Points\na,ten")])
    reports = quick_term.grade({"b.py": "90"}, progress=lambda *_: next(saves, int)())
    assert (reports["b"].points, "line 2: Points must be" in said(reports)) == (9, True)


def test_a_mend_is_tried_and_the_attempt_stays_as_it_was(term):
    term.grade({"a.py": GOOD + ")"})
    marking, before = Marking(term.out), term.files()
    assert try_mend(marking, "name:a", {"a.py": GOOD}).points == 10
    assert (term.files(), marking.row("name:a").points) == (before, 0)
