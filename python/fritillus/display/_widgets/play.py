"""The widget in which a person plays Scripta."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import traitlets
from IPython.core.getipython import get_ipython

from fritillus._text import counted
from fritillus.display._pictures.card import Card
from fritillus.display._widgets import play_view
from fritillus.display._widgets.base import PicturedWidget, asset
from fritillus.display._widgets.replay import Turns, of_review
from fritillus.display._widgets.sitting import Sitting
from fritillus.display._words import printable

if TYPE_CHECKING:
    from fritillus._native.scripta import Game


class Play(PicturedWidget):
    """A game of Scripta to play by clicking. `scripta.play` makes one."""

    _esm = asset("parts.js", "kernel.js", "stepper.js", "play.js")

    _view = traitlets.Dict().tag(sync=True)
    # It rises with each message that is dealt with, even one that changes nothing.
    _answers = traitlets.Int().tag(sync=True)
    # The review, in the traits that a replay has.
    _review = traitlets.Unicode().tag(sync=True)
    _turn = traitlets.CInt().tag(sync=True)
    _last_turn = traitlets.Int().tag(sync=True)
    _picture = traitlets.Dict().tag(sync=True)
    _reviewed: Turns | None = None
    _shell: Any = None

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        super().__init__(_view=play_view.view(sitting))
        self.on_msg(self._on_click)
        self._shell = get_ipython()
        if self._shell is not None:
            self._shell.events.register("post_run_cell", self._follow_game)

    @property
    def game(self) -> Game:
        """The game being played. The board follows what a cell does to it."""
        return self._sitting.game

    def close(self) -> None:
        """Take the board off the page. The game stays."""
        if self._shell is not None:
            self._shell.events.unregister("post_run_cell", self._follow_game)
            self._shell = None
        super().close()

    def __repr__(self) -> str:
        turns = counted(len(self.game.history), "turn")
        return f"<Play against {self._sitting.opponent!r}, after {turns}>"

    def _card(self) -> Card:
        return play_view.card(self._sitting)

    def _redraw(self, trouble: str | None = None) -> None:
        before, self._view = self._view, play_view.view(self._sitting, trouble)
        if self._view["picture"] != before["picture"]:
            self._update_snapshot()

    def _follow_game(self, _cell: object = None) -> bool:
        changed = self._sitting.catch_up()
        if changed:
            self._close_review()
            self._redraw()
        return changed

    def _on_click(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        trouble = None
        try:
            # If the game has changed, the click was aimed at a board that no longer stands.
            if not self._follow_game():
                self._act(message)
        except Exception as error:
            # The traceback goes to the notebook's log, where nobody is looking.
            trouble = printable(f"{type(error).__name__}: {error}")
            raise
        finally:
            self._redraw(trouble)
            self._answers += 1

    def _act(self, message: dict[str, Any]) -> None:
        match message:
            case {"action": "click" | "go_on", "seen": scene} if scene != self._view["scene"]:
                pass  # The page was behind, so the click would make a move that nobody has seen.
            case {"action": "click", "square": int(square)}:
                self._sitting.click(square, int(message.get("way", 0)))
            case {"action": "toggle_review"} if self._reviewed is not None:
                self._close_review()
            case {"action": "toggle_review"} if self.game.over:
                self._open_review()
            case {"action": "try_hint", "rank": int(rank)}:
                self._sitting.try_hint(rank)
            case {"action": "put_down" | "take_back" | "toggle_hints" | "go_on" as action}:
                getattr(self._sitting, action)()

    def _open_review(self) -> None:
        turns = of_review(self.game.review(progress=False), self._sitting.person)
        with self.hold_sync():
            self._turn, self._last_turn = turns.opening, turns.last
            self._picture, self._review = turns.picture(turns.opening), str(turns.review)
        self._reviewed = turns

    def _close_review(self) -> None:
        self._reviewed, self._review = None, ""

    @traitlets.observe("_turn")
    def _show_turn(self, _change: object) -> None:
        if self._reviewed is not None:
            self._picture = self._reviewed.picture(self._turn)
