"""Edits that reach into the tables which generators read."""

from collections.abc import Callable
from pathlib import Path

from headrace.checks.checker import analyse
from headrace.model.document import Document, Tree
from headrace.model.edits import elements, get, set_value
from headrace.tables.table import Cell, name_key


def table_generators(tree: Tree) -> dict[str, str]:
    """The table that each table generator reads."""
    tables = {
        name: get(tree, ("generators", name, "table")) for name in elements(tree, "generators")
    }
    return {name: table for name, table in tables.items() if isinstance(table, str)}


def cells_in_file(tree: Tree, path: Path | None, table: str, column: str) -> list[Cell]:
    """A column that no edit can reach; empty unless the table is a file that has it."""
    if path is None or get(tree, ("tables", table, "file")) is None:
        return []
    found = analyse(Document(tree, path)).tables.get(table)
    return found.column(column) if found and found.find(column) is not None else []


def rename_column(tree: Tree, old: str, new: str) -> Tree:
    """A column sets the attribute of its name, so it has to follow when that is renamed."""
    renamed = tree
    for generator, table in table_generators(tree).items():
        if (index := _column_index(tree, table, old)) is None:
            continue
        renamed = set_value(renamed, ("tables", table, "columns", index), new)
        for path in (("generators", generator, "at"), ("generators", generator, "since")):
            if name_key(str(get(tree, path, ""))) == name_key(old):
                renamed = set_value(renamed, path, new)
    return renamed


def rename_cells(tree: Tree, column: str, old: str, new: str) -> Tree:
    def renamed(cell: str) -> str:
        return new if cell.strip().casefold() == old.casefold() else cell

    for table in set(table_generators(tree).values()):
        tree = change_cells(tree, table, column, renamed)
    return tree


def change_cells(tree: Tree, table: str, column: str, change: Callable[[str], str]) -> Tree:
    """Changes one column of a table that is written in the model."""
    index, rows = _column_index(tree, table, column), get(tree, ("tables", table, "rows"))
    if index is None or not isinstance(rows, list):
        return tree

    def changed(row: object) -> object:
        if isinstance(row, list) and index < len(row) and isinstance(row[index], str):
            return [*row[:index], change(row[index]), *row[index + 1 :]]
        return row

    return set_value(tree, ("tables", table, "rows"), list(map(changed, rows)))


def _column_index(tree: Tree, table: str, column: str) -> int | None:
    columns = get(tree, ("tables", table, "columns"))
    keys = [name_key(str(each)) for each in columns] if isinstance(columns, list) else []
    return keys.index(name_key(column)) if name_key(column) in keys else None
