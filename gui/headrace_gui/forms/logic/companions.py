"""Fields that follow from another, and are filled in or cleared when it changes."""

from headrace.checks.checker import analyse
from headrace.errors import FieldPath
from headrace.model.document import Document, Tree
from headrace.model.edits import elements, get, set_value
from headrace.model.raw import mapping, text
from headrace.model.schema.stocks import REORDER_COLUMNS, STOCK_COLUMNS

_HOW_MUCH = ("quantity", "up_to")


def with_companions(document: Document, path: FieldPath) -> Tree:
    """`path` is the field that has just been given a value."""
    tree = document.tree
    if path[2:] in (("items", "table"), ("bill", "table"), ("members_from", "table")):
        tree = _with_columns_guessed(document, path[:3])
    if path[:1] != ("stocks",) or not path[2:]:
        return tree
    stock = path[:2]
    if path[2:] in (("reorder", "to"), ("items", "table")):
        tree = _with_kanban_completed(tree, stock)
    if path[2] == "items" or path[2:] == ("reorder",):
        for key in (*STOCK_COLUMNS, *REORDER_COLUMNS):
            if get(tree, column := (*stock, "items", key)):
                tree = _given_only_at(tree, column)
    elif path[-1] in (*STOCK_COLUMNS, *REORDER_COLUMNS) and path[2] != "bill":
        tree = _given_only_at(tree, path)
    return tree


def with_staff_table(document: Document, resource: FieldPath) -> Tree:
    """Its members come from the table whose headings are most like those of a staff list."""
    from headrace.importers.shops import sheets  # the app starts without it

    tables, path = analyse(document).tables, (*resource, "members_from", "table")
    name = max(tables, key=lambda n: len(sheets.columns_of(tables[n], sheets.STAFF)), default="")
    return with_companions(document.with_tree(set_value(document.tree, path, name)), path)


def _with_columns_guessed(document: Document, part: FieldPath) -> Tree:
    """By their headings. A column that was chosen before stays, if this table has it too."""
    from headrace.importers.shops import sheets  # the app starts without it

    tree, written = document.tree, mapping(get(document.tree, part))
    table = analyse(document).tables.get(text(written.get("table")))
    if table is None:
        return tree
    roles = {"items": sheets.ITEMS, "bill": sheets.BILL, "members_from": sheets.STAFF}[str(part[2])]
    kept = {key: each for key, each in written.items() if table.find(text(each)) is not None}
    columns = sheets.columns_of(table, roles) | kept
    key = get(tree, ("tables", written["table"], "key"))
    if part[2] == "members_from":  # what tells its rows apart, or else what comes first
        spare = [each for each in table.columns if each not in columns.values()]
        if name := key if isinstance(key, str) else next(iter(spare), None):
            columns.setdefault("name", name)
    return set_value(tree, part, columns | {"table": written["table"]})


def _given_only_at(tree: Tree, path: FieldPath) -> Tree:
    """A number is given for all items or by a column, and an order has a size or a level."""
    stock, key = path[:2], path[-1]
    for rival in _HOW_MUCH if key in _HOW_MUCH else (key,):
        own = (*stock, rival) if rival in STOCK_COLUMNS else (*stock, "reorder", rival)
        for other in (own, (*stock, "items", rival)):
            if other != path and get(tree, other) is not None:
                tree = set_value(tree, other, None)
    return tree


def _with_kanban_completed(tree: Tree, stock: FieldPath) -> Tree:
    """Its orders set out from where other work for that step does, and take their item's route."""
    if not (to := text(get(tree, (*stock, "reorder", "to")))):
        return tree
    feeders = (mapping(each) for each in elements(tree, "generators").values())
    step = mapping(get(tree, ("steps", to)))
    is_routed = step.get("type") == "route" and get(tree, (*stock, "items"))
    likely = {
        "place": next((each.get("place") for each in feeders if each.get("to") == to), None),
        "item_attribute": step.get("by") if is_routed else None,
    }
    for key, value in likely.items():
        if value and not get(tree, (*stock, "reorder", key)):
            tree = set_value(tree, (*stock, "reorder", key), value)
    return tree
