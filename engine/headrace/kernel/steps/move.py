"""A step that takes a transaction to another place."""

from __future__ import annotations

import math
from typing import Final, cast, final

from mypy_extensions import i64

from headrace.kernel.base.agenda import FINISHES
from headrace.kernel.base.context import NEVER, Fault
from headrace.kernel.core import units
from headrace.kernel.core.engine import Engine
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.journeys import NOWHERE, Journey
from headrace.kernel.core.needs import Job, Offer
from headrace.kernel.core.transaction import ABANDONED, MOVING, QUEUED, WORKING, Transaction
from headrace.kernel.steps.fetching import FetchingQueue, set_activity
from headrace.kernel.supply import using
from headrace.kernel.supply.travel import Locator, Travel, pace_for, pace_of


@final
class Move(FetchingQueue):
    """Its units are committed from when they set out to fetch until they have set down."""

    destination: Locator  # set as it is configured

    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine, name)
        self.pace: Expr | None = None
        self.pace_path: Final = f"{self.path}.pace"
        self.handling = Expr()
        self.handling_path: Final = f"{self.path}.handling"
        self.on_start: Expr | None = None

    def start(self, tx: Transaction, offer: Offer) -> None:
        self.context.last_move = self.context.now
        self.occupy()
        offer.take(tx)
        job = self.job_for(tx)
        _commit(tx, 1)
        if not self.send_for(tx, tx.as_list()):
            self.all_arrived(tx, job)

    def all_arrived(self, tx: Transaction, job: Job) -> None:
        job.waiters = None
        self.record_wait(tx)
        if self.engine.observer is not None:
            self.engine.observer.started(tx, self.name, tx.resource_names())
        if self.on_start is not None:
            self.on_start.run(tx)
        tx.began = self.engine.next_start()
        speed = using.start(tx, self.ledger, True)
        handling = self.context.ticks(self.handling.number(tx) / speed, self.handling_path)
        picking_up = handling // 2
        journey = job.journey = self._journey(tx, self.context.now + picking_up)
        tx.location = journey.destination
        for unit in tx.units():
            unit.go(journey)
            set_activity(unit, tx, units.WORKING)
        due = NEVER if handling == NEVER else journey.end + handling - picking_up
        self.engine.agenda.set(tx, due, FINISHES, tx.began)
        self.stop(tx, WORKING)

    def pause(self, tx: Transaction) -> None:
        """A move is never paused."""

    def wake(self, tx: Transaction) -> None:
        self.context.last_move = self.context.now
        if tx.state == QUEUED:
            self.send_away(tx, ABANDONED)
            return
        _commit(tx, -1)
        if tx.state == WORKING:
            self._set_down(tx, cast(Job, tx.job))
        else:
            self.give_up(tx)

    def _journey(self, tx: Transaction, start: i64) -> Journey:
        if tx.location == NOWHERE:
            cause = "is at no place yet; give its generator, or an earlier step, a 'place'"
            raise Fault(self.path, f"transaction {tx.id} {cause}")
        pace = math.inf if self.pace is None else pace_for(self.pace, tx, self.pace_path)
        has_pace = self.pace is not None
        for unit in tx.units():
            pace = min(pace, pace_of(unit, tx))
            has_pace = has_pace or unit.member.pace is not None
        if not has_pace:
            raise Fault(self.path, "neither the step nor any of its units has a 'pace'")
        to = self.destination.locate(tx)
        return cast(Travel, self.travel).journey(tx.location, to, pace, start, self.path)

    def _set_down(self, tx: Transaction, job: Job) -> None:
        ticks = self.context.now - tx.since
        tx.state = MOVING
        tx.work += ticks
        self.ledger.add_spell(ticks)
        using.charge_all(tx, self.ledger)
        self.vacate()
        using.finish(tx, True)
        using.stop_borrowing(tx, job)
        tx.job = None
        self.depart(tx)
        if self.ending is None:
            using.give_back(tx)
            self.engine.move(tx, self.to)
        else:
            self.send_on(tx.as_list(), self.give_up_units(tx, 0), self.to)


def _commit(tx: Transaction, change: i64) -> None:
    for unit in tx.units():
        unit.commitments += change
