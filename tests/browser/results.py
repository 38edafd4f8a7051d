"""Prints results that must be the same in Pyodide as natively, to the last bit."""

import json
import warnings
from unittest.mock import patch

from fritillus import lcr, scripta
from tests.released import seeded


def simulation(players, games, **rules):
    result = lcr.simulate(players, games, rules=lcr.Rules(**rules), seed=2**64 - 1)
    return result.wins.tolist(), result.lengths.tolist()


def results():
    with warnings.catch_warnings(), patch.object(seeded, "_competition"):
        warnings.filterwarnings("ignore", ".* was trained without exact_finish")
        released = seeded.results_of_0_1() | seeded.results_added_in_0_2()
    del released["competition"]
    game = scripta.match("baseline", "adept", 2, seed=2**40).game(0)
    positions = [turn.position for turn in game.history]
    wild = lcr.Rules(die="LCRW..")
    return released | {
        "many batches": simulation(6, 1_000_001),
        "crowded lanes": simulation(90, 2000),
        "bytes": simulation(5, 20_000, chips=8, max_dice=8),
        "16 bits": simulation(3, 500, chips=300, max_dice=9),
        "32 bits": simulation(2, 20, chips=20_000, max_dice=50),
        "odds": lcr.odds(6).win_probability.tolist(),
        "odds by turn": lcr.odds(7, max_memory=20 << 20).win_probability.tolist(),
        "wild odds": lcr.odds(4, rules=wild).win_probability.tolist(),
        "review": game.review().loss.tolist(),
        "a roll ahead": scripta.evaluate(positions[::6], depth=1).tolist(),
    }


if __name__ == "__main__":
    print(json.dumps(results()))
