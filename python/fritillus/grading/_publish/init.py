"""The files that `fritillus init` writes."""

from __future__ import annotations

import errno
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from .._assignment import Assignment, cases
from .._assignment.settings import FILE_NAME, FORMAT_VERSION
from .._output.folder import OutputFolder
from .._output.stamps import stamped
from .._problems.texts import STARTER_NAMES, STARTERS, render, starters

HANDOUT = "handout.md"


def write_new(texts: Mapping[str, str], folder: Path) -> list[Path]:
    """Write every file, or none if any of them is there already."""
    for path in map(folder.joinpath, texts):
        if path.exists():
            raise FileExistsError(errno.EEXIST, "already exists, so nothing was written", str(path))
    return list(OutputFolder(folder).write(texts).values())


def assignment_texts(assignment: Assignment) -> dict[str, str]:
    """The settings, with a new hidden seed, a test file, the handout and the starters."""
    if assignment.hidden_seed is None:
        assignment = replace(assignment, hidden_seed=secrets.randbits(63))  # TOML's largest.
    problem = assignment._problem
    texts = {
        FILE_NAME: render(problem, FILE_NAME, assignment=assignment, version=FORMAT_VERSION),
        f"test_{assignment.problem}.py": render(problem, "test.py", assignment=assignment),
        HANDOUT: handout(assignment),
        **{f"{STARTERS}/{name}": text for name, text in starters(problem, assignment).items()},
    }
    return stamped(texts, FILE_NAME)


def handout(assignment: Assignment, starter_names: Sequence[str] = STARTER_NAMES) -> str:
    """The problem, its points and how to check a solution. It says nothing of a hidden case."""
    named = cases(assignment)
    rules = {case.rule: case for case in named if not case.hidden}
    unseen = {case.rule: case.points for case in named if case.rule not in rules}
    return render(
        assignment._problem,
        HANDOUT,
        assignment=assignment,
        sample=named[0],
        rules=list(rules.values()),
        has_hidden_cases=any(case.hidden for case in named),
        hidden_points=sum(unseen.values()),
        starters=sorted(starter_names, key=lambda name: (name != STARTER_NAMES[0], name)),
    )
