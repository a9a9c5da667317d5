"""Imports run one way, inside the engine and inside the package."""

import ast
import graphlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ENGINE = ROOT / "engine/src"
PACKAGE = ROOT / "python/stalemaze"


def code_of(path):
    return re.sub(r"//.*|pub\(\w+\)", "", path.read_text(encoding="utf-8").split("#[cfg(test)]")[0])


def module_of(path, root):
    return tuple(part for part in path.relative_to(root).with_suffix("").parts if part != "mod")


def rust_imports(root):
    """For each module of a crate, the modules that it names by a path."""
    files = {module_of(path, root): path for path in root.rglob("*.rs") if path.stem != "tests"}
    imports = {}
    for module, path in files.items():
        imports[module] = set()
        pattern = r"\b(crate|super)((?:::[a-z_]\w*)*)(?:::\{([^}]*)\})?"
        for start, middle, listed in re.findall(pattern, code_of(path)):
            named = [*(module[:-1] if start == "super" else ()), *middle.split("::")[1:]]
            while "super" in named:
                del named[named.index("super") - 1 : named.index("super") + 1]
            for last in re.findall(r"\w+", listed) or [""]:
                full = (*named, last)
                known = [full[:end] for end in range(len(full) + 1) if full[:end] in files]
                imports[module].add(known[-1] if known else ())
    return imports


def test_each_folder_of_the_engine_uses_only_those_above_it():
    layers = re.findall(r"^(?:pub )?mod (\w+);", code_of(ENGINE / "lib.rs"), re.MULTILINE)
    assert sorted([*layers, "bin", "lib"]) == sorted(path.stem for path in ENGINE.iterdir())
    imports = {module: used for module, used in rust_imports(ENGINE).items() if module[0] in layers}
    assert {("core",), ("search", "budget")} <= imports["search", "puct", "mcts"]
    for module, used in imports.items():
        assert () not in used, f"{module} must import each name from its layer"
        above = layers[: layers.index(module[0]) + 1]
        assert [it for it in used if it[0] not in above] == [], module


@pytest.mark.parametrize("game", ["trails", "cardmaze"])
def test_a_game_knows_neither_the_other_nor_what_chooses_between_them(game):
    own = {module: used for module, used in rust_imports(ENGINE).items() if module[1:2] == (game,)}
    assert ("games", game, "rules") in own["games", game, "state"]
    for module, used in own.items():
        assert [it for it in used if it[0] == "games" and it[1:2] != (game,)] == [], module


def test_the_extension_imports_nothing_of_the_package():
    sources = [path.read_text(encoding="utf-8") for path in ROOT.glob("ffi/src/**/*.rs")]
    imported = {name for text in sources for name in re.findall(r'import\("([\w.]+)"', text)}
    assert "sys" in imported
    assert [name for name in imported if name.startswith("stalemaze")] == []


@pytest.mark.parametrize("root", [ENGINE, ROOT / "ffi/src"], ids=["engine", "ffi"])
def test_rust_has_no_import_cycle(root):
    # A folder's files extend the types of its mod.rs.
    assert_no_cycle(
        {
            "::".join(module): {"::".join(it) for it in used if it != module[: len(it)]}
            for module, used in rust_imports(root).items()
        }
    )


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
    assert "_play" in imports["_cli"]
    assert_no_cycle(imports)


def assert_no_cycle(imports):
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as cycle:
        pytest.fail(" <- ".join(cycle.args[1]))
