"""Pack a Gradescope autograder. Its machine has no Rust, so the zip carries Fritillus's wheel."""

import argparse
import json
import re
import zipfile
from pathlib import Path

from packaging.tags import cpython_tags
from packaging.utils import parse_wheel_filename

from fritillus.grading import Assignment

# Gradescope's default machine is Ubuntu 22.04.
MACHINE = "x86-64 Linux with glibc 2.35 and Python 3.10"
PLATFORMS = [
    *(f"manylinux_2_{minor}_x86_64" for minor in range(35, 4, -1)),
    *(f"manylinux{name}_x86_64" for name in ("2014", "2010", "1")),
]
TAGS = set(cpython_tags((3, 10), ["cp310"], PLATFORMS))


def choose_wheel(paths: list[Path]) -> Path:
    """The newest of the wheels that can run there. A release's other files are passed over."""
    files = [file for path in paths for file in (path.iterdir() if path.is_dir() else [path])]
    wheels = {file: parse_wheel_filename(file.name) for file in files if file.match("*.whl")}
    versions = {
        file: version
        for file, (name, version, _, tags) in wheels.items()
        if name == "fritillus" and tags & TAGS
    }
    if not versions:
        found = ", ".join(sorted(file.name for file in files)) or "nothing"
        raise ValueError(f"Gradescope needs a manylinux wheel for {MACHINE}; found {found}")
    return max(sorted(versions), key=versions.__getitem__)


def with_problem(problem: Path, settings: bytes) -> dict[str, bytes]:
    """A problem's file may be anywhere, so the zip's assignment names a copy."""
    line = f"problem = {json.dumps(f'problem/{problem.name}')}".encode()
    files = {"assignment.toml": re.sub(rb"(?m)^[ \t]*problem[ \t]*=.*", lambda _: line, settings)}
    imported = re.findall(rb"(?m)^(?:from|import) (\w+)", problem.read_bytes())
    beside = (problem.with_name(f"{name.decode()}.py") for name in imported)
    copied = [problem, *filter(Path.is_file, beside)]
    return files | {f"problem/{file.name}": file.read_bytes() for file in copied}


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("assignment", type=Path, help="the assignment's TOML file, or its folder")
parser.add_argument("wheels", type=Path, nargs="+", help="a release's wheels, or their folder")
parser.add_argument("--out", type=Path, default=Path("autograder.zip"))
arguments = parser.parse_args()

try:
    assignment = arguments.assignment
    if assignment.is_dir():
        assignment /= "assignment.toml"
    settings = Assignment.load(assignment)
    wheel = choose_wheel(arguments.wheels)
    files = {"assignment.toml": assignment.read_bytes(), wheel.name: wheel.read_bytes()}
    if settings.problem and Path(settings.problem).suffix == ".py":
        files |= with_problem(Path(settings.problem), assignment.read_bytes())
    for test in settings.tests or ():
        files[test.relative_to(assignment.resolve().parent).as_posix()] = test.read_bytes()
except (OSError, ValueError) as error:
    parser.error(str(error))

with zipfile.ZipFile(arguments.out, "w") as archive:
    for file, content in files.items():
        archive.writestr(file, content)
    for script in ("setup.sh", "run_autograder"):
        # Set here, since a checkout on Windows has neither the mode nor the line ends.
        entry = zipfile.ZipInfo(script)
        entry.create_system, entry.external_attr = 3, 0o100755 << 16
        archive.writestr(entry, Path(__file__).with_name(script).read_text())
print(f"{arguments.out}, with {wheel.name}")
