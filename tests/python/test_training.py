"""Weights files, and the steps that make them."""

import copy
import itertools
import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import stalemaze as sm
from stalemaze import _cli, training

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = SAMPLES / "weights-1.nnue"
MIDDLE = sm.trails(seed=7).play("d4").play("e6")


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return training.generate("trails", tmp_path_factory.mktemp("data"), positions=60_000, effort=2)


def test_an_engine_keeps_its_weights_when_the_file_is_gone(tmp_path):
    path = shutil.copy(SAMPLE, tmp_path / "my net.nnue")
    engine, plain = sm.Engine(hash_mb=1, weights=path), sm.Engine(hash_mb=1)
    path.unlink()
    assert engine.weights == plain.weights | {"trails": sm.Weights(SAMPLE).id} != plain.weights
    value = engine.evaluate(MIDDLE, depth=1)
    assert value != plain.evaluate(MIDDLE, depth=1)
    for twin in copy.copy(engine), pickle.loads(pickle.dumps(engine)), sm.Engine(**engine.options):
        assert (twin.weights, twin.evaluate(MIDDLE, depth=1)) == (engine.weights, value)


def test_bad_weights_are_refused_with_the_cause(tmp_path):
    sound, path = SAMPLE.read_bytes(), tmp_path / "bad.nnue"
    for content, cause in [
        (sound[:-1], "damaged"),
        (b"", "not a .nnue file"),
        ((SAMPLES / "data-1-trails.smzd").read_bytes(), "not a .nnue file"),
        (sound + bytes(32 << 20), "larger than 32 MiB"),
    ]:
        path.write_bytes(content)
        with pytest.raises(sm.InvalidArgumentError, match=f"bad.nnue: .*{cause}"):
            sm.Engine(hash_mb=1, weights=path)
    with pytest.raises(FileNotFoundError):
        sm.Engine(hash_mb=1, weights=tmp_path / "none.nnue")
    with pytest.raises(sm.InvalidArgumentError, match="two networks for trails"):
        sm.Engine(hash_mb=1, weights=[SAMPLE, SAMPLE])
    with pytest.raises(sm.ArgumentTypeError, match="weights"):
        sm.Engine(hash_mb=1, weights=3)


def test_a_match_uses_weights_and_knows_them(tmp_path):
    options = {"games": 20, "nodes": 200, "seed": 1, "path": tmp_path / "match.smz"}
    assert (
        sm.match(sm.Engine(hash_mb=1, weights=SAMPLE), sm.Engine(hash_mb=1), **options).score < 0.3
    )
    with pytest.raises(sm.InvalidArgumentError, match=sm.Weights(SAMPLE).id):
        sm.match(sm.Engine(hash_mb=1), sm.Engine(hash_mb=1), **options | {"games": 22})


def test_the_protocol_and_the_command_line_take_weights(tmp_path, capsys):
    path = shutil.copy(SAMPLE, tmp_path / "My Net.nnue")
    best = sm.Engine(weights=path).search(MIDDLE, depth=1)
    lines = f"setoption name Weights value {path}\nposition fen {MIDDLE}\ngo depth 1\n"
    ugi = subprocess.run(
        [sys.executable, "-m", "stalemaze", "ugi"], input=lines, text=True, capture_output=True
    )
    assert f"cp {round(200 * np.arctanh(best.value))} " in ugi.stdout
    assert _cli.main(["analyse", str(MIDDLE), "--depth=1", f"--weights={path}", "--json"]) == 0
    assert repr(best.value) in capsys.readouterr().out


def test_generating_resumes_and_does_not_depend_on_threads(tmp_path):
    options = {"positions": 50_100, "effort": 1, "solved_squares": 0, "seed": 3}
    first, second = training.generate("trails", tmp_path, threads=2, **options)
    content, stamp = second.read_bytes(), first.stat().st_mtime_ns
    second.unlink()
    assert training.generate("trails", tmp_path, threads=1, **options) == [first, second]
    assert (second.read_bytes(), first.stat().st_mtime_ns) == (content, stamp)
    assert 50_100 <= len(training.Data(tmp_path)) < 50_300


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs processor affinity")
def test_the_default_threads_are_the_cores_that_the_process_may_use():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        assert training._data.read_threads(None) == 1
    finally:
        os.sched_setaffinity(0, cores)


def test_late_labels_are_exact(files):
    late = [it for it in training.Data(files[1]) if str(it[0]).count(".") <= 16]
    engine = sm.Engine(hash_mb=1)
    assert len(late) > 200
    for position, value, best in late[:200]:
        assert value == engine.solve(position).value
        assert (best is None) == (value < 0)
        if best is not None:
            assert engine.analyse(position, moves=[best])[0].value == 1


@pytest.mark.parametrize("task", ["cardmaze", "cardmaze-advance"])
def test_every_task_gives_sound_positions(task, tmp_path):
    samples = list(training.Data(training.generate(task, tmp_path, positions=500)))
    assert len({value for _, value, _ in samples}) > 20
    for position, value, best in samples:
        assert sm.Position(str(position)) == position and -1 <= value <= 1
        assert best is None or best in position.legal_moves()


