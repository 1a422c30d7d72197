"""An action from drop-downs: a list of statements, of which any may stay typed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from headrace.language.syntax import fragments
from headrace_gui.forms.builders import statements
from headrace_gui.forms.builders.amount_ways import CallWay
from headrace_gui.forms.builders.base import MOST_CARDS, TYPED, Place, Slot, Typeable
from headrace_gui.forms.builders.condition import Clauses
from headrace_gui.forms.editors.base import CardList, Editor, Headed, as_text
from headrace_gui.forms.editors.code import TypedEditor
from headrace_gui.forms.logic import actions
from headrace_gui.forms.logic.subjects import SUMMABLE
from headrace_gui.widgets import plain_label
from headrace_gui.widgets.dropdown import Dropdown
from headrace_gui.widgets.layouts import across, down

_DEEPEST = 2  # cards within cards: deeper ones would be too narrow, and stay typed

_KINDS = {
    "set": "Set a value",
    "mix": "Mix by percentage",
    "table mix": "Mix from a table",
    "runs": "Runs of each, in turn",
    "priorities": "Priority by class",
    "if": "Only if…",
    "spawn": "Start a copy (a redial)",
    "record": "Record in a statistic",
    "run": "Run a named action",
    "print": "Print a line",
    TYPED: "Typed action",
}
_FOR_TRANSACTIONS = ("priorities", "spawn")


def kind_of(text: str, place: Place) -> str:
    names = place.names
    if actions.read_mix(text, names.classes()):
        return "mix"
    if actions.read_mix(text, names.classes(), "inTurn"):
        return "runs"
    if actions.read_priorities(text, names.classes()):
        return "priorities"
    if assigned := fragments.assignment(text):
        if assigned.left == actions.class_mixed_from_table(assigned.right):
            return "table mix"
        plain = assigned.operator == "=" or names.sort_of(assigned.left) in SUMMABLE
        return "set" if assigned.left in names and plain else TYPED
    if actions.read_line(text):
        return "print"
    if (call := fragments.call(text)) and call.name in place.session.document.scope.actions:
        return TYPED if call.arguments or call.named else "run"
    if call and len(call.arguments) == 1 and not call.named:
        if call.name == "spawn" and call.arguments[0].isidentifier():
            return "spawn"
        return "record" if call.name.endswith(".add") else TYPED
    return "if" if fragments.conditional(text) else TYPED


class StatementEditor(Headed):
    def __init__(self, place: Place, depth: int) -> None:
        super().__init__()
        self._place, self._depth = place, depth
        barred = [*(() if place.code.transaction else _FOR_TRANSACTIONS)]
        barred += ["if"] if depth >= _DEEPEST else []
        self.kind = Dropdown("kind", [each for each in _KINDS.items() if each[0] not in barred])
        self.body = Slot()
        self.kind.picked.connect(self._switch)
        self.body.edited.connect(self.commit)
        self.first_line = across(self.kind, spacing=2)
        self.setLayout(down(self.first_line, self.body))

    def display(self, value: Any) -> None:
        kind = kind_of(value, self._place) if value else "set"
        self._show(kind if self.kind.offers(kind) else TYPED, value)

    def _show(self, kind: str, value: Any) -> None:
        place = self._place
        makers: dict[str, Callable[[], Editor]] = {
            "set": partial(statements.Setting, place),
            "mix": partial(statements.Mix, place),
            "table mix": partial(statements.TableMix, place),
            "runs": partial(statements.Runs, place),
            "priorities": partial(statements.Priorities, place),
            "if": partial(Conditional, place, self._depth + 1),
            "spawn": partial(statements.Spawning, place),
            "record": partial(statements.Recording, place),
            "run": partial(CallWay, place, "actions"),
            "print": partial(statements.Printing, place),
            TYPED: partial(TypedEditor, place.session, place.code),
        }
        self.kind.set_value(kind)
        self.body.use(kind, makers[kind], value)

    def _switch(self, kind: str) -> None:
        if kind == self.body.key:
            return
        text = as_text(self.value)
        if kind in (TYPED, kind_of(text, self._place)):
            value = self.value
        else:  # "Only if" is put around what is there
            value = actions.write_if("", text, "") if kind == "if" and text else None
        self._show(kind, value)
        self.commit(value)
        if kind == TYPED:
            self.body.focus()


class Statements(CardList):
    def __init__(self, place: Place, depth: int = 0, add_text: str = "Add action") -> None:
        super().__init__(partial(StatementEditor, place, depth), add_text)

    def split(self, value: Any) -> list[Any]:
        found = fragments.statements(as_text(value)) if value else []
        return found if len(found) <= MOST_CARDS else [value]

    def join(self, values: list[Any]) -> Any:
        return "\n".join(values) or None


class Conditional(Editor):
    def __init__(self, place: Place, depth: int) -> None:
        super().__init__()
        self.test = Clauses(place.of("condition"), least=1)
        self.then = Statements(place, depth)
        self.otherwise = Statements(place, depth, "Add action otherwise")
        self._otherwise = plain_label("Otherwise", "muted")
        for name, part in (("test", self.test), ("then", self.then), ("otherwise", self.otherwise)):
            part.setObjectName(name)
            part.edited.connect(self._collect)
        then = plain_label("Then", "muted")
        self.setLayout(down(self.test, then, self.then, self._otherwise, self.otherwise))

    def display(self, value: Any) -> None:
        found = fragments.conditional(as_text(value))
        self.test.show_value(fragments.filled(found.test) or None if found else None)
        self.then.show_value(found.then or None if found else None)
        self.otherwise.show_value(found.otherwise or None if found else None)
        self._otherwise.setVisible(bool(self.otherwise.value))

    def _collect(self) -> None:
        parts = (self.test, self.then, self.otherwise)
        self._otherwise.setVisible(bool(self.otherwise.value))
        self.commit(actions.write_if(*(as_text(part.value) for part in parts)))


def action_editor(place: Place) -> Editor:
    listed = Statements(place)
    return Typeable(place, listed, listed.footer)
