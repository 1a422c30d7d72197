"""A resource: its units, who holds which, and the account of how they were used."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64

from headrace.kernel.base.context import NEVER, Fault
from headrace.kernel.base.levels import Level
from headrace.kernel.core.dispatcher import Change
from headrace.kernel.core.transaction import Transaction
from headrace.kernel.core.units import (
    FOR_BREAK,
    FOR_REPAIR,
    FOR_SHIFT,
    HELD,
    IDLE,
    OVERTIME,
    WORKING,
    Group,
    Member,
    Unit,
    skill_key,
)

if TYPE_CHECKING:
    from headrace.kernel.core.engine import Engine
    from headrace.kernel.core.lanes import Lane
    from headrace.kernel.core.station import Station

UNLIMITED: Final[i64] = 1_000_000_000_000

PICKS: Final = ("longest_idle", "first", "least_used", "nearest")
LONGEST_IDLE: Final[i64] = 0
LEAST_USED: Final[i64] = 2


class UnitRule(Change):
    """Something that follows a resource's units, such as its shifts, failures or breaks."""

    def added(self, unit: Unit) -> None:
        """The resource has a new unit, which is still off duty."""

    def changed(self, unit: Unit) -> None:
        """Its activity, or why it is away, has changed. The rule may change it again."""

    def started(self, unit: Unit, tx: Transaction) -> None:
        """`tx` has begun or resumed work with it."""

    def finished(self, unit: Unit, tx: Transaction) -> None:
        """The work of `tx` with it is done."""

    def wasted(self, unit: Unit, since: i64) -> None:
        """Its work from this tick until now has to be done again."""


class Preference:
    """Which free unit suits a transaction best. This one goes only by whose turn it is."""

    def handicap(self, unit: Unit, tx: Transaction) -> float:
        """Comes before a unit's turn; the lowest wins."""
        return 0.0

    def best_of(self, units: vec[Unit], tx: Transaction) -> Unit:
        """Of those that are free, as at least one must be."""
        best, least = units[0], math.inf
        for unit in units:
            if not unit.is_free():
                continue
            handicap = self.handicap(unit, tx)
            if handicap < least or (handicap == least and unit.turn < best.turn):
                best, least = unit, handicap
        return best

    def pick(self, group: Group, tx: Transaction) -> Unit:
        """The unit that `tx` takes from a group that has a free one."""
        return self.best_of(group.units, tx)


