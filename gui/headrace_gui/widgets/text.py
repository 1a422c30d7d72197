"""Showing users' text as text. Left alone, Qt guesses that it may be markup."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from headrace_gui.theme import set_role

_ONE_LINE = 60


def plain_label(text: str = "", role: str | None = None, *, wrap: bool = False) -> QLabel:
    """A label that never reads markup. `role` is one of the theme's looks, such as "muted"."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    return set_role(label, role) if role else label


def plain_tooltip(text: str) -> str:
    """What to give `setToolTip` so that it shows exactly `text`, wrapped if it is long."""
    if not text:
        return ""
    short = max(map(len, text.split("\n"))) <= _ONE_LINE
    return f"<p style='white-space: {'pre' if short else 'pre-wrap'}'>{escape(text)}</p>"


def plain_menu_text(text: str) -> str:
    """For menus, tabs and buttons, where an ampersand would otherwise mark a shortcut."""
    return text.replace("&", "&&")


def paragraph(text: str = "", role: str | None = None) -> QLabel:
    """Text that wraps to the width that it is given, and never asks for more."""
    label = plain_label(text, role, wrap=True)
    label.setMinimumWidth(1)
    return label


def name_it(widget: QWidget, name: str) -> None:
    """For screen readers, and for tests that look for it."""
    widget.setObjectName(name)
    widget.setAccessibleName(name.capitalize())
