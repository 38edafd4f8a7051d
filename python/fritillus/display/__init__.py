"""Pictures and tables as text or as files. A notebook shows the same ones by itself.

>>> from fritillus.display import save
>>> save(scripta.Position({4: 4, 7: 5}, {9: 2}), "board.svg")
"""

from __future__ import annotations

import os
from pathlib import Path

from fritillus._files import write_whole
from fritillus.display import _jobs
from fritillus.display._markup import Markup
from fritillus.display._page import page

__all__ = ["html", "save", "svg"]


def svg(subject: object) -> str:
    """The picture of a state, turn, position, selection, move, game or widget, as an SVG document.

    >>> svg(lcr.State([3, 0, 2]))
    '<svg ...<title>Player 1 rolls next. Player 1 has 3 chips, ...</svg>'
    """
    return _jobs.svg(subject)


def html(subject: object) -> str:
    """Any object's picture or table, as HTML to put inside a page of your own.

    >>> html(lcr.State([3, 0, 2]))
    '<img src="data:image/svg+xml;base64,..." alt="Player 1 rolls next. ...>'
    """
    return _jobs.html(subject)


def save(subject: object, path: str | os.PathLike[str]) -> None:
    """Write a picture to an `.svg` file, or a picture or table to an `.html` page.

    The file needs nothing else to be shown, and is written whole or not at all. Of a widget, it
    holds the turn that is on show.

    >>> save(lcr.Game(4).step("LC."), "turn.html")
    >>> replay = lcr.Game(3).play("LR.CCR").replay()
    >>> replay.turn = 2
    >>> save(replay, "second-turn.svg")
    """
    file = Path(path)
    if file.suffix.lower() == ".svg":
        content = svg(subject)
    elif file.suffix.lower() in (".html", ".htm"):
        content = page(file.stem, Markup(html(subject)))
    else:
        raise ValueError(f"can't tell what to save as {file.name!r}: end it in .svg or .html")
    write_whole(path, content + "\n")
