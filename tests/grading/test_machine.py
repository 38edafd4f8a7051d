"""A fault of the machine is never a verdict, and the machine is left as it was found."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from types import SimpleNamespace

import psutil
import pytest

from fritillus.grading import Verdict
from tests.grading.internals.judging import command_of
from tests.grading.internals.running import (
    always_waiting_for_a_processor,
    before_the_launcher,
    limit_address_space,
    meter,
    meter_on_clock,
    open_program,
    why_not,
    without_fork,
)
from tests.grading.programs import EXAMPLES, SOLUTIONS, lack, need
from tests.grading.test_limits import linux_only, posix_only, running_with

SHORT_OF_PROCESSES = "raise BlockingIOError(11, 'Resource temporarily unavailable')"
# Prints what a right program printed, after a classmate has flooded standard error.
RUN_RIGHT_PROGRAM = f"""
import contextlib, sys, threading
from fritillus.grading import Assignment
from {open_program.__module__} import open_program
mode, right, flood = sys.argv[1:]
def run(path, text):
    with contextlib.closing(open_program(Assignment("lcr", sandbox=mode), path)) as program:
        return program.run(text)
def classmate():
    with contextlib.suppress(OSError):
        run(flood, "")
threading.Thread(target=classmate).start()
try:
    result = run(right, "3 LR.\\n" * 2000 + "0\\n")
    print(result.failure or result.output.count("Center"))
except OSError:
    print("not graded")
