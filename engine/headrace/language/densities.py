"""The exact shape of a distribution with constant arguments, for drawing it."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from headrace.language.data import distribution_ranges
from headrace.language.mistakes import ExpressionError
from headrace.language.parser import parse
from headrace.language.program import compile_code
from headrace.language.types import Scope
from headrace.model.schema.fields import Code

Array = NDArray[np.float64]
_POINTS = 200
_MOST_BARS = 100_000
_COUNTS = ("poisson", "bernoulli", "binomial", "geometric", "uniform_discr")
_TAIL = 0.002  # of an endless distribution, left out of the drawing at each end


@dataclass(frozen=True)
class Density:
    """`ys` is the density at each of `xs`, or the chance of each if it is discrete."""

    xs: Array
    ys: Array
    mean: float
    is_discrete: bool
    quantile: Callable[[Any], Any]

    def percentile(self, percent: float) -> float:
        return float(self.quantile(percent / 100))


class _Law(NamedTuple):
    cdf: Callable[[Any], Any]
    quantile: Callable[[Any], Any]
    mean: float


def density_of(text: str, scope: Scope) -> Density | None:
    """None unless `text` is one draw with constant arguments, by a form that the picker writes."""
    try:
        program = compile_code(text, Code("number", transaction=True), scope)
    except ExpressionError:
        return None
    node = parse(text).parts[0].bare
    call = program.facts.calls.get((node.start, node.end))
    if call is None or "random" not in call.traits:
        return None
    if not (call.overload.formula or call.name in _LAWS or call.name in scope.distributions):
        return None
    terms = {name: term for name in call.parameters for term in call.terms(name)[:1]}
    if not all(term.is_constant for term in terms.values()):
        return None
    given = {name: term.value for name, term in terms.items()}
    limits = (given.pop("min"), given.pop("max")) if call.overload.support else None
    # A distribution with no spread, or with an absurd one, has nothing to draw.
    with np.errstate(all="ignore"), suppress(ArithmeticError):
        if call.name in scope.distributions:
            return _of_ranges(distribution_ranges(scope.distributions[call.name]))
        if call.name in _LAWS and sorted(given) in _LAWS[call.name][1]:
            return _continuous(_LAWS[call.name][0](**given), limits)
        if call.name in _COUNTS and "stretch" not in given:
            return _of_counts(call.name, given, limits)
    return None


def _continuous(law: _Law, limits: tuple[float, float] | None) -> Density | None:
    first, last = (float(law.cdf(np.float64(end))) for end in limits) if limits else (0.0, 1.0)

    def quantile(chance: Any) -> Any:
        return law.quantile(first + (last - first) * np.asarray(chance))

    low, high = quantile([0.0, 1.0])
    inner_low, inner_high = quantile([_TAIL, 1 - _TAIL])
    reach = inner_high - inner_low
    low = low if inner_low - low < reach else inner_low
    high = high if high - inner_high < reach else inner_high
    if not (last > first and 0 < reach < math.inf):
        return None
    xs, step = np.linspace(low, high, _POINTS), (high - low) / _POINTS / 4
    lefts, rights = np.maximum(xs - step, low), np.minimum(xs + step, high)
    ys = (law.cdf(rights) - law.cdf(lefts)) / (rights - lefts) / (last - first)
    mean = law.mean
    if (first, last) != (0, 1):
        # Points that crowd towards the ends cope with a quantile that runs off to infinity there.
        angles = (np.arange(2000) + 0.5) * math.pi / 2000
        mean = np.average(quantile((1 - np.cos(angles)) / 2), weights=np.sin(angles))
    return Density(xs, ys, float(mean), False, quantile)


def _discrete(xs: Array, chances: Array) -> Density:
    chances = chances / chances.sum()
    totals = np.cumsum(chances)

    def quantile(chance: Any) -> Any:
        return xs[np.searchsorted(totals, np.asarray(chance) - 1e-12).clip(0, len(xs) - 1)]

    shown = (totals > 1e-4) & (totals - chances < 1 - 1e-4)
    return Density(xs[shown], chances[shown], float(xs @ chances), True, quantile)


def _of_counts(
    name: str, given: Mapping[str, float], limits: tuple[float, float] | None
) -> Density | None:
    from scipy import special

    p, n = given.get("p", 1.0), given.get("n", 1.0)
    mean = given.get("lambda", given.get("mean", 0.0))
    low, high = given.get("min", 0.0), given.get("max", 0.0)
    laws: dict[str, tuple[float, float, Callable[[Array], Any]]] = {
        "poisson": (mean, math.sqrt(mean), lambda k: special.pdtr(k, mean)),
        "bernoulli": (p, 0.0, lambda k: np.where(k < 1, 1 - p, 1.0)),
        "binomial": (n * p, math.sqrt(n * p), lambda k: special.bdtr(k.clip(0, n), int(n), p)),
        "geometric": (0.0, 3 / (p or 1), lambda k: 1 - (1 - p) ** k),
        "uniform_discr": (0.0, 0.0, lambda k: k),
    }
    centre, spread, cdf = laws[name]
    if name != "uniform_discr":
        low, high = max(0, int(centre - 10 * spread)), int(centre + 10 * spread) + 30
    if high - low > _MOST_BARS:
        return None
    xs = np.arange(low, high + 1, dtype=float)
    chances = np.ones_like(xs) if name == "uniform_discr" else np.diff(cdf(xs), prepend=0.0)
    kept = (chances > 0) & (limits is None or (limits[0] <= xs) & (xs <= limits[1]))
    return _discrete(xs[kept], chances[kept]) if kept.any() else None


def _of_ranges(ranges: list[tuple[float, float, float, float]]) -> Density:
    lefts, widths, chances, tilts = np.array(ranges).T
    if not widths.any():
        xs, places = np.unique(lefts, return_inverse=True)
        return _discrete(xs, np.bincount(places, chances).astype(float))
    starts = np.cumsum(chances) - chances

    def quantile(chance: Any) -> Any:
        at = np.searchsorted(starts, chance, "right") - 1
        share, tilt = (chance - starts[at]) / max(chances[at], 1e-300), tilts[at]
        root = math.sqrt(max(0.0, tilt * tilt + 4 * (1 - tilt) * share))
        return lefts[at] + widths[at] * (share and 2 * share / (tilt + root))

    xs = np.column_stack([lefts, lefts + widths]).ravel()
    ys = np.column_stack([tilts, 2 - tilts]).ravel() * np.repeat(chances / widths, 2)
    return Density(xs, ys, float(chances @ (lefts + widths * (4 - tilts) / 6)), False, quantile)


def _gamma(shape: float, scale: float) -> _Law:
    from scipy import special

    return _Law(
        lambda x: special.gammainc(shape, np.maximum(x, 0) / scale),
        lambda chance: scale * special.gammaincinv(shape, chance),
        shape * scale,
    )


def _any_gamma(mean: float = 0, sd: float = 0, shape: float = 0, scale: float = 0) -> _Law:
    return _gamma(shape, scale) if shape else _gamma((mean / sd) ** 2, sd * sd / mean)


def _normal(mean: float, sd: float) -> _Law:
    from scipy import special

    return _Law(
        lambda x: special.ndtr((x - mean) / sd),
        lambda chance: mean + sd * special.ndtri(chance),
        mean,
    )


def _lognormal(mean: float, sd: float) -> _Law:
    variance = math.log1p((sd / mean) ** 2)
    inner = _normal(math.log(mean) - variance / 2, math.sqrt(variance))
    return _Law(
        lambda x: inner.cdf(np.log(np.maximum(x, 0))), lambda p: np.exp(inner.quantile(p)), mean
    )


def _weibull(shape: float, scale: float) -> _Law:
    return _Law(
        lambda x: -np.expm1(-((np.maximum(x, 0) / scale) ** shape)),
        lambda chance: scale * (-np.log1p(-chance)) ** (1 / shape),
        scale * math.gamma(1 + 1 / shape),
    )


def _beta(p: float, q: float, min: float = 0, max: float = 1) -> _Law:
    from scipy import special

    return _Law(
        lambda x: special.betainc(p, q, np.clip((x - min) / (max - min), 0, 1)),
        lambda chance: min + (max - min) * special.betaincinv(p, q, chance),
        min + (max - min) * p / (p + q),
    )


def _pert(min: float, mode: float, max: float) -> _Law:
    mode, max = sorted((mode, max))
    return _beta(1 + 4 * (mode - min) / (max - min), 1 + 4 * (max - mode) / (max - min), min, max)


def _triangular(min: float, mode: float, max: float) -> _Law:
    mode, max = sorted((mode, max))
    rise, fall = (mode - min) * (max - min), (max - mode) * (max - min)

    def cdf(x: Array) -> Array:
        return np.where(x < mode, (x - min) ** 2 / rise, 1 - np.nan_to_num((max - x) ** 2 / fall))

    def quantile(chance: Array) -> Array:
        is_rising = chance * (max - min) < mode - min
        return np.where(is_rising, min + np.sqrt(chance * rise), max - np.sqrt((1 - chance) * fall))

    return _Law(cdf, quantile, (min + mode + max) / 3)


def _exponential(**given: float) -> _Law:
    law = _weibull(1, given.get("mean") or 1 / (given.get("rate") or given["lambda"]))
    shift = given.get("min", 0.0)
    return _Law(lambda x: law.cdf(x - shift), lambda p: shift + law.quantile(p), shift + law.mean)


# For each function, its law and the sets of arguments that it is known for.
_LAWS: dict[str, tuple[Callable[..., _Law], list[list[str]]]] = {
    "exponential": (_exponential, [["mean"], ["rate"], ["lambda", "min"]]),
    "normal": (_normal, [["mean", "sd"]]),
    "lognormal": (_lognormal, [["mean", "sd"]]),
    "gamma": (_any_gamma, [["mean", "sd"], ["scale", "shape"]]),
    "erlang": (lambda mean, k: _gamma(k, mean / k), [["k", "mean"]]),
    "weibull": (_weibull, [["scale", "shape"]]),
    "triangular": (_triangular, [["max", "min", "mode"]]),
    "pert": (_pert, [["max", "min", "mode"]]),
    "uniform": (lambda max, min=0: _beta(1, 1, min, max), [["max", "min"], ["max"]]),
    "beta": (_beta, [["p", "q"], ["max", "min", "p", "q"]]),
}
