"""A drop-down that suits a narrow form which scrolls."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
)

from headrace_gui.widgets.text import name_it

SEPARATOR = (None, "")
_NARROWEST, _UNBOUNDED = 48, 2**24 - 1
_WIDEST_POPUP = 420


class Dropdown(QComboBox):
    """Changes only when an item is picked from its list: never by the wheel or a stray key."""

    picked = Signal(object)
    opening = Signal()

    def __init__(self, name: str = "", items: Iterable[tuple[object, str]] = ()) -> None:
        super().__init__()
        name_it(self, name)
        self._values: list[object] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.prefer_width(None)
        self.setMaxVisibleItems(24)
        self.set_items(items)
        self.activated.connect(self._announce)

    def set_items(self, items: Iterable[tuple[object, str]]) -> None:
        """Each item is a value and its text, or SEPARATOR."""
        pairs = list(items)
        self.clear()
        self._values = [value if text else SEPARATOR for value, text in pairs]
        self.addItems([text for _, text in pairs if text])
        for index, (_, text) in enumerate(pairs):
            if not text:
                self.insertSeparator(index)

    def prefer_width(self, width: int | None) -> None:
        """So wide where there is room, and no wider; None takes whatever room there is."""
        self._width = width
        self.setMinimumWidth(min(width or _NARROWEST, _NARROWEST))
        self.setMaximumWidth(width or _UNBOUNDED)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(self._width or _NARROWEST, super().sizeHint().height())

    def value(self) -> object:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def explain(self, tips: Mapping[str, str]) -> None:
        """Give items, by their values, a tooltip."""
        for index, value in enumerate(self._values):
            if isinstance(value, str) and value in tips:
                self.setItemData(index, tips[value], Qt.ItemDataRole.ToolTipRole)

    def offers(self, value: object) -> bool:
        return value in self._values

    def set_value(self, value: object) -> None:
        """A value that is not on offer is shown as it is, so that nothing is hidden."""
        if value is not None and value not in self._values:
            self._values.append(value)
            self.addItem(str(value))
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def _announce(self) -> None:
        self.picked.emit(self.value())

    def showPopup(self) -> None:
        self.opening.emit()
        view = self.view()
        view.setMinimumWidth(min(view.sizeHintForColumn(0) + 28, _WIDEST_POPUP))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter = event.text().strip()
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Space):
            self.showPopup()
        elif letter and letter.isprintable():
            self.showPopup()
            self.view().keyboardSearch(letter)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        text = self.currentText() or self.placeholderText()
        option.currentText = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            self.style().drawComplexControl(box, option, painter, self)
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)
