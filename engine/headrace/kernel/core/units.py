"""The individual units of a resource, and the sets of them that work can ask for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final
from unicodedata import normalize

from librt.vecs import append, vec
from mypy_extensions import i64, u8

from headrace.kernel.base.agenda import Heap
from headrace.kernel.base.context import NEVER, TICKS_PER_HOUR, Context
from headrace.kernel.base.levels import Level
from headrace.kernel.base.state_times import StateTimes
from headrace.kernel.core.journeys import NOWHERE, Journey
from headrace.kernel.core.lanes import Subscribers

if TYPE_CHECKING:
    from headrace.kernel.core.expr import Expr
    from headrace.kernel.core.kept import Kept
    from headrace.kernel.core.resources import Resource, UnitRule
    from headrace.kernel.core.transaction import Transaction

# A unit is always in one of these states. Those from IDLE to HELD are also its activities: what
# it is doing, whether or not it is on duty.
UNIT_STATES: Final = (
    "off_duty",
    "idle",
    "working",
    "setup",
    "travel",
    "blocked",
    "held",
    "overtime",
    "on_break",
    "absent",
    "down",
)
OFF_DUTY: Final[i64] = 0
IDLE: Final[i64] = 1
WORKING: Final[i64] = 2
SETTING_UP: Final[i64] = 3
TRAVELLING: Final[i64] = 4
BLOCKED: Final[i64] = 5
HELD: Final[i64] = 6
OVERTIME: Final[i64] = 7
ON_BREAK: Final[i64] = 8
ABSENT: Final[i64] = 9
DOWN: Final[i64] = 10  # plus the index of the kind of failure

# Why a unit cannot take new work, as bits. Several may apply at once.
FOR_SHIFT: Final[i64] = 1  # it is not scheduled
FOR_ABSENCE: Final[i64] = 2
FOR_REPAIR: Final[i64] = 4
FOR_BREAK: Final[i64] = 8


@final
class Unit:
    """One person, machine or bed. Only its resource changes its activity or why it is away."""

    def __init__(self, resource: Resource, member: Member, index: i64) -> None:
        self.resource: Final = resource
        self.member: Final = member
        self.index: Final = index
        self.times: Final = StateTimes(resource.context, DOWN + resource.kinds_of_failure)
        self.activity: i64 = IDLE
        self.away: i64 = FOR_SHIFT
        self.holder: Transaction | None = None  # who has it or, while it is idle, last had it
        self.next: Unit | None = None  # among those that its holder works with
        self.with_next: list[Unit] | None = None  # itself and all beyond it there, once asked for
        self.kept: Kept | None = None
        self.turn: i64 = 0  # of those that are free, the lowest is taken first
        self.taken_at: i64 = 0
        self.meter = 0.0  # the reading of its hourly rate when it was last charged for
        self.groups = vec[Group]()  # other than the whole resource
        self.indexes = vec[i64]()  # its own, in each of those
        self.alone: Group | None = None
        self.on_overtime = False
        self.leaves_at: i64 = -1  # from 0: its own overtime ends then, and nobody relieves it
        self.failure: i64 = 0  # while it is down, the index of the kind
        self.work_moves = False  # while it is down, whether its work may go to another
        self.location: i64 = member.home  # the place where it is or, on a journey, is going
        self.journey: Journey | None = None  # its latest
        self.metres = 0.0  # since the warm-up, to the end of that journey
        self.commitments: i64 = 0  # journeys and moves, which no failure or shift's end stops
        self.as_list: Final = [self]

    def number(self) -> i64:
        return self.index + 1

    def is_free(self) -> bool:
        return self.activity == IDLE and self.away == 0

    def is_in_use(self) -> bool:
        return self.activity != IDLE

    def is_at_work(self) -> bool:
        return WORKING <= self.activity <= TRAVELLING

    def is_off_shift(self) -> bool:
        return self.away & FOR_SHIFT != 0

    def can_be_away(self) -> bool:
        """Whether it could become unable to work while someone keeps it."""
        return self.member.duty is not None or self.resource.kinds_of_failure > 0

    def is_down(self) -> bool:
        return self.away & FOR_REPAIR != 0

    def is_on_duty(self) -> bool:
        """Scheduled, present and not down. One on a break is still on duty."""
        return self.away & ~FOR_BREAK == 0

    def can_work(self) -> bool:
        """Whether one who already holds it may work with it now."""
        if self.away == 0 or (self.on_overtime and not self.is_down()):
            return True
        if self.kept is not None and self.kept.is_for_phases:
            return False  # as in a task without phases, no more work than are on duty
        return self.away == FOR_SHIFT and self.leaves_at < 0 and self.member.on_duty > 0

    def jobs(self) -> list[Transaction]:
        """The work under way with it. Only a kept unit can have more than one job."""
        if self.kept is not None:
            return list(self.kept.users)
        return [self.holder] if self.holder is not None and self.is_at_work() else []

    def state_for(self, activity: i64) -> i64:
        if self.away == 0:
            return activity
        if self.away & FOR_SHIFT:
            return OVERTIME if self.on_overtime and activity != IDLE else OFF_DUTY
        if self.away & FOR_ABSENCE:  # one who stays to finish a job is absent only after it
            stays = WORKING <= activity <= TRAVELLING or (self.on_overtime and activity != IDLE)
            return activity if stays and not self.is_down() else ABSENT
        return DOWN + self.failure if self.away & FOR_REPAIR else ON_BREAK

    def charge(self) -> float:
        """The cost of its time since it was taken, or last charged for."""
        before = self.meter
        self.meter = self.member.rate.area_until(self.member.rate.context.now)
        return (self.meter - before) / TICKS_PER_HOUR

    def go(self, journey: Journey) -> None:
        self.journey = journey
        self.location = journey.destination
        self.metres += journey.metres

    def metres_until(self, end: i64) -> float:
        return self.metres if self.journey is None else self.metres - self.journey.metres_after(end)

    def group_of_one(self) -> Group:
        if self.alone is None:
            self.alone = Group(self.resource, "")
            self.alone.join(self)
        return self.alone


@final
class Member:
    """Units that are alike, and share their hours. A resource without members has just one."""

    def __init__(self, context: Context, name: str, skills: list[str]) -> None:
        self.name: Final = name
        self.skills: Final = skills  # as `skill_key` gives them
        self.units: Final[list[Unit]] = []
        self.groups: Final[list[Group]] = []  # that its units belong to, but for the resource's
        self.group: Group | None = None  # of just its own units, if it has a name
        self.duty: UnitRule | None = None  # if its level can change
        self.speed = 1.0
        self.home: i64 = NOWHERE
        self.pace: Expr | None = None
        self.pace_path = ""
        self.on_duty: i64 = 0
        self.stays_late = False  # its units work on as if on duty, and all their time is overtime
        self.surplus: i64 = 0  # units in use beyond its level; as many will leave as come free
        self.use_cost = 0.0
        self.rate: Final = Level(context)  # the hourly rate of an average unit on duty
        self.scheduled: Final = Level(context)
        self.overtime: Final = Level(context)
        self.pay: Final = Level(context)  # by the hour, overtime included

    def restart(self) -> None:
        self.use_cost = 0.0
        self.scheduled.restart()
        self.overtime.restart()
        self.pay.restart()

    def cost(self, end: i64) -> float:
        return self.pay.total(end) / TICKS_PER_HOUR + self.use_cost


def skill_key(skill: str) -> str:
    """Skills match whatever their case and outer spaces."""
    return normalize("NFC", skill.strip().casefold())


@final
class Group:
    """Units of one resource that a claim may use: all of them, those with a skill, or just one.

    Free units wait in a heap by turn. One that is taken by way of another group keeps its entry,
    which is dropped or renewed when it surfaces.
    """

    def __init__(self, resource: Resource, skill: str, is_reported: bool = False) -> None:
        self.resource: Final = resource
        self.is_reported: Final = is_reported  # only then is its occupancy kept up
        self.skill: Final = skill
        self.free: i64 = 0
        self.in_use: i64 = 0
        self.scheduled: i64 = 0
        self.on_duty: i64 = 0
        self.units = vec[Unit]()
        self.in_heap = vec[u8]()
        self.heap: Final = Heap()
        self.lone: i64 = -1  # the last to come free, if no other was; it is not put in the heap
        self.subscribers: Final = Subscribers()
        # In state 2n while n are in use, or 2n + 1 if it is also full.
        self.occupancy: Final = StateTimes(resource.context, 4)

    def add(self, unit: Unit) -> None:
        self.units = append(self.units, unit)
        self.in_heap = append(self.in_heap, 0)
        if self.is_reported:
            self.occupancy.allow(2 * len(self.units) + 1)

    def join(self, unit: Unit) -> None:
        """Add a unit, in whatever state it is, to a group other than the whole resource."""
        index: i64 = len(self.units)
        self.add(unit)
        unit.groups = append(unit.groups, self)
        unit.indexes = append(unit.indexes, index)
        self.scheduled += i64(unit.away & FOR_SHIFT == 0)
        self.on_duty += i64(unit.is_on_duty())
        self.count(i64(unit.is_free()), i64(unit.activity != IDLE))
        if unit.is_free():
            self.line_up(index)

    def has(self, unit: Unit) -> bool:
        return self is unit.resource.everyone or self in unit.groups

    def count(self, freed: i64, used: i64) -> None:
        self.free += freed
        self.in_use += used
        if self.is_reported:
            self.occupancy.set(2 * self.in_use + (i64(self.free == 0) & i64(self.on_duty > 0)))

    def line_up(self, index: i64) -> None:
        """The unit at `index` has come free, and has been counted."""
        if self.free == 1:
            self.lone = index
            return
        if self.lone >= 0:
            self._push(self.lone)
            self.lone = -1
        self._push(index)

    def _push(self, index: i64) -> None:
        if self.in_heap[index] == 0:
            self.in_heap[index] = 1
            self.heap.push(self.units[index].turn, index)

    def next_free(self) -> Unit:
        """The free unit whose turn it is. There must be one, and the caller must take it."""
        index = self.lone if self.lone >= 0 else self._pop()
        return self.units[index]

    def next_free_but(self, other: Unit | None) -> Unit:
        index = self.lone if self.lone >= 0 else self._pop()
        if self.units[index] is not other:
            return self.units[index]
        unit = self.units[self._pop()]
        self._push(index)
        return unit

    def _pop(self) -> i64:
        while True:
            assert self.heap.due != NEVER
            turn, index = self.heap.due, self.heap.key
            self.heap.pop()
            self.in_heap[index] = 0
            unit = self.units[index]
            if unit.is_free():
                if unit.turn == turn:
                    return index
                self._push(index)
