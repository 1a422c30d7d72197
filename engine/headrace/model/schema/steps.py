"""Steps: what happens to transactions."""

from collections.abc import Iterator
from copy import copy
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from headrace.errors import FieldPath
from headrace.model.schema.fields import (
    AT_LEAST_ONE,
    MAY_BE_INFINITE,
    ONE_OR_MORE,
    POSITIVE,
    REQUIRED,
    Action,
    AttributeName,
    Bounds,
    Code,
    Condition,
    Count,
    Duration,
    Element,
    EventName,
    FixedDuration,
    FixedNumber,
    FollowingCount,
    FollowingLimit,
    FollowingNumber,
    Number,
    Option,
    Pace,
    Part,
    ResourceName,
    ScheduleName,
    SortKey,
    StepName,
    TableName,
    Timeout,
    Whereabouts,
    field,
)
from headrace.model.schema.resources import Needs
from headrace.model.schema.stocks import Uses

Outcome = Literal["completed", "discarded", "abandoned", "rejected"]
SHARING_PICKS = ("shortest", "in_turn")  # with these, every plain branch of a decision applies


def _task_by_default(step: object) -> object:
    return {"type": "task", **step} if isinstance(step, dict) else step


ResourceNames = Annotated[list[ResourceName], ONE_OR_MORE]
# If they are random, these are drawn for each batch.
BatchSize = Annotated[str, Code("count", follows=True), Bounds(least=1, endless=True)]
BatchTimeout = Annotated[str, Code("duration", follows=True), MAY_BE_INFINITE]
Order = Literal["fifo", "lifo", "oldest_first"] | SortKey
OneNeed = Annotated[Needs, Bounds(1, 1)]  # one unit of one resource
Share = Annotated[Number, Bounds(0, 1)]
# These may ask what the unit was set up for.
SetupTime = Annotated[str, Code("duration", transaction=True, set_up_by="")]
Choice = Annotated[str, Code("number", transaction=True, sorts=True, set_up_by="")]


class BaseStep(Element):
    inside: StepName | None = field("Inside", "The sub-process that this step belongs to.")
    place: Whereabouts | None = field(
        "Place", "Where it is from here on: a place, or an attribute that names one."
    )
    on_enter: Action | None = field("On entering", "Runs as a transaction arrives.")
    on_exit: Action | None = field("On leaving", "Runs as a transaction finishes here.")
    cost: Number | None = field("Fixed cost", "Charged for each transaction that finishes here.")
    value: Literal["va", "bva", "nva"] | None = field(
        "Value class", "Adds value for the customer, for the business, or for nobody."
    )


class OneWayStep(BaseStep):
    to: StepName | None = field("Next step", "With nowhere to go, a transaction has completed.")


class Overflow(Part):
    after: FixedDuration = field("After waiting", "How long before these may help.", REQUIRED)
    needs: Needs = field("May also use", "Further resources that can do the work.", REQUIRED)


class Setup(Part):
    by: AttributeName = field(
        "When this changes", "The attribute that names the product.", REQUIRED
    )
    duration: SetupTime = field("Set-up time", "Extra time before the work.", REQUIRED)
    per_job: Duration | None = field(
        "And for every job", "Further set-up that each job takes, whether or not anything changes."
    )
    needs: Needs = field("Set-up needs", "Who does the set-up; the unit waits for them.", [])
    initial: Option | None = field("At the start", "What each unit is set up for at first.")


class Phase(Part):
    duration: Duration = field("Duration", "Drawn when work on the phase first starts.", "0")
    needs: Needs = field("Also needs", "Queued for, and given back as the phase ends.", [])


class Load(Part):
    min: Annotated[FollowingCount, AT_LEAST_ONE] = field(
        "At least", "Work starts once this many wait.", "1"
    )
    max: Annotated[FollowingCount, Bounds(least=1, endless=True)] | None = field(
        "At most", "The most that one load holds."
    )
    timeout: BatchTimeout | None = field("Or after", "Starts when the oldest has waited this long.")
    by: AttributeName | None = field("Grouped by", "A load holds one value of this attribute.")


