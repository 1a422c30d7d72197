"""For widgets that paint themselves."""

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget


def small_font(widget: QWidget) -> QFont:
    """For the labels of an axis."""
    font = QFont(widget.font())
    font.setPixelSize(10)
    return font
