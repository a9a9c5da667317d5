"""Running tasks on Ray."""

from __future__ import annotations

import collections
import contextlib
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, TypeVar

from ._errors import ResourceError
from ._extras import require

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# How often a task is run again after its worker or its machine has died.
_RETRIES = 5
_TASKS_PER_CPU = 4


def run(
    function: Callable[[_Task], _Result], tasks: Iterable[_Task]
) -> Generator[_Result, None, None]:
    """Yields `function(task)` for each task, in order and exactly once, computed on Ray.

    It uses the Ray that this process has joined, or else starts a private one. A task's own
    exception is raised as it is. After an early end the few tasks under way run out unheard:
    in Ray 2.61, cancelling a task just as it completes aborts the calling process.
    """
    ray: Any = require("ray", "ray")
    if not ray.is_initialized():
        _start_private(ray)
    remote = ray.remote(max_retries=_RETRIES)(_call)
    shared = ray.put(ray.cloudpickle.dumps(function))
    pending: collections.deque[Any] = collections.deque()
    for task in tasks:
        pending.append(remote.remote(shared, task))
        while len(pending) > _TASKS_PER_CPU * ray.cluster_resources().get("CPU", 1):
            yield _first_result(ray, pending)
    while pending:
        yield _first_result(ray, pending)


def _call(function: bytes, task: object) -> bytes:
    """Results travel as plain pickles, since Ray would hand arrays back read-only."""
    pickle = require("ray.cloudpickle", "ray")
    return bytes(pickle.dumps(pickle.loads(function)(task)))


def _first_result(ray: Any, pending: collections.deque[Any]) -> Any:
    try:
        result = ray.get(pending[0])
    except ray.exceptions.RayTaskError as error:
        raise error.cause from error
    except ray.exceptions.WorkerCrashedError as error:
        raise ResourceError(f"a task's Ray worker died {_RETRIES + 1} times") from error
    pending.popleft()
    return ray.cloudpickle.loads(result)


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
    no option stops it, so that server is not started.
    """
    from unittest import mock

    # The first is what Ray does on macOS and Windows. Its other processes inherit both.
    with (
        _variable("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0"),
        _variable("RAY_USAGE_STATS_ENABLED", "0"),
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        mock.patch("ray._private.node.Node.start_api_server"),
    ):
        ray.init(
            address="local",
            include_dashboard=False,
            resources={"TPU": 0},
            logging_level="error",
        )
