"""What the grader knows about each of the two problems."""

from __future__ import annotations

from typing import Any

from .base import Problem
from .lcr import Lcr
from .scripta import Scripta

__all__ = ["PROBLEMS", "Problem"]

PROBLEMS: dict[str, type[Problem[Any, Any]]] = {"lcr": Lcr, "scripta": Scripta}
