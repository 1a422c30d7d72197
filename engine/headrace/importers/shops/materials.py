"""The sheets of items and of bills of materials: what is bought, and what is made for stock."""

from collections import defaultdict
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from headrace.errors import InputError
from headrace.importers.shops.indented import FOR_PRODUCT, Bills, indented_bills, is_indented
from headrace.importers.shops.sheets import ITEMS, LEVELLED, Columns, Sheet, columns_of
from headrace.importers.shops.shop import Shop
from headrace.language.base.cells import is_bare_number
from headrace.language.base.types import option_key
from headrace.model.document import Tree
from headrace.tables import cell_text
from headrace.tables.headings import hinted_unit
from headrace.time_units import UNIT_PLURALS
from headrace.wording import first_few, quoted


def add_items(shop: Shop, sheet: Sheet) -> bool:
    columns = columns_of(sheet.table, ITEMS)
    if not {"item", "initial"} <= columns.keys() or shop.items:
        return False
    if "quantity" in columns:
        columns.pop("up_to", None)
    is_reordered = "at" in columns and bool(columns.keys() & {"quantity", "up_to"})
    for key in () if is_reordered else ("at", "quantity", "up_to", "lead_time"):
        columns.pop(key, None)
    shop.items = set(sheet.keys(columns["item"]))
    sheet = _without_made(shop, sheet, columns)
    if shop.made and not sheet.table.rows:
        return True
    items = {"table": shop.add_table(sheet, "items", columns.values())} | sheet.in_model(columns)
    stock: dict[str, object] = {"items": items}
    element = ("stocks", shop.draft.add("stocks", "materials", stock, "Materials"))
    if not is_reordered:
        text = "it has no reorder point and quantity, so nothing is ever reordered."
        shop.draft.remark("Placeholder", text, sheet.name, element)
    elif "lead_time" not in columns:
        stock["reorder"] = {"lead_time": "0"}
        shop.draft.remark("Placeholder", "orders arrive at once.", sheet.name, element)
    elif not sheet.states_unit(heading := columns["lead_time"]):
        if "month" in heading.lower():
            raise InputError(f"give {quoted(heading)} in days or weeks")
        items["time_unit"] = hinted_unit(sheet.table, sheet.table.index(heading)) or "d"
        text = f"lead times are in {UNIT_PLURALS[items['time_unit']]}."
        shop.draft.remark("Assumed", text, sheet.name, element)
    return True


def _without_made(shop: Shop, sheet: Sheet, columns: Columns) -> Sheet:
    """An item that has a routing is not bought. Its numbers are kept for a bill that wants it."""
    keys, parts = sheet.keys(columns["item"]), shop.names("part")
    rows = {row: key for row, key in enumerate(keys) if key in parts}
    if not rows:
        return sheet
    shop.made = {key: {} for key in rows.values()}
    for role in (each for each in columns if each not in ("item", "lead_time")):
        cells = sheet.table.column(columns[role])
        filled = [row for row in rows if cells[row] is not None or role == "initial"]
        for row, number in zip(filled, sheet.numbers(columns[role], filled), strict=True):
            shop.made[rows[row]][role] = number
    text = (
        f"{first_few([parts[key] for key in shop.made], 'and')}: what has a routing is not bought,"
        " and is stocked only if it goes into another part."
    )
    shop.draft.remark("Assumed", text, sheet.name)
    kept = [row for row in range(len(keys)) if row not in rows]
    bought = [sheet.table.rows[row] for row in kept]
    lines = list(map(sheet.table.line_of, kept))
    return Sheet(sheet.name, replace(sheet.table, rows=bought, lines=lines))


