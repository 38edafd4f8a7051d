"""A teacher's problem file as a program for a judge, which has no Fritillus."""

from __future__ import annotations

import ast
import sys

_IN_PLACE_OF_THE_IMPORT = """
class Problem:
    def __init__(self, title, solve, **others):
        global SOLVERS
        SOLVERS = {"": solve}

    def rule(self, draw=None, weight=1):
        return draw or (lambda draw: draw)

    def mistake(self, solve):
        SOLVERS[solve.__name__.strip("_").replace("_", "-")] = solve
        return solve
"""
_MAIN = "\n\nprint(SOLVERS[{mistake!r}](__import__('sys').stdin.read()).removesuffix('\\n'))\n"


def standalone(code: str, mistake: str) -> str:
    """A program that runs the solver or a mistake. Empty if the file needs other modules."""
    tree = ast.parse(code)
    for place, node in enumerate(tree.body):
        if ast.unparse(node) == "from fritillus.grading import Problem":
            tree.body[place] = ast.parse(_IN_PLACE_OF_THE_IMPORT).body[0]
    tree.body = [node for node in tree.body if "__main__" not in ast.unparse(node).split("\n")[0]]
    for inner in ast.walk(tree):
        names = [alias.name for alias in inner.names] if isinstance(inner, ast.Import) else []
        names += [inner.module or ""] if isinstance(inner, ast.ImportFrom) else []
        if not {name.partition(".")[0] for name in names} <= sys.stdlib_module_names:
            return ""
    return f"#!/usr/bin/env python3\n{ast.unparse(tree)}{_MAIN.format(mistake=mistake)}"
