"""What objects hand over to. Each job loads its drawing code, and its extra, on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fritillus._extras import needs_extra
from fritillus._native import lcr, scripta
from fritillus.display import _match_review, _pictures, _review, _tables

if TYPE_CHECKING:
    from collections.abc import Callable

    from matplotlib.axes import Axes
    from pandas import DataFrame

    from fritillus.display._pictures.card import Card
    from fritillus.display._widgets.play import Play
    from fritillus.display._widgets.replay import Replay
    from fritillus.scripta import MatchReview


def _card_of(subject: object) -> Card | None:
    """A widget's picture is the one on show. Asking by type would load the `notebook` extra."""
    on_show: Callable[[], Card] | None = getattr(subject, "_card", None)
    return on_show() if on_show else _pictures.card_of(subject)


def svg(subject: object) -> str:
    if card := _card_of(subject):
        return str(card.svg())
    html(subject)  # Refuses what has no table either.
    kind = f"{type(subject).__module__.split('.')[1]}.{type(subject).__name__}"
    raise TypeError(f"{kind} is shown as a table, which has no SVG: use HTML, or its .plot()")


def html(subject: object) -> str:
    card = _card_of(subject)
    return str(card.html() if card else _tables.table_of(subject))


def review_text(review: scripta.Review) -> str:
    return _review.text(review)


def match_review_text(review: MatchReview) -> str:
    return _match_review.text(review)


def frame(subject: object) -> DataFrame:
    needs_extra("to_frame()", "pandas")
    from fritillus.display._frames import frame_of

    return frame_of(subject)


def plot(subject: object, ax: object = None) -> Axes:
    needs_extra("plot()", "matplotlib")
    from fritillus.display._plots import plot_of

    return plot_of(subject, ax)


def plot_lengths(simulation: lcr.Simulation, ax: object = None) -> Axes:
    needs_extra("plot_lengths()", "matplotlib")
    from fritillus.display._plots.lcr import lengths

    return lengths(simulation, ax)


def replay(game: lcr.Game | scripta.Game | scripta.Review) -> Replay:
    needs_extra("replay()", "anywidget")
    from fritillus.display._widgets import replay

    if isinstance(game, scripta.Review):
        return replay.Replay(replay.of_review(game))
    if isinstance(game, lcr.Game):
        return replay.Replay(replay.of_lcr(game))
    return replay.Replay(replay.of_scripta(game))


def play(
    game: scripta.Game,
    choose: Callable[[scripta.Turn], scripta.Move | str],
    name: str,
    first: bool,
    rank: Callable[[scripta.Turn], list[tuple[scripta.Move, float]]],
) -> Play:
    needs_extra("play()", "anywidget")
    from fritillus.display._widgets.play import Play
    from fritillus.display._widgets.sitting import Sitting

    return Play(Sitting(game, choose, name, 0 if first else 1, rank))
