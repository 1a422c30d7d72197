"""The sheets that say what is wanted: a book of orders, or each part's demand in a period."""

import math
from datetime import datetime, time
from typing import cast

from headrace.errors import InputError
from headrace.importers.shops.sheets import DEMAND, ORDERS, PERIODS, Sheet
from headrace.importers.shops.shop import Shop
from headrace.importers.values import figure
from headrace.tables import cell_text
from headrace.wording import first_few

_LOTS_IN_A_RUN = 2_000
_MINUTES_A_DAY = 1440


def set_arrivals(shop: Shop, gap: float) -> None:
    """Lots come at random, `gap` minutes apart on average, in a run long enough to settle."""
    tree = shop.draft.tree
    tree["generators"]["orders"]["every"] = f"exponential(mean={figure(gap)} min)"
    days = math.ceil(gap * _LOTS_IN_A_RUN / _MINUTES_A_DAY / 10) * 10
    tree["run"] = {"length": f"{days + days // 10} d", "warmup": f"{days // 10} d"}


def _parts_in(shop: Shop, sheet: Sheet, heading: str) -> list[str]:
    if shop.has_demand:
        raise InputError("an earlier sheet gives the demand")
    keys, names = sheet.keys(heading), shop.names("part")
    if "" in keys:
        raise sheet.reader.mistake(keys.index(""), sheet.table.index(heading), "is blank")
    cells = map(cell_text, sheet.table.column(heading))
    strangers = {cell: None for key, cell in zip(keys, cells, strict=True) if key not in names}
    if strangers:
        raise InputError(f"there is no routing for {first_few(list(strangers), 'or')}")
    if not keys:
        raise InputError("it has no rows")
    shop.has_demand = True
    return keys


def add_demand(shop: Shop, sheet: Sheet) -> bool:
    columns = sheet.columns_for(DEMAND, part=shop.names("part"))
    if len(columns) < len(DEMAND):
        return False
    heading, names = columns["demand"], shop.names("part")
    period = next((each for each in PERIODS if each.words.search(heading)), None)
    if period is None:
        raise InputError("say in its heading what the demand is for, as in 'Demand per week'")
    parts = _parts_in(shop, sheet, columns["part"])
    sizes, lots = shop.lot_sizes(), dict.fromkeys(parts, 0.0)
    for part, pieces in zip(parts, sheet.numbers(heading), strict=True):
        lots[part] += pieces / sizes[part]
    if min(lots.values()) < 0 or not any(lots.values()):
        raise InputError("a demand cannot be below 0, and some must be above it")
    rows = [[names[part], figure(number)] for part, number in lots.items()]
    about = f"Lots of each part in a {period.name}. They give the mix, and Orders gives the rate."
    shares = {"key": "part", "columns": ["part", "lots"], "rows": rows, "note": about}
    table, part = shop.draft.add("tables", "demand", shares), shop.attributes["part"]
    shop.draft.tree["generators"]["orders"]["on_create"] = f"{part} = mixFrom({table}[{part}].lots)"
    set_arrivals(shop, period.days * _MINUTES_A_DAY / sum(lots.values()))
    text = f"it is in pieces, and whole lots arrive at random all through each {period.name}."
    shop.draft.remark("Assumed", text, sheet.name, ("generators", "orders"))
    shop.remark_on_unused(sheet, columns.values())
    shop.remark_on_copy(sheet)
    return True


def add_orders(shop: Shop, sheet: Sheet) -> bool:
    columns, draft = sheet.columns_for(ORDERS, part=shop.names("part")), shop.draft
    if not {"part", "release"} <= columns.keys():
        return False
    _parts_in(shop, sheet, columns["part"])
    dates = {role: _dates(sheet, columns[role]) for role in ("release", "due") if role in columns}
    names = {"part": shop.attributes["part"], "release": "release"}
    if "due" in columns:
        names["due"] = shop.add_attribute("due", "date()")
        draft.add("targets", "on_time", {"due": names["due"]}, "On time")
        text = "an order with no time of day is due as its date begins."
        draft.remark("Assumed", text, columns["due"])
    if "quantity" in columns:
        names["quantity"] = shop.go_by_quantity()
    table = shop.add_table(sheet, "orders", columns.values())
    draft.tree["tables"][table]["rename"] = {
        sheet.heading_in_model(columns[role]): name for role, name in names.items()
    }
    orders = draft.tree["generators"]["orders"]
    del orders["every"], orders["on_create"], draft.tree["run"]
    orders |= {"type": "table", "table": table, "at": "release"}
    start = datetime.combine(min(dates["release"]).date(), time())
    draft.tree["clock"] = {"start": cell_text(start)}
    text = "each order goes round as one lot. The shop starts empty, and runs until all are done."
    draft.remark("Assumed", text, sheet.name, ("generators", "orders"))
    return True


def _dates(sheet: Sheet, heading: str) -> list[datetime]:
    cells = sheet.table.column(heading)
    for row, cell in enumerate(cells):
        if not isinstance(cell, datetime):
            raise sheet.reader.mistake(row, sheet.table.index(heading), "is no date")
    return cast(list[datetime], cells)
