"""Programs that misbehave get their own verdict, in the sandbox and without it."""

import contextlib
import itertools
import os
import sys
import time
import uuid

import psutil
import pytest

from fritillus.grading import Verdict, grade
from tests.grading.internals.running import (
    before_output_is_read,
    meter,
    meter_on_clock,
    without_fork,
)
from tests.grading.programs import RIGHT, UNDER_WINE, only

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's process table")


def running_with(token):
    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error, OSError):  # It is just starting, or ending.
            found += [process] * (token in process.cmdline())
    return found


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("while True: pass", Verdict.TIME_LIMIT),
        ("import time; time.sleep(600)", Verdict.TIME_LIMIT),
        ("while True: print('x' * 9999)", Verdict.OUTPUT_LIMIT),
        ("import sys\nwhile True: sys.stderr.write('x' * 999999)", Verdict.OUTPUT_LIMIT),
        ("kept = []\nwhile True: kept.append(b'x' * 2**20)", Verdict.MEMORY_LIMIT),
        pytest.param(
            "print(len(b'x' * 70 * 2**20))",
            Verdict.MEMORY_LIMIT,
            marks=pytest.mark.skipif(UNDER_WINE, reason="wine forgets an ended process's memory"),
        ),
        ("[0] * 10**12", Verdict.MEMORY_LIMIT),
        ("1 / 0", Verdict.RUNTIME_ERROR),
        ("exit(3)", Verdict.RUNTIME_ERROR),
    ],
)
def test_each_failure_has_its_verdict_and_spares_the_next_run(build, mode, source, verdict):
    time_limit = 0.2 if verdict == Verdict.TIME_LIMIT else 30
    wrapped = f"if input() == 'fail': exec({source!r})\nprint('fine')"
    program = build(wrapped, sandbox=mode, time_limit=time_limit, memory_limit=64)
    assert program.run("fail").failure == verdict
    after = program.run("pass")
    assert (after.failure, after.output) == (None, "fine\n")


def test_a_flood_spoils_nothing_that_was_printed_before_it(build, mode, monkeypatch):
    def slowly(file):
        file.seek(0)
        time.sleep(0.1)  # A program that still ran would write over its first lines now.

    before_output_is_read(monkeypatch, slowly)
    source = "import time\nprint('right')\nwhile True: print('x' * 99999); time.sleep(0.001)"
    run = build(source, sandbox=mode, output_limit=1, time_limit=30).run("")
    assert (run.failure, run.output[:6]) == (Verdict.OUTPUT_LIMIT, "right\n")


@posix_only
def test_a_signal_is_named(run_once, mode):
    result = run_once("import os; os.abort()", sandbox=mode)
    assert result.verdict == Verdict.RUNTIME_ERROR
    assert "SIGABRT" in result.message


@linux_only
@pytest.mark.parametrize("ending", ["pass", "time.sleep(600)"])
def test_no_child_is_left_running(run_once, mode, ending):
    token = uuid.uuid4().hex
    source = f"""
        import subprocess, time
        sleeper = ["sh", "-c", "sleep 600; :", "{token}"]
        children = [subprocess.Popen(sleeper, start_new_session=new) for new in (False, True)]
        print("started", flush=True)
        {ending}
    """
    assert run_once(source, sandbox=mode, time_limit=0.5).actual == "started\n"
    assert not running_with(token)


@linux_only
def test_too_many_processes_end_the_run(run_once, mode):
    source = """
        import os, time
        for _ in range(70):
            os.posix_spawn("/bin/sleep", ["sleep", "600"], {})
        time.sleep(600)
    """
    result = run_once(source, sandbox=mode, time_limit=30, memory_limit=2000)
    assert (result.verdict, result.message) == (
        "runtime error",
        "It started more than 64 processes.",
    )


@posix_only
def test_killing_the_parent_process_gains_nothing_and_breaks_nothing(build, mode):
    source = """
        import os, time
        if input() == "kill":
            os.kill(os.getppid(), 9)
            time.sleep(600)
    """
    program = build(source, sandbox=mode, time_limit=0.2)
    assert program.run("kill").failure in (Verdict.RUNTIME_ERROR, Verdict.TIME_LIMIT)
    assert program.run("spare").failure is None


@linux_only
def test_waiting_for_a_processor_is_not_charged_but_sleeping_is(monkeypatch):
    def charged(code):
        process = psutil.Popen(
            [sys.executable, "-S", "-c", f"print(flush=True); {code}"], stdout=-1
        )
        try:
            process.stdout.readline()
            while "sleep" in code and process.status() != psutil.STATUS_SLEEPING:
                time.sleep(0.01)
            # Each reading comes a second after the last, as if on a crowded machine.
            reading = meter_on_clock(monkeypatch, itertools.count().__next__, process)
            for _ in range(5):
                reading.read()
            return reading.asleep_seconds
        finally:
            process.kill()
            process.communicate()

    assert charged("any(iter(int, 1))") == 0
    assert charged("import time; time.sleep(600)") == pytest.approx(4 + meter.POLL_SECONDS)


