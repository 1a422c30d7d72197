"""Qt's controls, changed to suit a narrow form that scrolls and has one undo history."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, QMimeData, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QTextEdit,
    QVBoxLayout,
    QWidget,
)

from headrace_gui.theme import TIGHT
from headrace_gui.widgets import plain_label

L = TypeVar("L", bound=QBoxLayout)

SEPARATOR = (None, "")
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
CONTROL_HEIGHT = 26
_NARROWEST, _UNBOUNDED = 48, 2**24 - 1
_WIDEST_POPUP = 420
_MOST_LINES = 30


def name_it(widget: QWidget, name: str) -> None:
    """For screen readers, and for tests that look for it."""
    widget.setObjectName(name)
    widget.setAccessibleName(name.capitalize())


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


def is_undo_shortcut(event: QEvent) -> bool:
    """Text boxes leave these keys to the window, whose history holds every edit."""
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
        return False
    keys = QKeySequence.StandardKey
    return event.matches(keys.Undo) or event.matches(keys.Redo)


class LineEdit(QLineEdit):
    def event(self, event: QEvent) -> bool:
        return False if is_undo_shortcut(event) else super().event(event)


class GrowingText(QTextEdit):
    """Plain text that wraps, in a box as tall as it needs. Tab leaves it."""

    edited = Signal(str)

    def __init__(self, least_lines: int = 1, one_line: bool = False) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True, undoRedoEnabled=False)
        self._least_lines = least_lines
        self._one_line = one_line
        self._text = ""
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(36)
        self.setFixedHeight(CONTROL_HEIGHT)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.textChanged.connect(self._notice)

    def text(self) -> str:
        return self._text

    def set_text(self, text: str) -> None:
        """Replace the text without `edited`."""
        if text != self._text:
            with QSignalBlocker(self):
                self.setPlainText(text)
            self._text = self.toPlainText()

    def _notice(self) -> None:
        if (text := self.toPlainText()) != self._text:  # highlighting also counts as a change
            self._text = text
            self.edited.emit(text)

    def _fit(self) -> None:
        line = self.fontMetrics().lineSpacing()
        least, most = (CONTROL_HEIGHT + line * (n - 1) for n in (self._least_lines, _MOST_LINES))
        wanted = round(self.document().size().height()) + 2
        self.setFixedHeight(min(max(wanted, least), most))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._one_line and event.key() in ENTER_KEYS:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text().strip("\r\n")  # a copied cell ends its line
        self.insertPlainText(text)

    def sizeHint(self) -> QSize:
        return QSize(60, self.height())

    def event(self, event: QEvent) -> bool:
        if is_undo_shortcut(event) and not self.isUndoRedoEnabled():
            return False
        return super().event(event)


def paragraph(text: str = "", role: str | None = None) -> QLabel:
    """Text that wraps to the width that it is given, and never asks for more."""
    label = plain_label(text, role, wrap=True)
    label.setMinimumWidth(1)
    return label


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
