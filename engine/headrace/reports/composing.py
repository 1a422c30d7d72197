"""From the outcome of a study to what its report says."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from headrace.reports import tables
from headrace.reports.bottleneck import Strains
from headrace.reports.charts import result_charts
from headrace.reports.comparing import comparison_report
from headrace.reports.content import (
    Cell,
    Figure,
    Heading,
    Label,
    Report,
    Table,
    measure_label,
)
from headrace.reports.sweeping import sweep_report
from headrace.results import (
    BY_INTERVAL,
    Comparison,
    Outcome,
    Results,
    Search,
    Sweep,
    unit_of,
)
from headrace.spreadsheets import as_number

if TYPE_CHECKING:
    from headrace.checks import Model


def compose(
    outcome: Outcome,
    measures: Sequence[str] = (),
    *,
    brief: bool = False,
    model: "Model | None" = None,
) -> Report:
    """`measures` come first in a comparison or a sweep; without any, the main ones do.

    A `brief` report saves time by leaving out what is reported by interval. With the `model`, plain
    results name their bottleneck.
    """
    match outcome:
        case Comparison():
            report = comparison_report(outcome, measures, brief)
        case Sweep():
            report = sweep_report(outcome, measures or outcome.measures)
        case Search():
            report = _search(outcome)
        case _:
            report = _results(outcome.options()[""], brief)
            if model:
                _add_bottleneck(report, Strains(outcome.options()[""], model), brief)
    report.leading_tables = sum(bool(t.rows) for t in report.tables[: report.leading_tables])
    report.tables = [table for table in report.tables if table.rows]
    return report


def _results(results: Results, brief: bool = False) -> Report:
    report = Report("Results", warnings=results.warnings, leading_tables=1)
    report.statements = tables.milestone_statements({"": results})

    main = tables.main_measures(results)
    for name in [name for name in main if not name.startswith("milestones.")][:4]:
        measure = results.describe(name)
        label = Label(measure.full_title, measure.definition)
        unit = unit_of(measure.kind, results.unit_seconds)
        report.headline.append((label, Figure(name, results[name]), unit))
    report.tables = [
        tables.milestone_table({"": results}),
        *tables.result_tables(results),
        *tables.attribute_tables(results),
    ]
    if not brief:
        report.charts += result_charts(results)
        report.tables += [tables.interval_table({"": results}, every=e) for e in (False, True)]
    return report


def _add_bottleneck(report: Report, strains: Strains, brief: bool) -> None:
    if strains.bottleneck and len(strains.by_step) > 1:
        report.statements.append(strains.verdict())
        if not brief:
            report.charts.insert(0, strains.chart())


def _search(search: Search) -> Report:
    best, results = search.best, search.results
    assert best and results
    report = _results(results)
    report.kind, report.statements, report.leading_tables = "Search", [search.statement], 3
    checks: list[list[Cell]] = [
        [
            check.constraint.in_words(results.describe(check.constraint.measure).full_title),
            Figure(check.name, check.estimate),
            None if check.interval is None else tables.interval_start(results, check.interval),
            Label("kept", tone="good") if check.holds else Label("broken", tone="bad"),
        ]
        for check in best.worst
    ]
    columns = ["Constraint", "Result", "Tightest interval", "Verdict"]
    if all(check.interval is None for check in best.worst):
        columns, checks = [*columns[:2], columns[3]], [[*row[:2], row[3]] for row in checks]
    report.charts.sort(key=lambda chart: chart.style != "lines")  # the roster, before the totals
    objective = measure_label(search.objective, results)
    trials: list[list[Cell]] = [
        [
            number,
            "yes" if trial.feasible else "no",
            Figure(search.objective, trial.objective),
            *(Figure(check.name, check.estimate) for check in trial.worst),
            *map(as_number, trial.values.values()),
        ]
        for number, trial in enumerate(search.trials, 1)
    ]
    heads: list[Heading] = [
        "Trial",
        "Keeps the limits",
        objective,
        *(c.text for c in search.constraints),
    ]
    report.tables = [
        Table("Best option", ["Path", "Value"], _collapsed(best.values)),
        Table("Constraints", columns, checks),
        _roster(search, results),
        *(replace(t, reach="page") if t.reach == "terminal" else t for t in report.tables),
        Table("Trials", [*heads, *best.values], trials, reach="workbook"),
    ]
    if len(report.tables[0].rows) < len(best.values):
        entries = [[path, as_number(value)] for path, value in best.values.items()]
        report.tables.append(Table("Best option", ["Path", "Value"], entries, reach="workbook"))
    return report


def _roster(search: Search, results: Results) -> Table:
    """Who is on duty in each interval, beside the measures that had to hold there."""
    paths = search.best.values if search.best else ()
    varied = dict.fromkeys(".".join(path.split(".")[:2]) for path in paths)
    curves = {each: curve for each in varied if (curve := results.curves.get(f"{each}.on_duty"))}
    names = list(dict.fromkeys(c.measure for c in search.constraints if c.every_interval))
    groups = results.groups.get(BY_INTERVAL, {})
    columns: list[Heading] = ["From"]
    columns += [results.labels.get(each, each.removeprefix("resources.")) for each in curves]
    columns += [measure_label(name, results) for name in names]
    rows: list[list[Cell]] = [
        [
            tables.interval_start(results, at),
            *levels,
            *tables.figures(groups.get(str(at), {}), names),
        ]
        for at, levels in enumerate(zip(*(curve.mean for curve in curves.values()), strict=True))
        if any(levels)
    ]
    note = "Units on duty. Intervals with nobody on duty are left out."
    long = len(rows) > tables.PAGE_ROWS
    return Table("Roster", columns, rows, note, "workbook" if long else "terminal", alone=True)


def _collapsed(values: Mapping[str, str]) -> list[list[Cell]]:
    """Consecutive entries of a list on one row."""
    rows: list[tuple[str, int, list[str]]] = []
    for path, value in values.items():
        match = re.fullmatch(r"(.+)\.(\d+)", path)
        stem, index = (match[1], int(match[2])) if match else (path, -1)
        if match and rows and rows[-1][0] == stem and rows[-1][1] + len(rows[-1][2]) == index:
            rows[-1][2].append(value)
        else:
            rows.append((stem, index, [value]))
    return [[_span(stem, first, len(run)), ", ".join(run)] for stem, first, run in rows]


def _span(stem: str, first: int, count: int) -> str:
    if first < 0:
        return stem
    return f"{stem}.{first}" if count == 1 else f"{stem}, entries {first} to {first + count - 1}"
