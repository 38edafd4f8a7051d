"""Text that can't be read is refused with its place, and is never guessed at."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fritillus import InputError, RuleError, lcr, scripta
from tests.contest.samples import LCR_INPUT, SCRIPTA_INPUT

LCR_ERRORS = [
    ("3 LRX.", 1, 5, "found 'X', expected a face"),
    ("3 LLL\r\n\r\n4 L…é", 3, 5, r"found 'é' \(U\+00E9\), expected a face"),
    ("3 LLL\r4\rL?", 3, 2, r"found '\?'"),
    ("3 L\x1b[2J", 1, 4, r"found the character U\+001B"),
    ("3 L\ud800", 1, 4, "not valid text"),
    (b"\xef\xbb\xbf3 L\xff", 1, 4, "not valid text"),
    ("3 LLL\n0\n".encode("utf-16-le"), 1, 2, "UTF-16 without its byte-order mark"),
    ("3 LLL 4 RRR", 1, 7, "found '4', expected a face"),
    ("3 LLL\nRRR", 2, 1, "found 'R', expected a number of players"),
    ("3 LLL\nPeriod 4\n4 RRR", 2, 1, "found 'P'"),
    ("3 LLL\n\x1a\n4 RRR", 2, 1, r"U\+001A"),
    ("3.5 LLL", 1, 2, "expected a space after"),
    ("3,,LLL", 1, 3, "found ','"),
    ("101 LLL", 1, 1, "found 101, expected at most 100 players"),
    ("4294967299 LLL", 1, 1, "found 4294967299, expected at most 100 players"),
    ("", 1, 1, "found the end of the input, expected a case"),
    ("Sample Input\n", 2, 1, "found the end of the input, expected a case"),
]

SCRIPTA_ERRORS = [
    ("0,0,1,2", 1, 8, "found the end of the line, expected the third die"),
    ("0,0,1,2,3,4", 1, 11, "found 4, expected the end of the line"),
    ("0,0,1,2,3 x", 1, 11, "found 'x', expected the end of the line"),
    ("1 0,0,1,2,3", 1, 5, "found 0, expected a square from 1 to 24"),
    ("0,0,1,2,3\n0,0,1,7,3", 2, 7, "found 7, expected a die from 1 to 6"),
    ("0,0,0,2,3", 1, 5, "found 0, expected a die"),
    ("0,0,1,2,257", 1, 9, "found 257, expected a die"),
    ("0,0,1,-2,3", 1, 7, "found '-', expected the second die"),
    ("0,0,1,2.5,3", 1, 8, "found '.', expected a comma"),
    ("1.0,2,3,1,2,5,1,2,3", 1, 2, "a whole number, or a space after the label"),
    ("0,0,,1,2,3", 1, 5, "found ',', expected the first die"),
    ('"0,0,1,2,3', 1, 11, "expected a closing quote"),
    ("1,2,25,0,1,2,3", 1, 5, "found 25, expected a square from 1 to 24"),
    ("1,6,4,0,1,2,3", 1, 3, "found 6, expected a count of 1 to 5"),
    ("0,1,0,4,1,2,3", 1, 5, "found 0, expected a count of 1 to 5"),
    ("2,1,4,1,4,0,1,2,3", 1, 9, "found 4, expected a square that isn't listed already"),
    ("1,1,4,1,1,4,1,2,3", 1, 11, "found 4, expected a square that the mover doesn't hold"),
    ("0,4,5,1,5,2,5,3,1,4,1,2,3", 1, 17, "at most 15 markers in all for the opponent.*16"),
    ("99999999999,0,1,2,3", 1, 1, "expected at most 15 squares"),
    ("2,1,4,1", 1, 8, "expected the square in the mover's pair 2 of 2"),
    ("0,0,1,2,3\nMore tests\n0,0,1,2,3", 2, 1, "found 'M'"),
    (" \n,,,\n", 3, 1, "found the end of the input, expected a case"),
]


@pytest.mark.parametrize(
    ("game", "text", "line", "column", "message"),
    [(lcr, *row) for row in LCR_ERRORS] + [(scripta, *row) for row in SCRIPTA_ERRORS],
)
def test_an_error_gives_the_place_and_the_cause(game, text, line, column, message):
    for read in (game.solve, game.parse):
        with pytest.raises(InputError, match=message) as caught:
            read(text)
        assert (caught.value.line, caught.value.column) == (line, column)
        assert str(caught.value).startswith(f"line {line}, column {column}: found ")


DAMAGED_LCR = [
    *["LR.C", "lr.c..", "LCR", "LXR", "…", "O LR.C", "-3 LLL", "x3 LR.CC", "3LRX", "3 players"],
    *["three LR.C..", "Game 1: 3 LR.", "1. 3 LLL", "#3 LLL", '"3 LLL"', "３ LLL", "LRO.C.", "-1"],
]
DAMAGED_SCRIPTA = [
    *["O,0,1,2,3", "O,O,l,2,3", "0,0,1,2", "0.0.1.2.3", "O.0.1.2.3", "7", "-1,0,1,2,3"],
    *["Case 1: 0,0,1,2,3", "zero,zero,1,2,3", "0,0,one,2,3", "[0,0,1,2,3]", "０,０,１,２,３"],
    *["input:0,0,1,2,3", "0,0,1,2,3 sample", "Test=0-0-1-2-3"],
]


@pytest.mark.parametrize(
    ("game", "first_line", "rest"),
    [(lcr, line, LCR_INPUT) for line in DAMAGED_LCR]
    + [(scripta, line, SCRIPTA_INPUT) for line in DAMAGED_SCRIPTA],
)
def test_a_damaged_first_case_is_no_title(game, first_line, rest):
    with pytest.raises(InputError) as caught:
        game.solve(f"{first_line}\n{rest}")
    assert caught.value.line == 1


@pytest.mark.parametrize("text", ["2 LLL", "11 LLL", "3", "3 ", "3  LLL", "03 LLL", "3 LLL\n0\n"])
def test_strict_lcr_takes_only_a_judges_cases(text):
    assert lcr.solve(f"{text}\n0\n").startswith("Game 1:")
    with pytest.raises(InputError):
        lcr.solve(f"{text}\n0\n", strict=True)


@st.composite
def damaged_samples(draw):
    text = draw(st.sampled_from([LCR_INPUT, SCRIPTA_INPUT]))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        noise = draw(st.text('0159LcR.…,; \t\xa0\r\n"#)\x1a\ufeffé', max_size=3))
        text = text[:at] + noise + text[at + draw(st.integers(0, 3)) :]
    return text.encode(draw(st.sampled_from(["utf-8", "utf-16"])))


@settings(max_examples=600)
@given(st.binary(max_size=60) | damaged_samples(), st.sampled_from([lcr, scripta]))
def test_any_bytes_get_an_answer_or_a_placed_error(data, game):
    def outcome(strict):
        try:
            return game.solve(data, strict=strict)
        except InputError as error:
            return error

    tolerant, strict = outcome(False), outcome(True)
    if isinstance(strict, str):
        assert tolerant == strict
    if isinstance(tolerant, InputError):
        assert 1 <= tolerant.line <= len(data) + 1
        assert 1 <= tolerant.column <= len(data) + 1
        assert str(tolerant).isprintable()


@pytest.mark.parametrize("game", [lcr, scripta])
def test_input_past_the_limit_is_refused(game):
    with pytest.raises(RuleError, match="256 MiB"):
        game.solve(bytes(256 * 2**20 + 1))


def test_an_answer_past_the_limit_is_refused():
    with pytest.raises(RuleError, match="1 GiB"):
        lcr.solve("100\n" * 1_000_000)
