"""Each release has a folder here, which that release wrote. None is ever made again."""

import json
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = ("0.1", "0.2")


def recorded(release, name):
    return json.loads((HERE / release / name).read_text(encoding="utf-8"))
