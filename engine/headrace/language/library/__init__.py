"""Every function of the language, declared once."""

from headrace.language.declarations import Function
from headrace.language.library import (
    dates,
    distributions,
    maths,
    objects,
    output,
    state,
    times,
)
from headrace.language.library.left_out import LEFT_OUT

__all__ = ["CATEGORIES", "FUNCTIONS", "LEFT_OUT", "METHODS", "PRIMITIVES"]

CATEGORIES: dict[str, list[Function]] = {
    "The model": state.FUNCTIONS,
    "Distributions": distributions.FUNCTIONS,
    "Distributions of counts": distributions.COUNTS,
    "Time": times.FUNCTIONS,
    "Mathematics": maths.FUNCTIONS,
    "Dates": dates.FUNCTIONS,
    "Console and logs": output.FUNCTIONS,
}
for _category, _functions in CATEGORIES.items():
    for _function in _functions:
        _function.category = _category

FUNCTIONS = {function.name: function for group in CATEGORIES.values() for function in group}
PRIMITIVES = distributions.PRIMITIVES | times.PRIMITIVES
METHODS = [*objects.METHODS]  # several kinds of value may have a method of the same name
for _method in METHODS:
    _method.receivers = 1
