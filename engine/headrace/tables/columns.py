"""Gives each column a type, and settles what single cells leave open."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import cast
from unicodedata import normalize

from headrace.spreadsheets import unguarded
from headrace.tables import dates, numbers
from headrace.tables.table import UNSAVED, Cell, DateOrder, DecimalMark, Kind, Options, Progress

_DATE_HEADING = re.compile(
    r"date|datum|timestamp|start|ended|opened|closed|created|arrived|placed|^(time|arrival)$"
    r"|(?<![a-z])(end|due)(?![a-z])|[ _]at$|ed[ _]on$|(?<![a-z])(since|until|valid.(from|to))$"
    r"|^(deadline|expiry|expires|hired|referred|admitted|discharged|listed)$",
    re.IGNORECASE,
)
_CODE_HEADING = re.compile(
    r"(part|item|material|article|sku|product|component|parent)[ _]?(n[or]\.?|number|id|code|#)?",
    re.IGNORECASE,
)
_STEP_HEADING = re.compile(r"(op|oper|operation|seq|sequence|step)\W?(n[or]\.?|number)?", re.I)
_LETTERED = re.compile(r"\d+([A-Za-z]{1,2}|-\d+)")
DAY_NUMBERS = (36_526, 55_000)  # a spreadsheet's, from 2000 to 2050
_DOTTED = re.compile(r"\d+\.0*[1-9]\d*")
_CHUNK = 20_000  # rows between reports of progress
_SAMPLE = 300
_MOST = 0.6  # the share of a column's cells that gives it their type


@dataclass(frozen=True)
class Question:
    """Something that the file leaves open. `option` names the field of `Options` that answers."""

    column: str
    option: str
    text: str

    def __str__(self) -> str:
        return f"column '{self.column}' {self.text}"


@dataclass
class Column:
    """A column on its way from text to cells."""

    name: str
    texts: list[str]
    kind: Kind = "text"
    question: Question | None = None


def type_columns(
    columns: list[Column], options: Options, exported: bool, progress: Progress
) -> None:
    """Fills in each column's kind. Only an `exported` table can have numbers for dates."""
    for done, column in enumerate(columns):
        progress(done / len(columns))
        column.kind = options.kinds.get(column.name) or _kind(column.texts)
        is_guess = column.name not in options.kinds
        if is_guess and column.kind == "number" and _holds_codes(column):
            column.kind = "text"
        elif is_guess and exported and column.kind == "number" and _holds_serial_dates(column):
            column.kind = "date"


def _holds_codes(column: Column) -> bool:
    """Whether, as numbers, its cells would lose something: 00123, or parts 100.1 and 100.10."""
    if any(map(numbers.is_code, column.texts)):
        return True
    if _STEP_HEADING.fullmatch(column.name) and any(map(_LETTERED.fullmatch, column.texts)):
        return True  # operation 10A is no mistake
    dotted = (
        set(filter(_DOTTED.fullmatch, column.texts))
        if _CODE_HEADING.fullmatch(column.name)
        else set()
    )
    return len(set(map(float, dotted))) < len(dotted)


def _holds_serial_dates(column: Column) -> bool:
    """Whether a column named like a date holds a spreadsheet's day numbers, or Unix times."""
    if not _DATE_HEADING.search(column.name):
        return False
    values = [value for text in column.texts if (value := numbers.read_number(text)) is not None]
    ranges = (DAY_NUMBERS, (2000_01_01, 2050_12_31), (9.4e8, 2.6e9), (9.4e11, 2.6e12))
    return any(low <= min(values) and max(values) <= high for low, high in ranges)  # 2000 to 2050


def _shows_kind(text: str) -> bool:
    return text != UNSAVED and not numbers.is_missing(text)


