"""The widget that draws every chart in the app."""

import math
from collections.abc import Callable
from datetime import datetime
from functools import partial
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QBuffer, QEvent, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QMenu, QToolTip, QVBoxLayout, QWidget

from headrace.calendars import Timebase
from headrace.errors import InputError
from headrace.files import atomic_write
from headrace.reports.chart import Chart, Series
from headrace.reports.content import bar_label, cell_text
from headrace.results import format_value
from headrace_gui.charts.dates import date_ticks
from headrace_gui.charts.heading import Heading, resolve
from headrace_gui.charts.items import colour_item, make_item, move_item, pyqtgraph
from headrace_gui.theme import theme
from headrace_gui.widgets import files, plain_tooltip

if TYPE_CHECKING:
    from headrace_gui.charts.layers import Layer

EXPORT_SCALE = 2
_CATEGORY_WIDTH = 230
_MOST_NAMES = 9  # of periods along the bottom
_MOST_TICKS = 12  # a line through no more points than this has a tick at each


class ChartView(QWidget):
    """A title, a legend and a plot, all of which follow the theme. Every text is plain text."""

    menu_about_to_show = Signal(QMenu)
    line_width = 2

    def __init__(self, title: str = "", parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.chart = Chart("xy", title)
        self.timebase: Timebase | None = None
        self.heading = Heading(self)
        self.hover: Callable[[float, float], str | None] = self._reading  # the tooltip at (x, y)
        self._view: Any = None
        self._drawn: list[tuple[Any, Layer]] = []
        self._look: object = None
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self.heading, 0, Qt.AlignmentFlag.AlignTop)
        self.setMinimumSize(120, 90)
        self.heading.set_title(title)
        theme().changed.connect(self._restyle)

    def draw(self, chart: Chart, timebase: Timebase | None = None) -> None:
        """Dates need the `timebase`. If only the numbers have changed, drawing again is quick."""
        from headrace_gui.charts.layers import layers_of  # numpy would slow the app's start

        self.chart, self.timebase = chart, timebase
        self.heading.set_title(chart.title)
        self.setAccessibleName(chart.title or self.accessibleName())
        layers = layers_of(chart, timebase)
        axes = chart.categories, chart.kind, chart.x_label, chart.y_label, chart.ticks, timebase
        look = [(layer.shape, layer.colour, layer.name) for layer in layers], chart.style, axes
        if (chart.style, chart.kind) == ("xy", "share"):  # a level line would get an axis to 100.4%
            if {value for each in chart.series for value in each.values} - {None} == {1}:
                self.plot.setYRange(0, 100)
            else:
                self.plot.enableAutoRange(axis="y")
        if look == self._look:
            self._drawn = [(item, new) for (item, _), new in zip(self._drawn, layers, strict=True)]
            for item, layer in self._drawn:
                move_item(item, layer)
            return
        self._look, self._drawn = look, [(make_item(layer), layer) for layer in layers]
        self.plot.clear()
        for item, _ in self._drawn:
            self.plot.addItem(item)
        self.heading.set_entries([(layer.name, layer.colour) for layer in layers if layer.name])
        self._set_axes(chart)
        self._restyle()

    def sizeHint(self) -> QSize:
        return QSize(420, 240)

    @property
    def plot(self) -> Any:
        """The pyqtgraph PlotItem, made at first use."""
        if self._view is None:
            self._make_view()
        return self._view.getPlotItem()

    def _make_view(self) -> None:
        self._view = view = pyqtgraph().PlotWidget(self, enableMenu=False)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        view.setStyleSheet("border: none")
        view.viewport().installEventFilter(self)
        # The wheel scrolls the page that holds the chart.
        view.wheelEvent = lambda event: event.ignore()
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        for side in ("bottom", "left"):
            axis = self.plot.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.tickStrings = partial(self._tick_texts, side)
            axis.setZValue(-1000)
            axis.setStyle(maxTickLevel=0, maxTextLevel=0, tickLength=3, tickFont=self.heading.small)
            axis.setStyle(hideOverlappingLabels=False)
        self.plot.layout.setContentsMargins(2, 6, 12, 0)
        self._column.addWidget(view, 1)

    def _tick_texts(self, side: str, values: list[float], _: float, spacing: float) -> list[str]:
        """`2,000,000`, where pyqtgraph would write `2e+06`; and `40%`."""
        places = max(0, math.ceil(-math.log10(spacing))) if spacing > 0 else 0
        style = f"z,.{places}f" if places <= 6 and max(map(abs, values), default=0) < 1e15 else "g"
        is_share = self.chart.kind == "share" and (side == "left") == (self.chart.style == "xy")
        return [format(value, style) + "%" * is_share for value in values]

    def _restyle(self) -> None:
        self.update()
        if self._view is None:
            return
        self._view.setBackground(resolve("surface"))
        for side, label in (("bottom", self.chart.x_label), ("left", self.chart.y_label)):
            axis = self.plot.getAxis(side)
            axis.setPen(resolve("border"))
            axis.setTextPen(resolve("muted"))
            axis.setLabel(escape(label), color=resolve("muted").name())
            axis.showLabel(bool(label))
        for item, layer in self._drawn:
            colour_item(item, layer, self.line_width, self.devicePixelRatioF())

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(self.rect(), resolve("surface"))

    def _set_axes(self, chart: Chart) -> None:
        plot, bottom = self.plot, self.plot.getAxis("bottom")
        texts, is_xy = map(cell_text, chart.categories), chart.style == "xy"
        plot.showGrid(x=chart.style in ("bars", "dots"), y=is_xy, alpha=0.5)
        plot.invertY(not is_xy)
        ticks: dict[Any, str] = dict(chart.ticks)
        if chart.style == "heat":
            ticks = dict(enumerate(texts))
            plot.setXRange(-0.5, len(ticks) - 0.5, padding=0)
            self._name_rows([series.name for series in chart.series])
        elif not is_xy:
            self._name_rows(list(texts))
        elif self.timebase and (chart.over_time or _has_dates(chart)):
            _show_dates(bottom, self.timebase)
        elif any(isinstance(first, str) for first in chart.categories[:1]):
            ticks = dict(list(enumerate(texts))[:: 1 + len(chart.categories) // _MOST_NAMES])
        elif chart.is_histogram and chart.categories:
            ticks = ticks or _whole_numbers(chart)
        elif 0 < len(chart.categories) <= _MOST_TICKS:
            ticks = dict(zip(chart.categories, texts, strict=True))
        bottom.setTicks([list(ticks.items())] if ticks else None)

    def _name_rows(self, names: list[str]) -> None:
        elide, middle = self.fontMetrics().elidedText, Qt.TextElideMode.ElideMiddle
        ticks = [(row, elide(name, middle, _CATEGORY_WIDTH)) for row, name in enumerate(names)]
        self.plot.getAxis("left").setTicks([ticks])
        self.plot.setYRange(-0.5, len(names) - 0.5, padding=0)

    def _reading(self, x: float, y: float) -> str | None:
        """The figures of the category under the pointer."""
        from headrace_gui.charts.layers import places

        chart, at = self.chart, round(x if self.chart.style == "heat" else y)
        if chart.style == "xy" and chart.categories:
            along = places(chart, self.timebase)
            at = int(along.searchsorted(x) - 1 if chart.is_histogram else abs(along - x).argmin())
        if not 0 <= at < len(chart.categories):
            return None
        category = cell_text(chart.categories[at])
        if chart.is_histogram and at + 1 < len(chart.categories):
            category = bar_label(*chart.categories[at : at + 2])
        if chart.style != "heat":
            known = (s for s in chart.series if at < len(s.values) and s.values[at] is not None)
            shown = (series for series in known if series.values[at] or not chart.stacked)
            return "\n".join([category, *(_figure_text(chart, series, at) for series in shown)])
        if not 0 <= round(y) < len(chart.series):
            return None
        day = chart.series[round(y)]
        return f"{day.name} {category}:00\n{format_value(day.values[at], chart.kind)}"

    def eventFilter(self, watched: Any, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            at = self.plot.vb.mapSceneToView(self._view.mapToScene(event.pos()))
            text = self.hover(at.x(), at.y())
            QToolTip.showText(event.globalPos(), plain_tooltip(text) if text else "", self)
            return True
        return False

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Copy as picture", lambda: QApplication.clipboard().setImage(self.image()))
        menu.addAction("Export as PNG…", lambda: self._ask_and_export("png"))
        menu.addAction("Export as SVG…", lambda: self._ask_and_export("svg"))
        self.menu_about_to_show.emit(menu)
        menu.popup(event.globalPos())

    def _ask_and_export(self, suffix: str) -> None:
        path = files.ask_save(
            self, "Export plot", f"{suffix.upper()} (*.{suffix})", f"plot.{suffix}"
        )
        if path is None:
            return
        try:
            self.export(path)
        except InputError as error:
            files.show_error(self, "The plot could not be exported", error)

    def export(self, path: Path) -> None:
        """Write the chart as SVG if the path ends in `.svg`, and otherwise as PNG."""
        data = self._svg() if path.suffix.lower() == ".svg" else self._png()
        with atomic_write(path) as temporary:
            temporary.write_bytes(data)

    def image(self) -> QImage:
        image = QImage(self.size() * EXPORT_SCALE, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(EXPORT_SCALE, EXPORT_SCALE)
            self._paint(painter)
        return image

    def _png(self) -> bytes:
        buffer = QBuffer()
        self.image().save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    def _svg(self) -> bytes:
        from PySide6.QtSvg import QSvgGenerator

        buffer, svg = QBuffer(), QSvgGenerator()
        svg.setOutputDevice(buffer)
        svg.setResolution(self.logicalDpiX())
        svg.setSize(self.size())
        svg.setViewBox(self.rect())
        svg.setTitle(self.heading.title)
        with QPainter(svg) as painter:
            self._paint(painter)
        return bytes(buffer.data().data())

    def _paint(self, painter: QPainter) -> None:
        self._column.activate()
        painter.fillRect(self.rect(), resolve("surface"))
        self.heading.draw(painter)
        if self._view is not None:
            self._view.scene().prepareForPaint()
            target = QRectF(self._view.mapTo(self, QPoint()), self._view.size())
            self._view.render(painter, target, self._view.rect())


def _whole_numbers(chart: Chart) -> dict[Any, str]:
    """Ticks for a few bars of one number each, between which the axis would put halves."""
    edges = [each for each in chart.categories if isinstance(each, float) and each % 1 == 0.5]
    is_few = len(edges) == len(chart.categories) and edges[-1] - edges[0] <= _MOST_TICKS
    return (
        {at: str(at) for at in range(round(edges[0] + 0.5), round(edges[-1] + 0.5))}
        if is_few
        else {}
    )


def _has_dates(chart: Chart) -> bool:
    return any(isinstance(first, datetime) for first in chart.categories[:1])


def _show_dates(axis: Any, timebase: Timebase) -> None:
    """Label an axis of model time with dates and times in the model's zone."""
    labels: dict[float, str] = {}

    def tick_values(low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        labels.clear()
        labels.update(date_ticks(timebase, low, high, pixels))
        return [(high - low, list(labels))]

    axis.tickValues = tick_values
    axis.tickStrings = lambda values, *_: [labels.get(value, "") for value in values]


def _figure_text(chart: Chart, series: Series, at: int) -> str:
    figure = format_value(series.values[at], chart.kind)
    if series.low and series.low[at] != series.high[at]:
        low, high = (format_value(end[at], chart.kind) for end in (series.low, series.high))
        figure += f" ({low} to {high})"
    return f"{series.name}: {figure}" if series.name else figure
