"""Output for other programs."""

from __future__ import annotations

import argparse
import json
import math
from typing import Any


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_json(fields: dict[str, Any]) -> None:
    """Prints strict JSON, which has null for an infinite number."""
    print(json.dumps(_finite(fields)))
