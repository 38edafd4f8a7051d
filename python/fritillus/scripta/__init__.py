"""Duodecim Scripta: solve the contest problem, play whole games, and compare strategies.

A `Position` belongs to the side that moves next, whose markers run from square 0 to 25. Wherever
a strategy or a network is wanted, any name that `strategy` takes will do.

>>> position = scripta.Position({4: 4, 7: 5, 10: 2}, {9: 2, 13: 1, 15: 5, 21: 3})
>>> print(scripta.Selector().select(position, (3, 4, 5)))
1,3,5,4,1,5,5,7,2,10
>>> len(position.moves((3, 4, 5)))
58
>>> scripta.match("baseline", "random", 100, seed=1).wins
(100, 0)
"""

from fritillus._native.scripta import (
    Case,
    Game,
    Heuristic,
    Move,
    Network,
    Position,
    Rejection,
    Review,
    Rules,
    Selection,
    Selector,
    Step,
    Turn,
    parse,
    solve,
)

# The Python half loads on first use, so that `solve` starts quickly.
_MODULE_OF = {
    "Analysis": "_analysis",
    "Greedy": "_strategies",
    "Match": "_match",
    "MatchReview": "_match_review",
    "RankedMove": "_analysis",
    "ReviewedTurn": "_match_review",
    "RolledOutMove": "_rollout",
    "Rollout": "_rollout",
    "SelfPlay": "_self_play",
    "Tournament": "_tournament",
    "analyze": "_analysis",
    "env": "_env",
    "evaluate": "_evaluate",
    "match": "_match",
    "play": "_play",
    "rollout": "_rollout",
    "self_play": "_self_play",
    "strategy": "_strategies",
    "tournament": "_tournament",
    "train": "_train",
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.scripta._analysis import Analysis, RankedMove, analyze
    from fritillus.scripta._env import env
    from fritillus.scripta._evaluate import evaluate
    from fritillus.scripta._match import Match, match
    from fritillus.scripta._match_review import MatchReview, ReviewedTurn
    from fritillus.scripta._play import play
    from fritillus.scripta._rollout import RolledOutMove, Rollout, rollout
    from fritillus.scripta._self_play import SelfPlay, self_play
    from fritillus.scripta._strategies import Greedy, strategy
    from fritillus.scripta._tournament import Tournament, tournament
    from fritillus.scripta._train import train
del TYPE_CHECKING

__all__ = [
    "Analysis",
    "Case",
    "Game",
    "Greedy",
    "Heuristic",
    "Match",
    "MatchReview",
    "Move",
    "Network",
    "Position",
    "RankedMove",
    "Rejection",
    "Review",
    "ReviewedTurn",
    "RolledOutMove",
    "Rollout",
    "Rules",
    "Selection",
    "Selector",
    "SelfPlay",
    "Step",
    "Tournament",
    "Turn",
    "analyze",
    "env",
    "evaluate",
    "match",
    "parse",
    "play",
    "rollout",
    "self_play",
    "solve",
    "strategy",
    "tournament",
    "train",
]


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(__import__(f"{__name__}.{_MODULE_OF[name]}", fromlist=[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
