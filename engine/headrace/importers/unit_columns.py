"""A column that gives each row's time a unit of its own."""

import re
from collections import Counter
from collections.abc import Collection

from headrace.errors import InputError
from headrace.importers.durations import rate_unit
from headrace.language.base.cells import is_bare_number
from headrace.tables import Cell, Table, cell_text
from headrace.time_units import UNIT_SYMBOLS
from headrace.wording import name_key, quoted

Headed = tuple[str | None, str | None]  # what a heading gives: the unit of a rate, or of a time

_OF_UNITS = re.compile(r"unit|uom|^um$|^un$|meas|einheit|(?P<coded>format|basis)")
_FOR_ALL = re.compile("(time|std)?u.{0,13}")


def column_of_units(
    table: Table, heading: str, *, is_time: bool, taken: Collection[str] = ()
) -> int | None:
    """The next column; or, for what is surely a time, one named for it or for all times."""
    beside, found = table.index(heading) + 1, {}
    for column, name in enumerate(table.columns):
        named = name not in taken and _OF_UNITS.search(name_key(name))
        is_coded = named and named["coded"] and is_time and column == beside
        if named and (is_time or column == beside) and (is_coded or _holds_units(table, column)):
            found[column] = name_key(name)
    own = [column for column, name in found.items() if name_key(heading)[:3] in name]
    own += found.keys() & {beside}
    own += [column for column, name in found.items() if _FOR_ALL.fullmatch(name) and len(found) < 2]
    return next(iter(own), None)


def _holds_units(table: Table, column: int) -> bool:
    """Among a hospital's units A to H, the D is no day."""
    counts = Counter(row[column] for row in table.rows if row[column] is not None)
    timed = sum(count for cell, count in counts.items() if any(_unit_in(cell)))
    return timed > 0 and 2 * timed >= counts.total()


def _unit_in(cell: Cell) -> Headed:
    word = cell_text(cell).lower()
    return rate_unit(word), UNIT_SYMBOLS.get(word.partition("/")[0].strip())


def _needs_unit(cell: Cell) -> bool:
    return is_bare_number(cell) and float(cell if isinstance(cell, float) else str(cell)) != 0


def clash_with(table: Table, heading: str, column: int, headed: Headed) -> InputError | None:
    """About the first row whose unit in that column is not the one in its time's heading."""
    at, cells = table.index(heading), [row[column] for row in table.rows]
    others = {cell for cell in set(cells) if any(own := _unit_in(cell)) and own != headed}
    for row, cell in enumerate(cells) if any(headed) else ():
        if cell in others and _needs_unit(table.rows[row][at]):
            cause = f"but the heading {quoted(heading)} gives another unit"
            return _mistake(table, row, column, f"{cause}; correct or remove one of the two")
    return None


def in_own_units(table: Table, heading: str, column: int) -> list[Cell]:
    """A column's cells, each number with its row's unit. Raises InputError if it has none."""
    cells, words = table.column(heading), [row[column] for row in table.rows]
    units = {word: UNIT_SYMBOLS.get(cell_text(word).lower()) for word in set(words)}
    for row, (cell, word) in enumerate(zip(cells, words, strict=True)):
        if _needs_unit(cell):
            if not units[word]:
                cause = f"and should be the unit of {quoted(heading)}: s, min or h"
                raise _mistake(table, row, column, cause)
            number = cell_text(cell)
            cells[row] = f"{f'{float(number):.20f}' if 'e' in number else number} {units[word]}"
    return cells


def _mistake(table: Table, row: int, column: int, cause: str) -> InputError:
    word = cell_text(table.rows[row][column])
    found = f"holds {quoted(word)}" if word else "is blank"
    place = f"row {table.line_of(row)} of column {quoted(table.columns[column])}"
    return InputError(f"{place} {found}, {cause}")
