"""A tile's chart, with the base's beside it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from headrace.checks import Model
from headrace.model.schema.dashboard import CHARTS_OF_A_MEASURE, ChartName, Tile
from headrace.reports.bottleneck import Strains
from headrace.reports.chart import Chart, Numbers, Series
from headrace.reports.cross_tables import CrossTables
from headrace.reports.distributions import cumulative_chart, histogram_chart, telling
from headrace.reports.result_charts import (
    group_charts,
    interval_chart,
    level_chart,
    result_charts,
    staffing_chart,
    week_chart,
)
from headrace.reports.tables import group_measures
from headrace.reports.unit_charts import unit_charts
from headrace.results import BY_HOUR_OF_WEEK, BY_INTERVAL, Results, parse_name
from headrace.results.measures import TIME_KINDS
from headrace.time_units import UNIT_SECONDS

BASE_NAME, SETTING_NAME = "Base", "This setting"
_UNIT = re.compile(rf"(.*\()({'|'.join(UNIT_SECONDS)})(\).*)", re.DOTALL)
CHART_TITLES: dict[ChartName, str] = {
    "utilization": "Utilization",
    "waits": "Mean wait at each step",
    "time_spent": "Where a transaction's time goes",
    "capacity": "Capacity used at each step",
    "pay": "Pay by resource",
    "units": "How each unit spends its time",
    "intervals": "by time of arrival",
    "week": "by hour and weekday",
    "groups": "by group",
    "level": "over time",
    "staffing": "busy and on duty",
    "distribution": "distribution",
}


def charts_of(tile: Tile, results: Results, model: Model) -> list[Chart]:
    """Empty if these results have nothing for it."""
    if tile.chart in CHARTS_OF_A_MEASURE:
        return list(_of_measure(tile, tile.measure or "", results))
    if tile.chart == "units":
        return unit_charts(results)
    if tile.chart == "capacity":
        return Strains(results, model).charts()
    return [chart for chart in result_charts(results) if chart.tile == {"chart": tile.chart}]


def _of_measure(tile: Tile, name: str, results: Results) -> Iterator[Chart]:
    def is_reported(by: str) -> bool:
        return any(name in group for group in results.groups.get(by, {}).values())

    if tile.chart == "intervals" and is_reported(BY_INTERVAL):
        yield interval_chart({"Mean": results}, name)
    elif tile.chart == "week" and is_reported(BY_HOUR_OF_WEEK):
        yield week_chart(results, name, CHART_TITLES["week"].removeprefix("by "))
    elif tile.chart == "groups" and tile.grouping:
        if is_reported(path := f"groupings.{tile.grouping}"):
            yield from CrossTables(results, path).chart(name)
    elif tile.chart == "groups" and name in results:
        charts = group_charts(results, name)
        yield from (chart for chart in charts if tile.by in (None, chart.tile["by"]))
    elif tile.chart == "level" and name in results.curves:
        yield level_chart(results.curve_title(name), {"Mean": results.curves[name]}, results)
    elif tile.chart == "distribution" and _has_values(results, name):
        yield histogram_chart(results.distributions[name])
    elif tile.chart == "staffing":
        yield from staffing_chart(results, parse_name(name).owner)


def _has_values(results: Results, distribution: str) -> bool:
    return (
        distribution in results.distributions and not results.distributions[distribution].is_empty
    )


def shares_within(tile: Tile, ours: Results, base: Results) -> list[Chart]:
    """Two histograms would hide each other, so distributions are compared as cumulative lines."""
    name = tile.measure or ""
    if tile.chart != "distribution" or not (_has_values(ours, name) and _has_values(base, name)):
        return []
    chart = cumulative_chart({SETTING_NAME: ours, BASE_NAME: base}, base, name)
    now, before = chart.series
    return [replace(chart, series=[now, replace(before, mark="dashed", colour="muted")])]


def charts_on_offer(results: Results) -> Iterator[Tile]:
    """Each chart that these results could fill."""
    yield from (Tile(chart=name) for name in CHART_TITLES if name not in CHARTS_OF_A_MEASURE)
    for by in results.by_attribute:
        names = group_measures(f"attributes.{by}", results, every=True)
        yield from (Tile(chart="groups", measure=name, by=by) for name in names)
    for path in results.glossary.groupings:
        grouping, names = path.partition(".")[2], CrossTables(results, path).available()
        yield from (Tile(chart="groups", measure=name, grouping=grouping) for name in names)
    yield from (Tile(chart="distribution", measure=name) for name in telling(results))
    timed: dict[ChartName, str] = {"intervals": BY_INTERVAL, "week": BY_HOUR_OF_WEEK}
    for chart, by in timed.items():
        names = group_measures(by, results, every=True)
        yield from (Tile(chart=chart, measure=name) for name in names)
    for name in results.curves:
        yield Tile(chart="level", measure=name)
        if parse_name(name).key == "on_duty":
            yield Tile(chart="staffing", measure=f"{parse_name(name).owner}.busy")


def beside(ours: list[Chart], base: list[Chart]) -> list[Chart]:
    """Each pair in one chart where that can be read, and else one after the other."""
    if len(ours) == len(base):
        base = list(map(_in_unit_of, ours, base))
        if all(map(_can_share, ours, base)):
            return list(map(_together, ours, base))
    named = [(SETTING_NAME, ours), (BASE_NAME, base)]
    return [replace(c, title=f"{c.title}: {name.lower()}") for name, side in named for c in side]


def _in_unit_of(ours: Chart, base: Chart) -> Chart:
    """A chart of times takes the unit that suits its size, and states it in its title."""
    wanted, stated = (_UNIT.fullmatch(chart.title) for chart in (ours, base))
    if not (wanted and stated and base.kind in TIME_KINDS):
        return base
    factor = UNIT_SECONDS[stated[2]] / UNIT_SECONDS[wanted[2]]

    def scaled(numbers: Numbers) -> list[float | None]:
        return [None if number is None else number * factor for number in numbers]

    series = [
        replace(each, values=scaled(each.values), low=scaled(each.low), high=scaled(each.high))
        for each in base.series
    ]
    return replace(base, title=stated[1] + wanted[2] + stated[3], series=series)


def _can_share(ours: Chart, base: Chart) -> bool:
    """A title states the unit, so charts with one title have one scale."""
    names = [[series.name for series in chart.series] for chart in (ours, base)]
    is_plain = (ours.style == "xy" and not ours.is_histogram) or (
        ours.style == "bars" and len(ours.series) == 1
    )
    return is_plain and names[0] == names[1] and (ours.title, ours.kind) == (base.title, base.kind)


def _together(ours: Chart, base: Chart) -> Chart:
    categories = list(dict.fromkeys([*base.categories, *ours.categories]))
    if {type(each) for each in categories} in ({datetime}, {float}):
        categories.sort()

    def placed(chart: Chart, series: Series, side: str) -> Series:
        places = {category: at for at, category in enumerate(chart.categories)}

        def spread(numbers: Numbers) -> list[float | None]:
            found = (places.get(category, len(numbers)) for category in categories)
            return [numbers[at] if at < len(numbers) else None for at in found]

        name = f"{series.name}, {side.lower()}" if len(chart.series) > 1 else side
        low, high = (spread(each) if each else () for each in (series.low, series.high))
        return replace(series, name=name, values=spread(series.values), low=low, high=high)

    now = [
        replace(placed(ours, series, SETTING_NAME), colour=at)
        for at, series in enumerate(ours.series)
    ]
    grey = "muted" if ours.style == "xy" else "disabled"
    before = [
        replace(placed(base, series, BASE_NAME), colour=at if len(base.series) > 1 else grey)
        for at, series in enumerate(base.series)
    ]
    if ours.style == "xy":  # two bands would hide each other
        before = [replace(series, mark="dashed", low=(), high=()) for series in before]
    return replace(ours, categories=categories, series=[*now, *before])
