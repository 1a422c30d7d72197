"""The editor of a timetable's counts, or of a resource's staffing grid."""

from functools import partial

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QDialog, QMenu, QToolButton, QWidget

from headrace import editing
from headrace.calendars.timebase import DAY, HOUR, MINUTE, WEEK
from headrace.diagram.captions import title_of
from headrace.errors import FieldPath, InputError
from headrace.model.document import Tree
from headrace.observation.wording import value_text
from headrace.wording import counted, duration_text
from headrace_gui.forms.counts.bars import Bars
from headrace_gui.forms.counts.grid import SHAPES, Grid
from headrace_gui.forms.counts.table import ROW_HEIGHT, CountsTable
from headrace_gui.session import Session
from headrace_gui.theme import MARGIN, set_role
from headrace_gui.widgets import plain_tooltip, push_button, tool_button
from headrace_gui.widgets.dropdown import Dropdown
from headrace_gui.widgets.layouts import across, down
from headrace_gui.widgets.text import paragraph

_ROWS_IN_PANEL = 5
_INTERVALS = {HOUR: "hours", 30 * MINUTE: "half-hours", 15 * MINUTE: "quarter-hours"}
_PASTING = (
    "Replaces the table with cells copied from a spreadsheet: a row or column of numbers, times"
    " beside numbers, or times by weekdays. In the table, Ctrl+V pastes from the selected cell."
)