"""


def eventually(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("name", "kib", "outcomes"),
    [
        ("lcr.py", 12, ("2000", "not graded")),
        ("lcr.c", 24, ("not graded",)),
        ("lcr.py", 16384, ("2000",)),
    ],
)
def test_a_full_disk(mode, write, tmp_path, name, kib, outcomes):
    if reason := why_not("bubblewrap"):
        lack(reason)
    need("gcc")
    flood = write("flood.py", "import sys\nwhile True: sys.stderr.write('x' * 999999)")
    small = write("small/mount point", "").parent
    private_disk = ["bwrap", "--dev-bind", "/", "/", "--size", str(kib * 1024), "--tmpfs", small]
    command = [sys.executable, "-c", RUN_RIGHT_PROGRAM, mode, SOLUTIONS / name, flood]
    environment = {**os.environ, "TMPDIR": str(small)}
    said = subprocess.check_output(
        [*private_disk, *command], cwd=EXAMPLES.parent, env=environment, text=True
    )
    assert said.strip() in outcomes


def test_output_on_a_full_disk_is_not_trusted(build, monkeypatch):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    program = build("print('cut short')", sandbox="off")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(OSError, match="is free in the temporary folder"):
        program.run("")


@posix_only
def test_a_warden_that_cannot_fork(run_once, monkeypatch):
    before_the_launcher(monkeypatch, f"import os; os.fork = lambda: exec({SHORT_OF_PROCESSES!r})")
    with pytest.raises(OSError, match=r"can't run the program.*temporarily unavailable"):
        run_once("print()", sandbox="off")


def refusing_python(start):
    return lambda argv, **options: (
        exec(SHORT_OF_PROCESSES) if "-S" in argv else start(argv, **options)
    )


def test_a_process_that_the_system_cannot_start(build, monkeypatch):
    without_fork(monkeypatch)
    program = build("print()", sandbox="off")
    monkeypatch.setattr(subprocess, "Popen", refusing_python(subprocess.Popen))
    with pytest.raises(OSError, match=r"can't run the program.*temporarily unavailable"):
        program.run("")


def test_a_shortage_is_believed_only_if_the_machine_has_it(build, monkeypatch):
    program = build(SHORT_OF_PROCESSES)
    assert program.run("").failure == Verdict.RUNTIME_ERROR

    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(OSError, match="no more processes"):
        program.run("")


@pytest.mark.parametrize(
    "fault", [SHORT_OF_PROCESSES, pytest.param("os.kill(os.getpid(), 9)", marks=posix_only)]
)
def test_a_shortage_that_has_passed_costs_nothing(run_once, tmp_path, fault):
    source = f"""
        import os
        if not os.path.exists({str(tmp_path / "once")!r}):
            os.mkdir({str(tmp_path / "once")!r})
            {fault}
        print("right")
    """
    assert run_once(source, sandbox="off").actual == "right\n"


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_a_program_that_cannot_be_started(compiled):
    need("gcc")
    program = compiled("a.c", "int main(void) { return 0; }", sandbox="off")
    os.chmod(command_of(program)[0], 0o600)  # noqa: PTH101 - as in a folder mounted noexec
    with pytest.raises(OSError, match=r"cannot start .*Permission denied"):
        program.run("")


@linux_only
def test_a_jvm_that_cannot_start(compiled, monkeypatch):
    need("javac")
    program = compiled("A.java", "class A { public static void main(String[] a) {} }")
    limit_address_space(monkeypatch, 400 * 2**20)
    with pytest.raises(OSError, match="can't start on this machine"):
        program.run("")


@linux_only
def test_a_parent_that_waits_on_vfork_times_out(run_once, mode):
    need("gcc")
    source = "#include <unistd.h>\nint main(void) { if (!vfork()) sleep(600); }"
    assert run_once(source, "a.c", sandbox=mode, time_limit=0.2).verdict == "time limit"


def test_a_run_that_is_never_charged_still_ends(build, monkeypatch):
    program = build("import time; time.sleep(600)", time_limit=30)
    always_waiting_for_a_processor(monkeypatch, given_up_after=0.2)
    with pytest.raises(OSError, match="too busy or stuck"):
        program.run("")


@pytest.mark.parametrize(
    ("idle", "share", "seconds", "charged"),
    [(0, 0.03, 20, 0), (0, 0, 4, 0), (0, 0, 5, 5), (1, 0, 2, 1.75), (0, 0.001, 10.5, 10)],
    ids=["crowded", "kept waiting", "long still", "asleep", "dozing on a busy machine"],
)
def test_sleep_is_told_from_waiting_without_thread_states(
    monkeypatch, idle, share, seconds, charged
):
    now = 0
    monkeypatch.setattr(meter, "TELLS_THREAD_STATES", False)
    monkeypatch.setattr(psutil, "cpu_times", lambda: SimpleNamespace(idle=idle * now))
    process = SimpleNamespace(
        oneshot=contextlib.nullcontext,
        cpu_times=lambda: (share * now,),
        memory_info=lambda: SimpleNamespace(rss=0),
    )
    reading = meter_on_clock(monkeypatch, lambda: now, process)
    while now < seconds:
        now += 0.25
        reading.read()
    assert reading.asleep_seconds == pytest.approx(charged, abs=0.5)


@linux_only
def test_programs_inherit_no_ignored_signal(run_once, mode):
    need("gcc")
    check = "for (int n = 1; n < 32; n++) if (signal(n, SIG_DFL) == SIG_IGN) return n;"
    source = f"#include <signal.h>\nint main(void) {{ {check} return 0; }}"
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        assert run_once(source, "a.c", sandbox=mode).verdict == "wrong answer"
    finally:
        signal.signal(signal.SIGHUP, before)


@pytest.mark.skipif(os.name != "posix", reason="needs file modes, and paths of any length")
def test_deep_and_locked_folders_are_removed(build, mode, monkeypatch, write):
    folder = write("temporary/kept", "").parent
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    source = "import os\nfor _ in range(1500): os.mkdir('a'); os.chdir('a')\nos.chmod('..', 0)"
    program = build(source, sandbox=mode, time_limit=30)
    assert program.run("").failure is None
    program.close()
    assert [path.name for path in folder.iterdir()] == ["kept"]


@linux_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_grader_that_is_ended_leaves_nothing_behind(mode, write, name):
    token, number = uuid.uuid4().hex, getattr(signal, name)
    folder = write("temporary/kept", "").parent
    sleeper = f"['sh', '-c', 'sleep 90; :', '{token}']"
    path = write("a.py", f"import subprocess\nsubprocess.run({sleeper}, start_new_session=True)")
    settings = write("a.toml", f'problem = "lcr"\ntime_limit = 60\nsandbox = "{mode}"')
    command = [sys.executable, "-m", "fritillus", "grade", settings, path]
    with subprocess.Popen(command, env={**os.environ, "TMPDIR": str(folder)}) as grader:
        try:
            eventually(lambda: running_with(token))
        finally:
            grader.send_signal(number)
    assert grader.returncode == (-number if name == "SIGKILL" else 128 + number)
    eventually(lambda: not running_with(token) and len([*folder.iterdir()]) == 1)
