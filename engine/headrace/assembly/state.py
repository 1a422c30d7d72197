"""The model's state, as expressions see it."""

from collections.abc import Iterable
from functools import partial

from librt.vecs import vec
from mypy_extensions import i64

from headrace.assembly.items import finder_of, new_stock
from headrace.assembly.shared import Shared
from headrace.checks.model import Model
from headrace.checks.places import place_called
from headrace.kernel.base.context import Context, Fault, Limits
from headrace.kernel.base.levels import Level
from headrace.kernel.base.signals import Signal
from headrace.kernel.core.by_value import ByValue
from headrace.kernel.core.engine import Engine
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.journeys import NOWHERE
from headrace.kernel.core.resources import Resource
from headrace.kernel.core.step import Step
from headrace.kernel.core.waiting import AwaitedAssignment, WaitingBranches
from headrace.kernel.expressions.sorter import Positions, Sorter
from headrace.kernel.readings import state as readings
from headrace.kernel.readings import units
from headrace.kernel.readings.places import AtPlace, AtUnit, Distance, End
from headrace.kernel.steps.route import Progress, SumLeft
from headrace.kernel.steps.task import Task
from headrace.kernel.supply.diaries import Diaries
from headrace.kernel.supply.needs import LastUsed
from headrace.kernel.supply.stock_uses import ItemLevel
from headrace.kernel.supply.travel import Locator, Travel
from headrace.language.base.values import to_text
from headrace.limits import GENERATION, OPEN_TRANSACTIONS, REPEATS
from headrace.wording import quoted


