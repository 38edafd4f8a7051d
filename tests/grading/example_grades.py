"""The examples' grades and a digest of the cases, as they are recorded in example_grades.json.

After a change that is meant to alter them: python -m tests.grading.example_grades
"""

import hashlib
import json
from pathlib import Path

from fritillus.grading import Assignment, cases, grade

FILE = Path(__file__).with_suffix(".json")
EXAMPLES = Path(__file__).parents[2] / "examples"
PROBLEMS = ("lcr", "scripta")
HIDDEN_SEED = 20260115


def examples():
    paths = [*EXAMPLES.glob("class/*/*.*"), *EXAMPLES.glob("solutions/*.*")]
    return sorted(path.relative_to(EXAMPLES).as_posix() for path in paths)


def graded(example):
    """The grade out of 20 on the default cases, and the points once there are hidden ones too."""
    problem = "scripta" if "scripta" in example else "lcr"
    report = grade(Assignment(problem, points=20), EXAMPLES / example)
    found = {
        "points": report.points,
        "passed": report.passed,
        "rules": {rule.name: round(rule.points, 4) for rule in report.rules},
        "failed cases": {r.name: str(r.verdict) for r in report.results if not r.passed},
        "deductions": {each.name: round(each.points, 4) for each in report.deductions},
        "mistakes": [mistake.name for mistake in report.diagnosis],
        "counterexample": report.counterexample and _shown(report.counterexample),
    }
    if example.startswith("class/"):
        hidden = Assignment(problem, points=20, hidden_seed=HIDDEN_SEED)
        found["points with hidden cases"] = grade(hidden, EXAMPLES / example, diagnose=False).points
    return found


def _shown(example):
    names = ("input", "expected", "actual", "verdict", "explanation")
    return {name: str(getattr(example, name)).replace("\r\n", "\n") for name in names}


def case_digests(problem):
    """For the visible cases and for the hidden ones, a digest of each rule's."""
    rules = {"visible": {}, "hidden": {}}
    for case in cases(Assignment(problem, hidden_seed=HIDDEN_SEED)):
        facts = [case.name, round(case.points, 6), case.input, case.expected]
        rules["hidden" if case.hidden else "visible"].setdefault(case.rule, []).append(facts)
    return {
        kind: {rule: _digest(facts) for rule, facts in each.items()} for kind, each in rules.items()
    }


def _digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def _with_a_line_for_each_field(entries):
    def entry(name, fields):
        lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in fields.items())
        return f"{json.dumps(name)}: {{\n" + ",\n".join(lines) + "\n}"

    return "{\n" + ",\n".join(entry(*each) for each in entries.items()) + "\n}\n"


if __name__ == "__main__":
    entries = {example: graded(example) for example in examples()}
    entries |= {f"cases of {problem}": case_digests(problem) for problem in PROBLEMS}
    FILE.write_bytes(_with_a_line_for_each_field(entries).encode())
