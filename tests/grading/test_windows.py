"""What Windows does differently changes no grade. Most of these hold on every system."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import textwrap
import uuid
import venv
from pathlib import Path
from unittest.mock import Mock

import psutil
import pytest

from fritillus.grading import Assignment, Verdict, grade
from tests.grading.internals.judging import Habit
from tests.grading.internals.running import exit_cleanly, limit_processes, open_program
from tests.grading.programs import RIGHT, need, only
from tests.grading.test_classes import zipped
from tests.grading.test_competitions import FIRST
from tests.grading.test_kit import check, make_kit
from tests.grading.test_limits import ORPHAN, ROOMY, running_with
from tests.grading.test_machine import eventually

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
JAVA = "class %s { public static void main(String[] a) { %s } }"
PRINTING_7 = {
    "java": ("javac", JAVA % ("A", "System.out.print(7);")),
    "c": ("gcc", "#include <stdio.h>\nint main(void) { putchar('7'); }"),
}


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The temporary folder of a user whose name no one code page can spell."""
    folder = tmp_path / "Zoë 周 Ли"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.mark.parametrize(
    "name", ["lcr 10:3.py", 'why? "v2"/a|b*.py', "aux.py", "con/Nul.x.py", "final. /a.py"]
)
def test_a_name_that_windows_refuses(write, name):
    work = write("work.zip", zipped({name: "print(open('in.txt').read())"}))
    with contextlib.closing(open_program(Assignment("lcr"), work)) as program:
        assert program.file == f"work/{name}"
        assert program.run("7", Habit(("in.txt",))).output == "7\n"
        assert "FileNotFoundError" in program.run("7").stderr


def test_a_drive_inside_a_name_leads_nowhere(write, tmp_path):
    name = f"a/{(tmp_path / 'escaped.py').as_posix().lstrip('/')}"
    assert grade(only("lcr", "sample"), write("work.zip", zipped({name: RIGHT["lcr"]}))).passed
    assert not (tmp_path / "escaped.py").exists()


@pytest.mark.parametrize("names", [("lcr.py", "LCR.py"), ("LCR.py", "lcr.py")])
def test_names_that_differ_only_in_case_are_two_files(write, names):
    entries = {name: RIGHT["lcr"] if name == "lcr.py" else "print(input())" for name in names}
    report = grade(only("lcr", "sample"), write("work.zip", zipped(entries)))
    assert (report.passed, report.file) == (True, "work/lcr.py")


@pytest.mark.parametrize("suffix", PRINTING_7)
def test_a_compiler_gets_files_and_folders_of_any_alphabet(run_once, temporary, suffix):
    tool, source = PRINTING_7[suffix]
    need(tool)
    result = run_once(source, f"Zoë 周 Ли.{suffix}")
    assert result.actual == "7", result.stderr
    assert run_once("wrong", f"é周.{suffix}").stderr.startswith(f"é周.{suffix}:1:")


def test_java_speaks_utf8_and_english_numbers(run_once):
    need("javac")
    body = 'System.out.printf("é周 %.1f %s", 0.5, java.util.Locale.getDefault());'
    result = run_once(JAVA % ("周", f'{body} System.err.print("é周");'), "A.java")
    assert (result.actual, result.stderr) == ("é周 0.5 en_US", "é周")
    assert "é周" in run_once(JAVA % ("B", 'int é = "é周";'), "B.java").stderr


def test_c_has_the_stack_that_it_would_have_on_linux(run_once):
    need("gcc")
    source = (
        "int main(void) { volatile char seats[6000000]; return seats[0] = seats[5999999] = 0; }"
    )
    assert run_once(source, "a.c").verdict == "wrong answer"


def test_a_functions_result_is_not_text_with_line_ends(write):
    values = [int.from_bytes(b"\r\n", "little"), "a\r\nb"]
    test = f"def test(submission): assert submission.call('same', {values}) == {values}"
    assignment = Assignment("lcr", points=0, tests=write("week/test_same.py", test))
    report = grade(assignment, write("work/a.py", "def same(x): return x"))
    assert (report.passed, report.points) == (True, 1)


