"""The answer to "why is it waiting?". Asking changes nothing in the run."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from headrace.kernel.base.context import HORIZON, NEVER
from headrace.kernel.base.lines import Line
from headrace.kernel.core.resources import UNLIMITED, Resource
from headrace.kernel.core.station import RESUMING
from headrace.kernel.core.step import Step
from headrace.kernel.core.transaction import (
    DETAINED,
    QUEUED,
    SHUT_OUT,
    TIME_CLASSES,
    WORKING,
    Transaction,
    transactions,
)
from headrace.kernel.steps.batch import Batch
from headrace.kernel.steps.book import Book
from headrace.kernel.steps.conveyor import Conveyor
from headrace.kernel.steps.delay import Delay
from headrace.kernel.steps.gate import Gate
from headrace.kernel.steps.giving import is_giving
from headrace.kernel.steps.serving import ServedQueue
from headrace.kernel.steps.split_join import Join
from headrace.kernel.supply.matching import Match
from headrace.language import Program
from headrace.observation.census import is_between_phases, is_blocked, queue_at
from headrace.observation.diary import why_at_book
from headrace.observation.phrases import Phrases
from headrace.observation.staffing import shortages, whereabouts
from headrace.observation.stock_reasons import StockReasons
from headrace.observation.travel_reasons import awaiting_units, no_room_on, on_a_belt, on_a_move
from headrace.observation.wording import value_text
from headrace.simulation import Simulation
from headrace.simulation.view import movers
from headrace.wording import listed, quoted


@dataclass(frozen=True)
class Answer:
    step: str
    time_class: str
    reason: str  # one sentence
    details: tuple[str, ...] = ()


class Reasons:
    """Answers for the run's present moment. Make another once it has moved on."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._model, self._view = simulation.model, simulation.view
        self._words = Phrases(simulation)
        self._stock = StockReasons(self._words, self._model.spec)

    def find(self, number: int) -> Transaction | None:
        """The transaction with this id, if it is in the model."""
        return next(
            (tx for tx in self._view.transactions() if tx.id == number and not tx.proxy), None
        )

    def _at(self, step: Step) -> Iterator[Transaction]:
        return (tx for tx in self._view.transactions() if tx.place is step)

    def first_at(self, step: str) -> Transaction | None:
        """Whoever is next to leave a step's queue, or else has been stuck there longest."""
        place = self._view.steps[step]
        stuck = (tx for tx in self._at(place) if tx.state == DETAINED or _is_held_up(tx))
        return next(queue_at(place), None) or min(stuck, key=lambda tx: tx.entered, default=None)

    def queue(self, step: str) -> str:
        """How many wait at a step, and for how long."""
        place = self._view.steps[step]
        here = list(self._at(place))
        entries = [tx.entered for tx in here if tx.state in (QUEUED, DETAINED) and tx.takes_place()]
        held_up = sum(map(_is_held_up, here))
        words = "Nobody is waiting to start." if held_up else "Nobody is waiting here."
        if entries:
            longest = self._words.span(self._words.now - min(entries))
            words = f"{len(entries):,} waiting; the longest has been here for {longest}."
        if held_up:
            words += f" {held_up:,} began, and cannot go on."
        if isinstance(place, ServedQueue) and place.entrance and place.entrance.lanes:
            words += f" {place.entrance.size():,} cannot get in."
        return words

    def why(self, tx: Transaction, near: str | None = None, kind: int | None = None) -> Answer:
        """Of several branches, the answer is for one at the step `near` in time class `kind`."""
        moving = movers(tx)
        wanted = None if kind is None else TIME_CLASSES[kind]
        mover = max(moving, key=lambda m: (_shown_at(m) == near, m.time_class() == wanted))
        reason, *details = self._sentences(mover)
        if mover.ties and mover.ties.members:
            details.append(f"It is in a batch of {len(mover.ties.members):,}.")
        if (others := self._places(moving, mover)) and not isinstance(mover.place, Join):
            details.append(f"It has been split, and is also at {others}.")
        if kept := [each.unit for each in mover.whole().kept() if not each.released]:
            details.append(f"It keeps {self._words.units(kept, counted=True)}.")
        sentences = tuple(_capitalized(each) for each in details if each)
        return Answer(_shown_at(mover), mover.time_class(), _capitalized(reason), sentences)

    def _places(self, moving: list[Transaction], but: Transaction) -> str:
        names = dict.fromkeys(_shown_at(each) for each in moving if each is not but)
        return listed(map(self._words.step, names), "and") if names else ""

    def _sentences(self, tx: Transaction) -> Iterator[str]:
        place = tx.place
        if tx.state == SHUT_OUT and isinstance(tx.bound_for, ServedQueue):
            return self._shut_out(tx, tx.bound_for)
        if is_giving(tx):
            return self._stock.blocked(tx)
        if tx.state == WORKING and isinstance(place, Conveyor):
            return on_a_belt(self._words, self._view, tx, place)
        if tx.job and tx.job.journey:
            return on_a_move(self._words, self._view, tx)
        if tx.job and tx.job.coming:
            return awaiting_units(self._words, self._view, tx, tx.job)
        if tx.state == WORKING:
            return self._working(tx)
        if tx.state == QUEUED and isinstance(place, ServedQueue):
            return self._queued(tx, place)
        if isinstance(place, Delay):
            return self._delayed(tx, place)
        if tx.state != DETAINED:
            return iter(["It was on the move when the run stopped."])
        if isinstance(place, Book):
            return why_at_book(self._words, tx, place)
        if isinstance(place, Gate):
            return self._at_gate(tx, place)
        return self._in_batch(tx, place) if isinstance(place, Batch) else self._at_join(tx)

    def _working(self, tx: Transaction) -> Iterator[str]:
        words = self._words
        company = f" with {names}" if (names := words.units(tx.units())) else ""
        yield f"It is not waiting: it is in work{company}."
        if tx.due < NEVER:
            yield f"Unless interrupted, the work ends at {words.moment(tx.due)}."

    def _delayed(self, tx: Transaction, delay: Delay) -> Iterator[str]:
        words, timeline = self._words, delay.timeline
        if timeline and not timeline.is_active(words.now):
            back = timeline.first_active(words.now, HORIZON)
            yield f"Its delay counts only active time, and there is none {words.until(back)}."
        else:
            yield "It is passing time in a delay, which needs no resource."
        program = self._model.programs.get(("steps", delay.name, "until"))
        endless = "It has no set end." if program else "It never ends."
        yield f"The delay ends at {words.moment(tx.due)}." if tx.due < NEVER else endless
        if program:
            yield f"It ends early if {quoted(program.text)} turns true."
            yield self._present_values(program, tx)

    def _shut_out(self, tx: Transaction, task: ServedQueue) -> Iterator[str]:
        words, limit = self._words, int(task.queue_limit)
        ahead = _ahead(task.entrance.lanes.values() if task.entrance else (), tx)
        full = f"The queue at {words.step(task.name)} is full (its limit is {limit:,})"
        if not limit:
            full = f"{words.step(task.name)} cannot start it yet, and has no room for a queue"
        yield f"{full}; {ahead:,} blocked ahead." if ahead else f"{full}; it is next to be let in."
        if tx.ties and tx.ties.hold and (units := tx.ties.hold.units):
            yield f"Meanwhile it ties up {words.units(units)}."
        if causes := self._obstacles(task.lane_of(tx).head() or tx, task):
            yield f"At {words.step(task.name)}, {causes}."

    def _queued(self, tx: Transaction, task: ServedQueue) -> Iterator[str]:
        words, lane = self._words, task.lane_of(tx)
        load = tx.job.load if tx.job else None
        ahead = _ahead([lane.line, load.line] if load else [lane.line], tx)
        position = f"{ahead:,} ahead" if ahead else "it is first in the queue"
        is_chosen = task.choose is not None and tx.tier != RESUMING and lane.size > 1
        if is_chosen:
            rule = quoted(self._model.programs["steps", task.name, "choose"].text)
            position = f"the next of {lane.size:,} is chosen by {rule}"
        head = lane.head()
        if causes := self._obstacles(tx, task):
            yield f"{causes}; {position}."
        elif head and head is not tx and (theirs := self._obstacles(head, task)):
            yield f"Only the first may start, and for that one {theirs}; {position}."
        elif self._simulation.finished:
            yield "The run ended before it could start."
        else:
            yield "Units are about to be given out, once all work that ends now has ended."
        if task.choose is not None and tx.tier != RESUMING:
            yield self._passed_over(tx, task)
        if tx.job and tx.job.own:
            part = "its set-up" if tx.job.setup_left else f"phase {tx.job.phase + 1}"
            held = words.units([each.unit for each in tx.job.own])
            yield f"It holds {held} until {part} can start."
        if tx.job and tx.job.was_interrupted and tx.remaining < NEVER:
            yield f"Its work was interrupted with {words.span(tx.remaining)} left to do."
        if urgent := sum(o.priority > tx.priority for o in lane.waiters() if o.tier != RESUMING):
            yield f"{urgent:,} in this queue {'has' if urgent == 1 else 'have'} a higher priority."
        if not task.closed:
            groups = [claim.group for match in _matches(tx, task) for claim in match.lacking()]
            for group in dict.fromkeys(groups):
                yield from whereabouts(words, group)
            for resource in dict.fromkeys(group.resource for group in groups):
                yield self._rivals(resource, task)
        yield from self._stock.prospects(tx)
        yield from self._prospects(tx, task)

    def _passed_over(self, tx: Transaction, task: ServedQueue) -> str:
        started = (other for other in self._at(task) if other.state == WORKING)
        later = [f"#{other.id}" for other in started if other.entered > tx.entered]
        return (
            f"It was passed over for {listed(later[:3], 'and')}, which came later." if later else ""
        )

    def _obstacles(self, tx: Transaction, task: ServedQueue) -> str:
        """Everything that keeps `tx` from starting, apart from those ahead of it."""
        words = self._words
        if task.closed and task.opening:
            opens = task.opening.timeline.first_active(words.now, HORIZON)
            return f"the step's schedule is not active {words.until(opens)}"
        causes = []
        if tx.job and (load := tx.job.load) and not load.is_ready:
            least = load.loads.terms.least
            causes.append(f"the load has {load.line.size:,} of the {least:,} that it needs")
        if task.places_short(tx) > 0 and isinstance(task, Conveyor):
            causes.append(no_room_on(task))
        elif task.places_short(tx) > 0:
            causes.append(f"the step is at its capacity of {task.capacity:,}")
        causes += self._stock.shortages(tx)
        by_need = [shortages(words, match) for match in _matches(tx, task)]
        if all(by_need):
            causes += dict.fromkeys(cause for each in by_need for cause in each)
        return ", and ".join(causes)

    def _rivals(self, resource: Resource, task: ServedQueue) -> str:
        others = [
            f"{int(step.waiting.value):,} at {self._words.step(name)}"
            for name, step in self._view.steps.items()
            if isinstance(step, ServedQueue) and step is not task and step.waiting.value
            if resource in step.needs.resources()
        ]
        title = self._words.resource(resource.name)
        return f"Also waiting for {title}: {listed(others, 'and')}." if others else ""

    def _prospects(self, tx: Transaction, task: ServedQueue) -> Iterator[str]:
        words = self._words
        if tx.job and tx.job.load and (due := tx.job.load.due) < NEVER:
            yield f"From {words.moment(due)} the load may start as it is."
        usable = {name for match in _matches(tx, task) for name in match.need.names()}
        for need in task.request_of(tx).needs:
            names = [name for name in need.names() if name not in usable]
            if names and words.now < tx.entered + need.after < NEVER:
                helpers = listed(map(words.resource, names))
                yield f"From {words.moment(tx.entered + need.after)} it may also use {helpers}."
                break
        if tx.due < NEVER:
            yield f"It gives up at {words.moment(tx.due)} if work has not started."

    def _at_gate(self, tx: Transaction, gate: Gate) -> Iterator[str]:
        program = self._model.programs["steps", gate.name, "until"]
        ahead = sum(1 for _ in takewhile(lambda other: other is not tx, queue_at(gate)))
        behind = f"; {ahead:,} ahead" if ahead else ""
        yield f"The gate is shut until {quoted(program.text)} is true{behind}."
        yield self._present_values(program, tx)

    def _present_values(self, program: Program, tx: Transaction) -> str:
        values = [
            f"{name} is {self._value(section, name, tx)}"
            for section, name in sorted(program.names)
            if section in ("attributes", "variables")
        ]
        return f"At present {listed(values, 'and')}." if values else ""

    def _value(self, section: str, name: str, tx: Transaction) -> str:
        return value_text(self._view.value(section, name, tx))

    def _in_batch(self, tx: Transaction, batch: Batch) -> Iterator[str]:
        words = self._words
        key, members = next(each for each in batch.groups.items() if tx in each[1])
        if (size := batch.size_of(key)) < UNLIMITED:
            yield f"Its batch has {len(members):,} of {size:,}."
        else:
            yield f"Its batch, of {len(members):,} so far, is waiting for its time to go."
        due = min(members[0].due, batch.event.due if batch.event else NEVER)
        if due < NEVER:
            latest = " at the latest" if size < UNLIMITED else ""
            yield f"It goes at {words.moment(due)}{latest}."
        if by := getattr(self._model.spec.steps[batch.name], "by", None):
            yield f"Only those whose {by} is {self._value('attributes', by, tx)} join it."

    def _at_join(self, tx: Transaction) -> Iterator[str]:
        owner = tx.ties.siblings.owner if tx.ties and tx.ties.siblings else tx
        late = [each for each in movers(owner) if each.place is not tx.place]
        others = "its other branch" if len(late) == 1 else f"{len(late):,} other branches"
        yield f"It waits to be joined by {others}, now at {self._places(late, tx)}."
        if late and late[0].state != DETAINED:
            reason = next(self._sentences(late[0]))
            yield f"At {self._words.step(late[0].place.name)}: {reason[0].lower()}{reason[1:]}"


def _is_held_up(tx: Transaction) -> bool:
    return is_between_phases(tx) or is_blocked(tx)


def _shown_at(tx: Transaction) -> str:
    """One who is shut out, with no earlier step to stay in, waits outside the full task."""
    outside = tx.state == SHUT_OUT and not is_blocked(tx)
    return (tx.bound_for if outside and tx.bound_for else tx.place).name


def _ahead(lines: Iterable[Line], tx: Transaction) -> int:
    others = (other for line in lines for other in transactions(line.tickets()))
    return sum(other.precedes(tx) and not other.wrapping for other in others)


def _matches(tx: Transaction, task: ServedQueue) -> Iterator[Match]:
    """The kernel's own verdict on each alternative that is open to `tx`."""
    for need in task.alternatives(task.lane_of(tx), tx):
        task.match.examine(need)
        yield task.match


def _capitalized(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
