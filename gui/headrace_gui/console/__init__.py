"""What a run prints."""

from headrace_gui.console.panel import Console

__all__ = ["Console"]
