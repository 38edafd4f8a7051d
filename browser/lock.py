"""Lists a folder's wheels in its pyodide-lock.json, so that Pyodide loads them from the site.

    python lock.py FOLDER [DISTRIBUTION]

Pyodide's other packages stay listed, and are fetched from its servers when they are imported. Given
the folder of its full distribution, this copies those of them that Fritillus uses.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION
from pyodide_lock import PyodideLockSpec
from pyodide_lock.spec import InfoSpec
from pyodide_lock.utils import add_wheels_to_spec

Packages = dict[str, dict[str, Any]]

FROM_THE_DISTRIBUTION = ("matplotlib", "pandas")


def described(wheels: list[Path], info: dict[str, str]) -> Packages:
    # The library compares a wheel's tag with this platform, and doesn't know the tag's newer form.
    platform = f"pyemscripten_{info['abi_version']}"
    target = InfoSpec(platform=platform, version=PYODIDE_VERSION, python=info["python"])
    empty = PyodideLockSpec(info=target, packages={})
    lock = add_wheels_to_spec(empty, wheels, ignore_missing_dependencies=True)
    packages: Packages = lock.model_dump()["packages"]
    # What is missing serves only a Jupyter server, such as the widgets' extension.
    for package in packages.values():
        package["depends"] = [name for name in package["depends"] if name in packages]
    # Not every browser can wait for a package in the middle of a call, so the widgets' is ready.
    packages["fritillus"]["depends"].append("anywidget")
    return packages


def needed_by(name: str, packages: Packages) -> set[str]:
    return {name}.union(*(needed_by(other, packages) for other in packages[name]["depends"]))


def main(folder: Path, distribution: Path | None = None) -> None:
    path = folder / "pyodide-lock.json"
    lock = json.loads(path.read_text(encoding="utf-8"))
    ours = described(sorted(folder.glob("*.whl")), lock["info"])
    packages = lock["packages"] = lock["packages"] | ours
    used = set().union(*(needed_by(name, packages) for name in FROM_THE_DISTRIBUTION))
    for name in packages.keys() - ours.keys():
        file_name = packages[name]["file_name"]
        if distribution and name in used:
            shutil.copy(distribution / file_name, folder)
        else:
            packages[name]["file_name"] = f"{PYODIDE_CDN_URL}/{file_name}"
    path.write_text(json.dumps(lock), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
