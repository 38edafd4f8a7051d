"""What the grader needs to know of Scripta."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from random import Random
from typing import Annotated

from fritillus import RuleError, scripta
from fritillus._native.scripta import _READINGS

from ..._core.problem import Bugs, Problem, Rule
from ..._validation import Between, OneOf
from .answers import ScriptaFormat, by_square
from .boards import is_fair, select
from .mistakes import ADVICE, VARIANTS, Board, Stacks, answer
from .rules import rules

_OTHER_READINGS = [name for name in _READINGS if name != "statement"]


class Scripta(Problem):
    """An item is a board with its roll."""

    title = "Duodecim Scripta"
    source = "American Computer Science League"
    format: ScriptaFormat
    templates = Path(__file__).with_name("templates")
    settings = {  # noqa: RUF012
        "reading": Annotated[str, OneOf(_READINGS)] | None,
        "boards_per_run": Annotated[int, Between(1, 100)],
        "separator": Annotated[str, OneOf({",": ",", " ": " ", "comma": ",", "space": " "})],
    }
    variants = VARIANTS
    advice = ADVICE
    reference_mistakes = ("lone-marker-blocks", "cap-ignored", "three-with-fewer-at-home")

    def __init__(self, *, reading: str | None, boards_per_run: int, separator: str) -> None:
        self.format = ScriptaFormat(separator, boards_per_run)
        self._chosen_reading, self._reading = reading, reading or "statement"

    def rules(self) -> list[Rule]:
        return rules(self._chosen_reading, self.format.boards_per_run, self.format.separator)

    def solve(self, text: str) -> str:
        return scripta.solve(text.replace(" ", ","), reading=self._reading, strict=True)

    def explain(self, item: str) -> str:
        return select(_board(item), self._reading).explain()

    def own_runs(self, text: str) -> list[list[str]]:
        boards, size = _boards(text), self.format.boards_per_run
        for number, board in enumerate(boards, 1):
            if not is_fair(board, self._chosen_reading):
                raise RuleError(f"the readings differ on board {number}; set reading to score it")
        lines = [board.line(self.format.separator) for board in boards]
        return [lines[start : start + size] for start in range(0, len(lines), size)]

    def smaller(self, item: str) -> Iterator[str]:
        board = _board(item)

        def near(stacks: Stacks) -> Stacks:
            return tuple(stack for stack in stacks if stack[0] <= sum(board.dice))

        simpler = chain(
            [board._replace(mine=(), theirs=())],
            [board._replace(mine=near(board.mine), theirs=near(board.theirs))],
            (board._replace(theirs=theirs) for theirs in _fewer(board.theirs)),
            (board._replace(mine=mine) for mine in _fewer(board.mine)),
            [board._replace(dice=tuple(sorted(board.dice)))],
        )
        fair = (each for each in simpler if each != board and is_fair(each, self._chosen_reading))
        return (each.line(self.format.separator) for each in fair)

    def disguise(self, item: str, rng: Random) -> str:
        """The opponent has more markers, where no die can reach. Square 24 is a rule's own."""
        board = _board(item)
        taken = dict(board.mine + board.theirs)
        free = [square for square in range(sum(board.dice) + 1, 24) if square not in taken]
        room = min(2, len(free), 15 - sum(count for _, count in board.theirs))
        theirs = sorted([*board.theirs, *((square, 1) for square in rng.sample(free, room))])
        return board._replace(theirs=tuple(theirs)).line(self.format.separator)

    def predict(self, item: str, bugs: Bugs) -> tuple[int, ...] | None:
        """A mistake can lead to a plan on which the readings differ, and a program may have any."""
        board = _board(item)
        predicted = answer(board, self._reading, bugs)
        # They all start with the plans for three markers, and for two with all three dice.
        entered = sum(predicted[::2]) - sum(count for _, count in board.mine)
        is_open = self._chosen_reading is None and bugs and entered not in (2, 3)
        if is_open and any(answer(board, other, bugs) != predicted for other in _OTHER_READINGS):
            return None
        return by_square(predicted)


def _boards(text: str) -> list[Board]:
    return [
        Board(_stacks(case.position.mine), _stacks(case.position.theirs), tuple(case.dice))
        for case in scripta.parse(text)
    ]


@functools.lru_cache(maxsize=2**12)
def _board(item: str) -> Board:
    return _boards(item)[0]


def _stacks(counts: dict[int, int]) -> Stacks:
    return tuple(sorted(counts.items()))


def _fewer(stacks: Stacks) -> Iterator[Stacks]:
    yield ()
    for place in range(len(stacks)):
        yield stacks[:place] + stacks[place + 1 :]
    for place, (square, count) in enumerate(stacks):
        for lower in range(1, min(count, 3)):
            yield (*stacks[:place], (square, lower), *stacks[place + 1 :])
