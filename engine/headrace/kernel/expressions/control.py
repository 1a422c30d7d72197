"""Choices, sequences, local names and loops."""

from collections.abc import Callable
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from headrace.kernel.base.context import Fault
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.transaction import Transaction
from headrace.kernel.expressions.maths import Binary, floor


@final
class Work:
    """Bounds what one outermost loop, with everything inside it, may do."""

    def __init__(self, limit: i64) -> None:
        self.limit = limit
        self.spent: i64 = 0
        self.depth: i64 = 0

    def enter(self) -> None:
        if self.depth == 0:
            self.spent = 0
        self.depth += 1

    def leave(self) -> None:
        self.depth -= 1

    def spend(self, steps: i64, where: str) -> None:
        if self.depth:
            self.spent += steps
            if self.spent > self.limit:
                raise Fault(where, f"loops took more than {int(self.limit):,} steps at one instant")


@final
class Slot(Expr):
    """A local number."""

    def __init__(self) -> None:
        self.held = 0.0

    def number(self, tx: Transaction) -> float:
        return self.held


@final
class Holder(Expr):
    """A constant or a local name, of any type that is not stored as a number."""

    def __init__(self, held: object) -> None:
        self.held = held

    def value(self, tx: Transaction) -> object:
        return self.held


@final
class Store(Expr):
    def __init__(self, holder: Holder, source: Expr) -> None:
        self.holder: Final = holder
        self.source: Final = source

    def run(self, tx: Transaction) -> None:
        self.holder.held = self.source.value(tx)


@final
class Let(Expr):
    """Works out a number once, for a body that may read it often."""

    def __init__(self, slot: Slot, source: Expr, body: Expr) -> None:
        self.slot: Final = slot
        self.source: Final = source
        self.body: Final = body

    def number(self, tx: Transaction) -> float:
        self.slot.held = self.source.number(tx)
        return self.body.number(tx)

    def value(self, tx: Transaction) -> object:
        self.slot.held = self.source.number(tx)
        return self.body.value(tx)

    def run(self, tx: Transaction) -> None:
        self.slot.held = self.source.number(tx)
        self.body.run(tx)


@final
class Then(Binary):
    def number(self, tx: Transaction) -> float:
        self.left.run(tx)
        return self.right.number(tx)

    def value(self, tx: Transaction) -> object:
        self.left.run(tx)
        return self.right.value(tx)

    def run(self, tx: Transaction) -> None:
        self.left.run(tx)
        self.right.run(tx)


def then(first: Expr | None, second: Expr | None) -> Expr | None:
    """Two actions as one. Either may be missing."""
    if first is None or second is None:
        return first or second
    return Then(first, second)


@final
class Nothing(Expr):
    def run(self, tx: Transaction) -> None:
        pass


@final
class Choose(Expr):
    """Both `c ? a : b` and `if`."""

    def __init__(self, condition: Expr, yes: Expr, no: Expr) -> None:
        self.condition: Final = condition
        self.yes: Final = yes
        self.no: Final = no

    def number(self, tx: Transaction) -> float:
        if self.condition.number(tx) != 0.0:
            return self.yes.number(tx)
        return self.no.number(tx)

    def value(self, tx: Transaction) -> object:
        if self.condition.number(tx) != 0.0:
            return self.yes.value(tx)
        return self.no.value(tx)

    def run(self, tx: Transaction) -> None:
        if self.condition.number(tx) != 0.0:
            self.yes.run(tx)
        else:
            self.no.run(tx)


@final
class Pick(Expr):
    """One of several, by an index that is known to be in range."""

    def __init__(self, index: Expr, items: list[Expr]) -> None:
        self.index: Final = index
        self.items: Final = vec[Expr](items)

    def number(self, tx: Transaction) -> float:
        return self.items[i64(self.index.number(tx))].number(tx)

    def value(self, tx: Transaction) -> object:
        return self.items[i64(self.index.number(tx))].value(tx)


@final
class Within(Expr):
    """Passes a number on if it is in range. `complaint` words the error otherwise."""

    def __init__(
        self,
        x: Expr,
        low: float,
        high: float,
        whole: bool,
        where: str,
        complaint: Callable[[float], str],
    ) -> None:
        self.x: Final = x
        self.low = low
        self.high = high
        self.whole = whole
        self.where = where
        self.complaint = complaint

    def number(self, tx: Transaction) -> float:
        x = self.x.number(tx)
        if self.low <= x <= self.high and (not self.whole or x == floor(x)):
            return x
        raise Fault(self.where, self.complaint(x))


@final
class ForEach(Expr):
    """Runs over the items that the list holds as the loop begins."""

    def __init__(self, item: Holder, items: Expr, body: Expr, work: Work, where: str) -> None:
        self.item: Final = item
        self.items: Final = items
        self.body: Final = body
        self.work = work
        self.where = where

    def run(self, tx: Transaction) -> None:
        items: Any = self.items.value(tx)
        if items is None:
            raise Fault(self.where, "for: the list is null")
        self.work.enter()
        try:
            for item in list(items):
                self.work.spend(1, self.where)
                self.item.held = item
                self.body.run(tx)
        finally:
            self.work.leave()
