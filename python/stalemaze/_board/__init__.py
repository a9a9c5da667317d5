"""The clickable notebook board."""

from .._core.extras import require

require("anywidget", "notebook")

from .widget import Board  # noqa: E402

__all__ = ["Board"]
