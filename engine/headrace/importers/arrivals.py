"""From timestamps to a timetable."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from headrace.errors import InputError
from headrace.importers.values import cells_of, dated, figure, moments
from headrace.importers.wall_clock import wall_date, wall_seconds
from headrace.model.document import Tree
from headrace.tables import Cell, Reading, Rejected, cell_text
from headrace.tables.dates import date_from_number
from headrace.tables.grids import Grid
from headrace.tables.headers import is_total
from headrace.tables.profiles import DAY, Profile, grid_profile

Period = Literal["day", "week"]
Floats = NDArray[np.float64]
_LONG_SILENCE = 14  # days
_MINUTES_IN_A_WEEK = 7 * 24 * 60


def arrival_profile(
    times: Sequence[float] | Floats, seconds: int = 3600, period: Period | None = None
) -> Profile:
    """Averages over every day from the first arrival's to the last's, empty ones included.

    `times` are `wall_seconds`. Without a period, it is the week if the dates cover one.
    """
    if seconds < 60 or DAY % seconds:
        raise InputError("the interval must be a minute or more and divide a day evenly")
    walls = np.asarray(times, dtype=float)
    busy_days = np.unique(walls // DAY).astype(np.int64)
    first, last = int(busy_days[0]), int(busy_days[-1])
    days = last - first + 1
    if period == "week" and days < 7:
        raise InputError(f"the dates cover {days} days, too few for a weekly profile")
    period = period or ("week" if days >= 7 else "day")
    notes = [
        f"{len(walls):,} arrivals on the {days:,} days from {wall_date(first * DAY).date()} to "
        f"{wall_date(last * DAY).date()}; intervals without any count as 0."
    ]
    if not (walls % DAY).any():
        seconds = DAY
        notes.append("The dates have no times of day, so the interval is a whole day.")
    if len(busy_days) > 1 and (silence := np.diff(busy_days)).max() > _LONG_SILENCE:
        since = wall_date(int(busy_days[silence.argmax()]) * DAY).date()
        notes.append(
            f"Nothing arrives for {silence.max() - 1:,} days after {since}. If that is a gap in "
            "the data or a mistyped date, the counts are too low."
        )
    length = 7 if period == "week" else 1
    slots = (walls % (length * DAY) // seconds).astype(np.int64)
    totals = np.bincount(slots, minlength=length * DAY // seconds)
    occurrences = np.bincount(np.arange(first, last + 1) % length, minlength=length)
    means = totals / np.repeat(occurrences, DAY // seconds)
    return Profile(means.tolist(), seconds, period, notes)


def table_profile(
    reading: Reading,
    column: str,
    seconds: int = 3600,
    period: Period | None = None,
    case: str | None = None,
    zone: tzinfo | None = None,
) -> tuple[Profile, list[Rejected]]:
    """The profile of a column of timestamps, or of counts whose rows are labelled with times.

    With `case`, only the earliest row for each value of that column is an arrival.
    """
    table = reading.table
    column = table.columns[table.index(column)]
    if column not in dated(reading) and len(table.columns) > 1:
        labelled = _labelled_counts(reading, column)
        if labelled.anchor:
            return labelled, []
    found = moments(reading, column)
    walls = [wall_seconds(moment, zone) for moment in found.values]
    if case is not None:
        unused = {each.line for each in found.rejected}
        cases = [c for row, c in enumerate(table.column(case)) if table.line_of(row) not in unused]
        firsts: dict[Cell, float] = {}
        for each, wall in zip(cases, walls, strict=True):
            firsts[each] = min(wall, firsts.get(each, wall))
        walls = list(firsts.values())
    return arrival_profile(walls, seconds, period), found.rejected


def volume_columns(reading: Reading) -> list[str]:
    """The columns that each hold a profile of their own, beside times; a total is not one."""
    numbers = [name for name, kind in reading.used.kinds.items() if kind == "number"]
    if not numbers or len(reading.table.rows) > _MINUTES_IN_A_WEEK:
        return []
    try:
        first = _labelled_counts(reading, numbers[0])
    except InputError:
        return []
    return [n for n in numbers if first.anchor and n in first.columns and not is_total(n)]


def _labelled_counts(reading: Reading, column: str) -> Profile:
    table = reading.table
    if any(date_from_number(c) for c in cells_of(reading, column)[:5] if isinstance(c, float)):
        return Profile([])  # spreadsheet day numbers, or Unix times
    rows = [table.columns, *(list(map(_unambiguous, row)) for row in table.rows)]
    grid = Grid(rows, range(1, len(rows) + 1), ",")
    return grid_profile(grid, column=column)


def _unambiguous(cell: Cell) -> str:
    return f"{cell:%Y-%m-%d %H:%M}" if isinstance(cell, datetime) else cell_text(cell)


def timetable(profile: Profile) -> Tree:
    """A generator whose arrivals are random about a profile's counts."""
    if profile.interval is None:
        raise InputError("the counts are not labelled with times of day")
    return {
        "type": "timetable",
        "spread": "poisson",
        "interval": profile.interval,
        "anchor": profile.anchor,
        "counts": [figure(count) for count in profile.counts],
    }
