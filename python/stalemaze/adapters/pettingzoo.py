"""Both games as PettingZoo AEC environments, `stalemaze/trails-v0` and `stalemaze/cardmaze-v0`."""

# ruff: noqa: E402 - a missing extra is reported before its import fails.
from __future__ import annotations

from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import DTypeLike

from .._core.errors import InvalidStateError
from .._core.extras import require

require("pettingzoo", "pettingzoo")

import pettingzoo
from gymnasium import spaces

from .._core.arrays import Array, Positions, legal_mask, observation
from .._native import GAMES, Position
from . import _shared

__all__ = ["Env"]

_Agent = Literal["red", "blue"]
_AGENTS: tuple[_Agent, _Agent] = ("red", "blue")


class Env(pettingzoo.AECEnv):  # type: ignore[misc]
    """A game between the agents "red" and "blue", either of which may act several times running.

    `game` and the options of its deal are those of `VectorEnv`. An observation is a dict of
    `observation` and `action_mask`. An illegal action loses the game. The draw at the turn limit
    both terminates and truncates it. `reset` starts from `options["position"]` if that is given.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "stalemaze_v0",
        "render_modes": _shared.RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: str | Positions = "trails",
        *,
        render_mode: str | None = None,
        dtype: DTypeLike = np.float32,
        **deal: Any,
    ) -> None:
        super().__init__()
        self.render_mode = _shared.checked_render_mode(render_mode)
        self._env = _shared.games(game, 1, {"opponent": None, "shaping": 0.0}, dtype=dtype, **deal)
        self._dtype, layout = dtype, self._env.layout
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Discrete(layout.actions) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_shared.observation_box(layout, dtype),
                action_mask=spaces.Box(0, 1, (layout.actions,), np.int8),
            )
            for agent in _AGENTS
        }
        self._begin()

    @property
    def position(self) -> Position:
        """Where the game stands."""
        return self._position

    def observation_space(self, agent: _Agent) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: _Agent) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._env.reset(seed=seed, position=_shared.start_position(options))
        self._begin()

    def _begin(self) -> None:
        self._position, self._over = self._env.positions[0], False
        self.agents = list(_AGENTS)
        self.agent_selection = self._position.side
        self._skip_agent_selection = None
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[_Agent, dict[str, Any]] = {agent: {} for agent in _AGENTS}

    def observe(self, agent: _Agent) -> dict[str, Array]:
        may_move = not self._over and agent == self._position.side
        return {
            "observation": observation(self._position, player=agent, dtype=self._dtype),
            "action_mask": (legal_mask(self._position) & may_move).astype(np.int8),
        }

    def step(self, action: Any) -> None:
        if not self.agents:
            raise InvalidStateError("the game is over: call reset()")
        if self._over:
            self._was_dead_step(action)
            return
        mover, step = self.agent_selection, self._env.step([action])
        self._over = bool(step.final_positions)
        self._position = (step.final_positions or self._env.positions)[0]
        self.agent_selection = self._position.side
        for agent in _AGENTS:
            self.rewards[agent] = float(step.reward[0] if agent == mover else 0 - step.reward[0])
            self.terminations[agent] = bool(step.terminated[0])
            self.truncations[agent] = bool(step.truncated[0])
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return _shared.render(self._position, self.render_mode, "pettingzoo")

    def close(self) -> None:
        """There is nothing to release."""


for _game in GAMES:
    pettingzoo.register("aec", f"stalemaze/{_game}-v0", Env, kwargs={"game": _game})
