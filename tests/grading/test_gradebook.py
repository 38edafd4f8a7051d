"""A results folder through a term: more runs, late work, and folders of earlier releases."""

import dataclasses
import json
import pickle
import re
import shutil
from pathlib import Path

import pytest

from fritillus import RuleError
from fritillus.grading import Assignment, ClassReport, grade
from tests.grading.bugs import with_bugs
from tests.grading.internals.classes import Marking, fingerprint_of
from tests.grading.programs import only
from tests.grading.test_classes import BAD, GOOD, QUICK, points, rows

TESTS = Path(__file__).parents[1]
CLASS = {"a_11_901_lcr.py": GOOD, "b_12_902_lcr.py": BAD}


def changed(**settings):
    return dataclasses.replace(QUICK, **settings)


def said(reports):
    return "\n".join(reports.notes)


def test_an_unchanged_class_is_not_run_and_no_file_is_touched(term):
    first, changing = term.grade(CLASS), (".lock", "class.json")
    before = {path: path.stat().st_mtime_ns for path in term.files() if path.name not in changing}
    assert term.grade(CLASS).reports == first.reports
    assert term.ran == []
    assert {path: path.stat().st_mtime_ns for path in before} == before


def test_what_a_grade_depends_on_is_in_its_fingerprint(term):
    term.grade(CLASS)
    fixed = {**CLASS, "b_12_902_lcr.py": GOOD}
    term.grade(fixed)
    assert (term.ran, term.points()) == (["b"], {"a": 10, "b": 10})
    assert term.grade(fixed, changed(title="New", late_penalty=5, points=10.0))["a"].title == "New"
    assert term.ran == []
    term.grade(fixed, changed(points=20))
    assert (term.ran, term.points()) == (["a", "b", "b"], {"a": 20, "b": 20})
    for diagnose, ran in ((True, ["a", "b", "b"]), (False, [])):
        term.grade(fixed, changed(points=20), diagnose=diagnose)
        assert term.ran == ran
    for record in term.out.glob("records/*.json"):
        record.write_text(
            re.sub(r'"fingerprint": "\w+"', '"fingerprint": "another"', record.read_text())
        )
    term.grade(fixed, changed(points=20))
    assert term.ran == ["a", "b", "b"]


def test_a_setting_that_is_a_path_counts_by_its_contents(write):
    texts = ("one", "two", "one")
    digests = [fingerprint_of(Assignment("lcr", tests=write("test_own.py", t))) for t in texts]
    assert digests[0] == digests[2] != digests[1]


def test_a_late_upload_joins_the_class_and_pays_the_penalty(term):
    term.grade(CLASS)
    late = {"c_LATE_13_903_lcr.py": GOOD, "a_LATE_14_904_lcr.py": GOOD}
    reports = term.grade(late, changed(late_penalty=25), download="late.zip")
    assert term.points() == {"a (11)": 10, "a (14)": 7.5, "b": 0, "c": 7.5}
    assert [row[1::2] for row in rows(term.out / "canvas.csv")[1:]] == [
        ["11", "10"],
        ["14", "7.5"],
        ["12", "0"],
        ["13", "7.5"],
    ]
    assert [(each.name, each.points) for each in reports["c"].deductions] == [("late", 2.5)]


def test_the_first_download_again_does_not_undo_a_resubmission(term):
    term.grade(CLASS)
    term.grade({"b_12_990_lcr.py": GOOD}, download="late.zip")
    assert "b has an attempt that came after" in said(term.grade(CLASS))
    assert (term.ran, term.points()) == ([], {"a": 10, "b": 10})


def test_a_file_put_back_in_the_same_download_is_graded_again(term):
    for text, earned in ((GOOD, 10), (BAD, 0), (GOOD, 10)):
        assert points(term.grade({"a.py": text})) == {"a": earned}


def test_work_that_came_by_mail_is_the_same_students(term):
    term.grade({"c.py": BAD}, download="early.zip")
    term.grade({**CLASS, "c_13_903_lcr.py": GOOD})
    for _ in range(2):
        assert "b.py was taken as the work of b" in said(
            term.grade({"b.py": GOOD}, download="b.zip")
        )
    assert term.points() == {"a": 10, "b": 10, "c": 10}
    assert [row[1] for row in rows(term.out / "canvas.csv")[1:]] == ["11", "12", "13"]


