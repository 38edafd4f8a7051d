#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image.
set -euo pipefail
umask 022 # Submissions run as another user, who must be able to use what is installed.
source_dir=$(cd "$(dirname "$0")" && pwd)

packages=()
python3 -c 'import ensurepip' 2>/dev/null || packages+=(python3-venv)
command -v g++ >/dev/null || packages+=(g++)
java_version=0
if [[ $(javac -version 2>&1) =~ javac\ ([0-9]+) ]]; then
    java_version=${BASH_REMATCH[1]}
fi
if ((${#packages[@]} || java_version < 25)); then
    apt-get update
    # Ubuntu 22.04's default JDK is 11, which has neither records nor switch expressions.
    for version in 25 21 17; do
        if ((java_version < version)) && apt-cache show "openjdk-$version-jdk-headless" &>/dev/null; then
            packages+=("openjdk-$version-jdk-headless")
            java_version=$version
        fi
    done
    if ((java_version < 17)); then
        echo "This image offers no JDK 17 or later; choose a newer Ubuntu." >&2
        exit 1
    fi
    DEBIAN_FRONTEND=noninteractive apt-get install -y "${packages[@]}"
fi

# Gradescope's own harness runs on the system's python3, so that is left as it is.
python3 -m venv "$source_dir/../venv"
wheels=("$source_dir"/fritillus-*.whl)
"$source_dir/../venv/bin/python" -m pip install --quiet "${wheels[0]}[grading]"

# That user gets nothing of Fritillus but the code that runs beside a submission.
command -p find "$source_dir"/../venv/lib/python*/site-packages/fritillus \
    -name host -prune -o -type f -exec "$(command -pv chmod)" o= {} +
command -p chmod o= "$source_dir"

# A wrong setting should stop the build, and not a student's run.
"$source_dir/../venv/bin/fritillus" cases "$source_dir/assignment.toml" >/dev/null
