"""The clickable notebook board."""

from .._errors import require

require("anywidget", "notebook")

from .widget import Board  # noqa: E402

__all__ = ["Board"]
