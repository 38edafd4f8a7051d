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


def leap(text):
    return "".join(f"{n} is {'not ' * bool(int(n) % 4)}a leap year\n" for n in text.split())


def numbered(text):
    return "".join(f"Case {n}: {int(word) * 3}\n" for n, word in enumerate(text.split(), 1))


def wages(text):
    return f"{sum(map(int, text.split())) * 123.45:.2f}\n"


def extremes(text):
    numbers = [700 * int(word) for word in text.split()]
    return f"Min: {min(numbers)}\nMax: {max(numbers)}\nSum: {sum(numbers)}\n"


reordered = sub(r"(Min.*\n)(Max.*\n)", r"\2\1")
with_commas = sub(r"\d+", lambda number: f"{int(number[0]):,}")


def numbered_prompts(text, given):
    prompts = (f"Enter number {n}: " for n in range(1, len(given.split()) + 1))
    return f"{''.join(prompts)}Result: {text}"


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
        (totals, lambda t, i: i + t, ()),
        (totals, lambda t, i: f"{t}(for {i.strip()})\n", ()),
        (stairs, lambda t, i: i + t, ()),
        (totals, sub("\n", " "), ("wrong-layout",)),
        (totals, lambda t, i: f"{[*map(int, t.split())]}\n", ("wrong-layout",)),
        (totals, sub("(.+)", r"Wir haben \1 Punkte."), ("wrong-layout",)),
        (totals, sub("(?m)^(?=.)", "The total is:-"), ()),
        (summary, lambda t, i: f"n = {len(i)}\n{t}", ()),
        (
            summary,
            sub("Sum:", "The total is", "Mean:", "average =", "0\n", "\n"),
            ("wrong-layout",),
        ),
        (summary, sub("^", "Enter 1 line: ", "Mean", "[1, 2]\nMean"), ()),
        (summary, sub(r"(Sum.*\n)(.*\n)", r"\2\1"), ("wrong-layout",)),
        (summary, sub("Sum", "@", "Mean", "Sum", "@", "Mean"), None),
        (leap, sub("(?m)^(?=.)", "The year "), ()),
        (odd_ones, sub("^", "Numbers? "), ()),
        (odd_ones, sub(" ", ", "), ("wrong-layout",)),
        (largest, numbered_prompts, ()),
        (numbered, sub(r"Case \d+: ", ""), ("wrong-layout",)),
        (numbered, sub(r"Case (\d+)", lambda n: f"Test {int(n[1]) - 1}"), ("wrong-layout",)),
        (numbered, sub(r"Case \d+: .*", "Case 1: 0"), None),
        (wages, lambda t, i: f"${float(t):,.2f}\n", ("wrong-layout",)),
        (wages, sub(r"\.", ","), ("wrong-layout",)),
        (wages, sub(r"\.", ""), None),
        (extremes, with_commas, ("wrong-layout",)),
        (extremes, lambda t, i: with_commas(reordered(t, i), i), ("wrong-layout",)),
        (extremes, lambda t, i: reordered(t, i).replace("Sum", "Total"), ("wrong-layout",)),
        (extremes, sub(r"Min: (.*)\n", r"\1 min, ", "Max: ", ""), ("wrong-layout",)),
        (extremes, sub("Min", "@", "Max", "Min", "@", "Max", "Sum", "Total"), None),
        (extremes, lambda t, i: t.upper().replace("\n", " "), ("wrong-layout",)),
        (extremes, sub("Max", "Top", "Min", "Max"), None),
        (verdict, sub("YES", "Yes, it is odd", "NO", "No, it is even"), ("wrong-layout",)),
        (verdict, sub("YES", "odd", "NO", "not odd", "^", "7 is "), ("wrong-layout",)),
        (verdict, sub("YES", "@", "NO", "YES", "@", "NO"), None),
        (verdict, sub(".+", "YES, or NO"), None),
        (verdict, sub("YES", "It's @", "NO", "It's YES", "@", "NO"), None),
        (summary, sub(r"Sum(.*\n)Mean(.*\n)", r"Means\1Summed\2"), None),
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