class State:
    """Variables, the places of attributes, and the steps and resources by name."""

    def __init__(self, model: Model, shared: Shared, context: Context) -> None:
        self.model = model
        self.shared = shared
        self.context = context
        types = model.scope.attributes
        numeric = [name for name in types if types[name].is_numeric and name != "priority"]
        others = [name for name in types if not types[name].is_numeric]
        self.numbers = {name: index for index, name in enumerate(["priority", *numeric])}
        self.objects = {name: index for index, name in enumerate(others)}
        self.variables: dict[str, Level | readings.ObjectVariable] = {
            name: Level(context) if type_.is_numeric else readings.ObjectVariable()
            for name, type_ in model.scope.variables.items()
        }
        limits = Limits(OPEN_TRANSACTIONS, GENERATION, REPEATS)
        self.branches = WaitingBranches()
        slots = len(self.numbers) + len(shared.remembered)
        self.notes = {path: slot for slot, path in enumerate(shared.noted, slots)}
        self.engine = Engine(context, limits, slots + len(self.notes), len(self.objects))
        self.engine.population.not_inherited = vec[i64](list(self.notes.values()))
        self.travel = Travel(self.engine, shared.distances)
        self.steps: dict[str, Step] = {}
        self.diaries: dict[str, Diaries] = {}  # of each resource that is booked
        self.resources = {name: Resource(self.engine, name) for name in model.spec.resources}
        self.stocks = {name: new_stock(self.engine, model, name) for name in model.spec.stocks}
        for slot, name in enumerate(shared.remembered, len(self.numbers)):
            self.resources[name].last_used_slot = slot
            self.resources[name].add_rule(LastUsed())

    def resources_called(self, names: Iterable[str]) -> vec[Resource]:
        return vec[Resource]([self.resources[name] for name in names])

    def steps_that_begin(self, name: str) -> list[Step]:
        """Work at a sub-process starts at one of the tasks in it, if it has any."""
        inside = [self.steps[each] for each in self.with_members([name])]
        return [step for step in inside if isinstance(step, Task)] or [self.steps[name]]

    def read(self, section: str, name: str) -> Expr:
        if section == "variables":
            variable = self.variables[name]
            return readings.LevelValue(variable) if isinstance(variable, Level) else variable
        if name in self.numbers:
            return readings.NumberAttribute(self.numbers[name])
        return readings.ObjectAttribute(self.objects[name])

    def assign(self, section: str, name: str, value: Expr) -> Expr:
        if section == "variables":
            variable = self.variables[name]
            if isinstance(variable, Level):
                return readings.SetLevel(variable, value)
            return readings.SetObjectVariable(variable, value)
        assignment: Expr = (
            readings.SetNumberAttribute(self.numbers[name], value)
            if name in self.numbers
            else readings.SetObjectAttribute(self.objects[name], value)
        )
        if name in self.shared.awaited_attributes:
            return AwaitedAssignment(assignment, self.branches)
        return assignment

    def state(self, function: str, names: list[str], where: str, *given: Expr) -> Expr:
        match function:
            case "wip":
                return self._wip(names, where)
            case "queue":
                return readings.LevelValue(self.steps[names[0]].waiting)
            case "busy":
                return readings.Busy(self.resources[names[0]])
            case "idle":
                return readings.Idle(self.resources[names[0]])
            case "isActive":
                return readings.IsActive(self.context, self.shared.timelines[names[0]])
            case "timeLeft":
                return readings.TimeLeft(self.context, self.shared.timelines[names[0]])
            case "member":
                return units.MemberName(self.resources[names[0]])
            case "unit":
                return units.UnitNumber(self.resources[names[0]])
            case "present":
                return units.IsPresent(self.resources[names[0]])
            case "free":
                return units.FreeWithSkill(self.resources[names[0]], given[0], where)
            case "onHand" | "onOrder" if given:
                return self._item_level(function, names[0], given[0], where)
            case "onHand" | "onOrder":
                return readings.LevelValue(self._stock_level(function, names[0]))
            case "distance":
                start, end = [self._end(names[at], given[at], where) for at in range(2)]
                return Distance(self.shared.distances, start, end, where)
            case "previous":
                return self._previous(where)
            case "sumLeft" | "rowsLeft":
                sums = self.shared.routes[names[0]].sums_left(names[1] if names[1:] else None)
                return SumLeft(self.progress(names[0]), sums)
            case "id":
                return readings.Identity()
            case "age":
                return readings.Age(self.context)
            case "spawn":
                return readings.Spawn(self.engine, self.steps[names[0]], where)
        raise KeyError(function)

    def sorter(self, attribute: str, positions: Positions) -> Sorter:
        return Sorter(self.read("attributes", attribute), attribute in self.numbers, positions)

    def progress(self, route: str) -> Progress:
        rows = self.shared.routes[route]
        sorter = self.sorter(rows.routing.by, rows.positions)
        return Progress(sorter, rows.edges, self.notes["steps", route])

    def variable_signal(self, name: str) -> Signal:
        return signal_of(self.variables[name])

    def signals(self, function: str, names: list[str]) -> list[Signal]:
        """One of these is sent whenever a call's value changes. Empty if it sends none."""
        match function:
            case "wip" if names:
                return [signal_of(self.steps[name]) for name in self.with_members(names)]
            case "wip":
                return [signal_of(self.engine.population.wip)]
            case "queue":
                return [signal_of(self.steps[names[0]].waiting)]
            case "busy" | "idle" | "free" | "member" | "unit" | "present":
                resource = self.resources[names[0]]
                return [signal_of(resource.busy_level()), signal_of(resource.on_duty)]
            case "onHand" | "onOrder":
                return [signal_of(self._stock_level(function, names[0]))]
        return []

    def _stock_level(self, function: str, name: str) -> Level:
        stock = self.stocks[name]
        return stock.on_hand if function == "onHand" else stock.on_order

    def _item_level(self, function: str, name: str, item: Expr, where: str) -> Expr:
        if name not in self.model.items:
            raise Fault(where, f"'{name}' has no 'items'; write {function}({name})")
        find = finder_of(self.stocks[name], self.model.items[name], to_text, where)
        return ItemLevel(ByValue(item, False, find), function == "onOrder")

    def _wip(self, names: list[str], where: str) -> Expr:
        if names:
            return readings.WipAt([self.steps[name] for name in self.with_members(names)])
        wip = self.engine.population.wip
        match where.split("."):
            case ["steps", gate, "until"] if self.model.spec.steps[gate].type == "gate":
                return readings.WipOutside(wip, self.steps[gate])
        return readings.LevelValue(wip)

    def _end(self, section: str, name: Expr, where: str) -> End:
        """Of a distance. `name` gives the name of a place or a resource, as `section` says."""
        if section == "resources":
            return AtUnit(self.resources[str(name.value(self.engine.population.blank))], where)
        if section == "places":
            find = partial(self._place_number, where)
            return AtPlace(Locator(NOWHERE, ByValue(name, False, find)))
        return End()

    def _place_number(self, where: str, value: object) -> int:
        name = place_called(self.shared.place_names, to_text(value))
        if name is None:
            raise Fault(where, f"distance: there is no place called {quoted(to_text(value))}")
        return self.model.ways.numbers[name]

    def _previous(self, where: str) -> Expr:
        _, name, key = where.split(".")[:3]
        task = self.steps[name]
        assert isinstance(task, Task)
        return units.PreviousOnOffer(task) if key == "choose" else units.Previous(task)

    def with_members(self, names: list[str]) -> set[str]:
        """These steps, and all that are inside any of them."""
        steps = self.model.spec.steps
        found = set(names)
        holders = {name for name in names if steps[name].type == "subprocess"}
        while holders:
            holders = {name for name, step in steps.items() if step.inside in holders}
            found |= holders
        return found


def signal_of(holder: Level | Step | readings.ObjectVariable) -> Signal:
    signal = holder.signal
    if signal is None:
        signal = holder.signal = Signal()
    return signal
