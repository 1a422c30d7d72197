"""From the outcome of a study to what its report says."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from headrace.reports import tables
from headrace.reports.charts import WHISKERS, result_charts, time_charts
from headrace.reports.content import (
    Cell,
    Chart,
    Figure,
    Heading,
    Label,
    Report,
    Series,
    Table,
    Tone,
    measure_label,
)
from headrace.results import (
    BASE,
    Comparison,
    Difference,
    Estimate,
    Outcome,
    Results,
    RunWarning,
    Search,
    Sweep,
    describe_measure,
    format_estimate,
    grouped_name,
    unit_of,
)
from headrace.results.comparison import COST
from headrace.results.formatting import as_number

VERDICTS = {
    "higher": "higher",
    "lower": "lower",
    "same": "the same",
    "noise": "within noise",
    "unknown": "cannot tell",
}
_PER = 1000  # units of cost
_MOST_GROUPS = 12
_MOST_COLUMNS = 5


def compose(outcome: Outcome, measures: Sequence[str] = ()) -> Report:
    """`measures` come first in a comparison or a sweep; without any, the main ones do."""
    match outcome:
        case Comparison():
            report = _comparison(outcome, measures)
        case Sweep():
            report = _sweep(outcome, measures or outcome.measures)
        case Search():
            report = _search(outcome)
        case _:
            report = _results(outcome.options()[""])
    report.leading_tables = sum(bool(t.rows) for t in report.tables[: report.leading_tables])
    report.tables = [table for table in report.tables if table.rows]
    return report


def _results(results: Results) -> Report:
    report = Report("Results", warnings=results.warnings, leading_tables=1)
    report.charts += result_charts(results)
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
        *(tables.interval_table({"": results}, every=every) for every in (False, True)),
    ]
    return report


def _comparison(comparison: Comparison, asked: Sequence[str]) -> Report:
    options, base = comparison.scenarios, comparison.base
    main = _leading(asked, options.values())
    rows = [
        [
            measure_label(name, base),
            *(_figure(r, name, base) for r in options.values()),
        ]
        for name in main
    ]
    report = Report("Comparison of scenarios", warnings=_warnings(options), leading_tables=3)
    report.tables = [
        _changes(comparison),
        Table("Side by side", ["Measure", *options], rows),
        tables.milestone_table(options),
    ]
    for scenario in comparison.alternatives:
        shared = [name for name in main if comparison.shares(scenario, name)]
        report.statements += [comparison.statement(scenario, n) for n in shared[: len(asked) or 1]]
        report.tables.append(_differences(comparison, scenario, _with_groups(shared, base)))
    report.statements += _best_value(comparison, main[0]) if main else []
    report.tables.append(tables.interval_table(options, every=True))
    for name in main[:4]:
        if scenarios := [s for s in comparison.alternatives if comparison.shares(s, name)]:
            series = Series.of("Difference", (comparison.difference(s, name) for s in scenarios))
            title = f"{measure_label(name, base).text}: difference from {BASE}"
            note = "Whiskers are paired 95% intervals; one that crosses zero may be noise."
            kind = describe_measure(name).kind
            report.charts.append(Chart("bars", title, scenarios, [series], kind, note))
    report.charts += time_charts(options)
    return report


def _leading(asked: Sequence[str], options: Iterable[Results]) -> list[str]:
    listed = [results for results in options if results.replications]

    return list(dict.fromkeys([*asked, *tables.main_measures(*listed)]))


def _figure(results: Results, name: str, base: Results) -> Figure | None:
    return Figure(name, results.in_units_of(base, name)) if name in results else None


def _with_groups(names: Sequence[str], results: Results) -> list[str]:
    """The first measure that is reported by attribute is followed by each group's."""
    for at, name in enumerate(names):
        grouped = [
            grouped_name(name, by, label)
            for by, groups in results.groups.items()
            if by.startswith("attributes.") and len(groups) <= _MOST_GROUPS
            for label, group in groups.items()
            if name in group
        ]
        if grouped:
            return list(dict.fromkeys([*names[: at + 1], *grouped, *names[at + 1 :]]))
    return list(names)


def _changes(comparison: Comparison) -> Table:
    rows = [
        [scenario, path, value]
        for scenario, changes in comparison.changes.items()
        for path, value in changes.items()
    ]
    return Table("Options", ["Scenario", "Changes", "To"], rows)


def _differences(comparison: Comparison, scenario: str, names: Sequence[str]) -> Table:
    base, rows = comparison.base, []
    priced = comparison.shares(scenario, COST) and comparison.per_cost(scenario, COST) is not None
    for name in (name for name in names if comparison.shares(scenario, name)):
        difference = comparison.difference(scenario, name)
        tone = _tone(name, difference)
        row: list[Cell] = [measure_label(name, base), Figure(name, base[name])]
        row += [
            Figure(name, difference, True, tone),
            Label(VERDICTS[difference.verdict], tone=tone),
        ]
        if priced:
            ratio = None if name == COST else _per_cost(comparison, scenario, name)
            row.append(Figure(name, ratio, signed=True) if ratio else None)
        rows.append(row)
    columns = ["Measure", BASE, "Difference", "Verdict", f"Per {_PER:,} extra cost"][: 4 + priced]
    return Table(f"{scenario} against {BASE}", columns, rows)


def _per_cost(comparison: Comparison, scenario: str, name: str) -> Estimate | None:
    ratio = comparison.per_cost(scenario, name)
    return ratio and ratio.scaled(_PER)


