"""What each measure means. Tables, tooltips, exports and the reference page all read this."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from headrace.results.names import parse_name

# "time" is a duration, "moment" a model time, "unit_time" resource units x time, "level" a
# number present at once, "share" a fraction from 0 to 1, "points" a difference of two percentages.
Kind = Literal[
    "time", "moment", "unit_time", "count", "level", "share", "points", "money", "number"
]
TIME_KINDS = ("time", "moment", "unit_time")
TOTAL_KINDS = ("count", "money", "unit_time")  # these grow with the time that is measured
Topic = Literal[
    "Flow", "Time", "Cost", "Resource", "Machine", "Stock", "Queue", "Generator", "Goal",
    "Variable", "Traffic", "Census", "Own",
]  # fmt: skip


@dataclass(frozen=True)
class Measure:
    """`name` has `*` for the element's name in MEASURES; `better` is +1 if more is, -1 if less."""

    name: str
    title: str
    definition: str
    kind: Kind
    table: Topic
    better: int = 0
    element: str | None = None
    group: str | None = None  # such as "acuity=high"
    may_never: bool = False  # a missing value is the worst, as of a milestone that is not reached
    # From `Results.describe`: the unit shown, and how many make the model's.
    unit: str = ""
    scale: float = 1.0

    @property
    def section(self) -> str:
        return parse_name(self.name).section

    @property
    def full_title(self) -> str:
        """A title that stands alone: `triage: Wait, mean`."""
        title = f"{self.element}: {self.title}" if self.element else self.title
        return f"{title} ({self.group})" if self.group else title


_STATISTICS = {
    "mean": ("mean", "The mean of"),
    "sd": ("std. dev.", "The sample standard deviation of"),
    "min": ("minimum", "The smallest value of"),
    "max": ("maximum", "The largest value of"),
    "p50": ("median", "The median, within 1%, of"),
    "p90": ("90th percentile", "The 90th percentile, within 1%, of"),
    "p95": ("95th percentile", "The 95th percentile, within 1%, of"),
}
_ALL = " ".join(_STATISTICS)


def _family(
    stem: str, title: str, subject: str, kind: Kind, table: Topic, statistics: str = "mean"
) -> list[Measure]:
    """Statistics of one quantity, of which less is better."""
    return [
        Measure(f"{stem}.{key}", f"{title}, {word}", f"{phrase} {subject}.", kind, table, -1)
        for key in statistics.split()
        for word, phrase in [_STATISTICS[key]]
    ]


def _time_class(name: str, title: str, spent: str) -> list[Measure]:
    subject = f"the time that a completed transaction spent {spent}"
    return _family(f"transactions.{name}", title, subject, "time", "Time")


def _census(stem: str, title: str, counted: str) -> list[Measure]:
    subject = f"a daily count, at the census, of {counted}"
    found = _family(
        f"{stem}.census", f"{title} at the census", subject, "level", "Census", "mean max"
    )
    return [replace(each, better=0) if stem == "resources.*" else each for each in found]


def _rows(stem: str, table: Topic, *rows: tuple[str, str, Kind, int, str]) -> list[Measure]:
    return [
        Measure(f"{stem}.{key}", title, definition, kind, table, better, may_never=kind == "moment")
        for key, title, kind, better, definition in rows
    ]


_MISSES = (
    " Abandoned and rejected ones, and open ones already past it, count as misses; discarded ones,"
    " and open ones not yet due, are left out. While there are such open ones, so are all the"
    " others that are not yet due."
)

