"""The kernels in Pyodide under Node, against the native module on one thread: `make bench-browser`.

Both do the same seeded work. Times are processor time, the best of five, so they leave out the
first run, in which V8 has yet to optimise the WebAssembly.
"""

from __future__ import annotations

import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module

from fritillus import lcr, scripta
from fritillus._native.lcr import _kernels, _simulate_on

IN_PYODIDE = sys.platform == "emscripten"
ALONE = {"threads": 1, "progress": False}
SEEDED = {"seed": 1, **ALONE}
CASES = "5 LR.CCR.L.RLLLCLR.LL..R...CLR.LR.CCR.L.RLLLCLR.LL..\n" * 300_000
JOBS: dict[str, Callable[[], object]] = {
    "`lcr.simulate`, 3,000,000 games of 6": partial(lcr.simulate, 6, 3_000_000, **SEEDED),
    "a tenth as many, without vectors": partial(_simulate_on, "plain", 6, 300_000, seed=1),
    "`lcr.simulate`, 8 chips and 8 dice": partial(
        lcr.simulate, 6, 1_000_000, rules=lcr.Rules(chips=8, max_dice=8), **SEEDED
    ),
    "`lcr.odds`, 7 players": partial(lcr.odds, 7, **ALONE),
    "`lcr.solve`": partial(lcr.solve, CASES),
    "`match`, baseline": partial(scripta.match, "baseline", "baseline", 1000, **SEEDED),
    "`match`, learned": partial(scripta.match, "learned", "learned", 400, **SEEDED),
    "`match`, adept": partial(scripta.match, "adept", "adept", 100, **SEEDED),
    "`train`": partial(scripta.train, 200, **SEEDED),
}


def processor_time() -> float:
    if not IN_PYODIDE:
        return time.process_time()
    # Pyodide's own `process_time` is the wall clock.
    usage = import_module("js").process.cpuUsage()
    return float(usage.user + usage.system) / 1e6


def seconds(job: Callable[[], object]) -> float:
    start = processor_time()
    job()
    return processor_time() - start


def measured() -> tuple[str, dict[str, float]]:
    rounds = [{name: seconds(job) for name, job in JOBS.items()} for _ in range(5)]
    return _kernels()[0], {name: min(each[name] for each in rounds) for name in JOBS}


def main() -> None:
    if IN_PYODIDE:
        print(json.dumps(measured()))
        return
    kernel, native = measured()
    their_kernel, pyodide = json.loads(subprocess.check_output([".ci/pyodide", "benches.browser"]))
    print(f"| work | native ({kernel}) | Pyodide ({their_kernel}) | speed against native |")
    print("| --- | --- | --- | --- |")
    for name in JOBS:
        ratio = native[name] / pyodide[name]
        print(f"| {name} | {native[name]:.2f} s | {pyodide[name]:.2f} s | {ratio:.2f} |")


if __name__ == "__main__":
    main()
