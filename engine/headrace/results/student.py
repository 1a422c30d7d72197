"""Student's t for 95% intervals. Importing scipy for it would double the start-up time."""

import math
from functools import cache

CONFIDENCE = 0.95
_NORMAL = 1.959963984540054
_EXACT_UP_TO = 200  # beyond this the expansion is right to 12 digits


@cache
def critical_value(freedom: int) -> float:
    """The t that 95% of Student's distribution lies within, either side of 0."""
    if freedom > _EXACT_UP_TO:
        return _expansion(freedom)
    low, high = _NORMAL, 13.0
    for _ in range(56):
        middle = (low + high) / 2
        low, high = (middle, high) if _within(middle, freedom) < CONFIDENCE else (low, middle)
    return high


def _within(t: float, freedom: int) -> float:
    """P(|T| < t), which is a finite series in the cosine for whole degrees of freedom."""
    angle = math.atan(t / math.sqrt(freedom))
    cosine, odd = math.cos(angle), freedom % 2
    total, term = 0.0, cosine if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    series = math.sin(angle) * total
    return 2 / math.pi * (angle + series) if odd else series


def _expansion(freedom: int) -> float:
    """The Cornish-Fisher expansion about the normal quantile."""
    z = _NORMAL
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + math.fsum(term / freedom**power for power, term in enumerate(terms, 1))
