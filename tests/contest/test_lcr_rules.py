import random

import pytest

from fritillus import lcr
from tests.contest import plain_lcr
from tests.contest.samples import LCR_INPUT, LCR_OUTPUT


@pytest.mark.parametrize("strict", [False, True])
def test_the_statements_sample(strict):
    assert lcr.solve(LCR_INPUT, strict=strict) == LCR_OUTPUT


EDGES = {
    "the star skips a player without chips": ("3 CCC......", ["0", "3(*)", "3"], 3),
    "a partial turn is ignored": ("3 LL", ["3(*)", "3", "3"], 0),
    "a win on the last roll counts": ("3 CCCCCC", ["0", "0", "3(W)"], 6),
    "no rolls": ("3", ["3(*)", "3", "3"], 0),
    "two players share a neighbour": ("2 LR.C..", ["1(*)", "4"], 1),
    "a lone player has won": ("1 CCC", ["3(W)"], 0),
    "an empty seat can come back": ("3 CCCR.....", ["1(*)", "2", "3"], 3),
    "the dice are counted as the turn starts": ("3 CC.......C", ["0", "3(*)", "3"], 3),
    "at most three dice": ("3 LLLCCCC", ["0", "3", "3(*)"], 3),
    "play stops at a win": ("3 CCCCCCLLL", ["0", "0", "3(W)"], 6),
}


@pytest.mark.parametrize(("case", "players", "center"), EDGES.values(), ids=EDGES)
def test_edge(case, players, center):
    lines = [f"Player {number}:{chips}" for number, chips in enumerate(players, 1)]
    assert lcr.solve(f"{case}\n0\n") == "\n".join(["Game 1:", *lines, f"Center:{center}", ""])


def test_a_lone_zero_has_an_empty_answer():
    assert lcr.solve("0\n", strict=True) == ""
    assert lcr.parse("0") == []


def test_random_cases_match_the_plain_solution():
    rng = random.Random(2008)
    cases = [
        (
            rng.choice([*range(1, 11), 99, 100]),
            "".join(
                rng.choices(rng.choice(["LCR...", "LR", "LLLC", "CCR."]), k=rng.randrange(400))
            ),
        )
        for _ in range(3000)
    ]
    text = "".join(f"{players} {rolls}\n" for players, rolls in cases)
    answer = lcr.solve(text)
    assert answer.split("\n\n") == plain_lcr.solve(cases).split("\n\n")
    assert min(answer.count("(W)"), answer.count("(*)")) > 500


@pytest.mark.parametrize("opening", ["", "CC.", "C..CC.", "C" * 9])
@pytest.mark.parametrize("dots", [".", "…"])
def test_millions_of_rolls_keep_their_turns_aligned(opening, dots):
    rolls = opening + dots * 1_100_001 + "LRC" * 3
    expected = lcr.Game(4).play(rolls)
    assert lcr.solve(f"4 {rolls}") == f"Game 1:\n{expected.state}\n"
    assert lcr.parse(f"4 {rolls}") == [lcr.Case(4, rolls)]
