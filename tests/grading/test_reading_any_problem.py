"""Learning where the answers stand for a problem that has only examples of its format."""

import pytest

from fritillus.grading import Assignment
from tests.grading.edits import sub
from tests.grading.internals.judging import PlainFormat, Run, learnt_checker

LCR = Assignment("lcr")


def totals(text):
    numbers = [int(word) for word in text.split()]
    return "".join(f"{sum(numbers[: n + 1])}\n" for n in range(len(numbers)))


def summary(text):
    numbers = [int(word) for word in text.split()]
    return f"Sum: {sum(numbers)}\nMean: {sum(numbers) / len(numbers):.2f}\n"


def odd_ones(text):
    return " ".join(word for word in text.split() if int(word) % 2) + "\n"


def verdict(text):
    return "YES\n" if int(text.split()[0]) % 2 else "NO\n"


def backwards(text):
    return " ".join(reversed(text.split())) + "\n"


def largest(text):
    return f"{max(map(int, text.split()))}\n"


def stairs(text):
    return "".join(f"{'#' * n:>9}\n" for n in range(1, len(text) // 2 + 2))


NUMBERS = ["1 2 3\n", "7 -2\n", "40 2 9 11\n", "8 5\n", "3 14 15 9 26 -5\n", "6\n", "2 4\n"]
WORDS = ["a cat sat\n", "Old dogs\n", "up we go, then\n", "hi\n", "The result is a Word\n"]


@pytest.mark.parametrize(
    ("solve", "edit", "slips"),
    [
        (totals, sub("^", "== Totals v2 ==\nEnter 1 line: ", r"\Z", "Bye!\n"), ()),
        (totals, sub("(?m)^(?=.)", "Total so far: "), ()),
        (totals, lambda t, i: f"You typed {i}{t}", ()),
        (totals, sub("\n", " "), ("wrong-layout",)),
        (totals, lambda t, i: f"{[*map(int, t.split())]}\n", ("wrong-layout",)),
        (totals, sub("(.+)", r"Wir haben \1 Punkte."), ("wrong-layout",)),
        (summary, lambda t, i: f"n = {len(i)}\n{t}", ()),
        (
            summary,
            sub("Sum:", "The total is", "Mean:", "average =", "0\n", "\n"),
            ("wrong-layout",),
        ),
        (summary, sub("^", "Enter 1 line: ", "Mean", "[1, 2]\nMean"), ()),
        (odd_ones, sub("^", "Numbers? "), ()),
        (odd_ones, sub(" ", ", "), ("wrong-layout",)),
        (verdict, sub("^", "Is it odd? "), ()),
        (verdict, lambda t, i: t.lower(), ("wrong-layout",)),
        (backwards, sub("^", "Enter a line:\nThe result is: "), ()),
        (stairs, sub("^", "Height? "), ()),
        (stairs, sub("(?m)^ +", ""), None),
        (largest, lambda t, i: f"The largest of {len(i)} is {t}", ()),
        (largest, lambda t, i: i, None),
        (totals, sub("^", "0\n"), None),
        (odd_ones, sub("^", "1 "), None),
        (verdict, sub(".+", "YES\nNO"), None),
        (backwards, lambda t, i: i, None),
        (backwards, lambda t, i: t.lower(), None),
    ],
)
def test_any_problems_answers_are_read(solve, edit, slips):
    inputs = WORDS if solve is backwards else NUMBERS
    form = PlainFormat([(text, solve(text)) for text in inputs[:4]])
    check = learnt_checker(LCR, lambda text: Run(edit(solve(text), text)), form)
    found = [check(text, solve(text)) for text in inputs]
    if slips is None:
        assert sum(r.right for r in found) < len(found) - 1
    else:
        assert [r.message for r in found if not r.right] == []
        assert {slip for r in found for slip in r.slips} == {*slips}
