"""Draws a report's charts."""

import math
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from headrace.reports import content
from headrace.reports.content import Series, cell_text
from headrace.results import format_value
from headrace_gui.plots import Chart
from headrace_gui.plots.chart import pyqtgraph
from headrace_gui.plots.heading import Colour

if TYPE_CHECKING:
    from headrace.calendars import Timebase

_LINES_HEIGHT, _ROW_HEIGHT, _FRAME_HEIGHT = 220, 24, 62
_CATEGORY_WIDTH = 230
_MOST_DOTS = 40
_MOST_BANDS = 100  # stretches of one band


def draw(data: content.Chart, timebase: "Timebase") -> Chart:
    chart = Chart(data.title, _unit(data) if data.style == "bars" else "")
    if data.style == "bars":
        _bars(chart, data)
    elif data.style == "lines":
        _lines(chart, data, timebase)
    else:
        _heat(chart, data)
    return chart


def draw_intervals(data: content.Chart, colours: Sequence[Colour]) -> Chart:
    """Each category as a dot on its interval, against a line at zero."""
    chart, series = Chart(data.title, "percentage points" if _unit(data) else ""), data.series[0]
    values, low, high = _columns(series, data)
    chart.marker(0)
    for at, colour in enumerate(colours):
        if math.isfinite(low[at]):
            chart.whiskers([at], [low[at]], [high[at]], colour, horizontal=True)
        if math.isfinite(values[at]):
            chart.points([values[at]], [at], colour=colour, size=9)
    _rows(chart, data, [cell_text(each) for each in data.categories])
    _span(chart, [0, *values, *low, *high])
    chart.hover = lambda _, y: _reading(data, round(y))
    return chart


def _unit(data: content.Chart) -> str:
    return "%" if data.kind == "share" else ""


def _columns(series: Series, data: content.Chart) -> list[list[float]]:
    """The values, lows and highs as they are plotted, with NaN for what is missing."""
    scale, missing = 100 if _unit(data) else 1, [None] * len(series.values)
    return [
        [math.nan if v is None or not math.isfinite(v) else v * scale for v in column or missing]
        for column in (series.values, series.low, series.high)
    ]


def _reading(data: content.Chart, at: int) -> str | None:
    if not 0 <= at < len(data.categories):
        return None
    lines = [cell_text(data.categories[at])]
    for series in (each for each in data.series if at < len(each.values)):
        figure = format_value(series.values[at], data.kind)
        if series.low and series.low[at] != series.high[at]:
            low, high = (format_value(end[at], data.kind) for end in (series.low, series.high))
            figure += f" ({low} to {high})"
        lines.append(f"{series.name}: {figure}" if series.name else figure)
    return "\n".join(lines)


def _rows(chart: Chart, data: content.Chart, names: Sequence[str]) -> None:
    elide, middle = chart.fontMetrics().elidedText, Qt.TextElideMode.ElideMiddle
    chart.set_categories("left", [elide(name, middle, _CATEGORY_WIDTH) for name in names])
    chart.plot.invertY(True)
    chart.plot.setYRange(-0.5, len(names) - 0.5, padding=0)
    chart.plot.showGrid(x=data.style != "heat", y=False, alpha=0.5)
    chart.setMinimumHeight(_FRAME_HEIGHT + 16 * bool(_unit(data)) + _ROW_HEIGHT * len(names))


def _span(chart: Chart, reach: Sequence[float]) -> None:
    known = [value for value in reach if math.isfinite(value)]
    low, high = min(known), max(known)
    margin = 0.06 * (high - low) or 1
    chart.plot.setXRange(low - margin / (1 if low else 3), high + margin, padding=0)


def _bars(chart: Chart, data: content.Chart) -> None:
    origin, count = data.origin * (100 if _unit(data) else 1), len(data.series)
    reach, width = [origin], 0.64 / count
    for number, series in enumerate(data.series):
        values, low, high = _columns(series, data)
        places = [at + (number - (count - 1) / 2) * width for at in range(len(values))]
        sizes = [value - origin if math.isfinite(value) else 0 for value in values]
        name = series.name if count > 1 else ""
        chart.bars(places, sizes, name, number, width=width, base=origin, horizontal=True)
        if ends := [each for each in zip(places, low, high, strict=True) if each[1] < each[2]]:
            at, left, right = zip(*ends, strict=True)
            chart.whiskers(at, left, right, horizontal=True)
        reach += [*values, *low, *high]
    if origin:
        chart.marker(origin)
    _rows(chart, data, [cell_text(each) for each in data.categories])
    _span(chart, reach)
    chart.hover = lambda _, y: _reading(data, round(y))


