"""What a waiting transaction asks of the resources, and what it has once work has begun."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from headrace.kernel.base.lines import Ticket
from headrace.kernel.core.journeys import Approach, Journey
from headrace.kernel.core.transaction import NOTHING_KEPT, Transaction
from headrace.kernel.core.units import Group, Unit

if TYPE_CHECKING:
    from headrace.kernel.core.kept import Kept
    from headrace.kernel.core.lanes import LaneKey
    from headrace.kernel.core.loads import Load
    from headrace.kernel.core.stock import Kit


class Offer:
    """A way to start that is open at this moment. It lapses as soon as anything changes."""

    def take(self, tx: Transaction) -> None:
        raise NotImplementedError


@final
@mypyc_attr(free_list_len=1)
class Claim:
    """So many units from one group."""

    def __init__(self, group: Group, count: i64, other_than: Unit | None = None) -> None:
        self.group: Final = group
        self.resource: Final = group.resource
        self.count: Final = count
        self.other_than: Final = other_than

    def admits(self, unit: Unit) -> bool:
        return unit is not self.other_than and self.group.has(unit)

    def take(self, tx: Transaction) -> None:
        left = self.count
        while left > 0:
            self.resource.take(self.resource.choose(self.group, tx), tx)
            left -= 1


@final
class Need(Offer):
    """One alternative: units to take all at once. It is open to one who has waited `after`."""

    def __init__(self, claims: list[Claim], after: i64 = 0) -> None:
        self.claims: Final = vec[Claim](claims)
        self.after: Final = after
        self.only: Final = claims[0] if len(claims) == 1 else None  # saves the usual case a loop

    def is_free(self) -> bool:
        if self.only is not None:
            return self.only.group.free >= self.only.count
        return all(claim.group.free >= claim.count for claim in self.claims)

    def is_staffed(self) -> bool:
        return all(claim.group.scheduled > 0 for claim in self.claims)

    def take(self, tx: Transaction) -> None:
        if self.only is not None:
            self.only.take(tx)
            return
        for claim in self.claims:
            claim.take(tx)

    def names(self) -> list[str]:
        return list({claim.resource.name: None for claim in self.claims if claim.resource.name})


@final
class Request:
    """All the alternatives of one waiter, in the order in which they are tried."""

    def __init__(self, needs: list[Need]) -> None:
        self.needs: Final = vec[Need](needs)
        self.first: Final = needs[0]
        self.claims: Final = [claim for need in needs for claim in need.claims]
        # Requests with the same key differ only in their amounts, and so share a lane.
        self.key: Final[object] = tuple([_key_of(need) for need in needs])
        self.lane_key: LaneKey | None = None  # at its step, once anyone has asked for it
        self.is_bulk: Final = any(claim.count > 1 for claim in self.claims)
        is_one_unit = len(needs) == len(self.claims) == 1 and not self.is_bulk
        self.sole_group: Final = self.claims[0].group if is_one_unit else None
        self.overflows: Final = needs[-1].after > 0
        # Counting each group's free units tells whether it can be met.
        self.is_simple: Final = all(_is_simple(need) for need in needs)

    def first_free(self, waited: i64) -> Need | None:
        if self.first.is_free():
            return self.first
        if len(self.needs) > 1:
            for need in self.needs:
                if need.after <= waited and need.is_free():
                    return need
        return None

    def uses_kept(self, tx: Transaction) -> bool:
        """Whether `tx` keeps a unit of any resource that this asks for."""
        return tx.keeps_units() and self._asks_for_any(tx.whole().kept())

    def _asks_for_any(self, kept: list[Kept]) -> bool:
        for each in kept:
            for claim in self.claims:
                if claim.resource is each.unit.resource:
                    return True
        return False

    def is_staffed(self) -> bool:
        return any(need.is_staffed() for need in self.needs)


def _key_of(need: Need) -> object:
    return need.after, tuple([(claim.group, claim.other_than) for claim in need.claims])


def _is_simple(need: Need) -> bool:
    resources = {claim.resource for claim in need.claims if claim.other_than is None}
    return len(resources) == len(need.claims)


@final
class Job:
    """A visit to a task, where that is more than taking what its lane asks for and working once.

    `request` is what the task itself needs, and `asking` is what it queues for at present.
    """

    def __init__(self, request: Request) -> None:
        self.request = request
        self.asking = request
        self.load: Load | None = None  # while it waits to be loaded
        self.kit: Kit | None = None  # at a task that takes or gives stock
        self.fill = 1.0  # of a load under way: its share of the most that one holds
        self.borrowed = NOTHING_KEPT  # kept units that it is working with
        self.setup_left: i64 = 0
        self.is_new_setup = False  # work on it has not yet started
        self.was_interrupted = False
        self.restarts: i64 = 0  # how often interrupted work has begun again
        self.phase: i64 = 0
        self.is_new_phase = False  # work on the present phase has not yet started
        # While it is in a phase or is a wrap-up, what that needs. It then takes no further place.
        self.inner: Request | None = None
        self.own = NOTHING_KEPT  # in a phase, the units that it took for the task itself
        self.lent = NOTHING_KEPT  # and those that it had kept from an earlier step
        self.coming = vec[Approach]()  # its units that are still on their way
        # Until work first starts with units that it has had to await: itself, or all in its load.
        self.waiters: list[Transaction] | None = None
        self.journey: Journey | None = None  # during a move

    def reuse(self, request: Request) -> None:
        """Make it as new. Most fields are so already, and testing one is cheaper than storing."""
        self.request = self.asking = request
        self.setup_left = self.phase = self.restarts = 0
        self.fill = 1.0
        self.is_new_setup = self.was_interrupted = self.is_new_phase = False
        if self.load is not None or self.kit is not None or self.inner is not None:
            self.load = self.kit = self.inner = None
        if self.borrowed or self.own or self.lent:
            self.borrowed = self.own = self.lent = NOTHING_KEPT
        if self.waiters is not None or self.journey is not None:
            self.waiters = self.journey = None
        if len(self.coming) > 0:
            self.coming = vec[Approach]()


def job_of(tx: Transaction, request: Request) -> Job:
    """The Job of `tx`; a new one for `request` if it has none."""
    if tx.job is not None:
        return tx.job
    job = tx.spare_job
    if job is None:
        job = tx.spare_job = Job(request)
    else:
        job.reuse(request)
    tx.job = job
    return job


@final
class WorkTicket(Ticket):
    """A job's place among those under way. The first in that line is the first to give way."""

    def __init__(self, job: Transaction) -> None:
        super().__init__()
        self.job: Final = job
