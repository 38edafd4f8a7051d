"""Running `fritillus grade` again on an unchanged class of 300, against the first run.

The class is a Schoology zip with three attempts at LCR for each student. They are copied in turn
from the sample class (but for the one that imports Fritillus), so most have a mistake. Each run is
a new process on two threads, with the default cases and diagnosis. The first is timed once, being
long, and the second is the mean of three. Memory is the grader's peak, without its programs'.
"""

from __future__ import annotations

import contextlib
import csv
import itertools
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from typing import NamedTuple

import psutil

STUDENTS, ATTEMPTS = 300, 3
SAMPLE_CLASS = Path(__file__).parents[1] / "examples" / "class" / "lcr"


def make_class(path: Path) -> None:
    samples = (file.read_text() for file in sorted(SAMPLE_CLASS.glob("*.py")))
    usable = itertools.cycle(text for text in samples if "fritillus" not in text)
    with zipfile.ZipFile(path, "w") as archive:
        for n, revision in itertools.product(range(STUDENTS), range(1, ATTEMPTS + 1)):
            name = f"Student {n:03} - s{1000 + n}/Revision {revision} - On time/lcr.py"
            archive.writestr(name, f"{next(usable)}# {n} {revision}\n")


class Run(NamedTuple):
    seconds: float
    mebibytes: float
    points: list[float]


def run(folder: Path) -> Run:
    command = [sys.executable, "-m", "fritillus", "grade", "lcr", "class.zip", "--threads=2"]
    start, peak = time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    with psutil.Popen(command, cwd=folder, stdout=quiet, stderr=quiet) as grader:
        while grader.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, grader.memory_info().rss)
            time.sleep(0.01)
    taken = time.perf_counter() - start
    if grader.returncode:
        sys.exit(f"the grader ended with status {grader.returncode}")
    with (folder / "grades" / "grades.csv").open(encoding="utf-8-sig") as file:
        points = [float(row["Points"] or row["Suggested"]) for row in csv.DictReader(file)]
    return Run(taken, peak / 2**20, points)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        make_class(Path(scratch, "class.zip"))
        first, *later = (run(Path(scratch)) for _ in range(4))
    if len(first.points) != STUDENTS or any(again.points != first.points for again in later):
        sys.exit(f"the runs did not give the same {STUDENTS} grades")
    again, peak = statistics.mean(r.seconds for r in later), max(r.mebibytes for r in later)
    print(f"lcr: {STUDENTS} students with {ATTEMPTS} attempts each")
    print(f"  first run  {first.seconds:6.2f} s  {first.mebibytes:4.0f} MiB")
    share = again / first.seconds
    print(f"  run again  {again:6.2f} s  {peak:4.0f} MiB  {share:5.3f} of the first run's time")
