"""Sorting a download into students, and finding each one's program."""

import io
import warnings
import zipfile
from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fritillus import RuleError
from fritillus.grading import grade, grade_all
from tests.grading.bugs import with_bugs
from tests.grading.internals.classes import File, distinct_names, read_roster
from tests.grading.programs import RIGHT, only, starters
from tests.grading.test_classes import BAD, GOOD, QUICK, zipped

ATTEMPT, LATER = "attempt_2026-01-15-09-30-00", "attempt_2026-01-16-08-00-00"
EXPORT = """\
submission_9001:
  :submitters:
  - :name: Student One
    :sid: '007'
  - :name: Student Two
    :sid:
    :email: two@school.example
  :created_at: &1 2026-03-02 07:59:59.123456000 Z
  :results: !ruby/hash:Results {tests: [{":name": a}], at: *1}
submission_9002:
  :submitters: [{":name": No, ":sid": 8}]
"""
STARTER = starters("lcr")["solution.py"]


def files(entries):
    entries = entries if isinstance(entries, dict) else dict.fromkeys(entries, "")
    return [File(PurePosixPath(n), len(t), t.encode, n) for n, t in entries.items()]


def read(entries, **options):
    roster = read_roster(files(entries), **{"zip_name": "download", **options})
    names = distinct_names(roster.students)
    found = {names[k]: sorted(str(f.name) for f in s.files) for k, s in roster.students.items()}
    return roster.layout, found


@pytest.mark.parametrize(
    "names",
    [
        ["x_2026_01_15", "x_2026_01_16", "x_2026_01_17"],
        ["x_2026_11_15", "x_2026_11_16", "x_2026_12_17"],
        ["a_2026_11_15", "b_2026_11_15"],
        ["a_11_15_2026", "a_11_16_2026"],
        ["a_20261115_1030_lcr", "a_20261115_1130_lcr"],
        ["period_3_01_lcr", "period_3_02_lcr"],
        ["period_3_11_lcr", "period_3_12_lcr", "period_4_13_lcr"],
        ["section_12_101_a", "section_12_102_b"],
        ["smith_3_11_a", "smith_3_12_b"],
        ["a_101_7001_lcr", "b_101_7002_lcr"],
        ["Student 01 - lcr", "Student 02 - lcr"],
        ["Student 01 - pass the chips", "Student 02 - pass the chips"],
        ["lcr", "lcr (1)", "lcr (2)"],
        ["group_1", "group_2"],
        ["lab_101_5001_a", "lab_101_5002_b"],
        ["hw1_question_101_5001_a", "hw1_question_101_5002_b"],
        ["student.one", "student.two"],
    ],
)
def test_plain_names_that_resemble_a_systems_are_each_a_student(names):
    assert read([f"{name}.py" for name in names]) == ("plain", {n: [f"{n}.py"] for n in names})


