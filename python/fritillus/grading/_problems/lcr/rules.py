"""LCR's scored rules, and games that put each to the test.

A rule's games keep clear of the other rules where they can: only C moves chips unless passing
matters, and most turns move one chip or all three. Most runs hold a single game.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

from fritillus import lcr

from ..._core.problem import Rule
from .mistakes import VARIANTS, Deal, play

SAMPLE = [Deal(3, "LR.CCR.L.RLLLCLR.LL..R...CLR."), Deal(5, "RL....C.L")]
LONG_GAME_ROLLS = 1000
MOST_ROLLS = 2000
_FAIR_DIE = "LCR..."
_LIVELY_DIE = "LLCCRR."

_Test: TypeAlias = Callable[[Deal, lcr.Game], bool]
_Draw: TypeAlias = Callable[[Random], Deal]
# Makes a turn of so many dice.
_Style: TypeAlias = Callable[[Random, int], str]


def _rolls(rng: Random, die: str, count: int) -> str:
    return "".join(rng.choices(die, k=count))


def _one(die: str) -> _Style:
    """At most one chip moves in a turn."""
    return lambda rng, dice: "".join(rng.sample([rng.choice(die), *"." * (dice - 1)], dice))


def _all(die: str) -> _Style:
    """A turn's dice are alike, so no player is left with one or two chips."""
    return lambda rng, dice: rng.choice(die) * dice


def _any(die: str) -> _Style:
    return lambda rng, dice: _rolls(rng, die, dice)


def _game(
    style: _Style,
    *tests: _Test,
    players: Sequence[int] = (3, 4, 5, 6),
    rounds: int = 6,
    spare: Sequence[str] = ".",
) -> _Draw:
    """Draws a game that passes the tests. After its last turn comes a face of each `spare`.

    One spare dot moves no chip, whether a program plays partial turns or wants a roll in hand.
    """

    def draw(rng: Random) -> Deal:
        while True:
            seats = rng.choice(players)
            game, rolls, least = lcr.Game(seats), "", rng.randint(1, seats)
            rest = "".join(rng.choice(faces) for faces in spare)
            for turn in range(1, rounds * seats + 1):
                if game.next_player is None:
                    break
                dice = style(rng, min(3, game.chips[game.next_player]))
                game.step(dice)
                rolls += dice
                seat = game.next_player
                is_over = seat is None or len(rest) < min(3, game.chips[seat])
                moved = set(game.chips) != {3}  # Printing the starting state must earn nothing.
                deal = Deal(seats, rolls + rest)
                if turn >= least and is_over and moved and all(test(deal, game) for test in tests):
                    return deal

    return draw


def _shows(mistake: str, *ways: str) -> _Test:
    """Whether those variants of the mistake, or else all of them, change the players' chips."""
    wrong = [{mistake: way} for way in ways or VARIANTS[mistake]]

    def test(deal: Deal, game: lcr.Game) -> bool:
        standings = (play(deal, bugs) for bugs in wrong)
        return all(each is None or each.chips != tuple(game.chips) for each in standings)

    return test


def _hides(mistake: str) -> _Test:
    return lambda deal, _: play(deal, {mistake: VARIANTS[mistake][0]}) == play(deal, {})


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


def _winner_is_next(deal: Deal, game: lcr.Game) -> bool:
    return game.winner is not None and game.winner == (game.history[-1].player + 1) % deal.players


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


def _no_whole_turn(rng: Random) -> Deal:
    return Deal(rng.randint(3, 10), _rolls(rng, "LCR", rng.randint(1, 2)))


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
    rolls += _rolls(rng, _FAIR_DIE, 5)
    return Deal(len(game.chips), rolls) if len(rolls) <= MOST_ROLLS else _long_game(rng)


