"""Reading the answers out of an output, and which differences count."""

import re
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fritillus.grading import Assignment, Verdict
from tests.contest.samples import LCR_OUTPUT
from tests.grading.internals.judging import Run, checker, form_of

INPUTS = {"lcr": "3 LR.CCR.L.RLLLCLR.LL..R...CLR.\n5 RL....C.L\n0\n", "scripta": "first\nsecond\n"}
EXPECTED = {"lcr": LCR_OUTPUT, "scripta": "1,3,5,14\nnone\n"}
TRACE = "Player 1:3\nPlayer 2:3\nPlayer 3:3\nCenter:0\n"


def marked(problem, actual, exact=False):
    check = checker(Assignment(problem, exact=exact), lambda *_: Run(actual))
    return check(INPUTS[problem], EXPECTED[problem])


@pytest.mark.parametrize(
    ("problem", "actual"),
    [
        ("lcr", LCR_OUTPUT.replace("\n", "\r\n")),
        ("lcr", LCR_OUTPUT.replace("\n", "  \n")),
        ("lcr", LCR_OUTPUT.replace("\n\n", "\n")),
        ("lcr", f"\n{LCR_OUTPUT}\n\n"),
        ("lcr", LCR_OUTPUT.rstrip()),
        ("lcr", "\N{BYTE ORDER MARK}" + LCR_OUTPUT),
        ("lcr", re.sub(r"(Game \d)", r"\1 ", LCR_OUTPUT)),
        ("lcr", f"*** Welcome to LCR! ***\nEnter the data: {LCR_OUTPUT}Bye, 2 games played."),
        ("lcr", LCR_OUTPUT.replace("Game", "Enter game 7: Game") + "Next game?\n"),
        ("lcr", LCR_OUTPUT.replace("Game", TRACE + "Game")),
        ("lcr", re.sub(r"(Game \d:\n)", rf"\1{TRACE}Player 1 has 2 chips\n", LCR_OUTPUT)),
        ("lcr", LCR_OUTPUT.replace("Player 2", "i = 1 [3, 0]\nPlayer 2")),
        ("lcr", LCR_OUTPUT.replace("(W)", "\x1b[32m(W)\x1b[0m")),
        ("lcr", LCR_OUTPUT + "\nGame 3:\nCenter:0\n"),
        ("lcr", LCR_OUTPUT.replace("\n\n", "\nPlayer 3 wins!\nNone\n")),
        ("scripta", "1,3,5,14\nNONE\n"),
        ("scripta", "1, 3, 5,  14\nNone\n"),
        ("scripta", "1. 1,3,5,14\n2.  none\n"),
        ("scripta", "1.1,3,5,14\n2)none\n"),
        ("scripta", "#1 1,3,5,14\n#2: none\n"),
        ("scripta", "Line 1: 1,3,5,14\nLine 2: none\n"),
        ("scripta", "Board 1 1,3,5,14\nBoard 2 none\n"),
        ("scripta", "Line 1 - 1,3,5,14\nLine 2 - none\n"),
        ("scripta", "Enter (as in 0,0,1,2,3): 1,3,5,14\nEnter (as in 0,0,1,2,3): none\n"),
        ("scripta", "Please enter 5 boards\n1,3,5,14\nPlease enter a board\nnone\n"),
        ("scripta", "[3, 5]\n1,3,5,14\ndice: 1,2,3\nbefore: 1,2\nnone\n"),
        ("scripta", "mine: 1,2\nOutput: 1,3,5,14\nmine: 1,2\nOutput: none\n"),
        ("scripta", "0,0,1,2,3\n1,3,5,14\nNone\n0,0,4,5,6\nnone\nNone\n"),
        ("scripta", "2 1\nBoard: 1,3,5,14\n0 4\nBoard: none\n"),
        ("scripta", "1,3,5,14 is the answer\nnone is the answer\n"),
        ("scripta", "1,3,5,14\n1,3,5,14\nnone\nnone\n"),
    ],
)
def test_harmless_differences_are_accepted_unless_exact(problem, actual):
    mark = marked(problem, actual)
    assert (mark.verdict, mark.message, mark.right) == (Verdict.ACCEPTED, "", 2)
    mark = marked(problem, actual, exact=True)
    assert (mark.verdict, mark.credited) == (Verdict.PRESENTATION_ERROR, 0)
    assert mark.message.startswith("On line ")


