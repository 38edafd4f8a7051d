"""Learning where a program's LCR or Scripta answers stand, and which differences count."""

import re
import sys
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fritillus.grading import Assignment, Verdict, cases
from tests.contest.samples import LCR_OUTPUT
from tests.grading.edits import sub
from tests.grading.internals.judging import (
    Run,
    checker,
    find_habit,
    form_of,
    learnt_checker,
    model_of,
)

LCR, SCRIPTA = Assignment("lcr"), Assignment("scripta")
MODELS = {"lcr": model_of(LCR), "scripta": model_of(Assignment("scripta", reading="statement"))}
TRACE = "Player 1:3\nPlayer 2:3\nPlayer 3:3\nCenter:0\n"
RULES = {
    "lcr": ("sample", "largest-table", "no-chips", "win", "next-player"),
    "scripta": ("sample", "no-move", "one-marker", "whole-board"),
}


def pairs(each, between="\n", none="No move is possible", start="", end="\n"):
    """Scripta's answer, with each count `c` and square `s` worded so."""

    def worded(text, item):
        found = re.findall(r"(\d+),(\d+)", text)
        words = [each.format(c=c, s=s, plural="s" * (c != "1")) for c, s in found]
        return (start + between.join(words) if words else none) + end

    return worded


def mine(item):
    count, *numbers = item.split(",")
    return ",".join(numbers[: 2 * int(count)])


def listed(text, item):
    chips = [int(count) for count in re.findall(r"Player \d+:(\d+)", text)]
    seat, mark = re.search(r"Player (\d+):\d+\((.)", text).groups()
    center, word = text.split(":")[-1].strip(), "Winner" if mark == "W" else "Next"
    return f"Chips: {chips} Pot: {center}\n{word}: player {seat}\n"


def in_russian(match):
    count = int(match[2])
    return f"Игрок {match[1]}: {count} фиш{'ка' if count == 1 else 'ки' if 1 < count < 5 else 'ек'}"


def with_empty_squares(text, item):
    counts = {int(square): count for count, square in re.findall(r"(\d+),(\d+)", text)}
    return ",".join(f"{counts.get(n, 0)},{n}" for n in range(1, 25)) + "\n" if counts else text


def as_a_row(first):
    def row(text, item):
        counts = {int(square): int(count) for count, square in re.findall(r"(\d+),(\d+)", text)}
        counts[0] = 15 - sum(counts.values())
        return text if text == "none\n" else f"{[counts.get(n, 0) for n in range(first, 25)]}\n"

    return row


def wrapped(start, between, end):
    """A list that goes on in further lines once it is long."""

    def edit(text, item):
        rows = textwrap.wrap(between.join(text.strip().split(",")), 24)
        if len(rows) == 1:
            return text if text == "none\n" else f"[ {rows[0]} ]\n"
        return start + "\n  ".join(rows) + end

    return edit


def marks_in_words(won, next_):
    return sub(
        r"(?s)(Player (\d+):\d+)\(W\)(.*)",
        rf"\1\3{won}\n",
        r"(?s)(Player (\d+):\d+)\(\*\)(.*)",
        rf"\1\3{next_}\n",
    )


def growing(text, item):
    numbers = text.strip().split(",")
    return "".join(",".join(numbers[: size + 2]) + "\n" for size in range(0, len(numbers), 2))


