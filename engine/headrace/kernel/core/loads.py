"""Those who wait at a task with `batch`, which works on a load of several at once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from headrace.kernel.base.agenda import CHANGES
from headrace.kernel.base.context import NEVER
from headrace.kernel.base.lines import Line, Ticket, first_in
from headrace.kernel.core.by_value import group_key
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.stock import NO_AMOUNTS, Amount, added_up
from headrace.kernel.core.transaction import Transaction, transactions

if TYPE_CHECKING:
    from headrace.kernel.core.lanes import Lane


@final
class LoadTerms:
    """A task's `batch`. A random timeout is drawn for each load."""

    def __init__(self, by: Expr | None, path: str) -> None:
        self.least: i64 = 1
        self.most: i64 = NEVER
        self.by: Final = by
        self.timeout: i64 = NEVER
        self.random_timeout: Expr | None = None
        self.timeout_path: Final = f"{path}.timeout"
        self.takes_stock = False


def taken_by(members: list[Transaction]) -> list[Amount]:
    """The stock that they need to start together."""
    takes: list[Amount] = []
    for tx in members:
        if tx.job is not None and tx.job.kit is not None:
            takes.extend(tx.job.kit.takes)
    return added_up(takes)


@final
class Load(Ticket):
    """Those with one value of `by`. It stands in line for its head; its timer is the timeout."""

    def __init__(self, loads: Loads) -> None:
        super().__init__()
        self.loads: Final = loads
        self.line: Final = Line()
        self.value: object = None
        self.timeout: i64 = NEVER
        self.deadline: i64 = NEVER  # when its oldest will have waited that long
        self.is_ready = False
        self.wanted = NO_AMOUNTS  # of stock, by the fewest with whom it can start, once it is ready

    def fire(self) -> None:
        self.loads.review(self)
        self.loads.lane.touch()

    def note_wanted(self, members: i64) -> None:
        """Stock can be short for its first `members` together, though there is enough for each."""
        for amount in self.wanted:
            amount.item.sizes.remove(amount.size)
            amount.item.note_shortage()
        self.wanted = NO_AMOUNTS
        if members > 0:
            self.wanted = taken_by(transactions(first_in([self.line], members)))
        for amount in self.wanted:
            amount.item.sizes.add(amount.size)
            amount.item.note_shortage()


@final
class Loads:
    """One lane's loads. Only those that are ready are in line, so the others cost nothing."""

    def __init__(self, lane: Lane, terms: LoadTerms) -> None:
        self.lane: Final = lane
        self.terms: Final = terms
        self.engine: Final = lane.station.engine
        self.by_value: Final[dict[object, Load]] = {}
        self.ready: Final = Line()
        self.spare: Final[list[Load]] = []  # a timer cannot be unregistered, so they are reused

    def add(self, tx: Transaction) -> Load:
        value = self._value_of(tx)
        load = self.by_value.get(value)
        if load is None:
            load = self.by_value[value] = self.spare.pop() if self.spare else self._new_load()
            load.value = value
            self.draw_timeout(load)
        load.line.add(tx)
        load.deadline = min(load.deadline, tx.entered + load.timeout)
        self.review(load)
        return load

    def lacks_only(self, tx: Transaction) -> bool:
        load = self.by_value.get(self._value_of(tx))
        return (0 if load is None else load.line.size) + 1 >= self.terms.least

    def remove(self, load: Load, tx: Transaction) -> None:
        load.line.remove(tx)
        if load.line.size < self.terms.least:
            self._find_deadline(load)
        kit = None if tx.job is None else tx.job.kit
        self.review(load, kit is not None and kit.is_set_aside)
        if load.line.size == 0:
            del self.by_value[load.value]
            self.spare.append(load)

    def draw_timeout(self, load: Load) -> None:
        """For a new load, or for what is left when one has started."""
        load.timeout = self.terms.timeout
        if self.terms.random_timeout is not None:
            duration = self.terms.random_timeout.number(self.engine.population.blank)
            load.timeout = self.engine.context.deadline(duration, self.terms.timeout_path)
        if load.line.size < self.terms.least:
            self._find_deadline(load)

    def review(self, load: Load, is_starting: bool = False) -> None:
        """Put a load in line if it is ready, and otherwise set its timer.

        What is left of one that `is_starting` is reviewed again, once all of that has been taken.
        """
        if load.is_ready:
            self.ready.remove(load)
        head = load.line.head()
        is_due = load.line.size >= self.terms.least or load.deadline <= self.engine.context.now
        load.is_ready = head is not None and is_due
        self.engine.agenda.reset(load, NEVER if is_due else load.deadline, CHANGES, 0)
        if head is not None and is_due:
            load.stand_for(head)
            self.ready.add(load)
        if self.terms.takes_stock:
            load.note_wanted(self.terms.least if load.is_ready and not is_starting else i64(0))

    def review_all(self) -> None:
        """The terms have changed."""
        for load in self.by_value.values():
            if self.terms.random_timeout is None:
                load.timeout = self.terms.timeout
            self._find_deadline(load)
            self.review(load)

    def head(self) -> Ticket | None:
        """The first of the best load that is ready."""
        load = cast("Load | None", self.ready.head())
        return None if load is None else load.line.head()

    def waiters(self) -> list[Transaction]:
        return [tx for load in self.by_value.values() for tx in transactions(load.line.tickets())]

    def awaits_timeout(self) -> bool:
        return any(load.due != NEVER for load in self.by_value.values())

    def _value_of(self, tx: Transaction) -> object:
        return None if self.terms.by is None else group_key(self.terms.by.value(tx))

    def _new_load(self) -> Load:
        load = Load(self)
        self.engine.agenda.register(load)
        return load

    def _find_deadline(self, load: Load) -> None:
        load.deadline = NEVER
        if load.timeout < NEVER:
            for tx in transactions(load.line.tickets()):
                load.deadline = min(load.deadline, tx.entered + load.timeout)
