"""What the rest of the package stands on: errors, plain data and optional dependencies."""

import importlib

from .._native.play import use_classes

_MODULES = {
    "effects": ("Capture", "CardChange", "Click", "Effects", "Refusal"),
    "tags": ("Tags",),
    "view": ("CardmazeView", "Face", "Token", "TrailsView"),
}


def _find(name: str) -> object:
    """A class or an error that the extension makes. Each module waits until it is needed."""
    module = next((module for module, names in _MODULES.items() if name in names), "errors")
    return getattr(importlib.import_module(f".{module}", __name__), name)


use_classes(_find)
