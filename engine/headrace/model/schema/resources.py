"""Resources: the people and things that work needs."""

from typing import Annotated, Any, Literal

from headrace.model.schema.fields import (
    ONE_OR_MORE,
    POSITIVE,
    REQUIRED,
    Bounds,
    Count,
    Element,
    FollowingAmount,
    FollowingCount,
    FollowingLimit,
    FollowingNumber,
    FollowingTimeout,
    Interval,
    Number,
    Pace,
    Part,
    PlaceName,
    ResourceName,
    Rule,
    RunCondition,
    RunDuration,
    ScheduleName,
    Short,
    Skill,
    StepName,
    TableName,
    Value,
    field,
    short_for,
)
from headrace.model.schema.generators import Anchor

Speed = Annotated[FollowingNumber, POSITIVE]


class Wanted(Part):
    """What work needs of one resource."""

    count: Count = field("Units", "How many; worked out on arrival.", "1")
    skill: Value | None = field("With skill", "Only units of members that have this skill.")
    same: bool | None = field(
        "Same unit", "True for the unit that it last used or booked; false for any other."
    )


def _one_unit(needs: Any) -> Any:
    return {needs: "1"} if isinstance(needs, str) else needs


def _name_alone(needs: Any) -> Any:
    is_one = isinstance(needs, dict) and list(needs.values()) in (["1"], [{"count": "1"}])
    return next(iter(needs)) if is_one else needs


# `nurse`, `{nurse: 1}` and `[{nurse: 1}]` are short for `[{nurse: {count: 1}}]`.
Alternative = Annotated[
    dict[ResourceName, Annotated[Wanted, short_for("count")]], Short(_one_unit, _name_alone)
]
Needs = Annotated[list[Alternative], ONE_OR_MORE]


def resources_in(needs: Needs) -> list[str]:
    return [name for alternative in needs for name in alternative]


class Shift(Part):
    schedule: ScheduleName | None = field("Schedule", "When it is on duty; always, without one.")
    count: FollowingLimit = field("Units", "How many it brings.", "1")
    cost_per_hour: FollowingAmount | None = field("Cost per hour", "This shift's own rate.")


class Member(Part):
    """A named person or machine, or a group of them. What it leaves out is the resource's."""

    count: FollowingCount = field("Units", "How many there are of this member.", "1")
    skills: Annotated[list[Skill], ONE_OR_MORE] = field(
        "Skills", "What it can do. Its name is a skill too.", []
    )
    schedule: ScheduleName | None = field("Schedule", "When it is on duty.")
    speed: Speed | None = field("Speed", "A task's duration is divided by this.")
    cost_per_hour: FollowingAmount | None = field("Cost per hour", "Its own rate.")
    overtime_per_hour: FollowingAmount | None = field(
        "Overtime per hour", "Without it, the resource's if that has one, or else its hourly rate."
    )
    home: PlaceName | None = field("Home", "Where it begins each spell of duty.")
    pace: Pace | None = field("Pace", "Metres a second.")


class MemberColumns(Part):
    """Members from a table. A blank cell leaves a member with the resource's own value."""

    table: TableName = field("Table", "It has a row for each member.", REQUIRED)
    name: str = field("Name column", "What each is called.", REQUIRED)
    count: str | None = field("Units column", "How many there are of each; without it, 1.")
    skills: str | None = field("Skills column", "What each can do, with commas between.")
    schedule: str | None = field("Schedule column", "The name or label of a schedule.")
    speed: str | None = field("Speed column", "A task's duration is divided by this.")
    cost_per_hour: str | None = field("Cost per hour column", "Each one's own rate.")
    overtime_per_hour: str | None = field("Overtime rate column", "Each one's rate for overtime.")
    home: str | None = field("Home column", "The name or label of a place.")
    pace: str | None = field("Pace column", "Metres a second.")


class Break(Part):
    during: Rule = field(
        "During", "A schedule, or a rule: each unit takes one break in each spell.", REQUIRED
    )
    duration: RunDuration = field("Duration", "How long a break lasts.", REQUIRED)
    at_once: Annotated[FollowingCount, Bounds(least=1, endless=True)] | None = field(
        "At once", "The most that are away together; all, without it."
    )


