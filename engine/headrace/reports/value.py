"""What each scenario of a comparison does for its money."""

from headrace.reports.content import Cell, Chart, Figure, Report, Series, Table, measure_label
from headrace.reports.options import tone_of
from headrace.results import Comparison, Difference, Estimate, format_estimate, unit_of
from headrace.results.comparison import COST

_PER = 1000  # units of cost
PER_COST = f"Per {_PER:,} extra cost"


def per_cost(comparison: Comparison, scenario: str, name: str) -> Estimate | None:
    """None unless the scenario surely costs more than the base."""
    if name == COST or not all(comparison.shares(scenario, each) for each in (name, COST)):
        return None
    ratio = comparison.per_cost(scenario, name)
    return ratio and ratio.scaled(_PER)


def value_for_money(comparison: Comparison, name: str) -> Report:
    """A ranking of the costlier scenarios, if there are several and the measure has a good way."""
    # Breaches per unit of cost do not depend on the run's length, as a rate per unit would.
    name = name.replace(".breach_rate", ".breaches")
    measure, report = comparison.base.describe(name), Report("Value for money")
    ratios = {s: r for s in comparison.alternatives if (r := per_cost(comparison, s, name))}
    if len(ratios) < 2 or not measure.better:
        return report
    ranked = dict(sorted(ratios.items(), key=lambda each: -measure.better * (each[1].mean or 0)))
    label, titles = measure_label(name, comparison.base).text, list(map(comparison.title, ranked))
    rows = [_row(comparison, scenario, name, ratio) for scenario, ratio in ranked.items()]
    columns = ["Scenario", "Extra cost", f"{label}, difference", PER_COST]
    note = "The best value comes first. Intervals are paired."
    report.tables = [Table(report.kind, columns, rows, note)]
    series = Series.of("Difference", ranked.values())
    report.charts = [Chart("bars", f"{label}, {PER_COST.lower()}", titles, [series], measure.kind)]
    report.statements = _winner(comparison, name, ranked)
    return report


def _row(comparison: Comparison, scenario: str, name: str, ratio: Estimate) -> list[Cell]:
    gain = comparison.difference(scenario, name)
    return [
        comparison.title(scenario),
        Figure(COST, comparison.difference(scenario, COST), signed=True),
        Figure(name, gain, True, tone_of(name, gain)),
        Figure(name, ratio, signed=True),
    ]


def _winner(comparison: Comparison, name: str, ranked: dict[str, Estimate]) -> list[str]:
    base, measure = comparison.base, comparison.base.describe(name)
    (first, best), (second, next_best), *_ = ranked.items()
    if measure.better * (best.mean or 0) <= 0:
        return []
    pairs = zip(best.values, next_best.values, strict=False)
    lead = Difference.of_pairs(pairs, exact=not base.is_random)
    gain = format_estimate(best, measure.kind, signed=True).replace("%", "")
    unit = "points" if measure.kind == "share" else unit_of(measure.kind, base.unit_seconds)
    margin = "is more than noise" if lead.distinguishable else "cannot be told from noise"
    return [
        f"{comparison.title(first)} does most for “{measure.full_title}” per unit of cost:"
        f" {f'{gain} {unit}'.strip()} for each {_PER:,}."
        f" Its lead over {comparison.title(second)} {margin}."
    ]
