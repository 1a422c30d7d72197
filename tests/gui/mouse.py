"""Mouse gestures on widgets that paint themselves."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def _send(widget, kind, at, button, held):
    at = QPointF(at)
    event = QMouseEvent(kind, at, widget.mapToGlobal(at), button, held, Qt.KeyboardModifier(0))
    QApplication.sendEvent(widget, event)


def hover(widget, at):
    _send(widget, QEvent.Type.MouseMove, at, NONE, NONE)


def drag(widget, first, *rest, button=LEFT, before_release=lambda: None):
    widget.setFocus(Qt.FocusReason.MouseFocusReason)
    _send(widget, QEvent.Type.MouseButtonPress, first, button, button)
    for at in rest:
        _send(widget, QEvent.Type.MouseMove, at, NONE, button)
    before_release()
    _send(widget, QEvent.Type.MouseButtonRelease, (first, *rest)[-1], button, NONE)


def click(button):
    QTest.mouseClick(button, LEFT)


def choose(menu, beginning):
    """Picks an item of a menu by the keyboard."""
    menu.popup(menu.parentWidget().mapToGlobal(menu.rect().topLeft()))
    menu.setActiveAction(next(a for a in menu.actions() if a.text().startswith(beginning)))
    QTest.keyClick(menu, Qt.Key.Key_Return)


def pixel(widget, at):
    return widget.grab().toImage().pixelColor(QPointF(at).toPoint())
