"""Who in a queue starts next, and with which units."""

from __future__ import annotations

import math
from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from headrace.kernel.base.agenda import CHANGES
from headrace.kernel.base.context import NEVER, Fault
from headrace.kernel.base.lines import Line
from headrace.kernel.core.engine import Engine
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.lanes import Lane, Subscribers
from headrace.kernel.core.needs import Need, Offer
from headrace.kernel.core.station import UNSTARTED
from headrace.kernel.core.transaction import (
    BLOCKED,
    INACTIVE,
    MOVING,
    QUEUED,
    RESOURCE_WAIT,
    SHUT_OUT,
    Node,
    Transaction,
    transactions,
)
from headrace.kernel.steps.queue import Queue
from headrace.kernel.supply.matching import Match, group_to_reserve
from headrace.kernel.supply.preemption import pause, victims
from headrace.kernel.supply.stock_uses import lacks_stock, withdraw_kit


class ServedQueue(Queue):
    """A queue from which work starts. A subclass says what starting means."""

    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine, name)
        self.match: Final = Match(engine.dispatcher)
        self.choose: Expr | None = None
        self.rivals: list[Line] = []  # the work that it may displace
        self.entrance: Entrance | None = None  # with `when_full: block`

    def start(self, tx: Transaction, offer: Offer) -> None:
        """`tx` is out of the queue, unless it is to be loaded, and must take the offer first."""
        raise NotImplementedError

    def enter(self, tx: Transaction) -> Node | None:
        if self.entrance is not None and not self.entrance.is_open():
            self.entrance.shut_out(tx)
        else:
            self.admit(tx)
        return None

    def admit(self, tx: Transaction) -> None:
        self.arrive(tx)
        self.issue_ticket(tx)
        if self.terms is not None:
            self.terms.apply(tx, self.engine)
        if self.start_or_join(self.assign_lane(tx), tx):
            return
        if self.queue_limit < math.inf and self.entrance is None:
            self.note_newcomer(tx)

    def start_or_join(self, lane: Lane, tx: Transaction) -> bool:
        """Returns whether it has started at once, as the dispatcher would next have had it do."""
        if lane.size == 0 and self.batch is None and self.engine.is_quiet(tx):
            offer = self.offer_for(lane, tx)
            if offer is not None:
                self.engine.agenda.cancel(tx)
                self.start(tx, offer)
                return True
        self.join(lane, tx)
        return False

    def head(self) -> Transaction | None:
        if self.has_choices:
            return self._best_of_lanes()
        return cast("Transaction | None", self.usual.line.head())

    def serve(self) -> None:
        tx = self.head()
        if tx is not None:
            self._serve(self.lane_of(tx), tx)

    def _serve(self, lane: Lane, tx: Transaction) -> None:
        if tx.state == SHUT_OUT and self.could_start(lane, tx):
            self._start_from_outside(lane, tx)
            return
        offer = self.offer_for(lane, tx)
        if offer is None and tx.preempts:
            offer = self._displace_for(lane, tx)
        if offer is not None:
            self._start_head(lane, tx, offer)
            return
        self._rest(lane, tx)
        if self.has_choices:
            lane.touch()

    def _start_head(self, lane: Lane, tx: Transaction, offer: Offer) -> None:
        if tx.job is None or tx.job.load is None:
            self.leave(lane, tx)
        self.start(tx, offer)
        if self.has_choices or (lane.size > 0 and not self.is_plainly_stuck(lane)):
            lane.touch()

    def offer_for(self, lane: Lane, tx: Transaction) -> Offer | None:
        """How `tx` could start now without displacing anyone."""
        if self.closed or self.places_short(tx) > 0:
            return None
        can_count = not (self.dispatcher.has_reservations or lane.request.uses_kept(tx))
        if tx.job is None and can_count:
            return lane.request.first_free(self.context.now - tx.entered)
        return self._offer_for_job(lane, tx, can_count)

    def _offer_for_job(self, lane: Lane, tx: Transaction, can_count: bool) -> Offer | None:
        """`can_count` says that no unit is held or kept, so that counting free ones may do."""
        job = tx.job
        if job is not None:
            if job.kit is not None and lacks_stock(tx):
                return None
            if can_count and job.inner is None and job.asking.is_simple and tx.state != SHUT_OUT:
                return job.asking.first_free(self.context.now - tx.entered)
        for need in self.alternatives(lane, tx):
            if self.match.examine(need):
                return self.match
        return None

    def alternatives(self, lane: Lane, tx: Transaction) -> vec[Need]:
        """The needs that are open to `tx`, in order, with `match` ready to examine them."""
        request = self.request_of(tx)
        self.match.begin(lane, tx, request)
        waited = i64(0) if tx.state == SHUT_OUT else self.context.now - tx.entered
        return self.match.alternatives(waited)

    def places_short(self, tx: Transaction) -> i64:
        """How many must leave the step before its `capacity` has room for `tx`."""
        if self.occupied < self.capacity or not tx.takes_place():
            return 0
        hold = None if tx.ties is None else tx.ties.hold
        frees_one = hold is not None and hold.step is self and hold.ends_with_next()
        return self.occupied + 1 - self.capacity - i64(frees_one)

    def could_start(self, lane: Lane, tx: Transaction) -> bool:
        return self.offer_for(lane, tx) is not None or self._victims_of(lane, tx) is not None

    def can_move(self) -> bool:
        return any(lane.size > 0 and self._may_change(lane) for lane in self.lanes)

    def _start_from_outside(self, lane: Lane, tx: Transaction) -> None:
        """The queue has no room for it, so nobody may get in between its coming and its start."""
        cast(Entrance, self.entrance).let_in(lane, tx)
        lane = self.lane_of(tx)
        self.match.entitled = tx
        offer = self.offer_for(lane, tx) if tx is lane.line.head() and tx.takes_place() else None
        if offer is None:
            self.serve()
        else:
            self.leave(lane, tx)
            self.start(tx, offer)
        self.match.entitled = None

    def _may_change(self, lane: Lane) -> bool:
        if lane.due != NEVER or (self.opening is not None and self.opening.due != NEVER):
            return True
        if lane.loads is not None and lane.loads.awaits_timeout():
            return True
        if self.engine.follows_variables and self.engine.calendar_can_act():
            return True
        resources = {claim.resource: None for claim in lane.request.claims}
        resources.update({unit.resource: None for unit in lane.kept})
        return any(resource.may_change() for resource in resources)

    def _victims_of(self, lane: Lane, tx: Transaction) -> list[Transaction] | None:
        if tx.preempts and not self.closed and not lacks_stock(tx):
            for need in self.alternatives(lane, tx):
                self.match.examine(need)
                jobs = victims(self, self.rivals, tx.priority, self.match, self.places_short(tx))
                if jobs is not None:
                    return jobs
        return None

    def _displace_for(self, lane: Lane, tx: Transaction) -> Offer | None:
        jobs = self._victims_of(lane, tx)
        if jobs is None:
            return None
        need = self.match.need
        for job in jobs:
            pause(job)
        self.match.withheld.clear()  # what it has freed is its own
        return self.match if self.match.examine(need) else None

    def _best_of_lanes(self) -> Transaction | None:
        """Of those who could start, whoever comes first. The other lanes come to rest."""
        if self.entrance is not None:
            self.entrance.fill_queue()
        best: Transaction | None = None
        at = self.stirred_count
        while at > 0:
            at -= 1
            lane = self.stirred[at]
            if lane.size == 0 or self.is_plainly_stuck(lane):
                self._unstir(lane, at)
                continue
            tx = self._candidate(lane)
            if tx is None or not self.could_start(lane, tx):
                self._unstir(lane, at)
                self._rest(lane, tx)
            elif best is None or self._goes_before(tx, best):
                best = tx
        return best

    def _unstir(self, lane: Lane, at: i64) -> None:
        if lane.number > 0:  # the usual lane stays stirred
            lane.stirred = False
            self.stirred_count -= 1
            if at < self.stirred_count:
                self.stirred[at] = self.stirred[self.stirred_count]

    def _candidate(self, lane: Lane) -> Transaction | None:
        """The lane's head or, with `choose`, whoever that favours."""
        head = lane.head()
        if head is None or self.choose is None or head.state != QUEUED or head.tier != UNSTARTED:
            return head
        if not (self.needs.has_amounts or lacks_stock(head) or self.could_start(lane, head)):
            return head
        best, least = head, self._choice(head)
        for tx in lane.waiters():
            if (
                tx is head
                or tx.priority < head.priority
                or tx.tier != UNSTARTED
                or not _is_ready(tx)
            ):
                continue
            if lane.request.overflows and not self.could_start(lane, tx):
                continue
            value = self._choice(tx)
            if value < least or (value == least and tx.precedes(best)):
                best, least = tx, value
        return best

    def _goes_before(self, tx: Transaction, other: Transaction) -> bool:
        if tx.state != other.state:
            return tx.state == QUEUED  # ahead of those who are shut out
        is_open = tx.priority == other.priority and tx.tier == other.tier == UNSTARTED
        if self.choose is not None and is_open and tx.state == QUEUED:
            own, theirs = self._choice(tx), self._choice(other)
            if own != theirs:
                return own < theirs
        return tx.precedes(other)

    def _choice(self, tx: Transaction) -> float:
        value = cast(Expr, self.choose).number(tx)
        if math.isnan(value):
            raise Fault(f"{self.path}.choose", "the value is not a number")
        return value

    def _rest(self, lane: Lane, head: Transaction | None) -> None:
        """Nobody in `lane` can start. Note why, and what waiting alone would change."""
        if lane.size == 0:
            return
        if lane.request.overflows:
            self._set_overflow_timer(lane, head)
        if lane.reserved is not None or (head is not None and self.request_of(head).is_bulk):
            self._reserve_for(lane, head)
        cause = RESOURCE_WAIT
        if self.closed or not lane.is_staffed():
            cause = INACTIVE
        elif head is None or self.places_short(head) > 0:  # with no head, no load is ready
            cause = BLOCKED
        if cause != lane.cause:
            lane.set_cause(cause)
            self._report_cause(lane)

    def _set_overflow_timer(self, lane: Lane, head: Transaction | None) -> None:
        due = NEVER
        for need in lane.request.needs:
            if head is not None and head.entered + need.after > self.context.now:
                due = min(due, head.entered + need.after)
        self.engine.agenda.reset(lane, due, CHANGES, 0)

    def _reserve_for(self, lane: Lane, head: Transaction | None) -> None:
        """Hold free units for a head that lacks only more of them."""
        is_barred = head is not None and (self.places_short(head) > 0 or lacks_stock(head))
        if head is None or self.closed or is_barred or self.faces_rejection(head):
            lane.reserve(None, None)
        else:
            lane.reserve(group_to_reserve(self.match, self.alternatives(lane, head)), head)

    def _report_cause(self, lane: Lane) -> None:
        if self.engine.observer is not None:
            for tx in lane.waiters():
                if tx.real:
                    self.engine.observer.changed(tx)


