"""The rows of a table that a route step leads transactions through."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from headrace.calendars import Timebase
from headrace.checks.cell_reader import CellReader
from headrace.errors import InputError
from headrace.language.base.cells import Column
from headrace.language.base.types import DATE, NUMBER, TEXT, Type, option_key
from headrace.tables.table import Table, cell_text
from headrace.wording import quoted

Key = float | str  # a value as its attribute stores it; text is without its case and outer spaces
# As in `op 10`, `10a` and `10-1`
_NUMBERED = re.compile(r"([a-z]*)[ .-]?(\d{1,9}(?:\.\d+)?)[-./]?([a-z]{0,2}|\d+)")


@dataclass(frozen=True, eq=False)
class Routing:
    """The rows of the n-th key are those from `edges[n]` up to `edges[n + 1]`."""

    by: str
    keys: list[Key]
    edges: list[int]
    rows: list[int]  # where each is in the table
    columns: dict[str, list[Any]]  # by the attribute that each sets, as that stores it
    strangers: list[str]  # values in the table that are none of the attribute's options


def read_routing(
    table: Table,
    name: str,
    by: str,
    sequence: int | None,
    attributes: tuple[tuple[str, Type], ...],
    timebase: Timebase,
) -> Routing:
    """Raises InputError, which names the first cell that cannot be used."""
    reader, types = CellReader(table, name, timebase), dict(attributes)
    groups, strangers = _groups(reader, table.index(by), types.pop(by))
    if sequence is not None:
        _sort(reader, list(groups.values()), sequence)
    rows: list[int] = []
    edges = [0]
    for group in groups.values():
        rows += group
        edges.append(len(rows))
    columns = {
        attribute: reader.cells(column, type_, rows)
        for attribute, type_ in types.items()
        if (column := table.find(attribute)) is not None
    }
    return Routing(by, list(groups), edges, rows, columns, strangers)


def _groups(
    reader: CellReader, position: int, type_: Type
) -> tuple[dict[Key, list[int]], list[str]]:
    """The rows of each key, and the values that are no option."""
    keys: Sequence[Key | None]
    strangers: list[str] = []
    if type_.options:
        names = reader.names(position)
        keys = [type_.position(name) for name in names]
        strangers = [name for name in dict.fromkeys(names) if type_.position(name) is None]
    elif type_ == TEXT:
        keys = [option_key(name) for name in reader.names(position)]
    else:
        keys = reader.cells(position, type_, range(len(reader.table.rows)))
    groups: dict[Key, list[int]] = {}
    for row, key in enumerate(keys):
        if key is not None:
            groups.setdefault(key, []).append(row)
    return groups, strangers


def ranks_in(reader: CellReader, position: int, rows: Sequence[int]) -> list[Any]:
    """What puts rows in order: dates, numbers, or such as 10A, which lies between 10 and 10B."""
    if Column(reader.table, position, reader.timebase).type == DATE:
        return reader.cells(position, DATE, rows)
    with suppress(InputError):
        return reader.cells(position, NUMBER, rows)
    cells = [reader.table.rows[row][position] for row in rows]
    found = {cell: _NUMBERED.fullmatch(cell_text(cell).lower()) for cell in set(cells)}
    parts = {cell: each.groups() for cell, each in found.items() if each}
    if len(parts) == len(found) and len({prefix for prefix, _, _ in parts.values()}) == 1:
        ranks = {cell: (float(number), len(end), end) for cell, (_, number, end) in parts.items()}
        return [ranks[cell] for cell in cells]
    odd = [row for row, cell in zip(rows, cells, strict=True) if cell not in parts]
    reader.cells(position, NUMBER, odd)  # the mistake to name is not 10A
    return reader.cells(position, NUMBER, rows)


def _sort(reader: CellReader, groups: list[list[int]], position: int) -> None:
    """Puts each group's rows in the order of a column of numbers or dates."""
    table, rows = reader.table, [row for group in groups for row in group]
    ranks = dict(zip(rows, ranks_in(reader, position, rows), strict=True))
    for group in groups:
        group.sort(key=ranks.__getitem__)
        for first, second in pairwise(group):
            if ranks[first] == ranks[second]:
                cell = quoted(cell_text(table.rows[second][position]))
                cause = f"repeats {cell} of row {table.line_of(first)}"
                raise reader.mistake(second, position, f"{cause}, so neither comes first")
