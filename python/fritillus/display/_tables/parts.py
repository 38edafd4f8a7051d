"""What tables are made of.

An untrusted notebook drops style sheets and most style values, so these use only the few inline
styles that JupyterLab keeps, and say everything in text as well.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeVar

from fritillus.display._markup import Content, Markup, joined, tag
from fritillus.display._words import percent

Item = TypeVar("Item")

_BAR_WIDTH = 120
_ALIGNMENTS = {
    "l": "text-align:left;white-space:nowrap",
    "r": "text-align:right;white-space:nowrap",
    "w": "text-align:left",
}
_BAR_COLOUR = "#3f8ad2"  # It stands out from both white and black.


def panel(title: str, *parts: Content) -> Markup:
    # Without these classes, a notebook would set "$5 or $6" in a name as mathematics.
    heading = tag("p", tag("strong", title), style="margin:0 0 6px")
    return tag("div", heading, parts, class_="tex2jax_ignore mathjax_ignore")


def table(
    columns: Sequence[str], rows: Iterable[Sequence[Content]], aligned: str, *, headed: bool = True
) -> Markup:
    """`aligned` has a letter for each column: left, right, or wrapping.

    If `headed`, a row's first cell names it.
    """
    styles = [f"padding:5px 8px;{_ALIGNMENTS[side]}" for side in aligned]

    def row(cells: Sequence[Content]) -> Markup:
        pairs = list(zip(cells, styles, strict=True))
        if not headed:
            return tag("tr", (tag("td", c, style=f"{s};vertical-align:top") for c, s in pairs))
        heading = tag("th", cells[0], scope="row", style=styles[0])
        return tag("tr", heading, (tag("td", cell, style=style) for cell, style in pairs[1:]))

    headings = (
        tag("th", column, scope="col", style=style)
        for column, style in zip(columns, styles, strict=True)
    )
    return tag("table", tag("thead", tag("tr", headings)), tag("tbody", map(row, rows)))


def note(*words: Content) -> Markup:
    return tag("p", words, style="margin:6px 0")


def bar(share: float) -> Markup:
    """A length that stands for a share from 0 to 1, beside the figure that it repeats."""
    size = f"width:{round(_BAR_WIDTH * share)}px;height:10px"
    return tag("span", style=f"display:inline-block;{size};background-color:{_BAR_COLOUR}")


def verbatim(text: str) -> Markup:
    # A browser drops a line end that comes straight after <pre>, so one is spent on it.
    return tag("pre", "\n", text, style="margin:0;text-align:left;white-space:pre-wrap")


def folded(summary: str, *parts: Content) -> Markup:
    return tag(
        "details", tag("summary", summary, style="cursor:pointer"), parts, style="margin:6px 0"
    )


def span_of(low: float, high: float, digits: int = 1) -> Markup:
    return joined(percent(low, digits), " to ", percent(high, digits))


def thinned(items: Sequence[Item], most: int) -> list[Item]:
    """At most `most` items, evenly spread, with the first and the last among them."""
    if len(items) <= most:
        return list(items)
    return [items[round(place * (len(items) - 1) / (most - 1))] for place in range(most)]
