"""Grading a whole class, from a folder or a download."""

import csv
import io
import stat
import zipfile

import pytest

from fritillus import RuleError
from fritillus.grading import grade_all
from tests.grading.programs import EXAMPLES, RIGHT, only

GOOD, BAD = RIGHT["lcr"], "print('Game 1:')"
QUICK = only("lcr", "center", points=10, title="Dice homework", hold_below=0)


def zipped(entries):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in entries.items():
            archive.writestr(name, text)
    return content.getvalue()


def rows(path):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))


def points(reports):
    return {report.student: report.points for report in reports}


@pytest.fixture
def graded(write, tmp_path):
    def graded(entries):
        path = write("download.zip", zipped(entries))
        return grade_all(QUICK, path, out=tmp_path / "out", diagnose=False)

    return graded


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (
            "lcr",
            {
                "correct": "",
                "imports_the_reference": "uses-the-reference",
                "keeps_the_center_between_games": "state-carried-over",
                "misses_last_roll_win": "last-roll-win-missed",
                "prints_the_sample": "input-ignored",
                "stars_an_empty_player": "star-on-empty-player",
                "swaps_sides_and_plays_partial_turns": "partial-turn-applied left-right-swapped",
            },
        ),
        (
            "scripta",
            {
                "always_none": "input-ignored",
                "correct": "",
                "fears_lone_markers": "lone-marker-blocks",
                "forgets_home_and_order": "three-with-fewer-at-home squares-unsorted",
                "lets_doubles_stack_six": "doubles-stack-six",
            },
        ),
    ],
)
def test_the_sample_class_has_the_mistakes_that_it_is_named_after(problem, expected, tmp_path):
    reports = grade_all(problem, EXAMPLES / "class" / problem, out=tmp_path)
    assert {row[0]: row[5] for row in rows(tmp_path / "grades.csv")[1:]} == expected
    assert [report.student for report in reports if report.passed] == ["correct"]
    assert reports.mistakes == dict.fromkeys(" ".join(expected.values()).split(), 1)
    assert {page.stem for page in (tmp_path / "reports").iterdir()} == set(expected)
    assert "Commonest mistakes" in (tmp_path / "index.html").read_text()


def test_a_canvas_download(graded, tmp_path):
    reports = graded(
        {
            "studentone_11_902_solution-1.py": GOOD,
            "studentone_11_901_solution.py": BAD,
            "studenttwo_LATE_12_903_my_1_2_game.py": BAD,
            "studenttwo_13_904_project.zip": zipped({"project/main.py": GOOD}),
            "studentthree_14_text.html": "<p>see my email</p>",
            "__MACOSX/._studentone_11_902_solution-1.py": "",
            ".DS_Store": "",
        }
    )
    assert list(reports.ungraded) == ["studentthree"]
    assert rows(tmp_path / "out/canvas.csv") == [
        ["Student", "ID", "Section", "Dice homework"],
        ["studentone", "11", "", "10"],
        ["studenttwo", "12", "", "0"],
        ["studenttwo", "13", "", "10"],
    ]
    assert [row[:5] for row in rows(tmp_path / "out/grades.csv")[2:4]] == [
        ["studentthree", "14", "", "10", ""],
        ["studenttwo (12)", "12", "0", "10", "late"],
    ]


def test_a_moodle_download_in_each_of_its_layouts(graded, tmp_path):
    graded(
        {
            "Student Één_21_assignsubmission_file_/game.py": GOOD,
            "Student Two_22_assignsubmission_file/src/game.py": BAD,
            "Student Two_22_assignsubmission_onlinetext/onlinetext.html": "",
            "Student_Three_23_assignsubmission_file_my_game.py": GOOD,
        }
    )
    assert rows(tmp_path / "out/moodle.csv") == [
        ["Identifier", "Full name", "Grade", "Last modified (grade)"],
        ["Participant 22", "Student Two", "0", ""],
        ["Participant 21", "Student Één", "10", ""],
        ["Participant 23", "Student_Three", "10", ""],
    ]


