"""Running tasks on Ray."""

from __future__ import annotations

import collections
import contextlib
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, TypeVar

from .errors import MissingExtraError, ResourceError
from .extras import require

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# How often a task is run again after Ray has lost its worker, its node or its result.
_RETRIES = 5
_TASKS_PER_CPU = 4
_LOSSES = (
    "LocalRayletDiedError",
    "NodeDiedError",
    "ObjectLostError",
    "OutOfMemoryError",
    "WorkerCrashedError",
)
# The release whose private names `_start_private` patches. pyproject.toml has the same bound.
_KNOWN_RELEASE = "2.61"


def run(
    function: Callable[[_Task], _Result], tasks: Iterable[_Task]
) -> Generator[_Result, None, None]:
    """Yields `function(task)` for each task, in order and exactly once, computed on Ray.

    It uses the Ray that this process has joined, or else starts a private one. A task's own
    exception is raised as it is, and a failure of Ray's as `ResourceError`. After an early end the
    few tasks under way run out unheard: in Ray 2.61, cancelling a task just as it completes aborts
    the calling process.
    """
    ray = _joined()
    try:
        yield from _results(ray, ray.cloudpickle.dumps(function), tasks)
    except ray.exceptions.RayError as error:
        cause = _cause(ray, error)
        if isinstance(cause, ray.exceptions.RayError):
            raise ResourceError(f"Ray failed with {type(cause).__name__}: {cause}") from error
        raise cause from error


def cpus() -> int:
    """The processors of the Ray that `run` uses."""
    return int(_joined().cluster_resources().get("CPU", 1))


def _joined() -> Any:
    ray = require("ray", "ray")
    if not ray.is_initialized():
        _start_private(ray)
    return ray


def _results(ray: Any, function: bytes, tasks: Iterable[object]) -> Iterator[Any]:
    # Ray's own retries would repeat a task that is killed for memory without end.
    remote, shared = ray.remote(max_retries=0)(_call), ray.put(function)
    losses = tuple(getattr(ray.exceptions, name) for name in _LOSSES)

    def outcome(task: object, promise: Any) -> Any:
        for _ in range(_RETRIES):
            try:
                return ray.get(promise)
            except ray.exceptions.RayError as error:
                if not isinstance(_cause(ray, error), losses):
                    raise
            # The shared copy of the function may be what was lost.
            promise = remote.remote(function, task)
        return ray.get(promise)

    pending: collections.deque[tuple[object, Any]] = collections.deque()
    for task in tasks:
        pending.append((task, remote.remote(shared, task)))
        while len(pending) > _TASKS_PER_CPU * cpus():
            yield ray.cloudpickle.loads(outcome(*pending.popleft()))
    while pending:
        yield ray.cloudpickle.loads(outcome(*pending.popleft()))


def _cause(ray: Any, error: Any) -> Any:
    """What a task raised, or else the error itself."""
    return error.cause if isinstance(error, ray.exceptions.RayTaskError) else error


def _call(function: bytes, task: object) -> bytes:
    """Results travel as plain pickles, since Ray would hand arrays back read-only."""
    pickle = require("ray.cloudpickle", "ray")
    return bytes(pickle.dumps(pickle.loads(function)(task)))


@contextlib.contextmanager
def _variable(name: str, value: str) -> Iterator[None]:
    """Sets one environment variable for a while, and leaves alone those that Ray sets itself."""
    before, os.environ[name] = os.environ.get(name), value
    try:
        yield
    finally:
        os.environ.pop(name, None)
        if before is not None:
            os.environ[name] = before


def _start_private(ray: Any) -> None:
    """Starts a Ray on this machine that listens on loopback and contacts nothing else.

    Left to its defaults, Ray finds its address by a socket aimed at a public DNS server, listens
    on every interface, and asks cloud metadata servers about TPUs and about the cloud it is in.
    The last is done by its API server even with the dashboard and usage reports turned off, and
    no option stops it, so that server is not started. Under `uv run`, Ray would also copy the
    working directory and build its environment again for the workers.

    Ray reads the variables for the two constants when it is imported, which the caller may have
    done, so they are patched as well. Another release may need other patches, and is refused.
    """
    from unittest import mock

    if not ray.__version__.startswith(f"{_KNOWN_RELEASE}."):
        raise MissingExtraError(
            f"stalemaze can start Ray {_KNOWN_RELEASE} but not {ray.__version__}: "
            "pip install 'stalemaze[ray]', or call ray.init() yourself first",
            name="ray",
        )
    # The first is what Ray does on macOS and Windows. Its other processes inherit both.
    with (
        _variable("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0"),
        _variable("RAY_USAGE_STATS_ENABLED", "0"),
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        mock.patch("ray._private.ray_constants.RAY_ENABLE_UV_RUN_RUNTIME_ENV", False),
        mock.patch("ray._private.node.Node.start_api_server"),
    ):
        ray.init(
            address="local",
            include_dashboard=False,
            resources={"TPU": 0},
            logging_level="error",
        )
