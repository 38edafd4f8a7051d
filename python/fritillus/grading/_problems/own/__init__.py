"""A problem that a teacher writes as one Python file."""
