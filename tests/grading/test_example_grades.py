"""No grade, diagnosis or case changes unnoticed."""

import json
from pathlib import Path

import pytest

from tests.grading.example_grades import FILE, PROBLEMS, case_digests, examples, graded
from tests.grading.programs import need

RECORDED = json.loads(FILE.read_bytes())
COMPILERS = {".c": "gcc", ".cpp": "g++", ".java": "javac", ".rs": "rustc"}


@pytest.mark.parametrize("example", examples())
def test_an_example_gets_its_recorded_grade(example):
    if compiler := COMPILERS.get(Path(example).suffix):
        need(compiler)
    assert graded(example) == RECORDED[example]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_seed_gives_its_recorded_cases(problem):
    assert case_digests(problem) == RECORDED[f"cases of {problem}"]