def _kind(texts: Sequence[str]) -> Kind:
    sample = list(filter(_shows_kind, texts[:: len(texts) // _SAMPLE + 1])) or list(
        islice(filter(_shows_kind, texts), _SAMPLE)
    )
    if sample and sum(numbers.read_number(t) is not None for t in sample) >= _MOST * len(sample):
        return "number"
    return "date" if sample and sum(map(dates.is_date, sample)) >= _MOST * len(sample) else "text"


def settle_dates(columns: list[Column], chosen: DateOrder | None) -> dict[str, DateOrder]:
    """The order of day and month in each date column: its own evidence, or else its neighbours'."""
    dated = [column for column in columns if column.kind == "date"]
    if chosen:
        return {column.name: chosen for column in dated}
    evidence = {column.name: dates.order_evidence(column.texts) for column in dated}
    in_file = {order for found in evidence.values() for order in found} - {"either"}
    orders: dict[str, DateOrder] = {}
    for column in dated:
        found = evidence[column.name]
        shown = (found.keys() - {"either"}) or in_file
        if len(shown) == 1:
            orders[column.name] = cast(DateOrder, next(iter(shown)))
        elif "dmy" in found:
            text = f"has the day first in {found['dmy']} but the month first in {found['mdy']}"
            column.question = Question(column.name, "date_order", text)
        elif found:
            text = f"has dates such as {found['either']}, in which day or month could come first"
            column.question = Question(column.name, "date_order", text)
    return orders


def settle_decimals(
    columns: list[Column], chosen: DecimalMark | None, separator: str | None
) -> dict[str, DecimalMark]:
    """The decimal mark of each number column: its own evidence, or else its neighbours'."""
    numeric = [column for column in columns if column.kind == "number"]
    if chosen:
        return {column.name: chosen for column in numeric}
    evidence = {column.name: numbers.marks_shown(column.texts) for column in numeric}
    in_file = {mark for found in evidence.values() for mark in found}
    marks: dict[str, DecimalMark] = {}
    for column in numeric:
        shown = evidence[column.name] or in_file
        if len(shown) == 1:
            marks[column.name] = next(iter(shown))
        elif example := _doubtful(column.texts, separator):
            mark = "comma" if "," in example else "point"
            text = f"has numbers such as {example}, whose {mark} could mark decimals or thousands"
            column.question = Question(column.name, "decimal", text)
    return marks


def _doubtful(texts: list[str], separator: str | None) -> str | None:
    """A number that the habits of such files do not settle."""
    two_ways = list(filter(numbers.reads_two_ways, texts))
    if separator == ";":
        return next(iter(two_ways), None)
    if separator == "," and any(map(str.isdigit, texts)):  # 950 beside "1,200"
        return None
    return next((text for text in two_ways if "," in text), None)


def as_typed(text: str) -> str:
    """A no-break space, or a Mac's é as e and an accent, would make two values of one."""
    return normalize("NFC", text).replace("\xa0", " ")


def convert(
    column: Column, mark: DecimalMark, order: DateOrder, progress: Progress
) -> tuple[list[Cell], set[str]]:
    """A column's cells, and the texts that do not fit its kind."""
    values: dict[str, Cell]
    if column.kind == "text" or column.question:
        values = {text: as_typed(unguarded(text)) or None for text in set(column.texts)}
        return list(map(values.get, column.texts)), values.keys() & {UNSAVED}
    reader, misfits, cells = dates.DateReader(order), set(), list[Cell]()
    for start in range(0, len(column.texts), _CHUNK):
        progress(start / len(column.texts))
        texts = column.texts[start : start + _CHUNK]
        filled = [text for text in texts if len(text) > 4 or not numbers.is_missing(text)]
        is_number = column.kind == "number"
        found = numbers.read_numbers(filled, mark) if is_number else reader.read_all(filled)
        if len(filled) == len(texts) and None not in found:
            cells += found
            continue
        values = dict(zip(filled, found, strict=True))
        for text in [text for text, value in values.items() if value is None]:
            serial = None if is_number else dates.date_from_number(numbers.read_number(text) or 0)
            values[text] = serial or text
            misfits |= set() if serial else {text}
        cells += map(values.get, texts)
    return cells, misfits
