"""The grid of a resource's named people or machines."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QLocale, Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from headrace.diagram.captions import title_of
from headrace.errors import InputError
from headrace.model.edits import elements
from headrace.model.raw import mapping
from headrace_gui.forms.creating import NewElementDialog
from headrace_gui.forms.editors.grid import GridEditor, Rows
from headrace_gui.forms.editors.places import place_choices
from headrace_gui.forms.editors.references import names_and_titles
from headrace_gui.forms.logic import members
from headrace_gui.forms.logic.members import COLUMNS, NAME, NAMING, SKILLS
from headrace_gui.session import Session
from headrace_gui.widgets import push_button
from headrace_gui.widgets.cells import Index
from headrace_gui.widgets.dropdown import SEPARATOR, Dropdown
from headrace_gui.widgets.wording import noun

_WIDTHS = (96, 48, 140, 90, 54, 54, 80, 48, 92)
_WINDOW_WIDTH, _WINDOW_ROWS = 1080, 20
_NEW = object()


class _ElementPicker(QStyledItemDelegate):
    def __init__(self, grid: GridEditor, session: Session, section: str) -> None:
        super().__init__(grid)
        self._grid, self._session, self._section = grid, session, section

    def displayText(self, value: Any, locale: QLocale | QLocale.Language) -> str:
        return title_of(self._session.document.tree, self._section, value) if value else ""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        tree, section = self._session.document.tree, self._section
        items = (
            place_choices(self._session)
            if section == "places"
            else names_and_titles(tree, section, elements(tree, section))
        )
        new = (_NEW, f"New {noun(section)}…")
        dropdown = Dropdown(noun(section), [("", "The resource's"), *items, SEPARATOR, new])
        dropdown.setParent(parent)
        dropdown.picked.connect(partial(self._picked, dropdown, index.row(), index.column()))
        QTimer.singleShot(0, dropdown, dropdown.showPopup)
        return dropdown

    def _picked(self, dropdown: Dropdown, row: int, column: int, value: object) -> None:
        self.closeEditor.emit(dropdown)
        cells = self._grid.cells
        use = partial(cells.setData, cells.index(row, column))
        if value is _NEW:
            NewElementDialog(self._grid, self._session, self._section, use).open()
        else:
            use(value)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, Dropdown)
        editor.set_value(index.data())

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """Only a pick changes the cell."""


class MembersEditor(GridEditor):
    """In a form its columns scroll, and a link opens it in a window where they all fit."""

    def __init__(self, session: Session, in_window: bool = False) -> None:
        super().__init__()
        self._session = session
        self.cells.accepts = self._accepts
        self.cells.load([column.heading for column in COLUMNS], [])
        for column, section in NAMING.items():
            self.table.setItemDelegateForColumn(column, _ElementPicker(self, session, section))
        self.table.setWordWrap(False)
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        for place, width in enumerate(_WIDTHS):
            header.resizeSection(place, width * 3 // 2 if in_window else width)
        if in_window:
            self.most_rows_shown = _WINDOW_ROWS
            header.setSectionResizeMode(SKILLS, QHeaderView.ResizeMode.Stretch)
        else:
            self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
            self.table.setHorizontalScrollMode(self.table.ScrollMode.ScrollPerPixel)
            link = push_button("Show all columns", self._enlarge, "arrow-expand", "link")
            self.column.insertWidget(2, link, 0, Qt.AlignmentFlag.AlignLeft)

    def lay_out(self, value: Any) -> tuple[Sequence[str], Rows]:
        return self.cells.headings, [members.row_of(*each) for each in mapping(value).items()]

    def read(self, rows: Rows) -> Any:
        taken = {row[NAME].casefold() for row in rows}
        spare = (f"Member {number}" for number in count(1) if f"member {number}" not in taken)
        for row in rows:
            row[NAME] = row[NAME] or next(spare)
        self.table.viewport().update()
        return members.members_of(rows, mapping(self.value)) or None

    def _accepts(self, row: int, column: int, text: str) -> bool:
        names = [each[NAME] for each in self.cells.rows]
        try:
            if column == NAME:
                members.check_names([*names[:row], text, *names[row + 1 :]])
        except InputError as error:
            self.say(f"Not changed: {error}.")
            return False
        return True

    def paste(self, top: int | None = None, left: int = 0) -> None:
        copied = QApplication.clipboard().text()
        try:
            pasted = members.read_pasted(copied, self._session.document.tree, left)
            rows = self.overlaid(pasted.rows, top)
            members.check_names([row[NAME] for row in rows])
        except InputError as error:
            self.say(f"Nothing was pasted: {str(error).rstrip('?')}.")
            return
        self.replace_rows(rows)
        self.display(self.value)  # in which hours have become a schedule's name
        if pasted.left_out:
            self.say(f"Left out: {', '.join(pasted.left_out)}.", "warning")

    def _enlarge(self) -> None:
        window, editor = QDialog(self), MembersEditor(self._session, in_window=True)
        window.setWindowTitle("Members")
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        editor.show_value(self.value)
        editor.edited.connect(self.choose)
        editor.edited.connect(lambda: editor.show_value(self.value))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(window.reject)
        column = QVBoxLayout(window)
        column.addWidget(editor)
        column.addStretch()
        column.addWidget(buttons)
        window.setMinimumWidth(_WINDOW_WIDTH)
        window.open()
