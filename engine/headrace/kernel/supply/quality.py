"""What each unit of a resource has finished, and how much of that was rejected."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from headrace.kernel.core.batches import parts_of
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.resources import Resource, UnitRule
from headrace.kernel.core.transaction import Transaction
from headrace.kernel.core.units import SETTING_UP, Unit


@final
class Tally:
    """Transactions. Units that work on one together have equal shares of it."""

    def __init__(self) -> None:
        self.finished = 0.0
        self.rejected = 0.0


@final
class Finish:
    """The resource's work on one transaction, in one visit to a step."""

    def __init__(self, of: i64, visit: i64, tick: i64, tallies: list[Tally]) -> None:
        self.of: Final = of  # the transaction's id
        self.visit: Final = visit
        self.tick: Final = tick
        self.tallies: Final = tallies  # none in the warm-up
        self.is_rejected = False

    def count(self, finished: float, rejected: float) -> None:
        for tally in self.tallies:
            tally.finished += finished / float(len(self.tallies))
            tally.rejected += rejected / float(len(self.tallies))


@final
class Quality(UnitRule):
    def __init__(self, resource: Resource, warm_up: i64) -> None:
        super().__init__()
        self.resource: Final = resource
        self.warm_up: Final = warm_up
        self.tallies: Final[list[Tally]] = []  # by unit
        # Not among a transaction's numbers, which its branches share. The objects are reused, so
        # this stays as small as their pool, and an entry may be a former transaction's.
        self.latest: Final[dict[Transaction, Finish]] = {}

    def added(self, unit: Unit) -> None:
        self.tallies.append(Tally())

    def finished(self, unit: Unit, tx: Transaction) -> None:
        if not tx.real or unit.activity == SETTING_UP:
            return
        now = self.resource.context.now
        tallies: list[Tally] = []
        if now >= self.warm_up:
            for each in tx.units():
                if each.resource is self.resource:
                    tallies.append(self.tallies[each.index])
        for part in reversed(parts_of(tx)):  # of several branches, the first stands for the whole
            earlier = self.latest.get(part)
            if earlier is not None and earlier.visit == tx.began:  # another phase, or another unit
                if earlier.is_rejected:
                    continue
                earlier.count(-1.0, 0.0)
            finish = Finish(part.id, tx.began, now, tallies)
            finish.count(1.0, 0.0)
            self.latest[part] = finish
            if part.proxy:
                self.latest[part.whole()] = finish

    def reject(self, tx: Transaction) -> None:
        for part in parts_of(tx):
            finish = self._last_of(part)
            if finish is not None and not finish.is_rejected:
                finish.is_rejected = True
                finish.count(0.0, 1.0)

    def _last_of(self, part: Transaction) -> Finish | None:
        """A branch answers for the work on itself or, with none since the split, on the whole."""
        whole = part.whole()
        finish = self.latest.get(part)
        if part.proxy and (finish is None or finish.of != part.id or finish.tick <= whole.entered):
            finish = self.latest.get(whole)
        return finish if finish is not None and finish.of == part.id else None


@final
class Rejection(Expr):
    """An action that counts a reject."""

    def __init__(self, quality: Quality) -> None:
        self.quality: Final = quality

    def run(self, tx: Transaction) -> None:
        if tx.real:
            self.quality.reject(tx)
