"""The resources that work needs: several at once, and alternatives."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from headrace.model.schema.fields import Code
from headrace_gui.forms.editors.base import Editor, ListEditor, as_text
from headrace_gui.forms.editors.code import CodeEditor
from headrace_gui.forms.editors.references import ReferenceEditor
from headrace_gui.session import Session
from headrace_gui.widgets import plain_label
from headrace_gui.widgets.layouts import across, down


class _Need(Editor):
    """A resource and a number of its units, as a pair."""

    def __init__(self, session: Session, offer: Callable[[str], bool]) -> None:
        super().__init__()
        self.resource = ReferenceEditor(session, "resources", "No resource", offer)
        self.units = CodeEditor(session, Code("count", once=True), "1", "units")
        self.units.setFixedWidth(52)
        self.setLayout(across(self.units, plain_label("×", "muted"), self.resource))
        self.resource.edited.connect(self._collect)
        self.units.edited.connect(self._collect)

    def display(self, value: Any) -> None:
        name, units = value or (None, "1")
        self.resource.show_value(name)
        self.units.show_value(None if units == "1" else units)

    def focus(self) -> None:
        self.resource.focus()

    def _collect(self) -> None:
        name = self.resource.value
        self.commit((name, self.units.value or "1") if name else None)


class _Together(ListEditor):
    """Resources that are taken all at once."""

    def __init__(self, session: Session, add_alternative: Callable[[], object]) -> None:
        super().__init__(lambda: _Need(session, self._is_free), least=1)
        self.heading = plain_label("or, if that is not free", "muted")
        self.add_above(self.heading)
        self._also = self.add_link("And also", self.add)
        self.instead = self.add_link("Or instead", add_alternative)

    def _is_free(self, name: str) -> bool:
        return all(not item.value or item.value[0] != name for item in self.items)

    def split(self, value: Any) -> list[Any]:
        if isinstance(value, dict):
            return [(name, as_text(units)) for name, units in value.items()]
        return [(as_text(value), "1")] if value else []

    def join(self, values: list[Any]) -> Any:
        return values[0][0] if len(values) == 1 and values[0][1] == "1" else dict(values) or None

    def items_changed(self) -> None:
        super().items_changed()
        self._also.setVisible(all(item.value for item in self.items))


class NeedsEditor(ListEditor):
    def __init__(self, session: Session) -> None:
        super().__init__(lambda: _Together(session, self.add), least=1)

    def join(self, values: list[Any]) -> Any:
        return values[0] if len(values) == 1 else values or None

    def arrange(self, item: Editor, remove: QWidget) -> QLayout:
        # An alternative needs no button of its own: it goes when its last resource does.
        item.edited.connect(lambda: self._drop_if_empty(item))
        return down(item)

    def _drop_if_empty(self, item: Editor) -> None:
        if not item.value and len(self.items) > 1:
            self.remove(item)

    def items_changed(self) -> None:
        for item in self.items:
            assert isinstance(item, _Together)
            item.heading.setVisible(item is not self.items[0])
            item.instead.setVisible(item is self.items[-1] and bool(item.value))
