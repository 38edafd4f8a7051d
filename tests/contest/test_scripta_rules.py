import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fritillus import scripta
from tests.contest import plain_scripta
from tests.contest.boards import boards, crowded_board
from tests.contest.plain_scripta import READINGS
from tests.contest.samples import SCRIPTA_INPUT, SCRIPTA_INPUT_AS_PRINTED, SCRIPTA_OUTPUT


def select(line, reading="statement"):
    (case,) = scripta.parse(line)
    return scripta.Selector(reading).select(case.position, case.dice)


@pytest.mark.parametrize("reading", READINGS)
def test_the_statements_samples(reading):
    assert scripta.solve(SCRIPTA_INPUT, reading=reading, strict=True) == SCRIPTA_OUTPUT
    assert scripta.solve(SCRIPTA_INPUT_AS_PRINTED, reading=reading) == SCRIPTA_OUTPUT


EDGES = {
    "a triple gives no extra moves": ("0,0,6,6,6", ["3,6"] * 3),
    "no die is used twice": ("0,1,2,4,1,2,4", ["1,1,1,6"] * 3),
    "the second of a double may not fit": ("1,4,3,0,3,3,5", ["5,3,1,8"] * 3),
    "a lone marker is hit": ("0,1,1,5,5,2,6", ["1,2,1,5,1,6"] * 3),
    "two at home": ("3,5,20,5,21,3,22,0,1,2,3", ["1,1,1,5,5,20,5,21,3,22"] * 3),
    "one at home": ("3,5,20,5,21,4,22,0,1,2,3", ["1,6,5,20,5,21,4,22"] * 3),
    "none at home": ("3,5,20,5,21,5,22,0,1,2,3", ["none"] * 3),
    "every total blocked": ("0,3,2,2,2,4,2,6,2,2,2", ["none"] * 3),
    "most-markers differs": ("0,3,2,4,2,5,2,6,1,2,4", ["1,7", "1,1,1,2", "1,7"]),
    "all three differ": ("0,4,2,4,2,5,2,6,2,7,1,2,4", ["1,3", "1,1,1,2", "none"]),
}


@pytest.mark.parametrize(("line", "answers"), EDGES.values(), ids=EDGES)
def test_edge(line, answers):
    assert [scripta.solve(line, reading=r) for r in READINGS] == [f"{a}\n" for a in answers]
    assert [str(select(line, reading)) for reading in READINGS] == answers
    assert select(line).ambiguous == (len(set(answers)) > 1)


@pytest.mark.parametrize("reading", READINGS)
def test_random_boards_match_the_plain_solution(reading):
    rng = random.Random(12)
    cases = [crowded_board(rng) for _ in range(10_000)]
    text = "\n".join(plain_scripta.case_line(*case) for case in cases)
    expected = [plain_scripta.answer(*case, reading) for case in cases]
    assert scripta.solve(text, reading=reading).splitlines() == expected
    markers_entered = Counter(len(plain_scripta.entries(*case, reading)) for case in cases)
    assert min(markers_entered[count] for count in range(4)) > 500


@given(boards, st.sampled_from(READINGS), st.integers(0, 3))
def test_a_selection_accounts_for_every_marker_and_die(board, reading, finished):
    mine, theirs, dice = board
    finished = min(finished, 15 - sum(mine.values()))
    before = scripta.Position(mine, theirs, finished=finished)
    selection = scripta.Selector(reading).select(before, dice)
    targets = plain_scripta.entries(mine, theirs, dice, reading, finished)
    hits = {square for square in targets if square in theirs}

    assert sorted(step.target for step in selection.steps) == sorted(targets)
    assert all((step.source, sum(step.dice)) == (0, step.target) for step in selection.steps)
    used = [die for step in selection.steps for die in step.dice]
    assert sorted([*used, *selection.unused_dice]) == sorted(dice)
    assert sorted(selection.hits) == sorted(hits)
    assert selection.after == scripta.Position(
        Counter(mine) + Counter(targets),
        {square: count for square, count in theirs.items() if square not in hits},
        finished=finished,
    )
    assert selection.after.home == before.home - len(targets)
    assert selection.after.their_home == before.their_home + len(hits)


