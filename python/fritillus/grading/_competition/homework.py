"""The files of an assignment in which students write a strategy."""

from __future__ import annotations

import secrets
from pathlib import Path

from .._assignment import Assignment
from .._assignment.settings import FILE_NAME, FORMAT_VERSION
from .._problems.texts import templates
from .._run.host.playing import ALLOWED

# The opponent, the percentage to win, and the share of the points.
_GOALS = (("random", 90, 0.2), ("hitter", 50, 0.3), ("baseline", 45, 0.3))


def strategy_texts(assignment: Assignment) -> dict[str, str]:
    """Each file by its name. The tests share out the assignment's points."""
    own = templates(Path(__file__).with_name("templates"))
    facts = {
        "assignment": assignment,
        "version": FORMAT_VERSION,
        "seed": assignment.seed or secrets.randbits(63),
        "goals": _GOALS,
        "allowed": ", ".join(f"`{name}`" for name in ALLOWED),
    }
    names = (FILE_NAME, "test_strategy.py", "handout.md", "starter/strategy.py")
    return {
        name: own.get_template(f"{name.removeprefix('starter/')}.jinja").render(facts)
        for name in names
    }