def _best_value(comparison: Comparison, name: str) -> list[str]:
    """Which of several costlier options does most for its money."""
    measure = comparison.base.describe(name)
    ratios = {
        scenario: ratio
        for scenario in comparison.alternatives
        if comparison.shares(scenario, name) and comparison.shares(scenario, COST)
        if (ratio := _per_cost(comparison, scenario, name))
    }
    ranked = sorted(ratios, key=lambda scenario: -measure.better * (ratios[scenario].mean or 0))
    if len(ranked) < 2 or name == COST or measure.better * (ratios[ranked[0]].mean or 0) <= 0:
        return []
    best, second = (ratios[scenario] for scenario in ranked[:2])
    pairs = zip(best.values, second.values, strict=False)
    lead = Difference.of_pairs(pairs, exact=not comparison.base.is_random)
    gain = format_estimate(best, measure.kind, signed=True).replace("%", "")
    unit = (
        "points" if measure.kind == "share" else unit_of(measure.kind, comparison.base.unit_seconds)
    )
    margin = "is more than noise" if lead.distinguishable else "cannot be told from noise"
    return [
        f"{ranked[0]} does most for “{measure.full_title}” per unit of cost:"
        f" {f'{gain} {unit}'.strip()} for each {_PER:,}. Its lead over {ranked[1]} {margin}."
    ]


def _tone(name: str, difference: Difference) -> Tone:
    if not difference.distinguishable:
        return "muted"
    gain = describe_measure(name).better * (difference.mean or 0)
    return "good" if gain > 0 else "bad" if gain < 0 else ""


def _warnings(options: Mapping[str, Results]) -> list[RunWarning]:
    """Each warning once, with the options that gave it."""
    found: dict[tuple[str, str], dict[str, RunWarning]] = {}
    for option, results in options.items():
        for warning in results.warnings:
            found.setdefault((warning.code, warning.where), {})[option] = warning
    merged = []
    for cases in found.values():
        (option, first), *others = cases.items()
        also = "; ".join(name for name, _ in others) if len(others) < 4 else f"{len(others)} more"
        text = f"With {option}: {first.text}" + (f" Also with {also}." if others else "")
        alike = len(cases) == len(options) and all(w.text == first.text for _, w in others)
        merged.append(first if alike else replace(first, text=text))
    return merged


def _sweep(sweep: Sweep, asked: Sequence[str]) -> Report:
    options = {point.name: point.results for point in sweep.points}
    main, first = _leading(asked, options.values()), sweep.points[0].results
    settings = tuple(
        ".".join(path.split(".")[:2]) + "."
        for path in sweep.factors
        if path.startswith("variables.")
    )
    varied = [name for name in main if not name.startswith(settings)]
    shown = list(asked) or varied[:_MOST_COLUMNS]
    labels = {name: measure_label(name, first) for name in shown}
    rows = [
        [as_number(point.values.get(path, BASE)) for path in sweep.factors]
        + [_figure(point.results, name, first) for name in shown]
        for point in sweep.points
    ]
    report = Report("Sweep", warnings=_warnings(options), leading_tables=2)
    report.tables = [Table("Options", [*sweep.factors, *labels.values()], rows)]
    report.tables.append(_sensitivity(sweep, shown[: len(asked) or 2], labels))
    for name in shown[: len(asked) or 2]:
        report.charts += _sweep_charts(sweep, name, labels[name].text)
    report.charts.sort(key=lambda chart: chart.style)
    return report


def _sensitivity(sweep: Sweep, names: Sequence[str], labels: Mapping[str, Label]) -> Table:
    rows: list[list[Cell]] = [
        [
            labels[name],
            f"{effect.path}: {effect.first_value} → {effect.last_value}",
            Figure(name, effect.swing, True, _tone(name, effect.swing)),
            Label(VERDICTS[effect.swing.verdict], tone=_tone(name, effect.swing)),
        ]
        for name in names
        for effect in sweep.tornado(name)
    ]
    note = "Averaged over the other paths' values." if _is_averaged(sweep) else ""
    return Table("Sensitivity", ["Measure", "Change", "Effect", "Verdict"], rows, note)


def _is_averaged(sweep: Sweep) -> bool:
    return sweep.design == "factorial" and len(sweep.factors) > 1


def _sweep_charts(sweep: Sweep, name: str, title: str) -> Iterator[Chart]:
    kind = describe_measure(name).kind
    if len(effects := sweep.tornado(name)) > 1:
        ends = [
            Series("First value", [effect.first.mean for effect in effects]),
            Series("Last value", [effect.last.mean for effect in effects]),
        ]
        paths = [f"{e.path} ({e.first_value} → {e.last_value})" for e in effects]
        yield Chart("bars", f"What moves {title}", paths, ends, kind, "", sweep.centre(name) or 0)
    averaged = " Averaged over the other paths' values." if _is_averaged(sweep) else ""
    for effect in effects[:3]:
        response = sweep.response(effect.path, name)
        levels, series = [as_number(v) for v in response], [Series.of("Mean", response.values())]
        heading = f"{title} against {effect.path}"
        numbers = [level for level in levels if isinstance(level, float)]
        if sorted(numbers) == levels:
            yield Chart(
                "lines", heading, levels, series, kind, f"The band is the 95% interval.{averaged}"
            )
        else:
            yield Chart("bars", heading, list(response), series, kind, WHISKERS + averaged)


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
