"""Resources, with their members, shifts, breaks and failures."""

import math
from functools import partial

from librt.vecs import vec

from headrace.assembly.conditions import watched
from headrace.assembly.fields import Fields
from headrace.assembly.state import State
from headrace.calendars.timebase import DAY
from headrace.kernel.base.context import NEVER, Fault
from headrace.kernel.base.timeline import YEAR, Timeline
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.resources import PICKS, UNLIMITED, Resource
from headrace.kernel.core.transaction import PRIORITY, Node
from headrace.kernel.core.units import Member, skill_key
from headrace.kernel.expressions.control import then
from headrace.kernel.supply.absence import Absence
from headrace.kernel.supply.breaks import Breaks
from headrace.kernel.supply.duty import Duty
from headrace.kernel.supply.failures import BASES, Failure, Failures
from headrace.kernel.supply.late_stay import LateStay
from headrace.kernel.supply.nearest import FreeByPlace, Nearest
from headrace.kernel.supply.production import Production
from headrace.kernel.supply.quality import Quality, Rejection
from headrace.kernel.supply.setups import Products
from headrace.kernel.supply.shifts import Grid, Shift
from headrace.kernel.supply.travel import Homing
from headrace.limits import INDIVIDUAL_UNITS
from headrace.model.schema import resources as schema

# Beyond this many, units that nothing tells apart are made only when all the others are in use.
ANONYMOUS_UNITS = 1_000
FEW_UNITS = 24  # the nearest of so many is found by looking at each


