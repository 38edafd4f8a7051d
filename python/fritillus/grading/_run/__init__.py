"""Builds a program and runs it under limits. It knows no assignment, problem or download."""
