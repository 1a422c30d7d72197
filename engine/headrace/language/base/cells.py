"""What a table's cells stand for."""

import math
from collections import Counter
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any

from headrace.calendars import Timebase
from headrace.calendars.clock import parse_datetime
from headrace.language.base.types import BOOLEAN, DATE, DURATION, NUMBER, TEXT, Type
from headrace.language.base.values import TRUTHS
from headrace.language.syntax.lexer import duration_ticks, scan
from headrace.tables.dates import read_stopwatch
from headrace.tables.headings import stated_unit
from headrace.tables.numbers import is_missing
from headrace.tables.table import UNSAVED, UNSAVED_ADVICE, Cell, Table, cell_text
from headrace.time_units import UNIT_TICKS
from headrace.wording import quoted


def quantity(text: str, unit_ticks: int) -> Cell:
    """A cell that was left as text: `010`, `1.5 h`, `0:04:00` or a date. Raises ValueError."""
    if is_missing(text):
        return None
    ticks = ticks_in(text)
    if ticks is not None:
        return ticks / unit_ticks
    return float(text) if _token_in(text) == "number" else parse_datetime(text)


def _token_in(text: str) -> str:
    kinds = [token.kind for token in scan(text.removeprefix("-"))]
    return kinds[0] if len(kinds) == 1 else ""


@lru_cache(maxsize=2**16)  # a column is read once for its type, and again for its values
def ticks_in(text: str) -> float | None:
    """The length of a time that carries its own unit."""
    if (seconds := read_stopwatch(text)) is not None:
        return seconds * 1e6
    if _token_in(text) != "duration":
        return None
    ticks = duration_ticks(text) * (-1 if text.startswith("-") else 1)
    return ticks if math.isfinite(ticks) else None


class Column:
    """One column, with the type of most of its cells. Times are given in model units."""

    def __init__(self, table: Table, position: int, timebase: Timebase) -> None:
        self.heading = table.columns[position]
        self.cells = [row[position] for row in table.rows]
        self.unit = stated_unit(table, position)
        self._timebase = timebase
        self.type = self._usual_type()

    def _usual_type(self) -> Type:
        kinds = Counter[str]()
        for cell, count in Counter(self.cells).items():
            kinds[_kind_of(cell)] += count
        numbers = kinds["number"] + kinds["duration"] + kinds["digits"]
        if kinds["date"] > max(numbers, kinds["text"]):
            return DATE
        if self.unit or (kinds["duration"] and numbers >= kinds["text"]):
            return DURATION
        # Digits that were read as text are codes, such as 007.
        return NUMBER if kinds["number"] >= kinds["text"] + kinds["digits"] else TEXT

    def read(self, cell: Cell, wanted: Type) -> Any:
        """A cell as `wanted` is stored. Raises ValueError with what follows the cell's place."""
        if cell == UNSAVED:
            raise ValueError(f"is {UNSAVED_ADVICE}")
        if cell is None:
            raise ValueError("is blank")
        with suppress(ValueError, KeyError):
            return self._stored(cell, wanted)
        noun = "a time with its unit, as the others are" if self._lacks_unit(cell) else wanted
        raise ValueError(f"holds {quoted(cell_text(cell))}, which is not {noun}")

    def stored(self, wanted: Type, unusable: object) -> list[Any]:
        """Every cell as `wanted` is stored, with `unusable` for those that do not fit."""
        values = dict.fromkeys(self.cells, unusable)
        for cell in values:
            try:  # noqa: SIM105 (`suppress` would double the time that a long column takes)
                values[cell] = self.read(cell, wanted)
            except ValueError:
                pass
        return [values[cell] for cell in self.cells]

    def _stored(self, cell: Cell, wanted: Type) -> Any:
        timebase = self._timebase
        if wanted == NUMBER:
            return self._number(cell)
        if wanted == BOOLEAN:
            return float(cell != 0 if isinstance(cell, float) else TRUTHS[cell_text(cell).lower()])
        if wanted == DATE and isinstance(cell, datetime):
            return timebase.date(timebase.ticks(cell))
        text = cell_text(cell)
        stored = wanted.position(text) if wanted.options else text if wanted == TEXT else None
        if stored is None:
            raise ValueError(cell)
        return stored

    def _number(self, cell: Cell) -> float:
        unit_ticks = self._timebase.unit_ticks
        if isinstance(cell, str) and (ticks := ticks_in(cell)) is not None:
            return ticks / unit_ticks
        if not is_bare_number(cell) or self._lacks_unit(cell):
            raise ValueError(cell)
        number = cell if isinstance(cell, float) else float(str(cell))
        is_as_written = not self.unit or UNIT_TICKS[self.unit] == unit_ticks
        return number if is_as_written else number * UNIT_TICKS[str(self.unit)] / unit_ticks

    def _lacks_unit(self, cell: Cell) -> bool:
        """Among `2 h` and `30 min`, a bare 45 could be in either."""
        is_timed = self.type.time_power == 1 and not self.unit
        return is_timed and is_bare_number(cell) and float(cell_text(cell)) != 0


def is_bare_number(cell: Cell) -> bool:
    return isinstance(cell, float) or (isinstance(cell, str) and _token_in(cell) == "number")


def _kind_of(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "blank" if cell is None else "number" if isinstance(cell, float) else "date"
    if is_missing(cell) or cell == UNSAVED:
        return "blank"
    if cell[0] not in "-.0123456789":
        return "text"
    if ticks_in(cell) is not None:
        return "duration"
    return "digits" if is_bare_number(cell) else "text"
