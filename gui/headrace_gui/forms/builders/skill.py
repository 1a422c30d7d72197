"""Choosing a skill of a resource's members."""

from collections.abc import Callable
from functools import partial
from typing import Any

from headrace.checks.checker import analyse
from headrace.language.syntax import fragments
from headrace.model import skills
from headrace.model.edits import get
from headrace_gui.forms.builders.base import TYPED, Place, Slot
from headrace_gui.forms.editors.base import Editor, as_list, as_text
from headrace_gui.forms.editors.cells import TextCellEditor
from headrace_gui.forms.editors.code import TypedEditor
from headrace_gui.forms.editors.references import ReferenceEditor, names_and_titles
from headrace_gui.widgets import plain_label
from headrace_gui.widgets.dropdown import SEPARATOR, Dropdown
from headrace_gui.widgets.layouts import across, down

_TYPE_IT, _FROM_A_TABLE = (TYPED,), ("cell",)  # no skill can be taken for these
_EDITORS: dict[object, Callable[..., Editor]] = {
    _TYPE_IT: TypedEditor,
    _FROM_A_TABLE: TextCellEditor,
}


class SkillEditor(Editor):
    """A skill that a member has, or the attribute that names one. `in_code` puts it in quotes."""

    def __init__(self, place: Place, resource: str, in_code: bool = False) -> None:
        super().__init__()
        self._in_code = in_code
        self._place, self._resource = place, resource
        self.dropdown, self.typed = Dropdown("skill"), Slot()
        self.dropdown.opening.connect(self._list)
        self.dropdown.picked.connect(self._picked)
        self.typed.edited.connect(self.commit)
        self._none = plain_label("Give the resource members, and they can have skills.", "caption")
        self._none.setWordWrap(True)
        line = across(plain_label("with skill", "muted"), self.dropdown)
        self.setLayout(down(line, self.typed, self._none))

    def _skills(self) -> list[str]:
        document = self._place.session.document
        if get(document.tree, ("resources", self._resource, "members_from")):
            return analyse(document.document).skills_of(self._resource)
        return skills.skills_of(document.tree, self._resource)

    def display(self, value: Any) -> None:
        self._list()

    def _list(self) -> None:
        names, known = self._place.names, self._skills()
        holders = [
            name
            for name in (*names.attributes, *names.variables)
            if names.sort_of(name) in ("option", "other")
        ]
        written = skills.literal if self._in_code else partial(skills.as_written, names=names)
        titled = names_and_titles(self._place.session.document.tree, "attributes", holders)
        groups: list[list[tuple[object, str]]] = [
            [(None, "Choose…" if self._in_code else "Any skill")],
            [(name, f"The value of {title}") for name, title in titled],
            [(written(skill), skill) for skill in known],
            [(_FROM_A_TABLE, "From a table…"), (_TYPE_IT, "Typed expression")],
        ]
        self.dropdown.set_items([item for g in groups if g for item in (*g, SEPARATOR)][:-1])
        self._none.setVisible(not known)
        plain = skills.named_by(as_text(self.value), known, names)
        shown = written(plain) if plain else self.value
        other = _FROM_A_TABLE if fragments.cell(as_text(self.value)) else _TYPE_IT
        self._show(shown if self.dropdown.offers(shown) else other)

    def _show(self, choice: object) -> None:
        self.dropdown.set_value(choice)
        editor = _EDITORS.get(choice)
        make = partial(editor, self._place.session, self._place.code) if editor else None
        self.typed.use(choice, make, self.value)

    def _picked(self, choice: object) -> None:
        if choice not in _EDITORS:
            self.commit(choice)
        self._show(choice)
        if choice == _TYPE_IT:
            self.typed.focus()


class SkilledUnits(Editor):
    """A resource and one of its skills, as the arguments of a call."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        self._place = place.of("value")
        self.resource, self.skill = ReferenceEditor(place.session, "resources"), Slot()
        self.resource.edited.connect(lambda name: self.choose([name]))
        self.skill.edited.connect(lambda skill: self.commit([self.resource.value, skill]))
        self.setLayout(down(self.resource, self.skill))

    def display(self, value: Any) -> None:
        name, skill, *_ = *as_list(value), None, None
        self.resource.show_value(name)
        self.skill.use(name, name and partial(SkillEditor, self._place, name, True), skill)
