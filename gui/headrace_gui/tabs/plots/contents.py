"""What each live plot shows of a run, as a chart."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from headrace.checks import Model
from headrace.kernel.expressions.statistics import DataSet, HeldLevel, Histogram
from headrace.model.document import Tree
from headrace.model.quantities import round_up
from headrace.observation.playback import Playback
from headrace.observation.series import Floats
from headrace.observation.wording import title_of
from headrace.reports.chart import Chart, Mark, Series
from headrace.results import MEASURES, describe_measure, gauge_title, parse_name
from headrace.results.curve import GAUGE_TITLES
from headrace.results.formatting import unit_of
from headrace.results.measures import TIME_KINDS
from headrace.wording import duration_text

MOST_QUEUES = 5
MOST_STOCKS = 5
MOST_RESOURCES = 3
HISTOGRAM_BARS = 24


Source = Callable[[Playback, int], Chart]  # given the most bins that there is room for


def _series(mark: Mark, x: Floats, y: Floats, name: str = "", colour: int = 0) -> Series:
    return Series(name, y, mark=mark, x=x, colour=colour)


def _chart(title: str, series: Sequence[Series] = (), over_time: bool = True) -> Chart:
    recorded = [each for each in series if len(each.values)]
    return Chart("xy", title, series=recorded, over_time=over_time)


def in_the_model(playback: Playback, bins: int) -> Chart:
    now = playback.simulation.gauges["transactions.wip"].value
    trace = _series("area", *playback.series.means("transactions.wip", bins))
    return _chart(f"In the model: {now:,.0f}", [trace])


def _greatest(playback: Playback, section: str, gauge: str, most: int) -> list[str]:
    """The elements whose gauge has the greatest area, in the model's order."""
    gauges = playback.simulation.gauges
    areas = {
        name: found.area
        for name in getattr(playback.model.spec, section)
        if (found := gauges.get(f"{section}.{name}.{gauge}"))
    }
    chosen = set(sorted(areas, key=areas.__getitem__, reverse=True)[:most])
    return [name for name in areas if name in chosen and (areas[name] or section != "steps")]


def queues(playback: Playback, bins: int) -> Chart:
    steps = playback.model.spec.steps
    traces = [
        _series(
            "line", *playback.series.means(f"steps.{name}.queue", bins), title_of(steps, name), i
        )
        for i, name in enumerate(_greatest(playback, "steps", "queue", MOST_QUEUES))
    ]
    return _chart("Queues" if traces else "Queues: none yet", traces)


