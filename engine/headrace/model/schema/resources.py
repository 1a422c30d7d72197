"""Resources: the people and things that work needs."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from headrace.model.schema.fields import (
    REQUIRED,
    Element,
    FixedCount,
    FixedDuration,
    FixedNumber,
    Part,
    ResourceName,
    RunDuration,
    ScheduleName,
    field,
)
from headrace.model.schema.generators import Anchor


def _as_alternatives(needs: object) -> object:
    alternatives = needs if isinstance(needs, list) else [needs]
    return [{each: "1"} if isinstance(each, str) else each for each in alternatives]


# `nurse` and `{nurse: 1}` are short for `[{nurse: 1}]`.
Needs = Annotated[list[dict[ResourceName, FixedCount]], BeforeValidator(_as_alternatives)]


class Shift(Part):
    schedule: ScheduleName = field("Schedule", "When this shift is on duty.", REQUIRED)
    count: FixedCount = field("Units", "How many it brings.", "1")
    cost_per_hour: FixedNumber | None = field("Cost per hour", "This shift's own rate.")


class Failures(Part):
    between: RunDuration = field(
        "Time between", "From one repair's end to the next failure.", REQUIRED
    )
    repair: RunDuration = field("Repair time", "How long a repair takes.", REQUIRED)
    basis: Literal["elapsed", "scheduled", "busy"] = field(
        "Counted in", "Which time counts towards the next failure.", "elapsed"
    )
    needs: Needs = field("Repair needs", "Resources that a repair waits for.", [])


class Resource(Element):
    """A pool of interchangeable units."""

    count: FixedCount = field("Units", "How many are on duty; may be infinity.", "1")
    schedule: ScheduleName | None = field("Schedule", "When they are on duty; always, without one.")
    shifts: list[Shift] = field("Shifts", "In place of units and schedule; they add up.", [])
    counts: list[FixedCount] = field("Staffing grid", "Units on duty in each interval.", [])
    interval: FixedDuration | None = field("Interval", "The length of each entry of the grid.")
    anchor: Anchor | None = field(
        "Grid begins", "When the run does, at midnight, or on Monday at midnight."
    )
    at_shift_end: Literal["pause", "finish"] = field(
        "At shift end", "Work under way pauses, or finishes on overtime.", "pause"
    )
    max_overtime: FixedDuration | None = field("Most overtime", "Work pauses after this long.")
    handover: bool = field(
        "Handover", "Each shift brings fresh people, and those leaving finish on overtime.", False
    )
    speed: FixedNumber = field("Speed", "A task's duration is divided by this.", "1")
    failures: Failures | None = field("Failures", "Each unit breaks down and is repaired.")
    cost_per_hour: FixedNumber = field("Cost per hour", "Paid for each scheduled hour.", "0")
    overtime_per_hour: FixedNumber | None = field(
        "Overtime per hour", "Without it, overtime is paid at the hourly rate."
    )
    cost_per_use: FixedNumber = field("Cost per use", "Paid for each unit that a task takes.", "0")
