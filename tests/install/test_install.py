"""Each way of installing gives a product that plays both games, outside the checkout.

The git URLs see the last commit, not the working tree. Nothing here is optimised, since packaging
is what is tested.
"""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PLAYED_BOTH = re.compile(r"trails: (red|blue) after \d+ moves\ncardmaze: (red|blue|draw) after")
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
    "CARGO_PROFILE_DEV_OPT_LEVEL": "0",
    "CARGO_PROFILE_DEV_DEBUG": "false",
    "MATURIN_PEP517_ARGS": "--profile dev",
}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_installs_and_plays(requirement, folder):
    run(sys.executable, "-m", "venv", "clean", cwd=folder)
    python = folder / "clean/bin/python"
    run(python, "-m", "pip", "install", "--no-compile", requirement, cwd=folder)
    assert PLAYED_BOTH.match(run(python, shutil.copy(HERE / "smoke.py", folder), cwd=folder))
    shipped = {it.name for it in folder.glob("clean/lib/*/*/stalemaze-*.dist-info/licenses/*")}
    assert shipped == {"LICENSE-APACHE", "LICENSE-MIT", "THIRD-PARTY-NOTICES"}
    assert run(folder / "clean/bin/stalemaze", "--version", cwd=folder).startswith("stalemaze ")


def test_wheel(tmp_path):
    target = ROOT / "target/install"
    run(sys.executable, "-m", "maturin", "build", "--target-dir", target, "-o", tmp_path, cwd=ROOT)
    (wheel,) = tmp_path.glob("stalemaze-*-cp310-abi3-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = [Path(name).name for name in archive.namelist()]
    assert len([name for name in names if name.endswith(".so")]) == 1
    assert_installs_and_plays(wheel, tmp_path)


def test_sdist(tmp_path):
    run(sys.executable, "-m", "maturin", "sdist", "-o", tmp_path, cwd=ROOT)
    (sdist,) = tmp_path.glob("stalemaze-*.tar.gz")
    with tarfile.open(sdist) as archive:
        assert [it for it in archive.getnames() if it.endswith(".so")] == []
    assert_installs_and_plays(sdist, tmp_path)


def test_pip_from_git(tmp_path):
    assert_installs_and_plays(f"git+{ROOT.as_uri()}", tmp_path)


def test_cargo_from_git(tmp_path):
    run("cargo", "init", "--name", "user", "--vcs", "none", cwd=tmp_path)
    run("cargo", "add", "stalemaze-engine", "--git", ROOT.as_uri(), cwd=tmp_path)
    shutil.copy(HERE / "play.rs", tmp_path / "src/main.rs")
    assert PLAYED_BOTH.match(run("cargo", "run", cwd=tmp_path))