class ResourceBuilder:
    """Sets a resource up. Its units come on duty only with `open`, once all rules are in place."""

    def __init__(self, state: State, name: str, fields: Fields) -> None:
        self.state = state
        self.engine = state.engine
        self.fields = fields
        self.spec = spec = state.model.spec.resources[name]
        self.resource = resource = state.resources[name]
        self.schedules = spec.schedules()
        self.duties: list[Duty] = []
        self.changing: set[Duty] = set()
        self.following: set[Duty] = set()  # an action may change their counts
        self.breaks: list[Breaks] = []
        self.failures: list[Failure] = []
        self.production: Production | None = None
        self.quality: Quality | None = None
        self.pace = fields.optional("pace")  # one for all members, who so share its stream
        resource.pick = PICKS.index(spec.unit_taken)
        for member_name, member in spec.members.items():
            self._add_member(member_name, member, fields.at("members", member_name))
        if not spec.members:
            self._add_member("", None, fields)
        resource.unlimited = _most(self.duties[0]) >= UNLIMITED
        resource.paid_when_busy = resource.unlimited or spec.paid_for == "busy"
        fields.follow_amount("cost_per_use", self._set_cost_per_use, signed=True)
        if resource.cost_per_use or fields.may_change("cost_per_use"):
            resource.is_plain = False
        self._add_breaks()
        self._add_failures()

    def follow_production(self, warm_up: int, scrap: dict[Node, Expr]) -> None:
        """If it is a machine: one that fails, has rejects or scrap, or that some task sets up."""
        resource = self.resource
        is_set_up = any(isinstance(rule, Products) for rule in resource.rules)
        if (self.failures or self.spec.rejects_at or scrap or is_set_up) and not resource.unlimited:
            hours = self.state.shared.working_time(resource.name)
            self.production = Production(self.engine.context, warm_up, hours, scrap)
            resource.add_rule(self.production)
            if self.spec.rejects_at:
                self._add_quality(warm_up)

    def follow_places(self) -> None:
        """Called once tasks have said which units they prefer."""
        resource, distances = self.resource, self.state.shared.distances
        if self.state.shared.travelling and (self.changing or self.failures):
            resource.add_rule(Homing())
        if self.spec.unit_taken == "nearest":
            nearest = Nearest(distances, resource.preference)
            if nearest.first is None and sum([_most(duty) for duty in self.duties]) > FEW_UNITS:
                nearest.free = FreeByPlace(resource, distances.places)
                resource.add_rule(nearest.free)
            resource.preference = nearest

    def open(self) -> None:
        resource = self.resource
        is_individual = bool(self.spec.members or self.spec.absence or self.failures or self.breaks)
        is_individual = is_individual or resource.name in self.state.diaries
        if is_individual and sum([_most(duty) for duty in self.duties]) > INDIVIDUAL_UNITS:
            kinds = "members, failures, breaks, absence or bookings"
            message = f"with {kinds}, {INDIVIDUAL_UNITS:,} units is the most"
            raise Fault(self.fields.where(), message)
        if self.spec.stays_while is not None and self.spec.at_shift_end == "finish":
            self._add_late_stay()
        is_told_apart = resource.preference is not None or resource.last_used_slot >= 0
        is_told_apart = is_told_apart or self.quality is not None
        for duty in self.duties:
            duty.made_up_to = INDIVIDUAL_UNITS if is_told_apart else ANONYMOUS_UNITS
            if is_individual:  # their numbers and their clocks must not wait for their first duty
                duty.made_up_to = UNLIMITED
                for _ in range(self._highest_level(duty)):
                    resource.add_unit(duty.member)
            is_paid_by_use = resource.paid_when_busy and any(shift.rate for shift in duty.shifts)
            if duty in self.changing or is_paid_by_use:
                self.engine.agenda.register(duty)
                duty.follow_units()
        for duty in self.duties:
            duty.fire()
        for breaks in self.breaks:
            breaks.fire()

    def most_to_come(self, duty: Duty, looks_ahead: bool) -> int:
        """The most units that a member could have on duty at once, from this instant on.

        Finding whether shifts ever overlap takes a while. Unless it `looks_ahead`, it goes by
        what they have done so far.
        """
        if duty in self.following:
            return UNLIMITED
        now = self.engine.context.now
        counts = [int(each.most()) for each in duty.shifts if is_to_come(each.timeline, now)]
        if duty.member.stays_late:
            return max(int(duty.level), sum(counts))
        if len(counts) < 2:
            return sum(counts)
        seen = len(duty.member.units) + int(self.resource.unmade)
        return min(sum(counts), self._highest_level(duty) if looks_ahead else max(seen, *counts))

    def _add_member(self, name: str, own: schema.Member | None, fields: Fields) -> None:
        skills = [] if own is None else [skill_key(skill) for skill in [name, *own.skills]]
        member = Member(self.engine.context, name, skills)
        self.resource.add_member(member)
        if home := (own and own.home) or self.spec.home:
            member.home = self.state.model.ways.numbers[home]
        member.pace, member.pace_path = self.pace, self.fields.where("pace")
        if own is not None and own.pace is not None:
            member.pace, member.pace_path = fields.expr("pace"), fields.where("pace")
        duty = Duty(self.resource, member, [])
        self.duties.append(duty)
        self._add_shifts(duty, [("members", name)] if own else list(self.schedules))
        speed = fields if "speed" in fields.programs else self.fields
        speed.follow_amount("speed", partial(_set_speed, member, speed.where("speed")))
        if member.speed != 1 or speed.may_change("speed"):
            self.resource.is_plain = False
        duty.finishes = self.spec.at_shift_end == "finish"
        duty.handover = self.spec.handover
        self.fields.follow_ticks("max_overtime", duty.set_max_overtime)
        overtime = fields if "overtime_per_hour" in fields.programs else self.fields
        if "overtime_per_hour" in overtime.programs:
            overtime.follow_amount("overtime_per_hour", duty.set_overtime_rate, signed=True)
        if self.spec.absence is not None:
            stream = fields.runtime.stream(fields.where("absence"))
            days = self.state.shared.spans(0, DAY, "day")
            duty.absence = Absence(self.resource, member, duty.shifts, stream, days)
            self.fields.follow_amount("absence", duty.absence.set_chance)
            self.changing.add(duty)

    def _add_shifts(self, duty: Duty, paths: list[tuple[str | int, ...]]) -> None:
        spec, shared = self.spec, self.state.shared
        for path in paths:
            fields = self.fields.at(*path)
            timeline = shared.timelines.get(self.schedules[path] or "")
            shift = Shift(timeline)
            if spec.counts:
                spans = shared.spans(0, fields.interval("interval"), spec.anchor)
                shift = Grid(timeline, len(spec.counts), spans)
            self._add_shift(duty, shift, fields)

    def _add_shift(self, duty: Duty, shift: Shift, fields: Fields) -> None:
        duty.shifts.append(shift)
        rate = fields if "cost_per_hour" in fields.programs else self.fields
        rate.follow_amount("cost_per_hour", partial(duty.set_rate, shift), signed=True)
        follows = fields.may_change("count")
        if isinstance(shift, Grid):
            counts = fields.at("counts")
            for index in range(len(shift.counts)):
                counts.follow_count(index, partial(duty.set_count, shift, index))
                follows = follows or counts.may_change(index)
        else:
            fields.follow_count("count", partial(duty.set_count, shift, 0))
        if follows:
            self.engine.follows_variables = True
            self.following.add(duty)
        is_timed = isinstance(shift, Grid) or shift.timeline is not None
        if follows or is_timed or rate.may_change("cost_per_hour"):
            self.changing.add(duty)

    def _set_cost_per_use(self, cost: float) -> None:
        self.resource.cost_per_use = cost

    def _add_late_stay(self) -> None:
        shifts = [shift for duty in self.duties for shift in duty.shifts]
        late_stay = LateStay(self.engine, watched(self.state, self.fields, "stays_while"), shifts)
        for duty in self.duties:
            duty.late_stay = late_stay

    def _add_quality(self, warm_up: int) -> None:
        self.quality = quality = Quality(self.resource, warm_up)
        self.resource.add_rule(quality)
        for name in self.spec.rejects_at:
            step = self.state.steps[name]
            step.on_enter = then(step.on_enter, Rejection(quality))

    def _add_breaks(self) -> None:
        for index in range(len(self.spec.breaks)):
            fields = self.fields.at("breaks", index)
            during = self.state.shared.timelines[fields.where("during")]
            breaks = Breaks(self.resource, during, fields.expr("duration"), fields.where())
            fields.follow_count("at_once", breaks.set_at_once, 1)
            self.engine.agenda.register(breaks)
            self.resource.add_rule(breaks)
            self.breaks.append(breaks)

    def _add_failures(self) -> None:
        for path, spec in self.spec.kinds_of_failure().items():
            fields = self.fields.at(*path)
            failure = Failure(
                self.engine, fields.where(), fields.expr("between"), fields.expr("repair")
            )
            named = {skill_key(name) for name in spec.members}
            for member in self.resource.members:
                if not named or skill_key(member.name) in named:
                    failure.members.add(member)
            failure.basis = BASES.index(spec.basis)
            failure.per_use = fields.optional("per_use")
            failure.planned = spec.planned
            failure.work_moves = spec.work == "moves"
            if spec.preempt:
                failure.repair_attributes = vec[float](failure.repair_attributes)
                failure.repair_attributes[PRIORITY] = math.inf
            self.failures.append(failure)
        if self.failures:
            self.resource.kinds_of_failure = len(self.failures)
            self.resource.add_rule(Failures(self.resource, self.failures))

    def _highest_level(self, duty: Duty) -> int:
        """The most on duty at once. The run's length must not matter, so ten years decide."""
        most, shifts = _most(duty), duty.shifts
        if len(shifts) == 1:
            return most
        known = self.state.shared.highest_levels
        key = self.resource.name, *[shift.units for shift in shifts]
        if key not in known:
            tick = highest = 0
            while tick <= 10 * YEAR and highest < most:
                highest = max(highest, sum(shift.units_at(tick) for shift in shifts))
                tick = min([shift.next_change(tick) for shift in shifts])
            known[key] = highest
        return known[key]


