"""Reading a replication's measures off the kernel. Reading changes nothing."""

import math
from typing import final

from headrace.assembly.booking import share_booked
from headrace.assembly.figure_names import (
    CYCLE_NAMES,
    OUTCOME_NAMES,
    PERCENTS,
    TIME_NAMES,
    SpreadNames,
    StepNames,
    TargetNames,
    names_of_step,
)
from headrace.assembly.network import Network
from headrace.assembly.stock_figures import stock_figures
from headrace.assembly.traffic import traffic_figures
from headrace.assembly.unit_figures import ResourceReader, ratio
from headrace.kernel.base.context import NEVER
from headrace.kernel.base.percentiles import Durations
from headrace.kernel.core.ledgers import NO_VISITS, Ledger, StepLedger
from headrace.kernel.core.station import UNSTARTED, Station
from headrace.kernel.core.step import Exit, Step
from headrace.kernel.core.transaction import COMPLETED, Transaction
from headrace.kernel.core.verdicts import Verdicts
from headrace.kernel.steps.book import Book
from headrace.kernel.steps.delay import Delay
from headrace.kernel.steps.end import End
from headrace.kernel.steps.serving import ServedQueue
from headrace.results.names import parse_name
from headrace.results.replication import BY_MEMBER, BY_UNIT, Figures

_AS_THEY_STAND = ("run.end_time", "transactions.open", "transactions.open_age.", "milestones.")


