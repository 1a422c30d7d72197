"""Simulation parameters, whichever extension of BPMN they came in. Keys are BPMN ids."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from headrace.importers.bpmn.source import Source
from headrace.importers.draft import chances, length_text
from headrace.importers.durations import handy_unit
from headrace.importers.values import figure
from headrace.model.document import Tree
from headrace.tables.dates import DateReader


@dataclass
class Parameters:
    """Durations are expressions. `arrivals` under "" are for the first start event."""

    durations: dict[str, str] = field(default_factory=dict)
    lags: dict[str, str] = field(default_factory=dict)  # time that passes before an activity
    chances: dict[str, float] = field(default_factory=dict)
    costs: dict[str, float] = field(default_factory=dict)
    needs: dict[str, list[dict[str, int]]] = field(default_factory=dict)  # by the model's names
    arrivals: dict[str, Tree] = field(default_factory=dict)  # keys of a generator
    as_task: set[str] = field(default_factory=set)  # sub-processes to be simulated as one task
    scenarios: list[str] = field(default_factory=list)
    scenario: str | None = None


def named(family: str, **seconds: float | None) -> str:
    """A distribution of durations in its named form. Raises ValueError if it is impossible."""
    given = {name: value for name, value in seconds.items() if value is not None}
    if len(given) < len(seconds) or not all(0 <= value < 1e12 for value in given.values()):
        raise ValueError(f"the {family} distribution has a missing or negative parameter")
    corners = [given[name] for name in ("min", "mode", "max") if name in given]
    if corners != sorted(corners):
        raise ValueError(f"the {family} distribution's limits are out of order")
    if (
        family == "constant"
        or given.get("sd") == 0
        or (given.get("mean") == 0 and family != "normal")
    ):
        return length_text(given["mean"])
    if len(corners) > 1 and corners[0] == corners[-1]:
        return length_text(corners[0])
    if 0 in (given.get("shape"), given.get("scale"), given.get("k")):
        raise ValueError(f"the {family} distribution has a parameter of 0")
    unit = handy_unit(next(given[k] for k in ("mean", "mode", "scale", "max") if k in given))
    arguments = (
        f"{name}={figure(value, 6) if name in ('shape', 'k') else length_text(value, unit)}"
        for name, value in given.items()
    )
    return f"{family}({', '.join(arguments)})"


def from_variance(family: str, mean: float | None, variance: float | None) -> str:
    """A lognormal or gamma distribution given by its mean and variance."""
    sd = None if variance is None or variance < 0 else math.sqrt(variance)
    return named(family, mean=mean, sd=sd)


def mixture(parts: list[tuple[float | None, str]]) -> str:
    """One of several expressions, each with its weight."""
    weighted = [(weight, part) for weight, part in parts if weight and weight > 0]
    if not weighted:
        raise ValueError("the histogram has no bin with a probability")
    if len(weighted) == 1:
        return weighted[0][1]
    halves = weighted[: len(weighted) // 2], weighted[len(weighted) // 2 :]  # keeps it shallow
    chance = chances([sum(weight for weight, _ in half) for half in halves])[0]
    return f"(randomTrue({chance}) ? {mixture(list(halves[0]))} : {mixture(list(halves[1]))})"


@contextmanager
def listing_mistakes(source: Source, about: str) -> Iterator[None]:
    """A parameter that makes no sense is listed, and the import goes on without it."""
    try:
        yield
    except (ValueError, OverflowError) as error:
        source.draft.remark("Not carried over", f"{error}.", about)


def clock_at(start: str | None) -> dict[str, str]:
    """A model's clock that starts at the wall-clock time written."""
    moment = DateReader("ymd")(start or "")
    return {"start": f"{moment:%Y-%m-%d %H:%M:%S}".removesuffix(":00")} if moment else {}
