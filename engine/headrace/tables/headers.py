"""Finds the header among titles and notes, and the rows that are data."""

import re
from collections import Counter
from dataclasses import dataclass

from headrace.errors import InputError
from headrace.tables.dates import is_date, read_time
from headrace.tables.grids import Grid, check_size
from headrace.tables.numbers import is_missing, read_number
from headrace.tables.table import Rejected

_SAMPLE = 60
_TOTAL = re.compile(
    r"((grand|sub|daily|weekly)[ -]?)?(totals?|sum|summe|gesamt|totaal|totale|average|avg|mean):?",
    re.IGNORECASE,
)
_RULE = re.compile(r"[-=:+ ]*[-=]{3}[-=:+ ]*")
_UNIT = re.compile(
    r"[(\[].*[)\]]|[-$€£%#]?|[a-z]{1,3}|(milli)?sec(ond)?s?|min(ute)?s?|hours?|days?"
    r"|[dmyhs:/. -]{5,}",
    re.IGNORECASE,
)
TOO_WIDE = "cells, more than the header has"


@dataclass
class Body:
    """A grid's data rows, all as wide as `columns`."""

    columns: list[str]
    rows: list[list[str]]
    lines: list[int]
    header_line: int
    left_out: list[Rejected]


def is_total(label: str) -> bool:
    """Whether a label is that of a row or column of totals."""
    return _TOTAL.fullmatch(label.strip()) is not None


def _is_value(text: str) -> bool:
    return read_number(text) is not None or is_date(text) or read_time(text) is not None


def _filled(row: list[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def _find_header(grid: Grid) -> int | None:
    """The header's index: the first full row that has words where the others have values."""
    sample = [[cell.strip() for cell in row[:200]] for row in grid.rows[:_SAMPLE]]
    values = [{i for i, cell in enumerate(row) if _is_value(cell)} for row in sample]
    lower = values[len(values) // 2 :]
    seen = Counter(i for row in lower for i in row)
    typed = {i for i, count in seen.items() if 2 * count >= len(lower)}
    usual = Counter(map(_filled, sample[len(sample) // 2 :])).most_common(1)[0][0]
    best, most, data_rows = None, 0, 0
    for index, row in enumerate(sample):
        after_gap = index > 0 and grid.lines[index] > grid.lines[index - 1] + 1
        if row[0].startswith("# ") and index + 1 < len(sample) and not values[index + 1]:
            continue
        words = {i for i in typed - values[index] if i < len(row) and not is_missing(row[i])}
        filled = _filled(row)
        if typed and (not words or (values[index] & typed and best is not None and most >= usual)):
            data_rows += bool(values[index]) and filled >= usual
        elif data_rows and not (after_gap and not values[index] and most < max(usual, 2)):
            continue
        elif filled > most or (typed and filled == most and (after_gap or filled == 1)):
            best, most, data_rows = index, filled, 0
            if not typed and filled >= usual:
                break
    return best if 2 * most >= usual and (most > 1 or usual <= 2) else None


def _names(header: list[str], width: int) -> list[str]:
    names: dict[str, None] = {}
    for position, cell in enumerate(header + [""] * (width - len(header)), 1):
        name = wish = " ".join(cell.split()) or f"column {position}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{wish} {copy}"
        names[name] = None
    return list(names)


def _extent(row: list[str]) -> int:
    return max((i + 1 for i, cell in enumerate(row) if cell.strip()), default=0)


def _quoted(row: list[str]) -> str:
    return "'" + " ".join(" ".join(row).split())[:60] + "'"


def _data_ends(grid: Grid, first: int, width: int) -> tuple[int, list[Rejected]]:
    """Where the data ends, and the totals and notes below it."""
    end, below = len(grid.rows), list[Rejected]()
    while end > first + 1 and len(below) < 20:
        row, line = grid.rows[end - 1], grid.lines[end - 1]
        label = next(cell.strip() for cell in row if cell.strip())
        lone = _filled(row) == 1 and not _is_value(label)
        apart = line > grid.lines[end - 2] + 1 or len(label.split()) > 2
        if is_total(label) and not any(label in each for each in grid.rows[first : end - 1][:50]):
            below.append(Rejected(line, f"{_quoted(row)} is a total"))
        elif lone and apart and width > 1 and _filled(grid.rows[first]) > 1:
            below.append(Rejected(line, f"{_quoted(row)} is a note below the table"))
        else:
            break
        end -= 1
    return end, below[::-1]


def _gives_units(rows: list[list[str]]) -> bool:
    """Whether the first of two rows has only such as `min` or `($)`, over the second's values."""
    if len(rows) < 2:
        return False
    cells = [cell.strip() for cell in rows[0]]
    over_values = [a for a, b in zip(cells, rows[1], strict=False) if _is_value(b.strip())]
    are_units = all(_UNIT.fullmatch(cell) and not _is_value(cell) for cell in cells)
    return are_units and not all(map(is_missing, over_values))


def _header_index(grid: Grid, header_line: int | None) -> int | None:
    if grid.rows and grid.rows[-1][0].strip() == "```":  # copied from a chat or a wiki
        grid.rows, grid.lines = grid.rows[:-1], grid.lines[:-1]
    if not grid.rows:
        raise InputError("it is empty")
    if header_line is None:
        return _find_header(grid)
    if header_line == 0:
        return None
    if header_line not in grid.lines:
        raise InputError(f"line {header_line} is empty, so it cannot be the header")
    return grid.lines.index(header_line)


def find_body(grid: Grid, header_line: int | None) -> Body:
    """The columns and data rows. Every other line that holds anything is listed in `left_out`."""
    at = _header_index(grid, header_line)
    header, first = ([], 0) if at is None else (grid.rows[at], at + 1)
    if header and (grid.separator is None or _extent(header) > 1):
        width = len(header)
    else:
        width = max(map(len, grid.rows))
    check_size(len(grid.rows), width)
    body = Body(_names(header, width), [], [], 0 if at is None else grid.lines[at], [])
    for row, line in zip(grid.rows[: at or 0], grid.lines, strict=False):
        body.left_out.append(Rejected(line, f"{_quoted(row)} is above the header"))
    if header and _gives_units(grid.rows[first : first + 2]):
        body.left_out.append(
            Rejected(grid.lines[first], f"{_quoted(grid.rows[first])} gives units")
        )
        first += 1
    end, below = _data_ends(grid, first, width)
    for row, line in zip(grid.rows[first:end], grid.lines[first:end], strict=True):
        if row == header:
            body.left_out.append(Rejected(line, "it repeats the header"))
        elif row[0].startswith("# "):
            body.left_out.append(Rejected(line, f"{_quoted(row)} is a comment"))
        elif len(row) > width and _extent(row) > width:
            body.left_out.append(Rejected(line, f"{_quoted(row)} has {_extent(row)} {TOO_WIDE}"))
        elif body.rows or not _RULE.fullmatch("".join(row)):
            body.rows.append(row if len(row) == width else (row + [""] * width)[:width])
            body.lines.append(line)
    body.left_out += below
    return body
