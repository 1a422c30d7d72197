"""What a comparison, a sweep or a search found, in the words of the forms."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from headrace import editing
from headrace.checks import Model
from headrace.editing import changes
from headrace.errors import InputError
from headrace.model.document import Tree
from headrace.reports.chart import Chart, Series
from headrace.reports.composing import compose
from headrace.reports.content import Cell, Report, Table, label_of
from headrace.reports.distributions import cumulative_charts
from headrace.reports.options import leading_measures, tone_of
from headrace.reports.result_charts import result_charts, time_charts
from headrace.results import (
    BASE,
    Comparison,
    Difference,
    Estimate,
    Measure,
    Outcome,
    Search,
    Sweep,
    grouped_name,
)
from headrace.results.formatting import as_difference
from headrace.wording import counted
from headrace_gui.forms.editors.measures import measure_choices
from headrace_gui.session import Session
from headrace_gui.tabs.experiments import wording
from headrace_gui.tabs.results.sheet import Sheet
from headrace_gui.tabs.results.tables import TONES
from headrace_gui.widgets import files, plain_label, push_button
from headrace_gui.widgets.layouts import line
from headrace_gui.widgets.searching import Choice, chooser_of

_MOST_ROWS, _MOST_COLUMNS, _MOST_TABLES = 40, 12, 8
_MAIN_MEASURES = 4  # of a sweep that names none: what one gains, another often loses
_PAIRED = "Each line is a paired 95% interval. One that crosses zero may be noise."


class _Findings(NamedTuple):
    """The parts of a report, in the order in which they are shown."""

    report: Report
    first_charts: list[Chart]
    tables: list[Table]
    more_charts: list[Chart]
    details: list[Table]


class OutcomeView(Sheet):
    """`measures` are those that the user is looking at, which lead an export too."""

    presented = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._outcome: Outcome | None = None
        self._chosen = ""
        self.measures: list[str] = []

    def present(self, outcome: Outcome | None, model: Model | None) -> None:
        if outcome is self._outcome:
            return
        self._outcome, self.measures = outcome, []
        self.clear()
        if model is None:
            return
        if isinstance(outcome, Comparison | Sweep):
            self.add_when_ready(
                partial(_measures_of, outcome),
                lambda sheet, found: self._add_by_measure(sheet, outcome, model, *found),
            )
        elif isinstance(outcome, Search):
            _search(outcome, model, self, self._winner_buttons(outcome, model))
            self.presented.emit()

    def _add_by_measure(
        self,
        sheet: Sheet,
        outcome: Comparison | Sweep,
        model: Model,
        asked: list[str],
        choices: list[Choice],
    ) -> None:
        below = Sheet()
        chooser = chooser_of("measure", choices, self._chosen)

        def show(part: Sheet, findings: _Findings) -> None:
            _add_findings(part, findings, model)
            self.presented.emit()

        def draw(measure: object) -> None:
            self.measures = list(dict.fromkeys([str(measure), *asked]))
            below.clear()
            below.add_when_ready(partial(_findings, outcome, self.measures), show)

        def choose(measure: object) -> None:
            self._chosen = str(measure)
            draw(measure)

        chooser.picked.connect(choose)
        counts = [each.replications for each in outcome.options().values() if each.replications]
        least, most = min(counts), max(counts)
        basis = f"{least:,} to " * (least < most) + f"{counted(most, 'replication')} of each"
        heading = plain_label("Judge by", "heading")
        sheet.add(line(heading, chooser, None, plain_label(basis, "muted")), below)
        draw(chooser.value())

    def _winner_buttons(self, search: Search, model: Model) -> QWidget:
        values = search.best.values if search.best else {}
        adopt = partial(self._adopt, model.document.tree, values)
        apply = push_button("Apply to the model", partial(adopt, False), "check")
        save = push_button("Save as a scenario", partial(adopt, True), "plus")
        apply.setEnabled(search.confirmed)
        return line(apply, save, None)

    def _adopt(self, searched: Tree, values: dict[str, str], as_scenario: bool) -> None:
        document = self._session.document
        try:
            tree = changes.applied(document.tree, changes.followed(values, searched, document.tree))
        except InputError as error:
            files.show_error(self, "The model no longer has what the search varied", error)
            return
        if as_scenario:
            name = editing.unique_name(tree, "scenarios", "best_found")
            scenario = {"label": name.replace("_", " ").capitalize()}
            scenario |= changes.difference(document.tree, tree)
            tree = editing.set_value(document.tree, ("scenarios", name), scenario)
            document.edit(tree, "Save the best option as a scenario")
            self._session.selection.select(("scenarios", name))
        else:
            document.edit(tree, "Apply the best option")
            self._session.message.emit("The model now has the best option. Undo puts it back.")


def _measures_of(outcome: Comparison | Sweep) -> tuple[list[str], list[Choice]]:
    """Those that are always shown, and those to judge by."""
    options = [each for each in outcome.options().values() if each.replications]
    named = list(outcome.measures) if isinstance(outcome, Sweep) else []
    leading, first = leading_measures(named, options), options[0]
    asked = named or leading[: _MAIN_MEASURES * isinstance(outcome, Sweep)]
    main = [name for name in leading if name in first]
    return asked, list(dict.fromkeys([*measure_choices(first, main), *measure_choices(first)]))


def _findings(outcome: Comparison | Sweep, measures: list[str]) -> _Findings:
    if isinstance(outcome, Sweep):
        report = compose(outcome, measures[:2])
        return _Findings(report, report.charts, compose(outcome, measures).tables, [], [])
    options = outcome.titled
    comparison = Comparison(options)
    report = compose(comparison, measures, brief=True)
    return _Findings(
        report,
        list(_differences(comparison, measures[0])),
        report.tables[: report.leading_tables],
        [*time_charts(options), *cumulative_charts(options, comparison.base)],
        report.tables[report.leading_tables :],
    )


def _add_findings(sheet: Sheet, findings: _Findings, model: Model) -> None:
    sheet.add_warnings(findings.report.warnings, model.document.tree)
    sheet.add_statements(findings.report.statements)
    sheet.add_charts(findings.first_charts, model.timebase)
    sheet.add_tables(findings.tables)
    sheet.add_charts(findings.more_charts, model.timebase)
    if len(findings.details) <= _MOST_TABLES:
        sheet.add_tables(findings.details)
    else:
        _add_one_of(findings.details, sheet)


def _add_one_of(tables: list[Table], sheet: Sheet) -> None:
    """A table at a time, since a card for each of hundreds would take seconds to make."""
    by_title, below = {table.title: table for table in tables}, Sheet()

    def show(title: object) -> None:
        below.clear()
        below.add_tables([by_title[str(title)]])

    chooser = chooser_of("details", [Choice(title, title) for title in by_title], None)
    chooser.picked.connect(show)
    sheet.add(line("Details of", chooser, None), below)
    show(chooser.value())


def _differences(comparison: Comparison, measure: str) -> Iterable[Chart]:
    """Overall, and then for the values of each attribute."""
    base, scenarios = comparison.base, comparison.alternatives
    described = as_difference(base.describe(measure))
    title = f"{label_of(described).text}: difference from {BASE}"
    groupings = {title: {scenario: (scenario, measure) for scenario in scenarios}}
    for by, groups in base.by_attribute.items():
        if len(groups) * len(scenarios) <= _MOST_ROWS and "[" not in measure:
            groupings[f"{title}, by {base.attribute_title(by)}"] = {
                f"{label}: {scenario}": (scenario, grouped_name(measure, by, label))
                for label in groups
                for scenario in scenarios
            }
    for heading, rows in groupings.items():
        found = {k: comparison.difference(*at) for k, at in rows.items() if comparison.shares(*at)}
        if found := {row: difference for row, difference in found.items() if difference.count}:
            series = [_of_tone(tone, described, found.values()) for tone in TONES]
            yield Chart("dots", heading, list(found), series, described.kind, _PAIRED)


def _of_tone(tone: str, measure: Measure, differences: Iterable[Difference]) -> Series:
    """The differences that are gains, say, in the colour of gains."""
    shown = (each if tone_of(measure, each) == tone else Estimate([]) for each in differences)
    return replace(Series.of("Difference", shown, measure.scale), colour=TONES[tone])


def _search(search: Search, model: Model, sheet: Sheet, buttons: QWidget) -> None:
    assert search.best
    assert search.results
    report, tree = compose(search), model.document.tree
    best = changes.applied(tree, search.best.values)
    rostered = any(table.title == "Roster" for table in report.tables)
    paths = dict.fromkeys(_whole_grid(path) for path in search.best.values)
    rows: list[list[Cell]] = [
        [wording.path_in_words(tree, p), *(wording.value_in_words(t, p) for t in (best, tree))]
        for p in paths
        if not (rostered and p.startswith("resources.") and p.endswith(".counts"))
    ]
    answer = report.tables[1 : report.leading_tables]
    sheet.add_warnings(report.warnings, tree)
    sheet.add_statements(report.statements)
    sheet.add(buttons)
    sheet.add_headline(report.headline)
    sheet.add_tables([Table("Best option", ["What", "Best", "In the model"], rows), *answer])
    over_time = [each for each in result_charts(search.results) if each.style == "xy"]
    sheet.add_charts(reversed(over_time), model.timebase)
    if len(search.best.values) <= _MOST_COLUMNS:  # or else they are left to the workbook
        sheet.add_tables(t for t in report.tables if t.title == "Trials")


def _whole_grid(path: str) -> str:
    stem = path.rpartition(".")[0]
    return stem if stem.endswith(".counts") else path
