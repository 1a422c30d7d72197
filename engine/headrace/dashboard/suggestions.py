"""The controls and tiles of a model that has chosen none."""

from collections.abc import Iterator
from itertools import islice

from headrace.checks import Model
from headrace.checks.dashboard import controlled_path, is_grid
from headrace.dashboard.inputs import choices_at
from headrace.editing.present_values import value_at
from headrace.errors import InputError
from headrace.experiments.inputs import readers_of, settings_of
from headrace.model.edits import get
from headrace.model.quantities import quantity
from headrace.model.schema.dashboard import SCENARIO, Tile
from headrace.reports.headline import headline_measures
from headrace.results import Results
from headrace.results.names import parse_name

_MOST_VARIABLES, _MOST_INPUTS, _MOST_FIGURES = 3, 6, 12


def suggested_controls(model: Model) -> list[str]:
    """The scenarios, the variables that are settings, and the numbers of units."""
    inputs = list(islice(_usable(model, _settings(model)), _MOST_VARIABLES))
    inputs += islice(_usable(model, _counts(model)), _MOST_INPUTS - len(inputs))
    return [SCENARIO] * bool(model.spec.scenarios) + inputs


def _settings(model: Model) -> Iterator[str]:
    """Those that a field or a measure reads."""
    measured = {parse_name(name).owner for name in model.glossary.reads}
    for name in settings_of(model):
        if readers_of(model, name) or f"variables.{name}" in measured:
            yield f"variables.{name}.initial"


def _counts(model: Model) -> Iterator[str]:
    for name, resource in model.spec.resources.items():
        if ("resources", name, "count") in model.values and not resource.members:
            yield f"resources.{name}.count"
        if resource.counts:
            yield f"resources.{name}.counts"
        yield from (f"resources.{name}.shifts.{at}.count" for at in range(len(resource.shifts)))
    for name, resource in model.spec.resources.items():
        for member in () if resource.members_from else resource.members:
            if get(model.document.tree, ("resources", name, "members", member, "count")):
                yield f"resources.{name}.members.{member}.count"  # a team, and no named person


def _usable(model: Model, keys: Iterator[str]) -> Iterator[str]:
    document = model.document
    for key in keys:
        try:
            path = controlled_path(document.tree, key)
        except InputError:
            continue
        is_amount = is_grid(document.tree, path) or quantity(value_at(document, path))
        if is_amount or choices_at(document, path):
            yield key


def suggested_tiles(base: Results) -> list[Tile]:
    """The headline figures, and where the strain and the waits are."""
    tiles = [Tile(measure=name) for name in headline_measures(base)[:_MOST_FIGURES]]
    if any(name.endswith(".utilization") for name in base):
        tiles.append(Tile(chart="utilization"))
    if any(name.endswith(".wait.mean") and base[name].mean for name in base):
        tiles.append(Tile(chart="waits"))
    return tiles
