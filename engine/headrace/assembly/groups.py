"""The measures again: by interval and hour of arrival and by attribute, and curves over time."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import pairwise
from typing import Final

from headrace.assembly.figures import Reader
from headrace.assembly.stock_figures import stock_figures
from headrace.assembly.unit_figures import ratio
from headrace.calendars.timebase import DAY
from headrace.kernel.core.cells import Cell
from headrace.kernel.core.ledgers import Grouping, Ledger, in_warm_up
from headrace.kernel.core.transaction import DETAINED, SHUT_OUT, Transaction
from headrace.results.replication import BY_HOUR_OF_WEEK, BY_INTERVAL, BY_ITEM, Figures

Members = dict[object, list[Transaction]]
NOBODY: Final[list[Transaction]] = []


def curves(reader: Reader) -> dict[str, list[float]]:
    """Each level's mean in each report interval; the last may be cut short by the end."""
    sampling = reader.network.curves
    if sampling is None:
        return {}
    widths = [end - start for start, end in _spans(reader)]
    variables = reader.network.model.spec.variables
    left_out = {f"variables.{name}" for name, each in variables.items() if not each.in_results}
    found = {}
    for index, (name, level) in enumerate(reader.network.levels().items()):
        if name in left_out:
            continue
        areas = [
            0.0,
            *sampling.areas_of(index)[: max(0, len(widths) - 1)],
            level.area_until(reader.end),
        ]
        found[name] = [(areas[at + 1] - areas[at]) / width for at, width in enumerate(widths)]
    return found


def groups(reader: Reader, means: dict[str, list[float]]) -> dict[str, dict[str, Figures]]:
    if not reader.network.is_warm:
        return {}
    items = _by_item(reader)
    return _by_report(reader, means) | ({BY_ITEM: items} if items else {})


def _by_item(reader: Reader) -> dict[str, Figures]:
    found: dict[str, Figures] = {}
    for name in reader.network.model.items:
        for item in reader.network.stocks[name].items:
            own = stock_figures(name, item.on_hand, [item], reader.end)
            found.setdefault(item.name, {}).update(own)
    return found


def _by_report(reader: Reader, means: dict[str, list[float]]) -> dict[str, dict[str, Figures]]:
    breakdown = reader.network.engine.breakdown
    if breakdown is None:
        return {}
    groupings = [each for each in breakdown.groupings if not isinstance(each.by, Cell)]
    waiting = waiting_at(reader)
    found = {}
    for grouping in groupings:
        open_ = sorted_into(grouping, reader.open)
        queues = {name: sorted_into(grouping, each) for name, each in waiting.items()}
        values = {*grouping.ledgers, *open_}
        for members in queues.values():
            values.update(members)
        if grouping.name == BY_INTERVAL:
            values |= set(range(len(means["transactions.wip"])))
            values |= {in_warm_up(each) for each in values if isinstance(each, int) and each < 0}
        found[grouping.name] = {
            label: _group(reader, grouping, value, open_, queues)
            for value, label in _labels(reader, grouping, values)
        }
    if BY_INTERVAL in found:
        _count_warm_up(found[BY_INTERVAL])
        _blank_warm_up(found[BY_INTERVAL], int(breakdown.index(reader.network.warm_up)))
        _add_levels(reader, found[BY_INTERVAL], means)
        if breakdown.interval >= DAY:
            _add_census(reader, found[BY_INTERVAL])
    return found


def waiting_at(reader: Reader) -> dict[str, list[Transaction]]:
    """Those whose wait has not ended, by step."""
    detained: Members = defaultdict(list)  # by gate, batch or join
    for tx in reader.population.present():
        if tx.state == DETAINED:
            detained[tx.place].append(tx)
    return {n: reader.unstarted(step) + detained[step] for n, step in reader.network.queues.items()}


def _add_census(reader: Reader, intervals: dict[str, Figures]) -> None:
    """A count at the very end of an interval, as at midnight, belongs to that interval."""
    for index, (start, end) in enumerate(_spans(reader)):
        intervals[str(index)].update(reader.census(start, end))


def _spans(reader: Reader) -> list[tuple[int, int]]:
    """The ticks at which each report interval starts and ends."""
    sampling = reader.network.curves
    marks = [] if sampling is None else [mark for mark in sampling.marks if mark < reader.end]
    return [(start, end) for start, end in pairwise([0, *marks, reader.end]) if end > start]


def _count_warm_up(intervals: dict[str, Figures]) -> None:
    """Of those who arrived in the warm-up only the slowest are seen, so they add only to counts."""
    for label in [label for label in intervals if int(label) < 0]:
        early = intervals.pop(label)
        figures = intervals[str(in_warm_up(int(label)))]
        for name, count in early.items():
            if isinstance(count, int):
                figures[name] = count + int(figures.get(name) or 0)


def _blank_warm_up(intervals: dict[str, Figures], count: int) -> None:
    """An interval that ends within the warm-up has no costs or shares, not even of 0."""
    for label, figures in intervals.items():
        if int(label) < count:
            figures.update({n: None for n, value in figures.items() if isinstance(value, float)})


def sorted_into(grouping: Grouping, transactions: list[Transaction]) -> Members:
    members: Members = {}
    for tx in transactions:
        members.setdefault(grouping.value(tx), []).append(tx)
    return members


def _labels(
    reader: Reader, grouping: Grouping, values: Iterable[object]
) -> list[tuple[object, str]]:
    ordered = sorted(values, key=_numbers_first)
    if grouping.name in (BY_INTERVAL, BY_HOUR_OF_WEEK):
        return [(value, str(value)) for value in ordered]
    name = grouping.name.removeprefix("attributes.")
    return [(value, attribute_label(reader, name, value)) for value in ordered]


def attribute_label(reader: Reader, name: str, value: object) -> str:
    type_ = reader.network.model.scope.attributes[name]
    return _label(None if value is None else reader.network.runtime.show(type_, value))


def _numbers_first(value: object) -> tuple[int, object]:
    return (0, value) if isinstance(value, (int, float)) else (1, str(value))


def _label(value: object) -> str:
    if isinstance(value, bool) or value is None:
        return {True: "true", False: "false", None: "null"}[value]
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return value.isoformat() if isinstance(value, datetime) else str(value)


def _group(
    reader: Reader, grouping: Grouping, value: object, open_: Members, queues: dict[str, Members]
) -> Figures:
    ledger = grouping.ledgers.get(value) or Ledger(grouping.targets)
    figures: Figures = {}
    reader.add_transactions(figures, ledger, open_.get(value, NOBODY))
    for name, members in queues.items():
        step = reader.network.steps[name]
        own = ledger.read_step(step.index)
        waiting = members.get(value, NOBODY)
        entered = own.entered
        for tx in waiting:
            entered += int(tx.state != SHUT_OUT and tx.entered >= reader.network.warm_up)
        figures[reader.names[step].entered] = int(entered)
        reader.add_waits(figures, step, own, waiting)
    return figures


def _add_levels(
    reader: Reader, intervals: dict[str, Figures], means: dict[str, list[float]]
) -> None:
    network = reader.network
    for index, wip in enumerate(means["transactions.wip"]):
        figures = intervals[str(index)]
        figures["transactions.wip.mean"] = wip
        for name in network.queues:
            figures[f"steps.{name}.queue.mean"] = means[f"steps.{name}.queue"][index]
        for name in network.resources:
            scheduled = means[f"resources.{name}.scheduled"][index]
            busy = min(means[f"resources.{name}.busy"][index], scheduled)
            figures[f"resources.{name}.utilization"] = ratio(busy, scheduled)
