import sys
from collections.abc import Sequence
from pathlib import Path

__all__ = ["InputError", "RuleError", "__version__"]

__version__: str

class InputError(ValueError):
    line: int
    column: int
    _excerpt: tuple[str, str]

class RuleError(ValueError): ...

_MAX_INPUT_BYTES: int

def _file_text(data: bytes) -> str: ...
def _withhold_players() -> None: ...

if sys.platform == "linux":
    _SYSTEM_CALLS: dict[str, int]

    def _landlock_ruleset(
        abi: int,
        readable: Sequence[Path],
        hidden: Sequence[Path],
        listable: Sequence[Path],
        writable: Sequence[Path],
    ) -> int: ...
    def _seccomp_filters(*, namespaced: bool, may_truncate: bool) -> list[bytes]: ...
    def _supervised_filter() -> bytes: ...
