"""Filling in the teacher's own worksheet, and the warnings without one."""

import csv
import io
import re
import shutil

import pytest

from fritillus import RuleError
from fritillus.grading import ClassReport, grade_all
from tests.grading.test_classes import BAD, GOOD, rows, zipped
from tests.grading.test_gradebook import changed, said

CANVAS = """\
Student,ID,SIS Login ID,Section,Quiz (7),Dice homework (8),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,10.00,(read only)
"One, Student",11,s01@school.example,A,=1+1,,007
"Two, Student",12,s02@school.example,A,4.50,3,80
"Three, Student",13,s03@school.example,B,,EX,
"Four, Student",14,s04@school.example,B,,2,
"""
MOODLE = "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"


def essay(source, name, user):
    """A file's name in that system's download. It is no program, so nothing has to be run."""
    owner = "_".join(filter(None, (name, user)))
    return {
        "canvas": f"{owner}_901_essay.pdf",
        "moodle": f"{owner}_assignsubmission_file/essay.pdf",
        "drive": f"essay - {owner}.pdf",
        "plain": f"{owner}.pdf",
    }[source]


@pytest.fixture
def fill(write, tmp_path):
    def fill(worksheet, source, *students, title="Dice homework"):
        """The filled table and the notes, for students given as (name, ID, points)."""
        shutil.rmtree(out := tmp_path / "out", ignore_errors=True)
        grades = "".join(f"{name},{points}\n" for name, _, points in students)
        write("out/overrides.csv", f"Student,Points\n{grades}")
        download = write("class.zip", zipped({essay(source, *s[:2]): "" for s in students}))
        sheet = write("worksheet.csv", worksheet) if worksheet else None
        reports = grade_all(changed(title=title), download, out=out, layout=source, worksheet=sheet)
        system = "moodle" if source == "moodle" else "canvas"
        return (out / f"{system}.csv").read_bytes().decode(), said(reports)

    return fill


def table(text, delimiter=","):
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def test_only_our_column_of_a_canvas_export_changes_and_later_runs_keep_it(term, write):
    entries = {"a_11_901_lcr.py": GOOD, "b_12_902_lcr.py": BAD, "c_13_903_lcr.py": GOOD}
    reports = term.grade({**entries, "z_99_904_lcr.py": GOOD}, worksheet=write("w.csv", CANVAS))
    expected = table(CANVAS)
    expected[3][5], expected[4][5] = "10", "0"
    assert rows(term.out / "canvas.csv") == expected
    assert "so enter by hand: z." in said(reports)
    assert "are excused were left as they were: Three, Student." in said(reports)
    assert "have no grade here were left as they were: Four, Student." in said(reports)
    term.grade({"d_14_905_lcr.py": GOOD}, download="late.zip")
    expected[6][5] = "10"
    ClassReport.load(term.out).to_csv(term.folder / "again.csv", format="canvas")
    assert rows(term.out / "canvas.csv") == rows(term.folder / "again.csv") == expected


@pytest.mark.parametrize(
    ("worksheet", "fault"),
    [
        (CANVAS.replace("Dice homework", "Dice"), "no column named 'Dice homework'.*: Quiz, Dice"),
        (CANVAS.replace("Quiz", "dice homework"), r"several columns.* Dice homework \(8\)"),
        (MOODLE, "is Moodle's, but this is a Canvas download"),
        ("PK\x03\x04", "is not a CSV file with the columns of"),
    ],
)
def test_the_wrong_worksheet_is_refused_before_any_grading(term, write, worksheet, fault):
    with pytest.raises(RuleError, match=fault):
        term.grade({"a_11_901_lcr.py": GOOD}, worksheet=write("w.csv", worksheet))
    assert term.ran == []


def test_a_groups_grade_goes_to_its_members_and_not_to_whoever_has_its_number(fill):
    worksheet = (
        f"{MOODLE}Participant 7,Student 01,R&D,,10.00,-,Mine\n"
        'Participant 8,Student 02,Team B,4,10.00,"Monday, 5 January 2026, 9:00 AM",\n'
        "Participant 9,Student 03,Team B,,10.00,-,\n"
        "Participant 10,Student 04,Default group,,10.00,-,\n"
        "Participant 11,Student 05,Team E,,10.00,-,\n"
    )
    groups = [("Team B", "7", 5), ("RD", "8", 6), ("Default group", "", 7), ("Team Z", "11", 8)]
    text, notes = fill(worksheet, "moodle", *groups)
    assert [row[3] for row in table(text)[1:]] == ["6", "5", "5", "7", ""]
    assert [r[:3] + r[4:] for r in table(text)] == [r[:3] + r[4:] for r in table(worksheet)]
    assert "so enter by hand: Team Z." in notes
    anonymous = re.sub(r"Full name,|Student 0\d,", "", worksheet)
    assert [row[2] for row in table(fill(anonymous, "moodle", *groups)[0])[1:]] == [*"6557", ""]
    older = [
        ("Team B-Student 02", "8", 5),
        ("Team B-Student 03", "9", 5),
        ("RD-Student 01", "7", 6),
    ]
    text, notes = fill(worksheet, "moodle", *older)
    assert [row[3] for row in table(text)[1:]] == ["6", "5", "5", "", ""]
    assert "by hand" not in notes


def test_a_moodle_number_counts_only_with_its_name_and_the_sheet_keeps_its_form(fill):
    worksheet = (
        "\ufeffIdentifier;Full name;Grade;Maximum Grade\n"
        "Participant 7;Student O'One;;8,00\nParticipant 8;Student Two;;8,00\n"
    )
    text, notes = fill(worksheet, "moodle", ("Student OOne", "7", 9.5), ("Team B", "8", 5))
    assert text == worksheet.replace("One;", "One;9,5").replace("\n", "\r\n")
    assert "out of 8 points and these grades are out of 10" in notes
    assert "Moodle skips a grade above its maximum: Student OOne." in notes
    assert "by hand: Team B." in notes


def test_students_without_ids_are_matched_by_a_name_or_login_that_is_one_persons(fill):
    namesakes = CANVAS + '"Four, Student",15,s05,B,,,\n'
    students = [("Student One", "", 1), ("s02", "", 2), ("Student Four", "", 4)]
    text, notes = fill(namesakes, "drive", *students)
    assert [row[5] for row in table(text)[3:]] == ["1", "2", "EX", "2", ""]
    assert "by hand: Student Four." in notes
    text, notes = fill(CANVAS, "plain", ("Student One", "", 1), ("s01", "", 2))
    assert (table(text)[3][5], "by hand: s01, Student One." in notes) == ("", True)


def test_without_a_worksheet_the_risks_of_the_import_are_named(fill):
    notes = fill("", "canvas", ("a", "11", 1), ("anon_aB3x9", "", 2), title="Final Grade 1")[1]
    assert 'Canvas ignores a column whose title has "Final Grade"' in notes
    assert "Left out of canvas.csv, for want of an ID: anon_aB3x9." in notes
    notes = fill("", "moodle", ("Team B", "7", 1), ("Default group", "", 1))[1]
    assert "for want of an ID: Default group." in notes
    assert "a group's grade can go to the wrong student" in notes
