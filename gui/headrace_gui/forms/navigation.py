"""Focus, scrolling and tidying up, in forms whose controls come and go."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QApplication, QLayout, QScrollArea, QWidget

_DEEPEST_LAYOUT = 24
_ROOM_ABOVE, _ROOM_BELOW = 24, 56  # for a field's title, and for its problem


def settle_layouts() -> None:
    """Qt lays out one level of nesting at a time, and would paint the steps in between."""
    for _ in range(_DEEPEST_LAYOUT):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def bring_into_view(widget: QWidget) -> None:
    """Scroll as little as shows a widget, or the top of one that is too tall."""
    settle_layouts()
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea):
        top, bar = widget.mapTo(area.viewport(), QPoint()).y(), area.verticalScrollBar()
        hidden_below = top + widget.height() + _ROOM_BELOW - area.viewport().height()
        bar.setValue(bar.value() + min(max(hidden_below, 0), top - _ROOM_ABOVE))


def discard(widget: QWidget) -> None:
    """Take a widget out of its form now, though it may be in the middle of an event."""
    widget.setEnabled(False)
    widget.hide()
    if (parent := widget.parentWidget()) and (layout := parent.layout()):
        layout.removeWidget(widget)
    widget.deleteLater()


def tab_stops(widget: QWidget, hidden_too: bool = False) -> Iterator[QWidget]:
    """The controls in a widget that Tab visits, in the order in which they are laid out."""
    if not hidden_too and (widget.isHidden() or not widget.isEnabled()):
        return
    if isinstance(widget, QScrollArea) and (content := widget.widget()):
        yield from tab_stops(content, hidden_too)
    elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    elif layout := widget.layout():
        yield from _stops_in(layout, hidden_too)


def focus_first(widget: QWidget) -> None:
    if first := next(tab_stops(widget), None):
        first.setFocus(Qt.FocusReason.TabFocusReason)
    bring_into_view(widget)


def has_focus(widget: QWidget) -> bool:
    focused = QApplication.focusWidget()
    return focused is not None and widget.isAncestorOf(focused)


def _stops_in(layout: QLayout, hidden_too: bool) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if child := item.widget():
            yield from tab_stops(child, hidden_too)
        elif inner := item.layout():
            yield from _stops_in(inner, hidden_too)
