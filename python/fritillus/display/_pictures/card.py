"""A finished picture: a card with a title, which brings its own ground to any page."""

from __future__ import annotations

from base64 import b64encode
from dataclasses import dataclass

from fritillus.display._markup import Content, Markup, number, tag
from fritillus.display._pictures.shapes import EDGE, PAPER, box, text

MARGIN = 16
HEADER = 54
HEADER_MIDDLE = 29
_WIDEST_SHOWN = 900
_ROOM_FOR_DICE = 145


@dataclass(frozen=True)
class Card:
    width: float
    height: float
    title: str
    description: str
    drawing: Content

    @property
    def alternative(self) -> str:
        """The picture in words."""
        return f"{self.title}. {self.description}"

    @property
    def shown_width(self) -> int:
        return round(min(self.width, _WIDEST_SHOWN))

    @property
    def _title_size(self) -> float:
        """Smaller for a long title, which must stop short of the dice."""
        return min(15, (self.width - _ROOM_FOR_DICE) / (0.56 * len(self.title)))

    def svg(self) -> Markup:
        middle = self.width / 2, self.height / 2
        return tag(
            "svg",
            tag("title", self.alternative),
            box(middle, self.width - 1, self.height - 1, PAPER, rx=10, stroke=EDGE),
            text((MARGIN, HEADER_MIDDLE), self.title, self._title_size, anchor="start", bold=True),
            self.drawing,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {number(self.width)} {number(self.height)}",
            width=self.shown_width,
            height=round(self.height * self.shown_width / self.width),
            role="img",
            font_family="Helvetica, Arial, sans-serif",
        )

    def data_url(self) -> str:
        return "data:image/svg+xml;base64," + b64encode(self.svg().encode()).decode()

    def html(self) -> Markup:
        """An image, since an untrusted notebook loses inline SVG but keeps this."""
        return tag("img", src=self.data_url(), alt=self.alternative, style="max-width:100%")
