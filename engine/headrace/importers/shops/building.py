"""The model of a shop: arrivals, a route, and a task and a resource for each work centre."""

from collections.abc import Sequence
from pathlib import Path

from headrace.checks import find_problems
from headrace.diagram.placement import with_positions
from headrace.errors import InputError
from headrace.importers.draft import Draft, length_text
from headrace.importers.shops.companions import COMPANIONS
from headrace.importers.shops.demand import set_arrivals
from headrace.importers.shops.merging import merge_centres
from headrace.importers.shops.sheets import NEEDED, ROUTING, Columns, Sheet
from headrace.importers.shops.shop import Shop
from headrace.language.base.cells import is_bare_number
from headrace.language.base.types import option_key
from headrace.model.document import Document, Tree
from headrace.wording import counted, first_few, listed, quoted

LOAD = 0.8  # of the busiest centre, at the placeholder rate of arrivals
_RUNG = 176  # pixels from one centre to the next


def build_shop(
    sheets: Sequence[Sheet],
    columns: Columns,
    unit: str | None = None,
    path: Path | None = None,
    *,
    one_step: bool = False,
) -> Draft:
    """The first sheet holds the routings. `path` is where the model will be, for linked sheets.

    With `one_step`, all the work centres share a task, and are members of one resource.
    Raises InputError if the routings cannot be used. Any other sheet that cannot is remarked on.
    """
    if absent := [ROUTING[role].title.lower() for role in NEEDED if role not in columns]:
        headings = listed(map(quoted, sheets[0].table.columns), "and")
        raise InputError(f"say which column holds the {listed(absent, 'and')}; it has {headings}")
    if len(set(columns.values())) < len(columns):
        raise InputError("one column cannot hold two things")
    shop = Shop(sheets[0], columns, unit)
    _add_routing(shop)
    _add_centres(shop)
    _require_sound(shop.draft.tree, path)
    others = [sheet for sheet in sheets[1:] if not sheet.fault]
    for sheet in filter(lambda each: each.fault, sheets):
        shop.draft.remark("Not carried over", f"{sheet.fault}.", sheet.name)
    for add in COMPANIONS:
        for sheet in list(others):
            trial = shop.copy()
            try:
                if not add(trial, sheet):
                    continue
                _require_sound(trial.draft.tree, path)
                shop = trial
            except InputError as error:
                shop.draft.remark("Not carried over", f"{error}.", sheet.name)
            others.remove(sheet)
    for sheet in others:
        text = (
            "it is no matrix of times or distances, no bill of materials, and no list of orders,"
            " demand, centres, staff or items."
            f" Its headings are {first_few(sheet.table.columns, 'and')}."
        )
        shop.draft.remark("Not carried over", text, sheet.name)
    _remark_on_placeholders(shop)
    if not shop.has_demand:
        _set_pace(shop)
    if one_step:
        merge_centres(shop)
    _lay_out(shop)
    shop.draft.finish()
    return shop.draft


def count_centres(tree: Tree) -> int:
    """In a shop as it was built."""
    machines = [each for each in tree["resources"].values() if "members_from" not in each]
    return len(machines if "send" in tree["steps"] else machines[0]["members"])


def _require_sound(tree: Tree, path: Path | None) -> None:
    for problem in find_problems(Document(tree, path)):
        if problem.severity == "error":
            raise InputError(problem.message)


