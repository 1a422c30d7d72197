"""Drawing the chart's scale, names and rows; and what its tooltips say."""

from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter

from headrace.calendars import Timebase
from headrace.observation.gantt import Bar, Gantt, Row
from headrace.observation.wording import date_text, full_day_text, title_of
from headrace.wording import duration_text
from headrace_gui.charts.dates import date_ticks
from headrace_gui.tabs.gantt.axis import Axis
from headrace_gui.tabs.gantt.looks import LOOKS, look_of
from headrace_gui.tabs.gantt.tiles import WIDTH, Tiles
from headrace_gui.theme import SPACING, TIGHT, theme

HEADER = 24  # the height of the time scale
INSET = 2  # between a bar and its row's edges
_FROM_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class Line(NamedTuple):
    """A row as it is listed."""

    row: Row
    title: str
    is_first: bool  # of its resource


def paint_scale(painter: QPainter, timebase: Timebase, axis: Axis, left: int) -> None:
    """The date at the left edge, and round times along the top."""
    unit, colour = timebase.unit_ticks, theme().colour
    painter.fillRect(0, 0, left + axis.width, HEADER, colour("panel"))
    painter.fillRect(0, HEADER - 1, left + axis.width, 1, colour("outline"))
    painter.setPen(colour("text"))
    day = full_day_text(timebase.date(axis.start))
    painter.drawText(QRect(SPACING, 0, left - SPACING, HEADER), _FROM_LEFT, day)
    painter.setPen(colour("muted"))
    ticks = date_ticks(timebase, axis.start / unit, axis.end / unit, axis.width * 0.7)
    for time, label in ticks.items():
        x = left + round(axis.x_of(time * unit))
        painter.fillRect(x, HEADER // 3, 1, HEADER - HEADER // 3, colour("outline"))
        painter.drawText(x + TIGHT, HEADER - 7, label)


def paint_title(painter: QPainter, line: Line, box: QRect, width: int) -> None:
    """A row's name in `box`, and the rule above it across the chart's `width`."""
    rule = theme().colour("outline" if line.is_first else "stripe")
    painter.fillRect(0, box.top() - 1, width, 1, rule)
    painter.setPen(theme().colour("text"))
    room = box.adjusted(SPACING, 0, -TIGHT, 0)
    text = painter.fontMetrics().elidedText(line.title, Qt.TextElideMode.ElideMiddle, room.width())
    painter.drawText(room, _FROM_LEFT, text)


def paint_bars(painter: QPainter, tiles: Tiles, row: Row, axis: Axis, left: int, top: int) -> None:
    last = min(axis.offset + axis.width, tiles.gantt.end // axis.scale)
    for number in range(axis.offset // WIDTH, last // WIDTH + 1):
        painter.drawImage(left + number * WIDTH - axis.offset, top, tiles.get(row, number))


def tooltip(gantt: Gantt, title: str, bar: Bar) -> str:
    kind, timebase = bar.kind, gantt.model.timebase
    doing = LOOKS[look_of(kind)].title if kind.category is None else "Work"
    if kind.state == "down" and kind.detail:
        doing += f" for {kind.detail}"
    if kind.step:
        doing += f" at {title_of(gantt.model.spec.steps, kind.step)}"
    lines = [title, doing]
    if bar.id:
        lines.append(f"Transaction #{bar.id}")
        if kind.size > 1:
            lines[-1] += f" and {kind.size - 1:,} more"
    if gantt.attribute and kind.category is not None and kind.step not in gantt.by_step:
        lines.append(f"{gantt.attribute}: {kind.category}")
    length = duration_text((bar.end - bar.start) / 1e6)
    lines.append(f"From {date_text(timebase.date(bar.start))}")
    lines.append(f"For {length}" if bar.end < gantt.end else f"For {length} so far")
    return "\n".join(lines)