@pytest.mark.parametrize(
    ("game", "deal", "version"),
    [
        ("trails", {"variant": "2-1", "width": 5, "height": 6}, 1),
        ("trails", {"walls": 0, "width": 9, "height": 4, "shared_jump": True}, 2),
        ("cardmaze", {"variant": "2", "limit": 30, "die": 3, "wait": 1, "may_stop": True}, 2),
    ],
)
def test_data_can_be_of_one_board_and_its_rules(game, deal, version, tmp_path):
    (path,) = training.generate(game, tmp_path, positions=200, effort=1, **deal)
    rules = {tuple(position.rules()) for position, *_ in training.Data(path)}
    assert rules == {tuple(getattr(sm, game)(**deal).rules())}
    assert path.read_bytes()[8] == version
    assert training.fit(path, tmp_path / "net.smzt", examples=1, width=16).losses[0].value > 0


def test_a_fit_refuses_other_data_of_the_same_size_and_another_seed(tmp_path):
    small = {"positions": 1, "limit": 1, "effort": 1}
    made = [training.generate("cardmaze", tmp_path, seed=seed, **small) for seed in range(9)]
    old, new = next(
        it
        for it in itertools.combinations(made, 2)
        if len({len(training.Data(f)) for f in it}) == 1
    )
    options = {"checkpoint": tmp_path / "net.smzt", "examples": 1, "width": 16}
    history = training.fit(old, **options)
    assert training.fit(shutil.copy(old[0], tmp_path / "renamed.smzd"), **options) == history
    with pytest.raises(sm.InvalidArgumentError, match="differs in data"):
        training.fit(new, **options)
    with pytest.raises(sm.InvalidArgumentError, match="seed"):
        training.fit(old, seed=1, **options)


def test_a_fit_that_the_last_release_logged_resumes_only_with_its_data(files, tmp_path):
    options = {"checkpoint": tmp_path / "net.smzt", "examples": 1, "width": 16}
    history, log = training.fit(files[1], **options), tmp_path / "net.smzt.json"
    saved = json.loads(log.read_text())
    del saved["plan"]["data"]
    for data in files[1], files[0]:
        saved["plan"] |= {"version": 1, "positions": len(training.Data(data))}
        log.write_text(json.dumps(saved))
        if data == files[1]:
            assert training.fit(data, **options) == history
        else:
            with pytest.raises(sm.InvalidArgumentError, match="differs in data"):
                training.fit(data, **options)


def test_a_running_fit_has_its_checkpoint_to_itself(files, tmp_path, monkeypatch):
    options, refusals = {"checkpoint": tmp_path / "net.smzt", "examples": 5000, "width": 16}, []

    def intrude(*_):
        with pytest.raises(sm.FileError, match="another match, proof or fit") as refusal:
            training.fit(files[1], **options)
        refusals.append(refusal)

    monkeypatch.setattr(training._fit, "replace_file", intrude)
    training.fit(files[1], **options)
    assert len(refusals) == 2


def test_a_tiny_network_learns_and_plays(files, tmp_path):
    history = training.fit(files, tmp_path / "net.smzt", examples=300_000, width=16, rate=0.01)
    first = training.fit(files, tmp_path / "new.smzt", examples=1, width=16).losses[0]
    assert history.losses[-1].held_out_value < first.held_out_value - 0.04
    assert history.losses[-1].held_out_policy < first.held_out_policy - 0.3
    assert [len(axes.lines) for axes in history.plot().axes] == [2, 2]
    trained, untrained = (training.quantise(tmp_path / it) for it in ("net.smzt", "new.smzt"))
    assert training.gate(trained, untrained, nodes=50, seed=1).verdict == "H1"
    assert training.gate(untrained, nodes=50, seed=1).verdict == "H0"


def test_a_fit_that_is_cut_off_resumes_to_the_same_network(files, tmp_path, monkeypatch):
    options = {"examples": 40_000, "width": 16, "threads": 2}
    whole = training.fit(files, tmp_path / "whole.smzt", **options)
    write, writes = training._fit.replace_file, []

    def dying(path, content):
        writes.append(write(path, content))
        if len(writes) == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(training._fit, "replace_file", dying)
    with pytest.raises(KeyboardInterrupt):
        training.fit(files, tmp_path / "cut.smzt", **options)
    with pytest.raises(sm.InvalidArgumentError, match="differs in rate"):
        training.fit(files, tmp_path / "cut.smzt", rate=0.1, **options)
    assert training.fit(files, tmp_path / "cut.smzt", **options) == whole
    assert (tmp_path / "cut.smzt").read_bytes() == (tmp_path / "whole.smzt").read_bytes()


