"""Results that a seed fixes for good, as plain data."""

import hashlib
import tempfile
from pathlib import Path

from fritillus import grading, lcr, scripta

BUILT_INS = ("random", "acsl", "hitter", "baseline", "learned", "expert")
SLOW = ("expert", "adept", "master")


def _digest(data):
    return hashlib.sha256(data).hexdigest()


def _saved(network):
    with tempfile.TemporaryDirectory() as folder:
        network.save(Path(folder, "net"))
        return _digest(Path(folder, "net").read_bytes())


def _moves(game):
    return _digest("\n".join(f"{turn.dice} {turn.move}" for turn in game.history).encode())


def _match(name, rules):
    result = scripta.match(name, "baseline", 2 if name in SLOW else 20, rules=rules, seed=3)
    return [result.winners.tolist(), result.mean_turns, _moves(result.game(1))]


def results_of_0_1():
    exact = scripta.Rules(exact_finish=True, max_turns=300)
    return {
        **{f"{name} against baseline": _match(name, None) for name in BUILT_INS},
        **{f"{name} with exact_finish": _match(name, exact) for name in BUILT_INS},
        "the shipped network": _saved(scripta.strategy("learned")),
        "a trained network": _saved(scripta.train(48, seed=2)),
        "a network for exact_finish": _saved(scripta.train(20, rules=exact, seed=2)),
        "tournament": scripta.tournament(BUILT_INS[:4], 10, seed=4).ratings,
        "lcr game": [turn.dice for turn in lcr.Game(4).play_random(seed=5).history],
        "lcr simulation": lcr.simulate(6, 5000, seed=6).wins.tolist(),
        "lcr house rules": lcr.simulate(
            3, 5000, rules=lcr.Rules(chips=5, max_dice=2, die="LLCR."), seed=7
        ).wins.tolist(),
    }


def _competition():
    with tempfile.TemporaryDirectory() as folder:
        for number, move in enumerate(("turn.moves[0]", "turn.rng.choice(turn.moves)"), 1):
            source = f"def choose(turn): return {move}"
            Path(folder, f"student0{number}.py").write_bytes(source.encode())
        result = grading.compete(folder, 2, move_time=60, seed=8)
    return [_moves(result.match(name, "baseline").game(1)) for name in ("student01", "student02")]


def results_added_in_0_2():
    wild, start = lcr.Rules(die="LCRW.."), scripta.Position()
    rollout = scripta.rollout(start, (1, 2, 4), moves=2, games=36, strategy="learned", seed=9)
    played = scripta.self_play("baseline", 3, explore=0.1, seed=10)
    game = lcr.Game(4, rules=wild).play_random(seed=5)
    return {
        **{f"{name} against baseline": _match(name, None) for name in ("adept", "master")},
        "a wide network": _saved(scripta.train(16, wide=True, seed=2)),
        "rollout": [[str(each.move), round(each.win_probability, 6)] for each in rollout],
        "self-play": [_digest(str(played.positions.tolist()).encode()), int(played.won.sum())],
        "wild lcr game": [f"{turn.dice} {turn.taken}" for turn in game.history],
        "wild lcr simulation": lcr.simulate(4, 5000, rules=wild, seed=6).wins.tolist(),
        "competition": _competition(),
    }


# A release's file holds only what that release added.
RESULTS = {"0.1": results_of_0_1, "0.2": results_added_in_0_2}