@pytest.mark.parametrize(
    ("entries", "layout", "students"),
    [
        (
            ["one_11_901_part-1.py", "one_11_902_part-2.py", "two_LATE_12_903_lcr-1.py"],
            "canvas",
            {"one": ["part-1.py", "part-2.py"], "two": ["lcr.py"]},
        ),
        (
            ["anon_aB3x9_901_a.py", "anon_aB3x9_902_b.py", "LATE_anon_12345_903_7_1_a.py"],
            "canvas",
            {"anon_aB3x9": ["a.py", "b.py"], "anon_12345": ["7_1_a.py"]},
        ),
        (
            ["in/one_11_901_a.py", "in/two_12_902_a.py", "in/x_2026_01_15.py"],
            "canvas",
            {"one": ["a.py"], "two": ["a.py"], "x_2026_01_15": ["x_2026_01_15.py"]},
        ),
        (
            ["Default group_assignsubmission_file/a.py", "Team A_7_assignsubmission_file_b.py"],
            "moodle",
            {"Default group": ["a.py"], "Team A": ["b.py"]},
        ),
        (
            ["Team A_7_assignsubmission_file/a.py", "Student 01_7_assignsubmission_file/a.py"],
            "moodle",
            {"Team A": ["a.py"], "Student 01": ["a.py"]},
        ),
        (
            [
                f"Week_3_student_01_{ATTEMPT}_old.py",
                f"Week_3_student_01_{LATER}_main.py",
                f"Week_3_student_01_{LATER}_rules.py",
                f"Week_3_student_01_{LATER}.txt",
                f"Week_3_student_02_{ATTEMPT}_lcr.py",
                f"Week_3_student_02_{LATER}.txt",
                f"Week_3_student_03_{LATER}.txt",
            ],
            "blackboard",
            {"student_01": ["main.py", "rules.py"], "student_02": ["lcr.py"], "student_03": []},
        ),
        (
            {
                f"Week_3_s_one_{ATTEMPT}.txt": "Name: Student One (s_one)\nAssignment: Week_3\n",
                f"Week_3_s_one_{ATTEMPT}_lcr.py": "",
            },
            "blackboard",
            {"s_one": ["lcr.py"]},
        ),
        (
            [
                "Form/Upload/lcr - Student One.py",
                "Form/Upload/lcr - Student One (1).py",
                "Form/Upload/my - game - Student St. Two.java",
                "Form/Upload/lcr - Student Three.py.txt",
            ],
            "drive",
            {
                "Student One": ["lcr (1).py", "lcr.py"],
                "Student St. Two": ["my - game.java"],
                "Student Three": ["lcr.py.txt"],
            },
        ),
        (
            ["a.py", "a.pdf", "a (1).py", "b.py.txt", "c/main.py", "c.zip", "A.py"],
            "plain",
            {
                "a": ["a (1).py", "a.pdf", "a.py"],
                "b": ["b.py.txt"],
                "c": ["c.zip", "main.py"],
                "A": ["A.py"],
            },
        ),
        (["e\u0301/a.py", "\u00e9/b.py", "z.py"], "plain", {"é": ["a.py", "b.py"], "z": ["z.py"]}),
        (
            [
                "one_student3011_question_555001_70001_lcr.py",
                "two_student3012_question_555001_70002_lcr-1.py",
            ],
            "canvas",
            {"one_student": ["lcr.py"], "two_student": ["lcr.py"]},
        ),
        (
            [
                "team_1_4521_9001_lcr.py",
                "team_1_4521_9002_rules-0b7a3c1e-52f4-4c59-9d55-0c1f6f7a2b10.py",
                "team_2_LATE_4522_9003_lcr.py",
                "team_3_4523_text.html",
                "one_4524_9004_20261234_lcr.py",
            ],
            "canvas",
            {
                "team_1": ["lcr.py", "rules.py"],
                "team_2": ["lcr.py"],
                "team_3": ["team_3_4523_text.html"],
                "one": ["20261234_lcr.py"],
            },
        ),
        (
            [
                "41001-7700 - Student One - Oct 11, 2025 1005 AM/old.py",
                "41001-7700 - Student One - Oct 11, 2025 905 PM/lcr.py",
                "41002-7700 - Student One - Sep 30, 2025 1205 AM - my - lcr.py",
                "index.html",
            ],
            "brightspace",
            {"Student One (41001)": ["lcr.py"], "Student One (41002)": ["my - lcr.py"]},
        ),
        (
            [
                "week/One, Student - s4001/Revision 10 - Late/lcr.py",
                "week/One, Student - s4001/Revision 9 - On time/old.py",
                "week/One, Student - s4002/Revision 1 - On time/src/a.py",
            ],
            "schoology",
            {"One, Student (s4001)": ["lcr.py"], "One, Student (s4002)": ["src/a.py"]},
        ),
        (["One, S - s1/Revision 1 - Late/a.py"], "schoology", {"One, S": ["a.py"]}),
        (
            {
                "assignment_55_export/submission_9001/lcr.py": "",
                "assignment_55_export/submission_9002/a.py": "",
                "assignment_55_export/submission_metadata.yml": EXPORT,
            },
            "gradescope",
            {"Student One": ["lcr.py"], "Student Two": ["lcr.py"], "No": ["a.py"]},
        ),
        (["s7/main.py", "s7/chips.py"], "plain", {"s7": ["chips.py", "main.py"]}),
        (["main.py", "helper.py"], "plain", {"download": ["helper.py", "main.py"]}),
        (["late/a.py", "late/b.py"], "plain", {"a": ["a.py"], "b": ["b.py"]}),
    ],
)
def test_each_layout_gives_every_file_to_its_student(entries, layout, students):
    assert read(entries) == (layout, students)


def test_a_zipped_folder_with_a_known_students_name_is_theirs():
    assert read(["s7/a.py", "s7/b.py"], known=["s7"])[1] == {"s7": ["a.py", "b.py"]}


def test_the_layout_can_be_overruled():
    entries = ["a_3_11_x.py", "a_3_12_y.py"]
    assert read(entries, layout="canvas") == ("canvas", {"a": ["x.py", "y.py"]})
    assert list(read(["a_101_901_x.py"], layout="plain")[1]) == ["a_101_901_x"]
    with pytest.raises(RuleError, match=r"named as in a Moodle download; the first is a_3_11_x"):
        read(entries, layout="moodle")
    with pytest.raises(RuleError, match="layout must be one of"):
        grade_all("lcr", "absent", layout="sakai")


PIECES = ["a", "b", "_", "1", "12", "901", "_LATE", " - ", ".py", ".txt", "/", "anon_", " (1)"]
PIECES += ["_assignsubmission_file", f"_{ATTEMPT}"]


@given(st.sets(st.lists(st.sampled_from(PIECES), min_size=1).map("".join), max_size=6))
def test_whatever_the_names_no_file_has_two_owners_and_no_two_students_one_name(entries):
    paths = {str(PurePosixPath(name.strip("/"))) for name in entries} - {"."}
    roster = read_roster(files(paths), zip_name="download")
    owned = [file.origin for student in roster.students.values() for file in student.files]
    assert len(owned) == len(set(owned))
    assert set(owned) == paths or roster.layout == "blackboard"
    assert len(set(distinct_names(roster.students).values())) == len(roster.students)


