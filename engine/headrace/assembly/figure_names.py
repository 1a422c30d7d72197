"""The names of the measures that every group has. Making a name costs more than its figure."""

from functools import lru_cache
from typing import Final, final

from headrace.kernel.core.transaction import OUTCOMES, TIME_CLASSES

PERCENTS: Final = [50, 90, 95]
NAMES_REMEMBERED: Final = 10_000  # so that replications share them


@final
class SpreadNames:
    def __init__(self, stem: str) -> None:
        self.mean: Final = f"{stem}.mean"
        self.sd: Final = f"{stem}.sd"
        self.min: Final = f"{stem}.min"
        self.max: Final = f"{stem}.max"
        self.percentiles: Final = [f"{stem}.p{percent}" for percent in PERCENTS]


@final
class StepNames:
    def __init__(self, path: str) -> None:
        self.entered: Final = f"{path}.entered"
        self.abandoned: Final = f"{path}.abandoned"
        self.rejected: Final = f"{path}.rejected"
        self.held_back: Final = f"{path}.held_back.mean"
        self.within_target: Final = f"{path}.within_target"
        self.wait: Final = SpreadNames(f"{path}.wait")


@final
class TargetNames:
    """The run's own target has only its `share`."""

    def __init__(self, share: str) -> None:
        stem = share.removesuffix(".share")
        self.share: Final = share
        self.has_all: Final = share.startswith("targets.")
        self.breach_rate: Final = f"{stem}.breach_rate"
        self.breaches: Final = f"{stem}.breaches"
        self.time: Final = SpreadNames(f"{stem}.time")


OUTCOME_NAMES: Final = [f"transactions.{outcome}" for outcome in OUTCOMES]
TIME_NAMES: Final = {name: f"transactions.{name}.mean" for name in TIME_CLASSES}
CYCLE_NAMES: Final = SpreadNames("transactions.cycle")


@lru_cache(NAMES_REMEMBERED)
def names_of_step(path: str) -> StepNames:
    return StepNames(path)
