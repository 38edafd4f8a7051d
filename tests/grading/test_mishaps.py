"""Whatever happens to a run, no finished grade is lost and no file is stale."""

import contextlib
import errno
import itertools
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from fritillus import RuleError
from fritillus.grading import ClassReport, Competition, compete
from tests.grading.internals.classes import (
    DRAFTS,
    Marking,
    believe_programs,
    without_waiting_for_held_files,
)
from tests.grading.programs import only
from tests.grading.test_classes import BAD, GOOD, QUICK, rows, zipped
from tests.grading.test_competitions import FIRST
from tests.grading.test_gradebook import changed, said

PATIENT = only("lcr", "center", points=10, time_limit=600, hold_below=0)
ASLEEP = "import time; time.sleep(600)"
GRADER = """
import sys
from fritillus.grading import grade_all
from tests.grading.programs import only

def wait_to_be_killed(done, total):
    if done == 2:
        print(flush=True)
        sys.stdin.read()

options = {"out": sys.argv[2], "threads": 1, "diagnose": False, "progress": wait_to_be_killed}
assignment = only("lcr", "center", points=10, time_limit=600, hold_below=0)
grade_all(assignment, sys.argv[1], **options)
"""


@pytest.mark.parametrize("fresh", [False, True])
def test_ctrl_c_in_a_second_run_keeps_the_first_runs_grades(term, fresh, monkeypatch):
    term.grade({"a.py": BAD, "b.py": GOOD, "c.py": GOOD}, PATIENT)

    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    second = {"a.py": GOOD, "b.py": f"{ASLEEP}; 1", "d.py": ASLEEP}
    with pytest.raises(KeyboardInterrupt):
        term.grade(second, PATIENT, progress=interrupt, fresh=fresh, threads=1)
    assert term.points() == {"a": 10, "b": "10?", "c": 10, "d": None}
    assert "An earlier grade stands for b" in (term.out / "index.html").read_text("utf-8")
    believe_programs(monkeypatch)  # The sleepers' attempts are kept, and would sleep again.
    term.again(PATIENT)
    assert sorted(term.ran) == ["b", "d"]


def test_a_second_grader_is_refused_until_the_first_is_killed_and_then_resumes(
    term, write, monkeypatch
):
    entries = {"a.py": GOOD, "b.py": BAD, "c.py": "import time; time.sleep(60)"}
    command = [sys.executable, "-c", GRADER, write("first.zip", zipped(entries)), term.out]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes) as first:
        try:
            assert first.stdout.readline()
            with pytest.raises(RuleError, match="another grader is writing to"):
                term.grade({"z.py": GOOD}, PATIENT)
        finally:
            first.kill()
    assert term.points() == {"a": 10, "b": 0, "c": None}
    believe_programs(monkeypatch)
    term.grade({**entries, "c.py": "100"}, PATIENT)
    assert (term.ran, term.points()) == (["c", "c"], {"a": 10, "b": 0, "c": 10})


class Killed(BaseException):
    pass


def failing_from(monkeypatch, method, call, error):
    """Make a method of Path fail for the grader's drafts, from that call on."""
    real, calls = getattr(Path, method), itertools.count()

    def failing(path, *arguments):
        if path.match(DRAFTS) and next(calls) >= call:
            raise error
        return real(path, *arguments)

    monkeypatch.setattr(Path, method, failing)


# One new grade takes ten files: the attempt's two, the ledger, a record, the cover, two CSV files,
# two pages and the feedback zip.
@pytest.mark.parametrize("step", range(10))
def test_a_disk_that_fills_at_any_step_changes_no_grade(quick_term, monkeypatch, step):
    term = quick_term
    term.grade({"a_11_901_lcr.py": "0"})
    before = {path: data for path, data in term.files().items() if path.name != "decisions.json"}
    with monkeypatch.context() as patch:
        failing_from(patch, "write_bytes", step, OSError(errno.ENOSPC, "No space left on device"))
        with pytest.raises(OSError, match="No space left"):
            term.grade({"a_11_902_lcr.py": "100"})
    assert term.files().items() >= before.items()
    assert term.points() == {"a": 0}


@pytest.mark.parametrize("step", range(10))
def test_a_run_killed_between_any_two_files_is_mended_by_the_next(quick_term, monkeypatch, step):
    term = quick_term
    term.grade({"a_11_901_lcr.py": "0"})
    with monkeypatch.context() as patch:
        failing_from(patch, "replace", step, Killed())
        patch.setattr(Path, "unlink", lambda *_, **__: None)
        with pytest.raises(Killed):
            term.grade({"a_11_902_lcr.py": "100"})
    reports = term.grade({"a_11_902_lcr.py": "100"})
    assert (term.ran, term.points()) == ([] if step > 3 else ["a"], {"a": 10})
    assert len(reports["a"].attempts) == 2
    assert [p.name for p in term.files() if p.suffix == ".part" or "kept" in p.name] == []


def test_a_fault_of_the_machine_is_no_grade_and_is_tried_again(term, monkeypatch):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    term.grade({"a.py": GOOD, "b.py": GOOD})
    second = {"a.py": GOOD, "b.py": BAD, "c.py": GOOD}
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "mkdtemp", no_room)
        reports = term.grade(second, changed(time_limit=3))
    assert term.points() == {"a": 10, "b": "10?", "c": None}
    assert "An earlier grade stands for a, b: [Errno 28] No space" in said(reports)
    assert "earlier" not in said(term.grade(second, changed(time_limit=3)))
    assert (term.ran, term.points()) == (["a", "b", "b", "c"], {"a": 10, "b": "0?", "c": 10})


