"""The teacher's overrides.csv."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fritillus import RuleError
from fritillus.grading import ClassReport, grade_all
from tests.grading.test_classes import BAD, GOOD, rows, zipped
from tests.grading.test_gradebook import changed, said


def reader(folder, names):
    """Reads overrides into the results of a class, out of 20, that handed in these files."""
    (folder / "class.zip").write_bytes(zipped(dict.fromkeys(names, BAD)))
    grade_all(changed(points=20), folder / "class.zip", out=folder / "out", diagnose=False)

    def read(content):
        data = content if isinstance(content, bytes) else content.encode()
        (folder / "out/overrides.csv").write_bytes(data)
        return ClassReport.load(folder / "out")

    return read


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    return reader(tmp_path_factory.mktemp("term"), ["a_11_901_lcr.py", "É_LATE_12_902_lcr.py"])


def late(reports, folder):
    reports.to_csv(folder / "grades.csv")
    return [row[0] for row in rows(folder / "grades.csv") if row[4] == "late"]


def test_overrides_show_everywhere_need_no_run_and_can_be_taken_back(term):
    late = changed(late_penalty=50)
    entries = {f"{name}_LATE_1{n}_90{n}_lcr.py": GOOD for n, name in enumerate("abc")}
    entries |= {"d_14_904_lcr.py": GOOD, "e_15_905_essay.pdf": ""}
    term.grade(entries, late)
    text = "Student,Points,Comment,Late\na,,,no\nb,7.5,=See <b>me</b>,\nd,,,yes\n15,9,,\n"
    term.override(text)
    term.grade(entries, late)
    assert (term.ran, term.points()) == (["e"], {"a": 10, "b": 7.5, "c": 5, "d": 5, "e": 9})
    assert [row[3] for row in rows(term.out / "canvas.csv")[1:]] == ["10", "7.5", "5", "5", "9"]
    assert rows(term.out / "grades.csv")[2][9:11] == ["in place of 10", "'=See <b>me</b>"]
    for page in ("reports/b.html", "index.html"):
        assert "=See &lt;b&gt;me" in (term.out / page).read_text("utf-8")
    assert (term.out / "overrides.csv").read_text() == text
    term.override("")
    term.grade(entries, late)
    assert term.points() == {"a": 5, "b": 5, "c": 5, "d": 10, "e": None}


def test_the_file_to_grade_is_regraded_for_that_student_alone(term):
    entries = {"a/one.py": GOOD, "a/two.py": BAD, "b.py": GOOD}
    term.grade(entries)
    term.override("Student,File\na,two.py")
    assert "changed the file to grade" in said(ClassReport.load(term.out))
    term.again()
    assert (term.ran, term.points()) == (["a"], {"a": 0, "b": 10})
    term.override("Student,File\na,three.py")
    assert "three.py, is not one program among one.py, two.py" in term.grade(entries).ungraded["a"]


def test_a_bad_file_stops_the_run_before_it_changes_anything(term):
    term.grade({"a.py": GOOD})
    term.override("Student,Points\na,ten")
    before = term.files()
    with pytest.raises(RuleError, match=r"overrides\.csv, line 2: Points must be"):
        term.grade({"a.py": BAD})
    assert term.files() == before


@pytest.mark.parametrize(
    "content",
    [
        'Student,Points,Comment,Late\nÉ,17.5,"a, b",no',
        "Student;Points;Comment;Late\r\nÉ;17,5;a, b;FALSE\r\n;;;\r\n".encode("cp1252"),
        "name\tGRADE\tFeedback\tlate\nÉ\t87.5%\ta, b\texcused".encode("utf-16"),
        '\ufeffsep=,\nWeek 3\n\n Late , Comment, Student, Points, Why,\n0, "a, b", É , 17.50, ill,',
    ],
)
def test_the_file_reads_the_same_however_it_was_saved(read, content, tmp_path):
    reports = read(content)
    assert [(r.student, r.override, r.comment) for r in reports] == [
        ("a", None, ""),
        ("É", 17.5, "a, b"),
    ]
    assert "not applied" not in said(reports)
    assert (late(reports, tmp_path), late(read(""), tmp_path)) == ([], ["É"])


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("a,5", "needs a header"),
        ("Student,Pionts,Late\na,5,", "line 1: 'pionts' is not a column; did you mean points"),
        ("Student,Points,Grade\na,5,6", "two columns give the points"),
        ("Student,Points\n\na,17,5", "line 3: it has more cells than the header"),
        ("Student,Points\na,+2", "the whole grade"),
        ("Student,Points\na,-2", "the whole grade"),
        ("Student,Points\na,nan", "the whole grade"),
        ('Student,Points\na,"1,250"', "the whole grade"),
        ("Student;Points\na;1.250", "line 2: 1.250 may be thousands"),
        ("Student,Points\n,5", "names no student"),
        ("Student,Late\na,soon", "Late must be yes, no or a number of days"),
        ("Student,Points,Comment,File,Late\na,17,5,,", "line 2: 17,5 may be one number"),
        ("Student,Points,Comment,File,Late\na,18,Good, but short", "line 2: the comment may go on"),
        ("Student,Points,Comment,File\na,18,Good,but short", "line 2: File must be a file's name"),
        ("Student,Comment,Late\na,Late, no", "line 2: the comment may go on"),
        ("Student,New grade\na,18", "line 2: the column 'New grade' is not read"),
        ("Student,Points,New grade\na,,18", "line 2: the column 'New grade' is not read"),
        ("Student,Accept\na,perhaps", "Accept must be yes or blank"),
        ("Student,Attempt\na,last", "Attempt must be an attempt's number"),
        ("PK\3\4", "is a workbook under another name"),
        ('Student,Comment\na,"open\nb,lost', "line 2: .* check its quotation marks"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line(read, content, fault):
    with pytest.raises(RuleError, match=fault):
        read(content)


def test_a_row_goes_to_one_student_or_is_reported(tmp_path):
    people = ("Student One_11", "b_12", "b_13")
    read = reader(tmp_path, [f"{each}_assignsubmission_file/lcr.py" for each in people])
    text = 'Student,ID,Points,Late\n"one, student",,1,\n,11,,yes\nb,13,2,\nb,,3,\nStudnet One,,4,'
    reports = read(text)
    assert {r.student: r.override for r in reports} == {
        "Student One": 1,
        "b (12)": None,
        "b (13)": 2,
    }
    assert late(reports, tmp_path) == ["Student One"]
    # A folder's students are read in no particular order.
    notes = [note.replace("b (13) or b (12)", "b (12) or b (13)") for note in reports.notes]
    assert [note for note in notes if "overrides.csv" in note] == [
        "overrides.csv, line 5, was not applied: several students are b. Is it b (12) or b (13)?",
        "overrides.csv, line 6, was not applied: no student here is Studnet One. "
        "Is it Student One?",
    ]
    with pytest.raises(RuleError, match="lines 2 and 3: one student's points is set twice"):
        read("Student,Points\nb (12),1\n12,2")


@given(st.text(',;"\n\r\t a1.%-\0'))
def test_any_text_gives_grades_or_a_clear_error(read, text):
    with contextlib.suppress(RuleError):
        assert [report.points >= 0 for report in read(f"Student,Points,Late\n{text}")] == [True] * 2


def test_a_workbook_or_a_column_that_is_not_read_is_named(quick_term):
    quick_term.grade({"a.py": "80"})
    (quick_term.out / "overrides.xlsx").write_bytes(b"PK")
    assert "overrides.xlsx is not read. Save it as overrides.csv" in said(quick_term.again())
    quick_term.override("Student,Points,Remarks,Notes to self\na,9,Good,ill")
    notes = said(quick_term.again())
    assert ("'Remarks' of overrides.csv is not read" in notes, "to self" in notes) == (True, False)
