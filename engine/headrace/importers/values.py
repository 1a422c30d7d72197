"""A table's columns as numbers, durations or moments. Rows that give none are listed."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from typing import Generic, TypeVar, cast

from headrace.errors import InputError
from headrace.importers.closed_hours import open_gaps
from headrace.importers.durations import handy_unit, read_duration, require_minutes, unit_in
from headrace.importers.unit_columns import clash_with, column_of_units, in_own_units
from headrace.importers.wall_clock import instant
from headrace.tables import Cell, Reading, Rejected, Table, cell_text
from headrace.tables.columns import Question
from headrace.tables.dates import date_from_number, read_time
from headrace.tables.numbers import is_missing, read_number
from headrace.tables.table import why_not
from headrace.time_units import UNIT_SECONDS

_TWO_PART = re.compile(r"(\d{1,6}):([0-5]\d)")
LENGTH_HEADING = re.compile(
    r"dauer|wait|handl|length|talk|wrap|elapsed|service.time|(?<![a-z])(dur|aht|asa|acw|avg)",
    re.IGNORECASE,
)
HOUR_HEADING = re.compile(
    r"((arrival|start|interval)[ _]?)?(hour|hr|stunde|heure|hora|ora|uur)"
    r"([ _]?(of[ _]?(the )?day|start|starting|beginning|end|ending))?",
    re.IGNORECASE,
)
_TIME_HEADING = re.compile(r"time|time of day|(uhr)?zeit|heure|hora|ora|tijd", re.IGNORECASE)
_TIMED_HEADING = re.compile(r"time|zeit|set.?up|(?<![a-z])(run|cycle)(?!s)", re.IGNORECASE)
_ID_HEADING = re.compile(r"(.*[ _])?(id|no\.?|nr\.?|ref|key|code|index|year|month|week)", re.I)

T = TypeVar("T")


class Unsettled(InputError):
    """A column that is needed cannot be read until the user answers a question."""

    def __init__(self, question: Question) -> None:
        super().__init__(str(question))
        self.question = question


@dataclass
class Values(Generic[T]):
    """One value for each row that has one."""

    values: list[T] = field(default_factory=list)
    rejected: list[Rejected] = field(default_factory=list)
    unit: str | None = None  # a key of UNIT_SECONDS, if the values are lengths of time
    notes: list[str] = field(default_factory=list)  # what was assumed, for the user to see
    rows: list[int] = field(default_factory=list)  # where each is, for a column of numbers


def figure(value: float, digits: int = 4) -> str:
    """A number for a model: a few significant digits, and no exponent at ordinary sizes."""
    return cell_text(float(f"{value:.{digits}g}") + 0.0)


def cells_of(reading: Reading, column: str) -> list[Cell]:
    """A column's cells, unless there is a question about them."""
    name = reading.table.columns[reading.table.index(column)]
    for question in reading.questions:
        if question.column == name:
            raise Unsettled(question)
    return reading.table.column(name)


def require_settled(reading: Reading) -> None:
    """For a use of the whole table: there must be no question about any column."""
    for question in reading.questions:
        raise Unsettled(question)


def _none_of(column: str, noun: str, rejected: list[Rejected]) -> InputError:
    example = f" ({rejected[0]})" if rejected else ""
    return InputError(f"column '{column}' has no {noun}s{example}")


def unit_of(table: Table, column: str) -> str | None:
    """The unit that a column's heading names, or the row of units under it."""
    name = table.columns[table.index(column)]
    return unit_in(f"in {table.units.get(name, '')}") or unit_in(name)


