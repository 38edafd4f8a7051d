"""The files that `fritillus init` writes."""

from __future__ import annotations

import contextlib
import errno
import os
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from fritillus import RuleError

from .._assignment import Assignment, cases
from .._assignment.settings import FILE_NAME, FORMAT_VERSION
from .._output.folder import OutputFolder
from .._output.stamps import stamped
from .._problems.own.faults import faults
from .._problems.own.problem import OwnProblem
from .._problems.texts import STARTER_NAMES, STARTERS, render, starters, templates

HANDOUT = "handout.md"


def write_new(texts: Mapping[str, str], folder: Path) -> list[Path]:
    """Write every file, or none if any of them is there already."""
    for path in map(folder.joinpath, texts):
        if path.exists():
            raise FileExistsError(errno.EEXIST, "already exists, so nothing was written", str(path))
    return list(OutputFolder(folder).write(texts).values())


def assignment_texts(assignment: Assignment, folder: Path) -> dict[str, str]:
    """The settings, with a new hidden seed, a test file, the handout and the starters.

    A teacher's problem file is checked first. It stays where it is, so that there is only one.
    """
    if assignment.hidden_seed is None:
        assignment = replace(assignment, hidden_seed=secrets.randbits(63))  # TOML's largest.
    problem, name, named = assignment._problem, assignment._problem_name, str(assignment.problem)
    fixture = f"{name}_case"
    if isinstance(problem, OwnProblem):
        visible = [case for case in cases(assignment) if not case.hidden]
        if found := faults(problem, visible, assignment.seed):
            raise RuleError(". ".join(found))
        fixture = "problem_case"
        with contextlib.suppress(ValueError):  # On Windows it may be on another drive.
            named = Path(os.path.relpath(problem.path, folder.resolve())).as_posix()
    texts = {
        FILE_NAME: render(
            problem, FILE_NAME, assignment=assignment, version=FORMAT_VERSION, named=named
        ),
        f"test_{name}.py": render(problem, "test.py", name=name, fixture=fixture),
        HANDOUT: handout(assignment),
        **{f"{STARTERS}/{name}": text for name, text in starters(problem, assignment).items()},
    }
    return stamped(texts, FILE_NAME)


def problem_texts() -> dict[str, str]:
    """A problem file to start from."""
    return {"problem.py": templates(None).get_template("problem.py.jinja").render()}


def handout(assignment: Assignment, starter_names: Sequence[str] = STARTER_NAMES) -> str:
    """The problem, its points and how to check a solution. It says nothing of a hidden case."""
    named = cases(assignment)
    rules = {case.rule: case for case in named if not case.hidden}
    unseen = {case.rule: case.points for case in named if case.rule not in rules}
    return render(
        assignment._problem,
        HANDOUT,
        assignment=assignment,
        sample=next(case for case in named if not case.hidden),
        rules=list(rules.values()),
        has_hidden_cases=any(case.hidden for case in named),
        hidden_points=sum(unseen.values()),
        starters=sorted(starter_names, key=lambda name: (name != STARTER_NAMES[0], name)),
    )
