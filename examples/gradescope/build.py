"""Pack a Gradescope autograder. Its machine has no Rust, so the zip carries Fritillus's wheel."""

import argparse
import zipfile
from pathlib import Path

from fritillus.grading import Assignment

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("assignment", type=Path, help="the assignment's TOML file")
parser.add_argument("wheel", type=Path, help="Fritillus's wheel for Linux on x86-64")
parser.add_argument("--out", type=Path, default=Path("autograder.zip"))
arguments = parser.parse_args()

name = arguments.wheel.name
if not (name.startswith("fritillus-") and "linux" in name and name.endswith(".whl")):
    parser.error(f"{name} is not a Linux wheel of Fritillus")
try:
    Assignment.load(arguments.assignment)
    files = {
        "assignment.toml": arguments.assignment.read_bytes(),
        name: arguments.wheel.read_bytes(),
    }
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
print(arguments.out)
