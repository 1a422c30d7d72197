"""The tables of one model's results."""

import math
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from functools import lru_cache

from headrace.reports.content import (
    PAGE_ROWS,
    Cell,
    Figure,
    Heading,
    Table,
    cell_text,
    measure_label,
    reach_of,
    tells,
)
from headrace.reports.unit_rows import Row, grid
from headrace.reports.unit_tables import census_table, resource_tables
from headrace.results import BY_INTERVAL, MEASURES, Estimate, Results, describe_measure, parse_name
from headrace.results.packing import all_keys
from headrace.results.replication import BY_ITEM
from headrace.results.results import MILESTONE_PERCENTILES
from headrace.time_units import UNIT_SECONDS

SHEET_CELLS = 1_000_000  # a larger table keeps only its main measures
ABRIDGED = "It is too large to hold more than the main measures: export as .csv or .sqlite for all."
_MAIN_PER_SECTION = 4
_MORE_ITEMS = "The {:,} of {:,} with the lowest fill rates. Export as .csv or .sqlite for all."
_BUSIEST_PATHS = 20
_MORE_PATHS = "The busiest {:,} of {:,}. Export as .csv or .sqlite for all."
_NEVER = "never"
_ORDER = {name: place for place, name in enumerate(MEASURES)}
_LISTS = {
    "Own": "Your measures", "Flow": "Transactions", "Time": "Time", "Goal": "Goals", "Cost": "Cost",
}  # fmt: skip
_GRIDS = {  # topic: (title, what a row is, the columns)
    "Queue": (
        "Queues",
        "Step",
        "entered held_back.mean wait.mean wait.p90 wait.max within_target queue.mean queue.max"
        " work.mean delay.mean load.mean abandoned rejected",
    ),
    "Stock": (
        "Stocks",
        "Stock",
        "fill_rate short backorders.mean mean min final orders value.mean cost",
    ),
    "Generator": ("Generators", "Generator", "created discarded_inactive discarded_suppressed"),
}
_BOOKINGS = "booked waiting_list.mean waiting_list.max"
_CENSUS = "census.mean census.max census.full census.full_share"
_GOALS = ("targets.*.share", "transactions.within_target", "steps.*.within_target")
_LOSSES = ("transactions.abandoned", "transactions.rejected")
_MAIN = (
    "measures.*", *_GOALS, "milestones.*.time", "transactions.cycle.mean", "cost.total",
    "transactions.completed", *_LOSSES, "transactions.cycle.p90", "transactions.wip.mean",
    "resources.*.utilization", "resources.*.oee", "stocks.*.fill_rate", "variables.*.final",
)  # fmt: skip
_MAIN_IF_SATURATED = ("measures.*", *_GOALS, "transactions.completed", "resources.*.oee", *_MAIN)
_MAIN_IN_GROUPS = (
    "transactions.created", *_GOALS, "measures.*", "transactions.cycle.mean", *_LOSSES,
    "steps.*.wait.mean",
)  # fmt: skip


def result_tables(results: Results) -> list[Table]:
    """The tables by topic. Measures that are zero or empty throughout are left out."""
    by_topic: dict[str, list[str]] = {}
    for name in results:
        by_topic.setdefault(describe_measure(name).table, []).append(name)
    by_topic.setdefault("Flow", []).extend(
        n for n in results if n.startswith("transactions.census")
    )
    ends = [n for n in results if _pattern(n) == "steps.*.cycle.mean"]
    if len(ends) > 1:
        by_topic["Flow"] += [f"{parse_name(name).owner}.entered" for name in ends]
    tables = [_list(title, by_topic.get(topic, []), results) for topic, title in _LISTS.items()]
    tables += resource_tables(results)
    tables.append(_grid("Bookings", "Step", _BOOKINGS, by_topic.get("Queue", []), results))
    tables += [_grid(*shape, by_topic.get(topic, []), results) for topic, shape in _GRIDS.items()]
    tables += [*item_tables(results), *census_tables(results)]
    tables.append(_traffic(by_topic.get("Traffic", []), results))
    tables.append(_list("Variables and statistics", by_topic.get("Variable", []), results))
    return [table for table in tables if table.rows]


def census_tables(results: Results) -> list[Table]:
    names = [name for name in results if describe_measure(name).table == "Census"]
    own = [name for name in names if name.startswith("steps")]
    steps = _grid(f"Steps at {results.glossary.census}", "Step", _CENSUS, own, results)
    return [census_table(results, _CENSUS), steps]


def _traffic(names: Sequence[str], results: Results) -> Table:
    """The busiest paths, each in one direction."""
    used = sorted(filter(lambda n: results[n].mean, names), key=lambda n: -(results[n].mean or 0))
    rows: list[list[Cell]] = []
    for name in used[:_BUSIEST_PATHS]:
        ends = parse_name(name).element, parse_name(name).destination
        titles = [results.labels.get(f"places.{end}") or end for end in ends]
        rows.append([*titles, Figure.of(results, name)])
    note = _MORE_PATHS.format(len(rows), len(used)) if len(used) > len(rows) else ""
    return Table("Traffic", ["From", "To", "Trips"], rows, note)