def _is_ready(tx: Transaction) -> bool:
    return tx.job is None or tx.job.load is None or tx.job.load.is_ready


@final
class Entrance:
    """The way into a queue that, when full, holds newcomers back in the step before."""

    def __init__(self, queue: ServedQueue) -> None:
        self.queue: Final = queue
        self.lanes: Final[dict[Lane, Line]] = {}  # those that have someone outside
        self.watchers: Final = Subscribers()  # woken whenever there may be room
        queue.has_choices = True

    def has_room(self) -> bool:
        return self.queue.waiting.value < self.queue.queue_limit

    def is_open(self) -> bool:
        return not self.lanes and self.has_room()

    def would_take(self, tx: Transaction) -> bool:
        """Whether one who is not yet here would get in, to wait or to start at once."""
        queue = self.queue
        if self.lanes or self.has_room():
            return not self.lanes
        has_line = queue.waiting.value > float(queue.awaiting_units)
        if has_line or queue.closed or queue.places_short(tx) > 0:
            return False
        if queue.stocking is not None and not queue.stocking.is_on_hand_for(tx):
            return False
        queue.match.begin(queue.usual, tx, queue.needs.request(tx))
        return any(queue.match.examine(need) for need in queue.match.alternatives(0))

    def waiters(self) -> list[Transaction]:
        return [tx for outside in self.lanes.values() for tx in transactions(outside.tickets())]

    def size(self) -> int:
        return sum([outside.size for outside in self.lanes.values()])

    def shut_out(self, tx: Transaction) -> None:
        queue = self.queue
        if queue.engine.hold is None:
            if queue.engine.observer is not None:
                queue.engine.observer.routed(tx, tx.place.name, queue.name)
            tx.place = queue
        else:
            queue.engine.hold.join(tx)
        queue.issue_ticket(tx)
        self.line_up(tx)

    def line_up(self, tx: Transaction) -> None:
        """Have one who has a ticket wait outside."""
        queue = self.queue
        tx.bound_for = queue
        tx.preempts = queue.terms is not None and queue.terms.preempts(tx)
        lane = queue.ask(tx, True)
        if lane.outside is None:
            lane.outside = Line()
        self.lanes[lane] = lane.outside
        lane.outside.add(tx)
        lane.grow(has_other_ways=True)
        queue.stop(tx, SHUT_OUT)
        lane.touch()

    def fill_queue(self) -> None:
        while self.lanes and self.has_room():
            first: Transaction | None = None
            for outside in self.lanes.values():
                head = cast(Transaction, outside.head())
                if first is None or head.precedes(first):
                    first = head
            assert first is not None
            self.let_in(self.queue.lane_of(first), first)
        self.watchers.wake()

    def let_in(self, lane: Lane, tx: Transaction) -> None:
        self.withdraw(lane, tx)
        leave_hold(tx)
        self.queue.admit(tx)

    def withdraw(self, lane: Lane, tx: Transaction) -> None:
        now = self.queue.context.last_move = self.queue.context.now
        outside = self.lanes[lane]
        outside.remove(tx)
        if outside.size == 0:
            del self.lanes[lane]
        lane.size -= 1
        lane.reserve(None, None)
        lane.touch()
        tx.blocked += now - tx.since
        tx.tie().held_back += now - tx.since
        tx.state = MOVING
        tx.bound_for = None
        withdraw_kit(tx)
        tx.job = None  # what it asks for is worked out again, after `on_enter`


def leave_hold(tx: Transaction) -> None:
    if tx.ties is not None and tx.ties.hold is not None:
        tx.ties.hold.leave(tx)
