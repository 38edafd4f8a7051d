"""A starter file is no zero while the real work may be in a file that can't be run."""

import pytest

from fritillus import RuleError
from fritillus.grading import Assignment, grade, grade_all
from tests.grading.programs import RIGHT, only, starters

QUICK = only("lcr", "center")
STARTERS = starters("lcr")
STARTER, DOCUMENT = STARTERS["solution.py"], b"PK\3\4\0"


def handed_in(write, files):
    paths = [write(f"class/student_01/{name}", text) for name, text in files.items()]
    return paths[0].parent


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("my work.docx", DOCUMENT),
        ("screen.PNG", b"\x89PNG\0"),
        ("lcr.rb", "puts(1)"),
        ("code.txt", RIGHT["lcr"]),
        ("link.txt", "It is at https://example.org/lcr"),
        ("Game.java", "class Game { void play() {} }"),
    ],
)
@pytest.mark.parametrize(
    "programs",
    [
        {"solution.py": f"# Student 1\n{STARTER}".replace("\n", "\r\n")},
        {"solution.py": STARTER.replace("return []", "return ['See the other file']")},
        STARTERS,
    ],
    ids=["signed", "stub", "whole-kit"],
)
def test_the_teacher_is_sent_to_the_other_file(write, programs, name, content):
    with pytest.raises(RuleError, match=f"the work may be in {name}, which can't be run"):
        grade(QUICK, handed_in(write, {**programs, name: content}))


def test_a_starter_among_very_many_programs_is_not_graded_in_their_place(write):
    others = {f"week{n}.py": RIGHT["lcr"] for n in range(9)}
    with pytest.raises(RuleError, match=r"may be in week0\.py.*, which are too many to try"):
        grade(QUICK, handed_in(write, {"solution.py": STARTER, **others}))


def test_a_starter_among_the_kits_files_and_inputs_is_graded(write):
    beside = {"handout.md": "print(x)", "cases/a.in": "0", "in.txt": "3 LR.\n0", "empty.docx": ""}
    report = grade(QUICK, handed_in(write, {**STARTERS, **beside, "A.class": b"\0"}))
    assert (report.file, report.diagnosis[0].name) == ("solution.py", "starter-untouched")


def test_an_attempt_is_graded_beside_a_document_and_a_luckier_starter(write):
    assignment = only("scripta", "no-move")
    files = {**starters("scripta"), "mine.py": RIGHT["scripta"] + ")", "notes.docx": DOCUMENT}
    report = grade(assignment, handed_in(write, files))
    assert (report.file, report.results[0].verdict) == ("mine.py", "compile error")


def test_the_teachers_own_starter_counts_and_a_one_word_fix_of_it_is_work(write):
    broken = RIGHT["lcr"].replace("center += 1", "center += 2")
    write("week/starter/solution.py", broken)
    assignment = Assignment.load(write("week/assignment.toml", 'problem = "lcr"'))
    with pytest.raises(RuleError, match="is the starter file"):
        grade(assignment, handed_in(write, {"solution.py": broken, "a.docx": DOCUMENT}))
    fixed = handed_in(write, {"solution.py": RIGHT["lcr"]})
    assert grade(assignment, fixed, diagnose=False).passed


def test_the_teacher_can_have_the_starter_graded_after_all(write, tmp_path):
    download = handed_in(write, {"solution.py": STARTER, "essay.docx": DOCUMENT}).parent
    options = {"out": tmp_path / "grades", "diagnose": False}
    assert "essay.docx" in grade_all(QUICK, download, **options).ungraded["student_01"]
    write("grades/overrides.csv", "Student,File\nstudent_01,solution.py\n")
    assert grade_all(QUICK, download, **options)["student_01"].points == 0
