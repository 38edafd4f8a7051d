"""Filling in the teacher's own worksheet, and the warnings without one."""

import csv
import functools
import io
import re
import shutil
import zipfile

import pytest

from fritillus import RuleError
from fritillus.grading import ClassReport, grade_all
from tests.grading.internals.classes import grade_class
from tests.grading.test_classes import GOOD, QUICK, rows, zipped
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


def table(text):
    return list(csv.reader(io.StringIO(text)))


def given(text, column):
    """The grades by the number in each row's first or second cell."""
    return {
        re.sub(r"\D", "", row[0] if column == 2 else row[1]): row[column] for row in table(text)[1:]
    }


def test_an_import_has_only_our_column_and_our_rows_and_later_runs_keep_it(quick_term, write):
    term = quick_term
    entries = {"a_11_901_lcr.py": "100", "b_12_902_lcr.py": "30", "c_13_903_lcr.py": "100"}
    reports = term.grade({**entries, "z_99_904_lcr.py": "100"}, worksheet=write("w.csv", CANVAS))
    expected = [
        ["Student", "ID", "SIS Login ID", "Section", "Dice homework (8)"],
        ["One, Student", "11", "s01@school.example", "A", "10"],
        ["Two, Student", "12", "s02@school.example", "A", "3"],
    ]
    assert rows(term.out / "canvas.csv") == expected
    assert "so enter by hand: z." in said(reports)
    assert "are excused are left as they are: Three, Student." in said(reports)
    assert "have no grade here are left as they are: Four, Student." in said(reports)
    term.grade({"d_14_905_lcr.py": "20"}, download="late.zip")
    expected.append(["Four, Student", "14", "s04@school.example", "B", "2"])
    ClassReport.load(term.out).to_csv(term.folder / "again.csv", format="canvas")
    assert rows(term.out / "canvas.csv") == rows(term.folder / "again.csv") == expected


def test_a_grade_that_was_changed_online_is_held_and_one_of_ours_is_replaced(quick_term, write):
    def export(a, b):
        return write("w.csv", f"Student,ID,Dice homework (8)\nA,11,{a}\nB,12,{b}\n")

    term = quick_term
    term.grade({"a_11_901_lcr.py": "60", "b_12_902_lcr.py": "60"}, worksheet=export("", ""))
    later = {"a_11_903_lcr.py": "90", "b_12_904_lcr.py": "90"}
    reports = term.grade(later, worksheet=export("6.00", "7.50"))
    assert (term.imported(), list(reports.held)) == ({"11": "9"}, ["b"])
    assert "has 7.5, which the grader didn't put there" in reports.held["b"][0]
    term.override("Student,Accept\nb,yes")
    term.again()
    assert term.imported() == {"11": "9", "12": "9"}
    assert list(term.again(worksheet=export(9, "A-")).held) == ["b"]


def test_whoever_handed_in_nothing_can_be_given_points_until_work_comes(quick_term, write):
    term = quick_term
    term.override('Student,Points\n"Student One",0')
    term.grade({"b_12_902_lcr.py": "30"}, worksheet=write("w.csv", CANVAS))
    assert (term.points(), term.imported()) == ({"b": 3, "One, Student": 0}, {"11": "0", "12": "3"})
    reports = term.grade({"onestudent_11_903_lcr.py": "100"}, download="late.zip")
    assert term.points() == {"b": 3, "onestudent": "0?"}
    assert "One, Student: 0 -> 0 (held)" in said(reports)


def test_a_fresh_run_still_heeds_the_worksheet(quick_term, write):
    entries = {"a_11_901_lcr.py": "100", "b_12_902_lcr.py": "100", "c_13_903_lcr.py": "100"}
    quick_term.grade(entries, worksheet=write("w.csv", CANVAS))
    quick_term.grade(entries, fresh=True)
    assert quick_term.imported() == {"11": "10"}
    moodle = quick_term.grade({"T_3_assignsubmission_file/a.py": "90"}, fresh=True)
    assert "worksheet is no longer used" in said(moodle)
    assert quick_term.imported("moodle") == {"3": "9"}


