"""Whole games of Duodecim Scripta, beside OpenSpiel's backgammon, its nearest game.

Native play: `baseline` against itself, and `pyspiel.evaluate_bots` with two uniform random bots.
Python loops: list the legal moves, pick one with `random.choice` and play it; a decision is a
player's move, and rolling the dice is part of its cost. The two environments also build an
observation for each step, and ours takes two or three steps a turn.

The cost of `expert` is that of its mean turn over the mean turn of `learned`, on the positions of
six games. Each rate is the best of five rounds, in which the things compared take turns. Memory is
the growth of the peak resident size between two matches, in a new process, with games cut to one
turn so that there can be millions.
"""

from __future__ import annotations

import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import pyspiel
from open_spiel.python import rl_environment

from fritillus import scripta

ROUNDS = 5
BACKGAMMON = pyspiel.load_game("backgammon")

PEAK_AFTER_MATCH = """
import pathlib, re, sys
from fritillus import scripta
rules = scripta.Rules(max_turns=1)
scripta.match("baseline", "baseline", int(sys.argv[1]), rules=rules, seed=1)
print(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


def best_rates(*jobs: Callable[[], int]) -> list[float]:
    """Each job returns how many things it did."""
    best = [0.0] * len(jobs)
    for _ in range(ROUNDS):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            best[index] = max(best[index], job() / (time.perf_counter() - start))
    return best


def native_backgammon(games: int = 500) -> int:
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in (0, 1)]
    for seed in range(games):
        pyspiel.evaluate_bots(BACKGAMMON.new_initial_state(), bots, seed)
    return games


def native_scripta(name: str, games: int, threads: int = 1) -> int:
    return scripta.match(name, name, games, seed=1, threads=threads, progress=False).games


def backgammon_loop(games: int = 200) -> int:
    rng, decisions = random.Random(1), 0
    for _ in range(games):
        state = BACKGAMMON.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(outcomes, chances)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
    return decisions


def scripta_loop(games: int = 200) -> int:
    rng, decisions = random.Random(1), 0
    for seed in range(games):
        game = scripta.Game(seed=seed)
        while not game.over:
            game.play(rng.choice(game.roll().moves))
            decisions += 1
    return decisions


def environment_loop(games: int = 50) -> int:
    rng, environment, turns = random.Random(1), scripta.env(), 0
    for seed in range(games):
        environment.reset(seed)
        while not environment.game.over:
            environment.step(rng.choice(environment.last()[0]["action_mask"].nonzero()[0]))
        turns += len(environment.game.history)
    return turns


def backgammon_environment_loop(games: int = 50) -> int:
    rng, decisions = random.Random(1), 0
    environment = rl_environment.Environment(BACKGAMMON)
    environment.seed(1)
    for _ in range(games):
        seen = environment.reset()
        while not seen.last():
            legal = seen.observations["legal_actions"][seen.observations["current_player"]]
            seen = environment.step([rng.choice(legal)])
            decisions += 1
    return decisions


def decide_all(name: str, turns: list[scripta.Turn]) -> int:
    return len(list(map(scripta.strategy(name), turns)))


def peak_bytes(games: int) -> int:
    return 1024 * int(subprocess.check_output([sys.executable, "-c", PEAK_AFTER_MATCH, str(games)]))


def main() -> None:
    peer, one, two, aimless, learned = best_rates(
        native_backgammon,
        partial(native_scripta, "baseline", 4_000),
        partial(native_scripta, "baseline", 8_000, threads=2),
        partial(native_scripta, "random", 2_000),
        partial(native_scripta, "learned", 500),
    )
    print(f"OpenSpiel, random backgammon: {peer:,.0f} games/s")
    for name, rate in [("baseline", one), ("random", aimless), ("learned", learned)]:
        print(f"{name} against itself: {rate:,.0f} games/s, {rate / peer:.1f} times OpenSpiel")
    print(f"baseline on two threads: {two:,.0f} games/s, {two / one:.2f} times one thread")

    peer, ours, peer_stepped, stepped = best_rates(
        backgammon_loop, scripta_loop, backgammon_environment_loop, environment_loop
    )
    print(f"Python loop, OpenSpiel: {peer:,.0f} decisions/s")
    print(f"Python loop, Fritillus: {ours:,.0f} decisions/s, {ours / peer:.1f} times OpenSpiel")
    print(f"OpenSpiel's rl_environment: {peer_stepped:,.0f} decisions/s")
    print(
        f"scripta.env(): {stepped:,.0f} turns/s, {stepped / peer:.2f} times OpenSpiel's loop"
        f" and {stepped / peer_stepped:.1f} times its rl_environment"
    )

    played = scripta.match("learned", "baseline", 6, seed=1)
    turns = [turn for number in range(played.games) for turn in played.game(number).history]
    plain, ahead = best_rates(
        partial(decide_all, "learned", turns * 20), partial(decide_all, "expert", turns)
    )
    print(f"a turn of expert costs {plain / ahead:.0f} times one of learned")

    if sys.platform == "linux":
        few, many = 1_000_000, 11_000_000
        growth = (peak_bytes(many) - peak_bytes(few)) / (many - few)
        print(f"memory: {growth:.2f} bytes a game")
