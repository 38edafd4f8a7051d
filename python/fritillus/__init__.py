"""Two dice games from programming contests: LCR and Duodecim Scripta.

>>> from fritillus import lcr, scripta
>>> lcr.Game(3).play("LR.").chips
(1, 4, 4)
>>> scripta.solve("0,0,3,4,5")
'1,3,1,4,1,5\\n'
"""

from fritillus._native import InputError, RuleError, __version__

# Importing `typing` for this flag would cost more than all the rest of the import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus import lcr, scripta
del TYPE_CHECKING

__all__ = ["InputError", "RuleError", "__version__", "lcr", "scripta"]

_SUBMODULES = ("display", "grading", "lcr", "scripta")


def __getattr__(name: str) -> object:
    if name not in _SUBMODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    __import__(f"{__name__}.{name}")
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *_SUBMODULES})
