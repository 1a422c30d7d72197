"""What a benchmark reports, and the clocks that it reads.

A topic is a module of this package with `def measure() -> Iterable[Figure]`.
"""

import gc
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

WORKLOADS = Path(__file__).parent / "workloads"


@dataclass(frozen=True)
class Figure:
    """One measurement, with its target if it has one."""

    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""

    @property
    def target(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        return ", ".join(f"{word} {bound:g}" for word, bound in bounds.items() if bound is not None)

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)


def scaled(size: int) -> int:
    """An input's size, times the `--size` factor."""
    return max(1, round(size * float(os.environ.get("HEADRACE_BENCHMARK_SIZE", "1"))))


def cpu_seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """This process's CPU time for the quickest of some calls of `work`."""
    return min(_timed(work, time.process_time) for _ in range(repeats))


def wall_seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """Elapsed time for the quickest of some calls of `work`."""
    return min(_timed(work, time.perf_counter) for _ in range(repeats))


def _timed(work: Callable[[], object], clock: Callable[[], float]) -> float:
    gc.collect()
    began = clock()
    work()
    return clock() - began
