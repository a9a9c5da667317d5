"""Imports run one way, inside the engine and inside the package."""

import ast
import graphlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ENGINE = ROOT / "engine/src"
PACKAGE = ROOT / "python/stalemaze"


def engine_layers():
    """Each module's row in the table of docs/architecture.md."""
    table = (ROOT / "docs/architecture.md").read_text().split("| layer | modules |")[1]
    rows = table.split("\n\n")[0].splitlines()[2:]
    return {name: at for at, row in enumerate(rows) for name in re.findall(r"`([a-z_]+)`", row)}


def engine_imports():
    exports = re.findall(r"pub use (\w+)::([^;]*);", (ENGINE / "lib.rs").read_text())
    homes = {name: module for module, names in exports for name in re.findall(r"\w+", names)}
    imports = {}
    for path in ENGINE.rglob("*.rs"):
        module = path.relative_to(ENGINE).parts[0].removesuffix(".rs")
        if module != "lib" and path.name != "tests.rs":
            code = re.sub(r"//.*", "", path.read_text().split("#[cfg(test)]")[0])
            names = re.findall(r"\w+", " ".join(re.findall(r"crate::(\w+|\{[^}]*\})", code)))
            imports.setdefault(module, set()).update(homes.get(name, name) for name in names)
    return {module: used - {module} for module, used in imports.items()}


def test_the_engine_has_the_documented_layers():
    layers, imports = engine_layers(), engine_imports()
    assert layers.keys() == imports.keys() - {"internals"}
    upward = [(it, used) for it in layers for used in imports[it] if layers[used] > layers[it]]
    assert upward == []
    # The plain types of the first row name each other: an error holds a move, whose parser fails.
    assert_no_cycle({module: imports[module] for module, row in layers.items() if row > 0})


def package_imports(path):
    """The top-level modules that a file imports."""
    folder = path.relative_to(PACKAGE).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level > len(folder):
            for name in [node.module] if node.module else [it.name for it in node.names]:
                name = name.split(".")[0]
                yield name if any(PACKAGE.glob(f"{name}*")) else "__init__"


def test_the_package_has_no_import_cycle():
    imports = {}
    for path in PACKAGE.rglob("*.py"):
        module = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        imports.setdefault(module, set()).update(package_imports(path))
    assert "_engine" in imports["_cli"]
    assert_no_cycle(imports)


def assert_no_cycle(imports):
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as cycle:
        pytest.fail(" <- ".join(cycle.args[1]))
