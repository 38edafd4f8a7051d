"""Finds programs that are the same apart from comments, spacing, names and the starter's code."""

from __future__ import annotations

import functools
import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping
from importlib import resources
from pathlib import PurePosixPath

from .._assignment import Assignment
from .._problems.texts import starters
from .._run.code import Sources
from .statements import Statement, program_statements, statements

# With fewer tokens of their own, two programs can be alike by chance.
_FEWEST_TOKENS = 50


def likeness(sources: Sources, assignment: Assignment) -> str:
    """A digest that only look-alikes share, or nothing if the student wrote too little."""
    if _is_little(own := _own_statements(sources, assignment)):
        return ""
    return hashlib.sha256(json.dumps(sorted(filter(None, own))).encode()).hexdigest()[:32]


def is_stub(sources: Sources, assignment: Assignment) -> bool:
    """Whether the program has no more than a few lines besides those of `init`'s starters."""
    own = _own_statements(sources, assignment)
    return bool(own) and _is_little(own)


def look_alikes(likenesses: Mapping[str, str]) -> tuple[tuple[str, ...], ...]:
    """The students who share a likeness, followed by the shipped example that has it, if any."""
    groups = defaultdict(list)
    for student, digest in likenesses.items():
        if digest:
            groups[digest].append(student)
    for digest in groups.keys() & _shipped().keys():
        groups[digest].append(f"Fritillus's {_shipped()[digest]}")
    return tuple(tuple(group) for group in groups.values() if len(group) > 1)


def _own_statements(sources: Sources, assignment: Assignment) -> list[list[Statement]]:
    starter = _starter(*starters(assignment._problem, assignment).items())
    return [[each for each in file if each not in starter] for file in program_statements(sources)]


def _is_little(files: list[list[Statement]]) -> bool:
    return sum(len(statement) for file in files for statement in file) < _FEWEST_TOKENS


@functools.cache
def _starter(*files: tuple[str, str]) -> frozenset[Statement]:
    return frozenset(
        statement
        for name, text in files
        for statement in statements(text, PurePosixPath(name).suffix)
    )


@functools.cache
def _shipped() -> dict[str, str]:
    """The examples' likenesses, which give no code away. `tests/grading/shipped.py` writes them."""
    examples = json.loads(resources.files(__package__).joinpath("shipped.json").read_bytes())
    return {digest: name for name, digest in examples.items()}
