"""LCR's scored rules, and games that put each to the test.

Most runs hold a single game, so a program that mishandles several games in a
run loses that rule and keeps the others.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TypeAlias

from fritillus import lcr

from .base import Rule, most_focused
from .lcr_model import VARIANTS, Deal, play

SAMPLE = [Deal(3, "LR.CCR.L.RLLLCLR.LL..R...CLR."), Deal(5, "RL....C.L")]
LONG_GAME_ROLLS = 1000
_FAIR_DIE = "LCR..."
_LIVELY_DIE = "LLCCRR."

_Test: TypeAlias = Callable[[Deal, lcr.Game], bool]
_Draw: TypeAlias = Callable[[Random], Deal]


def _rolls(rng: Random, die: str, count: int) -> str:
    return "".join(rng.choices(die, k=count))


def _game(
    *tests: _Test,
    die: str = _LIVELY_DIE,
    players: Sequence[int] = (3, 4, 5),
    most_rolls: int = 24,
    spare: int = 0,
) -> _Draw:
    """Draws a game that passes the tests, with `spare` rolls after its last whole turn."""

    def candidates(rng: Random) -> Iterator[Deal]:
        while True:
            seats, rolls = rng.choice(players), _rolls(rng, die, rng.randint(3, most_rolls))
            used = len(rolls) - len(lcr.Game(seats).play(rolls).unused)
            deal = Deal(seats, rolls[:used] + _rolls(rng, "LCR", spare))
            game = lcr.Game(seats).play(deal.rolls)
            moved = set(game.chips) != {3}  # Printing the starting state must earn nothing.
            if moved and len(game.unused) == spare and all(test(deal, game) for test in tests):
                yield deal

    return lambda rng: most_focused(candidates(rng), play, VARIANTS, among=8)


def _shows(mistake: str, *ways: str) -> _Test:
    """Whether those variants of the mistake, or else all of them, change the answer."""
    wrong = [{mistake: way} for way in ways or VARIANTS[mistake]]
    return lambda deal, _: all(play(deal, bugs) != play(deal, {}) for bugs in wrong)


def _has_turn(test: Callable[[lcr.Turn], bool]) -> _Test:
    return lambda _, game: any(map(test, game.history))


def _passes(face: str, seat: int) -> _Test:
    return _has_turn(lambda turn: face in turn.dice and turn.player == seat % len(turn.after.chips))


def _rolls_holding(chips: int) -> _Test:
    return _has_turn(lambda turn: turn.before.chips[turn.player] == chips and turn.dice != "...")


def _won(deal: Deal, game: lcr.Game) -> bool:
    return game.winner is not None


def _won_by(seat: int, least: int = 1, most: int = 30) -> _Test:
    return lambda deal, game: (
        game.winner == seat % deal.players and (least <= max(game.chips) <= most)
    )


def _next_holds(least: int, most: int) -> _Test:
    return lambda _, game: (
        game.winner is None and (least <= game.chips[game.next_player or 0] <= most)
    )


def _star_skips(least: int, *, wraps: bool) -> _Test:
    def test(deal: Deal, game: lcr.Game) -> bool:
        if game.next_player is None:
            return False
        last = game.history[-1].player
        skipped = (game.next_player - last - 1) % deal.players
        return skipped >= least and (game.next_player < last) == wraps

    return test


def _long_game(rng: Random) -> Deal:
    """Fair dice seldom last 1,000 rolls, so C is made rare and early wins are taken back."""
    game, rolls = lcr.Game(rng.randint(4, 9)), ""
    length = LONG_GAME_ROLLS + rng.randint(100, 500)
    while game.next_player is not None:
        prolong = len(rolls) < length
        die = "LR." * 60 + "C" if prolong else _FAIR_DIE
        dice = _rolls(rng, die, min(3, game.chips[game.next_player]))
        game.step(dice)
        if prolong and (game.winner is not None or sum(game.chips) < 5):
            game.undo()
        else:
            rolls += dice
    return Deal(len(game.chips), rolls + _rolls(rng, _FAIR_DIE, 5))


def _long_unfinished_game(rng: Random) -> Deal:
    """A win says little about the way there, and chips all round the table say more."""
    players, rolls = _long_game(rng)
    return Deal(players, rolls[: LONG_GAME_ROLLS + 50])


def _any_game(rng: Random) -> Deal:
    players = rng.randint(3, 10)
    die = rng.choice((_FAIR_DIE, _LIVELY_DIE))
    return Deal(players, _rolls(rng, die, rng.randint(1, rng.choice((3, 12, 25)) * players)))


def _several_games(rng: Random) -> list[list[Deal]]:
    """Games that leave something behind for the next: a center, a win, spare rolls."""
    unfinished, won = _game(_next_holds(3, 30), spare=2), _game(_won, spare=4)
    no_whole_turn = [Deal(rng.randint(3, 10), _rolls(rng, "LCR", count)) for count in (1, 2)]
    first, second = unfinished(rng), won(rng)
    # More than nine games, so that a game's number takes two digits.
    many = [_any_game(rng) for _ in range(10)]
    return [[first, first, second, second, unfinished(rng)], [*no_whole_turn, *many]]


@functools.cache
def every_stage_of_some_games() -> list[Deal]:
    """Games cut off after each roll: however a program plays them, some end just as it wins."""
    rng = Random("stages")
    tables = [(3, "CCCLR"), (4, "CCCLR."), (3, "LCR."), (5, "CCC.L"), (3, "LLRC")] * 6
    games = [(players, _rolls(rng, die, 36)) for players, die in tables]
    return [Deal(players, rolls[:end]) for players, rolls in games for end in range(6, 37)]


def _rule(name: str, description: str, *games: _Draw) -> Rule[Deal]:
    return Rule(name, description, lambda rng: [[draw(rng)] for draw in games])


RULES = [
    Rule("sample", "The sample from the problem statement.", lambda _: [SAMPLE], weight=0.25),
    _rule("center", "C puts a chip in the center.", _game(die="C..", most_rolls=9)),
    _rule(
        "pass-left",
        "L passes a chip to the next player, and from the last player to Player 1.",
        _game(_shows("left-right-swapped"), _passes("L", -1), _passes("L", 0), die="L.."),
    ),
    _rule(
        "pass-right",
        "R passes a chip to the previous player, and from Player 1 to the last player.",
        _game(_shows("left-right-swapped"), _passes("R", 0), _passes("R", 1), die="R.."),
    ),
    _rule(
        "every-die-counts",
        "Each die of a turn moves its own chip.",
        _game(_shows("one-chip-a-turn"), most_rolls=9),
    ),
    _rule(
        "at-most-three-dice",
        "A player with more than three chips still rolls three dice.",
        _game(_shows("more-than-three-dice"), _rolls_holding(4)),
        _game(_shows("more-than-three-dice"), _rolls_holding(6), die="LLR."),
    ),
    _rule(
        "fewer-dice",
        "A player with one or two chips rolls one or two dice.",
        _game(_shows("always-three-dice"), _rolls_holding(1)),
        _game(_shows("always-three-dice"), _rolls_holding(2)),
    ),
    _rule(
        "no-chips",
        "A player without chips is skipped, and plays again after being passed one.",
        _game(_shows("out-for-good"), most_rolls=36),
        _game(_shows("out-for-good", "never-rolls"), _won, most_rolls=48, spare=3),
    ),
    _rule(
        "partial-turn",
        "Rolls that are too few for a whole turn are ignored.",
        _game(_next_holds(3, 30), spare=2),
        _game(_next_holds(2, 2), spare=1),
    ),
    _rule(
        "next-player",
        "(*) marks the next player who has chips.",
        _game(_star_skips(1, wraps=False), most_rolls=30),
        _game(_star_skips(2, wraps=True), most_rolls=30),
        _game(_star_skips(1, wraps=True), spare=1),
    ),
    _rule(
        "win",
        "The game stops when one player alone has chips, and (W) marks that player.",
        _game(_won_by(0), players=(3, 4), spare=3),
        _game(_won_by(-1, most=1), players=(3,), most_rolls=36, spare=7),
        _game(_won_by(1, least=4), players=(3,), spare=4),
    ),
    _rule(
        "win-on-last-roll",
        "A win on the very last roll is a win.",
        _game(_won_by(0)),
        _game(_won_by(-1)),
        _game(_won, lambda _, game: max(game.chips) >= 3, spare=1),
    ),
    _rule(
        "largest-table",
        "There can be ten players.",
        _game(_passes("L", -1), _passes("R", 0), players=(10,), most_rolls=60),
        _game(_won, players=(10,), most_rolls=200, spare=3),
    ),
    _rule("long-game", "A game can take more than 1,000 rolls.", _long_game, _long_unfinished_game),
    Rule(
        "several-games", "Each game of a run starts afresh, under its own number.", _several_games
    ),
    Rule(
        "random",
        "Games with random players and rolls.",
        lambda rng: [[_any_game(rng) for _ in range(25)] for _ in range(2)],
    ),
]