def test_a_count_that_starts_one_too_high_is_no_echo():
    def countdown(start):
        return "".join(f"{n}\n" for n in range(start, 0, -1))

    form = PlainFormat([(f"{n}\n", countdown(n - 1)) for n in (3, 5, 8, 4)])
    check = learnt_checker(LCR, lambda text: Run(countdown(int(text))), form)
    assert check("6\n", countdown(5)).verdict == "wrong answer"


def rights(solve, edit, inputs, others=()):
    form = PlainFormat(*([(text, solve(text)) for text in each] for each in (inputs[:4], others)))
    check = learnt_checker(LCR, lambda text: Run(edit(solve(text), text)), form)
    return [check(text, solve(text)).right for text in inputs]


@pytest.mark.parametrize(
    "solve",
    [
        lambda text: " ".join(sorted(text.split()[1:], key=int)) + "\n",
        lambda text: "".join(f"{n} gives {int(n) % 3}\n" for n in text.split()[1:]),
    ],
    ids=["sorted", "repeats-them"],
)
@pytest.mark.parametrize("between", [" ", "\n"])
def test_a_prompt_with_the_count_in_it_is_no_echo(solve, between):
    lists = ["40 12 19", "17 -2", "41 22 9 11", "8 5", "11 12 13", "6"]
    inputs = [f"{len(each.split())}\n{each.replace(' ', between)}\n" for each in lists]
    assert all(rights(solve, lambda t, i: f"Enter {i.split()[0]} numbers:\n{t}", inputs))


def test_labels_in_another_order_excuse_no_wrong_value_or_order():
    def unlabelled_first(text):
        numbers = [int(word) for word in text.split()]
        return f"{sum(numbers)}\nMin: {min(numbers)}\nMax: {max(numbers)}\n"

    def ranks(text):
        ranked = sorted(enumerate(map(int, text.split())), key=lambda each: each[1])
        return "".join(f"Runner {n} score {score}\n" for n, score in ranked)

    def unranked(_, text):
        return "".join(f"score {score} Runner {n}\n" for n, score in enumerate(text.split()))

    assert not any(rights(extremes, lambda t, i: reordered(t, i).replace("m: ", "m: 7"), NUMBERS))
    assert not any(rights(unlabelled_first, sub(r"(.*\n)(.*\n)(.*\n)", r"7\1\3\2"), NUMBERS))
    assert not any(rights(ranks, unranked, NUMBERS[1:5]))


def mean(spec):
    def solve(text):
        numbers = [int(word) for word in text.split()]
        return f"{len(numbers)} {sum(numbers) / 7:{spec}}\n"

    return solve


@pytest.mark.parametrize(
    ("asked", "printed", "is_right"),
    [
        *((".2f", "", True), (".2f", ".6f", True), ("", "g", True), ("", ".12f", True)),
        *((".2f", ".1f", False), ("", ".2f", False), (".0f", "", False)),
        (".8f", "g", False),
    ],
)
def test_decimals_past_those_asked_for_are_layout(asked, printed, is_right):
    found = rights(mean(asked), lambda _, text: mean(printed)(text), NUMBERS)
    assert all(found) if is_right else sum(found) < 3


def test_a_whole_number_is_no_rounding_of_a_large_mean():
    inputs = [f"{700_000 + n} {n}\n" for n in (1, 2, 3, 4, 5)]
    assert not any(rights(mean(""), sub(r"\.\d+", ""), inputs))


def test_a_rare_wording_leaves_the_usual_labels_free():
    def solve(text):
        return summary(text) if text.strip() else "No numbers\n"

    assert all(rights(solve, sub("Sum", "Total", "Mean", "Average"), NUMBERS, others=["\n"]))
