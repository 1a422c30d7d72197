"""From timestamps to a timetable."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from headrace.errors import InputError
from headrace.importers.values import figure, wall_date
from headrace.model.document import Tree
from headrace.tables.profiles import DAY, Profile

Period = Literal["day", "week"]
Floats = NDArray[np.float64]
_LONG_SILENCE = 14  # days


@dataclass(frozen=True)
class ArrivalProfile:
    """Mean arrivals in each interval of a day or week, with what they rest on."""

    profile: Profile
    arrivals: int
    days: int


def arrival_profile(
    times: Sequence[float] | Floats, seconds: int = 3600, period: Period | None = None
) -> ArrivalProfile:
    """Averages over every day from the first arrival's to the last's, empty ones included.

    `times` are `wall_seconds`. Without a period, it is the week if the dates cover one.
    """
    if seconds < 60 or DAY % seconds:
        raise InputError("the interval must be a minute or more and divide a day evenly")
    walls = np.asarray(times, dtype=float)
    busy_days = np.unique(walls // DAY).astype(np.int64)
    first, last = int(busy_days[0]), int(busy_days[-1])
    days = last - first + 1
    if period == "week" and days < 7:
        raise InputError(f"the dates cover {days} days, too few for a weekly profile")
    period = period or ("week" if days >= 7 else "day")
    notes = [
        f"{len(walls):,} arrivals on the {days:,} days from {wall_date(first * DAY).date()} to "
        f"{wall_date(last * DAY).date()}; intervals without any count as 0."
    ]
    if not (walls % DAY).any():
        seconds = DAY
        notes.append("The dates have no times of day, so the interval is a whole day.")
    if len(busy_days) > 1 and (silence := np.diff(busy_days)).max() > _LONG_SILENCE:
        since = wall_date(int(busy_days[silence.argmax()]) * DAY).date()
        notes.append(
            f"Nothing arrives for {silence.max() - 1:,} days after {since}. If that is a gap in "
            "the data or a mistyped date, the counts are too low."
        )
    length = 7 if period == "week" else 1
    slots = (walls % (length * DAY) // seconds).astype(np.int64)
    totals = np.bincount(slots, minlength=length * DAY // seconds)
    occurrences = np.bincount(np.arange(first, last + 1) % length, minlength=length)
    means = totals / np.repeat(occurrences, DAY // seconds)
    return ArrivalProfile(Profile(means.tolist(), seconds, period, notes), len(walls), days)


def timetable(profile: Profile) -> Tree:
    """A generator whose arrivals are random about a profile's counts."""
    if profile.interval is None:
        raise InputError("the counts are not labelled with times of day")
    return {
        "type": "timetable",
        "spread": "poisson",
        "interval": profile.interval,
        "anchor": profile.anchor,
        "counts": [figure(count) for count in profile.counts],
    }
