"""The example autograder, set up and run as Gradescope would, on a machine without Rust."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.grading.programs import EXAMPLES, lack, need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")


def test_the_autograder_installs_from_its_own_wheel_and_grades(write, tmp_path):
    wheel = os.environ.get("FRITILLUS_WHEEL") or lack("FRITILLUS_WHEEL names no built wheel")
    # With both present, setup.sh installs no system package.
    need("g++")
    need("javac")
    assignment = write("assignment.toml", 'problem = "lcr"\npoints = 61\nhidden_seed = 12')
    build = [sys.executable, EXAMPLES / "gradescope/build.py", assignment, Path(wheel).resolve()]
    subprocess.run(build, cwd=tmp_path, check=True)
    root = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111

    tools = tmp_path / "tools"
    tools.mkdir()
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
