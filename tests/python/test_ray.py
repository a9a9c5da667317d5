"""On a real Ray, started as `ray=True` starts it."""

import ipaddress
import os
import signal
import sys
from pathlib import Path
from unittest import mock

import numpy as np
import psutil
import pytest
import ray
import research_support
from research_support import lopsided

import stalemaze as sm
from stalemaze import research
from stalemaze._core import ray as _ray


@pytest.fixture(scope="module", autouse=True)
def private_ray():
    assert not ray.is_initialized()
    ray.cloudpickle.register_pickle_by_value(research_support)
    ray.cloudpickle.register_pickle_by_value(sys.modules[__name__])
    # Ray takes this for the command line of a parent process.
    parent = "ray._private.runtime_env.uv_runtime_env_hook._get_uv_run_cmdline"
    with mock.patch(parent, return_value=["uv", "run", "script.py"]):
        assert list(_ray.run(abs, [-1, -2])) == [1, 2]
    yield
    ray.shutdown()


def dying_once(function, marker, calls):
    """`function`, but the first worker to call it that often is killed."""
    driver, made = os.getpid(), []

    def mortal(*arguments):
        made.append(None)
        if len(made) == calls and os.getpid() != driver and not marker.exists():
            marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return function(*arguments)

    return mortal


def test_ray_stays_on_loopback_and_runs_no_api_server():
    addresses = []
    for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
        try:
            command, sockets = " ".join(process.cmdline()), process.net_connections()
        except psutil.NoSuchProcess:
            continue
        # That server asks cloud metadata addresses where it is, whatever its options say.
        assert "dashboard.py" not in command
        addresses += [end.ip for socket in sockets for end in (socket.laddr, socket.raddr) if end]
    assert addresses
    for address in addresses:
        assert ipaddress.ip_address(address.removeprefix("::ffff:")).is_loopback


def test_self_play_equals_the_local_one_though_a_worker_dies(tmp_path):
    agent = research.Agent(dying_once(lopsided, tmp_path / "died", 20), simulations=6)
    options = {"games": 22, "shard_games": 4, "seed": 1, "variant": "2", "limit": 4}
    shards = list(research.iter_self_play(agent, "cardmaze", ray=True, **options))
    assert (tmp_path / "died").exists()
    assert shards == list(research.iter_self_play(agent, "cardmaze", **options))
    assert np.concatenate([np.unique(it.episode) for it in shards]).tolist() == list(range(22))
    assert shards[0].obs.flags.writeable


def test_a_match_equals_the_local_one_though_a_worker_dies(tmp_path):
    player = dying_once(research.Agent(lopsided, simulations=4, reuse=False), tmp_path / "died", 20)
    spread, local = (sm.match(player, "random", games=20, seed=1, ray=it) for it in (True, False))
    assert (tmp_path / "died").exists()
    assert spread.games == local.games and len(spread.games) == 20


def test_an_error_on_a_worker_is_raised_as_it_is():
    agent = research.Agent(lambda obs, mask: (mask, np.full(len(obs), 7)))
    with pytest.raises(sm.InvalidArgumentError, match="values must be"):
        research.self_play(agent, games=4, shard_games=1, ray=True)


def test_under_uv_the_workers_share_our_environment():
    assert dict(ray.get_runtime_context().runtime_env) == {}
    assert list(_ray.run(lambda _: sys.prefix, [0])) == [sys.prefix]


@pytest.mark.parametrize(
    "loss",
    [
        ray.exceptions.NodeDiedError("gone"),
        ray.exceptions.LocalRayletDiedError(),
        ray.exceptions.OutOfMemoryError("killed"),
        ray.exceptions.ObjectLostError("00", b"", ""),
        ray.exceptions.RayTaskError("task", "", ray.exceptions.ObjectLostError("00", b"", "")),
    ],
    ids=lambda loss: type(loss).__name__,
)
def test_a_lost_task_is_run_again_five_times_and_then_is_our_error(loss, monkeypatch):
    get, losses = ray.get, [loss] * 5

    def lose(promise):
        result = get(promise)
        if losses:
            raise losses.pop()
        return result

    monkeypatch.setattr(ray, "get", lose)
    assert list(_ray.run(abs, [-1, -2])) == [1, 2]
    losses += [loss] * 6
    with pytest.raises(sm.ResourceError, match="Ray failed with"):
        list(_ray.run(abs, [-1]))


def test_an_unknown_release_of_ray_is_not_started(monkeypatch):
    monkeypatch.setattr(ray, "is_initialized", lambda: False)
    monkeypatch.setattr(ray, "init", pytest.fail)
    monkeypatch.setattr(ray, "__version__", "2.610.0")
    with pytest.raises(sm.MissingExtraError, match=r"not 2\.610\.0"):
        list(_ray.run(abs, [-1]))


def test_training_data_is_the_same_as_without_ray(tmp_path):
    options = {"positions": 300, "weights": Path(__file__).parents[1] / "samples/weights-1.nnue"}
    (here,), (there,) = (
        sm.training.generate("trails", tmp_path / str(it), ray=it, **options)
        for it in (False, True)
    )
    assert here.read_bytes() == there.read_bytes()


def test_a_shared_proof_survives_a_lost_worker_and_is_saved(tmp_path, monkeypatch):
    position, path = sm.trails("2-1", width=5, height=5), tmp_path / "proof.smzp"
    run = _ray.run
    monkeypatch.setattr(
        _ray, "run", lambda work, parts: run(dying_once(work, tmp_path / "died", 1), parts)
    )
    assert not sm.Engine(hash_mb=4).solve(position, ray=True, nodes=2000).proven
    shared = sm.Engine(hash_mb=4).solve(position, ray=True, checkpoint=path)
    assert (shared.proven, shared.value, (tmp_path / "died").exists()) == (True, -1, True)
    assert sm.Engine(hash_mb=4).solve(position, checkpoint=path, nodes=1000).proven
    won = sm.trails("1-1", width=5, height=5)
    assert sm.Engine().evaluate(won.play(sm.Engine().solve(won, ray=True).move), time=60) == -1
    with pytest.raises(sm.InvalidArgumentError, match="only a proof of Trails"):
        sm.Engine().solve(sm.cardmaze(seed=1).play("roll:6"), ray=True)