@given(boards)
def test_ambiguous_means_that_the_readings_differ(board):
    answers = {plain_scripta.answer(*board, reading) for reading in READINGS}
    assert select(plain_scripta.case_line(*board)).ambiguous == (len(answers) > 1)


@given(boards, st.sampled_from(READINGS))
def test_each_rejection_names_a_real_obstacle(board, reading):
    mine, theirs, _ = board
    selection = select(plain_scripta.case_line(*board), reading)
    assert bool(selection.rejected) == (len(selection.steps) < 3)
    for rejection in selection.rejected:
        if rejection.square is None:
            assert selection.position.home < 3
        else:
            assert theirs.get(rejection.square, 0) >= 2 or mine.get(rejection.square, 0) >= 3


@pytest.mark.parametrize(
    ("line", "reasons"),
    [
        ("0,1,5,4,3,6,4", ["three markers: square 4 holds 5 opposing markers"]),
        (
            "1,4,3,0,3,3,5",
            [
                "three markers: square 3 holds 4 of your markers, "
                "and 2 more would pass the limit of 5"
            ],
        ),
        (
            "3,5,6,5,21,4,22,0,1,2,3",
            [
                "three markers: only 1 marker at home",
                "two markers: only 1 marker at home",
                "one marker, by 1+2+3: square 6 is full, with 5 of your markers",
            ],
        ),
        (
            "0,3,2,2,2,4,2,6,2,2,2",
            [
                "three markers: square 2 holds 2 opposing markers",
                "two markers, by 2+2 and 2: square 4 holds 2 opposing markers",
                "one marker, by 2+2+2: square 6 holds 2 opposing markers",
                "one marker, by 2+2: square 4 holds 2 opposing markers",
                "one marker, by 2: square 2 holds 2 opposing markers",
            ],
        ),
    ],
)
def test_rejected_plans_are_told_once_each_and_best_first(line, reasons):
    assert [str(rejection) for rejection in select(line).rejected] == reasons


def test_the_explanation_tells_of_hits_and_other_readings():
    assert select("0,4,2,4,2,5,2,6,1,7,1,2,4").explain().splitlines()[-4:] == [
        "Played: one marker, by 1+2+4: 0/7*",
        "  the opposing marker on 7 goes home",
        "Answer: 1,7",
        "  the reading 'most-markers' gives 1,1,1,2",
    ]


@given(boards)
def test_a_position_seen_from_both_sides(board):
    mine, theirs, _ = board
    position = scripta.Position(mine, theirs)
    assert (position.mine, position.theirs) == (mine, theirs)
    assert position.pips == 375 - sum(square * count for square, count in mine.items())
    flipped = position.flipped()
    assert flipped.mine == {25 - square: count for square, count in theirs.items()}
    assert (flipped.home, flipped.pips) == (position.their_home, position.their_pips)
    assert flipped.flipped() == position
    assert flipped.to_numpy().tolist() == position.to_numpy()[::-1].tolist()


def test_the_text_board_runs_out_along_the_top_and_back_along_the_bottom():
    assert str(scripta.Position({1: 2, 13: 1}, {12: 5, 24: 3}, finished=4)).splitlines() == [
        "|  1   2   3   4   5   6   7   8   9  10  11  12 |",
        "| 2x   .   .   .   .   .   .   .   .   .   .  5o |",
        "| 3o   .   .   .   .   .   .   .   .   .   .  1x |",
        "| 24  23  22  21  20  19  18  17  16  15  14  13 |",
        "x (mine):   8 at home, 4 finished, 260 pips to go",
        "o (theirs): 7 at home, 0 finished, 307 pips to go",
    ]


def test_a_selection_names_its_plan_and_its_answer():
    select = scripta.Selector().select
    assert select(scripta.Position(), (1, 2, 3)).plan == "three markers"
    stuck = select(scripta.Position({1: 5, 2: 5, 3: 5}), (1, 2, 3))
    assert (stuck.plan, stuck.answer) == (None, "none")
