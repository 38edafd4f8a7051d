"""Attempts, held grades, lateness, and which folder is whose."""

import datetime
import json
import random
import zipfile

import pytest

from fritillus import RuleError
from fritillus.grading import ClassReport, grade, grade_all
from tests.grading.programs import saved
from tests.grading.slips import with_slips
from tests.grading.test_classes import GOOD, rows, zipped
from tests.grading.test_downloads import EXPORT
from tests.grading.test_gradebook import changed, said

CAREFUL = changed(points=100, hold_below=50)


def changes(reports):
    return [note for note in reports.notes if " -> " in note]


def test_a_low_grade_is_held_until_it_is_accepted_or_replaced(quick_term):
    term = quick_term
    entries = {"a_11_901_lcr.py": "90", "b_12_902_lcr.py": "20", "c_13_903_lcr.py": "20"}
    reports = term.grade(entries, CAREFUL)
    assert (reports.held, term.imported()) == (dict.fromkeys("bc", ("It is low.",)), {"11": "90"})
    assert [rows(term.out / "grades.csv")[2][n] for n in (2, 11, 12)] == ["", "20", "It is low."]
    assert reports.to_frame().points.count() == 1
    page = (term.out / "index.html").read_text("utf-8")
    assert page.index("Waiting for you") < page.index("Before you post")
    term.override("Student,Accept,Points\nb,Yes,\nc,,70")
    assert changes(term.again(CAREFUL)) == ["b: 20 (held) -> 20", "c: 20 (held) -> 70"]
    assert term.imported() == {"11": "90", "12": "20", "13": "70"}
    assert changes(term.again(CAREFUL)) == []


def test_the_systems_own_numbers_give_the_order(quick_term):
    term = quick_term
    term.grade({"a_11_5999_lcr.py": "100"}, CAREFUL)
    report = term.grade({"a_11_5001_lcr.py": "20"}, CAREFUL)["a"]
    assert [(a.number, a.points, a.counts) for a in report.attempts] == [
        (2, 20, False),
        (1, 100, True),
    ]
    assert term.points() == {"a": 100}
    assert changes(term.grade({"a_11_6000_lcr.py": "60"}, CAREFUL)) == ["a: 100 -> 60 (held)"]
    term.grade({"a_11_6001_lcr.py": "100"}, CAREFUL)
    assert (term.points(), term.ran) == ({"a": 100}, [])
    assert "4 (counts)" in (term.out / "reports/a.html").read_text("utf-8")


def test_another_student_of_one_name_is_held_with_both_in_view(quick_term):
    term = quick_term
    term.grade({"a.py": "100"}, CAREFUL, download="period1.zip")
    reports = term.grade({"a.py": "60"}, CAREFUL, download="period2.zip")
    assert reports.held == {"a": ("Attempt 2 would lower the grade to 60, from attempt 1's 100.",)}
    page = (term.out / "index.html").read_text("utf-8")
    assert ("from period1.zip" in page, "from period2.zip" in page) == (True, True)
    kept = []
    for path in sorted(term.out.glob("attempts/*/*.zip")):
        with zipfile.ZipFile(path) as archive:
            kept.append(archive.read("a.py"))
    assert kept == [b"100", b"60"]
    term.override("Student,Attempt\na,1")
    term.again(CAREFUL)
    assert term.points() == {"a": 100}
    term.grade({"a.py": "70"}, CAREFUL)
    assert term.points() == {"a": "100?"}


def test_a_decision_is_held_when_the_work_or_the_points_change_after_it(quick_term):
    term = quick_term
    term.grade({"a.py": "20", "b.py": "20", "c.py": "20"}, CAREFUL)
    term.override("Student,Points\na,40\nb,40\nc,40%")
    reports = term.grade({"a.py": "100"}, CAREFUL, download="late.zip")
    assert term.points() == {"a": "40?", "b": 40, "c": 40}
    assert reports.held["a"][0].endswith("set to 40, and now earns 100.")
    term.override("Student,Points\nb,40.0\nc,40%")
    term.again(halved := changed(points=50))
    assert term.points() == {"a": 50, "b": "40?", "c": 20}
    term.override("Student,Points,Accept\nb,40,yes\nc,40%")
    term.again(halved)
    assert term.points()["b"] == 40
    term.grade({"b.py": "90"}, halved)
    assert term.points()["b"] == "40?"
    term.override("Student,Points,Accept\nb,40,yes 2")
    term.again(halved)
    assert term.points()["b"] == 40


