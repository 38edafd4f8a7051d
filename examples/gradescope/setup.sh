#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image.
set -euo pipefail
source_dir=$(cd "$(dirname "$0")" && pwd)

if ! { python3 -c 'import ensurepip' && command -v g++ && command -v javac; } >/dev/null 2>&1; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3-venv g++ default-jdk-headless
fi

# Gradescope's own harness runs on the system's python3, so that is left as it is.
python3 -m venv "$source_dir/../venv"
wheels=("$source_dir"/fritillus-*.whl)
"$source_dir/../venv/bin/python" -m pip install --quiet "${wheels[0]}[grading]"

# A wrong setting should stop the build, and not a student's run.
"$source_dir/../venv/bin/fritillus" cases "$source_dir/assignment.toml" >/dev/null
