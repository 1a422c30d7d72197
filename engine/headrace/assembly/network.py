"""Everything that one replication runs on."""

from collections.abc import Callable

from librt.vecs import append

from headrace.assembly.conditions import watched
from headrace.assembly.details import Details
from headrace.assembly.fields import Fields, Followers
from headrace.assembly.generators import build_generators
from headrace.assembly.resources import ResourceBuilder, level_at_start
from headrace.assembly.shared import or_never, shared_by
from headrace.assembly.state import State
from headrace.assembly.steps import STEP_TYPES, Steps
from headrace.assembly.stocks import StockBuilder
from headrace.assembly.targets import build_targets
from headrace.assembly.tasks import Tasks
from headrace.calendars.periods import Periods
from headrace.calendars.timebase import DAY
from headrace.checks.model import Model
from headrace.kernel.base.agenda import WARM_UP
from headrace.kernel.base.context import NEVER, Context
from headrace.kernel.base.levels import Level
from headrace.kernel.base.periods import PeriodFinder
from headrace.kernel.base.snapshots import Snapshots
from headrace.kernel.base.spread import Spread
from headrace.kernel.core.calendar import CalendarEvent
from headrace.kernel.core.conditions import Milestone
from headrace.kernel.core.engine import Callback
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.generator import Generator
from headrace.kernel.core.ledgers import HOURS_PER_WEEK, Arrival, Breakdown, Grouping
from headrace.kernel.core.step import Step
from headrace.kernel.expressions.operators import Constant
from headrace.kernel.supply.stock_orders import Supplier
from headrace.language import Printed, Runtime
from headrace.limits import REPORT_INTERVALS, REPORT_VALUES
from headrace.results.replication import BY_HOUR_OF_WEEK, BY_INTERVAL

TREND_WINDOWS = 8


