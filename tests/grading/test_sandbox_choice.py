"""Which sandbox is used, what happens with none, and what `fritillus doctor` says of it."""

import json
import os
import re
import sys
import tempfile
from pathlib import Path

import pytest

from fritillus.grading import compete, grade, grade_all
from tests.grading.internals.running import (
    Unconfined,
    forget_trials,
    is_root,
    put_on_trial,
    seatbelt,
    why_not,
    without_filters,
    without_mounts,
)
from tests.grading.programs import RIGHT, lack, need, only
from tests.grading.test_limits import linux_only, posix_only


@pytest.fixture
def right(write, monkeypatch):
    monkeypatch.delenv("FRITILLUS_SANDBOX", raising=False)
    return write("class/student_01.py", RIGHT["lcr"])


@pytest.fixture
def bwrap(write, monkeypatch):
    """Leaves a script of that name as the only program on the PATH."""

    def bwrap(code):
        (path := write("bin/bwrap", f"#!/bin/sh\n{code}")).chmod(0o755)
        monkeypatch.setenv("PATH", str(path.parent))

    return bwrap


@pytest.fixture
def no_sandbox(right, bwrap, monkeypatch):
    if sys.platform == "darwin":
        forget_trials(monkeypatch)
        monkeypatch.setattr(seatbelt, "PROGRAM", "/nowhere")
    bwrap("echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    if sys.platform == "linux":
        monkeypatch.setenv("FRITILLUS_SANDBOX", "bubblewrap")


@linux_only
def test_landlock_takes_the_place_of_a_bubblewrap_that_fails(right, bwrap):
    if reason := why_not("landlock"):
        lack(reason)
    bwrap("exit 1")
    report = grade(only("lcr", "center"), right)
    assert (report.passed, report.sandbox) == (True, "landlock")


@posix_only
def test_the_trial_finds_each_way_out():
    with pytest.raises(OSError, match="a program in it could") as failed:
        put_on_trial(Unconfined())
    for way in ("the assignment", "the results", "mode", "outside", "network", "signal"):
        assert way in str(failed.value)
    assert ("as root" in str(failed.value)) == is_root()


@linux_only
def test_a_sandbox_that_leaks_is_not_used(right, monkeypatch):
    if reason := why_not("landlock:3"):
        lack(reason)
    forget_trials(monkeypatch)
    without_filters(monkeypatch)
    monkeypatch.setenv("FRITILLUS_SANDBOX", "landlock:3")
    with pytest.raises(OSError, match="a program in it could reach the network"):
        grade(only("lcr", "center"), right)


def test_with_no_sandbox_nothing_is_run_until_the_risk_is_accepted(
    no_sandbox, right, tmp_path, fritillus, monkeypatch
):
    assignment, out = only("lcr", "center"), tmp_path / "out"
    would_work = {"linux": "uid map.*AppArmor", "win32": "WSL"}.get(sys.platform, "Linux")
    for attempt in (
        lambda: grade(assignment, right),
        lambda: grade_all(assignment, right.parent, out=out),
        lambda: compete(right.parent, 2),
    ):
        with pytest.raises(OSError, match=f"(?s)no sandbox.*{would_work}.*--sandbox off"):
            attempt()
    assert not (out / "grades.csv").exists()
    status, _, errors = fritillus("grade", "lcr", right, "--gradescope", "results.json")
    assert (status, "--sandbox off" in errors, Path("results.json").exists()) == (2, True, False)

    assert "no sandbox" in str(grade(only("lcr", "center", sandbox="off"), right))
    with pytest.raises(OSError, match="requires a sandbox"):
        grade(only("lcr", "center", sandbox="required"), right)
    monkeypatch.setenv("FRITILLUS_SANDBOX", "off")
    assert grade(assignment, right).sandbox == "limits"


def test_the_environment_cannot_switch_off_a_required_sandbox(sandboxed, right, monkeypatch):
    monkeypatch.setenv("FRITILLUS_SANDBOX", "off")
    assert grade(only("lcr", "center", sandbox="required"), right).sandbox != "limits"


@pytest.mark.parametrize("value", ["of", "landlock:0", "landlock:x", "user:1"])
def test_a_mistyped_sandbox_is_refused(right, monkeypatch, value):
    monkeypatch.setenv("FRITILLUS_SANDBOX", value)
    with pytest.raises(OSError, match=f"FRITILLUS_SANDBOX is '{value}', and here it can be"):
        grade(only("lcr", "center"), right)


@linux_only
def test_a_passing_shortage_rules_no_sandbox_out(right, bwrap):
    bwrap("echo 'bwrap: Resource temporarily unavailable' >&2; exit 1")
    with pytest.raises(OSError, match="just now"):
        grade(only("lcr", "center"), right)


@pytest.mark.skipif(sys.platform != "linux" or not is_root(), reason="needs Linux's root")
def test_as_another_user_alone_files_that_are_open_to_others_stop_the_grading(monkeypatch):
    without_mounts(monkeypatch)
    with tempfile.TemporaryDirectory() as name:
        (work := Path(name, "a.py")).write_text("print()")
        work.parent.chmod(0o755)
        with pytest.raises(OSError, match=re.escape(f"chmod o= {work.parent.resolve()}`")):
            grade(only("lcr", "center", sandbox="required"), work)
        assert work.parent.stat().st_mode & 0o777 == 0o755


def test_no_path_is_written_into_the_profile_for_macos():
    path = Path('a") (allow default) ("')
    _, _, profile, *parameters = seatbelt.command([("allow file-read*", "subpath", [path])])
    assert profile.startswith("(version 1)\n(deny default)\n")
    assert profile.count("(") == profile.count(")")
    assert ("allow default" in profile, parameters) == (False, ["-D", f"PATH0={path}"])


def test_the_doctor_finds_the_sandbox_and_languages_that_grading_uses(
    sandboxed, right, fritillus, monkeypatch
):
    need("gcc")
    status, output, _ = fritillus("doctor", "--json")
    found = json.loads(output)
    assert (status, found["sandbox"]) == (0, grade(only("lcr", "center"), right).sandbox)
    assert found["sandboxes"][found["sandbox"]]["available"]
    assert found["languages"]["C"]["available"]
    if os.environ.get("CI") == "true":
        assert all(language["available"] for language in found["languages"].values())


def test_the_doctor_says_how_to_get_what_is_missing(no_sandbox, fritillus, monkeypatch):
    monkeypatch.delenv("JAVA_HOME", raising=False)
    status, output, _ = fritillus("doctor")
    assert (status, output.splitlines()[0]) == (1, "Sandbox: none, so nothing can be graded")
    assert "--sandbox off" in output
    assert re.search(r"Python +yes", output)
    assert re.search(r"Rust +no .*rustc.*\n +Install Rust", output)
