"""The modules that pickles of stalemaze 0.1 name, each of which has since moved into a folder."""

import importlib
import sys
from types import ModuleType

_FOLDERS = {
    "_core": ("arrays", "effects", "errors", "view"),
    "_environments": ("league", "vector_env"),
    "_matches": ("entrant", "external", "match", "results"),
    "_play": ("engine", "game", "pictures", "review"),
}


class _Moved(ModuleType):
    def __init__(self, folder: str, name: str) -> None:
        super().__init__(f"stalemaze._{name}")
        self._successor = f"stalemaze.{folder}.{name}"

    def __getattr__(self, name: str) -> object:
        # Tools ask every loaded module for its __file__ and the like, which must import nothing.
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(importlib.import_module(self._successor), name)


def register() -> None:
    for folder, names in _FOLDERS.items():
        for name in names:
            sys.modules[f"stalemaze._{name}"] = _Moved(folder, name)
