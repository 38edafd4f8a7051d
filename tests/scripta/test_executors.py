import multiprocessing
import os
import subprocess
import sys
import threading
import traceback
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

from fritillus.scripta import Greedy, Rules, match, rollout, self_play, tournament
from fritillus.scripta._executors import _in_order, _Piece
from tests.grading.programs import UNDER_WINE
from tests.scripta.test_match import any_move
from tests.scripta.test_rollout import DICE, LATE


@pytest.fixture(scope="module", params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "threads":
        with ThreadPoolExecutor(2) as pool:
            yield pool
    elif request.param == "processes":
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
            yield pool
    else:
        if UNDER_WINE:
            pytest.skip("Dask waits for Windows' clock to repeat a reading, and wine's never does")
        from dask.distributed import Client

        local = {"host": "127.0.0.1", "dashboard_address": None, "memory_limit": None}
        with Client(n_workers=1, threads_per_worker=2, **local) as client:
            with pytest.raises(TypeError, match=r"client\.get_executor\(\)"):
                match("random", "random", 2, executor=client)
            yield client.get_executor()


def from_a_notebook(source, name):
    """Defines something as a cell would: in a `__main__` that no worker can import."""
    namespace = {"__name__": "__main__"}
    exec(source, namespace)
    return namespace[name]


CELL = """
def blots(move):
    return list(move.after.mine.values()).count(1)

def tidy(turn):
    return min(turn.moves[:5], key=lambda move: (blots(move), turn.rng.random()))

class Stumped(Exception):
    pass

def stumped(turn):
    raise Stumped("no idea")
"""


@pytest.mark.parametrize(
    "a", ["learned", from_a_notebook(CELL, "tidy"), Greedy(lambda boards: boards[:, 25])]
)
def test_an_executor_changes_no_result(executor, a):
    assert match(a, "random", 8, seed=1, executor=executor) == match(a, "random", 8, seed=1)


def test_a_tournament_takes_an_executor(executor):
    entrants = {"a": lambda turn: turn.rng.choice(turn.moves), "b": "acsl", "c": "random"}
    assert tournament(entrants, 4, seed=1, executor=executor) == tournament(entrants, 4, seed=1)


def test_a_workers_exception_arrives_whole_and_alone(executor, caplog):
    stumped = from_a_notebook(CELL, "stumped")
    with pytest.raises(stumped.__globals__["Stumped"], match="no idea") as raised:
        match(stumped, "random", 600, seed=1, executor=executor)
    report = "".join(traceback.format_exception(raised.value))
    assert "in stumped" in report
    assert "stumped failed in game 0, on Turn(Position(), (" in report
    match("random", "random", 2, executor=executor)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def test_an_exception_that_can_not_be_pickled_breaks_nothing(executor):
    def awkward(turn):
        raise RuntimeError("holding", threading.Lock())

    with pytest.raises(RuntimeError, match="holding"):
        match(awkward, "random", 2, executor=executor)
    assert match("baseline", "random", 2, seed=1, executor=executor).wins == (2, 0)


def test_uneven_pieces_make_up_the_whole_match():
    reports = []
    with ThreadPoolExecutor(3) as pool:
        options = {"seed": 1, "progress": lambda *report: reports.append(report)}
        in_pieces = match("acsl", "acsl", 1030, executor=pool, **options)
    assert in_pieces == match("acsl", "acsl", 1030, seed=1)
    assert reports[-2:] == [(1028, 1030), (1030, 1030)]


@pytest.mark.parametrize("player", ["baseline", lambda turn: turn.rng.choice(turn.moves[:3])])
def test_rollouts_self_play_and_reviews_are_the_same_on_an_executor(executor, player):
    here, there = ({"seed": 1, "executor": each} for each in (None, executor))
    rolled = [rollout(LATE, DICE, moves=2, games=5, strategy=player, **at) for at in (here, there)]
    assert rolled[0] == rolled[1]
    played = [self_play(player, 3, explore=0.2, **at) for at in (here, there)]
    for name in ("positions", "won", "game"):
        assert np.array_equal(*(getattr(each, name) for each in played))
    result = match(player, "baseline", 6, position=LATE, seed=1)
    assert result.review(executor=executor) == result.review()


def test_a_last_short_piece_is_played_and_reported():
    reports = []
    with ThreadPoolExecutor(2) as pool:
        terms = {"games": 515, "moves": 1, "seed": 1}
        there = rollout(LATE, DICE, **terms, executor=pool, progress=lambda *r: reports.append(r))
    assert (there, reports[-1]) == (rollout(LATE, DICE, **terms), (515, 515))


def test_an_interrupted_match_withdraws_its_pieces():
    calls, interrupted, short = [], threading.Event(), Rules(max_turns=10)

    def counted(turn):
        calls.append(turn.position)
        if len(calls) > 10:
            interrupted.wait()
        return any_move(turn)

    def interrupt(done, total):
        raise KeyboardInterrupt

    with ThreadPoolExecutor(1) as pool:
        try:
            with pytest.raises(KeyboardInterrupt):
                match(counted, "random", 500, rules=short, executor=pool, progress=interrupt)
        finally:
            interrupted.set()
    # The first piece and the one under way, with ten calls in each.
    assert len(calls) <= 20


def test_more_pieces_go_out_when_there_prove_to_be_more_workers(monkeypatch):
    submitted = []

    def on_a_large_cluster():
        for _ in range(1000):
            submitted.append(Future())
            submitted[-1].set_result(_Piece(None, seconds=10**5))
            yield submitted[-1]

    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    pieces = _in_order(on_a_large_cluster(), may_cancel=True)
    next(pieces)
    assert len(submitted) == 8
    next(pieces)
    assert len(submitted) == 1000


SCRIPT = """
import multiprocessing, sys
from concurrent.futures import ProcessPoolExecutor
from fritillus import scripta

def mine(turn):
    return turn.rng.choice(turn.moves)

if __name__ == "__main__":
    here = [scripta.match(a, "random", 4, seed=1) for a in (mine, "baseline")]
    with ProcessPoolExecutor(1, multiprocessing.get_context(sys.argv[1])) as pool:
        there = [scripta.match(a, "random", 4, seed=1, executor=pool) for a in (mine, "baseline")]
    print(here == there)
"""


@pytest.mark.parametrize("start", ["spawn", "fork"] if hasattr(os, "fork") else ["spawn"])
def test_a_scripts_own_function_runs_in_a_process_pool(tmp_path, start):
    script = tmp_path / "script.py"
    script.write_text(SCRIPT)
    assert subprocess.check_output([sys.executable, script, start], text=True).split() == ["True"]
