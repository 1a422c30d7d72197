"""The controls for the ways of giving an amount that read the clock."""

from functools import partial
from typing import Any

from headrace.editing.dispatch import suits
from headrace_gui.forms.builders.base import TYPED, NamePicker, Place, Slot
from headrace_gui.forms.builders.subject import SubjectEditor
from headrace_gui.forms.editors.base import Editor, as_text
from headrace_gui.forms.editors.code import TypedEditor
from headrace_gui.forms.editors.references import ReferenceEditor
from headrace_gui.forms.logic import moments
from headrace_gui.forms.logic.subjects import AMOUNTS, Names
from headrace_gui.widgets.layouts import down
from headrace_gui.widgets.text import paragraph


class FromNowWay(Editor):
    """A moment, such as a due date. `span` edits how far off it is."""

    def __init__(self, span: Editor) -> None:
        super().__init__()
        self.span = span
        span.edited.connect(lambda text: self.commit(moments.write_from_now(as_text(text))))
        self.setLayout(down(span))

    def display(self, value: Any) -> None:
        self.span.show_value(moments.read_from_now(as_text(value)) or None)


class UntilWay(Editor):
    def __init__(self, place: Place) -> None:
        super().__init__()
        self.moment = SubjectEditor(place, AMOUNTS)
        self.moment.edited.connect(lambda text: self.commit(moments.write_until(as_text(text))))
        hint = paragraph("Set that moment earlier, with “From now” in an action.", "muted")
        self.setLayout(down(self.moment, hint))

    def display(self, value: Any) -> None:
        self.moment.show_value(moments.read_until(as_text(value)) or None)


class DueEditor(Editor):
    """The attribute that holds each transaction's due moment or date, or else a typed moment."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        self._place, self._make_text = place, partial(TypedEditor, place.session, place.code)
        others = [(None, "No due date"), (TYPED, "Typed expression")]
        self.due, self.typed = NamePicker(place, "due", self._can_be_due, others), Slot()
        self.due.offers_new_variable = False
        self.due.edited.connect(self._picked)
        self.typed.edited.connect(self.commit)
        self._hint = paragraph("Set it with “From now”, or from a column of dates.", "muted")
        self.setLayout(down(self.due, self.typed, self._hint))

    def _can_be_due(self, names: Names, name: str) -> bool:
        return suits(self._place.session.document.scope, "due", name)

    def display(self, value: Any) -> None:
        is_due = isinstance(value, str) and self._can_be_due(self._place.names, value)
        self._show(value, typed=bool(value) and not is_due)

    def _show(self, value: Any, typed: bool) -> None:
        self.due.show_value(TYPED if typed else value)
        self.typed.use(typed, self._make_text if typed else None, value)
        self._hint.setVisible(bool(value) and not typed)

    def _picked(self, name: str | None) -> None:
        if name == TYPED:
            self._show(self.value, typed=True)
            self.typed.focus()
        else:
            self.choose(name)


class SessionWay(Editor):
    """As a patience, it gives up once work as long as `needed` would overrun the session."""

    def __init__(self, place: Place, needed: Editor) -> None:
        super().__init__()
        self.schedule, self.needed = ReferenceEditor(place.session, "schedules"), needed
        self.schedule.edited.connect(self._collect)
        needed.edited.connect(self._collect)
        self.setLayout(down(self.schedule, paragraph("Less", "muted"), needed))

    def display(self, value: Any) -> None:
        schedule, needed = moments.read_session(as_text(value)) or ("", "")
        self.schedule.show_value(schedule or None)
        self.needed.show_value(None if needed in ("", "0") else needed)

    def _collect(self) -> None:
        self.commit(moments.write_session(as_text(self.schedule.value), as_text(self.needed.value)))
