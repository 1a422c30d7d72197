"""The wait between being given units and their arrival from wherever they were."""

from __future__ import annotations

from typing import cast

from librt.vecs import append, remove
from mypy_extensions import i64

from headrace.kernel.base.agenda import TIMEOUTS
from headrace.kernel.core.engine import Engine
from headrace.kernel.core.journeys import Approach
from headrace.kernel.core.needs import Job
from headrace.kernel.core.transaction import (
    ABANDONED,
    DETAINED,
    MOVING,
    RESOURCE_WAIT,
    WORK,
    WORKING,
    Transaction,
)
from headrace.kernel.core.units import HELD, TRAVELLING, Unit
from headrace.kernel.steps.serving import ServedQueue
from headrace.kernel.supply import using
from headrace.kernel.supply.stock_uses import withdraw_kit
from headrace.kernel.supply.travel import Travel


class FetchingQueue(ServedQueue):
    """One whose units are on their way is DETAINED. It has its place, but it still waits."""

    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine, name)
        self.travel: Travel | None = None  # if anything here can travel

    def all_arrived(self, tx: Transaction, job: Job) -> None:
        """The last of the units that `send_for` sent for is there."""
        raise NotImplementedError

    def send_for(self, tx: Transaction, waiters: list[Transaction] | None) -> bool:
        """Set the units of `tx` going to it. Returns whether it has to wait for any.

        If its work has yet to begin, `waiters` are those whose wait will then end.
        """
        travel = cast(Travel, self.travel)
        units = tx.units()
        for unit in units:
            approach = travel.send(unit, tx, self.path)
            if approach is not None:
                job = self.job_for(tx)
                job.coming = append(job.coming, approach)
        if tx.job is None or len(tx.job.coming) == 0:
            return False
        job = tx.job
        job.waiters = waiters
        for unit in units:
            is_coming = any(approach.unit is unit for approach in job.coming)
            set_activity(unit, tx, TRAVELLING if is_coming else HELD)
        self._count_waiting(tx, job, 1)
        self.renew_patience(tx, job)
        self.stop(tx, DETAINED)
        return True

    def unit_arrived(self, tx: Transaction, approach: Approach) -> None:
        job = cast(Job, tx.job)
        job.coming = remove(job.coming, approach)
        set_activity(approach.unit, tx, HELD)
        if len(job.coming) == 0:
            self._stop_waiting(tx, job)
            self.all_arrived(tx, job)

    def renew_patience(self, tx: Transaction, job: Job) -> None:
        """It runs until work starts, but one who has been loaded no longer gives up."""
        if self.terms is None or self.terms.patience is None or job.waiters is None:
            return
        if self.batch is None:
            self.engine.agenda.set(tx, tx.gives_up_at, TIMEOUTS, tx.order)

    def give_up(self, tx: Transaction) -> None:
        """Its patience has run out. The units on their way are free once they get there."""
        job = cast(Job, tx.job)
        self._stop_waiting(tx, job)
        withdraw_kit(tx)
        using.charge_all(tx, self.ledger)
        going: list[Unit] = []
        for approach in job.coming:
            approach.tx = None
            if approach.unit.kept is None:
                going.append(approach.unit)
            else:
                self.engine.agenda.cancel(approach)  # it stays kept, so nobody awaits its arrival
                approach.end()
        using.stop_borrowing(tx, job)
        for unit in tx.put_down():
            if unit in going:
                unit.holder = None
                unit.resource.set_activity(unit, TRAVELLING)
            else:
                unit.resource.give_back(unit)
        tx.job = None
        self.vacate()
        self.turn_away(tx, ABANDONED)
        self.engine.move(tx, self.on_timeout)

    def time_class(self, tx: Transaction) -> i64:
        if tx.state == DETAINED:
            return RESOURCE_WAIT
        return WORK if tx.state == WORKING else self.lane_of(tx).cause

    def _stop_waiting(self, tx: Transaction, job: Job) -> None:
        if tx.real:
            self.context.last_move = self.context.now
        self.engine.agenda.cancel(tx)
        tx.resource_wait += self.context.now - tx.since
        tx.state = MOVING
        self._count_waiting(tx, job, -1)
        if self.entrance is not None:
            self.touch()  # there may now be room in the queue

    def _count_waiting(self, tx: Transaction, job: Job, sign: i64) -> None:
        if tx.takes_place():
            count: i64 = sign if job.waiters is None else sign * len(job.waiters)
            self.awaiting_units += count
            self.waiting.add(float(count))


def set_activity(unit: Unit, tx: Transaction, activity: i64) -> None:
    """For a unit that `tx` has taken or borrowed. Its rules hear even if nothing changes."""
    if unit.kept is None:
        unit.resource.set_activity(unit, activity)
    else:
        unit.kept.start_use(tx, activity)
