"""A session's server that asks a strategy for its moves, behind a cut-down `fritillus`."""

# pathlib is slow to import.
# ruff: noqa: PTH107, PTH118

from __future__ import annotations

import json
import os
import random
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec

from .hosting import new_module, traceback_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

ALLOWED = ("Turn", "Position", "Move", "Step", "Rules", "Greedy")
NATIVE_FILE = ".fritillus/native" + (".pyd" if sys.platform == "win32" else ".so")
# A reply starts with one of these. After FAILED come a sentence, and on later lines the details.
DONE, FAILED = b"+", b"-"

_refused: list[str] = []


def start(
    load: Callable[[], dict[str, Any]], function: str, imports: list[str], greedy: str
) -> Callable[[bytes], bytes]:
    """`imports` are loaded now, and so not in every game. `greedy` is that class's source."""
    for name in imports:
        __import__(name)
    scripta = _install_package(greedy)
    new_turn, position, rules = scripta["Turn"], scripta["Position"], scripta["Rules"]
    move_type = scripta["Move"]
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 1)  # Lines for debugging mustn't lose a game.
    _warm_up(new_turn(position(), (1, 2, 3), seed=0))
    _seed(0)
    choose = load().get(function)
    refused_in_loading = _refused[:1]
    _refused.clear()

    def failure(sentence: str, details: str = "") -> bytes:
        if names := _refused or refused_in_loading:
            sentence = _ban(names[0]) if _refused else f"{sentence} {_ban(names[0])}"
        return FAILED + f"{sentence}\n{details}".encode(errors="backslashreplace")

    def answer(message: bytes) -> bytes:
        if not callable(choose):
            return failure(f"It defines no function named {function}.")
        if not message:
            return DONE
        is_first, sides, done, their_done, dice, exact, most, player, seed = json.loads(message)
        if is_first:
            _seed(seed + 1)
        board = position(*map(dict, sides), finished=done, their_finished=their_done)
        terms = rules(exact_finish=exact, max_turns=most)
        turn = new_turn(board, dice, rules=terms, player=player, seed=seed)
        try:
            move = choose(turn)
        except SystemExit as ending:
            return failure(
                "It ended the program instead of returning a move.", traceback_text(ending)
            )
        except BaseException as error:
            return failure(f"It raised {type(error).__name__}.", traceback_text(error))
        if _refused or not isinstance(move, (move_type, str)):
            found = "None" if move is None else f"a value of type {type(move).__name__}"
            return failure(f"It returned {found}, not one of turn.moves.")
        if not isinstance(move, str) and move.position != board:
            return failure(f"It returned {move}, which is a move of another position.")
        return DONE + str(move).encode(errors="backslashreplace")

    return answer


def _warm_up(turn: Any) -> None:
    """What is set up on first use would otherwise be set up again in each game's fork."""
    str(turn.rng.choice(turn.moves).steps)


def _seed(seed: int) -> None:
    random.seed(seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed % 2**32)


def _ban(name: str) -> str:
    return f"It called {name}, but of Fritillus a strategy may use only {', '.join(ALLOWED)}."


class _Withheld:
    """Can be imported, as by a student who tries a strategy out in the same file, but not used."""

    def __init__(self, name: str) -> None:
        self.__name = name

    def __getattr__(self, name: str) -> _Withheld:
        if name.startswith("_"):
            raise AttributeError(name)
        return _Withheld(f"{self.__name}.{name}")

    def __call__(self, *args: object, **keywords: object) -> NoReturn:
        _refused.append(self.__name)
        raise PermissionError(_ban(self.__name))


def _install_package(greedy: str) -> dict[str, Any]:
    path = os.path.join(os.environ["HOME"], NATIVE_FILE)
    loader = ExtensionFileLoader("fritillus._native", path)
    native = loader.create_module(ModuleSpec(loader.name, loader, origin=path))
    loader.exec_module(native)
    native._withhold_players()  # Introspection can find the names that are removed below.
    if sys.platform != "win32":
        os.remove(path)
    package, scripta = (new_module(name, "") for name in ("fritillus", "fritillus.scripta"))
    scripta.update({name: getattr(native.scripta, name) for name in ALLOWED if name != "Greedy"})
    if greedy:
        scripta["Greedy"] = _greedy_class(greedy)
    scripta["__all__"] = [name for name in ALLOWED if name in scripta]
    package.update(__path__=[], scripta=sys.modules["fritillus.scripta"])
    package["RuleError"] = native.RuleError
    package["__getattr__"] = _Withheld("fritillus").__getattr__
    scripta["__getattr__"] = _Withheld("scripta").__getattr__
    for name in [name for name in sys.modules if name.startswith(loader.name)]:
        vars(sys.modules.pop(name)).clear()
    return scripta


def _greedy_class(source: str) -> Any:
    from dataclasses import dataclass

    namespace = new_module("fritillus._greedy", "")
    namespace.update(dataclass=dataclass, np=sys.modules["numpy"])
    namespace.update(PickledByFields=object, _name_of=repr)
    exec(compile(source, "<Greedy>", "exec"), namespace)
    return namespace["Greedy"]
