"""One agent against a built-in opponent, as `stalemaze/Trails-v0` and `stalemaze/Cardmaze-v0`."""

# ruff: noqa: E402 - a missing extra is reported before its import fails.
from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike

from .._errors import InvalidArgumentError, InvalidStateError
from .._extras import require

require("gymnasium", "gymnasium")

import gymnasium
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from .. import _vector_env
from .._arrays import Array, Positions
from .._native import Position, read_int
from . import _shared

__all__ = ["Env", "VectorEnv"]

_Info = dict[str, Any]
_Opponent = int | Literal["random"]


def _games(game: str | Positions, count: int, **options: Any) -> _vector_env.VectorEnv:
    if options["opponent"] is None:
        raise InvalidArgumentError('opponent must be "random" or a level from 1 to 10')
    return _shared.games(game, count, {}, **options)


class Env(gymnasium.Env[Array, Any]):
    """A game against `opponent`: a level from 1 to 10, or "random".

    The other options are those of `stalemaze.VectorEnv`. The legal actions are in
    `info["action_mask"]` and `action_masks()`. An illegal action loses the game, and the turn
    limit truncates it.
    """

    metadata = {"render_modes": _shared.RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        game: str | Positions = "trails",
        *,
        opponent: _Opponent = 1,
        render_mode: str | None = None,
        dtype: DTypeLike = np.float32,
        **options: Any,
    ) -> None:
        self.render_mode = _shared.checked_render_mode(render_mode)
        self._env = _games(game, 1, opponent=opponent, dtype=dtype, **options)
        self.observation_space = _shared.observation_box(self._env.layout, dtype)
        self.action_space = spaces.Discrete(self._env.layout.actions)
        self._mask = self._env.observe()[1][0]
        self._end: Position | None = None

    @property
    def position(self) -> Position:
        """Where the game stands."""
        return self._env.positions[0] if self._end is None else self._end

    def action_masks(self) -> Array:
        """The legal actions as bools, which is what MaskablePPO asks for."""
        return np.array(self._mask)

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[Array, _Info]:
        seed = None if seed is None else read_int("seed", seed)
        super().reset(seed=seed)
        # The step that ended the last game has dealt the next.
        is_dealt = seed is None and self._end is not None
        obs, mask = self._env.observe() if is_dealt else self._env.reset(seed=seed)
        self._end = None
        return obs[0], self._info(mask[0])

    def step(self, action: Any) -> tuple[Array, float, bool, bool, _Info]:
        if self._end is not None:
            raise InvalidStateError("the game is over: call reset()")
        step = self._env.step([action])
        obs, mask = step.obs[0], step.mask[0]
        if step.final_positions:
            self._end, obs, mask = step.final_positions[0], step.final_obs[0], np.zeros_like(mask)
        terminated, truncated = bool(step.terminated[0]), bool(step.truncated[0])
        return obs, float(step.reward[0]), terminated, truncated, self._info(mask)

    def _info(self, mask: Array) -> _Info:
        self._mask = mask
        if self.render_mode == "human":
            self.render()
        return {"action_mask": mask.astype(np.int8)}

    def render(self) -> Any:
        return _shared.render(self.position, self.render_mode, "gymnasium")


class VectorEnv(gymnasium.vector.VectorEnv[Array, Array, Array]):
    """`num_envs` games of `Env`, stepped in Rust. A game is reset in the step that ends it."""

    metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012

    def __init__(
        self,
        game: str | Positions = "trails",
        num_envs: int = 1,
        *,
        opponent: _Opponent = 1,
        render_mode: str | None = None,
        dtype: DTypeLike = np.float32,
        **options: Any,
    ) -> None:
        self.render_mode = _shared.checked_render_mode(render_mode)
        self._env = _games(game, num_envs, opponent=opponent, dtype=dtype, **options)
        self.num_envs = len(self._env)
        self.single_observation_space = _shared.observation_box(self._env.layout, dtype)
        self.single_action_space = spaces.Discrete(self._env.layout.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._mask = self._env.observe()[1]

    def action_masks(self) -> Array:
        """Each game's legal actions as bools."""
        return self._mask.copy()

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: _Info | None = None
    ) -> tuple[Array, _Info]:
        if options and "reset_mask" in options:
            raise InvalidArgumentError("reset_mask is not supported: games reset by themselves")
        if seed is not None and np.ndim(seed) == 0:
            first = read_int("seed", seed)
            super().reset(seed=first)
            seed = list(range(first, first + self.num_envs))
        obs, mask = self._env.reset(seed=seed)
        return obs, self._info(mask)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, _Info]:
        step = self._env.step(actions)
        info, ended = self._info(step.mask), step.terminated | step.truncated
        if ended.any():
            final_obs = np.full(self.num_envs, None, object)
            for index, obs in zip(np.flatnonzero(ended), step.final_obs, strict=True):
                final_obs[index] = obs
            no_moves = np.zeros(step.mask.shape, np.int8)
            info["final_obs"], info["_final_obs"] = final_obs, ended.copy()
            info["final_info"] = {"action_mask": no_moves, "_action_mask": ended.copy()}
            info["_final_info"] = ended
        return step.obs, step.reward.astype(np.float64), step.terminated, step.truncated, info

    def _info(self, mask: Array) -> _Info:
        self._mask = mask
        if self.render_mode == "human":
            self.render()
        return {"action_mask": mask.astype(np.int8), "_action_mask": np.ones(self.num_envs, bool)}

    def render(self) -> tuple[Any, ...]:
        games = self._env.positions
        return tuple(_shared.render(position, self.render_mode, "gymnasium") for position in games)


for _game in ("trails", "cardmaze"):
    gymnasium.register(
        f"stalemaze/{_game.capitalize()}-v0",
        entry_point=f"{__name__}:Env",
        vector_entry_point=f"{__name__}:VectorEnv",
        kwargs={"game": _game},
    )
