"""The Data tab: chooses a file, the clipboard or one of the model's tables, and reads it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QApplication, QInputDialog, QProgressBar, QStackedWidget, QWidget

from headrace import editing
from headrace.checks.loading import table_file
from headrace.diagram.captions import title_of
from headrace.errors import HeadraceError, InputError
from headrace.model.edits import elements
from headrace.tables import Options, Progress, Reading, WrongEncoding, inspect_file, inspect_pasted
from headrace.tables.reading import inspect_cells
from headrace_gui.forms.creating import NewElementDialog
from headrace_gui.session import Session
from headrace_gui.session.job import Job
from headrace_gui.session.naming import retitle
from headrace_gui.tabs.data.encoding import EncodingQuestion
from headrace_gui.tabs.data.page import Data, sentence
from headrace_gui.tabs.data.table_editing import written_cells
from headrace_gui.theme import MARGIN, SPACING, set_role
from headrace_gui.widgets import EmptyState, files, plain_label, push_button, tool_button
from headrace_gui.widgets.dropdown import Dropdown
from headrace_gui.widgets.layouts import across, down

if TYPE_CHECKING:
    from headrace_gui.tabs.data.workbench import Workbench

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".xes", ".gz")
_FILTERS = f"Spreadsheets and logs ({' '.join(f'*{each}' for each in SUFFIXES)});;All files (*)"
_IMPORTED = ""  # among the names of the model's tables


@dataclass(frozen=True)
class _Import:
    """A file or a paste, and how it was last read."""

    title: str
    read: Callable[[Options, Progress], Reading]
    options: Options = field(default_factory=Options)
    reading: Reading | None = None
    file: Path | None = None


class DataTab(QWidget):
    """One imported table at a time, beside those that the model holds."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._import: _Import | None = None
        self._table: str | None = None  # the model's table in view
        self._shown: object = None  # its declaration when it was read
        self._files = session.document.table_files
        self._use_encoding: Callable[[str], None] | None = None  # for the file being asked about
        self.job = Job(self)
        self.job.changed.connect(self._show_progress)
        self.empty = EmptyState("table-large", "")
        self.empty.add_button("Open a file…", self.choose_file, "folder-open-outline")
        self.empty.add_button("Paste", self.paste, "content-paste")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self.setLayout(down(self._make_bar(), self._stack, spacing=0))
        session.document.logic_changed.connect(self._follow_model)
        session.document.renamed.connect(self._follow_rename)
        session.selection.changed.connect(self._follow_selection)
        self._show_nothing()

    def _make_bar(self) -> QWidget:
        self.source = Dropdown("table shown")
        self.source.setPlaceholderText("No table")
        self.source.setMaximumWidth(260)
        self.source.picked.connect(self._choose)
        self.status = plain_label("", "muted")
        self.progress = QProgressBar(maximum=100, textVisible=False)
        self.progress.setFixedWidth(110)
        self.cancel_button = tool_button("close", "Cancel", self.job.cancel)
        self.rename_button = tool_button("pencil-outline", "Rename the table", self._rename_table)
        self.rename_button.hide()
        row = across(
            self.source,
            self.rename_button,
            push_button("Open a file…", self.choose_file, "folder-open-outline"),
            push_button("Paste", self.paste, "content-paste"),
            push_button("New table", self.new_table, "table-plus"),
            spacing=SPACING,
        )
        row.setStretch(0, 100)
        row.addStretch(1)
        for widget in (self.status, self.progress, self.cancel_button):
            row.addWidget(widget)
        row.setContentsMargins(MARGIN, SPACING, MARGIN, SPACING)
        bar = set_role(QWidget(), "bar")
        bar.setLayout(row)
        self._show_progress()
        return bar

    @cached_property
    def workbench(self) -> "Workbench":
        """Built with the first table: it needs libraries that would slow the launch."""
        from headrace_gui.tabs.data.workbench import Workbench

        workbench = Workbench(self._session, self.job)
        workbench.preview.overridden.connect(self._override)
        workbench.preview.link_wanted.connect(self._link)
        workbench.preview.kept.connect(self._choose)
        workbench.preview.rows.paste_wanted.connect(self._paste_into_rows)
        self._stack.addWidget(workbench)
        return workbench

    @cached_property
    def encoding_question(self) -> EncodingQuestion:
        question = EncodingQuestion()
        question.answered.connect(self._encoding_answered)
        self._stack.addWidget(question)
        return question

    def _ask_encoding(self, file: str, error: WrongEncoding, use: Callable[[str], None]) -> None:
        self._use_encoding = use
        self.encoding_question.ask(file, error.sample)
        self._stack.setCurrentWidget(self.encoding_question)

    def _encoding_answered(self, encoding: str) -> None:
        if self._use_encoding:
            self._use_encoding(encoding)

    def choose_file(self) -> None:
        if path := files.ask_open(self, "Open a spreadsheet or an event log", _FILTERS):
            self.open(path)

    def open(self, path: Path) -> None:
        """Reads a CSV file or a workbook, and previews it."""
        self._read(_Import(path.name, partial(inspect_file, path), file=path))

    def paste(self) -> None:
        """Reads the cells on the clipboard, and previews them."""
        self._read(
            _Import("Pasted cells", partial(inspect_pasted, QApplication.clipboard().text()))
        )

    def _paste_into_rows(self) -> None:
        preview = self.workbench.preview
        (preview.editor.paste if preview.rows.editable else self.paste)()

    def new_table(self) -> None:
        NewElementDialog(self, self._session, "tables", self._show_rows).open()

    def _show_rows(self, name: str) -> None:
        self._choose(name)
        self.workbench.setCurrentIndex(0)
        self.workbench.preview.rows.setFocus()

    def _rename_table(self) -> None:
        document, name = self._session.document, str(self._table)
        title = title_of(document.tree, "tables", name)
        typed, agreed = QInputDialog.getText(self, "Rename the table", "Name", text=title)
        if agreed:
            retitle(document, "tables", name, typed)

    def _link(self) -> None:
        from headrace_gui.tabs.data.linking import link_file

        if self._import and self._import.file and self._import.reading:
            file, reading = self._import.file, self._import.reading
            link_file(self, self._session, self.job, file, reading, self._choose)

    def _override(self, options: Options) -> None:
        if self._import:
            self._read(replace(self._import, options=options))

    def _read(self, wanted: _Import) -> None:
        def done(reading: Reading) -> None:
            self._import = replace(wanted, reading=reading)
            self.show_table(None)
            self.workbench.setCurrentIndex(0)

        def read_in(encoding: str) -> None:
            self._read(replace(wanted, options=replace(wanted.options, encoding=encoding)))

        def failed(error: HeadraceError) -> None:
            if isinstance(error, WrongEncoding):
                self.source.set_value(None)
                self._ask_encoding(wanted.title, error, read_in)
            else:
                self.show_table(self._table)
            if not isinstance(error, WrongEncoding) or wanted.options.encoding:
                files.show_error(self, f"{wanted.title} could not be read.", error)

        self.job.start("Reading", partial(wanted.read, wanted.options), done, failed)

    def _choose(self, name: str) -> None:
        self.show_table(name or None)
        if name:
            self._session.selection.select(("tables", name))

    def show_table(self, name: str | None) -> None:
        """Shows one of the model's tables or, with None, the imported one."""
        tree = self._session.document.tree
        self._table, self._shown = name, editing.get(tree, ("tables", name)) if name else None
        self._files = self._session.document.table_files
        if name and (file := editing.get(tree, ("tables", name, "file"))):
            self._read_file(name, str(file))
        elif name:
            self._present(Data(name, inspect_cells(*written_cells(tree, name)), name))
        elif self._import and self._import.reading:
            data = Data(Path(self._import.title).stem, self._import.reading, file=self._import.file)
            self._present(data, self._import.options)
        else:
            self._show_nothing()
        self._list_sources()

    def _read_file(self, name: str, file: str) -> None:
        document = self._session.document
        how = {k: editing.get(document.tree, ("tables", name, k)) for k in ("sheet", "encoding")}

        def store(encoding: str) -> None:
            tree = editing.set_value(document.tree, ("tables", name, "encoding"), encoding)
            document.edit(tree, f"Set the encoding of {name}")

        def failed(error: HeadraceError) -> None:
            if isinstance(error, WrongEncoding):
                self._ask_encoding(file, error, store)
                return
            self.empty.set_text(f"The table {name} cannot be read", sentence(error))
            self._stack.setCurrentWidget(self.empty)

        try:
            path = table_file(file, document.document.folder)
        except InputError as error:
            failed(error)
            return
        read = partial(inspect_file, path, Options(**how))
        self.job.start(
            "Reading", read, lambda found: self._present(Data(name, found, name)), failed
        )

    def _present(self, data: Data, options: Options | None = None) -> None:
        self.job.cancel()
        self._stack.setCurrentWidget(self.workbench)
        self.workbench.set_data(data, options or Options())

    def _show_nothing(self) -> None:
        self.empty.set_text(
            "Start from the data that you have",
            "Open a CSV file or a workbook, or paste cells. Then link it to the model, fit a "
            "distribution, build an arrival profile, replay the rows, or turn routings or an "
            "event log into a first model.",
        )
        self._stack.setCurrentWidget(self.empty)

    def _list_sources(self) -> None:
        tree = self._session.document.tree
        own = [
            (n, f"{title_of(tree, 'tables', n)} (in the model)") for n in elements(tree, "tables")
        ]
        imported = [(_IMPORTED, self._import.title)] if self._import else []
        self.source.set_items([*imported, *own])
        self.rename_button.setVisible(bool(self._table))
        self.source.set_value(self._table or (_IMPORTED if self._import else None))
        self.source.setEnabled(self.source.count() > 0)

    def _follow_model(self) -> None:
        if not self.isVisible():
            return
        tables = elements(self._session.document.tree, "tables")
        files_now = self._session.document.table_files
        if self._table not in tables and (self._table or not self._import):
            if self._table or tables:
                self.show_table(None if self._import else next(iter(tables), None))
        elif self._table and (tables[self._table] is not self._shown or self._files != files_now):
            self.show_table(self._table)
        self._list_sources()

    def _follow_rename(self, section: str, old: str, new: str) -> None:
        if (section, old) == ("tables", self._table):
            self._table, self._shown = new, None

    def _follow_selection(self) -> None:
        current = self._session.selection.current
        if current and current[0] == "tables" and current[1] != self._table:
            self._table, self._shown = current[1], None
            self._follow_model()
            if "workbench" in vars(self):
                self.workbench.setCurrentIndex(0)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_model()
        if self._stack.currentWidget() is self.empty:
            self.setFocus()  # for a paste

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        else:
            super().keyPressEvent(event)

    def _show_progress(self) -> None:
        self.status.setText(f"{self.job.title}…")
        self.progress.setMaximum(100 if self.job.share else 0)
        self.progress.setValue(round(100 * self.job.share))
        for widget in (self.status, self.progress, self.cancel_button):
            widget.setVisible(self.job.running)
