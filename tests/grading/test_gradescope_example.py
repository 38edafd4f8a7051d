"""The example autograder, set up and run as Gradescope would, on a machine without Rust."""

import json
import os
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.grading.programs import EXAMPLES, lack, need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")

RELEASE = {
    "arm": "fritillus-0.2.0-cp310-abi3-manylinux_2_17_aarch64.manylinux2014_aarch64.whl",
    "musl": "fritillus-0.2.0-cp310-abi3-musllinux_1_2_x86_64.whl",
    "newer glibc": "fritillus-0.2.0-cp310-abi3-manylinux_2_39_x86_64.whl",
    "unknown glibc": "fritillus-0.2.0-cp310-abi3-linux_x86_64.whl",
    "newer Python": "fritillus-0.2.0-cp312-abi3-manylinux_2_17_x86_64.whl",
    "windows": "fritillus-0.2.0-cp310-abi3-win_amd64.whl",
    "source": "fritillus-0.2.0.tar.gz",
    "another package": "other-9.0-cp310-abi3-manylinux_2_17_x86_64.whl",
}
RIGHT_WHEEL = "fritillus-0.2.0-cp310-abi3-manylinux_2_17_x86_64.manylinux2014_x86_64.whl"


@pytest.fixture
def build(write, tmp_path, monkeypatch):
    def build(*wheels):
        assignment = write("assignment.toml", 'problem = "lcr"')
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["build.py", str(assignment.parent), *map(str, wheels)])
        runpy.run_path(str(EXAMPLES / "gradescope/build.py"))
        with zipfile.ZipFile("autograder.zip") as archive:
            return [name for name in archive.namelist() if name.endswith(".whl")]

    return build


@pytest.fixture
def script(write):
    """Puts a stand-in for a system's command in the folder `tools`."""
    return lambda name, code: write(f"tools/{name}", f"#!/bin/sh\n{code}\n").chmod(0o755)


def test_the_wheel_for_gradescope_is_picked_from_a_release(build, write):
    older = RIGHT_WHEEL.replace("0.2.0", "0.1.0")
    wheels = [write(f"dist/{name}", "") for name in (*RELEASE.values(), RIGHT_WHEEL, older)]
    assert build(*wheels) == build(wheels[0].parent) == [RIGHT_WHEEL]


@pytest.mark.parametrize("kind", RELEASE)
def test_a_wheel_that_cannot_run_there_is_refused(build, write, kind, capsys, tmp_path):
    with pytest.raises(SystemExit):
        build(write(RELEASE[kind], ""))
    assert f"glibc 2.35 and Python 3.10; found {RELEASE[kind]}" in capsys.readouterr().err
    assert not (tmp_path / "autograder.zip").exists()


@pytest.mark.parametrize(
    ("installed", "offered", "wanted"),
    [
        (None, "11|17|21|25", "install -y openjdk-25-jdk-headless"),
        ("11.0.2", "11|17|21", "install -y openjdk-21-jdk-headless"),
        ("1.8.0", "11|17", "install -y openjdk-17-jdk-headless"),
        ("21.0.1", "17|21", "install -y\n"),
        ("11.0.2", "11", "no JDK 17 or later"),
    ],
)
def test_setup_installs_the_newest_jdk(script, tmp_path, installed, offered, wanted):
    script("apt-get", 'echo "$@"')
    script("apt-cache", f"v=${{2#openjdk-}}; case ${{v%%-*}} in {offered}) ;; *) exit 100;; esac")
    script("python3", 'test "$1" = -c')  # It stops the script before anything is installed.
    script("g++", "")
    script("dirname", "echo .")
    if installed:
        script("javac", f"echo javac {installed}")
    command = [shutil.which("bash"), EXAMPLES / "gradescope/setup.sh"]
    environment = {"PATH": str(tmp_path / "tools")}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert wanted in done.stdout + done.stderr
    assert done.stdout.count("openjdk") == wanted.count("openjdk")


def test_the_autograder_installs_from_its_own_wheel_and_grades(write, script, tmp_path):
    wheel = os.environ.get("FRITILLUS_WHEEL") or lack("FRITILLUS_WHEEL names no built wheel")
    need("g++")
    need("javac")
    assignment = write(
        "assignment.toml", 'version = 1\nproblem = "lcr"\npoints = 61\nhidden_seed = 12'
    )
    build = [sys.executable, EXAMPLES / "gradescope/build.py", assignment, Path(wheel).resolve()]
    subprocess.run(build, cwd=tmp_path, check=True)
    root = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111

    tools = tmp_path / "tools"
    script("apt-get", "")
    script("apt-cache", "")
    (tools / "python3").symlink_to(Path(sys.executable).resolve())
    for tool in ("bash", "dirname", "g++", "javac"):
        (tools / tool).symlink_to(shutil.which(tool))
    options = {
        "cwd": root,
        "env": {**os.environ, "PATH": str(tools), "PIP_COMPILE": "0"},
        "check": True,
    }
    subprocess.run([tools / "bash", "source/setup.sh"], **options)

    (root / "results").mkdir()
    student = (EXAMPLES / "class/lcr/misses_last_roll_win.py").read_text()
    write("autograder/submission/my game.py", student)
    subprocess.run([tools / "bash", "source/run_autograder"], **options)
    results = json.loads((root / "results/results.json").read_text())
    assert 45 <= results["score"] == sum(test["score"] for test in results["tests"]) < 61
    assert "A win on the last roll is missed" in results["output"]
    for private in ("source", "results", "submission"):
        assert not (root / private).stat().st_mode & 0o007
    (package,) = root.glob("venv/lib/python*/site-packages/fritillus")
    readable = [path for path in package.rglob("*.*") if path.stat().st_mode & 0o004]
    assert {path.parent.name for path in readable} <= {"host", "__pycache__"}
    assert package / "grading/_run/host/live.py" in readable

    # With no sandbox there is no grade, whatever the assignment says.
    (root / "results/results.json").unlink()
    write("autograder/source/assignment.toml", 'problem = "lcr"\nsandbox = "off"')
    script("bwrap", "exit 1")
    options["env"]["FRITILLUS_SANDBOX"] = "bubblewrap"
    with pytest.raises(subprocess.CalledProcessError):
        subprocess.run([tools / "bash", "source/run_autograder"], **options)
    assert not (root / "results/results.json").exists()
