"""A queue's lanes. Those who ask for the same units share one, and only its head may start."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from headrace.kernel.base.agenda import Timer
from headrace.kernel.base.context import Context
from headrace.kernel.base.levels import Level
from headrace.kernel.base.lines import Line
from headrace.kernel.core.transaction import (
    BLOCKED,
    INACTIVE,
    RESOURCE_WAIT,
    Transaction,
    transactions,
)

if TYPE_CHECKING:
    from headrace.kernel.core.loads import Loads
    from headrace.kernel.core.needs import Request
    from headrace.kernel.core.resources import Resource
    from headrace.kernel.core.station import Station
    from headrace.kernel.core.units import Group, Unit


@final
class Subscription:
    def __init__(self, lane: Lane, source: Subscribers) -> None:
        self.lane: Final = lane
        self.source: Final = source
        self.listed = False
        self.next: Subscription | None = None

    def renew(self) -> None:
        if not self.listed:
            self.listed = True
            self.next = self.source.first
            self.source.first = self

    def wake(self) -> bool:
        """Returns whether anyone still waits there."""
        if self.lane.size == 0:
            return False
        self.lane.touch()
        return True


@final
class Subscribers:
    """The lanes that wait for one supply. Whatever supplies work calls `wake` when it has more."""

    def __init__(self) -> None:
        self.first: Subscription | None = None

    def is_awaited(self) -> bool:
        subscription = self.first
        while subscription is not None and subscription.lane.size == 0:
            subscription = subscription.next
        return subscription is not None

    def wake(self) -> None:
        if self.first is not None:
            self.first.wake()  # even if its lane is empty, it is cheaper to keep than to list again
            if self.first.next is not None:
                _wake_after(self.first)


def _wake_after(last: Subscription) -> None:
    """Wake the rest of the list, and drop those whose lanes have emptied."""
    subscription = last.next
    while subscription is not None:
        if subscription.wake():
            last = subscription
        else:
            subscription.listed = subscription.lane.subscribed = False
            last.next = subscription.next
        subscription = subscription.next


@final
class Lane(Timer):
    """Its timer has it looked at again, when its head will have waited long enough to overflow."""

    def __init__(self, station: Station, request: Request, sources: list[Subscribers]) -> None:
        super().__init__()
        self.station: Final = station
        self.number: i64 = 0  # among those of its station
        self.request: Final = request  # what its waiters ask for, apart from the amounts
        self.kept: list[Unit] = []  # units that they have, and cannot start without
        # If its waiters need only one unit each, and nothing else, the group that it comes from.
        self.sole_group: Group | None = None
        self.has_other_ways = False  # since it was last empty, one came who might do without that
        self.line: Final = Line()
        self.loads: Loads | None = None  # at a task with `batch`, those who wait to be loaded
        self.outside: Line | None = None  # those whom the full queue has shut out
        self.size: i64 = 0  # all of these together
        self.subscribed = False
        self.stirred = False  # it is among those that its station will look at
        self.cause: i64 = RESOURCE_WAIT  # the time class of those in it
        self.clocks: CauseClocks | None = None  # once the cause has been any other
        self.reserved: Group | None = None  # whose free units are held for `reserved_for`
        self.reserved_for: Transaction | None = None
        self.outranked: Final[dict[Lane, None]] = {}  # those that have been denied these units
        self.subscriptions: Final = [Subscription(self, source) for source in sources]

    def fire(self) -> None:
        self.touch()

    def grow(self, has_other_ways: bool) -> None:
        self.has_other_ways = has_other_ways or (self.has_other_ways and self.size > 0)
        self.size += 1
        if not self.subscribed:
            self.subscribed = True
            for subscription in self.subscriptions:
                subscription.renew()

    def touch(self) -> None:
        """Have the dispatcher see whether its head can start."""
        if not self.stirred:
            self.stirred = True
            self.station.stir(self)
        self.station.touch()

    def head(self) -> Transaction | None:
        """Who is next to start.

        One who is shut out is next if the lane is otherwise empty, or a load lacks only that one.
        """
        head = self.line.head()
        if self.loads is not None:
            load = self.loads.head()
            if head is None or (load is not None and load.precedes(head)):
                head = load
        if head is None and self.outside is not None and self.outside.size > 0:
            first = cast(Transaction, self.outside.head())
            if self.outside.size == self.size or cast("Loads", self.loads).lacks_only(first):
                return first
        return cast("Transaction | None", head)

    def waiters(self) -> list[Transaction]:
        """Everyone in it but those shut out, in no particular order."""
        waiters = transactions(self.line.tickets())
        return waiters if self.loads is None else waiters + self.loads.waiters()

    def is_staffed(self) -> bool:
        """Whether some alternative has someone scheduled for each of its claims."""
        for unit in self.kept:
            if unit.is_off_shift() and not unit.can_work():
                return False
        return self.request.is_staffed()

    def reserve(self, group: Group | None, tx: Transaction | None) -> None:
        """Hold the free units of `group` for `tx`, the head; with None, hold none."""
        before = self.reserved
        if before is group and (group is None or self.reserved_for is tx):
            return
        self.reserved = group
        self.reserved_for = None if group is None else tx
        if before is not None:
            before.resource.reservations.remove(self)
            for resource in self._resources_besides(before):
                resource.reserving_elsewhere.remove(self)
            self.touch_outranked()
        if group is not None:
            for lane in group.resource.reserving_elsewhere:
                lane.touch()  # it may have been counting on these units
            group.resource.reservations.append(self)
            for resource in self._resources_besides(group):
                resource.reserving_elsewhere.append(self)
            self.station.dispatcher.has_reservations = True

    def touch_outranked(self) -> None:
        for lane in self.outranked:
            lane.touch()
        self.outranked.clear()

    def _resources_besides(self, group: Group) -> list[Resource]:
        return [claim.resource for claim in self.request.claims if claim.group is not group]

    def set_cause(self, cause: i64) -> None:
        self.cause = cause
        if self.clocks is None:
            self.clocks = CauseClocks(self.station.context)
        self.clocks.inactive.set(1.0 if cause == INACTIVE else 0.0)
        self.clocks.blocked.set(1.0 if cause == BLOCKED else 0.0)


@final
class LaneKey:
    """Leads to the lane of those who ask for the same units, and have the same `marks` too."""

    def __init__(self, marks: list[object]) -> None:
        self.marks: Final = marks
        self.lane: Lane | None = None
        self.longer: Final[dict[object, LaneKey]] = {}
        self.last_mark: object = None  # with `last_longer`, it saves a look-up
        self.last_longer: LaneKey | None = None

    def and_then(self, mark: object) -> LaneKey:
        if mark is self.last_mark and self.last_longer is not None:
            return self.last_longer
        longer = self.longer.get(mark)
        if longer is None:
            longer = self.longer[mark] = LaneKey([*self.marks, mark])
        self.last_mark, self.last_longer = mark, longer
        return longer


@final
class CauseClocks:
    """How long a lane has been inactive or blocked. All in it wait for the same cause."""

    def __init__(self, context: Context) -> None:
        self.inactive: Final = Level(context)
        self.blocked: Final = Level(context)

    def book(self, tx: Transaction, now: i64, sign: i64) -> None:
        """Subtract the clocks' readings as `tx` joins, and add them as it leaves."""
        inactive = sign * i64(self.inactive.area_until(now))
        blocked = sign * i64(self.blocked.area_until(now))
        tx.inactive += inactive
        tx.blocked += blocked
        tx.resource_wait -= inactive + blocked

    def accrue(self, times: list[int], end: i64) -> None:
        inactive = int(self.inactive.area_until(end))
        blocked = int(self.blocked.area_until(end))
        times[INACTIVE] += inactive
        times[BLOCKED] += blocked
        times[RESOURCE_WAIT] -= inactive + blocked
