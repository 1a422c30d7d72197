"""The XLSX workbook: a summary, charts, and a sheet for each long table."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import xlsxwriter

from headrace.reports import provenance
from headrace.reports.composing import compose, placed_warnings
from headrace.reports.content import Cell, Report, Subject, Table
from headrace.reports.flat import logs
from headrace.reports.sheet_charts import add_charts
from headrace.reports.sheets import Book, Sheet
from headrace.reports.tables import ABRIDGED, SHEET_CELLS, main_measures
from headrace.results import Outcome, Results, RunWarning, unit_of
from headrace.results.outcome import Record
from headrace.results.replication import PARTS
from headrace.spreadsheets import as_number

_MOST_VALUES = 500_000  # on the sheet of replications; more would take a spreadsheet minutes
_MOST_COLUMNS = 16_000
_SUMMARY_COLUMNS, _MEASURE_COLUMNS = 9, 10


def write_xlsx(subject: Subject, path: Path) -> None:
    outcome, model = subject.outcome, subject.model
    report = compose(outcome, subject.measures, model=model)
    content = io.BytesIO()  # so that a full disk is an OSError of ours, not a half-closed archive
    with xlsxwriter.Workbook(content, {"in_memory": True, "remove_timezone": True}) as workbook:
        workbook.set_properties({"title": provenance.title_of(model)[:255]})
        book = Book(workbook, subject.checkpoint)
        long_tables = list(_long_tables(outcome, report))
        abridged = (table.title for table in long_tables if ABRIDGED in table.note)
        report.warnings = [
            *placed_warnings(report.warnings, model),
            *(RunWarning("abridged", f"sheet “{title}”", ABRIDGED) for title in abridged),
        ]
        _summarise(book.sheet("Summary"), subject, report)
        charts = book.sheet("Charts") if report.charts else None
        for table in long_tables:
            book.sheet(table.title).whole(table)
        basis = book.sheet("Basis")
        basis.table(provenance.settings_table(outcome, model))
        if model:
            basis.table(provenance.assumptions_table(model))
        basis.table(provenance.definitions_table(report.tables))
        if charts:
            add_charts(book, charts, report.charts)
        book.finish()
    path.write_bytes(content.getvalue())


def _summarise(sheet: Sheet, subject: Subject, report: Report) -> None:
    sheet.title(f"{provenance.title_of(subject.model)}: {report.kind.lower()}")
    sheet.line(provenance.basis(subject.outcome), "muted")
    sheet.skip()
    for statement in report.statements:
        sheet.paragraph(statement, "statement")
    for warning in report.warnings:
        sheet.paragraph(f"Warning, {warning.where}: {warning.text}", "warning")
    if report.statements or report.warnings:
        sheet.skip()
    if report.headline:
        sheet.table(report.headline_table)
    long = {table.title for table in report.tables if _needs_a_sheet(table)}
    for table in report.tables:
        if table.title not in long:
            sheet.table(table)


def _needs_a_sheet(table: Table) -> bool:
    return table.reach == "workbook" or table.alone or len(table.columns) > _SUMMARY_COLUMNS


def _long_tables(outcome: Outcome, report: Report) -> Iterator[Table]:
    # Of two tables with one title, the later is the fuller.
    yield from {table.title: table for table in report.tables if _needs_a_sheet(table)}.values()
    yield _all_measures(outcome)
    yield from _measures_of_parts(outcome)
    yield _replications(outcome)
    yield from (_of_records(f"Log {name}", rows) for name, rows in logs(outcome).items())


def _all_measures(outcome: Outcome) -> Table:
    """Intervals have their own sheet; hours of the week are left to the heat map."""
    options = outcome.options()
    names = {option: _names_by_attribute(results) for option, results in options.items()}
    if is_too_large := sum(map(len, names.values())) * _MEASURE_COLUMNS > SHEET_CELLS:
        main = main_measures(*options.values())
        names = {option: [name for name in main if name in options[option]] for option in options}
    records = (
        _record(outcome, option, options[option], name)
        for option in options
        for name in names[option]
    )
    return replace(_of_records("All measures", records), note=ABRIDGED * is_too_large)


def _measures_of_parts(outcome: Outcome) -> Iterator[Table]:
    """Those of members and units, apart from the rest, which they could far outnumber."""
    title, options = "By member and unit", outcome.options()
    names = [(option, name) for option in options for name in options[option].names_by(*PARTS)]
    if len(names) * _MEASURE_COLUMNS > SHEET_CELLS:
        yield _too_many(title, len(names))
    elif names:
        yield _of_records(title, (_record(outcome, each, options[each], n) for each, n in names))


def _too_many(title: str, count: int) -> Table:
    text = f"The {count:,} values are too many for a sheet: export as .sqlite."
    return Table(title, ["Note"], [[text]])


def _names_by_attribute(results: Results) -> list[str]:
    return [*results, *results.names_by(*(f"attributes.{by}" for by in results.by_attribute))]


def _record(outcome: Outcome, option: str, results: Results, name: str) -> Record:
    measure, estimate = results.glossary.describe(name), results[name]
    return outcome.identify(option) | {
        "measure": name,
        "title": measure.full_title,
        "unit": unit_of(measure.kind, results.unit_seconds),
        "mean": estimate.mean,
        "half_width": estimate.half_width,
        "replications": estimate.count,
        **outcome.remarks(option, name),
    }


def _replications(outcome: Outcome) -> Table:
    options = outcome.options()
    names = list({name: None for results in options.values() for name in results})
    count = sum(results.replications for results in options.values())
    if count * len(names) > _MOST_VALUES or len(names) > _MOST_COLUMNS:
        return _too_many("Replications", count * len(names))
    records = (
        outcome.identify(option)
        | {"replication": run.number, **dict.fromkeys(names), **run.measures}
        | {name: results[name].values[at] for name in results.glossary.formulas}
        for option, results in options.items()
        for at, run in enumerate(results.runs)
    )
    return _of_records("Replications", records)


def _of_records(title: str, records: Iterable[Record]) -> Table:
    listed = list(records)
    varied = {key for key in listed[0] if "." in key}  # a sweep's paths hold numbers as text
    rows = [[_cell(value, key in varied) for key, value in row.items()] for row in listed]
    return Table(title, list(listed[0]), rows)


def _cell(value: object, is_setting: bool) -> Cell:
    if isinstance(value, str):
        return as_number(value) if is_setting else value
    return value if value is None or isinstance(value, float | int | datetime) else str(value)
