"""LCR as students get it wrong. With no bugs it is the true game, and a test holds it to that."""

from __future__ import annotations

from typing import NamedTuple

from ..._core.problem import Bugs

# The ways in which each mistake turns up in code, the commonest first.
VARIANTS = {
    "last-roll-win-missed": ("no-rolls-left", "too-few-rolls-left", "too-few-for-the-next-seat"),
    "win-not-marked": ("always",),
    "star-not-marked": ("always",),
    "star-on-last-roller": ("always",),
    "star-on-empty-player": ("always", "when-no-rolls-left"),
    "partial-turn-applied": ("turn-passes", "turn-stays", "first-turn-only"),
    "spare-roll-needed": ("always",),
    "more-than-three-dice": ("a-die-a-chip",),
    "one-chip-a-turn": (
        "first-die-acts",
        "each-face-once",
        "first-of-l-c-r",
        "one-die",
        "first-of-l-r-c",
    ),
    "always-three-dice": ("into-debt", "while-chips-last", "even-with-none", "debtors-roll"),
    "left-right-swapped": ("always",),
    "table-not-round": ("right-is-lost", "left-is-lost"),
    "out-for-good": ("never-rolls", "once-skipped", "leaves-the-table", "last-one-in-wins"),
    "play-after-win": ("to-the-last-roll", "win-remembered"),
}
# What a student is told about each: a title, and how to mend it.
ADVICE = {
    "last-roll-win-missed": (
        "A win on the last roll is missed",
        "Look for a winner after every turn, before you ask whether any rolls are left.",
    ),
    "win-not-marked": (
        "A winner is never marked",
        "When one player alone has chips, put (W) after that player's chips, and no (*).",
    ),
    "star-not-marked": (
        "The next player is never marked",
        "When nobody has won, put (*) after the chips of the player who would roll next.",
    ),
    "star-on-last-roller": (
        "(*) goes to the player who rolled last",
        "It belongs to the player who would roll next: the next one round who has chips.",
    ),
    "spare-roll-needed": (
        "A turn that uses up the rolls isn't played",
        "Stop only when fewer rolls are left than the turn needs. Look for a >= that should be >.",
    ),
    "table-not-round": (
        "A chip passed round the end of the table goes astray",
        "Player 1's R goes to the last player, whose L goes to Player 1. In Java and C, "
        "(seat - 1) % n can be negative: write (seat + n - 1) % n.",
    ),
    "star-on-empty-player": (
        "(*) goes to a player without chips",
        "When the rolls run out, move on to the next player who has chips, and mark that one.",
    ),
    "partial-turn-applied": (
        "A partial turn is played",
        "Before any turn, even the first, check that enough rolls are left for all of it.",
    ),
    "more-than-three-dice": (
        "More than three dice are rolled",
        "A player rolls a die for each chip, but never more than three.",
    ),
    "one-chip-a-turn": (
        "Only one chip is passed in a turn",
        "Go through the turn's dice one by one: every L, C and R moves a chip of its own.",
    ),
    "always-three-dice": (
        "Three dice are always rolled",
        "A player with fewer than three chips rolls only as many dice as they have chips.",
    ),
    "left-right-swapped": (
        "Left and right are swapped",
        "L passes to the next player (Player 1 to Player 2), and R to the previous one.",
    ),
    "out-for-good": (
        "A player without chips is out for good",
        "Skip such a player only while they have none: they keep their seat, and can get more.",
    ),
    "play-after-win": (
        "Play goes on after a win",
        "Stop as soon as one player alone has chips, and ignore the rest of the rolls.",
    ),
    "blank-line-missing": (
        "The blank line between games is missing",
        "Print one empty line before every game but the first.",
    ),
}


class Deal(NamedTuple):
    """One game's input."""

    players: int
    rolls: str

    @classmethod
    def of(cls, item: str) -> Deal:
        players, rolls = item.split()
        return cls(int(players), rolls)

    def __str__(self) -> str:
        return f"{self.players} {self.rolls}"


class Standing(NamedTuple):
    """One game's answer. `marks` has each seat that is marked, with its `W` or `*`."""

    chips: tuple[int, ...]
    center: int
    marks: tuple[tuple[int, str], ...]


def play(deal: Deal, bugs: Bugs) -> Standing | None:
    """The answer that the bugs lead to. None if nobody can play on: programs then differ."""
    table = _Table(deal, bugs)
    winner = None
    while max(table.chips) > 0 and len(table.out) < deal.players:
        if (holder := table.sole_holder()) is not None and not table.misses_the_win():
            winner = holder
            if "play-after-win" not in bugs:
                break
        elif bugs.get("play-after-win") != "win-remembered":
            winner = None
        if not table.take_turn():
            break
    else:
        return None
    mark = (table.star(), "*") if winner is None or "win-not-marked" in bugs else (winner, "W")
    is_left_out = mark[1] == "*" and "star-not-marked" in bugs
    return Standing(tuple(table.chips), table.center, () if is_left_out else (mark,))


