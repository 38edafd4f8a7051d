"""Look-alikes: the same program apart from comments, spacing, names and the starter's code."""

import ast
import json
import re

import pytest

from tests.grading import shipped
from tests.grading.internals.classes import LIKENESSES_FILE
from tests.grading.internals.classes import likeness as likeness_of
from tests.grading.programs import EXAMPLES, RIGHT, SOLUTIONS, patched, starters

STARTER = starters("lcr")["solution.py"]
# Two right answers to the starter's exercise, with the same plan.
ONE = """
    chips, seat, at = [3] * players, 0, 0
    while sum(c > 0 for c in chips) > 1 and at + min(chips[seat], 3) <= len(rolls):
        count = min(chips[seat], 3)
        for face in rolls[at : at + count]:
            chips[seat] -= face != "."
            if face in "LR":
                chips[(seat + (1 if face == "L" else -1)) % players] += 1
        at += count
        seat = (seat + 1) % players
        while not chips[seat]:
            seat = (seat + 1) % players
    mark = "(W)" if sum(c > 0 for c in chips) == 1 else "(*)"
    lines = [f"Player {n + 1}:{c}{mark * (n == seat)}" for n, c in enumerate(chips)]
    return [*lines, f"Center:{3 * players - sum(chips)}"]
"""
OTHER = """
    held = [3] * players
    turn = 0
    while held.count(0) < players - 1 and len(rolls) >= min(held[turn], 3):
        dice, rolls = rolls[: min(held[turn], 3)], rolls[min(held[turn], 3) :]
        held[turn] -= len(dice) - dice.count(".")
        held[(turn + 1) % players] += dice.count("L")
        held[turn - 1] += dice.count("R")
        turn = (turn + 1) % players
        while held[turn] == 0:
            turn = (turn + 1) % players
    lines = [f"Player {n + 1}:{held[n]}" for n in range(players)]
    lines[turn] += "(W)" if held.count(0) == players - 1 else "(*)"
    return lines + [f"Center:{3 * players - sum(held)}"]
"""


def from_starter(body):
    return patched(STARTER, ("    return []\n", body))


def disguised_python(source):
    tree = ast.parse(source)
    stored = {
        n.id
        for n in ast.walk(tree)
        if isinstance(getattr(n, "ctx", None), ast.Store) and hasattr(n, "id")
    }
    for node in ast.walk(tree):
        for field in ("id", "arg"):
            if getattr(node, field, None) in stored and not isinstance(node, ast.keyword):
                setattr(node, field, f"my_{getattr(node, field)}")
    return '"""All my own."""\n' + ast.unparse(tree).replace("\n", "  # so\r\n\n").replace(
        "    ", "\t"
    )


@pytest.fixture
def likeness(write):
    return lambda source, name="a.py", problem="lcr": likeness_of(write(name, source), problem)


def test_the_digests_of_the_examples_are_current():
    stored = json.loads(LIKENESSES_FILE.read_bytes())
    assert stored == shipped.likenesses(), "run python -m tests.grading.shipped"
    assert {f"examples/solutions/{path.name}" for path in SOLUTIONS.glob("*.*")} <= set(stored)
    assert len(set(stored.values())) == len(stored)


@pytest.mark.parametrize("name", ["Lcr.java", "lcr.c", "scripta.cpp", "scripta.rs"])
def test_a_disguised_copy_of_a_compiled_example_is_recognised(likeness, name):
    source = re.sub(r"//.*|/\*(?s:.*?)\*/", "", (SOLUTIONS / name).read_text())
    source = re.sub(r"\b(players|chips|dice|board|line)\b", r"my_\1", source)
    source = re.sub(r" ([-+=]) (?=\w)", r"\1", source).replace(") {\n", ")\n{ /* mine */\n")
    problem = "scripta" if "scripta" in name else "lcr"
    found = likeness(source, f"work.{name.partition('.')[2]}", problem)
    assert found == json.loads(LIKENESSES_FILE.read_bytes())[f"examples/solutions/{name}"]


def test_a_copy_in_javascript_may_have_other_quotes_and_names(likeness):
    source = "".join(f"let v{n} = read('game ' + {n}).split(' ');\n" for n in range(9))
    disguised = source.replace("'", '"').replace("let v", "let row")
    assert likeness(source, "a.js") == likeness(disguised, "b.mjs") != ""


def test_a_copy_is_found_in_a_notebook_and_in_a_helper_file(likeness, write):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "source": RIGHT["lcr"]}
    notebook = json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]})
    write("work/game.py", RIGHT["lcr"])
    folder = write("work/main.py", "import game").parent
    assert (
        likeness(notebook, "a.ipynb") == likeness_of(folder, "lcr") == likeness(RIGHT["lcr"]) != ""
    )


def test_the_starters_code_does_not_count(likeness):
    for name, text in starters("lcr").items():
        assert likeness(text, name) == ""
    assert likeness(from_starter("    return ['Center:0']\n")) == ""
    assert likeness(from_starter(ONE)) == likeness(f"def play(a, b):{ONE}") != ""


def test_copies_are_listed_for_the_teacher_alone_and_independent_solutions_are_not(term):
    entries = {
        "one.py": from_starter(ONE),
        "two.py": disguised_python(from_starter(ONE)),
        "other.py": from_starter(OTHER),
        "borrowed.py": disguised_python((EXAMPLES / "class/lcr/correct.py").read_text()),
    }
    reports = term.grade(entries)
    assert [report.passed for report in reports] == [True] * 4
    assert reports.similar == (
        ("borrowed", "Fritillus's examples/class/lcr/correct.py"),
        ("one", "two"),
    )
    mentions = [path.name for path, text in term.files().items() if b"alike" in text]
    assert mentions == ["index.html"]