def is_to_come(timeline: Timeline | None, now: int) -> bool:
    """Whether a schedule has active time left. One that ends at this very instant counts."""
    before = max(0, now - 1)
    return timeline is None or timeline.is_active(before) or timeline.next_change(before) < NEVER


def _most(duty: Duty) -> int:
    return sum(int(shift.most()) for shift in duty.shifts)


def _set_speed(member: Member, where: str, speed: float) -> None:
    if speed == 0:
        raise Fault(where, "the speed must be above 0")
    member.speed = speed


def level_at_start(state: State, name: str, fields: Fields) -> int:
    """How many units a resource would have on duty at time 0, as the variables now stand."""
    spec = state.model.spec.resources[name]
    if spec.counts:
        spans = state.shared.spans(0, fields.interval("interval"), spec.anchor)
        grid = Grid(state.shared.timelines.get(spec.schedule or ""), len(spec.counts), spans)
        grid.counts[:] = [fields.at("counts").count(at) for at in range(len(spec.counts))]
        return grid.units_at(0)
    return sum(
        fields.at(*path).count("count")
        for path, schedule in spec.schedules().items()
        if schedule is None or state.shared.timelines[schedule].is_active(0)
    )


def places_of(state: State, fields: Fields) -> tuple[Resource, Duty]:
    """A nameless resource for the places of a task whose set-up has no other unit to belong to."""
    resource = Resource(state.engine, "")
    member = Member(state.context, "", [])
    resource.add_member(member)
    duty = Duty(resource, member, [Shift(None)])
    duty.finishes = True
    fields.follow_count("capacity", partial(duty.set_count, duty.shifts[0], 0))
    state.engine.agenda.register(duty)
    duty.follow_units()
    return resource, duty
