"""One agent against an opponent, as `stalemaze/Trails-v0` and `stalemaze/Cardmaze-v0`."""

# ruff: noqa: E402 - a missing extra is reported before its import fails.
from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .._core.errors import InvalidArgumentError, InvalidStateError
from .._core.extras import require

require("gymnasium", "gymnasium")

import gymnasium
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from .._core.arrays import Array, Positions
from .._environments import vector_env
from .._environments.league import Opponents
from .._native import GAMES, Position, read_int
from . import _shared

__all__ = ["Env", "VectorEnv"]

_Info = dict[str, Any]


def _games(game: str | Positions, count: int, **options: Any) -> vector_env.VectorEnv:
    if options["opponent"] is None:
        raise InvalidArgumentError("opponent must not be None: for two agents, use PettingZoo")
    return _shared.games(game, count, {}, **options)


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    for known in (AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP):
        if mode in (known, known.value):
            return known
    raise InvalidArgumentError(f"autoreset_mode must be SAME_STEP or NEXT_STEP, not {mode}")


def _checked_seed(seed: Any) -> int:
    # Gymnasium's own seeds have 128 bits.
    return seed if type(seed) is int and seed >= 0 else read_int("seed", seed)


def _draw(generator: np.random.Generator) -> int:
    """The seed of a game."""
    return int(generator.bit_generator.random_raw())


def _checked_steps(steps: int | None) -> int | None:
    # To `gymnasium.make`, -1 means no limit.
    if steps is None or steps == -1:
        return None
    if read_int("max_episode_steps", steps) == 0:
        raise InvalidArgumentError("max_episode_steps must be at least 1")
    return int(steps)


