"""A transaction's life as a bar of time classes, over a row for each step that it has visited."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from headrace.observation.wording import TIME_CLASS_TITLES
from headrace.wording import duration_text
from headrace_gui.tabs.canvas.pens import FROM_LEFT, font
from headrace_gui.theme import theme

BAR, LINE = 12, 16
NAME_WIDTH, TIME_WIDTH = 80, 68
FROM_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Row(NamedTuple):
    title: str
    spans: list[tuple[int, int, str]]  # start and end in ticks, and time class


class HistoryChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.totals: dict[str, int] = {}
        self.rows: Sequence[Row] = ()

    def show_life(self, times: Sequence[int], rows: Sequence[Row]) -> None:
        """`times` are the ticks spent in each time class."""
        self.totals = {name: t for name, t in zip(TIME_CLASS_TITLES, times, strict=True) if t > 0}
        self.rows = rows
        self.setFixedHeight(self._rows_top() + LINE * len(rows) if self.totals else 0)
        self.setAccessibleName(", ".join(map(self._caption, self.totals)))
        self.update()

    def _caption(self, name: str) -> str:
        return f"{TIME_CLASS_TITLES[name]} {duration_text(self.totals[name] / 1e6)}"

    def _rows_top(self) -> int:
        return BAR + 4 + LINE * ((len(self.totals) + 1) // 2) + 4 * bool(self.rows)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(font(11))
            self._paint_totals(painter)
            if self.rows:
                self._paint_rows(painter)

    def _paint_totals(self, painter: QPainter) -> None:
        x, whole = 0.0, sum(self.totals.values())
        for index, (name, ticks) in enumerate(self.totals.items()):
            colour, width = theme().time_class(name), self.width() * ticks / whole
            painter.fillRect(QRectF(x, 0, max(width - 1, 1), BAR), colour)
            x += width
            at = QPointF(index % 2 * self.width() / 2, BAR + 4 + index // 2 * LINE)
            painter.fillRect(QRectF(at.x(), at.y() + 4, 8, 8), colour)
            painter.setPen(theme().colour("text"))
            painter.drawText(QRectF(at.x() + 12, at.y(), 0, LINE), FROM_LEFT, self._caption(name))

    def _paint_rows(self, painter: QPainter) -> None:
        start = min(row.spans[0][0] for row in self.rows)
        end = max(row.spans[-1][1] for row in self.rows)
        room = self.width() - NAME_WIDTH - TIME_WIDTH
        scale, metrics = room / (end - start), painter.fontMetrics()
        painter.setPen(theme().colour("muted"))
        for index, (title, spans) in enumerate(self.rows):
            top = self._rows_top() + index * LINE
            line = QRectF(0, top, self.width(), LINE)
            name = metrics.elidedText(title, Qt.TextElideMode.ElideRight, NAME_WIDTH - 4)
            painter.drawText(line, FROM_LEFT, name)
            painter.drawText(line, FROM_RIGHT, duration_text((spans[-1][1] - spans[0][0]) / 1e6))
            painter.fillRect(QRectF(NAME_WIDTH, top + 4, room, 8), theme().colour("hover"))
            for a, b, kind in spans:
                span = QRectF(NAME_WIDTH + (a - start) * scale, top + 4, max((b - a) * scale, 1), 8)
                painter.fillRect(span, theme().time_class(kind))
