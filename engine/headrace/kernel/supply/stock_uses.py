"""A task's `takes` and `gives` as written, and the kit that they come to for one transaction."""

from __future__ import annotations

from typing import Final, final

from headrace.kernel.base.context import LARGEST_AMOUNT, Fault
from headrace.kernel.base.lines import first_in
from headrace.kernel.core.batches import represented
from headrace.kernel.core.by_value import ByValue
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.loads import taken_by
from headrace.kernel.core.needs import Job
from headrace.kernel.core.stock import NO_AMOUNTS, Amount, Item, Kit, Stock, added_up, covers
from headrace.kernel.core.transaction import Transaction, transactions


@final
class Parts:
    """Amounts of some items, such as a product's bill. Sums are remembered, as most recur."""

    def __init__(self, amounts: list[Amount], times: float = 0.0) -> None:
        self.amounts: Final = amounts
        self.items: Final = frozenset([each.item for each in amounts])
        self.times: Final = times  # of a sum: how many of the last parts went into it
        self.sums: Final[dict[Parts, Parts]] = {}  # the latest, by what was added

    def and_then(self, parts: Parts, times: float) -> Parts:
        total = self.sums.get(parts)
        if total is None or total.times != times:
            more = [Amount(each.item, times * each.size) for each in parts.amounts]
            total = self.sums[parts] = Parts(added_up(self.amounts + more), times)
        return total


@final
class Use:
    """One entry of `takes` or `gives`: of the stock's only item, or of those that are `named`."""

    def __init__(self, stock: Stock, amount: Expr, named: ByValue[Parts] | None, path: str) -> None:
        self.stock: Final = stock
        self.amount: Final = amount
        self.named: Final = named
        self.only: Final = Parts([Amount(stock.items[0], 1.0)] if named is None else NO_AMOUNTS)
        self.path: Final = path

    def added_to(self, parts: Parts, tx: Transaction) -> Parts:
        size = self.amount.number(tx)
        if not 0.0 <= size <= LARGEST_AMOUNT:
            raise Fault(self.path, f"the amount {size:.10g} is not from 0 to 1e100")
        if size == 0.0:
            return parts
        return parts.and_then(self.only if self.named is None else self.named.get(tx), size)


@final
class Uses:
    """All of `takes`, or all of `gives`."""

    def __init__(self, uses: list[Use], path: str) -> None:
        self.uses: Final = uses
        self.path: Final = path
        self.nothing: Final = Parts(NO_AMOUNTS)

    def parts(self, tx: Transaction) -> Parts:
        members = represented(tx)
        if len(members) == 1 or not self.uses:
            parts = self._for_one(members[0])
        else:
            parts = Parts(added_up([each for m in members for each in self._for_one(m).amounts]))
        for each in parts.amounts:
            if not covers(each.item.capacity, each.size):
                limit = f"the capacity of {each.item.title()}, which is {each.item.capacity:.10g}"
                where = f"{self.path}.{each.item.stock.name}"
                raise Fault(where, f"the amount {each.size:.10g} is above {limit}")
        return parts

    def _for_one(self, tx: Transaction) -> Parts:
        parts = self.nothing
        for use in self.uses:
            parts = use.added_to(parts, tx)
        return parts


@final
class Stocking:
    """What a task does with stock."""

    def __init__(self, takes: Uses, gives: Uses) -> None:
        self.takes: Final = takes
        self.gives: Final = gives

    def ask(self, tx: Transaction, job: Job, is_outside: bool) -> None:
        """Work out a newcomer's kit. One who is shut out comes again, once it is let in."""
        gives = NO_AMOUNTS if is_outside else self.gives.parts(tx).amounts
        takes = self.takes.parts(tx)
        job.kit = Kit(takes.amounts, gives)
        job.kit.items = takes.items
        job.kit.ask(is_outside)

    def is_on_hand_for(self, tx: Transaction) -> bool:
        return Kit(self.takes.parts(tx).amounts, NO_AMOUNTS).lacking_stock() is None

    def items_taken(self) -> list[Item]:
        return [item for use in self.takes.uses for item in use.stock.items]


def kit_of(tx: Transaction) -> Kit | None:
    return None if tx.job is None else tx.job.kit


def kit_to_start(tx: Transaction) -> Kit | None:
    """What must be on hand for `tx` to start: its own kit or, in a load, that of the fewest."""
    job = tx.job
    if job is None or job.kit is None:
        return None
    if job.load is None or job.load.loads.terms.least == 1:
        return job.kit
    first = transactions(first_in([job.load.line], job.load.loads.terms.least))
    members = [tx, *[each for each in first if each is not tx]][: len(first)]
    return Kit(taken_by(members), NO_AMOUNTS)


def lacks_stock(tx: Transaction) -> bool:
    kit = kit_to_start(tx)
    return kit is not None and kit.lacking_stock() is not None


def withdraw_kit(tx: Transaction) -> None:
    """It has stopped waiting, without having started."""
    kit = kit_of(tx)
    if kit is not None:
        kit.withdraw()


@final
class ItemLevel(Expr):
    """`onHand` or `onOrder`, for one of a stock's items."""

    def __init__(self, named: ByValue[Parts], is_on_order: bool) -> None:
        self.named: Final = named
        self.is_on_order: Final = is_on_order

    def number(self, tx: Transaction) -> float:
        item = self.named.get(tx).amounts[0].item
        return item.on_order if self.is_on_order else item.on_hand.value
