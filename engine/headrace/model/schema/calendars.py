"""The clock, schedules and calendar events."""

from typing import Annotated

from headrace import limits
from headrace.model.schema.fields import (
    ONE_OR_MORE,
    REQUIRED,
    Bounds,
    Day,
    Element,
    FixedCount,
    Part,
    Rules,
    RunAction,
    Written,
    field,
)


class Clock(Part):
    start: Annotated[str, Written("datetime")] = field(
        "Start", "The date and time of model time 0.", "2027-01-04 00:00"
    )
    zone: Annotated[str, Written("zone")] = field(
        "Time zone", "Schedules follow this zone's wall clock.", "UTC"
    )
    unit: Annotated[str, Written("unit")] = field(
        "Time unit", "What a bare number means, and the unit of results.", "minute"
    )


class Cycle(Part):
    start: Day = field("Day 1", "A date on which the cycle begins.", REQUIRED)
    days: Annotated[FixedCount, Bounds(1, limits.CYCLE_DAYS)] = field(
        "Days", "The cycle's length.", REQUIRED
    )


class Schedule(Element):
    """Active and inactive time."""

    active: Rules | None = field("Active", "When it is active; always, without rules.")
    except_: Rules = field("Except", "Time taken out again.", [], key="except")
    from_: Day | None = field("From", "It is inactive before this date.", key="from")
    until: Day | None = field("Until", "It is inactive after this date.")
    cycle: Cycle | None = field("Rotation", "A roster whose rules use day numbers from 1.")


class Event(Element):
    """Moments on the calendar."""

    at: Annotated[list[Annotated[str, Written("moment")]], ONE_OR_MORE] = field(
        "At", "Days and a time of day.", REQUIRED
    )
    except_: Rules = field("Except", "It does not occur in this time.", [], key="except")
    do: RunAction | None = field("Action", "Runs each time it occurs.")