def test_a_rubric_holds_until_it_is_marked_and_outlasts_a_regrade(quick_term):
    term, marked = quick_term, changed(rubric={"style": 10, "Comments": 5, "file": 1})
    term.grade({"a.py": "80", "b.py": "80"}, marked)
    assert rows(term.out / "overrides.csv")[0][-3:] == ["style", "rubric: Comments", "rubric: file"]
    term.override("Student,Style,Comments,Rubric: file,Accept\na,50%,4,0,\nb,7,,,yes")
    reports = term.again(marked)
    assert (term.points(), reports.max_points) == ({"a": 17, "b": "15?"}, 26)
    assert reports.held["b"] == ("The rubric is not marked yet for Comments, file.",)
    assert "5 / 10" in (term.out / "reports/a.html").read_text("utf-8")
    term.again(doubled := changed(points=20, rubric=marked.rubric))
    assert term.points()["a"] == 25
    assert "after the rubric was marked" in term.grade({"a.py": "90"}, doubled).held["a"][0]
    term.override("Student,style\na,11")
    with pytest.raises(RuleError, match="line 2: style is out of 10, so it can't be 11"):
        term.again(doubled)


def test_a_single_report_has_empty_rubric_lines(write):
    report = grade(changed(rubric={"style": 5}), write("a.py", GOOD), diagnose=False)
    assert (report.points, report.max_points, report.passed) == (10, 15, True)
    assert "Rubric, style: - / 5" in str(report)
    assert "provisional" in str(report)


def test_the_late_penalty_is_a_share_of_what_is_left_after_a_slip(term):
    source = with_slips("lcr", "spaced")
    assert (
        term.grade({"a_LATE_11_901_a.py": source}, changed(points=100, late_penalty=20))["a"].points
        == 72
    )


@pytest.mark.parametrize(
    ("entries", "latest", "best"),
    [
        (
            {
                "W_a_attempt_2026-03-01-23-59-59_a.py": "80",
                "W_a_attempt_2026-03-03-00-00-00_a.py": "100",
            },
            "75?",
            80,
        ),
        (
            {
                "1-7 - a - Mar 1, 2026 1159 PM/a.py": "80",
                "1-7 - a - Mar 2, 2026 1200 AM/a.py": "100",
            },
            85,
            85,
        ),
        ({"a/Revision 1 - On time/a.py": "80", "a/Revision 2 - Late/a.py": "100"}, "85?", "85?"),
        ({"a_LATE_11_901_a.py": "100"}, "85?", "85?"),
    ],
)
def test_lateness_is_read_from_each_download(quick_term, entries, latest, best):
    policy = {"points": 100, "late_penalty": 5, "late_per_day": 10, "due": "2026-03-01 23:59"}
    quick_term.grade(entries, changed(**policy))
    assert quick_term.points() == {"a": latest}
    quick_term.again(changed(**policy, attempt="best"))
    assert quick_term.points() == {"a": best}
    for cell, earned in (("no", 100), ("1 day", 85), ("30", 80 if len(entries) > 1 else 0)):
        quick_term.override(f"Student,Late\na,{cell}")
        quick_term.again(changed(**policy, attempt="best"))
        assert (quick_term.points(), quick_term.ran) == ({"a": earned}, [])


def test_gradescopes_export_has_times_in_utc(quick_term):
    entries = {"submission_9001/a.py": "100", "submission_metadata.yml": EXPORT}
    for offset, earned in (("-08:00", 10), ("-05:00", 5)):
        reports = quick_term.grade(
            entries, changed(late_penalty=50, due=f"2026-03-01 23:59{offset}")
        )
        assert quick_term.points() == {"Student One": earned, "Student Two": earned}
    time = reports["Student One"].attempts[0].time
    assert time.astimezone(datetime.timezone.utc).hour == 7
    assert rows(quick_term.out / "grades.csv")[1][1] == "007"


@pytest.mark.parametrize(("own", "score"), [(None, 8), ("2026-03-05T00:00:00.000000-08:00", 10)])
def test_an_autograder_takes_lateness_from_its_metadata(fritillus, write, tmp_path, own, score):
    metadata = {
        "created_at": "2026-03-03T09:00:00.365935-08:00",
        "assignment": {"due_date": "2026-03-01T23:00:00.000000-08:00"},
        "users": [{"assignment": own and {"due_date": own}}],
    }
    write("submission_metadata.json", json.dumps(metadata))
    write("submission/a.py", GOOD)
    fritillus(
        "grade",
        saved(changed(late_per_day=10), tmp_path / "a.toml"),
        "submission",
        "--gradescope=r.json",
    )
    assert json.loads((tmp_path / "r.json").read_text())["score"] == score


def test_each_week_gets_a_folder_of_its_own_and_an_edit_stays_in_it(quick_term, fritillus, write):
    home = quick_term.folder
    for week, text in (("week3", "90"), ("week7", "20")):
        write(f"{week}/assignment.toml", 'problem = "lcr"')
        write(f"{week}.zip", zipped({"a.py": text, "b.pdf": ""}))
        status, _, error = fritillus("grade", week, f"{week}.zip")
    assert (status, "Error" in error) == (2, False)
    assert error.splitlines()[-1].startswith("Held for you, and in no import file: 1 grade.")
    status, _, error = fritillus("grade", "week7", "week7.zip", "--out=grades")
    assert (status, "holds the grades for" in error) == (2, True)
    write("week7/assignment.toml", 'problem = "lcr"\ntitle = "Seven"\npoints = 10')
    assert "a: 20 (held) -> 2 (held)" in fritillus("grade", "week7")[1]
    (home / "week3").rename(home / "three")
    assert "needed no grading" in fritillus("grade", "three", "week3.zip")[1]
    found = {path.name: ClassReport.load(path)["a"].points for path in home.glob("grades*")}
    assert found == {"grades": 90, "grades-week7": 2}