class TaskStep(OneWayStep):
    """Work that takes time, and may have to wait for resources."""

    type: Literal["task"] = "task"
    duration: Duration = field("Duration", "Drawn once, when work first starts.", "0")
    needs: Needs = field(
        "Needs", "Resources taken all at once; alternatives are tried in order.", []
    )
    takes: Uses = field("Takes", "Stock taken as work starts; it waits until all is on hand.", {})
    gives: Uses = field("Gives", "Stock added as work ends; it is blocked until there is room.", {})
    phases: list[Phase] = field(
        "Phases", "In place of the duration: parts of the work, each with further needs.", []
    )
    keep: ResourceNames = field("Keeps", "Resources held past this step.", [])
    release: ResourceNames = field("Releases", "Kept resources given up as this step ends.", [])
    capacity: FollowingLimit | None = field("Capacity", "The most transactions in work at once.")
    schedule: ScheduleName | None = field("Schedule", "Work pauses while this is inactive.")
    order: Order = field(
        "Queue order",
        "The dispatch rule, after priority: by arrival, age or a value, smallest first.",
        "fifo",
    )
    choose: Choice | None = field(
        "Choose by", "Worked out for each waiter whenever work can start; the smallest goes first."
    )
    preempt: Condition | None = field("Interrupts", "If true, may displace work of lower priority.")
    interrupted: Literal["resume", "restart", "redraw"] = field(
        "If interrupted", "Paused work goes on, starts over, or is drawn again.", "resume"
    )
    patience: Duration | None = field("Patience", "A transaction gives up after waiting this long.")
    on_timeout: StepName | None = field("On giving up", "Where it goes; otherwise it is abandoned.")
    queue_limit: FollowingLimit | None = field("Queue limit", "The most that may wait.")
    when_full: Literal["reject", "block"] = field(
        "When full", "Turn newcomers away, or hold them in the step before.", "reject"
    )
    on_reject: StepName | None = field("On rejection", "Where it goes; otherwise it is rejected.")
    target: FixedDuration | None = field("Wait target", "The wait aimed for.")
    rank: FollowingNumber = field(
        "Rank", "Among steps that want one resource, higher goes first.", "0"
    )
    on_start: Action | None = field("On starting", "Runs when work first starts.")
    after: Duration | None = field(
        "Wrap-up", "Units stay busy this long after the transaction leaves."
    )
    overflow: list[Overflow] = field("Overflow", "Other resources that help after a wait.", [])
    setup: Setup | None = field(
        "Set-up", "A changeover: extra time when the first resource needed changes product."
    )
    batch: Load | None = field("Load", "Several are worked at once, as in an oven.")
    scrap: Share | None = field(
        "Share scrapped",
        "Of a lot's pieces, from 0 to 1. The lot goes on; the first resource needed loses quality.",
    )


def _as_on_a_task(key: str) -> Any:
    return copy(TaskStep.model_fields[key])


class MoveStep(OneWayStep):
    """Takes a transaction to another place, on its own or with whoever carries it."""

    type: Literal["move"]
    place: Whereabouts = field("To place", "A place, or an attribute that names one.", REQUIRED)
    needs: Needs = field("Moved by", "They first come to fetch it. Without any, it goes alone.", [])
    pace: Pace | None = field("Pace", "Metres a second; it goes no faster than its slowest unit.")
    handling: Duration = field("Handling", "Added once, for picking up and setting down.", "0")
    keep: ResourceNames = _as_on_a_task("keep")
    release: ResourceNames = _as_on_a_task("release")
    capacity: FollowingLimit | None = field("Capacity", "The most moves under way at once.")
    schedule: ScheduleName | None = field("Schedule", "No move starts while this is inactive.")
    order: Order = _as_on_a_task("order")
    choose: Choice | None = _as_on_a_task("choose")
    preempt: Condition | None = _as_on_a_task("preempt")
    patience: Duration | None = _as_on_a_task("patience")
    on_timeout: StepName | None = _as_on_a_task("on_timeout")
    queue_limit: FollowingLimit | None = _as_on_a_task("queue_limit")
    when_full: Literal["reject", "block"] = _as_on_a_task("when_full")
    on_reject: StepName | None = _as_on_a_task("on_reject")
    target: FixedDuration | None = _as_on_a_task("target")
    rank: FollowingNumber = _as_on_a_task("rank")
    on_start: Action | None = field("On starting", "Runs when it is picked up.")
    overflow: list[Overflow] = _as_on_a_task("overflow")