class Failures(Part):
    name: str | None = field("Name", "What this kind of stoppage is called.")
    members: Annotated[list[Skill], ONE_OR_MORE] = field(
        "Applies to", "The members that stop in this way; with none named, all of them.", []
    )
    between: RunDuration = field(
        "Time between",
        "From one repair's end to the next failure (the MTBF); or so many uses.",
        REQUIRED,
    )
    repair: RunDuration = field(
        "Repair time", "How long a repair takes: on average, the MTTR.", REQUIRED
    )
    basis: Literal["elapsed", "scheduled", "busy", "uses"] = field(
        "Counted in", "What counts towards the next failure.", "elapsed"
    )
    per_use: Number | None = field("Uses per job", "What each finished job counts as; else 1.")
    planned: bool = field("Planned", "It waits for the present job to end.", False)
    needs: Needs = field("Repair needs", "Resources that a repair waits for.", [])
    preempt: bool = field("Interrupts", "The repair displaces other work from those.", False)
    work: Literal["stays", "moves"] = field(
        "Work under way", "It stays with the broken unit, or moves to any other.", "stays"
    )


class Resource(Element):
    """People, machines or places, each unit of which does one job at a time."""

    count: FollowingLimit = field("Units", "How many are on duty; may be infinity.", "1")
    schedule: ScheduleName | None = field("Schedule", "When they are on duty; always, without one.")
    shifts: list[Shift] = field("Shifts", "In place of units and schedule; they add up.", [])
    counts: list[FollowingCount] = field("Staffing grid", "Units on duty in each interval.", [])
    interval: Interval | None = field("Interval", "The length of each entry of the grid.")
    anchor: Anchor | None = field(
        "Grid begins", "When the run does, at midnight, or on Monday at midnight."
    )
    members: dict[Skill, Member] = field(
        "Members", "In place of units: named people, machines or groups.", {}
    )
    members_from: MemberColumns | None = field(
        "Members from a table", "A staff list or a list of machines, in place of the members."
    )
    pick: Literal["longest_idle", "first", "least_used", "nearest"] | None = field(
        "Unit taken",
        "After any that is set up already: by default the longest idle or, with a pace, nearest.",
    )
    home: PlaceName | None = field("Home", "Where its units begin each spell of duty.")
    pace: Pace | None = field("Pace", "Metres a second. With one, units travel to their work.")
    at_shift_end: Literal["pause", "finish"] = field(
        "At shift end", "Work under way pauses, or finishes on overtime.", "pause"
    )
    stays_while: RunCondition | None = field(
        "Stays on while",
        "At closing time those on duty stay, on overtime and taking work, until this is false.",
    )
    max_overtime: FollowingTimeout | None = field("Most overtime", "Work pauses after this long.")
    handover: bool = field(
        "Handover", "Each shift brings fresh people, and those leaving finish on overtime.", False
    )
    breaks: Annotated[list[Break], ONE_OR_MORE] = field(
        "Breaks", "Taken between jobs, ahead of waiting work.", []
    )
    absence: Annotated[FollowingNumber, Bounds(0, 1)] | None = field(
        "Absence", "The chance that a unit misses a spell of duty, or a day if always on duty."
    )
    speed: Speed = field("Speed", "A task's duration is divided by this.", "1")
    failures: Failures | list[Failures] | None = field(
        "Failures", "Breakdowns, jams or maintenance: each unit stops and is repaired."
    )
    rejects_at: Annotated[list[StepName], ONE_OR_MORE] = field(
        "Scrap or rework at",
        "What enters one of these steps is a reject of the unit that last worked on it, for OEE.",
        [],
    )
    cost_per_hour: FollowingAmount = field("Cost per hour", "Paid for each hour of each unit.", "0")
    paid_for: Literal["scheduled", "busy"] = field(
        "Paid for", "Every hour on duty, or only the hours in use.", "scheduled"
    )
    overtime_per_hour: FollowingAmount | None = field(
        "Overtime per hour", "Without it, overtime is paid at the hourly rate."
    )
    cost_per_use: FollowingAmount = field(
        "Cost per use", "Paid for each unit that a task takes.", "0"
    )

    @property
    def travels(self) -> bool:
        return bool(self.pace) or any(each.pace for each in self.members.values())

    @property
    def unit_taken(self) -> str:
        return self.pick or ("nearest" if self.travels else "longest_idle")

    def schedules(self) -> dict[tuple[str | int, ...], str | None]:
        """When each member, each shift or else the whole resource is on duty, by its path.

        None is always.
        """
        if self.members:
            members = self.members.items()
            return {("members", name): each.schedule or self.schedule for name, each in members}
        if self.shifts:
            return {("shifts", index): each.schedule for index, each in enumerate(self.shifts)}
        return {(): self.schedule}

    def kinds_of_failure(self) -> dict[tuple[str | int, ...], Failures]:
        """Each kind, by its path within the resource."""
        if isinstance(self.failures, list):
            return {("failures", index): kind for index, kind in enumerate(self.failures)}
        return {("failures",): self.failures} if self.failures else {}
