"""What the grader needs to know of LCR."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from pathlib import Path
from random import Random

from fritillus import RuleError, lcr

from ..._core.problem import Bugs, Problem, Rule
from .answers import LcrFormat
from .mistakes import ADVICE, VARIANTS, Deal, Standing, play
from .rules import MOST_ROLLS, RULES, every_stage_of_some_games


class Lcr(Problem):
    """An item is a game."""

    title = "LCR"
    source = "ICPC East Central North America 2008"
    format = LcrFormat()
    templates = Path(__file__).with_name("templates")
    variants = VARIANTS
    advice = ADVICE
    layout_signs = {"blank-line-missing": r"Center:\d+\r?\nGame"}  # noqa: RUF012
    reference_mistakes = ("left-right-swapped", "more-than-three-dice", "partial-turn-applied")

    def rules(self) -> list[Rule]:
        return RULES

    def solve(self, text: str) -> str:
        return lcr.solve(text, strict=True)

    def explain(self, item: str) -> str:
        return _played(item).explain()

    def own_runs(self, text: str) -> list[list[str]]:
        deals = [Deal(case.players, case.rolls) for case in lcr.parse(text)]
        for number, deal in enumerate(deals, 1):
            if not (3 <= deal.players <= 10 and deal.rolls):
                raise RuleError(f"game {number} needs 3 to 10 players and at least one roll")
        return [[*map(str, deals)]]

    def smaller(self, item: str) -> Iterator[str]:
        return map(str, _smaller(*Deal.of(item)))

    def disguise(self, item: str, rng: Random) -> str:
        """The game opens with a round or two in which nothing moves."""
        players, rolls = Deal.of(item)
        quiet = "..." * players * (2 if players < 5 else 1)
        return f"{players} {quiet}{rolls}" if len(quiet + rolls) <= MOST_ROLLS else item

    def hazards(self, item: str) -> list[tuple[str, str]]:
        game = _played(item)
        seats, turns = {"R": 0, "L": len(game.chips) - 1}, game.history
        # The faces that pass a chip between the first player and the last.
        faces = [f for f in seats if any(f in t.dice and t.player == seats[f] for t in turns)]
        return [("table-not-round", way) for way in (*faces, "either") if faces]

    def spare_items(self) -> list[str]:
        return every_stage_of_some_games()

    def predict(self, item: str, bugs: Bugs) -> Standing | None:
        return _play_again(item, frozenset(bugs.items()))


def _played(item: str) -> lcr.Game:
    players, rolls = Deal.of(item)
    return lcr.Game(players).play(rolls)


@functools.lru_cache(maxsize=2**14)
def _play_again(item: str, bugs: frozenset[tuple[str, str]]) -> Standing | None:
    """A whole class gets the same games, and makes the same few mistakes."""
    return play(Deal.of(item), dict(bugs))


def _smaller(players: int, rolls: str) -> Iterator[Deal]:
    sizes = [len(rolls) >> halvings for halvings in range(1, len(rolls).bit_length())]
    for length in sorted({3, 6, *sizes, len(rolls) - 3, len(rolls) - 1}):
        if 0 < length < len(rolls):
            yield Deal(players, rolls[:length])
    for fewer in range(3, players):
        yield Deal(fewer, rolls)
    if players > 3:  # With a seat goes its turn, or later rolls would change hands.
        for start in range(0, min(3 * players, len(rolls) - 3), 3):
            yield Deal(players - 1, rolls[:start] + rolls[start + 3 :])
    for size in sorted({3 * players, *sizes, 3, 2}, reverse=True):
        for start in range(0, len(rolls) - size, size):
            yield Deal(players, rolls[:start] + rolls[start + size :])
    for place, face in enumerate(rolls):
        if face != ".":
            yield Deal(players, f"{rolls[:place]}.{rolls[place + 1 :]}")