def test_work_by_mail_may_have_the_gradebooks_name(quick_term, write):
    quick_term.grade({"onestudent_11_901_lcr.py": "60"}, worksheet=write("w.csv", CANVAS))
    quick_term.grade({"One, Student.py": "100"}, download="mail.zip")
    assert (quick_term.points(), quick_term.imported()) == ({"onestudent": 10}, {"11": "10"})


def test_moodle_work_that_is_newer_than_the_worksheet_waits_for_a_new_one(quick_term, write):
    def worksheet(status):
        header = "Identifier,Full name,Status,Grade,Last modified (grade)\n"
        return write("w.csv", f"{header}Participant 1,S1,{status},,-\n")

    term, policy = quick_term, changed(late_penalty=10)
    entries = {"S1_1_assignsubmission_file/a.py": "100"}
    reports = term.grade(entries, policy, worksheet=worksheet("No submission"))
    assert "Taken as on time" not in said(reports)
    assert term.points() == {"S1": "10?"}
    term.again(policy, worksheet=worksheet("Submitted for grading - 3 hours late"))
    assert term.imported("moodle") == {"1": "9"}


def test_a_fresh_run_under_a_new_title_drops_the_worksheet_that_lacks_it(quick_term, write):
    work = {"a_11_901_a.py": "100", "c_13_903_a.py": "100"}
    quick_term.grade(work, worksheet=write("w.csv", CANVAS))
    reports = quick_term.grade(work, changed(title="New"), fresh=True)
    assert "worksheet is no longer used" in said(reports)


def test_another_weeks_download_is_noticed_and_can_be_taken_back(quick_term):
    term, careful = quick_term, changed(hold_below=50)
    term.grade({f"s_{n}_90{n}_a.py": f"{30 * n}" for n in (1, 2, 3)}, careful)
    term.override("ID,Accept\n1,yes")
    term.again(careful)
    before = term.points(), term.imported()
    wrong = {f"s_{n}_95{n}_a.py": "5" for n in (1, 2, 3, 4)}
    assert "with --forget" in said(term.grade(wrong, careful, download="next.zip"))
    forget = functools.partial(
        grade_class, careful, term.folder / "next.zip", out=term.out, diagnose=False, forget=True
    )
    forget()
    assert (term.points(), term.imported()) == before
    with pytest.raises(RuleError, match="nothing was forgotten"):
        forget()
    assert len(term.grade(wrong, careful, download="next.zip").held) == 4


def test_forgetting_spares_other_students_and_what_came_twice(quick_term):
    term = quick_term
    term.grade({"ann.py": "90", "cy.py": "10"})
    term.grade({"bob.py": "90", "cy.py": "80", "di.py": "70"}, download="wrong.zip")
    term.grade({"di.py": "70"}, download="late.zip")
    grade_class(QUICK, term.folder / "wrong.zip", out=term.out, diagnose=False, forget=True)
    assert term.points() == {"ann": 9, "cy": 1, "di": 7}
    next(term.out.glob("records/cy-*.json")).write_text("{")
    term.again()
    assert term.points() == {"ann": 9, "cy": 1, "di": 7}


@pytest.mark.parametrize("order", [1, -1], ids=["mail-first", "mail-last"])
@pytest.mark.parametrize("wrong", ["Ann Lee_21_assignsubmission_file/a.py", "leeann_21_901_a.py"])
def test_mailed_work_keeps_no_id_of_a_forgotten_download(quick_term, order, wrong):
    term = quick_term
    for download, work in [("mail.zip", {"Ann Lee.py": "90"}), ("x.zip", {wrong: "10"})][::order]:
        term.grade(work, download=download)
    grade_class(QUICK, term.folder / "x.zip", out=term.out, diagnose=False, forget=True)
    assert not [*term.out.glob("moodle.csv"), *term.out.glob("canvas.csv")]
    term.grade({"Bob Ray_21_assignsubmission_file/a.py": "50"})
    assert sorted(term.points().values()) == [5, 9]


def test_mailed_work_joins_nobody_if_the_worksheet_has_two_of_its_name(quick_term, write):
    sheet = write("w.csv", 'Student,ID,Dice homework (8)\n"Lee, Ann",11,\n"Lee, Ann",12,\n')
    quick_term.grade({"leeann_11_901_a.py": "10"}, worksheet=sheet)
    quick_term.grade({"Ann Lee.py": "90"}, download="mail.zip")
    assert quick_term.points() == {"leeann": 1, "Ann Lee": 9}


