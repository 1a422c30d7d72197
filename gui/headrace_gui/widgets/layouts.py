"""Rows and columns, made in one call."""

from collections.abc import Iterable
from typing import TypeVar

from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QVBoxLayout,
    QWidget,
)

from headrace_gui.theme import TIGHT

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
