"""Pickles that users kept from a release still open."""

import pickle
from pathlib import Path

from fritillus import scripta

STORED = Path(__file__).parent / "data" / "values-0.1.pickle"


def made_today():
    rules = scripta.Rules(exact_finish=True, max_turns=500)
    heuristic = scripta.Heuristic(lead=1, risk=-2)
    game = scripta.Game(scripta.Position({8: 1}, {13: 1}), rules=rules, seed=7)
    game.play(heuristic(game.roll((3, 4, 5))))
    game.roll()
    return {
        "rules": rules,
        "heuristic": heuristic,
        "turn": game.history[0],
        "move": game.history[0].move,
        "match": scripta.match(heuristic, "baseline", 4, rules=rules, seed=1),
        "game": game,
        "tournament": scripta.tournament(["acsl", "baseline"], 2, seed=1),
        "analysis": scripta.analyze(scripta.Position({24: 1}, finished=14), (1, 2, 3)),
    }


def test_pickles_from_release_0_1_still_open():
    stored, today = pickle.loads(STORED.read_bytes()), made_today()
    for name in ("rules", "heuristic", "turn", "move", "match"):
        assert stored[name] == today[name], name
    assert stored["match"].game(3).history == today["match"].game(3).history
    assert stored["game"].history == today["game"].history
    assert stored["game"].turn == today["game"].turn
    assert stored["tournament"].match("acsl", "baseline").wins == (0, 2)
    assert list(stored["analysis"]) == list(today["analysis"])


def test_a_match_review_and_an_environment_from_release_0_3_still_open():
    stored = pickle.loads(STORED.with_name("values-0.3.pickle").read_bytes())
    short = scripta.Rules(max_turns=4)
    assert stored["review"] == scripta.match("acsl", "baseline", 2, rules=short, seed=1).review()
    assert stored["worst"] == stored["review"].worst
    env = stored["env"]
    assert (env.game.names, env.last()[0]["observation"][52:].sum()) == (("player_0", "acsl"), 2)
