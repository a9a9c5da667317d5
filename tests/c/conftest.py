"""Every test here builds outside the checkout, against a fresh `make install`."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from header import ROOT

WARNINGS = ["-Wall", "-Wextra", "-Werror", "-pedantic"]
COMPILERS = {
    ".c": [*shlex.split(os.environ.get("CC", "cc")), "-std=c99"],
    ".cpp": [*shlex.split(os.environ.get("CXX", "c++")), "-std=c++17"],
}
VALGRIND = [
    "valgrind",
    "--quiet",
    "--error-exitcode=99",
    "--fair-sched=yes",
    "--leak-check=full",
    "--errors-for-leak-kinds=definite,indirect,possible",
    f"--suppressions={ROOT / 'tests/c/rust.supp'}",
]


class Kit:
    """The installed files, and the tools to build against them."""

    def __init__(self, prefix):
        self.prefix = prefix
        self.lib = prefix / "lib"
        self.environment = os.environ | {"PKG_CONFIG_PATH": str(self.lib / "pkgconfig")}

    @staticmethod
    def need(*programs):
        missing = [name for name in programs if not shutil.which(name)]
        if missing:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {missing}")

    def run(self, *command, silent=False, **options):
        """A successful command's output."""
        options = {"env": self.environment, "timeout": 120} | options
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
        assert not (silent and done.stderr), done.stderr
        return done.stdout

    def install(self, *settings):
        self.run("make", "-C", ROOT, "install", *settings, timeout=None)

    def build(self, source, directory, *packages):
        """Compiles through pkg-config, with the shared library unless `packages` are named."""
        self.need("pkg-config")
        flags = self.run("pkg-config", "--cflags", "--libs", *(packages or ["stalemaze"]))
        program = directory / source.stem
        compiler = [*COMPILERS[source.suffix], *WARNINGS, "-pthread", f"-I{Path(__file__).parent}"]
        link = [*shlex.split(flags), *([] if packages else [f"-Wl,-rpath,{self.lib}"])]
        self.run(*compiler, source, *link, "-o", program, cwd=directory)
        return program

    def run_checked(self, program, **options):
        """Runs a program under Valgrind. It must print nothing to stderr."""
        self.need("valgrind")
        return self.run(*VALGRIND, program, cwd=program.parent, silent=True, **options)


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    kit = Kit(tmp_path_factory.mktemp("kit") / "a prefix")
    kit.install(f"PREFIX={kit.prefix}")
    return kit