def add_bill(shop: Shop, sheet: Sheet) -> bool:
    draft, parts = shop.draft, shop.names("part")
    columns = _columns_of_bill(shop, sheet)
    if "item" not in columns or "kits" in draft.tree["tables"]:
        return False
    if by_level := is_indented(sheet, columns):
        written = indented_bills(sheet, columns)
    elif "product" in columns:
        columns.pop("level", None)
        written = _read_bills(sheet, columns)
    else:
        return False
    named = (sheet.table.column(columns[role]) for role in ("product", "item") if role in columns)
    names = {option_key(name): name for cells in named for name in map(cell_text, cells)}
    if written.keys().isdisjoint(parts):
        raise InputError("none of its products has a routing")
    bills = _with_scrap(shop, _without_phantoms(shop, sheet, written, names))
    bought, made = (
        {
            product: own
            for product, items in bills.items()
            if (own := {item: n for item, n in items.items() if (item in parts) == is_made})
        }
        for is_made in (False, True)
    )
    if bought and "stocks" not in draft.tree:
        raise InputError("a bill of materials needs a sheet of items, with what is on hand")
    if absent := sorted({names[i] for own in bought.values() for i in own if i not in shop.items}):
        raise InputError(f"there is no routing, nor a row among the items, for {first_few(absent)}")
    takers, is_as_written, is_by_lot = {}, bought == written and not by_level, not shop.quantity
    if made:
        shop.quantity = shop.quantity or shop.go_by_quantity()
        takers[_add_made(shop, made, names)] = made
        _explode_demand(shop, bills)
    if bought:
        takers["materials"] = bought
        if is_as_written:
            table = shop.add_table(sheet, "bill", columns.values())
            bill = {"table": table} | sheet.in_model(columns)
        else:
            bill = _bill_of(shop, "bill", bought, names)
        draft.tree["stocks"]["materials"]["bill"] = bill
    if not is_as_written:
        shop.remark_on_unused(sheet, columns.values())
        shop.remark_on_copy(sheet)
    _add_issuing(shop, takers, is_by_lot)
    if bare := [name for key, name in parts.items() if key not in bills]:
        draft.remark("Assumed", f"no materials go into {first_few(bare)}.", sheet.name)
    text = "a lot waits for all its materials before it starts. What is sold is not stocked."
    draft.remark("Assumed", text, sheet.name)
    return True


def _columns_of_bill(shop: Shop, sheet: Sheet) -> Columns:
    """Beside its levels a list needs only one column of names, and `Item` may number its rows."""
    parts = shop.names("part")
    columns = sheet.columns_for(LEVELLED, item=shop.items, product=parts)
    if {"level", "product"} <= columns.keys():
        items = sheet.keys(columns["item"]) if "item" in columns else []
        if {*shop.items, *parts}.isdisjoint(items) and all(
            map(is_bare_number, filter(None, items))
        ):
            columns["item"] = columns.pop("product")
    return columns


def _read_bills(sheet: Sheet, columns: Columns) -> Bills:
    """An item that is listed twice goes in twice."""
    products, items = (
        sheet.reader.names(sheet.table.index(columns[r])) for r in ("product", "item")
    )
    sizes = sheet.numbers(columns["quantity"]) if "quantity" in columns else [1.0] * len(items)
    bills: Bills = defaultdict(lambda: defaultdict(float))
    for product, item, size in zip(products, items, sizes, strict=True):
        bills[option_key(product)][option_key(item)] += size
    if FOR_PRODUCT.search(heading := columns.get("quantity", "")) and {*products} & {*items}:
        raise InputError(f"in place of {quoted(heading)}, give the number for one of each parent")
    return dict(bills)


def _without_phantoms(shop: Shop, sheet: Sheet, written: Bills, names: dict[str, str]) -> Bills:
    """The bills of routed parts, components first. One with no routing stands for its own bill."""
    parts, bills, phantoms = shop.names("part"), Bills(), dict[str, None]()
    try:
        order = [key for key in TopologicalSorter(written).static_order() if key in written]
    except CycleError as error:
        raise InputError(f"{quoted(names[error.args[1][0]])} goes into itself") from None
    for product in order:
        own = bills[product] = defaultdict(float)
        for item, size in written[product].items():
            is_phantom = item in written and item not in parts
            if is_phantom:
                phantoms[names[item]] = None
            for each, number in bills[item].items() if is_phantom else [(item, 1.0)]:
                own[each] += size * number
    if phantoms:
        text = f"with no routing, {first_few(list(phantoms), 'and')} stands for what goes into it."
        shop.draft.remark("Assumed", text, sheet.name)
    return {product: own for product, own in bills.items() if product in parts}


def _with_scrap(shop: Shop, bills: Bills) -> Bills:
    """Materials go into every piece that is started."""
    started: dict[str, float] = {}
    for each in shop.operations:
        started[each.part] = max(each.started, started.get(each.part, 1))
    return {part: {i: n * started[part] for i, n in own.items()} for part, own in bills.items()}


def _bill_of(shop: Shop, wish: str, bills: Bills, names: dict[str, str]) -> Tree:
    rows = [[names[p], names[i], f"{n:.12g}"] for p, own in bills.items() for i, n in own.items()]
    columns = ["product", "item", "quantity"]
    table = shop.draft.add("tables", wish, {"columns": columns, "rows": rows})
    return {"table": table} | {each: each for each in columns}


