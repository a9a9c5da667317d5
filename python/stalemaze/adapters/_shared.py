"""What the PettingZoo and Gymnasium adapters share."""

from __future__ import annotations

import io
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import DTypeLike

from .._core.arrays import Array, Layout, Positions, observation_dtype
from .._core.errors import ArgumentTypeError, InvalidArgumentError, check_type
from .._core.extras import require
from .._environments.vector_env import VectorEnv
from .._native import Position
from .._play.game import Game
from .._play.pictures import svg
from .._terminal.drawing import draw
from .._terminal.screen import Screen

RENDER_MODES = ["human", "ansi", "rgb_array"]


def observation_box(layout: Layout, dtype: DTypeLike) -> spaces.Box:
    """The space of one game's observations."""
    kind = observation_dtype(dtype).type
    high = np.broadcast_to(np.array(layout.high, kind)[:, None, None], layout.shape)
    return spaces.Box(0, high.copy(), layout.shape, kind)


def games(game: str | Positions, count: int, fixed: dict[str, Any], **options: Any) -> VectorEnv:
    """The games of an adapter, in which an illegal action loses. It decides the `fixed` options."""
    fixed = {**fixed, "forfeit": True}
    if refused := fixed.keys() & options.keys():
        raise ArgumentTypeError(f"{min(refused)} is not an option of this environment")
    return VectorEnv(game, count, **fixed, **options)


def start_position(options: Mapping[str, Any] | None) -> Positions | None:
    """Reads the `options` of `reset`. Wrappers may put others there, which are left alone."""
    check_type("options", options, Mapping | None, "a dict")
    return None if options is None else options.get("position")


def checked_render_mode(mode: str | None) -> str | None:
    """Checks the argument `render_mode`."""
    if mode is not None and mode not in RENDER_MODES:
        raise InvalidArgumentError(f"render_mode must be one of {RENDER_MODES}, not {mode!r}")
    return mode


def render(position: Position, mode: str | None, extra: str) -> Any:
    """Prints the board, or returns it as text or as pixels."""
    if mode == "rgb_array":
        return _pixels(position, extra)
    screen = Screen()
    if mode != "human":
        screen.colour = screen.symbols = False
    text = "\n".join(draw(Game(position, seed=0), screen))
    if mode == "human":
        print(text)
    return text if mode == "ansi" else None


def _pixels(position: Position, extra: str) -> Array:
    png = require("resvg_py", extra).svg_to_bytes(str(svg(position)), background="white")
    return np.array(require("PIL.Image", extra).open(io.BytesIO(png)).convert("RGB"))
