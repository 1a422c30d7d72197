"""Results laid on the diagram: how hot each step is, and which one is the bottleneck."""

from dataclasses import dataclass
from typing import Literal

from headrace.checks import Model
from headrace.model.schema.steps import TaskStep
from headrace.observation.wording import duration_text, title_of
from headrace.results import Results
from headrace.results.formatting import format_value

Topic = Literal["waiting", "utilization", "cost"]


@dataclass(frozen=True)
class Heat:
    levels: dict[str, float]  # by step, from 0 to 1
    labels: dict[str, str]


@dataclass(frozen=True)
class Strain:
    """The share of its time in which what a step depends on could take no more work."""

    share: float
    resource: str | None  # None for the step's own capacity


class HeatMaps:
    def __init__(self, results: Results, model: Model) -> None:
        self._results = results
        self._model = model
        steps = model.spec.steps
        self._tasks = {name: step for name, step in steps.items() if isinstance(step, TaskStep)}
        self._strains = {name: strain for name in self._tasks if (strain := self._strain(name))}

    def _figure(self, measure: str) -> float:
        estimate = self._results.get(measure)
        return (estimate.mean if estimate else None) or 0.0

    def _queue(self, step: str) -> float:
        return self._figure(f"steps.{step}.queue.mean")

    def _wait(self, step: str) -> str:
        estimate = self._results.get(f"steps.{step}.wait.mean")
        if estimate is None or estimate.mean is None:
            return f"{self._queue(step):.3g} waiting"
        return f"waits {duration_text(estimate.mean * self._results.unit_seconds)}"

    def heat(self, topic: Topic) -> Heat:
        steps = self._model.spec.steps
        if topic == "utilization":
            shares = {name: self._utilization(strain) for name, strain in self._strains.items()}
            return Heat(shares, {name: f"{share:.0%} busy" for name, share in shares.items()})
        if topic == "waiting":
            # By Little's law, the mean queue is in proportion to all the time waited there.
            # Time at a join is left out: it is another branch's time, over again.
            names = (name for name, step in steps.items() if step.type != "join")
            values = {name: queue for name in names if (queue := self._queue(name))}
            labels = {name: self._wait(name) for name in values}
        else:
            costs = {name: self._figure(f"steps.{name}.activity_cost") for name in steps}
            values = {name: cost for name, cost in costs.items() if cost > 0}
            labels = {name: f"costs {format_value(c, 'money')}" for name, c in values.items()}
        most = max(values.values(), default=1.0)
        return Heat({name: value / most for name, value in values.items()}, labels)

    def _utilization(self, strain: Strain) -> float:
        if strain.resource is None:
            return strain.share
        return self._figure(f"resources.{strain.resource}.utilization")

    def _resource_strain(self, name: str) -> Strain:
        # Time spent blocked is the fault of a later step; time broken down is this one's.
        scheduled, busy, blocked, down = (
            self._figure(f"resources.{name}.{part}")
            for part in ("scheduled", "busy", "blocked", "down")
        )
        return Strain((busy - blocked + down) / scheduled if scheduled else 0.0, name)

    def _capacity_strain(self, name: str) -> Strain | None:
        step, programs = self._tasks[name], self._model.programs
        places = programs.get(("steps", name, "capacity"))
        warmup = programs["run", "warmup"].constant
        if not places or not isinstance(places.constant, float | int) or step.batch:
            return None
        unit = self._model.timebase.unit_ticks
        start = round(warmup * unit) if isinstance(warmup, float | int) else 0
        end = round(self._figure("run.end_time") * unit)
        spans = [(start, end)]
        if step.schedule:
            spans = self._model.schedules[step.schedule].intervals(start, end)
        offered = places.constant * sum(b - a for a, b in spans) / unit
        work = self._figure(f"steps.{name}.work.mean") * self._figure(f"steps.{name}.finished")
        return Strain(min(1.0, work / offered), None) if offered > 0 else None

    def _strain(self, name: str) -> Strain | None:
        """Needs taken together are as tight as the tightest; alternatives, as the slackest."""
        options = [
            max(map(self._resource_strain, needs), key=_share)
            for needs in self._tasks[name].needs
            if needs
        ]
        limits = [min(options, key=_share, default=None), self._capacity_strain(name)]
        return max((each for each in limits if each and each.share), key=_share, default=None)

    @property
    def bottleneck(self) -> str | None:
        """The step under most strain; of those that share a resource, the one with most waiting."""
        held_up = any(
            self._queue(name) or self._figure(f"steps.{name}.rejected") for name in self._tasks
        )
        if not self._strains or not (held_up or self._figure("transactions.blocked.mean")):
            return None
        return max(self._strains, key=lambda s: (round(self._strains[s].share, 6), self._queue(s)))

    def verdict(self) -> str:
        """Why the bottleneck is one."""
        step = self.bottleneck
        if step is None:
            return "No bottleneck: no busy resource or full task held anything up."
        spec, strain = self._model.spec, self._strains[step]
        busy = f"{self._utilization(strain):.0%}"
        cause = f"its capacity is {busy} used"
        if strain.resource:
            cause = f"{title_of(spec.resources, strain.resource)} is {busy} busy"
            if down := self._figure(f"resources.{strain.resource}.down"):
                share = down / self._figure(f"resources.{strain.resource}.scheduled")
                cause += f" and {share:.0%} broken down"
        return f"Bottleneck: {title_of(spec.steps, step)}, where {cause}."


def _share(strain: Strain) -> float:
    return strain.share