def test_a_later_upload_with_no_program_holds_the_earlier_grade(term):
    term.grade(CLASS)
    reports = term.grade({"a_11_903_essay.pdf": ""})
    assert (term.points(), term.imported()) == ({"a": "10?", "b": 0}, {"12": "0"})
    assert "Attempt 2 has no grade, so this is attempt 1's: no program" in reports.held["a"][0]


def test_a_changed_assignment_regrades_those_who_are_not_in_the_download(term):
    term.grade(CLASS)
    reports = term.grade({"c_13_903_lcr.py": GOOD}, changed(points=20), download="late.zip")
    assert term.points() == {"a": 20, "b": 0, "c": 20}
    assert [note for note in reports.notes if "->" in note] == ["a: 10 -> 20"]


def test_fresh_regrades_and_drops_the_others_but_keeps_their_grades_aside(term):
    term.grade(CLASS)
    before = (term.out / "grades.csv").read_bytes()
    term.grade({"a_11_901_lcr.py": GOOD}, fresh=True)
    assert (term.ran, term.points()) == (["a"], {"a": 10})
    assert (term.out / "grades.kept.csv").read_bytes() == before


def test_a_corrected_layout_replaces_the_students_of_the_wrong_one(term):
    term.grade(CLASS)
    term.grade(CLASS, layout="plain")
    assert term.points() == {"a_11_901_lcr": 10, "b_12_902_lcr": 0}
    assert not (term.out / "canvas.csv").exists()


def test_another_problem_or_system_is_refused_and_changes_nothing(term):
    term.grade(CLASS)
    before = term.files()
    with pytest.raises(RuleError, match="holds grades for lcr, not scripta"):
        term.grade(CLASS, "scripta", fresh=True)
    with pytest.raises(RuleError, match="a Moodle download, and the results so far are of a Can"):
        term.grade({"A_11_assignsubmission_file/a.py": GOOD})
    assert term.files() == before


def test_each_edit_by_hand_is_kept_once(term):
    term.grade(CLASS)
    for name in ("canvas.kept.csv", "canvas.kept-2.csv"):
        (term.out / "canvas.csv").write_text(f"edited for {name}")
        assert f"so it was kept as {term.out / name}" in said(term.grade(CLASS))
        assert (term.out / name).read_text() == f"edited for {name}"
    assert "kept" not in said(term.grade(CLASS))
    assert len(list(term.out.glob("*.kept*"))) == 2


def test_load_gives_back_every_field_of_a_report(term, write):
    source = with_bugs("lcr", "left-right-swapped")
    assignment = only("lcr", "pass-left", hidden_seed=3)
    reports = term.grade({"a.py": source}, assignment, diagnose=True)
    loaded = ClassReport.load(term.out)
    alone = grade(assignment, write("a.py", source))
    assert loaded["a"] == dataclasses.replace(alone, student="a", attempts=loaded["a"].attempts)
    assert loaded["a"].counterexample
    assert pickle.loads(pickle.dumps(loaded)) == dataclasses.replace(reports, notes=loaded.notes)


def test_load_names_a_folder_that_has_no_results(tmp_path):
    with pytest.raises(RuleError, match="is not a folder of results"):
        ClassReport.load(tmp_path)
    with pytest.raises(FileNotFoundError):
        ClassReport.load(tmp_path / "absent")


def test_a_damaged_record_is_regraded_and_a_later_releases_is_refused(term):
    term.grade(CLASS)
    (record,) = term.out.glob("records/a-*.json")
    record.write_bytes(record.read_bytes()[:99])
    assert list(ClassReport.load(term.out).ungraded) == ["a"]
    assert "is rebuilt from the student's attempts" in said(term.again())
    assert (term.ran, term.points()) == (["a"], {"a": 10, "b": 0})
    record.write_text(json.dumps({"version": 99}))
    with pytest.raises(RuleError, match="from a later release"):
        term.grade(CLASS)


def test_the_records_of_version_1_open_whole():
    reports = ClassReport.load(TESTS / "grading/results-1")
    assert points(reports) == {"student01": 15, "student02": 10, "student04": 17.5}
    assert list(reports.ungraded) == ["student03"]
    assert (reports.source, reports.title, reports.max_points) == ("canvas", "Week 3", 20)
    assert reports["student01"].deductions[0].name == "late"
    assert reports["student02"].diagnosis[0].name == "left-right-swapped"
    assert reports["student02"].counterexample.verdict == "wrong answer"
    assert reports["student04"].comment == "Shown in class."


