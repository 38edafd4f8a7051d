"""A problem package in the legacy Kattis format, which DOMjudge takes too."""

from __future__ import annotations

import inspect
import json
import math
import re
import uuid
from dataclasses import replace
from pathlib import Path
from typing import Any

from fritillus import RuleError

from .._assignment import Assignment, cases
from .._core import advice, answers
from .._core.inference import shows
from .._core.model import Case
from .._output.stamps import replace_folder
from .._problems.texts import render
from .latex import escaped, latex

_SETTINGS = "problem.yaml"
_OWN_IMPORT = re.compile(r"^from (?:\.|__future__ ).*\n", re.MULTILINE)


def write_package(assignment: Assignment, folder: Path) -> None:
    """Write the package, over any earlier one."""
    if not cases(assignment):
        raise RuleError("this assignment has no cases, so there is no package to make")
    name = folder.resolve().name
    if not re.fullmatch(r"[a-z0-9]+", name):
        raise RuleError(
            f"a package's folder must be named with a to z and 0 to 9 alone, not {name}"
        )
    replace_folder(
        folder, {**_programs_and_texts(assignment, name), **_data(assignment)}, _SETTINGS
    )


def _programs_and_texts(assignment: Assignment, name: str) -> dict[str, str]:
    problem = assignment._problem
    title = " ".join(assignment.title.split())
    facts = {
        "assignment": assignment,
        "title": title,
        "latex_title": escaped(title),
        "uuid": uuid.uuid5(
            uuid.NAMESPACE_OID, json.dumps(["fritillus", assignment.problem, name, title])
        ),
        "ceil": math.ceil,
        "task": latex(render(problem, "statement.md", assignment=assignment)),
        "forgiven": [kind for kind, percent in assignment.deductions.items() if not percent],
        "reader": _joined(answers, inspect.getmodule(problem.format), advice),
    }

    def text(template: str, mistake: str = "") -> str:
        return render(problem, template, mistake=mistake, **facts)

    files = {
        _SETTINGS: text(_SETTINGS),
        "domjudge-problem.ini": f"timelimit='{assignment.time_limit:g}'\n",
        "problem_statement/problem.en.tex": text("problem.en.tex"),
        "input_validators/validate.py": text("validate.py"),
        "submissions/accepted/solution.py": text("reference.py"),
    }
    if not assignment.exact:
        files["output_validators/reader/reader.py"] = text("reader.py")
    items = [item for case in cases(assignment) for item in problem.format.items(case.input)]
    for mistake in problem.reference_mistakes:
        # A teacher may have left out the rules that a wrong solution breaks.
        if any(shows(problem, item, {mistake: problem.variants[mistake][0]}) for item in items):
            path = f"submissions/wrong_answer/{mistake.replace('-', '_')}.py"
            files[path] = text("reference.py", mistake)
    return files


def _data(assignment: Assignment) -> dict[str, str]:
    """The sample, and as secret data every other case, each input once."""
    sample = _sample(assignment)
    others = {case.input: case for case in cases(assignment) if case.input != sample.input}
    stems = {"data/sample/1": sample}
    for number, case in enumerate(others.values() or [sample], 1):
        stems[f"data/secret/{number:03}-{re.sub(r'[^A-Za-z0-9-]', '_', case.name)}"] = case
    return {
        f"{stem}.{suffix}": text
        for stem, case in stems.items()
        for suffix, text in (("in", case.input), ("ans", case.expected))
    }


def _sample(assignment: Assignment) -> Case:
    """A statement shows the sample even if it earns no points."""
    return cases(replace(assignment, weights={}, extra_cases=()))[0]


def _joined(*modules: Any) -> str:
    """Judges take a validator only as one file."""
    texts = map(inspect.getsource, dict.fromkeys(modules))
    return "\n\n".join(_OWN_IMPORT.sub("", text) for text in texts)