def test_a_name_as_it_is_listed_comes_before_one_with_accents(quick_term):
    names = {1: "Jose Pena", 2: "José Peña"}
    quick_term.grade({f"{name}_{n}_assignsubmission_file/a.py": "10" for n, name in names.items()})
    quick_term.grade({"Jose Pena.py": "90"}, download="mail.zip")
    assert quick_term.points() == {"Jose Pena": 9, "José Peña": 1}


def test_another_moodle_assignments_download_is_refused(quick_term):
    def download(first):
        return {f"S{n}_{first + n}_assignsubmission_file/a.py": "90" for n in (1, 2, 3)}

    quick_term.grade(download(300))
    with pytest.raises(RuleError, match=r"S1, S2.* S3 under other numbers"):
        quick_term.grade(download(500), download="next.zip")
    assert len(quick_term.points()) == 3


@pytest.mark.parametrize(
    ("mailed", "has_worksheet"), [("Student One", False), ("s01", True), ("One, Student", True)]
)
def test_work_by_mail_may_come_before_the_upload(quick_term, write, mailed, has_worksheet):
    term, sheet = quick_term, write("w.csv", CANVAS) if has_worksheet else None
    term.grade({"c_13_903_lcr.py": "30"}, worksheet=sheet)
    term.grade({f"{mailed}.py": "60"}, download="mail.zip")
    reports = term.grade({"onestudent_11_901_lcr.py": "90"}, download="late.zip")
    assert [attempt.points for attempt in reports["onestudent"].attempts] == [6, 9]
    assert (len(reports), term.imported()["11"]) == (2, "9")


def test_a_typed_name_may_lack_its_accents_but_must_be_one_students(quick_term):
    work = {"garcíagus_1_901_a.py": "60", "leeann_2_902_a.py": "60", "annlee_3_903_a.py": "60"}
    quick_term.grade(work)
    quick_term.grade({"Gus Garcia.py": "90", "Ann Lee.py": "80"}, download="mail.zip")
    assert quick_term.points() == {"garcíagus": 9, "leeann": 6, "annlee": 6, "Ann Lee": 8}


def test_moodle_skips_nobody_whose_last_grade_the_worksheet_shows(quick_term, write):
    def worksheet(grade):
        header = "Identifier,Full name,Grade,Last modified (grade)\n"
        return write("w.csv", f"{header}Participant 1,S1,{grade},-\n")

    quick_term.grade({"S1_1_assignsubmission_file/a.py": "60"}, worksheet=worksheet(""))
    assert "will skip" in said(quick_term.grade({"S1_1_assignsubmission_file/a.py": "90"}))
    assert "will skip" not in said(quick_term.again(worksheet=worksheet(9)))


def test_moodles_worksheet_says_how_late_work_is(quick_term, write):
    def worksheet(*states):
        header = (
            "Identifier,Full name,Status,Grade,Last modified (submission),Last modified (grade)\n"
        )
        body = (
            f'Participant {n},S{n},{status},,"Monday, {day} March 2026, 9:00 AM",-\n'
            for n, (status, day) in enumerate(states, 1)
        )
        return write("w.csv", header + "".join(body))

    term, policy = quick_term, changed(late_per_day=10)
    entries = {f"S{n}_{n}_assignsubmission_file/a.py": "100" for n in (1, 2, 3)}
    assert "Give a new worksheet" in said(term.grade(entries, policy))
    done = "Submitted for grading"
    states = [(f"{done} - 2 days 3 hours late", 4), (f"{done} - 5 mins 2 secs late - Graded", 2)]
    states.append((f"{done} - Extension granted until: Friday", 4))
    term.again(policy, worksheet=worksheet(*states))
    assert term.imported("moodle") == {"1": "7", "2": "9", "3": "10"}
    term.again(changed(late_per_day=10, due="2026-03-03 12:00"))
    assert term.imported("moodle") == {"1": "9", "2": "10", "3": "10"}
    states[1] = (f"{done} - 6 days 1 hour late", 8)
    assert "S2 has handed in again since" in said(term.again(policy, worksheet=worksheet(*states)))
    reports = term.grade({"S2_2_assignsubmission_file/a.py": "100 # again"}, policy)
    assert [attempt.points for attempt in reports["S2"].attempts] == [9, 3]


