"""What holds for the package as a whole."""

import inspect
import subprocess
import sys

import pytest

import fritillus
from fritillus import lcr, scripta


def test_solving_loads_nothing_but_the_package():
    script = """
import sys
before = set(sys.modules)
import fritillus
fritillus.lcr.solve("3 LCR")
fritillus.scripta.solve("0,0,1,2,3")
print(*{name.partition(".")[0] for name in set(sys.modules) - before})
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"fritillus"]


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="backgammon"):
        _ = fritillus.backgammon


@pytest.mark.parametrize("module", [lcr, scripta])
def test_every_public_name_has_a_docstring(module):
    for name in module.__all__:
        value = getattr(module, name)
        assert inspect.getdoc(value), name
        members = vars(value) if inspect.isclass(value) else {}
        for member in (member for member in members if not member.startswith("_")):
            assert inspect.getdoc(members[member]), f"{name}.{member}"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lcr.Game(3, rules=scripta.Rules()), "lcr.Rules, not fritillus.scripta.Rules"),
        (lambda: scripta.Game(rules=lcr.Rules()), "scripta.Rules, not fritillus.lcr.Rules"),
    ],
)
def test_the_other_games_rules_are_named_in_full(call, message):
    with pytest.raises(TypeError, match=message):
        call()