def item_tables(results: Results) -> list[Table]:
    """For each stock of many items, a row for each, with those that most often ran short first."""
    groups, tables = results.groups.get(BY_ITEM, {}), []
    for rate in [name for name in results if _pattern(name) == "stocks.*.fill_rate"]:
        own = {label: group for label, group in groups.items() if rate in group}
        names = [f"{parse_name(rate).owner}.{key}" for key in _GRIDS["Stock"][2].split()]
        names = [name for name in names if tells(name, results[name])]
        ranked = sorted(own, key=lambda label: _or_last(own[label][rate].mean))
        rows = [[label, *figures(results, own[label], names)] for label in ranked[:PAGE_ROWS]]
        columns: list[Heading] = ["Item", *(measure_label(n, results, alone=False) for n in names)]
        note = _MORE_ITEMS.format(len(rows), len(own)) if len(own) > len(rows) else ""
        tables.append(Table(f"Items of {results.describe(rate).element}", columns, rows, note))
    return tables


def _or_last(mean: float | None) -> float:
    return math.inf if mean is None else mean


def main_measures(*options: Results) -> list[str]:
    """The few measures that say most about these results, the most telling first.

    They begin with the model's headline measures.
    """
    patterns = _MAIN_IF_SATURATED if any(each.glossary.is_saturated for each in options) else _MAIN
    found: dict[str, dict[str, None]] = {pattern: {} for pattern in patterns}
    for results in options:
        for name in results:
            names = found.get(_pattern(name))
            if names is not None and name not in names and tells(name, results[name]):
                names[name] = None
    # A mean over only the runs that reached a milestone would flatter it.
    found["milestones.*.time"] = {
        name if _always_observed(name, options) else f"{parse_name(name).owner}.reached": None
        for name in found["milestones.*.time"]
    }
    variables = found.pop("variables.*.final")
    main = [name for names in found.values() for name in list(names)[:_MAIN_PER_SECTION]]
    # A variable that ends the same in every option is a setting, not a result.
    moved = [name for name in variables if len({r[name].mean for r in options if name in r}) > 1]
    chosen = [name for each in options for name in each.glossary.headline if name in each]
    return list(dict.fromkeys([*chosen, *main, *moved[:_MAIN_PER_SECTION]]))


def group_measures(by: str, *options: Results, every: bool = False) -> list[str]:
    """The measures worth a column in a table of groups. Those that are 0 overall are not."""
    names = all_keys(group for results in options for group in results.groups.get(by, {}).values())
    telling = [name for name in names if any(_tells_apart(name, results) for results in options)]
    first = [name for pattern in _MAIN_IN_GROUPS for name in telling if _pattern(name) == pattern]
    return list(dict.fromkeys([*first, *telling])) if every else first[:6]


def _tells_apart(name: str, results: Results) -> bool:
    mean = results[name].mean if name in results else None
    return bool(mean) or (mean == 0 and results.describe(name).kind == "share")


def attribute_tables(results: Results) -> list[Table]:
    tables = []
    for attribute, groups in results.by_attribute.items():
        if groups:
            names = group_measures(f"attributes.{attribute}", results)
            title = results.attribute_title(attribute)
            columns: list[Heading] = [title, *(measure_label(name, results) for name in names)]
            rows = [[label, *figures(results, group, names)] for label, group in groups.items()]
            tables.append(Table(f"By {title}", columns, rows, reach=reach_of(len(rows))))
    return tables


def longest(options: Mapping[str, Results]) -> Results:
    """The option with the most report intervals."""
    return max(options.values(), key=lambda results: results.interval_count)


def on_one_clock(options: Mapping[str, Results], reference: Results) -> dict[str, Results]:
    """The options that can share an axis of time with the reference."""
    return {
        name: r
        for name, r in options.items()
        if r.unit_seconds == reference.unit_seconds and r.has_intervals_of(reference)
    }


def interval_table(options: Mapping[str, Results], *, every: bool) -> Table:
    """A row for each interval of arrival. With `every` measure and curve, it is for a workbook."""
    first, length = longest(options), sum(each.interval_count for each in options.values())
    names = group_measures(BY_INTERVAL, *options.values(), every=every)
    curves = [n for n in first.curves if every or n.endswith(".on_duty")][: None if every else 2]
    note = "Transactions count in the interval in which they arrived. Times are of the completed."
    if not every and length > PAGE_ROWS:
        return Table("By interval", [], [])
    if length * (2 * len(names) + len(curves)) > SHEET_CELLS:
        names, note = group_measures(BY_INTERVAL, *options.values()), f"{note} {ABRIDGED}"
    columns: list[Heading] = ["Scenario"] if len(options) > 1 else []
    columns += ["Interval from", *(first.curve_title(n) for n in curves if n.endswith(".on_duty"))]
    columns += [measure_label(name, first) for name in names]
    columns += [f"{first.curve_title(n)}, mean" for n in curves if not n.endswith(".on_duty")]
    rows: list[list[Cell]] = []
    for option, results in options.items():
        by_interval = results.groups.get(BY_INTERVAL, {})
        for at in range(results.interval_count):
            levels = {name: _level(results, name, at) for name in curves}
            row: list[Cell] = [option] if len(options) > 1 else []
            row += [interval_start(results, at)]
            row += [level for name, level in levels.items() if name.endswith(".on_duty")]
            found: Mapping[str, Estimate] = by_interval.get(str(at), {})
            row += [
                Figure(first.describe(name), results.converted(found[name], name, first))
                if name in found
                else None
                for name in names
            ]
            rows.append(row + [v for name, v in levels.items() if not name.endswith(".on_duty")])
    return Table("By interval", columns, rows, note, "workbook" if every else "page")


