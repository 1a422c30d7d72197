"""Measures, their estimates across replications, and the outcomes of studies."""

from typing import TYPE_CHECKING

from headrace.lazy import on_first_use
from headrace.model.edits import BASE
from headrace.results.curve import Curve, gauge_title
from headrace.results.estimate import Estimate
from headrace.results.formatting import format_date, format_estimate, format_value, unit_of
from headrace.results.measures import MEASURES, Measure, describe_measure, grouped_name
from headrace.results.outcome import Outcome
from headrace.results.replication import BY_HOUR_OF_WEEK, BY_INTERVAL, Replication, RunWarning
from headrace.results.results import Results

if TYPE_CHECKING:
    from headrace.results.comparison import Comparison, Difference
    from headrace.results.search import Check, Constraint, Search, Trial
    from headrace.results.sweep import Effect, Point, Sweep

__all__ = [
    "BASE",
    "BY_HOUR_OF_WEEK",
    "BY_INTERVAL",
    "MEASURES",
    "Check",
    "Comparison",
    "Constraint",
    "Curve",
    "Difference",
    "Effect",
    "Estimate",
    "Measure",
    "Outcome",
    "Point",
    "Replication",
    "Results",
    "RunWarning",
    "Search",
    "Sweep",
    "Trial",
    "describe_measure",
    "format_date",
    "format_estimate",
    "format_value",
    "gauge_title",
    "grouped_name",
    "unit_of",
]

# A plain run needs none of these.
__getattr__ = on_first_use(
    __name__,
    {
        "Comparison": "comparison",
        "Difference": "comparison",
        "Check": "search",
        "Constraint": "search",
        "Search": "search",
        "Trial": "search",
        "Effect": "sweep",
        "Point": "sweep",
        "Sweep": "sweep",
    },
)
