"""Scripta's scored rules, and the kinds of board that put each to the test.

Most rules need a board on which three markers can't enter. Some get it from a block, some from a
full square and some from too few markers at home, so that no one mistake spoils them all.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import chain, combinations, cycle, islice, permutations
from random import Random

from ..._core.problem import Rule
from .boards import ANYTHING, BLOCK, EMPTY, ROOM, Kind, Test, is_fair
from .mistakes import VARIANTS, Board, Plan, answer, chosen_plan

_WALL = (((1, 5), (2, 5), (3, 2)), ((4, 5), (5, 5), (6, 5)))
SAMPLE = [
    Board(((4, 4), (7, 5), (10, 2)), ((9, 2), (13, 1), (15, 5), (21, 3)), (3, 4, 5)),
    Board(*_WALL, (1, 2, 3)),
    Board(*_WALL, (3, 6, 4)),
]
_BOARDS_A_RULE = 10


def _all(*tests: Test) -> Test:
    return lambda board, plan: all(test(board, plan) for test in tests)


def _moves(*markers: int) -> Test:
    return lambda _, plan: len(plan) in markers


def _shows(mistake: str, way: int = 0) -> Test:
    bugs = {mistake: VARIANTS[mistake][way]}
    return lambda board, plan: chosen_plan(board, "statement", bugs) != plan


def _lands(dice: int, on: int) -> Test:
    """A marker that uses so many dice lands on `on` markers: the opponent's if negative."""
    return lambda board, plan: any(
        len(used) == dice and _held(board, sum(used)) == on for used in plan
    )


def _held(board: Board, square: int) -> int:
    return dict(board.mine).get(square, 0) - dict(board.theirs).get(square, 0)


def _only_obstacle(die: int, held: Sequence[int]) -> Test:
    """That die's square is the one thing that stops three markers from entering."""
    return lambda board, plan: (
        bool(plan)
        and all(
            _held(board, face) in (held if index == die else range(-1, 5))
            for index, face in enumerate(board.dice)
        )
    )


def _pair(rank: int) -> Test:
    """Two markers enter, by the pair of dice that has `rank` pairs above it."""
    return lambda board, plan: len(plan) == 2 and plan[1] == (sorted(board.dice)[rank],)


def _plays(ranks: Sequence[int]) -> Test:
    """Just the dice of those ranks by size are used."""
    return lambda board, plan: sorted(chain(*plan)) == [sorted(board.dice)[r] for r in ranks]


def _share_a_square(board: Board, plan: Plan) -> bool:
    return len({sum(dice) for dice in plan}) < len(plan)


def _fills_a_square(board: Board, plan: Plan) -> bool:
    squares = [sum(dice) for dice in plan]
    return any(squares.count(s) > 1 and _held(board, s) + squares.count(s) == 5 for s in squares)


def _uses(square: int, sign: int) -> Test:
    return lambda board, plan: bool(plan) and sign * _held(board, square) > 0


def _high_die_rivals_low_pair(board: Board, plan: Plan) -> bool:
    """Both squares are open. Either can be the farther, so no fixed order of trying is right."""
    low, middle, high = sorted(board.dice)
    return low + middle != high and _held(board, high) == _held(board, low + middle) == 0


def _contested(board: Board, plan: Plan) -> bool:
    return not is_fair(board, None)


_MOVES = _moves(1, 2, 3)
_HAS_NEARER_PAIR = _shows("nearest-pair-played")
_ORDERS = list(permutations(range(3)))
_FULL = (0, 0, 5)
_THREE = Kind(_moves(3), EMPTY + ROOM)

