"""The half of a task that comes before the work: who waits, in which lane, and in what order."""

from __future__ import annotations

import math
from typing import Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64

from headrace.kernel.base.agenda import CHANGES, TIMEOUTS
from headrace.kernel.base.context import Fault
from headrace.kernel.base.timeline import Timeline
from headrace.kernel.core.dispatcher import Change
from headrace.kernel.core.engine import Engine
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.lanes import Lane, LaneKey, Subscribers
from headrace.kernel.core.loads import Loads, LoadTerms
from headrace.kernel.core.needs import Job, Need, Request, WorkTicket, job_of
from headrace.kernel.core.resources import UNLIMITED
from headrace.kernel.core.station import UNSTARTED, Station
from headrace.kernel.core.stock import Item
from headrace.kernel.core.transaction import (
    ABANDONED,
    MOVING,
    QUEUED,
    REJECTED,
    RESOURCE_WAIT,
    WORK,
    WORKING,
    Node,
    Transaction,
    both,
)
from headrace.kernel.core.units import Unit
from headrace.kernel.supply.needs import Alternative, Needs
from headrace.kernel.supply.stock_uses import Stocking, withdraw_kit


@final
class Terms:
    """What is worked out for each newcomer: its place in the order, patience and preemption."""

    def __init__(self, path: str) -> None:
        self.path: Final = path
        self.patience_path: Final = f"{path}.patience"
        self.order: Expr | None = None
        self.last_in_first_out = False
        self.oldest_first = False
        self.patience: Expr | None = None
        self.preempt: Expr | None = None

    def apply(self, tx: Transaction, engine: Engine) -> None:
        if self.last_in_first_out:
            tx.sort = -float(tx.order)
        elif self.oldest_first:
            tx.sort = float(tx.created)
        elif self.order is not None:
            tx.sort = self.order.number(tx)
            if math.isnan(tx.sort):
                raise Fault(f"{self.path}.order", "the value is not a number")
        if self.patience is not None:
            patience = engine.context.ticks(self.patience.number(tx), self.patience_path)
            tx.gives_up_at = engine.context.now + patience
            engine.agenda.set(tx, tx.gives_up_at, TIMEOUTS, tx.order)
        tx.preempts = self.preempts(tx)

    def preempts(self, tx: Transaction) -> bool:
        return self.preempt is not None and self.preempt.number(tx) != 0.0