@pytest.mark.parametrize(("game", "level"), [("trails", 10), ("trails", 9), ("cardmaze", 10)])
def test_the_documented_formula_is_the_engines_evaluation(game, level, tmp_path):
    engine = sm.Engine(hash_mb=1, level=level)
    (weights,) = [it for it in engine._searcher.weights() if it.game == game]
    net, feature_set = training.to_arrays(weights), 2 if level == 10 else 1
    assert training.from_arrays(game, net, feature_set=feature_set) == weights
    files = training.generate(game, tmp_path, positions=3000)
    rows = training.Data(files).examples(feature_set=feature_set)
    sums = (net["transformer"][rows.features] * (rows.features >= 0)[..., None]).sum(2)
    inputs = sums.clip(0, 1).reshape(len(sums), -1) ** 2
    dense = (
        np.einsum("nui,ni->nu", net["dense"][rows.bucket], inputs) + net["dense_bias"][rows.bucket]
    )
    logit = (dense.clip(0, 32) * net["output"][rows.bucket]).sum(1) + net["output_bias"][
        rows.bucket
    ]
    loss = np.logaddexp(0, logit) - (rows.value + 1) / 2 * logit
    assert np.corrcoef(np.tanh(logit / 2), rows.value)[0, 1] > 0.75
    history = training.fit(files, tmp_path / "net.smzt", examples=1, start=weights, rate=1e-12)
    assert history.losses[0].held_out_value == pytest.approx(loss[rows.held_out].mean(), abs=1e-4)


def test_eight_bits_round_the_transformer_alone_and_evaluate_as_sixteen_do(files, tmp_path):
    training.fit(files, tmp_path / "net.smzt", examples=20_000)
    fine, coarse = (training.quantise(tmp_path / "net.smzt", bits=bits) for bits in (16, 8))
    exact, rounded = training.to_arrays(fine), training.to_arrays(coarse)
    assert [name for name in exact if (exact[name] != rounded[name]).any()] == ["transformer"]
    assert abs(exact["transformer"] - rounded["transformer"]).max() <= 1 / 256
    assert not (rounded["transformer"] * 128 % 1).any()
    # No free square lies where the token does, so this weight only keeps the rest out of bytes.
    rounded["transformer"][112 * 16, 0] = 1 / 512
    players = [sm.Engine(weights=it) for it in (coarse, training.from_arrays("trails", rounded))]
    first, second = (it.search(sm.trails(seed=1), nodes=3000) for it in players)
    assert (first.line, first.value) == (second.line, second.value)


def test_released_data_and_checkpoints_still_open():
    for game in "trails", "cardmaze":
        lines = [
            f"{it[0]} | {it[1]:.4f} {it[2]}"
            for it in training.Data(SAMPLES / f"data-1-{game}.smzd")
        ]
        assert lines[:12] == (SAMPLES / f"data-1-{game}.txt").read_text().splitlines()
    assert all(
        str(it[0]).endswith("die=3 wait=1 maystop")
        for it in training.Data(SAMPLES / "data-2-cardmaze.smzd")
    )
    assert training.quantise(SAMPLES / "training-1.smzt").id == "4e2aeb5493f86295"


def test_bad_arguments_are_refused_before_anything_is_written(files, tmp_path):
    path, arrays = tmp_path / "out", training.to_arrays(SAMPLE)
    for call, cause in [
        (lambda: training.generate("chess", path, positions=1), "task must be"),
        (lambda: training.generate("trails", path, positions=0), "positions must be"),
        (lambda: training.generate("cardmaze", path, positions=1, weights=SAMPLE), "for trails"),
        (lambda: training.fit(files, path, examples=1, width=20), "multiple of 16"),
        (lambda: training.fit(files, path, examples=1, width=1024), "1 to 512"),
        (lambda: training.fit(files, path, examples=1, feature_set=3), "feature set"),
        (lambda: training.fit(files, path, examples=1, rate=float("nan")), "rate"),
        (lambda: training.fit(tmp_path, path, examples=1), "no positions"),
        (lambda: training.fit(SAMPLES, path, examples=1), "both games"),
        (
            lambda: training.fit(files, path, examples=1, start=SAMPLES / "training-1.smzt"),
            "is for cardmaze",
        ),
        (
            lambda: training.from_arrays("trails", arrays | {"output": [1]}),
            "output must have shape",
        ),
        (lambda: training.quantise(SAMPLES / "training-1.smzt", bits=4), "8 or 16"),
        (lambda: training.from_arrays("trails", {}), "exactly the keys"),
    ]:
        with pytest.raises(sm.InvalidArgumentError, match=cause):
            call()
    assert list(tmp_path.iterdir()) == []


def test_the_steps_run_from_the_command_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for command, code in [
        ("generate cardmaze data --positions 3000", 0),
        ("fit data --checkpoint net.smzt --examples 9000 --width 16 --plot loss.png", 0),
        ("quantise net.smzt net.nnue", 0),
        ("gate net.nnue --nodes 1 --games 2", 1),
        ("quantise net.nnue other.nnue", 2),
        ("quantise net.smzt net.smzt", 2),
        ("fit data --checkpoint net.smzt --examples 9000 --width 16 --plot loss.svg", 0),
        ("fit data --checkpoint other --examples 1 --plot other", 2),
        ("generate trails small --positions 9 --width 4 --shared-jump", 0),
    ]:
        assert _cli.main(command.split()) == code, capsys.readouterr()
    assert sm.Weights("net.nnue").game == "cardmaze"
    assert Path("loss.png").read_bytes().startswith(b"\x89PNG")
    assert "<svg" in Path("loss.svg").read_text()