def milestone_table(options: Mapping[str, Results]) -> Table:
    percents = MILESTONE_PERCENTILES[:3]
    columns = ["Milestone", "Reached in", *(f"{percent}% of runs by" for percent in percents)]
    rows: list[list[Cell]] = []
    for option, results in options.items():
        for name, estimate in _milestones(results).items():
            title = " with ".join(filter(None, (results.describe(name).element, option)))
            dates = [_reached_by(results, estimate, percent) for percent in percents]
            rows.append([title, f"{estimate.count} of {results.replications}", *dates])
    return Table("Milestones", columns, rows, "A run that never reached one counts as the latest.")


def milestone_statements(options: Mapping[str, Results]) -> list[str]:
    """When each milestone is reached, in words."""
    return [
        f"{f'With {option}, ' if option else ''}“{results.describe(name).element}”"
        f" {_when(results, estimate)}."
        for option, results in options.items()
        for name, estimate in list(_milestones(results).items())[:_MAIN_PER_SECTION]
    ]


def _milestones(results: Results) -> dict[str, Estimate]:
    return {n: results[n] for n in results if _pattern(n) == "milestones.*.time"}


def _when(results: Results, times: Estimate) -> str:
    median, late = (cell_text(_reached_by(results, times, percent)) for percent in (50, 90))
    reached = f"{times.count:,} of {results.replications:,} runs"
    if not times.count:
        return "is not reached before the run ends"
    if median == _NEVER:
        return f"is reached in only {reached}"
    if len(set(times.values)) == 1:
        return f"is reached at {median}"
    rest = f"but at all in only {reached}" if late == _NEVER else f"and by {late} in 90%"
    return f"is reached by {median} in half of the runs, {rest}"


def _reached_by(results: Results, times: Estimate, percent: int) -> str | float | date:
    """Where runs differ by more than a day, the time of day would be noise."""
    if (time := times.percentile(percent)) is None:
        return _NEVER
    if (moment := results.date(time)) is None:
        return time
    seen = [each for each in times.values if each is not None]
    days_apart = (max(seen) - min(seen)) * results.unit_seconds / UNIT_SECONDS["d"]
    return moment.date() if days_apart > 1 else moment


def figures(results: Results, group: Mapping[str, Estimate], names: Iterable[str]) -> list[Cell]:
    return [Figure(results.describe(n), group[n]) if n in group else None for n in names]


def interval_start(results: Results, index: int) -> datetime | float:
    return results.interval_date(index) or index * (results.interval or 1)


def _level(results: Results, name: str, at: int) -> float | None:
    curve = results.curves.get(name)
    return curve.mean[at] if curve and at < len(curve.mean) else None


def _always_observed(name: str, options: Iterable[Results]) -> bool:
    return all(each[name].count == each.replications for each in options if name in each)


@lru_cache(maxsize=65536)
def _pattern(name: str) -> str:
    return parse_name(name).pattern


def _list(title: str, names: Sequence[str], results: Results) -> Table:
    """Of an end step's cycle times only the mean is listed, and only if there are several ends."""
    ends = [name for name in names if _pattern(name) == "steps.*.cycle.mean"]
    listed = [
        name
        for name in names
        if tells(name, results[name])
        and not name.startswith("milestones.")
        and (not _pattern(name).startswith("steps.*.cycle") or (name in ends and len(ends) > 1))
    ]
    if title in _LISTS.values():
        listed.sort(key=lambda name: _ORDER[_pattern(name)])
    if title == _LISTS["Goal"]:  # each target's figures stay together
        owners = list(dict.fromkeys(parse_name(name).owner for name in listed))
        listed.sort(key=lambda name: owners.index(parse_name(name).owner))
    rows: list[list[Cell]] = [[measure_label(n, results), Figure.of(results, n)] for n in listed]
    return Table(title, ["Measure", "Mean"], rows)


def _grid(title: str, noun: str, keys: str, names: Sequence[str], results: Results) -> Table:
    """A row for each element of these measures, unless it has only its entries to show."""
    rows = [Row(results, owner) for owner in dict.fromkeys(parse_name(n).owner for n in names)]
    telling = [key for key in keys.split() if key != "entered"]
    return grid(title, noun, keys, [row for row in rows if any(map(row.tells, telling))])