def test_the_feedback_zip_is_named_for_the_system_and_has_no_held_grade(quick_term, write):
    def names():
        with zipfile.ZipFile(term.out / "feedback.zip") as archive:
            assert all(b"of 10 points" in archive.read(name) for name in archive.namelist())
            return archive.namelist()

    term, careful = quick_term, changed(hold_below=50)
    entries = {"a_LATE_11_901_lcr.py": "90", "b_12_902_lcr.py": "9", "team_1_4521_903_a.py": "90"}
    term.grade(entries, careful)
    assert names() == ["a_LATE_11_901_feedback.html", "team_n1_4521_903_feedback.html"]
    sheet = write("w.csv", f"{MOODLE}Participant 7,S_1,T,,10,-,\nParticipant 8,S 2,T,,10,-,\n")
    term.grade({"T_3_assignsubmission_file/a.py": "90"}, careful, fresh=True, worksheet=sheet)
    assert names() == [f"S {n}_{n + 6}_assignsubmission_file_/feedback.html" for n in (1, 2)]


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
    assert given(text, 2) == {"7": "6", "8": "5", "9": "5", "10": "7"}
    assert table(text)[2] == ["Participant 8", "Student 02", "5", "Monday, 5 January 2026, 9:00 AM"]
    assert "so enter by hand: Team Z." in notes
    anonymous = re.sub(r"Full name,|Student 0\d,", "", worksheet)
    assert given(fill(anonymous, "moodle", *groups)[0], 2) == given(text, 2)
    older = [
        ("Team B-Student 02", "8", 5),
        ("Team B-Student 03", "9", 5),
        ("RD-Student 01", "7", 6),
    ]
    text, notes = fill(worksheet, "moodle", *older)
    assert given(text, 2) == {"7": "6", "8": "5", "9": "5"}
    assert "by hand" not in notes


def test_a_moodle_number_counts_only_with_its_name_and_what_moodle_skips_is_listed(fill):
    worksheet = (
        "\ufeffIdentifier;Full name;Grade;Maximum Grade\n"
        "Participant 7;Student O'One;;8,00\nParticipant 8;Student Two;;8,00\n"
    )
    text, notes = fill(worksheet, "moodle", ("Student OOne", "7", 9.5), ("Team B", "8", 5))
    assert table(text)[1:] == [["Participant 7", "Student O'One", "9.5", ""]]
    assert "out of 8 points and these grades are out of 10" in notes
    assert "Moodle skips a grade above its maximum: Student OOne." in notes
    assert "by hand: Team B." in notes
    assert (
        "skip a grade of 0, so check: Student Two."
        in fill(worksheet, "moodle", ("Student Two", "8", 0))[1]
    )
    text, notes = fill(
        worksheet.replace("Maximum Grade", "Scale"), "moodle", ("Student Two", "8", 1)
    )
    assert (table(text)[1:], "has a scale, so enter by hand: Student Two." in notes) == ([], True)


def test_students_without_ids_are_matched_by_a_name_or_login_that_is_one_persons(fill):
    namesakes = CANVAS + '"Four, Student",15,s05,B,,,\n'
    students = [("Student One", "", 1), ("s02", "", 2), ("Student Four", "", 4)]
    text, notes = fill(namesakes, "drive", *students)
    assert given(text, 4) == {"11": "1", "12": "2"}
    assert "by hand: Student Four." in notes
    text, notes = fill(CANVAS, "plain", ("Student One", "", 1), ("s01", "", 2))
    assert (table(text)[1:], "by hand: s01; Student One." in notes) == ([], True)


def test_without_a_worksheet_the_risks_of_the_import_are_named(fill):
    text, notes = fill(
        "", "canvas", ("a", "11", 1), ("anon_aB3x9", "", 2), title="Final Points (2026)"
    )
    assert table(text)[0][-1] == "Final points [2026]"
    assert "Canvas would skip or misplace a column named" in notes
    assert "Left out of canvas.csv, for want of an ID: anon_aB3x9." in notes
    notes = fill("", "moodle", ("Team B", "7", 1), ("Default group", "", 1))[1]
    assert "for want of an ID: Default group." in notes
    assert "a group's grade can go to the wrong student" in notes