class ConveyorStep(OneWayStep):
    """A belt, on which items ride one behind another."""

    type: Literal["conveyor"]
    length: Annotated[FixedNumber, POSITIVE] = field("Length", "In metres.", REQUIRED)
    pace: Annotated[FixedNumber, POSITIVE] = field("Pace", "Metres a second.", REQUIRED)
    pitch: Annotated[FixedNumber, POSITIVE] = field(
        "Pitch", "The metres of belt that each item takes up.", REQUIRED
    )
    accumulates: bool = field(
        "Accumulates", "Items close up behind one that is stuck; otherwise the belt stops.", True
    )
    order: Order = _as_on_a_task("order")
    patience: Duration | None = _as_on_a_task("patience")
    on_timeout: StepName | None = _as_on_a_task("on_timeout")
    queue_limit: FollowingLimit | None = _as_on_a_task("queue_limit")
    when_full: Literal["reject", "block"] = _as_on_a_task("when_full")
    on_reject: StepName | None = _as_on_a_task("on_reject")
    target: FixedDuration | None = _as_on_a_task("target")


ServedStep = TaskStep | MoveStep  # at these, transactions queue for units
QueuedStep = ServedStep | ConveyorStep


class DelayStep(OneWayStep):
    """Time passes, and no resource is needed."""

    type: Literal["delay"]
    duration: Duration = field("Duration", "How long each transaction stays.", "0")
    schedule: ScheduleName | None = field("Schedule", "Only active time counts down.")
    until: Condition | None = field("Ends early when", "A stay ends once this is true for it.")
    on_early: StepName | None = field(
        "On ending early", "Where it then goes; otherwise to the next step."
    )
    release: ResourceNames = field("Releases", "Kept resources given up as this step ends.", [])


class BookStep(OneWayStep):
    """Books the first free slot in someone's diary, and waits until it begins."""

    type: Literal["book"]
    needs: OneNeed = field("Diary of", "Whose time is booked. No unit is taken here.", REQUIRED)
    slot: Duration = field("Slot", "How much time is booked; worked out on arrival.", REQUIRED)
    notice: Duration | None = field("Notice", "The slot begins at least this long after arrival.")
    horizon: Timeout | None = field(
        "Opens ahead", "A session can be booked from this long before it begins."
    )
    early: Duration | None = field("Comes early", "It goes on this long before its slot begins.")
    schedule: ScheduleName | None = field("Schedule", "Slots lie within this, as well as on duty.")
    order: Order = field(
        "List order", "After priority: by arrival, by age, or by a value, smallest first.", "fifo"
    )
    patience: Duration | None = field(
        "Patience", "It gives up after waiting this long, and any slot that it had comes free."
    )
    on_timeout: StepName | None = field("On giving up", "Where it goes; otherwise it is abandoned.")
    target: FixedDuration | None = field("Wait target", "The wait aimed for.")


class Branch(Part):
    to: StepName | None = field("Goes to", "With nowhere to go, a transaction has completed.")
    chance: Annotated[FollowingNumber, Bounds(0, 1)] | None = field(
        "Chance", "The share that goes this way, from 0 to 1."
    )
    when: Condition | None = field("When", "Those for which this is true go this way.")
    label: str | None = field("Label", "Shown on the connector.")


