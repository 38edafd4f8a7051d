"""`submission.module`: a submission's objects, as a test sees them."""

import copy
import dataclasses
from collections import Counter, namedtuple
from fractions import Fraction

import pytest

from fritillus import lcr
from tests.grading.internals.running import CannotTest, Live, limit_calls_in_a_test, without_fork

SOURCE = """
import collections, dataclasses, enum, os, sys
from fractions import Fraction

Point = collections.namedtuple("Point", "x y")
calls = []

class Face(enum.Enum):
    LEFT = "L"
    RIGHT = "R"

class Rank(enum.IntEnum):
    LOW = 1

@dataclasses.dataclass(frozen=True, order=True)
class Card:
    value: int
    suit: str = "x"

class BadRoll(ValueError):
    def __init__(self, face):
        super().__init__(f"no face {face}")
        self.face = face

class Game:
    '''A table.'''
    made = 0
    def __init__(self, players):
        self.chips = [3] * players
        Game.made += 1
    @staticmethod
    def left(seat, players): return (seat + 1) % players
    @property
    def total(self): return sum(self.chips)
    def give(self, seat): self.chips[seat] -= 1
    def roll(self, face): raise BadRoll(face)
    def __len__(self): return len(self.chips)
    def __str__(self): return f"game of {len(self)}"
    def __eq__(self, other): return self.chips == other.chips

class Wild(Game): pass

def same(value): return value
def sort(items): items.sort()
def greet(name): print("hello", name); print("oh", file=sys.stderr)
def count(text): return collections.Counter(text)
def hand(): return {Card(-1), Card(-2)}, {Face.LEFT: [Point(1, 2)]}
def evens(): yield from (0, 2)
def move(record): record.x += 1; return record
def spin():
    while True: pass
def interrupt(): raise KeyboardInterrupt
def nested(depth): return (nested(depth - 1),) if depth else ()
def deep():
    value = ()
    for _ in range(5000): value = (value,)
    return value
def block(): return Game(1_000_000)
"""
Failed = pytest.fail.Exception


@pytest.fixture
def live(build):
    return Live(build(SOURCE, memory_limit=100))


def test_objects_behave_as_if_imported(live):
    module = live.module
    game = module.Game(3)
    chips = game.chips
    game.give(0)
    assert chips == [2, 3, 3]
    assert game.chips is chips
    game.chips[1] = 10
    assert (game.total, len(game), str(game), game.__doc__) == (15, 3, "game of 3", "A table.")
    game.chips = [3, 3]
    assert game == module.Wild(2) != module.Game(4)
    assert (module.Game.left(2, players=3), module.Game.made) == (0, 3)
    assert isinstance(module.Wild(1), module.Game)
    assert type(game) is module.Game
    assert module.same(game) is game
    assert vars(game) == {"chips": [3, 3]}
    assert copy.deepcopy(game).chips is not game.chips
    assert (hasattr(game, "missing"), callable(game), callable(game.give)) == (False, False, True)
    assert list(module.evens()) == [0, 2]


def test_records_and_enums_keep_their_fields(live):
    module = live.module
    point = module.Point(1, y=2)
    assert (point, point.y, point._asdict()) == ((1, 2), 2, {"x": 1, "y": 2})
    assert dataclasses.asdict(module.Card(3)) == {"value": 3, "suit": "x"}
    assert dataclasses.replace(module.Card(3), value=4) > module.Card(3)
    assert module.hand() == ({module.Card(-1), module.Card(-2)}, {module.Face("L"): [(1, 2)]})
    assert [face.name for face in module.Face] == ["LEFT", "RIGHT"]
    assert module.Face["LEFT"] is module.Face.LEFT
    assert module.Rank.LOW + 1 == 2
    counts = module.count("aab")
    assert isinstance(counts, Counter)
    assert (counts, counts["z"]) == ({"a": 2, "b": 1}, 0)

    mine = dataclasses.make_dataclass("Mine", ["x"])(1)
    assert module.move(mine) is mine
    assert mine.x == 2
    assert module.Point._asdict(namedtuple("Pair", "x y")(5, 6)) == {"x": 5, "y": 6}


def test_values_cross_unchanged(live):
    values = [None, True, -(10**5000), 0.1, "é\ud800", b"\0", 1j, Fraction(1, 3), range(2), int]
    values += [(1, (2,)), frozenset({1}), {1: {2}}, bytearray(b"x"), float("inf")]
    back = live.module.same(tuple(values))
    assert [(type(value), value) for value in back] == [(type(value), value) for value in values]
    loop = []
    loop.append(loop)
    assert live.module.same(loop) is loop
    items = [3, 1, 2]
    assert live.module.sort(items) is None
    assert items == [1, 2, 3]


def test_errors_and_output(live, capsys):
    module = live.module
    with pytest.raises(module.BadRoll, match=r"^no face Q$") as caught:
        module.Game(2).roll("Q")
    assert isinstance(caught.value, ValueError)
    assert caught.value.face == "Q"
    assert "in roll" in str(caught.value.__cause__)
    with pytest.raises(dataclasses.FrozenInstanceError, match="value"):
        module.Card(1).value = 2
    with pytest.raises(IndexError):
        module.Game(2).give(5)
    with pytest.raises(Failed, match="raised KeyboardInterrupt"):
        module.interrupt()
    module.greet("you")
    assert capsys.readouterr() == ("hello you\n", "oh\n")
    assert live.fault is None


@pytest.mark.parametrize(("sandbox", "forks"), [("auto", True), ("off", True), ("off", False)])
def test_state_lasts_for_one_test(build, sandbox, forks, monkeypatch):
    if not forks:
        without_fork(monkeypatch)
    live = Live(build(SOURCE, sandbox=sandbox))
    module = live.module
    game = module.Game(2)
    live.begin(hidden=False)
    assert module.Game.made == 0
    with pytest.raises(Failed, match="Runtime error"):
        module.os._exit(3)
    assert live.fault is None
    live.begin(hidden=False)
    assert module.Game.made == 0
    with pytest.raises(CannotTest, match="earlier test"):
        game.give(0)


def test_what_cannot_cross_is_the_tests_fault(live):
    module = live.module
    uses = [
        lambda: module.same([1, lambda: 2]),
        lambda: module.Card(1) == lcr.State([1, 2]),
        lambda: type(module.Game)("Mine", (module.Game,), {}),
        lambda: module.deep(),
        lambda: module.same("x" * 2**21),
    ]
    for use in uses:
        live.begin(hidden=False)
        with pytest.raises(CannotTest, match="can't pass between"):
            use()
        assert live.fault


def test_a_loop_without_end_fails(build, monkeypatch):
    live = Live(build(SOURCE, time_limit=0.5))
    with pytest.raises(Failed, match="Time limit"):
        live.module.spin()
    live.begin(hidden=False)
    limit_calls_in_a_test(monkeypatch, 50)
    with pytest.raises(Failed, match="after 50 calls"):
        list(iter(live.module.Game(1).__len__, 0))


def test_objects_that_a_test_drops_are_freed(live):
    assert sum(len(live.module.block()) for _ in range(30)) == 30_000_000
