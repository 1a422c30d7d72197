"""A Book step's diaries as a calendar, with its waiting list beneath."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from headrace.calendars.timebase import DAY
from headrace.observation.diary import DayPart, DiaryPage
from headrace.wording import duration_text
from headrace_gui.tabs.canvas.pens import FROM_LEFT, font
from headrace_gui.theme import TIGHT, theme
from headrace_gui.widgets import plain_label, plain_tooltip
from headrace_gui.widgets.layouts import down
from headrace_gui.widgets.text import paragraph

NAME_WIDTH, LINE, ROW, GAP = 84, 16, 36, 6
DATE_WIDTH = 48
_STATES = {
    "booked": ("Booked", "accent"),
    "elsewhere": ("By another step", "good"),
    "free": ("Free", "border"),
    "closed": ("Not open yet", "faint"),
}


def _brush(state: str) -> QBrush:
    style = Qt.BrushStyle.Dense6Pattern if state == "closed" else Qt.BrushStyle.SolidPattern
    return QBrush(theme().colour(_STATES[state][1]), style)


class DiaryChart(QWidget):
    """A row for each unit and a column for each day, in which its hours run downwards."""

    def __init__(self) -> None:
        super().__init__()
        self.page: DiaryPage | None = None

    def show_page(self, page: DiaryPage) -> None:
        self.page = page
        self.setFixedHeight(2 * LINE + (ROW + GAP) * len(page.rows))
        self.setAccessibleName(f"Diaries of {', '.join(page.rows)}")
        self.update()

    def cell(self, page: DiaryPage, row: int, day: int) -> QRectF:
        width = (self.width() - NAME_WIDTH) / len(page.days)
        return QRectF(NAME_WIDTH + day * width, LINE + row * (ROW + GAP), width - 1, ROW)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.page:
            with QPainter(self) as painter:
                painter.setFont(font(11))
                painter.setPen(theme().colour("muted"))
                self._paint_dates(painter, self.page)
                self._paint_rows(painter, self.page)

    def _paint_dates(self, painter: QPainter, page: DiaryPage) -> None:
        free_from = 0.0
        for index, day in enumerate(page.days):
            left = self.cell(page, 0, index).left()
            if (index == 0 or day.weekday() == 0) and free_from <= left < self.width() - DATE_WIDTH:
                words = f"{day.day} {day:%b}" if index else "Today"
                painter.drawText(QRectF(left, 0, 0, LINE), FROM_LEFT, words)
                free_from = left + DATE_WIDTH

    def _paint_rows(self, painter: QPainter, page: DiaryPage) -> None:
        states = {"booked", "free"}
        brushes = {state: _brush(state) for state in _STATES}
        metrics = painter.fontMetrics()
        for row, (name, days) in enumerate(page.rows.items()):
            stretches = [each for day in days for each in day]
            states.update(each.state for each in stretches)
            first = min((each.start for each in stretches), default=0)
            scale = ROW / (max((each.end for each in stretches), default=DAY) - first)
            today = self.cell(page, row, 0)
            title = metrics.elidedText(name, Qt.TextElideMode.ElideRight, NAME_WIDTH - GAP)
            painter.drawText(QRectF(0, today.top(), 0, ROW), FROM_LEFT, title)
            for index, day in enumerate(days):
                cell = self.cell(page, row, index)
                for start, end, state in day:
                    top, height = cell.top() + (start - first) * scale, (end - start) * scale
                    box = QRectF(cell.left(), top, cell.width(), max(height, 1))
                    painter.fillRect(box, brushes[state])
            if days[0] and 0 <= (now := (page.now - first) * scale) <= ROW:
                line = QRectF(today.left() - 3, today.top() + now, today.width() + 3, 1)
                painter.fillRect(line, theme().colour("text"))
        self._paint_key(painter, states)

    def _paint_key(self, painter: QPainter, states: set[str]) -> None:
        left, top = 0.0, self.height() - LINE
        for state in filter(states.__contains__, _STATES):
            title = _STATES[state][0]
            painter.fillRect(QRectF(left, top + 3, 10, 10), _brush(state))
            painter.drawText(QRectF(left + 14, top, 0, LINE), FROM_LEFT, title)
            left += 26 + painter.fontMetrics().horizontalAdvance(title)

    def tip_at(self, point: QPointF) -> str:
        page = self.page
        for row, (name, days) in enumerate(page.rows.items() if page else ()):
            for index, day in enumerate(days):
                if page and self.cell(page, row, index).contains(point):
                    date = page.days[index]
                    return f"{name}, {date:%a} {date.day} {date:%b}: {_in_words(day)}"
        return ""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            tip = self.tip_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tip and plain_tooltip(tip))
            return True
        return super().event(event)


def _in_words(day: list[DayPart]) -> str:
    def total(*states: str) -> float:
        return sum(each.end - each.start for each in day if each.state in states) / 1e6

    booked, open_ = total("booked", "elsewhere"), total("free")
    if not (booked or open_):
        return "not open yet" if day else "no session"
    sessions = duration_text(total("free", "closed"))
    return f"{duration_text(booked) if booked else 'none'} of {sessions} booked"


class DiaryView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chart = DiaryChart()
        self.more = plain_label("", "muted")
        self.heading = plain_label("", "heading")
        self.listed = paragraph()
        self.setLayout(down(self.chart, self.more, self.heading, self.listed, spacing=TIGHT))

    def show_page(self, page: DiaryPage) -> None:
        self.chart.show_page(page)
        self.more.setText(f"{page.units_left_out:,} more are not shown.")
        self.more.setVisible(page.units_left_out > 0)
        self.heading.setText(f"{page.booked:,} booked, {page.listed:,} on the waiting list")
        rest = page.listed - len(page.first_listed)
        self.listed.setText("\n".join([*page.first_listed, *[f"and {rest:,} more"] * (rest > 0)]))
        self.listed.setVisible(page.listed > 0)
