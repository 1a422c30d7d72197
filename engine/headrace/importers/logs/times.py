"""When each row of a log was queued, started and ended, however its columns divide that up."""

import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Literal

from headrace.errors import InputError
from headrace.importers.durations import unit_in
from headrace.importers.logs.headings import ANY_TIME, ROLES, TIMES, LogColumns, headed
from headrace.importers.values import cells_of, moment_cells, numbers, time_beside
from headrace.tables import Cell, Reading, cell_text
from headrace.tables.dates import date_from_number, is_date, read_time
from headrace.tables.numbers import is_missing
from headrace.time_units import UNIT_SECONDS
from headrace.wording import counted

Content = Literal["moments", "days", "times"]  # dates with times, bare dates, or times of day
Times = dict[str, list[Cell]]  # for each of TIMES, a cell for each row; text where it is no date

_DAY = timedelta(days=1)
_HALF_DAY = _DAY / 2
_REAL_YEARS = range(1901, 3000)  # databases write 1900-01-01 or 9999-12-31 for "not yet"
_SAMPLE = 200


def contents(reading: Reading) -> dict[str, Content]:
    """The columns that say when. A `Date` with a `Time` beside it stands for both."""
    table, found = reading.table, dict[str, Content]()
    sample = table.rows[:: len(table.rows) // _SAMPLE + 1]
    for at, name in enumerate(table.columns):
        content = _content(reading, name, [row[at] for row in sample if row[at] is not None])
        before = table.columns[at - 1] if at else ""
        if content == "times" and found.get(before) == "days" and headed([ANY_TIME], [name]):
            found[before] = "moments"
        elif content:
            found[name] = content
    if "moments" not in found.values():  # or else numbers under From and To are places
        numeric = [name for name in table.columns if reading.used.kinds.get(name) == "number"]
        for role in ("start", "end"):
            for name in headed(ROLES[role].headings[:1], numeric):
                found.setdefault(name, "times")
    return found


def _content(reading: Reading, name: str, cells: list[Cell]) -> Content | None:
    kind, texts = reading.used.kinds.get(name), [c for c in cells if isinstance(c, str)]
    is_named = any(headed(ROLES[role].headings, [name]) for role in TIMES)
    if kind == "number" and is_named:
        cells = [date_from_number(c) or c if isinstance(c, float) else c for c in cells]
    if dates := [cell for cell in cells if isinstance(cell, datetime)]:
        return "moments" if any(each.time() != time() for each in dates) else "days"
    if kind == "date":  # left as text until a question about it is answered
        return "moments" if any(":" in text and is_date(text) for text in texts) else "days"
    has_clocks = re.search(r":|\dh\d", "".join(texts))
    if not is_named and (headed(ROLES["duration"].headings, [name]) or not has_clocks):
        return None
    times = sum(read_time(text) is not None for text in texts)
    return "times" if 2 * times > sum(not is_missing(cell_text(c)) for c in cells) else None


def _times_of_day(cells: list[Cell], column: str) -> dict[Cell, timedelta | None]:
    """For each cell such as `09:30`, 930, or a spreadsheet's fraction of a day."""
    distinct = set(cells)
    numeric = [cell for cell in distinct if isinstance(cell, float)]
    found: dict[Cell, timedelta | None] = {c: read_time(c) for c in distinct if isinstance(c, str)}
    if all(0 <= each < 1 for each in numeric):
        return found | {each: timedelta(seconds=round(each * 86_400)) for each in numeric}
    if max(numeric) >= 100 and all(each.is_integer() for each in numeric):
        return found | {each: read_time(f"{each:04.0f}") for each in numeric}
    raise InputError(
        f"column '{column}' has numbers such as {cell_text(max(numeric))}, which could be hours or"
        " hours and minutes; write times of day as 09:30"
    )


def read_times(reading: Reading, columns: LogColumns, unit: str | None, notes: list[str]) -> Times:
    """The rows' moments. `unit` is that of a Duration column of bare numbers."""
    held = contents(reading)
    times: Times = {}
    bare = [role for role in TIMES if held.get(columns.get(role, "")) == "times"]
    for role in TIMES:
        if role in columns and role not in bare:
            times[role] = _real(moment_cells(reading, columns[role]))
    _on_one_clock(times, notes)
    for role in bare:
        days = _days_for(reading, columns, role, held, times)
        times[role] = _on_days(days, cells_of(reading, columns[role]), columns[role])
    if bare:
        _carry_past_midnight(times, bare, reading.table.column(columns["case"]), notes)
    in_days = not any(c.time() != time() for each in times.values() for c in _dates(each))
    if in_days:
        notes.append("The log has dates but no times of day, so lengths are in whole days.")
    if "duration" in columns and len(known := times.keys() & {"start", "end"}) == 1:
        lengths = _lengths(reading, columns["duration"], unit)
        if in_days and any(isinstance(each, timedelta) and each % _DAY for each in lengths):
            raise InputError(
                "the log has dates and durations but no times of day, so the order of its work is"
                " not known; add the time at which each row starts or ends"
            )
        sign, given, missing = (1, "start", "end") if "start" in known else (-1, "end", "start")
        times[missing] = [_moved(*pair, sign) for pair in zip(times[given], lengths, strict=True)]
        if headed([ANY_TIME], [columns[given]]):
            notes.append(
                f"'{columns[given]}' is taken as the {given} of the work that lasts"
                f" '{columns['duration']}'. If it is the {missing}, choose it as that column."
            )
    return times


def used_columns(reading: Reading, columns: LogColumns) -> set[str]:
    """The columns that have a role, and those that hold the other half of one's date and time."""
    held, used = contents(reading), set(columns.values())
    for role in columns.keys() & TIMES:
        if held.get(columns[role]) == "times":
            used.update(_own_days(role, held))
        elif beside := time_beside(reading.table, columns[role]):
            used.add(beside)
    return used


def _own_days(role: str, held: dict[str, Content]) -> list[str]:
    return headed(ROLES[role].headings[:1], [name for name in held if held[name] == "days"])[:1]


def _dates(cells: Sequence[Cell]) -> list[datetime]:
    return [cell for cell in cells if isinstance(cell, datetime)]


def _real(cells: list[Cell]) -> list[Cell]:
    return [None if isinstance(c, datetime) and c.year not in _REAL_YEARS else c for c in cells]


def _on_one_clock(times: Times, notes: list[str]) -> None:
    """Times with an offset from UTC cannot be set against times that have none."""
    if len({each.tzinfo is None for cells in times.values() for each in _dates(cells)}) > 1:
        notes.append("Only some times give an offset from UTC, so all are taken as written.")
        for cells in times.values():
            cells[:] = [c.replace(tzinfo=None) if isinstance(c, datetime) else c for c in cells]


def _days_for(
    reading: Reading, columns: LogColumns, role: str, held: dict[str, Content], times: Times
) -> list[Cell]:
    """For times of day: a date of their own such as `End date`, the Date, or another moment's."""
    if column := next(iter(_own_days(role, held)), columns.get("date")):
        cells = cells_of(reading, column)
        return _real([date_from_number(c) or c if isinstance(c, float) else c for c in cells])
    if not times:
        raise InputError(f"column '{columns[role]}' has times of day; say which column is the date")
    return times.get("start") or next(iter(times.values()))


def _on_days(days: list[Cell], cells: list[Cell], column: str) -> list[Cell]:
    since = _times_of_day(cells, column)

    def moment(day: Cell, cell: Cell) -> Cell:
        if (length := since.get(cell)) is None:
            return None if is_missing(cell_text(cell)) else cell
        if not isinstance(day, datetime):
            return f"{cell_text(day) or '(no date)'} {cell_text(cell)}"
        return datetime.combine(day, time(), day.tzinfo) + length

    return list(map(moment, days, cells))


def _carry_past_midnight(
    times: Times, bare: list[str], cases: list[Cell], notes: list[str]
) -> None:
    """Moves a time of day to the next date, where it follows a late one of its row or its case."""
    latest: dict[Cell, datetime] = {}
    moved = set()
    roles = [role for role in TIMES if role in times]
    for row, case in enumerate(cases):
        # Rows need not be in order, so the gap to another row must be shorter to count.
        before, longest = latest.get(case), timedelta(hours=4)
        for role in roles:
            if isinstance(moment := times[role][row], datetime):
                if role in bare and before and timedelta() <= moment + _DAY - before <= longest:
                    times[role][row] = moment = moment + _DAY
                    moved.add(row)
                latest[case] = before = moment
                longest = _HALF_DAY
    if moved:
        notes.append(f"Times after midnight are on the next day, in {counted(len(moved), 'row')}.")


def _lengths(reading: Reading, column: str, unit: str | None) -> list[timedelta | Cell]:
    """A length for each row; a cell that gives none stays as it is."""
    cells = cells_of(reading, column)
    found = numbers(reading, column, unit or unit_in(column))
    if found.unit is None:
        raise InputError(f"column '{column}' does not say which unit it is in; give the unit")
    size, values = UNIT_SECONDS[found.unit], dict(zip(found.rows, found.values, strict=True))
    seconds = (values[row] * size if row in values else None for row in range(len(cells)))
    return [
        cell if each is None or not 0 <= each < 1e10 else timedelta(seconds=each)
        for cell, each in zip(cells, seconds, strict=True)
    ]


def _moved(moment: Cell, length: timedelta | Cell, sign: int) -> Cell:
    if not isinstance(length, timedelta):
        return None if is_missing(cell_text(length)) else cell_text(length)
    return moment + sign * length if isinstance(moment, datetime) else None
