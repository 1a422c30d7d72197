"""The tables and charts of a model's groupings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from headrace.reports.chart import Chart, Series
from headrace.reports.content import (
    Cell,
    Figure,
    Heading,
    Label,
    Table,
    is_flattered,
    label_of,
    reach_of,
)
from headrace.reports.options import change_of
from headrace.reports.tables import group_measures, main_measures
from headrace.results import BASE, Comparison, Estimate, Results, grouped_name
from headrace.results.groupings import ALL, cell_label, cell_parts
from headrace.results.measures import TOTAL_KINDS
from headrace.time_units import UNIT_SECONDS
from headrace.wording import SHORT_MONTHS

_MOST_COLUMNS = 14  # of periods; more go down the side
_MOST_LINES, _MOST_BARS = 8, 30
_TERMINAL_ROWS = 60
_USUAL_TABLES = 2  # of a two-way grouping that names no measures
_PART = "A period in brackets is only partly within the measured time."
_UNFINISHED = (
    "A period is in brackets if over 10% of its transactions are unfinished, as that flatters it."
)
_STILL_WAITING = (
    "Those who are overdue and still waiting are left out, unlike in the target's overall figure."
)
_NOTHING = Estimate([])

Filler = Callable[[str, str], Cell]  # a measure and a cell's label, to what the table shows


class CrossTables:
    """One grouping of some results."""

    def __init__(self, results: Results, path: str) -> None:
        self._results, self._path = results, path
        self.grouping = results.glossary.groupings[path]
        self._cells = results.groups.get(path, {})
        parts = [cell_parts(label) for label in self._cells]
        self._values = [
            side.ordered(each[at] for each in parts) for at, side in enumerate(self.grouping.sides)
        ]

    def available(self) -> list[str]:
        """The measures that its cells have, the most telling first."""
        total = self._cells.get(cell_label([ALL] * len(self._values)), {})
        telling = group_measures(self._path, self._results, every=True)
        leading = [*main_measures(self._results), *telling]
        return [
            name for name in dict.fromkeys([*self.grouping.measures, *leading]) if name in total
        ]

    def shown(self) -> list[str]:
        """The measures that it names, or else the main ones."""
        most = _USUAL_TABLES if len(self._values) == 2 else 6
        names = self.available()
        return [name for name in self.grouping.measures if name in names] or names[:most]

    def tables(self, measures: Sequence[str], fill: Filler | None = None) -> list[Table]:
        """One table with a column for each measure or, with two sides, a table for each."""
        fill = fill or self._figure
        if not self._cells or not measures:
            return []
        if len(self._values) == 2:
            return [self._two_way(name, fill) for name in measures]
        columns = [self._side(0), *(label_of(self._results.describe(name)) for name in measures)]
        rows = [
            [self._heading(0, value, measures), *(fill(name, value) for name in measures)]
            for value in [*self._values[0], ALL]
        ]
        return [self._table(self.grouping.title, columns, rows, measures)]

    def _two_way(self, name: str, fill: Filler) -> Table:
        first, second = self._values
        down, across = (1, 0) if len(second) > max(_MOST_COLUMNS, len(first)) else (0, 1)
        heads = [*self._values[across], ALL]
        rows = [
            [
                self._heading(down, value, [name]),
                *(fill(name, cell_label((h, value) if down else (value, h))) for h in heads),
            ]
            for value in [*self._values[down], ALL]
        ]
        columns = [self._side(down), *(self._heading(across, head, [name]) for head in heads)]
        return self._table(self._title(name), columns, rows, [name])

    def _title(self, name: str) -> str:
        return f"{self.grouping.title}: {label_of(self._results.describe(name)).text}"

    def _table(
        self,
        title: str,
        columns: Sequence[Heading],
        rows: list[list[Cell]],
        measures: Sequence[str],
    ) -> Table:
        is_wide = len(columns) > 2 * _MOST_COLUMNS
        reach = "workbook" if is_wide else reach_of(len(rows), _TERMINAL_ROWS)
        return Table(title, columns, rows, self._note(measures), reach)

    def _note(self, measures: Sequence[str]) -> str:
        periods = self._values[-1] if self.grouping.period else []
        cautions = dict.fromkeys(self._caution(period, measures) for period in periods)
        has_target = any(name.startswith("targets.") for name in measures)
        left_out = _STILL_WAITING if has_target and not self.grouping.counts_the_waiting else ""
        return " ".join(filter(None, (self.grouping.dating, left_out, *cautions)))

    def _side(self, side: int) -> Label:
        title = self.grouping.sides[side].title
        if self._is_time(side):
            return Label("Week from" if title == "week" else title.capitalize())
        return Label(title)

    def _is_time(self, side: int) -> bool:
        return bool(self.grouping.period) and side == len(self._values) - 1

    def _heading(self, side: int, value: str, measures: Sequence[str]) -> Label:
        if value == ALL or not self._is_time(side):
            return Label("All" if value == ALL else value)
        text, caution = _period_in_words(value), self._caution(value, measures)
        return Label(f"({text})" if caution else text, caution)

    def _caution(self, period: str, measures: Sequence[str]) -> str:
        """Why a period's figures cannot be set beside the others', if they cannot."""
        if self._is_partial(period):
            return _PART
        return _UNFINISHED if any(self._is_flattered(period, name) for name in measures) else ""

    def _would_mislead(self, period: str, name: str) -> bool:
        """Part of a period's total looks like a slump, and a flattered time like a gain."""
        formula = self._results.glossary.formulas.get(name)
        is_rate = formula and formula.uses_time
        is_total = self._results.describe(name).kind in TOTAL_KINDS and not is_rate
        return (is_total and self._is_partial(period)) or self._is_flattered(period, name)

    def _is_partial(self, period: str) -> bool:
        """A run of whole days is an hour off the calendar once the clocks have changed."""
        results, length = self._results, self.grouping.period or ""
        start, end = results.period_spans(length)[period]
        slack = 0 if length == "day" else UNIT_SECONDS["h"] / results.unit_seconds
        return not results.covers(start + slack, end - slack)

    def _is_flattered(self, period: str, name: str) -> bool:
        label = cell_label([*[ALL] * (len(self._values) - 1), period])
        return is_flattered(name, lambda count: self._estimate(count, label))

    def _estimate(self, name: str, label: str) -> Estimate:
        """A cell that no replication filled has counted nothing."""
        if label in self._cells:
            return self._cells[label].get(name, _NOTHING)
        is_count = self._results.describe(name).kind == "count"
        return Estimate([0] * self._results.replications) if is_count else _NOTHING

    def _figure(self, name: str, label: str) -> Cell:
        measure = self._results.describe(grouped_name(name, self._path, label))
        return Figure(measure, self._estimate(name, label))

    def chart(self, name: str) -> Iterator[Chart]:
        """Lines through the periods or, without those, bars."""
        if not self._cells:
            return
        measure, along = self._results.describe(name), self._values[-1]
        if self.grouping.period:
            along = [period for period in along if not self._would_mislead(period, name)]
        lines = self._values[0] if len(self._values) == 2 else []
        if len(along) < 2 or (not self.grouping.period and len(along) > _MOST_BARS):
            return
        if len(lines) > _MOST_LINES:
            lines = [ALL]
        series = [
            Series.of(
                "All" if line == ALL else line or "Mean",
                (self._estimate(name, cell_label(filter(None, (line, at)))) for at in along),
                measure.scale,
            )
            for line in lines or [""]
        ]
        heads = [self._heading(len(self._values) - 1, value, [name]).text for value in along]
        tile = {"chart": "groups", "measure": name, "grouping": self._path.partition(".")[2]}
        title, note = self._title(name), self._note([name])
        bars = Chart("bars", title, heads, series, measure.kind, note, wide=True, tile=tile)
        yield replace(bars, style="xy") if self.grouping.period else bars


