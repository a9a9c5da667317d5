"""How the crates and the package are built."""

import ctypes
import importlib.metadata
import inspect
import json
import re
import subprocess
from pathlib import Path

import pytest

import stalemaze as sm
from stalemaze import _native

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def crates():
    command = ["cargo", "metadata", "--no-deps", "--format-version", "1"]
    return {
        it["name"]: it for it in json.loads(subprocess.check_output(command, cwd=ROOT))["packages"]
    }


def test_python_is_an_optional_abi3_feature(crates):
    ffi = crates["stalemaze-ffi"]
    (pyo3,) = [it for it in ffi["dependencies"] if it["name"] == "pyo3"]
    assert pyo3["optional"] and not ffi["features"].get("default")
    assert pyo3["features"] == ["abi3-py310"]


def test_the_extension_is_not_the_c_library():
    library = ctypes.CDLL(_native.__file__)
    assert hasattr(library, "PyInit__native") and not hasattr(library, "smz_version")


def test_cargo_knows_every_test_and_benchmark(crates):
    known = {
        Path(target["src_path"]).resolve() for it in crates.values() for target in it["targets"]
    }
    patterns = ["tests/*.rs", "tests/*/main.rs", "benches/*.rs", "benches/*/main.rs"]
    sources = {path.resolve() for pattern in patterns for path in ROOT.glob(pattern)}
    assert sources and sources <= known


@pytest.mark.parametrize("crate", ["stalemaze-engine", "stalemaze-ffi"])
def test_a_crate_carries_its_readme_and_licences(crate):
    command = ["cargo", "package", "--list", "--allow-dirty", "--package", crate]
    files = subprocess.check_output(command, cwd=ROOT, text=True).split()
    assert {"README.md", "LICENSE-APACHE", "LICENSE-MIT"} < set(files)


def test_package_pages_have_no_relative_links_and_their_sample_runs():
    pages = [(ROOT / it / "README.md").read_text() for it in ("python", "engine", "ffi")]
    assert not any(re.search(r"\]\((?!https:)|<img", page) for page in pages)
    assert importlib.metadata.metadata("stalemaze").get_payload().strip() == pages[0].strip()
    (sample,) = re.findall(r"(?s)```python\n(.*?)```", pages[0])
    exec(sample, names := {})
    assert names["game"].result and len(names["step"].obs) == 1024


def test_a_panic_becomes_an_ordinary_exception():
    """No public call is known to panic, so this one hands the extension an index past the end."""
    batch, other = (sm.VectorEnv("trails", 1)._batch for _ in range(2))
    with pytest.raises(sm.InternalError, match="index out of bounds"):
        batch.replace([1], other)


def test_every_native_class_names_its_module():
    modules = [_native, _native.play, _native.research]
    classes = [it for module in modules for it in vars(module).values() if inspect.isclass(it)]
    assert {it.__module__.split(".")[0] for it in classes} == {"stalemaze"}


def test_the_default_install_is_light_and_nothing_needs_torch():
    required = [it for it in importlib.metadata.requires("stalemaze") if "extra" not in it]
    assert [re.match(r"\w+", it)[0] for it in required] == ["numpy", "tqdm"]
    assert "torch" not in (ROOT / "pyproject.toml").read_text()
