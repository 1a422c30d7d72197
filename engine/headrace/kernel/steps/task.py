"""A step at which transactions queue for units and are worked on."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from headrace.kernel.base.agenda import FINISHES
from headrace.kernel.base.context import NEVER, Fault
from headrace.kernel.core import units
from headrace.kernel.core.batches import bundle, unbundle
from headrace.kernel.core.engine import PATIENCE, Engine
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.lanes import Lane
from headrace.kernel.core.loads import Load
from headrace.kernel.core.needs import Job, Offer, job_of
from headrace.kernel.core.resources import UNLIMITED
from headrace.kernel.core.station import RESUMING, Hold
from headrace.kernel.core.stock import NO_AMOUNTS, Kit
from headrace.kernel.core.transaction import (
    ABANDONED,
    DETAINED,
    MOVING,
    PRIORITY,
    QUEUED,
    WORKING,
    Transaction,
)
from headrace.kernel.steps.fetching import FetchingQueue
from headrace.kernel.steps.giving import hold_back
from headrace.kernel.steps.phases import Phase, enter_phases, leave_phases
from headrace.kernel.supply import using
from headrace.kernel.supply.needs import Needs, request_like, staying_with
from headrace.kernel.supply.preemption import enter_work, leave_work
from headrace.kernel.supply.setups import Setup
from headrace.kernel.supply.stock_uses import kit_of

INTERRUPTED: Final = ("resume", "restart", "redraw")
RESUME: Final[i64] = 0
REDRAW: Final[i64] = 2
MANY_RESTARTS: Final[i64] = 10  # of one visit, which may then never be done


@final
class Task(FetchingQueue):
    """Once it has the task's own units, a transaction has any set-up, then the work or phases.

    The set-up and each phase may need further units, for which it queues here again.
    """

    def __init__(self, engine: Engine, name: str, duration_path: str = "") -> None:
        super().__init__(engine, name)
        self.duration = Expr()
        self.duration_path: Final = duration_path or f"{self.path}.duration"
        self.phases: Final[list[Phase]] = []  # in place of the duration
        self.setup: Setup | None = None
        self.setup_needs: Needs | None = None
        self.interrupted: i64 = RESUME
        self.on_start: Expr | None = None
        self.after: Expr | None = None
        self.after_path: Final = f"{self.path}.after"

    def start(self, tx: Transaction, offer: Offer) -> None:
        if tx.real:
            self.context.last_move = self.context.now
        if tx.job is not None and tx.job.inner is not None:
            offer.take(tx)
            if self.travel is None or not self.send_for(tx, None):
                self._start_inner(tx, tx.job)
            return
        self.occupy()
        if tx.tier == RESUMING:
            offer.take(tx)
            job = self.job_for(tx)
            if self.travel is None or not self.send_for(tx, job.waiters):
                self._take_up(tx, job)
        elif tx.job is not None and tx.job.load is not None:
            self._start_load(tx, tx.job.load, offer)
        else:
            offer.take(tx)
            if self.travel is not None and self.send_for(tx, tx.as_list()):
                if tx.job is not None and tx.job.kit is not None:
                    tx.job.kit.set_aside()
                return
            if tx.job is not None and tx.job.kit is not None:
                tx.job.kit.take()
            self._end_wait(tx, tx)
            self._begin(tx)

    def all_arrived(self, tx: Transaction, job: Job) -> None:
        """If a shift has ended meanwhile, or a unit has failed, it queues as paused work does."""
        if self.closed or not all(_is_fit(unit) for unit in tx.units()):
            using.charge_all(tx, self.ledger)
            self._queue_again(tx, job)
            self.renew_patience(tx, job)
            return
        using.set_activity(tx, job, units.WORKING)
        if self.working is not None:  # only from now on can they be displaced
            self.room.wake()
            for unit in tx.units():
                unit.resource.wake_all(unit)
        self._take_up(tx, job)

    def wake(self, tx: Transaction) -> None:
        if tx.real:
            self.context.last_move = self.context.now
        if tx.state != WORKING:
            if tx.state == QUEUED:
                self.send_away(tx, ABANDONED)
            else:
                self.give_up(tx)
            return
        self._stop_timer(tx)
        if tx.job is None or self._is_done(tx, tx.job):
            self._finish(tx)

    def pause(self, tx: Transaction) -> None:
        if tx.state == DETAINED:
            return  # its units first finish their journeys
        if tx.real:
            self.context.last_move = self.context.now
        job = self.job_for(tx)
        left = NEVER if tx.due == NEVER else tx.due - self.context.now
        if job.setup_left > 0:
            job.setup_left = left
        else:
            tx.remaining = left
            job.was_interrupted = tx.real
            if tx.real and self.interrupted != RESUME:
                using.waste(tx)
        self.engine.agenda.cancel(tx)
        self._stop_timer(tx)
        self._queue_again(tx, job)

    def _queue_again(self, tx: Transaction, job: Job) -> None:
        broken = [unit for unit in tx.units() if unit.is_down() and not unit.work_moves]
        takes_place = job.inner is None
        if tx.wrapping:
            job.inner = request_like(tx.units())
        using.give_back(tx)
        if any(each.unit.is_down() and each.unit.work_moves for each in job.own):
            leave_phases(tx, job)  # to go on with another machine
            using.give_back(tx)
            takes_place = True
        if takes_place:
            self.vacate()
        job.asking = job.inner or job.request
        for unit in broken if job.waiters is None else []:  # work not yet begun stays with nobody
            job.asking = staying_with(job.asking, unit)
        tx.tier = RESUMING
        self.join(self.choose_lane(tx, job), tx)

    def wrap_up(self, hold: Hold) -> None:
        chore = self.engine.population.chore()
        self.issue_ticket(chore)
        chore.priority = hold.priority
        chore.wrapping = True
        chore.place = self
        chore.began = self.engine.next_start()
        self.job_for(chore).inner = self.usual.request  # `pause` works out its own
        for unit in hold.units:
            chore.work_with(unit)
            if unit.member.pace is not None:
                chore.location = unit.location  # whoever takes it over comes here
            unit.resource.tell_observer(unit)
            if unit.activity != units.WORKING:
                unit.resource.wake_all(unit)  # unlike a blocked or kept one, it can be counted on
        self._start_timer(chore, hold.wrap_up, units.WORKING)

    def _start_load(self, head: Transaction, load: Load, offer: Offer) -> None:
        loads, members = load.loads, [head]
        request = self.request_of(head)
        self._load(head, loads.lane)
        while load.line.size > 0 and len(members) < loads.terms.most:
            member = cast(Transaction, load.line.head())
            if not self._load(member, loads.lane):
                break
            members.append(member)
        if load.line.size > 0:
            loads.draw_timeout(load)
            loads.review(load)
        carrier = bundle(self.engine, members, self.path)
        carrier.stand_for(head)
        carrier.preempts = head.preempts
        job = job_of(carrier, request)
        if loads.terms.most < UNLIMITED:
            job.fill = float(len(members)) / float(loads.terms.most)
        if self.stocking is not None:
            job.kit = Kit(NO_AMOUNTS, NO_AMOUNTS)
            job.kit.members = [cast(Kit, kit_of(member)) for member in members]
        offer.take(carrier)
        for member in members:
            member.job = None
        job.waiters = members
        if self.travel is None or not self.send_for(carrier, members):
            self._take_up(carrier, job)

    def _take_up(self, tx: Transaction, job: Job) -> None:
        """With its units at hand, turn to whatever it has been waiting to do."""
        waiters, job.waiters = job.waiters, None
        if job.inner is not None:
            self._start_inner(tx, job)
        elif waiters is None:
            self._resume(tx)
        else:
            if job.kit is not None:
                job.kit.take()
            for waiter in waiters:
                self._end_wait(waiter, tx)
            self._begin(tx)

    def _load(self, tx: Transaction, lane: Lane) -> bool:
        """Take `tx` from the queue for a load, unless the stock has run out."""
        kit = kit_of(tx)
        if kit is not None:
            if kit.lacking_stock() is not None:
                return False
            kit.set_aside()
        self.leave(lane, tx)
        return True

    def _end_wait(self, tx: Transaction, holder: Transaction) -> None:
        self.record_wait(tx)
        if self.engine.observer is not None and tx.real:
            self.engine.observer.started(tx, self.name, holder.resource_names())
        if self.on_start is not None:
            self.on_start.run(tx)

    def _begin(self, tx: Transaction) -> None:
        """Work starts for the first time."""
        tx.priority = tx.numbers[PRIORITY]
        tx.began = self.engine.next_start()
        tx.worked = 0
        has_phases = len(self.phases) > 0
        tx.duration = 0.0 if has_phases else self.duration.number(tx)
        if has_phases or self.setup is not None:
            self._note_setup(tx, False)
        tx.speed = using.start(tx, self.ledger, True)
        tx.remaining = self._ticks(tx.duration, tx.speed, self.duration_path)
        if tx.job is None:
            self._start_timer(tx, tx.remaining, units.WORKING)
        else:
            tx.job.is_new_phase = True
            self._go_on(tx, tx.job)

    def _resume(self, tx: Transaction) -> None:
        job = self._note_setup(tx, True)
        speed = using.start(tx, self.ledger, False)
        if not self.phases:
            self._rework(tx, job, speed, self.duration, self.duration_path)
        self._go_on(tx, job)

    def _note_setup(self, tx: Transaction, is_resuming: bool) -> Job:
        job = self.job_for(tx)
        if (
            self.setup is not None
            and (ticks := self.setup.ticks(tx, self.context, is_resuming)) > 0
        ):
            job.setup_left = ticks
            job.is_new_setup = True
        return job

    def _go_on(self, tx: Transaction, job: Job) -> None:
        """With the task's own units in hand, turn to the set-up, the next phase or the work."""
        if job.setup_left > 0 and self.setup_needs is not None:
            self._queue_inner(tx, job, self.setup_needs)
        elif job.setup_left > 0:
            self._start_timer(tx, job.setup_left, units.SETTING_UP)
        elif self.phases:
            self._queue_inner(tx, job, self.phases[job.phase].needs)
        else:
            self._start_timer(tx, tx.remaining, units.WORKING)

    def _queue_inner(self, tx: Transaction, job: Job, needs: Needs) -> None:
        if job.inner is None:
            enter_phases(tx, job)
        job.asking = job.inner = needs.request(tx)
        self.engine.tickets += 1
        tx.order = self.engine.tickets
        tx.tier = RESUMING
        self.start_or_join(self.choose_lane(tx, job), tx)

    def _start_inner(self, tx: Transaction, job: Job) -> None:
        """A wrap-up, a set-up or a phase has got its units."""
        for kept in job.own:
            using.charge(kept.unit, kept.holder, self.ledger)  # for the time that it was held
        if tx.wrapping:
            self._start_timer(tx, tx.remaining, units.WORKING)
        elif job.setup_left > 0:
            using.start(tx, self.ledger, job.is_new_setup)
            job.is_new_setup = False
            self._start_timer(tx, job.setup_left, units.SETTING_UP)
        else:
            phase = self.phases[job.phase]
            speed = using.start(tx, self.ledger, job.is_new_phase)
            if job.is_new_phase:
                job.is_new_phase = False
                tx.duration, tx.speed = phase.duration.number(tx), speed
                tx.remaining = self._ticks(tx.duration, speed, phase.duration_path)
            else:
                self._rework(tx, job, speed, phase.duration, phase.duration_path)
            self._start_timer(tx, tx.remaining, units.WORKING)

    def _rework(self, tx: Transaction, job: Job, speed: float, duration: Expr, path: str) -> None:
        """Work out what is left to do after a pause, with units of this speed."""
        if job.was_interrupted and self.interrupted != RESUME:
            self._count_restart(tx, job)
            if self.interrupted == REDRAW:
                tx.duration = duration.number(tx)
            tx.remaining = self._ticks(tx.duration, speed, path)
        elif speed != tx.speed and tx.remaining < NEVER:
            left = float(tx.remaining) / self.context.ticks_per_unit * tx.speed
            tx.remaining = self._ticks(left, speed, path)
        job.was_interrupted = False
        tx.speed = speed

    def _count_restart(self, tx: Transaction, job: Job) -> None:
        """Each try is a move, so hopeless work would keep a run without a length going for good."""
        job.restarts += 1
        is_hopeless = job.restarts >= MANY_RESTARTS and self.context.now - tx.entered > PATIENCE
        if is_hopeless and self.engine.length == NEVER:
            raise Fault(
                f"{self.path}.interrupted",
                f"the work of transaction {tx.id} has begun again {job.restarts:,} times in over"
                " 400 days, and is always interrupted before it is done; let it resume, or give"
                " the run a length",
            )

    def _ticks(self, duration: float, speed: float, path: str) -> i64:
        return self.context.ticks(
            duration / speed if speed != 1.0 and duration > 0.0 else duration, path
        )

    def _start_timer(self, tx: Transaction, ticks: i64, activity: i64) -> None:
        self.engine.agenda.set(tx, self.context.now + ticks, FINISHES, tx.began)
        if tx.job is not None:
            using.set_activity(tx, tx.job, activity)
            if self.closed and self.opening is not None:
                self.dispatcher.unsettle(self.opening)
        if self.working is not None:
            enter_work(self.working, tx)
        self.stop(tx, WORKING)

    def _stop_timer(self, tx: Transaction) -> None:
        """Book the time and the cost of the work so far."""
        tx.state = MOVING
        tx.work += self.context.now - tx.since
        tx.worked += self.context.now - tx.since
        if self.working is not None:
            leave_work(self.working, tx)
        if not tx.wrapping:
            using.charge_all(tx, self.ledger)

    def _is_done(self, tx: Transaction, job: Job) -> bool:
        """One part of a job has ended. Turn to the next, or else return True."""
        if tx.wrapping:
            using.give_back(tx)
            self.engine.population.recycle(tx)
            return False
        if job.setup_left > 0:
            job.setup_left = 0
        elif self.phases:
            job.phase += 1
            job.is_new_phase = True
        else:
            return True
        if job.inner is not None:
            using.finish(tx, False)
            using.give_back(tx)
            if job.phase == len(self.phases):
                leave_phases(tx, job)
        if self.phases and job.phase == len(self.phases):
            return True
        self._go_on(tx, job)
        return False

    def _finish(self, tx: Transaction) -> None:
        self.vacate()
        using.finish(tx, True)
        self.ledger.add_spell(tx.worked)
        if tx.job is not None:
            kit = tx.job.kit
            using.stop_borrowing(tx, tx.job)
            tx.job = None
            if kit is not None and not kit.give():
                self._finish_in_full(tx, kit.members or [kit])
                return
        if self.ending is None and self.after is None and self.batch is None:
            self.depart(tx)
            using.give_back(tx)
            self.engine.move(tx, self.to)
        else:
            self._finish_in_full(tx, None)

    def _finish_in_full(self, tx: Transaction, kits: list[Kit] | None) -> None:
        """`kits` are those of all its members, if a stock has had no room for some."""
        wrap_up: i64 = 0
        if self.after is not None:
            wrap_up = self.context.ticks(self.after.number(tx), self.after_path)
        if self.batch is None:
            self.depart(tx)
        hold = self.give_up_units(tx, wrap_up, kits is not None)
        members = tx.as_list()
        if self.batch is not None:
            members = unbundle(self.engine, tx)
            for member in members:
                self.depart(member)
        if kits is not None and hold is not None:
            members = hold_back(members, kits, hold)
        self.send_on(members, hold, self.to)


def _is_fit(unit: units.Unit) -> bool:
    """Whether one that has been sent for may start the work, now that it has arrived."""
    return unit.can_work() and (unit.away == 0 or unit.on_overtime or unit.kept is not None)