def _long_quiet_game(rng: Random) -> Deal:
    """Only its length is hard: nothing moves until the last round."""
    players, rolls = _CALM(rng)
    return Deal(players, "..." * players * (LONG_GAME_ROLLS // (3 * players) + 1) + rolls)


def _any_game(rng: Random) -> Deal:
    players = rng.randint(3, 10)
    die = rng.choice((_FAIR_DIE, _LIVELY_DIE))
    return Deal(players, _rolls(rng, die, rng.randint(1, rng.choice((3, 12, 25)) * players)))


def _several_games(rng: Random) -> list[list[Deal]]:
    """Games that leave something behind for the next: a center, a win, spare rolls."""
    first, won = _CALM(rng), _game(_all("CC."), _won, spare=["C."] * 4)(rng)
    # More than nine games, so that a game's number takes two digits.
    many = [_CALM(rng) for _ in range(10)]
    return [[first, first, won, won, _CALM(rng)], [_no_whole_turn(rng), *many, _no_whole_turn(rng)]]


@functools.cache
def every_stage_of_some_games() -> list[str]:
    """Games cut off after each roll: however a program plays them, some end just as it wins."""
    rng = Random("stages")
    tables = [(3, "CCCLR"), (4, "CCCLR."), (3, "LCR."), (5, "CCC.L"), (3, "LLRC")] * 6
    games = [(players, _rolls(rng, die, 36)) for players, die in tables]
    return [f"{players} {rolls[:end]}" for players, rolls in games for end in range(6, 37)]


def _rule(name: str, description: str, *games: _Draw) -> Rule:
    return _runs(name, description, lambda rng: [[draw(rng)] for draw in games])


def _runs(
    name: str, description: str, draw: Callable[[Random], list[list[Deal]]], weight: float = 1
) -> Rule:
    return Rule(name, description, lambda rng: [[*map(str, run)] for run in draw(rng)], weight)


_CALM = _game(_one("CC."), players=range(3, 10), rounds=1)
_SMALL = (3, 4)

RULES = [
    _runs("sample", "The sample from the problem statement.", lambda _: [SAMPLE], weight=0.25),
    _rule("center", "C puts a chip in the center.", _CALM),
    _rule(
        "pass-left",
        "L passes a chip to the next player, and from the last player to Player 1.",
        _game(_one("L."), _passes("L", -1), _hides("more-than-three-dice"), rounds=1),
        _game(_one("L."), _passes("L", 0), _hides("more-than-three-dice"), rounds=1),
    ),
    _rule(
        "pass-right",
        "R passes a chip to the previous player, and from Player 1 to the last player.",
        _game(_one("R."), _passes("R", 0), _hides("more-than-three-dice"), rounds=1),
        _game(_one("R."), _passes("R", 1), _hides("more-than-three-dice"), rounds=1),
    ),
    _rule(
        "every-die-counts",
        "Each die of a turn moves its own chip.",
        _game(_any("CC."), _shows("one-chip-a-turn"), rounds=1),
    ),
    _rule(
        "at-most-three-dice",
        "A player with more than three chips still rolls three dice.",
        _game(_one("LC."), _rolls_holding(4), _shows("more-than-three-dice"), rounds=1),
        _game(_all("LC."), _rolls_holding(6), _shows("more-than-three-dice"), rounds=1),
    ),
    _rule(
        "fewer-dice",
        "A player with one or two chips rolls one or two dice.",
        _game(_one("CC."), _rolls_holding(1), _shows("always-three-dice")),
        _game(_one("CC."), _rolls_holding(2), _shows("always-three-dice")),
    ),
    _rule(
        "no-chips",
        "A player without chips is skipped, and plays again after being passed one.",
        _game(_one("CCL"), _shows("out-for-good"), players=_SMALL, rounds=9),
        _game(_all("CL."), _shows("out-for-good", "never-rolls", "leaves-the-table")),
    ),
    _rule(
        "partial-turn",
        "A turn is played only if there are enough rolls for all of it.",
        _game(_one("C."), _next_holds(3, 3), rounds=1, spare="CC"),
        _game(_one("CC."), _next_holds(2, 2), spare="C"),
        _game(_one("C"), players=range(3, 10), rounds=1, spare=""),
        _no_whole_turn,
    ),
    _rule(
        "next-player",
        "(*) marks the next player who has chips.",
        _game(_one("CC."), _star_skips(1, wraps=False), spare=""),
        _game(_all("C."), _star_skips(2, wraps=True), spare=""),
        _game(_all("C."), _star_skips(1, wraps=True)),
    ),
    _rule(
        "win",
        "The game stops when one player alone has chips, and (W) marks that player.",
        _game(_all("C."), _won_by(0), spare=["C", "LCR", "LCR", "."]),
        _game(_one("CC."), _won_by(-1, most=1), players=_SMALL, spare=["LCR"] * 7),
        _game(_all("L."), _won_by(1, least=4), players=(3,), spare=["C", "LCR", "LCR", "."]),
    ),
    _rule(
        "win-on-last-roll",
        "A win on the very last roll is a win.",
        _game(_one("CC."), _won_by(0), players=_SMALL, spare=""),
        _game(_all("C."), _won_by(-1), _winner_is_next, spare=""),
        _game(_all("C."), _winner_is_next),
    ),
    _rule(
        "largest-table",
        "There can be ten players.",
        _game(_one("C."), _passes("C", -1), players=(10,), rounds=1),
        _game(_one("LR...."), _passes("L", -1), _passes("R", 0), players=(10,), rounds=1),
    ),
    _rule("long-game", "A game can take more than 1,000 rolls.", _long_game, _long_quiet_game),
    _runs(
        "several-games", "Each game of a run starts afresh, under its own number.", _several_games
    ),
    _runs(
        "random",
        "Games with random players and rolls.",
        lambda rng: [[_any_game(rng) for _ in range(25)] for _ in range(2)],
    ),
]
