"""A person's game against a strategy, as a series of clicks. Every rule is the engine's."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from fritillus.display._pictures.board_layout import seen_by

if TYPE_CHECKING:
    from fritillus._native.scripta import Game, Move, Position, Step, Turn, _Partial

_HINTS = 5
_MARKERS = 15


class Offer(NamedTuple):
    """A step that a click would take, with just the dice that it would spend."""

    step: Step
    then: _Partial

    @property
    def wins(self) -> bool:
        return has_won(self.then.position)


def has_won(position: Position) -> bool:
    return position.finished == _MARKERS


class Sitting:
    """Squares here are in the board's numbers, whichever side the person plays."""

    def __init__(
        self,
        game: Game,
        choose: Callable[[Turn], Move | str],
        name: str,
        person: int,
        rank: Callable[[Turn], list[tuple[Move, float]]],
    ) -> None:
        self.game = game
        self.opponent = name
        self.person = person
        self.hints: list[tuple[Move, float]] = []
        # The square whose marker is picked up.
        self.selected: int | None = None
        self._choose = choose
        self._rank = rank
        self._moment: object = None
        # The turn at its start and after each step. Empty if it is not the person's.
        self._trail: list[_Partial] = []
        self._play_up_to_person()

    def catch_up(self) -> bool:
        """Starts the turn afresh if the game has moved on, and says whether it had."""
        game, turn = self.game, self.game.turn
        moment = len(game.history), game.position, game.player, turn and turn.dice
        if moment == self._moment:
            return False
        self._moment = moment
        self._trail = [turn._partial()] if turn and game.player == self.person else []
        self._pick_up_lone_source()
        self.hints = []
        return True

    @property
    def so_far(self) -> _Partial | None:
        """The steps taken. None if it's not the person's turn."""
        return self._trail[-1] if self._trail else None

    @property
    def may_end_turn(self) -> bool:
        return bool(self._trail) and not self._offers()

    def sources(self) -> list[int]:
        return sorted({self._square(offer.step.source) for offer in self._offers()})

    def targets(self) -> dict[int, list[Offer]]:
        """Where the selected marker can land, each with the ways to pay that are worth offering."""
        offers: dict[int, list[Offer]] = {}
        for offer in self._offers():
            if self._square(offer.step.source) == self.selected:
                offers.setdefault(self._square(offer.step.target), []).append(offer)
        return {square: _worth_offering(ways) for square, ways in offers.items()}

    def click(self, square: int, way: int = 0) -> None:
        if 0 <= way < len(ways := self.targets().get(square, [])):
            self._take(ways[way].step)
        elif square in self.sources():
            self.selected = None if square == self.selected else square

    def put_down(self) -> None:
        self.selected = None

    def take_back(self) -> None:
        if len(self._trail) > 1:
            self._trail.pop()
        self._pick_up_lone_source()

    def go_on(self) -> None:
        """Ends the person's turn if it is complete, and plays on to their next."""
        if (so_far := self.so_far) is not None:
            if (move := so_far.whole) is None:
                return
            self.game.play(move)
        self._play_up_to_person()

    def toggle_hints(self) -> None:
        turn = self.game.turn
        if self.hints or not self._trail or turn is None:
            self.hints = []
            return
        self.hints = self._rank(turn)[:_HINTS]

    def try_hint(self, rank: int) -> None:
        """Puts a hint's steps in place of the person's, who can still take them back."""
        if 0 <= rank < len(self.hints):
            del self._trail[1:]
            for step in self.hints[rank][0].steps:
                self._take(step)

    def _square(self, own_number: int) -> int:
        return seen_by(self.person, own_number)

    def _offers(self) -> list[Offer]:
        return [Offer(*each) for each in self._trail[-1].next_steps()] if self._trail else []

    def _take(self, step: Step) -> None:
        self._trail.append(next(offer.then for offer in self._offers() if offer.step == step))
        self._pick_up_lone_source()

    def _pick_up_lone_source(self) -> None:
        """Saves a click where only one square's markers can move."""
        sources = self.sources()
        self.selected = sources[0] if len(sources) == 1 else None

    def _play_up_to_person(self) -> None:
        game = self.game
        try:
            if not game.over and game.player != self.person:
                game.play(self._choose(game.roll()))
            if not game.over:
                game.roll()
        finally:
            self.catch_up()


def _worth_offering(ways: list[Offer]) -> list[Offer]:
    """The thriftiest way to make a step, and each other that lets the turn end differently.

    A step of 3 may be a 3 or 1+2, and a step into the far home may spend any dice that reach it.
    """
    if len(ways) == 1:
        return ways
    endings = {way.step: _endings(way.then) for way in ways}

    def cost(way: Offer) -> tuple[bool, int, int]:
        return not any(map(has_won, endings[way.step])), len(way.step.dice), sum(way.step.dice)

    offered: list[Offer] = []
    reached: set[Position] = set()
    for way in sorted(ways, key=cost):
        if not endings[way.step] <= reached:
            offered.append(way)
            reached |= endings[way.step]
    return offered


def _endings(partial: _Partial) -> set[Position]:
    onward = {end for _, then in partial.next_steps() for end in _endings(then)}
    return onward or {partial.position}
