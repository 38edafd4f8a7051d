"""Grading a class, against a plain loop that only runs the same programs on the same inputs.

A class is 30 submissions, copied in turn from a few programs, most with a mistake or a slip. For
Python those are the sample class (but for the one that imports Fritillus) and the slips below.
The baseline compiles each submission with plain `javac` if it is Java, and calls `subprocess.run`
once for each case, one after another. It times each different program once, and counts that time
for each copy. `grade_all` runs on two threads, in the sandbox where there is one, and writes the
CSV and HTML files. It is a new process, so its time includes start-up and making the cases.

Then the LCR class in Python is graded under bubblewrap and under Landlock, in turns. Each figure is
the best of three, by the clock and in processor time, and includes the sandbox's trial.
"""

from __future__ import annotations

import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from fritillus import grading

STUDENTS = 30
ROUNDS = 3
EXAMPLES = Path(__file__).parents[1] / "examples"
# Each is an edit to a right solution.
SLIPS = {
    "lcr": [
        ("number = 0", 'print("Welcome to LCR!")\nnumber = 0'),
        ("Center:", "Center: "),
        ("number = 0", 'import sys\nsys.stdin = open("data/lcr.txt")\nnumber = 0'),
    ],
    "scripta": [
        ("{line}. {result}", "Output #{line}: {result}"),
        ("range(1, 6)", "range(1, 7)"),
        ('.split(",")', '.split(", ")'),
    ],
}
JAVA_EDITS = [
    ("", ""),
    ("int game = 0;", 'int game = 0; System.out.println("Enter the games:");'),
    ('"Center:"', '"Center: "'),
    ("<= rolls.length()", "< rolls.length()"),
    ("(seat + players - 1)", "(seat - 1)"),
]
GRADE = """
import sys
from fritillus.grading import grade_all
problem, folder, out, diagnose = sys.argv[1:]
reports = grade_all(problem, folder, out=out, diagnose=diagnose == "True", threads=2)
print(len(reports), sum(r.passed for report in reports for r in report.results))
print(*{report.sandbox for report in reports})
"""


def edited(path: Path, edits: list[tuple[str, str]]) -> list[str]:
    source = path.read_text()
    if missing := [old for old, _ in edits if old not in source]:
        sys.exit(f"{path} no longer has {missing}")
    return [source.replace(old, new, 1) for old, new in edits]


def python_programs(problem: str) -> list[str]:
    folder = EXAMPLES / "class" / problem
    samples = [path.read_text() for path in sorted(folder.glob("*.py"))]
    usable = [source for source in samples if "fritillus" not in source]
    return usable + edited(folder / "correct.py", SLIPS[problem])


def plain_loop(sources: list[str], name: str, problem: str, folder: Path) -> float:
    inputs, total = [case.input for case in grading.cases(problem)], 0.0
    for source, copies in Counter(sources).items():
        (folder / name).write_text(source)
        start = time.perf_counter()
        command = [sys.executable, name]
        if name.endswith(".java"):
            subprocess.run(["javac", name], cwd=folder, check=True)
            command = ["java", "-cp", ".", Path(name).stem]
        for text in inputs:
            subprocess.run(
                command, cwd=folder, input=text, capture_output=True, text=True, check=False
            )
        total += copies * (time.perf_counter() - start)
    return total


class Graded(NamedTuple):
    seconds: float
    processor_seconds: float
    cases_passed: int
    mode: str


def graded(problem: str, folder: Path, diagnose: bool, **variables: str) -> Graded:
    out = tempfile.mkdtemp(dir=folder.parent)  # A folder that has results would spare the work.
    command = [sys.executable, "-c", GRADE, problem, folder, out, str(diagnose)]
    start, used = time.perf_counter(), sum(os.times()[2:4])
    said = subprocess.check_output(command, text=True, env=os.environ | variables)
    taken = (time.perf_counter() - start, sum(os.times()[2:4]) - used)
    students, cases_passed, mode = said.split()
    if int(students) != STUDENTS or not int(cases_passed):
        sys.exit("the class was not graded")
    return Graded(*taken, int(cases_passed), mode)


def write_class(name: str, programs: list[str], folder: Path) -> list[str]:
    sources = list(itertools.islice(itertools.cycle(programs), STUDENTS))
    folder.mkdir()
    for number, source in enumerate(sources):
        (folder / f"student_{number:02}{Path(name).suffix}").write_text(source)
    return sources


def compare(problem: str, name: str, programs: list[str], *diagnoses: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sources = write_class(name, programs, folder := Path(scratch, "class"))
        baseline = plain_loop(sources, name, problem, Path(scratch))
        print(f"{name}: {STUDENTS} submissions, {len(grading.cases(problem))} cases each")
        print(f"  {'serial subprocess loop':<26} {baseline:6.2f} s")
        for diagnose in diagnoses:
            taken, _, _, mode = graded(problem, folder, diagnose)
            row = "grade_all with diagnosis" if diagnose else "grade_all, scores only"
            print(f"  {row:<26} {taken:6.2f} s  {taken / baseline:4.2f} of the loop's time, {mode}")


def compare_sandboxes(name: str, programs: list[str]) -> None:
    kinds = ("bubblewrap", "landlock")
    doctor = [sys.executable, "-m", "fritillus", "doctor", "--json"]
    found = json.loads(subprocess.run(doctor, stdout=subprocess.PIPE).stdout)["sandboxes"]
    if not all(kind in found and found[kind]["available"] for kind in kinds):
        print("Landlock against bubblewrap: skipped, since this machine doesn't have both")
        return
    with tempfile.TemporaryDirectory() as scratch:
        write_class(name, programs, folder := Path(scratch, "class"))
        runs = [graded("lcr", folder, False, FRITILLUS_SANDBOX=kind) for kind in kinds * ROUNDS]
    if len({run.cases_passed for run in runs}) != 1:
        sys.exit("the sandboxes gave different grades")
    print(f"{name}: {STUDENTS} submissions in each sandbox, scores only")
    for label, measure in (("by the clock", "seconds"), ("processor time", "processor_seconds")):
        old, new = (min(getattr(run, measure) for run in runs if run.mode == k) for k in kinds)
        print(
            f"  {label:<15} bubblewrap {old:5.2f} s, Landlock {new:5.2f} s: {new / old:4.2f} times"
        )


def main() -> None:
    for problem in SLIPS:
        compare(problem, f"{problem}.py", python_programs(problem), False, True)
    if shutil.which("javac"):
        compare("lcr", "Lcr.java", edited(EXAMPLES / "solutions" / "Lcr.java", JAVA_EDITS), True)
    else:
        print("Lcr.java: skipped, since javac is not installed")
    compare_sandboxes("lcr.py", python_programs("lcr"))
