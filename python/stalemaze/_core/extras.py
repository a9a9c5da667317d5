"""Optional dependencies."""

import importlib
from types import ModuleType

from .errors import MissingExtraError


def require(module: str, extra: str) -> ModuleType:
    """Imports an optional dependency, or says which extra installs it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as missing:
        message = f"this needs {module}: pip install 'stalemaze[{extra}]'"
        raise MissingExtraError(message, name=module) from missing
