"""The sheets that go with routings. Each function adds one if it is of its kind, and says so."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import permutations

from headrace.checks.members import skills_in
from headrace.errors import InputError
from headrace.importers.draft import length_text
from headrace.importers.shops.demand import add_demand, add_orders
from headrace.importers.shops.losses import efficiency_in_words, shares_in
from headrace.importers.shops.materials import add_bill, add_items
from headrace.importers.shops.sheets import (
    CENTRES,
    PAIRS,
    STAFF,
    Columns,
    Sheet,
    columns_of,
    has_numbers,
    is_ticked,
)
from headrace.importers.shops.shop import Shop
from headrace.importers.shops.times import unit_in_titles
from headrace.language.base.keyed_tables import options_in
from headrace.language.base.types import option_key
from headrace.language.syntax.fragments import column_code
from headrace.language.syntax.lexer import quote
from headrace.tables import cell_text
from headrace.tables.headings import hinted_unit, stated_unit
from headrace.tables.lengths import unit_of_lengths
from headrace.time_units import UNIT_PLURALS, UNIT_SECONDS, unit_named_in
from headrace.wording import first_few, quoted

Changeovers = dict[tuple[str, str], float]  # from and to


def _add_matrix(shop: Shop, sheet: Sheet) -> bool:
    """A matrix has the same names down its first column as across its top."""
    corner, *headings = sheet.table.columns
    down, across = sheet.keys(corner), {option_key(each): each for each in headings}
    if len(across.keys() & down) < 2:
        return False
    by = _changing(shop, across)
    if by is None:
        return _add_distances(shop, sheet, [*headings, *map(cell_text, sheet.table.column(corner))])
    names = shop.names(by)
    if absent := [name for key, name in names.items() if key not in across or key not in down]:
        raise InputError(f"it needs a row and a column for {first_few(absent, 'and')}")
    times: Changeovers = {}
    is_turned = re.match(r"to\s*(\\|\(|$)", corner.lower())  # `To \ From`
    for after in names:
        rows = {down.index(before): before for before in names if before != after}
        for before, time in zip(rows.values(), sheet.numbers(across[after], rows), strict=True):
            times[(after, before) if is_turned else (before, after)] = time
    is_timed = sheet.states_unit(headings[0])
    unit = None if is_timed else _unit_of_changeovers(shop, sheet, corner)
    table = shop.add_table(sheet, "changeover", sheet.table.columns)
    shop.draft.tree["tables"][table]["key"] = sheet.heading_in_model(corner)
    ends = [("previous()", "from"), (shop.attributes[by], "to")]
    (row, side), (column, top) = reversed(ends) if is_turned else ends
    _set_changeovers(shop, by, times, f"{table}[{row}][{column}]", unit)
    _remark_on_changeovers(shop, sheet, table, f", {side} the row's {top} the column's")
    return True


def _add_pairs(shop: Shop, sheet: Sheet) -> bool:
    """Changeovers or distances as a list: from, to, and how much."""
    ends = list(columns_of(sheet.table, PAIRS).values())
    rest = [each for each in sheet.table.columns if each not in ends]
    if len(ends) < len(PAIRS):
        return False
    if len(rest) > 1:  # the others may be remarks
        rest = [each for each in rest if has_numbers(sheet.table, each)]
    if len(rest) != 1:
        raise InputError(
            "beside from and to, it should have one column of numbers: times or distances"
        )
    pairs = list(zip(*map(sheet.keys, ends), strict=True))
    by = _changing(shop, {key for pair in pairs for key in pair})
    if by is None:
        places = [cell_text(cell) for end in ends for cell in sheet.table.column(end)]
        return _add_distances(
            shop, sheet, places, {"from": ends[0], "to": ends[1], "length": rest[0]}
        )
    names, row_of = shop.names(by), {pair: row for row, pair in enumerate(pairs)}
    rows = {}
    for before, after in permutations(names, 2):
        if (before, after) not in row_of:
            raise InputError(
                f"it has no row from {quoted(names[before])} to {quoted(names[after])}"
            )
        rows[before, after] = row_of[before, after]
    times = dict(zip(rows, sheet.numbers(rest[0], rows.values()), strict=True))
    unit = None if sheet.states_unit(rest[0]) else _unit_of_changeovers(shop, sheet, rest[0])
    table = shop.add_table(sheet, "changeover", [*ends, *rest])
    shop.draft.tree["tables"][table]["key"] = list(map(sheet.heading_in_model, ends))
    column = column_code(sheet.heading_in_model(rest[0]))
    _set_changeovers(shop, by, times, f"{table}[previous(), {shop.attributes[by]}]{column}", unit)
    _remark_on_changeovers(shop, sheet, table, "")
    return True


def _changing(shop: Shop, keys: Collection[str]) -> str | None:
    """What a table of pairs gives the changeovers of; None if it is of work centres."""
    by = next((role for role in ("family", "part") if shop.names(role).keys() & keys), None)
    if by is None and shop.machines.keys().isdisjoint(keys):
        raise InputError("it is a matrix, but of no families, parts or work centres")
    if by and shop.changeovers:
        raise InputError("an earlier sheet gives the changeovers")
    return by


def _set_changeovers(shop: Shop, by: str, times: Changeovers, cell: str, unit: str | None) -> None:
    """`cell` is the look-up of a time. `unit` is that of times which do not state one."""
    minutes = UNIT_SECONDS[unit or "min"] / 60
    shop.changes_by, shop.changeovers = by, {pair: time * minutes for pair, time in times.items()}
    setup = shop.setup() | {
        "by": shop.attributes[by],
        "initial": next(iter(shop.names(by).values())),
    }
    setup["duration"] = f"{cell} * 1 {unit}" if unit else cell
    for step in shop.tasks.values():
        shop.draft.tree["steps"][step]["setup"] = dict(setup)


def _remark_on_changeovers(shop: Shop, sheet: Sheet, table: str, direction: str) -> None:
    first = next(iter(shop.names(shop.changes_by).values()))
    text = (
        f"at every centre, a change of {shop.changes_by} takes this long on top of the operation"
        f"{direction}. Each machine starts set up for {quoted(first)}."
    )
    shop.draft.remark("Assumed", text, sheet.name, ("tables", table))


def _add_distances(
    shop: Shop, sheet: Sheet, places: list[str], columns: Columns | None = None
) -> bool:
    """Lots are carried to the centre of each operation. A grid has no `columns`."""
    draft, centres, keys = shop.draft, shop.names("centre"), set(map(option_key, places))
    if "paths_from" in draft.tree:
        raise InputError("an earlier sheet gives the distances")
    if absent := [name for key, name in centres.items() if key not in keys]:
        raise InputError(f"it gives no distances for {first_few(absent, 'and')}")
    lengths = sheet.table.index(columns["length"]) if columns else 0
    unit = unit_of_lengths(sheet.table, lengths, is_grid=not columns)
    table = shop.add_table(sheet, "distances", columns.values() if columns else sheet.table.columns)
    draft.tree["paths_from"] = {"table": table} | sheet.in_model(columns or {})
    start = next((each for each in places if option_key(each) not in centres), places[0])
    draft.tree["generators"]["orders"]["place"] = draft.add("places", start, {}, start)
    move = {"type": "move", "place": shop.attributes["centre"], "pace": "1", "to": "send"}
    carry = draft.tree["steps"]["next"]["each"] = draft.add("steps", "carry", move, "Carry")
    text = f"its distances are in {unit}, and lots set out from {quoted(start)}."
    draft.remark("Assumed", text, sheet.name, ("tables", table))
    text = "lots go at 1 metre a second, and wait for nobody. Say who moves them, and how fast."
    draft.remark("Placeholder", text, "Carry", ("steps", carry))
    return True


def _unit_of_changeovers(shop: Shop, sheet: Sheet, heading: str) -> str:
    """From a heading, a title or the sheet's name; or else as the routings' times are."""
    column = sheet.table.index(heading)
    if unit := stated_unit(sheet.table, column) or hinted_unit(sheet.table, column):
        return unit
    if unit := unit_in_titles(sheet.table) or unit_named_in(sheet.name) or shop.unit:
        shop.draft.remark("Assumed", f"its times are in {UNIT_PLURALS[unit]}.", sheet.name)
        return unit
    role = "setup" if "setup" in shop.columns else "run"
    if role == "run" and shop.is_rate:
        shop.draft.remark("Assumed", "its times are in minutes.", sheet.name)
        return "min"
    table = shop.routing.table
    unit = shop.units[role] or stated_unit(table, table.index(shop.columns[role])) or "min"
    text = f"its times are in {UNIT_PLURALS[unit]}, like those of {quoted(shop.columns[role])}."
    shop.draft.remark("Assumed", text, sheet.name)
    return unit


def _add_machines(shop: Shop, sheet: Sheet) -> bool:
    columns = sheet.columns_for(CENTRES, centre=shop.machines)
    fails = {"between", "repair"} <= columns.keys()
    if not fails:
        columns = {role: columns[role] for role in columns if role not in ("between", "repair")}
    if shop.efficiency:  # the routings' own are not to be applied twice
        columns.pop("efficiency", None)
    if "centre" not in columns or len(columns) == 1:
        return False
    keys = sheet.keys(columns["centre"])
    rows = [row for row, key in enumerate(keys) if key in shop.machines]
    if not rows or len({keys[row] for row in rows}) < len(rows):
        raise InputError("it must list the routings' work centres, each once")
    cells = map(cell_text, sheet.table.column(columns["centre"]))
    if idle := [cell for cell in cells if cell and option_key(cell) not in shop.machines]:
        shop.draft.remark("Not carried over", f"no routing goes to {first_few(idle)}.", sheet.name)
    counts = sheet.numbers(columns["count"], rows) if "count" in columns else []
    for row, count in zip(rows, counts, strict=False):
        if count < 1 or count % 1:
            raise InputError(f"row {sheet.table.line_of(row)} gives {count:g} machines")
        shop.draft.tree["resources"][shop.machines[keys[row]]]["count"] = cell_text(count)
    if fails:
        _add_failures(shop, sheet, columns, {row: shop.machines[keys[row]] for row in rows})
    if heading := columns.get("efficiency"):
        shares = shares_in(sheet, heading, "efficiency", rows)
        shop.go_by_efficiency({keys[row]: share for row, share in shares.items()})
        shop.draft.remark("Assumed", efficiency_in_words(shares.values()), heading)
        if any(len(own) > 1 for own in shop.choices.values()):
            shop.draft.remark("Approximated", "a choice of centres goes by their mean.", heading)
    shop.remark_on_unused(sheet, columns.values())
    shop.remark_on_copy(sheet)
    return True


def _add_failures(shop: Shop, sheet: Sheet, columns: Columns, machines: dict[int, str]) -> None:
    """`machines` are the resources by row. One with a blank time between failures has none."""
    between = sheet.table.column(columns["between"])
    rows = [row for row in machines if between[row] is not None]
    means = {}
    for role in ("between", "repair"):
        heading = columns[role]
        unit = (
            "min"
            if sheet.states_unit(heading)
            else hinted_unit(sheet.table, sheet.table.index(heading))
        )
        if unit is None:
            raise InputError(f"say in its heading what {quoted(heading)} is in, as in 'MTBF (h)'")
        means[role] = [number * UNIT_SECONDS[unit] for number in sheet.numbers(heading, rows)]
    for row, uptime, repair in zip(rows, means["between"], means["repair"], strict=True):
        shop.draft.tree["resources"][machines[row]]["failures"] = {
            "basis": "busy",
            "between": f"exponential(mean={length_text(uptime)})",
            "repair": f"exponential(mean={length_text(repair)})",
        }
    text = "machines fail at random as they work, and repairs take a random time with that mean."
    shop.draft.remark("Assumed", text, sheet.name)


def _with_skills_listed(shop: Shop, sheet: Sheet) -> Sheet:
    """A skills matrix has a column for each centre, and a mark where somebody can work there."""
    table = sheet.table
    centres = {
        at: each for at, each in enumerate(table.columns) if option_key(each) in shop.machines
    }
    if not centres or "skills" in columns_of(table, STAFF):
        return sheet
    others = [at for at in range(len(table.columns)) if at not in centres]
    rows = [
        (
            *(row[at] for at in others),
            "; ".join(c for at, c in centres.items() if is_ticked(row[at])),
        )
        for row in table.rows
    ]
    columns = [*(table.columns[at] for at in others), "Skills"]
    return Sheet(sheet.name, replace(table, columns=columns, rows=rows))


def _add_staff(shop: Shop, sheet: Sheet) -> bool:
    sheet = _with_skills_listed(shop, sheet)
    columns = columns_of(sheet.table, STAFF)
    if "name" not in columns:
        return False
    if option_key(columns["name"]) == "name" and not columns.keys() & {"skills", "schedule"}:
        return False  # it could be a list of anything
    draft, centres = shop.draft, shop.centres
    table = shop.add_table(sheet, "staff", columns.values())
    staff = draft.add(
        "resources", "staff", {"members_from": {"table": table} | sheet.in_model(columns)}, "Staff"
    )
    rows = range(len(sheet.table.rows))
    counts = sheet.numbers(columns["count"], rows) if "count" in columns else [1.0 for _ in rows]
    cells = sheet.table.column(columns.get("skills", columns["name"]))
    known = [{*map(option_key, skills_in(cell_text(cell)))} & centres.keys() for cell in cells]
    has_skills = "skills" in columns and any(known)
    shop.staff = list(
        zip(counts, known if has_skills else [set(centres) for _ in rows], strict=True)
    )
    attended = {key for units, own in shop.staff if units for key in own}
    wanted = {
        key: {staff: {"skill": quote(centres[key])} if has_skills else "1"} for key in attended
    }
    for cell, task in shop.tasks.items():
        draft.tree["steps"][task]["needs"] = shop.needs(cell, lambda key: wanted.get(key, {}))
    who = "one who has its centre as a skill" if has_skills else "any one of them"
    draft.remark(
        "Assumed", f"{who} attends each operation throughout.", sheet.name, ("resources", staff)
    )
    if alone := [name for key, name in centres.items() if key not in attended]:
        text = f"nobody has the skill {first_few(alone)}, so work there is unattended."
        draft.remark("Assumed", text, sheet.name)
    if "cost_per_hour" in columns and None in sheet.table.column(columns["cost_per_hour"]):
        text = f"those with nothing under {quoted(columns['cost_per_hour'])} cost nothing."
        draft.remark("Placeholder", text, sheet.name, ("resources", staff))
    for shift in options_in(
        sheet.table.column(columns["schedule"]) if "schedule" in columns else ()
    ):
        name = draft.add("schedules", shift, {"active": ["daily 00:00-24:00"]}, shift)
        draft.remark(
            "Placeholder", "it is round the clock. Set its hours.", shift, ("schedules", name)
        )
    return True


# Orders and items come before the bill that goes by them.
COMPANIONS: tuple[Callable[[Shop, Sheet], bool], ...] = (
    _add_matrix,
    _add_pairs,
    add_orders,
    add_demand,
    add_items,
    add_bill,
    _add_machines,
    _add_staff,
)
