"""What only Pyodide does: long calls with no second thread, 32 bits, and its refusals."""

import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest

from fritillus import RuleError, display, lcr, scripta
from fritillus._native.lcr import _kernels
from tests.lcr.test_long_calls import ENDLESS as ENDLESS_LCR

pytestmark = pytest.mark.skipif(sys.platform != "emscripten", reason="`make test-browser` runs it")

ENDLESS = ENDLESS_LCR | {
    "match": lambda **options: scripta.match("adept", "master", 10**6, **options),
    "self-play": lambda **options: scripta.self_play("master", 10**4, **options),
    "rollout": lambda **options: scripta.rollout(
        scripta.Position(), (1, 2, 4), games=10**5, **options
    ),
}


def test_the_lanes_use_webassemblys_vectors():
    assert _kernels() == ["simd128", "plain"]


@pytest.mark.parametrize("call", ENDLESS.values(), ids=ENDLESS)
def test_a_long_call_reports_as_it_goes_and_an_interrupt_stops_it(call):
    pyodide, signals = import_module("pyodide_js"), import_module("js").Uint8Array.new(1)
    reports = []

    def report(*so_far):
        reports.append(so_far)
        if sum(total > 0 for _, total in reports) == 3:
            signals[0] = 2

    pyodide.setInterruptBuffer(signals)
    try:
        with pytest.raises(KeyboardInterrupt):
            call(progress=report, threads=4)
    finally:
        pyodide.setInterruptBuffer(None)
    assert reports == sorted(reports)
    assert reports[-1][0] < reports[-1][1]


def test_a_report_may_make_a_long_call_of_its_own():
    inner = []
    outer = lcr.simulate(
        6, 2_000_000, seed=1, progress=lambda *_: inner.append(lcr.simulate(3, 1000, seed=2))
    )
    assert outer == lcr.simulate(6, 2_000_000, seed=1)
    assert len(inner) > 1
    assert all(each == lcr.simulate(3, 1000, seed=2) for each in inner)


def test_odds_that_32_bits_cannot_hold_are_refused():
    with pytest.raises(RuleError, match="the limit is 1 GiB"):
        lcr.odds(10)
    with pytest.raises(RuleError, match="use simulate"):
        lcr.odds(10, max_memory=2**40)


def test_grading_says_in_a_sentence_that_it_cannot_work():
    from fritillus import grading

    with pytest.raises(OSError, match=r"^Grading runs other programs, which a browser can't do"):
        grading.grade("lcr", "solution.py")


def test_a_pool_of_threads_is_refused_in_a_sentence():
    # Making one in the usual way would skip the test.
    pool = object.__new__(ThreadPoolExecutor)
    with pytest.raises(OSError, match="a browser can't start a pool's threads"):
        scripta.match("random", "random", 4, executor=pool)


def test_what_has_no_picture_is_refused_without_the_grader():
    with pytest.raises(TypeError, match="no picture or table of Selector"):
        display.html(scripta.Selector())


def test_a_library_that_cannot_be_fetched_is_named_with_the_way_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match=r"to_frame\(\) needs pandas.*%pip install pandas"):
        lcr.Game(3).to_frame()
