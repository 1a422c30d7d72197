"""Replications of a model as its results."""

from collections.abc import Iterable

from headrace.checks.model import Model
from headrace.results import Replication, Results
from headrace.results.measures import NAMED_SECTIONS


def results_of(model: Model, seed: int, replications: Iterable[Replication]) -> Results:
    labels = {
        f"{section}.{name}": element.label
        for section in NAMED_SECTIONS
        for name, element in getattr(model.spec, section).items()
        if element.label
    }
    return Results.of(
        replications,
        unit_seconds=model.timebase.unit_seconds,
        is_random=model.is_random,
        seed=seed,
        start=model.timebase.start,
        labels=labels,
    )
