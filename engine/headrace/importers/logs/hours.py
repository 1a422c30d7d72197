"""Working hours, as shown by when things happen."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from headrace.calendars.rules import Rule, Weekdays
from headrace.importers.arrivals import Floats
from headrace.tables.profiles import DAY

SLOT = 900  # seconds
_PER_DAY = DAY // SLOT
_FEWEST = 30  # starts, for any time to count as closed
_SHORTEST_BREAK = 12  # slots
_STRAYS = 0.03  # of the usual rate: so few events do not make a time a working time
_SURPRISE = 14  # events that a quiet stretch would have had at the usual rate, to count as closed


@dataclass(frozen=True)
class Hours:
    """Which quarter hours of the week are worked."""

    active: NDArray[np.bool_]

    @property
    def always(self) -> bool:
        return bool(self.active.all())

    def worked(self, walls: Floats) -> Floats:
        """Wall-clock seconds on a clock that stands still outside these hours."""
        before = np.concatenate([[0], np.cumsum(self.active) * SLOT])
        weeks, within = np.divmod(walls, 7 * DAY)
        worked: Floats = weeks * before[-1] + np.interp(
            within, np.arange(len(before)) * SLOT, before
        )
        return worked

    def rules(self) -> list[str]:
        """As a schedule's rules."""
        days: dict[tuple[int, int], set[int]] = {}
        for day, slots in enumerate(self.active.reshape(7, _PER_DAY)):
            for first, length in _runs(slots):
                days.setdefault((first * SLOT, (first + length) * SLOT), set()).add(day)
        return [str(Rule(Weekdays(frozenset(on)), *hours)) for hours, on in days.items()]


def find_hours(starts: Floats, ends: Floats | None = None) -> Hours:
    """The days, and the hours of those days, outside which next to nothing happens."""
    # Work that ends at 17:00 sharp belongs to the quarter hour before.
    walls = starts if ends is None else np.concatenate([starts, ends[ends > starts] - 1e-3])
    counts = np.bincount((walls % (7 * DAY) // SLOT).astype(int), minlength=7 * _PER_DAY)
    by_day = counts.reshape(7, _PER_DAY)
    days_seen = len(np.unique(walls // DAY))
    evidence = len(np.unique(starts // 60)) / len(walls)  # what happens together counts once
    hours = np.ones(_PER_DAY, dtype=bool)
    if days_seen >= 3 and len(starts) >= _FEWEST:
        hours = _open(by_day.sum(axis=0), _SHORTEST_BREAK, evidence)
    days = np.ones(7, dtype=bool)
    if np.ptp(walls) >= 9 * DAY and len(starts) >= _FEWEST:
        days = _open(by_day.sum(axis=1), 1, evidence)
    return Hours(np.outer(days, hours).ravel())


def _open(counts: NDArray[np.int64], shortest: int, evidence: float) -> NDArray[np.bool_]:
    """Closes each long run of a cycle that is too quiet to be chance."""
    usual = max(np.median(counts[counts > 0]), 1)
    turn = int(counts.argmax())
    quiet = np.roll(counts < _STRAYS * usual, -turn)
    is_open = np.ones(len(counts), dtype=bool)
    for first, length in _runs(quiet):
        rate = counts.sum() * evidence / (len(counts) - length)
        if length >= shortest and length * rate >= _SURPRISE:
            is_open[first : first + length] = False
    return np.roll(is_open, turn)


def _runs(flags: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """Where each run of true flags begins, and its length."""
    runs, at = [], 0
    for flag, run in groupby(flags):
        length = len(list(run))
        runs += [(at, length)] if flag else []
        at += length
    return runs