_KINDS: list[tuple[str, str, list[Kind]]] = [
    (
        "three-markers",
        "Three markers enter, a die each, when all three squares are open.",
        [Kind(_moves(3), EMPTY, elsewhere=(0,)), _THREE, _THREE, Kind(_moves(3), EMPTY)],
    ),
    (
        "doubles",
        "Equal dice bring several markers to one square, and give no extra moves.",
        [Kind(_moves(3), (0, 0, 1, 2), faces=(faces,)) for faces in (2, 2, 1)]
        + [Kind(_moves(markers), EMPTY, homes=(markers,), faces=(2,)) for markers in (2, 1)],
    ),
    (
        "lone-marker",
        "A square with one opposing marker is open.",
        [
            Kind(_lands(1, -1), (0, -1)),
            Kind(_lands(2, -1), (0, -1), homes=(2,)),
            Kind(_lands(3, -1), (0, -1), homes=(1,)),
            Kind(_all(_lands(1, -1), _share_a_square), (0, -1), faces=(1, 2)),
        ],
    ),
    (
        "blocked-square",
        "A square with two or more opposing markers is closed.",
        [Kind(_only_obstacle(die, (-2,)), (0, 0, -2)) for die in range(3)]
        + [Kind(_only_obstacle(n % 3, (-n,)), (0, 0, -n)) for n in (3, 4, 5)],
    ),
    (
        "cap-of-five",
        "A square holds at most five of your markers.",
        [Kind(_only_obstacle(die, (5,)), (0, 0, 0, 5)) for die in range(3)]
        + [Kind(_lands(dice, 4), (0, 0, 4), homes=(4 - dice,)) for dice in (1, 2, 3)]
        + [Kind(_all(_moves(2), _shows("cap-ignored")), _FULL, homes=(2,))]
        + [Kind(_all(_moves(1), _shows("cap-ignored")), (0, 5, -3, -3))],
    ),
    (
        "doubles-at-the-cap",
        "Markers that enter one square together all count toward its five.",
        [
            Kind(_all(_MOVES, _shows("doubles-stack-six", 1)), (0, 4), faces=(2,)),
            Kind(_all(_MOVES, _shows("doubles-stack-six", 1)), (0, 3), faces=(1,)),
            Kind(_all(_MOVES, _shows("doubles-stack-six", 2)), (0, 4, -3), faces=(2, 3)),
            Kind(_all(_fills_a_square, _moves(3)), (0, 2, 3), faces=(1, 2)),
            Kind(_all(_fills_a_square, _moves(2)), (3, -3), faces=(2, 3)),
        ],
    ),
    (
        "farthest-pair",
        "When two markers enter, one goes as far as two dice can take it.",
        [Kind(_all(_pair(0), _HAS_NEARER_PAIR), _FULL, (2,), order=order) for order in _ORDERS]
        + [Kind(_all(_pair(1), _HAS_NEARER_PAIR), _FULL, order=order) for order in _ORDERS[::2]]
        + [Kind(_all(_pair(0), _HAS_NEARER_PAIR), (0, 0, 0, -3))],
    ),
    (
        "each-die-once",
        "The second marker uses the die that the first didn't, so a lower pair may be needed.",
        [Kind(_all(_MOVES, _shows("die-used-twice", way)), _FULL) for way in (0, 1, 2)]
        + [Kind(_all(_MOVES, _shows("die-used-twice")), (0, 0, -3))]
        + [Kind(_pair(2), _FULL, order=order) for order in _ORDERS],
    ),
    (
        "jump",
        "Only the landing square matters: a marker passes over closed squares.",
        [Kind(_all(_moves(n), _shows("blocked-square-not-jumped")), (0, -3)) for n in (2, 1)],
    ),
    (
        "one-marker",
        "When two markers can't enter, one takes all three dice if it can land there.",
        [Kind(_moves(1), (0, -3, -3)), Kind(_lands(3, 2), (0, 2), homes=(1,))]
        + [Kind(_moves(1), _FULL, faces=(faces,)) for faces in (2, 1)]
        + [Kind(_moves(1), EMPTY, homes=(1,))],
    ),
    (
        "few-at-home",
        "No more markers enter than are at home.",
        [Kind(_moves(home), (0, 0, 1), homes=(home,)) for home in (2, 1, 3)]
        + [Kind(_moves(1), _FULL, homes=(2,), faces=(2,)), Kind(_moves(2), EMPTY, homes=(2,))],
    ),
    (
        "no-move",
        "The answer is none when no marker can leave home, and only then.",
        [
            Kind(lambda board, plan: not plan and bool(board.mine), (-2, -2, -3, 5)),
            Kind(_moves(1), (0, -2, -2, -2, 5)),
            Kind(_moves(0), EMPTY, homes=(0,)),
            Kind(_moves(0), BLOCK, faces=(1, 2), homes=range(3, 15)),
            Kind(_moves(1), EMPTY, homes=(1,)),
        ],
    ),
    (
        "whole-board",
        "Squares run to 24, each side may use 15 of them, and the answer lists them in order.",
        [
            Kind(_uses(24, 1), EMPTY + ROOM, elsewhere=(3,)),
            Kind(_uses(24, -1), EMPTY + ROOM),
            Kind(lambda _, plan: plan == ((6, 6, 6),), _FULL, faces=(1,)),
            Kind(lambda board, _: len(board.mine) >= 12, (0, 1), elsewhere=(15, 17)),
            Kind(lambda board, _: len(board.theirs) == 15, (0, -1, -1), elsewhere=(15, 17)),
        ],
    ),
]
_RANDOM = [
    Kind(_all(), ANYTHING, range(16), range(7), (3, 3, 3, 2, 2, 1)),
    Kind(_moves(1, 2), ANYTHING, range(16), range(7), (3, 3, 3, 2, 2, 1)),
]


