"""Studies: replications, comparisons, sweeps, searches and warm-up advice."""

from headrace.experiments.precision import Precision
from headrace.experiments.records import Records
from headrace.experiments.replications import compare, run
from headrace.experiments.runner import How, Interrupted, Progress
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
