"""Charts as SVG. Every text goes through `Markup.format`, which escapes it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, pairwise

from markupsafe import Markup

from headrace.diagram.colours import LIGHT, SERIES_LIGHT
from headrace.model.quantities import round_up
from headrace.reports.chart import Chart, Numbers, Series
from headrace.reports.content import cell_text
from headrace.results import format_value
from headrace.results.formatting import format_parts
from headrace.wording import SHORT_DAYS, SHORT_MONTHS

_WIDTH, _LETTER, _ROW = 460, 6.2, 24
_MOST_POINTS = 600
_NEARLY_ALL = 0.8
_LABEL_SHARE = 12.7  # pixels of a chart's width for each letter that a label may have


@dataclass(frozen=True)
class _Axis:
    ticks: list[float]
    start: float  # pixels
    end: float

    @classmethod
    def over(cls, values: Sequence[float], start: float, end: float) -> "_Axis":
        """Round ticks that take in all the values."""
        low, high = min(values), max(values)
        step = round_up((high - low or abs(high) or 1) / 5, (1, 2, 2.5, 5))
        first = math.floor(low / step + 1e-9)
        last = max(first + 1, math.ceil(high / step - 1e-9))
        return cls([index * step for index in range(first, last + 1)], start, end)

    def cut_at(self, high: float) -> "_Axis":
        """Stretched so that `high` lies at its end, without the tick beyond that."""
        ticks = [tick for tick in self.ticks if tick <= high * (1 + 1e-9)]
        if len(ticks) < 2:
            return self
        share = (ticks[-1] - ticks[0]) / (high - ticks[0])
        return _Axis(ticks, self.start, self.start + share * (self.end - self.start))

    def __call__(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


def colour(chart: Chart, index: int) -> str:
    """That of one of its series, on paper."""
    own = chart.series[index].colour
    if isinstance(own, str):
        return LIGHT[own]
    return SERIES_LIGHT[(index if own is None else own) % len(SERIES_LIGHT)]


def chart_svg(chart: Chart) -> Markup:
    rows = len(chart.series if chart.style == "heat" else chart.categories)
    height = (270 if chart.wide else 210) if chart.style == "xy" else rows * _ROW + 26
    width = 2 * _WIDTH if chart.wide else _WIDTH
    draw = {"xy": _xy, "heat": _heat}.get(chart.style, _bars)
    frame = Markup('<svg viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>')
    return frame.format(width, height, chart.title, Markup().join(draw(chart, width, height)))


def _bars(chart: Chart, width: float, height: float) -> Iterator[Markup]:
    labels = [_shortened(cell_text(each), int(width / _LABEL_SHARE)) for each in chart.categories]
    left, single = max(map(len, labels)) * _LETTER + 12, len(chart.series) == 1
    axis = _Axis.over([chart.origin, *_numbers(chart)], left, width - (62 if single else 22))
    if chart.stacked:
        axis = axis.cut_at(max(_numbers(chart)))
    for at, tick in enumerate(axis.ticks):
        yield _line(axis(tick), 0, axis(tick), height - 22, LIGHT["grid"])
        if at % 2 == 0 or (axis.end - axis.start) / len(axis.ticks) > 40:
            yield _text(axis(tick), height - 8, format_value(tick, chart.kind), "middle")
    middles = [row * _ROW + _ROW / 2 + 2 for row in range(len(labels))]
    for label, y in zip(labels, middles, strict=True):
        yield _text(left - 8, y + 4, label, "end", LIGHT["text"])
    lanes = 1 if chart.stacked else len(chart.series)
    thick = 15 if lanes == 1 else 18 / lanes
    for index, series in enumerate(chart.series):
        for row, (base, end) in enumerate(zip(chart.bases(index), chart.ends(index), strict=True)):
            if end is None or (chart.stacked and end == base):
                continue
            y, (start, stop) = middles[row], sorted((axis(base), axis(end)))
            top = y + thick * (index % lanes - lanes / 2)
            if chart.stacked:
                yield _segment(chart, index, row, (start, stop), top, thick)
                continue
            yield _rect(start, top, max(stop - start, 1), thick, colour(chart, index), 0.85)
            yield from _whisker(series, row, axis, top + thick / 2)
            if single:
                yield _text(width - 2, y + 4, _rounded(series, row, chart), "end", LIGHT["text"])
    yield _line(axis(chart.origin), 0, axis(chart.origin), height - 22, LIGHT["muted"])


def _segment(
    chart: Chart, index: int, row: int, ends: tuple[float, float], top: float, thick: float
) -> Markup:
    """One part of a stacked bar, which gives its figure to the pointer."""
    series, (start, stop) = chart.series[index], ends
    hint = f"{series.name}: {format_value(series.values[row], chart.kind)}"
    template = '<rect x="{}" y="{}" width="{:.1f}" height="{}" fill="{}"><title>{}</title></rect>'
    return Markup(template).format(start, top, stop - start, thick, colour(chart, index), hint)


def _rounded(series: Series, row: int, chart: Chart) -> str:
    value, high = series.values[row], series.high[row] if series.high else None
    return format_parts(value, high and value and high - value, chart.kind)[0]


def _whisker(series: Series, row: int, axis: _Axis, y: float) -> Iterator[Markup]:
    low, high = (series.low[row], series.high[row]) if series.low else (None, None)
    if low is not None and high is not None and low < high:
        yield _line(axis(low), y, axis(high), y, LIGHT["text"])
        yield from (_line(x, y - 4, x, y + 4, LIGHT["text"]) for x in (axis(low), axis(high)))


def _xy(chart: Chart, width: float, height: float) -> Iterator[Markup]:
    values = _numbers(chart)
    # From zero, a fill rate that climbs from 98% would be a level line.
    if chart.kind != "share" or chart.is_histogram or not _NEARLY_ALL <= min(values) < 1:
        values.append(0.0)
    means = [value for series in chart.series for value in series.values if value is not None]
    # An interval may reach past what the measure can be.
    floor, ceiling = min(0.0, *means, 0), 1 if chart.kind == "share" else math.inf
    y = _Axis.over([min(max(value, floor), ceiling) for value in values], height - 24, 8)
    marks = [format_value(tick, chart.kind) for tick in y.ticks]
    left = max(map(len, marks)) * _LETTER + 10
    for tick, mark in zip(y.ticks, marks, strict=True):
        yield _line(left, y(tick), width - 4, y(tick), LIGHT["grid"])
        yield _text(left - 6, y(tick) + 4, mark, "end")
    places = [c if isinstance(c, float) else float(at) for at, c in enumerate(chart.categories)]
    x = _Axis([places[0], max(places[-1], places[0] + 1e-9)], left + 8, width - 26)
    for place, text in _labels_along(chart, places, x.end - x.start):
        yield _text(x(place), height - 8, text, "middle")

    def point(at: int, value: float | None) -> str:
        return f"{x(places[at])},{y(min(max(value or 0, floor), ceiling))}"

    for index, series in enumerate(chart.series):
        if series.mark == "bars":
            yield from _histogram(chart, index, [x(place) for place in places], y)
            continue
        for run in _runs(series.high):
            edge = [point(at, series.high[at]) for at in run]
            edge += [point(at, series.low[at]) for at in reversed(run)]
            band = Markup('<polygon points="{}" fill="{}" opacity=".16"/>')
            yield band.format(" ".join(edge), colour(chart, index))
        for run in _runs(series.values):
            points = [point(at, series.values[at]) for at in run]
            if series.mark != "points":
                yield _stroke("L".join(points), colour(chart, index), 1.8)
            if len(places) <= 24 or len(points) == 1 or series.mark == "points":
                yield _stroke("M".join(f"{each}h0" for each in points), colour(chart, index), 5.5)
    for at, marker in enumerate(chart.markers):
        yield _line(x(marker.x), 8, x(marker.x), height - 24, LIGHT["muted"])
        yield _text(x(marker.x) + 3, 18 + 12 * at, marker.name, "start", LIGHT["text"])


def _labels_along(chart: Chart, places: list[float], room: float) -> list[tuple[float, str]]:
    if chart.is_histogram:
        ticks = _Axis.over(places, 0, 1).ticks
        if places[0] % 1 == places[1] % 1 == 0.5:  # the bars are of whole numbers
            ticks = [tick for tick in ticks if tick % 1 == 0]
        return [(tick, format_value(tick)) for tick in ticks if places[0] <= tick <= places[-1]]
    longest = max(len(_category(chart.categories, at)) for at in (0, -1))
    most = max(2, min(7, int(room / (longest * _LETTER + 8)) + 1))
    shown = range(0, len(places), _stride(chart.categories, most))
    return [(places[at], _category(chart.categories, at)) for at in shown]


def _histogram(chart: Chart, index: int, edges: list[float], y: _Axis) -> Iterator[Markup]:
    bars = zip(pairwise(edges), chart.bases(index), chart.ends(index), strict=True)
    for (left, right), base, end in bars:
        top, bottom = sorted((y(base), y(end or 0)))
        yield _rect(
            left, top, 0.94 * (right - left), round(bottom - top, 1), colour(chart, index), 0.85
        )


def _heat(chart: Chart, width: float, height: float) -> Iterator[Markup]:
    """The darker, the worse: for a share in time, that is the lower."""
    numbers = _numbers(chart)
    low, high = min(numbers), max(numbers)
    left = 34
    size = (width - left) / len(chart.categories)
    for column, category in enumerate(chart.categories):
        yield _text(left + (column + 0.5) * size, height - 8, cell_text(category), "middle")
    for row, series in enumerate(chart.series):
        yield _text(0, row * _ROW + 16, series.name, "start", LIGHT["text"])
        for column, value in enumerate(series.values):
            x, y = round(left + column * size, 1), row * _ROW
            if value is None:
                yield _rect(x, y, size - 1.5, _ROW - 1.5, LIGHT["panel"], 1)
                continue
            heat = (high - value if chart.more_is_better else value - low) / (high - low or 1)
            yield _rect(x, y, size - 1.5, _ROW - 1.5, LIGHT["heat"], round(0.06 + 0.7 * heat, 2))
            text = f"{value:.0%}" if chart.kind == "share" else f"{value:.{int(high < 100)}f}"
            yield _text(x + size / 2, y + 15.5, text, "middle", LIGHT["text"])


def _runs(values: Numbers) -> Iterator[list[int]]:
    """The indices of each stretch without a gap, thinned to what a small picture can show."""
    indices = range(0, len(values), max(1, len(values) // _MOST_POINTS))
    return (list(run) for seen, run in groupby(indices, lambda at: values[at] is not None) if seen)


def _stride(categories: Sequence[str | float | datetime], most: int) -> int:
    """Between labels: a number of intervals that tends to fall on whole hours, days or weeks."""
    count, days = len(categories), [c.toordinal() for c in categories if isinstance(c, datetime)]
    is_daily = bool(days) and days[-1] - days[0] == count - 1
    sizes = (1, 2, 7, 14, 28, 56, 91) if is_daily else (1, 2, 3, 4, 6, 8, 12, 24, 48, 96, 168, 336)
    return next((size for size in sizes if count / size <= most), math.ceil(count / most))


def _category(categories: Sequence[str | float | datetime], at: int) -> str:
    first, this, last = categories[0], categories[at], categories[-1]
    if not (
        isinstance(first, datetime) and isinstance(this, datetime) and isinstance(last, datetime)
    ):
        return cell_text(this)
    days = (last - first).days
    if days > 6:
        return f"{this:%Y-%m-%d}" if days > 300 else f"{this.day} {SHORT_MONTHS[this.month - 1]}"
    return f"{SHORT_DAYS[this.weekday()]} {this:%H:%M}" if days else f"{this:%H:%M}"


def _numbers(chart: Chart) -> list[float]:
    parts = ((chart.ends(index), s.low, s.high) for index, s in enumerate(chart.series))
    each = (value for three in parts for part in three for value in part)
    return [value for value in each if value is not None] or [0.0]


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"…{text[1 - longest :]}"


def _text(x: float, y: float, text: str, anchor: str, fill: str = LIGHT["muted"]) -> Markup:
    template = Markup('<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>')
    return template.format(x, y, anchor, fill, text)


def _line(x1: float, y1: float, x2: float, y2: float, stroke: str) -> Markup:
    return _stroke(f"{x1:.1f},{y1:.1f}L{x2:.1f},{y2:.1f}", stroke, 1)


def _stroke(path: str, stroke: str, width: float) -> Markup:
    return Markup('<path d="M{}" stroke="{}" stroke-width="{}"/>').format(path, stroke, width)


def _rect(x: float, y: float, width: float, height: float, fill: str, opacity: float) -> Markup:
    template = '<rect x="{}" y="{}" width="{:.1f}" height="{}" rx="2" fill="{}" opacity="{}"/>'
    return Markup(template).format(x, y, width, height, fill, opacity)