class Queue(Station):
    """`usual` is the first lane, and in most tasks the only one."""

    usual: Lane  # made by `set_needs`

    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine, name)
        self.room: Final = Subscribers()  # every lane waits for a place, and for the schedule
        self.needs = Needs([Alternative([], 0)], engine.population.blank)
        self.lanes = vec[Lane]()
        self.lane_keys: Final[dict[object, LaneKey]] = {}  # by the key of a request
        self.terms: Terms | None = None
        self.batch: LoadTerms | None = None
        self.stocking: Stocking | None = None
        self.opening: Opening | None = None
        self.heeds_all = False  # a newcomer can matter even if it is not at the head
        self.is_uniform = False  # everyone asks for the same units, and for nothing else
        self.closed = False
        self.queue_limit = math.inf
        self.awaiting_units: i64 = 0  # those who are `waiting` only for their units to arrive
        self.newcomers: Final[list[Transaction]] = []
        self.on_timeout: Node = engine.exits[ABANDONED]
        self.on_reject: Node = engine.exits[REJECTED]

    def set_needs(self, needs: Needs) -> None:
        """Called once, after `batch` and `stocking` are set."""
        self.heeds_all = self.has_choices or self.batch is not None or self.stocking is not None
        self.is_uniform = needs.fixed is not None and self.batch is None and self.stocking is None
        if self.batch is not None:
            self.batch.takes_stock = self.stocking is not None
        self.needs = needs
        request = needs.fixed or Request([Need([])])
        self.usual = self._lane_with(request, self._key_of(request))
        self.usual.stirred = True  # for good, so that touching it is cheap
        self.stir(self.usual)

    def full_terms(self) -> Terms:
        if self.terms is None:
            self.terms = Terms(self.path)
        return self.terms

    def set_capacity(self, capacity: int) -> None:
        """Work beyond a lower capacity goes on, and those beyond a lower limit stay."""
        self.capacity = capacity
        self.room.wake()

    def set_queue_limit(self, limit: int) -> None:
        self.queue_limit = math.inf if limit >= UNLIMITED else float(limit)
        self.room.wake()

    def set_rank(self, rank: float) -> None:
        self.rank = rank
        self.room.wake()
        for lane in self.lanes:
            lane.touch_outranked()

    def revise_loads(self) -> None:
        """A number of its `batch` has followed its variable."""
        for lane in self.lanes:
            if lane.loads is not None:
                lane.loads.review_all()
        self.room.wake()

    def occupy(self) -> None:
        self.occupied += 1
        if self.occupied >= self.capacity and self.has_choices:
            self.room.wake()  # the other lanes are now blocked

    def vacate(self) -> None:
        self.occupied -= 1
        if self.occupied + 1 >= self.capacity:
            self.room.wake()

    def accrue(self, tx: Transaction, times: list[int], end: i64) -> None:
        times[WORK if tx.state == WORKING else RESOURCE_WAIT] += end - tx.since
        clocks = self.lane_of(tx).clocks
        if tx.state == QUEUED and clocks is not None:
            clocks.accrue(times, end)

    def assign_lane(self, tx: Transaction) -> Lane:
        """Work out what a newcomer asks for, and so where it would wait."""
        if self.is_uniform and (tx.ties is None or not self.usual.request.uses_kept(tx)):
            return self.usual
        return self.ask(tx, False)

    def ask(self, tx: Transaction, is_outside: bool) -> Lane:
        """The lane of a newcomer, or one who is shut out. A Job says what that lane does not."""
        request = self.needs.request(tx)
        if self.stocking is not None or request.uses_kept(tx):
            job = job_of(tx, request)
            if self.stocking is not None:
                self.stocking.ask(tx, job, is_outside)
            return self.choose_lane(tx, job)
        lane = self._lane_with(request, self._key_of(request))
        tx.lane = lane.number
        is_as_lane = request is lane.request and request.is_simple
        if is_outside or self.batch is not None or not is_as_lane:
            job_of(tx, request)
        return lane

    def choose_lane(self, tx: Transaction, job: Job) -> Lane:
        """The lane for what the Job of `tx` now asks for."""
        key = self._key_of(job.asking)
        if job.inner is not None:
            key = key.and_then("inner")
        for kept in both(job.own, job.lent):
            if kept.unit.can_be_away():
                key = key.and_then(kept.unit)
        for kept in tx.whole().kept():
            unit = kept.unit
            if not kept.released and any(
                each.resource is unit.resource for each in job.asking.claims
            ):
                key = key.and_then(unit if unit.can_be_away() else unit.member)
        if job.kit is not None and job.kit.takes:
            key = key.and_then(job.kit.items)
        lane = self._lane_with(job.asking, key)
        tx.lane = lane.number
        return lane

    def lane_of(self, tx: Transaction) -> Lane:
        return self.lanes[tx.lane]

    def request_of(self, tx: Transaction) -> Request:
        return self.lane_of(tx).request if tx.job is None else tx.job.asking

    def job_for(self, tx: Transaction) -> Job:
        """Its Job, which is made now if its lane has so far said all."""
        return job_of(tx, self.lane_of(tx).request) if tx.job is None else tx.job

    def join(self, lane: Lane, tx: Transaction) -> None:
        lane.grow(_has_other_ways(tx, lane))
        if lane.loads is not None and tx.tier == UNSTARTED and tx.job is not None:
            tx.job.load = lane.loads.add(tx)
        else:
            lane.line.add(tx)
        if tx.takes_place():
            self.waiting.add(1.0)
        if lane.clocks is not None:
            lane.clocks.book(tx, self.context.now, -1)
        self.stop(tx, QUEUED)
        if self.heeds_all or (lane.line.head() is tx and not self.is_plainly_stuck(lane)):
            if lane.reserved is not None and lane.head() is not lane.reserved_for:
                lane.reserve(None, None)
            lane.touch()

    def is_plainly_stuck(self, lane: Lane) -> bool:
        """Whether everyone in it only needs one unit, and all are busy, as when it last rested.

        Nothing would then come of looking at the lane.
        """
        if lane.sole_group is None or lane.sole_group.free > 0 or lane.sole_group.scheduled == 0:
            return False
        if lane.has_other_ways or lane.cause != RESOURCE_WAIT:
            return False
        return not self.closed and self.occupied < self.capacity

    def leave(self, lane: Lane, tx: Transaction) -> None:
        now = self.context.now
        lane.size -= 1
        if tx.job is not None and tx.job.load is not None:
            tx.job.load.loads.remove(tx.job.load, tx)
            tx.job.load = None
        else:
            lane.line.remove(tx)
        if tx.takes_place():
            self.waiting.add(-1.0)
        tx.resource_wait += now - tx.since
        if lane.clocks is not None:
            lane.clocks.book(tx, now, 1)
        if lane.reserved is not None:
            lane.reserve(None, None)
        tx.state = MOVING
        self.engine.agenda.cancel(tx)

    def send_away(self, tx: Transaction, outcome: i64) -> None:
        """Turn one who waits out of the queue, as ABANDONED or REJECTED."""
        lane = self.lane_of(tx)
        self.leave(lane, tx)
        withdraw_kit(tx)
        tx.job = None
        self.turn_away(tx, outcome)
        lane.touch()
        self.engine.move(tx, self.on_timeout if outcome == ABANDONED else self.on_reject)

    def note_newcomer(self, tx: Transaction) -> None:
        """It will be rejected if, once units have been given out, the queue is over its limit."""
        if not self.newcomers:
            self.dispatcher.crowded.append(self)
            self.dispatcher.pending = True
        self.newcomers.append(tx)

    def faces_rejection(self, tx: Transaction) -> bool:
        """Whether it is among the latest newcomers, who will go unless the queue shortens."""
        excess = self.waiting.value - self.queue_limit
        return excess > 0.0 and tx in self.newcomers[-int(excess) :]

    def reject_newcomer(self) -> None:
        while self.newcomers:
            tx = self.newcomers.pop()
            is_here = tx.state == QUEUED and tx.place is self and tx.tier == UNSTARTED
            if is_here and self.waiting.value > self.queue_limit:
                if self.newcomers:
                    self.dispatcher.crowded.append(self)
                self.send_away(tx, REJECTED)
                return

    def waiters(self) -> list[Transaction]:
        return [tx for lane in self.lanes for tx in lane.waiters() if tx.takes_place()]

    def _key_of(self, request: Request) -> LaneKey:
        if request.lane_key is None:
            request.lane_key = self.lane_keys.setdefault(request.key, LaneKey([]))
        return request.lane_key

    def _lane_with(self, request: Request, key: LaneKey) -> Lane:
        if key.lane is None:
            key.lane = self._add_lane(request, key.marks)
        return key.lane

    def _add_lane(self, request: Request, marks: list[object]) -> Lane:
        kept = [mark for mark in marks if isinstance(mark, Unit)]
        groups = {claim.group: None for claim in request.claims}
        groups.update({unit.group_of_one(): None for unit in kept})
        sources = [self.room, *[group.subscribers for group in groups]]
        if marks and isinstance(marks[-1], frozenset):
            sources += [cast(Item, item).subscribers for item in marks[-1]]
        lane = Lane(self, request, sources)
        lane.number = len(self.lanes)
        self.lanes = append(self.lanes, lane)
        lane.kept = kept if "inner" in marks or len(request.needs) == 1 else []
        if not (marks or self.needs.has_amounts or self.batch is not None):
            lane.sole_group = request.sole_group
        if self.batch is not None:
            lane.loads = Loads(lane, self.batch)
        if request.overflows:
            self.engine.agenda.register(lane)
        self.has_choices = self.has_choices or len(self.lanes) > 1 or self.batch is not None
        return lane


@final
class Opening(Change):
    """Follows a task's own schedule."""

    def __init__(self, queue: Queue, timeline: Timeline) -> None:
        super().__init__()
        self.queue: Final = queue
        self.timeline: Final = timeline

    def fire(self) -> None:
        engine = self.queue.engine
        now = engine.context.now
        self.queue.closed = not self.timeline.is_active(now)
        self.queue.room.wake()
        engine.dispatcher.unsettle(self)
        engine.agenda.set(self, self.timeline.next_change(now), CHANGES, 0)

    def settle(self) -> None:
        if self.queue.closed and self.queue.working is not None:
            tickets = cast(list[WorkTicket], self.queue.working.tickets())
            for job in sorted([ticket.job for ticket in tickets], key=_began):
                self.queue.pause(job)


def _has_other_ways(tx: Transaction, lane: Lane) -> bool:
    """Whether it may displace work, have units held for it, or use what another branch keeps."""
    if tx.preempts or (tx.job is not None and tx.job.asking.is_bulk):
        return True
    return tx.proxy and lane.sole_group is not None and lane.sole_group.resource.may_be_kept


def _began(job: Transaction) -> int:
    return job.began