def test_a_zipped_folder_of_files_and_folders(graded, tmp_path):
    entries = {"a.py": GOOD, "b/main.py": BAD, "b/.venv/x.py": "", "README.txt": "", "c.docx": ""}
    reports = graded({f"period 3\\{name}": text for name, text in entries.items()})
    assert points(reports) == {"a": 10, "b": 0}
    assert "found c.docx" in reports.ungraded["c"]
    with pytest.raises(RuleError, match="Canvas matches grades by the IDs"):
        reports.to_csv(tmp_path / "canvas.csv", format="canvas")


@pytest.mark.parametrize("name", ["../escaped.py", "b/../../escaped.py", "C:/escaped.py", "ABS"])
def test_an_entry_that_points_outside_is_refused_by_name(graded, name, tmp_path):
    name = name.replace("ABS", (tmp_path / "escaped.py").as_posix())
    reports = graded({"a.py": GOOD, "c.py": BAD, name: GOOD})
    assert points(reports) == {"a": 10, "c": 0}
    assert list(reports.ungraded.values()) == [f"{name} was refused: it points outside its folder"]
    assert not list(tmp_path.rglob("escaped.py"))


def test_links_and_entries_past_the_limits_are_refused_by_name(graded):
    link = zipfile.ZipInfo("link/main.py")
    link.external_attr = stat.S_IFLNK << 16
    reports = graded(
        {
            "good.py": GOOD,
            link: "../good.py",
            "large/main.py": b"#" * (64 * 2**20 + 1),
            "nested.zip": zipped({"data.txt": b"#" * (64 * 2**20 + 1)}),
            "damaged.zip": "PK",
            **{f"many/{number}.py": "" for number in range(2001)},
        }
    )
    assert points(reports) == {"good": 10}
    assert reports.ungraded == {
        "damaged": "damaged.zip is not a zip that can be read: File is not a zip file",
        "large": "large/main.py was refused: it takes the submission past the limit of 64 MiB",
        "link": "link/main.py was refused: it is a link",
        "many": "many/2000.py was refused: it takes the submission past the limit of 2000 files",
        "nested": "data.txt was refused: it takes the submission past the limit of 64 MiB",
    }


def test_a_missing_compiler_leaves_a_blank_and_the_others_their_grades(
    write, monkeypatch, tmp_path
):
    write("class/a.py", GOOD)
    write("class/b.rs", "fn main() {}")
    monkeypatch.setenv("PATH", str(tmp_path))
    grade_all(QUICK, tmp_path / "class").to_csv(tmp_path / "grades.csv")
    a, b = rows(tmp_path / "grades.csv")[1:]
    assert (a[2], b[2]) == ("10", "")
    assert "rustc is not on this machine's PATH" in b[6]


def test_results_inside_the_class_folder_are_not_a_student_next_time(write, tmp_path):
    write("a.py", GOOD)
    for threads in (1, 2):
        reports = grade_all(QUICK, tmp_path, out=tmp_path / "grades", threads=threads)
        assert (points(reports), reports.ungraded) == ({"a": 10}, {})


def test_an_interrupted_run_keeps_what_was_finished(write, tmp_path):
    write("class/a.py", GOOD)
    write("class/b.py", "import time; time.sleep(600)")

    def interrupt(done, total):
        assert total == 2
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        grade_all(
            only("lcr", "center", time_limit=600),
            tmp_path / "class",
            out=tmp_path / "out",
            progress=interrupt,
        )
    assert [row[2] for row in rows(tmp_path / "out/grades.csv")] == ["Points", "100", ""]
    assert [page.name for page in (tmp_path / "out/reports").iterdir()] == ["a.html"]


def test_a_download_with_nothing_in_it_is_an_error(write, tmp_path):
    with pytest.raises(RuleError, match="holds no submissions"):
        grade_all("lcr", tmp_path)
    with pytest.raises(RuleError, match="not a zip"):
        grade_all("lcr", write("download.zip", "<html>Please log in</html>"))
