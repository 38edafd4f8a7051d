"""What a teacher sets: the settings, their file, and the cases that follow from them."""

from .named_cases import cases, own_cases
from .settings import Assignment, AssignmentLike, as_assignment

__all__ = ["Assignment", "AssignmentLike", "as_assignment", "cases", "own_cases"]
