"""The cell of a grouping that a transaction counts in: by its attributes, and by a date."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from headrace.kernel.base.context import Context, as_float
from headrace.kernel.base.periods import PeriodFinder
from headrace.kernel.core.batches import represented
from headrace.kernel.core.by_value import group_key
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.ledgers import Grouping
from headrace.kernel.core.transaction import Transaction

# What dates a transaction, unless it is a place in its `numbers` that a `Stamp` fills.
BY_EVENT: Final[i64] = -1
BY_ARRIVAL: Final[i64] = -2


@final
class Cell(Expr):
    """A tuple of the attributes' values, then the period; None for one that has no date yet.

    A date within the warm-up is none: of those who have one, only the slowest would be seen.
    If every attribute has options, `sizes` says how many, and each cell has a number too.
    """

    def __init__(
        self,
        context: Context,
        attributes: list[Expr],
        sizes: list[int],
        periods: PeriodFinder | None,
        dated: i64,
        warm_up: i64,
    ) -> None:
        self.context: Final = context
        self.attributes: Final = vec[Expr](attributes)
        self.sizes: Final = vec[i64](sizes)
        self.periods: Final = periods
        self.dated: Final = dated
        self.warm_up: Final = warm_up

    def number(self, tx: Transaction) -> float:
        tick = self._date(tx)
        if tick < self.warm_up:
            return 0.0
        number = 0.0 if self.periods is None else as_float(self.periods.index(tick))
        for at in range(len(self.sizes)):
            number = number * as_float(self.sizes[at]) + self.attributes[at].number(tx)
        return number + 1.0

    def value(self, tx: Transaction) -> object:
        tick = self._date(tx)
        if tick < self.warm_up:
            return None
        parts = [group_key(attribute.value(tx)) for attribute in self.attributes]
        if self.periods is not None:
            parts.append(self.periods.index(tick))
        return tuple(parts)

    def _date(self, tx: Transaction) -> i64:
        if self.dated == BY_EVENT:
            return self.context.now
        return tx.created if self.dated == BY_ARRIVAL else i64(tx.numbers[self.dated]) - 1


@final
class Stamp(Expr):
    """An action that notes when a transaction first gets here."""

    def __init__(self, context: Context, slot: i64) -> None:
        self.context: Final = context
        self.slot: Final = slot

    def run(self, tx: Transaction) -> None:
        if tx.real:
            for each in represented(tx):
                if each.numbers[self.slot] == 0.0:
                    each.numbers[self.slot] = as_float(self.context.now + 1)


@final
class Entries(Expr):
    """An action that counts a step's entries by cell."""

    def __init__(self, grouping: Grouping, step: i64) -> None:
        self.grouping: Final = grouping
        self.step: Final = step  # its index

    def run(self, tx: Transaction) -> None:
        self.grouping.ledger(tx).add_entry(self.step)
