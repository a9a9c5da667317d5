"""The binary interface only ever grows.

abi.txt records it for 64-bit platforms. Append the lines of anything new. Never edit or remove a
line: programs that are already built depend on each.
"""

import re
import struct
from pathlib import Path

import pytest
from header import ALIASES, CONSTANTS, ENUMS, FUNCTIONS, GROWABLE, STRUCTS

RECORDED = (Path(__file__).parent / "abi.txt").read_text().splitlines()


def measurements():
    """Pairs of a label and the C expression for its number."""
    for name in CONSTANTS:
        if not name.startswith("SMZ_VERSION"):
            yield f"constant {name}", name
    for enum, names in ENUMS.items():
        yield from ((f"enum {enum} {name}", name) for name in names)
    for owner, fields in STRUCTS.items():
        yield f"size {owner}", f"sizeof({owner})"
        for kind, name in fields:
            yield f"field {owner} {kind} {name}", f"offsetof({owner}, {name})"


@pytest.fixture(scope="module")
def current(kit, tmp_path_factory):
    if struct.calcsize("P") != 8:
        pytest.skip("the layouts are recorded for 64 bits")
    source = tmp_path_factory.mktemp("abi") / "abi.c"
    prints = "".join(f'printf("{label} %d\\n", (int)({c}));\n' for label, c in measurements())
    source.write_text(f'#include "check.h"\nint main(void) {{\n{prints}return 0;\n}}\n')
    return [
        *kit.run(kit.build(source, source.parent)).splitlines(),
        *(f"typedef {name} {kind}" for name, kind in ALIASES.items()),
        *(
            f"function {name}({', '.join(kind for kind, _ in parameters)}) {returns}"
            for returns, name, parameters in FUNCTIONS
        ),
    ]


def sizes(lines):
    return {
        name: int(size) for name, size in re.findall(r"^size (\w+) (\d+)", "\n".join(lines), re.M)
    }


def breaks(recorded, current):
    """The lines that show a change which an old program would not survive."""
    old, new = sizes(recorded), sizes(current)

    def has_grown(words):
        return words[0] == "size" and words[1] in GROWABLE and new.get(words[1], 0) > int(words[2])

    def is_in_old_padding(words):
        is_used = words[0] == "field" and words[-2] != "reserved"
        return is_used and int(words[-1]) < old.get(words[1], 0)

    return [
        *(line for line in recorded if line not in current and not has_grown(line.split())),
        *(line for line in current if line not in recorded and is_in_old_padding(line.split())),
    ]


def test_nothing_is_removed_or_changed(current):
    assert breaks(RECORDED, current) == []


def test_everything_is_recorded(current):
    new = [line for line in current if line not in RECORDED]
    assert not new, "\n".join(["append to tests/c/abi.txt:", *new])


def test_which_changes_count_as_breaks():
    old = ["size smz_progress 12", "size smz_face 12", "enum smz_status SMZ_OK 0"]
    assert not breaks(old, ["size smz_progress 16", "field smz_progress bool new 12", *old[1:]])
    assert breaks(old, [*old, "field smz_progress bool new 9"])
    assert breaks(old, [old[0], "size smz_face 16", old[2]])
    assert breaks(old, [*old[:2], "enum smz_status SMZ_OK 1"])
    assert breaks(old, old[1:])
