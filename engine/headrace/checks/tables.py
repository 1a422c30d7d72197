"""The columns of tables that generators and routes read."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from headrace.checks.analysis import Analysis
from headrace.checks.routes import check_route
from headrace.errors import FieldPath, InputError, Remedy
from headrace.language import stored_cell
from headrace.language.base.cells import quantity
from headrace.model.schema.fields import Code, may_name
from headrace.model.schema.generators import TableGenerator
from headrace.model.schema.steps import RouteStep
from headrace.tables import Cell, Table, cell_text
from headrace.tables.columns import DAY_NUMBERS
from headrace.tables.headings import hinted_unit, stated_unit
from headrace.tables.table import UNSAVED, UNSAVED_ADVICE
from headrace.time_units import UNIT_PLURALS, UNIT_TICKS
from headrace.wording import quoted


def check_tables(analysis: Analysis) -> None:
    for name, step in analysis.spec.steps.items():
        if isinstance(step, RouteStep):
            check_route(analysis, name, step)
            _check_units(analysis, step.table, converts=True)
    for name, generator in analysis.spec.generators.items():
        if isinstance(generator, TableGenerator):
            _check_units(analysis, generator.table, converts=False)
            _check_columns(analysis, ("generators", name), generator)


def _check_units(analysis: Analysis, name: str, *, converts: bool) -> None:
    """`Run hrs` is no duration in minutes. A route `converts` a unit that is in brackets."""
    if (table := analysis.tables.get(name)) is None:
        return
    for attribute in analysis.scope.attributes:
        if (column := table.find(attribute)) is None:
            continue
        unit = hinted_unit(table, column)
        if not unit or UNIT_TICKS[unit] == analysis.timebase.unit_ticks:
            continue
        if converts and stated_unit(table, column):
            continue
        if not all(row[column] is None or isinstance(row[column], float) for row in table.rows):
            continue
        for site in analysis.sites():
            program = analysis.programs.get(site.path)
            is_duration = (
                isinstance(site.shape.marker, Code) and site.shape.marker.kind == "duration"
            )
            if not (is_duration and program and ("attributes", attribute) in program.names):
                continue
            # A number or a variable in it may be what converts it.
            if not re.search(r"\b\d", site.text) and {*dict(program.names)} == {"attributes"}:
                analysis.error(
                    site.path,
                    f"the column {quoted(table.columns[column])} seems to be in"
                    f" {UNIT_PLURALS[unit]}, which is not the model's unit; give it its unit, as in"
                    f" {attribute} * 1 {unit}",
                )


def _check_columns(analysis: Analysis, path: FieldPath, generator: TableGenerator) -> None:
    table = analysis.tables.get(generator.table)
    if table is None:
        return
    types = analysis.scope.attributes
    numeric = [name for name, type_ in types.items() if type_.kind == "number"]
    for heading in (*numeric, generator.at, generator.since):
        if heading and (index := table.find(heading)) is not None:
            unit = analysis.timebase.unit_ticks
            table = analysis.tables[generator.table] = _with_quantities(table, index, unit)
    for key, column in (("at", generator.at), ("since", generator.since)):
        if column is not None:
            with analysis.reporting((*path, key)):
                _check_times(analysis, key, generator.table, column)
                _doubt_day_numbers(analysis, (*path, key), generator.table, column)
    for attribute in analysis.scope.attributes:
        if (index := table.find(attribute)) is not None:
            _check_cells(analysis, (*path, "table"), generator.table, index, attribute)
    if generator.blanks == "error":
        _check_blanks(analysis, path, generator)


def _check_blanks(analysis: Analysis, path: FieldPath, generator: TableGenerator) -> None:
    """A blank would pass for 0, for the first option, or in a backlog for no age."""
    table = analysis.tables[generator.table]
    columns = [
        name
        for name, type_ in analysis.scope.attributes.items()
        if type_.kind in ("number", "boolean", "option", "date")
    ]
    backlog = [generator.since] if generator.since and not generator.at else []
    for column in columns + backlog:
        cells = table.column(column) if table.find(column) is not None else []
        if None in cells and (column in backlog or _is_used(analysis, column)):
            place = _cell_place(analysis, generator.table, cells.index(None), table.index(column))
            others = f" (and so are {more:,} more)" if (more := cells.count(None) - 1) else ""
            analysis.error(
                (*path, "table"),
                f"{place} is blank{others}; fill it in, or set 'blanks: default'",
                code="blank_cell",
                remedy=Remedy("Use defaults for blanks", {(*path, "blanks"): "default"}),
            )


def _is_used(analysis: Analysis, attribute: str) -> bool:
    return (
        attribute == "priority"
        or any(("attributes", attribute) in each.names for each in analysis.programs.values())
        or any(
            may_name(s.shape.marker, "attributes") and s.text == attribute for s in analysis.sites()
        )
    )


def _cell_place(analysis: Analysis, name: str, row: int, column: int) -> str:
    return analysis.tables[name].place(name, row, column)


def _with_quantities(table: Table, index: int, unit_ticks: int) -> Table:
    """Reads the cells left as text: `010`, `1.5 h`, `0:04:00` or a date."""
    texts = {cell for row in table.rows if isinstance(cell := row[index], str)}
    read: dict[Cell, Cell] = {}
    for text in texts:
        with suppress(ValueError):  # the column's own check names the row
            read[text] = quantity(text, unit_ticks)
    if not read:
        return table
    rows = [
        (*row[:index], read.get(row[index], row[index]), *row[index + 1 :]) for row in table.rows
    ]
    return replace(table, rows=rows)


def _check_cells(
    analysis: Analysis, path: FieldPath, table: str, index: int, attribute: str
) -> None:
    cells = [row[index] for row in analysis.tables[table].rows]
    if UNSAVED in cells:
        place = _cell_place(analysis, table, cells.index(UNSAVED), index)
        analysis.error(path, f"{place} is {UNSAVED_ADVICE}")
        return
    # Whether a number or a date fits does not depend on which it is, unless there are options.
    each_counts = bool(analysis.scope.type_of("attributes", attribute).options)
    samples = {
        c if each_counts or isinstance(c, str) else type(c): c for c in cells if c is not None
    }
    for cell in samples.values():
        try:
            stored_cell(analysis.scope, f"attributes.{attribute}", cell)
        except ValueError as error:
            place = _cell_place(analysis, table, cells.index(cell), index)
            remedy = _as_urgency(analysis, table, index) if attribute == "priority" else None
            analysis.error(path, f"{place}: {error}", remedy=remedy)
            return


def _as_urgency(analysis: Analysis, table: str, index: int) -> Remedy | None:
    """A priority in words, such as Routine and Urgent, is a class that can then be ranked."""
    spec, heading = analysis.spec, analysis.tables[table].columns[index]
    if any(isinstance(cell, float) for cell in analysis.tables[table].column(heading)):
        return None  # numbers, with a slip among them
    name = "urgency"
    changes: dict[FieldPath, object] = {("tables", table, "rename", heading): name}
    if name not in spec.attributes:
        changes["attributes", name] = {"options": {"table": table, "column": name}}
    return Remedy(f"Read the column as {name}, with options", changes)


def _check_times(analysis: Analysis, key: str, name: str, column: str) -> None:
    table = analysis.tables[name]
    cells = table.column(column)
    allowed = (float, datetime) if key == "at" else (float, datetime, type(None))
    wrong = [row for row, cell in enumerate(cells) if not isinstance(cell, allowed)]
    if wrong:
        found = quoted(cell_text(cells[wrong[0]])) if cells[wrong[0]] else "nothing"
        others = f" (and so do {len(wrong) - 1:,} more)" if len(wrong) > 1 else ""
        raise InputError(
            f"column {quoted(column)} in table {quoted(name)} must hold model times or dates, but"
            f" row {table.line_of(wrong[0])} has {found}{others}"
        )


def _doubt_day_numbers(analysis: Analysis, path: FieldPath, name: str, column: str) -> None:
    """Dates that have lost their format would pass for model times."""
    cells = [cell for cell in analysis.tables[name].column(column) if cell is not None]
    low, high = DAY_NUMBERS
    if len(cells) > 1 and all(isinstance(cell, float) and low <= cell <= high for cell in cells):
        message = (
            f"column {quoted(column)} in table {quoted(name)} is read as model times, but"
            f" {cell_text(cells[0])} and the rest look like a spreadsheet's dates; if they are,"
            " give them the format of a date there"
        )
        analysis.warn(path, message)
