"""What a model has at an input, whether or not that is written."""

from headrace.checks.checker import analyse
from headrace.checks.table_changes import row_named
from headrace.errors import FieldPath, InputError
from headrace.model import edits, walk
from headrace.model.document import Document, Tree
from headrace.model.raw import mapping
from headrace.tables import cell_text
from headrace.tables.headings import column_named
from headrace.tables.table import name_key

TRUTHS = ("false", "true")


def value_at(document: Document, path: FieldPath) -> str:
    """As it is written, or else its default; empty if it has neither. Raises InputError."""
    tree = document.tree
    if path[0] == "tables" and path[2:3] in (("scale",), ("cells",)):
        is_one = len(path) == (4 if path[2] == "scale" else 5)
        return _in_table(document, path) if is_one else ""
    shape, _ = walk.locate(tree, path)
    value = edits.get(tree, path)
    if value is None and path[-1] == "initial" and path[0] in ("variables", "attributes"):
        value = next(iter(options_at(document, path)), "0")
    elif value is None and (cls := walk.resolved(*walk.locate(tree, path[:-1])).cls):
        value = edits.as_text(walk.fields_of(cls)[str(path[-1])].default)
    value = value.strip() if isinstance(value, str) else ""
    return value.lower() if shape.kind == "flag" or value.lower() in TRUTHS else value


def _in_table(document: Document, path: FieldPath) -> str:
    tree, name = document.tree, str(path[1])
    if path[2] == "scale":
        factors = mapping(edits.get(tree, path[:3])).items()
        return next((str(f) for h, f in factors if name_key(h) == name_key(str(path[3]))), "1")
    # A replaced cell is scaled like the others, so a control shows it before that.
    alone: Tree = {key: tree[key] for key in ("format", "clock") if key in tree}
    alone["tables"] = {name: mapping(tree["tables"][name]) | {"scale": {}}}
    analysis = analyse(document.with_tree(alone))
    if (keyed := analysis.keyed.get(name)) is None:
        raise InputError("the table needs a 'key', by which to find the row")
    row = row_named(keyed.table, keyed.key, str(path[3]))
    column = column_named(keyed.table, analysis.spec.tables[name].rename, str(path[4]))
    return cell_text(keyed.table.rows[row][column])


def options_at(document: Document, path: FieldPath) -> list[str]:
    """Those of the variable or attribute whose first value this is."""
    if path[0] not in ("variables", "attributes") or path[2:] != ("initial",):
        return []
    options = edits.get_in_full(document.tree, (*path[:2], "options"), [])
    if isinstance(options, dict):
        return list(analyse(document).column_options.get(f"{path[0]}.{path[1]}", ()))
    return list(map(str, options))