class DecisionStep(BaseStep):
    """Chooses a way, by chance, by condition or by name."""

    type: Literal["decision"]
    branches: list[Branch] = field(
        "Branches", "One with neither chance nor condition takes the rest.", REQUIRED
    )
    pick: Literal["first", "all", "shortest", "in_turn"] = field(
        "Takes",
        "Of those that apply: the first, all, the one whose step holds fewest, or each in turn.",
        "first",
    )
    by: AttributeName | None = field(
        "Branch named by",
        "Takes the branch whose step has this attribute's value as name or label.",
    )


class RouteStep(OneWayStep):
    """Leads a transaction through its rows of a table, one on each visit."""

    type: Literal["route"]
    table: TableName = field(
        "Table", "A row's cells set the attributes that its columns are named for.", REQUIRED
    )
    by: AttributeName = field(
        "Rows for", "Its rows are those with its own value in the column of this name.", REQUIRED
    )
    sequence: str | None = field(
        "In order of",
        "A column of dates, or numbers such as 10 and 10A; without it, as they are listed.",
    )
    each: StepName = field("With each row", "Where it goes. That should lead back here.", REQUIRED)
    to: StepName | None = field(
        "When none is left", "Where it then goes; with nowhere to go, it has completed."
    )


class SplitStep(BaseStep):
    """Sends one transaction down several branches at once."""

    type: Literal["split"]
    to: Annotated[list[StepName], ONE_OR_MORE] = field(
        "Branches", "The first step of each branch.", REQUIRED
    )
    copies: Count | None = field("Copies", "How many branches go to the one next step.")


class JoinStep(OneWayStep):
    """Waits for a transaction's other branches, then goes on as one."""

    type: Literal["join"]


class BatchStep(OneWayStep):
    """Gathers transactions, which go on as one."""

    type: Literal["batch"]
    size: BatchSize | None = field("Size", "A batch goes once it holds this many.")
    timeout: BatchTimeout | None = field("Timeout", "It goes once its oldest has waited this long.")
    event: EventName | None = field("Event", "Whatever is there goes when this occurs.")
    by: AttributeName | None = field("Grouped by", "A batch holds one value of this attribute.")


class UnbatchStep(OneWayStep):
    """A batch's members go on singly, in their original order."""

    type: Literal["unbatch"]


class GateStep(OneWayStep):
    """Holds transactions until a condition is true."""

    type: Literal["gate"]
    until: Condition = field("Opens when", "Each waits here until this is true for it.", REQUIRED)


class SubprocessStep(OneWayStep):
    """Holds other steps. A transaction goes on once all of its branches inside have ended."""

    type: Literal["subprocess"]
    start: StepName | None = field("First step", "Where transactions begin inside it.")


class EndStep(BaseStep):
    """A transaction leaves the model here; inside a sub-process, completing ends only that."""

    type: Literal["end"]
    outcome: Outcome = field("Outcome", "How those that end here are counted.", "completed")


Step = Annotated[
    TaskStep
    | DelayStep
    | MoveStep
    | ConveyorStep
    | BookStep
    | DecisionStep
    | RouteStep
    | SplitStep
    | JoinStep
    | BatchStep
    | UnbatchStep
    | GateStep
    | SubprocessStep
    | EndStep,
    Field(discriminator="type"),
    BeforeValidator(_task_by_default),
]


def own_needs(step: ServedStep) -> Needs:
    """Each alternative that it would hold throughout, unlike a phase's or a set-up's."""
    return [*step.needs, *(needs for more in step.overflow for needs in more.needs)]


def all_needs(step: BaseStep) -> Iterator[tuple[FieldPath, Needs]]:
    """Each `needs` of a step, by its path within the step."""
    if needs := getattr(step, "needs", None):
        yield ("needs",), needs
    if isinstance(step, ServedStep):
        yield from (
            (("overflow", at, "needs"), each.needs) for at, each in enumerate(step.overflow)
        )
    if isinstance(step, TaskStep):
        yield from ((("phases", at, "needs"), each.needs) for at, each in enumerate(step.phases))
        if step.setup:
            yield ("setup", "needs"), step.setup.needs
