"""Imports run one way, in both languages. pyproject.toml has Python's contracts."""

import graphlib
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SCRIPTA_LAYERS = "training analysis matches strategy eval playout moves position".split()  # noqa: SIM905
USE = re.compile(r"^(?:pub )?use ((?:\w+::)+)\{?([^;}]*)\}?;", re.MULTILINE)


def test_python_imports_keep_their_contracts():
    script = "import sys, importlinter.cli as c; sys.exit(c.lint_imports(no_cache=True))"
    done = subprocess.run([sys.executable, "-Xutf8", "-c", script], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()
    assert b"5 kept" in done.stdout


def rust_imports(source):
    """Pairs of a module and what it uses, as paths from the crate, with re-exports followed."""
    uses, exports = [], {}
    for file in source.rglob("*.rs"):
        module = tuple(p for p in file.relative_to(source).with_suffix("").parts if p != "mod")
        for use in USE.finditer(file.read_text(encoding="utf-8")):
            first, *path = use[1].rstrip(":").split("::")
            start = {"crate": (), "super": module[:-1]}.get(first, (*module, first))
            for name in re.findall(r"\w+", use[2]):
                uses.append((module, (*start, *path, name)))
                if use[0].startswith("pub"):
                    exports[(*module, name)] = (*start, *path, name)
    return [(module, exports.get(path, path)) for module, path in uses]


def among_siblings(imports):
    """For each module, the modules of the same folder that it or its children use."""
    graph = defaultdict(set)
    for module, path in imports:
        for depth, (one, other) in enumerate(zip(module, path, strict=False), 1):
            if one != other:
                graph[module[:depth]].add(path[:depth])
                break
    return graph


def test_rust_modules_have_no_cycle():
    graph = among_siblings(rust_imports(ROOT / "src"))
    assert ("scripta", "position") in graph["scripta", "moves"]
    graphlib.TopologicalSorter(graph).prepare()


def test_a_cycle_through_a_re_export_is_noticed(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/mod.rs").write_text("pub use error::Fault;\n")
    (tmp_path / "game/error.rs").write_text("use super::rules::{A, B};\n")
    (tmp_path / "game/rules.rs").write_text("use crate::game::Fault;\n")
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(among_siblings(rust_imports(tmp_path))).prepare()


def test_each_layer_of_scripta_uses_only_those_below():
    graph = among_siblings(rust_imports(ROOT / "src"))
    for rank, layer in enumerate(SCRIPTA_LAYERS):
        above = {("scripta", name) for name in SCRIPTA_LAYERS[:rank]}
        assert not graph["scripta", layer] & above, layer
