"""Rows that are no single field: switches between ways of saying a thing, and explanations."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QFrame, QListWidget

from headrace import editing
from headrace.diagram.captions import place_in_words
from headrace.errors import FieldPath, dotted
from headrace.model.document import Tree
from headrace.model.raw import mapping
from headrace.model.schema.steps import SHARING_PICKS
from headrace_gui.forms import layouts
from headrace_gui.forms.dispatch import DispatchRow
from headrace_gui.forms.editors.base import as_list
from headrace_gui.forms.editors.curves import PointsEditor, ValuesEditor
from headrace_gui.forms.editors.plain import ChoiceEditor
from headrace_gui.forms.logic.companions import with_staff_table
from headrace_gui.forms.logic.numbers import percent_of, remainder
from headrace_gui.forms.policy_sketch import PolicySketch
from headrace_gui.forms.roster import RosterRow
from headrace_gui.forms.rows import FieldRow, Row
from headrace_gui.session import Session
from headrace_gui.theme import SPACING, set_role
from headrace_gui.widgets import push_button, wording
from headrace_gui.widgets.kinds import SECTION_LOOKS
from headrace_gui.widgets.layouts import down
from headrace_gui.widgets.text import paragraph

Values = dict[str, Any]
MakeRow = Callable[[Session, FieldPath], Row]


class Switch(FieldRow):
    """Chooses among fields that exclude each other. It is at the first key that the part has.

    `convert` gives the fields that stand in place of `replaces` once a key is chosen.
    """

    title_text: str
    help_text: str
    labels: Mapping[str, str]  # the last is for a part that has none of the others
    replaces: tuple[str, ...]

    def __init__(self, session: Session, path: FieldPath) -> None:
        editor = ChoiceEditor(self.labels.items())
        super().__init__(session, path, self.title_text, self.help_text, editor)
        self.claims = [(*path, type(self).__name__.lower())]
        self.choices = editor
        editor.setObjectName(dotted(self.claims[0]))

    def convert(self, values: Values, key: str) -> Values:
        raise NotImplementedError

    def read(self) -> str:
        values = self.values()
        return next((key for key in self.labels if key in values), list(self.labels)[-1])

    def changed_tree(self, value: str) -> Tree:
        values = self.values()
        kept = {key: each for key, each in values.items() if key not in self.replaces}
        return super().changed_tree(kept | self.convert(values, value))


class Staffing(Switch):
    title_text = "Staffing"
    help_text = "How the number on duty is given."
    labels = {
        "shifts": "Shifts that add up",
        "counts": "A grid, by interval",
        "members": "Named members",
        "members_from": "Members from a table",
        "count": "One number",
    }
    replaces = (*labels, "schedule", "interval", "anchor", "handover")

    def changed_tree(self, value: str) -> Tree:
        tree = super().changed_tree(value)
        if value != "members_from":
            return tree
        return with_staff_table(self.session.document.document.with_tree(tree), self.path)

    def convert(self, values: Values, key: str) -> Values:
        shift = next((s for s in as_list(values.get("shifts")) if isinstance(s, dict)), values)
        single = {"count": "1"} | {k: shift[k] for k in ("schedule", "count") if k in shift}
        if key == "shifts" and (members := mapping(values.get("members"))):
            return {"shifts": [_as_shift(values, mapping(each)) for each in members.values()]}
        if key == "members_from":
            return {key: {"table": ""}, "schedule": values.get("schedule")}
        if key == "members":
            resource = mapping(self.session.document.with_members(str(self.path[1])))
            if values.get("members_from") and resource.get("members"):  # to add to, or change
                return {key: resource[key], "schedule": values.get("schedule")}
            return _as_members(as_list(values.get("shifts")) or [single])
        if key == "counts":
            return {"counts": [single["count"]] * 24, "interval": "1 h", "anchor": "day"}
        return {"shifts": [single]} if key == "shifts" else single


def _as_shift(resource: Values, member: Values) -> Values:
    own = {key: member[key] for key in ("schedule", "count", "cost_per_hour") if key in member}
    return {"schedule": resource.get("schedule"), "count": "1"} | own


def _as_members(shifts: list[Any]) -> Values:
    """A member for each shift, so that the same units stay on duty."""
    members = {f"Member {at}": dict(mapping(shift)) for at, shift in enumerate(shifts, 1)}
    schedule = members["Member 1"].pop("schedule", None) if len(members) == 1 else None
    return {"members": members, "schedule": schedule}


class Trigger(Switch):
    title_text = "Fires when"
    help_text = "A condition fires once, as it turns true, and again only after it has been false."
    labels = {"when": "A condition turns true", "watch": "A variable changes"}
    replaces = ("watch", "when")

    def convert(self, values: Values, key: str) -> Values:
        return {"when": ""} if key == "when" else {}


class Rule(Switch):
    title_text = "Taken"
    help_text = ""
    labels = {
        "chance": "By chance",
        "own chance": "By a chance that varies",
        "when": "On a condition",
        "rest": "By all the rest",
    }
    replaces = ("chance", "when")

    def convert(self, values: Values, key: str) -> Values:
        if key == "chance":
            return {"chance": self._share_left() or "0.5"}
        if key == "own chance":  # a branch's chance is the same for all, but a condition's is not
            return {"when": f"randomTrue({values.get('chance', '0.5')})"}
        return {"when": ""} if key == "when" else {}

    def _share_left(self) -> str | None:
        branches = as_list(editing.get(self.session.document.tree, self.path[:-1]))
        chances = [
            each["chance"] for each in branches if isinstance(each, dict) and "chance" in each
        ]
        return remainder(chances) if chances else None

    def refresh(self) -> None:
        pick = editing.get(self.session.document.tree, (*self.path[:-2], "pick"))
        is_shared = pick in SHARING_PICKS
        labels = {**self.labels, "rest": "By anyone"} if is_shared else self.labels
        if is_shared and "chance" not in self.values():
            labels = {key: label for key, label in labels.items() if key != "chance"}
        self.choices.dropdown.set_items(labels.items())
        super().refresh()
        self.choices.display(self.read())  # the new list has nothing picked
        is_named = editing.get(self.session.document.tree, (*self.path[:2], "by"))
        self.setVisible(not is_named or self.read() != "rest")
        left = self._share_left() if self.read() == "rest" and not is_shared else None
        note = f"That leaves it {percent_of(left)}%." if left else ""
        if self.values().get("when") == "":
            note = f"Until it has a condition, it takes {'anyone' if is_shared else 'the rest'}."
        self.help.setText(note)
        self.help.setVisible(bool(note))


class Behaviour(Row):
    """What this generator, as it is now set, does at inactive time and when suppressed."""

    def __init__(self, session: Session, path: FieldPath) -> None:
        super().__init__(session, path)
        self.inactive, self.false = paragraph(), paragraph()
        self.false.setObjectName("when_false")
        self.inactive.setObjectName("at_inactive_time")
        column = down(
            *(paragraph("At inactive time", "heading"), self.inactive),
            *(paragraph("When the condition is false", "heading"), self.false),
            spacing=1,
        )
        column.insertSpacing(2, SPACING - 2)
        column.setContentsMargins(SPACING + 2, SPACING, SPACING + 2, SPACING)
        notice = set_role(QFrame(), "notice")
        notice.setLayout(column)
        self.setLayout(down(notice))

    def refresh(self) -> None:
        self.inactive.setText(wording.at_inactive_time(self.values()))
        self.false.setText(wording.when_false(self.values()))


class Uses(Row):
    """Each field that names this element; picking one goes to it."""

    def __init__(self, session: Session, path: FieldPath) -> None:
        super().__init__(session, path)
        self._places: list[FieldPath] = []
        self.list = set_role(QListWidget(), "plain")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._nowhere = paragraph("Nothing uses it yet.", "muted")
        self.setLayout(down(self.list, self._nowhere))
        self.list.clicked.connect(self._go)
        self.list.activated.connect(self._go)

    def refresh(self) -> None:
        tree = self.session.document.tree
        self._places = editing.references(tree, str(self.path[0]), str(self.path[1]))
        self.list.clear()
        self.list.addItems([place_in_words(tree, place) for place in self._places])
        self.list.ensurePolished()
        self.list.setFixedHeight(
            max(self.list.sizeHintForRow(0), 0) * min(len(self._places), 8) + 4
        )
        self.list.setVisible(bool(self._places))
        self._nowhere.setVisible(not self._places)

    def _go(self, index: QModelIndex) -> None:
        self.session.selection.reveal(self._places[index.row()])


def _grid(key: str, title: str, help_: str, editor: type[PointsEditor | ValuesEditor]) -> MakeRow:
    def make(session: Session, path: FieldPath) -> Row:
        row = FieldRow(session, path, title, help_, editor(session, str(path[-1])))
        row.claims = [(*path, field) for field in layouts.COVERS[key]]
        return row

    return make


def _settings(session: Session, path: FieldPath) -> Row:
    row, column = Row(session, path), down(spacing=2)
    for section, text in (
        ("run", "Run: length, warm-up and replications"),
        ("clock", "Clock: start, time zone and unit"),
        ("report", "Report: headline, and results in more detail"),
    ):
        show = partial(session.selection.select, (section,))
        link = push_button(text, show, SECTION_LOOKS[section][1], "link")
        column.addWidget(link, 0, Qt.AlignmentFlag.AlignLeft)
    column.addSpacing(SPACING)
    column.addWidget(paragraph("Select a shape, or anything in the outline, to edit it.", "muted"))
    row.setLayout(column)
    return row


def _paths(session: Session, path: FieldPath) -> Row:
    """Paths belong to no one place, and so are in the model's own form."""
    row, column = Row(session, path), down()
    show = partial(session.selection.reveal, ("paths",))
    link = push_button("Paths between places", show, "vector-polyline", "link")
    column.addWidget(link, 0, Qt.AlignmentFlag.AlignLeft)
    row.setLayout(column)
    return row


def _tab(session: Session, path: FieldPath) -> Row:
    row, tab = Row(session, path), layouts.TABS[str(path[0])]
    text = f"Edit in the {tab.capitalize()} tab"
    row.setLayout(down(push_button(text, lambda: session.tab_requested.emit(tab))))
    return row


ROWS: dict[str, MakeRow] = {
    "@staffing": Staffing,
    "@trigger": Trigger,
    "@rule": Rule,
    "@behaviour": Behaviour,
    "@policy": PolicySketch,
    "@settings": _settings,
    "@uses": Uses,
    "@dispatch": DispatchRow,
    "@roster": RosterRow,
    "@paths": _paths,
    "@tab": _tab,
    "@values": _grid("@values", "Values", "Type or paste them. Delete removes rows.", ValuesEditor),
    "@points": _grid("@points", "Points", "Type or paste them. Delete removes rows.", PointsEditor),
}