def _add_made(shop: Shop, bills: Bills, names: dict[str, str]) -> str:
    """Parts that go into others are made for a stock, by kanban. Returns the stock's name."""
    draft, lots, parts = shop.draft, shop.lot_sizes(), shop.names("part")
    given = {role for numbers in shop.made.values() for role in numbers}
    size = "up_to" if "up_to" in given else "quantity"
    roles = ["initial", "at", size, *given & {"value"}]
    rows = []
    for key in dict.fromkeys(item for own in bills.values() for item in own):
        numbers = dict.fromkeys(roles, 0.0) | shop.made.get(key, {})
        one_lot = lots[key] + numbers["at"] if size == "up_to" else lots[key]
        numbers[size] = numbers[size] or one_lot
        rows.append([parts[key], *(cell_text(numbers[role]) for role in roles)])
    table = draft.add("tables", "made", {"columns": ["item", *roles], "rows": rows})
    reorder = {"item_attribute": shop.attributes["part"], "amount_attribute": shop.quantity}
    if place := draft.tree["generators"]["orders"].get("place"):
        reorder["place"] = place
    stock = {
        "items": {"table": table, "item": "item"} | {role: role for role in roles},
        "bill": _bill_of(shop, "made_bill", bills, names),
        "reorder": reorder,
    }
    name = draft.add("stocks", "made_parts", stock, "Made parts")
    text = (
        "a part that goes into another is made when its stock falls to the reorder point."
        " Unless the items say otherwise, that is 0 and one lot is made."
    )
    draft.remark("Assumed", text, first_few([row[0] for row in rows], "and"), ("stocks", name))
    return name


def _explode_demand(shop: Shop, bills: Bills) -> None:
    """The lots of each part that one lot of every part that is sold calls for."""
    lots, components = shop.lot_sizes(), {item for own in bills.values() for item in own}
    shop.sold = [key for key in shop.sold if key not in components]
    shop.lots = {key: float(key in shop.sold) for key in lots}
    for product, own in reversed(bills.items()):
        for item in own.keys() & lots.keys():
            shop.lots[item] += shop.lots[product] * lots[product] * own[item] / lots[item]


def _add_issuing(shop: Shop, takers: dict[str, Bills], is_by_lot: bool) -> None:
    """A step for each stock, which the parts that take nothing from it go past."""
    draft, part, parts = shop.draft, shop.attributes["part"], shop.names("part")
    orders, columns = draft.tree["generators"]["orders"], {"part": list(parts.values())}
    if is_by_lot:
        lots = shop.lot_sizes()
        columns["pieces"] = [cell_text(lots[key]) for key in parts]
    if not shop.has_demand and len(shop.sold) < len(parts):
        columns["sold"] = [str(int(key in shop.sold)) for key in parts]
        orders["on_create"] = f"{part} = mixFrom(kits[{part}].sold)"
    first = "next"
    for stock, bills in reversed(takers.items()):
        what, after = stock.replace("_", " "), first
        takes = {stock: {"parts_of": part, "amount": shop.quantity or f"kits[{part}].pieces"}}
        wish = "issue" if stock == "materials" else "issue_parts"
        first = draft.add("steps", wish, {"takes": takes, "to": after}, f"Issue {what}")
        if bills.keys() != parts.keys():
            columns[stock] = [str(int(key in bills)) for key in parts]
            branches = [{"to": first, "when": f"kits[{part}].{stock} > 0"}, {"to": after}]
            decision = {"type": "decision", "branches": branches}
            first = draft.add("steps", f"takes_{stock}", decision, f"Takes {what}?")
    orders["to"] = first
    if is_by_lot and (size := shop.quantity):  # only a kanban order comes with its size
        sizing = f"{size} = {size} > 0 ? {size} : kits[{part}].pieces"
        draft.tree["steps"][first]["on_enter"] = sizing
    for stock in takers.keys() - {"materials"}:
        draft.tree["stocks"][stock]["reorder"]["to"] = first
    about = "For each part: the pieces in a lot, and 1 if it is sold or takes from that stock."
    rows = list(map(list, zip(*columns.values(), strict=True)))
    kits = {"key": "part", "columns": list(columns), "rows": rows, "note": about}
    draft.add("tables", "kits", kits)
