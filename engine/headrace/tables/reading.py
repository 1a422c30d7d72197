"""Reads a table, and says how it was read."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from headrace.errors import InputError, naming
from headrace.memory import collector_paused
from headrace.tables.columns import (
    Column,
    Question,
    convert,
    settle_dates,
    settle_decimals,
    type_columns,
)
from headrace.tables.grids import Grid, read_grid, split_text
from headrace.tables.headers import TOO_WIDE, Body, find_body
from headrace.tables.table import Options, Progress, Rejected, Table, no_progress, why_not

_FIXES = {
    "date_order": "write the dates as 2027-01-31",
    "decimal": "write the numbers without thousands marks, as 1234 or 1.2340",
}


@dataclass(frozen=True)
class Reading:
    """A table, with everything that was decided, doubted or left out on the way."""

    table: Table
    used: Options  # every choice, whether given or worked out
    rejected: list[Rejected]  # lines left out, and cells that do not fit their columns
    questions: list[Question]  # these columns stay text until answered
    sheets: list[str] = field(default_factory=list)
    # By column and line, where numbers that are equal are written differently: 1.1 and 1.10.
    spellings: dict[str, dict[int, str]] = field(default_factory=dict, repr=False)
    with_unknowns: set[str] = field(default_factory=set)  # columns that have cells such as n/a
    is_overridden: bool = False  # a choice was given, beside that of the sheet

    def with_names(self, *columns: str | None) -> "Reading":
        """The same with these columns as names, which differ if they are written differently."""
        table = self.table
        for at in (table.index(column) for column in columns if column):
            if texts := self.spellings.get(table.columns[at]):
                rows = zip(table.rows, table.lines, strict=True)
                named = [(*row[:at], texts.get(line), *row[at + 1 :]) for row, line in rows]
                table = replace(table, rows=named)
        return replace(self, table=table)

    def settled(self) -> Table:
        """The table, unless something about it is open to doubt."""
        for question in self.questions:
            raise InputError(f"{question}; {_FIXES[question.option]}")
        for rejected in self.table.left_out:
            if rejected.reason.endswith(TOO_WIDE):
                raise InputError(
                    f"{rejected}; put quotation marks round cells that hold a separator"
                )
        return self.table


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one stage of a job."""
    return lambda share: progress(start + share * (end - start))


def inspect_file(
    path: Path | str, options: Options | None = None, progress: Progress = no_progress
) -> Reading:
    """Reads a CSV file or a workbook, leaving doubts for the caller to put to the user."""
    options = options or Options()
    with naming(Path(path)), collector_paused():
        grid = read_grid(Path(path), options, part_of(progress, 0, 0.3))
        return inspect_grid(grid, options, part_of(progress, 0.3, 1))


def inspect_pasted(
    text: str, options: Options | None = None, progress: Progress = no_progress
) -> Reading:
    """As `inspect_file`, for cells copied from a spreadsheet."""
    options = options or Options()
    with collector_paused():
        return inspect_grid(split_text(text, options.separator), options, progress)


def read_table(path: Path | str, sheet: str | None = None, encoding: str | None = None) -> Table:
    """The table in a file. Titles and totals are listed in `left_out`; any doubt is an error."""
    reading = inspect_file(path, Options(sheet=sheet, encoding=encoding))
    with naming(Path(path)):
        return reading.settled()


def parse_pasted(text: str) -> Table:
    """As `read_table`, for cells copied from a spreadsheet."""
    return inspect_pasted(text).settled()


def inspect_cells(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> Reading:
    """As `inspect_file`, for a table written in a model."""
    for number, row in enumerate(rows, 1):
        if len(row) != len(columns):
            raise InputError(f"row {number} has {len(row)} cells for {len(columns)} columns")
    body = Body(list(columns), list(map(list, rows)), list(range(1, len(rows) + 1)), 0, [])
    return _convert(body, Options(), None, no_progress)


def from_cells(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
    """A table written in a model, its cells typed as a file's would be."""
    return inspect_cells(columns, rows).settled()


def inspect_grid(grid: Grid, options: Options, progress: Progress = no_progress) -> Reading:
    """As `inspect_file`, for rows of text. The grid is emptied, to save memory."""
    body = find_body(grid, options.header_line)
    grid.rows = []
    reading = _convert(body, options, grid.separator, progress)
    used = replace(reading.used, sheet=grid.sheet, encoding=grid.encoding)
    formatted = {name for at, name in enumerate(body.columns) if at in grid.percentages}
    table = replace(reading.table, percentages=reading.table.percentages | formatted)
    is_overridden = replace(options, sheet=None) != Options()
    return replace(reading, table=table, used=used, sheets=grid.sheets, is_overridden=is_overridden)


def _take_columns(body: Body, progress: Progress) -> list[Column]:
    """Turns the rows into columns, without the empty, unnamed ones that spreadsheets leave."""
    columns = []
    for position, name in enumerate(body.columns):
        progress(position / len(body.columns))
        texts = [row[position].strip() for row in body.rows]
        if name != f"column {position + 1}" or any(texts):
            columns.append(Column(name, texts))
    body.rows = []
    return columns


def _convert(body: Body, options: Options, separator: str | None, progress: Progress) -> Reading:
    columns = _take_columns(body, part_of(progress, 0.1, 0.25))
    type_columns(columns, options, body.header_line > 0, part_of(progress, 0.25, 0.4))
    orders = settle_dates(columns, options.date_order)
    marks = settle_decimals(columns, options.decimal, separator)
    cells, rejected, spellings = [], list(body.left_out), {}
    unknowns, percentages = set(), set()
    for done, column in enumerate(columns):
        stage = part_of(progress, *(0.45 + 0.5 * n / len(columns) for n in (done, done + 1)))
        name = column.name
        converted, misfits = convert(column, marks.get(name, "."), orders.get(name, "dmy"), stage)
        cells.append(converted)
        if misfits:
            rejected += [
                Rejected(line, why_not(text, name, column.kind), name)
                for line, text in zip(body.lines, column.texts, strict=True)
                if text in misfits
            ]
        if column.kind == "number" and len(set(converted)) < len(set(column.texts)):
            written = zip(body.lines, column.texts, converted, strict=True)
            spellings[name] = {line: text for line, text, cell in written if cell is not None}
        if converted.count(None) > column.texts.count("") + column.texts.count("-"):
            unknowns.add(name)
        if column.kind == "number" and "%" in "".join(column.texts):
            percentages.add(name)
        column.texts = []
    names = [column.name for column in columns]
    rows = list(zip(*cells, strict=True))
    table = Table(names, rows, body.lines, body.left_out, body.units, frozenset(percentages))
    used = Options(
        separator=separator,
        header_line=body.header_line,
        decimal=next(iter(marks.values()), None),
        date_order=next(iter(orders.values()), None),
        kinds={column.name: column.kind for column in columns},
    )
    progress(1)
    questions = [column.question for column in columns if column.question]
    rejected.sort(key=lambda each: each.line)
    return Reading(table, used, rejected, questions, spellings=spellings, with_unknowns=unknowns)
