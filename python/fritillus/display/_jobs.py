"""What `hand_over` calls: each job finds the function that does it for an object's class.

Classes are known by name and drawing code is loaded on use, so that nothing here imports the
modules above it, or an extra that the job doesn't need.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any

from fritillus.display._extra import needs_extra

# Each class's function, in the module named before the dot in each job's package.
_PICTURED = {
    "lcr.State": "state",
    "lcr.Turn": "turn",
    "lcr.Game": "game",
    "scripta.Position": "position",
    "scripta.Selection": "selection",
    "scripta.Move": "move",
    "scripta.Turn": "turn",
    "scripta.Game": "game",
}
_TABULAR = {
    "lcr.Odds": "odds",
    "lcr.OddsHistory": "odds_history",
    "lcr.Simulation": "simulation",
    "scripta.Match": "match",
    "scripta.Tournament": "tournament",
    "scripta.Analysis": "analysis",
    "scripta.Network": "network",
    "grading.Report": "report",
    "grading.ClassReport": "class_report",
}
_FUNCTIONS = _PICTURED | _TABULAR


def _kind_of(subject: object) -> str:
    """A name such as "lcr.State"."""
    for class_ in type(subject).__mro__:
        package, _, inner = class_.__module__.partition(".")
        kind = f"{inner.partition('.')[0]}.{class_.__name__}"
        if package == "fritillus" and kind in _FUNCTIONS:
            return kind
    raise TypeError(f"there is no picture or table of {type(subject).__name__} objects")


def _run(job_package: str, subject: object, *args: object) -> Any:
    kind = _kind_of(subject)
    module = import_module(f"fritillus.display.{job_package}.{kind.partition('.')[0]}")
    return getattr(module, _FUNCTIONS[kind])(subject, *args)


def svg(subject: object) -> str:
    kind = _kind_of(subject)
    if kind not in _PICTURED:
        raise TypeError(f"{kind} is shown as a table, which has no SVG: use HTML, or its .plot()")
    return str(_run("_pictures", subject).svg())


def html(subject: object) -> str:
    if _kind_of(subject) in _PICTURED:
        return str(_run("_pictures", subject).html())
    return str(_run("_tables", subject))


def frame(subject: object) -> Any:
    needs_extra("to_frame()", "pandas")
    return _run("_frames", subject)


def plot(subject: object, ax: object = None) -> Any:
    needs_extra("plot()", "matplotlib")
    return _run("_plots", subject, ax)


def plot_lengths(simulation: Any, ax: Any = None) -> Any:
    needs_extra("plot_lengths()", "matplotlib")
    from fritillus.display._plots.lcr import lengths

    return lengths(simulation, ax)


def replay(game: Any) -> Any:
    needs_extra("replay()", "anywidget")
    from fritillus.display._widgets import replay

    return replay.of_lcr(game) if _kind_of(game) == "lcr.Game" else replay.of_scripta(game)


def play(game: Any, choose: Any, name: str, first: bool) -> Any:
    needs_extra("play()", "anywidget")
    from fritillus.display._widgets.play import Play
    from fritillus.display._widgets.sitting import Sitting

    return Play(Sitting(game, choose, name, person=0 if first else 1))
