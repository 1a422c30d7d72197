"""Boxes to type in, which leave undo to the window's one history."""

from PySide6.QtCore import QEvent, QMimeData, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QLineEdit,
    QSizePolicy,
    QTextEdit,
)

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
CONTROL_HEIGHT = 26
_MOST_LINES = 30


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