FREE = {
    "lcr": {
        "crlf": sub("\n", "\r\n"),
        "spaces": sub("\n", "  \n\n"),
        "mark": sub("^", "\N{BYTE ORDER MARK}"),
        "heading": sub(r"(Game \d+)", r"\1 "),
        "prompt": sub("^", "*** LCR * 2 ***\nEnter game 7: ", r"\Z", "Next game?\n"),
        "before": sub("^", TRACE),
        "marked-before": sub("^", TRACE.replace("1:3", "1:3(*)")),
        "turns": lambda t, i: t.replace("\n", "\n" + TRACE * (len(i) // 3 % 7), 1),
        "words": sub(r"(Game \d+:\n)", r"\1Player 1 has 2 chips\nPlayer 2 rolls 3 dice\n"),
        "amid": sub("Player 2", "i = 1 [3, 0]\nPlayer 2"),
        "color": sub(r"\(W\)", "\x1b[32m(W)\x1b[0m"),
        "cheer": sub(r"(?s)(Player \d+)(:\d+\(W.*)", r"\1\2\1 wins!\nNone\n"),
        "legend": sub("^Game 1:", "(W) is the winner, and (*) is next\nGame 1:"),
        "centers": sub("^", "Center:0\nCenter:7\n"),
    },
    "scripta": {
        "capitals": sub("none", "NONE"),
        "spaced": sub(",", ", ", "none", "None"),
        "numbered": sub("^", "1. "),
        "tight": sub("^", "1."),
        "hash": sub("^", "#2 "),
        "dash": sub("^", "Line 1 - "),
        "example": sub("^", "Enter (as in 0,0,1,2,3): "),
        "traces": sub("^", "[3, 5]\ndice: 1,2,3\n2 1\nbefore: 1,2\n"),
        "returned": sub("\n", "\nNone\n"),
        "sentence": sub("\n", " is the answer\n"),
        "twice": lambda t, i: t * 2,
        "echo": lambda t, i: f"{i}\n{t}",
        "before": lambda t, i: f"Vorher: {mine(i)}\nNachher: {t}",
        "bare-before": lambda t, i: f"{mine(i)}\n{t}",
        "headed-before": lambda t, i: f"Before\n{mine(i)}\nAfter\n{t}",
        "arrow": lambda t, i: f"{i} -> {t}",
        "colon-dash": sub("^", "ENTER THE BOARD:-\nTHE OUTPUT IS:-"),
        "result": sub("^", "Answer #1: "),
        "none-twice": sub("none", "none\nnone"),
        "after": lambda t, i: f"{t}was {mine(i)}\n",
    },
}
LAID_OUT = {
    "lcr": {
        **{
            f"{old} to {new}": sub(old, new)
            for old, new in [
                (":", ": "),
                (":", " = "),
                (":", " "),
                (":", "-"),
                (r":(?=\d)", ":-"),
                (r":(?=\d)", ":\n"),
                (r"Player \d+:(.*)\n(?=P)|Player \d+:", r"\1 "),
                ("Player ", "P"),
                ("Player ", ""),
                ("Center", "Pot"),
                (r"\((.)\)", r" \1"),
                (r"\((.)\)", r"\n(\1)"),
                (r"(Player.*)(\(.\))", r"\2\1"),
                (r"\(W\)", " (Winner)"),
                (r"\(\*\)", " <- your turn"),
                (r"(Player \d+):", r"\1 Chips: "),
                (r"Player \d+:", ""),
                (r"Game \d+:\n", ""),
                (r"\n", " "),
                (r"(?s)(Player.*?)(Center:\d+\n)", r"\2\1"),
                (r"(Player \d+):(\d+)", r"\2 chips for \1"),
                (r"(Player \d+):(\d+)\(W\)", r"\1 wins with \2"),
            ]
        },
        "padded": sub(r"\b(\d)\b", r"0\1"),
        "lower": lambda t, i: t.lower(),
        "from-zero": sub(r"Player (\d+)", lambda match: f"Player {int(match[1]) - 1}"),
        "plurals": sub(r"(Player \d+):(\d+)", r"\1 has \2 chips", " 1 chips", " 1 chip"),
        "spanish": sub(
            *("Game", "Juego", r"Player (\d+):(\d+)", r"El jugador \1 tiene \2 fichas"),
            *("Center:", "En el centro: ", r"\(W\)", " ¡gana!", r"\(\*\)", " (sigue)"),
        ),
        "chinese": sub("Game ", "游戏", "Player ", "玩家", "Center", "中央", "W", "胜"),
        "named": marks_in_words(r"Player \2 wins!", r"Next player: \2"),
        "listed": listed,
        "index": lambda t, i: re.sub(
            r"(?<=player )\d+", lambda n: str(int(n[0]) - 1), listed(t, i)
        ),
        "russian": sub(r"Player (\d+):(\d+)", in_russian, r"\(\*\)", " (ход)"),
        "letters": sub(r"Player (\d+)", lambda match: f"Player {chr(64 + int(match[1]))}"),
        "zero-in-words": sub(r"(Player \d+):0\n", r"\1 is out\n", "Center:0", "Center:empty"),
        "one-sentence": sub(r"Player (\d+):(\d+.*)\n", r"player \1 has \2, ", "Center:", "pot "),
        "boxed": sub(r"Player (\d+):(\d+)(.*)", r"| \1 | \2 | \3 |", "W", "WINNER", r"\*", "next"),
        "center-often": lambda t, i: re.sub(r"(Player.*\n)", rf"\1{t.split()[-1]}\n", t),
    },
    "scripta": {
        "list": pairs("{c}, {s}", ", ", "['none']", "[", "]\n"),
        "tuples": pairs("({c}, {s})", " "),
        "dict": pairs("{s}: {c}", ", ", "{", "{", "}\n"),
        "last-comma": sub(r"(\d)\n", r"\1,\n"),
        "first-comma": sub(r"^(\d)", r",\1"),
        "spaces": sub(",", " "),
        "one-line": sub("\n", " "),
        "pair-a-line": pairs("{c},{s}"),
        "number-a-line": sub(",", "\n"),
        "sentences": pairs("{c} marker{plural} on square {s}"),
        "backwards": pairs("Case {s} : {c} pion{plural}", none="aucun coup", start="Résultat\n"),
        "prose": pairs("{c} on {s}", " and ", start="You have ", end=".\n"),
        "commas": pairs("{c} at location {s}", ", ", "none"),
        "commas-backwards": pairs("square {s} has {c}", ", "),
        "brackets": pairs("({c} on {s})", ", "),
        "times": pairs("{c}x{s}", " "),
        "none-and-board": lambda t, i: t.replace("none", f"Stuck at {mine(i)}"),
        "no-move": sub("none", "No legal moves"),
        "full-stop": sub("^", "Output 1: ", "\n", ".\n"),
        "padded": sub(r"\b(\d)\b", r"0\1"),
        "growing": growing,
        "row": as_a_row(1),
        "row-with-home": as_a_row(0),
        "wrapped-by-node": wrapped("[\n  ", ", ", "\n]\n"),
        "wrapped-by-numpy": wrapped("[", " ", "]\n"),
        "empty-squares": with_empty_squares,
        "numpy": pairs("np.int64({c}), np.int64({s})", ", ", "none", "[", "]\n"),
    },
}


def program(assignment, edit, bugs=None):
    """Answers each item as the model with those bugs does, and then edits the answer."""
    model, form = MODELS[assignment.problem], form_of(assignment)

    def answer(number, item):
        content = model.predict(item, bugs or {})
        if assignment.problem == "scripta":
            return (",".join(map(str, content)) or "none") + "\n"
        marks = {seat: f"({mark})" for seat, mark in content.marks}
        rows = (f"Player {n + 1}:{c}{marks.get(n, '')}\n" for n, c in enumerate(content.chips))
        return f"Game {number}:\n{''.join(rows)}Center:{content.center}\n"

    def run(text):
        items = enumerate(form.items(text), 1)
        return Run("".join(edit(answer(*each), each[1]) for each in items))

    return run


def results(problem, edit, bugs=None):
    assignment = Assignment(problem)
    check = learnt_checker(assignment, program(assignment, edit, bugs))
    return [check(c.input, c.expected) for c in cases(problem) if c.rule in RULES[problem]]


def each(layouts):
    return [(problem, name) for problem in layouts for name in layouts[problem]]


@pytest.mark.parametrize(("problem", "name"), each(FREE))
def test_extra_text_is_free(problem, name):
    assert {(r.verdict, r.message, r.slips) for r in results(problem, FREE[problem][name])} == {
        (Verdict.ACCEPTED, "", ())
    }


@pytest.mark.parametrize(("problem", "name"), each(LAID_OUT))
def test_another_layout_is_one_slip(problem, name):
    found = results(problem, LAID_OUT[problem][name])
    assert [r.message for r in found if r.right < r.items] == []
    assert {slip for r in found for slip in r.slips} == {"wrong-layout"}


@pytest.mark.parametrize(
    ("problem", "bug", "name"),
    [
        *(
            ("lcr", bug, name)
            for bug in (
                "left-right-swapped",
                "star-on-last-roller",
                "star-not-marked",
                "win-not-marked",
            )
            for name in ("spanish", "before", "named")
        ),
        *(
            ("scripta", bug, name)
            for bug in ("lone-marker-blocks", "no-one-marker-plan", "board-instead-of-none")
            for name in ("before", "sentences", "list", "row")
        ),
        ("scripta", "count-and-square-swapped", "numbered"),
        ("lcr", "one-chip-a-turn", "plurals"),
        ("lcr", "last-roll-win-missed", "index"),
        ("scripta", "three-with-fewer-at-home", "result"),
        ("scripta", "two-markers-do-not-block", "brackets"),
        ("scripta", "board-instead-of-none", "returned"),
    ],
)
def test_a_mistake_is_read_the_same_in_any_layout(problem, bug, name):
    bugs = {bug: model_of(Assignment(problem)).variants[bug][0]}
    edit = {**FREE[problem], **LAID_OUT[problem]}[name]
    plain, edited = (results(problem, way, bugs) for way in (sub(), edit))
    assert [(r.right, r.credited) for r in edited] == [(r.right, r.credited) for r in plain]


def test_marks_that_are_all_a_line_too_high_are_not_seats_from_zero():
    raised = sub(r"(Player \d+:\d+)(\nPlayer \d+:\d+)(\(.\))", r"\1\3\2")
    plain, greeted = (results("lcr", lambda t, i, s=s: s + raised(t, i)) for s in ("", "Hi\n"))
    assert [(r.right, r.credited) for r in greeted] == [(r.right, r.credited) for r in plain]


def test_no_right_answer_is_pieced_together_from_a_wrong_one():
    def run(text, habit):
        table = "Player 1:3(*)\nPlayer 2:3\nPlayer 3:3\nPlayer 4:3\nCenter:0\n"
        return Run("Game 1:\n" + table * text.startswith("4\n"), "", Verdict.RUNTIME_ERROR)

    assert find_habit(form_of(LCR), run).spelling == ""


@pytest.mark.parametrize("joint", ["{}\n{}\n", "{} or {}\n", "A: {}\nB: {}\n"])
def test_hedging_earns_only_what_one_guess_does(joint):
    model = MODELS["scripta"]
    guesses = [{"no-one-marker-plan": "always"}, {"board-instead-of-none": "always"}]
    guesses = [{name: model.variants[name][0] for name in bugs} for bugs in guesses]

    def hedged(text, item):
        return joint.format(
            *(",".join(map(str, model.predict(item, b))) or "none" for b in guesses)
        )

    best = max(sum(r.right for r in results("scripta", sub(), bugs)) for bugs in guesses)
    assert sum(r.right for r in results("scripta", hedged)) <= best


@pytest.mark.parametrize(
    ("problem", "edit"),
    [
        ("scripta", lambda t, i: f"{i}\n{mine(i)}\n{i.replace(',', ' ')}\n"),
        ("scripta", lambda t, i: "".join(f"1,{square}\n" for square in range(1, 25))),
        ("lcr", lambda t, i: f"{i}\n" + "".join(f"Player {n}:{n % 4}\n" for n in range(12))),
    ],
)
def test_echoing_and_listing_earn_nothing(problem, edit):
    assert sum(r.right for r in results(problem, edit)) == 0


@pytest.mark.parametrize(
    ("problem", "edit", "message"),
    [
        ("lcr", sub(r"(?s).+", ""), "Game 1: it printed nothing."),
        ("lcr", sub(r"\(\*\)", ""), "Game 2: expected 'Player 4:4(*)' but found 'Player 4:4'."),
        ("lcr", sub(r"\(\*\)", "", ":", ": "), "found 'Player 4: 4'"),
        ("lcr", sub(r"\(W\)", "(W)(*)"), "(W)(*)"),
        ("lcr", sub(":4", ":-4"), "-4"),
        ("lcr", sub(":0", ":-1"), "-1"),
        ("lcr", sub(r"Center:\d", ""), "but found nothing"),
        ("scripta", sub(".+", "Done"), "nothing that we can read as the answer"),
        ("scripta", sub("^", "12,0,"), "found '12,0,"),
        ("scripta", sub("^", "Enter: 1"), "found 'Enter: 1"),
    ],
)
def test_a_wrong_answer_says_where(problem, edit, message):
    sample = results(problem, edit)[0]
    assert sample.verdict == Verdict.WRONG_ANSWER
    assert message in sample.message


def marked(assignment, actual):
    text = {"lcr": "3 L\n5 R\n0\n", "scripta": "first\nsecond\n"}[assignment.problem]
    expected = {"lcr": LCR_OUTPUT, "scripta": "1,3,5,14\nnone\n"}[assignment.problem]
    return checker(assignment, lambda *_: Run(actual))(text, expected)


@pytest.mark.parametrize("actual", ["1,3,5,14\r\nnone\r\n", "Line 1: 1, 3, 5, 14\nLine 2: NONE\n"])
def test_what_is_free_is_a_presentation_error_when_exact(actual):
    assert marked(SCRIPTA, actual).passed
    mark = marked(Assignment("scripta", exact=True), actual)
    assert (mark.verdict, mark.credited) == (Verdict.PRESENTATION_ERROR, 0)
    assert mark.message.startswith("On line ")


@settings(max_examples=25)
@given(st.text("12345,.#) \r\n\x0c\x85noe-^$~²"))
def test_any_output_gets_a_verdict(actual):
    mark = learnt_checker(SCRIPTA, lambda _: Run(actual))("0,0,1,2,3\n", "1,1,1,2,1,3\n")
    assert mark.passed == (mark.message == "")


@given(st.lists(st.sampled_from([*LCR_OUTPUT.splitlines(), "\n", "\n", "*", "1", " "])))
def test_any_jumble_of_an_answers_lines_gets_a_verdict(pieces):
    mark = marked(LCR, "".join(pieces))
    assert mark.passed == (mark.message == "")


@pytest.mark.parametrize("assignment", [LCR, SCRIPTA], ids=["lcr", "scripta"])
@pytest.mark.parametrize(
    "piece", ["1,2\n", "Game 1:\n" + TRACE, "Player 1:2 ", "1,", "7 x\n", "Player 1:2*"]
)
def test_the_work_of_reading_is_linear_in_the_output(assignment, piece):
    def steps(repeats):
        events = []
        sys.setprofile(lambda *_: events.append(None))
        try:
            marked(assignment, piece * repeats)
        finally:
            sys.setprofile(None)
        return len(events)

    assert steps(800) <= 4.2 * steps(200)