class Network:
    """The kernel's steps, resources and generators by name. From outside, only read them."""

    def __init__(
        self, model: Model, context: Context, console: Callable[[Printed], None] | None
    ) -> None:
        self.model = model
        self.context = context
        self.state = state = State(model, shared_by(model), context)
        self.engine = engine = state.engine
        self.resources = state.resources
        self.stocks = state.stocks
        self.steps = state.steps
        self.queues: dict[str, Step] = {}
        for name, spec in model.spec.steps.items():
            step_type = STEP_TYPES[type(spec)]
            self.steps[name] = step_type.make(engine, name)
            if step_type.has_queue:
                self.queues[name] = self.steps[name]
        self.runtime = Runtime(model.scope, context, state, model.tables, console)
        followers: Followers = {name: [] for names in model.followed.values() for name in names}
        self.fields = Fields(state.shared.outline, self.runtime, engine.population.blank, followers)
        self.builders: dict[str, ResourceBuilder] = {}
        self.generators: dict[str, Generator] = {}
        self.suppliers: dict[str, Supplier] = {}  # by stock
        self.events: dict[str, CalendarEvent] = {}
        self.milestones: dict[str, Milestone] = {}
        self.targets: list[str] = []  # the measure of each of the population's targets
        self.warm_up = 0
        self.is_warm = True
        self.trend: Snapshots | None = None
        self.curves: Snapshots | None = None
        self.details = Details()

    def start(self) -> None:
        """Set the variables and run `on_start`; then all that is evaluated once can use them."""
        self._initialize()
        self.runtime.start()
        if self.model.spec.report.distributions:
            for statistic in self.runtime.statistics.values():
                statistic.spread = Spread()
        self._run_on_start()
        self._set_run(self.fields.at("run"))
        self._add_events()
        self._add_flow()
        self._add_goals()
        self._add_report(self.fields.at("report"))
        self._watch_trend()

    def run_action(self, key: str) -> None:
        action = self.fields.at("run").optional(key)
        if action is not None:
            action.run(self.engine.population.blank)

    def levels(self) -> dict[str, Level]:
        """All that has a value over time, by the name of its gauge."""
        levels = {"transactions.wip": self.engine.population.wip}
        for name, step in self.queues.items():
            levels[f"steps.{name}.queue"] = step.waiting
        for name, resource in self.resources.items():
            levels[f"resources.{name}.busy"] = resource.busy_level()
            levels[f"resources.{name}.on_duty"] = resource.on_duty
            levels[f"resources.{name}.scheduled"] = resource.scheduled
        for name, stock in self.stocks.items():
            levels[f"stocks.{name}.on_hand"] = stock.on_hand
            levels[f"stocks.{name}.on_order"] = stock.on_order
        for name, level in self.numeric_variables().items():
            levels[f"variables.{name}"] = level
        return levels

    def numeric_variables(self) -> dict[str, Level]:
        options = self.model.scope.options
        return {
            name: variable
            for name, variable in self.state.variables.items()
            if isinstance(variable, Level) and f"variables.{name}" not in options
        }

    def _initialize(self) -> None:
        population = self.engine.population
        for section, names in self.model.starting_order.items():
            for name in names:
                fields = self.fields.at(section, name)
                program = fields.programs.get("initial")
                if program is None:
                    value: Expr = Constant(self._first_option(f"{section}.{name}"))
                else:
                    value = fields.expr("initial")
                assignment = self.state.assign(section, name, value)
                if section == "variables" or program is None or program.constant is not None:
                    assignment.run(population.blank)
                else:
                    population.initializers = append(population.initializers, assignment)

    def _first_option(self, owner: str) -> float:
        options = self.model.scope.options.get(owner)
        return self.runtime.store(owner, options[0]) if options else 0.0

    def _run_on_start(self) -> None:
        program = self.fields.at("run").programs.get("on_start")
        asked = (
            [name for section, name in program.names if section == "resources"] if program else []
        )
        for name in asked:
            level = level_at_start(self.state, name, self.fields.at("resources", name))
            self.resources[name].pretend_free(level)
        self.run_action("on_start")
        for name in asked:
            self.resources[name].pretend_free(0)

    def _set_run(self, run: Fields) -> None:
        engine = self.engine
        engine.length = run.ticks("length")
        self.context.ends_at_last_move = engine.length == NEVER
        engine.closing = engine.length == 0
        engine.dispatcher.oldest_first = self.model.spec.run.order == "oldest"
        self.warm_up = run.ticks("warmup")
        if self.warm_up > 0:
            self.is_warm = False
            timer = Callback(self._end_warm_up)
            engine.agenda.register(timer)
            engine.agenda.set(timer, self.warm_up, WARM_UP, 0)

    def _end_warm_up(self) -> None:
        self.is_warm = True
        self.engine.restart_statistics()
        self.runtime.restart_statistics()
        self.state.travel.restart()
        self.details.restart()
        for level in self.numeric_variables().values():
            level.restart()
        for stock in self.stocks.values():
            stock.restart()

    def _add_events(self) -> None:
        engine = self.engine
        for index, (name, moments) in enumerate(self.model.events.items()):
            event = CalendarEvent(engine, index, moments.between, or_never(moments.settled))
            event.action = self.fields.at("events", name).optional("do")
            self.events[name] = event
            engine.agenda.register(event)
            event.plan()
        engine.calendar = list(self.events.values())

    def _add_flow(self) -> None:
        state, engine = self.state, self.engine
        for name in self.resources:
            self.builders[name] = ResourceBuilder(state, name, self.fields.at("resources", name))
        builders = list(self.builders.values())
        tasks = Tasks(state)
        Steps(state, tasks, self.events).configure_all(self.fields)
        for builder in builders:
            tasks.add_workshops(builder)
        tasks.link()
        for builder in builders:
            builder.follow_production(self.warm_up, tasks.scrap.get(builder.resource, {}))
            builder.follow_places()
            builder.open()
        self.generators = build_generators(state, self.events, self.fields)
        # Stocks are examined after gates and generators, so an order covers what those set off.
        for name, stock in self.stocks.items():
            own = self.fields.at("stocks", name)
            self.suppliers[name] = StockBuilder(state, stock, own).build()
        engine.steps = list(self.steps.values())
        engine.resources = list(self.resources.values())
        engine.generators = [*self.generators.values(), *self.suppliers.values()]

    def _add_goals(self) -> None:
        population = self.engine.population
        self.targets = build_targets(self.state, self.fields, self.queues)
        for name in self.model.spec.milestones:
            when = watched(self.state, self.fields.at("milestones", name), "when")
            self.milestones[name] = Milestone(self.engine.conditions, when, population.blank)

    def _add_report(self, fields: Fields) -> None:
        report = self.model.spec.report
        self.details.add(self.state, self.queues, self.warm_up)
        if report.interval is None and not report.by and not self.details.tables:
            return
        interval = int(NEVER)
        finder: PeriodFinder | None = None
        if self.model.glossary.interval is not None:
            periods = Periods(self.model.timebase, self.model.glossary.interval)
            interval = round(periods.mean_days * DAY)
            finder = PeriodFinder(periods.start, REPORT_INTERVALS, "report.interval")
        elif report.interval is not None:
            interval = fields.interval("interval")
        targets = len(self.targets)
        breakdown = self.engine.breakdown = Breakdown(interval, self.state.shared.locate)
        breakdown.warm_up = self.warm_up
        breakdown.periods = finder
        for name in report.by:
            by, is_numeric = self.state.read("attributes", name), name in self.state.numbers
            grouping = Grouping(f"attributes.{name}", by, is_numeric, targets, REPORT_VALUES)
            breakdown.groupings.append(grouping)
        if report.interval is not None:
            breakdown.groupings += [
                Grouping(BY_INTERVAL, Arrival(True), True, targets, REPORT_INTERVALS),
                Grouping(BY_HOUR_OF_WEEK, Arrival(False), True, targets, HOURS_PER_WEEK),
            ]
            levels = list(self.levels().values())
            first = interval if finder is None else int(finder.end_after(0))
            self.curves = Snapshots(levels, first, interval, 1.0, REPORT_INTERVALS)
            self.curves.periods = finder
            self.engine.snapshots.append(self.curves)
        breakdown.with_waits += breakdown.groupings
        for table in self.details.tables:
            breakdown.groupings += table.groupings.values()
            if table.has_visits:
                breakdown.with_waits += table.groupings.values()

    def _watch_trend(self) -> None:
        """Read the queues in equal windows or, if the end is not known, in ever longer ones."""
        length = self.engine.length
        gap, growth = (length - self.warm_up) // TREND_WINDOWS, 1.0
        if length == NEVER:
            gap, growth = self.model.timebase.unit_ticks, 1.3
        if gap > TREND_WINDOWS:
            levels = [step.waiting for step in self.queues.values()]
            self.trend = Snapshots(levels, self.warm_up, gap, growth, REPORT_INTERVALS)
            self.engine.snapshots.append(self.trend)
