"""Headrace, a process simulator: `load` a model, then `run` it or step a `Simulation`."""

from typing import TYPE_CHECKING

from headrace.errors import HeadraceError, InputError, ModelError, RunError
from headrace.lazy import on_first_use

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

_HOMES = dict.fromkeys(__all__, "experiments") | {
    "Model": "checks",
    "load": "checks",
    "Results": "results",
    "Simulation": "simulation",
    "export": "reports",
}
__getattr__ = on_first_use(__name__, _HOMES)
