"""Which differences in an output count."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fritillus.grading import Assignment, Verdict
from fritillus.grading._compare import compare
from tests.contest.samples import LCR_OUTPUT

EXPECTED = {"lcr": LCR_OUTPUT, "scripta": "1,3,5,14\nnone\n"}


def judged(problem, actual, exact=False):
    return compare(Assignment(problem)._problem, EXPECTED[problem], actual, exact=exact)


@pytest.mark.parametrize(
    ("problem", "actual"),
    [
        ("lcr", LCR_OUTPUT.replace("\n", "\r\n")),
        ("lcr", LCR_OUTPUT.replace("\n", "  \n")),
        ("lcr", LCR_OUTPUT.replace("\n\n", "\n")),
        ("lcr", f"\n{LCR_OUTPUT}\n\n"),
        ("lcr", LCR_OUTPUT.rstrip()),
        ("lcr", "\N{BYTE ORDER MARK}" + LCR_OUTPUT),
        ("scripta", "1,3,5,14\nNONE\n"),
        ("scripta", "1, 3, 5,  14\nNone\n"),
        ("scripta", "1. 1,3,5,14\n2.  none\n"),
        ("scripta", "1.1,3,5,14\n2)none\n"),
        ("scripta", "#1 1,3,5,14\n#2: none\n"),
    ],
)
def test_harmless_differences_are_accepted_unless_exact(problem, actual):
    assert judged(problem, actual) == (Verdict.ACCEPTED, "")
    verdict, message = judged(problem, actual, exact=True)
    assert verdict == Verdict.PRESENTATION_ERROR
    assert message.startswith("On line ")


@pytest.mark.parametrize(
    ("problem", "actual"),
    [
        ("lcr", LCR_OUTPUT.replace(":", ": ")),
        ("lcr", LCR_OUTPUT.lower()),
        ("scripta", "[1, 3, 5, 14]\nnone\n"),
        ("scripta", "1,3,5,14,\nnone\n"),
        ("scripta", "1 3 5 14\nnone\n"),
    ],
)
def test_the_right_numbers_in_another_layout_are_a_presentation_error(problem, actual):
    assert judged(problem, actual)[0] == Verdict.PRESENTATION_ERROR


@pytest.mark.parametrize(
    ("problem", "actual"),
    [
        ("lcr", f"Enter the data: {LCR_OUTPUT}"),
        ("lcr", LCR_OUTPUT.replace("Game", "Next game?\nGame") + "Next game?\n"),
        ("scripta", "Line 1: 1,3,5,14\nLine 2: none\n"),
        ("scripta", "Please enter a board\n1,3,5,14\nPlease enter a board\nnone\n"),
    ],
)
def test_a_prompt_is_reported_as_the_only_difference(problem, actual):
    verdict, message = judged(problem, actual)
    assert verdict == Verdict.PRESENTATION_ERROR
    assert "prompt is the only difference" in message


@pytest.mark.parametrize(
    ("problem", "actual", "message"),
    [
        ("lcr", "", "It printed nothing."),
        ("lcr", LCR_OUTPUT.replace("(*)", ""), "Expected 'Player 4:4(*)' but found 'Player 4:4'."),
        ("lcr", LCR_OUTPUT + "Game 3:\n", "Expected the end of the output but found 'Game 3:'."),
        ("scripta", "1,3,5,14\n", "Expected 'none' but found the end of the output."),
        ("scripta", "1,3,5,1 4\nnone\n", "found '1,3,5,1 4'"),
        ("scripta", "1,1,1,3,5,14\nnone\n", "found '1,1,1,3,5,14'"),
        ("scripta", "Enter: 11,3,5,14\nEnter: none\n", "found 'Enter: 11,3,5,14'"),
        ("scripta", "1,3,5,14\nnone\nnone\n", "found 'none'"),
        ("scripta", "none\n1,3,5,14\n", "found 'none'"),
    ],
)
def test_a_wrong_answer_says_where(problem, actual, message):
    verdict, found = judged(problem, actual)
    assert verdict == Verdict.WRONG_ANSWER
    assert message in found


@given(st.text("12345,.#) \r\n\x0c\x85noe"), st.booleans())
def test_any_output_gets_a_verdict(actual, exact):
    verdict, message = judged("scripta", actual, exact)
    assert (verdict == Verdict.ACCEPTED) == (message == "")
