"""A submission's strategy, asked for one move at a time."""

from __future__ import annotations

import functools
import inspect
import json
from pathlib import Path

from fritillus import InputError, RuleError, _native
from fritillus._native.scripta import Game, Turn
from fritillus._text import one_line

from .._core.model import Run, Verdict
from .._core.report_text import titled
from .._core.wording import excerpt
from .._run.host.playing import DONE, NATIVE_FILE
from .._run.program import Program
from .session import Ended, Session

_LONGEST_REASON = 300


class Forfeit(Exception):
    """Why a strategy gave no legal move. `turn` is Python for what it was asked, if anything."""

    def __init__(
        self, reason: str, details: str = "", turn: str = "", verdict: Verdict | None = None
    ) -> None:
        super().__init__(reason)
        self.verdict = verdict or (Verdict.RUNTIME_ERROR if details else Verdict.WRONG_ANSWER)
        self.reason = one_line(reason[:_LONGEST_REASON])
        self.details, self.turn = excerpt(details, 14, tail=True), turn

    @property
    def run(self) -> Run:
        """The forfeit as a failed run."""
        reason = self.reason.removeprefix(f"{self.verdict.capitalize()}. ")
        return Run("", self.details, self.verdict, titled(reason, {"The turn": self.turn}))


class Player:
    """One sandbox, in which each game starts from the module as it was loaded."""

    def __init__(self, program: Program, function: str, move_time: float | None = None) -> None:
        self._program, self._function, self._move_time = program, function, move_time
        self._session: Session | None = None
        self._is_first = True
        self._loading_errors: str | None = None

    def begin(self) -> None:
        """Start a game. Raises `Forfeit` if the strategy can't be loaded."""
        try:
            if self._session is None:
                server = _server(self._program.source_text, self._function)
                self._session = Session(self._program, server, {NATIVE_FILE: _native_module()})
            self._session.start()
            if self._loading_errors is None:
                errors = self._session.printed().stderr
                if (reply := self._session.ask(b"")) != DONE:
                    reason = reply[1:].decode(errors="replace").strip()
                    raise Forfeit(reason, errors, verdict=Verdict.RUNTIME_ERROR)
                self._loading_errors = errors
        except Ended as ended:
            reason = f"It couldn't be loaded. {ended.run.message}"
            raise Forfeit(reason, ended.run.stderr, verdict=ended.run.failure) from None
        self._is_first = True

    def play(self, game: Game, turn: Turn, seed: int) -> str:
        """Make its move in the game, and return the move's text. `seed` is for its `turn.rng`."""
        assert self._session
        board, rules = turn.position, turn.rules
        sides = [[*side.items()] for side in (board.mine, board.theirs)]
        question = (
            *(self._is_first, sides, board.finished, board.their_finished),
            *(turn.dice, rules.exact_finish, rules.max_turns, turn.player, seed),
        )
        self._is_first, verdict = False, None
        try:
            reply = self._session.ask(json.dumps(question).encode(), self._move_time)
            text = reply[1:].decode(errors="replace")
            if reply[:1] == DONE:
                game.play(text)
                return text
            reason, _, details = text.partition("\n")
            details = f"{self._loading_errors}{details}"
        except Ended as ended:
            reason, details, verdict = _sentence(ended.run), ended.run.stderr, ended.run.failure
        except (InputError, RuleError) as error:
            reason, details = f"It played the illegal move {text[:40]!r}: {error}", ""
        asked = Turn(board, turn.dice, rules=rules, player=turn.player, seed=seed)
        raise Forfeit(reason, details, repr(asked), verdict)

    def close(self) -> None:
        """End the sandbox. `begin` would start another."""
        if self._session:
            self._session.close()


def _sentence(run: Run) -> str:
    return f"{str(run.failure).capitalize()}. {run.message}"


def _server(source: str, function: str) -> str:
    """NumPy makes each game's fork slower, so it is loaded only for code that mentions it."""
    greedy = ""
    if "Greedy" in source:
        from fritillus.scripta._strategies import Greedy

        greedy = inspect.getsource(Greedy)
    imports = ["numpy", "numpy.random"] if greedy or "numpy" in source else []
    return (
        "from . import playing\n"
        f"def start(load): return playing.start(load, {function!r}, {imports!r}, {greedy!r})"
    )


@functools.cache
def _native_module() -> bytes:
    return Path(_native.__file__).read_bytes()
