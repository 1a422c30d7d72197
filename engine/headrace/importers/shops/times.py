"""What a column of a shop's times is in, and how many pieces each time is for."""

import re
from typing import NamedTuple

from headrace.errors import InputError
from headrace.importers.durations import PER, rate_unit
from headrace.tables import Table
from headrace.tables.headers import GIVES_UNITS
from headrace.time_units import UNIT_SYMBOLS
from headrace.wording import quoted

_COUNT = re.compile(
    r"((std|standard)[ _])?(pcs|pieces|parts|units|output|throughput|speed|hourly)(?![a-z])"
    r"|(\w+[ _])?rate$",
    re.IGNORECASE,
)
_PER_PIECE = re.compile(rf"{PER}(pcs?|piece|part|unit|ea|each)(?![a-z])", re.IGNORECASE)
_VAGUE_RATE = re.compile(rf"{PER}(d|day|shift|wk|week|month|year)\b", re.IGNORECASE)
_PER_LOT = re.compile(rf"{PER}(lot|batch|order|job)|^(lot|batch|fixed)[ _]", re.IGNORECASE)
_NUMBERS = {"dozen": 12, "hundred": 100, "thousand": 1000, "k": 1000}
_PER_PIECES = re.compile(
    rf"{PER}(?=\d|doz|hun|tho|k\b)(\d+(?:[,.' ]\d{{3}})*)? ?({'|'.join(_NUMBERS)})?(?!g)",
    re.IGNORECASE,
)
_PER_LETTER = re.compile(r"(?i:h|hrs?|hours|mins?|minutes)\.? ?(?:/|(?i:per)) ?([MC])\b")
_IN_A_TITLE = re.compile(r"(?:\bin |[(\[])(?:decimal )?([a-z]+)\b")
_ONE_KIND = re.compile(r"set.?up|\brun|cycle|lead|queue|move")


class Basis(NamedTuple):
    """What a run time is for."""

    rate: str | None  # the unit of time, if it is so many pieces in that
    is_per_lot: bool
    pieces: int


def label_of(table: Table, heading: str) -> str:
    """A heading, with what a row of units says under it."""
    below = table.units.get(heading, "").strip("()[] ")
    return f"{heading} ({below})" if below else heading


def basis_of(label: str, setup: str, has_lots: bool) -> Basis:
    """From the labels of the run and set-up times. Raises InputError if one is open to doubt."""
    if _PER_PIECE.search(setup):
        raise InputError(f"a set-up is for a whole lot; add {quoted(setup)} to the run time")
    if found := _VAGUE_RATE.search(label):
        raise InputError(
            f"{quoted(label)} does not say how many hours are worked in a {found[1].lower()};"
            " give pieces for each hour, as in 'Rate (pcs/h)'"
        )
    if found := _PER_LETTER.search(label):
        raise InputError(
            f"write the {found[1]} in {quoted(label)} as a number of pieces, as in 'Run (h/1000)'"
        )
    if _COUNT.match(label) and not rate_unit(label):
        raise InputError(
            f"say in its heading whether {quoted(label)} is a rate or a time, as in"
            " 'Rate (pcs/h)' or 'Run (min)'"
        )
    if has_lots and "total" in label.lower() and not re.search(PER, label.lower()):
        raise InputError(
            f"say in its heading what {quoted(label)} is for, as in '(min/pc)' or '(min/lot)'"
        )
    pieces = 1
    if found := _PER_PIECES.search(label):
        pieces = int(re.sub(r"\D", "", found[1] or "1")) * _NUMBERS.get((found[2] or "").lower(), 1)
    return Basis(rate_unit(label), bool(_PER_LOT.search(label)), pieces or 1)


def unit_in_titles(table: Table, *, of_all: bool = False) -> str | None:
    """From such as `All times in hours`. With `of_all`, one about a kind of time does not count."""
    titles = [each.reason.lower() for each in table.left_out if GIVES_UNITS not in each.reason]
    titles = [each for each in titles if not (of_all and _ONE_KIND.search(each))]
    words = (word for each in titles for word in _IN_A_TITLE.findall(each))
    units = {UNIT_SYMBOLS[word] for word in words if word in UNIT_SYMBOLS}
    return units.pop() if len(units) == 1 else None