@pytest.mark.parametrize(
    ("problem", "actual"),
    [
        *(
            ("lcr", re.sub(old, new, LCR_OUTPUT))
            for old, new in [
                (":", ": "),
                (":", " = "),
                (":", " "),
                ("Player ", "Player"),
                ("Player ", "P"),
                ("Player", "Palyer"),
                ("Player ", ""),
                ("Center", "Centre"),
                ("Center", "Pot"),
                (r"\((.)\)", r" \1"),
                (r"\((.)\)", r"\n(\1)"),
                (r"(Player.*)(\(.\))", r"\2\1"),
                (r"\(W\)", " (Winner)"),
                (r"(Player \d):(\d+)", r"\1 has \2 chips"),
                (r"Player (\d)", lambda match: f"Player {int(match[1]) - 1}"),
                (r"Game \d", "Game 1"),
                (r"Game \d:\n", ""),
                (r"\n", " "),
                (r"(?s)(Player.*?)(Center:\d+\n)", r"\2\1"),
            ]
        ),
        ("lcr", LCR_OUTPUT.lower()),
        ("scripta", "[1, 3, 5, 14]\nnone\n"),
        ("scripta", "[(1, 3), (5, 14)]\n['none']\n"),
        ("scripta", "1,3,5,14,\nnone\n"),
        ("scripta", ",1,3,5,14\nnone\n"),
        ("scripta", "1 3 5 14\nnone\n"),
        ("scripta", "1,3 5,14\nnone\n"),
        ("scripta", "1,3,5,14 none "),
        ("scripta", "5,14,1,3\nnone\n"),
        ("scripta", "Output 1: 1,3,5,14.\nOutput 2: No moves possible\n"),
    ],
)
def test_the_right_content_in_another_layout_is_a_presentation_error(problem, actual):
    mark = marked(problem, actual)
    assert (mark.verdict, mark.right) == (Verdict.PRESENTATION_ERROR, 2)
    assert mark.slips


@pytest.mark.parametrize(
    ("problem", "actual", "message"),
    [
        ("lcr", "", "it printed nothing."),
        ("lcr", LCR_OUTPUT.replace("(*)", ""), "Game 2: expected 'Player 4:4(*)' but found"),
        ("lcr", LCR_OUTPUT.replace("(*)", "").replace(":", ": "), "found 'Player 4: 4'"),
        ("lcr", LCR_OUTPUT.replace("(W)", "(W)(*)"), "(W)(*)"),
        ("lcr", LCR_OUTPUT.replace(":4", ":-4"), "-4"),
        ("lcr", LCR_OUTPUT.replace(":4", ":4 or 5"), "4 or 5"),
        ("lcr", LCR_OUTPUT.replace(":4", ":4.5"), "4.5"),
        ("lcr", re.sub(r"Center:\d", "", LCR_OUTPUT), "but found nothing"),
        ("lcr", LCR_OUTPUT.replace("Game", TRACE.replace("1:3", "1:3(*)") + "Game"), "several"),
        ("scripta", "1,3,5,14\n", "Board 2: it printed no answer."),
        ("scripta", "1,3,5,1 4\nnone\n", "no answer"),
        ("scripta", "1,1,1,3,5,14\nnone\n", "found '1,1,1,3,5,14'"),
        ("scripta", "-1,3,5,14\nnone\n", "no answer"),
        ("scripta", "1,2,-1,3,5,14\nnone\n", "no answer"),
        ("scripta", "1,2,x,1,3,5,14\nnone\n", "no answer"),
        ("scripta", "Enter: 11,3,5,14\nEnter: none\n", "found 'Enter: 11,3,5,14'"),
        ("scripta", "1,3,5,14\nnone\n1,2\n", "more answers"),
        ("scripta", "1,3,5,14\n1,2\nnone\n1,2\n", "several"),
        ("scripta", "1,2 or 1,3,5,14\n1,2 or none\n", "several"),
        ("scripta", "1,2 | 1,3,5,14\n1,2 | none\n", "several"),
        ("scripta", "1,3,5,14\nor 1,2\nnone\nor 1,2\n", "several"),
        ("scripta", "none\n1,3,5,14\n", "found 'none'"),
    ],
)
def test_a_wrong_answer_says_where(problem, actual, message):
    mark = marked(problem, actual)
    assert mark.verdict == Verdict.WRONG_ANSWER
    assert message in mark.message