def test_another_title_with_other_work_or_a_competitions_folder_is_refused(quick_term, write):
    quick_term.grade({"a.py": "90"}, changed(title="Week 3"))
    with pytest.raises(RuleError, match="holds the grades for Week 3"):
        quick_term.grade({"a.py": "20"}, changed(title="Week 7"))
    league = write("league/competition.json", "{}").parent
    with pytest.raises(RuleError, match="holds a competition"):
        grade_all("lcr", quick_term.folder / "class.zip", out=league)
    assert [path.name for path in league.iterdir()] == ["competition.json"]


def test_a_lost_report_is_made_again_and_lost_files_are_asked_for(quick_term):
    term = quick_term
    term.grade({"a.py": "90"})
    next(term.out.glob("attempts/*/*.json")).write_text("{}")
    with pytest.raises(RuleError, match="is damaged or missing; grade again"):
        ClassReport.load(term.out)
    assert term.again()["a"].points == 9
    next(term.out.glob("attempts/*/*.zip")).write_text("")
    assert "give the student's download again" in said(term.again(changed(points=20)))
    assert term.grade({"a.py": "90"}, changed(points=20))["a"].points == 18


class Model:
    """The rules of a term, said plainly. An upload is (its number in Canvas, percent, late)."""

    def __init__(self):
        self.uploads, self.set = {}, {}
        self.points, self.attempt, self.penalty = 100, "latest", 20

    def assignment(self):
        policy = {"attempt": self.attempt, "late_penalty": self.penalty}
        return changed(points=self.points, hold_below=50, **policy)

    def state(self, name):
        return max(self.uploads[name])[1], self.points

    def grade(self, name):
        if name in self.set:
            points, state = self.set[name]
            return points if state == self.state(name) else f"{points}?"
        tries = [(p * (100 - self.penalty * late), p) for _, p, late in sorted(self.uploads[name])]
        best = max(net for net, _ in tries)
        net, percent = [t for t in tries if self.attempt == "latest" or t[0] == best][-1]
        points = net * self.points / 10_000
        return f"{points:g}?" if percent < 50 or net < best else points


@pytest.mark.parametrize("seed", range(6))
def test_a_random_term_agrees_with_a_plain_model(quick_term, seed):
    term, model, rng = quick_term, Model(), random.Random(seed)
    numbers, downloads, before = rng.sample(range(1000, 9000), 99), [], {}

    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    for step in range(16):
        event = rng.choice(["upload", "upload", "old", "override", "edit"]) if step else "upload"
        download = rng.choice(downloads) if event == "old" else {}
        if event == "upload":
            for name in rng.sample("abcd", rng.randint(1, 3)):
                download[name] = numbers.pop(), rng.choice([0, 40, 60, 100]), rng.random() < 0.3
                model.uploads.setdefault(name, []).append(download[name])
            downloads.append(download)
        elif event == "override":
            name = rng.choice(sorted(model.uploads))
            if not model.set.pop(name, None):
                model.set[name] = step, model.state(name)
            term.override(
                "Student,Points\n" + "".join(f"{n},{s[0]}\n" for n, s in model.set.items())
            )
        elif event == "edit":
            model.points, model.penalty = rng.choice([20, 100]), rng.choice([0, 20])
            model.attempt = rng.choice(["latest", "best"])
        entries = {
            f"{name}{'_LATE' * late}_{ord(name)}_{number}_lcr.py": str(percent)
            for name, (number, percent, late) in download.items()
        }

        def run(entries=entries, **options):
            if not entries:
                return term.again(model.assignment(), **options)
            return term.grade(
                entries, model.assignment(), download=rng.choice("xy") + ".zip", **options
            )

        if is_interrupted := rng.random() < 0.3:
            with pytest.raises(KeyboardInterrupt):
                run(progress=interrupt, threads=1)
        reports, now = run(), {name: model.grade(name) for name in model.uploads}
        assert term.points() == now
        assert term.imported() == {
            str(ord(n)): f"{p:g}" for n, p in now.items() if "?" not in str(p)
        }
        assert {r.student: len(r.attempts) for r in reports} == {
            name: len(uploads) for name, uploads in model.uploads.items()
        }
        told = {note.partition(":")[0] for note in changes(reports)}
        assert told == {name for name in before if before[name] != now[name]} or is_interrupted
        before = now