def test_two_entries_of_one_name_are_reported(write):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for name, text in [("a.py", GOOD), ("a.py", BAD), ("b.py", GOOD), ("b.py", GOOD)]:
            archive.writestr(name, text)
    reports = grade_all(QUICK, write("class.zip", content.getvalue()))
    assert reports.ungraded == {
        "a": "a.py was refused: it is in the zip twice, with different contents"
    }
    assert reports["b"].passed
    assert "The zip has two entries named b.py." in reports.notes


@pytest.mark.parametrize(
    ("entries", "graded"),
    [
        ({"solution.py": STARTER, "mine.py": GOOD}, "mine.py"),
        ({"lcr.py": with_bugs("lcr", "left-right-swapped"), "lcr (1).py": GOOD}, "lcr (1).py"),
        ({"main.py": "import game\nprint('done')", "game.py": GOOD}, "game.py"),
        ({"solution.py": STARTER, "solution.py.txt": GOOD}, "solution.py.txt.py"),
        ({"solution.py": STARTER, "lcr_test.py": GOOD}, "lcr_test.py"),
    ],
)
def test_of_several_programs_the_best_is_graded_and_the_report_says_so(write, entries, graded):
    assignment = only("lcr", "pass-left", hidden_seed=5)
    report = grade(assignment, write("work.zip", zipped(entries)), diagnose=False)
    assert (report.file, report.passed) == (f"work/{graded}", True)
    reason = "the others are starter files" if STARTER in entries.values() else "no other does"
    assert f"{graded} was graded, since {reason}" in str(report)


def test_hidden_cases_play_no_part_in_the_choice(write):
    hidden = {"name": "secret", "input": "3 CCC\n0\n", "hidden": True, "weight": 50}
    assignment = only("lcr", "center", extra_cases=[hidden])
    knows_less = f"import sys, io\nt = sys.stdin.read()\nassert t != {hidden['input']!r}\n"
    entries = {"main.py": f"{knows_less}sys.stdin = io.StringIO(t)\n{GOOD}", "z.py": GOOD}
    report = grade(assignment, write("work.zip", zipped(entries)), diagnose=False)
    assert (report.file, report.passed) == ("work/main.py", False)


def test_a_program_that_cannot_be_tried_leaves_no_grade_unless_another_is_right(
    write, monkeypatch, tmp_path
):
    for student, text in (("a", GOOD), ("b", STARTER)):
        write(f"class/{student}/solution.py", text)
        write(f"class/{student}/main.rs", "fn main() {}")
    monkeypatch.setenv("PATH", str(tmp_path))
    reports = grade_all(QUICK, tmp_path / "class", diagnose=False)
    assert (list(reports.reports), list(reports.ungraded)) == (["a"], ["b"])
    assert "Graded on the best of several programs: a (solution.py)." in reports.notes


def test_files_that_an_upload_renamed_still_run(write):
    entries = {"main.py.txt": "import sys, rules\nprint(rules.solve(sys.stdin.read()), end='')"}
    entries["rules (1).py"] = RIGHT["lcr"].partition("if __name__")[0]
    assert grade(QUICK, write("work.zip", zipped(entries))).passed


def test_among_many_programs_only_the_likely_ones_are_tried(write):
    many = {f"exercise{number}.py": GOOD for number in range(9)}
    with pytest.raises(RuleError, match="can't tell which program to grade: work/exercise0"):
        grade(QUICK, write("work.zip", zipped(many)))
    many["MyLcr.py"] = GOOD.replace("center += 1", "center += 2")
    report = grade(QUICK, write("work.zip", zipped(many)), diagnose=False)
    assert (report.file, report.passed) == ("work/MyLcr.py", False)


@pytest.mark.parametrize("chosen", ["b.py", "SRC\\B.py", "one_11_901_b-1.py"])
def test_the_teacher_can_name_the_file(term, chosen):
    term.override(f"Student,File\none,{chosen}")
    entries = {"one/main.py": GOOD, "one/src/b.py": BAD, "one/src/ab.py": GOOD, "two.py": BAD}
    assert term.grade(entries)["one"].file == "src/b.py"


def test_zips_are_opened_three_deep_and_paths_past_the_limits_are_refused(quick_term, write):
    def nested(depth):
        return zipped({"in.zip": nested(depth - 1)} if depth > 1 else {"lcr.py": "90"})

    entries = {"a.zip": nested(3), "b.zip": nested(4), f"c/{'x/' * 1500}lcr.py": "90"}
    reports = quick_term.grade({**entries, f"d/{'n' * 300}.py": "90", f"{'e' * 300}.py": "90"})
    assert [(report.file, report.points) for report in reports] == [("a/in/in/lcr.py", 9)]
    assert [why.partition("refused: it ")[2] for why in reports.ungraded.values()] == [
        "is a zip inside 3 others",
        "is more than 40 folders deep",
        *["has a name of more than 240 bytes"] * 2,
    ]
    assert max(map(len, reports.ungraded.values())) < 200
    deep = write(f"class/a/{'x/' * 50}lcr.py", "90").parents[51]
    assert "more than 40 folders deep" in grade_all(QUICK, deep).ungraded["a"]