class _Table:
    def __init__(self, deal: Deal, bugs: Bugs) -> None:
        self.bugs = bugs
        self.rolls = deal.rolls
        self.chips = [3] * deal.players
        self.center = 0
        self.seat = 0
        self.last_roller: int | None = None
        self.out: set[int] = set()

    def sole_holder(self) -> int | None:
        ignored = self.out if self.bugs.get("out-for-good") == "last-one-in-wins" else ()
        holders = [s for s, count in enumerate(self.chips) if count > 0 and s not in ignored]
        return holders[0] if len(holders) == 1 else None

    def misses_the_win(self) -> bool:
        way = self.bugs.get("last-roll-win-missed")
        if way == "too-few-rolls-left":
            return len(self.rolls) < min(3, max(self.chips))
        if way == "too-few-for-the-next-seat":
            return len(self.rolls) < min(3, self.chips[self.seat])
        return way is not None and not self.rolls

    def take_turn(self) -> bool:
        """Play the next turn, or return False if there is none."""
        seat = self._next_to_roll()
        if seat is None or not self.rolls:
            return False
        count = self._dice(seat)
        partial = self.bugs.get("partial-turn-applied")
        if partial == "first-turn-only" and self.last_roller is not None:
            partial = None
        if len(self.rolls) < count + ("spare-roll-needed" in self.bugs) and not partial:
            return False
        self.last_roller = seat
        if self.bugs.get("out-for-good") == "once-skipped":
            self.out.update(self._round(self.seat)[: self._round(self.seat).index(seat)])
        dice, self.rolls = self.rolls[:count], self.rolls[count:]
        for face in self._acting(dice):
            self._move(seat, face)
        if self.chips[seat] <= 0 and self.bugs.get("out-for-good") not in (None, "once-skipped"):
            self.out.add(seat)
        stays = len(dice) < count and partial == "turn-stays"
        self.seat = seat if stays else (seat + 1) % len(self.chips)
        return True

    def star(self) -> int:
        if "star-on-last-roller" in self.bugs:
            return self.last_roller or 0
        way = self.bugs.get("star-on-empty-player")
        if way == "always" or (way and not self.rolls):
            return self.seat
        seats = (seat for seat in self._round(self.seat) if self._is_in(seat))
        return next(seats, self.seat)

    def _round(self, first: int) -> list[int]:
        return [*range(first, len(self.chips)), *range(first)]

    def _is_in(self, seat: int) -> bool:
        debtor_rolls = self.chips[seat] < 0 and self.bugs.get("always-three-dice") == "debtors-roll"
        return (self.chips[seat] > 0 or debtor_rolls) and seat not in self.out

    def _next_to_roll(self) -> int | None:
        if self.bugs.get("always-three-dice") == "even-with-none" or self._is_in(self.seat):
            return self.seat
        return next((seat for seat in self._round(self.seat) if self._is_in(seat)), None)

    def _dice(self, seat: int) -> int:
        if self.bugs.get("one-chip-a-turn") == "one-die":
            return 1
        if "always-three-dice" in self.bugs:
            return 3
        return self.chips[seat] if "more-than-three-dice" in self.bugs else min(3, self.chips[seat])

    def _acting(self, dice: str) -> str:
        way = self.bugs.get("one-chip-a-turn")
        if way is None:
            return dice
        if way == "first-die-acts":
            return dice.replace(".", "")[:1]
        order = "LRC" if way == "first-of-l-r-c" else "LCR"
        faces = "".join(face for face in order if face in dice)
        return faces if way == "each-face-once" else faces[:1]

    def _move(self, seat: int, face: str) -> None:
        may_owe = self.bugs.get("always-three-dice") not in (None, "while-chips-last")
        if face == "." or (self.chips[seat] <= 0 and not may_owe):
            return
        self.chips[seat] -= 1
        if face == "C":
            self.center += 1
            return
        step = 1 if (face == "L") != ("left-right-swapped" in self.bugs) else -1
        target = (seat + step) % len(self.chips)
        lost = "left-is-lost" if step == 1 else "right-is-lost"
        if target != seat + step and self.bugs.get("table-not-round") == lost:
            return
        while target in self.out and self.bugs["out-for-good"] == "leaves-the-table":
            target = (target + step) % len(self.chips)
        self.chips[target] += 1
