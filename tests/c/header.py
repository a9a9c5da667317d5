"""What the generated stalemaze.h declares."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
_TEXT = re.sub(r"//.*", "", (ROOT / "include/stalemaze.h").read_text())


class Variable(NamedTuple):
    type: str
    name: str


class Function(NamedTuple):
    returns: str
    name: str
    parameters: list[Variable]


def _variable(declaration):
    kind, name, length = re.fullmatch(r"(.*?) ?(\w+)(\[\w+\])?", declaration.strip()).groups()
    return Variable(kind.replace("struct ", "") + (length or ""), name)


FUNCTIONS = [
    Function(returns.strip(), name, [_variable(p) for p in parameters.split(",") if p != "void"])
    for returns, name, parameters in re.findall(r"^(\w.*?)(smz_\w+)\(([^)]*)\);", _TEXT, re.M)
]
STRUCTS = {
    name: [_variable(field) for field in body.split(";")[:-1]]
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", _TEXT, re.S)
}
ENUMS = {
    name: re.findall(r"(SMZ_\w+) =", body)
    for name, body in re.findall(r"^enum (\w+)[^{]*\{(.*?)\}", _TEXT, re.S | re.M)
}
HANDLES = re.findall(r"typedef struct (\w+) \1;", _TEXT)
ALIASES = {name: kind for kind, name in re.findall(r"typedef (u?int\d+_t) (\w+);", _TEXT)}
CONSTANTS = re.findall(r"^#define (SMZ_\w+) \S", _TEXT, re.M)
GROWABLE = [name for name, fields in STRUCTS.items() if fields[0].name == "struct_size"]