def _lines(chart: Chart, data: content.Chart, timebase: "Timebase") -> None:
    xs = [
        timebase.ticks(each) / timebase.unit_ticks if isinstance(each, datetime) else float(each)
        for each in data.categories
    ]
    for number, series in enumerate(data.series):
        values, low, high = _columns(series, data)
        if data.kind == "share":  # an interval from few replications can reach past these
            low, high = [max(each, 0) for each in low], [min(each, 100) for each in high]
        _band(chart, xs, low, high, number)
        name = series.name if len(data.series) > 1 else ""
        chart.line(xs[: len(values)], values, name, number, width=1.5 if len(xs) < 500 else 1)
        if dots := _dots(values):
            chart.points([xs[at] for at in dots], [values[at] for at in dots], "", number, size=5)
    if data.categories and isinstance(data.categories[0], datetime):
        chart.set_dates(timebase)
    elif len(xs) <= 12:
        ticks = [(x, cell_text(x)) for x in xs]
        chart.plot.getAxis("bottom").setTicks([ticks])
    chart.set_labels(y=_unit(data))
    chart.setMinimumHeight(_LINES_HEIGHT)
    chart.hover = lambda x, _: _reading(data, min(range(len(xs)), key=lambda at: abs(xs[at] - x)))


def _dots(values: Sequence[float]) -> list[int]:
    """Every point of a short curve, and of a long one those that no line would show."""
    known = {at for at, value in enumerate(values) if math.isfinite(value)}
    short = len(values) <= _MOST_DOTS
    return [at for at in sorted(known) if short or not known & {at - 1, at + 1}]


def _band(chart: Chart, xs: list[float], low: list[float], high: list[float], colour: int) -> None:
    stretches = groupby(range(len(low)), lambda at: math.isfinite(low[at] + high[at]))
    found = [list(places) for known, places in stretches if known]
    if len(found) <= _MOST_BANDS:
        for places in found:
            span = slice(places[0], places[-1] + 1)
            chart.band(xs[span], low[span], high[span], colour=colour)
    else:
        chart.whiskers(xs[: len(low)], low, high, "outline")


def _heat(chart: Chart, data: content.Chart) -> None:
    import numpy as np

    grid = np.array([series.values for series in data.series], dtype=float)
    known = grid[np.isfinite(grid)]
    least, most = (float(known.min()), float(known.max())) if known.size else (0.0, 0.0)
    best, worst = (most, least) if data.more_is_better else (least, most)
    strength = np.nan_to_num(30 + 225 * (grid - best) / (worst - best or 1)).clip(0, 255)
    image = pyqtgraph().ImageItem(axisOrder="row-major")

    def paint(shade: QColor) -> None:
        pixels: Any = np.empty((*grid.shape, 4), dtype=np.uint8)
        pixels[..., :3], pixels[..., 3] = (shade.red(), shade.green(), shade.blue()), strength
        image.setImage(pixels, levels=(0, 255))
        image.setRect(QRectF(-0.5, -0.5, grid.shape[1], grid.shape[0]))

    def reading(x: float, y: float) -> str | None:
        if not (0 <= round(y) < grid.shape[0] and 0 <= round(x) < grid.shape[1]):
            return None
        series, at = data.series[round(y)], round(x)
        value = format_value(series.values[at], data.kind)
        return f"{series.name} {data.categories[at]}:00\n{value}"

    scale = f"{format_value(best, data.kind)} (faintest) to {format_value(worst, data.kind)}"
    chart.add(image, paint, "heat", scale)
    _rows(chart, data, [series.name for series in data.series])
    chart.set_categories("bottom", [cell_text(each) for each in data.categories])
    chart.plot.setXRange(-0.5, grid.shape[1] - 0.5, padding=0)
    chart.hover = reading