def _contested_kinds(reading: str) -> list[Kind]:
    """Boards on which the readings differ, one kind for each choice that the reading can make."""
    crowded, homes = (0, -2, -2, 5), (range(2, 16), (1,))
    if reading == "all-dice":
        return [Kind(_contested, crowded, home) for home in homes]
    choices = [ranks for size in (2, 1) for ranks in combinations(range(3), size)]
    kinds = [Kind(_all(_plays(ranks), _contested), crowded, h) for h in homes for ranks in choices]
    rivals = (_all(_plays(ranks), _high_die_rivals_low_pair) for ranks in ((2,), (0, 1)))
    return kinds + [Kind(test, crowded, (1,)) for test in rivals]


def rules(reading: str | None, boards_per_run: int, separator: str) -> list[Rule]:
    """The rules for an assignment. Each draws whole runs of `boards_per_run` boards."""

    def mistakes_shown(board: Board) -> int:
        as_read = reading or "statement"
        wrong = (answer(board, as_read, {name: ways[0]}) for name, ways in VARIANTS.items())
        return sum(map(answer(board, as_read, {}).__ne__, wrong))

    def rule(
        name: str,
        description: str,
        kinds: Sequence[Kind],
        *,
        least: int = _BOARDS_A_RULE,
        given: Sequence[Board] = (),
        among: int = 3,
        weight: float = 1,
    ) -> Rule:
        def draw(rng: Random) -> list[list[str]]:
            count = math.ceil(least / boards_per_run) * boards_per_run
            boards = list(given)
            for kind in islice(cycle(kinds), count - len(given)):
                supply = kind.boards(rng, reading if name in ("random", "reading") else None)
                # All test this rule, so take the one that costs least for breaking another.
                offered = list(islice(supply, among))
                boards.append(min(offered, key=mistakes_shown) if among > 1 else offered[0])
            lines = [board.line(separator) for board in boards]
            return [lines[at : at + boards_per_run] for at in range(0, count, boards_per_run)]

        return Rule(name, description, draw, weight)

    sample = "The samples from the problem statement."
    made = [rule("sample", sample, [_THREE], least=len(SAMPLE), given=SAMPLE, weight=0.25)]
    made += [rule(*entry) for entry in _KINDS]
    if reading is not None:
        description = f"Where the statement can be read in several ways, it is read as {reading}."
        made.append(rule("reading", description, _contested_kinds(reading), least=20, among=1))
    return [*made, rule("random", "Random boards and dice.", _RANDOM, least=30, among=1)]
