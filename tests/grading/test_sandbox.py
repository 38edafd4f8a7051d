"""What the sandbox keeps from a submission. Each probe also runs without it, as a control."""

import socket
import sys
from pathlib import Path

import pytest

import fritillus
from fritillus.grading import Assignment, grade
from tests.grading.internals.running import sandbox_command
from tests.grading.programs import RIGHT, need, only


def succeeds(run_once, mode, statement):
    source = f"try:\n    {statement}\nexcept OSError:\n    print('no')\nelse:\n    print('yes')"
    return {"yes\n": True, "no\n": False}[run_once(source, sandbox=mode).actual]


def test_the_network(run_once, mode):
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"import socket; socket.create_connection({server.getsockname()}).close()"
        assert succeeds(run_once, mode, connect) == (mode == "off")


def test_writing_outside_the_scratch_folder(run_once, mode, tmp_path):
    outside = tmp_path / "outside.txt"
    assert succeeds(run_once, mode, f"open({str(outside)!r}, 'w').close()") == (mode == "off")
    assert outside.exists() == (mode == "off")
    assert succeeds(run_once, mode, "open(__file__ + '.note', 'w').close()") == (mode == "off")
    assert succeeds(run_once, mode, "open('note', 'w').close()")


def test_another_students_work(run_once, mode, write):
    other = write("work/student_02.py", RIGHT["lcr"])
    assert succeeds(run_once, mode, f"open({str(other)!r}).close()") == (mode == "off")


@pytest.mark.parametrize("entry", ["fd/0", "fd/1", "mem"])
def test_the_warden_is_out_of_reach(bubblewrap, run_once, entry):
    assert not succeeds(run_once, "required", f"open('/proc/1/{entry}', 'r+b', 0).close()")
    assert succeeds(run_once, "required", f"open('/proc/self/{entry}', 'r+b', 0).close()")


def test_the_references_files(run_once, mode):
    assert succeeds(run_once, mode, f"open({fritillus.lcr.__file__!r}).close()") == (mode == "off")


def test_the_reference_and_the_settings_stay_hidden_among_visible_packages(
    bubblewrap, write, monkeypatch
):
    names = ("helper.py", "fritillus/lcr.py", "assignment.toml")
    files = [write(f"site-packages/{name}", 'problem = "lcr"') for name in names]
    monkeypatch.syspath_prepend(files[0].parent)
    source = f"import os\nprint([os.path.isfile(f) for f in {[str(f) for f in files]}])"
    report = grade(Assignment.load(files[2]), write("work/a.py", source), diagnose=False)
    assert report.results[0].actual == "[True, False, False]\n"


@pytest.mark.parametrize("as_command", [False, True])
def test_importing_fritillus_fails_and_the_report_says_why(write, mode, as_command):
    path = write("a.py", "import sys, fritillus\nprint(fritillus.lcr.solve(sys.stdin.read()))")
    submission = [sys.executable, path] if as_command else path
    report = grade(only("lcr", "center", sandbox=mode), submission)
    assert report.points == 0
    assert [mistake.name for mistake in report.diagnosis] == ["uses-the-reference"]


def test_other_installed_packages_can_be_used(run_once, mode):
    assert run_once("import tqdm.version; print('yes')", sandbox=mode).actual == "yes\n"


def test_a_compiler_is_in_the_sandbox_too(mode, write, compiled):
    need("gcc")
    header = write("private/answers.h", "int main(void) { return 0; }")
    program = compiled("work/a.c", f'#include "{header}"', sandbox=mode)
    assert bool(program.compile_error) == (mode == "required")


def test_the_report_says_which_mode_was_used(write, mode):
    report = grade(only("lcr", "center", sandbox=mode), write("a.py", RIGHT["lcr"]))
    assert (report.passed, report.sandbox) == (True, "limits" if mode == "off" else "bubblewrap")
    assert ("no sandbox" in str(report)) == (mode == "off")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
def test_where_bubblewrap_is_broken_auto_falls_back_and_required_refuses(
    write, monkeypatch, caplog
):
    broken = write("bin/bwrap", "#!/bin/sh\necho 'namespaces are off' >&2\nexit 1")
    broken.chmod(0o755)
    monkeypatch.setenv("PATH", str(broken.parent))
    path = write("a.py", RIGHT["lcr"])
    assert [grade(only("lcr", "center"), path).sandbox for _ in range(2)] == ["limits"] * 2
    (said,) = caplog.messages
    assert "without a sandbox" in said
    assert "namespaces are off" in said
    with pytest.raises(OSError, match=r"requires the sandbox.*namespaces are off"):
        grade(only("lcr", "center", sandbox="required"), path)


def test_a_tools_home_is_not_shown_whole(write):
    tool, secret = write("home/bin/tool", ""), write("home/grades.csv", "")
    command = sandbox_command(tool)
    assert str(tool.parent.resolve()) in command
    assert not any(Path(word) in secret.parents for word in command if word != "/")
