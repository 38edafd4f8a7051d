"""The contest solvers: against C, as the input grows, and from a cold start.

LCR cases have 3 to 10 players and 1 to 100 random rolls. Scripta cases are random boards of up
to 12 stacks. The C baseline is built with -O3, reads a cached file and writes to the null
device; `lcr.solve` takes the same bytes, and its answer is first checked against the baseline's.
Times are the best of five. Memory is the growth of the peak resident size, in a new process.
"""

from __future__ import annotations

import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fritillus import lcr, scripta

SIZES = (100_000, 300_000, 1_000_000)

# Linux carries getrusage's peak across exec, so the kernel's own figure is read where there is one.
PEAK_GROWTH = """
import pathlib, re, resource, sys, fritillus
def peak():
    status = pathlib.Path("/proc/self/status")
    if status.exists():
        return int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]) * 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
solve = getattr(fritillus, sys.argv[1]).solve
before = peak()
solve(pathlib.Path(sys.argv[2]).read_bytes())
print(peak() - before)
"""


def lcr_case(rng: random.Random) -> str:
    return f"{rng.randint(3, 10)} {''.join(rng.choices('LCR...', k=rng.randint(1, 100)))}\n"


def scripta_case(rng: random.Random) -> str:
    squares = rng.sample(range(1, 25), 12)
    numbers: list[int] = []
    for own in (squares[:6], squares[6:]):
        pairs: list[int] = []
        for square in sorted(own[: rng.randint(0, 6)]):
            if count := min(rng.randint(1, 5), 15 - sum(pairs[::2])):
                pairs += [count, square]
        numbers += [len(pairs) // 2, *pairs]
    return ",".join(map(str, numbers + rng.choices(range(1, 7), k=3))) + "\n"


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def in_turns(jobs: list[Callable[[], object]], rounds: int) -> list[tuple[float, ...]]:
    """Each job's times. Taking turns spreads any drift of the machine over all of them."""
    return list(zip(*([seconds(job) for job in jobs] for _ in range(rounds)), strict=True))


def run_on(command: list[str], path: Path, output: int = subprocess.DEVNULL) -> bytes:
    with path.open("rb") as file:
        return subprocess.run(command, stdin=file, stdout=output, check=True).stdout


def against_c(path: Path) -> None:
    program = str(path.with_name("baseline"))
    source = Path(__file__).parent / "baselines" / "lcr_solve.c"
    subprocess.run(["cc", "-O3", "-o", program, source], check=True)
    text = path.read_bytes()
    if lcr.solve(text).encode() != run_on([program], path, subprocess.PIPE):
        sys.exit("lcr.solve and the C baseline disagree")
    jobs: dict[str, Callable[[], object]] = {
        "C scanf/printf": partial(run_on, [program], path),
        "lcr.solve": partial(lcr.solve, text),
        "fritillus lcr solve": partial(
            run_on, [sys.executable, "-m", "fritillus", "lcr", "solve"], path
        ),
    }
    best = [min(times) for times in in_turns(list(jobs.values()), 5)]
    print(f"LCR, {SIZES[-1]:,} cases")
    for name, taken in zip(jobs, best, strict=True):
        print(f"  {name:<20} {taken:6.3f} s  {best[0] / taken:4.1f} times the baseline's speed")


def scaling(game: str, solve: Callable[[bytes], str], cases: list[str], path: Path) -> None:
    print(f"{game}.solve, cost of a case")
    for size in SIZES:
        text = "".join(cases[:size]).encode()
        path.write_bytes(text)
        taken = min(seconds(partial(solve, text)) for _ in range(5))
        memory = int(subprocess.check_output([sys.executable, "-c", PEAK_GROWTH, game, path]))
        print(f"  {size:>9,} cases  {taken / size * 1e9:5.0f} ns  {memory / size:4.0f} bytes")


def cold_start() -> None:
    scripts = {
        "bare interpreter": "pass",
        "import and lcr.solve": "import fritillus; fritillus.lcr.solve('3 LCR')",
        "import and scripta.solve": "import fritillus; fritillus.scripta.solve('0,0,1,2,3')",
    }
    jobs: list[Callable[[], object]] = [
        partial(subprocess.run, [sys.executable, "-c", script], check=True)
        for script in scripts.values()
    ]
    medians = [statistics.median(times) for times in in_turns(jobs, 60)]
    print("Cold start, median of 60")
    for name, taken in zip(scripts, medians, strict=True):
        print(f"  {name:<25} {taken * 1e3:5.1f} ms  {taken / medians[0]:4.2f} times the bare one")


def main() -> None:
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cases.txt")
        scaling("scripta", scripta.solve, [scripta_case(rng) for _ in range(SIZES[-1])], path)
        scaling("lcr", lcr.solve, [lcr_case(rng) for _ in range(SIZES[-1])], path)
        against_c(path)
    cold_start()
