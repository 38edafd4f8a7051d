"""What the charts share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from fritillus.display._words import printable, shortened

# From Okabe and Ito's palette for colour-blind readers. Dashes tell lines apart as well.
BLUE, VERMILION, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#8a8a8a"
SKY = "#56b4e9"
_COLOURS = (BLUE, VERMILION, GREEN, "#cc79a7", "#e69f00", SKY, GREY)
_DASHES = ((), (5, 2), (1, 1.2), (6, 2, 1, 2), (2.5, 1.5), (8, 2, 1, 2, 1, 2))
_LONGEST_LABEL = 52


def axes(ax: object, title: str, *, height: float = 3.6, grid: str | None = "y") -> Axes:
    """`ax`, or a new figure's axes, titled and tidied."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=(7.2, height), layout="constrained")[1]
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be a matplotlib Axes or None, not {type(ax).__name__}")
    ax.set_title(title)
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    if grid:
        ax.grid(axis="x" if grid == "x" else "y", alpha=0.35)
    return ax


def rows_of_bars(ax: object, title: str, labels: Sequence[str]) -> Axes:
    """Axes for one horizontal bar a label, the first on top."""
    ax = axes(ax, title, height=1.3 + 0.32 * max(len(labels), 2), grid="x")
    ax.set_yticks(range(len(labels)), map(label, labels))
    ax.set_ylim(max(len(labels), 1) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    return ax


def label(text: str) -> str:
    """A user's text, which matplotlib must not take for mathematics."""
    return printable(shortened(text, _LONGEST_LABEL)).replace("$", r"\$")


def line(index: int) -> dict[str, Any]:
    dashes = _DASHES[index % len(_DASHES)]
    return {"color": _COLOURS[index % len(_COLOURS)], "linestyle": (0, dashes) if dashes else "-"}


def ink() -> Any:
    return mpl.rcParams["text.color"]


def reference(words: str) -> dict[str, Any]:
    """The style of a line to compare against."""
    return {"color": ink(), "linestyle": "--", "linewidth": 1, "label": words}


def errors(values: Iterable[float], intervals: Iterable[Sequence[float]]) -> list[list[float]]:
    """Intervals as the distances that matplotlib takes."""
    pairs = list(zip(values, intervals, strict=True))
    return [[max(0, v - i[0]) for v, i in pairs], [max(0, i[1] - v) for v, i in pairs]]


def legend_beside(ax: Axes) -> None:
    entries = len(ax.get_legend_handles_labels()[0])
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, ncols=1 + entries // 14)


def as_percent(axis: Axis, name: str) -> None:
    axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda share, _: f"{round(100 * share, 9) + 0:g}%")
    axis.set_label_text(name)


def as_count(axis: Axis, name: str) -> None:
    axis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axis.set_label_text(name)
