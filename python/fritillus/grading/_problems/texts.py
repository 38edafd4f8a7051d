"""The texts that an assignment is handed out with. A problem's own templates come first."""

from __future__ import annotations

import functools
import json
from pathlib import Path
from typing import Any

import jinja2

from .._core.problem import Problem
from .._core.wording import amount

STARTERS = "starter"
STARTER_NAMES = ("solution.py", "Solution.java", "solution.cpp")
_SHARED = Path(__file__).with_name("templates")


def render(problem: Problem, name: str, /, **facts: Any) -> str:
    """The file of that name, from its template."""
    template = templates(problem.templates).get_template(f"{name}.jinja")
    return template.render(facts, problem=problem)


def starters(problem: Problem, assignment: object) -> dict[str, str]:
    """The starter files, by name."""
    return {name: render(problem, name, assignment=assignment) for name in STARTER_NAMES}


@functools.cache
def templates(folder: Path | None) -> jinja2.Environment:
    """The templates in a folder, over those that all problems share."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*filter(None, [folder]), _SHARED]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["amount"] = amount
    environment.filters["toml"] = lambda text: json.dumps(text, ensure_ascii=False)
    return environment
