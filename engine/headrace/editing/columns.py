"""Edits that reach into the tables which generators read."""

from collections.abc import Callable, Iterator

from headrace.model.document import Tree
from headrace.model.edits import elements, get, set_value
from headrace.tables.table import name_key


def table_generators(tree: Tree) -> Iterator[tuple[str, str]]:
    """The name of each generator that reads a table, and of that table."""
    for name in elements(tree, "generators"):
        if isinstance(table := get(tree, ("generators", name, "table")), str):
            yield name, table


def rename_column(tree: Tree, old: str, new: str) -> Tree:
    """A column sets the attribute of its name, so it has to follow when that is renamed."""
    for generator, table in list(table_generators(tree)):
        if (index := _column_index(tree, table, old)) is not None:
            tree = set_value(tree, ("tables", table, "columns", index), new)
        for path in (("generators", generator, "at"), ("generators", generator, "since")):
            is_renamed = _column_index(tree, table, new) is not None
            if is_renamed and name_key(str(get(tree, path, ""))) == name_key(old):
                tree = set_value(tree, path, new)
    return tree


def rename_cells(tree: Tree, column: str, old: str, new: str) -> Tree:
    for table in {table for _, table in table_generators(tree)}:
        tree = change_cells(
            tree, table, column, lambda cell: new if name_key(cell) == name_key(old) else cell
        )
    return tree


def change_cells(tree: Tree, table: str, column: str, change: Callable[[str], str]) -> Tree:
    """Changes one column of a table that is written in the model."""
    index, rows = _column_index(tree, table, column), get(tree, ("tables", table, "rows"))
    if index is None or not isinstance(rows, list):
        return tree
    changed = [
        [
            change(cell) if at == index and isinstance(cell, str) else cell
            for at, cell in enumerate(row)
        ]
        if isinstance(row, list)
        else row
        for row in rows
    ]
    return set_value(tree, ("tables", table, "rows"), changed)


def _column_index(tree: Tree, table: str, column: str) -> int | None:
    columns = get(tree, ("tables", table, "columns"))
    keys = [name_key(str(each)) for each in columns] if isinstance(columns, list) else []
    return keys.index(name_key(column)) if name_key(column) in keys else None
