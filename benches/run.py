"""Runs every benchmark, or those named: `make bench ONLY="solve grading"`.

Each runs in its own process, so that none inherits another's memory or threads.
"""

from __future__ import annotations

import os
import platform
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def main() -> None:
    known = sorted(path.stem.removeprefix("bench_") for path in FOLDER.glob("bench_*.py"))
    chosen = sys.argv[1:] or known
    if unknown := set(chosen) - set(known):
        sys.exit(f"There is no benchmark {min(unknown)}; choose from {', '.join(known)}.")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in chosen:
        print(f"\n== {name} ==", flush=True)
        script = f"import bench_{name}; bench_{name}.main()"
        subprocess.run([sys.executable, "-c", script], cwd=FOLDER, check=True)


if __name__ == "__main__":
    main()
