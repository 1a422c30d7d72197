"""Who is at each step now. The cost of asking grows with neither the queues nor the model."""

from collections import Counter, OrderedDict, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, cycle, islice
from typing import NamedTuple

from headrace.diagram.graph import Node
from headrace.kernel.base.lines import Line, first_in
from headrace.kernel.core.generator import Generator
from headrace.kernel.core.lanes import Lane
from headrace.kernel.core.resources import UNLIMITED, Resource
from headrace.kernel.core.step import Step
from headrace.kernel.core.stock import Stock
from headrace.kernel.core.transaction import (
    BLOCKED,
    DETAINED,
    QUEUED,
    SHUT_OUT,
    WORKING,
    Transaction,
    transactions,
)
from headrace.kernel.steps.batch import Batch
from headrace.kernel.steps.conveyor import Conveyor
from headrace.kernel.steps.delay import Delay
from headrace.kernel.steps.end import End
from headrace.kernel.steps.gate import Gate
from headrace.kernel.steps.serving import ServedQueue
from headrace.observation.wording import amount_text
from headrace.simulation import Simulation

SHOWN = 12  # tokens in one place; the rest are only counted
PLACES_AT_ONCE = 40
TRANSACTIONS_AT_ONCE = 2500
TRANSACTIONS_IN_FULL = 40_000
MOST_EXAMINED = 1200  # of a task's loads, and of those whom it has shut out

Token = tuple[int, int]  # a transaction's id, and the index of its time class


class Crowd(NamedTuple):
    waiting: tuple[Token, ...] = ()  # the next to be served first
    waiting_count: int = 0
    inside: tuple[Token, ...] = ()  # in work, in a delay, or held there by a full queue ahead
    inside_count: int = 0
    badge: str = ""
    dimmed: bool = False


def _lines_of(lane: Lane) -> list[Line]:
    loads = lane.loads.by_value.values() if lane.loads else ()
    return [lane.line, *(load.line for load in islice(loads, MOST_EXAMINED))]


def _shut_out_of(task: ServedQueue) -> list[Transaction]:
    lines = list(task.entrance.lanes.values()) if task.entrance else []
    return transactions(first_in(lines, MOST_EXAMINED))


def queue_at(step: Step) -> Iterator[Transaction]:
    """At least the first SHOWN who wait at a step, in order; then those whom it has shut out."""
    if isinstance(step, ServedQueue):
        # Phases and wrap-ups have lanes of their own, and are not in the queue.
        lanes = [lane for lane in step.lanes if lane.size and not _is_inner(lane)]
        waiting = first_in([line for lane in lanes for line in _lines_of(lane)], SHOWN)
        return chain(transactions(waiting), (tx for tx in _shut_out_of(step) if not is_blocked(tx)))
    if isinstance(step, Gate):
        return step.room.transactions()
    return chain.from_iterable(step.groups.values() if isinstance(step, Batch) else ())


def _is_inner(lane: Lane) -> bool:
    head = lane.head()
    return head is not None and not head.takes_place()


def is_blocked(tx: Transaction) -> bool:
    """Whether a full queue ahead holds it in the step before."""
    return tx.state == SHUT_OUT and tx.ties is not None and tx.ties.hold is not None


def is_between_phases(tx: Transaction) -> bool:
    """Whether it has the task's own units, and waits for those of a phase or a set-up."""
    return tx.state == QUEUED and not tx.takes_place()


def _is_inside(tx: Transaction) -> bool:
    return tx.real and (WORKING <= tx.state <= DETAINED or is_between_phases(tx) or is_blocked(tx))


