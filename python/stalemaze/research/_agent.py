"""Tree search guided by the user's network."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .._core.arrays import Array, Layout, Positions, allocate, layout, listed
from .._core.errors import ArgumentTypeError, InvalidArgumentError
from .._native import Position, read_seed
from .._native import research as native

_PICKLE_VERSION = 1

Evaluate: TypeAlias = Callable[[Array, Array], tuple[ArrayLike, ArrayLike]]


@dataclass(frozen=True, eq=False)
class Decisions:
    """What a search found, with a row for each position."""

    move: list[str]
    action: Array
    """The number of `move`."""
    value: Array
    """The mover's expected score under `policy`, from -1 to 1."""
    policy: Array
    """The improved policy, a probability for each action."""
    visits: Array
    """The simulations of each action, reused ones included."""


class Agent:
    """A player that searches many positions at once with your network.

    `evaluate(obs, mask)` gets float32 observations and legal masks, a row for each position, and
    returns `(priors, values)`: a probability for each action, and the mover's expected score from
    -1 to 1. Priors are rescaled over the legal actions, or made equal if all of those are 0.
    Batches are padded to a power of two or to the number of games, so a JIT compiles few shapes.

    `algorithm` is "gumbel", which learns even from very few `simulations` and tries at most
    `considered` moves at the root, or AlphaZero's "puct", whose priors weigh `c_puct`. With
    `reuse`, a search keeps what the last one learned of its position: call `reset` after the
    network has changed. `seed` fixes the noise and the chance of `search`; self-play and matches
    seed each game themselves. With 0 simulations the priors decide.

    The rest applies only while exploring, as in self-play. `temperature` randomises the choice of
    move, for a game's first `temperature_moves` decisions if that is given: PUCT draws by visits
    to the power `1 / temperature`, and Gumbel scales its noise. PUCT mixes a share `noise` of
    Dirichlet noise, of concentration `noise_alpha`, into the root's priors.
    """

    def __init__(
        self,
        evaluate: Evaluate,
        *,
        algorithm: Literal["gumbel", "puct"] = "gumbel",
        simulations: int = 32,
        considered: int = 16,
        c_puct: float = 1.5,
        reuse: bool = True,
        temperature: float = 1.0,
        temperature_moves: int | None = None,
        noise: float = 0.25,
        noise_alpha: float = 0.3,
        seed: int | None = 0,
    ) -> None:
        options = {name: it for name, it in locals().items() if name not in ("self", "evaluate")}
        if not callable(evaluate):
            raise ArgumentTypeError(f"evaluate must be callable, not {type(evaluate).__name__}")
        self.evaluate = evaluate
        self._options: dict[str, Any] = options | {"seed": read_seed(seed)}
        self.reset()

    @property
    def options(self) -> dict[str, Any]:
        """The settings, such that `Agent(agent.evaluate, **agent.options)` makes an equal agent."""
        return dict(self._options)

    def reset(self, *, seed: int | None = None) -> None:
        """Forgets all earlier searches, and takes a new seed if one is given."""
        seed = self._options["seed"] if seed is None else seed
        self._idle = [native.Agent(self._options, seed)]
        self._options["seed"] = seed

    def search(self, positions: Positions, *, explore: bool = False) -> Decisions:
        """Searches positions of one game and board size, in each of which a player is to move."""
        batch = listed(positions)
        # A search owns its trees, so threads and calls from within `evaluate` do not disturb it.
        try:
            trees = self._idle.pop()
        except IndexError:
            trees = native.Agent(self._options, self._options["seed"])
        try:
            trees.start(batch, explore)
            return decide(trees, self.evaluate, batch)
        finally:
            self._idle = [trees]

    def __call__(self, position: Position) -> str:
        """The best move, which makes the agent a player in `match`."""
        return self.search([position]).move[0]

    def __repr__(self) -> str:
        return f"Agent({self._options['algorithm']}, simulations={self._options['simulations']})"

    def __getstate__(self) -> dict[str, Any]:
        attributes = {name: value for name, value in vars(self).items() if name != "_idle"}
        attributes["_options"] = self.options
        return {"version": _PICKLE_VERSION, "attributes": attributes}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != _PICKLE_VERSION:
            raise InvalidArgumentError("this Agent was pickled by a newer stalemaze")
        vars(self).update(state["attributes"])
        self.reset()


def padded_size(rows: int) -> int:
    """The next power of two, so that a JIT compiles few shapes."""
    return 1 << (rows - 1).bit_length()


def decide(trees: native.Agent, evaluate: Evaluate, positions: list[Position]) -> Decisions:
    """Finishes the searches that were started at these positions."""
    for _ in rounds(trees, evaluate, layout(positions[0]), len(positions)):
        pass
    return Decisions(*trees.decide())


def rounds(
    work: native.Agent | native.SelfPlay, evaluate: Evaluate, shape: Layout, capacity: int
) -> Iterator[None]:
    """Answers `work` until it is done, pausing whenever it has searched on."""
    while True:
        # New arrays each time, since `evaluate` may keep them.
        obs = allocate((capacity, *shape.shape), np.float32)
        mask = allocate((capacity, shape.actions), np.bool_)
        rows = work.request(obs, mask)
        yield
        if rows == 0:
            return
        padded = min(capacity, padded_size(rows))
        if padded > rows:
            obs[rows:padded], mask[rows:padded] = obs[0], mask[0]
        answer = evaluate(obs[:padded], mask[:padded])
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise ArgumentTypeError("evaluate must return a pair (priors, values)")
        priors = _floats("priors", answer[0], [(padded, shape.actions)])
        values = _floats("values", answer[1], [(padded,), (padded, 1)])
        work.respond(priors[:rows], values[:rows])


def _floats(name: str, values: ArrayLike, shapes: list[tuple[int, ...]]) -> Array:
    try:
        array = np.asarray(values, np.float32, order="C")
    except (TypeError, ValueError, RuntimeError) as error:
        raise ArgumentTypeError(f"{name} must convert to a NumPy array: {error}") from error
    if array.shape not in shapes:
        raise InvalidArgumentError(f"{name} must have the shape {shapes[0]}, not {array.shape}")
    return array
