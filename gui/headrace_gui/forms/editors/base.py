"""What every editor does: show a value, and say when the user has changed it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QWidget

from headrace_gui.forms.navigation import discard, focus_first
from headrace_gui.theme import TIGHT, set_role
from headrace_gui.widgets import push_button, tool_button
from headrace_gui.widgets.layouts import across, down

_NOTHING_YET = object()


class Editor(QWidget):
    """`value` is as the document holds it: text, lists and mappings of text, or None for unset.

    An editor is redrawn only for a value other than its own, so typing never moves the cursor.
    """

    edited = Signal(object)

    compact = False  # fits beside its title

    def __init__(self) -> None:
        super().__init__()
        self.value: Any = _NOTHING_YET
        self._displaying = False

    def display(self, value: Any) -> None:
        """Put a value into the controls. It may be of any shape: files are typed by hand too."""
        raise NotImplementedError

    def show_value(self, value: Any) -> None:
        if value != self.value:
            self.value, self._displaying = value, True
            try:
                self.display(value)
            finally:
                self._displaying = False

    def commit(self, value: Any) -> None:
        if not self._displaying and value != self.value:
            self.value = value
            self.edited.emit(value)

    def choose(self, value: Any) -> None:
        """Show a value and commit it, as if the user had entered it."""
        self.show_value(value)
        self.edited.emit(value)

    def focus(self) -> None:
        focus_first(self)


def as_text(value: object) -> str:
    return "" if value is None else str(value)


def as_list(value: object) -> list[Any]:
    """One item alone is short for a list of it. Unlike `raw.sequence`, `{}` is an item."""
    if isinstance(value, list):
        return value
    return [] if value in (None, "") else [value]


class ListEditor(Editor):
    """Editors one above another, each with a button to remove it. Unfinished items are None."""

    def __init__(self, make_item: Callable[[], Editor], add_text: str = "", least: int = 0) -> None:
        super().__init__()
        self.items: list[Editor] = []
        self._make_item = make_item
        self._least = least
        self._lines: dict[Editor, tuple[QWidget, QWidget]] = {}
        self._column = down()
        self.footer = across()
        self.footer.addStretch()
        self.setLayout(down(self._column, self.footer, spacing=2))
        if add_text:
            self.add_link(add_text, self.add)

    def add_link(self, text: str, on_click: Callable[[], object]) -> QWidget:
        link = push_button(text, on_click, "plus", "link")
        self.footer.insertWidget(self.footer.count() - 1, link)
        return link

    def add_above(self, widget: QWidget) -> None:
        self._column.insertWidget(0, widget)

    def split(self, value: Any) -> list[Any]:
        return as_list(value)

    def join(self, values: list[Any]) -> Any:
        return values or None

    def arrange(self, item: Editor, remove: QWidget) -> QLayout:
        line = across(item, remove, spacing=0)
        line.setStretch(0, 1)
        line.setAlignment(remove, Qt.AlignmentFlag.AlignTop)
        return line

    def items_changed(self) -> None:
        for item, (_, remove) in self._lines.items():
            remove.setVisible(len(self.items) > self._least or item.value is not None)

    def display(self, value: Any) -> None:
        values = self.split(value)
        values = values + [None] * (self._least - len(values))
        for item in self.items[len(values) :]:
            self._drop(item)
        for index, each in enumerate(values):
            (self.items[index] if index < len(self.items) else self._append()).show_value(each)
        self.items_changed()

    def add(self, value: Any = None) -> Editor:
        item = self._append()
        item.show_value(value)
        self.collect()
        item.focus()
        return item

    def remove(self, item: Editor) -> None:
        if len(self.items) > self._least:
            self._drop(item)
        else:
            item.show_value(None)
        self.collect()
        self.focus()

    def collect(self) -> None:
        self.items_changed()
        self.commit(self.join([item.value for item in self.items if item.value is not None]))

    def _append(self) -> Editor:
        item, line = self._make_item(), QWidget()
        remove = tool_button("close", "Remove", lambda: self.remove(item))
        line.setLayout(self.arrange(item, remove))
        item.edited.connect(self.collect)
        self.items.append(item)
        self._lines[item] = (line, remove)
        self._column.addWidget(line)
        line.show()
        return item

    def _drop(self, item: Editor) -> None:
        self.items.remove(item)
        discard(self._lines.pop(item)[0])


class Headed(Editor):
    """An editor of several lines, the first of which has room for a button."""

    first_line: QBoxLayout


class CardList(ListEditor):
    def arrange(self, item: Editor, remove: QWidget) -> QLayout:
        assert isinstance(item, Headed)
        item.first_line.addWidget(remove)
        card, inside = set_role(QFrame(), "card"), down(item)
        inside.setContentsMargins(*[TIGHT + 1] * 4)
        card.setLayout(inside)
        return down(card)