def numbers(reading: Reading, column: str, unit: str | None = None) -> Values[float]:
    """A column of numbers, or of durations written with colons or units."""
    table, cells = reading.table, cells_of(reading, column)
    require_minutes(column, map(cell_text, cells))
    stated = unit_of(table, column)
    is_time = bool(LENGTH_HEADING.search(column) or _TIMED_HEADING.search(column))
    if (units := column_of_units(table, column, is_time=is_time)) is not None:
        if clash := clash_with(table, column, units, (None, stated)):
            raise clash
        cells = cells if stated else in_own_units(table, column, units)
    unit = unit or stated
    seconds = {text: _seconds(text, column, unit) for text in set(cells) if isinstance(text, str)}
    timed = sorted(each for each in seconds.values() if each is not None)
    if timed and not unit:
        if any(isinstance(cell, float) and cell for cell in cells):
            raise InputError(
                f"column '{column}' has numbers with and without a unit; give the unit"
            )
        unit = handy_unit(timed[len(timed) // 2])
    found: Values[float] = Values(unit=unit)
    for row, cell in enumerate(cells):
        value = cell if isinstance(cell, float) else None
        if isinstance(cell, str):
            length = seconds[cell]
            value = read_number(cell) if length is None else length / UNIT_SECONDS[unit or "s"]
        if value is None:
            found.rejected.append(Rejected(table.line_of(row), why_not(cell, column, "number")))
        else:
            found.values.append(value)
            found.rows.append(row)
    if not found.values:
        raise _none_of(column, "number", found.rejected)
    return found


def _seconds(text: str, column: str, unit: str | None) -> float | None:
    if text.startswith("-") and text[1:2].isdecimal():
        size = _seconds(text[1:], column, unit)
        return None if size is None else -size
    if not (parts := _TWO_PART.fullmatch(text)):
        return read_duration(text)
    if unit not in ("h", "min"):
        raise InputError(
            f"column '{column}' has {text}, which could be hours and minutes or minutes and "
            "seconds; give the unit as h or min"
        )
    return (int(parts[1]) + int(parts[2]) / 60) * UNIT_SECONDS[unit]


def lengths_in(reading: Reading, column: str) -> dict[str, float]:
    """The seconds in each cell of text that is surely a length of time."""
    unit, found = unit_of(reading.table, column), {}
    for text in {cell for cell in cells_of(reading, column) if isinstance(cell, str)}:
        with suppress(InputError):  # 8:30 may as well be a time of day
            if (seconds := _seconds(text, column, unit)) is not None:
                found[text] = seconds
    return found


def time_beside(table: Table, column: str) -> str | None:
    """The column with the times of day, if this one holds bare days: the next, or one so named."""
    at = table.index(column)
    sample = [row for row in table.rows[:50] if isinstance(row[at], datetime)]
    if not sample or any(cast(datetime, row[at]).time() != time() for row in sample):
        return None
    named = [n for n in table.columns if _TIME_HEADING.fullmatch(n) or HOUR_HEADING.fullmatch(n)]
    is_only_date = sum(isinstance(cell, datetime) for cell in sample[0]) == 1
    for name in table.columns[at + 1 : at + 2] + named * is_only_date:
        cells = [row[table.index(name)] for row in sample]
        texts = [c for c in cells if isinstance(c, str) or HOUR_HEADING.fullmatch(name)]
        times = sum(read_time(cell_text(text)) is not None for text in texts)
        if 2 * times > len(sample) and not LENGTH_HEADING.search(name):
            return name
    return None


def moment_cells(reading: Reading, column: str) -> list[Cell]:
    """A column with its cells as dates where they can be; a column of times beside it is added."""
    cells = cells_of(reading, column)
    if reading.used.kinds.get(reading.table.columns[reading.table.index(column)]) == "number":
        return [(date_from_number(c) or c) if isinstance(c, float) else c for c in cells]
    if (beside := time_beside(reading.table, column)) is None:
        return cells
    times = reading.table.column(beside)
    since = {cell: read_time(cell_text(cell)) for cell in set(times)}
    return [_at(day, since[cell], cell) for day, cell in zip(cells, times, strict=True)]


def _at(day: Cell, since: timedelta | None, written: Cell) -> Cell:
    if not isinstance(day, datetime):
        return day
    return f"{day.date()} {cell_text(written) or '(no time)'}" if since is None else day + since


def moments(reading: Reading, column: str) -> Values[datetime]:
    """A column of dates and times."""
    found: Values[datetime] = Values()
    for row, cell in enumerate(moment_cells(reading, column)):
        if isinstance(cell, datetime):
            found.values.append(cell)
        else:
            found.rejected.append(
                Rejected(reading.table.line_of(row), why_not(cell, column, "date"))
            )
    if not found.values:
        raise _none_of(column, "date", found.rejected)
    return found


def lengths(reading: Reading, start: str, end: str, unit: str | None = None) -> Values[float]:
    """The time from one column of dates to another."""
    seconds, rejected = [], []
    pairs = zip(moment_cells(reading, start), moment_cells(reading, end), strict=True)
    for row, (first, last) in enumerate(pairs):
        if not isinstance(first, datetime):
            reason = why_not(first, start, "date")
        elif not isinstance(last, datetime):
            reason = why_not(last, end, "date")
        elif (length := instant(last) - instant(first)) < 0:
            reason = f"'{end}' is before '{start}'"
        else:
            seconds.append(length)
            continue
        rejected.append(Rejected(reading.table.line_of(row), reason))
    if not seconds:
        raise _none_of(end, "usable date", rejected)
    return in_unit(seconds, unit, rejected)


def gaps(reading: Reading, column: str, unit: str | None = None) -> Values[float]:
    """The time from each date in a column to the next, without the hours that are closed."""
    found = moments(reading, column)
    times = sorted(found.values, key=instant)
    if len(times) < 2:
        raise InputError(f"column '{column}' has only one date, so there are no gaps")
    seconds, notes = open_gaps(times)
    return replace(in_unit(seconds, unit, found.rejected), notes=notes)


def in_unit(seconds: list[float], unit: str | None, rejected: list[Rejected]) -> Values[float]:
    """Lengths of time in a unit; without one, in whichever suits them."""
    unit = unit or handy_unit(sum(seconds) / len(seconds))
    return Values([each / UNIT_SECONDS[unit] for each in seconds], rejected, unit)


def sample(
    reading: Reading, column: str, until: str | None = None, unit: str | None = None
) -> Values[float]:
    """What a column gives to fit: its numbers, its dates' gaps, or the time `until` another."""
    if until:
        return lengths(reading, column, until, unit)
    is_dated = reading.used.kinds.get(reading.table.columns[reading.table.index(column)]) == "date"
    return gaps(reading, column, unit) if is_dated else numbers(reading, column, unit)


def only_where(reading: Reading, column: str, value: str) -> Reading:
    """The same reading with only the rows that have a value in a column, in any letter case."""
    table, wanted = reading.table, value.strip().casefold()
    cells = table.column(column)
    written = reading.with_names(column).table.column(column)
    cells = written if value.strip() in written else cells
    matching = {cell for cell in set(cells) if cell_text(cell).casefold() == wanted}
    kept = [row for row, cell in enumerate(cells) if cell in matching]
    if not kept:
        raise InputError(f"no row has '{value}' in column '{column}'")
    rows, lines = [table.rows[row] for row in kept], list(map(table.line_of, kept))
    return replace(reading, table=replace(table, rows=rows, lines=lines))


def dated(reading: Reading) -> list[str]:
    """The columns that hold dates."""
    return [name for name, kind in reading.used.kinds.items() if kind == "date"]


def is_identifier(column: str) -> bool:
    """Whether a heading says that its numbers name things, and measure nothing."""
    return _ID_HEADING.fullmatch(column) is not None


def measurable(reading: Reading) -> list[str]:
    """The columns that hold numbers or durations."""
    table = reading.table
    return [
        name
        for at, name in enumerate(table.columns)
        if reading.used.kinds.get(name) == "number" or _holds_durations(table, at)
    ]


def _holds_durations(table: Table, at: int) -> bool:
    texts = [c for row in table.rows[:50] if isinstance(c := row[at], str) and not is_missing(c)]
    sizes = [text.removeprefix("-") for text in texts]
    timed = sum(read_duration(t) is not None or bool(_TWO_PART.fullmatch(t)) for t in sizes)
    return 2 * timed > len(texts)
