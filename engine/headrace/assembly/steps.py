"""Steps, and the ways between them."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from librt.vecs import vec

from headrace.assembly.booking import configure_book
from headrace.assembly.conditions import set_parts, watched
from headrace.assembly.fields import Fields
from headrace.assembly.places import then_placed
from headrace.assembly.routings import value_in_words
from headrace.assembly.state import State
from headrace.assembly.tasks import Tasks
from headrace.checks.branch_names import branches_by_name
from headrace.checks.steps import chances_complaint
from headrace.kernel.base.percentiles import Durations
from headrace.kernel.core.calendar import CalendarEvent
from headrace.kernel.core.engine import Engine
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.station import TimedStep
from headrace.kernel.core.step import Exit, Step
from headrace.kernel.core.transaction import COMPLETED, OUTCOMES, Node
from headrace.kernel.expressions.sorter import Positions
from headrace.kernel.steps.batch import Batch, Unbatch
from headrace.kernel.steps.book import Book
from headrace.kernel.steps.conveyor import Conveyor
from headrace.kernel.steps.decision import Decision, Way
from headrace.kernel.steps.delay import Delay, DelayRoom
from headrace.kernel.steps.end import End
from headrace.kernel.steps.gate import Gate, GateRoom
from headrace.kernel.steps.move import Move
from headrace.kernel.steps.route import Route, TakenCell
from headrace.kernel.steps.serving import ServedQueue
from headrace.kernel.steps.sharing import InTurn, Shortest
from headrace.kernel.steps.split_join import Join, Split
from headrace.kernel.steps.subprocess import Return, Subprocess
from headrace.kernel.steps.task import Task
from headrace.language.base.types import option_key
from headrace.model.schema.steps import (
    BaseStep,
    BatchStep,
    BookStep,
    ConveyorStep,
    DecisionStep,
    DelayStep,
    EndStep,
    GateStep,
    JoinStep,
    MoveStep,
    OneWayStep,
    RouteStep,
    SplitStep,
    SubprocessStep,
    TaskStep,
    UnbatchStep,
)


class Steps:
    """Configures the steps, which already exist so that expressions could name them."""

    def __init__(self, state: State, tasks: Tasks, events: dict[str, CalendarEvent]) -> None:
        self.state = state
        self.engine = state.engine
        self.tasks = tasks
        self.events = events
        self.steps = state.steps
        self.returns = {
            name: Return(step) for name, step in self.steps.items() if isinstance(step, Subprocess)
        }

    def configure_all(self, fields: Fields) -> None:
        for name, spec in self.state.model.spec.steps.items():
            self._configure(self.steps[name], spec, fields.at("steps", name))
        blocking = [task for task in self.tasks.tasks if task.entrance is not None]
        if blocking or any(isinstance(step, Join) for step in self.steps.values()):
            self._note_predecessors()
            self._mark_blockable(blocking)

    def destination(self, name: str | None, inside: str | None = None) -> Node:
        if name is not None:
            return self.steps[name]
        return self.engine.exits[COMPLETED] if inside is None else self.returns[inside]

    def _configure(self, step: Step, spec: BaseStep, fields: Fields) -> None:
        place = None if isinstance(spec, MoveStep) else spec.place
        step.on_enter = then_placed(self.state, fields.optional("on_enter"), place, fields)
        step.on_exit = fields.optional("on_exit")
        step.cost = fields.optional("cost")
        step.scope = None if spec.inside is None else self.steps[spec.inside]
        if isinstance(spec, OneWayStep):
            step.to = self.destination(spec.to, spec.inside)
            step.successors = [step.to]
        if isinstance(step, TimedStep) and (release := getattr(spec, "release", None)):
            step.full_ending().release = self.state.resources_called(release)
        configure = STEP_TYPES[type(spec)].configure
        if configure is not None:
            configure(self, step, spec, fields)

    def _task(self, task: Task, spec: TaskStep, fields: Fields) -> None:
        self.tasks.configure(task, spec, fields)

    def _move(self, move: Move, spec: MoveStep, fields: Fields) -> None:
        self.tasks.configure_move(move, spec, fields)

    def _conveyor(self, belt: Conveyor, spec: ConveyorStep, fields: Fields) -> None:
        self.tasks.configure_conveyor(belt, spec, fields)

    def _delay(self, step: Delay, spec: DelayStep, fields: Fields) -> None:
        step.duration = fields.expr("duration")
        step.timeline = self.state.shared.timelines.get(spec.schedule or "")
        if spec.until is not None:
            self._early_end(step, spec, fields)

    def _book(self, step: Book, spec: BookStep, fields: Fields) -> None:
        configure_book(self.state, step, spec, fields)

    def _route(self, step: Route, spec: RouteStep, fields: Fields) -> None:
        step.each = self.steps[spec.each]
        step.successors = [step.each, step.to]
        step.progress = progress = self.state.progress(step.name)
        step.assignments = vec[Expr](
            [
                self.state.assign("attributes", attribute, TakenCell(cells, progress))
                for attribute, cells in self.state.shared.routes[step.name].columns.items()
            ]
        )

    def _split(self, step: Split, spec: SplitStep, fields: Fields) -> None:
        step.successors = [self.steps[name] for name in spec.to]
        step.copies = fields.optional("copies")

    def _subprocess(self, step: Subprocess, spec: SubprocessStep, fields: Fields) -> None:
        step.first = self.destination(spec.start, step.name)
        step.successors = [step.first]
        self.returns[step.name].successors = [step.to]

    def _decision(self, step: Decision, spec: DecisionStep, fields: Fields) -> None:
        step.takes_all = spec.pick == "all"
        step.successors = [self.destination(branch.to, spec.inside) for branch in spec.branches]
        if spec.by is not None:
            self._name_branches(step, spec, spec.by)
            return
        if spec.pick == "in_turn":
            step.sharing = InTurn()
        elif spec.pick == "shortest":
            step.sharing = Shortest(step, [self._counted_at(to) for to in step.successors])
        for index, (branch, to) in enumerate(zip(spec.branches, step.successors, strict=True)):
            own = fields.at("branches", index)
            if branch.when is not None or step.sharing is not None:
                step.add_way(Way(to, own.optional("when")))
            elif branch.chance is None:
                step.otherwise = to
            else:
                step.add_way(way := Way(to, None))
                own.follow_amount("chance", partial(step.set_chance, way))
        if any(branch.chance is not None for branch in spec.branches):
            step.stream = fields.runtime.stream(fields.where("branches"))
            step.complaint = chances_complaint
            step.add_up_chances()

    def _name_branches(self, step: Decision, spec: DecisionStep, by: str) -> None:
        model = self.state.model
        names = branches_by_name(model.spec, spec)
        options = model.scope.type_of("attributes", by).options
        if "" in names:
            step.otherwise = step.successors[names[""]]
        keys: list[float | str] = []
        for position, value in enumerate(options or tuple(names)):
            if option_key(value) in names:
                keys.append(float(position) if options else value)
                step.add_way(Way(step.successors[names[option_key(value)]], None))
        step.sorter = self.state.sorter(by, Positions(keys))
        step.wording = partial(value_in_words, model, by)

    def _counted_at(self, node: Node) -> list[Step]:
        names = self.state.with_members([node.name]) if isinstance(node, Step) else set()
        return [self.steps[name] for name in names]

    def _batch(self, step: Batch, spec: BatchStep, fields: Fields) -> None:
        if fields.is_random("size"):
            step.random_size = fields.expr("size")
        else:
            fields.follow_count("size", step.set_size, 1)
        if fields.is_random("timeout"):
            step.random_timeout = fields.expr("timeout")
        else:
            fields.follow_ticks("timeout", step.set_timeout)
        step.may_change = fields.may_change("size") or fields.may_change("timeout")
        step.by = None if spec.by is None else self.state.read("attributes", spec.by)
        if spec.event is not None:
            step.event = self.events[spec.event]
            step.event.batches.append(step.flush)

    def _early_end(self, step: Delay, spec: DelayStep, fields: Fields) -> None:
        on_early = step.to if spec.on_early is None else self.steps[spec.on_early]
        until = watched(self.state, fields, "until")
        step.room = room = DelayRoom(step, until, self.state.branches, on_early)
        set_parts(self.state, room, fields)
        step.successors = [step.to, on_early]

    def _gate(self, step: Gate, spec: GateStep, fields: Fields) -> None:
        step.room = GateRoom(step, watched(self.state, fields, "until"), self.state.branches)
        set_parts(self.state, step.room, fields)

    def _end(self, step: End, spec: EndStep, fields: Fields) -> None:
        if spec.inside is not None and spec.outcome == "completed":
            step.to = self.returns[spec.inside]
        else:
            step.to = way_out = Exit(self.engine, OUTCOMES.index(spec.outcome))
            way_out.cycle = Durations()
        step.successors = [step.to]

    def _note_predecessors(self) -> None:
        nodes: list[Node] = [*self.steps.values(), *self.returns.values()]
        for node in nodes:
            for successor in node.successors:
                self.engine.predecessors.setdefault(successor, []).append(node)

    def _mark_blockable(self, blocking: list[ServedQueue]) -> None:
        """Find the steps from which a full queue can be reached without time passing."""
        pending: list[Node] = [*blocking]
        seen = set(pending)
        while pending:
            for node in self.engine.predecessors.get(pending.pop(), []):
                if isinstance(node, TimedStep):
                    node.full_ending().may_block = True
                elif node not in seen:
                    seen.add(node)
                    pending.append(node)


class StepType(NamedTuple):
    make: Callable[[Engine, str], Step]
    configure: Callable[[Steps, Any, Any, Fields], None] | None  # given the step and its spec
    has_queue: bool = False  # so it has the measures of waits, and can be unstable


STEP_TYPES: dict[type, StepType] = {
    TaskStep: StepType(Task, Steps._task, has_queue=True),
    MoveStep: StepType(Move, Steps._move, has_queue=True),
    ConveyorStep: StepType(Conveyor, Steps._conveyor, has_queue=True),
    DelayStep: StepType(Delay, Steps._delay),
    BookStep: StepType(Book, Steps._book, has_queue=True),
    DecisionStep: StepType(Decision, Steps._decision),
    RouteStep: StepType(Route, Steps._route),
    SplitStep: StepType(Split, Steps._split),
    JoinStep: StepType(Join, None, has_queue=True),
    BatchStep: StepType(Batch, Steps._batch, has_queue=True),
    UnbatchStep: StepType(Unbatch, None),
    GateStep: StepType(Gate, Steps._gate, has_queue=True),
    SubprocessStep: StepType(Subprocess, Steps._subprocess),
    EndStep: StepType(End, Steps._end),
}
