"""Duodecim Scripta in PettingZoo's terms. Every rule is the engine's."""

# PettingZoo ships no types.
# mypy: disable-error-code="import-untyped, misc"

from __future__ import annotations

import pickle
from collections.abc import Mapping
from copy import copy, deepcopy
from operator import index
from random import Random
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from fritillus._native import RuleError
from fritillus._native.scripta import (
    Game,
    Move,
    Position,
    Rules,
    _actions,
    _Partial,
    _warn_if_untrained,
)
from fritillus._pickles import reduced
from fritillus.scripta._pairing import pickle_by_value
from fritillus.scripta._situation import situation
from fritillus.scripta._strategies import Entrant, Strategy, entrant

_ACTIONS = tuple(_actions())
_NUMBER_OF = {action: number for number, action in enumerate(_ACTIONS)}
_BOARD_COLUMNS = 52
_AGENTS = ("player_0", "player_1")
_OPTIONS = ("position", "first")
# PettingZoo's `api_test` resets every environment with these options.
_PROBE = {"options": 1}
# What PettingZoo keeps for each agent.
_BY_AGENT = ("agents", "rewards", "_cumulative_rewards", "terminations", "truncations", "infos")
_PICKLE_VERSION = 1


class ScriptaEnv(AECEnv):
    """What `scripta.env` returns. `game` is the Game so far, and `actions` their meanings."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "duodecim_scripta_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    actions = _ACTIONS

    def __init__(
        self, rules: Rules | None, opponent: Strategy | None, render_mode: str | None
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be None, 'ansi' or 'human', not {render_mode!r}")
        self._rules, self._next_seed = rules, Random().getrandbits(53)
        self._opponent = None if opponent is None else entrant(opponent)
        self.possible_agents = list(_AGENTS[:1] if self._opponent else _AGENTS)
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete(len(_ACTIONS)) for agent in self.possible_agents
        }
        self.render_mode: str | None = None
        self.reset()
        self.render_mode = render_mode

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(
        self, seed: SupportsIndex | None = None, options: Mapping[str, Any] | None = None
    ) -> None:
        """Start a game on the dice of `Game(seed=seed)`. That seed fixes later games too.

        The option "position" is a Position, Turn or Game to start from, and `"first": False` lets
        the other side be its mover. Both hold for this game only.
        """
        options = _checked_options(options)
        given = options.get("position")
        position, rules, turn = situation(Position() if given is None else given, self._rules)
        if 0 in (position.pips, position.their_pips):
            raise RuleError("the game is over in this position")
        game = Game(position, rules=rules, seed=self._next_seed if seed is None else seed)
        seats = _AGENTS if options.get("first", True) else _AGENTS[::-1]
        names = list(seats)
        if self._opponent:
            _warn_if_untrained(self._opponent.choose, rules)
            names[seats.index(_AGENTS[1])] = self._opponent.name
        game.names = names[0], names[1]
        so_far = self._next_choice(game, seats, game.roll(turn.dice if turn else None)._partial())

        self.game, self._seats = game, seats
        self._next_seed = Random(game.seed).getrandbits(53)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._wait_at(so_far)

    def step(self, action: SupportsIndex | Move | str | None) -> None:
        """Take a step or a whole move. An illegal one raises RuleError, and changes nothing."""
        if self._so_far is None:
            self._was_dead_step(action)
            return
        if isinstance(action, Move | str):
            so_far = self._after_move(self._so_far, action)
        elif action is None or (stepped := self._so_far.after_action(action)) is None:
            raise RuleError(
                f"{_named(action)} is not legal now; see the action mask\n{self._text()}"
            )
        else:
            so_far = stepped
        self._wait_at(self._next_choice(self.game, self._seats, so_far))

    def observe(self, agent: str) -> dict[str, Any]:
        """The board as the agent sees it, then how many of each face it has still to spend."""
        so_far = self._so_far
        if so_far is not None and agent == self.agent_selection:
            row, mask = so_far.observation()
        else:
            position = self.game.position if so_far is None else so_far.position
            moves_next = self._seats.index(agent) == self.game.player
            row, mask = (position if moves_next else position.flipped())._observation()
        return {"observation": row, "action_mask": mask}

    def render(self) -> str | None:
        """The board as text, with the steps of this turn taken. In "human" mode it is printed."""
        if self.render_mode != "human":
            return self._text()
        print(self._text())
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _text(self) -> str:
        if self._so_far is None:
            return str(self.game)
        return f"{self._so_far.position}\nx is {self.agent_selection}, with {self._so_far.unused}"

    def _after_move(self, so_far: _Partial, given: Move | str) -> _Partial:
        if so_far.steps:
            taken = " ".join(map(str, so_far.steps))
            raise RuleError(f"a whole move can't follow the steps {taken}; finish with actions")
        return _after_steps(
            so_far, [(s.source, s.dice) for s in self.game.roll()._legal(given).steps]
        )

    def _next_choice(self, game: Game, seats: tuple[str, ...], so_far: _Partial) -> _Partial | None:
        """Plays whatever needs no agent's choice. None if that ends the game."""
        opponent, played = self._opponent, 0
        try:
            while True:
                move: Move | str | None = so_far.whole
                if move is None and opponent and seats[game.player] == _AGENTS[1]:
                    move = opponent.choose(game.roll())
                elif move is None:
                    return so_far
                game.play(move)
                played += 1
                if game.over:
                    return None
                so_far = game.roll()._partial()
        except BaseException:  # The opponent failed, so the step is taken back.
            for _ in range(played):
                game.undo()
            raise

    def _wait_at(self, so_far: _Partial | None) -> None:
        self._so_far = so_far
        self.agent_selection = _AGENTS[0] if self._opponent else self._seats[self.game.player]
        if so_far is None:
            self._finish()
        if self.render_mode == "human":
            self.render()

    def _finish(self) -> None:
        if (winner := self.game.winner) is None:
            self.truncations = dict.fromkeys(self.agents, True)
            return
        self.terminations = dict.fromkeys(self.agents, True)
        self.rewards = {
            agent: 1.0 if agent == self._seats[winner] else -1.0 for agent in self.agents
        }
        self._accumulate_rewards()

    def __copy__(self) -> ScriptaEnv:
        """A game of its own, which will meet the same dice. The opponent and spaces are shared."""
        twin = object.__new__(type(self))
        twin.__dict__.update(vars(self), game=copy(self.game))
        twin.__dict__.update({name: copy(getattr(self, name)) for name in _BY_AGENT})
        twin.infos = deepcopy(self.infos)
        return twin

    def __deepcopy__(self, memo: dict[int, object]) -> ScriptaEnv:
        twin = copy(self)
        twin.action_spaces = deepcopy(self.action_spaces, memo)
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        so_far, opponent = self._so_far, self._opponent
        state = {
            "version": _PICKLE_VERSION,
            "game": self.game,
            "steps": None if so_far is None else [(s.source, s.dice) for s in so_far.steps],
            "seats": self._seats,
            "next_seed": self._next_seed,
            "opponent": opponent and (opponent.name, pickle_by_value(opponent.choose)),
            "render_mode": self.render_mode,
            "agent": self.agent_selection,
            "by_agent": [getattr(self, name) for name in _BY_AGENT],
            "samplers": [s.np_random.bit_generator.state for s in self.action_spaces.values()],
        }
        return *reduced("scripta:env", rules=self._rules), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > _PICKLE_VERSION:
            raise pickle.UnpicklingError("this environment was pickled by a later Fritillus")
        if state["opponent"]:
            name, choose = state["opponent"]
            ScriptaEnv.__init__(self, self._rules, Entrant(name, pickle.loads(choose)), None)
        self.game, self._seats, steps = state["game"], state["seats"], state["steps"]
        self._so_far = None if steps is None else _after_steps(self.game.roll()._partial(), steps)
        self.render_mode, self.agent_selection = state["render_mode"], state["agent"]
        self._next_seed = state["next_seed"]
        self.__dict__.update(zip(_BY_AGENT, state["by_agent"], strict=True))
        for space, sampler in zip(self.action_spaces.values(), state["samplers"], strict=True):
            space.np_random.bit_generator.state = sampler