def _add_routing(shop: Shop) -> None:
    draft, names = shop.draft, shop.attributes
    draft.tree |= {"name": "Job shop", "run": {"length": "1 d"}}  # until the pace is known
    used = list(shop.used)
    if (priority := shop.routing.table.find("priority")) is not None:
        used.append(shop.routing.table.columns[priority])
        draft.remark("Assumed", "lots with a higher number go first.", used[-1])
    table = shop.add_table(shop.routing, "routing", used)
    draft.tree["tables"][table]["rename"] = {
        shop.routing.heading_in_model(shop.columns[role]): name for role, name in names.items()
    }
    attributes = draft.tree["attributes"] = {}
    for role, name in names.items():
        if role in ("part", "centre", "family"):
            attributes[name] = {"options": {"table": table, "column": name}}
        else:
            attributes[name] = "0 min" if shop.units.get(role, "") is None else "0"
    if lettered := _lettered_operation(shop):
        attributes[names["operation"]] = '""'
        text = (
            f"one such as {quoted(lettered)} is a further operation, in order of its number and"
            " then of what follows that. If it stands in for another, give both the same number."
        )
        draft.remark("Assumed", text, shop.columns["operation"])
    route = {"type": "route", "table": table, "by": names["part"]}
    route |= {"sequence": names["operation"]} if "operation" in names else {}
    route |= {"each": "send", "to": "done"}
    draft.add("steps", "next", route, "Next operation")
    draft.add("steps", "send", {"type": "decision", "by": names["centre"]}, "Which centre?")
    draft.add("steps", "done", {"type": "end"}, "Done")
    choice = f"{names['part']} = randomFrom({names['part']})"
    orders = {"type": "interarrival", "every": "1", "on_create": choice, "to": "next"}
    draft.add("generators", "orders", orders, "Orders")
    if "operation" not in names:
        draft.remark(
            "Assumed", "a part's operations are in the order of its rows.", shop.routing.name
        )


def _lettered_operation(shop: Shop) -> str | None:
    cells = (
        shop.routing.table.column(shop.columns["operation"]) if "operation" in shop.columns else []
    )
    texts = (cell for cell in dict.fromkeys(cells) if isinstance(cell, str))
    return max((each for each in texts if not is_bare_number(each)), key=len, default=None)


def _add_centres(shop: Shop) -> None:
    draft, branches = shop.draft, []
    for key, centre in shop.centres.items():
        shop.machines[key] = draft.add("resources", centre, {}, centre)
    cells = shop.names("centre")
    if shared := [cell for key, cell in cells.items() if len(shop.choices[key]) > 1]:
        text = "a lot takes the first of these centres that is free, and the same time at each."
        draft.remark("Assumed", text, first_few(shared, "and"))
    for key, centre in cells.items():
        task: Tree = {"duration": shop.duration(), "needs": shop.needs(key), "to": "next"}
        task |= {"setup": setup} if (setup := shop.setup()) else {}
        task |= {"scrap": shop.attributes["scrapped"]} if "scrapped" in shop.columns else {}
        step = shop.tasks[key] = draft.add("steps", centre, task, centre)
        is_named = option_key(step) == key  # otherwise another step may have its name
        branches.append({"to": step} if is_named else {"to": step, "label": centre})
    draft.tree["steps"]["send"]["branches"] = branches


def _remark_on_placeholders(shop: Shop) -> None:
    draft, resources = shop.draft, shop.draft.tree["resources"]
    single = [name for name in shop.machines.values() if "count" not in resources[name]]
    for name in single:
        resources[name]["count"] = "1"
    if single:
        text = "each has one machine. Set their units."
        draft.remark(
            "Placeholder", text, first_few([resources[n].get("label", n) for n in single], "and")
        )
    sound = "" if any("failures" in each for each in resources.values()) else ", never fail,"
    text = f"machines work round the clock{sound} and take lots in order of arrival."
    text += "" if "paths_from" in draft.tree else " Moving a lot takes no time."
    draft.remark("Assumed", text, "Work centres")
    if "lot" not in shop.columns and not shop.quantity:
        draft.remark("Assumed", "parts go round one at a time.", shop.routing.name)
    if "setup" in shop.columns:
        text = "every lot takes this time at every operation, and it counts as set-up."
        draft.remark("Assumed", text, shop.columns["setup"])
    _remark_on_run_times(shop)
    if shop.routing.link and "lot" in shop.columns and {"kits", "demand"} & {*draft.tree["tables"]}:
        text = "demand and materials go by these sizes. If they change, build the shop again."
        draft.remark("Assumed", text, shop.columns["lot"])
    if not shop.routing.link:
        text = "its rows are copied into the model, which does not follow the file."
        draft.remark("Assumed", text, shop.routing.name)


