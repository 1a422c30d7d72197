"""The charts of results, as data."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import islice

from headrace.kernel.core.transaction import TIME_CLASSES
from headrace.reports.chart import MOST_SERIES, Chart, Series
from headrace.reports.content import Figure, in_one_unit, is_flattered, measure_label
from headrace.reports.tables import group_measures, interval_start, longest, on_one_clock
from headrace.reports.unit_rows import resources_in
from headrace.results import (
    BY_HOUR_OF_WEEK,
    BY_INTERVAL,
    Estimate,
    Measure,
    Results,
    describe_measure,
    parse_name,
)
from headrace.results.curve import BAND, Curve
from headrace.results.formatting import size_of
from headrace.time_units import UNIT_SECONDS
from headrace.wording import SHORT_DAYS

WHISKERS = "Whiskers are 95% intervals."
_UNFINISHED = "Times at which over 10% of those who arrived are unfinished are left out."
_MOST_BARS, _MOST_GROUPS = 12, 30
_LONG_WAIT = 3 * UNIT_SECONDS["h"]
_MOST_TO_LEAST = 50  # a shorter bar than that can hardly be seen
_NOTHING = Estimate([])
_NO_GROUP: Mapping[str, Estimate] = {}


def result_charts(results: Results) -> Iterator[Chart]:
    classes = [f"transactions.{name}.mean" for name in TIME_CLASSES]
    spent = {n: describe_measure(n).title.split(",")[0] for n in classes if n in results}
    yield from _bars("Where a transaction's time goes", spent, results, "time_spent")
    for title, pattern, tile in (
        ("Utilization", "resources.*.utilization", "utilization"),
        ("Mean wait at each step", "steps.*.wait.mean", "waits"),
        ("Pay by resource", "resources.*.cost", "pay"),
    ):
        names = (name for name in results if parse_name(name).pattern == pattern)
        labels = {name: str(results.describe(name).element) for name in names}
        if tile == "utilization":
            labels = _with_each_machine(labels, results)
        longest_first = sorted(labels.items(), key=lambda each: -(results[each[0]].mean or 0))
        shorter = _far_shorter(dict(longest_first), results) if tile == "waits" else {}
        longer = {name: label for name, label in longest_first if name not in shorter}
        yield from _bars(
            "Mean wait at the slowest steps" if shorter else title, longer, results, tile
        )
        yield from _bars("Mean wait at the other steps", shorter, results, tile)
    yield from time_charts({"": results})
    yield from _staffing(results)
    yield from _week(results)


def _far_shorter(waits: dict[str, str], results: Results) -> dict[str, str]:
    """Those of minutes beside a waiting list of days, which need a chart and unit of their own."""
    seconds = {name: size_of(results[name]) * results.unit_seconds for name in waits}
    longest = max(seconds.values(), default=0)
    is_dwarfed = any(UNIT_SECONDS["min"] <= s < longest / _MOST_TO_LEAST for s in seconds.values())
    if not is_dwarfed or longest < _LONG_WAIT:
        return {}
    return {name: label for name, label in waits.items() if seconds[name] < _LONG_WAIT}


def _with_each_machine(labels: dict[str, str], results: Results) -> dict[str, str]:
    """In place of their mean, which would hide the busiest."""
    for resource in (each for each in resources_in(results) if each.is_machine):
        if members := resource.members():
            labels = {n: each for n, each in labels.items() if n != resource.name("utilization")}
            labels |= {member.name("utilization"): member.title for member in members}
    return labels


def time_charts(options: Mapping[str, Results]) -> Iterator[Chart]:
    """The number in the model, and the main measures by interval, with a line for each option."""
    reference = longest(options)
    if reference.interval_count < 2:
        return
    alike = dict(islice(on_one_clock(options, reference).items(), MOST_SERIES))
    curves = {name: c for name, r in alike.items() if (c := r.curves.get("transactions.wip"))}
    charts = [replace(level_chart("In the model", curves, reference), wide=True)] if curves else []
    charts += [interval_chart(alike, measure) for measure in _outcomes(reference, BY_INTERVAL)[:2]]
    left_out = f" It shows {len(alike)} of {len(options):,} options." * (len(alike) < len(options))
    yield from (replace(chart, note=chart.note + left_out) for chart in charts)


def level_chart(title: str, curves: Mapping[str, Curve], results: Results) -> Chart:
    series = [Series(name, c.mean, c.low, c.high) for name, c in curves.items()]
    note = f"The band holds the middle {BAND[1] - BAND[0]}% of replications."
    tile = {"chart": "level", "measure": next(iter(curves.values())).name}
    return Chart("xy", title, _starts(results), series, "level", note, tile=tile)


def interval_chart(options: Mapping[str, Results], measure: str) -> Chart:
    """A line for each option. Their intervals must be of one length."""
    reference = longest(options)
    starts = _starts(reference)
    described = reference.describe(measure)
    series, note = [], "The band is the 95% interval."
    for name, results in options.items():
        flattered = _flattered_intervals(results, measure)
        shown = [None if at in flattered else at for at in range(len(starts))]
        series.append(group_series(name, results, described, BY_INTERVAL, shown))
        if flattered and _UNFINISHED not in note:
            note += f" {_UNFINISHED}"
    title = f"{measure_label(measure, reference).text}, by time of arrival"
    kind, tile = described.kind, {"chart": "intervals", "measure": measure}
    return Chart("xy", title, starts, series, kind, note, tile=tile)


def _flattered_intervals(results: Results, measure: str) -> set[int]:
    return {
        int(label)
        for label, group in results.groups.get(BY_INTERVAL, {}).items()
        if is_flattered(measure, partial(_estimate_in, group))
    }


def _estimate_in(group: Mapping[str, Estimate], name: str) -> Estimate:
    return group.get(name, _NOTHING)


def week_chart(results: Results, measure: str, by: str) -> Chart:
    """A heat map with a row for each weekday that had arrivals. `by` ends its title."""
    days = sorted({int(hour) // 24 for hour in results.groups.get(BY_HOUR_OF_WEEK, {})})
    described, rows = results.describe(measure), []
    for day in days:
        hours = range(day * 24, day * 24 + 24)
        row = group_series(SHORT_DAYS[day], results, described, BY_HOUR_OF_WEEK, hours)
        rows.append(Series(row.name, row.values))  # intervals would stretch the colour scale
    title = f"{measure_label(measure, results).text}, by {by}"
    columns = [f"{hour:02}" for hour in range(24)]
    return Chart(
        "heat",
        title,
        columns,
        rows,
        described.kind,
        more_is_better=described.better > 0,
        wide=True,
        tile={"chart": "week", "measure": measure},
    )


def group_charts(results: Results, measure: str) -> Iterator[Chart]:
    """A measure in each group, for each attribute that has few enough of them."""
    described = results.describe(measure)
    title, kind = measure_label(measure, results).text, described.kind
    note = WHISKERS if results.replications > 1 else ""
    for by, groups in results.by_attribute.items():
        if 0 < len(labels := list(groups)) <= _MOST_GROUPS:
            series = group_series("Mean", results, described, f"attributes.{by}", labels)
            tile = {"chart": "groups", "measure": measure, "by": by}
            heading = f"{title}, by {results.attribute_title(by)}"
            yield Chart("bars", heading, labels, [series], kind, note, tile=tile)


def group_series(
    name: str, results: Results, measure: Measure, by: str, labels: Iterable[object]
) -> Series:
    """A measure in each of some groups, with gaps where a group lacks it."""
    groups = results.groups.get(by, {})
    found = (groups.get(str(label), _NO_GROUP).get(measure.name, _NOTHING) for label in labels)
    return Series.of(name, found, measure.scale)


def _starts(results: Results) -> list[datetime | float]:
    return [interval_start(results, at) for at in range(results.interval_count)]


def _outcomes(results: Results, by: str) -> Sequence[str]:
    names = group_measures(by, results)
    return [name for name in names if describe_measure(name).kind != "count"]


def _bars(title: str, names: Mapping[str, str], results: Results, tile: str) -> Iterator[Chart]:
    shown = [name for name in names if results[name].mean][:_MOST_BARS]
    if shown:
        largest, _ = in_one_unit(Figure.of(results, name) for name in shown)
        kind, unit = largest.kind, largest.unit
        series = Series.of("Mean", (results[name] for name in shown), largest.scale)
        # None of these can be negative, however wide its interval.
        series = replace(series, low=[low and max(low, 0.0) for low in series.low])
        note = WHISKERS if results.replications > 1 else ""
        yield Chart(
            "bars",
            f"{title} ({unit})" if unit else title,
            [names[n] for n in shown],
            [series],
            kind,
            note,
            tile={"chart": tile},
        )


def _staffing(results: Results) -> Iterator[Chart]:
    """Busy against on duty, for resources whose level changes."""
    rosters = (name for name in results.curves if parse_name(name).key == "on_duty")
    changing = (
        name
        for name in rosters
        if any(len({*run.curves.get(name, ())}) > 1 for run in results.runs)
    )
    for name in islice(changing, 4):
        yield from staffing_chart(results, parse_name(name).owner)


def staffing_chart(results: Results, resource: str) -> Iterator[Chart]:
    """`resource` is a path. There is no chart unless the results are reported by interval."""
    busy, on_duty = (results.curves.get(f"{resource}.{key}") for key in ("busy", "on_duty"))
    if busy and on_duty:
        series = [Series("Busy", busy.mean, busy.low, busy.high), Series("On duty", on_duty.mean)]
        title = f"{results.describe(f'{resource}.busy').element}: busy and on duty"
        tile = {"chart": "staffing", "measure": f"{resource}.busy"}
        yield Chart("xy", title, _starts(results), series, "level", tile=tile)


def _week(results: Results) -> Iterator[Chart]:
    days = {int(hour) // 24 for hour in results.groups.get(BY_HOUR_OF_WEEK, {})}
    if len(days) > 1 and (measures := _outcomes(results, BY_HOUR_OF_WEEK)):
        yield week_chart(results, measures[0], "hour of arrival")
