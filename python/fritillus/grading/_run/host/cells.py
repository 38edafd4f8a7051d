"""Runs a notebook's cells in order, going on past those that fail."""

from __future__ import annotations
import __future__

import ast
import builtins
import os
import sys
from types import CodeType, ModuleType

from .hosting import CELL_MARK, new_module, show
from .kernel import keep_value

_READERS = frozenset({"input", "stdin", "fileinput", "open"})


def split_cells(source: str) -> list[str]:
    """The cells, each padded so that its line numbers are those of the whole file."""
    cells, lines_before = [], 0
    for cell in source.split(CELL_MARK):
        cells.append("\n" * lines_before + cell)
        lines_before += cell.count("\n") + 1
    return cells


def run_notebook(source: str, path: str, *, shows_values: bool) -> None:
    """Run every cell. What scratch cells print is not part of the answer."""
    namespace = new_module("__main__", path)
    sys.path.append("")  # For modules that a cell writes.
    inputs = _InputTrail(namespace)
    trees = [ast.parse(cell, path) for cell in split_cells(source)]
    for last in (tree.body[-1] for tree in trees if tree.body):
        if isinstance(last, ast.Expr):
            last.value = ast.Call(ast.Name("_show_value", ast.Load()), [last.value], [])
            ast.fix_missing_locations(last)
    # In the namespace, it would count as a variable that the cells share.
    vars(builtins)["_show_value"] = lambda value: keep_value(value, is_shown=shows_values)
    used = {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}
    # Each cell's stretch of output, and how likely that is to be the answer.
    printed: list[tuple[int, int, int]] = []
    any_failed = False
    for tree in trees:
        read_before, start = _offset(0), _offset(1)
        code, failed, exit_request = compile(tree, path, "exec", dont_inherit=True), False, None
        try:
            _run_cell(tree, code, namespace, used)
        except SystemExit as request:
            exit_request = request
        except Exception as error:
            show(error)
            failed = any_failed = True
        has_read = _offset(0) > read_before
        if has_read and not read_before:
            printed.clear()  # No answer can come before the question.
        uses_input = inputs.reaches(code, has_read=has_read)
        if _offset(1) > start:
            # The loop that reads and answers may well end by reading past the end.
            sound = has_read or not failed
            printed.append((start, _offset(1), 2 * uses_input + sound))
        if exit_request and uses_input:
            _keep_likeliest(printed)
            raise exit_request
    _keep_likeliest(printed)
    if any_failed and _offset(1) == 0:
        sys.exit(1)


def _run_cell(
    tree: ast.Module, code: CodeType, namespace: dict[str, object], used: set[str]
) -> None:
    """Notebooks open with imports out of habit, which may be slow here, or not installed."""
    flags = code.co_flags & __future__.annotations.compiler_flag
    for statement in tree.body:
        if _is_idle_import(statement, used):
            continue
        module = ast.Module([statement], type_ignores=[])
        try:
            exec(compile(module, code.co_filename, "exec", flags, dont_inherit=True), namespace)
        except ModuleNotFoundError as error:
            if not isinstance(statement, (ast.Import, ast.ImportFrom)):
                raise
            show(error)


def _is_idle_import(statement: ast.stmt, used: set[str]) -> bool:
    if isinstance(statement, ast.Import):  # A plain `import game` may be there to run it.
        return all(alias.asname and alias.asname not in used for alias in statement.names)
    if isinstance(statement, ast.ImportFrom):
        return not {alias.asname or alias.name for alias in statement.names} & {"*", *used}
    return False


class _InputTrail:
    """Follows the input from cell to cell by the names that they use, erring towards too many."""

    def __init__(self, namespace: dict[str, object]) -> None:
        self._namespace = namespace
        self._touched = set(_READERS)
        self._definitions: dict[str, set[str]] = {}

    def reaches(self, cell: CodeType, *, has_read: bool) -> bool:
        """Whether what a cell that has just run printed could depend on the input."""
        for inner in cell.co_consts:
            if isinstance(inner, CodeType) and inner.co_name.isidentifier():
                self._definitions[inner.co_name] = _names(inner)
        names, unseen = set(), _names(cell)
        while unseen:
            names |= unseen
            unseen = {used for name in unseen for used in self._definitions.get(name, ())} - names
        if not (has_read or names & self._touched):
            return False
        variables = (names & self._namespace.keys()) - self._definitions.keys()
        self._touched |= {n for n in variables if not isinstance(self._namespace[n], ModuleType)}
        return True


def _names(code: CodeType) -> set[str]:
    inner = (_names(value) for value in code.co_consts if isinstance(value, CodeType))
    return set(code.co_names).union(*inner)


def _offset(stream: int) -> int:
    sys.stdout.flush()
    try:
        return os.lseek(stream, 0, os.SEEK_CUR)
    except OSError:  # `open(0).read()` closes standard input once it has read it all.
        return sys.maxsize


def _keep_likeliest(printed: list[tuple[int, int, int]]) -> None:
    """Rewrite standard output, which is a file that the grader reads later."""
    best = max((likelihood for _, _, likelihood in printed), default=0)
    size = _offset(1)
    os.lseek(1, 0, os.SEEK_SET)
    whole = os.read(1, size)
    os.ftruncate(1, 0)
    os.lseek(1, 0, os.SEEK_SET)
    os.write(1, b"".join(whole[start:end] for start, end, rank in printed if rank == best))
