"""The charts of results, as data."""

from collections.abc import Iterator, Mapping, Sequence

from headrace.kernel.transaction import TIME_CLASSES
from headrace.reports.content import Chart, Series, measure_label
from headrace.reports.tables import group_measures, interval_count, interval_start
from headrace.results import (
    BY_HOUR_OF_WEEK,
    BY_INTERVAL,
    Estimate,
    Results,
    describe_measure,
    unit_of,
)
from headrace.results.curve import BAND
from headrace.wording import SHORT_DAYS

WHISKERS = "Whiskers are 95% intervals."
_MOST_BARS = 12
_NOTHING = Estimate([])


def result_charts(results: Results) -> Iterator[Chart]:
    classes = [f"transactions.{name}.mean" for name in TIME_CLASSES]
    spent = {n: describe_measure(n).title.split(",")[0] for n in classes if n in results}
    yield from _bars("Where a transaction's time goes", spent, results)
    for title, section, ending in (
        ("Utilization", "resources.", ".utilization"),
        ("Mean wait at each step", "steps.", ".wait.mean"),
        ("Pay by resource", "resources.", ".cost"),
    ):
        names = [name for name in results if name.startswith(section) and name.endswith(ending)]
        names.sort(key=lambda name: -(results[name].mean or 0))
        yield from _bars(title, {n: str(results.describe(n).element) for n in names}, results)
    yield from time_charts({"": results})
    yield from _staffing(results)
    yield from _week(results)


def time_charts(options: Mapping[str, Results]) -> Iterator[Chart]:
    """The number in the model, and the main measures by interval, with a line for each option."""
    longest = max(options.values(), key=interval_count)
    starts = [interval_start(longest, at) for at in range(interval_count(longest))]
    if len(starts) < 2:
        return
    alike = {name: r for name, r in options.items() if r.interval == longest.interval}
    curves = {name: c for name, r in alike.items() if (c := r.curves.get("transactions.wip"))}
    if curves:
        series = [Series(name, c.mean, c.low, c.high) for name, c in curves.items()]
        note = f"The band holds the middle {BAND[1] - BAND[0]}% of replications."
        yield Chart("lines", "In the model", starts, series, "level", note)
    for measure in _outcomes(longest, BY_INTERVAL)[:2]:
        series = [
            Series.of(
                name, (groups.get(str(at), {}).get(measure, _NOTHING) for at in range(len(starts)))
            )
            for name, results in alike.items()
            for groups in [results.groups.get(BY_INTERVAL, {})]
        ]
        title = f"{measure_label(measure, longest).text}, by time of arrival"
        kind = describe_measure(measure).kind
        yield Chart("lines", title, starts, series, kind, "The band is the 95% interval.")


def _outcomes(results: Results, by: str) -> Sequence[str]:
    names = group_measures(results.groups.get(by, {}).values())
    return [name for name in names if describe_measure(name).kind != "count"]


def _bars(title: str, names: Mapping[str, str], results: Results) -> Iterator[Chart]:
    shown = [name for name in names if results[name].mean][:_MOST_BARS]
    if shown:
        kind = describe_measure(shown[0]).kind

        unit = unit_of(kind, results.unit_seconds)
        series = Series.of("Mean", (results[name] for name in shown))
        note = WHISKERS if results.replications > 1 else ""
        yield Chart(
            "bars",
            f"{title} ({unit})" if unit else title,
            [names[n] for n in shown],
            [series],
            kind,
            note,
        )


def _staffing(results: Results) -> Iterator[Chart]:
    """Busy against on duty, for resources whose level changes."""
    starts = [interval_start(results, at) for at in range(interval_count(results))]
    rostered = [
        (name.removesuffix(".on_duty"), curve)
        for name, curve in results.curves.items()
        if name.startswith("resources.") and name.endswith(".on_duty") and len(set(curve.mean)) > 1
    ]
    for resource, on_duty in rostered[:4]:
        if busy := results.curves.get(f"{resource}.busy"):
            series = [
                Series("Busy", busy.mean, busy.low, busy.high),
                Series("On duty", on_duty.mean),
            ]
            title = f"{results.describe(f'{resource}.busy').element}: busy and on duty"
            yield Chart("lines", title, starts, series, "level")


def _week(results: Results) -> Iterator[Chart]:
    hours = results.groups.get(BY_HOUR_OF_WEEK, {})
    days = sorted({int(hour) // 24 for hour in hours})
    for measure in _outcomes(results, BY_HOUR_OF_WEEK)[: len(days) > 1]:
        rows = [
            Series(
                SHORT_DAYS[day], [hours.get(str(at), {}).get(measure, _NOTHING).mean for at in span]
            )
            for day in days
            for span in [range(day * 24, day * 24 + 24)]
        ]
        title = f"{measure_label(measure, results).text}, by hour of arrival"
        described, columns = describe_measure(measure), [f"{hour:02}" for hour in range(24)]
        yield Chart(
            "heat", title, columns, rows, described.kind, more_is_better=described.better > 0
        )
