"""Steps that take time: what the dispatcher and the resources know of them, and how they end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from headrace.kernel.base.lines import Line
from headrace.kernel.core.dispatcher import NO_STATION, Bid
from headrace.kernel.core.journeys import Approach
from headrace.kernel.core.kept import keep_and_release
from headrace.kernel.core.lanes import Lane
from headrace.kernel.core.resources import UNLIMITED, Resource
from headrace.kernel.core.step import Step
from headrace.kernel.core.transaction import PRIORITY, Node, Transaction
from headrace.kernel.core.units import BLOCKED, Unit

if TYPE_CHECKING:
    from headrace.kernel.core.engine import Engine

RESUMING: Final = 0.0  # tiers: paused work goes ahead of unstarted work
UNSTARTED: Final = 1.0


@final
class Ending:
    """What a step does with units as it ends, where that is more than giving them back."""

    def __init__(self) -> None:
        self.keep = vec[Resource]()
        self.release = vec[Resource]()
        self.may_block = False  # a full queue can be reached from here without time passing


class TimedStep(Step):
    """A step that takes time, and in which a transaction can be held up afterwards."""

    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine, name)
        self.occupied: i64 = 0  # places taken, by work and by those held up
        self.ending: Ending | None = None

    def full_ending(self) -> Ending:
        if self.ending is None:
            self.ending = Ending()
        return self.ending

    def vacate(self) -> None:
        self.occupied -= 1

    def wrap_up(self, hold: Hold) -> None:
        """Set the units of a hold to work for its `wrap_up` ticks."""
        raise NotImplementedError

    def give_up_units(self, tx: Transaction, wrap_up: i64, is_blocked: bool = False) -> Hold | None:
        """Keep and release as the step says. Returns a hold on the units that cannot go yet."""
        ending = self.full_ending()
        if len(ending.keep) + len(ending.release) > 0:
            units = keep_and_release(tx, ending.keep, ending.release)
        else:
            units = tx.put_down()
        if wrap_up > 0 or ending.may_block or is_blocked:
            return Hold(self, units, wrap_up, tx.priority)
        for unit in units:
            unit.resource.give_back(unit)
        return None

    def note_held(self, tx: Transaction, is_held: bool) -> None:
        """A full queue ahead has shut `tx` out, so that it stays here, or has now let it in."""

    def send_on(self, travellers: list[Transaction], hold: Hold | None, to: Node) -> None:
        """Move them on. Any whom a full queue shuts out stay here, in `hold`."""
        engine = self.engine
        engine.hold = hold
        engine.send_all(travellers, to)
        engine.move_sent()
        engine.hold = None
        if hold is not None and hold.waiting == 0:
            hold.end()


class Station(TimedStep):
    """A step whose queue competes for units. This is all that their suppliers know of it."""

    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine, name)
        self.dispatcher: Final = engine.dispatcher
        self.touched = False
        self.number: i64 = NO_STATION
        self.next_touched: i64 = NO_STATION
        self.stirred = vec[Lane]()  # the first so many are those in which something has changed
        self.stirred_count: i64 = 0
        self.has_choices = False  # who starts next depends on which units are free
        self.bid: Final = Bid()
        self.rank = 0.0
        self.capacity: i64 = UNLIMITED
        self.working: Line | None = None  # the work under way, if any of it may have to give way

    def touch(self) -> None:
        """Have the dispatcher look at this queue."""
        if not self.touched:
            self.touched = self.dispatcher.pending = True
            if self.number == NO_STATION:
                self.number = len(self.dispatcher.stations)
                self.dispatcher.stations = append(self.dispatcher.stations, self)
            self.next_touched = self.dispatcher.touched
            self.dispatcher.touched = self.number

    def stir(self, lane: Lane) -> None:
        if self.stirred_count == len(self.stirred):
            self.stirred = append(self.stirred, lane)
        self.stirred[self.stirred_count] = lane
        self.stirred_count += 1

    def issue_ticket(self, tx: Transaction) -> None:
        self.engine.tickets += 1
        tx.order = self.engine.tickets
        tx.priority = tx.numbers[PRIORITY]
        tx.lane = 0
        tx.tier = UNSTARTED
        tx.sort = 0.0
        tx.preempts = False

    def waiters(self) -> list[Transaction]:
        """Everyone in the queue, in no particular order."""
        raise NotImplementedError

    def head(self) -> Transaction | None:
        """Who would start next, and so bids for units."""
        raise NotImplementedError

    def serve(self) -> None:
        """Start the head, if it can."""
        raise NotImplementedError

    def pause(self, tx: Transaction) -> None:
        """Stop work under way, which gives up its units and queues again."""
        raise NotImplementedError

    def unit_arrived(self, tx: Transaction, approach: Approach) -> None:
        """One of the units that `tx` has been given has reached it."""
        raise NotImplementedError

    def reject_newcomer(self) -> None:
        """Turn away the latest to have come, if the queue is still over its limit."""
        raise NotImplementedError


@final
@mypyc_attr(free_list_len=1)
class Hold:
    """The units and the place that finished work has until its transactions get in further on."""

    def __init__(self, step: TimedStep, units: list[Unit], wrap_up: i64, priority: float) -> None:
        self.step: Final = step
        self.units: Final = units
        self.wrap_up: Final = wrap_up
        self.priority: Final = priority
        self.waiting: i64 = 0

    def join(self, tx: Transaction) -> None:
        tx.tie().hold = self
        tx.place = self.step
        self.step.add_present(tx.weight)
        self.step.note_held(tx, True)
        self.waiting += 1
        if self.waiting == 1:
            self.step.occupied += 1
            for unit in self.units:
                unit.holder = tx
                unit.resource.tie_up(unit, BLOCKED)

    def leave(self, tx: Transaction) -> None:
        self.let_go(tx)
        if self.waiting == 0:
            self.end()

    def let_go(self, tx: Transaction) -> None:
        """As `leave`, but the caller must see to its end."""
        tx.tie().hold = None
        self.step.add_present(-tx.weight)
        self.step.note_held(tx, False)
        self.waiting -= 1
        if self.waiting == 0:
            for unit in self.units:
                tx.whole().cost += unit.charge()
            self.step.vacate()

    def ends_with_next(self) -> bool:
        """Whether its place and units come free as soon as one more transaction leaves."""
        return self.waiting == 1 and self.wrap_up == 0

    def end(self) -> None:
        if self.wrap_up > 0 and self.units:
            self.step.wrap_up(self)
        else:
            for unit in self.units:
                unit.resource.give_back(unit)
