"""A small spreadsheet, which takes a paste from a large one."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QHeaderView, QTableView, QWidget

from headrace.errors import InputError
from headrace.tables import cell_text, parse_numbers, parse_pasted
from headrace.wording import counted
from headrace_gui.forms.editors.base import Editor
from headrace_gui.theme import set_role
from headrace_gui.widgets import plain_label, push_button
from headrace_gui.widgets.cells import ROOT, Index
from headrace_gui.widgets.layouts import across, down
from headrace_gui.widgets.text import paragraph
from headrace_gui.widgets.text_boxes import ENTER_KEYS

Rows = list[list[str]]

_ROW_HEIGHT = 22


def pasted_rows(text: str, headings: Sequence[str]) -> Rows:
    """Copied cells as rows of numbers, under as many headings at most. Raises InputError."""
    width = len(headings)
    if len(text.strip().splitlines()) <= 1:
        numbers = [cell_text(number) for number in parse_numbers(text)]
        return [numbers] if len(numbers) == width else [[number] for number in numbers]
    table = parse_pasted(text)
    if len(table.columns) > width:
        raise InputError(f"it has {len(table.columns)} columns, and this table has {width}")
    for number, row in enumerate(table.rows, 1):
        for cell in row:
            if cell is not None and not isinstance(cell, float):
                raise InputError(f"'{cell_text(cell)}' in row {number} is not a number")
    found = [at for each in headings if (at := table.find(each)) is not None]
    order = found if len(found) == width else range(len(table.columns))
    return [[cell_text(row[at]) for at in order] for row in table.rows]


class _Cells(QAbstractTableModel):
    """The rows, and an empty one below them to type into."""

    edited = Signal()

    def __init__(self, parent: Editor) -> None:
        super().__init__(parent)
        self.headings: Sequence[str] = ()
        self.rows: Rows = []
        self.accepts: Callable[[int, int, str], bool] = lambda row, column, text: True

    def load(self, headings: Sequence[str], rows: Rows) -> None:
        self.beginResetModel()
        self.headings = headings
        self.rows = [row + [""] * (len(headings) - len(row)) for row in rows]
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows) + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headings)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return self.headings[section]
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return None
        return self.rows[index.row()][index.column()] if index.row() < len(self.rows) else ""

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        text = str(value).strip()
        if text == self.data(index) or not self.accepts(index.row(), index.column(), text):
            return False
        if index.row() == len(self.rows):
            self.beginInsertRows(ROOT, index.row() + 1, index.row() + 1)
            self.rows.append([""] * len(self.headings))
            self.endInsertRows()
        self.rows[index.row()][index.column()] = text
        self.dataChanged.emit(index, index)
        self.edited.emit()
        return True


class GridEditor(Editor):
    """Subclasses say how a value is laid out in rows, and read back from them."""

    most_rows_shown = 8

    def __init__(self) -> None:
        super().__init__()
        self.cells = _Cells(self)
        self.cells.edited.connect(self._collect)
        self.table = _Table(self)
        self._count = plain_label("", "caption")
        self._mistake = paragraph("", "error")
        self._mistake.hide()
        self.paste_button = push_button("Paste from a spreadsheet", self.paste, "table", "link")
        footer = across(self.paste_button)
        footer.addStretch()
        footer.addWidget(self._count)
        self.column = down(self.table, footer, self._mistake)
        self.setLayout(self.column)

    def lay_out(self, value: Any) -> tuple[Sequence[str], Rows]:
        raise NotImplementedError

    def read(self, rows: Rows) -> Any:
        raise NotImplementedError

    def display(self, value: Any) -> None:
        self.cells.load(*self.lay_out(value))
        self._rows_changed()

    def paste(self, top: int | None = None, left: int = 0) -> None:
        """Put the clipboard at a cell or, without one, in place of everything."""
        try:
            pasted = pasted_rows(QApplication.clipboard().text(), self.cells.headings[left:])
        except InputError as error:
            self.say(f"Nothing was pasted: {error}.")
            return
        self.replace_rows(self.overlaid((dict(enumerate(row, left)) for row in pasted), top))

    def overlaid(self, pasted: Iterable[dict[int, str]], top: int | None) -> Rows:
        """The rows with cells, by their column, put in from a row on or in place of them all."""
        rows = [] if top is None else [row[:] for row in self.cells.rows]
        for index, cells in enumerate(pasted, top or 0):
            if index == len(rows):
                rows.append([""] * len(self.cells.headings))
            rows[index] = [cells.get(at, old) for at, old in enumerate(rows[index])]
        return rows

    def say(self, message: str, severity: str = "error") -> None:
        """Under the grid, until the next change."""
        set_role(self._mistake, severity).setText(message)
        self._mistake.show()

    def replace_rows(self, rows: Rows) -> None:
        self.cells.load(self.cells.headings, rows)
        self._collect()

    def _collect(self) -> None:
        self._rows_changed()
        self.commit(self.read([row for row in self.cells.rows if any(row)]))

    def _rows_changed(self) -> None:
        count = len(self.cells.rows)
        self._mistake.hide()
        self._count.setText(counted(count, "row"))
        frame = self.table.horizontalHeader().sizeHint().height() + 2
        if self.table.horizontalScrollBarPolicy() == Qt.ScrollBarPolicy.ScrollBarAlwaysOn:
            frame += self.table.horizontalScrollBar().sizeHint().height()
        self.table.setFixedHeight(frame + _ROW_HEIGHT * min(count + 1, self.most_rows_shown))


class _Table(QTableView):
    def __init__(self, editor: GridEditor) -> None:
        super().__init__()
        self.setTabKeyNavigation(False)
        self._editor = editor
        self.setModel(editor.cells)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setEditTriggers(self.editTriggers() | self.EditTrigger.AnyKeyPressed)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        here, rows = self.currentIndex(), self._editor.cells.rows
        chosen = {index.row() for index in self.selectedIndexes()}
        if event.matches(QKeySequence.StandardKey.Paste):
            self._editor.paste(max(here.row(), 0), max(here.column(), 0))
        elif event.matches(QKeySequence.StandardKey.Copy):
            lines = ("\t".join(row) for index, row in enumerate(rows) if index in chosen)
            QApplication.clipboard().setText("\n".join(lines))
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._editor.replace_rows([row for i, row in enumerate(rows) if i not in chosen])
            self.setCurrentIndex(self.model().index(min(chosen, default=0), here.column()))
        elif event.key() in ENTER_KEYS:
            # Qt has already queued the closing of an open editor, which must live until then.
            if self.state() != self.State.EditingState:
                self._move_down()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:  # closed by Enter
            self._move_down()

    def _move_down(self) -> None:
        here, last = self.currentIndex(), len(self._editor.cells.rows)
        self.setCurrentIndex(here.siblingAtRow(min(here.row() + 1, last)))