def _remark_on_run_times(shop: Shop) -> None:
    """One operation is worked out, so that a heading that was misread shows at once."""
    first, basis, heading = shop.operations[0], shop.basis, shop.columns["run"]
    each = "a lot" if basis.is_per_lot else counted(basis.pieces, "piece")
    each = f"the pieces under {quoted(shop.columns['base'])}" if "base" in shop.columns else each
    text = (
        "it is a rate: so many pieces in that time. "
        if shop.is_rate
        else f"it is the time for {each}. "
    )
    text += (
        f"A lot of {first.lot:g} of {quoted(shop.names('part')[first.part])} takes"
        f" {length_text(first.minutes * 60)} at {quoted(shop.names('centre')[first.centre])}"
    )
    if "setup" in shop.columns:
        text += ", with its set-up"
    if shop.efficiency or "started" in shop.columns:
        text += ", allowing for losses"
    shop.draft.remark("Assumed", f"{text}.", heading)
    table = shop.routing.table
    if idle := [row for row, time in enumerate(shop.routing.numbers(heading)) if not time]:
        text = f"it is 0 in {counted(len(idle), 'row')}, from row {table.line_of(idle[0])}."
        shop.draft.remark("Assumed", f"{text} Pieces take no time there.", heading)


def _set_pace(shop: Shop) -> None:
    """Nothing says what the demand is, so it is set to keep the shop busy but stable."""
    draft, work = shop.draft, shop.work_by_centre()
    resources, parts = draft.tree["resources"], len(shop.sold)
    loads = {}
    for key, cell in shop.names("centre").items():
        centres = set(shop.choices[key])  # which share all the work that no other can take
        minutes = sum(work[each] for each in work if centres.issuperset(shop.choices[each]))
        count = sum(float(resources[shop.machines[each]]["count"]) for each in centres)
        loads[quoted(cell)] = minutes / count
    counts = sum(float(resources[each]["count"]) for each in shop.machines.values())
    loads["the machines"] = sum(work.values()) / counts * (1 - 1e-9)  # choices may overlap
    if shop.staff:
        staff = [
            (units, [key for key in work if own.intersection(shop.choices[key])])
            for units, own in shop.staff
        ]
        skilled = {key: sum(units for units, own in staff if key in own) for key in work}
        shares = (sum(work[key] / skilled[key] for key in own) for units, own in staff if units)
        loads["the staff"] = max(shares, default=0)
    busiest = max(loads, key=loads.__getitem__)
    if not loads[busiest]:
        raise InputError(f"every time in {quoted(shop.routing.name)} is 0")
    set_arrivals(shop, loads[busiest] / parts / LOAD)
    text = (
        f"lots arrive at random, of each part as often, at a rate that keeps {busiest} busy about"
        f" {LOAD:.0%} of the time. Put in the real demand."
    )
    draft.remark("Placeholder", text, "Orders", ("generators", "orders"))


def _lay_out(shop: Shop) -> None:
    """As a ladder: lots go out along the top, and come back along the bottom."""
    tree = shop.draft.tree
    places = {"next": (200, 240), "send": (296, 0), "done": (200, 368)}
    tasks = dict.fromkeys(shop.tasks.values())
    places |= {step: (448 + _RUNG * at, 120) for at, step in enumerate(tasks)}
    places |= {name: (200, 120) for name, step in tree["steps"].items() if "pace" in step}
    before = [step for step in tree["steps"] if step not in places]  # those that issue materials
    places |= {step: (-_RUNG * at, 120 if at % 2 else 240) for at, step in enumerate(before)}
    positions = {("steps", step): place for step, place in places.items() if step in tree["steps"]}
    positions["generators", "orders"] = (-_RUNG * len(before), 240 if len(before) < 2 else 120)
    shop.draft.tree = with_positions(tree, positions)
