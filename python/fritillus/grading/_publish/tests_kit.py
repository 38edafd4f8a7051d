"""The kit of an assignment that is only the teacher's tests. Students run the visible ones."""

from __future__ import annotations

import ast
import re
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

from fritillus import RuleError
from fritillus._decoding import file_text, source_text

from .._assignment import Assignment
from .._assignment.settings import FILE_NAME, FORMAT_VERSION
from .._intake.files import folder_files
from .._problems.texts import STARTERS, render
from .._teacher_tests import run_tests
from .init import HANDOUT

CHECKER = "check.py"
_TESTS = "tests"
_OWN_DEFINITION = re.compile(r"^(def (?!test)|class (?!Test))|= lambda", re.MULTILINE)


def tests_kit(assignment: Assignment, refuse_a_solution: Callable[[Path], None]) -> dict[str, str]:
    """Each file by its name. `refuse_a_solution` raises if a file would give the solution away."""
    tests = run_tests(assignment, None).cases
    hidden = {test.name.partition("[")[0].rpartition("::")[2] for test in tests if test.hidden}
    shown = [
        test for test in tests if test.name.partition("[")[0].rpartition("::")[2] not in hidden
    ]
    if not shown:
        raise RuleError("every test is hidden, so a kit has nothing to check")
    paths = [Path(path) for path in assignment.tests or ()]
    files = {f"{_TESTS}/{name}": text for name, text in _test_files(paths, hidden).items()}
    home = assignment._path.parent if assignment._path else None
    if home and (home / STARTERS).is_dir():
        files |= {str(each.name): file_text(each.read()) for each in folder_files(home / STARTERS)}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            if name.startswith(f"{_TESTS}/") and not _OWN_DEFINITION.search(text):
                continue
            (copy := Path(folder, Path(name).name)).write_text(text, "utf-8")
            refuse_a_solution(copy)
    facts = {"assignment": assignment, "version": FORMAT_VERSION, "tests": shown}
    facts |= {"files": [path.name for path in paths], "has_hidden_tests": bool(hidden)}
    files[f"{_TESTS}/{FILE_NAME}"] = render(assignment._problem, "tests_kit/settings.toml", **facts)
    files[CHECKER] = render(assignment._problem, "tests_kit/check.py", **facts)
    files[HANDOUT] = render(assignment._problem, "tests_kit/handout.md", **facts)
    if home and (home / HANDOUT).is_file():
        files[HANDOUT] = file_text((home / HANDOUT).read_bytes())
    return files


def _test_files(paths: list[Path], hidden: Collection[str]) -> dict[str, str]:
    """The visible tests, with just the code and the files beside them that they need."""
    beside = {file.name: file for path in paths for file in path.parent.iterdir() if file.is_file()}
    texts = {path.name: _visible_code(path, hidden, ()) for path in paths}
    if conftest := beside.get("conftest.py"):
        texts[conftest.name] = _visible_code(conftest, hidden, texts.values())
    for name in (unread := list(texts)):
        for other, file in beside.items():
            module = rf"^\s*(from|import) .*\b{re.escape(file.stem)}\b"
            is_imported = file.suffix == ".py" and re.search(module, texts[name], re.MULTILINE)
            if other not in (*texts, FILE_NAME) and (is_imported or other in texts[name]):
                users = [code for user, code in texts.items() if user.endswith(".py")]
                is_code = file.suffix == ".py"
                texts[other] = (
                    _visible_code(file, hidden, users) if is_code else file_text(file.read_bytes())
                )
                unread.append(other)
    return texts


def _visible_code(path: Path, hidden: Collection[str], users: Iterable[str]) -> str:
    """A module less its comments, its hidden tests, its seeds and whatever nothing else uses.

    `users` is the code of other modules that may use it.
    """
    tree = ast.parse(source_text(path.read_bytes()))
    for scope in [node for node in ast.walk(tree) if isinstance(node, ast.Module | ast.ClassDef)]:
        kept = [node for node in scope.body if getattr(node, "name", "") not in hidden]
        scope.body = kept or [ast.Pass()]
    statements = tree.body[bool(ast.get_docstring(tree)) :]
    needed = [node for node in statements if _is_found_by_pytest(node)]
    words = {name for user in users for name in _names_used(ast.parse(user))}
    while True:
        words.update(name for node in needed for name in _names_used(node))
        more = [node for node in statements if node not in needed and _names_set(node) & words]
        if not more:
            break
        needed += more
    for node in needed:
        is_seed = any("seed" in name.lower() for name in _names_set(node))
        if is_seed and isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant):
            node.value = ast.Constant(0)
    tree.body = [node for node in statements if node in needed]
    return ast.unparse(tree) + "\n"


def _is_found_by_pytest(node: ast.stmt) -> bool:
    is_future = isinstance(node, ast.ImportFrom) and node.module in ("__future__",)
    is_star = isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
    is_automatic = any("autouse" in ast.unparse(d) for d in getattr(node, "decorator_list", ()))
    names = (
        _names_set(node) if not isinstance(node, ast.Assign) else _names_set(node) & {"pytestmark"}
    )
    is_named = any(re.match(r"test|Test|pytest[_m]", name) for name in names)
    return is_future or is_star or is_automatic or is_named


def _names_used(node: ast.AST) -> Iterator[str]:
    """Parameters count, since they name fixtures."""
    for inner in ast.walk(node):
        yield from (getattr(inner, field, None) or "" for field in ("id", "attr", "arg"))
        if isinstance(inner, ast.alias):
            yield inner.name
        elif isinstance(inner, ast.Call) and ast.unparse(inner.func).endswith("usefixtures"):
            yield from re.findall(r"\w+", ast.unparse(inner))


def _names_set(node: ast.stmt) -> set[str]:
    """The names that a statement defines, or whose values it may change."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {node.name}
    names = set()
    for inner in ast.walk(node):
        if isinstance(inner, ast.alias):
            names.add((inner.asname or inner.name).partition(".")[0])
        elif isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store):
            names.add(inner.id)
    # As in `table[key] = value` or `table.append(value)`.
    changed = re.match(r"(\w+)[.\[]", ast.unparse(node))
    return names | ({changed[1]} if changed else set())
