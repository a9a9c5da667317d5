"""Both games for other libraries. Each submodule needs the extra of its name.

`pettingzoo`, `gymnasium` and `openspiel` register the games with their library when imported.
"""

import importlib as _importlib
from types import ModuleType as _ModuleType


def __getattr__(name: str) -> _ModuleType:
    if name not in ("gymnasium", "openspiel", "pettingzoo"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _importlib.import_module(f".{name}", __name__)
