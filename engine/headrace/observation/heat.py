"""A heat map of the results: a shade and a label for each step."""

from dataclasses import dataclass
from typing import Literal

from headrace.reports.bottleneck import Strains
from headrace.results.formatting import format_value
from headrace.wording import duration_text

Topic = Literal["waiting", "utilization", "cost"]


@dataclass(frozen=True)
class Heat:
    levels: dict[str, float]  # by step, from 0 to 1
    labels: dict[str, str]


class HeatMaps(Strains):
    def _wait(self, step: str) -> str:
        estimate = self._results.get(f"steps.{step}.wait.mean")
        if estimate is None or estimate.mean is None:
            return f"{self.queue(step):.3g} waiting"
        return f"waits {duration_text(estimate.mean * self._results.unit_seconds)}"

    def heat(self, topic: Topic) -> Heat:
        steps = self._model.spec.steps
        if topic == "utilization":
            shares = {name: strain.busy for name, strain in self.by_step.items()}
            return Heat(shares, {name: f"{share:.0%} busy" for name, share in shares.items()})
        if topic == "waiting":
            # By Little's law, the mean queue is in proportion to all the time waited there.
            # Time at a join is left out: it would count another branch's time twice.
            names = (name for name, step in steps.items() if step.type != "join")
            values = {name: queue for name in names if (queue := self.queue(name))}
            labels = {name: self._wait(name) for name in values}
        else:
            costs = {name: self.figure(f"steps.{name}.activity_cost") for name in steps}
            values = {name: cost for name, cost in costs.items() if cost > 0}
            labels = {name: f"costs {format_value(c, 'money')}" for name, c in values.items()}
        most = max(values.values(), default=1.0)
        return Heat({name: value / most for name, value in values.items()}, labels)
