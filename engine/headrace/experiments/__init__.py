"""Studies: replications, comparisons, sweeps, searches and warm-up advice."""

from typing import TYPE_CHECKING

from headrace.experiments.precision import Precision
from headrace.experiments.records import Records
from headrace.experiments.replications import run
from headrace.experiments.runner import How, Interrupted, Progress
from headrace.lazy import on_first_use

if TYPE_CHECKING:
    from headrace.experiments.comparisons import compare
    from headrace.experiments.searches import experiment, search
    from headrace.experiments.study import Study
    from headrace.experiments.sweeps import sweep
    from headrace.experiments.warmup import WarmupAdvice, advise_warmup

__all__ = [
    "How",
    "Interrupted",
    "Precision",
    "Progress",
    "Records",
    "Study",
    "WarmupAdvice",
    "advise_warmup",
    "compare",
    "experiment",
    "run",
    "search",
    "sweep",
]

# A plain run needs none of these.
__getattr__ = on_first_use(
    __name__,
    {
        "compare": "comparisons",
        "experiment": "searches",
        "search": "searches",
        "Study": "study",
        "sweep": "sweeps",
        "WarmupAdvice": "warmup",
        "advise_warmup": "warmup",
    },
)
