"""Plays one pairing's games, and decides forfeits and withdrawals."""

from __future__ import annotations

import contextlib
import hashlib
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from fritillus._native.scripta import Game, Move, Rules, Turn

from .._live.player import Forfeit, Player
from .._run.code import Sources
from .._run.pool import Stopped
from .._run.program import Program
from .._run.runner import Limits
from .._run.sandbox import Sandbox
from .games import UNFINISHED, Games
from .log import Conduct, Incident

FUNCTION = "choose"
_LOADING_SECONDS, _MEMORY_MIB, _OUTPUT_MIB = 10, 512, 16
# An entrant is withdrawn once it has forfeited so many games, if they are this share of all.
_MOST_FORFEITS, _MOST_FORFEITED = 5, 0.2

Chooser = Callable[[Turn], Move | str]


@dataclass(frozen=True)
class Entry:
    """A student's code, or a strategy of the teacher's. Without either it has been withdrawn."""

    name: str
    plays: Sources | Chooser | None
    conduct: Conduct


@dataclass(frozen=True)
class Referee:
    """`secret` fixes the dice. No two games share theirs, so remembering one is of no use."""

    games: int
    rules: Rules
    secret: str
    move_time: float
    sandbox: Sandbox
    private: Sequence[Path]
    stop: threading.Event

    def play(self, entries: tuple[Entry, Entry], count_game: Callable[[], object]) -> Games | None:
        """The games, or None if an entrant can't be loaded. It updates each student's conduct."""
        winners: list[int] = []
        played: list[list[str]] = []
        with contextlib.ExitStack() as resources:
            players = [self._player(entry, resources) for entry in entries]
            if not all(map(self._loads, entries, players)):
                return None
            for number in range(self.games):
                if self.stop.is_set():
                    raise Stopped
                played.append([])
                winners.append(self._game(entries, players, number, played[-1]))
                count_game()
        return Games.of(winners, played)

    def _player(self, entry: Entry, resources: contextlib.ExitStack) -> Player | Chooser:
        assert entry.plays is not None
        if not isinstance(entry.plays, Sources):
            return entry.plays
        limits = Limits(max(_LOADING_SECONDS, self.move_time), _MEMORY_MIB, _OUTPUT_MIB)
        program = Program(entry.plays, limits, self.sandbox, private=self.private, stop=self.stop)
        resources.callback(program.close)
        return Player(program, FUNCTION, self.move_time)

    @staticmethod
    def _loads(entry: Entry, player: Player | Chooser) -> bool:
        try:
            if isinstance(player, Player) and not entry.conduct.games:
                player.begin()
        except Forfeit as forfeit:
            entry.conduct.withdrawn = forfeit.reason
            entry.conduct.incidents.append(Incident("", 0, forfeit.reason, forfeit.details, ""))
        return not entry.conduct.withdrawn

    def _game(
        self,
        entries: tuple[Entry, Entry],
        players: Sequence[Player | Chooser],
        number: int,
        turns: list[str],
    ) -> int:
        """The side that wins. The dice and moves are added to `turns`."""
        for side, entry in enumerate(entries):
            if entry.conduct.withdrawn:
                return 1 - side
        key = repr((self.secret, entries[0].name, entries[1].name, number)).encode()
        digest = hashlib.sha256(key).digest()
        game = Game(rules=self.rules, seed=int.from_bytes(digest[:8], "big"))
        seeds = Random(digest[8:])  # Students see these, and they say nothing of the dice.
        for entry in entries:
            entry.conduct.games += entry.conduct.is_student
        side = 0
        try:
            for side in (0, 1):
                if isinstance(player := players[side], Player):
                    player.begin()
            while not game.over:
                turn, side = game.roll(), game.player ^ (number % 2)
                turns.append("{}{}{}".format(*turn.dice))
                if isinstance(player := players[side], Player):
                    turns[-1] += f" {player.play(game, turn, seeds.getrandbits(48))}"
                else:
                    game.play(move := player(turn))
                    turns[-1] += f" {move}"
        except Forfeit as forfeit:
            facts = (forfeit.reason, forfeit.details, forfeit.turn)
            _enter(entries[side].conduct, Incident(entries[1 - side].name, number ^ side, *facts))
            return 1 - side
        return UNFINISHED if game.winner is None else game.winner ^ (number % 2)


def _enter(conduct: Conduct, incident: Incident) -> None:
    conduct.incidents.append(incident)
    count = len(conduct.incidents)
    if count >= max(_MOST_FORFEITS, _MOST_FORFEITED * conduct.games):
        first = conduct.incidents[0].reason
        conduct.withdrawn = f"It forfeited {count:,} of {conduct.games:,} games. {first}"