class CountsEditor(QWidget):
    def __init__(
        self, session: Session, element_path: tuple[str, ...], large: bool = False
    ) -> None:
        super().__init__()
        self._session, self._path = session, element_path
        self._large = large
        self._day: int | None = None
        self._pasted: tuple[Tree, str, int | None] | None = None  # the tree before, and what, where
        self._workload_key: object = None
        self.grid: Grid | None = None
        self.bars, self.table = Bars(), CountsTable()
        self.summary, self.notice = paragraph(), paragraph("", "caption")
        self.days, self.columns = Dropdown("days shown"), Dropdown("pasted column")
        self._lay_out()
        self.bars.edited.connect(self._set_entries)
        self.bars.current_changed.connect(self._go_to)
        self.table.edited.connect(self._set_entries)
        self.table.paste_asked.connect(self.paste)
        self.table.selectionModel().currentChanged.connect(self._follow_cell)
        self.days.picked.connect(self._show_day)
        self.columns.picked.connect(self._paste_column)
        session.selection.revealed.connect(self._reveal)
        session.document.renamed.connect(self._follow_rename)
        session.document.logic_changed.connect(self._refresh)
        session.document.checked.connect(self._mark_faults)

    def _lay_out(self) -> None:
        self.paste_button = push_button("Paste", self.paste, "content-paste", "link")
        self.paste_button.setAutoDefault(False)  # or Enter in the larger window would paste
        self.paste_button.setToolTip(plain_tooltip(_PASTING))
        self.shape_button = tool_button("table-edit", "Change the number of entries")
        self.shape_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.shape_button.setMenu(menu := QMenu(self))
        for anchor, interval in SHAPES.values():
            title = f"A {anchor} in {_INTERVALS[interval]}"
            menu.addAction(title, partial(self._reshape, anchor, interval))
        menu.addSeparator()
        menu.addAction("Add an entry", partial(self._resize, 1))
        menu.addAction("Remove the last entry", partial(self._resize, -1))
        self.large_button = tool_button("arrow-expand", "Edit in a larger window", self.open_larger)
        self.days.setFixedWidth(116)
        tools = across(self.paste_button, self.days, self.shape_button, self.large_button)
        tools.insertStretch(1)
        column = down(self.bars, self.table, tools, self.columns, self.notice, self.summary)
        self.setLayout(column)
        if self._large:
            column.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
            column.setStretch(0, 1)
            column.setStretch(1, 1)
            self.large_button.hide()
        self._tell("")

    def open_larger(self) -> None:
        dialog = QDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        document = self._session.document
        what = "Staffing" if self._path[0] == "resources" else "Timetable"
        dialog.setWindowTitle(f"{what} of {title_of(document.tree, *self._path)}")
        dialog.setLayout(down(CountsEditor(self._session, self._path, large=True)))
        keys = QKeySequence.StandardKey
        dialog.addAction("Undo", QKeySequence(keys.Undo), document.undo_stack.undo)
        dialog.addAction("Redo", QKeySequence(keys.Redo), document.undo_stack.redo)
        dialog.resize(1040, 620)
        dialog.show()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self._mark_faults()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        else:
            super().keyPressEvent(event)

    def paste(self, at: int | None = None) -> None:
        """Takes the clipboard's numbers from the entry `at` on, or in place of them all."""
        self._paste(self._session.document.tree, QGuiApplication.clipboard().text(), at)

    def _paste_column(self, column: str) -> None:
        if self._pasted:
            self._paste(*self._pasted, column)

    def _paste(self, tree: Tree, text: str, at: int | None, column: str | None = None) -> None:
        from headrace.importers.counts import parse_profile  # numpy would slow the launch

        grid = Grid(self._session.document.document.with_tree(tree), self._path)
        try:
            if grid.texts and (block := self.table.block_from(at, text)):
                self._edit(grid.with_numbers(block), "Paste")
                return
            profile = parse_profile(text, levels=grid.is_staffing, column=column)
            if not column and (column := _named_like(grid, profile.columns)):
                profile = parse_profile(text, levels=grid.is_staffing, column=column)
            self._edit(grid.pasted(profile, at), "Paste")
        except InputError as error:
            self._tell(f"Nothing was pasted: {error}.", "error")
            return
        now = self.grid or grid
        each = f", each for {duration_text(now.interval / 1e6)}" if now.interval else ""
        self._tell(
            " ".join([f"Pasted {counted(len(profile.counts), 'value')}{each}.", *profile.notes])
        )
        self._pasted = (tree, text, at)
        self.columns.set_items((name, name) for name in profile.columns)
        self.columns.set_value(column or next(iter(profile.columns), None))
        self.columns.setVisible(bool(profile.columns))

    def _tell(self, text: str, role: str = "caption") -> None:
        self.notice.setText(text)
        set_role(self.notice, role).setVisible(bool(text))
        self.columns.hide()
        self._pasted = None

    def _edit(self, tree: Tree, verb: str) -> None:
        noun = "staffing" if self._path[0] == "resources" else "counts"
        self._session.document.edit(tree, f"{verb} {noun}")

    def _set_entries(self, entries: dict[int, str]) -> None:
        if self.grid and self.isEnabled():
            self._edit(self.grid.with_entries(entries), "Change")

    def _reshape(self, anchor: str, interval: int) -> None:
        if grid := self.grid:
            self._edit(grid.reshaped(anchor, interval), "Reshape")
            if grid.span > (DAY if anchor == "day" else WEEK):
                self._tell(f"Only the first {anchor} was kept. Undo brings back the rest.")

    def _resize(self, more: int) -> None:
        if self.grid:
            self._edit(self.grid.resized(max(1, len(self.grid.texts) + more)), "Resize")

    def _follow_rename(self, section: str, old: str, new: str) -> None:
        if (section, old) == self._path:
            self._path = (section, new)

    def _reveal(self, path: FieldPath) -> None:
        entry = path[3] if path[:3] == (*self._path, "counts") and path[3:] else None
        if self.grid and isinstance(entry, int) and entry < len(self.grid.texts):
            self._go_to(entry)
            self.table.setFocus()

    def _go_to(self, entry: int) -> None:
        self.table.setCurrentIndex(self.table.cells.cell(entry))

    def _follow_cell(self, cell: QModelIndex) -> None:
        if self.grid and cell.isValid():
            self.bars.current = self.table.cells.entry(cell)
            if self._day is not None:
                self._show_day(self.bars.current // self.grid.per_day)

    def _show_day(self, day: int | None) -> None:
        if grid := self.grid:
            self._day = day = (
                day if day is not None and day < grid.days and grid.per_day > 1 else None
            )
            whole = range(len(grid.texts))
            self.bars.show_grid(
                grid, whole if day is None else whole[day * grid.per_day :][: grid.per_day]
            )
            self.days.set_value(day)

    def _refresh(self) -> None:
        document = self._session.document
        if not self.isVisible() or editing.get(document.tree, self._path) is None:
            return
        if self.grid and self.grid.tree is document.tree:
            return
        self._tell("")
        self.grid = grid = Grid(document.document, self._path)
        self.table.show_grid(grid)
        days = range(grid.days if grid.per_day > 1 else 0)
        with QSignalBlocker(self.days):
            labels = [(day, grid.day_label(day * grid.per_day)) for day in days]
            self.days.set_items([(None, "Every day"), *labels])
        self.days.setVisible(len(days) > 1)
        self._show_day(self._day)
        self.summary.setText(_summary(grid))
        if grid.is_staffing:
            self._show_workload(grid)
        if not self._large:
            rows = min(self.table.cells.rows, _ROWS_IN_PANEL + 0.5) + (self.table.cells.columns > 1)
            self.table.setFixedHeight(round(max(rows, 1) * ROW_HEIGHT) + 4)

    def _mark_faults(self) -> None:
        if self.grid and self.isVisible():
            problems = self._session.document.problems_so_far
            own = [each for each in problems if each.path[:-1] == (*self._path, "counts")]
            self.grid.faults = {each.path[-1]: each for each in own}
            self.table.viewport().update()
            self.bars.update()

    def _show_workload(self, grid: Grid) -> None:
        from headrace_gui.forms.counts.workload import arrival_rates

        others = {
            key: part for key, part in grid.tree.items() if key not in ("resources", "layout")
        }
        key = (others, grid.interval, grid.origin, len(grid.texts))
        if key != self._workload_key:
            self._workload_key = key
            self.bars.curve = arrival_rates(self._session.document.document, grid)


def _named_like(grid: Grid, headings: list[str]) -> str | None:
    """The pasted column that is called what the element is, give or take a plural."""

    def plain(text: str) -> str:
        return "".join(filter(str.isalnum, text.casefold())).removesuffix("s")

    names = {plain(grid.path[1]), plain(title_of(grid.tree, *grid.path))}
    return next((heading for heading in headings if plain(heading) in names), None)


def _summary(grid: Grid) -> str:
    known = [value for value in grid.values if value is not None]
    period = {DAY: "a day", WEEK: "a week", 0: "in all"}.get(grid.span)
    period = period or f"in {duration_text(grid.span / 1e6)}"
    unknown = len(grid.values) - len(known)
    apart = f", apart from {counted(unknown, 'expression')}" if unknown else ""
    if not grid.is_staffing:
        scale = grid.setting("scale") or 0
        scaled = f"; {_figure(sum(known) * scale)} once scaled" if scale not in (0, 1) else ""
        return f"{_figure(sum(known))} arrivals {period}{apart}{scaled}"
    hours, rate = sum(known) * grid.interval / HOUR, grid.setting("cost_per_hour")
    is_paid = editing.get(grid.tree, (*grid.path, "paid_for")) != "busy"
    cost = f", costing {hours * rate:,.2f}".removesuffix(".00") if rate and is_paid else ""
    if editing.get(grid.tree, (*grid.path, "schedule")):
        apart += ", less whatever its schedule leaves out"
    kind = "paid" if is_paid else "staffed"
    return f"{_figure(hours)} {kind} hours {period}{cost}{apart}" if grid.interval else ""


def _figure(value: float) -> str:
    return value_text(round(float(value), 2))