@final
class Resource(Change):
    """Keeps the books of its units: nothing else changes a unit's activity or why it is away.

    A very large resource makes its units only as they are needed. Until then they are `unmade`,
    and count as free.
    """

    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__()
        self.engine: Final = engine
        self.context: Final = engine.context
        self.name: Final = name
        self.members: Final[list[Member]] = []
        self.skills: Final[dict[str, Group]] = {}
        self.unmade: i64 = 0
        self.unlimited = False
        self.pick: i64 = LONGEST_IDLE
        self.preference: Preference | None = None
        self.rules = vec[UnitRule]()
        # It has no rule, price or speed, so work need not ask it anything. Settled before the run.
        self.is_plain = True
        self.may_be_kept = False  # some step has it in `keep`
        self.paid_when_busy = False
        self.cost_per_use = 0.0
        self.kinds_of_failure: i64 = 0
        self.last_used_slot: i64 = -1  # where in a transaction's numbers its last unit is noted
        self.reservations: Final[list[Lane]] = []  # those for whose head free units are held
        self.reserving_elsewhere: Final[list[Lane]] = []  # only while these units are free too
        self.suspects: list[Unit] = []  # at work, but perhaps unable to go on
        self.busy: Level | None = None  # made by `busy_level`
        self.busy_in_warm_up = 0
        self.scheduled: Final = Level(engine.context)
        self.on_duty: Final = Level(engine.context)
        self.everyone: Final = Group(self, "", is_reported=True)

    def add_rule(self, rule: UnitRule) -> None:
        self.rules = append(self.rules, rule)
        self.is_plain = False

    def add_member(self, member: Member) -> None:
        self.members.append(member)
        if member.name:
            member.group = Group(self, member.name, is_reported=True)
            member.groups.append(member.group)

    def add_unit(self, member: Member) -> Unit:
        """A new unit, off duty."""
        index: i64 = len(self.everyone.units)
        if index >= self.engine.limits.open:
            raise Fault(f"resources.{self.name}", f"more than {index:,} units are in use at once")
        unit = Unit(self, member, index)
        self.everyone.add(unit)
        member.units.append(unit)
        for group in member.groups:
            group.join(unit)
        for rule in self.rules:
            rule.added(unit)
        return unit

    def with_skill(self, skill: str) -> Group | None:
        """The units that have a skill; None if no member does."""
        key = skill_key(skill)
        group = self.skills.get(key)
        if group is None and (members := [each for each in self.members if key in each.skills]):
            group = self.skills[key] = Group(self, skill)
            for member in members:
                member.groups.append(group)
            for unit in self.everyone.units:
                if key in unit.member.skills:
                    group.join(unit)
        return group

    def last_used(self, tx: Transaction) -> Unit | None:
        """The unit that `tx` holds, or else last used or booked."""
        unit = tx.unit_of(self)
        if unit is None and self.last_used_slot >= 0 and tx.numbers[self.last_used_slot] > 0.0:
            return self.everyone.units[i64(tx.numbers[self.last_used_slot]) - 1]
        return unit

    def choose(self, group: Group, tx: Transaction) -> Unit:
        """The free unit of `group` that `tx` is about to take."""
        if self.preference is not None and (group.lone < 0 or group.free > 1 or self.unmade > 0):
            return self.preference.pick(group, tx)
        if self.unmade > 0 and group is self.everyone and group.free == self.unmade:
            self.make_unit()
        return group.next_free()

    def take(self, unit: Unit, tx: Transaction) -> None:
        """Add a free unit to those that `tx` works with."""
        unit.taken_at = self.context.now
        tx.work_with(unit)
        if not self.is_plain:
            unit.charge()
        self._book(unit, WORKING, WORKING, -1, 1)

    def give_back(self, unit: Unit) -> None:
        if self.pick == LEAST_USED:
            unit.turn += self.context.now - unit.taken_at
        if unit.away == 0:
            self._book(unit, IDLE, IDLE, 1, -1)
        else:
            self.set_activity(unit, IDLE)

    def set_activity(self, unit: Unit, activity: i64) -> None:
        self._restate(unit, activity, unit.is_free())

    def _restate(self, unit: Unit, activity: i64, was_free: bool) -> None:
        state = unit.state_for(activity)
        freed = i64(state == IDLE) - i64(was_free)
        self._book(unit, activity, state, freed, i64(activity != IDLE) - i64(unit.is_in_use()))

    def _book(self, unit: Unit, activity: i64, state: i64, freed: i64, used: i64) -> None:
        """`freed` and `used` are the changes in the numbers free and in use."""
        before = unit.times.state
        unit.activity = activity
        unit.times.set(state)
        self.everyone.count(freed, used)
        if freed > 0:
            if self.pick == LONGEST_IDLE:
                unit.turn = self.context.now
            self.everyone.line_up(unit.index)
            self.everyone.subscribers.wake()
        is_watched = self.busy is not None or self.engine.observer is not None
        if is_watched or len(unit.groups) > 0 or not self.is_plain:
            self._pass_on(unit, before, freed, used)

    def _pass_on(self, unit: Unit, before: i64, freed: i64, used: i64) -> None:
        """Tell all else that follows the unit, which was in the state `before`."""
        if unit.member.stays_late and not unit.is_off_shift():
            unit.times.set(OVERTIME)
        if self.busy is not None:
            self.busy.add(float(_is_busy(unit.times.state)) - float(_is_busy(before)))
        if len(unit.groups) > 0:
            self._count_in_groups(unit, freed, used)
        self.tell_observer(unit)
        if not self.is_plain:
            self._tell_rules(unit)

    def tell_observer(self, unit: Unit) -> None:
        """Also for when a unit passes from one job to another, with no change of activity."""
        if self.engine.observer is not None:
            self.engine.observer.unit_changed(unit)

    def set_away(self, unit: Unit, reason: i64, is_away: bool) -> None:
        """Add or remove one reason for a unit to be away."""
        was_free = unit.is_free()
        scheduled, on_duty = i64(unit.away & FOR_SHIFT == 0), i64(unit.is_on_duty())
        unit.away = unit.away | reason if is_away else unit.away & ~reason
        scheduled = i64(unit.away & FOR_SHIFT == 0) - scheduled
        on_duty = i64(unit.is_on_duty()) - on_duty
        self._count_staff(unit.member, scheduled, on_duty)
        for group in unit.groups:
            group.scheduled += scheduled
            group.on_duty += on_duty
        self.wake_all(unit)
        self._restate(unit, unit.activity, was_free)

    def set_stays_late(self, member: Member, scheduled: i64, stays_late: bool) -> None:
        """`scheduled` is how many units the member has on its shift."""
        member.stays_late = stays_late
        sign: i64 = -1 if stays_late else 1
        self._record_staff(member, sign * scheduled, sign * member.on_duty)
        for unit in member.units:
            if not unit.is_off_shift():
                self.set_activity(unit, unit.activity)

    def set_overtime(self, unit: Unit, on_overtime: bool) -> None:
        if unit.on_overtime != on_overtime:
            unit.on_overtime = on_overtime
            self.wake_all(unit)
            self.set_activity(unit, unit.activity)

    def add_unmade(self, count: i64) -> None:
        """Put units on duty, or take them off, without making them."""
        self.unmade += count
        self._count_staff(self.members[0], count, count)
        self.everyone.count(count, 0)
        if self.busy is not None:
            self.busy.add(0.0)  # for its signal, on which all readings of a resource rely
        self.everyone.subscribers.wake()

    def make_unit(self) -> Unit:
        """Turn one of the unmade units into a real one."""
        self.add_unmade(-1)
        unit = self.add_unit(self.members[0])
        self.set_away(unit, FOR_SHIFT, False)
        return unit

    def pretend_free(self, count: i64) -> None:
        """For `run.on_start`, which may ask about a resource whose level it may also set."""
        self.everyone.free = self.everyone.on_duty = count

    def wake_all(self, unit: Unit) -> None:
        """Have everyone who could use `unit` look again."""
        self.everyone.subscribers.wake()
        for group in unit.groups:
            group.subscribers.wake()

    def suspect(self, unit: Unit) -> None:
        """Pause the work with `unit` if, once all that ends now has ended, it cannot go on."""
        self.suspects.append(unit)
        self.engine.dispatcher.unsettle(self)

    def settle(self) -> None:
        suspects, self.suspects = self.suspects, []
        for unit in suspects:
            duty = unit.member.duty
            if duty is not None and duty.unsettled:
                duty.settle()  # it decides who stays on
            if not unit.can_work():
                for job in unit.jobs():
                    cast("Station", job.place).pause(job)

    def may_change(self) -> bool:
        """Whether time alone could still bring one of its units free."""
        if any(each.duty is not None and each.duty.due != NEVER for each in self.members):
            return True
        return any(
            unit.is_at_work() or unit.away & (FOR_REPAIR | FOR_BREAK) != 0
            for unit in self.everyone.units
        )

    def restart(self) -> None:
        self.busy_in_warm_up = self._busy_ticks()
        self.scheduled.restart()
        self.on_duty.restart()
        for group in [self.everyone, *[member.group for member in self.members]]:
            if group is not None:
                group.occupancy.restart()
        for member in self.members:
            member.restart()
        for unit in self.everyone.units:
            unit.times.restart()

    def busy_level(self) -> Level:
        """The units in use and on duty. It is kept up only once somebody has asked for it."""
        if self.busy is None:
            busy = [unit for unit in self.everyone.units if _is_busy(unit.times.state)]
            self.busy = Level(self.context, float(len(busy)))
            self.busy.area = self.busy.area_at_last_move = float(self._busy_ticks())
        return self.busy

    def _busy_ticks(self) -> int:
        ticks = self.busy_in_warm_up
        for unit in self.everyone.units:
            ticks += sum(unit.times.until(self.context.now)[WORKING : HELD + 1])
        return ticks

    def _count_staff(self, member: Member, scheduled: i64, on_duty: i64) -> None:
        member.on_duty += on_duty
        self.everyone.scheduled += scheduled
        self.everyone.on_duty += on_duty
        if not member.stays_late:
            self._record_staff(member, scheduled, on_duty)

    def _record_staff(self, member: Member, scheduled: i64, on_duty: i64) -> None:
        if not self.unlimited:
            member.scheduled.add(float(scheduled))
            self.scheduled.add(float(scheduled))
            self.on_duty.add(float(on_duty))

    def _count_in_groups(self, unit: Unit, freed: i64, used: i64) -> None:
        for at in range(len(unit.groups)):
            group = unit.groups[at]
            group.count(freed, used)
            if freed > 0:
                group.line_up(unit.indexes[at])
                group.subscribers.wake()

    def _tell_rules(self, unit: Unit) -> None:
        if unit.member.duty is not None:
            unit.member.duty.changed(unit)
        for rule in self.rules:
            rule.changed(unit)
        if unit.away != 0 and unit.is_at_work():
            self.suspect(unit)

    def tie_up(self, unit: Unit, activity: i64) -> None:
        """Make a unit BLOCKED or HELD, so that nobody can count on its coming free."""
        self.set_activity(unit, activity)
        for lane in self.reservations:
            lane.touch()


def _is_busy(state: i64) -> bool:
    return WORKING <= state <= HELD
