"""Choosing from a long list by typing a few words."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QListWidget, QListWidgetItem, QWidget

from headrace_gui.theme import TIGHT, icon, set_role
from headrace_gui.widgets.dropdown import Dropdown
from headrace_gui.widgets.layouts import down
from headrace_gui.widgets.text import name_it, plain_tooltip
from headrace_gui.widgets.text_boxes import ENTER_KEYS

_PROMPT = "Type to search"
_MOST_LISTED = 500
_POPUP_WIDTH, _POPUP_HEIGHT = 420, 340
_MOVING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Choice(NamedTuple):
    value: str
    text: str
    hint: str = ""


class SearchList(QWidget):
    """Lists the choices that have every word typed, in their text or else in their hint."""

    chosen = Signal(str)

    def __init__(self, choices: Iterable[Choice], prompt: str = _PROMPT) -> None:
        super().__init__()
        self._choices = list(choices)
        self.search = QLineEdit(placeholderText=prompt, clearButtonEnabled=True)
        self.search.addAction(icon("magnify"), QLineEdit.ActionPosition.LeadingPosition)
        self.search.installEventFilter(self)
        name_it(self.search, "search")
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFocusProxy(self.search)
        self.setLayout(down(self.search, self.list))
        self.search.textChanged.connect(self._filter)
        self.list.itemClicked.connect(self._choose)
        self._filter("")

    def _filter(self, typed: str) -> None:
        words = typed.casefold().split()

        def has_all(text: str) -> bool:
            return all(word in text.casefold() for word in words)

        found = [each for each in self._choices if has_all(each.text)]
        found.sort(key=lambda each: not each.text.casefold().startswith(tuple(words[:1])))
        found.sort(key=lambda each: not set(words) <= set(each.text.casefold().split()))
        found[1:] = sorted(found[1:], key=lambda each: "›" in each.text)  # elements before fields
        found += [c for c in self._choices if not has_all(c.text) and has_all(f"{c.text} {c.hint}")]
        self.list.clear()
        for choice in islice(found, _MOST_LISTED):
            item = QListWidgetItem(choice.text, self.list)
            item.setData(Qt.ItemDataRole.UserRole, choice.value)
            item.setToolTip(plain_tooltip(choice.hint))
        if not 0 < len(found) <= _MOST_LISTED:
            remark = "Type to narrow the list down" if found else "Nothing matches"
            QListWidgetItem(remark, self.list).setFlags(Qt.ItemFlag.NoItemFlags)
        self.list.setCurrentRow(0)

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item and (value := item.data(Qt.ItemDataRole.UserRole)):
            self.chosen.emit(value)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in _MOVING_KEYS:
                self.list.keyPressEvent(event)
                return True
            if event.key() in ENTER_KEYS:
                self._choose(self.list.currentItem())
                return True
        return False


def pop_up(
    under: QWidget, choices: Iterable[Choice], take: Callable[[str], object], prompt: str = _PROMPT
) -> QFrame:
    popup = set_role(QFrame(under, Qt.WindowType.Popup), "card")
    popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    column = down(finder := SearchList(choices, prompt))
    column.setContentsMargins(TIGHT, TIGHT, TIGHT, TIGHT)
    popup.setLayout(column)
    popup.resize(max(under.width(), _POPUP_WIDTH), _POPUP_HEIGHT)
    corner, screen = under.mapToGlobal(QPoint(0, under.height())), under.screen().geometry()
    if corner.y() + _POPUP_HEIGHT > screen.bottom():
        corner.setY(max(screen.top(), corner.y() - under.height() - _POPUP_HEIGHT))
    popup.move(min(corner.x(), screen.right() - popup.width()), corner.y())
    finder.chosen.connect(popup.close)
    finder.chosen.connect(take)
    popup.show()
    finder.search.setFocus()
    return popup


class Chooser(Dropdown):
    """A drop-down with a search box. Its choices are gathered only when it opens."""

    def __init__(self, name: str, choices: Callable[[], Iterable[Choice]]) -> None:
        super().__init__(name)
        self._choices = choices

    def show_choice(self, choice: Choice) -> None:
        self.set_items([(choice.value, choice.text)])
        self.setCurrentIndex(0)
        self.setToolTip(plain_tooltip(choice.hint))

    def showPopup(self) -> None:
        choices = {choice.value: choice for choice in self._choices()}
        pop_up(self, choices.values(), lambda value: self._take(choices[value]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        popup = QApplication.activePopupWidget()
        if popup and event.text().isalnum() and (box := popup.findChild(QLineEdit)):
            box.setText(event.text())

    def _take(self, choice: Choice) -> None:
        self.show_choice(choice)
        self.picked.emit(choice.value)


def chooser_of(name: str, choices: list[Choice], wanted: str | None, width: int = 340) -> Chooser:
    """Starts at the wanted value if it is on offer, and else at the first."""
    chooser = Chooser(name, lambda: choices)
    chooser.prefer_width(width)
    if choices:
        chooser.show_choice(next((each for each in choices if each.value == wanted), choices[0]))
    return chooser
