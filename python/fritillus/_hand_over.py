"""The one call that runs upward: an object asking `fritillus.display` to show it."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


def hand_over(job: str, subject: object, *args: object, **options: object) -> Any:
    """Run one of the display's jobs, which is loaded only when something is first shown."""
    return getattr(import_module("fritillus.display._jobs"), job)(subject, *args, **options)


class Tabular:
    """For a result that a notebook shows as a table."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return cast("str", hand_over("html", self))

    def to_frame(self) -> DataFrame:
        """The data as a pandas DataFrame. Needs the `notebook` extra."""
        return cast("DataFrame", hand_over("frame", self))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw a matplotlib chart, on `ax` if given, and return its axes.

        Needs the `notebook` extra.
        """
        return cast("Axes", hand_over("plot", self, ax))