def _after_steps(so_far: _Partial, steps: list[tuple[int, tuple[int, ...]]]) -> _Partial:
    for step in steps:
        stepped = so_far.after_action(_NUMBER_OF[step])
        assert stepped is not None, "the engine has passed these steps"
        so_far = stepped
    return so_far


def _checked_options(options: Mapping[str, Any] | None) -> Mapping[str, Any]:
    if options is None or options == _PROBE:
        return {}
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict, not {type(options).__name__}")
    if unknown := [name for name in options if name not in _OPTIONS]:
        raise ValueError(f"there is no option {unknown[0]!r}; they are 'position' and 'first'")
    if not isinstance(options.get("first", True), bool | np.bool_):
        raise TypeError(f"the option 'first' must be True or False, not {options['first']!r}")
    return options


def _observation_space() -> spaces.Dict:
    most = np.array([15] * _BOARD_COLUMNS + [3] * 6, np.int8)
    return spaces.Dict(
        observation=spaces.Box(0, most, dtype=np.int8),
        action_mask=spaces.Box(0, 1, (len(_ACTIONS),), np.int8),
    )


def _named(action: SupportsIndex | None) -> str:
    if action is None or not 0 <= index(action) < len(_ACTIONS):
        return f"action {action}"
    source, dice = _ACTIONS[index(action)]
    return f"action {action}, from square {source} by {'+'.join(map(str, dice))},"
