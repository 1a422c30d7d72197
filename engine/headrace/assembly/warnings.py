"""Reasons to doubt a replication's figures."""

import math
from collections.abc import Iterator

from headrace.assembly.figures import Reader
from headrace.assembly.network import TREND_WINDOWS
from headrace.assembly.routings import value_in_words
from headrace.assembly.stranded import stranded_places
from headrace.kernel.base.context import NEVER
from headrace.kernel.core.transaction import Transaction
from headrace.kernel.steps.giving import is_giving
from headrace.kernel.steps.route import Route
from headrace.kernel.steps.task import MANY_RESTARTS
from headrace.kernel.supply.stock_uses import kit_to_start
from headrace.results.replication import RunWarning

OPEN_SHARE = 0.1


def warnings(reader: Reader) -> tuple[RunWarning, ...]:
    return (
        *_unstable(reader),
        *_stranded(reader),
        *_restarting(reader),
        *_open_at_end(reader),
        *_discarded(reader),
        *_without_rows(reader),
    )


def _unstable(reader: Reader) -> Iterator[RunWarning]:
    network = reader.network
    trend = network.trend
    if trend is None:
        return
    end = reader.end
    if network.engine.length == NEVER:  # such a run drains, so judge it while arrivals last
        end = max((source.generated_at for source in network.generators.values()), default=0)
    last = sum(mark <= end for mark in trend.marks)
    first = last - TREND_WINDOWS - 1
    if first < 0:
        return
    marks = trend.marks[first:last]
    for index, step in enumerate(network.queues.values()):
        if _keeps_growing(marks, trend.areas_of(index)[first:last], step.ledger.entered):
            text = "Its queue keeps growing, so its averages depend on how long the run is."
            yield RunWarning("unstable", step.path, text)


def _keeps_growing(marks: list[int], areas: list[float], entered: int) -> bool:
    """Rising in every window; or in every pair of windows, and by more than chance explains."""
    if areas[-1] - areas[-2] < 3 * (marks[-1] - marks[-2]):
        return False
    fine, coarse = _means(marks, areas), _means(marks[::2], areas[::2])
    if _rises(fine) and fine[-1] - fine[0] >= 3:
        return fine[-1] - fine[len(fine) // 2] >= (fine[-1] - fine[0]) / 5  # not levelling off
    return _rises(coarse) and coarse[-1] - coarse[0] > max(5, math.sqrt(entered))


def _means(marks: list[int], areas: list[float]) -> list[float]:
    return [
        (areas[at] - areas[at - 1]) / (marks[at] - marks[at - 1]) for at in range(1, len(marks))
    ]


def _rises(means: list[float]) -> bool:
    return all(means[at - 1] < means[at] for at in range(1, len(means)))


def _stranded(reader: Reader) -> Iterator[RunWarning]:
    engine = reader.network.engine
    if not engine.finished:
        return
    texts = stranded_places(reader.network) if reader.population.open or engine.closing else {}
    is_still = engine.length == NEVER or not (
        engine.dispatcher.pending or engine.can_move(reader.end)
    )
    if reader.population.open and is_still:
        text = "The run ended with transactions here that nothing could ever move."
        for tx in reader.population.present():
            mover = tx.mover()
            texts.setdefault(f"steps.{mover.place.name}", _for_stock(mover) or text)
    for path, text in texts.items():
        yield RunWarning("stranded", path, text)
    if engine.gave_up and not texts:
        text = "The run ended because nothing was made or moved for 400 days."
        yield RunWarning("stranded", "run", text)


def _for_stock(tx: Transaction) -> str | None:
    """Why one in a run that is still can never go on, if stock is the cause."""
    kit = kit_to_start(tx)
    short = None if kit is None else kit.lacking_stock()
    full = kit.lacking_room() if kit is not None and is_giving(tx) else None
    if short is not None:
        return f"Transactions here can never go on: they wait for more {short.item.title()}."
    if full is not None:
        return f"Transactions here can never go on: they wait for room for {full.item.title()}."
    return None


def _restarting(reader: Reader) -> Iterator[RunWarning]:
    present = reader.population.present() if reader.population.open else []
    hopeless = [tx for tx in present if tx.job is not None and tx.job.restarts >= MANY_RESTARTS]
    for step in dict.fromkeys([tx.place.name for tx in hopeless]):
        text = (
            f"Unfinished work here has begun again {MANY_RESTARTS} times or more. "
            "It may be longer than any spell that it can have, and so never be done."
        )
        yield RunWarning("restarting", f"steps.{step}", text)


def _open_at_end(reader: Reader) -> Iterator[RunWarning]:
    """Those who were there as the warm-up ended make up for as many, so long stays do not count."""
    left = sum(reader.population.ledger.outcomes)
    if reader.created - left > OPEN_SHARE * reader.created:
        text = (
            "Over 10% of the transactions created are unfinished, "
            "so averages over the completed ones flatter the process."
        )
        yield RunWarning("open_at_end", "run", text)


def _discarded(reader: Reader) -> Iterator[RunWarning]:
    for source in reader.network.generators.values():
        if source.discarded_inactive:
            text = "It discarded transactions that fell outside its active time."
            yield RunWarning("discarded_arrivals", source.path, text)
        if source.discarded_suppressed:
            text = "It discarded transactions because its condition was false."
            yield RunWarning("discarded_arrivals", source.path, text)


def _without_rows(reader: Reader) -> Iterator[RunWarning]:
    model = reader.network.model
    for name, routing in model.routings.items():
        step = reader.network.steps[name]
        if isinstance(step, Route) and step.first_without_rows is not None:
            value = value_in_words(model, routing.by, step.first_without_rows)
            text = f"Its table has no row where {value}, so such transactions went straight on."
            yield RunWarning("no_rows", step.path, text)