@given(st.text("12345,.#) \r\n\x0c\x85noe-"), st.booleans())
def test_any_output_gets_a_verdict(actual, exact):
    mark = marked("scripta", actual, exact)
    assert (mark.verdict == Verdict.ACCEPTED) == (mark.message == "")


@given(st.lists(st.sampled_from([*LCR_OUTPUT.splitlines(), "\n", "\n", "*", "1", " "])))
def test_any_jumble_of_an_answers_lines_gets_a_verdict(pieces):
    mark = marked("lcr", "".join(pieces))
    assert (mark.verdict == Verdict.ACCEPTED) == (mark.message == "")


@pytest.mark.parametrize("problem", INPUTS)
@pytest.mark.parametrize("piece", ["1,2\n", "Game 1:\n" + TRACE, "Player 1:2 ", "1,", "7 x\n"])
def test_the_work_of_reading_is_linear_in_the_output(problem, piece):
    def steps(repeats):
        events = []
        sys.setprofile(lambda *_: events.append(None))
        try:
            marked(problem, piece * repeats)
        finally:
            sys.setprofile(None)
        return len(events)

    assert steps(800) <= 4.2 * steps(200)


@pytest.mark.parametrize(
    ("line", "with_another"),
    [(r"Center:\d", r"\g<0>\nCenter:7"), (r"(Player \d):.*(?=\nCenter)", r"\g<0>\n\1:9")],
)
def test_a_second_count_for_a_tables_last_lines_earns_nothing(line, with_another):
    mark = marked("lcr", re.sub(line, with_another, LCR_OUTPUT))
    assert (mark.verdict, mark.credited) == (Verdict.WRONG_ANSWER, 0)


def test_a_trace_of_the_center_before_each_answer_is_no_second_answer():
    traced = LCR_OUTPUT.replace("Game", "Center:0\nCenter:7\nGame")
    assert marked("lcr", traced).verdict == Verdict.ACCEPTED


@pytest.mark.parametrize(
    ("output", "contents"),
    [
        ("1,3\r\n5,14\r\nnone\r\n", [(1, 3, 5, 14), ()]),
        ("Output 1: (1, 3)\n(5, 14)\nOutput 2: (2, 20)\n", [(1, 3, 5, 14), (2, 20)]),
        ("Enter: 1\n3\n5\n14\nEnter: none\n", [(1, 3, 5, 14), ()]),
        ("1,3\n5,14\n4,14\n", [(1, 3, 5, 14), (4, 14)]),
        ("1,3\nor 5,14\n", [(1, 3), (5, 14)]),
        ("1,3,5,14\n1,20\n", []),
    ],
)
def test_an_answer_that_is_spread_over_lines_ends_where_its_squares_stop_rising(output, contents):
    answers = form_of(Assignment("scripta")).joined(output)
    assert [answer.content for answer in answers] == contents
