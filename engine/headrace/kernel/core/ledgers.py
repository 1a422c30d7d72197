"""What is recorded about transactions and their visits: overall, and for each reported group."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from headrace.kernel.base.context import NEVER, Fault, as_float, small_whole
from headrace.kernel.base.percentiles import Durations
from headrace.kernel.base.periods import PeriodFinder
from headrace.kernel.core.by_value import group_key
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.transaction import ABANDONED, COMPLETED, Transaction
from headrace.kernel.core.verdicts import Verdicts

HOURS_PER_WEEK: Final[i64] = 168
HOUR: Final[i64] = 3_600_000_000


@final
@mypyc_attr(acyclic=True)
class StepLedger:
    def __init__(self) -> None:
        self.entered: i64 = 0
        self.finished: i64 = 0
        self.abandoned: i64 = 0
        self.rejected: i64 = 0
        self.wait: Final = Durations()
        self.held_back = 0.0  # before those waits, by the full queue
        self.verdicts = Verdicts()  # on the wait target
        self.spells: i64 = 0  # of work, or of delay
        self.spent = 0.0
        self.cost = 0.0  # the fixed costs
        self.resource_cost = 0.0

    def clear(self) -> None:
        self.entered = self.finished = self.abandoned = self.rejected = self.spells = 0
        self.held_back = self.spent = self.cost = self.resource_cost = 0.0
        self.wait.clear()
        self.verdicts = Verdicts()  # a judge may still remember the old ones

    def add_spell(self, ticks: i64) -> None:
        self.spells += 1
        self.spent += as_float(ticks)

    def add_loss(self, outcome: i64) -> None:
        if outcome == ABANDONED:
            self.abandoned += 1
        else:
            self.rejected += 1


NO_VISITS: Final = StepLedger()


@final
class Ledger:
    """Transactions that have left. Times and cost are sums over the completed ones."""

    def __init__(self, targets: i64) -> None:
        self.outcomes: Final = vec[i64]([0, 0, 0, 0])
        self.cycle: Final = Durations()
        self.work = 0.0
        self.delay = 0.0
        self.resource_wait = 0.0
        self.blocked = 0.0
        self.inactive = 0.0
        self.cost = 0.0
        self.verdicts: Final = [Verdicts() for _ in range(targets)]
        self.target_times: Final = [Durations() for _ in range(targets)]
        self.created: i64 = 0  # of a group: those of them that were made after the warm-up
        # These two are by the index of a step, which keeps its own overall ledger.
        self.steps: Final[list[StepLedger | None]] = []  # of a group
        self.entries = vec[i64]()  # of a cell: into each step

    def add_entry(self, step: i64) -> None:
        while step >= len(self.entries):
            self.entries = append(self.entries, 0)
        self.entries[step] += 1

    def entries_into(self, step: i64) -> i64:
        return self.entries[step] if step < len(self.entries) else i64(0)

    def add(self, tx: Transaction, outcome: i64, now: i64) -> None:
        self.outcomes[outcome] += 1
        if outcome == COMPLETED:
            self.cycle.add(now - tx.created)
            self.work += as_float(tx.work)
            self.delay += as_float(tx.delay)
            self.resource_wait += float(tx.resource_wait)  # rounding can leave these just below 0
            if tx.blocked != 0 or tx.inactive != 0:
                self.blocked += float(tx.blocked)
                self.inactive += float(tx.inactive)
            self.cost += tx.cost

    def step(self, index: i64) -> StepLedger:
        while index >= len(self.steps):
            self.steps.append(None)
        ledger = self.steps[index]
        if ledger is None:
            ledger = self.steps[index] = StepLedger()
        return ledger

    def read_step(self, index: i64) -> StepLedger:
        return (self.steps[index] if index < len(self.steps) else None) or NO_VISITS


@final
class Grouping:
    """A ledger for each value that `by` gives. `is_numeric` says that it gives numbers."""

    def __init__(self, name: str, by: Expr, is_numeric: bool, targets: i64, most: i64) -> None:
        self.name: Final = name
        self.by: Final = by
        self.is_numeric: Final = is_numeric
        self.targets = targets
        self.most = most
        self.ledgers: dict[object, Ledger] = {}
        self.by_index: list[Ledger | None] = []  # the same, for small whole numbers

    def value(self, tx: Transaction) -> object:
        return group_key(self.by.value(tx))

    def ledger(self, tx: Transaction) -> Ledger:
        index: i64 = small_whole(self.by.number(tx)) if self.is_numeric else i64(-1)
        if index < 0:
            return self._ledger_by_value(tx)
        while index >= len(self.by_index):
            self.by_index.append(None)
        ledger = self.by_index[index]
        if ledger is None:
            ledger = self.by_index[index] = self._ledger_by_value(tx)
        return ledger

    def restart(self) -> None:
        self.ledgers = {}
        self.by_index = []

    def _ledger_by_value(self, tx: Transaction) -> Ledger:
        value = self.value(tx)
        ledger = self.ledgers.get(value)
        if ledger is None:
            if len(self.ledgers) >= self.most:
                raise Fault("report", f"{self.name} gives more than {self.most:,} groups")
            ledger = self.ledgers[value] = Ledger(self.targets)
        return ledger


def in_warm_up(interval: i64) -> i64:
    return -1 - interval


@final
class Arrival(Expr):
    """The report interval, or else the hour of the week, in which a transaction arrived.

    Those who arrived in the warm-up are kept apart, under `in_warm_up` of their interval.
    """

    def __init__(self, is_interval: bool) -> None:
        self.is_interval: Final = is_interval

    def number(self, tx: Transaction) -> float:
        return as_float(self._index(tx))

    def value(self, tx: Transaction) -> object:
        return self._index(tx)

    def _index(self, tx: Transaction) -> i64:
        return tx.cohort // HOURS_PER_WEEK if self.is_interval else tx.cohort % HOURS_PER_WEEK


@final
class Breakdown:
    """Results by interval and hour of arrival, and by attribute.

    For a tick, `locate` gives that of a Monday's midnight by the wall clock as it then stands, and
    the tick up to which that holds.
    """

    def __init__(self, interval: i64, locate: Callable[[int], tuple[int, int]]) -> None:
        self.interval = interval
        self.periods: PeriodFinder | None = None  # in place of intervals of one length
        self.locate = locate
        self.warm_up: i64 = 0  # when it is to end
        self.began: i64 = 0  # when it did
        self.monday: i64 = 0
        self.monday_until: i64 = 0
        self.groupings: list[Grouping] = []  # the attributes', intervals, hours, then cells
        self.with_waits: list[Grouping] = []  # those of them that report each step's waits

    def cohort(self, now: i64) -> i64:
        if self.interval == NEVER:
            return 0
        if now >= self.monday_until:
            self.monday, self.monday_until = self.locate(now)
        hour = (now - self.monday) // HOUR % HOURS_PER_WEEK
        index = self.index(now)
        return (in_warm_up(index) if now < self.warm_up else index) * HOURS_PER_WEEK + hour

    def index(self, tick: i64) -> i64:
        """The report interval that holds a tick."""
        return tick // self.interval if self.periods is None else self.periods.index(tick)

    def ledgers(self, tx: Transaction) -> list[Ledger]:
        return [grouping.ledger(tx) for grouping in self.groupings]

    def end_wait(self, grouping: Grouping, tx: Transaction, step: i64) -> StepLedger:
        """Count the visit of `tx` in its group, and give that group's ledger of `step`."""
        ledger = grouping.ledger(tx).step(step)
        if tx.entered >= self.began:
            ledger.entered += 1
        return ledger

    def restart(self, now: i64) -> None:
        self.began = now
        for grouping in self.groupings:
            grouping.restart()
