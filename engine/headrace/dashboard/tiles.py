"""What a tile shows for a setting."""

from contextlib import suppress
from dataclasses import dataclass, replace

from headrace.checks import Model
from headrace.checks.dashboard import tile_complaint
from headrace.dashboard.charts import CHART_TITLES, beside, charts_of, shares_within
from headrace.model.schema.dashboard import CHARTS_OF_A_MEASURE, Tile
from headrace.reports.chart import Chart
from headrace.reports.content import Tone
from headrace.reports.options import verdict_of
from headrace.results import BASE, Comparison, Difference, Estimate, Measure, Results
from headrace.results.formatting import (
    estimate_parts,
    format_figure,
    format_parts,
    readable,
    size_of,
)
from headrace.wording import sentence, suggestion

SETTING = "setting"  # its name in a comparison with the base

_NEEDS_INTERVALS = "This chart needs the model to report this by interval."
_NOTHING_TO_CHART = {
    "intervals": _NEEDS_INTERVALS,
    "week": "This chart needs the model to report this by an interval of an hour or less.",
    "level": _NEEDS_INTERVALS,
    "staffing": _NEEDS_INTERVALS,
    "groups": "This chart needs the model to report this by an attribute or a grouping.",
    "distribution": "This chart needs the model to keep distributions, and to have values for it.",
}


@dataclass(frozen=True)
class Reading:
    """A figure in words and numbers, or `charts`, or else a `problem`.

    The texts are ready to show. At the base itself, those of the comparison are empty.
    """

    tile: Tile
    title: str
    hint: str = ""
    value: str = ""  # 3.2 h
    spread: str = ""  # ± 0.1
    interval: str = ""  # 3.1 h to 3.3 h
    base: str = ""  # 3.6 h
    change: str = ""  # -0.4 ± 0.1 h
    verdict: str = ""  # lower
    tone: Tone = ""
    caution: str = ""
    estimate: Estimate | None = None  # these three are in the base's time unit
    base_estimate: Estimate | None = None
    difference: Difference | None = None
    charts: tuple[Chart, ...] = ()
    problem: str = ""


@dataclass(frozen=True)
class Side:
    model: Model
    results: Results


def paired(base: Results, ours: Results) -> tuple[Results, Results]:
    """Both, over only the replications that both have."""
    base = base.only(ours.numbers)
    return base.against(base), ours.only(base.numbers).against(base)


def read_tile(tile: Tile, base: Side, ours: Side | None) -> Reading:
    """The two sides must be `paired`."""
    if complaint := tile_complaint(base.model.document.tree, tile):
        return Reading(tile, tile_title(tile, base.results), problem=sentence(complaint))
    if tile.chart:
        return _chart(tile, base, ours)
    return _figure(tile, tile.measure or "", base.results, ours.results if ours else None)


def tile_title(tile: Tile, results: Results) -> str:
    if tile.label:
        return tile.label
    if tile.chart and tile.chart not in CHARTS_OF_A_MEASURE:
        return CHART_TITLES[tile.chart]
    title = name = tile.measure or "Tile"
    if tile.chart in ("level", "staffing"):
        title = results.curve_title(name).removesuffix(": Busy" * (tile.chart == "staffing"))
    elif tile.chart == "distribution" and name in results.distributions:
        title = results.distributions[name].measure.full_title
    else:
        with suppress(KeyError):
            title = results.describe(name).full_title
    if grouping := results.glossary.groupings.get(f"groupings.{tile.grouping}"):
        return f"{grouping.title}: {title}"
    if tile.by:
        return f"{title}, by {results.attribute_title(tile.by)}"
    return f"{title}, {CHART_TITLES[tile.chart]}" if tile.chart else title


def _chart(tile: Tile, base: Side, ours: Side | None) -> Reading:
    def charts(side: Side) -> list[Chart]:
        return charts_of(tile, side.results, side.model)

    if ours is None:
        found = charts(base)
    else:
        found = shares_within(tile, ours.results, base.results) or beside(
            charts(ours), charts(base)
        )
    if not found:
        problem = _NOTHING_TO_CHART.get(str(tile.chart), "Nothing happened that this chart shows.")
        return Reading(tile, tile_title(tile, base.results), problem=problem)
    if tile.label:  # the chart's own title stays, as it states the unit
        found = [replace(chart, title=f"{tile.label} · {chart.title}") for chart in found]
    return Reading(tile, tile.label or found[0].title, charts=tuple(found))


def _figure(tile: Tile, name: str, base: Results, ours: Results | None) -> Reading:
    shown = base if ours is None else ours
    title = tile_title(tile, shown)
    if name not in shown and name not in base:
        problem = f"The results have no “{name}”{suggestion(name, base.measures) or '.'}"
        return Reading(tile, title, problem=problem)
    estimate = shown.in_units_of(base, name) if name in shown else Estimate([])
    before = base.get(name)
    measure = (base if name in base else shown).describe(name)
    measure = readable(measure, max(size_of(estimate), size_of(before or estimate)))
    value, spread = _level(measure, estimate)
    ends = (estimate.interval or ()) if estimate.half_width and not estimate.lopsided else ()
    interval = " to ".join(_level(measure, estimate, end)[0] for end in ends)
    reading = Reading(tile, title, measure.definition, value, spread, interval, estimate=estimate)
    formula = base.glossary.formulas.get(name)
    if formula and formula.uses_base and not estimate.count and not estimate.is_never:
        reading = replace(reading, caution="No gain on the base.")
    if ours is None or (measure.table == "Own" and not (before and before.count)):
        return reading  # the base has no payback, say
    level = _level(measure, before or Estimate([]))[0]
    reading = replace(reading, base=level, base_estimate=before)
    comparison = Comparison({BASE: base, SETTING: ours})
    if not comparison.shares(SETTING, name):
        return replace(reading, verdict="cannot tell", tone="muted")
    difference = comparison.difference(SETTING, name)
    verdict = verdict_of(measure, difference)
    return replace(
        reading,
        change="" if difference.mean is None else format_figure(measure, difference, signed=True),
        verdict=verdict.text,
        tone=verdict.tone,
        hint=f"{reading.hint} {verdict.hint}".strip(),
        caution=comparison.flattery(SETTING, name).strip(),
        difference=difference,
    )


def _level(measure: Measure, estimate: Estimate, at: float | None = None) -> tuple[str, str]:
    """The mean, or a value `at` which is rounded alike, with its unit; and what follows it.

    A setting and the base share the measure's unit, unless one would be unreadable in it.
    """
    measure = readable(measure, size_of(estimate))
    shown = estimate.scaled(measure.scale)
    mean, spread, aside = estimate_parts(shown, measure.kind)
    if at is not None:
        mean = format_parts(at * measure.scale, shown.half_width, measure.kind)[0]
    return f"{mean} {measure.unit}".strip() if shown.count else mean, f"{spread} {aside}".strip()
