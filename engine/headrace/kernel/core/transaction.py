"""The thing that flows through a model."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from headrace.kernel.base.lines import Ticket
from headrace.kernel.core.journeys import NOWHERE

if TYPE_CHECKING:
    from headrace.kernel.core.branches import Branches, SplitVisit
    from headrace.kernel.core.generator import Generator
    from headrace.kernel.core.kept import Kept
    from headrace.kernel.core.needs import Job, WorkTicket
    from headrace.kernel.core.resources import Resource
    from headrace.kernel.core.station import Hold
    from headrace.kernel.core.step import Exit
    from headrace.kernel.core.units import Unit

TIME_CLASSES: Final = ("work", "delay", "resource_wait", "blocked", "inactive")
WORK: Final[i64] = 0
DELAY: Final[i64] = 1
RESOURCE_WAIT: Final[i64] = 2
BLOCKED: Final[i64] = 3
INACTIVE: Final[i64] = 4

OUTCOMES: Final = ("completed", "discarded", "abandoned", "rejected")
COMPLETED: Final[i64] = 0
DISCARDED: Final[i64] = 1
ABANDONED: Final[i64] = 2
REJECTED: Final[i64] = 3

# What a transaction is doing.
SPARE: Final[i64] = 0  # nothing: the object awaits reuse
MOVING: Final[i64] = 1
QUEUED: Final[i64] = 2  # in a task's queue
WORKING: Final[i64] = 3
DELAYED: Final[i64] = 4
DETAINED: Final[i64] = 5  # at a gate, batch or join, or until its units arrive
SHUT_OUT: Final[i64] = 6  # the queue ahead is full, or a stock that it gives to
SPLIT: Final[i64] = 7  # its branches move for it
CARRIED: Final[i64] = 8  # its batch moves for it

PRIORITY: Final[i64] = 0  # the index of that attribute in `numbers`

# Making a list costs as much as a short visit. So lists of units, of kept units and of
# transactions are shared, and are replaced rather than changed.
NOTHING_KEPT: Final[list[Kept]] = []
NO_UNITS: Final[list[Unit]] = []


def both(first: list[Kept], second: list[Kept]) -> list[Kept]:
    return first + second if first and second else first or second


def unreleased(kept: list[Kept]) -> list[Kept]:
    if any(each.released for each in kept):
        return [each for each in kept if not each.released]
    return kept


class Node:
    """Anywhere that a transaction can be sent."""

    def __init__(self, name: str) -> None:
        self.name: Final = name
        self.successors: list[Node] = []

    def enter(self, tx: Transaction) -> Node | None:
        """Take `tx`, and return where it goes at once, or None if it stops here."""
        raise NotImplementedError

    def wake(self, tx: Transaction) -> None:
        """The timer of `tx`, which stopped here, is due."""
        raise NotImplementedError

    def time_class(self, tx: Transaction) -> i64:
        return BLOCKED

    def accrue(self, tx: Transaction, times: list[int], end: i64) -> None:
        """Add to `times` what `tx` has spent here until `end` and not yet booked."""
        times[self.time_class(tx)] += end - tx.since


@final
class Ties:
    """What only some transactions have. Apart, it keeps the others small."""

    def __init__(self) -> None:
        self.kept = NOTHING_KEPT
        self.outcome: i64 = COMPLETED  # set early by a branch that did not complete
        self.whole: Transaction | None = None  # of a branch: who has the cost and kept units
        self.siblings: Branches | None = None  # of a branch, itself included
        self.split: SplitVisit | None = None  # that made this branch
        self.came_from: Node | None = None  # while it waits at a join
        self.previous: Transaction | None = None  # among its moving siblings
        self.next: Transaction | None = None
        self.branches: Branches | None = None  # while SPLIT
        self.spare_branches: Branches | None = None  # the same object, kept for its next use
        self.members: list[Transaction] | None = None  # of a batch
        self.carrier: Transaction | None = None  # while CARRIED
        self.hold: Hold | None = None  # while SHUT_OUT
        self.held_back: i64 = 0  # how long a full queue shut it out, before this visit
        self.group: object = None  # of the oldest in a batch that is being gathered
        self.ends: dict[Exit, int] | None = None  # when a branch last reached each end step

    def clear(self) -> None:
        """Most fields are None already, and testing one is cheaper than storing it."""
        self.kept = NOTHING_KEPT
        self.outcome = COMPLETED
        self.held_back = 0
        if self.whole is not None:
            self.whole = None
        if self.siblings is not None:
            self.siblings = None
        if self.split is not None:
            self.split = None
        if self.came_from is not None:
            self.came_from = None
        if self.previous is not None:
            self.previous = None
        if self.next is not None:
            self.next = None
        if self.branches is not None:
            self.branches = None
        if self.members is not None:
            self.members = None
        if self.carrier is not None:
            self.carrier = None
        if self.hold is not None:
            self.hold = None
        if self.group is not None:
            self.group = None
        if self.ends is not None:
            self.ends = None

    def note_end(self, end: Exit, tick: i64) -> None:
        if self.ends is None:
            self.ends = {}
        self.ends[end] = tick


@final
class Transaction(Ticket):
    """A transaction, or a proxy that moves for one: a branch, a batch, a wrap-up or a repair.

    Objects are reused, so keep an `id` and never the object.
    """

    def __init__(self, place: Node, numbers: vec[float], objects: list[object]) -> None:
        super().__init__()
        self.state: i64 = SPARE
        self.place = place
        self.ties: Ties | None = None
        self.job: Job | None = None
        self.since: i64 = 0  # its time is booked up to here
        self.entered: i64 = 0
        self.moved_at: i64 = 0
        self.moves: i64 = 0  # at that instant
        self.weight: i64 = 0  # how many counted transactions it stands for
        self.real = True  # not a wrap-up or a repair
        self.proxy = False
        self.wrapping = False
        self.preempts = False
        self.tracked = False  # its generator waits to hear of it
        self.has_plain_units = True  # all that it has taken are of plain resources
        self.id: i64 = 0
        self.created: i64 = 0
        self.work: i64 = 0
        self.delay: i64 = 0
        self.resource_wait: i64 = 0
        self.blocked: i64 = 0
        self.inactive: i64 = 0
        self.cost = 0.0
        self.location: i64 = NOWHERE  # the place where it is or, during a move, is going
        self.numbers = numbers
        self.origin: Generator | None = None
        self.remaining: i64 = 0  # of its work or delay, when that last started or paused
        # Not every visit touches these. Last in memory, they spare the processor's cache.
        self.spare_ties: Ties | None = None  # the same object, kept for its next use
        self.spare_job: Job | None = None  # likewise
        self.unit: Unit | None = None  # the last that it took of those that it works with
        self.work_ticket: WorkTicket | None = None
        self.objects = objects
        self.cohort: i64 = 0
        self.lane: i64 = 0  # the number of that in which it waits, or last waited, at its task
        self.began: i64 = 0  # the serial number of its first start at this step
        self.duration = 0.0  # of its work, as drawn
        self.speed = 1.0  # of the units for which `remaining` was worked out
        self.worked: i64 = 0
        self.gives_up_at: i64 = 0  # in a queue that has a patience
        self.bound_for: Node | None = None
        self.listed: list[Transaction] | None = None

    def fire(self) -> None:
        self.place.wake(self)

    def is_awaited(self, last_move: i64) -> bool:
        return self.real

    def as_list(self) -> list[Transaction]:
        if self.listed is None:
            self.listed = [self]
        return self.listed

    def tie(self) -> Ties:
        return self._new_ties() if self.ties is None else self.ties

    def _new_ties(self) -> Ties:
        if self.spare_ties is None:
            self.spare_ties = Ties()
        self.ties = self.spare_ties
        return self.spare_ties

    def drop_ties(self) -> None:
        if self.ties is not None:
            self.ties.clear()
            self.ties = None

    def unstack(self) -> Transaction | None:
        """Take it off a stack that is linked through `behind`. Returns the new top."""
        if self.behind is None:
            return None
        below = cast(Transaction, self.behind)
        self.behind = None
        return below

    def whole(self) -> Transaction:
        """The transaction or batch that this is a branch of, or else itself."""
        if self.ties is None or self.ties.whole is None:
            return self
        return self.ties.whole

    def kept(self) -> list[Kept]:
        return NOTHING_KEPT if self.ties is None else self.ties.kept

    def keeps_units(self) -> bool:
        return self.ties is not None and self.whole().kept() is not NOTHING_KEPT

    def held_back(self) -> i64:
        return i64(0) if self.ties is None else self.ties.held_back

    def end_visit(self) -> None:
        if self.ties is not None:
            self.ties.held_back = 0

    def takes_place(self) -> bool:
        """Whether it counts in a task's queue and capacity. A phase or a wrap-up does not."""
        return self.job is None or self.job.inner is None

    def work_with(self, unit: Unit) -> None:
        if self.unit is not None:
            unit.next = self.unit
        self.unit = unit
        unit.holder = self
        if not unit.resource.is_plain:
            self.has_plain_units = False

    def put_down_last(self) -> Unit:
        """Stop working with the unit that it took last. The caller decides what becomes of it."""
        unit = self.unit
        assert unit is not None
        self.unit = unit.next
        if unit.next is None:
            self.has_plain_units = True
        else:
            unit.next = unit.with_next = None
        return unit

    def put_down(self) -> list[Unit]:
        """As `put_down_last`, for all its units, in the order in which it took them."""
        units = self._taken()
        while self.unit is not None:
            self.put_down_last()
        return units

    def units(self) -> list[Unit]:
        """Those that it works with: kept ones, then the others as it took them."""
        if self.job is None or not self.job.borrowed:
            return self._taken()
        borrowed = self.job.borrowed
        kept = borrowed[0].unit.as_list if len(borrowed) == 1 else [each.unit for each in borrowed]
        return kept if self.unit is None else kept + self._taken()

    def _taken(self) -> list[Unit]:
        if self.unit is None:
            return NO_UNITS
        if self.unit.next is None:
            return self.unit.as_list
        if self.unit.with_next is not None:
            return self.unit.with_next
        taken: list[Unit] = []
        unit: Unit | None = self.unit
        while unit is not None:
            taken.append(unit)
            unit = unit.next
        taken.reverse()
        self.unit.with_next = taken
        return taken

    def unit_of(self, resource: Resource) -> Unit | None:
        """One that it works with or keeps."""
        for unit in self.units():
            if unit.resource is resource:
                return unit
        for kept in both(NOTHING_KEPT if self.job is None else self.job.own, self.whole().kept()):
            if kept.unit.resource is resource and not kept.released:
                return kept.unit
        return None

    def resource_names(self) -> list[str]:
        return list({unit.resource.name: None for unit in self.units() if unit.resource.name})

    def untie(self) -> None:
        """Drop the ties if they no longer say anything."""
        ties = self.ties
        if ties is None or ties.kept or ties.outcome != COMPLETED:
            return
        if ties.siblings is None and ties.members is None and ties.ends is None:
            self.drop_ties()

    def clear_times(self) -> None:
        self.work = 0
        self.delay = 0
        self.resource_wait = 0
        self.blocked = 0
        self.inactive = 0

    def add_times(self, other: Transaction) -> None:
        self.work += other.work
        self.delay += other.delay
        self.resource_wait += other.resource_wait
        self.blocked += other.blocked
        self.inactive += other.inactive

    def follow(self, other: Transaction) -> None:
        """Take over from `other`, wherever it has got to."""
        self.place = other.place
        self.location = other.location
        self.entered = other.entered
        self.moved_at = other.moved_at
        self.moves = other.moves
        self.state = MOVING

    def mover(self) -> Transaction:
        """What moves for it now: itself, its batch, or one of its branches."""
        tx = self
        proxy = tx.next_proxy()
        while proxy is not None:
            tx = proxy
            proxy = tx.next_proxy()
        return tx

    def next_proxy(self) -> Transaction | None:
        ties = self.ties
        if ties is None:
            return None
        return ties.carrier if ties.branches is None else ties.branches.any_branch()

    def time_class(self) -> str:
        tx = self.mover()
        return TIME_CLASSES[BLOCKED if tx.state == SHUT_OUT else tx.place.time_class(tx)]

    def times(self, end: i64) -> list[int]:
        """Its ticks in each of TIME_CLASSES until `end`, the present or the end of the run."""
        times = [0, 0, 0, 0, 0]
        tx: Transaction | None = self
        while tx is not None:
            if tx.state != SPLIT:  # a branch carries the earlier times too
                times[WORK] += tx.work
                times[DELAY] += tx.delay
                times[RESOURCE_WAIT] += tx.resource_wait
                times[BLOCKED] += tx.blocked
                times[INACTIVE] += tx.inactive
            if tx.state == SHUT_OUT:
                times[BLOCKED] += end - tx.since
            elif QUEUED <= tx.state <= DETAINED:
                tx.place.accrue(tx, times, end)
            tx = tx.next_proxy()
        return times


def transactions(tickets: list[Ticket]) -> list[Transaction]:
    return cast(list[Transaction], tickets)
