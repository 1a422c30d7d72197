"""Tasks, and the workshops at which repairs wait for what they need."""

from functools import partial

from headrace.assembly.fields import Fields
from headrace.assembly.needs import alternatives_of, needs_of, set_terms
from headrace.assembly.places import locator_of, set_belt
from headrace.assembly.resources import ResourceBuilder, places_of
from headrace.assembly.state import State
from headrace.assembly.stocks import stocking_of
from headrace.kernel.base.lines import Line
from headrace.kernel.core.by_value import group_key
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.loads import LoadTerms
from headrace.kernel.core.resources import Resource
from headrace.kernel.core.transaction import Node
from headrace.kernel.expressions.operators import Constant
from headrace.kernel.steps.conveyor import Conveyor
from headrace.kernel.steps.fetching import FetchingQueue
from headrace.kernel.steps.move import Move
from headrace.kernel.steps.phases import Phase
from headrace.kernel.steps.queue import Opening
from headrace.kernel.steps.serving import Entrance, ServedQueue
from headrace.kernel.steps.task import INTERRUPTED, Task
from headrace.kernel.supply.duty import Duty
from headrace.kernel.supply.needs import Alternative, Needs, Wanted
from headrace.kernel.supply.setups import AlreadySetUp, Products, Setup
from headrace.model.schema import steps as schema