@final
class Reader:
    """The figures of a network as it stands. Counts are ints, and all else floats."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.end = int(network.engine.end())
        self.unit = network.context.ticks_per_unit
        self.population = network.engine.population
        self.created = int(self.population.counted - self.population.counted_in_warm_up)
        present = self.population.present() if self.population.open else []
        self.open = [tx for tx in present if not tx.proxy and tx.weight]
        self.awaiting: dict[object, list[Transaction]] = {}  # their first units, by step
        for tx in present:
            if tx.job is not None and tx.job.waiters is not None:
                self.awaiting.setdefault(tx.place, []).extend(tx.job.waiters)
        self.names: dict[Step, StepNames] = {
            s: names_of_step(s.path) for s in network.steps.values()
        }
        self.target_names = [TargetNames(share) for share in network.targets]
        self.no_waits: dict[Step, Figures] = {}  # most groups never reach most steps
        self.left_out = self._not_yet_due()
        self.resources = [ResourceReader(each, self.end) for each in network.builders.values()]

    def measures(self) -> Figures:
        network = self.network
        figures: Figures = {}
        self._add_flow(figures)
        for source in network.generators.values():
            figures[f"{source.path}.created"] = int(source.made - source.made_in_warm_up)
            figures[f"{source.path}.discarded_inactive"] = int(source.discarded_inactive)
            figures[f"{source.path}.discarded_suppressed"] = int(source.discarded_suppressed)
        paid = fixed_costs = 0.0
        for step in network.steps.values():
            self._add_step(figures, step)
            fixed_costs += step.ledger.cost
        for resource in self.resources:
            figures.update(resource.whole())
            paid += figures[f"{resource.stem}cost"] or 0.0
        for name, stock in network.stocks.items():
            figures.update(stock_figures(name, stock.on_hand, stock.items, self.end))
            paid += figures[f"stocks.{name}.cost"] or 0.0
        figures.update(traffic_figures(network))
        figures["cost.total"] = paid + fixed_costs
        self._add_data(figures)
        figures.update(self.census(0, self.end))
        return figures if network.is_warm else _before_warm_up(figures)

    def census(self, after: int, until: int) -> Figures:
        """The figures of the daily counts that were taken between two ticks."""
        details = self.network.details
        if details.census is None:
            return {}
        days = details.census_days(after, until)
        figures = details.census.of_transactions(days)
        for resource in self.network.resources.values():
            figures.update(details.census.of_units(resource.everyone, days))
        return figures

    def parts_of_resources(self) -> dict[str, dict[str, Figures]]:
        """The figures of members and of units, by label. Several resources may share a label."""
        found: dict[str, dict[str, Figures]] = {}
        details = self.network.details
        for resource in self.resources:
            members = resource.by_member()
            for member in resource.resource.members:
                if details.census is not None and member.group is not None:
                    days = details.census_days(0, self.end)
                    members[member.name].update(details.census.of_units(member.group, days))
            for by, parts in ((BY_MEMBER, members), (BY_UNIT, resource.by_unit())):
                for label, figures in parts.items():
                    own = figures if self.network.is_warm else dict.fromkeys(figures)
                    found.setdefault(by, {}).setdefault(label, {}).update(own)
        return found

    def add_transactions(
        self, figures: Figures, ledger: Ledger, open_: list[Transaction], *, alone: bool = False
    ) -> None:
        """The measures of a set of transactions: those that have left, and those still open.

        A set that is judged `alone` leaves verdicts out only while some of its own are not due.
        """
        completed = ledger.outcomes[COMPLETED]
        last_before = self.population.last_id_in_warm_up
        made = len([tx for tx in open_ if tx.id > last_before])
        figures["transactions.created"] = int(ledger.created) + made
        for index, name in enumerate(OUTCOME_NAMES):
            figures[name] = int(ledger.outcomes[index])
        figures["transactions.open"] = len(open_)
        self._add_spread(figures, CYCLE_NAMES, ledger.cycle)
        for time_class, name in TIME_NAMES.items():
            ticks: float = getattr(ledger, time_class)
            figures[name] = ratio(ticks / self.unit, completed)
        figures["transactions.cost.mean"] = ratio(ledger.cost, completed)
        for index, target in enumerate(self.population.targets):
            left = [target.time_left(tx, self.end) for tx in open_ if target.is_timing(tx)]
            late = len([ticks for ticks in left if ticks < 0])
            hits, misses = self._fairly(ledger.verdicts[index], late, alone and late == len(left))
            names = self.target_names[index]
            figures[names.share] = ratio(hits, hits + misses)
            if names.has_all:
                figures[names.breach_rate] = ratio(misses, hits + misses)
                figures[names.breaches] = int(ledger.verdicts[index].misses) + late
                self._add_spread(figures, names.time, ledger.target_times[index], in_full=False)

    def add_waits(
        self,
        figures: Figures,
        step: Step,
        ledger: StepLedger,
        waiting: list[Transaction],
        *,
        alone: bool = False,
    ) -> None:
        """The measures of a set of visits to a queue."""
        if ledger is NO_VISITS and not waiting:
            if step not in self.no_waits:
                self.add_waits(self.no_waits.setdefault(step, {}), step, StepLedger(), [])
            figures.update(self.no_waits[step])
            return
        names = self.names[step]
        _add_losses(figures, names, ledger)
        self._add_spread(figures, names.wait, ledger.wait, in_full=False)
        if isinstance(step, ServedQueue) and step.entrance is not None:
            figures[names.held_back] = ratio(ledger.held_back / self.unit, ledger.wait.tally.count)
        if step.target < NEVER:
            late = sum(step.due_to_start(tx) < self.end for tx in waiting)
            hits, misses = self._fairly(ledger.verdicts, late, alone and late == len(waiting))
            figures[names.within_target] = ratio(hits, hits + misses)

    def unstarted(self, step: Step) -> list[Transaction]:
        """Those whom its full queue shuts out are among them."""
        waiters = step.waiters() if isinstance(step, Station) else []
        if isinstance(step, ServedQueue) and step.entrance is not None:
            waiters += step.entrance.waiters()
        return [tx for tx in waiters if tx.tier == UNSTARTED] + self.awaiting.get(step, [])

    def _not_yet_due(self) -> dict[Verdicts, Verdicts]:
        """The part of each count of verdicts that its share leaves out.

        While some who are not yet due have no verdict, those who have one are no fair sample.
        """
        parts: dict[Verdicts, Verdicts] = {}
        for target in self.population.targets:
            if any(
                target.is_timing(tx) and target.time_left(tx, self.end) >= 0 for tx in self.open
            ):
                parts.update(target.judge.not_yet_due(target.clock(self.end)))
        for step in self.network.queues.values():
            waiting = self.unstarted(step) if step.target < NEVER else []
            if any(step.due_to_start(tx) >= self.end for tx in waiting):
                parts.update(step.judge.not_yet_due(self.end))
        return parts

    def _fairly(self, verdicts: Verdicts, late: int, all_decided: bool) -> tuple[int, int]:
        """The hits and misses that a share counts. `late` more are overdue and undecided."""
        early = Verdicts() if all_decided else self.left_out.get(verdicts) or Verdicts()
        return int(verdicts.hits - early.hits), int(verdicts.misses - early.misses) + late

    def _add_flow(self, figures: Figures) -> None:
        population = self.population
        figures["run.end_time"] = self.end / self.unit
        self.add_transactions(figures, population.ledger, self.open)
        figures["transactions.created"] = self.created
        figures["transactions.wip.mean"] = population.wip.mean(self.end)
        figures["transactions.wip.max"] = population.wip.maximum(self.end)
        ages = [self.end - int(tx.created) for tx in self.open]
        figures["transactions.open_age.mean"] = ratio(sum(ages) / self.unit, len(ages))
        figures["transactions.open_age.max"] = max(ages) / self.unit if ages else None

    def _add_spread(
        self, figures: Figures, names: SpreadNames, sampler: Durations, *, in_full: bool = True
    ) -> None:
        tally = sampler.tally
        seen = tally.count > 0
        figures[names.mean] = self._in_units(tally.mean())
        if in_full:
            figures[names.sd] = self._in_units(tally.deviation())
            figures[names.min] = self._in_units(tally.low if seen else None)
        figures[names.max] = self._in_units(tally.high if seen else None)
        for at, ticks in enumerate(sampler.percentiles(PERCENTS)):
            figures[names.percentiles[at]] = self._in_units(ticks)

    def _in_units(self, ticks: float | None) -> float | None:
        return None if ticks is None else ticks / self.unit

    def _add_step(self, figures: Figures, step: Step) -> None:
        ledger, path = step.ledger, step.path
        figures[self.names[step].entered] = int(ledger.entered)
        figures[f"{path}.finished"] = int(ledger.finished)
        if step.name in self.network.queues:
            waiting = self.unstarted(step) if step.target < NEVER else []
            self.add_waits(figures, step, ledger, waiting)
            figures[f"{path}.queue.mean"] = step.waiting.mean(self.end)
            figures[f"{path}.queue.max"] = step.waiting.maximum(self.end)
        else:
            _add_losses(figures, self.names[step], ledger)
        for name, level in step.other_levels.items():
            figures[f"{path}.{name}.mean"] = level.mean(self.end)
            figures[f"{path}.{name}.max"] = level.maximum(self.end)
        if isinstance(step, (ServedQueue, Delay)):
            kind = "work" if isinstance(step, ServedQueue) else "delay"
            figures[f"{path}.{kind}.mean"] = ratio(ledger.spent / self.unit, ledger.spells)
        if isinstance(step, Book):
            figures[f"{path}.booked"] = share_booked(step, self.end)
        if isinstance(step, End) and isinstance(step.to, Exit) and step.to.cycle is not None:
            self._add_spread(figures, SpreadNames(f"{path}.cycle"), step.to.cycle)
        if step.cost is not None:
            figures[f"{path}.cost"] = ledger.cost
        if step.cost is not None or isinstance(step, ServedQueue):
            figures[f"{path}.activity_cost"] = ledger.cost + ledger.resource_cost

    def _add_data(self, figures: Figures) -> None:
        network = self.network
        read = {parse_name(name).owner for name in network.model.glossary.reads}
        for name, level in network.numeric_variables().items():
            if not (network.model.spec.variables[name].in_results or f"variables.{name}" in read):
                continue
            figures[f"variables.{name}.final"] = _finite(level.value)
            figures[f"variables.{name}.mean"] = _finite(level.mean(self.end))
        for name, value in network.runtime.statistic_measures(self.end).items():
            figures[name] = value if isinstance(value, int) else _finite(value)
        for name, milestone in network.milestones.items():
            reached = milestone.time < NEVER
            figures[f"milestones.{name}.time"] = (
                int(milestone.time) / self.unit if reached else None
            )
            figures[f"milestones.{name}.reached"] = int(reached)


def _add_losses(figures: Figures, names: StepNames, ledger: StepLedger) -> None:
    figures[names.abandoned] = int(ledger.abandoned)
    figures[names.rejected] = int(ledger.rejected)


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


def _before_warm_up(figures: Figures) -> Figures:
    """Nothing has been recorded yet."""
    return {
        name: value
        if name.startswith(_AS_THEY_STAND) or parse_name(name).key == "final"
        else (0 if isinstance(value, int) else None)
        for name, value in figures.items()
    }
