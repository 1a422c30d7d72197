"""Rows and columns, made in one call."""

from collections.abc import Iterable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from headrace_gui.theme import SPACING, TIGHT
from headrace_gui.widgets.text import plain_label

L = TypeVar("L", bound=QBoxLayout)


def _fill(layout: L, parts: Iterable[QWidget | QLayout], spacing: int) -> L:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def across(*parts: QWidget | QLayout, spacing: int = TIGHT) -> QHBoxLayout:
    return _fill(QHBoxLayout(), parts, spacing)


def down(*parts: QWidget | QLayout, spacing: int = TIGHT) -> QVBoxLayout:
    return _fill(QVBoxLayout(), parts, spacing)


def titled(title: str, control: QWidget) -> QWidget:
    """A control under its caption."""
    control.setAccessibleName(title)
    holder = QWidget()
    holder.setLayout(down(plain_label(title, "caption"), control, spacing=2))
    return holder


def line(*parts: QWidget | QLayout | str | None) -> QWidget:
    """Controls in a row. Text becomes a label, and None takes up the spare room."""
    holder, row = QWidget(), across(spacing=SPACING)
    for part in parts:
        if part is None:
            row.addStretch()
        elif isinstance(part, QLayout):
            row.addLayout(part)
        else:
            row.addWidget(plain_label(part) if isinstance(part, str) else part)
    holder.setLayout(row)
    return holder


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area