def _period_in_words(label: str) -> str:
    """`2027-03` as `Mar 2027`."""
    year, *rest = label.split("-")
    if len(rest) == 2:
        day = date.fromisoformat(label)
        return f"{day.day} {SHORT_MONTHS[day.month - 1]} {year}"
    within = [each if each.startswith("Q") else SHORT_MONTHS[int(each) - 1] for each in rest]
    return " ".join([*within, year])


def groupings_of(results: Results) -> list[CrossTables]:
    return [CrossTables(results, path) for path in results.glossary.groupings]


def grouping_tables(results: Results) -> list[Table]:
    return [table for each in groupings_of(results) for table in each.tables(each.shown())]


def grouping_charts(results: Results) -> list[Chart]:
    found = groupings_of(results)
    return [chart for each in found for name in each.shown()[:1] for chart in each.chart(name)]


def grouped_names(results: Results) -> list[str]:
    """The name of each figure in those tables."""
    return [
        grouped_name(name, path, label)
        for path in results.glossary.groupings
        for name in CrossTables(results, path).shown()
        for label in results.groups.get(path, ())
    ]


def changed_tables(comparison: Comparison, scenario: str) -> Iterator[Table]:
    """The base's tables, with a scenario's paired difference from it in each cell."""
    base = comparison.base
    for path in base.glossary.groupings:

        def change(name: str, label: str, path: str = path) -> Cell:
            own = grouped_name(name, path, label)
            if not comparison.shares(scenario, own):
                return None
            return change_of(base.describe(name), comparison.difference(scenario, own))

        tables = CrossTables(base, path)
        for table in tables.tables(tables.shown(), change):
            title = f"{table.title}, {comparison.title(scenario)} against {BASE}"
            yield replace(
                table, title=title, reach="page" if table.reach == "terminal" else table.reach
            )
