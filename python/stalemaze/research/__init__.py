"""Positions as arrays, tree search with your own network, self-play and labelling."""

from .._core.arrays import Layout, layout, legal_mask, observation
from .._native.research import action_of, move_of, transform
from ._agent import Agent, Decisions
from ._label import label
from ._samples import Samples
from ._self_play import iter_self_play, self_play

__all__ = [
    "Agent",
    "Decisions",
    "Layout",
    "Samples",
    "action_of",
    "iter_self_play",
    "label",
    "layout",
    "legal_mask",
    "move_of",
    "observation",
    "self_play",
    "transform",
]
