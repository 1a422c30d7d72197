"""A condition from drop-downs: clauses, all or any of which must hold."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt

from headrace_gui.forms.builders.base import MOST_CARDS, TYPED, Place, Slot, Typeable
from headrace_gui.forms.builders.subject import SubjectEditor
from headrace_gui.forms.builders.value import ValueSlot
from headrace_gui.forms.editors.base import CardList, Editor, Headed, as_text
from headrace_gui.forms.editors.code import PercentEditor, TypedEditor
from headrace_gui.forms.logic.conditions import (
    ALL,
    ALWAYS,
    ANY,
    CHANCE,
    COMPARISONS,
    FAILS,
    HOLDS,
    Clause,
    join_condition,
    read_clause,
    split_condition,
)
from headrace_gui.forms.logic.subjects import AMOUNTS, TRUE_OR_FALSE, Sort, read_measure
from headrace_gui.widgets.dropdown import Dropdown
from headrace_gui.widgets.layouts import across, down

_TYPED = "(typed)"  # no name can be this
_OTHERS = ((CHANCE, "By chance"), (ALWAYS, "Always"), (_TYPED, "Typed expression"))
_SORTS: tuple[Sort, ...] = (*AMOUNTS, "truth", "option", "weekday")
_TEST_WIDTH = 90


class ClauseEditor(Headed):
    def __init__(self, place: Place, above_zero: bool = False) -> None:
        super().__init__()
        self._place, self._above_zero = place, above_zero
        self.subject = SubjectEditor(place, _SORTS, _OTHERS)
        self.first_line = self.subject.first_line
        self.test = Dropdown("test")
        self.test.prefer_width(_TEST_WIDTH)
        self.compared = ValueSlot(place, draws=False)
        self.rest = Slot()
        self.subject.edited.connect(self._change_subject)
        for signal in (self.test.picked, self.compared.edited, self.rest.edited):
            signal.connect(self._collect)
        line = across(self.test, self.compared)
        line.setStretch(1, 1)
        line.setAlignment(self.test, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        self.setLayout(down(self.subject, line, self.rest))

    def display(self, value: Any) -> None:
        clause = read_clause(value, self._place.names) if value else Clause("")
        clause = clause or Clause(_TYPED, value=value)
        self.subject.show_value(clause.subject or None)
        self._arrange(clause.subject, clause.value)
        if self.test.count():
            self.test.set_value(clause.test)
        if clause.test in COMPARISONS:
            self.compared.show_for(clause.subject, clause.value)
        else:
            self.compared.use(None, None, None)

    def _tests(self, subject: str) -> dict[str, str]:
        sort = self._place.names.sort_of(subject)
        if sort == "truth":
            found = read_measure(subject)
            yes, no = found[0].answers if found else TRUE_OR_FALSE
            return {HOLDS: yes, FAILS: no}
        if sort in ("option", "weekday"):
            return {test: COMPARISONS[test] for test in ("==", "!=")}
        return COMPARISONS if sort else {}

    def _arrange(self, subject: str, rest: str) -> None:
        tests, before = self._tests(subject), self.test.value()
        self.test.set_items(tests.items())
        self.test.set_value(before if before in tests else next(iter(tests), None))
        self.test.setVisible(bool(tests))
        session, number = self._place.session, self._place.of("number").code
        if subject == CHANCE:
            self.rest.use(CHANCE, partial(PercentEditor, session, number), rest or None)
        elif subject == _TYPED:
            self.rest.use(TYPED, partial(TypedEditor, session, self._place.code), rest or None)
        else:
            self.rest.use(None, None, None)

    def _change_subject(self, subject: str) -> None:
        self._arrange(subject, "0.5" if subject == CHANCE else as_text(self.value))
        is_new_count = self._place.names.sort_of(subject) == "number" and not self.compared.value
        if self._above_zero and is_new_count:
            self.test.set_value(">")
            self.compared.show_for(subject, "0")
        elif self.test.value() in COMPARISONS:
            self.compared.start_for(subject)
        else:
            self.compared.use(None, None, None)
        self._collect()
        if subject == _TYPED:
            self.rest.focus()

    def _collect(self) -> None:
        subject, rest = self.subject.value, self.rest.value
        if subject == _TYPED:
            self.commit(rest)
        else:
            value = as_text(rest if subject == CHANCE else self.compared.value)
            self.commit(str(Clause(subject, as_text(self.test.value()), value)))


class Clauses(CardList):
    def __init__(self, place: Place, least: int = 0, above_zero: bool = False) -> None:
        super().__init__(partial(ClauseEditor, place, above_zero), "Add condition", least)
        self.joint = Dropdown("joint", [(ALL, "All of these hold"), (ANY, "Any of these holds")])
        self.joint.picked.connect(self.collect)
        self.add_above(self.joint)

    def split(self, value: Any) -> list[Any]:
        joint, clauses = split_condition(as_text(value)) if value else (ALL, [])
        self.joint.set_value(joint)
        return clauses if len(clauses) <= MOST_CARDS else [value]

    def join(self, values: list[Any]) -> Any:
        return join_condition(str(self.joint.value()), values) or None

    def items_changed(self) -> None:
        super().items_changed()
        self.joint.setVisible(len(self.items) > 1)


def condition_editor(place: Place, needed: bool, above_zero: bool = False) -> Editor:
    """With `above_zero`, a test of a number starts as that."""
    clauses = Clauses(place, int(needed), above_zero)
    return Typeable(place, clauses, clauses.footer)
