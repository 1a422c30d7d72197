"""Headrace, a process simulator: `load` a model, then `run` it or step a `Simulation`."""

from importlib import import_module
from typing import TYPE_CHECKING

from headrace.errors import HeadraceError, InputError, ModelError, RunError

if TYPE_CHECKING:
    from headrace.checks import Model, load
    from headrace.experiments import (
        Precision,
        Records,
        advise_warmup,
        compare,
        experiment,
        run,
        search,
        sweep,
    )
    from headrace.reports import export
    from headrace.results import Results
    from headrace.simulation import Simulation

__version__ = "0.1.0"

__all__ = [
    "HeadraceError",
    "InputError",
    "Model",
    "ModelError",
    "Precision",
    "Records",
    "Results",
    "RunError",
    "Simulation",
    "advise_warmup",
    "compare",
    "experiment",
    "export",
    "load",
    "run",
    "search",
    "sweep",
]

# Loaded on first use, so that importing one part does not cost the time of all.
_HOMES = {
    "Model": "checks",
    "load": "checks",
    "Results": "results",
    "Simulation": "simulation",
    "export": "reports",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'headrace' has no attribute {name!r}")
    return getattr(import_module(f"headrace.{_HOMES.get(name, 'experiments')}"), name)