# fmt: off
_DECLARED = [
    *_rows(
        "transactions", "Flow",
        ("created", "Created", "count", 0,
         "Transactions generated. Without a warm-up, the sum of the four outcomes and those open."),
        ("completed", "Completed", "count", 1, "Transactions that left as completed."),
        ("discarded", "Discarded", "count", 0,
         "Transactions that an end step discarded. Generators count their own discards."),
        ("abandoned", "Abandoned", "count", -1, "Transactions that left as abandoned."),
        ("rejected", "Rejected", "count", -1, "Transactions that left as rejected."),
        ("open", "Open at the end", "count", -1, "Transactions still in the model at the end."),
    ),
    *_family("transactions.wip", "In the model", "the number of transactions in the model, over"
             " time", "level", "Flow", "mean max"),
    *_rows(
        "transactions", "Time",
        ("within_target", "Within target", "share", 1,
         "The share completed within the run's target." + _MISSES),
    ),
    *_family("transactions.cycle", "Cycle time", "the time from creation to leaving, over completed"
             " transactions", "time", "Time", _ALL),
    *_time_class("work", "Work", "being worked on"),
    *_time_class("delay", "Delay", "in delay steps, and for the notice of a booking"),
    *_time_class("resource_wait", "Resource wait", "waiting for a resource that was scheduled"),
    *_time_class("blocked", "Blocked", "held by capacity, a batch, a gate or a full queue ahead, or"
                 " in a backlog before the run"),
    *_time_class("inactive", "Inactive", "waiting while its step or its resources were off duty"),
    *_family("transactions.open_age", "Age of those open", "the age of the transactions still in"
             " the model at the end", "time", "Time", "mean max"),
    *_rows(
        "run", "Time",
        ("end_time", "End of the run", "moment", 0,
         "The run's length, or else the last moment at which a transaction was made or moved."
         " Time-weighted figures end here."),
    ),
    *_rows(
        "cost", "Cost",
        ("total", "Total cost", "money", -1,
         "What all resources were paid, plus all fixed step costs and the cost of stocks."),
    ),
    *_family("transactions.cost", "Cost per transaction", "a completed transaction's fixed and"
             " per-use costs, plus the hours for which it held resources at their hourly rates",
             "money", "Cost"),
    *_rows(
        "steps.*", "Cost",
        ("cost", "Fixed costs", "money", -1, "The step's fixed costs."),
        ("activity_cost", "Activity cost", "money", -1,
         "The step's fixed and per-use costs, plus the hours worked there at the hourly rates."),
    ),
    *_family("steps.*.delay", "Delay", "the delay in a visit to the step", "time", "Time"),
    *_rows(
        "generators.*", "Generator",
        ("created", "Created", "count", 0, "Transactions that the generator made."),
        ("discarded_inactive", "Discarded: inactive", "count", 0,
         "Transactions discarded because they fell outside the generator's schedule."),
        ("discarded_suppressed", "Discarded: suppressed", "count", 0,
         "Transactions discarded because the generator's condition was false."),
    ),
    *_rows(
        "steps.*", "Queue",
        ("entered", "Entered", "count", 0, "Entries into the step."),
        ("finished", "Finished", "count", 0, "Visits that the step saw through to their end."),
        ("abandoned", "Abandoned", "count", -1, "Visits that ended when patience ran out."),
        ("rejected", "Rejected", "count", -1, "Visits turned away by a full queue."),
        ("within_target", "Started within target", "share", 1,
         "The share whose work started within the step's target. Time for which its full queue held"
         " them in the step before counts." + _MISSES),
        ("booked", "Sessions booked", "share", 0,
         "The share of a Book step's session time that was booked, there or at another step. A"
         " slot that was given up does not count, and one that was not attended does."),
    ),
    *_family("steps.*.wait", "Wait", "the time from entering the step to the first start of work,"
             " or to leaving for a booked slot, recorded then. Time held in the step before, and a"
             " backlog's age, are no part of it", "time", "Queue", "mean max p50 p90 p95"),
    *_family("steps.*.held_back", "Held back", "the time for which the step's full queue held a"
             " transaction in the step before, recorded with its wait", "time", "Queue"),
    *_family("steps.*.work", "Work", "the time worked in a visit to the step", "time", "Queue"),
    *_family("steps.*.queue", "Queue", "the number waiting, over time; a level held for no time"
             " does not count", "level", "Queue", "mean max"),
    *_family("steps.*.waiting_list", "Waiting list", "the number at a Book step who have no slot"
             " yet, over time", "level", "Queue", "mean max"),
    *_family("steps.*.load", "On the belt", "the number of items on a conveyor, over time", "level",
             "Queue", "mean max"),
    *_family("steps.*.cycle", "Cycle time", "the time from creation to this end step, over"
             " transactions that have left. For one that was split, it runs until its last branch"
             " came here", "time", "Time", _ALL),
    *_rows(
        "resources.*", "Resource",
        ("utilization", "Utilization", "share", 0,
         "Busy time divided by scheduled time; never above 1. Unlimited resources have none."),
        ("scheduled", "Scheduled", "unit_time", 0, "Time on the roster, summed over the units."),
        ("busy", "Busy", "unit_time", 0, "Time in use within the on-duty level, over all units."),
        ("working", "Working", "unit_time", 0, "The part of busy time spent on work."),
        ("setup", "Set-up", "unit_time", -1, "The part of working time spent on set-ups."),
        ("travel", "Travel", "unit_time", -1, "The part of busy time spent going empty to a job."),
        ("distance", "Distance (m)", "number", -1,
         "The metres that its units travelled, empty or loaded."),
        ("blocked", "Blocked", "unit_time", -1,
         "The part of busy time spent waiting for room ahead."),
        ("held", "Held", "unit_time", 0,
         "The part of busy time in which a unit was merely kept, or its job waited for someone to"
         " do a phase or a set-up."),
        ("idle", "Idle", "unit_time", 0,
         "Scheduled time in which a unit was not busy, down, on a break or absent."),
        ("on_break", "On break", "unit_time", 0, "Scheduled time spent on breaks, over all units."),
        ("absent", "Absent", "unit_time", -1, "Scheduled time lost to absence, over all units."),
        ("overtime", "Overtime", "unit_time", -1,
         "Time in use beyond the on-duty level, or staying on after closing, over all units."),
        ("down", "Down", "unit_time", -1, "Scheduled time lost to failures, over all units."),
        ("down.KIND", "Down", "unit_time", -1,
         "Scheduled time lost to one kind of stoppage, the wait for its repair included."),
        ("full", "Full", "share", -1,
         "The share of the run in which some unit is on duty and none is free."),
        ("in_use.p50", "In use, median", "level", 0,
         "The lowest number of units that covers those in use for half of the time."),
        ("in_use.p90", "In use, 90th percentile", "level", 0,
         "The lowest number of units that covers those in use for 90% of the time."),
        ("in_use.p95", "In use, 95th percentile", "level", 0,
         "The lowest number of units that covers those in use for 95% of the time."),
    ),
    *_rows(
        "resources.*", "Machine",
        ("out_of_hours", "Idle out of hours", "unit_time", 0,
         "The part of idle time in which none of its tasks was open and staffed. For the rest it"
         " was starved."),
        ("planned", "Planned production time", "unit_time", 0,
         "Scheduled time and overtime, less breaks, and less the time stood still while none of"
         " its tasks was open and staffed."),
        ("availability", "Availability", "share", 1,
         "Run time divided by planned production time. Stoppages, planned or not, set-ups and"
         " absence are its losses."),
        ("performance", "Performance", "share", 1,
         "The time that the work done takes at full speed, divided by run time. Being starved,"
         " blocked or held, travel, work that has to start over, empty places in a load, and any"
         " speed below 1 are its losses."),
        ("quality", "Quality", "share", 1,
         "The share of its finished work that was good: not scrapped by the task, nor then sent to"
         " one of its steps for scrap or rework."),
        ("oee", "OEE", "share", 1,
         "Overall equipment effectiveness: availability times performance times quality. Quality"
         " is taken as 100% unless a task has a “Share scrapped”, or the resource names steps under"
         " “Scrap or rework at”."),
    ),
    *_rows(
        "resources.*", "Cost",
        ("cost", "Paid", "money", -1,
         "Pay for scheduled hours, overtime and uses. Busy hours replace scheduled ones if the"
         " resource is unlimited, or is paid only for those."),
    ),
    *_rows(
        "places.*", "Traffic",
        ("trips_to.PLACE", "Trips to", "count", 0,
         "Journeys, empty or loaded, whose way leads along the path from this place to the other."
         " Those who go together count as one."),
    ),
    *_rows(
        "stocks.*", "Stock",
        ("mean", "On hand, mean", "level", 0, "The time-weighted mean of what is on hand."),
        ("min", "On hand, minimum", "level", 0,
         "The least on hand. A level held for no time does not count, unless it is the last."),
        ("final", "On hand at the end", "level", 0, "What is on hand at the end."),
        ("backorders.mean", "Backorders, mean", "level", -1,
         "The time-weighted amount wanted by those waiting, beyond what is on hand."),
        ("fill_rate", "Fill rate", "share", 1,
         "The share of requests for which, on arrival, enough was on hand beyond what those already"
         " waiting want."),
        ("short", "Time short", "share", -1,
         "The share of the run in which someone, or a load that was ready, waited for more than was"
         " on hand, of any item."),
        ("orders", "Orders", "count", 0, "Orders placed."),
        ("delivered", "Delivered", "number", 0, "The amount that orders brought in."),
        ("value.mean", "Value, mean", "money", -1, "The time-weighted value of what is on hand."),
        ("cost", "Stock cost", "money", -1, "The cost of orders and of holding."),
    ),
    *_rows(
        "targets.*", "Goal",
        ("share", "Share in time", "share", 1,
         "The share whose clock stopped within the time that the target allows." + _MISSES),
        ("breach_rate", "Breach rate", "share", -1,
         "The share that missed the target: 1 less the share in time."),
        ("breaches", "Breaches", "count", -1, "How many are known to have missed the target."),
    ),
    *_family(
        "targets.*.time", "Time taken",
        "the time on the target's clock, among those for whom it has stopped", "time", "Goal",
        "mean max p50 p90 p95",
    ),
    *_rows(
        "milestones.*", "Goal",
        ("time", "Time reached", "moment", 0,
         "The first time at which the condition was true. The mean covers the replications that"
         " reached it; percentiles count the others as latest."),
        ("reached", "Reached", "share", 0, "1 if the condition was ever true, else 0."),
    ),
    *_rows(
        "variables.*", "Variable",
        ("final", "Final value", "number", 0, "The variable's value at the end."),
        ("mean", "Mean over time", "number", 0, "The variable's time-weighted mean."),
    ),
    *_rows(
        "statistics.*", "Variable",
        ("mean", "Mean", "number", 0, "The mean of the values added; time-weighted for a level."),
        ("count", "Count", "count", 0, "How many values were added."),
        ("min", "Minimum", "number", 0, "The smallest value added."),
        ("max", "Maximum", "number", 0, "The largest value added."),
    ),
    *_census("transactions", "In the model", "the transactions in the model"),
    *_census("steps.*", "Present", "those waiting or in progress at the step"),
    *_census("resources.*", "In use", "the units in use"),
    *_rows(
        "resources.*", "Census",
        ("census.full", "Days full at the census", "count", -1,
         "The days on which some unit was on duty, and none was free, at the census."),
        ("census.full_share", "Share of days full at the census", "share", -1,
         "The share of days on which some unit was on duty, and none was free, at the census."),
    ),
    Measure("measures.*", "Formula", "The value of a formula that the model states.", "number",
            "Own"),
]
# fmt: on

MEASURES: dict[str, Measure] = {measure.name: measure for measure in _DECLARED}


@lru_cache(maxsize=65536)
def describe_measure(name: str) -> Measure:
    """The definition of a measure such as `steps.triage.wait.mean`; KeyError if it has none.

    It knows no model: `Results.describe` adds labels, units and the user's own measures.
    """
    parts = parse_name(name)
    group = parts.by and f"{parts.by}: {parts.label}"
    measure = MEASURES[parts.pattern]
    title = f"{measure.title}: {parts.stoppage}" if parts.stoppage else measure.title
    title = f"{title} {parts.destination}" if parts.destination else title
    return replace(measure, name=name, title=title, element=parts.element, group=group)
