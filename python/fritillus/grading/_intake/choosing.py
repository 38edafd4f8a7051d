"""Picks the program to grade, where a student handed in several, or none that is theirs."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence

from ..._text import listed
from .._core.model import Ungradable
from .._core.report import Report
from .._run.code import Sources
from .programs import LANGUAGES, MOST_CANDIDATES

STARTERS_BESIDE = "the others are starter files"
_COMMENT_LINE = re.compile(r"^[ \t]*(?:#|//).*", re.MULTILINE)


def best_program(
    candidates: Sequence[Sources],
    trial: Callable[[Sources], Report],
    starters: Collection[str],
    is_stub: Callable[[Sources], bool] = lambda _: False,
    measure: str = "visible cases",
) -> tuple[Sources, str]:
    """The candidate whose `trial` goes best and, if there was a choice, a sentence on it.

    `starters` are the texts that students were given, and a stub adds only a few lines to those.
    """
    ordered = _worth_trying(candidates, starters, is_stub)
    if len(candidates) == 1:
        return candidates[0], ""
    if len(ordered) == 1:
        return ordered[0], f"{ordered[0].main} was graded, since {STARTERS_BESIDE}."
    chosen, names = _winner(ordered, trial), listed((s.main for s in candidates), MOST_CANDIDATES)
    return chosen, (
        f"Several files could be the program: {names}. {chosen.main} was graded, since no other "
        f"does better on the {measure}."
    )


def _worth_trying(
    candidates: Sequence[Sources], starters: Collection[str], is_stub: Callable[[Sources], bool]
) -> list[Sources]:
    """The likeliest first. Raises Ungradable if the real work may be in a file that can't run."""
    known = [*map(_words, starters)]

    def is_untouched(sources: Sources) -> bool:
        return all(_words(sources.files[n]) in known for n in (sources.main, *sources.helpers))

    # A starter may earn a few points by luck, which mustn't hide an attempt that earns none.
    worked_on = [sources for sources in candidates if not is_untouched(sources)]
    attempts = [sources for sources in worked_on if not is_stub(sources)]
    first = (worked_on or candidates)[0]
    used = [name for name in first.helpers if name.stem in first.files[first.main]]
    others = (name for name in first.unread if name not in used)
    unread = [name for name in others if _words(first.files.get(name, "?")) not in known]
    if unread and not attempts:
        state = "has only a few lines of the student's" if worked_on else "is the starter file"
        # Only the likeliest of very many programs are candidates.
        is_crowded = sum(name.suffix.lower() in LANGUAGES for name in unread) >= MOST_CANDIDATES
        why = "which are too many to try" if is_crowded else "which can't be run"
        raise Ungradable(f"{first.main} {state}, so the work may be in {listed(unread)}, {why}")
    ordered = sorted(worked_on, key=lambda sources: sources not in attempts)
    return ordered or [min(candidates, key=lambda sources: sources.language != "Python")]


def _words(code: str) -> list[str]:
    """What is left without comment lines and spacing."""
    return _COMMENT_LINE.sub("", code).split()


def _winner(ordered: Sequence[Sources], trial: Callable[[Sources], Report]) -> Sources:
    """Among equals the first wins."""
    merits: dict[int, tuple[float, int]] = {}
    fault = None
    for index, sources in enumerate(ordered):
        try:
            report = trial(sources)
        except OSError as error:
            fault = error
            continue
        merits[index] = report.score, sum(result.passed for result in report.results)
        if report.passed:
            break
    else:
        if fault:  # The program that couldn't be tried may be the best.
            raise fault
    return ordered[max(merits, key=merits.__getitem__)]
