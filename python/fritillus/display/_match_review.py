"""What a match's review says, in a notebook and in a terminal alike."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fritillus._text import counted, one_line, table
from fritillus.display._review import points
from fritillus.display._words import shortened

if TYPE_CHECKING:
    from fritillus.scripta import MatchReview

COLUMNS = ("Strategy", "Phase", "Turns", "Blunders", "Luck", "Lost by moves")
NOTES = (
    "Figures are for the mean game, with luck and losses in points of the chance to win.",
    "The dice even out over many games. Luck that doesn't is the network misjudging odd positions.",
)

_WORST = ("Strategy", "Game", "Turn", "Phase", "Dice", "Played", "Best", "Lost")
_LISTED_A_SIDE = 3
_LONGEST_NAME = 32


def title(review: MatchReview) -> str:
    return "Review of {} against {}, {}".format(*review.names, counted(len(review.games), "game"))


def phases(review: MatchReview) -> list[tuple[list[str], float]]:
    """For each side, a row for the whole game and one for each phase. Each comes with its loss."""
    columns = [review._by_phase(column) for column in (None, "blunder", "luck", "loss")]
    rows = []
    for name, shown in _shown_names(review).items():
        figures = {phase: [c[name][phase] for c in columns] for phase in columns[0][name]}
        whole = [sum(column[name].values()) for column in columns]
        for phase, (turns, blunders, luck, loss) in {"all": whole, **figures}.items():
            cells = [f"{turns:.1f}", f"{blunders:.1f}", points(luck, "+"), points(loss)]
            rows.append(([shown if phase == "all" else "", phase, *cells], loss))
    return rows


def text(review: MatchReview) -> str:
    summary = table([COLUMNS, *(cells for cells, _ in phases(review))], figures=True, mark="?")
    worst = [
        [
            shown,
            str(each.game),
            str(each.index + 1),
            each.phase,
            "-".join(map(str, each.turn.dice)),
            str(each.move),
            str(each.best),
            points(each.loss),
        ]
        for name, shown in _shown_names(review).items()
        for each in review.worst[name][:_LISTED_A_SIDE]
    ]
    parts = ["\n".join([one_line(title(review), "?"), summary, *NOTES])]
    if worst:
        listing = table([_WORST, *worst], figures=True, mark="?")
        parts.append(f"The costliest moves, each in its mover's numbering:\n{listing}")
    return "\n\n".join(parts)


def _shown_names(review: MatchReview) -> dict[str, str]:
    """Names that differ only at the end are left whole, since a side has no one seat."""
    short = [shortened(name, _LONGEST_NAME) for name in review.names]
    return dict(zip(review.names, review.names if short[0] == short[1] else short, strict=True))
