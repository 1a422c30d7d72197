"""A step that books a slot in a unit's diary, and holds the transaction until then."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64, mypyc_attr

from headrace.kernel.base.agenda import ARRIVALS, CHANGES, FINISHES, Timer
from headrace.kernel.base.context import NEVER, Fault
from headrace.kernel.base.fit_tree import Entry, FitTree
from headrace.kernel.base.levels import Level
from headrace.kernel.base.lines import Line, Ticket
from headrace.kernel.base.timeline import Timeline
from headrace.kernel.core.engine import Engine
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.needs import Claim
from headrace.kernel.core.station import Station
from headrace.kernel.core.transaction import (
    ABANDONED,
    DELAY,
    MOVING,
    RESOURCE_WAIT,
    Node,
    Transaction,
)
from headrace.kernel.core.units import Group
from headrace.kernel.steps.queue import Terms
from headrace.kernel.supply.diaries import Booking, Diaries
from headrace.kernel.supply.needs import Wanted, note_last_used
from headrace.kernel.supply.vacancies import NOBODY, Gap, Vacancies

_MINUTE: Final = 60_000_000.0


@final
class Referral(Entry):
    """One who wants a slot. Its sizes are negated, so that a tree finds those small enough."""

    def __init__(self, tx: Transaction, waiting: WaitingList, slot: i64, earliest: i64) -> None:
        needed = max(slot, 1)  # even a slot of no length must begin within a session
        super().__init__(-needed, -(earliest + needed), 0)
        self.tx: Final = tx
        self.waiting: Final = waiting
        self.slot: Final = slot
        self.needed: Final = needed
        self.earliest: Final = earliest
        self.early: i64 = 0
        self.is_listed = False
        self.turn: Turn | None = None  # while it is about to be tried
        self.booking: Booking | None = None

    def precedes(self, other: Entry) -> bool:
        return self.tx.precedes(cast(Referral, other).tx)

    def notice_ends(self) -> i64:
        """It could not leave sooner even if every diary were empty."""
        return max(self.tx.since, self.earliest - self.early)


@final
@mypyc_attr(free_list_len=1)
class Turn(Ticket):
    """A referral's place among those that are tried at this instant."""

    def __init__(self, referral: Referral) -> None:
        super().__init__()
        self.referral: Final = referral
        self.stand_for(referral.tx)


@final
class WaitingList(Timer):
    """Those who ask for the same units and fit in no open session. It is due when one opens."""

    def __init__(self, step: Book, claim: Claim, vacancies: Vacancies) -> None:
        super().__init__()
        self.step: Final = step
        self.claim: Final = claim
        self.vacancies: Final = vacancies
        self.but: Final[i64] = NOBODY if claim.other_than is None else claim.other_than.index
        self.referrals: Final = FitTree()
        self.trying: Referral | None = None  # while it is being gone through
        self.most_needed = NEVER  # meanwhile: nobody who needs more can fit

    def fire(self) -> None:
        """There may be room, so go through it from the top."""
        if self.trying is not None:
            self.step.end_turn(self.trying)
        self.most_needed = NEVER
        self.try_next(None)

    def after(self, referral: Referral | None) -> Referral | None:
        """Who is next on the list; after None, the first."""
        return cast("Referral | None", self.referrals.first(-NEVER, -2 * NEVER, NOBODY, referral))

    def try_next(self, after: Referral | None) -> None:
        found = self.referrals.first(-self.most_needed, -self.vacancies.open_until(), NOBODY, after)
        self.trying = cast("Referral | None", found)
        if self.trying is None:
            self.plan()
        else:
            self.step.give_turn(self.trying)

    def find(self, referral: Referral) -> Gap | None:
        now, needed = self.step.context.now, referral.needed
        if referral.earliest >= NEVER:
            return None
        gap = self.vacancies.find(max(now, referral.earliest), needed, self.but)
        if gap is None and self.trying is referral:
            is_for_all = referral.earliest <= now  # or else its notice may be the only cause
            if is_for_all or self.vacancies.find(now, needed, self.but) is None:
                self.most_needed = needed - 1
        return gap

    def plan(self) -> None:
        due = self.vacancies.next_opening() if self.referrals.size > 0 else NEVER
        self.step.engine.agenda.reset(self, due, CHANGES, 0)


