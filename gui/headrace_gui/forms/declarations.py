"""The two fields of an attribute or a variable: its options, and what it starts as."""

from functools import partial
from typing import Any

from headrace import editing
from headrace.errors import FieldPath
from headrace.language.syntax import fragments
from headrace.model.document import Tree
from headrace.model.raw import mapping
from headrace.model.walk import FieldInfo
from headrace_gui.forms.builders.amount import AmountEditor
from headrace_gui.forms.builders.base import MOST_CLASSES, TYPED, Place, Slot
from headrace_gui.forms.builders.shares import Shares, equal_shares
from headrace_gui.forms.creating import option_name
from headrace_gui.forms.editors.base import Editor, ListEditor, as_list, as_text
from headrace_gui.forms.editors.cells import TableMixEditor
from headrace_gui.forms.editors.code import TypedEditor
from headrace_gui.forms.editors.plain import ChoiceEditor, TextEditor
from headrace_gui.forms.editors.references import ColumnEditor, ReferenceEditor
from headrace_gui.forms.logic import actions
from headrace_gui.forms.logic.numbers import is_number
from headrace_gui.forms.rows import FieldRow, Row, ShiftingRow
from headrace_gui.session import Session
from headrace_gui.widgets import push_button
from headrace_gui.widgets.dropdown import Dropdown
from headrace_gui.widgets.layouts import across, down

_TRUTHS = {"true": "Yes", "false": "No"}


class _Option(TextEditor):
    def _typed(self, text: str) -> None:
        if name := option_name(text):  # an emptied box keeps its name, and what refers to it
            self.commit(name)


def options_row(session: Session, path: FieldPath, info: FieldInfo) -> Row:
    def is_from_column() -> bool:
        return isinstance(editing.get(session.document.tree, path), dict)

    def make(from_column: bool) -> Row:
        return (ColumnOptionsRow if from_column else OptionsRow)(session, path, info)

    return ShiftingRow(session, path, is_from_column, make)


def _options_at(session: Session, path: FieldPath) -> tuple[str, ...]:
    """Those of the attribute or the variable that has a field at this path."""
    return session.document.scope.options.get(f"{path[0]}.{path[1]}", ())


class _Source(Editor):
    """A table, and one of its columns."""

    def __init__(self, session: Session, path: FieldPath) -> None:
        super().__init__()
        self.table = ReferenceEditor(session, "tables")
        self.column = ColumnEditor(session, (*path, "table"))
        self.table.edited.connect(lambda name: self.choose({"table": name}))
        self.column.edited.connect(lambda name: self.commit(self.value | {"column": name}))
        self.list_link = push_button("List them here", role="link")
        footer = across(self.list_link)
        footer.addStretch()
        self.setLayout(down(self.table, self.column, footer))

    def display(self, value: Any) -> None:
        self.table.show_value(mapping(value).get("table"))
        self.column.show_value(mapping(value).get("column"))


class ColumnOptionsRow(FieldRow):
    def __init__(self, session: Session, path: FieldPath, info: FieldInfo) -> None:
        help_ = "The different values in a column; it starts at the first."
        source = _Source(session, path)
        super().__init__(session, path, info.title, help_, source)
        source.list_link.clicked.connect(self._list)

    def _list(self) -> None:
        options = list(_options_at(self.session, self.path))
        self.session.document.set_value(self.path, options or None, "List the options")


class OptionsRow(FieldRow):
    """Typing over an option renames it wherever it is used."""

    def __init__(self, session: Session, path: FieldPath, info: FieldInfo) -> None:
        editor = ListEditor(partial(_Option, "Such as urgent"), "Add option")
        super().__init__(session, path, info.title, info.help, editor)
        self._from_table = editor.add_link("From a table", self._take_from_table)
        self._typing: tuple[int, Tree, Tree] | None = None  # the option, the trees before and after

    def refresh(self) -> None:
        super().refresh()
        self._from_table.setVisible(bool(editing.elements(self.session.document.tree, "tables")))

    def _take_from_table(self) -> None:
        tree, initial = self.session.document.tree, (*self.path[:-1], "initial")
        source = {"table": next(iter(editing.elements(tree, "tables")))}
        tree = editing.set_value(tree, self.path, source)
        if is_number(editing.get(tree, initial)):
            tree = editing.set_value(tree, initial, None)
        self.session.document.edit(tree, "Take options from a table")

    def changed_tree(self, value: Any) -> Tree:
        tree, old, new = self.session.document.tree, as_list(self.read()), as_list(value)
        differing = [i for i, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]]
        if len(old) == len(new) and len(differing) == 1:
            return self._renamed(tree, differing[0], new)
        tree, initial = super().changed_tree(value), (*self.path[:-1], "initial")
        start = editing.get(tree, initial)
        if not new:
            return editing.set_value(tree, self.path[:-1], self._without_options(tree))
        stale = is_number(start) or (start in old and start not in new)
        return editing.set_value(tree, initial, None) if stale else tree

    def _without_options(self, tree: Tree) -> Any:
        return {**editing.get_in_full(tree, self.path[:-1], {}), "initial": "0"}

    def _renamed(self, tree: Tree, index: int, options: list[str]) -> Tree:
        # Each keystroke starts again from the first name: one on the way may be another's.
        if self._typing and self._typing[0] == index and self._typing[2] is tree:
            tree = self._typing[1]
        section, name = map(str, self.path[:2])
        old = editing.get(tree, (*self.path, index))
        file = self.session.document.path
        after = editing.rename_option(tree, section, name, old, options[index], file)
        self._typing = (index, tree, after)
        return after


