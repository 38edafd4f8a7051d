"""Runs a competition, round by round."""

from __future__ import annotations

import contextlib
import os
import threading
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated

from fritillus import RuleError
from fritillus._native.scripta import Rules, _Schedule
from fritillus._progress import Progress, ProgressChoice
from fritillus.scripta._strategies import Strategy

from .._assignment.settings import SandboxSetting
from .._gradebook.fingerprints import digest
from .._run.code import Sources
from .._run.pool import Pool
from .._sandbox.choice import choose_sandbox
from .._validation import Between, Threads, checked
from .entries import students, yardsticks
from .folder import claimed, write_folder
from .games import Games
from .log import Log
from .pairings import Pair, in_rounds, missing_link, pairings
from .referee import Entry, Referee
from .result import Competition


def compete(
    path: str | os.PathLike[str],
    games: int,
    *,
    against: Mapping[str, Strategy] | Iterable[Strategy] = ("baseline",),
    rivals: int | None = None,
    move_time: float = 1,
    rules: Rules | None = None,
    seed: int | None = None,
    out: str | os.PathLike[str] | None = None,
    sandbox: str = "auto",
    layout: str | None = None,
    threads: int | None = None,
    progress: ProgressChoice = None,
) -> Competition:
    """Rate the strategies in a class's download. Each student's file defines `choose(turn)`.

    Args:
        games: an even number, for each pairing.
        against: your own strategies, which everyone meets.
        rivals: the most classmates that each student meets; by default, all.
        move_time: the seconds for a move. A slower one forfeits the game, as a crash does.
        out: a folder for the leaderboard, a CSV file, each student's page and the games. An
            earlier competition there moves to `earlier/1`, and so on.

    >>> import pathlib, tempfile
    >>> from fritillus.grading import compete
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder, "student_01.py")
    ...     _ = file.write_text("def choose(turn): return turn.rng.choice(turn.moves)")
    ...     list(compete(folder, 10, seed=1).ratings)
    ['baseline', 'student_01']
    """
    terms, threads = _Schedule(games, rules, seed), checked("threads", threads, Threads)
    rivals = checked("rivals", rivals, Annotated[int, Between(0, 10**6)] | None)
    move_time = checked("move_time", move_time, Annotated[float, Between(0.05, 600, "seconds")])
    box = choose_sandbox(checked("sandbox", sandbox, SandboxSetting))
    download, folder = Path(path), None if out is None else Path(out)
    with contextlib.ExitStack() as resources:
        bar = resources.enter_context(Progress(progress, "Playing", "games"))
        pool = resources.enter_context(Pool(threads))
        entries = students(download, layout, folder)
        entries += yardsticks(against, (entry.name for entry in entries))
        if len(entries) < 2:
            raise RuleError(f"{download} holds one student, who needs a strategy to play against")
        earlier = resources.enter_context(claimed(folder)) if folder else []
        # A seed such as 1 could be found by trying. Nobody has all of the class's code.
        code = (entry.plays.text for entry in entries if isinstance(entry.plays, Sources))
        secret = digest(str(terms.seed), *sorted(code))
        private = [download, *filter(None, [folder])]
        referee = Referee(terms.games, terms.rules, secret, move_time, box, private, pool.stop)
        conducts = {entry.name: entry.conduct for entry in entries}
        log = Log(terms.games, terms.rules, terms.seed, conducts)
        _Rounds(entries, referee, log, bar).play(rivals, pool)
        result = Competition(log)
        if folder:
            write_folder(result, folder, earlier)
    return result


class _Rounds:
    def __init__(self, entries: Sequence[Entry], referee: Referee, log: Log, bar: Progress) -> None:
        self._entries, self._referee, self._log, self._bar = entries, referee, log, bar
        self._done = self._total = 0
        self._counting = threading.Lock()

    def play(self, rivals: int | None, pool: Pool) -> None:
        own = [n for n in self._remaining() if not self._entries[n].conduct.is_student]
        theirs = [n for n in self._remaining() if n not in own]
        pairs = pairings(theirs, own, rivals, self._log.seed)
        self._total = len(pairs) * self._log.games
        for each in in_rounds(pairs, own):
            self._round(pool, each)
        while link := missing_link(self._remaining(), self._log.matches):
            self._total += self._log.games
            self._round(pool, [link])

    def _round(self, pool: Pool, pairs: Sequence[Pair]) -> None:
        remaining, done_before = set(self._remaining()), self._done
        matches: dict[Pair, Games | None] = dict.fromkeys(p for p in pairs if set(p) <= remaining)
        for finished in pool.finishing(self._play, list(matches)):
            matches.update(finished)
            self._bar.update(self._done, self._total)
        self._log.matches |= {pair: games for pair, games in matches.items() if games}
        self._done = done_before + len(pairs) * self._log.games
        self._bar.update(self._done, self._total)

    def _play(self, pair: Pair) -> Games | None:
        entries = self._entries[pair[0]], self._entries[pair[1]]
        return self._referee.play(entries, self._count_game)

    def _count_game(self) -> None:
        with self._counting:
            self._done += 1

    def _remaining(self) -> list[int]:
        return [n for n, entry in enumerate(self._entries) if not entry.conduct.withdrawn]