def resources(playback: Playback, bins: int) -> Chart:
    names, traces = _greatest(playback, "resources", "busy", MOST_RESOURCES), []
    for colour, name in enumerate(names):
        busy = playback.series.means(f"resources.{name}.busy", bins // 3)
        on_duty = playback.series.means(f"resources.{name}.on_duty", bins)
        title = title_of(playback.model.spec.resources, name)
        traces.append(_series("area" if len(names) == 1 else "line", *busy, title, colour))
        if on_duty[1].any() and np.isfinite(on_duty[1]).all():
            traces.append(_series("dashed", *on_duty, "", colour))
    return _chart("Busy against on duty" if names else "Busy: no resources", traces)


def stocks(playback: Playback, bins: int) -> Chart:
    declared = playback.model.spec.stocks
    traces = [
        _series("line", *playback.series.means(f"stocks.{name}.on_hand", bins), title, colour)
        for colour, name in enumerate(_greatest(playback, "stocks", "on_hand", MOST_STOCKS))
        for title in [title_of(declared, name)]
    ]
    return _chart("Stock on hand", traces)


def arrivals(playback: Playback, bins: int) -> Chart:
    edges, counts = playback.series.increases("transactions.created")
    each = duration_text(edges[1] * playback.model.timebase.unit_seconds)
    return _chart(f"Arrivals per {each}", [_series("bars", edges, counts, colour=2)])


def cycle_times(playback: Playback, bins: int) -> Chart:
    timebase = playback.model.timebase
    ticks, counts = map(np.array, playback.simulation.view.cycle_times())
    if not counts.sum():
        return _chart("Cycle time: none completed", over_time=False)
    # A rare extreme would squeeze all the rest into one bar, so the last bar takes the tail.
    top = ticks[np.searchsorted(np.cumsum(counts), 0.998 * counts.sum())]
    seconds = _readable_unit(top / 1e6, timebase.unit_seconds)
    values, top = ticks / 1e6 / seconds, top / 1e6 / seconds
    width = round_up((top or 1.0) / HISTOGRAM_BARS)
    last = int(top / width + 1e-9)
    heights = np.bincount(np.minimum(values / width + 1e-9, last).astype(int), counts, last + 1)
    trace = _series(
        "bars", np.arange(last + 2, dtype=float) * width, heights.astype(float), colour=3
    )
    return _chart(f"Cycle time ({unit_of('time', seconds)})", [trace], over_time=False)


def _readable_unit(longest: float, unit_seconds: float) -> float:
    if longest < 300 * unit_seconds:
        return unit_seconds
    larger = (each for each in (86_400.0, 3600.0, 60.0, 1.0) if longest >= 5 * each)
    return max(unit_seconds, next(larger, 0.0))


STANDARD: dict[str, Source] = {
    "In the model": in_the_model,
    "Queues": queues,
    "Stock on hand": stocks,
    "Busy and on duty": resources,
    "Arrivals": arrivals,
    "Cycle time": cycle_times,
}


def standard_for(tree: Tree) -> dict[str, Source]:
    """Those that can show something of a model."""
    return {t: plot for t, plot in STANDARD.items() if plot is not stocks or tree.get("stocks")}


def series_title(model: Model, name: str, seconds: float | None = None) -> str:
    """What to call a gauge, a variable, a statistic or a measure. `seconds` is a unit of time."""
    parts = parse_name(name)
    elements = getattr(model.spec, parts.section, {}) if parts.element else {}
    element = parts.element
    if element is not None and element in elements:
        element = title_of(elements, element)
    if not is_measure(name):
        return gauge_title(name, element)
    measure = describe_measure(name)
    unit = unit_of(measure.kind, seconds) if seconds else ""
    what = f"{measure.title} ({unit})" if unit else measure.title
    return f"{element}: {what}" if element else what


def is_measure(name: str) -> bool:
    """Whether a series has to be read from the results, rather than from a gauge."""
    parts = parse_name(name)
    return parts.pattern in MEASURES and parts.key not in GAUGE_TITLES


def _is_time(name: str) -> bool:
    return is_measure(name) and describe_measure(name).kind in TIME_KINDS


def chosen(title: str, names: Sequence[str]) -> Source:
    """A plot of the user's own."""

    def content(playback: Playback, bins: int) -> Chart:
        own = playback.model.timebase.unit_seconds
        times = [name for name in names if _is_time(name) and name in playback.series.measures]
        values = (np.nan_to_num(playback.series.figures(name)[1]) for name in times)
        seconds = _readable_unit(
            own * max((each.max(initial=0) for each in values), default=0), own
        )
        titles = {name: series_title(playback.model, name, seconds) for name in names}
        traces = [
            replace(trace, values=np.array(trace.values) * own / seconds)
            if name in times
            else trace
            for colour, name in enumerate(names)
            for trace in _traces(playback, name, bins, titles[name] * (len(names) > 1), colour)
        ]
        heading = title or (titles[names[0]] if len(names) == 1 else "")
        if not traces:
            return _chart(f"{heading or 'This plot'}: nothing recorded")
        return _chart(heading, traces, all(is_over_time(playback.model, n) for n in names))

    return content


def is_over_time(model: Model, name: str) -> bool:
    statistic = model.spec.statistics.get(_statistic_in(name))
    return statistic is None or statistic.type in ("tally", "level")


def _statistic_in(name: str) -> str:
    """The statistic that a name stands for as a whole, if it does."""
    parts = parse_name(name)
    return parts.element or "" if parts.section == "statistics" and not parts.key else ""


def _traces(playback: Playback, name: str, bins: int, title: str, colour: int) -> Iterator[Series]:
    series, statistics = playback.series, playback.simulation.runtime.statistics
    statistic = statistics.get(_statistic_in(name))
    if isinstance(statistic, Histogram):
        if statistic.tally.count and math.isfinite(statistic.width):
            counts = np.array(list(statistic.counts))
            if math.isnan(statistic.fixed_high):
                counts = np.trim_zeros(counts, "b")
            edges = statistic.low + statistic.width * np.arange(len(counts) + 1)
            yield _series("bars", edges, counts, title, colour)
        else:
            yield _series("points", np.empty(0), np.empty(0), title, colour)
    elif isinstance(statistic, DataSet):
        every = max(1, len(statistic.points) // 2000)
        x, y = np.array(list(statistic.points)[::every]).reshape(-1, 2).T
        yield _series(
            "line" if (np.diff(x) > 0).all() and len(x) > 1 else "points", x, y, title, colour
        )
    elif statistic is not None:
        times, values = series.samples(name)
        if isinstance(statistic, HeldLevel):
            yield _series("line", np.append(times, times[-1:]), values, title, colour)
        else:
            new = np.isfinite(values) & (np.diff(values, prepend=np.nan) != 0)
            yield _series("points", times[new], values[new], title, colour)
    elif name in series.measures:
        yield _series("line", *series.figures(name), title, colour)
    elif name in series and name.endswith((".created", "transactions.left")):
        yield _series("line", *series.samples(name), title, colour)
    elif name in series:
        yield _series("line", *series.means(name, bins), title, colour)
