"""The one call that runs upward: an object asking `fritillus.display` to show it.

The display is loaded only when something is first shown.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable

    from matplotlib.axes import Axes
    from pandas import DataFrame

    from fritillus._native.scripta import Game, Move, Turn


class Shown:
    """For an object that a notebook shows as HTML."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from fritillus.display._jobs import html

        return html(self)


class Pictured(Shown):
    """For an object that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        from fritillus.display._jobs import svg

        return svg(self)


class Tabular(Shown):
    """For a result that a notebook shows as a table."""

    __slots__ = ()

    def to_frame(self) -> DataFrame:
        """The data as a pandas DataFrame. Needs the `notebook` extra."""
        from fritillus.display._jobs import frame

        return frame(self)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw a matplotlib chart, on `ax` if given, and return its axes.

        Needs the `notebook` extra.
        """
        from fritillus.display._jobs import plot

        return plot(self, ax)


def match_review_text(review: Any) -> str:
    from fritillus.display._jobs import match_review_text

    return match_review_text(review)


def play_widget(
    game: Game,
    choose: Callable[[Turn], Move | str],
    name: str,
    first: bool,
    rank: Callable[[Turn], list[tuple[Move, float]]],
) -> Any:
    """A board on which a person plays `choose`. `rank` gives the hints."""
    from fritillus.display._jobs import play

    return play(game, choose, name, first, rank)