def test_read_only_files_are_removed_too(build, temporary):
    program = build("import os; open('a', 'w').close(); os.chmod('a', 0o400)", sandbox="off")
    assert program.run("").failure is None
    program.close()
    assert not [*temporary.iterdir()]


@windows_only
@pytest.mark.parametrize(
    ("status", "name"), [(0xC0000005, "an access violation"), (0xC00000FD, "a stack overflow")]
)
def test_a_crash_is_named(build, status, name):
    run = build(f"import os; os._exit({status - 2**32})").run("")
    assert (run.failure, run.message) == (
        Verdict.RUNTIME_ERROR,
        f"It was ended by {name} (0x{status:X}).",
    )


@windows_only
def test_a_session_starts_from_a_virtual_environment(write, tmp_path):
    """Its python.exe only starts the real one, as a child."""
    venv.create(tmp_path / "venv")
    folder = write("class/student_01.py", FIRST).parent
    code = "import sys, fritillus; print(fritillus.grading.compete(sys.argv[1], 2).forfeits)"
    folders = [entry for entry in sys.path if Path(entry).name == "site-packages"]
    write("venv/Lib/site-packages/ours.pth", f"import site; [*map(site.addsitedir, {folders!a})]")
    command = [tmp_path / "venv/Scripts/python.exe", "-c", code, folder]
    assert subprocess.check_output(command, text=True) == "{}\n"


@windows_only
def test_memory_that_was_given_back_between_two_readings_counts(build, monkeypatch):
    monkeypatch.setattr(psutil.Process, "memory_info", Mock(return_value=Mock(rss=0)))
    program = build("import time; len(b'x' * 70 * 2**20); time.sleep(20)", memory_limit=64)
    assert program.run("").failure == Verdict.MEMORY_LIMIT


@windows_only
def test_a_time_out_ends_every_child(build):
    token = uuid.uuid4().hex
    source = ORPHAN.format(
        code="import time; time.sleep(600)", token=token, ending="time.sleep(600)"
    )
    run = build(source, time_limit=6, **ROOMY).run("")
    assert (run.output, run.failure, running_with(token)) == ("started\n", Verdict.TIME_LIMIT, [])


@windows_only
def test_children_count_toward_the_most_processes(build, monkeypatch):
    limit_processes(monkeypatch, 3)
    source = """
        import subprocess, sys, time
        sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
        children = [subprocess.Popen(sleeper) for _ in range(3)]
        time.sleep(600)
    """
    run = build(source, time_limit=60, **ROOMY).run("")
    assert run.message == "It started more than 3 processes."


@windows_only
def test_a_grader_that_is_killed_leaves_no_process(write, tmp_path):
    token = uuid.uuid4().hex
    source = ORPHAN.format(code="import time; time.sleep(90)", token=token, ending="time.sleep(90)")
    settings = write("a.toml", 'problem = "lcr"\ntime_limit = 60\nsandbox = "off"')
    path = write("a.py", textwrap.dedent(source))
    command = [sys.executable, "-m", "fritillus", "grade", settings, path]
    with subprocess.Popen(command, env={**os.environ, "TMPDIR": str(tmp_path)}) as grader:
        try:
            eventually(lambda: running_with(token))
        finally:
            grader.kill()
    eventually(lambda: not running_with(token))


@windows_only
def test_ctrl_break_unwinds_the_command():
    with pytest.raises(SystemExit) as ended, exit_cleanly():
        signal.raise_signal(signal.SIGBREAK)
    assert ended.value.code == 128 + signal.SIGBREAK


def test_the_kit_ends_a_program_that_a_launcher_started(tmp_path):
    """Oracle's java.exe on the PATH is such a launcher."""
    token, kit = uuid.uuid4().hex, make_kit(only("lcr", "sample", time_limit=60), tmp_path)
    child = [sys.executable, "-S", "-c", "import time; time.sleep(90)", token]
    launcher = f"import subprocess; subprocess.Popen({child!a})\n{RIGHT['lcr']}"
    (kit / "solution.py").write_text(launcher)
    assert check(kit)[0] == 0
    eventually(lambda: not running_with(token))
