"""From the outcome of a study to what its report says."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from headrace.reports import tables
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
    Comparison,
    Outcome,
    Results,
    Search,
    Sweep,
    unit_of,
)
from headrace.results.formatting import as_number


def compose(outcome: Outcome, measures: Sequence[str] = (), *, brief: bool = False) -> Report:
    """`measures` come first in a comparison or a sweep; without any, the main ones do.

    A `brief` report saves time by leaving out what is reported by interval.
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
    report.leading_tables = sum(bool(t.rows) for t in report.tables[: report.leading_tables])
    report.tables = [table for table in report.tables if table.rows]
    return report


def _results(results: Results, brief: bool = False) -> Report:
    report = Report("Results", warnings=results.warnings, leading_tables=1)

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


def _search(search: Search) -> Report:
    best, results = search.best, search.results
    assert best and results
    report = _results(results)
    report.kind, report.statements, report.leading_tables = "Search", [search.statement], 2
    checks: list[list[Cell]] = [
        [
            check.constraint.text,
            Figure(check.name, check.estimate),
            None if check.interval is None else tables.interval_start(results, check.interval),
            Label("kept", tone="good") if check.holds else Label("broken", tone="bad"),
        ]
        for check in best.worst
    ]
    columns = ["Constraint", "Result", "Tightest interval", "Verdict"]
    if all(check.interval is None for check in best.worst):
        columns, checks = [*columns[:2], columns[3]], [[*row[:2], row[3]] for row in checks]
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
        *(replace(t, reach="page") if t.reach == "terminal" else t for t in report.tables),
        Table("Trials", [*heads, *best.values], trials, reach="workbook"),
    ]
    if len(report.tables[0].rows) < len(best.values):
        entries = [[path, as_number(value)] for path, value in best.values.items()]
        report.tables.append(Table("Best option", ["Path", "Value"], entries, reach="workbook"))
    return report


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