class _Mix(Editor):
    def __init__(self, place: Place, options: tuple[str, ...]) -> None:
        super().__init__()
        self._options = options
        self.shares = Shares(place, options)
        self.shares.edited.connect(lambda weights: self.commit(actions.write_shares(weights)))
        self.setLayout(down(self.shares))

    def display(self, value: Any) -> None:
        self.shares.show_value(actions.read_shares(value, self._options))


class StartEditor(Editor):
    """What a value starts as also decides what it holds."""

    def __init__(self, place: Place, name: str) -> None:
        super().__init__()
        self._place = place
        self._any_option = f"randomFrom({name})"
        self.options: tuple[str, ...] = ()
        self.holds = Dropdown("holds")
        self.body = Slot()
        self.holds.picked.connect(self._switch)
        self.body.edited.connect(self._collect)
        self.setLayout(down(self.holds, self.body))

    def _kinds(self) -> dict[str, str]:
        if self.options:
            mix = {"mix": "A mix by percentage"} if len(self.options) <= MOST_CLASSES else {}
            return {
                "option": "One option",
                "any": "Any option, at random",
                **mix,
                "table mix": "A mix from a table",
                TYPED: "Typed expression",
            }
        return {"number": "A number or a time", "truth": "Yes or no", TYPED: "Text or other"}

    def _kind_of(self, text: str) -> str:
        if self.options and text == self._any_option:
            return "any"
        if self.options and actions.class_mixed_from_table(text):
            return "table mix"
        if self.options:
            mixed = actions.read_shares(text, self.options)
            return "option" if text in ("", *self.options) else "mix" if mixed else TYPED
        if text in _TRUTHS:
            return "truth"
        return TYPED if fragments.string(text) is not None or text.startswith("[") else "number"

    def display(self, value: Any) -> None:
        self._show(self._kind_of(as_text(value)), value)

    def _show(self, kind: str, value: Any) -> None:
        place, options = self._place, self.options
        makers: dict[str, Any] = {
            "option": lambda: ChoiceEditor(((each, each) for each in options), options[0]),
            "any": None,
            "mix": partial(_Mix, place, options),
            "table mix": partial(TableMixEditor, place.session, place.code),
            "number": partial(AmountEditor, place, "0", dates=True),
            "truth": partial(ChoiceEditor, _TRUTHS.items()),
            TYPED: partial(TypedEditor, place.session, place.code),
        }
        self.holds.set_items(self._kinds().items())
        self.holds.set_value(kind)
        self.body.use((kind, options), makers[kind], value)

    def focus(self) -> None:
        """On the value: what it holds is seldom what is to change."""
        if self.body.editor:
            self.body.editor.focus()
        else:
            super().focus()

    def _switch(self, kind: str) -> None:
        start = self.value
        if kind not in (TYPED, self._kind_of(as_text(start))):
            start = {"number": "0", "truth": "false", "any": self._any_option}.get(kind)
            start = actions.write_shares(equal_shares(self.options)) if kind == "mix" else start
        self._show(kind, start)
        self._collect(start)
        if kind == TYPED:
            self.focus()

    def _collect(self, value: str | None) -> None:
        self.commit(value if self.options else value or "0")


class StartRow(FieldRow):
    def __init__(self, place: Place, path: FieldPath, info: FieldInfo) -> None:
        self._start = StartEditor(place, str(path[1]))
        super().__init__(place.session, path, info.title, info.help, self._start)

    def read(self) -> Any:
        return editing.get_in_full(self.session.document.tree, self.path) or None

    def refresh(self) -> None:
        if (options := _options_at(self.session, self.path)) != self._start.options:
            self._start.options = options
            self._start.display(self.read())
        super().refresh()
