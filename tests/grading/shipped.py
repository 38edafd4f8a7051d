"""The likenesses of the programs in examples/. To refresh: python -m tests.grading.shipped"""

import json

from tests.grading.internals.classes import LIKENESSES_FILE, likeness
from tests.grading.programs import EXAMPLES


def likenesses():
    found = {}
    for path in [*EXAMPLES.glob("class/*/*"), *EXAMPLES.glob("solutions/*")]:
        name = path.relative_to(EXAMPLES.parent).as_posix()
        if path.is_file():
            found[name] = likeness(path, "scripta" if "scripta" in name.lower() else "lcr")
    return {name: digest for name, digest in sorted(found.items()) if digest}


if __name__ == "__main__":
    LIKENESSES_FILE.write_bytes(json.dumps(likenesses(), indent=1).encode() + b"\n")