def test_a_machine_with_no_thread_to_spare_is_an_error(term, monkeypatch):
    def refuse(*_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(ThreadPoolExecutor, "submit", refuse)
    with pytest.raises(OSError, match="allows no more processes"):
        term.grade({"a.py": GOOD}, QUICK)


@pytest.fixture
def held(monkeypatch):
    """The names of files that can't be replaced or removed, as when Excel has them open."""
    names, replace, unlink = set(), Path.replace, Path.unlink

    def holding(path):
        if Path(path).name not in names or not Path(path).exists():
            return contextlib.nullcontext()
        if sys.platform == "win32":  # The refusal is then the system's own.
            return Path(path).open("r+b")
        raise PermissionError(errno.EACCES, "Access is denied")

    def replace_held(path, to):
        with holding(to):
            return replace(path, to)

    def unlink_held(path, **options):
        with holding(path):
            unlink(path, **options)

    monkeypatch.setattr(Path, "replace", replace_held)
    monkeypatch.setattr(Path, "unlink", unlink_held)
    without_waiting_for_held_files(monkeypatch)
    return names


def test_a_csv_file_that_is_open_in_a_spreadsheet_gets_a_new_one_beside_it(term, held):
    term.grade({"a.py": GOOD})
    held.add("grades.csv")
    reports = term.grade({"b.py": GOOD, "c.py": BAD}, threads=1)
    assert f"so it is out of date. The new one is {term.out / 'grades.new.csv'}" in said(reports)
    assert term.points("grades.new.csv") == {"a": 10, "b": 10, "c": 0}
    held.add("grades.new.csv")
    term.grade({"c.py": GOOD})
    assert term.points("grades.new-2.csv") == {"a": 10, "b": 10, "c": 10}
    held.clear()
    term.grade({"c.py": GOOD})
    assert term.points() == {"a": 10, "b": 10, "c": 10}
    assert sorted(path.name for path in term.out.glob("*.csv")) == ["grades.csv", "overrides.csv"]


def test_so_does_one_that_is_asked_for_by_name(term, held, write, caplog):
    reports, sheet = term.grade({"a.py": GOOD}), write("marks.csv", "old")
    other = write("marks.new.csv", "the teacher's")
    held.add("marks.csv")
    reports.to_csv(sheet)
    assert f"The new one is {sheet.with_name('marks.new-2.csv')}." in caplog.text
    assert sheet.with_name("marks.new-2.csv").read_bytes() == (term.out / "grades.csv").read_bytes()
    assert (sheet.read_text(), other.read_text()) == ("old", "the teacher's")


def test_so_do_a_competitions_standings(held, write, tmp_path, caplog):
    folder, out = write("class/a.py", FIRST).parent, tmp_path / "out"
    compete(folder, 2, seed=1, out=out)
    (folder / "a.py").rename(folder / "late.py")
    held.add("standings.csv")
    compete(folder, 2, seed=1, out=out)
    assert f"so it is out of date. The new one is {out / 'standings.new.csv'}" in caplog.text
    assert all(b"late" in (out / name).read_bytes() for name in ("standings.new.csv", "index.html"))
    held.clear()
    compete(folder, 2, seed=1, out=out)
    assert [path.name for path in out.glob("*.csv")] == ["standings.csv"]
    assert [path.name for path in out.glob("earlier/*")] == ["1"]
    assert "a" in Competition.load(out / "earlier/1").names


def test_a_read_only_csv_file_leaves_no_draft_to_stop_later_runs(term):
    term.grade({"a.py": GOOD})
    (term.out / "grades.csv").chmod(0o444)
    term.grade({"a.py": BAD})
    assert term.grade({"b.py": GOOD}).ungraded == {}
    assert not [*term.out.glob(DRAFTS)]


def test_a_page_that_is_held_open_is_named_and_the_run_goes_on(term, held):
    term.grade({"a.py": BAD, "b.py": GOOD})
    held.update(("a.html", "b.html"))
    notes = said(term.grade({"a.py": GOOD, "b.pdf": ""}))
    assert ("a.html is out of date" in notes, "b.html is out of date" in notes) == (True, True)
    held.clear()
    term.grade({"a.py": GOOD})
    assert term.points() == {"a": 10, "b": "10?"}


def test_a_decision_outlasts_a_spreadsheet_that_locks_the_overrides(quick_term, held):
    quick_term.grade({"a.py": "80"})
    held.add("overrides.csv")
    Marking(quick_term.out).decide("name:a", points=9)
    assert ClassReport.load(quick_term.out)["a"].points == 9
    held.clear()
    quick_term.again()
    assert rows(quick_term.out / "overrides.csv")[1][:2] == ["a", "9"]


def test_a_slip_in_the_teachers_tests_stops_the_run_and_keeps_what_was_finished(quick_term):
    with pytest.raises(RuleError, match=r"test_own\.py has a slip"):
        quick_term.grade({"a.py": "80", "b.py": "broken-tests"}, threads=1)
    assert quick_term.points() == {"a": 8, "b": None}
