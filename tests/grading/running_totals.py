"""A third problem, whole in this file: print the running totals of a line of numbers."""

from itertools import accumulate

from fritillus.grading._core.plain_format import PlainFormat
from fritillus.grading._core.problem import Problem, Rule

SAMPLE = "1 2 3\n"
EXAMPLES = [(SAMPLE, "1 3 6\n"), ("7 -2\n", "7 5\n"), ("40 2 9 11\n", "40 42 51 62\n")]


def numbers_between(least, most):
    def draw(rng):
        lines = (rng.choices(range(least, most), k=6) for _ in range(4))
        return [[" ".join(map(str, line)) + "\n"] for line in lines]

    return draw


class RunningTotals(Problem):
    title = "Running totals"
    statement = "Read a line of whole numbers. After each, print the total so far."
    format = PlainFormat(EXAMPLES)
    variants = {"drops-the-sign": ["always"]}  # noqa: RUF012
    advice = {"drops-the-sign": ["Minus signs are lost", "Keep each sign."]}  # noqa: RUF012

    def rules(self):
        return [
            Rule("sample", "The sample.", lambda _: [[SAMPLE]]),
            Rule("positive", "The numbers add up.", numbers_between(1, 100)),
            Rule("below-zero", "A number may be negative.", numbers_between(-100, 0)),
        ]

    def solve(self, text):
        return " ".join(map(str, accumulate(map(int, text.split())))) + "\n"

    def smaller(self, item):
        numbers = item.split()
        return [" ".join(numbers[:size]) + "\n" for size in range(1, len(numbers))]

    def predict(self, item, bugs):
        return tuple(self.solve(item.replace("-", "") if bugs else item).split())
