"""What both widgets share: the way to the page, and the picture that a saved notebook keeps."""

from __future__ import annotations

import uuid
from importlib.resources import files
from typing import Any

import anywidget
import traitlets
from IPython.display import DisplayHandle, display

from fritillus.display._markup import Markup, tag
from fritillus.display._pictures.card import Card

_LIVE = "application/vnd.jupyter.widget-view+json"
# Where no kernel has the widget, JupyterLab puts an error in the output above the snapshot.
_HIDE_DEAD_WIDGET = Markup(
    ".jp-OutputArea-child:has(+ * .fritillus-snapshot):not(:has(.jp-OutputArea-output > *))"
    "{display:none}"
)


def asset(*names: str) -> str:
    """The files, joined: a widget's script can't import another without a server."""
    folder = files("fritillus.display._widgets")
    return "\n".join(folder.joinpath(name).read_text(encoding="utf-8") for name in names)


def picture(card: Card) -> dict[str, object]:
    """A card as `showPicture` in parts.js takes it."""
    return {"source": card.data_url(), "alternative": card.alternative, "width": card.shown_width}


class PicturedWidget(anywidget.AnyWidget):
    """A widget that is followed by a snapshot, which is hidden for as long as the widget is live.

    The snapshot is an output of its own, since updating the widget's would draw it afresh and lose
    the focus.
    """

    _css = asset("widgets.css")

    _id = traitlets.Unicode().tag(sync=True)
    _snapshot: DisplayHandle | None = None

    def __init__(self, **traits: object) -> None:
        model_id = uuid.uuid4().hex
        super().__init__(model_id=model_id, _id=model_id, **traits)

    def _card(self) -> Card:
        """The picture on show."""
        raise NotImplementedError

    def _as_outputs(self) -> dict[str, str]:
        card = self._card()
        note = tag("p", "This is a picture of the widget. Run the cell to use it.")
        classes = f"fritillus-snapshot fritillus-snapshot-{self._id}"
        html = tag("div", tag("style", _HIDE_DEAD_WIDGET), card.html(), note, class_=classes)
        return {"text/plain": repr(self), "text/html": str(html), "image/svg+xml": str(card.svg())}

    def _ipython_display_(self) -> None:
        show: Any = display
        if self.comm is not None:
            bundle, metadata = self._repr_mimebundle_() or ({}, {})
            show({_LIVE: bundle[_LIVE], "text/plain": ""}, metadata=metadata, raw=True)
        self._snapshot = show(self._as_outputs(), raw=True, display_id=self._id)

    def _update_snapshot(self, *, empty: bool = False) -> None:
        snapshot: Any = self._snapshot
        if snapshot is not None:
            snapshot.update({} if empty else self._as_outputs(), raw=True)

    def close(self) -> None:
        """Take the widget off the page."""
        self._update_snapshot(empty=True)
        self._snapshot = None
        super().close()

    def __del__(self) -> None:
        # A kernel that shuts down must leave the snapshot behind.
        self._snapshot = None
        self.close()