def test_a_folder_of_release_0_1_keeps_its_grades_pages_and_files(term):
    old = TESTS / "released/0.1/results"
    shutil.copytree(old, term.out)
    shutil.copy(old / "reports/student01.html", term.out / "reports/erased.html")
    loaded = ClassReport.load(term.out)
    assert (points(loaded), list(loaded.ungraded)) == (
        {"student01": 20, "student02": 11.11},
        ["student03"],
    )
    assert loaded.mistakes == {"last-roll-win-missed": 1}
    assert "A win on the last roll" in str(loaded)
    with pytest.raises(RuleError, match="holds grades for lcr"):
        term.grade({"a.py": ""}, "scripta")
    for _ in range(2):
        term.grade({"student03_103_9004_lcr.py": GOOD}, changed(points=20, title="LCR"))
        assert term.points() == {"student01": 20, "student02": 11.11, "student03": 20}
    assert [row[3] for row in rows(term.out / "canvas.csv")[1:]] == ["20", "11.11", "20"]
    for was, now in {
        "grades.csv": "grades.kept.csv",
        "canvas.csv": "canvas.kept.csv",
        "reports/student02.html": "reports/student02.html",
        "reports/student01.html": "reports.kept/erased.html",
    }.items():
        assert (term.out / now).read_text("utf-8") == (old / was).read_text("utf-8")
    term.grade({"student02_102_9002_lcr.py": GOOD}, changed(points=20, title="LCR"))
    assert term.points()["student02"] == 20


def test_the_folder_of_version_2_opens_whole_and_regrades(quick_term):
    shutil.copytree(TESTS / "grading/results-2", quick_term.out)
    reports = ClassReport.load(quick_term.out)
    assert points(reports) == {"student01": 19.5, "student02": 6, "Student 04": 0, "student03": 12}
    assert list(reports.held) == ["student02"]
    assert [(a.points, a.late) for a in reports["student01"].attempts] == [(10, False), (15, True)]
    assert (reports["student01"].rubric[0].points, reports["student03"].comment) == (6, "Seen.")
    assert Marking(quick_term.out).undo("canvas:103").override.comment == ""
    assignment = Marking(quick_term.out).assignment()
    assert (assignment.hidden_seed, assignment.rubric) == (7, {"style": 10})
    assert points(quick_term.again(assignment, fresh=True)) == points(reports)
    assert len(quick_term.ran) == 4


def test_pickles_of_release_0_3_keep_attempts_holds_and_the_rubric():
    stored = pickle.loads((TESTS / "grading/values-0.3.pickle").read_bytes())
    reports, first = stored["reports"], stored["reports"]["student01"]
    assert points(reports) == {"student01": 19.5, "student02": 6, "Student 04": 0, "student03": 12}
    assert list(reports.held) == ["student02"]
    assert [(a.points, a.late) for a in first.attempts] == [(10, False), (15, True)]
    assert [(line.name, line.points) for line in first.rubric] == [("style", 6)]
    policy = {"due": "2027-03-01T23:59:00+01:00", "late_per_day": 5, "attempt": "best"}
    assert stored["assignment"] == Assignment("lcr", hold_below=40, rubric={"style": 10}, **policy)


def test_grades_of_release_0_2_stand_unheld_until_they_change(quick_term):
    """0.2 took the late penalty from the points before any slip, and held nothing."""
    term, week = quick_term, changed(points=20, title="Week 3", late_penalty=25, hold_below=90)
    shutil.copytree(TESTS / "released/0.2/results", term.out)
    term.override("Student,Late\nstudent02,yes")
    before = points(ClassReport.load(term.out))
    assert before["student02"] == 8.67
    reports = term.again(week)
    assert (points(reports), reports.held, term.ran) == (before, {}, [])
    assert "Give their download again to regrade them" in said(reports)
    reports = term.grade({"student05_105_9900_lcr.py": "10"}, week)
    assert [attempt.points for attempt in reports["student05"].attempts] == [15, 2]
    assert list(reports.held) == ["student05"]


def test_a_damaged_record_with_no_attempts_is_an_error(fritillus, tmp_path):
    out = shutil.copytree(TESTS / "released/0.2/results", tmp_path / "out")
    next(out.glob("records/student01-*")).write_text("{")
    status, output, _ = fritillus("grade", TESTS / "released/0.2/week3.toml", "--out=out")
    assert (status, "is damaged, so that student has no grade" in output) == (2, True)