class Census:
    """Steps list their queues. Those in work, in a delay or at a join are known from events."""

    def __init__(self, simulation: Simulation) -> None:
        self.crowds: dict[Node, Crowd] = {}
        self._simulation, self._view = simulation, simulation.view
        self._places: dict[Node, Step | Generator | Stock] = {
            **{("stocks", name): each for name, each in self._view.stocks.items()},
            **{("generators", name): each for name, each in self._view.generators.items()},
            **{("steps", name): each for name, each in self._view.steps.items()},
        }
        tasks = (step for step in self._view.steps.values() if isinstance(step, ServedQueue))
        self._users = Counter(resource for task in tasks for resource in task.needs.resources())
        self._rota = cycle(self._places)
        self._inside: defaultdict[object, OrderedDict[Transaction, None]] = defaultdict(OrderedDict)

    def update(
        self,
        touched: Iterable[str] = (),
        stopped: Iterable[Transaction] | None = None,
        *,
        in_full: bool = False,
    ) -> list[Node]:
        """Look at some touched steps and at a few others in turn. Returns those that changed.

        `stopped` are all who have stopped somewhere since the last update. None says that the run
        went on unobserved, and a bounded number of those in the model are taken in their place.
        """
        if stopped is None:
            most = TRANSACTIONS_IN_FULL if in_full else TRANSACTIONS_AT_ONCE
            stopped = islice(self._view.transactions(), most)
            self._inside.clear()
        for tx in filter(_is_inside, stopped):
            self._inside[tx.place][tx] = None
        count = len(self._places) if in_full else min(len(self._places), PLACES_AT_ONCE)
        nodes = set(islice(self._rota, count))
        nodes.update(("steps", name) for name in islice(touched, PLACES_AT_ONCE))
        changed = []
        nodes.update(("stocks", name) for name in islice(self._view.stocks, PLACES_AT_ONCE))
        for node in nodes:
            crowd = self._at(self._places[node])
            if self._simulation.finished and crowd.dimmed:  # the heat map must stay legible
                crowd = crowd._replace(
                    dimmed=False, badge="" if crowd.badge == "0/0" else crowd.badge
                )
            if crowd != self.crowds.get(node):
                self.crowds[node] = crowd
                changed.append(node)
        return changed

    def _at(self, place: Step | Generator | Stock) -> Crowd:
        if isinstance(place, Stock):
            on_hand, on_order = (
                amount_text(each.value) for each in (place.on_hand, place.on_order)
            )
            return Crowd(badge=f"{on_hand} (+{on_order})" if place.on_order.value else on_hand)
        return self._at_step(place) if isinstance(place, Step) else self._at_generator(place)

    def _some_inside(self, step: Step) -> list[Transaction]:
        """Up to SHOWN of them. Those met on the way who have gone on are forgotten."""
        here: list[Transaction] = []
        gone: list[Transaction] = []
        for tx in self._inside[step]:
            (here if tx.place is step and _is_inside(tx) else gone).append(tx)
            if len(here) == SHOWN:
                break
        for tx in gone:
            del self._inside[step][tx]
        return here

    def _at_generator(self, source: Generator) -> Crowd:
        off = source.timeline is not None and not source.timeline.is_active(self._view.now)
        # Since the warm-up, as an end's count is: otherwise those made during it look lost.
        return Crowd(badge=f"{source.made - source.made_in_warm_up:,}", dimmed=off)

    def _at_step(self, step: Step) -> Crowd:
        count, found = int(step.waiting.value), self._some_inside(step)
        if isinstance(step, ServedQueue):
            count -= step.awaiting_units  # they have their places, and are shown inside
            if step.entrance:  # each one that is held takes up a place at an earlier step instead
                count += step.entrance.size()
                count -= sum(map(is_blocked, _shut_out_of(step)))
            waiting = _tokens(step, queue_at(step)) if count else ()
            off = step.closed or not _is_staffed(step)
            return Crowd(
                waiting, count, _tokens(step, found), step.occupied, _badge(step, self._users), off
            )
        if isinstance(step, Delay):
            off = step.timeline is not None and not step.timeline.is_active(self._view.now)
            inside = max(step.present, len(found))  # `present` leaves out the uncounted
            return Crowd((), 0, _tokens(step, found), inside, f"{inside:,}" if inside else "", off)
        if isinstance(step, End):
            return Crowd(badge=f"{step.ledger.finished:,}")
        return Crowd(
            _tokens(step, queue_at(step) if isinstance(step, Gate | Batch) else found), count
        )


def _tokens(step: Step, present: Iterable[Transaction]) -> tuple[Token, ...]:
    return tuple(
        (tx.id, BLOCKED if tx.state == SHUT_OUT else step.time_class(tx))
        for tx in islice(present, SHOWN)
    )


def _is_staffed(task: ServedQueue) -> bool:
    ways = task.needs.alternatives
    return any(all(each.group.scheduled for each in way.wanted if each.count) for way in ways)


def _badge(task: ServedQueue, users: Counter[Resource]) -> str:
    """Units busy here out of those on duty, for whichever resource or capacity is tightest."""
    if isinstance(task, Conveyor):
        return f"{task.occupied:,}/{task.room_for:,}"
    tightest = [
        min(way.wanted, key=lambda each: each.group.on_duty // max(1, each.count))
        for way in task.needs.alternatives
        if way.wanted
    ]
    groups = {each.group for each in tightest}
    busy, on_duty = sum(each.in_use for each in groups), sum(each.on_duty for each in groups)
    units = max((each.count for each in tightest), default=1)
    keeps = list(task.ending.keep) if task.ending else []
    if any(users[each.resource] > 1 and each.resource not in keeps for each in groups):
        busy = min(busy, task.occupied * units)  # the others are busy elsewhere
    if not groups or task.capacity * units < on_duty:
        busy, on_duty = task.occupied, task.capacity
    if on_duty >= UNLIMITED // 2:
        return f"{task.occupied:,}" if task.occupied else ""
    return f"{busy:,}/{on_duty:,}"
