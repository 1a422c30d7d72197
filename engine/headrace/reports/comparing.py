"""The report of a comparison of scenarios."""

from collections.abc import Sequence

from headrace.reports import tables
from headrace.reports.charts import time_charts
from headrace.reports.content import (
    Cell,
    Chart,
    Figure,
    Label,
    Report,
    Series,
    Table,
    measure_label,
)
from headrace.reports.options import VERDICTS, figure_of, leading_measures, merged_warnings, tone_of
from headrace.results import (
    BASE,
    Comparison,
    Difference,
    Estimate,
    Results,
    describe_measure,
    format_estimate,
    grouped_name,
    unit_of,
)
from headrace.results.comparison import COST

_PER = 1000  # units of cost
_MOST_GROUPS = 12


def comparison_report(comparison: Comparison, asked: Sequence[str], brief: bool) -> Report:
    options, base = comparison.scenarios, comparison.base
    main = leading_measures(asked, options.values())
    rows = [
        [
            measure_label(name, base),
            *(figure_of(r, name, base) for r in options.values()),
        ]
        for name in main
    ]
    report = Report("Comparison of scenarios", warnings=merged_warnings(options), leading_tables=3)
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
    if brief:
        return report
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


def _with_groups(names: Sequence[str], results: Results) -> list[str]:
    """The first measure that is reported by attribute is followed by each group's."""
    for at, name in enumerate(names):
        grouped = [
            grouped_name(name, by, label)
            for by, groups in results.by_attribute.items()
            if len(groups) <= _MOST_GROUPS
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
        tone = tone_of(name, difference)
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
