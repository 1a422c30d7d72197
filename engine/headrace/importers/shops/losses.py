"""Scrap, yield and efficiency, allowed for as a planner does: more pieces, and longer times."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from headrace.checks.routings import ranks_in
from headrace.errors import InputError
from headrace.importers.draft import Draft
from headrace.importers.shops.sheets import Columns, Sheet
from headrace.importers.shops.times import label_of
from headrace.tables import cell_text
from headrace.tables.numbers import is_missing
from headrace.wording import quoted

SCRAPPED = "Share scrapped"
STARTED = "Pieces per good piece"  # the heading of the column that is worked out
# Past these, a column of bare numbers must be in percent.
_MOST_AS_A_SHARE = {"scrap": 0.4, "yield": 2, "efficiency": 2}
_PERCENT = re.compile("%|pct|percent", re.IGNORECASE)


def shares_in(sheet: Sheet, heading: str, role: str, rows: Iterable[int]) -> dict[int, float]:
    """By row, as fractions. A blank is no loss. Raises InputError about a cell."""
    cells, shares = sheet.table.column(heading), dict.fromkeys(rows, float(role != "scrap"))
    filled = [row for row in shares if not is_missing(cell_text(cells[row]) or "-")]
    numbers = sheet.numbers(heading, filled)
    most = 0 if heading in sheet.table.percentages else max(numbers, default=0)  # if they are bare
    whole = 100 if most > _MOST_AS_A_SHARE[role] else 1
    says_percent = bool(_PERCENT.search(label_of(sheet.table, heading)))
    if role == "scrap" and 0 < most < 1 and says_percent != (whole == 100):
        cause = f"could be {most:g}% or {100 * most:g}%; write it as {most:g}%, or write the whole"
        row, column = filled[numbers.index(most)], sheet.table.index(heading)
        raise sheet.reader.mistake(
            row, column, f"{cause} column as bare numbers like {100 * most:g}"
        )
    for row, number in zip(filled, numbers, strict=True):
        share = shares[row] = number / whole
        good = 1 - share if role == "scrap" else share
        if good <= 0 or (good > 1 and role != "efficiency"):
            limits = {"scrap": "from 0 to below 100%", "yield": "above 0 and at most 100%"}
            cause = f"is {share * 100:g}%, and must be {limits.get(role, 'above 0')}"
            raise sheet.reader.mistake(row, sheet.table.index(heading), cause)
    return shares


def efficiency_in_words(shares: Iterable[float]) -> str:
    least = min(shares)
    return (
        f"set-up and run times are divided by it. The lowest is read as {least * 100:.4g}%, at"
        f" which an hour's work takes {60 / least:.4g} minutes."
    )


def with_losses(sheet: Sheet, columns: Columns, draft: Draft) -> tuple[Sheet, Columns]:
    """With efficiencies as fractions and, for any scrap or yield, two further columns.

    A routing that has a loss is no longer linked to its file.
    """
    roles = [role for role in _MOST_AS_A_SHARE if role in columns]
    if not roles or not sheet.table.rows:
        return sheet, columns
    if {"scrap", "yield"} <= columns.keys():
        raise InputError("scrap and yield say the same thing; choose a column for only one")
    headings, rows = list(sheet.table.columns), list(map(list, sheet.table.rows))
    for role in roles:
        shares = shares_in(sheet, columns[role], role, range(len(rows)))
        if role == "efficiency":
            for row, share in shares.items():
                rows[row][sheet.table.index(columns[role])] = share
            draft.remark("Assumed", efficiency_in_words(shares.values()), columns[role])
            continue
        scrap = [share if role == "scrap" else 1 - share for share in shares.values()]
        started = _started(sheet, columns, scrap)
        for cells, pieces, share in zip(rows, started, scrap, strict=True):
            cells += [float(f"{pieces:.10g}"), float(f"{share:.10g}")]
        headings += [STARTED, SCRAPPED]
        worst = (max if role == "scrap" else min)(shares.values())
        part = sheet.table.column(columns["part"])[started.index(max(started))]
        text = (
            "lot sizes, orders and demand are good pieces. Each operation also works on those that"
            " it and later ones lose, and materials are issued for them; no whole lot is lost."
            f" The worst is read as {worst * 100:.4g}%. For 100 good pieces of"
            f" {quoted(cell_text(part))}, {100 * max(started):.1f} are started."
            f" The model reads only {quoted(STARTED)} and {quoted(SCRAPPED)}, so if this changes,"
            " build the shop again."
        )
        draft.remark("Assumed", text, columns[role])
        columns = columns | {"started": STARTED, "scrapped": SCRAPPED}
    table = replace(sheet.table, columns=headings, rows=list(map(tuple, rows)))
    return Sheet(sheet.name, table), columns


def _started(sheet: Sheet, columns: Columns, scrap: list[float]) -> list[float]:
    """For each row, the pieces that go into it for each that comes out of the last operation."""
    parts, rows = sheet.keys(columns["part"]), range(len(scrap))
    order = list(rows)
    if "operation" in columns:
        order = ranks_in(sheet.reader, sheet.table.index(columns["operation"]), rows)
    needed, started = defaultdict[str, float](lambda: 1.0), [1.0] * len(scrap)
    for row in sorted(rows, key=order.__getitem__, reverse=True):
        started[row] = needed[parts[row]] = needed[parts[row]] / (1 - scrap[row])
    return started
