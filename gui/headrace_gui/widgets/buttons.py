"""Buttons, made in one call."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QPushButton, QToolButton

from headrace_gui.theme import ICON_SIZE, icon, set_role
from headrace_gui.widgets.text import plain_tooltip

Handler = Callable[[], object]

_ICON_ROLES = {"primary": "on_accent", "link": "accent"}


def tool_button(icon_name: str, tip: str, on_click: Handler | None = None) -> QToolButton:
    """A flat button that shows only an icon; `tip` is also what a screen reader says."""
    button = QToolButton()
    button.setIcon(icon(icon_name))
    button.setIconSize(QSize(ICON_SIZE, ICON_SIZE))
    button.setToolTip(plain_tooltip(tip))
    button.setAccessibleName(tip)
    if on_click:
        button.clicked.connect(lambda: on_click())
    return button


def push_button(
    text: str, on_click: Handler | None = None, icon_name: str | None = None, role: str = ""
) -> QPushButton:
    """An ordinary button or, by its `role`, a "primary" one or a "link"."""
    button = set_role(QPushButton(text), role)
    if icon_name:
        button.setIcon(icon(icon_name, _ICON_ROLES.get(role, "muted")))
    if on_click:
        button.clicked.connect(lambda: on_click())
    return button
