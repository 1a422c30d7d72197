"""Reading the measures of each cell of a grouping."""

from typing import cast

from headrace.assembly.figures import Reader
from headrace.assembly.groupings import CrossTable
from headrace.assembly.groups import NOBODY, Members, attribute_label, sorted_into, waiting_at
from headrace.kernel.core.ledgers import Grouping, Ledger
from headrace.kernel.core.transaction import Transaction
from headrace.results.groupings import ALL, cell_label
from headrace.results.replication import Figures


def cells(reader: Reader) -> dict[str, dict[str, Figures]]:
    """By grouping, then by label."""
    tables = reader.network.details.tables
    if not tables or not reader.network.is_warm:
        return {}
    waiting = waiting_at(reader)
    return {table.path: _of_table(reader, table, waiting) for table in tables}


def _of_table(
    reader: Reader, table: CrossTable, waiting: dict[str, list[Transaction]]
) -> dict[str, Figures]:
    found = {}
    for kept, grouping in table.groupings.items():
        open_ = _sorted_into(table, grouping, reader.open)
        queues = {name: _sorted_into(table, grouping, each) for name, each in waiting.items()}
        keys = {*grouping.ledgers, *open_, *_quiet_cells(reader, table, kept)} - {None}
        for key in keys:
            label = _label(reader, table, kept, list(cast(tuple[object, ...], key)))
            found[label] = _of_cell(reader, table, grouping, key, open_.get(key, NOBODY), queues)
    return dict(sorted(found.items()))


def _quiet_cells(reader: Reader, table: CrossTable, kept: tuple[bool, ...]) -> list[object]:
    """The total, and each period of the run, is there even if nothing happened in it."""
    if not any(kept):
        return [()]
    finder, warm_up = table.finder, reader.network.warm_up
    if finder is None or any(kept[:-1]) or reader.end <= warm_up:
        return []
    return [(at,) for at in range(finder.index(warm_up), finder.index(reader.end - 1) + 1)]


def _sorted_into(table: CrossTable, grouping: Grouping, transactions: list[Transaction]) -> Members:
    return sorted_into(grouping, transactions) if table.has_open else {}


def _label(reader: Reader, table: CrossTable, kept: tuple[bool, ...], values: list[object]) -> str:
    parts = []
    for at, name in enumerate(table.attributes):
        parts.append(attribute_label(reader, name, values.pop(0)) if kept[at] else ALL)
    if table.periods is not None:
        parts.append(table.periods.label(cast(int, values[0])) if kept[-1] else ALL)
    return cell_label(parts)


def _of_cell(
    reader: Reader,
    table: CrossTable,
    grouping: Grouping,
    key: object,
    open_: list[Transaction],
    queues: dict[str, Members],
) -> Figures:
    ledger = grouping.ledgers.get(key) or Ledger(grouping.targets)
    figures: Figures = {}
    reader.add_transactions(figures, ledger, open_, alone=True)
    if not table.has_open:
        del figures["transactions.open"]
    if not (table.has_open and table.has_visits):
        del figures["transactions.created"]  # it would count them by when they left, or passed
    for name, step in reader.network.steps.items() if table.has_visits else []:
        figures[reader.names[step].entered] = int(ledger.entries_into(step.index))
        if name in queues:
            own = ledger.read_step(step.index)
            reader.add_waits(figures, step, own, queues[name].get(key, NOBODY), alone=True)
    return figures