class Env(gymnasium.Env[Array, Any]):
    """A game against `opponent`, which like the other options is as in `stalemaze.VectorEnv`.

    The legal actions are in `info["action_mask"]` and `action_masks()`. An illegal action loses the
    game. The draw at the turn limit both terminates and truncates it. `reset` starts from
    `options["position"]` if that is given. `np_random` decides each game.
    """

    metadata = {"render_modes": _shared.RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        game: str | Positions = "trails",
        *,
        opponent: Opponents = 1,
        render_mode: str | None = None,
        dtype: DTypeLike = np.float32,
        **options: Any,
    ) -> None:
        self.render_mode = _shared.checked_render_mode(render_mode)
        if (seed := options.pop("seed", None)) is not None:
            super().reset(seed=_checked_seed(seed))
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
        position = _shared.start_position(options)
        super().reset(seed=None if seed is None else _checked_seed(seed))
        obs, mask = self._env.reset(seed=_draw(self.np_random), position=position)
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
    """`num_envs` games of `Env`, stepped in Rust.

    A game is reset in the step after its end, or with `autoreset_mode=AutoresetMode.SAME_STEP` in
    that step. `max_episode_steps` truncates a game after that many actions of the agent.
    """

    metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        game: str | Positions = "trails",
        num_envs: int = 1,
        *,
        opponent: Opponents = 1,
        render_mode: str | None = None,
        dtype: DTypeLike = np.float32,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self.metadata = {**self.metadata, "autoreset_mode": _checked_mode(autoreset_mode)}
        self._max_steps = _checked_steps(max_episode_steps)
        self.render_mode = _shared.checked_render_mode(render_mode)
        seed = options.pop("seed", None)
        self._env = _games(game, num_envs, opponent=opponent, dtype=dtype, **options)
        self.num_envs = len(self._env)
        self.single_observation_space = _shared.observation_box(self._env.layout, dtype)
        self.single_action_space = spaces.Discrete(self._env.layout.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._mask = self._env.observe()[1]
        self._source: np.random.Generator | None = None
        self._seed(seed)
        self._begin()

    def _begin(self) -> None:
        self._steps = np.zeros(self.num_envs, np.int64)
        # The last position of each game whose successor is dealt, but not yet shown.
        self._ends: dict[int, Position] = {}

    def _seed(self, seed: Any) -> None:
        """Gives each game the generator that its `Env` would have in a `SyncVectorEnv`."""
        if seed is not None and np.ndim(seed) == 0:
            super().reset(seed=_checked_seed(seed))
            seed = None
        seeds = [] if seed is None else vector_env.one_for_each("seeds", list(seed), self.num_envs)
        own = {at: _checked_seed(it) for at, it in enumerate(seeds) if it is not None}
        if self._source is not self.np_random:
            # A generator that was assigned has the seed -1.
            self._source, first = self.np_random, self.np_random_seed
            first = _draw(self._source) if first is None or first < 0 else first
            own = {at: first + at for at in range(self.num_envs)} | own
            self._generators: dict[int, np.random.Generator] = {}
            self._next_seeds = np.zeros(self.num_envs, np.uint64)
        self._generators |= {at: np.random.default_rng(it) for at, it in own.items()}
        self._draw_next(own)

    def _draw_next(self, games: Iterable[int]) -> None:
        for at in games:
            self._next_seeds[at] = _draw(self._generators[at])

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "_source" not in state:
            # Releases before 0.2 had no generators, and the first had only the same-step mode.
            self._source = None
            self._seed(self._env._batch.seeds())
            self.metadata = {**self.metadata, "autoreset_mode": AutoresetMode.SAME_STEP}
            self._max_steps = None
            self._begin()
            vars(self).update(state)

    @property
    def opponent_index(self) -> Array:
        """Each game's opponent, by its place in the list. Read it before the step that ends one."""
        return self._env.opponent_index

    def action_masks(self) -> Array:
        """Each game's legal actions as bools."""
        return self._mask.copy()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: _Info | None = None
    ) -> tuple[Array, _Info]:
        position = _shared.start_position(options)
        if options and "reset_mask" in options:
            raise InvalidArgumentError("reset_mask is not supported: games reset by themselves")
        self._seed(seed)
        obs, mask = self._env.reset(seed=self._next_seeds.tolist(), position=position)
        self._draw_next(range(self.num_envs))
        self._begin()
        return obs, self._info(mask)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, _Info]:
        waiting = list(self._ends)
        step = self._env._step(actions, waiting, self._next_seeds)
        self._draw_next(waiting)
        obs, mask = step.obs, step.mask
        ended = np.flatnonzero(step.terminated).tolist()
        last_obs, last_positions = list(step.final_obs), step.final_positions
        last_mask = np.zeros(mask.shape, np.int8)
        if cut_off := self._count_steps(step, waiting):
            positions = self._env.positions
            ended, last_obs = ended + cut_off, last_obs + list(obs[cut_off])
            last_positions = last_positions + [positions[index] for index in cut_off]
            last_mask[cut_off] = mask[cut_off]
            self._env._restart(cut_off, self._next_seeds[cut_off].tolist())
            obs, mask = self._env.observe()
        if self.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP:
            self._ends = dict(zip(ended, last_positions, strict=True))
            if ended:
                obs[ended], mask[ended] = last_obs, last_mask[ended]
            info = self._info(mask)
        else:
            self._draw_next(ended)
            info = self._info(mask) | self._final_info(ended, last_obs, last_mask)
        return obs, step.reward.astype(np.float64), step.terminated, step.truncated, info

    def _count_steps(self, step: vector_env.Step, waiting: list[int]) -> list[int]:
        """Truncates the games at the step limit, and returns those that have not ended anyway."""
        if self._max_steps is None:
            return []
        self._steps += 1
        self._steps[waiting] = 0
        step.truncated[self._steps >= self._max_steps] = True
        self._steps[step.terminated | step.truncated] = 0
        return np.flatnonzero(step.truncated & ~step.terminated).tolist()

    def _final_info(self, ended: list[int], last_obs: list[Array], last_mask: Array) -> _Info:
        if not ended:
            return {}
        final_obs, has_ended = np.full(self.num_envs, None, object), np.zeros(self.num_envs, bool)
        for index, obs in zip(ended, last_obs, strict=True):
            final_obs[index], has_ended[index] = obs, True
        return {
            "final_obs": final_obs,
            "_final_obs": has_ended.copy(),
            "final_info": {"action_mask": last_mask, "_action_mask": has_ended.copy()},
            "_final_info": has_ended,
        }

    def _info(self, mask: Array) -> _Info:
        self._mask = mask
        if self.render_mode == "human":
            self.render()
        return {"action_mask": mask.astype(np.int8), "_action_mask": np.ones(self.num_envs, bool)}

    def render(self) -> tuple[Any, ...]:
        games = (self._ends.get(index, it) for index, it in enumerate(self._env.positions))
        return tuple(_shared.render(position, self.render_mode, "gymnasium") for position in games)


for _game in GAMES:
    gymnasium.register(
        f"stalemaze/{_game.capitalize()}-v0",
        entry_point=f"{__name__}:Env",
        vector_entry_point=f"{__name__}:VectorEnv",
        kwargs={"game": _game},
    )
