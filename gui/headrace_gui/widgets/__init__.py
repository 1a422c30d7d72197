"""Small widgets that several panels use."""

from headrace_gui.widgets.buttons import push_button, tool_button
from headrace_gui.widgets.empty_state import EmptyState
from headrace_gui.widgets.text import plain_label, plain_menu_text, plain_tooltip

__all__ = [
    "EmptyState",
    "plain_label",
    "plain_menu_text",
    "plain_tooltip",
    "push_button",
    "tool_button",
]