class Tasks:
    """Configures tasks one by one; `link` then settles what depends on them all."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.engine = state.engine
        self.tasks: list[ServedQueue] = []  # and moves and conveyors
        self.products: dict[tuple[Resource, str], Products] = {}  # by resource and attribute
        self.places: list[Duty] = []
        self.scrap: dict[Resource, dict[Node, Expr]] = {}  # the share, by machine and task

    def configure(self, task: Task, spec: schema.TaskStep, fields: Fields) -> None:
        state = self.state
        task.duration = fields.expr("duration")
        for at, phase in enumerate(spec.phases):
            own = fields.at("phases", at)
            needs = needs_of(state, phase.needs, own.at("needs"))
            task.phases.append(Phase(own.expr("duration"), needs, own.where()))
        task.interrupted = INTERRUPTED.index(spec.interrupted)
        task.on_start = fields.optional("on_start")
        task.after = fields.optional("after")
        self._set_serving(task, spec, fields)
        if spec.batch is not None:
            self._set_batch(task, spec.batch, fields.at("batch"))
        alternatives = self._alternatives(spec, fields)
        if spec.scrap is not None:
            self._set_scrap(task, fields.expr("scrap"), alternatives)
        if spec.setup is not None:
            self._set_setup(task, spec.setup, alternatives, fields)
        task.stocking = stocking_of(state, spec, fields)
        task.set_needs(Needs(alternatives, fields.blank))

    def configure_move(self, move: Move, spec: schema.MoveStep, fields: Fields) -> None:
        move.travel = self.state.travel
        move.destination = locator_of(self.state, spec.place, fields)
        move.pace = fields.optional("pace")
        move.handling = fields.expr("handling")
        move.on_start = fields.optional("on_start")
        self._set_serving(move, spec, fields)
        move.set_needs(Needs(self._alternatives(spec, fields), fields.blank))

    def configure_conveyor(self, belt: Conveyor, spec: schema.ConveyorStep, fields: Fields) -> None:
        belt.accumulates = spec.accumulates
        set_belt(belt, fields)
        self._set_queue(belt, spec, fields)
        belt.set_needs(needs_of(self.state, [], fields))

    def add_workshops(self, builder: ResourceBuilder) -> None:
        """A hidden task for each kind of failure whose repair needs resources."""
        kinds = builder.spec.kinds_of_failure()
        for (path, spec), failure in zip(kinds.items(), builder.failures, strict=True):
            if spec.needs:
                fields = builder.fields.at(*path)
                failure.workshop = task = Task(self.engine, fields.where(), fields.where("repair"))
                task.duration = failure.repair
                task.to = failure
                if spec.preempt:
                    task.full_terms().preempt = Constant(1.0)
                task.set_needs(needs_of(self.state, spec.needs, fields.at("needs")))
                self.tasks.append(task)

    def link(self) -> None:
        """Give each task that preempts the lines of all the work that it could displace."""
        users: dict[Resource, list[ServedQueue]] = {}
        for task in self.tasks:
            for resource in _resources_of(task):
                users.setdefault(resource, []).append(task)
                if isinstance(task, FetchingQueue) and any(m.pace for m in resource.members):
                    task.travel = self.state.travel
        for task in self.tasks:
            if task.terms is not None and task.terms.preempt is not None:
                sharing = [other for resource in _resources_of(task) for other in users[resource]]
                task.rivals = [_work_line(other) for other in dict.fromkeys([task, *sharing])]
            if task.opening is not None:
                _work_line(task)
                task.opening.fire()
        for duty in self.places:
            duty.fire()

    def _alternatives(self, spec: schema.ServedStep, fields: Fields) -> list[Alternative]:
        """Its own, then those of each overflow by how long it takes to open."""
        found = alternatives_of(self.state, spec.needs, fields.at("needs")) or [Alternative([], 0)]
        for at, overflow in enumerate(spec.overflow):
            own = fields.at("overflow", at)
            found += alternatives_of(
                self.state, overflow.needs, own.at("needs"), own.ticks("after")
            )
        return sorted(found, key=lambda alternative: alternative.after)

    def _set_queue(self, task: ServedQueue, spec: schema.QueuedStep, fields: Fields) -> None:
        self.tasks.append(task)
        task.target = fields.ticks("target")
        if spec.on_timeout is not None:
            task.on_timeout = self.state.steps[spec.on_timeout]
        if spec.on_reject is not None:
            task.on_reject = self.state.steps[spec.on_reject]
        task.successors = [task.to, task.on_timeout, task.on_reject]
        if spec.order != "fifo" or spec.patience or "preempt" in fields.programs:
            set_terms(task.full_terms(), spec.order, fields)
        if spec.queue_limit is not None:
            fields.follow_count("queue_limit", task.set_queue_limit)
            task.entrance = Entrance(task) if spec.when_full == "block" else None
        if fields.may_change("capacity") or fields.may_change("queue_limit"):
            self.engine.follows_variables = True

    def _set_serving(self, task: ServedQueue, spec: schema.ServedStep, fields: Fields) -> None:
        self._set_queue(task, spec, fields)
        if spec.keep:
            task.full_ending().keep = self.state.resources_called(spec.keep)
            for name in spec.keep:
                self.state.resources[name].may_be_kept = True
        if spec.choose is not None:
            task.choose = fields.expr("choose")
            task.has_choices = True
        fields.follow_amount("rank", task.set_rank, signed=True)
        if spec.capacity is not None:
            fields.follow_count("capacity", task.set_capacity)
        if spec.schedule is not None:
            task.opening = Opening(task, self.state.shared.timelines[spec.schedule])
            self.engine.agenda.register(task.opening)

    def _set_batch(self, task: Task, spec: schema.Load, fields: Fields) -> None:
        by = None if spec.by is None else self.state.read("attributes", spec.by)
        task.batch = terms = LoadTerms(by, fields.where())
        fields.follow_count("min", partial(_set_term, task, "least"), 1)
        fields.follow_count("max", partial(_set_term, task, "most"), 1)
        if fields.is_random("timeout"):
            terms.random_timeout = fields.expr("timeout")
        else:
            fields.follow_ticks("timeout", partial(_set_term, task, "timeout"))
        if fields.outline.followed:
            self.engine.follows_variables = True

    def _set_scrap(self, task: Task, share: Expr, alternatives: list[Alternative]) -> None:
        """As with a set-up, the machine is the first resource of each alternative."""
        for alternative in alternatives:
            if alternative.wanted:
                self.scrap.setdefault(alternative.wanted[0].resource, {})[task] = share

    def _set_setup(
        self, task: Task, spec: schema.Setup, alternatives: list[Alternative], fields: Fields
    ) -> None:
        """What is set up is the first resource of each alternative, or else the task's places."""
        own = fields.at("setup")
        task.setup = setup = Setup(own.expr("duration"), own.optional("per_job"), own.where())
        if spec.needs:
            task.setup_needs = needs_of(self.state, spec.needs, own.at("needs"))
        for alternative in alternatives:
            if not alternative.wanted:
                resource, duty = places_of(self.state, fields)
                self.places.append(duty)
                alternative.wanted.append(Wanted(resource, fields.where("capacity")))
            resource = alternative.wanted[0].resource
            products = setup.products[resource] = self._products(resource, spec.by)
            if spec.initial is not None:
                products.initial = group_key(
                    fields.runtime.store(f"attributes.{spec.by}", spec.initial)
                )
            if not isinstance(resource.preference, AlreadySetUp):
                resource.preference = AlreadySetUp(products)
            elif products is not resource.preference.usual:
                resource.preference.by_step[task] = products

    def _products(self, resource: Resource, attribute: str) -> Products:
        if (resource, attribute) not in self.products:
            products = Products(resource, self.state.read("attributes", attribute))
            self.products[resource, attribute] = products
            resource.add_rule(products)
        return self.products[resource, attribute]


def _set_term(task: Task, name: str, value: int) -> None:
    setattr(task.batch, name, value)
    task.revise_loads()


def _work_line(task: ServedQueue) -> Line:
    if task.working is None:
        task.working = Line()
    return task.working


def _resources_of(task: ServedQueue) -> list[Resource]:
    if not isinstance(task, Task):
        return task.needs.resources()
    needs = [task.needs, *[phase.needs for phase in task.phases]]
    needs += [] if task.setup_needs is None else [task.setup_needs]
    resources = [resource for each in needs for resource in each.resources()]
    if task.after is not None and task.ending is not None:
        resources += list(task.ending.release)  # they are wrapped up here
    return list(dict.fromkeys(resources))
