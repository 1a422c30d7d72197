"""How long a model takes to forget its empty start: the MSER-5 rule, with Welch's plot."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Unpack

from headrace.checks import Model
from headrace.errors import InputError
from headrace.experiments.jobs import Heartbeat, Job, advance
from headrace.experiments.replications import settings
from headrace.experiments.runner import How, Runner
from headrace.results import format_value, gauge_title, unit_of
from headrace.simulation import Simulation

DEFAULT_GAUGE = "transactions.wip"
_POINTS = 1000
_BATCH = 5
_WELCH_WINDOW = 10  # points either side
_LATEST = 0.9  # of the first half of the run; a minimum beyond this is a trend, not a warm-up


@dataclass(frozen=True)
class WarmupAdvice:
    """`means` is the gauge across replications up to each of `times`; `smoothed` is Welch's curve.

    `warmup` is in model units, and None if the gauge has not settled by the middle of the run.
    """

    gauge: str
    replications: int
    unit_seconds: float
    times: list[float]
    means: list[float]
    smoothed: list[float]
    warmup: float | None
    follows_calendar: bool = False

    @property
    def setting(self) -> str | None:
        """The text for `run.warmup`."""
        unit = unit_of("time", self.unit_seconds)
        if self.warmup is None:
            return None
        return (
            f"{self.warmup:.12g} {unit}" if self.warmup and unit.isalpha() else f"{self.warmup:g}"
        )

    @property
    def statement(self) -> str:
        subject = f"“{gauge_title(self.gauge)}”"
        if self.warmup is None:
            return (
                f"{subject} is still drifting halfway through the run. Run for longer; if it never"
                " settles, the model has no steady state."
            )
        if not self.warmup:
            return f"{subject} shows no start-up effect: no warm-up is needed."
        share = format_value(round(self.warmup / self.times[-1], 3), "share")
        caveat = (
            " The model follows a calendar, so round that up to whole days or weeks; a process"
            " that really does start empty each day needs none."
        )
        found = f"{subject} settles after about {self.setting}, {share} of the run."
        return found + caveat * self.follows_calendar

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"setting": self.setting, "statement": self.statement}


def advise_warmup(
    model: Model,
    replications: int | None = None,
    seed: int | None = None,
    *,
    gauge: str = DEFAULT_GAUGE,
    **how: Unpack[How],
) -> WarmupAdvice | None:
    """Advice from one of `Simulation.gauges`. None if cancelled before a replication finished."""
    count, seed = settings(model, replications, seed)
    probe = Simulation(model)
    if not (length := probe.length):
        raise InputError("warm-up advice needs run.length: a run that ends by itself needs none")
    if gauge not in probe.gauges:
        raise InputError(f"there is no gauge '{gauge}'; the model has {', '.join(probe.gauges)}")
    times = [length * point / _POINTS for point in range(1, _POINTS + 1)]
    with Runner(**how) as runner:
        jobs = [Job(model, n, seed, _Sampler(gauge, times)) for n in range(1, count + 1)]
        series = [each for each in runner.run(jobs) if each]
        if not series:
            return runner.deliver(None)
        means = [fmean(across) for across in zip(*series, strict=True)]
        if not all(map(math.isfinite, means)):
            raise InputError(f"{gauge} is not finite throughout the run")
        cut = mser5(means)
        warmup = None if cut is None else _rounded_up(cut * times[0])
        unit_seconds = model.timebase.unit_seconds
        return runner.deliver(
            WarmupAdvice(
                gauge,
                len(series),
                unit_seconds,
                times,
                means,
                welch(means),
                warmup,
                bool(model.schedules),
            )
        )


def mser5(series: Sequence[float]) -> int | None:
    """How many points to drop so that the mean of the rest has the least standard error."""
    starts = range(0, len(series) - _BATCH + 1, _BATCH)
    # Rounded, so that a level that is constant but for float error counts as constant.
    batches = [float(f"{fmean(series[at : at + _BATCH]):.9g}") for at in starts]

    def squared_error(dropped: int) -> float:
        kept = batches[dropped:]
        mean = fmean(kept) if min(kept) < max(kept) else kept[0]
        return math.fsum((batch - mean) ** 2 for batch in kept) / len(kept) ** 2

    half = len(batches) // 2
    best = min(range(half + 1), key=squared_error)
    return best * _BATCH if best <= _LATEST * half else None


def welch(series: Sequence[float], window: int = _WELCH_WINDOW) -> list[float]:
    """A centred moving average, whose window narrows towards each end."""
    reaches = (min(window, at, len(series) - 1 - at) for at in range(len(series)))
    return [fmean(series[at - reach : at + reach + 1]) for at, reach in enumerate(reaches)]


@dataclass(frozen=True)
class _Sampler:
    gauge: str
    times: list[float]

    def __call__(self, simulation: Simulation, heartbeat: Heartbeat) -> list[float]:
        gauge, means, area = simulation.gauges[self.gauge], [], 0.0
        for time in self.times:
            advance(simulation, heartbeat, time)
            heartbeat(time / self.times[-1])
            means.append((gauge.area - area) / self.times[0])
            area = gauge.area
        return means


def _rounded_up(time: float) -> float:
    """To two significant digits."""
    if not time:
        return 0.0
    grain = 10.0 ** (math.floor(math.log10(time)) - 1)
    return float(f"{math.ceil(time / grain - 1e-9) * grain:.2g}")
