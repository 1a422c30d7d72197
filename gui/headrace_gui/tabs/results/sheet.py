"""A column of cards that shows a report: warnings, headline figures, tables and charts."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QWidget

from headrace.diagram.captions import element_in_words
from headrace.errors import HeadraceError
from headrace.model.document import Tree
from headrace.reports.chart import Chart
from headrace.reports.content import Figure, Label, Table
from headrace.results import RunWarning
from headrace_gui.charts import ChartView
from headrace_gui.forms.navigation import discard
from headrace_gui.session.job import Job
from headrace_gui.tabs.results.pinning import offer_pin, pin_by_menu
from headrace_gui.tabs.results.tables import ROW_HEIGHT, ReportTable, explanation
from headrace_gui.theme import MARGIN, SPACING, TIGHT, set_role
from headrace_gui.widgets import plain_label, plain_tooltip, push_button, tool_button
from headrace_gui.widgets.buttons import Handler
from headrace_gui.widgets.empty_state import IconLabel
from headrace_gui.widgets.layouts import across, down
from headrace_gui.widgets.text import paragraph

if TYPE_CHECKING:
    from headrace.calendars import Timebase

Part = QWidget | QLayout
T = TypeVar("T")

PATIENCE_SECONDS = 0.04  # what is worked out sooner is shown with no word of waiting
_WARNINGS_SHOWN, _STATEMENTS_SHOWN = 3, 8
_XY_HEIGHT, _CHART_FRAME, _AXIS_LABEL = 220, 62, 16
_HEADLINES_IN_A_ROW = 5
_TOP = Qt.AlignmentFlag.AlignTop


def card(*parts: Part, spacing: int = TIGHT) -> QFrame:
    frame, column = set_role(QFrame(), "card"), down(*parts, spacing=spacing)
    column.setContentsMargins(MARGIN, SPACING, MARGIN, SPACING)
    frame.setLayout(column)
    return frame


def table_card(table: Table) -> QFrame:
    view = ReportTable(table)
    pin_by_menu(view, view.figure_at)
    copy = tool_button("content-copy", "Copy for a spreadsheet", lambda: view.copy(whole=True))
    heading = across(paragraph(table.title, "heading"), copy)
    heading.setStretch(0, 1)
    return card(heading, view, *([paragraph(table.note, "caption")] if table.note else []))


def chart_card(chart: Chart, timebase: "Timebase | None" = None) -> QFrame:
    view = ChartView()
    view.draw(chart, timebase)
    view.menu_about_to_show.connect(lambda menu: offer_pin(menu, view, chart.tile))
    rows = len(chart.series if chart.style == "heat" else chart.categories)
    frame_height = _CHART_FRAME + _AXIS_LABEL * (chart.kind == "share" and chart.style != "heat")
    view.setFixedHeight(_XY_HEIGHT if chart.style == "xy" else frame_height + rows * ROW_HEIGHT)
    caption = paragraph(chart.note, "caption")
    caption.setContentsMargins(SPACING, 0, 0, 0)
    frame, column = set_role(QFrame(), "card"), down(view, *([caption] if chart.note else []))
    column.setContentsMargins(TIGHT, TIGHT, TIGHT, SPACING)
    column.insertStretch(1)
    frame.setLayout(column)
    return frame


def _selectable(text: str) -> QLabel:
    label = paragraph(text)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return label


class Banner(QFrame):
    """A sentence that must be noticed, with what can be done about it."""

    def __init__(self, text: str, icon_name: str = "alert-outline", role: str = "banner") -> None:
        super().__init__()
        set_role(self, role)
        self.label = _selectable(text)
        mark = IconLabel(icon_name, 16, "warning" if role == "banner" else "accent")
        self.lines = down(self.label)
        self._row = across(mark, self.lines, spacing=SPACING)
        self._row.setContentsMargins(MARGIN - 2, 6, MARGIN - 2, 6)
        self._row.setStretch(1, 1)
        self.setLayout(self._row)

    def offer(self, text: str, on_click: Handler) -> "Banner":
        self._row.addWidget(push_button(text, on_click, role="link"))
        return self

    def with_lines(self, texts: Sequence[str], shown: int) -> "Banner":
        """Further sentences: the first few at once, and the rest on request."""
        for text in texts[:shown]:
            self.lines.addWidget(_selectable(text))
        if rest := texts[shown:]:

            def show_rest() -> None:
                self.lines.addWidget(_selectable("\n".join(rest)))
                button.hide()

            button = push_button(f"Show all {len(texts) + 1}", show_rest, role="link")
            self._row.addWidget(button)
        return self


class Sheet(QWidget):
    def __init__(self, margin: int = 0) -> None:
        super().__init__()
        self._parts: list[QWidget] = []
        self._column = down(spacing=SPACING)
        self._column.setContentsMargins(margin, margin, margin, margin)
        self._column.addStretch(1)  # or the cards would share the spare height
        self.setLayout(self._column)

    def clear(self) -> None:
        while self._parts:
            for job in self._parts[-1].findChildren(Job):
                job.cancel()
            discard(self._parts.pop())

    def add(self, *parts: QWidget) -> None:
        for part in parts:
            self._column.insertWidget(len(self._parts), part)
            self._parts.append(part)
            part.show()

    def add_when_ready(self, work: Callable[[], T], show: Callable[["Sheet", T], object]) -> None:
        """For what may take long to work out. `work` is done on a thread, and touches no widget."""
        self.add(part := Sheet())

        def done(found: T) -> None:
            part.clear()
            show(part, found)

        def failed(error: HeadraceError) -> None:
            part.clear()
            part.add(Banner(str(error)))

        job = Job(part)
        job.start("", lambda _: work(), done, failed)
        job.wait(PATIENCE_SECONDS)
        if job.running:
            part.add(paragraph("Working it out…", "muted"))

    def add_row(self, *columns: Part) -> None:
        """Side by side, in equal widths."""
        holder, row = QWidget(), across(*columns, spacing=SPACING)
        for at in range(len(columns)):
            row.setStretch(at, 1)
        holder.setLayout(row)
        self.add(holder)

    def add_warnings(self, warnings: Sequence[RunWarning], tree: Tree) -> None:
        if texts := [_placed(warning, tree) for warning in warnings]:
            self.add(Banner(texts[0]).with_lines(texts[1:], _WARNINGS_SHOWN - 1))

    def add_statements(self, statements: Sequence[str]) -> None:
        if statements:
            banner = Banner(statements[0], "lightbulb-on-outline", "notice")
            self.add(banner.with_lines(statements[1:], _STATEMENTS_SHOWN - 1))

    def add_headline(self, figures: Sequence[tuple[Label, Figure, str]]) -> None:
        """In rows of equal length, as far as they can be."""
        rows = math.ceil(len(figures) / _HEADLINES_IN_A_ROW)
        for row in range(rows):
            own = figures[row * len(figures) // rows : (row + 1) * len(figures) // rows]
            self.add_row(*(_headline(*each) for each in own))

    def add_tables(self, tables: Iterable[Table]) -> None:
        """Lists of measures stand in two columns, as level as they can be."""
        lists: list[Table] = []
        for table in (each for each in tables if each.rows):
            if len(table.columns) == 2:
                lists.append(table)
            else:
                self._add_lists(lists)
                self.add(table_card(table))
        self._add_lists(lists)

    def _add_lists(self, lists: list[Table]) -> None:
        columns, heights = [down(spacing=SPACING) for _ in lists[:2]], [0, 0]
        for table in lists:
            shorter = heights.index(min(heights))
            columns[shorter].addWidget(table_card(table))
            heights[shorter] += len(table.rows) + 3
        for column in columns:
            column.addStretch(1)
        if lists:
            self.add_row(*columns)
        lists.clear()

    def add_charts(self, wanted: Iterable[Chart], timebase: "Timebase") -> None:
        """Plain bar charts stand in pairs."""
        waiting: list[QWidget] = []
        for data in wanted:
            drawn = chart_card(data, timebase)
            narrow = data.style == "bars" and len(data.series) == 1 and not data.wide
            if waiting:
                self.add_row(waiting.pop(), *[drawn] * narrow)
            elif narrow:
                waiting.append(drawn)
            if not narrow:
                self.add(drawn)
        self.add(*waiting)


def _placed(warning: RunWarning, tree: Tree) -> str:
    place = element_in_words(tree, warning.where)
    return f"{place}: {warning.text}" if place else warning.text


def _headline(label: Label, figure: Figure, unit: str) -> QFrame:
    mean, spread = figure.parts
    shown = f"{mean} {unit}".strip() if figure.estimate.count else mean
    after = plain_label(spread, "muted")
    after.setMinimumWidth(1)
    title = paragraph(label.text, "muted")
    title.setAlignment(_TOP)
    column = down(title, plain_label(shown, "display"), after, spacing=0)
    column.setStretch(0, 1)
    frame = card(column)
    frame.setToolTip(plain_tooltip(explanation(figure)))
    pin_by_menu(frame, lambda _: (figure, ""))
    frame.setAccessibleName(f"{label.text}: {shown} {spread}".strip())
    return frame