@final
class Backlog(Timer):
    """Those who were waiting before the run. None is booked until all of them are here."""

    def __init__(self, step: Book) -> None:
        super().__init__()
        self.step: Final = step
        self.referrals: Final[list[Referral]] = []
        step.engine.agenda.register(self)

    def add(self, referral: Referral) -> None:
        self.referrals.append(referral)
        engine = self.step.engine
        engine.agenda.reset(self, engine.context.now, ARRIVALS, len(engine.generators))

    def fire(self) -> None:
        for referral in self.referrals:
            if self.step.referrals.get(referral.tx) is referral:  # or else it has given up
                self.step.give_turn(referral)
        self.referrals.clear()


@final
class Book(Station):
    """Slots are given out when units are, so those who come at one instant are taken in order."""

    wanted: Wanted
    diaries: Diaries

    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine, name)
        self.has_choices = True
        self.slot = Expr()
        self.notice: Expr | None = None
        self.early: Expr | None = None
        self.slot_path: Final = f"{self.path}.slot"
        self.notice_path: Final = f"{self.path}.notice"
        self.early_path: Final = f"{self.path}.early"
        self.horizon = NEVER
        self.hours: Timeline | None = None
        self.terms: Final = Terms(self.path)
        self.on_timeout: Node = engine.exits[ABANDONED]
        self.referrals: Final[dict[Transaction, Referral]] = {}  # of all who wait, booked or not
        self.turns: Final = Line()
        self.vacancies: Final[dict[Group, Vacancies]] = {}
        self.lists: Final[dict[object, WaitingList]] = {}
        self.unbooked: Final = Level(engine.context)
        self.other_levels["waiting_list"] = self.unbooked
        self.backlog: Final = Backlog(self)

    def enter(self, tx: Transaction) -> Node | None:
        self.arrive(tx)
        self.issue_ticket(tx)
        self.terms.apply(tx, self.engine)
        waiting = self._list_for(self.wanted.claims(tx)[0])
        slot = self._ticks(self.slot, tx, self.slot_path)
        earliest = min(self.context.now + self._ticks(self.notice, tx, self.notice_path), NEVER)
        referral = self.referrals[tx] = Referral(tx, waiting, slot, earliest)
        referral.early = self._ticks(self.early, tx, self.early_path)
        self._check_fit(referral)
        self.detain(tx)
        if tx.origin is not None and tx.origin.backlog_at == self.context.now:
            self.backlog.add(referral)
        else:
            self.give_turn(referral)
        return None

    def give_turn(self, referral: Referral) -> None:
        referral.turn = Turn(referral)
        self.turns.add(referral.turn)
        self.touch()

    def end_turn(self, referral: Referral) -> None:
        self.turns.remove(cast(Turn, referral.turn))
        referral.turn = None

    def head(self) -> Transaction | None:
        """The first who fits, so that one who does not costs the step no turn among others."""
        found = self._first_to_fit()
        return None if found is None else found[0].tx

    def serve(self) -> None:
        found = self._first_to_fit()
        if found is not None:
            referral, gap = found
            self._book(referral, gap)
            self._pass_on(referral)
            for step in self.diaries.steps:
                if step.bid.station is not None:  # its head may have wanted that slot
                    step.touch()
        if self.turns.size > 0:
            self.touch()

    def wake(self, tx: Transaction) -> None:
        now = self.context.last_move = self.context.now
        referral = self.referrals.pop(tx)
        booking = referral.booking
        notice_ended = min(now, referral.notice_ends())
        tx.delay += notice_ended - tx.since
        tx.resource_wait += now - notice_ended
        tx.since = now
        if booking is None or now < booking.start - referral.early:
            self._give_up(referral)
            return
        self.let_go(tx)
        if self.ending is None:
            self.engine.move(tx, self.to)
        else:
            self.send_on(tx.as_list(), self.give_up_units(tx, 0), self.to)

    def time_class(self, tx: Transaction) -> i64:
        referral = self.referrals.get(tx)
        is_on_notice = referral is not None and self.context.now < referral.notice_ends()
        return DELAY if is_on_notice else RESOURCE_WAIT

    def accrue(self, tx: Transaction, times: list[int], end: i64) -> None:
        notice_ended = min(end, self.referrals[tx].notice_ends())
        times[DELAY] += notice_ended - tx.since
        times[RESOURCE_WAIT] += end - notice_ended

    def waiters(self) -> list[Transaction]:
        return list(self.referrals)

    def can_move(self) -> bool:
        return any(waiting.due != NEVER for waiting in self.lists.values())

    def restart(self) -> None:
        super().restart()
        self.diaries.restart(self.context.now)

    def _first_to_fit(self) -> tuple[Referral, Gap] | None:
        """Those ahead of it go on the waiting list, or stay there."""
        while self.turns.size > 0:
            referral = cast(Turn, self.turns.head()).referral
            gap = referral.waiting.find(referral)
            if gap is not None:
                return referral, gap
            self._set_listed(referral, True)
            self._pass_on(referral)
        return None

    def _pass_on(self, referral: Referral) -> None:
        self.end_turn(referral)
        if referral.waiting.trying is referral:
            referral.waiting.try_next(referral)

    def _ticks(self, duration: Expr | None, tx: Transaction, path: str) -> i64:
        return i64(0) if duration is None else self.context.ticks(duration.number(tx), path)

    def _list_for(self, claim: Claim) -> WaitingList:
        group = claim.group
        waiting = self.lists.get((group, claim.other_than))
        if waiting is None:
            if group not in self.vacancies:
                self.vacancies[group] = Vacancies(
                    self.context, group, self.diaries, self.hours, self.horizon
                )
            waiting = WaitingList(self, claim, self.vacancies[group])
            self.lists[group, claim.other_than] = waiting
            waiting.vacancies.lists.append(waiting)
            self.engine.agenda.register(waiting)
        return waiting

    def _check_fit(self, referral: Referral) -> None:
        vacancies = referral.waiting.vacancies
        if referral.slot == NEVER:
            raise Fault(self.slot_path, "a slot must have an end")
        if vacancies.rosters and not vacancies.has_session_for(referral.needed):
            slot = float(referral.slot) / _MINUTE
            longest = float(vacancies.longest_session) / _MINUTE
            raise Fault(
                self.slot_path,
                f"transaction {referral.tx.id} needs a slot of {slot:.10g} min, but the"
                f" longest session that it could book in '{self.wanted.resource.name}' is"
                f" {longest:.10g} min",
            )

    def _book(self, referral: Referral, gap: Gap) -> None:
        tx, now = referral.tx, self.context.now
        self.context.last_move = now
        start = max(gap.start, max(now, referral.earliest))
        booking = Booking(gap.diary, start, start + referral.slot, tx.id, self.name)
        referral.booking = booking
        gap.diary.add(booking, now)
        referral.waiting.vacancies.cut_up(gap)
        self._set_listed(referral, False)
        resource = self.wanted.resource
        if resource.last_used_slot >= 0:
            note_last_used(gap.diary.unit, tx)
            if resource.busy is not None:
                resource.busy.add(0.0)  # for its signal, on which member() relies
        leaves = max(now, start - referral.early)
        if leaves <= tx.due:  # or else its patience runs out first
            self.engine.agenda.cancel(tx)
            self.engine.agenda.set(tx, leaves, FINISHES, self.engine.next_start())

    def _set_listed(self, referral: Referral, is_listed: bool) -> None:
        if referral.is_listed == is_listed:
            return
        referral.is_listed = is_listed
        self.unbooked.add(1.0 if is_listed else -1.0)
        if is_listed:
            referral.waiting.referrals.add(referral)
        else:
            referral.waiting.referrals.remove(referral)
        referral.waiting.plan()

    def _give_up(self, referral: Referral) -> None:
        tx = referral.tx
        self._set_listed(referral, False)
        if referral.booking is not None:
            referral.booking.diary.cancel(referral.booking)
        tx.state = MOVING
        self.waiting.add(-1.0)
        self.turn_away(tx, ABANDONED)
        self.engine.move(tx, self.on_timeout)
