"""The diagram editor."""

from headrace_gui.canvas.palette import Palette
from headrace_gui.canvas.view import DiagramView

__all__ = ["DiagramView", "Palette"]