def test_after_three_time_outs_the_rest_fail_unrun(write):
    assignment = only("lcr", "win", "next-player", time_limit=0.1)
    report = grade(assignment, write("a.py", "import time; time.sleep(600)"))
    assert {result.verdict for result in report.results} == {Verdict.TIME_LIMIT}
    assert ["Not run" in result.message for result in report.results] == [False] * 3 + [True] * 3
    assert report.counterexample.verdict == Verdict.TIME_LIMIT


@pytest.mark.parametrize("ending", ["import sys; sys.exit()", "import os; os._exit(0)"])
def test_exiting_with_success_is_no_pass(write, ending):
    assert grade(only("lcr", "center"), write("a.py", ending)).results[0].verdict == "wrong answer"


def test_each_run_has_an_empty_folder_and_a_clean_environment(build, mode, monkeypatch):
    monkeypatch.setenv("GRADEBOOK_TOKEN", "private")
    source = """
        import os
        print(os.listdir(), os.environ.get("GRADEBOOK_TOKEN"), hash("a"))
        open("note", "w").close()
    """
    program = build(source, sandbox=mode)
    first = program.run("").output
    assert first.startswith("[] None ")
    assert program.run("").output == first


def test_a_program_has_a_home_and_a_user_name(run_once, mode):
    source = """
        import getpass, ntpath, os
        print(getpass.getuser(), os.environ["USERNAME"], ntpath.expanduser("~") == os.getcwd())
    """
    assert run_once(source, sandbox=mode).actual == "student student True\n"


@pytest.mark.parametrize(
    "source",
    [
        "print('late')",
        "out = open(1, 'w'); out.write('late\\n')",
        "import atexit; atexit.register(print, 'late')",
        "import threading; threading.Timer(0.05, print, ['late']).start()",
        "class A:\n    def __del__(self): print('late')\na = A()",
        "def g():\n    try: yield\n    finally: print('late')\nh = g(); next(h)",
        "import sys; sys.stdout = open(1, 'w'); print('late')",
    ],
)
def test_what_python_prints_as_it_ends_is_kept(run_once, source):
    assert run_once(source).actual == "late\n"


@posix_only
def test_every_run_shows_the_compilers_warnings(build):
    program = build("print(1 is 1)")
    runs = [program.run("") for _ in range(2)]
    assert [(run.output, "SyntaxWarning" in run.stderr) for run in runs] == [("True\n", True)] * 2


@posix_only
def test_a_plain_script_is_spared_the_interpreters_shutdown(run_once):
    source = "import os; os._exit = lambda status: print('early')"
    assert run_once(source).actual == "early\n"


def test_a_long_line_arrives_whole(build):
    assert build("print(len(input()))").run("L" * 200_000 + "\n").output == "200000\n"


def test_where_there_is_no_fork_each_run_is_a_new_process(run_once, write, monkeypatch):
    without_fork(monkeypatch)
    assignment = only("lcr", "sample", sandbox="off", input_file="in.txt")
    source = RIGHT["lcr"].replace("sys.stdin", "open(__file__[:-4] + 'in.txt')")
    assert grade(assignment, write("a.py", source)).passed
    assert run_once("while True: pass", sandbox="off", time_limit=0.1).verdict == "time limit"


ORPHAN = """
    import subprocess, sys, time
    child = [sys.executable, "-S", "-c", {code!r}, "{token}"]
    starter = f"import subprocess; subprocess.Popen({{child!r}})"
    subprocess.run([sys.executable, "-S", "-c", starter])
    print("started", flush=True)
    {ending}
"""
# Under wine, a child that is just starting is said to have as much memory as the grader.
ROOMY = {"memory_limit": 4096}
held_together = pytest.mark.skipif(sys.platform == "darwin", reason="macOS can't follow an orphan")


@held_together
def test_a_child_whose_parent_has_gone_ends_with_the_run(run_once, mode):
    token = uuid.uuid4().hex
    source = ORPHAN.format(code="import time; time.sleep(600)", token=token, ending="")
    result = run_once(source, sandbox=mode, time_limit=60, **ROOMY)
    assert result.actual == "started\n", result
    assert not running_with(token)


@held_together
def test_such_a_childs_memory_counts(run_once, mode):
    code = "import time; kept = b'x' * 200 * 2**20; time.sleep(600)"
    source = ORPHAN.format(code=code, token="", ending="time.sleep(600)")
    result = run_once(source, sandbox=mode, time_limit=60, memory_limit=128)
    assert result.verdict == Verdict.MEMORY_LIMIT
