"""A model's groupings: the measures again in each cell of a table, and in its margins."""

from itertools import product
from typing import final

from headrace.assembly.state import State
from headrace.calendars.periods import Periods
from headrace.kernel.base.periods import PeriodFinder
from headrace.kernel.core.cells import BY_ARRIVAL, BY_EVENT, Cell, Entries, Stamp
from headrace.kernel.core.ledgers import Grouping
from headrace.kernel.core.step import Step
from headrace.kernel.expressions.control import then
from headrace.limits import GROUPING_CELLS


@final
class CrossTable:
    """One grouping. A percentile cannot be added up, so each margin has ledgers of its own."""

    def __init__(self, state: State, name: str, queues: dict[str, Step], warm_up: int) -> None:
        self.path = path = f"groupings.{name}"
        spec = state.model.spec.groupings[name]
        context = state.engine.context
        self.attributes: list[str] = list(spec.by)
        self.periods = Periods(state.model.timebase, spec.period) if spec.period else None
        self.finder: PeriodFinder | None = None
        if self.periods is not None:
            self.finder = PeriodFinder(self.periods.start, GROUPING_CELLS, f"{path}.period")
        dated = BY_ARRIVAL if spec.dated == "arrival" and spec.period else BY_EVENT
        if spec.step is not None:
            dated = state.notes["groupings", name]
            for step in state.steps_that_begin(spec.step):
                if step.name in queues:
                    step.after_wait = then(Stamp(context, dated), step.after_wait)
                else:
                    step.on_enter = then(Stamp(context, dated), step.on_enter)
        # Those still in the model belong to no period of events, since theirs is yet to come.
        self.has_open = dated != BY_EVENT or self.periods is None
        self.has_visits = spec.step is None
        targets = len(state.engine.population.targets)
        # By which of the attributes, and then the period, each tells apart.
        self.groupings: dict[tuple[bool, ...], Grouping] = {}
        for kept in product((True, False), repeat=len(spec.by) + bool(spec.period)):
            names = [by for at, by in enumerate(spec.by) if kept[at]]
            read = [state.read("attributes", by) for by in names]
            sizes = [len(state.model.scope.attributes[by].options) for by in names]
            cell = Cell(context, read, sizes, self.finder if kept[-1] else None, dated, warm_up)
            grouping = Grouping(path, cell, 0 not in sizes, targets, GROUPING_CELLS)
            self.groupings[kept] = grouping
            if self.has_visits:
                for each in state.steps.values():
                    each.on_enter = then(each.on_enter, Entries(grouping, each.index))
