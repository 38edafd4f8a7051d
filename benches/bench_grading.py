"""Grading a class, against a plain loop that only runs the same programs on the same inputs.

For each problem, 30 Python submissions are copied in turn from the sample class (but for the
one that imports Fritillus), so most have a mistake. The baseline calls `subprocess.run` with
this interpreter once for each submission and case, one after another.
`grade_all` runs on two threads, in the sandbox where there is one, and writes the CSV and HTML
files. Each of its runs is a new process, so its time includes start-up and making the cases.
The baseline is timed once, being long, and `grade_all` is the mean of two.
"""

from __future__ import annotations

import itertools
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from fritillus import grading

STUDENTS = 30
SAMPLE_CLASSES = Path(__file__).parents[1] / "examples" / "class"
GRADE = """
import sys
from fritillus.grading import grade_all
problem, folder, out, diagnose = sys.argv[1:]
reports = grade_all(problem, folder, out=out, diagnose=diagnose == "True", threads=2)
print(len(reports), sum(r.passed for report in reports for r in report.results))
print(*{report.sandbox for report in reports})
"""


def make_class(problem: str, folder: Path) -> list[Path]:
    folder.mkdir()
    samples = sorted((SAMPLE_CLASSES / problem).glob("*.py"))
    usable = itertools.cycle(path for path in samples if "fritillus" not in path.read_text())
    return [shutil.copy(next(usable), folder / f"student_{n:02}.py") for n in range(STUDENTS)]


def plain_loop(programs: list[Path], cases: list[grading.Case]) -> float:
    start = time.perf_counter()
    for program, case in itertools.product(programs, cases):
        command = [sys.executable, program]
        subprocess.run(command, input=case.input, capture_output=True, text=True, check=True)
    return time.perf_counter() - start


def graded(problem: str, folder: Path, diagnose: bool) -> tuple[float, str]:
    """The mean time, and the mode that submissions ran in."""
    command = [sys.executable, "-c", GRADE, problem, folder, f"{folder}-out", str(diagnose)]
    times = []
    for _ in range(2):
        start = time.perf_counter()
        students, cases_passed, mode = subprocess.check_output(command, text=True).split()
        times.append(time.perf_counter() - start)
        if int(students) != STUDENTS or not int(cases_passed):
            sys.exit("the class was not graded")
    return statistics.mean(times), mode


def main() -> None:
    for problem in ("lcr", "scripta"):
        with tempfile.TemporaryDirectory() as scratch:
            folder, cases = Path(scratch, "class"), grading.cases(problem)
            baseline = plain_loop(make_class(problem, folder), cases)
            scoring, mode = graded(problem, folder, diagnose=False)
            diagnosing, _ = graded(problem, folder, diagnose=True)
        print(f"{problem}: {STUDENTS} submissions, {len(cases)} cases each, {mode}")
        rows = {
            "serial subprocess loop": baseline,
            "grade_all, scores only": scoring,
            "grade_all with diagnosis": diagnosing,
            "diagnosis alone": diagnosing - scoring,
        }
        for name, taken in rows.items():
            print(f"  {name:<26} {taken:6.2f} s  {taken / baseline:4.2f} of the loop's time")
