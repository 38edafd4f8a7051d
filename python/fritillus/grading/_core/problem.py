"""What the grader asks of a problem. Items are text, as the problem's `Format` splits an input."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from .answers import Format

# Ways to go wrong that are active together: each mistake's name, and which variant of it.
Bugs = Mapping[str, str]


@dataclass(frozen=True)
class Rule:
    """Something that a solution must get right. `draw` gives the items of each of its cases."""

    name: str
    description: str
    draw: Callable[[Random], list[list[str]]]
    weight: float = 1


class Problem(ABC):
    """A problem as one assignment poses it. It needs only a title, a format, rules and a solver.

    The handout shows `statement`, unless the folder `templates` has one of its own, and
    `source` credits the contest. `variants` has the ways in which each known mistake turns up, the
    commonest first, and `advice` its title and how to mend it. `layout_signs` has a pattern in the
    output for each mistake that only an exact comparison counts.
    """

    title: str
    format: Format
    source: str = ""
    statement: str = ""
    templates: Path | None = None
    # The fields of `Assignment` that are its own, with their types. Its constructor takes them.
    settings: Mapping[str, object] = {}
    variants: Mapping[str, Sequence[str]] = {}
    advice: Mapping[str, Sequence[str]] = {}
    layout_signs: Mapping[str, str] = {}
    # How many mistakes at once `predict` can model.
    most_together: int = 3
    # The mistakes that the template of its reference solution can make, in their first variants.
    reference_mistakes: Sequence[str] = ()

    @abstractmethod
    def rules(self) -> Sequence[Rule]:
        """The rules that are scored. The first is the sample."""

    @abstractmethod
    def solve(self, text: str) -> str:
        """The right output for an input."""

    def explain(self, item: str) -> str:
        """How an item's answer comes about."""
        return ""

    def own_runs(self, text: str) -> list[list[str]]:
        """A teacher's input as each run's items. Raises ValueError if it can't be scored."""
        return [self.format.items(text)]

    def smaller(self, item: str) -> Iterable[str]:
        """Simpler items that are fair to score, the boldest cuts first."""
        return ()

    def disguise(self, item: str, rng: Random) -> str:
        """An item that is just as hard, but that the rules seldom draw. Or else the item itself."""
        return item

    def predict(self, item: str, bugs: Bugs) -> object:
        """The content of the answer of a program with those bugs. None if it could be anything."""
        return None

    def hazards(self, item: str) -> list[tuple[str, str]]:
        """The mistakes that could crash a program on the item: each one's name, and the way."""
        return []

    def spare_items(self) -> Sequence[str]:
        """Unscored items, from which diagnosis picks those that tell mistakes apart."""
        return ()
