"""Running until an interval is narrow enough."""

import math
from dataclasses import dataclass

from headrace.errors import InputError
from headrace.results import Results

FIRST_ROUND = 10  # fewer could look precise by luck


@dataclass(frozen=True)
class Precision:
    """The half-width wanted: in the measure's unit or, if `relative`, as a part of its mean."""

    measure: str
    half_width: float
    relative: bool = False
    max_replications: int = 10_000

    def __post_init__(self) -> None:
        if not 0 < self.half_width < math.inf:
            raise InputError(f"the precision must be above 0, not {self.half_width:g}")

    @classmethod
    def parse(cls, text: str) -> "Precision":
        """`transactions.cycle.mean=0.5`, or `...=2%` of the mean."""
        measure, _, size = (part.strip() for part in text.rpartition("="))
        try:
            half_width = float(size.removesuffix("%"))
        except ValueError:
            measure = ""
        if not measure:
            raise InputError(f"cannot read the precision '{text}'; write MEASURE=0.5 or MEASURE=2%")
        relative = size.endswith("%")
        return cls(measure, half_width / 100 if relative else half_width, relative)

    def needed(self, results: Results) -> int:
        """An estimate of the replications needed in all; no more than there are, once it is met."""
        estimate, count = results[self.measure], results.replications
        if not results.is_random:
            return count
        if estimate.mean is None or estimate.half_width is None:
            return 2 * count
        wanted = self.half_width * (abs(estimate.mean) if self.relative else 1)
        if estimate.half_width <= wanted:
            return count
        ratio = min(estimate.half_width / wanted, 1e6) if wanted else 2
        return max(count + 1, math.ceil(count * ratio**2))

    def next_round(self, results: Results) -> int:
        """The total after the next round. It depends on the results alone, never on timing."""
        needed, count = self.needed(results), results.replications
        if needed == count:
            return count
        return min(max(needed, math.ceil(1.1 * count)), 4 * count, self.max_replications)
