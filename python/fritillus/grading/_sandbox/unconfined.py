"""Runs programs under their limits, but with all the rights of the teacher's account."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping

from .._run.sandbox import Sandbox

if sys.platform == "win32":
    from .windows import JobLauncher as MeteredLauncher
else:
    from .forking import ForkingLauncher as MeteredLauncher

# The last three tell the stubs that macOS has for javac and gcc where the real ones are.
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "JAVA_HOME", "DEVELOPER_DIR", "SDKROOT")


class Unconfined(Sandbox):
    """Every sandbox of the teacher's builds on this."""

    new_launcher = MeteredLauncher

    def inherited(self) -> Mapping[str, str]:
        return {name: os.environ[name] for name in _INHERITED if name in os.environ}
