"""A model's scenarios, each set against the base."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Unpack

from headrace.checks import Model
from headrace.diagram.captions import place_of, value_of
from headrace.editing.present_values import value_at
from headrace.errors import InputError
from headrace.experiments.replications import common_settings, noting_unequal_runs, run_together
from headrace.experiments.runner import How, Runner
from headrace.model.edits import parse_path, scenario_layers
from headrace.results import BASE, Comparison
from headrace.results.comparison import Setting
from headrace.results.formatting import as_written


def compare(
    model: Model,
    replications: int | None = None,
    seed: int | None = None,
    *,
    scenarios: Sequence[str] | None = None,
    **how: Unpack[How],
) -> Comparison:
    """Run the base and every scenario, or those named, with the same seed and replications."""
    names = [name for name in scenarios or model.spec.scenarios if name != BASE]
    models = {BASE: model} | {name: model.scenario(name) for name in names}
    with Runner(**how) as runner:
        labelled = {f"scenario {name}": each for name, each in models.items()}
        found = run_together(
            runner, labelled, *common_settings(models.values(), replications, seed)
        )
        changes = {name: _changes(model, name) for name in names}
        labels = {name: label for name in names if (label := model.spec.scenarios[name].label)}
        before = {path: _setting(model, path) for each in changes.values() for path in each}
        results = dict(zip(models, noting_unequal_runs(list(models.values()), found), strict=True))
        return runner.deliver(Comparison(results, changes, labels, before))


def _setting(model: Model, written: str) -> Setting:
    tree, path = model.document.tree, parse_path(written)
    value = value_of(tree, path)
    if value is None:
        with suppress(InputError):  # the scenario may also add what it changes
            value = value_at(model.document, path)
    return Setting(place_of(tree, path), as_written(value) or "not set")


def _changes(model: Model, name: str) -> dict[str, str]:
    """What a scenario replaces, with what it inherits."""
    chain = scenario_layers(model.document.tree, name)
    return {path: as_written(value) for changes in chain for path, value in changes.items()}
