"""Reading a replication's measures off the kernel. Reading changes nothing."""

import math
from collections.abc import Iterable

from mypy_extensions import i64

from headrace.assembly.network import Network
from headrace.kernel.context import NEVER, TICKS_PER_HOUR
from headrace.kernel.delay import Delay
from headrace.kernel.ledgers import Ledger, StepLedger
from headrace.kernel.resources import Resource
from headrace.kernel.sampler import Sampler
from headrace.kernel.steps import End, Exit, Step
from headrace.kernel.task import Task
from headrace.kernel.transaction import COMPLETED, OUTCOMES, TIME_CLASSES, Transaction
from headrace.kernel.waiting import UNSTARTED
from headrace.results.replication import Figures

PERCENTS = [50, 90, 95]
_AS_THEY_STAND = ("run.end_time", "transactions.open", "transactions.open_age.", "milestones.")


def ratio(part: float | i64, whole: float | i64) -> float | None:
    return float(part) / float(whole) if whole else None


def counts(stem: str, **counted: int) -> Figures:
    return {f"{stem}.{key}": count for key, count in counted.items()}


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

    def measures(self) -> Figures:
        network = self.network
        figures = self._flow()
        for source in network.generators.values():
            figures |= counts(
                source.path,
                created=source.made - source.made_in_warm_up,
                discarded_inactive=source.discarded_inactive,
                discarded_suppressed=source.discarded_suppressed,
            )
        for step in network.steps.values():
            figures |= self._step(step)
        for resource in network.resources.values():
            figures |= self._resource(resource)
        paid = sum(figures[f"resources.{name}.cost"] or 0.0 for name in network.resources)
        figures["cost.total"] = float(paid + sum(s.ledger.cost for s in network.steps.values()))
        figures |= self._data()
        return figures if network.is_warm else _before_warm_up(figures)

    def transactions(self, ledger: Ledger, open_: list[Transaction]) -> Figures:
        """The measures of a set of transactions: those that have left, and those still open."""
        outcomes = list(map(int, ledger.outcomes))
        completed = outcomes[COMPLETED]
        figures: Figures = {"transactions.created": sum(outcomes) + len(open_)}
        for outcome, count in zip(OUTCOMES, outcomes, strict=True):
            figures[f"transactions.{outcome}"] = count
        figures["transactions.open"] = len(open_)
        figures |= self._spread("transactions.cycle", ledger.cycle)
        for name in TIME_CLASSES:
            figures[f"transactions.{name}.mean"] = ratio(
                getattr(ledger, name) / self.unit, completed
            )
        figures["transactions.cost.mean"] = ratio(ledger.cost, completed)
        for index, target in enumerate(self.population.targets):
            late = sum(target.applies(tx) and target.is_past(tx, self.end) for tx in open_)
            hits, misses = ledger.hits[index], int(ledger.misses[index]) + late
            name = self.network.targets[index]
            figures[name] = ratio(hits, hits + misses)
            if name.startswith("targets."):
                stem = name.removesuffix(".share")
                figures[f"{stem}.breach_rate"] = ratio(misses, hits + misses)
                figures[f"{stem}.breaches"] = misses
        return figures

    def waits(self, step: Step, ledger: StepLedger, waiting: Iterable[Transaction]) -> Figures:
        """The measures of a set of visits to a queue."""
        figures = counts(step.path, abandoned=ledger.abandoned, rejected=ledger.rejected)
        figures |= self._spread(f"{step.path}.wait", ledger.wait, in_full=False)
        if step.target < NEVER:
            late = sum(self.end - tx.entered > step.target for tx in waiting)
            decided = ledger.wait.tally.count + ledger.abandoned + ledger.rejected + late
            figures[f"{step.path}.within_target"] = ratio(ledger.in_time, decided)
        return figures

    def unstarted(self, step: Step) -> list[Transaction]:
        waiters = step.waiters() if isinstance(step, Task) else []
        return [tx for tx in waiters if tx.tier == UNSTARTED]

    def _flow(self) -> Figures:
        population = self.population
        figures: Figures = {"run.end_time": self.end / self.unit}
        figures |= self.transactions(population.ledger, self.open)
        figures["transactions.created"] = self.created
        figures["transactions.wip.mean"] = population.wip.mean(self.end)
        figures["transactions.wip.max"] = population.wip.maximum(self.end)
        ages = [self.end - int(tx.created) for tx in self.open]
        figures["transactions.open_age.mean"] = ratio(sum(ages) / self.unit, len(ages))
        figures["transactions.open_age.max"] = max(ages) / self.unit if ages else None
        return figures

    def _spread(self, stem: str, sampler: Sampler, *, in_full: bool = True) -> Figures:
        tally = sampler.tally
        seen = tally.count > 0
        ticks = {"mean": tally.mean()}
        if in_full:
            ticks |= {"sd": tally.deviation(), "min": tally.low if seen else None}
        ticks["max"] = tally.high if seen else None
        ticks["p50"], ticks["p90"], ticks["p95"] = sampler.percentiles(PERCENTS)
        unit = self.unit
        return {f"{stem}.{key}": value and value / unit for key, value in ticks.items()}

    def _step(self, step: Step) -> Figures:
        ledger, path = step.ledger, step.path
        figures = counts(path, entered=ledger.entered, finished=ledger.finished)
        figures |= counts(path, abandoned=ledger.abandoned, rejected=ledger.rejected)
        if step.name in self.network.queues:
            figures |= self.waits(step, ledger, self.unstarted(step) if step.target < NEVER else ())
            figures[f"{path}.queue.mean"] = step.waiting.mean(self.end)
            figures[f"{path}.queue.max"] = step.waiting.maximum(self.end)
        if isinstance(step, Task | Delay):
            kind = "work" if isinstance(step, Task) else "delay"
            figures[f"{path}.{kind}.mean"] = ratio(ledger.spent / self.unit, ledger.spells)
        if isinstance(step, End) and isinstance(step.to, Exit) and step.to.cycle is not None:
            figures |= self._spread(f"{path}.cycle", step.to.cycle)
        if step.cost is not None:
            figures[f"{path}.cost"] = ledger.cost
        if step.cost is not None or isinstance(step, Task):
            figures[f"{path}.activity_cost"] = ledger.cost + ledger.resource_cost
        return figures

    def _resource(self, resource: Resource) -> Figures:
        end, unit = self.end, self.unit
        scheduled = resource.scheduled_level.total(end)
        busy = resource.busy_level.total(end)
        blocked = resource.blocked_level.total(end)
        held = resource.held_level.total(end)
        own = {
            "utilization": ratio(min(busy, scheduled), scheduled),
            "scheduled": None if resource.unlimited else scheduled / unit,
            "busy": busy / unit,
            "working": (busy - blocked - held) / unit,
            "blocked": blocked / unit,
            "held": held / unit,
            "overtime": resource.overtime_level.total(end) / unit,
            "down": (scheduled - resource.on_duty_level.total(end)) / unit,
            "cost": self._paid(resource),
        }
        return {f"resources.{resource.name}.{key}": value for key, value in own.items()}

    def _paid(self, resource: Resource) -> float:
        pay = resource.payroll.total(self.end) + resource.overtime_pay.total(self.end)
        return pay / TICKS_PER_HOUR + int(resource.uses) * resource.cost_per_use

    def _data(self) -> Figures:
        network = self.network
        figures: Figures = {}
        for name, level in network.numeric_variables().items():
            figures[f"variables.{name}.final"] = _finite(level.value)
            figures[f"variables.{name}.mean"] = _finite(level.mean(self.end))
        for name, value in network.runtime.statistic_measures(self.end).items():
            figures[name] = _finite(value)
        for name, milestone in network.milestones.items():
            reached = milestone.time < NEVER
            figures[f"milestones.{name}.time"] = (
                int(milestone.time) / self.unit if reached else None
            )
            figures[f"milestones.{name}.reached"] = int(reached)
        return figures


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


def _before_warm_up(figures: Figures) -> Figures:
    """Nothing has been recorded yet."""
    return {
        name: value
        if name.startswith(_AS_THEY_STAND) or name.endswith(".final")
        else (0 if isinstance(value, int) else None)
        for name, value in figures.items()
    }
