"""Figures as people read them."""

import math
from dataclasses import replace
from datetime import date, datetime

from headrace.results.estimate import FLOAT_ERROR, Estimate
from headrace.results.measures import TIME_KINDS, Kind, Measure
from headrace.results.student import CONFIDENCE
from headrace.time_units import UNIT_SECONDS
from headrace.wording import SHORT_DAYS

MISSING = "–"
NEVER = "never"
_UNITS = {seconds: name for name, seconds in UNIT_SECONDS.items()}
_READABLE = (0.05, 1000)  # a time outside this range is shown in another unit
_LEAST_OF_A_DAY = 0.25
_MOST_BEFORE_NEXT_UNIT = 100


def unit_of(kind: Kind, unit_seconds: float) -> str:
    """The unit in which a measure of this kind is given, if it has one."""
    if kind not in TIME_KINDS:
        return ""
    return _UNITS.get(unit_seconds, f"× {unit_seconds:g} s")


def readable(measure: Measure, size: float | None, unit_seconds: float | None = None) -> Measure:
    """The measure in a unit that suits a value of this size, which is in model units.

    It keeps its own unit if that will do; a measure without one starts from the model's.
    """
    if measure.kind not in TIME_KINDS or not (unit_seconds or measure.unit):
        return measure
    unit_seconds = unit_seconds or UNIT_SECONDS[measure.unit] * measure.scale
    unit = measure.unit or _UNITS.get(unit_seconds, "")
    seconds = abs(size or 0) * unit_seconds
    # A resource's time in days would be taken for working days.
    units = ["s", "min", "h"] + ["d"] * (measure.kind != "unit_time")
    least = (seconds or unit_seconds) / _MOST_BEFORE_NEXT_UNIT
    best = next((each for each in units if UNIT_SECONDS[each] > least), units[-1])
    if not unit:
        unit = best
    elif seconds >= _READABLE[1] * UNIT_SECONDS[unit]:
        unit = max(unit, best, key=UNIT_SECONDS.__getitem__)
    elif 0 < seconds < (_LEAST_OF_A_DAY if unit == "d" else _READABLE[0]) * UNIT_SECONDS[unit]:
        unit = min(unit, best, key=UNIT_SECONDS.__getitem__)
    if unit == measure.unit:
        return measure
    return replace(measure, unit=unit, scale=unit_seconds / UNIT_SECONDS[unit])


def size_of(estimate: Estimate) -> float:
    return max(abs(estimate.mean or 0), 0 if estimate.lopsided else estimate.half_width or 0)


def format_figure(
    measure: Measure, figure: Estimate | float | None, *, signed: bool = False
) -> str:
    """`2.5 ± 0.1 h`, from a figure in model units. A `signed` one is a difference."""
    return _amount(as_difference(measure) if signed else measure, figure, signed=signed)


def format_gap(measure: Measure, difference: Estimate) -> str:
    """The size of a difference, whose direction is told in words."""
    size = difference.scaled(-1 if (difference.mean or 0) < 0 else 1)
    return _amount(as_difference(measure), size)


def as_difference(measure: Measure) -> Measure:
    """As its differences are shown. From 20% to 25% is 5 points: "5%" would be read as 21%."""
    is_share = measure.kind == "share"
    return replace(measure, kind="points", unit="points", scale=100) if is_share else measure


def _amount(measure: Measure, figure: Estimate | float | None, *, signed: bool = False) -> str:
    estimate = figure if isinstance(figure, Estimate) else Estimate([figure])
    measure = readable(measure, size_of(estimate))
    mean, spread, aside = estimate_parts(
        estimate.scaled(measure.scale), measure.kind, signed=signed
    )
    words = (mean, spread, measure.unit, aside) if estimate.count else (mean, aside)
    return " ".join(filter(None, words))


def decimals(value: float, half_width: float | None = None) -> int:
    """Four significant digits, or fewer where the interval shows that they would be noise."""
    if not value and not half_width:
        return 0
    places = 3 - math.floor(math.log10(max(abs(value), half_width or 0)))
    if half_width:
        places = min(places, 1 - math.floor(math.log10(half_width)))
    places = max(0, min(places, 6))
    while not half_width and places and round(value, places - 1) == round(value, places):
        places -= 1
    return places


def format_parts(
    mean: float | None, half_width: float | None, kind: Kind, *, signed: bool = False
) -> tuple[str, str]:
    """The mean and the half-width, rounded alike. The second is empty where there is no spread."""
    if mean is None:
        return MISSING, ""
    if half_width and half_width < FLOAT_ERROR * abs(mean):
        half_width = None  # float error, not spread
    scale, suffix = (100, "%") if kind == "share" else (1, "")
    mean, half_width = mean * scale or 0.0, (half_width or 0) * scale  # never -0
    places = decimals(mean, half_width)
    if kind in ("share", "points"):
        places = min(places, 1 if 1 <= abs(mean) <= 99 else 3)
    if half_width > 1e-6:  # never round it away
        places = max(places, -math.floor(math.log10(half_width)))
    if kind == "money" and not half_width and 0 < places < 2:
        places = 2
    style = ".3e" if abs(mean) >= 1e15 or 0 < abs(mean) < 1e-6 > half_width else f",.{places}f"
    sign = "+" if signed and mean else ""
    spread = f"{half_width:{style}}{suffix}" if half_width else ""
    return f"{mean:{sign}z{style}}{suffix}", spread


def format_value(value: float | None, kind: Kind = "number") -> str:
    return format_parts(value, None, kind)[0]


def format_estimate(estimate: Estimate, kind: Kind, *, signed: bool = False) -> str:
    """`12.3 ± 0.4`, and how many replications it rests on if that is not all of them."""
    return " ".join(filter(None, estimate_parts(estimate, kind, signed=signed)))


def estimate_parts(estimate: Estimate, kind: Kind, *, signed: bool = False) -> tuple[str, str, str]:
    """`12.3`, `± 0.4` and `(9 of 10)`. An interval that is lopsided goes in the brackets."""
    mean, spread = format_parts(estimate.mean, estimate.half_width, kind, signed=signed)
    total = len(estimate.values)
    resting = f"({estimate.count} of {total})" if 0 < estimate.count < total else ""
    if estimate.is_never:
        return NEVER, "", "(not sure)" if estimate.lopsided else ""
    if not (ends := estimate.lopsided):
        return mean, spread and f"± {spread}", resting
    if math.isinf(ends[0]):
        return mean, "", f"(no bounds) {resting}".strip()
    nearest = min(abs(end - (estimate.mean or 0)) for end in ends)
    mean, low, high = (
        NEVER if each == math.inf else format_parts(each, nearest, kind, signed=signed)[0]
        for each in (estimate.mean, *ends)
    )
    return mean, "", f"({low} to {high}) {resting}".strip()


def what_may_be_missed(count: int) -> str:
    """The caution that goes with a figure on which `count` random replications all agree."""
    chance = 1 - (1 - CONFIDENCE) ** (1 / count)  # any likelier event would have been seen
    return f"They could have missed something that happens in up to {100 * chance:.2g}% of runs."


def format_date(when: date) -> str:
    day = f"{SHORT_DAYS[when.weekday()]} {when:%Y-%m-%d}"
    if not isinstance(when, datetime):
        return day
    return f"{day} {when:%H:%M:%S}" if when.second else f"{day} {when:%H:%M}"


def as_written(value: object) -> str:
    """A part of a document on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {as_written(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_written, value)) + "]"
    return "" if value is None else str(value)
