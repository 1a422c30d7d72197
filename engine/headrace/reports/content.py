"""What a report says, apart from how the terminal, a page or a workbook shows it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from operator import countOf
from typing import TYPE_CHECKING, Literal

from headrace.reports.chart import Chart
from headrace.results import (
    Estimate,
    Outcome,
    Results,
    RunWarning,
    format_date,
)
from headrace.results.formatting import (
    as_difference,
    estimate_parts,
    format_value,
    readable,
    size_of,
)
from headrace.results.measures import Kind, Measure

if TYPE_CHECKING:
    from headrace.checks import Model

PAGE_ROWS = 200  # a longer table is left to the workbook
_ALWAYS_SHOWN = (
    ".created", ".completed", ".within_target", ".share", ".utilization", ".oee", ".entered",
    ".wait.mean", ".final", ".fill_rate", ".reached", ".breach_rate", ".breaches", ".census.full",
    ".quality", ".booked",
)  # fmt: skip
_OF_THE_COMPLETED = re.compile(r"transactions\.(cycle|(?!wip|census|open)\w+\.mean)")
_MOST_UNFINISHED = 0.1
_USERS_OWN = ("statistics.", "variables.", "measures.")

Tone = Literal["", "good", "bad", "muted"]
Reach = Literal["terminal", "page", "workbook"]


@dataclass(frozen=True)
class Subject:
    """What is to be exported."""

    outcome: Outcome
    model: "Model | None"
    measures: Sequence[str]
    checkpoint: Callable[[], object]  # called often; it raises to stop the export


@dataclass(frozen=True)
class Figure:
    """An estimate in model units, whose heading names the measure's unit.

    A `signed` one is a difference.
    """

    measure: Measure
    estimate: Estimate
    signed: bool = False
    tone: Tone = ""

    @classmethod
    def of(cls, results: Results, name: str) -> "Figure":
        return cls(results.describe(name), results[name])

    @property
    def _shown_as(self) -> Measure:
        return as_difference(self.measure) if self.signed else self.measure

    @property
    def kind(self) -> Kind:
        return self._shown_as.kind

    @property
    def shown(self) -> Estimate:
        """The estimate in the unit of its heading."""
        return self.estimate.scaled(self._shown_as.scale)

    @cached_property
    def parts(self) -> tuple[str, str]:
        """The mean, and what follows it: `12.3` and `± 0.4`.

        A time that would be unreadable in its heading's unit states one of its own, and
        a difference of shares says that it is in points.
        """
        own = readable(self._shown_as, size_of(self.estimate))
        shown = self.estimate.scaled(own.scale)
        mean, spread, aside = estimate_parts(shown, self.kind, signed=self.signed)
        unit = f" {own.unit}" * (own.unit != self.measure.unit and shown.count > 0)
        if spread and own.kind == "points":
            return mean, f"{spread}{unit} {aside}".strip()
        return mean + unit, " ".join(filter(None, (spread and spread + unit, aside)))


@dataclass(frozen=True)
class Label:
    """Text with an explanation: a measure's title with its definition, say."""

    text: str
    hint: str = ""
    tone: Tone = ""


Heading = str | Label
Cell = str | float | date | Figure | Label | None


@dataclass(frozen=True)
class Table:
    """`reach` says how roomy a medium must be: a terminal shows the least, a workbook all."""

    title: str
    columns: Sequence[Heading]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    reach: Reach = "terminal"
    alone: bool = False  # it has a sheet to itself in a workbook

    def is_numeric(self, column: int) -> bool:
        return any(isinstance(row[column], Figure | float | int) for row in self.rows)

    def has_spread(self, column: int) -> bool:
        cells = (row[column] for row in self.rows)
        return any(isinstance(cell, Figure) and cell.parts[1] for cell in cells)


@dataclass
class Report:
    kind: str  # "Results", "Comparison", ...
    statements: list[str] = field(default_factory=list)
    headline: list[tuple[Label, Figure, str]] = field(default_factory=list)  # with the unit
    warnings: list[RunWarning] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    leading_tables: int = 0  # how many of them hold the answer, and so come before the charts
    charts: list[Chart] = field(default_factory=list)

    @property
    def headline_table(self) -> Table:
        """For the media that have no tiles."""
        rows: list[list[Cell]] = [[label_of(each.measure), each] for _, each, _ in self.headline]
        return Table("Headline", ["Measure", "Mean"], rows)


def reach_of(rows: int, in_terminal: int = PAGE_ROWS) -> Reach:
    """The least roomy medium for a table of so many rows."""
    return "workbook" if rows > PAGE_ROWS else "page" if rows > in_terminal else "terminal"


def is_flattered(name: str, counted: Callable[[str], Estimate]) -> bool:
    """A mean over the completed leaves out a group's slowest while those are unfinished."""
    if not _OF_THE_COMPLETED.match(name):
        return False
    unfinished, completed = (counted(f"transactions.{k}").mean or 0 for k in ("open", "completed"))
    return unfinished > _MOST_UNFINISHED * (unfinished + completed)


def tells(name: str, estimate: Estimate) -> bool:
    """Whether a measure is worth showing. For most, a zero is not."""
    shown = name.endswith(_ALWAYS_SHOWN) or name.startswith(_USERS_OWN)
    return bool(estimate.mean) or (estimate.mean == 0 and shown)


def path_label(path: str, places: Mapping[str, str]) -> Label:
    """A varied path in words, unless those would not tell it from another."""
    words = places.get(path, path)
    return Label(words if countOf(places.values(), words) == 1 else path, path)


def measure_label(name: str, results: Results, *, alone: bool = True) -> Label:
    """A measure's title and unit; with its element too, if it is to stand `alone`."""
    return label_of(results.describe(name), alone=alone)


def label_of(measure: Measure, *, alone: bool = True) -> Label:
    title = measure.full_title if alone else measure.title
    return Label(f"{title} ({measure.unit})" if measure.unit else title, measure.definition)


def in_one_unit(
    figures: Iterable[Figure | None], like: Figure | None = None
) -> tuple[Measure, list[Figure | None]]:
    """Figures of several elements in the unit of `like` or of the largest, and their heading."""
    listed = list(figures)
    largest = max(filter(None, listed), key=lambda figure: size_of(figure.estimate)).measure
    leader = like.measure if like else largest
    unit, scale = leader.unit, leader.scale
    return replace(largest, unit=unit, scale=scale), [
        replace(each, measure=replace(each.measure, unit=unit, scale=scale))
        if each and each.measure.unit != unit
        else each
        for each in listed
    ]


def cell_text(cell: Cell) -> str:
    match cell:
        case Figure():
            return " ".join(filter(None, cell.parts))
        case Label():
            return cell.text
        case date():
            return format_date(cell)
        case float() | int():
            return f"{cell:,.0f}" if cell % 1 == 0 else format_value(cell)
    return cell or ""


def bar_label(low: Cell, high: Cell) -> str:
    """A histogram's bar in words. Edges between whole numbers enclose those."""
    if isinstance(low, float) and isinstance(high, float) and low % 1 == high % 1 == 0.5:
        low, high = low + 0.5, high - 0.5
    return " to ".join(dict.fromkeys(map(cell_text, (low, high))))
